"""The lines of a PDF's text layer, with their places, through PDFium."""

import ctypes
import math
import re
import threading
import unicodedata
import warnings
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise

import pypdfium2 as pdfium
from pypdfium2 import raw

from wsdapps.core.errors import WsdappsError
from wsdapps.inputs import reading
from wsdapps.inputs.documents.blocks import SUPERSCRIPTS, Block
from wsdapps.inputs.documents.pdf_layout import Line, blocks_of, without_running_heads

NO_SPACE, NARROW_CELL_GAP, CELL_GAP, WIDEST_SPACE = 0.15, 0.7, 1.0, 2.5  # in font sizes
RAISED = 0.85  # a figure smaller than this beside its word is a superscript
MOST_GARBLED = 0.2  # the share of characters that name no letter
_ONE_AT_A_TIME = threading.Lock()  # PDFium is not safe in threads
_LINE = re.compile("[^\r\n\ufffe\x02]+[\ufffe\x02]?")  # either stands for a hyphen at a line's end
_COMMA_BELOW, _WIDE_SPACE = "\u0326", "\v"
_WORD = re.compile(r"\S+")
_GARBLED = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")
# Older typesetters draw an accent as a character of its own.
_ACCENTS = {"˘": "\u0306", "ˆ": "\u0302", "¸": "\u0327", "´": "\u0301", "¨": "\u0308"}
_LOOSE_ACCENT = re.compile("(˘) ?([aA])|(ˆ) ?([aAiIı])|(¸)([sStTcC])|(´)([eE])|(¨)([aouAOU])")


def pdf_blocks(content: bytes, name: str) -> list[Block]:
    with _ONE_AT_A_TIME, closing(_opened(content, name)) as document:
        pages, pictured, size = [], [], 0
        for number in range(len(document)):
            with closing(document[number]) as page:
                pages.append(_with_cells(list(_lines(page.get_textpage(), page.get_rotation()))))
                pictured.append(len(pages[-1]) < 3 and _is_one_picture(page))
            if (size := size + sum(len(line.text) for line in pages[-1])) > reading.LARGEST_FILE:
                raise WsdappsError(f"{name} unpacks to over {reading.LARGEST_FILE // 10**6} MB of text; split it.")
    pages = without_running_heads(pages)
    _check_text_layer(pages, pictured, name)
    return list(blocks_of(pages))


def _opened(content: bytes, name: str) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(content)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise WsdappsError(f"{name} is locked with a password; open it and save a copy without one.") from None
        raise


def _check_text_layer(pages: list[list[Line]], pictured: list[bool], name: str) -> None:
    remedy = "run it through OCR first, for example with OCRmyPDF"
    text = "".join(line.text for page in pages for line in page)
    scans = [number for number, page in enumerate(pages, 1) if pictured[number - 1] and not page]
    if not text or 2 * len(scans) > len(pages):
        raise WsdappsError(f"{name} is a scan, with no text layer{' on most pages' * bool(text)}; {remedy}.")
    if len(_GARBLED.findall(text)) > MOST_GARBLED * len(text):
        raise WsdappsError(f"The fonts of {name} do not say which letters they draw; {remedy}.")
    if scans:  # covers and plates, or pages of print: only looking at them would tell
        listed = ", ".join(map(str, scans[:10])) + ", …" * (len(scans) > 10)
        warnings.warn(f"{name}: only a picture, which is not read, on page {listed}.", stacklevel=1)


def _is_one_picture(page: pdfium.PdfPage) -> bool:
    bounds = [picture.get_bounds() for picture in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])]
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in bounds)
    return bool(area > page.get_width() * page.get_height() / 3)


def _lines(page: pdfium.PdfTextPage, rotation: int) -> Iterator[Line]:
    """In the order in which they were drawn, which is the order of reading in all but odd files."""
    characters = _Characters(page, rotation)
    held: Line | None = None
    for match in _LINE.finditer(characters.text):
        if words := [word.span() for word in _WORD.finditer(characters.text, *match.span())]:
            line = characters.line(words)
            # PDFium also breaks a line at a raised figure or a lowered accent.
            if held and abs(line.y - held.y) < 0.6 * max(held.size, line.size) and line.left > held.right - held.size:
                held = _continued(held, line)
                continue
            if held:
                yield _mended(held)
            held = line
    if held:
        yield _mended(held)


def _has_cells(gaps: list[float], last_letters: list[str]) -> bool:
    """Justified prose may have wide spaces too, but they are all alike, or else follow punctuation."""
    plain = [gap for gap, letter in zip(gaps, last_letters, strict=False) if letter not in ".,;:!?"]
    is_uneven = len(gaps) == 1 or max(plain, default=0) > 1.15 * min(plain, default=0)
    return max(gaps, default=0) > WIDEST_SPACE or (is_uneven and max(plain, default=0) > CELL_GAP)


