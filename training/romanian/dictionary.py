"""Learns the Romanian dictionary: translations, the shares of each form's readings, and phrase rates.

Translations come from Wiktionary and RoWordNet. A first lexicon of those analyses the parallel text, whose aligned
words then weigh them. Alignment adds a translation of its own only on strong evidence.
"""

import gc
import pickle
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cache
from typing import TypeVar

import numpy as np
from wordfreq import get_frequency_dict, zipf_frequency

from training.common import scratch
from training.english.analysis import EnglishWord, analyse
from training.romanian import treebank
from training.romanian.alignment import Links, align
from training.romanian.cognates import Cognates
from training.romanian.parallel import Pair, pairs
from training.romanian.wiktionary import read_wiktionary
from wsdapps.core.lattice import UNIVERSAL_TAG, WORDNET_POS, Slot
from wsdapps.core.spelling import bare, clean
from wsdapps.disambiguation.disambiguator import Disambiguator
from wsdapps.languages.romanian import Romanian
from wsdapps.languages.romanian_spelling import diminutive_bases
from wsdapps.lexicon.compilers import rowordnet
from wsdapps.lexicon.compilers.paradigms import Reading
from wsdapps.lexicon.compilers.romanian import RAREST, Learned, compile_romanian, form_readings
from wsdapps.lexicon.tables import LEXICONS, read_table
from wsdapps.lexicon.wordnet import builtin_wordnet

K = TypeVar("K")
TRUST = {"translated": 1.0, "definition": 0.3}
# What each kind of evidence is worth, in aligned words.
WIKTIONARY_COUNT, ENGLISH_WIKTIONARY_COUNT, LINK_COUNT, COGNATE_COUNT, RELATIVE_COUNT = 3.0, 2.0, 1.0, 0.7, 0.25
# Alignment alone vouches for a translation with this count and share; for a word that has no other, with less.
STRONG_COUNT, STRONG_SHARE, ONLY_COUNT = 4.0, 0.12, 0.8
UNCONFIRMED_SHARE = 0.05  # the least for a translation that only RoWordNet gives
PLAIN_WORD = 2.6  # the Zipf frequency under which an English word is a poor gloss: dickeybird
MOST_TRANSLATIONS, LEAST_PROBABILITY = 10, 0.006
PHRASE_RATES, OTHER_PHRASE_RATE, MOST_PHRASE_RATE, PHRASE_DOUBT = {"PROPN": 0.9, "NOUN": 0.6}, 0.45, 0.97, 1.5
# A RoWordNet link counts by its sense's commonness, its place in the synset, and how alike the two words look.
COMMONNESS_POWER, PLACE_POWER, PARAPHRASE_WEIGHT = 0.7, 0.5, 0.5
LIKENESS_POWER, ALIKE_WORD, ALIKE_NAME = 4, 3, 20
# Two words' affinity grows with the reading's prior, and falls with their distance and a change of part of speech.
LEAST_PRIOR, PRIOR_SMOOTHING, PRIOR_POWER, DISTANCE_COST, OTHER_POS = 0.002, 0.02, 0.5, 4, 0.35
LEAST_POSTERIOR = 0.2  # for a link to count towards readings and senses
NAME_LIKENESS, NAME_COUNT = 0.55, 0.6  # from which an aligned name is a translation
LEAST_PLAINNESS, LENT_TRANSLATIONS = 0.3, 3  # the second, by a relative
# The guess at a form's readings: what an ambiguous form and an untranslated lemma weigh, and the guess in counts.
AMBIGUOUS_FORM, UNTRANSLATED, FORMS_SMOOTHING, GUESS_POWER, GUESS_COUNT = 0.02, 0.05, 5, 0.7, 1.5
LEAST_READING = 0.004
BILLION = 1e9
OPEN_TAGS = ("NOUN", "VERB", "ADJ", "ADV")


