"""Reads an English wordnet in WN-LMF, from a file or from the `wn` library's database."""

import heapq
import math
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from typing import Any

import wn
import wn.lmf

from wsdapps.core.errors import WsdappsError
from wsdapps.lexicon.compilers.princeton import split_gloss
from wsdapps.lexicon.source import Relation, SenseRecord, SynsetRecord, WordnetSource
from wsdapps.lexicon.wordnet import builtin_wordnet

RELATIONS = {
    "hypernym instance_hypernym": Relation.HYPERNYM,
    "hyponym instance_hyponym": Relation.HYPONYM,
    "holo_member holo_part holo_substance": Relation.HOLONYM,
    "mero_member mero_part mero_substance": Relation.MERONYM,
    "antonym": Relation.ANTONYM,
    "similar": Relation.SIMILAR,
    "entails": Relation.ENTAILS,
    "causes": Relation.CAUSES,
    "derivation participle": Relation.DERIVATION,
    "pertainym": Relation.PERTAINYM,
    "attribute": Relation.ATTRIBUTE,
    "also": Relation.ALSO,
    "domain_topic domain_region exemplifies": Relation.DOMAIN,
}
RELATION_OF = {name: relation for names, relation in RELATIONS.items() for name in names.split()}
POS = {"n": "n", "v": "v", "a": "a", "s": "a", "r": "r"}
# How Open English WordNet writes, in an id, the characters that XML forbids there.
ESCAPES = {"sp": "_", "ap": "'", "sl": "/", "cm": ",", "ex": "!", "pl": "+", "cl": ":", "lb": "(", "rb": ")"}
_EXPORT = """import sys, wn
wn.config.data_directory, specifier, path = sys.argv[1:]
wn.export(wn.lexicons(lexicon=specifier), path, version="1.4")"""
Listed = list[tuple[int | None, SenseRecord]]  # the senses of one entry, each after its number if it is given one


