"""Every reading of every Romanian form.

simplemma lists one lemma for each form, so a form that two words share is missing from one of them:
*sare* is listed under *sări* (jump) and not under *sare* (salt). The forms that a lemma does keep show
its stems and its class, and from those the lost ones are put back.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping

from wsdapps.core.spelling import clean

Reading = tuple[str, str]  # lemma and tag
NOMINAL_ONLY = re.compile(r"(?:ul|ului|lor|ele|ile|ule)\Z")
SOFTENED = {"st": "ști", "t": "ți", "s": "și", "d": "zi"}


def all_readings(lemma_of: Mapping[str, str], known: Iterable[Reading]) -> dict[str, set[Reading]]:
    """Lower-case form to readings. `known` adds lemmas, and parts of speech, that come from dictionaries."""
    forms_of: dict[str, set[str]] = defaultdict(set)
    for form, lemma in lemma_of.items():
        if form[0].isalpha() and form[-1].isalpha():
            forms_of[clean(lemma)].add(clean(form).lower())
    listed = {form for forms in forms_of.values() for form in forms}
    tags_of: dict[str, set[str]] = defaultdict(set)
    for lemma, tag in known:
        tags_of[lemma].add(tag)

    readings: dict[str, set[Reading]] = defaultdict(set)
    for lemma in forms_of.keys() | tags_of.keys():
        forms = forms_of[lemma] | {lemma.lower()}
        for tag in _tags(lemma, forms, tags_of[lemma]):
            for form in _paradigm(lemma.lower(), tag, forms, listed):
                readings[form].add((lemma, tag))
    return readings


def _tags(lemma: str, forms: set[str], known: set[str]) -> set[str]:
    if lemma[0].isupper():
        return {"PROPN"}
    tags = set(known)
    if lemma[-1] in "aeiî" and any(form.endswith(("ând", "ind")) for form in forms):
        tags.add("VERB")
    masculine = any(form.endswith(("ul", "ului")) for form in forms)
    if masculine and any(form.endswith(("a", "ă", "ei")) for form in forms) and ("NOUN" not in tags or len(forms) > 7):
        tags.add("ADJ")
    elif not tags & {"NOUN", "ADJ"} and (not tags or any(map(NOMINAL_ONLY.search, forms))):
        tags.add("NOUN")
    if not known and re.search("(?:bil|ic|iv|os|al|ant|ent|ar|esc|tor)$", lemma):
        tags.add("ADJ")
    # Most adjectives serve as adverbs unchanged.
    return tags | {"ADV"} if "ADJ" in tags and not re.search("[aiu]t$", lemma) else tags


def _paradigm(lemma: str, tag: str, forms: set[str], listed: set[str]) -> set[str]:
    if tag not in ("NOUN", "PROPN", "VERB", "ADJ"):
        return {lemma}
    if tag == "VERB":
        return _verb_forms(lemma, {form for form in forms if not NOMINAL_ONLY.search(form)} | {lemma}, listed)
    if any(form.endswith(("ând", "ind")) for form in forms - {lemma}):  # shared with a verb
        forms = {form for form in forms if NOMINAL_ONLY.search(form)} | {lemma}
    return forms | _nominal_forms(lemma, tag, forms)


def _nominal_forms(lemma: str, tag: str, forms: set[str]) -> set[str]:
    if lemma.endswith("ie"):
        added = {lemma[:-1] + "a", lemma + "i"}
    elif lemma.endswith("ă"):
        added = {lemma[:-1] + "a"}
    elif lemma.endswith("e"):
        added = {lemma + "a"} if not forms & {lemma + "lui"} else {lemma + "le"}
    elif lemma.endswith("a"):
        added = {lemma[:-1] + "ei"} if tag == "PROPN" else {lemma + "ua"}
    else:
        added = {lemma.removesuffix("u") + ending for ending in ("ul", "ului")}
    if tag == "PROPN":
        return added

    plurals = {form[:-3] for form in forms if form.endswith(("elor", "ilor"))}
    plurals |= {form[:-2] for form in forms if form.endswith(("ele", "ile")) and form != lemma + "le"}
    if tag == "ADJ":
        feminines = {form[:-1] for form in forms if form.endswith(("a", "ă")) and not form.endswith(("ea", "ia"))}
        if lemma[-1] not in "aăeiu":
            feminines = feminines or {re.sub("os$", "oas", lemma)}
            plurals.add(_soften(lemma))
        added |= {stem + ending for stem in feminines for ending in ("ă", "a", "i" if stem[-1:] in "cg" else "e")}
    elif not plurals:
        stem = lemma.rstrip("ăeu")
        plurals = {stem[:-2] + "ări" if lemma.endswith("are") else stem + "i"} if lemma[-1] == "e" else set()
        plurals |= {stem + "e"} if lemma[-1] == "ă" else set()
    masculine = lemma[-1] not in "ăea" or lemma + "lui" in forms
    for plural in plurals:
        article = "i" if masculine and plural.endswith("i") and not plural.endswith("uri") else "le"
        added |= {plural, plural + article, plural + "lor"}
        if not masculine:
            added.add(plural + "i")  # the feminine genitive is built on the plural
    return added


def _verb_forms(lemma: str, forms: set[str], listed: set[str]) -> set[str]:
    root = re.sub("(?:ea|[aeiî])$", "", lemma)
    regular = {"a": "at", "i": "it", "î": "ât"}.get(lemma[-1]) if not lemma.endswith("ea") else None
    if regular or any(form.endswith(("ează", "ase")) for form in forms):
        participles = {root + regular if regular else lemma + "t"}
    else:
        # The pluperfect shows the participle of the irregular classes: ceruse, cerut; închisese, închis.
        participles = {form[:-2] + "t" for form in forms if form.endswith("use") and form + "se" not in forms}
        participles |= {form[:-3] for form in forms if form.endswith("sese")} - {root + "s"} & (forms | listed)
        participles |= {form for form in forms if form.endswith(("ut", "pt", "rt", "nt")) and form != root}
        participles |= {root + "t", root + "s"} & listed
    added = {form for stem in participles for form in (stem, stem + "ă", stem + "e", _soften(stem))}
    added |= {lemma + "ți", lemma + "m"}
    if not any(form.endswith(("ez", "ează", "eze", "esc", "ește", "ească", "ăsc", "ăște")) for form in forms):
        # The third persons differ in their last letter: poartă, poarte.
        stems = {form[:-1] for form in forms if form[-1] in "ăe" and len(form) <= len(lemma) + 1} | {root}
        short = {stem + ending for stem in stems for ending in "ăe"} | {root, _soften(root)}
        added |= {form for form in short if form in listed and len(form) > 2}
    if len(forms) == 1 and regular:  # a verb that only a dictionary lists
        endings = "ez ează eze ăm ând au ă" if regular == "at" else "esc ește ească ind ea eau"
        added |= {root + ending for ending in endings.split()} - listed
    return forms | added


def _soften(stem: str) -> str:
    """The stem with the ending -i, which changes the consonant before it."""
    ending = next((ending for ending in SOFTENED if stem.endswith(ending)), "")
    return stem.removesuffix(ending) + SOFTENED.get(ending, "i")
