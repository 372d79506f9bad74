"""Learns the Romanian dictionary: translations, the shares of each form's readings, and phrase rates.

A first lexicon is compiled from RoWordNet alone. It analyses the parallel text, whose aligned words
then outweigh RoWordNet's links wherever there are enough of them.
"""

import gc
import lzma
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cache
from typing import TypeVar

import numpy as np
from wordfreq import get_frequency_dict

from training import treebank
from training.alignment import Links, align
from training.cognates import Cognates
from training.common import scratch
from training.parallel import EnglishWord, Pair, analyse, pairs
from wsdapps.core.lattice import UNIVERSAL_TAG, WORDNET_POS, Slot
from wsdapps.core.spelling import bare, clean
from wsdapps.languages.english import English
from wsdapps.languages.romanian import Romanian
from wsdapps.lexicon.compilers import rowordnet
from wsdapps.lexicon.compilers.paradigms import Reading
from wsdapps.lexicon.compilers.romanian import RAREST, Learned, compile_romanian, form_readings
from wsdapps.lexicon.dictionary import Dictionary
from wsdapps.lexicon.tables import LEXICONS, read_table
from wsdapps.lexicon.wordnet import builtin_wordnet

K = TypeVar("K")
Word = tuple[str, str]  # English lemma and part of speech
TRUST = {"translated": 1.0, "semcor": 0.5, "example": 0.5, "definition": 0.3}
LINK_COUNT, COGNATE_COUNT, RELATIVE_COUNT = 1.2, 0.7, 0.25  # what each kind of evidence is worth, in aligned words
DOUBT = 1.2  # shrinks the small counts of pairs that alignment alone vouches for: most are stray
MOST_TRANSLATIONS, LEAST_PROBABILITY = 14, 0.003
OPEN_TAGS = ("NOUN", "VERB", "ADJ", "ADV")


