"""EPUB and Word files, which are both ZIP archives of XML. Nothing is unpacked to disk."""

import io
import posixpath
import zipfile
from urllib.parse import unquote

from lxml import etree

from wsdapps.core.errors import WsdappsError
from wsdapps.inputs import reading
from wsdapps.inputs.documents.blocks import GAP, Block
from wsdapps.inputs.documents.markup import html_blocks

CONTAINER, ENCRYPTION = "META-INF/container.xml", "META-INF/encryption.xml"
LARGEST_WORD_TEXT = 30_000_000  # bytes of XML, which takes thirty times its size in memory
WORD_STYLES = """p[style-name='Title'] => h1:fresh
p[style-name='Subtitle'] => h2:fresh
br[type='page'] => br
br[type='column'] => br"""


def archive_blocks(content: bytes, name: str, language: str) -> list[Block]:
    """What it holds says which of the two it is, whatever its name."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        _check_size(archive, name)
        members = archive.namelist()
        if CONTAINER in members:
            return _book(archive, name, language)
        if any(member.startswith("word/") for member in members):
            return _word_file(archive, content, name)
    raise WsdappsError(f"{name} is an archive, but no EPUB or Word file; unpack it, or save it as .docx or text.")


def _check_size(archive: zipfile.ZipFile, name: str) -> None:
    if sum(member.file_size for member in archive.infolist()) > reading.LARGEST_FILE:
        raise WsdappsError(f"{name} unpacks to over {reading.LARGEST_FILE // 10**6} MB; split it, or save it as text.")
    # Both formats allow these two methods alone. Testing reads in small steps, and finds a size that was understated.
    methods = {member.compress_type for member in archive.infolist()}
    if methods - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED} or archive.testzip():
        raise zipfile.BadZipFile


def _book(archive: zipfile.ZipFile, name: str, language: str) -> list[Block]:
    """The chapters in the order of the book's spine."""
    package_path = _xml(archive, CONTAINER).findall(".//{*}rootfile")[0].attrib["full-path"]
    package = _xml(archive, package_path)
    items = {item.get("id"): item.attrib for item in package.iterfind(".//{*}manifest/{*}item")}
    locked = _xml(archive, ENCRYPTION).iter("{*}CipherReference") if ENCRYPTION in archive.namelist() else ()
    locked_paths = {unquote(reference.attrib["URI"]) for reference in locked}
    spine = [items[reference.get("idref")] for reference in package.iterfind(".//{*}spine/{*}itemref")]
    chapters = [
        posixpath.normpath(posixpath.join(posixpath.dirname(package_path), unquote(item["href"])))
        for item in spine
        if not item.get("media-type", "").startswith("image/") and "nav" not in item.get("properties", "").split()
    ]
    if locked_paths.intersection(chapters):
        raise WsdappsError(f"{name} is locked with DRM; only a book without it can be read.")
    blocks: list[Block] = []
    for path in dict.fromkeys(chapters):
        blocks += [*html_blocks(reading.decoded(archive.read(path), f"{name}, {path}", language)), GAP]
    return blocks


def _xml(archive: zipfile.ZipFile, path: str) -> etree._Element:
    return etree.fromstring(archive.read(path), etree.XMLParser(resolve_entities=False, no_network=True))


def _word_file(archive: zipfile.ZipFile, content: bytes, name: str) -> list[Block]:
    import mammoth

    if sum(part.file_size for part in archive.infolist() if part.filename.endswith(".xml")) > LARGEST_WORD_TEXT:
        raise WsdappsError(
            f"{name} holds over {LARGEST_WORD_TEXT // 10**6} MB of text and formatting; split it, or save it as text."
        )
    result = mammoth.convert_to_html(
        io.BytesIO(content),
        style_map=WORD_STYLES,
        include_embedded_style_map=False,
        external_file_access=False,
        convert_image=lambda image: [],
        ignore_empty_paragraphs=False,  # they part stanzas
    )
    # Word works out a list's numbers as it shows them, and mammoth does not: a bullet is better than a wrong number.
    return html_blocks(result.value, numbered=False)