class Learner:
    def __init__(self) -> None:
        self.wordnet, self.wiktionary = builtin_wordnet(), read_wiktionary()
        self.cognates = Cognates(self.wordnet)
        self.synsets = rowordnet.read_rowordnet(rowordnet.packaged_file())
        self.frequency = {
            clean(form): share * BILLION for form, share in get_frequency_dict("ro").items() if form.isalpha()
        }
        supplement = read_table(LEXICONS / "romanian-supplement.tsv")
        self.replaced = {(lemma, tag) for lemma, tag, _, *only in supplement if only}
        self.supplement = {
            (lemma, tag): Counter({english: 2 / rank for rank, english in enumerate(listed.split(","), 1)})
            for lemma, tag, listed, *_ in supplement
            if listed != "-"
        }
        self.function_words = {
            w for row in read_table(LEXICONS / "romanian-function-words.tsv") for w in row[0].split()
        }
        self.listed: dict[Reading, Counter[str]] = defaultdict(Counter)  # by Wiktionary
        self.links: dict[Reading, Counter[str]] = defaultdict(Counter)  # by RoWordNet
        self.votes: dict[tuple[Reading, str], Counter[int]] = defaultdict(Counter)  # the synsets of aligned words
        self.form_counts: dict[str, Counter[Reading]] = defaultdict(Counter)
        self.aligned: dict[Reading, Counter[str]] = defaultdict(Counter)
        self.phrases_met, self.phrases_meant = Counter[Reading](), Counter[Reading]()

    def learn(self) -> Learned:
        self.read_wiktionary()
        self.read_links()
        self.find_places()
        for sentence in treebank.sentences():
            for word in sentence.words:
                if word.pos in OPEN_TAGS and word.form.isalpha() and re.fullmatch("[a-zăâîșț]+", word.lemma or ""):
                    self.form_counts[clean(word.form).lower()][word.lemma, word.pos] += 1
        romanian = Romanian(self.wordnet, compile_romanian([], self.tables(), self.wordnet, scratch("first-lexicon")))
        self.count_alignments(romanian, [*pairs("translated"), *self.definition_pairs()])
        # Common forms that no list has get a lemma by analogy, and perhaps a cognate.
        for form in self.frequency:
            for guess in [] if romanian.dictionary.forms(form) else romanian.dictionary.guesses(form):
                if self.cognates.find(guess.lemma, guess.tag):
                    self.links.setdefault((guess.lemma, guess.tag), Counter())
        return self.tables()

    def read_wiktionary(self) -> None:
        glosses, translated = self.wiktionary.glosses, self.wiktionary.translated
        for table, worth in ((glosses, WIKTIONARY_COUNT), (translated, ENGLISH_WIKTIONARY_COUNT)):
            for (lemma, tag), found in table.items():
                usable = {
                    word: n * plainness(word)
                    for word, n in found.items()
                    if tag != "PROPN" or self.is_english_name(word)
                }
                if usable and (tag in OPEN_TAGS or lemma not in self.function_words):
                    self.listed[lemma, tag].update(normalised(Counter(usable), worth * min(max(usable.values()), 1)))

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
                    weight = weight**COMMONNESS_POWER / (1 + place) ** PLACE_POWER
                    weight *= PARAPHRASE_WEIGHT if " " in member and " " not in lemma else 1
                    bonus = (ALIKE_NAME if is_name else ALIKE_WORD) * likeness**LIKENESS_POWER
                    weight *= max(plainness(member), likeness**2) * (1 + bonus)
                    self.links[reading][member] += weight

    def find_places(self) -> None:
        """Countries and cities that RoWordNet lacks, by their likeness to an English name."""
        for form in self.frequency:
            name = (self.cognates.find(form, "PROPN") or "").capitalize()
            senses = self.wordnet.senses(name.lower(), "n")
            is_place = senses and self.wordnet.lexfile(self.wordnet.synset_of[senses[0]]) == "noun.location"
            if is_place and self.is_english_name(name) and (form.capitalize(), "PROPN") not in self.links:
                self.links[form.capitalize(), "PROPN"][name] = 1

    def is_english_name(self, name: str) -> bool:
        """People keep their names, and Latin names of species are not English."""
        senses = self.wordnet.senses(name.lower().replace(" ", "_"), "n")
        named = [row for sense in senses if name in self.wordnet.members(row := self.wordnet.synset_of[sense])]
        return bool(named) and self.wordnet.lexfile(named[0]) not in ("noun.person", "noun.plant", "noun.animal")

    def definition_pairs(self) -> Iterator[Pair]:
        defined = {self.wordnet.synset_ids.find(s.id): s.definition for s in self.synsets if s.definition}
        defined.pop(-1, None)
        analysed = analyse(Disambiguator("first"), [self.wordnet.definitions[row] for row in defined])
        for text, words in zip(defined.values(), analysed, strict=True):
            yield Pair("definition", text[0].lower() + text[1:], [word._replace(synset=-1) for word in words])

    def count_alignments(self, romanian: Romanian, corpus: list[Pair]) -> None:
        readings: dict[Reading, int] = {}
        words: dict[str, int] = {}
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
                options = content_readings(slot)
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
                closeness = np.exp(-DISTANCE_COST * np.abs(here - there))
                affinity = (prior + PRIOR_SMOOTHING) ** PRIOR_POWER * closeness * np.where(same_pos, 1, OTHER_POS)
                numbers = [words.setdefault(self.word(*word[:3]), len(words)) for _, word in targets]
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
        for link in np.flatnonzero(posterior > LEAST_POSTERIOR).tolist():
            reading, slot = reading_list[links.reading[link]], tokens[links.romanian_token[link]][0]
            [(spelling, _), *_] = slot.spellings.get(reading) or [("", 0)]
            # Alignment would credit a function word's frequency to whatever shares its spelling.
            if romanian.dictionary.forms(spelling) and reading[1] != "PROPN" and spelling not in self.function_words:
                self.form_counts[spelling][reading] += posterior[link] * links.trust[link]
            if (synset := english_tokens[links.english_token[link]].synset) >= 0:
                self.votes[reading, word_list[links.word[link]]][synset] += float(posterior[link])

    @cache  # noqa: B019 (one learner lives for the whole run)
    def word(self, form: str, lemma: str, pos: str) -> str:
        """As WordNet capitalises it: France, Monday, English."""
        synsets = [self.wordnet.synset_of[s] for s in self.wordnet.senses(lemma.lower().replace(" ", "_"), pos)]
        members = [m for synset in synsets for m in self.wordnet.members(synset) if m.lower() == lemma.lower()]
        return form if pos == "name" else next((text for text in (lemma, form, *members) if text in members), lemma)

    def count_phrases(self, slots: list[Slot], sentence: list[EnglishWord], trust: float) -> None:
        english = {text.lower() for word in sentence for text in (word.form, *word.lemma.split())}
        for slot in slots:
            for reading, glosses in phrase_glosses(slot).items():
                found = [gloss for gloss in glosses if english.issuperset(gloss.lower().split())]
                self.phrases_met[reading] += trust
                self.phrases_meant[reading] += trust * bool(found)
                if found:
                    self.aligned[reading][max(found, key=len)] += trust

    def trusted_counts(self, reading: Reading) -> Counter[str]:
        counts = self.listed.get(reading, Counter()) + self.supplement.get(reading, Counter())
        if reading[1] in OPEN_TAGS and (cognate := self.cognates.find(*reading)):
            counts[cognate] += COGNATE_COUNT * plainness(cognate)
        return counts

    def prior_counts(self, reading: Reading) -> Counter[str]:
        return normalised(self.links.get(reading, Counter()), LINK_COUNT) + self.trusted_counts(reading)

    def evidence(self, reading: Reading) -> Counter[str]:
        counts, aligned = self.prior_counts(reading), self.aligned.get(reading, Counter())
        confirmed, has_none = set(self.trusted_counts(reading)), not counts
        for word, count in aligned.items():
            if reading[1] == "PROPN":
                alike = SequenceMatcher(None, reading[0], word).ratio() > NAME_LIKENESS and count > NAME_COUNT
                is_strong = alike and not word.islower() and self.is_english_name(word)
            else:
                fits = self.wordnet.senses(word.lower().replace(" ", "_"), WORDNET_POS.get(reading[1], "-"))
                is_best = has_none and count >= ONLY_COUNT and count == max(aligned.values())
                is_strong = bool(fits) and (is_best or count >= max(STRONG_COUNT, STRONG_SHARE * aligned.total()))
            if word in counts or is_strong:
                counts[word] += count
                confirmed.update([word] * (count >= ONLY_COUNT))
        least = UNCONFIRMED_SHARE * counts.total()
        kept = {word: n for word, n in counts.items() if word in confirmed or n * plainness(word) ** 2 >= least}
        return Counter(kept) or counts

    def translations(self, reading: Reading) -> Counter[str]:
        counts = self.evidence(reading)
        for relative in relatives(*reading) if counts.total() < WIKTIONARY_COUNT else ():
            lent = Counter(dict(self.evidence(relative).most_common(LENT_TRANSLATIONS)))
            counts.update(normalised(lent, RELATIVE_COUNT))
        # March and march are one word here, spelled the way that is commoner for this lemma.
        casing = {word.lower(): word for word, _ in reversed(counts.most_common())}
        merged: Counter[str] = Counter()
        for word, count in counts.items():
            merged[casing[word.lower()]] += count
        shares = normalised(merged, 1).most_common(MOST_TRANSLATIONS)
        return Counter({word: share for word, share in shares if share >= LEAST_PROBABILITY})

    def tables(self) -> Learned:
        attested = {reading for counts in self.form_counts.values() for reading in counts if reading[1] != "PROPN"}
        known = self.links.keys() | self.listed.keys() | self.supplement.keys()
        readings = form_readings([*known, *attested])
        entries = {reading for options in readings.values() for reading in options} | known
        dictionary, phrases, translated = [], [], set(self.supplement)
        for reading in sorted(entries - self.replaced):
            is_phrase = " " in reading[0]
            # Most of RoWordNet's other phrases are paraphrases, which translate word by word.
            is_doubtful = is_phrase and reading not in self.listed and reading[1] not in PHRASE_RATES
            if is_doubtful and self.phrases_met and self.phrases_meant[reading] < 1:
                continue
            for word, share in self.translations(reading).items():
                dictionary.append([*reading, word, f"{share:.2g}"])
                translated.add(reading)
            if is_phrase and reading in translated:
                meant = self.phrases_meant[reading] + PHRASE_DOUBT * PHRASE_RATES.get(reading[1], OTHER_PHRASE_RATE)
                rate = min(meant / (self.phrases_met[reading] + PHRASE_DOUBT), MOST_PHRASE_RATE)
                phrases.append([*reading, f"{rate:.2g}"])
        frequencies = [[form, f"{count:.2g}"] for form, count in sorted(self.frequency.items())]
        return Learned(dictionary, [], list(self.shares(readings, translated)), frequencies, [], phrases)

    def added_forms(self, readings: dict[str, set[Reading]], translated: set[Reading]) -> dict[str, set[Reading]]:
        """Wiktionary's forms that the paradigms lack. Its tables do not say which of them are other words."""
        added = defaultdict(set)
        for (lemma, tag), forms in self.wiktionary.forms.items():
            for form in map(str.lower, forms if tag in ("NOUN", "VERB", "ADJ") and " " not in lemma else ()):
                listed = readings.get(form, set())
                is_own_word = any(other[0] == form or other[1] == tag for other in listed & translated)
                is_diminutive = len(form) > len(lemma) + 1 and bare(lemma) in map(bare, diminutive_bases(form))
                if (
                    (lemma, tag) in translated
                    and not (is_own_word or is_diminutive)
                    and (tag == "VERB" or not listed & translated)
                ):
                    added[form].add((lemma, tag))
        return added

    def shares(self, readings: dict[str, set[Reading]], translated: set[Reading]) -> Iterator[list[str]]:
        """A reading is as likely as its counts say or, where they are few, as its lemma's other forms are common."""
        popularity: Counter[Reading] = Counter()
        sizes = Counter(reading for options in readings.values() for reading in options)
        for form, options in readings.items():
            for reading in options:
                popularity[reading] += self.frequency.get(form, RAREST) * (1 if len(options) == 1 else AMBIGUOUS_FORM)
        added = self.added_forms(readings, translated)
        for form in sorted(readings.keys() | self.form_counts.keys() | added.keys()):
            listed, counts = readings.get(form, set()), self.form_counts.get(form, Counter())
            options = (
                listed
                | added.get(form, set())
                | {reading for reading, count in counts.items() if count >= 1 and (listed or reading in translated)}
            )
            if len(options) > 1 or options != listed:
                usual = {r: (popularity[r] + RAREST) / (sizes[r] + FORMS_SMOOTHING) for r in options}
                guess = Counter(
                    {r: (usual[r] * (1 if r in translated else UNTRANSLATED)) ** GUESS_POWER for r in options}
                )
                guess = normalised(guess, GUESS_COUNT)
                shares = normalised(Counter({reading: guess[reading] + counts[reading] for reading in options}), 1)
                yield from ([form, *r, f"{max(shares[r], LEAST_READING):.2g}"] for r in sorted(options))


