"""HTML to blocks of text. Markdown, EPUB and Word files come through here too."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from lxml import etree

from wsdapps.inputs.documents.blocks import EMPTY_CELL, GAP, SUPERSCRIPTS, Block, Kind

HEADINGS = frozenset("h1 h2 h3 h4 h5 h6".split())
BLOCKS = HEADINGS | frozenset(
    """address article aside blockquote body caption center dd details dialog div dl dt fieldset figcaption figure
    footer form header hgroup hr legend li main menu ol p pre section summary table td th tr ul""".split()
)
# Code, controls, pictures, a site's menus, and words that their writer has struck out.
UNREAD = frozenset(
    """script style title template noscript noembed noframes iframe svg canvas audio video nav select datalist
    textarea annotation annotation-xml rt rp del s strike""".split()
)
LONGEST_NOTE_MARK = 6  # characters: [123], [a]
MOST_CELL_BLOCKS = 4  # a table with more in one cell only lays out a page
DEEPEST_LIST, WIDEST_CELL = 8, 10
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_UNREAD_ROLES = re.compile(r"noteref|backlink|backref|pagebreak|pagenum|headerlink|editsection|^navigation$")
_SPACE = re.compile(r"[ \t\r\n\f\x85\u2028\u2029]+")
_BREAK = "\0"  # stands for <br> until spaces are folded; the parser lets none through


def html_blocks(html: str, *, numbered: bool = True) -> list[Block]:
    """Without `numbered`, an ordered list's items get bullets too."""
    # Events come straight from the parser. A tree would end, silently, where unclosed tags had nested too deep.
    parser = etree.HTMLParser(target=_Reader(numbered), encoding="utf-8", huge_tree=True)
    parser.feed(html.encode() or b" ")
    blocks: list[Block] = parser.close()
    return blocks


@dataclass(slots=True)
class _Open:
    """An element, with what it inherits and what had been read when it opened."""

    tag: str
    kind: Kind = "paragraph"
    is_unread: bool = False
    is_verbatim: bool = False
    is_link: bool = False
    depth: int = 0  # in lists
    blocks: int = 0
    pieces: int = 0
    links: int = 0
    span: int = 1  # the columns that a cell takes
    numbers: list[int] = field(default_factory=list)  # the next one of its list, if that is ordered
    cells: list[int] = field(default_factory=list)  # where each of its row's begins among the blocks