class Learner:
    def __init__(self) -> None:
        self.wordnet = builtin_wordnet()
        self.english = English(self.wordnet)
        self.cognates = Cognates(self.wordnet)
        self.synsets = rowordnet.read_rowordnet(rowordnet.packaged_file())
        self.frequency = {
            clean(form): share * 1e9 for form, share in get_frequency_dict("ro").items() if form.isalpha()
        }
        self.supplement = {
            (lemma, tag): Counter(
                {(english, WORDNET_POS[tag]): 2 / rank for rank, english in enumerate(listed.split(","), 1)}
            )
            for lemma, tag, listed, *_ in read_table(LEXICONS / "romanian-supplement.tsv")
        }
        self.links: dict[Reading, Counter[Word]] = defaultdict(Counter)
        self.favoured: dict[tuple[Reading, Word], Counter[int]] = defaultdict(Counter)
        self.form_counts: dict[str, Counter[Reading]] = defaultdict(Counter)
        self.aligned: dict[Reading, Counter[Word]] = defaultdict(Counter)
        self.phrases_met, self.phrases_meant = Counter[Reading](), Counter[Reading]()

    def learn(self) -> Learned:
        self.read_links()
        self.find_places()
        for sentence in treebank.sentences():
            for token in sentence:
                if (
                    token["upos"] in OPEN_TAGS
                    and token["form"].isalpha()
                    and re.fullmatch("[a-zăâîșț]+", token["lemma"])
                ):
                    self.form_counts[token["form"].lower()][token["lemma"], token["upos"]] += 2
        compile_romanian(self.synsets, self.tables(), self.wordnet, scratch("first-lexicon"))
        romanian = Romanian(self.wordnet, Dictionary(scratch("first-lexicon")))
        self.count_alignments(romanian, [*pairs(self.english), *self.definition_pairs()])
        # Common forms that no list has get a lemma by analogy, and perhaps a cognate.
        for form in self.frequency:
            for guess in [] if romanian.dictionary.forms(form) else romanian.dictionary.guesses(form):
                if self.cognates.find(guess.lemma, guess.tag):
                    self.links.setdefault((guess.lemma, guess.tag), Counter())
        return self.tables()

    def read_links(self) -> None:
        for synset in self.synsets:
            row = self.wordnet.synset_ids.find(synset.id)
            for lemma in synset.lemmas if row >= 0 else ():
                is_name = not lemma.islower()
                reading = lemma, "PROPN" if is_name else UNIVERSAL_TAG[synset.id[-1]]
                for place, member in enumerate(self.wordnet.members(row)):
                    senses = self.wordnet.senses(member.lower().replace(" ", "_"), synset.id[-1])
                    if is_name and not self.is_english_name(member):
                        continue
                    [weight] = [self.wordnet.weights[s] for s in senses if self.wordnet.synset_of[s] == row]
                    likeness = SequenceMatcher(None, bare(lemma), member).ratio()
                    weight = weight**0.7 / (1 + place) ** 0.5 * (0.5 if " " in member and " " not in lemma else 1)
                    self.links[reading][member, synset.id[-1]] += weight * (1 + (20 if is_name else 3) * likeness**4)
                    self.favoured[reading, (member, synset.id[-1])][row] += 1 + weight

    def find_places(self) -> None:
        """Countries and cities that RoWordNet lacks, by their likeness to an English name."""
        for form in self.frequency:
            name = (self.cognates.find(form, "PROPN") or "").capitalize()
            senses = self.wordnet.senses(name.lower(), "n")
            is_place = senses and self.wordnet.lexfile(self.wordnet.synset_of[senses[0]]) == "noun.location"
            if is_place and self.is_english_name(name) and (form.capitalize(), "PROPN") not in self.links:
                self.links[form.capitalize(), "PROPN"][name, "n"] = 1

    def is_english_name(self, name: str) -> bool:
        """People keep their names, and Latin names of species are not English."""
        senses = self.wordnet.senses(name.lower().replace(" ", "_"), "n")
        named = [row for sense in senses if name in self.wordnet.members(row := self.wordnet.synset_of[sense])]
        return bool(named) and self.wordnet.lexfile(named[0]) not in ("noun.person", "noun.plant", "noun.animal")

    def definition_pairs(self) -> Iterator[Pair]:
        for synset in self.synsets:
            if (row := self.wordnet.synset_ids.find(synset.id)) >= 0 and synset.definition:
                text = synset.definition[0].lower() + synset.definition[1:]
                yield Pair("definition", text, analyse(self.english, self.wordnet.definitions[row]))

    def count_alignments(self, romanian: Romanian, corpus: list[Pair]) -> None:
        readings: dict[Reading, int] = {}
        words: dict[Word, int] = {}
        tokens: list[tuple[Slot, list[EnglishWord], int]] = []
        columns: list[list[np.ndarray]] = [[] for _ in Links._fields]
        english_tokens: list[EnglishWord] = []
        for source, text, sentence in corpus:
            [lattice] = romanian.lattices(text, whole=True)
            self.count_phrases(lattice.slots, sentence, TRUST[source])
            targets = [(place, word) for place, word in enumerate(sentence) if word.pos]
            forms = {bare(word.form) for word in sentence}
            rows = []
            for place, slot in enumerate(lattice.untagged):
                options = slot.derived(content_readings)
                if slot.form.istitle() and bare(slot.form) in forms and source == "translated":
                    self.form_counts[slot.form.lower()][slot.form, "PROPN"] += 1
                for reading, prior in options:
                    number = readings.setdefault(reading, len(readings))
                    rows.append((len(tokens), number, prior, place / len(lattice.slots), ord(WORDNET_POS[reading[1]])))
                tokens.append((slot, sentence, len(english_tokens)))
            if rows and targets:
                token, reading_number, prior, here, pos = (
                    np.array(column)[:, None] for column in zip(*rows, strict=True)
                )
                there = np.array([place / len(sentence) for place, _ in targets])
                same_pos = pos == np.array([ord(word.pos[0]) for _, word in targets])
                affinity = (prior + 0.02) ** 0.5 * np.exp(-4 * np.abs(here - there)) * np.where(same_pos, 1, 0.35)
                numbers = [words.setdefault(self.word(word), len(words)) for _, word in targets]
                values = (
                    token,
                    len(english_tokens) + np.arange(len(targets)),
                    reading_number,
                    numbers,
                    affinity,
                    TRUST[source],
                )
                for column, value, dtype in zip(columns, values, "iiiiff", strict=True):
                    column.append(np.broadcast_to(value, affinity.shape).astype(dtype).ravel())
                english_tokens += [word for _, word in targets]

        known = {
            (number, words[word]): 2 * count
            for reading, number in readings.items()
            for word, count in self.prior_counts(reading).items()
            if word in words
        }
        links = Links(*map(np.concatenate, columns))
        counts, posterior = align(links, known)
        reading_list, word_list = list(readings), list(words)
        for (reading, word), count in counts.items():
            self.aligned[reading_list[reading]][word_list[word]] = count
        senses: Counter[tuple[Reading, Word, int]] = Counter()
        for link in np.flatnonzero(posterior > 0.2).tolist():
            reading, slot = reading_list[links.reading[link]], tokens[links.romanian_token[link]][0]
            if reading in slot.spellings and reading[1] != "PROPN":
                self.form_counts[slot.spellings[reading]][reading] += posterior[link] * links.trust[link]
            for synset in english_tokens[links.english_token[link]].synsets:
                senses[reading, word_list[links.word[link]], synset] += 1
        for (reading, word, synset), count in senses.items():
            if count > 1:
                self.favoured[reading, word][synset] += count - 1

    @cache  # noqa: B019 (one learner lives for the whole run)
    def word(self, word: EnglishWord) -> Word:
        """As WordNet capitalises it: France, Monday, English."""
        pos = "n" if word.pos == "name" else word.pos
        senses = self.wordnet.senses(word.lemma.lower().replace(" ", "_"), pos)
        members = [
            m
            for s in senses
            for m in self.wordnet.members(self.wordnet.synset_of[s])
            if m.lower() == word.lemma.lower()
        ]
        if word.pos == "name":
            return word.form, pos
        return next((text for text in (word.form, word.lemma, *members) if text in members), word.lemma), pos

    def count_phrases(self, slots: list[Slot], sentence: list[EnglishWord], trust: float) -> None:
        english = {text.lower() for word in sentence for text in (word.form, *word.lemma.split())}
        for slot in slots:
            for reading, glosses in slot.derived(phrase_glosses).items():
                found = [word for word in glosses if english.issuperset(word[0].lower().split())]
                self.phrases_met[reading] += trust
                self.phrases_meant[reading] += trust * bool(found)
                if found:
                    self.aligned[reading][max(found, key=lambda word: len(word[0]))] += trust

    def prior_counts(self, reading: Reading) -> Counter[Word]:
        counts = normalised(self.links.get(reading, Counter()), LINK_COUNT) + self.supplement.get(reading, Counter())
        if reading[1] != "PROPN" and (cognate := self.cognates.find(*reading)):
            counts[cognate, WORDNET_POS[reading[1]]] += COGNATE_COUNT
        return counts

    def evidence(self, reading: Reading) -> Counter[Word]:
        counts = self.prior_counts(reading)
        for word, count in self.aligned.get(reading, {}).items():
            in_wordnet = bool(self.wordnet.senses(word[0].lower().replace(" ", "_"), word[1]))
            if reading[1] == "PROPN":
                alike = SequenceMatcher(None, reading[0], word[0]).ratio() > 0.55 and count > 0.6
                usable = word in counts or (alike and not word[0].islower() and self.is_english_name(word[0]))
            else:
                usable = word in counts or (count > 0.55 and in_wordnet) or (count > 1.5 and word[0].islower())
            if usable:
                counts[word] += count if word in counts else count**2 / (count + DOUBT)
        return counts

    def translations(self, reading: Reading) -> Counter[Word]:
        counts = self.evidence(reading)
        for relative in relatives(*reading):
            counts.update(normalised(self.evidence(relative), RELATIVE_COUNT))
        # March and march are one word here, spelled the way that is commoner for this lemma.
        casing = {(english.lower(), pos): (english, pos) for (english, pos), _ in reversed(counts.most_common())}
        for (english, pos), count in list(counts.items()):
            if (usual := casing[english.lower(), pos]) != (english, pos):
                counts[usual] += count
                del counts[english, pos]
        shares = normalised(counts, 1).most_common(MOST_TRANSLATIONS)
        return Counter({word: share for word, share in shares if share >= LEAST_PROBABILITY})

    def tables(self) -> Learned:
        supplement = self.supplement
        attested = {reading for counts in self.form_counts.values() for reading in counts if reading[1] != "PROPN"}
        readings = form_readings([*self.links, *supplement, *attested])
        entries = sorted({reading for options in readings.values() for reading in options} | self.links.keys())
        dictionary, phrases, translated = [], [], set(supplement)
        for reading in entries:
            for word, share in self.translations(reading).items():
                senses = normalised(self.favoured.get((reading, word), Counter()), 1).most_common(6)
                favoured = " ".join(f"{self.wordnet.ilis[row]}:{weight:.1g}" for row, weight in senses)
                dictionary.append([*reading, *word, f"{share:.2g}", favoured])
                translated.add(reading)
            if " " in reading[0] and reading in translated:
                default = {"PROPN": 0.9, "NOUN": 0.6}.get(reading[1], 0.35)
                rate = (self.phrases_meant[reading] + 1.5 * default) / (self.phrases_met[reading] + 1.5)
                phrases.append([*reading, f"{min(rate, 0.97):.2g}"])
        frequencies = [[form, f"{count:.2g}"] for form, count in sorted(self.frequency.items())]
        return Learned(dictionary, list(self.shares(readings, translated)), frequencies, phrases)

    def shares(self, readings: dict[str, set[Reading]], translated: set[Reading]) -> Iterator[list[str]]:
        """A reading is as likely as its counts say or, where they are few, as its lemma's other forms are common."""
        popularity: Counter[Reading] = Counter()
        sizes = Counter(reading for options in readings.values() for reading in options)
        for form, options in readings.items():
            for reading in options:
                popularity[reading] += self.frequency.get(form, RAREST) * (1 if len(options) == 1 else 0.02)
        for form in sorted(readings.keys() | self.form_counts.keys()):
            listed, counts = readings.get(form, set()), self.form_counts.get(form, Counter())
            options = listed | {
                reading for reading, count in counts.items() if count >= 1 and (listed or reading in translated)
            }
            if len(options) > 1 or options != listed:
                guess = Counter(
                    {r: (popularity[r] + RAREST) / (sizes[r] + 5) * (1 if r in translated else 0.05) for r in options}
                )
                guess = normalised(Counter({reading: weight**0.7 for reading, weight in guess.items()}), 1.5)
                shares = normalised(Counter({reading: guess[reading] + counts[reading] for reading in options}), 1)
                yield from ([form, *reading, f"{max(shares[reading], 0.004):.2g}"] for reading in sorted(options))


