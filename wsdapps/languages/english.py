"""English text to lattice: each slot holds every WordNet sense of every lemma that its word could be."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import accumulate, compress, count, pairwise

from wsdapps.core.lattice import UNIVERSAL_TAG, WORDNET_POS, Candidate, Lattice, Slot, Weighted, scaled
from wsdapps.core.results import Sense, Token
from wsdapps.core.spelling import clean
from wsdapps.languages.base import Language, symbol
from wsdapps.languages.tokens import HYPHENS, Abbreviations, Pieces, as_typed, token_pattern
from wsdapps.lexicon.source import PARTS_OF_SPEECH
from wsdapps.lexicon.tables import LEXICONS, read_table
from wsdapps.lexicon.wordnet import Wordnet
from wsdapps.models.pieces import EnglishVocabulary
from wsdapps.models.reader import Reader

ABBREVIATIONS = Abbreviations(
    titles="mr mrs ms dr prof mt gen gov sen rep rev col capt lt sgt messrs hon vs cf viz e.g i.e approx",
    numbered="""no nos fig figs vol vols p pp ch chap sec art para ref eq ext tel apt rm ca est
        jan feb mar apr jun jul aug sep sept oct nov dec""",
    inner="al incl excl esp misc dept govt est ft lb lbs oz hrs mins yrs sq",
    final="etc",
    open="st jr sr inc corp ltd co bros dept ave blvd rd ph.d b.sc m.sc jan feb aug sept oct nov dec",
    openers="""the a an this that these those there here he she it we they i you his her its our their my your
        who what when where why how which but and or so yet if as because although though while since after before
        in on at by for from with to of during however then now also still later today yesterday meanwhile instead
        some many most all both each every no not one nobody everyone is are was were did does please let""",
    labels="vitamin plan type grade class group option appendix annex exhibit schedule section hepatitis series gate",
)
_CLITIC = r"(?:n't|'(?:s|re|ve|ll|d|m))"
CLITIC = re.compile(rf"(?<=[\w\u0300-\u036f]){_CLITIC}(?={_CLITIC}{{0,2}}\Z)".replace("'", "['’ʼ]"), re.IGNORECASE)
ELISIONS = {"'em": "them", "'til": "until", "'bout": "about"}
PARTICLES = frozenset("up down off out away back on over in around apart aside".split())
OBJECT_PRONOUNS = frozenset("it them him her me us you this that himself herself themselves".split())
ARTICLES = frozenset("the a an my your his her its our their".split())
QUANTIFIERS = frozenset("all both enough few half many much several some such".split())
MAIN_OR_AUXILIARY = frozenset("be am is are was were been being have has had having".split())
BARE_PARTICIPLES = frozenset(
    "come become run put set cut hit hurt let read shut spread cost split quit beat cast".split()
)
# How often a multiword entry that SemCor never shows is meant as one, by part of speech.
PHRASE_RATES = {"n": 0.9, "v": 0.6, "a": 0.6, "r": 0.6}
# Weights to set beside those of senses, which are about their counts in SemCor.
FUNCTION_WORD_ODDS = 2  # against all its senses as a content word
UNKNOWN_WEIGHT = 0.2  # of each part of speech; a noun gets one more
NAME_WEIGHT, ONLY_NAME_WEIGHT = 0.7, 10  # of a capitalised word, with and without other senses


class English(Language):
    name = "english"
    pattern = token_pattern(ABBREVIATIONS, extra=r"['’](?:s|re|ve|ll|d|m|em|til|bout)\b | [A-Za-z]{2,20}in['’](?!\w)")
    other_readings = 0.0
    cached_forms = 24_000

    def __init__(self, wordnet: Wordnet) -> None:
        super().__init__(wordnet, wordnet.phrase_next)
        self.phrase_rates = {key: float(rate) for key, rate in read_table(LEXICONS / "english-phrases.tsv")}
        self.function_words: dict[str, list[Candidate]] = defaultdict(list)
        self._open_words = set()
        for tag, openness, words in read_table(LEXICONS / "english-function-words.tsv"):
            for form, _, lemma in (word.partition("=") for word in words.split()):
                if (candidate := Candidate(lemma or form, tag, "function")) not in self.function_words[form]:
                    self.function_words[form].append(candidate)
                if openness == "open":
                    self._open_words.add(form)
        self.slot = lru_cache(self.cached_forms)(self._slot)
        self._tagged_slot = lru_cache(self.cached_forms)(self._given_slot)
        self._as_main_verb = lru_cache(len(MAIN_OR_AUXILIARY))(_as_main_verb)
        self._may_be_participle = lru_cache(self.cached_forms)(_may_be_participle)

    def _load_reader(self) -> Reader:
        return Reader(self.name, EnglishVocabulary, self.wordnet, self.cached_forms)

    def slots(self, forms: list[str], line_starts: Iterable[int] = ()) -> list[Slot]:
        slots = list(map(self.slot, forms))
        for place in compress(count(), map(MAIN_OR_AUXILIARY.__contains__, forms)):
            # An auxiliary needs a verb to help, unless it ends its phrase (yes, it is) or opens a question.
            if place and self._has_complement(slots[place + 1 : place + 4]):
                slots[place] = self._as_main_verb(slots[place])
        return slots

    def _has_complement(self, following: list[Slot]) -> bool:
        """Whether a noun phrase or an adjective comes next, and nothing that could be a verb's participle."""
        opens_phrase = bool(following) and following[0].candidates[0].tag not in ("PUNCT", "PRON")
        return opens_phrase and not any(map(self._may_be_participle, following))

    def given(self, tokens: Sequence[Token]) -> Lattice:
        """A sentence of ready-made tokens, read as if spaces joined them. Tags and lemmas bind."""
        ends = [end - 1 for end in accumulate(len(token.text) + 1 for token in tokens)]
        starts = [end - len(token.text) for end, token in zip(ends, tokens, strict=True)]
        untagged = [self.slot(clean(token.text) or token.text) for token in tokens]
        slots = [self._tagged_slot(slot, *token[1:]) for slot, token in zip(untagged, tokens, strict=True)]
        return Lattice(" ".join(token.text for token in tokens), 0, starts, ends, slots, untagged)

    def sense_of(self, candidate: Candidate) -> Sense | None:
        """Numbers and quantifiers take no part in disambiguation, but WordNet has a sense for the common ones."""
        if candidate.sense >= 0:
            return self.wordnet.sense(candidate.sense)
        is_quantity = candidate.tag == "NUM" or (candidate.tag == "DET" and candidate.lemma in QUANTIFIERS)
        senses = self.wordnet.senses(candidate.lemma, "a") if is_quantity else ()
        return self.wordnet.sense(senses[0]) if senses else None

    def entry(self, lemma: str, pos: str) -> Weighted:
        return self._senses(lemma, self.wordnet.entries(lemma).get(pos, ()), pos)

    def _senses(self, lemma: str, senses: Sequence[int], pos: str) -> Weighted:
        shown, tag = lemma.replace("_", " "), UNIVERSAL_TAG[pos]
        synsets, weights = self.wordnet.synset_of, self.wordnet.weights
        return [(Candidate(shown, tag, "content", None, sense, synsets[sense]), weights[sense]) for sense in senses]

    def lookup(self, word: str) -> Weighted:
        """The senses of a lower-case word or phrase under each lemma that it could be a form of."""
        found: Weighted = []
        for spelling in _spellings(word.replace(" ", "_")):
            for lemma, pos in self.wordnet.base_forms(spelling):
                if senses := self.wordnet.entries(lemma).get(pos):
                    found += self._senses(lemma, senses, pos)
            if found:
                break
        return found

    def _split(self, run: str) -> Pieces:
        return as_typed(run, self._pieces, self._keeps_hyphen)

    def _pieces(self, run: str) -> Pieces:
        cuts, whole = [0, len(run)], clean(run).lower()
        if whole in ELISIONS:
            return ((0, len(run), ELISIONS[whole]),)
        if whole.endswith("in'") and run[0].isalpha():  # nothin', unless it closes a quotation: 'thin'
            if self._is_word(whole[:-1] + "g") and not self._is_word(whole[:-1]):
                return ((0, len(run), clean(run[:-1]) + "g"),)
            cuts.append(len(run) - 1)
        if not run.isalpha() and not symbol(clean(run) or run):
            cuts += [clitic.start() for clitic in CLITIC.finditer(run)]
            word = run[: min(cuts[1:])]
            if not self.lookup(clean(word).lower()):
                cuts += [cut for match in re.finditer(f"[{HYPHENS}]", word) for cut in match.span()]
        return tuple(
            (start, end, clean(run[start:end]).strip() or run[start:end]) for start, end in pairwise(sorted(set(cuts)))
        )

    def _keeps_hyphen(self, before: str, after: str) -> bool:
        if self._is_word(before + after):
            return False
        are_words = min(len(before), len(after)) > 2 and self._is_word(before) and self._is_word(after)
        return are_words or len(before) == 1 or self._is_word(f"{before}-{after}")

    def _is_word(self, word: str) -> bool:
        """Counting the first part of didn't."""
        is_negated = word.endswith("n") and word[:-1] in self.function_words
        return is_negated or word in self.function_words or bool(self.lookup(word))

    def _slot(self, form: str) -> Slot:
        word = form.lower()
        function = self.function_words.get(word, [])
        if not function and (mark := symbol(form)):
            return Slot.of(form, [(mark, 1.0)])
        # In capitals, a function word may be an acronym: US, WHO, IT.
        is_open = not function or word in self._open_words or (form.isupper() and len(form) > 1)
        weighted: Weighted = []
        if function and function[-1].tag in ("AUX", "PART"):
            # "is" and "n't" are forms of their listed lemma and of no other.
            if is_open:
                lemma = function[-1].lemma
                parts = PARTS_OF_SPEECH if word == lemma else "vr"
                weighted = [pair for pos in parts for pair in self.entry(lemma, pos)]
        elif is_open:
            weighted = self.lookup(word)
        total = sum([weight for _, weight in weighted])
        if function:
            weighted += [(candidate, max(FUNCTION_WORD_ODDS * total, 1) / len(function)) for candidate in function]
        if not weighted:
            weighted = [
                (Candidate(word, tag, "unknown"), UNKNOWN_WEIGHT + (tag == "NOUN")) for tag in UNIVERSAL_TAG.values()
            ]
        if not form.islower() and not function and not self._is_known_name(form, weighted):
            weighted.append((Candidate(form, "PROPN", "name"), NAME_WEIGHT if total else ONLY_NAME_WEIGHT))
        return Slot.of(form, weighted)

    def _is_known_name(self, form: str, weighted: Weighted) -> bool:
        """Whether WordNet has this very name, and for no person: Atlanta is the city, but a Smith is anyone."""
        named = [c.synset for c, _ in weighted if c.tag == "NOUN" and form in self.wordnet.members(c.synset)]
        return bool(named) and all(self.wordnet.lexfile(synset) != "noun.person" for synset in named)

    def _given_slot(self, slot: Slot, tag: str | None, lemma: str | None) -> Slot:
        if tag is None:
            return slot
        pos = WORDNET_POS.get(tag)
        weighted = self.entry(lemma.lower().replace(" ", "_"), pos) if pos and lemma else []
        if not weighted:
            wanted = (tag, "NOUN") if tag == "PROPN" else (tag,)
            weighted = [pair for pair in slot.weighted if pair[0].tag in wanted]
        kind = "unknown" if pos else "function"
        return slot.with_candidates(weighted or [(Candidate(lemma or slot.form.lower(), tag, kind), 1.0)])

    def phrase_keys(self, slot: Slot) -> tuple[str, ...]:
        lemmas = [c.lemma for c in slot.candidates if c.tag in ("NOUN", "VERB")]
        return tuple(dict.fromkeys([slot.form.lower(), *lemmas]))

    def phrase(self, key: str, slots: list[Slot]) -> Weighted:
        lemma = key if self.wordnet.entries(key) else key.replace("_", "-")
        if not self.wordnet.entries(lemma):
            return []
        # The words that match by lemma, not as written, with the parts of speech in which they have that lemma.
        inflected = {
            place: {c.tag for c in slot.candidates if c.lemma == word}
            for place, (slot, word) in enumerate(zip(slots, key.split("_"), strict=False))
            if word != slot.form.lower()
        }
        weighted: Weighted = []
        rate = 0.0
        # A verb inflects its first word, a noun its last, and the rest none.
        for pos, head in (("n", len(slots) - 1), ("v", 0), ("a", None), ("r", None)):
            fits = all(place == head and UNIVERSAL_TAG[pos] in tags for place, tags in inflected.items())
            if fits and (entry := self.entry(lemma, pos)):
                weighted += entry
                rate = max(rate, PHRASE_RATES[pos])
        return scaled(weighted, self.phrase_rates.get(lemma.replace("_", " "), rate))

    def opens_gap(self, slot: Slot) -> bool:
        """A short object may part a verb from its particle: took it off, turned the light on."""
        return slot.form in OBJECT_PRONOUNS or slot.form in ARTICLES

    def gap(self, slots: list[Slot], position: int) -> int:
        length = 1 if slots[position + 1].form in OBJECT_PRONOUNS else 2
        particle, *after = [*slots[position + length + 1 : position + length + 3], None]
        if particle is None or particle.form not in PARTICLES:
            return 0
        # With an object of its own, the particle is a preposition: put the book on the table.
        closes = after[0] is None or after[0].candidates[0].tag in ("PUNCT", "CCONJ", "SCONJ", "ADP", "ADV", "PART")
        return length if closes else 0


def _spellings(word: str) -> Iterable[str]:
    if word.isalpha() and word.isascii():
        return [word]
    unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word))
    return dict.fromkeys(
        [word, word.replace("-", "_"), word.replace("-", ""), unaccented.rstrip("."), *[word + "."] * ("." in word)]
    )


def _may_be_participle(slot: Slot) -> bool:
    is_bare = slot.form in BARE_PARTICIPLES
    return any(c.tag in ("VERB", "AUX") and (c.lemma != slot.form or is_bare) for c in slot.candidates)


def _as_main_verb(slot: Slot) -> Slot:
    return slot.with_candidates([pair for pair in slot.weighted if pair[0].tag != "AUX"] or slot.weighted)


english_for = cache(English)