def read_installed(specifier: str, database: Path) -> WordnetSource:
    """Exported by a process of its own: wn's one connection belongs to whichever thread used it first."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "wordnet.xml")
        command = [sys.executable, "-P", "-c", _EXPORT, str(database.parent), specifier, str(path)]
        if subprocess.run(command, capture_output=True).returncode:
            raise WsdappsError(f"wn cannot export {specifier}; add it to wn again, or give its WN-LMF file.")
        return parse(path.read_bytes(), specifier)


def parse(content: bytes, name: str) -> WordnetSource:
    try:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "wordnet.xml").write_bytes(content)
            lexicons = wn.lmf.load(Path(folder, "wordnet.xml"), progress_handler=None)["lexicons"]
        english = [
            lexicon for lexicon in lexicons if lexicon["language"].split("-")[0] == "en" and lexicon.get("synsets")
        ]
        if not english:
            raise WsdappsError(f"{name} holds no English lexicon; --wordnet needs one.")
        return _source(english[0])
    except (wn.Error, ValueError, KeyError, AssertionError) as error:
        raise WsdappsError(f"{name} is not a whole WN-LMF file ({error}); download or export it again.") from None


def _source(lexicon: Any) -> WordnetSource:
    prefix = lexicon["id"] + "-"
    entries = [entry for entry in lexicon["entries"] if entry["lemma"]["partOfSpeech"] in POS]
    records: dict[str, SynsetRecord] = {}
    for synset in lexicon["synsets"]:
        if pos := POS.get(synset.get("partOfSpeech", "")):
            ili = int(synset["ili"][1:]) if re.fullmatch(r"i\d{1,9}", synset.get("ili", "")) else 0
            name = re.sub("-s$", "-a", synset["id"].removeprefix(prefix))
            # Some conversions leave examples inside a definition.
            definition, examples = split_gloss(next((item["text"] for item in synset.get("definitions", ())), ""))
            examples += [" ".join(item["text"].split()) for item in synset.get("examples", ())]
            records[synset["id"]] = SynsetRecord(name, ili, pos, synset.get("lexfile") or pos, [], definition, examples)

    def link(source: str, relations: list[Any], synset_of: dict[str, str]) -> None:
        for relation in relations:
            target = synset_of.get(relation["target"], relation["target"])
            if relation["relType"] in RELATION_OF and source in records and target in records:
                records[source].relations.add((RELATION_OF[relation["relType"]], records[target].id))

    synset_of = {sense["id"]: sense["synset"] for entry in entries for sense in entry.get("senses", ())}
    written: dict[str, list[tuple[str, str, str]]] = defaultdict(list)
    listed: dict[tuple[str, str], dict[tuple[str, str], Listed]] = defaultdict(lambda: defaultdict(list))
    irregular = builtin_wordnet().irregular_forms()  # English inflects the same way in every wordnet
    for entry in entries:
        form, pos = entry["lemma"]["writtenForm"], POS[entry["lemma"]["partOfSpeech"]]
        lemma = form.lower().replace(" ", "_")
        irregular |= {(other["writtenForm"].lower().replace(" ", "_"), pos, lemma) for other in entry.get("forms", ())}
        for sense in entry.get("senses", ()):
            record = records[sense["synset"]]
            written[sense["synset"]].append((sense["id"], entry["id"], form))
            link(sense["synset"], sense.get("relations", []), synset_of)
            key = (sense.get("meta") or {}).get("identifier") or _key_from_id(sense["id"].removeprefix(prefix), lemma)
            count = sum(item["value"] for item in sense.get("counts", ())) or _builtin_count(key)
            listed[lemma, record.pos][form, entry["id"]].append(
                (sense.get("n"), SenseRecord(lemma, record.id, 0, key, count))
            )
    for synset in lexicon["synsets"]:
        link(synset["id"], synset.get("relations", []), {})
        if synset["id"] in records:
            order = {member: place for place, member in enumerate(synset.get("members", ()))}
            members = sorted(written[synset["id"]], key=lambda item: order.get(item[0], order.get(item[1], 0)))
            records[synset["id"]].lemmas = [form for _, _, form in members]

    all_senses = [sense for spellings in listed.values() for sense in _numbered(spellings)]
    return WordnetSource(f"{lexicon['id']}:{lexicon['version']}", list(records.values()), all_senses, irregular)


def _numbered(entries: dict[tuple[str, str], Listed]) -> list[SenseRecord]:
    """The senses of entries that differ only in capitals (Man, man), as one list.

    Unless the file numbers them across entries, they are merged by count, each entry keeping its own order.
    Ties go as in Princeton's WordNet, or else to the entry in small letters.
    """
    lists = [entries[key] for key in sorted(entries, key=lambda key: not key[0].islower())]
    numbers = [number for senses in lists for number, _ in senses]
    if all(numbers) and len(set(numbers)) == len(numbers):
        merged = sorted((pair for senses in lists for pair in senses), key=lambda pair: pair[0] or 0)
    else:
        merged = list(heapq.merge(*lists, key=lambda pair: (-pair[1].count, _builtin_row(pair[1].key))))
    by_synset: dict[str, SenseRecord] = {}
    for _, sense in merged:
        by_synset.setdefault(sense.synset, sense)
    return [replace(sense, number=number) for number, sense in enumerate(by_synset.values(), 1)]


def _builtin_row(key: str) -> float:
    row = builtin_wordnet().keys.find(key)
    return row if row >= 0 else math.inf


def _builtin_count(key: str) -> int:
    """Many wordnets keep Princeton's sense keys and drop its corpus counts, which our priors need."""
    wordnet = builtin_wordnet()
    sense = wordnet.keys.find(key)
    return wordnet.counts[sense] if sense >= 0 else 0


def _key_from_id(identifier: str, lemma: str) -> str:
    """Open English WordNet writes dog%1:05:00:: as dog__1.05.00.. and other wordnets have no keys at all."""
    _, separator, numbers = identifier.rpartition("__")
    plain = re.sub(f"-({'|'.join(ESCAPES)})-", lambda match: ESCAPES[match[1]], numbers.replace(".", ":"))
    return f"{lemma}%{plain if separator else identifier}"
