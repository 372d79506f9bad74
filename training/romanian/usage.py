"""Counts what glossed text calls each word and phrase.

The text gives no lemmas or tags, so a gloss goes to the readings that the dictionary already translates that way,
and otherwise to the likeliest reading whose part of speech the gloss can have.
"""

import gc
import pickle
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from training.common import scratch
from training.romanian.dictionary import MOST_PHRASE_RATE, PHRASE_DOUBT
from training.romanian.glossed import Item, Span, glossed_items, located
from wsdapps.core.lattice import WORDNET_POS, Lattice, Slot
from wsdapps.core.spelling import bare
from wsdapps.languages.english import English
from wsdapps.languages.romanian import SIGNS_OF_CARE, Romanian
from wsdapps.languages.romanian_spelling import without_old_marks
from wsdapps.languages.romanian_words import Meaning, total
from wsdapps.lexicon.compilers.paradigms import Reading
from wsdapps.lexicon.compilers.romanian import Learned, compile_romanian
from wsdapps.lexicon.compilers.usage import compile_usage
from wsdapps.lexicon.dictionary import Dictionary
from wsdapps.lexicon.tables import LEXICONS, read_table
from wsdapps.lexicon.wordnet import builtin_wordnet

Use = tuple[str, str, str, str, str]  # as `dictionary.Use`, without the count
NEW_PHRASE_RATE = 0.5
LEAST_SHARE = 0.1  # of one use, for a reading to be credited with it
# The weight left to a reading whose part of speech the gloss does not have, or may stand for.
UNFIT, HALF_FIT = 0.03, 0.3
OWN_LEMMA = 0.05  # the weight of taking a new word as its own lemma
# The words that a verbal idiom leaves out: they change with the person, the tense and the sign.
LEANING = frozenset("eu tu el sine avea vrea să a nu".split())


class Seen(NamedTuple):
    """What one item shows."""

    uses: Counter[Use]
    phrases_meant: list[Reading]
    phrases_met: list[Reading]


