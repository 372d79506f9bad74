"""Any file of the user's as text: tells its format, and calls that format's reader."""

import re
from collections.abc import Callable
from pathlib import Path

from wsdapps.core.errors import WsdappsError
from wsdapps.inputs.documents.blocks import Extract, laid_out
from wsdapps.inputs.reading import decoded, ending_of, name_of, read_bytes

TEXT_FORMATS = {".srt": "subtitles", ".vtt": "subtitles", ".html": "html", ".htm": "html", ".xhtml": "html"}
TEXT_FORMATS |= {".md": "markdown", ".markdown": "markdown", ".mdown": "markdown", ".mkd": "markdown"}
BINARY_FORMATS = {".pdf": "PDF", ".epub": "EPUB", ".docx": "Word file"}
# How a file begins. This goes before its name, which a pipe does not have and a download often has wrong.
_OPENINGS = re.compile(
    r"""\s*+(?:
      (?P<subtitles>WEBVTT\b | (?:\d++\s++)?\d++:\d\d:\d\d[.,]\d++\s*+-->)
    | (?P<html>(?:<\?xml[^>]*+>\s*+)?(?:<!--.{0,500}?-->\s*+){0,3}
        <(?i:!doctype\s++html|html|head|body|meta|div|p|h1)[\s>])
    )""",
    re.VERBOSE | re.DOTALL,
)
_OTHER_FORMATS = {
    rb"\{\\rtf": "is in Rich Text Format; save it as .docx or text",
    b"\xd0\xcf\x11\xe0": "is an old Office file, or one with a password; save it as .docx, without a password",
    rb"\[Script Info]|\{\d+}\{\d+}": "holds SubStation or MicroDVD subtitles; save them as .srt",
}


def read_document(
    path: Path, language: str, encoding: str | None = None, rejoin: Callable[[str], str] = str
) -> Extract:
    """Plain text comes back exactly as it is. `rejoin` mends the words that a PDF has broken at line ends."""
    content, name, ending = read_bytes(path), name_of(path), ending_of(path)
    for opening, complaint in _OTHER_FORMATS.items():
        if re.match(opening, content[:30].removeprefix(b"\xef\xbb\xbf")):
            raise WsdappsError(f"{name} {complaint}.")
    if content.startswith((b"%PDF-", b"PK\3\4")) or ending in BINARY_FORMATS:
        return _with_words(_binary(content, name, ending, language, rejoin), name)
    text = decoded(content, name, language, encoding)
    format = TEXT_FORMATS.get(ending)
    if format != "markdown" and (beginning := _OPENINGS.match(text)):  # Markdown may open with HTML
        format = beginning.lastgroup
    return _with_words(_marked_up(text, name, format), name) if format and text.strip() else Extract(text)


def _marked_up(text: str, name: str, format: str) -> Extract:
    if format == "subtitles":
        from wsdapps.inputs.documents.subtitles import read_subtitles

        return read_subtitles(text, name)
    if format == "markdown":
        from wsdapps.inputs.documents.markdown import markdown_blocks

        return laid_out(markdown_blocks(text, name))
    from wsdapps.inputs.documents.markup import html_blocks

    return laid_out(html_blocks(text))


def _binary(content: bytes, name: str, ending: str, language: str, rejoin: Callable[[str], str]) -> Extract:
    is_pdf = not content.startswith(b"PK") and b"%PDF-" in content[:1024]
    if is_pdf:
        from wsdapps.inputs.documents.pdf import pdf_blocks
    else:
        from wsdapps.inputs.documents.archives import archive_blocks
    try:
        blocks = pdf_blocks(content, name) if is_pdf else archive_blocks(content, name, language)
    except WsdappsError:
        raise
    except Exception as error:  # damage shows as any error at all, from zlib's to a KeyError deep in a library
        format = "PDF" if is_pdf else BINARY_FORMATS.get(ending, "EPUB or Word file")
        raise WsdappsError(f"{name} is damaged, cut short or no {format}; get it or save it again.") from error
    return laid_out([block._replace(text=rejoin(block.text)) for block in blocks] if is_pdf else blocks)


def _with_words(extract: Extract, name: str) -> Extract:
    if not extract.text:
        raise WsdappsError(f"{name} holds no text; words that are in pictures, or that a script writes, are not read.")
    return extract
