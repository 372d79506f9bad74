"""The user's own glossary. It is applied after the method has decided, so it wins under every method."""

import re
from collections import defaultdict
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from wsdapps.core.errors import WsdappsError
from wsdapps.core.lattice import TAGS, UNIVERSAL_TAG, WORDNET_POS, Candidate, Decision, Lattice, Slot, by_prior
from wsdapps.core.spelling import bare, clean, could_spell, modern
from wsdapps.inputs.reading import read_text, spreadsheet_rows
from wsdapps.languages.romanian import Romanian

TAG_NAMES = {tag.lower(): tag for tag in TAGS} | UNIVERSAL_TAG | {"adjective": "ADJ", "adverb": "ADV", "name": "PROPN"}
TAG_NAMES |= {"substantiv": "NOUN", "adjectiv": "ADJ", "preposition": "ADP", "pronoun": "PRON", "conjunction": "CCONJ"}
HEADINGS = [
    ("romanian", "romana", "ro"),
    ("english", "engleza", "en"),
    ("sense", "sense key", "key", "pos", "part of speech", "tag", "pos or sense", "parte de vorbire"),
]
MOST_CHARACTERS = 200  # in one cell


class Part(NamedTuple):
    """One word of a term, and the lemmas in whose other forms it also matches."""

    form: str
    lemmas: frozenset[str]

    def is_spelled_by(self, slot: Slot) -> bool:
        typed = _plain(slot.form)
        return bare(typed) == bare(self.form) and (could_spell(typed, self.form) or could_spell(self.form, typed))


class Term(NamedTuple):
    parts: list[Part]
    english: str
    tag: str | None
    sense: int


def _plain(form: str) -> str:
    return modern(form.lower().strip("-"))


