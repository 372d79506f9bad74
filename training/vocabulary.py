"""Cuts the base models' vocabularies to the pieces that English and Romanian use."""

import json
import lzma
from collections import Counter
from pathlib import Path

from huggingface_hub import hf_hub_download
from tokenizers.models import Unigram
from wordfreq import get_frequency_dict

from training.common import ENGLISH_BASE, ROMANIAN_BASE, parallel_sentences
from wsdapps.core.spelling import bare, clean
from wsdapps.lexicon.tables import LEXICONS, read_table
from wsdapps.lexicon.wordnet import builtin_wordnet

SIZE = 40_000
SPECIAL = ["[CLS]", "[PAD]", "[SEP]", "[UNK]", "[MASK]"]  # the English ones, in the order of `pieces.START` to `MASK`


def base_pieces() -> list[tuple[str, float]]:
    tokenizer = json.loads(Path(hf_hub_download(ROMANIAN_BASE, "tokenizer.json")).read_bytes())
    return [(piece, score) for piece, score in tokenizer["model"]["vocab"]]


def word_pieces() -> list[str]:
    return Path(hf_hub_download(ENGLISH_BASE, "vocab.txt")).read_text(encoding="utf-8").rstrip("\n").split("\n")


def romanian_rows() -> list[int]:
    """Where each of our pieces stands in the base model's vocabulary."""
    row_of = {piece: row for row, (piece, _) in enumerate(base_pieces())}
    return [row_of[piece] for piece, _ in read_table(LEXICONS / "romanian-vocabulary.tsv.xz")]


def english_rows() -> list[int]:
    row_of = {piece: row for row, piece in enumerate(word_pieces())}
    return [row_of[piece] for (piece,) in read_table(LEXICONS / "english-vocabulary.tsv.xz")]


def is_latin(letter: str) -> bool:
    return ord(letter) < 0x250 or 0x2010 <= ord(letter) <= 0x20AC


def write_english() -> None:
    pieces = [p for p in word_pieces() if all(map(is_latin, p)) and not (p[0] == "[" and p[1:])]
    (LEXICONS / "english-vocabulary.tsv.xz").write_bytes(lzma.compress("\n".join([*SPECIAL, *pieces]).encode()))


def write_romanian() -> None:
    pieces = base_pieces()
    words: Counter[str] = Counter()
    for language in ("en", "ro"):
        for word, share in get_frequency_dict(language).items():
            for form, weight in ((clean(word), 1), (bare(clean(word)), 0.3), (clean(word).capitalize(), 0.1)):
                words[form] += share * weight * 1e7
    words.update(word for lemma in builtin_wordnet().lemmas for word in lemma.split("_"))
    words.update(clean(word).strip(",.") for pair in parallel_sentences() for text in pair for word in text.split())
    model = Unigram(pieces, 3, False)
    used: Counter[int] = Counter()
    for word, count in words.items():
        for token in model.tokenize("▁" + word):
            used[token.id] += count
    for row, (piece, _) in enumerate(pieces):
        letter = piece.removeprefix("▁")
        if len(letter) == 1 and is_latin(letter):
            used[row] += 1e9
    special = [0, 1, 2, 3, len(pieces) - 1]
    kept = special + sorted({row for row, _ in used.most_common(SIZE)} - set(special))
    table = "".join(f"{pieces[row][0]}\t{pieces[row][1]:.3f}\n" for row in kept if pieces[row][0].isprintable())
    (LEXICONS / "romanian-vocabulary.tsv.xz").write_bytes(lzma.compress(table.encode()))


if __name__ == "__main__":
    write_english()
    write_romanian()
