"""Finds the passages of a long text that could support or contradict a sentence.

Every sentence is searched, by its words' likely senses before any disambiguation; that is cheap, and only
the best few passages are then read closely.
"""

from collections import defaultdict
from collections.abc import Iterator
from math import log

from wsdapps.core.lattice import Slot
from wsdapps.entailment.relations import Relations
from wsdapps.entailment.units import Unit
from wsdapps.languages.english import English

WHOLE = 150  # tokens: a text up to this long is one passage
LONGEST, OVERLAP = 120, 40  # a longer sentence is searched in overlapping stretches
MOST_PASSAGES = 10
SENSES = 4  # of each word
RELATED = 0.7  # what a related word counts for, where the word itself counts 1
POINTS_BACK = frozenset("he she it they this these his her its their him them".split())


class Index:
    def __init__(self, text: str, english: English, relations: Relations) -> None:
        self._text, self._relations = text, relations
        self._spans: list[tuple[int, int]] = []
        self._points_back: list[bool] = []
        self._places: dict[Slot, list[int]] = defaultdict(list)
        self._tokens = 0
        for lattice in english.lattices(text):
            count = len(lattice.slots)
            self._tokens += count
            for first in range(0, max(count - OVERLAP, 1), LONGEST - OVERLAP):
                slots = lattice.slots[first : first + LONGEST]
                for slot in dict.fromkeys(slots):
                    self._places[slot].append(len(self._spans))
                self._spans.append((lattice.starts[first], lattice.ends[first + len(slots) - 1]))
                self._points_back.append(first == 0 and any(slot.form.lower() in POINTS_BACK for slot in slots))
        self.is_long = self._tokens > WHOLE
        self._by_key: dict[object, list[Slot]] = defaultdict(list)
        for slot in self._places if self.is_long else ():
            for key in self._keys(slot):
                self._by_key[key].append(slot)

    def __bool__(self) -> bool:
        return bool(self._spans)

    def _keys(self, slot: Slot) -> set[object]:
        keys: set[object] = {slot.form.lower(), *(word for c in slot.candidates for word in c.lemma.lower().split())}
        if slot.candidates[0].tag == "NUM":
            keys.add(NUMBER)
        for synset in slot.synsets[:SENSES] if slot.is_content else ():
            keys |= {synset, *(("under", ancestor) for ancestor in self._relations.around(synset).ancestors)}
        return keys

    def _related_keys(self, unit: Unit) -> Iterator[object]:
        if unit.interval:
            yield NUMBER
        for synset in unit.synsets:
            around = self._relations.around(synset)
            yield from (
                synset,
                ("under", synset),
                *around.antonyms,
                *around.derived,
                *around.similar,
                *around.ancestors,
            )

    def passages(self, hypothesis: list[Unit]) -> list[tuple[int, int]]:
        """The spans to read, most promising first."""
        if not self.is_long:
            return [(self._spans[0][0], self._spans[-1][1])]
        credit: dict[int, dict[int, float]] = defaultdict(dict)  # by sentence, then by word of the hypothesis
        for word, unit in enumerate(hypothesis):
            if unit.kind not in ("content", "name", "number"):
                continue
            own = [unit.lemma, unit.form, *unit.span.text.lower().split()[-1:]]
            for keys, worth in ((self._related_keys(unit), RELATED), (own, 1)):
                places = {place for key in keys for slot in self._by_key.get(key, ()) for place in self._places[slot]}
                rarity = 1 + 0.2 * log(len(self._spans) / (len(places) or 1))
                for place in places:
                    credit[place][word] = max(credit[place].get(word, 0), worth * rarity)
        scored = []
        for place, own_credit in credit.items():
            start, end = self._spans[place]
            # Of two sentences with the same words, the shorter says more nearly the same thing.
            scored.append((sum(own_credit.values()) - (end - start) * 1e-4, start, end))
            earlier = credit.get(place - 1, {})
            if self._points_back[place] and earlier.keys() - own_credit.keys():
                scored.append((sum((earlier | own_credit).values()) - 0.5, self._spans[place - 1][0], end))
        distinct: dict[str, tuple[int, int]] = {}
        best = max(scored, default=(0, 0, 0))[0]
        for score, start, end in sorted(scored, key=lambda item: (-item[0], item[1])):
            if len(distinct) == MOST_PASSAGES or score < 0.6 * best:
                break
            distinct.setdefault(self._text[start:end], (start, end))
        return list(distinct.values()) or self._spans[:1]


NUMBER = ("number",)
