"""The Romanian treebanks as lattices, each word beside its lemma and tag."""

from collections.abc import Iterator
from functools import cache

from training.common import corpus
from training.english.semcor import Annotated, Gold
from wsdapps.core.lattice import Lattice
from wsdapps.core.spelling import bare, clean
from wsdapps.inputs.conllu import TreebankSentence, TreebankWord, read_conllu
from wsdapps.languages.romanian import Romanian
from wsdapps.models.grammar import NEAR_TAGS

TRAINING_FILES = ("ro_rrt-ud-train", "ro_simonero-ud-dev", "ro_simonero-ud-test")
TUNING_FILE, TUNING_EVERY = "ro_rrt-ud-dev", 3


def _read(name: str) -> list[TreebankSentence]:
    return read_conllu(corpus(f"romanian/{name}.conllu.gz"), "romanian")


@cache
def sentences() -> list[TreebankSentence]:
    others = [sentence for number, sentence in enumerate(_read(TUNING_FILE), 1) if number % TUNING_EVERY]
    return [sentence for name in TRAINING_FILES for sentence in _read(name)] + others


def tuning_sentences() -> list[TreebankSentence]:
    return _read(TUNING_FILE)[TUNING_EVERY - 1 :: TUNING_EVERY]


def words_of(lattice: Lattice, sentence: TreebankSentence) -> list[TreebankWord | None]:
    """The treebank's word for each token. The two do not always give a hyphen to the same word."""
    word_at = {word.end - word.form.endswith("-"): word for word in sentence.words}
    return [word_at.get(end - (sentence.text[end - 1] == "-")) for end in lattice.ends]


def gold_of(word: TreebankWord) -> Gold:
    return Gold([word.pos or "X", *NEAR_TAGS.get(word.pos or "", ())], lemma=clean(word.lemma or ""))


def treebank(romanian: Romanian, *, stripped: bool) -> Iterator[Annotated]:
    for sentence in sentences():
        [lattice] = romanian.lattices(bare(sentence.text) if stripped else sentence.text, whole=True)
        yield Annotated(sentence.id or "", lattice, [word and gold_of(word) for word in words_of(lattice, sentence)])
