"""A wordnet as plain records: what every reader produces and the compiler consumes."""

from dataclasses import dataclass, field
from enum import IntEnum

PARTS_OF_SPEECH = "nvar"


class Relation(IntEnum):
    """The links between synsets that the methods and the entailment checker follow."""

    HYPERNYM = 0
    HYPONYM = 1
    HOLONYM = 2
    MERONYM = 3
    ANTONYM = 4
    SIMILAR = 5
    ENTAILS = 6
    CAUSES = 7
    DERIVATION = 8
    PERTAINYM = 9
    ATTRIBUTE = 10
    ALSO = 11
    DOMAIN = 12


@dataclass
class SynsetRecord:
    id: str
    ili: int  # 0 where the synset has no interlingual id
    pos: str
    lexfile: str
    lemmas: list[str]
    definition: str
    examples: list[str]
    relations: set[tuple[Relation, str]] = field(default_factory=set)


@dataclass
class SenseRecord:
    lemma: str  # lower case, with underscores between words
    synset: str
    number: int
    key: str
    count: int


@dataclass
class WordnetSource:
    name: str
    synsets: list[SynsetRecord]
    senses: list[SenseRecord]
    irregular_forms: set[tuple[str, str, str]]  # form, part of speech, lemma
