"""Splits text into tokens, keeping each one's place in the text as it was written."""

import re
from collections.abc import Callable, Iterator
from itertools import accumulate
from typing import NamedTuple

from wsdapps.core.spelling import INVISIBLE, clean
from wsdapps.languages.sentences import MARKER, RAISED, opening_marker

Pieces = tuple[tuple[int, int, str], ...]  # start, end and normalised form of each token in a run of text
Tokens = tuple[list[int], list[int], list[str]]

HYPHENS, APOSTROPHES = "-‐‑", "'’ʼ"
LINE = re.compile(r"([^\n\r]*)(?:\r\n|\n|\r|\Z)")
BROKEN = re.compile(rf"[{HYPHENS}\xad][ \t]{{0,9}}+(?>\r\n|[\n\r])[ \t]{{0,40}}+")  # at the end of a line
_TYPED_FOR_APOSTROPHE = str.maketrans("´`‘", "'''")
_ALPHA, _ALNUM = rf"[^\W\d_{RAISED}]", rf"[^\W_{RAISED}]"
_PART = rf"{_ALNUM}++(?:(?!{BROKEN.pattern})[\u0300-\u036f{INVISIBLE}]{_ALNUM}*+)*+"
WORD = rf"{_PART}(?:(?:[{HYPHENS}{APOSTROPHES}´`‘]|_++|(?<!\d){BROKEN.pattern}(?={_ALPHA})){_PART})*+"

# A stop with no space after it is often a slip, so a name needs a known ending that is no word, or a path after it.
_ENDINGS = """com org net edu gov info io dev ro md uk pdf doc docx odt rtf txt csv tsv xls xlsx ppt pptx epub
srt vtt html htm xml json jsonl yaml yml toml ini cfg log zip gz exe apk jpg jpeg png gif svg mp3 mp4 mkv avi wav
py js css"""
_TO_ITS_END = r"""[^\s<>"]*[^\s<>".,;:!?)\]*_'’”»]"""
_ADDRESS = rf"""
    (?:https?://|www\.|[A-Z]:\\|(?<![\w.])(?:~|\.\.?)/|(?<![\w/])/(?=[a-z]{{1,20}}+/\w)){_TO_ITS_END}
  | {_ALNUM}[\w.+-]{{0,63}}+@\w[\w-]*+(?:\.\w[\w-]*+)+
  | {_ALNUM}[\w-]{{0,63}}+(?:[./][\w-]{{1,63}}+){{0,8}}
    \.(?:(?<=\w\w\.)[a-z]{{2,6}}+/{_TO_ITS_END}|(?:{"|".join((_ENDINGS + " " + _ENDINGS.upper()).split())})\b)
  | (?<!\w)[@\#]{_ALPHA}\w*+"""
_EMOTICON = r"[:;]['-]?(?:\)++|\(++|[DP]++)(?!\w)|(?<!\S)(?::[pOo*/|]|=\)++|<3|[xX]D++|\^_\^|-_-)(?![\w/*]|[.,]\d)"
_NOTE_MARK = rf"[{RAISED}]++|\[\d{{1,3}}\]"
IS_ADDRESS = re.compile(_ADDRESS, re.VERBOSE).fullmatch
IS_SIGN = re.compile(rf"{_EMOTICON}|{MARKER}|{_NOTE_MARK}|.\ufe0f?\u20e3").fullmatch


class Abbreviations(NamedTuple):
    """When a full stop belongs to the word before it. Each field is words in lower case, with spaces between."""

    titles: str  # always: Mr. Smith
    numbered: str  # before a number, since they are words too: no. 5
    inner: str  # before a small letter or a number: incl.
    final: str  # always, but a capital after it opens a new sentence: etc.
    open: str  # like initials, unless one of the `openers` follows: Acme Inc. Board
    openers: str  # words that have a capital only because they begin a sentence
    labels: str  # a single capital after these is no initial: vitamin C

    def pattern(self) -> str:
        titles, numbered, inner, final, open_, openers = ("|".join(map(re.escape, words.split())) for words in self[:6])
        goes_on = rf"""(?!["'”’»)\]]*+\s++[-–—"'“„«(\s]{{0,4}}+(?=[^\Wa-zăâîșțşţ])(?i:{openers})\b(?!\.))"""
        unlabelled = "".join(rf"(?<!(?i:{label})\s[A-Z])" for label in self.labels.split())
        return rf"""(?={_ALPHA}{{1,7}}+\.)(?:
            (?i:{titles})\.
          | (?i:{numbered})\.(?=\s*+(?:\(?\d|[a-z]\)|[A-Z]\d*+(?:[,.;:)]|\Z)|(?:al?\s)?[IVXLC]{{2,}}\b|[IVX]\s[a-zî]))
          | (?i:{inner})\.(?=\s*+[\d,;:)a-zăâîșțşţ])
          | (?i:{final})(?=\.(?!\w))(?:\.(?!\s++[-–—„“"\s]{{0,4}}+[A-ZĂÂÎȘȚŞŢ]))?
          | (?:(?i:{open_})|{_ALPHA}(?:\.{_ALPHA}){{1,7}})(?:\.(?!\w){goes_on}|(?![{HYPHENS}{APOSTROPHES}\w]))
          | [A-HJ-ZĂÂÎȘȚŞŢ](?<![°\d][A-Z]){unlabelled}\.(?=\s*+\S){goes_on}
          | I\.(?=\s?[A-Z]\.)
        )(?<!\.(?=\.))"""