def _with_cells(lines: list[Line]) -> list[Line]:
    """Wide spaces part cells after all, where the line above or below is a row with as many."""
    for place, line in enumerate(lines):
        if count := line.text.count(_WIDE_SPACE):
            is_row = any(other.text.count("\t") == count for other in lines[max(place - 1, 0) : place + 2])
            lines[place] = line._replace(text=line.text.replace(_WIDE_SPACE, "\t" if is_row else " "))
    return lines


def _continued(line: Line, rest: Line) -> Line:
    gap, size = rest.left - line.right, max(line.size, rest.size)
    text = rest.text
    if text == "," and rest.y < line.y and line.text[-1] in "sStT":
        text = _COMMA_BELOW
    elif rest.size < RAISED * size and rest.y > line.y:
        text = text.translate(SUPERSCRIPTS)
    space = "\t" if gap > CELL_GAP * size else " " * (gap > NO_SPACE * size)
    main = line if line.size >= rest.size else rest
    return line._replace(text=line.text + space + text, right=max(line.right, rest.right), y=main.y, size=size)


def _mended(line: Line) -> Line:
    text = re.sub("[\ufffe\x02]", "-", line.text)
    text = _LOOSE_ACCENT.sub(lambda match: match[0][-1].replace("ı", "i") + _ACCENTS[match[0][0]], text)
    text = re.sub(rf"^{_GARBLED.pattern}\s+", "• ", text)  # bullets come from a font of symbols
    return line._replace(text=unicodedata.normalize("NFC", text))


class _Characters:
    def __init__(self, page: pdfium.PdfTextPage, rotation: int) -> None:
        self._page, self._turn = page.raw, 1j ** (rotation // 90)
        self._box, self._matrix = raw.FS_RECTF(), raw.FS_MATRIX()
        count = page.count_chars()
        self.text: str = page.get_text_range()
        if len(self.text) != count:  # some were left out or doubled, so places in it are not the page's
            codes = (raw.FPDFText_GetUnicode(self._page, place) for place in range(count))
            self.text = "".join(chr(code) if 0 < code <= 0x10FFFF else "\ufffd" for code in codes)

    def line(self, words: list[tuple[int, int]]) -> Line:
        longest = max(words, key=lambda word: word[1] - word[0])[0]
        size = self._size(longest)
        texts = [self._word(*word, size) for word in words]
        # A comma that was drawn under its letter takes no room, though PDFium sees a space after it.
        lasts = [end - 1 - text.endswith(_COMMA_BELOW) for (_, end), text in zip(words, texts, strict=True)]
        edges = [(self._edges(word[0])[0], self._edges(last)[1]) for word, last in zip(words, lasts, strict=True)]
        gaps = [(after[0] - before[1]) / size for before, after in pairwise(edges)]
        wide = "\t" if _has_cells(gaps, [text[-1] for text in texts]) else _WIDE_SPACE
        spaces = [
            wide if gap > NARROW_CELL_GAP else " " * (gap > NO_SPACE or not text.endswith(_COMMA_BELOW))
            for gap, text in zip(gaps, texts, strict=False)
        ]
        text = "".join(map(str.__add__, texts, [*spaces, ""]))
        x, y = ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetCharOrigin(self._page, longest, x, y)
        baseline = (complex(x.value, y.value) / self._turn).imag
        return Line(
            text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"),
            edges[0][0],
            edges[-1][1],
            baseline,
            size,
        )

    def _word(self, start: int, end: int, size: float) -> str:
        word = self.text[start:end]
        if word.isalpha():
            return word
        return "".join(
            self._small(start + place, size) if character.isdigit() or character == "," else character
            for place, character in enumerate(word)
        )

    def _small(self, place: int, size: float) -> str:
        """A small figure is a superscript, and a small comma belongs under the letter before it."""
        character = self.text[place]
        if self._size(place) >= RAISED * size:
            return character
        return (
            _COMMA_BELOW if character == "," and self.text[place - 1] in "sStT" else character.translate(SUPERSCRIPTS)
        )

    def _edges(self, place: int) -> tuple[float, float]:
        box = self._box
        raw.FPDFText_GetLooseCharBox(self._page, place, box)
        one, other = (complex(box.left, box.top) / self._turn).real, (complex(box.right, box.bottom) / self._turn).real
        return min(one, other), max(one, other)

    def _size(self, place: int) -> float:
        raw.FPDFText_GetMatrix(self._page, place, self._matrix)
        return (
            float(abs(raw.FPDFText_GetFontSize(self._page, place)) * math.hypot(self._matrix.c, self._matrix.d)) or 1.0
        )