class _Reader:
    def __init__(self, numbered: bool) -> None:
        self._numbered = numbered
        self._open = [_Open("")]
        self._blocks: list[Block] = []
        self._pieces: list[str] = []
        self._marker = ""  # of the list item whose first words are still to come
        self._links = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        parent = self._open[-1]
        if parent.is_unread or _is_unread(tag, attributes):
            self._open.append(_Open(tag, is_unread=True))
            return
        if tag in BLOCKS:
            self._end_block()
        is_list = tag in ("ul", "ol", "menu")
        element = _Open(
            tag,
            "heading" if tag in HEADINGS else parent.kind,
            is_verbatim=parent.is_verbatim or tag == "pre",
            is_link=parent.is_link or tag == "a",
            depth=parent.depth + is_list,
            blocks=len(self._blocks),
            pieces=len(self._pieces),
            links=self._links,
            numbers=[] if is_list else parent.numbers,
            cells=[] if tag == "tr" else parent.cells,
        )
        self._open.append(element)
        self._links += tag == "a"
        if tag == "br":
            self._pieces.append(_BREAK)
        elif tag == "ol" and self._numbered:
            element.numbers.append(_number(attributes.get("start"), 1))
        elif tag == "li":
            self._marker = "  " * min(element.depth - 1, DEEPEST_LIST) + _marker(element.numbers, attributes)
        elif tag in ("td", "th"):
            element.cells.append(len(self._blocks))
            element.span = min(_number(attributes.get("colspan"), 1), WIDEST_CELL)

    def data(self, text: str) -> None:
        if not self._open[-1].is_unread:
            self._pieces.append(text)

    def end(self, _: str) -> None:
        element = self._open[-1]
        if element.tag in BLOCKS and not element.is_unread:
            had_text = self._end_block()
            if element.tag == "tr":
                self._end_row(element)
            elif element.tag == "li":
                self._marker = ""
            elif element.tag in ("td", "th"):
                element.cells += [len(self._blocks)] * (element.span - 1)
            elif not had_text and not self._open[-2].depth:
                self._blocks.append(GAP)  # an empty paragraph, or the end of what holds several
        elif element.tag == "sup" and not element.is_unread:
            self._end_superscript(element)
        elif element.tag in ("button", "label"):  # side by side, with only their borders between them
            self._pieces.append(" ")
        self._open.pop()

    def close(self) -> list[Block]:
        self._end_block()
        return self._blocks

    def _end_block(self) -> bool:
        element, text = self._open[-1], "".join(self._pieces)
        self._pieces.clear()
        if element.is_verbatim:
            lines = [line.rstrip().expandtabs(4) for line in text.replace(_BREAK, "\n").splitlines()]
        else:  # verse is indented with no-break spaces, which browsers keep
            lines = [_indented(line.strip(" ").rstrip()) for line in _SPACE.sub(" ", text).split(_BREAK)]
        text = re.sub(r"\n{3,}", "\n\n", "\n".join(lines).strip("\n"))
        if not text:
            return False
        if element.kind == "heading":
            self._blocks.append(Block("heading", text.strip()))
        elif self._marker:
            self._blocks.append(Block("item", self._marker + text.lstrip()))
        else:
            self._blocks.append(Block("paragraph", text))
        self._marker = ""
        return True

    def _end_row(self, row: _Open) -> None:
        ends = [*row.cells[1:], len(self._blocks)]
        if len(row.cells) < 2 or any(
            end - start > MOST_CELL_BLOCKS for start, end in zip(row.cells, ends, strict=True)
        ):
            return
        cells = [self._blocks[start:end] for start, end in zip(row.cells, ends, strict=True)]
        if not any(map(_is_more_than_a_cell, self._blocks[row.cells[0] :])):
            texts = [" ".join(" ".join(block.text for block in cell).split()) for cell in cells]
            joined = "\t".join(text or EMPTY_CELL for text in texts)
            self._blocks[row.cells[0] :] = [Block("row", joined)] * any(texts)

    def _end_superscript(self, element: _Open) -> None:
        """A short one that links somewhere marks a note. Other figures stay raised, or 10³ would read as 103."""
        pieces = self._pieces[element.pieces : element.pieces + LONGEST_NOTE_MARK + 1]
        if len(text := "".join(pieces).strip()) > LONGEST_NOTE_MARK or len(pieces) > LONGEST_NOTE_MARK:
            return
        if (element.is_link or self._links > element.links) and re.fullmatch(r"\[.*\]|\(?[\d*†‡]+\)?", text):
            del self._pieces[element.pieces :]
        elif re.fullmatch(r"[-−]?[0-9]+", text):
            self._pieces[element.pieces :] = ["".join(pieces).translate(SUPERSCRIPTS)]


def _is_unread(tag: str, attributes: Mapping[str, str]) -> bool:
    if tag in UNREAD or not attributes:
        return tag in UNREAD
    if tag in ("html", "body"):  # hidden only until a script has run
        return False
    if attributes.get("hidden", "until-found") != "until-found" or _HIDDEN.search(attributes.get("style", "")):
        return True
    roles = [attributes.get("role", ""), attributes.get("epub:type", "")] * (tag not in BLOCKS or "role" in attributes)
    roles += [attributes.get("class", "")] * (tag in ("a", "span"))
    # Word's notes end in a link back to their mark, whose address is all that tells it.
    return any(map(_UNREAD_ROLES.search, roles)) or bool(re.match(r"#(foot|end)note-ref-", attributes.get("href", "")))


def _is_more_than_a_cell(block: Block) -> bool:
    return block.kind == "row" or block.text.count("\n") >= MOST_CELL_BLOCKS


def _indented(line: str) -> str:
    words = line.lstrip()
    return " " * (len(line) - len(words)) + words


def _marker(numbers: list[int], attributes: Mapping[str, str]) -> str:
    if not numbers:
        return "• "
    number = _number(attributes.get("value"), numbers[0])
    numbers[0] = number + 1
    return f"{number}. "


def _number(value: str | None, default: int) -> int:
    return int(value) if value and re.fullmatch(r"\s*[0-9]{1,9}\s*", value) else default