def token_pattern(abbreviations: Abbreviations, extra: str, first: str = "(?!)") -> re.Pattern[str]:
    """Every character that shows lands in some token. Bounded repeats keep matching linear.

    `extra` is tried before words are, and `first` before all else.
    """
    return re.compile(
        rf"""(?=\S)(
        {first}
      | {_ALPHA}++(?=[ ,\n]) | ,                               # most tokens: a quick way out
      | {_ADDRESS}
      | v?\d++(?:[.,:/]\d++)+                                  # 1,234.5 or 12:30
      | (?:\d++|[kcdm]?m)[{RAISED}]++ | {_NOTE_MARK}
      | [\d\#*]\ufe0f?\u20e3 | [\U0001f1e6-\U0001f1ff]{{2}}    # a keycap, a flag
      | {_EMOTICON}
      | {abbreviations.pattern()}
      | {extra}
      | {WORD}
      | [.!?…]++ | --++ | `` | '' | _++ | \*++ | \#++ | ==++ | ~~++
      | \x1b\[[0-9;]{{0,20}}[A-Za-z]                           # a terminal's colour code
      | [^\s\u200b\ufeff{INVISIBLE}]
        (?:[\u0300-\u036f\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]|\u200d[^\s\w])*+
        )""",
        re.VERBOSE,
    )


def tokenize(text: str, pattern: re.Pattern[str], split: Callable[[str], Pieces], start: int, end: int) -> Tokens:
    """`split` gives no pieces for a run that is one token as it stands, as one of plain letters always is."""
    starts, ends, forms, done = [], [], [], 0
    if marker := opening_marker(text, start, end):
        starts, ends, forms, start = [marker.start(1)], [marker.end(1)], [marker[1]], marker.end(1)
    parts = pattern.split(text[start:end])
    bounds, runs = list(accumulate(map(len, parts), initial=start)), parts[1::2]
    run_starts, run_ends = bounds[1:-1:2], bounds[2::2]
    for number, run in enumerate(runs):
        if not (run.isalpha() and run.isascii()) and (pieces := split(run)):
            starts += run_starts[done:number] + [run_starts[number] + piece[0] for piece in pieces]
            ends += run_ends[done:number] + [run_starts[number] + piece[1] for piece in pieces]
            forms += runs[done:number] + [piece[2] for piece in pieces]
            done = number + 1
    return starts + run_starts[done:], ends + run_ends[done:], forms + runs[done:]


def as_typed(run: str, split: Callable[[str], Pieces], keeps_hyphen: Callable[[str, str], bool]) -> Pieces:
    """`split`, for a run that may be broken at line ends or have an accent for its apostrophe.

    `keeps_hyphen` gets the two halves in lower case, and says whether they would have a hyphen on one line too.
    """
    if not run[0].isalnum():
        return () if "\u200d" in run else split(run)  # in an emoji, the joiner is part of the spelling
    run = run.translate(_TYPED_FOR_APOSTROPHE)
    places: list[int] = []  # of each character that stays
    done = 0
    for gap in BROKEN.finditer(run):
        before = re.split(rf"[{HYPHENS}\s]", clean(run[max(gap.start() - 40, done) : gap.start()]))[-1]
        after = re.split(rf"[{HYPHENS}{APOSTROPHES}\s]", clean(run[gap.end() : gap.end() + 40]))[0]
        is_kept = gap[0][0] != "\xad" and (after.istitle() or keeps_hyphen(before.lower(), after.lower()))
        places += range(done, gap.start() + is_kept)
        done = gap.end()
    if not done:
        return split(run)
    places += range(done, len(run))
    pieces = split("".join([run[place] for place in places]))
    # A hyphen that ends a line stays on it, even if it belongs to the clitic below.
    cuts = [start + (end - start > 1 and bool(BROKEN.match(run, places[start]))) for start, end, _ in pieces]
    ends = [places[cut - 1] + 1 for cut in [*cuts[1:], len(places)]]
    starts = [places[cut] for cut in cuts]
    # Where a dropped hyphen falls between two pieces, the first takes it.
    ends = [end + bool(BROKEN.match(run, end, start)) for end, start in zip(ends, [*starts[1:], 0], strict=True)]
    return tuple(zip(starts, ends, [form for *_, form in pieces], strict=True))


def rejoined(text: str, split: Callable[[str], Pieces]) -> str:
    """Undoes the breaks that a typesetter made at hyphens, and takes out the hyphens that were only for that."""

    def whole(match: re.Match[str]) -> str:
        before, after = BROKEN.split(match[0])
        pieces = split(match[0])
        return before + "-" * (len(pieces) > 1 or "-" in pieces[0][2]) + after

    return re.sub(rf"(?<!\w){_ALPHA}++{BROKEN.pattern}{_ALPHA}++", whole, text)


def lines(text: str) -> Iterator[str]:
    return (match[1] for match in LINE.finditer(text) if match[0])
