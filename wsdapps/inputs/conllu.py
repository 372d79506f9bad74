"""The one reader of CoNLL-U. It keeps every line, so that a treebank can be written out again as it came."""

import re
from pathlib import Path
from typing import NamedTuple

from wsdapps.core.errors import WsdappsError
from wsdapps.core.lattice import TAG_NUMBERS
from wsdapps.inputs.reading import LINE_END, name_of, read_text

COLUMNS = 10
ID, FORM, LEMMA, UPOS, FEATS, MISC = 0, 1, 2, 3, 5, 9
_ID = re.compile(r"[0-9]{1,9}(?:[-.][0-9]{1,9})?")


class TreebankWord(NamedTuple):
    form: str
    lemma: str | None
    pos: str | None
    feats: dict[str, str]
    start: int  # in the sentence's text; the words of a fused token (al, for a + el) share its place
    end: int


class TreebankSentence(NamedTuple):
    comments: list[str]
    rows: list[list[str]]  # with ranges (1-2) and empty nodes (1.1), which are not words of their own
    text: str
    words: list[TreebankWord]

    @property
    def id(self) -> str | None:
        return _comment(self.comments, "sent_id")


def read_conllu(path: Path, language: str, encoding: str | None = None) -> list[TreebankSentence]:
    sentences, comments, rows = [], list[str](), list[list[str]]()
    for number, line in enumerate([*LINE_END.split(read_text(path, language, encoding)), ""], 1):
        if line.lstrip().startswith("#"):
            comments.append(line.lstrip())
        elif line.strip():
            rows.append(_row(line, f"{name_of(path)}, line {number}"))
        elif rows:
            sentences.append(_sentence(comments, rows))
            comments, rows = [], []
    return sentences


def is_word(row: list[str]) -> bool:
    return row[ID].isdigit()


def _row(line: str, where: str) -> list[str]:
    row = [field.strip() for field in line.rstrip().split("\t")]
    if not (UPOS < len(row) <= COLUMNS and _ID.fullmatch(row[ID]) and row[FORM] and row[UPOS] in (*TAG_NUMBERS, "_")):
        raise WsdappsError(f"{where}: expected tab-separated ID, FORM, LEMMA and a universal tag or _.")
    return [field or "_" for field in row] + ["_"] * (COLUMNS - len(row))


def _comment(comments: list[str], key: str) -> str | None:
    return next((found[1].strip() for line in comments if (found := re.match(rf"#\s*{key}\s*=(.*)", line))), None)


def _sentence(comments: list[str], rows: list[list[str]]) -> TreebankSentence:
    tokens = _tokens(rows)
    text = _comment(comments, "text") or ""
    if "".join(text.split()) != "".join("".join(token[FORM].split()) for token, _ in tokens):
        text = "".join(token[FORM] + " " * ("SpaceAfter=No" not in token[MISC]) for token, _ in tokens).rstrip()
    words, place = [], 0
    shown = [place for place, character in enumerate(text) if not character.isspace()]
    for token, parts in tokens:
        size = _size(token)
        is_split_plainly = sum(map(_size, parts)) == size
        inner = place
        for part in parts:
            first, count = (inner, _size(part)) if is_split_plainly else (place, size)
            lemma, pos = (None if field == "_" else field for field in (part[LEMMA], part[UPOS]))
            feats = dict(item.split("=", 1) for item in part[FEATS].split("|") if "=" in item)
            words.append(TreebankWord(part[FORM], lemma, pos, feats, shown[first], shown[first + count - 1] + 1))
            inner += count
        place += size
    return TreebankSentence(comments, rows, text, words)


def _size(row: list[str]) -> int:
    return len("".join(row[FORM].split()))


def _tokens(rows: list[list[str]]) -> list[tuple[list[str], list[list[str]]]]:
    """Each token as the text has it, with the rows of its words."""
    tokens: list[tuple[list[str], list[list[str]]]] = []
    last_in_range = 0
    for row in rows:
        if "-" in row[ID]:
            tokens.append((row, []))
            last_in_range = int(row[ID].partition("-")[2])
        elif is_word(row) and tokens and int(row[ID]) <= last_in_range:
            tokens[-1][1].append(row)
        elif is_word(row):
            tokens.append((row, [row]))
            last_in_range = 0
    return tokens
