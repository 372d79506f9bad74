"""Romanian sentences beside their English side, whose senses our English encoder has chosen."""

import pickle
import sys
from typing import NamedTuple

from training.common import parallel_sentences, scratch
from training.english.analysis import EnglishWord, analyse
from training.romanian.glossed import glossed_items
from wsdapps.disambiguation.disambiguator import Disambiguator


class Pair(NamedTuple):
    source: str
    romanian: str
    english: list[EnglishWord]


def pairs(source: str) -> list[Pair]:
    """Those that people `translated`, or the `glossed` ones."""
    saved = pickle.loads(scratch(f"{source}-pairs.pickle").read_bytes())
    return [Pair(source, romanian, [EnglishWord(*word) for word in english]) for romanian, english in saved]


def main(source: str) -> None:
    texts = dict.fromkeys(parallel_sentences()) if source == "translated" else [item[::2] for item in glossed_items()]
    analysed = analyse(Disambiguator(), [english for _, english in texts])
    plain = [(romanian, list(map(tuple, words))) for (romanian, _), words in zip(texts, analysed, strict=True)]
    scratch(f"{source}-pairs.pickle").write_bytes(pickle.dumps(plain))


if __name__ == "__main__":
    main(sys.argv[1])
