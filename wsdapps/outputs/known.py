"""`--known`: from the entries that a reader lists to the headwords that views leave out."""

import re
from collections import defaultdict
from pathlib import Path

from wsdapps.core.errors import WsdappsError
from wsdapps.core.spelling import could_spell, modern
from wsdapps.inputs.known import read_known
from wsdapps.lexicon.dictionary import builtin_dictionary

FORMATS = ("rich", "html", "csv", "anki")  # the others are a record of every word
LIKELY = 0.05  # of a spelling's uses; masa is also a rare verb, but whoever lists it means masă
# Word lists give a verb as "a merge" or "a-și aminti", and a noun as "un copil".
_OPENING = {"romanian": re.compile(r"^(?:a(?: se|-[șs]i)?|un|o) "), "english": re.compile("^to ")}


def known_headwords(path: Path | None, language: str, format: str) -> tuple[str, ...]:
    """Sorted, so that the same list is the same setting."""
    if path is None:
        return ()
    if format not in FORMATS:
        raise WsdappsError(f"--format {format} keeps every word; --known is for {', '.join(FORMATS)}.")
    known = set(read_known(path, language))
    known |= {_OPENING[language].sub("", entry) for entry in known}
    if language == "romanian":
        known |= {lemma for entry in known for lemma in _lemmas(entry)}
    return tuple(sorted(known))


def _lemmas(entry: str) -> set[str]:
    """A dictionary form stands for itself alone (sare is not a sări); anything else for what it likely spells."""
    counts: dict[str, float] = defaultdict(float)
    for typed in {entry, modern(entry)}:
        for form in builtin_dictionary().forms(typed):
            if could_spell(typed, form.spelling) and form.tag != "PROPN":
                counts[form.lemma.lower()] += form.frequency
    likely = {lemma for lemma, count in counts.items() if count >= LIKELY * sum(counts.values())}
    return set() if entry in likely else likely
