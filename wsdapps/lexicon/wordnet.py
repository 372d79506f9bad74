"""An English wordnet, read from its memory-mapped store.

Synsets and senses are row numbers. A lemma's senses are consecutive rows, by part of speech and
then by rank.
"""

import re
from functools import cache, lru_cache
from pathlib import Path

from wsdapps.core.results import Sense
from wsdapps.lexicon.source import PARTS_OF_SPEECH, Relation
from wsdapps.lexicon.tables import DATA, Store

# WordNet's detachment rules (morphy): an ending, and what takes its place.
ENDINGS = {
    "n": [("s", ""), ("ses", "s"), ("xes", "x"), ("zes", "z"), ("ches", "ch"), ("shes", "sh"), ("men", "man"),
          ("ies", "y"), ("oes", "o")],
    "v": [("s", ""), ("ies", "y"), ("es", ""), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")],
    "a": [("er", ""), ("est", ""), ("er", "e"), ("est", "e")],
    "r": [],
}  # fmt: skip
_ANY_ENDING = {pos: tuple(old for old, _ in rules) for pos, rules in ENDINGS.items()}


class Wordnet:
    def __init__(self, folder: Path) -> None:
        store = Store(folder)
        self.name: str = store.manifest["name"]
        self.lexfile_names: list[str] = store.manifest["lexfiles"]
        self.synset_ids = store.strings("synset_ids")
        self.ilis = store.array("ilis")
        self.lexfiles = store.array("lexfiles")
        self.definitions = store.strings("definitions")
        self.lemmas = store.strings("lemmas")
        self.keys = store.strings("keys")
        self.phrase_next = store.mapping("phrase_next")
        self.definition_stems = store.rows("definition_stems")
        self.stem_synsets = store.rows("stem_synsets")
        self.link_kinds = store.rows("link_kinds")
        self.link_targets = store.rows("link_targets")
        self.stem_sets = store.rows("stem_sets")  # as definition_stems, with each stem once
        self.synset_of = store.array("senses").data
        # Where the senses of each lemma begin, in each of the four parts of speech.
        self._first_sense = store.array("first_senses").data
        self._sense_numbers = store.array("sense_numbers").data
        self.counts = store.array("counts").data
        self.weights = store.array("weights").data  # how common each sense is
        self._pos = store.array("pos").data
        self._members = store.strings("members")
        self._examples = store.strings("examples")
        self._irregular = store.mapping("irregular")
        self._lemma_stems = store.rows("lemma_stems")
        self.sense = lru_cache(1 << 14)(self._sense)
        self.entries = lru_cache(1 << 8)(self._entries)

    def __len__(self) -> int:
        return len(self.synset_ids)

    def pos(self, synset: int) -> str:
        return PARTS_OF_SPEECH[self._pos[synset]]

    def members(self, synset: int) -> list[str]:
        return self._members[synset].split("\n")

    def examples(self, synset: int) -> list[str]:
        return self._examples[synset].splitlines()

    def lexfile(self, synset: int) -> str:
        return self.lexfile_names[int(self.lexfiles[synset])]

    def related(self, synset: int, *kinds: Relation) -> list[int]:
        links = zip(self.link_kinds[synset], self.link_targets[synset], strict=True)
        return [target for kind, target in links if kind in kinds]

    def _entries(self, lemma: str) -> dict[str, range]:
        """The senses of a lower-case lemma with underscores, by part of speech."""
        row = self.lemmas.find(lemma)
        if row < 0:
            return {}
        bounds = self._first_sense[4 * row : 4 * row + 5].tolist()
        return dict(zip(PARTS_OF_SPEECH, map(range, bounds, bounds[1:]), strict=True))

    def senses(self, lemma: str, pos: str = PARTS_OF_SPEECH) -> list[int]:
        """A lemma's senses in any of the parts of speech in `pos`."""
        return [sense for part, senses in self.entries(lemma).items() if part in pos for sense in senses]

    def find_sense(self, name: str) -> int:
        """The sense with a key (dog%1:05:00::) or a tag (dog#n#1), or -1."""
        if tag := re.fullmatch(r"(.+)#([nvar])#([1-9][0-9]{0,2})", name):
            return next(iter(self.senses(tag[1], tag[2])[int(tag[3]) - 1 :]), -1)
        return self.keys.find(name)

    def stems(self, lemma: str) -> list[int]:
        row = self.lemmas.find(lemma)
        return self._lemma_stems[row] if row >= 0 else []

    def irregular_forms(self) -> set[tuple[str, str, str]]:
        return {(form, entry[0], entry[1:]) for form in self._irregular.keys for entry in self._irregular[form]}

    def base_forms(self, form: str) -> list[tuple[str, str]]:
        """Each (lemma, part of speech) that `form` could be an inflection of, listed in WordNet or not."""
        found = [(entry[1:], entry[0]) for entry in self._irregular[form]]
        irregular = {pos for _, pos in found}
        for pos, rules in ENDINGS.items():
            found.append((form, pos))
            if form.endswith(_ANY_ENDING[pos]) and pos not in irregular and len(form) > 2 and not form.endswith("ss"):
                found += [(form[: -len(old)] + new, pos) for old, new in rules if form.endswith(old)]
        return list(dict.fromkeys(found))

    def _sense(self, sense: int) -> Sense:
        synset, key = self.synset_of[sense], self.keys[sense]
        tag = f"{key.rpartition('%')[0]}#{self.pos(synset)}#{self._sense_numbers[sense]}"
        members, ili = tuple(self.members(synset)), self.ilis.item(synset)
        return Sense(self.synset_ids[synset], key, tag, f"i{ili}" if ili else None, members, self.definitions[synset])


@cache
def builtin_wordnet() -> Wordnet:
    return Wordnet(DATA / "wordnet")
