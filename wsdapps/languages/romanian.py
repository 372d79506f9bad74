"""Romanian text to lattice: each slot holds every sense of every translation of every reading of its word."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import pairwise, takewhile

from msgspec.structs import replace

from wsdapps.core.lattice import WORDNET_POS, Candidate, Slot, Weighted, scaled
from wsdapps.core.spelling import bare, clean, could_spell, modern
from wsdapps.languages.base import Language, symbol
from wsdapps.languages.tokens import HYPHENS, Pieces, token_pattern
from wsdapps.lexicon.dictionary import Dictionary, Form, Phrase
from wsdapps.lexicon.tables import LEXICONS, read_table
from wsdapps.lexicon.wordnet import Wordnet
from wsdapps.models.pieces import RomanianVocabulary
from wsdapps.models.reader import Reader

ABBREVIATIONS = "dl dna dvs dr prof nr str sf ing art alin pag ex aprox cca jud bd tel sec vol mr mrs st"
# Foreign words and acronyms take their article after a hyphen: site-ul, ONG-urile, al XIX-lea.
ENDING = re.compile(r"(?:ul|ului|uri|urile|urilor|lea)\Z")
LOST_I = re.compile(r"[nm][^aeiouăâî]|n$")  # în- and îm- lose their vowel after another: te-ntreabă
BEINGS = ("noun.person", "noun.animal", "noun.group", "noun.Tops")
VOWELS = "aeiouăâî"
SIGNS_OF_CARE = re.compile("[ăâțĂÂȚ]")  # people who leave out diacritics often keep those of și and în
SLIP = 0.004  # the chance that a careful writer left a diacritic out
# Frequencies per billion words, to set beside the dictionary's.
FUNCTION_WORD_FREQUENCY = 1e6
NAME_FREQUENCY = 1500.0
CAPITAL_RATE = 0.04  # how often a common word has a capital inside a sentence
UNTRANSLATED = 0.05  # the weight left to a reading that the dictionary cannot translate
FAVOURED_SHARE = 0.8  # of a translation's probability, for the senses tied to the Romanian lemma
OPENERS = frozenset('"„“«-–—:(')
MODALS = frozenset("can may must should".split())  # WordNet has only their namesakes: to can fruit


class Romanian(Language):
    name = "romanian"
    pattern = token_pattern(ABBREVIATIONS)
    other_readings = 0.05
    cached_forms = 6000

    def __init__(self, wordnet: Wordnet, dictionary: Dictionary) -> None:
        super().__init__(wordnet, dictionary.phrase_next)
        self.dictionary = dictionary
        self._function_words: dict[str, dict[str, Weighted]] = defaultdict(lambda: defaultdict(list))
        for spellings, lemma, tag, share, glosses, grammar in read_table(LEXICONS / "romanian-function-words.tsv"):
            candidates = [
                (
                    Candidate(lemma, tag, "function", None if gloss == "-" else gloss, grammar=grammar.strip("-")),
                    rank**-2.0,
                )
                for rank, gloss in enumerate(glosses.split(","), 1)
            ]
            for spelling in spellings.split():
                self._function_words[bare(spelling)][spelling] += scaled(candidates, float(share))
        self.entry = lru_cache(self.cached_forms // 4)(self._entry)
        self.slot = lru_cache(self.cached_forms)(self._slot)
        self._with_english_word = lru_cache(8)(_with_english_word)

    def reader(self) -> Reader:
        return Reader(self.name, RomanianVocabulary, self.wordnet, self.cached_forms, has_glosses=True)

    def slots(self, forms: list[str], line_starts: Iterable[int] = ()) -> list[Slot]:
        careful = SIGNS_OF_CARE.search("".join(forms)) is not None
        verses = set(line_starts)
        slots = [
            # A capital says little at the start of a sentence or a verse, or in a word that is all capitals.
            self.slot(form, careful, form.istitle() and previous not in OPENERS and place not in verses)
            for place, (previous, form) in enumerate(pairwise([":", *forms]))
        ]
        for place, (form, following) in enumerate(zip(forms, slots[1:], strict=False)):
            # Pe marks an object, with no English word, only before someone: îl văd pe Tom, but pe cer.
            if form.lower() == "pe" and self._is_thing(following.candidates[0]):
                slots[place] = self._with_english_word(slots[place])
        return slots

    def _is_thing(self, candidate: Candidate) -> bool:
        return (
            candidate.tag == "NOUN" and candidate.synset >= 0 and self.wordnet.lexfile(candidate.synset) not in BEINGS
        )

    def _is_function_word(self, word: str) -> bool:
        return bare(word.lower()) in self._function_words

    def _split(self, run: str) -> Pieces:
        """Hyphens part clitics from their host (s-a, dă-mi-l, te-ntreabă) and leave compounds whole (nord-est)."""
        whole = clean(run).strip() or run
        spans = [match.span() for match in re.finditer(f"[^{HYPHENS}'’ʼ]+", run)]
        parts = [clean(run[start:end]).strip() or run[start:end] for start, end in spans]
        if len(parts) < 2 or symbol(whole) or self._is_function_word(whole) or ENDING.match(parts[-1].lower()):
            return ((0, len(run), whole),)
        leans_left = [place > 0 and self._leans_left(part) for place, part in enumerate(parts)]
        has_clitic = any(leans_left) or any(self._is_function_word(part + "-") for part in parts[:-1])
        has_clitic = has_clitic or all(map(self._is_function_word, parts))
        is_name = all(part.istitle() for part in parts)
        if not has_clitic and (is_name or self.dictionary.forms(whole.lower())):
            return ((0, len(run), whole),)
        # The hyphen goes with the part that leans; between two that do, with the first: mi-l, s-o.
        cuts = [0]
        for place in range(1, len(parts)):
            first_leans = place == 1 and self._is_function_word(parts[0] + "-") and not LOST_I.match(parts[1])
            cuts.append(spans[place][0] - (leans_left[place] and not first_leans))
        pieces = []
        for place, (start, end) in enumerate(pairwise([*cuts, len(run)])):
            # Before a word that lost its î, the hyphen marks that loss and nothing else.
            joined = place + 1 < len(parts) and not LOST_I.match(parts[place + 1].lower())
            # Two datives never meet, so și-mi is "and" with a clitic.
            joined = joined and [bare(part.lower()) for part in parts[place : place + 2]] not in (
                ["si", "mi"],
                ["si", "ti"],
            )
            before, after = "-" * (start < spans[place][0]), "-" * joined
            if joined and self._lost_final_vowel(parts[place], parts[place + 1]):
                after = "ă"
            pieces.append((start, end, before + parts[place] + after))
        return tuple(pieces)

    def _lost_final_vowel(self, part: str, following: str) -> bool:
        """Only an elided ă joins a consonant to a word that is no clitic: parc-ascult, cumpăn-a gândirii."""
        word = part.lower()
        elides = word[-1] not in VOWELS and following[0].lower() in VOWELS and not self._leans_left(following)
        return elides and not self._is_function_word(word + "-") and bool(self.dictionary.forms(word + "ă"))

    def _leans_left(self, part: str) -> bool:
        return self._is_function_word("-" + part) or (LOST_I.match(part.lower()) is not None and not part.istitle())

    def _spellings(self, word: str) -> list[str]:
        """What a lower-case token may stand for, once elided letters and old spelling are put right."""
        core = word.strip("-") or word
        for marked in (word, word.rstrip("-"), word.lstrip("-")):
            if marked != core and bare(marked) in self._function_words:
                return [marked]
        found = [core, modern(core)]
        if LOST_I.match(core) and len(core) > 1:
            found.append("î" + modern(core))
        if core.endswith("u") and (word.endswith("-") or not self.dictionary.forms(core)):  # chipu-i, vântu
            found.append(core + "l")
        elif word.endswith("-"):  # las-o
            found.append(core + "ă")
        if "-" in core and ENDING.match(core.rpartition("-")[2]):
            found.append(core.rpartition("-")[0])
        return list(dict.fromkeys(found))

    def _slot(self, form: str, careful: bool, capital_inside: bool) -> Slot:
        if mark := symbol(form):
            return Slot.of(form, [(replace(mark, gloss=None if mark.tag == "PUNCT" else form), 1.0)])
        word, capital = form.strip("-"), not form.islower()
        common = CAPITAL_RATE if capital_inside else 1
        found = [self.readings(typed, careful) for typed in self._spellings(form.lower())]
        weighted = [(candidate, weight * common) for function, _ in found for candidate, weight in function]
        readings = [reading for _, content in found for reading in content]
        if not weighted and all(reading.tag == "PROPN" for reading in readings):
            readings += self.dictionary.guesses(word.lower())
        spellings: dict[tuple[str, str], str] = {}
        for spelling, lemma, tag, frequency in readings:
            entry = self.entry(lemma, tag)
            if tag == "PROPN":
                entry = scaled(entry or [(self._name(word), 1.0)] * capital, 1 if capital else 0.002)
            else:
                entry = scaled(entry, common) or [(Candidate(lemma, tag, "unknown", word), UNTRANSLATED * common)]
            weighted += [(candidate, frequency * share) for candidate, share in entry]
            spellings.setdefault((lemma, tag), spelling)
        if capital and not any(candidate.tag == "PROPN" for candidate, _ in weighted):
            # An acronym that we cannot translate is a name, however common it is.
            unknown = sum(weight for candidate, weight in weighted if candidate.kind == "unknown") * (
                capital_inside or form.isupper()
            )
            weighted.append((self._name(word), NAME_FREQUENCY * (1 if capital_inside else 0.02) + 4 * unknown))
        weighted = weighted or [(Candidate(word.lower(), "X", "unknown", word), 1.0)]
        merged: dict[Candidate, float] = defaultdict(float)
        for candidate, weight in weighted:
            merged[candidate] += weight
        return Slot.of(form, list(merged.items()), spellings)

    def readings(self, typed: str, careful: bool) -> tuple[Weighted, list[Form]]:
        """The function words and the content readings that `typed` could spell, weighed by frequency."""

        def fit(spelling: str) -> float:
            return 1 if spelling == typed else (SLIP if careful else 1) * could_spell(typed, spelling)

        forms = [form for form in self.dictionary.forms(typed) if fit(form.spelling)]
        function: Weighted = []
        left: dict[str, float] = {}
        for spelling, candidates in self._function_words.get(bare(typed), {}).items():
            if fit(spelling):
                frequency = (
                    sum(form.frequency for form in forms if form.spelling == spelling) or FUNCTION_WORD_FREQUENCY
                )
                function += [(candidate, share * frequency * fit(spelling)) for candidate, share in candidates]
                left[spelling] = round(1 - sum(share for _, share in candidates), 3)
        weights = [form.frequency * fit(form.spelling) * left.get(form.spelling, 1) for form in forms]
        kept = [form._replace(frequency=weight) for form, weight in zip(forms, weights, strict=True) if weight > 0]
        return function, sorted(kept, key=lambda form: -form.frequency)

    def _name(self, name: str) -> Candidate:
        stem, _, ending = name.rpartition("-")
        name = stem if stem and ENDING.match(ending) else name
        return Candidate(name, "PROPN", "name", name)

    def _entry(self, lemma: str, tag: str) -> Weighted:
        """Every sense of every translation of a lemma."""
        weighted: Weighted = []
        wordnet, ilis = self.wordnet, self.wordnet.ilis.data
        for english, pos, probability, favoured in self.dictionary.translations(lemma, tag):
            senses = wordnet.entries(english.lower().replace(" ", "_")).get(pos) if english not in MODALS else None
            if not senses:
                kind = "content" if tag in WORDNET_POS else "function"
                weighted.append((Candidate(lemma, tag, kind, english), probability))
                continue
            synsets, common = (column[senses.start : senses.stop] for column in (wordnet.synset_of, wordnet.weights))
            tied = [favoured.get(ilis[synset], 0) for synset in synsets]
            common_total, tied_total = sum(common), sum(tied) or 1
            scale = probability / (1 if any(tied) else 1 - FAVOURED_SHARE)
            for sense, synset, weight, tie in zip(senses, synsets, common, tied, strict=True):
                share = (1 - FAVOURED_SHARE) * weight / common_total + FAVOURED_SHARE * tie / tied_total
                weighted.append((Candidate(lemma, tag, "content", english, sense, synset), scale * share))
        return scaled(weighted, 1)

    def phrase_keys(self, slot: Slot) -> tuple[str, ...]:
        word = slot.form.lower().strip("-")
        lemmas = {c.lemma: None for c, p in slot.weighted if p > 1e-3 and (c.tag in WORDNET_POS or c.tag == "AUX")}
        return tuple(
            dict.fromkeys(
                [bare(modern(word)), bare(word), *["in"] * (word == "n"), *("*" + lemma.lower() for lemma in lemmas)]
            )
        )

    def phrase(self, key: str, slots: list[Slot]) -> Weighted:
        phrases = [phrase for phrase in self.dictionary.phrases(key) if _is_spelled(phrase, key, slots)]
        weighted = [
            (replace(candidate, grammar=grammar), share * rate**3)
            for lemma, tag, rate, grammar in phrases
            for candidate, share in self.entry(lemma, tag)
        ]
        return scaled(weighted, max((phrase.rate for phrase in phrases), default=0))

    def opens_gap(self, slot: Slot) -> bool:
        """Clitics and short adverbs may follow the verb of an idiom: dă-ți seama, ține bine minte."""
        return slot.candidates[0].tag in ("PRON", "ADV") or slot.candidates[0].lemma == "tot"

    def gap(self, slots: list[Slot], position: int) -> int:
        between = slots[position + 1 : min(position + 3, len(slots) - 1)]
        return len(list(takewhile(self.opens_gap, between)))


def _is_spelled(phrase: Phrase, key: str, slots: list[Slot]) -> bool:
    """Typed diacritics must be the phrase's own (ca să, not că să), and a name needs its capital."""
    for part, word, slot in zip(key.split("_"), re.split("[ -]", phrase.lemma.lower()), slots, strict=False):
        typed = slot.form.lower().strip("-")
        if part[0] != "*" and bare(typed) == bare(word) and not could_spell(typed, word):
            return False
    return phrase.tag != "PROPN" or not slots[0].form.islower()


def _with_english_word(slot: Slot) -> Slot:
    return slot.with_candidates([(candidate, weight) for candidate, weight in slot.weighted if candidate.gloss])


romanian_for = cache(Romanian)
