"""Reads an English wordnet in WN-LMF, from a file or from the `wn` library's database."""

import gzip
import lzma
import re
import shutil
import tempfile
from collections import defaultdict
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


def installed_lexicon(specifier: str) -> str:
    """The full specifier, with its version, of the lexicon that `specifier` names."""
    try:
        return wn.Wordnet(specifier).lexicons()[0].specifier()
    except (wn.Error, IndexError):
        raise WsdappsError(f"{specifier} is neither a file nor a lexicon installed in wn; check the name.") from None


def read_installed(specifier: str) -> WordnetSource:
    with tempfile.TemporaryDirectory() as folder:
        wn.export(wn.lexicons(lexicon=specifier), Path(folder, "wordnet.xml"), version="1.4")
        return read_file(Path(folder, "wordnet.xml"))


def read_file(path: Path) -> WordnetSource:
    opener: Any = {".gz": gzip.open, ".xz": lzma.open}.get(path.suffix, open)
    try:
        with tempfile.TemporaryDirectory() as folder, opener(path, "rb") as packed:
            with Path(folder, "wordnet.xml").open("wb") as plain:
                shutil.copyfileobj(packed, plain)
            lexicons = wn.lmf.load(plain.name, progress_handler=None)["lexicons"]
        english = [
            lexicon for lexicon in lexicons if lexicon["language"].split("-")[0] == "en" and lexicon.get("synsets")
        ]
        if not english:
            raise WsdappsError(f"{path} holds no English lexicon; --wordnet needs one.")
        return _source(english[0])
    except (wn.Error, OSError, EOFError, lzma.LZMAError, ValueError, KeyError, AssertionError) as error:
        raise WsdappsError(f"{path} is not a whole WN-LMF file ({error}); download or export it again.") from None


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
    ranked: dict[tuple[str, str], dict[str, tuple[int, SenseRecord]]] = defaultdict(dict)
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
            senses = ranked[lemma, record.pos]
            senses.setdefault(
                record.id, (sense.get("n") or len(senses) + 1, SenseRecord(lemma, record.id, 0, key, count))
            )
    for synset in lexicon["synsets"]:
        link(synset["id"], synset.get("relations", []), {})
        if synset["id"] in records:
            order = {member: place for place, member in enumerate(synset.get("members", ()))}
            members = sorted(written[synset["id"]], key=lambda item: order.get(item[0], order.get(item[1], 0)))
            records[synset["id"]].lemmas = [form for _, _, form in members]

    all_senses = []
    for senses in ranked.values():
        for number, (_, sense) in enumerate(sorted(senses.values(), key=lambda pair: pair[0]), 1):
            sense.number = number
            all_senses.append(sense)
    return WordnetSource(f"{lexicon['id']}:{lexicon['version']}", list(records.values()), all_senses, irregular)


def _builtin_count(key: str) -> int:
    """Many wordnets keep Princeton's sense keys and drop its corpus counts, which our priors need."""
    wordnet = builtin_wordnet()
    sense = wordnet.keys.find(key)
    return wordnet.counts[sense] if sense >= 0 else 0


def _key_from_id(identifier: str, lemma: str) -> str:
    """Open English WordNet writes dog%1:05:00:: as dog__1.05.00.. and other wordnets have no keys at all."""
    _, separator, numbers = identifier.rpartition("__")
    return f"{lemma}%{numbers.replace('.', ':') if separator else identifier}"
