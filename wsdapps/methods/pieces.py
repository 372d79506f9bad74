"""How words and candidates are put to the encoder. Training and inference share this."""

from functools import lru_cache

from tokenizers.models import Unigram

from wsdapps.lattice import TAG_NUMBERS, TAGS, Lattice, Slot
from wsdapps.lexicon.tables import LEXICONS, read_table

START, PADDING, END, UNKNOWN, MASK = range(5)
MOST_PIECES = 12  # of one word; its first pieces say all that the encoder can use
# Besides a word's vector, the encoder gives a score for each tag and one for "opens a multiword entry".
PHRASE = len(TAGS)
EXTRA_OUTPUTS = PHRASE + 1


class Vocabulary:
    def __init__(self) -> None:
        table = read_table(LEXICONS / "encoder-vocabulary.tsv.xz")
        self._model = Unigram([(piece, float(score)) for piece, score in table], UNKNOWN, False)
        self.pieces = lru_cache(1 << 14)(self._pieces)

    def _pieces(self, form: str) -> tuple[int, ...]:
        word = "▁" + form[:64].encode("utf-8", "replace").decode().replace(" ", "▁")
        first, *rest = self._model.tokenize(word)[:MOST_PIECES]
        # A lone space before a comma or a full stop says nothing, and would be one piece in twelve.
        return tuple(token.id for token in (rest if rest and first.value == "▁" else [first, *rest]))

    def sentence(self, lattice: Lattice) -> list[tuple[int, ...]]:
        forms = [slot.form for slot in lattice.untagged]
        return list(map(self.pieces, map(str.lower, forms) if lattice.text.isupper() else forms))


def candidate_rows(slot: Slot, gloss_rows: dict[str, int]) -> list[tuple[int, int, int, bool]]:
    """For each candidate: its synset, its gloss's row (0 if it has no vector), its tag, and whether it is a phrase."""
    return [
        (
            c.synset,
            0 if c.kind == "name" else gloss_rows.get(c.gloss or "-" * (c.kind == "function"), 0),
            TAG_NUMBERS[c.tag],
            bool(c.covers),
        )
        for c in slot.candidates
    ]
