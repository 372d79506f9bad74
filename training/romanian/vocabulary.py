"""Cuts the multilingual base model's vocabulary to the pieces that English and Romanian use."""

import json
import lzma
from collections import Counter

from tokenizers.models import Unigram

from training.common import BaseModel, parallel_sentences
from training.encoders.letters import is_latin
from wsdapps.core.spelling import bare, clean
from wsdapps.lexicon.tables import LEXICONS, read_table
from wsdapps.lexicon.wordnet import builtin_wordnet
from wsdapps.models.pieces import END, PADDING, START, UNKNOWN

BASE = BaseModel(
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
)
PATH = LEXICONS / "romanian-vocabulary.tsv.xz"
SIZE = 40_000
LISTED_WORDS = 1e7  # a frequency list counts as a text of this length
STRIPPED_WEIGHT, CAPITAL_WEIGHT = 0.3, 0.1  # of a word's other spellings
ALWAYS_KEPT = 1e9  # the count added to a single letter


def base_pieces() -> list[tuple[str, float]]:
    return [(piece, score) for piece, score in json.loads(BASE.file("tokenizer.json").read_bytes())["model"]["vocab"]]


def base_rows() -> list[int]:
    """Where each of our pieces stands in the base model's vocabulary."""
    row_of = {piece: row for row, (piece, _) in enumerate(base_pieces())}
    return [row_of[piece] for piece, _ in read_table(PATH)]


def word_counts() -> Counter[str]:
    from wordfreq import get_frequency_dict  # the steps that only need `base_rows` do without it

    words: Counter[str] = Counter()
    for language in ("en", "ro"):
        for listed, share in get_frequency_dict(language).items():
            word = clean(listed)
            for form, weight in ((word, 1), (bare(word), STRIPPED_WEIGHT), (word.capitalize(), CAPITAL_WEIGHT)):
                words[form] += share * weight * LISTED_WORDS
    words.update(word for lemma in builtin_wordnet().lemmas for word in lemma.split("_"))
    words.update(clean(word).strip(",.") for pair in parallel_sentences() for text in pair for word in text.split())
    return words


def main() -> None:
    pieces = base_pieces()
    model, used = Unigram(pieces, UNKNOWN, False), Counter[int]()
    for word, count in word_counts().items():
        for token in model.tokenize("▁" + word):
            used[token.id] += count
    for row, (piece, _) in enumerate(pieces):
        letter = piece.removeprefix("▁")
        if len(letter) == 1 and is_latin(letter):
            used[row] += ALWAYS_KEPT
    special = [START, PADDING, END, UNKNOWN, len(pieces) - 1]  # the base has its mask last
    kept = special + sorted({row for row, _ in used.most_common(SIZE)} - set(special))
    table = "".join(f"{pieces[row][0]}\t{pieces[row][1]:.3f}\n" for row in kept if pieces[row][0].isprintable())
    PATH.write_bytes(lzma.compress(table.encode()))


if __name__ == "__main__":
    main()