def normalised(counts: Counter[K], total: float) -> Counter[K]:
    factor = total / (counts.total() or 1)
    return Counter({key: count * factor for key, count in counts.items()})


def relatives(lemma: str, tag: str) -> list[Reading]:
    """Words whose translations are a fair guess for this one: its verb, its masculine, its other tags."""
    if tag in ("PROPN", "VERB") or " " in lemma:
        return []
    verbs = [re.sub(old, new, lemma) for old, new in (("(?<=[aei])re$", ""), ("(?<=[ai])t(or)?$", ""), ("ut$", "e"))]
    found = [(verb, "VERB") for verb in verbs if verb != lemma] + [
        (lemma, other) for other in ("NOUN", "ADJ") if other != tag
    ]
    return found + [(lemma[:-1], "NOUN")] * lemma.endswith(("istă", "iană", "antă", "entă"))


def content_readings(slot: Slot) -> list[tuple[Reading, float]]:
    priors: Counter[Reading] = Counter()
    for candidate, prior in slot.weighted:
        if candidate.kind in ("content", "unknown", "name") and candidate.tag in WORDNET_POS:
            priors[candidate.lemma, candidate.tag] += prior
    return [(reading, prior) for reading, prior in priors.items() if prior > 0.002]


def phrase_glosses(slot: Slot) -> dict[Reading, set[Word]]:
    glosses: dict[Reading, set[Word]] = defaultdict(set)
    for candidate in slot.candidates:
        if candidate.covers and candidate.gloss and candidate.tag in WORDNET_POS:
            glosses[candidate.lemma, candidate.tag].add((candidate.gloss, WORDNET_POS[candidate.tag]))
    return glosses


def main() -> None:
    gc.disable()
    for name, rows in Learner().learn()._asdict().items():
        Learned.path(name).write_bytes(lzma.compress("".join("\t".join(row) + "\n" for row in rows).encode()))


if __name__ == "__main__":
    main()
