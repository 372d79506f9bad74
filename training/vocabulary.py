"""Cuts the encoder's vocabulary of fifty languages to the pieces that English and Romanian use."""

import json
import lzma
from collections import Counter
from pathlib import Path

from huggingface_hub import hf_hub_download
from tokenizers.models import Unigram
from wordfreq import get_frequency_dict

from training.common import BASE_ENCODER, parallel_sentences
from wsdapps.lexicon.spelling import bare, clean
from wsdapps.lexicon.tables import LEXICONS
from wsdapps.lexicon.wordnet import builtin_wordnet

SIZE = 40_000


def base_pieces() -> list[tuple[str, float]]:
    tokenizer = json.loads(Path(hf_hub_download(BASE_ENCODER, "tokenizer.json")).read_bytes())
    return [(piece, score) for piece, score in tokenizer["model"]["vocab"]]


def main() -> None:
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
        if len(letter) == 1 and (ord(letter) < 0x250 or 0x2010 <= ord(letter) <= 0x20AC):
            used[row] += 1e9
    special = [0, 1, 2, 3, len(pieces) - 1]
    kept = special + sorted({row for row, _ in used.most_common(SIZE)} - set(special))
    table = "".join(f"{pieces[row][0]}\t{pieces[row][1]:.3f}\n" for row in kept if pieces[row][0].isprintable())
    (LEXICONS / "encoder-vocabulary.tsv.xz").write_bytes(lzma.compress(table.encode()))


if __name__ == "__main__":
    main()