def plainness(english: str) -> float:
    return min(max(zipf_frequency(english.replace("-", ""), "en") / PLAIN_WORD, LEAST_PLAINNESS), 1) ** 2


def normalised(counts: Counter[K], total: float) -> Counter[K]:
    factor = total / (counts.total() or 1)
    return Counter({key: count * factor for key, count in counts.items()})


def relatives(lemma: str, tag: str) -> list[Reading]:
    """Words whose translations are a fair guess for this one: its verb, its masculine, its other tags."""
    if tag not in ("NOUN", "ADJ", "ADV") or " " in lemma:
        return []
    verbs = [re.sub(old, new, lemma) for old, new in (("(?<=[aei])re$", ""), ("(?<=[ai])t(or)?$", ""), ("ut$", "e"))]
    found = [(verb, "VERB") for verb in verbs if verb != lemma] + [
        (lemma, other) for other in ("NOUN", "ADJ") if other != tag
    ]
    return found + [(lemma[:-1], "NOUN")] * lemma.endswith(("istă", "iană", "antă", "entă"))


@cache
def content_readings(slot: Slot) -> list[tuple[Reading, float]]:
    priors: Counter[Reading] = Counter()
    for candidate, prior in slot.weighted:
        if candidate.kind in ("content", "unknown", "name") and candidate.tag in WORDNET_POS:
            priors[candidate.lemma, candidate.tag] += prior
    return [(reading, prior) for reading, prior in priors.items() if prior > LEAST_PRIOR]


@cache
def phrase_glosses(slot: Slot) -> dict[Reading, list[str]]:
    glosses: dict[Reading, list[str]] = defaultdict(list)
    for candidate in slot.candidates:
        if candidate.covers and candidate.gloss and candidate.tag in WORDNET_POS:
            glosses[candidate.lemma, candidate.tag].append(candidate.gloss)
    return glosses


def main() -> None:
    gc.disable()
    learner = Learner()
    learned = learner.learn()
    scratch("dictionary.pickle").write_bytes(pickle.dumps((learned, dict(learner.votes))))


if __name__ == "__main__":
    main()
