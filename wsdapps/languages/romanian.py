"""Romanian text to lattice: each slot holds every sense of every translation of every reading of its word."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import pairwise, takewhile

from msgspec.structs import replace

from wsdapps.core.lattice import WORDNET_POS, Candidate, Slot, Weighted, by_prior, scaled
from wsdapps.core.spelling import bare, could_spell, modern
from wsdapps.languages.base import Language, symbol
from wsdapps.languages.romanian_clitics import ENDING, LOST_I, Splitter
from wsdapps.languages.romanian_spelling import completions, without_old_marks
from wsdapps.languages.romanian_typography import PATTERN, opens_phrase
from wsdapps.languages.romanian_words import Meaning, Words, total, with_total
from wsdapps.languages.tokens import Pieces
from wsdapps.lexicon.dictionary import Dictionary, Phrase, Senses
from wsdapps.lexicon.wordnet import Wordnet
from wsdapps.models.pieces import RomanianVocabulary
from wsdapps.models.reader import Reader

SIGNS_OF_CARE = re.compile("[ăâțĂÂȚ]")  # people who leave out diacritics often keep those of și and în
# Frequencies per billion words, to set beside the dictionary's.
NAME_FREQUENCY, LISTED_VARIANT_FREQUENCY = 1500.0, 20_000.0
RARE = 2000.0  # a rarer word may also be another one's variant
OPENING_NAME_RATE = 0.02  # how much rarer a name is where any word would have a capital
CAPITAL_RATE = 0.04  # how often a common word has a capital inside a sentence
SMALL_NAME_RATE = 0.002  # how often a name has none
ACRONYM_ODDS = 4  # that a word in capitals which we cannot translate is a name
UNTRANSLATED = 0.05  # the weight left to a reading that the dictionary cannot translate
LEAST_PRIOR = 1e-5  # a rarer candidate never wins
PHRASE_LEMMA_PRIOR = 1e-3  # a rarer lemma opens no phrase
RIVAL_PHRASES = 3  # of phrases with the same words, the likelier is favoured by this power of its rate
MOST_SENSES = 3  # of a gloss about which nothing is known but how common its senses are
LONG_PHRASE = 4  # so many words are hardly ever meant one by one
LONGEST_GAP = 2
UNITS = frozenset(
    """mm cm m km m2 mp m3 mc ha mg g kg t ml cl dl l ms s min h W kW MW kWh V mA mAh Hz MHz GHz C F K kB KB MB GB TB
    dB cal kcal m² m³ km²""".split()
)
LETTER_OR_NUMERAL = re.compile("[B-DF-HJ-NP-Z]|(?!VI+$)[IVX]{2,}")  # vitamina C, secolul XIX; but VII is a word too


class Romanian(Language):
    name = "romanian"
    pattern = PATTERN
    other_readings = 0.05
    cached_forms = 12_000

    def __init__(self, wordnet: Wordnet, dictionary: Dictionary) -> None:
        super().__init__(wordnet, dictionary.phrase_next)
        self.dictionary, self.words = dictionary, Words(wordnet, dictionary, self.cached_forms // 2)
        self._splitter = Splitter(self.words)
        self._senses = lru_cache(self.cached_forms * 2)(self._gloss_senses)
        self.slot = lru_cache(self.cached_forms)(self._slot)

    def _load_reader(self) -> Reader:
        return Reader(self.name, RomanianVocabulary, self.wordnet, self.cached_forms, has_glosses=True)

    def slots(self, forms: list[str], line_starts: Iterable[int] = ()) -> list[Slot]:
        careful = SIGNS_OF_CARE.search("".join(forms)) is not None
        verses = set(line_starts)
        return [
            # A capital says little at the start of a sentence or a verse, or in a word that is all capitals.
            self.slot(form, careful, form.istitle() and not opens_phrase(previous) and place not in verses)
            if not (form in UNITS and (previous[0].isdigit() or previous in "/°"))
            else _unit(form)
            for place, (previous, form) in enumerate(pairwise([":", *forms]))
        ]

    def _split(self, run: str) -> Pieces:
        return self._splitter.split(run)

    def spellings(self, word: str) -> list[str]:
        """What a lower-case token may stand for, once elided letters and old spelling are put right."""
        core = word.strip("-") or word
        for marked in (word, word.rstrip("-"), word.lstrip("-")):
            if marked != core and self.words.is_function_word(marked):
                return [marked]
        plain = without_old_marks(core)
        found = [core, plain]
        if LOST_I.match(core) and len(core) > 1:
            found.append("î" + plain)
        if core.endswith("'"):
            found += completions(plain) * (not self.words.is_function_word(core))
        elif core.endswith("u") and (word.endswith("-") or not self.dictionary.forms(core)):  # chipu-i, vântu
            found.append(plain + "l")
        elif word.endswith("-"):  # las-o
            found.append(plain + "ă")
        if "-" in core and ENDING.match(core.rpartition("-")[2]):
            found.append(core.rpartition("-")[0])
        return list(dict.fromkeys(found))

    def meanings(self, form: str, careful: bool, *, may_vary: bool = True) -> list[Meaning]:
        """An unknown word tries its regular variants, its diminutive's base and its prefixes."""
        words, spellings = self.words, self.spellings(form.lower())
        found = [meaning for typed in spellings for meaning in words.meanings(typed, careful)]
        listed = words.irregular(spellings[0], careful) + self._contracted(spellings[0])
        found += with_total(listed, max(LISTED_VARIANT_FREQUENCY, total(found)))
        translated = [meaning for meaning in found if meaning.gloss is not None]
        if may_vary and total(translated) < RARE:
            plain = without_old_marks(spellings[0])
            lemmas = {meaning.lemma for meaning in translated}  # their other forms are no variants of this one
            found += [meaning for meaning in words.regular(plain, careful) if meaning.lemma not in lemmas]
            found += [] if translated else words.derived(spellings[0]) or words.derived(plain)
        if all(meaning.tag == "PROPN" for meaning in found):
            found += [
                meaning for guess in self.dictionary.guesses(spellings[0]) for meaning in words.of_reading(*guess)
            ]
        return found

    def _contracted(self, word: str) -> list[Meaning]:
        """Several words typed as one (nush, miam) get their commonest glosses in a row."""
        found = []
        for standard in self.words.listed_variants(word):
            if not standard.isalpha() and standard != word:
                [lattice] = self.settled(self.lattices(standard, whole=True))
                parts = [by_prior(slot).candidate for slot in lattice.slots]
                gloss = " ".join(part.gloss for part in parts if part.gloss)
                tag = [part.tag for part in parts if part.lemma][-1]
                found.append(Meaning(standard, standard, tag, gloss, LISTED_VARIANT_FREQUENCY, True))
        return found

    def _slot(self, form: str, careful: bool, capital_inside: bool) -> Slot:
        if mark := symbol(form):
            return Slot.of(form, [(replace(mark, gloss=None if mark.tag == "PUNCT" else form), 1.0)])
        word, capital = form.strip("-") or form, not form.islower()
        if LETTER_OR_NUMERAL.fullmatch(form) or (form == "I" and capital_inside):
            return Slot.of(form, [(_name(form), 1.0)])
        meanings = self.meanings(form, careful, may_vary=not capital_inside)
        plain = word[:-2] + "a" if word.endswith(("ei", "ăi")) else word  # Mariei, of Maria
        name = _name(plain if any(meaning.lemma == plain for meaning in meanings) and capital else word)
        weights: dict[Candidate, float] = defaultdict(float)
        spellings: dict[tuple[str, str], dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for spelling, lemma, tag, gloss, weight, is_function, head in meanings:
            weight *= (1 if capital else SMALL_NAME_RATE) if tag == "PROPN" else CAPITAL_RATE if capital_inside else 1
            spellings[lemma, tag][spelling.strip("-")] += weight
            if is_function or gloss == "":
                weights[Candidate(lemma, tag, "function", gloss)] += weight
            elif gloss:
                for candidate, share in self._senses(lemma, tag, gloss, head):
                    weights[candidate] += weight * share
            elif tag != "PROPN":
                weights[Candidate(lemma, tag, "unknown", word)] += weight * UNTRANSLATED
            elif capital:
                weights[name] += weight
        if capital and name not in weights:
            unknown = sum(weight for candidate, weight in weights.items() if candidate.kind == "unknown")
            weights[name] = NAME_FREQUENCY * (1 if capital_inside else OPENING_NAME_RATE)
            weights[name] += ACRONYM_ODDS * unknown * (capital_inside or form.isupper())
        least = LEAST_PRIOR * sum(weights.values())
        weighted = [pair for pair in weights.items() if pair[1] > least]
        ranked = {reading: tuple(sorted(own.items(), key=lambda pair: -pair[1])) for reading, own in spellings.items()}
        return Slot.of(form, weighted or [(Candidate(word.lower(), "X", "unknown", word), 1.0)], ranked)

    def entry(self, lemma: str, tag: str) -> Weighted:
        """Every sense of every translation of a lemma."""
        return [
            (candidate, share * weight)
            for gloss, share in self.words.glosses(lemma, tag)
            for candidate, weight in self._senses(lemma, tag, gloss, None)
        ]

    def _gloss_senses(self, lemma: str, tag: str, gloss: str, head: tuple[str, str] | None) -> Weighted:
        """The senses that a gloss has as this lemma's translation, with shares that sum to 1."""
        wordnet, (base, english) = self.wordnet, head or (lemma, gloss)
        known = self.dictionary.senses(base, tag, english) or Senses(english, WORDNET_POS.get(tag, "-"), {})
        senses = wordnet.entries(known.english.lower().replace(" ", "_")).get(known.pos, range(0))
        shares = {sense: known.shares.get(wordnet.ilis.item(wordnet.synset_of[sense]), 0) for sense in senses}
        if not any(shares.values()):
            shares = {sense: wordnet.weights[sense] for sense in senses[:MOST_SENSES]}
        weighted = [
            (Candidate(lemma, tag, "content", gloss, sense, wordnet.synset_of[sense]), share)
            for sense, share in shares.items()
            if share
        ]
        kind = "content" if tag in WORDNET_POS and gloss else "function"
        return scaled(weighted, 1) or [(Candidate(lemma, tag, kind, gloss), 1.0)]

    def phrase_keys(self, slot: Slot) -> tuple[str, ...]:
        word = slot.form.lower().strip("-")
        likely = {(c.lemma, c.tag): None for c, prior in slot.weighted if prior > PHRASE_LEMMA_PRIOR}
        standard = [bare(spelling) for reading in likely for spelling, _ in slot.spellings.get(reading, ())[:1]]
        lemmas = ["*" + lemma.lower() for lemma, tag in likely if tag in WORDNET_POS or tag == "AUX"]
        return tuple(dict.fromkeys([bare(modern(word)), bare(word), *["in"] * (word == "n"), *standard, *lemmas]))

    def phrase(self, key: str, slots: list[Slot]) -> Weighted:
        phrases = [phrase for phrase in self.dictionary.phrases(key) if _is_spelled(phrase, key, slots)]
        weighted = [
            (candidate, share * rate**RIVAL_PHRASES)
            for lemma, tag, rate in phrases
            for candidate, share in self.entry(lemma, tag)
        ]
        # The more words agree, the less likely it is that they met by chance.
        doubt = 1 - max((phrase.rate for phrase in phrases), default=0)
        return scaled(weighted, 1 - doubt ** ((len(slots) - 1) * (1 if len(slots) < LONG_PHRASE else 2)))

    def opens_gap(self, slot: Slot) -> bool:
        """Clitics and short adverbs may follow the verb of an idiom: dă-ți seama, ține bine minte."""
        return slot.candidates[0].tag in ("PRON", "ADV") or slot.candidates[0].lemma == "tot"

    def gap(self, slots: list[Slot], position: int) -> int:
        between = slots[position + 1 : min(position + 1 + LONGEST_GAP, len(slots) - 1)]
        return len(list(takewhile(self.opens_gap, between)))


def _is_spelled(phrase: Phrase, key: str, slots: list[Slot]) -> bool:
    """Typed diacritics must be the phrase's own (ca să, not că să), and a name needs its capital."""
    for part, word, slot in zip(key.split("_"), re.split("[ -]", phrase.lemma.lower()), slots, strict=False):
        typed = slot.form.lower().strip("-")
        if not part.startswith("*") and bare(typed) == bare(word) and not could_spell(typed, word):
            return False
    return phrase.tag != "PROPN" or not slots[0].form.islower()


@cache
def _unit(symbol: str) -> Slot:
    """After a number it is copied, like the number."""
    return Slot.of(symbol, [(Candidate(symbol, "SYM", "number", symbol), 1.0)])


def _name(name: str) -> Candidate:
    stem, _, ending = name.rpartition("-")
    name = stem if stem and ENDING.match(ending) else name
    return Candidate(name, "PROPN", "name", name)


romanian_for = cache(Romanian)
