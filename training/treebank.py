"""The Romanian treebanks as lattices, each word beside its lemma and tag."""

import gzip
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import conllu

from training.common import corpus
from training.semcor import Annotated, Gold
from wsdapps.core.spelling import bare, clean
from wsdapps.languages.romanian import Romanian

TRAINING_FILES = ("ro_rrt-ud-dev", "ro_simonero-ud-dev", "ro_simonero-ud-test")
# Our tables and the treebanks draw some lines differently.
NEAR_TAGS = {"PRON": ["DET"], "DET": ["PRON"], "VERB": ["AUX"], "ADV": ["SCONJ", "ADP", "CCONJ"], "ADP": ["SCONJ"]}


def sentences(paths: Iterable[Path] = ()) -> Iterator[Any]:
    for path in paths or (corpus(f"romanian/{name}.conllu.gz") for name in TRAINING_FILES):
        yield from conllu.parse(gzip.decompress(path.read_bytes()).decode())


def treebank(romanian: Romanian, *, stripped: bool) -> Iterator[Annotated]:
    for sentence in sentences():
        text, gold_at, place = sentence.metadata["text"], {}, 0
        for token in sentence:
            place = text.index(token["form"], place) + len(token["form"])
            tags = [token["upos"], *NEAR_TAGS.get(token["upos"], ())]
            gold_at[place - token["form"].endswith("-")] = Gold(tags, lemma=clean(token["lemma"]))
        [lattice] = romanian.lattices(bare(text) if stripped else text, whole=True)
        gold = [gold_at.get(end - (text[end - 1] == "-")) for end in lattice.ends]
        yield Annotated(sentence.metadata["sent_id"], lattice, gold)
