"""A sentence's decisions as translated words, each with its grammar and its standard spelling."""

from wsdapps.core.lattice import Candidate, Decision, Lattice
from wsdapps.core.results import NO_FEATURES, Features, Part, Sense, TranslatedAlternative, TranslatedWord
from wsdapps.core.spelling import bare
from wsdapps.disambiguation.analysis import entries
from wsdapps.disambiguation.presenter import presenter_for
from wsdapps.languages.romanian import Romanian
from wsdapps.languages.tokens import HYPHENS
from wsdapps.models.grammar import grammar

INFLECTED_PHRASES = ("VERB", "NOUN", "PROPN")  # their first word inflects, and gives them their grammar


def translated_words(romanian: Romanian, lattice: Lattice, decisions: list[Decision]) -> tuple[TranslatedWord, ...]:
    show, words = presenter_for(romanian, _alternative).show, []
    for first, last, decision, part_of in entries(decisions):
        chosen, (sense, alternatives) = decision.candidate, show(decision)
        start, end = lattice.starts[first], lattice.ends[last]
        if chosen.covers:
            spelling, parts = _phrase(lattice, decisions, range(first, last + 1), chosen)
            feats = parts[0].feats if chosen.tag in INFLECTED_PHRASES and part_of is None else NO_FEATURES
        else:
            (spelling, feats), parts = _analysed(lattice, first, chosen), ()
        words.append(
            TranslatedWord(
                _written(lattice, start, end),
                start,
                end,
                chosen.lemma,
                chosen.tag,
                sense,
                decision.confidence,
                decision.source,
                alternatives,
                part_of,
                chosen.gloss or None,
                decision.sense_confidence,
                spelling,
                feats,
                parts,
            )
        )
    return tuple(words)


def _phrase(
    lattice: Lattice, decisions: list[Decision], places: range, phrase: Candidate
) -> tuple[str, tuple[Part, ...]]:
    spelling, parts, head = "", list[Part](), phrase.lemma.partition(" ")[0]
    for place in places:
        slot, start, end = lattice.untagged[place], lattice.starts[place], lattice.ends[place]
        # The word's reading on its own: the phrase's head, or the one that the method would have chosen.
        likeliest = [c for c in (decisions[place].candidate, *slot.candidates) if c.lemma and not c.covers]
        heads = (c for c in likeliest if not parts and c.lemma == head and c.tag == phrase.tag)
        reading = next(heads, likeliest[0])
        standard, feats = _analysed(lattice, place, reading)
        is_joined = not parts or (parts[-1].end == start and (spelling[-1] == "-" or standard[0] == "-"))
        spelling += " " * (not is_joined) + standard
        parts.append(Part(_written(lattice, start, end), start, end, reading.lemma, feats))
    return spelling, tuple(parts)


def _analysed(lattice: Lattice, place: int, reading: Candidate) -> tuple[str, Features]:
    slot = lattice.untagged[place]
    if reading.kind in ("punctuation", "number") or reading.tag == "X" or lattice.grammar is None:
        return slot.form, NO_FEATURES
    word = slot.form.strip("-") or slot.form
    spellings = slot.spellings.get((reading.lemma, reading.tag)) or ((word.lower(), 1.0),)
    standard, feats = grammar().analyse(lattice.grammar[place], reading.lemma, reading.tag, spellings)
    standard = reading.lemma if standard.endswith("'") and reading.kind == "function" else standard  # da', dar
    if standard == word.lower() or reading.kind in ("name", "unknown"):
        standard = word
    elif word[0].isupper():
        standard = standard.upper() if word[1:].isupper() else standard.capitalize()
    # A clitic keeps the hyphen that joins it to its host; one that marked a lost letter goes.
    written = _written(lattice, lattice.starts[place], lattice.ends[place]) if bare(standard) == bare(word) else word
    return "-" * (written[0] in HYPHENS) + standard + "-" * (written[-1] in HYPHENS), feats


def _written(lattice: Lattice, start: int, end: int) -> str:
    return lattice.text[start - lattice.start : end - lattice.start]


def _alternative(candidate: Candidate, sense: Sense | None, confidence: float) -> TranslatedAlternative:
    return TranslatedAlternative(candidate.lemma, candidate.tag, sense, confidence, candidate.gloss or None)