class Attributor:
    def __init__(self, romanian: Romanian) -> None:
        self.romanian, self.wordnet = romanian, romanian.wordnet
        self.small_words = English(self.wordnet).function_words.keys()
        self.phrases: dict[tuple[str, bool], Reading] = {}  # the new ones, by their bare words and whether they inflect
        self.word = cache(self._word)

    def seen(self, item: Item) -> Seen:
        [lattice] = self.romanian.lattices(item.text, whole=True)
        found, careful = Seen(Counter(), [], []), SIGNS_OF_CARE.search(item.text) is not None
        for span, tokens in located(lattice, item.spans):
            if len(tokens) > 1:
                # With a comma or a number in it, a phrase is no entry.
                if all(lattice.untagged[n].form.strip("-")[:1].isalpha() for n in tokens):
                    found.phrases_meant.append(reading := self.phrase(lattice, tokens, span))
                    found.uses["", "", *reading, span.gloss] += 1
            elif (form := lattice.untagged[tokens[0]].form) != span.gloss or form.islower():
                found.uses.update(self.word(form, careful, span.gloss))
        return found

    def _word(self, form: str, careful: bool, gloss: str) -> dict[Use, float]:
        romanian, word = self.romanian, form.lower().strip("-")
        own = [m for typed in romanian.spellings(form.lower()) for m in romanian.words.meanings(typed, careful)]
        own = [m for m in own if m.tag != "PROPN" or not form.islower()]
        others = romanian.meanings(form, careful) + romanian.words.regular(without_old_marks(word), careful)
        for meanings in (romanian.words.irregular(word, careful), own, others):
            if same := [m for m in meanings if m.gloss is not None and m.gloss.lower() == gloss.lower()]:
                shares: dict[Use, float] = defaultdict(float)
                for m in same:
                    written = m.spelling if meanings is own else word
                    shares[written, m.spelling, m.lemma, m.tag, m.gloss or ""] += m.weight / total(same)
                return {use: share for use, share in shares.items() if share >= LEAST_SHARE}
        if form[0].isupper() and gloss[:1].isupper() and not any(m.gloss and m.tag != "PROPN" for m in own):
            return {(word, word, next((m.lemma for m in own if m.tag == "PROPN"), form), "PROPN", gloss): 1}
        # A word that we know, in a new translation; or else a new word, with a lemma by analogy.
        is_listed = bool(own := [m for m in own if m.tag != "PROPN"])
        listed = [m for m in romanian.words.irregular(word, careful) if m.tag != "PROPN"]
        guesses = [Meaning(*guess[:3], None, guess.frequency) for guess in romanian.dictionary.guesses(word)]
        itself = [Meaning(word, word, tag, None, OWN_LEMMA) for tag in ("NOUN", "ADJ", "ADV", "VERB")]
        weights: dict[tuple[str, str, str], float] = defaultdict(float)
        for m in own or listed or guesses + itself + [Meaning(word, word, "INTJ", None, OWN_LEMMA * HALF_FIT**2)]:
            weights[m.spelling, m.lemma, m.tag] += m.weight * self.fit(gloss, m)
        spelling, lemma, tag = max(weights, key=weights.__getitem__)
        return {(spelling if is_listed else word, spelling, lemma, tag, gloss): 1}

    def fit(self, gloss: str, meaning: Meaning) -> float:
        words = gloss.lower().split()
        is_small = all(word in self.small_words for word in words)
        if meaning.is_function or meaning.tag not in WORDNET_POS:
            is_content = self.has(gloss, "nv") or self.has(words[0], "v") if words else False
            return 1 if is_small else HALF_FIT if self.has(gloss, "ra") or not is_content else UNFIT
        if not words:
            return UNFIT**2
        head = words[0 if meaning.tag == "VERB" else -1]
        if self.has(gloss, WORDNET_POS[meaning.tag]) or self.has(head, WORDNET_POS[meaning.tag]):
            return HALF_FIT if is_small else 1
        return HALF_FIT if meaning.tag == "ADV" or (meaning.tag == "ADJ" and self.has(head, "v")) else UNFIT

    def has(self, english: str, parts_of_speech: str) -> bool:
        return bool(self.wordnet.senses(english.lower().replace(" ", "_"), parts_of_speech))

    def phrase(self, lattice: Lattice, tokens: range, span: Span) -> Reading:
        """The dictionary's phrase that covers the same words, or a new one."""
        slots, gloss = [lattice.untagged[n] for n in tokens], span.gloss
        is_verbal = self.has(gloss.partition(" ")[0], "v") and gloss.partition(" ")[0] not in ("please", "thank")
        verbs = [_likeliest(slot, "VERB", "AUX") for slot in slots] if is_verbal else []
        head = next((n for n, slot in enumerate(slots) if not _leans(slot, slots[n + 1 :])), len(slots))
        rest = [n for n in range(head + 1, len(slots)) if not (slots[n].form[0] == "-" and _leans(slots[n], []))]
        inflects = bool(verbs and rest and verbs[head])
        first = tokens[head if inflects else 0]
        known = [c for c in lattice.slots[first].candidates if c.covers and first + c.covers[-1] == tokens[-1]]
        if known:
            best = next((c for c in known if c.gloss == gloss), known[0])
            return best.lemma, best.tag
        if inflects:
            reading = " ".join([verbs[head], *(_standard(slots[n]) for n in rest)]), "VERB"
        else:
            joined = " ".join("-" * (s.form[0] == "-") + _standard(s) + "-" * (s.form[-1] == "-") for s in slots)
            lemma, tag = (
                joined.replace("- -", "-").replace("- ", "-").replace(" -", "-").strip("-"),
                self.tag(gloss, slots),
            )
            if tag == "NOUN":
                lemma = _likeliest(slots[0], "NOUN") + lemma.removeprefix(_standard(slots[0]))
            reading = (lemma.title() if tag == "PROPN" else lemma), tag
        return self.phrases.setdefault((bare(reading[0].lower().replace("-", " ")), inflects), reading)

    def tag(self, gloss: str, slots: list[Slot]) -> str:
        words, first, last = gloss.split() or [""], slots[0].candidates[0], slots[-1].candidates[0]
        if words[-1][:1].isupper() and words[-1] != "I" and not slots[-1].form.islower():
            return "PROPN"
        if first.tag == "NOUN" and self.has(words[-1], "n") and last.tag != "ADP" and words[0] not in ("good", "happy"):
            return "NOUN"
        if last.tag in ("ADP", "SCONJ", "PRON") and last.kind == "function":
            return last.tag
        if last.lemma == "să":
            return "SCONJ"
        return "ADP" if words[-1] in ("of", "to", "with") else "ADV" if first.tag in ("ADP", "ADV", "DET") else "INTJ"


