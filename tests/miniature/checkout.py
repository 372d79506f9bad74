"""Builds a miniature checkout: the project's own code, with tiny corpora, a tiny wordnet and tiny base models."""

import gzip
import json
import lzma
import os
import re
import shutil
import string
from pathlib import Path

import torch
from transformers import BertConfig, BertModel

from training.common import BaseModel
from training.english import vocabulary as english
from training.romanian import vocabulary as romanian
from training.senses import definitions
from training.writer import train as writer
from wsdapps.lexicon.compilers.wordnet import compile_wordnet
from wsdapps.lexicon.source import Relation, SenseRecord, SynsetRecord, WordnetSource
from wsdapps.lexicon.wordnet import builtin_wordnet
from wsdapps.models import pair_model

HERE = Path(__file__).parent
ROOT = HERE.parent.parent
LEMMAS = "bank bat bench cat dog hot hot_dog jump money river salt sleep small soup".split()
# Our own tables and texts are cut to this many lines.
CUT = {
    "corpora/glossed/*.tsv": 12,
    "training/*/sentences.txt": 4,
    "lexicons/romanian-[cs]*.tsv": 4,
    "lexicons/*-idioms.tsv": 4,
}
TREEBANKS = ["rrt-ud-train", "rrt-ud-dev", "simonero-ud-dev", "simonero-ud-test"]
# Where the steps look for each file of data/, besides its own place.
PLACES = {
    "senses/train/*": ["senses/train/{}.gz"],
    "romanian/wiktionary-*": ["romanian/{}.xz"],
    "romanian/treebank.conllu": [f"romanian/ro_{name}.conllu.gz" for name in TREEBANKS],
    "translation/parallel.tsv": ["translation/train/{}.gz", "translation/dev/{}"],
    "pairs.jsonl": ["natural/fit/{}", "claims/fit/{}", "entailment/fit/rte1.jsonl", "entailment/fit/med.jsonl"],
}
LETTERS = [*string.ascii_lowercase, *string.digits, *string.punctuation, "—"]


def build(folder):
    """Returns the environment in which to run it."""
    for name in ("wsdapps", "training", "lexicons", "corpora"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("work", "wordnet"))
    for name in ("sitecustomize.py", "words.tsv"):
        shutil.copy(HERE / name, folder)
    (folder / "tests").mkdir()
    for pattern, lines in CUT.items():
        for path in folder.glob(pattern):
            path.write_bytes(b"".join(path.read_bytes().splitlines(keepends=True)[:lines]))
    compile_wordnet(wordnet_of(LEMMAS), folder / "wsdapps/data/wordnet")
    write_corpora(folder / "data")
    write_models(folder / "models")
    variables = {"PYTHONPATH": folder, "WSDAPPS_TRAINING_DATA": folder / "data", "HF_HUB_CACHE": folder / "models"}
    variables |= {"HF_HUB_OFFLINE": 1, "OMP_NUM_THREADS": 1}  # on a busy machine, threads only wait for each other
    return os.environ | {name: str(value) for name, value in variables.items()}


def wordnet_of(lemmas):
    """WordNet's senses of these lemmas, and their hypernyms."""
    whole, synsets, senses = builtin_wordnet(), [], []
    rows = {whole.synset_of[sense] for lemma in lemmas for sense in whole.senses(lemma)}
    rows |= {parent for row in rows for parent in whole.related(row, Relation.HYPERNYM)}
    for row in sorted(rows):
        name, members = whole.synset_ids[row], whole.members(row)
        links = {(kind, whole.synset_ids[other]) for kind in Relation for other in whole.related(row, kind)}
        about = whole.pos(row), whole.lexfile(row), members, whole.definitions[row], whole.examples(row)[:1]
        synsets.append(SynsetRecord(name, int(whole.ilis[row]), *about, links))
        for lemma in {member.lower().replace(" ", "_") for member in members}:
            kept = [sense for sense in whole.senses(lemma, whole.pos(row)) if whole.synset_of[sense] in rows]
            for number, sense in enumerate(kept, 1):
                if whole.synset_of[sense] == row:
                    senses.append(SenseRecord(lemma, name, number, whole.keys[sense], whole.counts[sense]))
    return WordnetSource(whole.name, synsets, senses, set())


def write_corpora(folder):
    shutil.copytree(HERE / "data", folder)
    for pattern, places in PLACES.items():
        for source in (HERE / "data").glob(pattern):
            for path in (folder / place.format(source.name) for place in places):
                path.parent.mkdir(parents=True, exist_ok=True)
                packed = {".gz": gzip.compress, ".xz": lzma.compress}.get(path.suffix, bytes)
                path.write_bytes(packed(source.read_bytes()))


def snapshot(cache, name, revision):
    return Path(cache, f"models--{name.replace('/', '--')}", "snapshots", revision)


def write_models(cache):
    """A cache that holds only the pinned revisions. The encoders' bases are random, with one narrow layer."""
    torch.manual_seed(0)
    texts = [path.read_text("utf-8") for path in (HERE / "data/translation/parallel.tsv", HERE / "words.tsv")]
    texts += [synset.definition for synset in wordnet_of(LEMMAS).synsets]
    words = sorted(set(re.findall(r"[^\W\d]{2,}", " ".join(texts).lower())))
    word_pieces = [*english.SPECIAL, *words, *LETTERS, *(f"##{letter}" for letter in LETTERS)]
    letters = [*LETTERS, *string.ascii_uppercase, *"ăâîșț▁"]
    unigrams = ["<s>", "<pad>", "</s>", "<unk>", *(f"▁{word}" for word in words), *letters, "<mask>"]
    tokenizer = json.dumps({"model": {"vocab": [[piece, -5.0] for piece in unigrams]}})
    for base, width, name, content in [
        (english.BASE, 160, "vocab.txt", "\n".join(word_pieces)),
        (definitions.BASE, 192, "vocab.txt", "\n".join(word_pieces)),
        (romanian.BASE, 64, "tokenizer.json", tokenizer),
    ]:
        shape = dict(hidden_size=width, num_attention_heads=width // 32, intermediate_size=320, num_hidden_layers=1)
        BertModel(BertConfig(vocab_size=len(word_pieces), **shape)).save_pretrained(snapshot(cache, *base))
        (snapshot(cache, *base) / name).write_text(content, "utf-8")
    # Our code is written for the shapes of these two, so they are the real ones.
    for model, names in [
        (BaseModel(pair_model.DEFAULT_MODEL, pair_model.REVISION), pair_model.FILES),
        (BaseModel(writer.BASE, writer.REVISION), ["model.safetensors", "tokenizer.json"]),
    ]:
        snapshot(cache, *model).mkdir(parents=True)
        for name in names:
            (snapshot(cache, *model) / name).symlink_to(model.file(name))
