"""How words and candidates are put to an encoder. Training and inference share this."""

import re
import unicodedata
from abc import ABC, abstractmethod
from functools import lru_cache

from tokenizers.models import Unigram, WordPiece

from wsdapps.core.lattice import TAG_NUMBERS, TAGS, Candidate, Lattice, Slot
from wsdapps.lexicon.tables import LEXICONS, read_table

START, PADDING, END, UNKNOWN, MASK = range(5)
CAPITAL = 1 << 15  # added to each piece of an English word that opens with a capital
MOST_PIECES = 12  # of one word; its first pieces say all that the encoder can use
# For each word an encoder gives a vector to score senses with; in Romanian, one for its grammar; and last, a score
# for each tag and one for "opens a multiword entry".
SENSE_OUTPUTS = 192
PHRASE = len(TAGS)
EXTRA_OUTPUTS = PHRASE + 1
OTHER_GLOSS = "<other>"  # the vector of the rare glosses that have no sense either


class Vocabulary(ABC):
    def __init__(self) -> None:
        self.pieces = lru_cache(1 << 14)(lambda form: tuple(self._split(_encodable(form))[:MOST_PIECES]))

    @abstractmethod
    def _split(self, form: str) -> list[int]: ...


class RomanianVocabulary(Vocabulary):
    """It holds English too, since the Romanian encoder learns its senses from English text."""

    def __init__(self) -> None:
        super().__init__()
        table = read_table(LEXICONS / "romanian-vocabulary.tsv.xz")
        self._model = Unigram([(piece, float(score)) for piece, score in table], UNKNOWN, False)

    def _split(self, form: str) -> list[int]:
        first, *rest = self._model.tokenize("▁" + form.replace(" ", "▁"))
        # A lone space before a comma or a full stop says nothing, and would be one piece in twelve.
        return [token.id for token in (rest if rest and first.value == "▁" else [first, *rest])]


class EnglishVocabulary(Vocabulary):
    """Lower-case pieces without accents."""

    _PART = re.compile(r"[^\W_]+|[^\s\u0300-\u036f]")

    def __init__(self) -> None:
        super().__init__()
        self._numbers = {piece: row for row, (piece,) in enumerate(read_table(LEXICONS / "english-vocabulary.tsv.xz"))}
        self._numbers |= {mark: self._numbers['"'] for mark in ("“", "”", "``", "''")}
        self._numbers |= {"‘": self._numbers["'"], "’": self._numbers["'"], "--": self._numbers["—"]}
        self._model = WordPiece(self._numbers, unk_token="[UNK]")

    def _split(self, form: str) -> list[int]:
        word, case = form.lower(), CAPITAL * form[0].isupper()
        if word in self._numbers:
            return [self._numbers[word] + case]
        parts = self._PART.findall(re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word)))
        return [token.id + case for part in parts for token in self._model.tokenize(part)] or [UNKNOWN]


VOCABULARIES: dict[str, type[Vocabulary]] = {"english": EnglishVocabulary, "romanian": RomanianVocabulary}


def _encodable(form: str) -> str:
    return form[:64].encode("utf-8", "replace").decode()


def spoken_forms(lattice: Lattice) -> list[str]:
    """The words as an encoder reads them: capitals say nothing where every letter is one."""
    forms = [slot.form for slot in lattice.untagged]
    return list(map(str.lower, forms)) if lattice.text.isupper() else forms


def gloss_name(candidate: Candidate) -> str:
    """Under which name a candidate's gloss may have a vector. Words that are copied share one for their kind."""
    if candidate.kind in ("name", "unknown"):
        return f"<{candidate.kind}>"
    return "-" if candidate.gloss == "" else candidate.gloss or ""


def candidate_rows(slot: Slot, gloss_rows: dict[str, int]) -> list[tuple[int, int, int, bool]]:
    """For each candidate: its synset, its gloss's row (0 if it has no vector), its tag, and whether it is a phrase."""
    other = gloss_rows.get(OTHER_GLOSS, 0)
    return [
        (c.synset, gloss_rows.get(gloss_name(c), other * (c.synset < 0)), TAG_NUMBERS[c.tag], bool(c.covers))
        for c in slot.candidates
    ]
