"""The one place where a text becomes English sentences, each with its place in the source and what it depends on.

All that follows reads only `Statement.english`, and reports places only through its `span`. So a text in
another language needs nothing but another `Sentences`: see `romanian`.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from wsdapps.core.results import Word
from wsdapps.disambiguation.disambiguator import Disambiguator
from wsdapps.entailment.excerpts import Excerpt, joined
from wsdapps.entailment.layout import FIELD, MARK, Block, blocks
from wsdapps.entailment.verdict import Span

Term = tuple[str, str]  # a lemma in lower case, and its tag

PERSONS = frozenset("he she her his".split())  # lemmas
THINGS = frozenset("it its they their this these those such both".split())
DEFINITION = re.compile(
    r"""\([^()]{0,40}?["“]([A-Z][\w ]{1,30})["”]\)                 # Ann Lee (the "Tenant")
      | ["“]([A-Z][\w ]{1,30})["”]\ (?:shall\ )?(?:means?|refers)
      | \(([A-Z]{2,8})s?\)""",
    re.VERBOSE,
)
NAMED = re.compile(r"""((?:[A-Z][\w&.'-]{0,30} ){1,6})\((?:the |hereinafter )*+["“](\w[\w ]{1,30})["”]\)""")


class Part(NamedTuple):
    """A sentence of a block."""

    english: Excerpt
    terms: list[Term]
    span: Span


Sentences = Callable[[Excerpt], Iterable[Part]]


class Statement(NamedTuple):
    english: Excerpt
    terms: list[Term]
    span: Span
    header: Span | None
    is_heading: bool
    # The earlier statements that it cannot be understood without, by number.
    heading: int | None
    antecedent: int | None
    definitions: tuple[int, ...]

    @property
    def is_label(self) -> bool:
        """A heading that states nothing: Summary, Key points."""
        is_noun_phrase = all(tag in ("DET", "ADJ", "NOUN", "PROPN") for _, tag in self.terms)
        return self.is_heading and len(self.terms) <= 3 and is_noun_phrase


def english_sentences(tagger: Disambiguator) -> Sentences:
    def sentences(block: Excerpt) -> Iterator[Part]:
        for sentence in tagger.sentences(block.text):
            mark = MARK.match(sentence.text)  # a list may run on in one line
            english = block.part(sentence.start + (mark.end() if mark and mark["item"] else 0), sentence.end)
            yield Part(english, terms_of(sentence.words), english.span())

    return sentences


def terms_of(words: Iterable[Word]) -> list[Term]:
    return [(word.lemma.lower(), word.pos) for word in words if any(map(str.isalnum, word.text))]


def read_statements(text: str, sentences: Sentences) -> list[Statement]:
    found: list[Statement] = []
    defined: dict[str, int] = {}
    heading = list_opening = None
    for block in blocks(text):
        parts = _parts(block, sentences)
        if block.kind in ("prose", "heading"):
            list_opening = None
        own_heading = heading if list_opening is None else list_opening
        for place, (english, terms, span) in enumerate(parts):
            number, is_last = len(found), place == len(parts) - 1
            is_heading = block.kind == "heading" and is_last
            # 2. Rent. The rent is ...
            is_run_in = block.kind == "item" and place == 0 and not is_last and len(terms) <= 3
            leans = number > 0 and not is_heading and _leans_back(terms)
            uses = {defined[word] for word in re.findall(r"\b[A-Z]\w+", english.text) if word in defined}
            context = None if is_heading else own_heading, number - 1 if leans else None, tuple(sorted(uses))
            found.append(Statement(english, terms, span, block.header, is_heading or is_run_in, *context))
            for match in DEFINITION.finditer(english.text):
                defined.setdefault(match[match.lastindex or 0].split()[-1], number)
            if is_heading and english.text.endswith(":"):
                list_opening = number
            elif is_heading:
                heading = number
            elif is_run_in or (place == 0 and FIELD.match(english.text)):  # a speaker's name holds for the whole turn
                own_heading = number
    return found


def _leans_back(terms: list[Term]) -> bool:
    """Whether it has a pronoun before anything that the pronoun could stand for, or leaves its verb unsaid."""
    seen: set[str] = set()
    for lemma, tag in terms:
        if (lemma in PERSONS and "PROPN" not in seen) or (lemma in THINGS and seen.isdisjoint(("NOUN", "PROPN"))):
            return True
        seen.add(tag)
    return terms[-1][0] in ("not", "be", "do", "too", "there")


def with_names(passages: list[str], claim: str) -> list[str]:
    """Where the claim speaks of Ann Lee and the text of the Tenant, the text is read with her name."""
    words = set(re.findall(r"\w+", claim))
    for name, term in (found for passage in passages for found in NAMED.findall(passage)):
        if not words.isdisjoint(name.split()) and term.lower() not in claim.lower():
            passages = [re.sub(rf"\b[Tt]he {term}\b", name.strip(), passage) for passage in passages]
    return passages


def _parts(block: Block, sentences: Sentences) -> list[Part]:
    parts = [part for part in sentences(block.words) if part.terms]
    if block.kind == "item":  # 1. It rained. 2. It snowed.
        parts = [part for part in parts if not re.fullmatch(r"\d{1,3}\.", part.english.text)] or parts
    if parts and (block.kind == "row" or block.header):  # read whole, with its header
        english = joined([*(part.english.followed_by(" ") for part in parts[:-1]), parts[-1].english])
        return [Part(english, [term for part in parts for term in part.terms], block.span)]
    return parts
