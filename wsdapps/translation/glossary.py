"""The user's own glossary. It is applied after the method has decided, so it wins under every method."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache, reduce
from typing import NamedTuple

from wsdapps.core.errors import WsdappsError
from wsdapps.core.lattice import TAGS, UNIVERSAL_TAG, WORDNET_POS, Candidate, Decision, Lattice, Slot, by_prior
from wsdapps.core.spelling import bare, could_spell, modern
from wsdapps.inputs.glossaries import GlossaryRow, GlossaryRows
from wsdapps.languages.identify import english_or_romanian
from wsdapps.languages.romanian import Romanian

TAG_NAMES = {tag.lower(): tag for tag in TAGS} | UNIVERSAL_TAG | {"adjective": "ADJ", "adverb": "ADV", "name": "PROPN"}
TAG_NAMES |= {"substantiv": "NOUN", "adjectiv": "ADJ", "preposition": "ADP", "pronoun": "PRON", "conjunction": "CCONJ"}
# What word lists put beside a term: copil (m), (a) merge, a (se) duce, copil, -i, casă, s.f.
_NOTES = re.compile(r"\([^()]*\)|\[[^][]*\]|(?:, ?(?:-\w+|(?:s\. ?)?[mfn]\.?|pl\.?))+$")
_SEVERAL_TERMS = re.compile(r"[^\W\d]{3} ?[/;|=] ?[^\W\d]{3}")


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
    order: int  # of its row


@dataclass
class Branch:
    """The terms that begin with the same words. A text follows only the branches that it spells."""

    terms: list[Term] = field(default_factory=list)  # those that end here
    next: dict[str, dict[Part, "Branch"]] = field(default_factory=dict)  # by the next word's bare form and lemmas

    def grown(self, part: Part) -> "Branch":
        branch = self.next.get(bare(part.form), {}).get(part) or Branch()
        for key in (bare(part.form), *part.lemmas):
            self.next.setdefault(key, {})[part] = branch
        return branch


def _plain(form: str) -> str:
    return modern(form.lower().strip("-"))


class Glossary:
    def __init__(self, source: GlossaryRows, romanian: Romanian) -> None:
        self._romanian, self._wordnet = romanian, romanian.wordnet
        self._root = Branch()
        seen: dict[object, GlossaryRow] = {}
        for order, row in enumerate(source.rows):
            try:
                term = self._term(row, order)
            except ValueError as error:
                raise WsdappsError(f"{source.name}, {row.place}: {error}") from None
            earlier = seen.setdefault((*term.parts, term.tag), row)
            if earlier.english.removeprefix("to ") != row.english.removeprefix("to "):
                raise WsdappsError(
                    f"{source.name}, {row.place}: {earlier.place} already translates this term; keep one of the two."
                )
            reduce(Branch.grown, term.parts, self._root).terms.append(term)
        _check_order(source)

    def _term(self, row: GlossaryRow, order: int) -> Term:
        romanian, english, third = " ".join(_NOTES.sub("", row.romanian).split()), row.english, row.fact
        if _SEVERAL_TERMS.search(romanian) and not _SEVERAL_TERMS.search(english):
            raise ValueError(f"{romanian!r} is several Romanian terms; give each a row of its own.")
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
        return Term([self._part(slot, len(lattice.slots) > 1) for slot in lattice.untagged], english, tag, sense, order)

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
            if terms := self._terms_at(words, position, chosen):
                term = max(
                    terms,
                    key=lambda term: (
                        len(term.parts),
                        term.tag is not None,
                        term.parts[0].is_spelled_by(words[position]),
                        -term.order,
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

    def _terms_at(self, words: Sequence[Slot], position: int, chosen: Candidate) -> list[Term]:
        found: list[Term] = []
        branches = [self._root]
        for place in range(position, len(words)):
            slot, lemmas = words[place], self._lemmas(words[place])
            keys = {bare(_plain(slot.form)), *lemmas}
            steps = {id(b): (part, b) for at in branches for key in keys for part, b in at.next.get(key, {}).items()}
            branches = [branch for part, branch in steps.values() if part.is_spelled_by(slot) or part.lemmas & lemmas]
            if place == position:
                found += [
                    term for _, branch in steps.values() for term in branch.terms if self._fits(term, slot, chosen)
                ]
            else:
                found += [term for branch in branches for term in branch.terms]
            if not any(branch.next for branch in branches):
                break
        return found

    def _fits(self, term: Term, slot: Slot, chosen: Candidate) -> bool:
        """Whether a term of one word is the word that was chosen here."""
        [part] = term.parts
        if chosen.kind in ("unknown", "name"):
            return part.is_spelled_by(slot) or bool({part.form, *part.lemmas} & self._lemmas(slot))
        # The context still says which word this is: an entry for sare, salt, leaves "pisica sare" jumping.
        is_word = chosen.lemma.lower() in part.lemmas if part.lemmas else part.is_spelled_by(slot) and not chosen.covers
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
        candidate = Candidate(lemma, tag, "glossary", term.english, sense, synset, covers)
        overruled = ((chosen, 0.0),) * (chosen.gloss != term.english and chosen.kind == "content")
        return Decision(candidate, 1.0, "glossary", overruled)


def regular_lemmas(form: str) -> set[str]:
    """What a form of a regular noun or verb could come from."""
    endings = (
        "ul ului uri urile urilor i ii ilor e ele elor ei a le lor ez ezi ează esc ește at it ă -ul -ului -uri -urile"
    )
    stems = {form.removesuffix(ending) for ending in endings.split()}
    return {stem + ending for stem in stems if len(stem) > 2 for ending in ("", "ă", "e", "a", "i")}


def _check_order(source: GlossaryRows) -> None:
    """With its columns swapped, a glossary would match nothing and say nothing."""
    rows = source.rows[:100]
    columns = ("\n".join(row.romanian for row in rows), "\n".join(row.english for row in rows))
    if [english_or_romanian(column.lower()) for column in columns] == ["english", "romanian"]:
        raise WsdappsError(
            f"{source.name}, {rows[0].place}: English seems to come first; "
            "put Romanian first, or add a heading row that names the columns."
        )


# A worker is sent the settings again with each task.
glossary_for = lru_cache(4)(Glossary)
