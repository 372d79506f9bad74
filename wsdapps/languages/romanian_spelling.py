"""What an unlisted Romanian word may be: an old, dialect or careless spelling, a diminutive, or a prefixed word.

These only propose. The dictionary says which proposals are words.
"""

import re
from collections.abc import Iterator

from wsdapps.core.spelling import modern

# Until 1904, marks showed a short vowel or the stress.
_OLD_MARKS = str.maketrans(
    {"ĭ": "i", "ǐ": "i", "ì": "i", "í": "i", "ŭ": "u", "ǔ": "u", "ù": "u", "ú": "u", "à": "a", "á": "a", "è": "e"}
    | {"é": "e", "ó": "o", "ò": "o", "ĕ": "ă", "ě": "ă", "ê": "â", "û": "â", "ḑ": "z"}
)


def _changes(listed: str) -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(old), new) for old, _, new in (change.partition(">") for change in listed.split())]


_OLD_ENDINGS = _changes(
    """(?<=i)u$>  u$>ul  ei$>ii  ele$>ile  ile$>ele  elor$>ilor  ilor$>elor  e$>i
    iune$>ie  iunea$>ia  iuni>ii  (?<=[âi]nd)[aăe]$>"""
)
_SOUNDS = _changes(
    r"""s(?=[bdgvmnlr])>z  (?<=[aeiouăâ])s(?=[aeiouăâ])>z  (?<=[aeiouăân])z>s  dz>z  gi(?=[aou])>j  cs>x  gz>x
    e>ă  ă>e  i>â  â>i  â>ă  ă>â  e>i  i>e  o>u
    (?<!e)a>ea  ea>a  ea>e  e(?!a)>ea  ea>ia  ia>ea  (?<!i)e>ie  o(?!a)>oa  ân(?=[ei])>âin  â(?=[cg])>ân
    (.)\1+>once  sh>ș  tz>ț  k(?=[ei])>ch  k>c  w>v  ^(?=[nm][^aeiouăâ])>î"""
)
_ELIDED = "ă e l i r u".split()  # what an apostrophe at the end stands for
_DIMINUTIVE = re.compile(
    r"(?:(?:ul|iș|uș|[cș]?i)(?:eț|or|oar|ic|uț)|icic|icel|icea|uț|iț|ic|el|ea|aș|uș|uc|uic|ior|ioar|or|oar)"
    r"(?:u?l|u?lui|ule|[aăeio]|ei|ii|[ei]le|[ei]lor|ua)?$"
)
_BASE_ENDINGS = ("", "ă", "e", "u", "i")
# Each prefix, and the English ones that may translate it. The last is a pattern for where none makes a word.
PREFIXES = {
    "ne": "un in non not_{}",
    "re": "re {}_again",
    "des": "un de dis un{}",
    "dez": "un de dis un{}",
    "prea": "most_{}",
    "stră": "great-{}",
    "supra": "over super over{}",
    "sub": "under sub sub{}",
    "auto": "auto self- self-{}",
    "hiper": "hyper hyper{}",
    **{same: f"{same} {same}-{{}}" for same in "anti bio co contra eco ex extra inter macro mega micro mini".split()},
    **{same: f"{same} {same}-{{}}" for same in "multi neo non post pre pro pseudo semi super ultra vice".split()},
}
SHORTEST = 4  # a shorter word is one change away from too many others


def without_old_marks(word: str) -> str:
    return modern(word.translate(_OLD_MARKS))


def variants(word: str) -> Iterator[str]:
    """The spellings that differ regularly in their ending, in one sound, or in both: politicei, isbit, mânele."""
    if len(word) >= SHORTEST:
        endings = list(_changed(word, _OLD_ENDINGS))
        yield from endings
        for spelling in (word, *endings):
            yield from _changed(spelling, _SOUNDS)


def _changed(word: str, changes: list[tuple[re.Pattern[str], str]]) -> Iterator[str]:
    """A pattern with a group keeps what the group matched."""
    for pattern, new in changes:
        for match in pattern.finditer(word):
            yield word[: match.start()] + (match[1] if pattern.groups else new) + word[match.end() :]


def completions(word: str) -> list[str]:
    """What a word that ends in an apostrophe may be short for: las', da'."""
    return [word.rstrip("'") + ending for ending in _ELIDED]


def diminutive_bases(word: str) -> Iterator[str]:
    """The longest stem comes last. Unstressed vowels differ from the base's: floricică, floare."""
    for start in range(SHORTEST - 1, len(word)):
        if _DIMINUTIVE.match(word, start):
            stem = word[:start]
            opened = re.sub("o(?=[^aeiouăâ]+$)", "oa", re.sub("e(?=[^aeiouăâ]+$)", "ea", stem))
            for base in dict.fromkeys([stem, opened]):
                yield from (base.replace("ă", "a") + ending for ending in _BASE_ENDINGS)


def prefixed(word: str) -> Iterator[tuple[str, str]]:
    """Each prefix that the word may have, and the rest of it."""
    for prefix in PREFIXES:
        if word.startswith(prefix) and len(rest := word[len(prefix) :].lstrip("-")) >= SHORTEST:
            yield prefix, rest