class Glossary:
    def __init__(self, path: str | PathLike[str], romanian: Romanian) -> None:
        self._romanian, self._wordnet = romanian, romanian.wordnet
        self._terms: dict[str, list[Term]] = defaultdict(list)  # by the first word's bare form and lemmas
        seen: dict[object, tuple[int, str]] = {}
        for line, cells in _rows(Path(path)):
            try:
                term = self._term(cells)
            except ValueError as error:
                raise WsdappsError(f"{path}, line {line}: {error}") from None
            earlier, english = seen.setdefault((*term.parts, term.tag), (line, term.english))
            if english != term.english:
                raise WsdappsError(
                    f"{path}, line {line}: line {earlier} already translates this term; keep one of the two."
                )
            for key in {bare(term.parts[0].form), *term.parts[0].lemmas}:
                self._terms[key].append(term)

    def _term(self, cells: list[str]) -> Term:
        romanian, english, third, *extra = *(" ".join(clean(cell).split()) for cell in cells), "", ""
        if not romanian or not english or any(extra) or len(romanian + english) > 2 * MOST_CHARACTERS:
            raise ValueError("a row needs a Romanian term, its English, and at most a part of speech or sense key.")
        tag, sense = TAG_NAMES.get(third.lower().rstrip(".")), self._wordnet.find_sense(third)
        if third and tag is None and sense < 0:
            raise ValueError(f"{third!r} is neither a part of speech (noun, verb, adj, adv) nor a WordNet sense key.")
        if sense >= 0:
            tag = UNIVERSAL_TAG[self._wordnet.pos(self._wordnet.synset_of[sense])]
        # Dictionaries list a verb as "a merge" or "a-și da seama", and its English as "to go".
        if infinitive := re.match(r"a(?: se|-[șs]i)? (?=\w)", romanian) if tag in (None, "VERB") else None:
            [rest] = self._romanian.lattices(romanian[infinitive.end() :], whole=True)
            if any(candidate.tag == "VERB" for candidate in rest.untagged[0].candidates):
                romanian, tag, english = rest.text, "VERB", english.removeprefix("to ")
        [lattice] = self._romanian.lattices(romanian, whole=True)
        if not lattice.slots:
            raise ValueError("the Romanian term has no letters.")
        return Term([self._part(slot, len(lattice.slots) > 1) for slot in lattice.untagged], english, tag, sense)

    def _part(self, slot: Slot, in_phrase: bool) -> Part:
        form = _plain(slot.form)
        lemmas = {c.lemma.lower() for c in slot.candidates if c.tag in WORDNET_POS}
        own = {lemma for lemma in lemmas if bare(lemma) == bare(form) and could_spell(form, lemma)}
        own = {form} & own or own
        # A term given in an inflected form (ochelari, știri) stands for that form alone.
        return Part(form, frozenset(own or (lemmas if in_phrase else ())))

    def applied(self, lattice: Lattice, decided: list[Decision]) -> list[Decision]:
        words, decisions, position = lattice.untagged, decided.copy(), 0
        while position < len(words):
            ours = decisions[position]
            if ours.source in ("overlap", "activation"):  # these judge senses; the tagger knows words
                ours = by_prior(lattice.slots[position])
            chosen = ours.candidate
            keys = {bare(_plain(words[position].form)), *self._lemmas(words[position])}
            terms = [
                term
                for key in sorted(keys)
                for term in self._terms.get(key, ())
                if self._fits(term, words, position, chosen)
            ]
            if terms:
                term = max(
                    terms,
                    key=lambda term: (
                        len(term.parts),
                        term.tag is not None,
                        term.parts[0].is_spelled_by(words[position]),
                    ),
                )
                last = position + max(decisions[position].candidate.covers, default=0)
                for place in range(position + len(term.parts), last + 1):  # words of an idiom that the term undid
                    decisions[place] = by_prior(words[place])
                decisions[position] = self._decision(term, lattice.slots[position], ours)
            position += 1 + max(decisions[position].candidate.covers, default=0) * (
                bool(terms) or chosen.covers[:1] == (1,)
            )
        return decisions

    def _lemmas(self, slot: Slot) -> set[str]:
        lemmas = {candidate.lemma.lower() for candidate in slot.candidates}
        if slot.candidates[0].kind in ("unknown", "name"):  # the user may know words that we do not
            lemmas |= regular_lemmas(_plain(slot.form))
        return lemmas

    def _fits(self, term: Term, words: Sequence[Slot], position: int, chosen: Candidate) -> bool:
        if len(term.parts) > 1:
            ahead = words[position : position + len(term.parts)]
            return len(ahead) == len(term.parts) and all(
                part.is_spelled_by(slot) or part.lemmas & self._lemmas(slot)
                for part, slot in zip(term.parts, ahead, strict=True)
            )
        [part] = term.parts
        if chosen.kind in ("unknown", "name"):
            return part.is_spelled_by(words[position]) or bool(
                {part.form, *part.lemmas} & self._lemmas(words[position])
            )
        # The context still says which word this is: an entry for sare, salt, leaves "pisica sare" jumping.
        is_word = (
            chosen.lemma.lower() in part.lemmas
            if part.lemmas
            else part.is_spelled_by(words[position]) and not chosen.covers
        )
        return is_word and term.tag in (None, chosen.tag, "NOUN" if chosen.tag == "PROPN" else None)

    def _decision(self, term: Term, slot: Slot, ours: Decision) -> Decision:
        chosen = ours.candidate
        lemma = (
            chosen.lemma if len(term.parts) == 1 and chosen.kind != "unknown" else " ".join(p.form for p in term.parts)
        )
        tag = term.tag or (chosen.tag if chosen.tag != "X" else "NOUN")
        known = [
            c.sense
            for c in (chosen, *(rival for rival, _ in ours.alternatives), *slot.candidates)
            if c.gloss == term.english
        ]
        listed = self._wordnet.senses(term.english.lower().replace(" ", "_"), WORDNET_POS.get(tag, "-"))
        sense = term.sense if term.sense >= 0 else next(iter(known + listed), -1)
        synset = self._wordnet.synset_of[sense] if sense >= 0 else -1
        covers = tuple(range(1, len(term.parts)))
        candidate = Candidate(
            lemma, tag, "glossary", term.english, sense, synset, covers, chosen.grammar * (not covers)
        )
        overruled = ((chosen, 0.0),) * (chosen.gloss != term.english and chosen.kind == "content")
        return Decision(candidate, 1.0, "glossary", overruled)


def regular_lemmas(form: str) -> set[str]:
    """What a form of a regular noun or verb could come from."""
    endings = (
        "ul ului uri urile urilor i ii ilor e ele elor ei a le lor ez ezi ează esc ește at it ă -ul -ului -uri -urile"
    )
    stems = {form.removesuffix(ending) for ending in endings.split()}
    return {stem + ending for stem in stems if len(stem) > 2 for ending in ("", "ă", "e", "a", "i")}


def _rows(path: Path) -> list[tuple[int, list[str]]]:
    """Under a heading row, columns go by name and others are the user's notes. Whatever is above it is a title."""
    rows = spreadsheet_rows(read_text(path, "romanian"), str(path))
    for place, (line, heading) in enumerate(rows[:5]):
        names = [bare(clean(cell)).lower().replace("_", " ") for cell in heading]
        romanian, english, facts = ([names.index(name) for name in role if name in names] for role in HEADINGS)
        if romanian and english:
            padded = ((number, cells + [""] * len(names)) for number, cells in rows[place + 1 :] if cells != heading)
            return [
                (n, [row[romanian[0]], row[english[0]], next(filter(None, map(row.__getitem__, facts)), "")])
                for n, row in padded
            ]
        if facts and (romanian or english):
            raise WsdappsError(f"{path}, line {line}: the heading row needs the columns Romanian and English.")
    return rows
