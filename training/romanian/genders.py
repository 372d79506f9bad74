"""Writes lexicons/romanian-genders.tsv.xz: each noun's own gender, from Wiktionary and a treebank.

Three witnesses vote, since each has slips: what the English-Romanian part states, the inflected forms that the
Romanian-English part lists, and the plurals in the RRT treebank.
"""

import json
import lzma
import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from training.common import corpus
from wsdapps.core.spelling import clean
from wsdapps.inputs.conllu import read_conllu
from wsdapps.lexicon.tables import LEXICONS

NAMES = {"m": "Masc", "f": "Fem", "n": "Neut"}


def stated() -> dict[str, dict[str, set[str]]]:
    """For each noun and gender, the English words that it translates."""
    found: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    with lzma.open(corpus("romanian/wiktionary-en-ro.txt.xz"), "rt", encoding="utf-8") as lines:
        for head, _, romanian in (line.partition(" :: ") for line in lines):
            english, is_noun, _ = head.partition(" {n}")
            for noun, mark in re.findall(r"(?:^|, )([\w-]+) \{([mfn])\}", clean(romanian)) if is_noun else ():
                found[noun][NAMES[mark]].add(english)
    return found


def from_forms(lemma: str, forms: set[str]) -> set[str]:
    """A neuter noun takes the masculine's article in the singular, and the feminine's in the plural."""
    plurals = {form.removesuffix("lor") for form in forms if form.endswith("lor")}
    masculine = any(plural + "i" in forms and plural + "le" not in forms for plural in plurals)
    if not forms & {lemma + "lui", lemma + "ului"}:
        only_masculine = masculine and not any(form.endswith("le") for form in forms)  # popă
        has_article = any(form.endswith("a") and form != lemma for form in forms)  # aprilie has none
        return {"Masc" if only_masculine else "Fem"} if has_article and lemma[-1] in "ăea" else set()
    has_feminine = masculine and any(form.endswith(("a", "ei")) for form in forms)  # copil lists copila, copilele
    neuter = lemma + "urile" in forms or (not has_feminine and any(plural + "le" in forms for plural in plurals))
    return {gender for gender, fits in (("Masc", masculine), ("Neut", neuter)) if fits}


def from_treebank() -> dict[str, set[str]]:
    """It marks a neuter noun Masc in the singular and Fem in the plural."""
    seen: dict[str, set[tuple[str | None, str | None]]] = defaultdict(set)
    for part in ("train", "dev"):
        for sentence in read_conllu(corpus(f"romanian/ro_rrt-ud-{part}.conllu.gz"), "romanian"):
            for word in sentence.words:
                if word.pos == "NOUN" and word.lemma:
                    seen[clean(word.lemma)].add((word.feats.get("Gender"), word.feats.get("Number")))
    signs = {"Masc": {("Masc", "Plur")}, "Neut": {("Masc", "Sing"), ("Fem", "Plur")}, "Fem": {("Fem", "Sing")}}
    return {noun: {gender for gender, sign in signs.items() if sign <= forms} for noun, forms in seen.items()}


def rows(
    given: dict[str, dict[str, set[str]]], inferred: dict[str, set[str]], used: dict[str, set[str]]
) -> Iterator[str]:
    """A homonym also gets a row for each English word that tells its genders apart: măr, apple."""
    for noun in sorted(given.keys() | inferred.keys() | {noun for noun in used if used[noun]}):
        said, shown = given.get(noun, {}), inferred.get(noun, set())
        votes = Counter([*said, *shown, *used.get(noun, ())])
        genders = sorted([gender for gender in votes if votes[gender] > 1] or used.get(noun) or shown or said)
        yield f"{noun}\t\t{' '.join(genders)}\n"
        for gender in genders if len(genders) > 1 else ():
            others = [words for other, words in said.items() if other != gender]
            yield from (f"{noun}\t{word}\t{gender}\n" for word in sorted(said.get(gender, set()).difference(*others)))


def main() -> None:
    with lzma.open(corpus("romanian/wiktionary-ro-en.jsonl.xz"), "rt", encoding="utf-8") as lines:
        entries = [json.loads(line) for line in lines]
    inferred = {}
    for entry in entries:
        classes = {part["pos"] for part in entry["entries"]}
        # An adjective of the same spelling would lend its forms of every gender.
        is_noun = "noun" in classes and "adj" not in classes and " " not in entry["word"]
        if is_noun and (genders := from_forms(entry["word"], set(entry["forms"]))):
            inferred[entry["word"]] = genders
    given = stated()
    both = given.keys() & inferred.keys()
    agreed = sum(bool(given[noun].keys() & inferred[noun]) for noun in both)
    print(f"{len(given)} stated, {len(inferred)} inferred; {agreed} of the {len(both)} with both agree")
    table = "".join(rows(given, inferred, from_treebank()))
    (LEXICONS / "romanian-genders.tsv.xz").write_bytes(lzma.compress(table.encode()))


if __name__ == "__main__":
    main()