def _likeliest(slot: Slot, *tags: str) -> str:
    return next((c.lemma for c in slot.candidates if c.tag in tags and " " not in c.lemma), "")


def _leans(slot: Slot, following: list[Slot]) -> bool:
    """A clitic, a particle, or an auxiliary before its verb."""
    top = slot.candidates[0]
    helps = top.tag != "AUX" or any(other.candidates[0].tag in ("VERB", "AUX") for other in following[:2])
    return top.kind == "function" and (top.lemma in LEANING or top.lemma == "un") and helps


def _standard(slot: Slot) -> str:
    top = slot.candidates[0]
    [(spelling, _), *_] = slot.spellings.get((top.lemma, top.tag)) or [("", 0)]
    typed = slot.form.lower().strip("-")
    return spelling if bare(spelling) in (bare(typed), bare(without_old_marks(typed)), "i" + bare(typed)) else typed


def tables(seen: Iterable[Seen], listed: list[list[str]]) -> tuple[list[list[str]], list[list[str]]]:
    """The uses and the phrases of `Learned`, from these items and the dictionary's own phrases."""
    uses, meant, met = Counter[Use](), Counter[Reading](), Counter[Reading]()
    for item in seen:
        uses.update(item.uses)
        meant.update(item.phrases_meant)
        met.update(item.phrases_met)
    idioms = [(*row[:2], row[3]) for row in read_table(LEXICONS / "romanian-idioms.tsv") if tuple(row[:2]) in met]
    rates = dict.fromkeys(meant, NEW_PHRASE_RATE) | {
        (lemma, tag): float(rate) for lemma, tag, rate in [*listed, *idioms]
    }
    for reading, rate in rates.items():
        rate = (meant[reading] + PHRASE_DOUBT * rate) / (max(met[reading], meant[reading]) + PHRASE_DOUBT)
        rates[reading] = min(rate, MOST_PHRASE_RATE)
    phrases = [[*reading, f"{rate:.2g}"] for reading, rate in sorted(rates.items())]
    return [[*use, f"{times:.3g}"] for use, times in sorted(uses.items())], phrases


def with_usage(seen: Iterable[Seen], learned: Learned, words: Path, folder: Path) -> Romanian:
    compile_usage(*tables(seen, learned.phrases), words, folder)
    return Romanian(builtin_wordnet(), Dictionary(words, folder))


def _phrases_in(lattice: Lattice) -> Iterator[Reading]:
    for slot, single in zip(lattice.slots, lattice.untagged, strict=True):
        yield from {(c.lemma, c.tag) for c in slot.candidates if c.covers} if slot is not single else ()


def load_seen() -> list[Seen]:
    return [Seen(*item) for item in pickle.loads(scratch("usage.pickle").read_bytes())]


def main() -> None:
    gc.disable()
    learned, _ = pickle.loads(scratch("dictionary.pickle").read_bytes())
    compile_romanian([], learned, builtin_wordnet(), scratch("unglossed-lexicon"))
    items, words = list(glossed_items()), scratch("unglossed-lexicon") / "romanian"
    seen = list(map(Attributor(with_usage([], learned, words, scratch("some-usage"))).seen, items))
    romanian = with_usage(seen, learned, words, scratch("all-usage"))
    for item, found in zip(items, seen, strict=True):
        found.phrases_met.extend(_phrases_in(next(romanian.lattices(item.text, whole=True))))
    scratch("usage.pickle").write_bytes(pickle.dumps(list(map(tuple, seen))))


if __name__ == "__main__":
    main()
