"""What a Romanian word's ending says, given its lemma."""

import re
from typing import NamedTuple

from wsdapps.lexicon.dictionary import Dictionary


class Nominal(NamedTuple):
    plural: bool = False
    definite: bool = False
    genitive: bool = False


class Verbal(NamedTuple):
    form: str  # present, past, imperfect, pluperfect, participle or gerund
    person: str = ""  # 1s to 3p; "1s/3p" where the ending does not tell those two apart


def nominal(spelling: str, lemma: str, dictionary: Dictionary) -> Nominal:
    """The article is a suffix: carte, cartea, cărții (of the book), cărți, cărțile, cărților."""
    lemma = lemma.lower()
    if spelling == lemma:
        return Nominal()
    if spelling.endswith("lor"):
        return Nominal(True, True, True)
    if spelling.endswith("lui"):
        return Nominal(False, True, True)
    if spelling.endswith(("ul", "ăl")) or (spelling == lemma + "le" and lemma.endswith("e")):
        return Nominal(definite=True)
    if spelling.endswith("le") and not _is_bare_plural(spelling, lemma):
        return Nominal(True, True)
    if spelling.endswith("a"):
        return Nominal(definite=not spelling.endswith("rea") or not lemma.endswith("u"))  # but grea, rea
    if spelling.endswith("ă"):
        return Nominal(plural=lemma == "ou")  # ouă is the one plural in -ă
    masculine_in_e = any(form.lemma == lemma for form in dictionary.forms(lemma + "lui"))
    if ((lemma[-1] in "ăae" and not masculine_in_e) or lemma == "zi") and spelling.endswith(("ei", "ii")):
        is_plural = spelling in (lemma[:-1], lemma[:-1] + "i")  # femei, stații
        return Nominal(plural=True) if is_plural else Nominal(False, True, True)
    if spelling.endswith("ei") and not lemma.endswith(("u", "l")):  # a feminine adjective
        return Nominal(False, True, True)
    stem_ends_in_i = lemma.endswith(("iu", "il", "i"))  # fii, copii
    return Nominal(True, spelling.endswith("iii" if stem_ends_in_i else "ii"))


def _is_bare_plural(spelling: str, lemma: str) -> bool:
    """In școlile and stelele -le is the article; in sale, stele and zile it is not."""
    return (lemma.rstrip("ăe").endswith("l") and len(spelling) <= len(lemma) + 1) or spelling in (
        lemma[:-1] + "le",
        "zile",
    )


PERSONS = {"m": "1s", "i": "2s", "și": "2s", "": "3s", "răm": "1p", "ți": "2p", "u": "3p", "ră": "3p"}
IRREGULAR = {
    "am": "1s",
    "ai": "2s",
    "au": "3p",
    "vreau": "1s",
    "vor": "3p",
    "vrea": "3s",
    "ia": "3s",
    "bea": "3s",
    "dea": "3s",
    "stea": "3s",
}


def verbal(spelling: str, lemma: str, dictionary: Dictionary) -> Verbal:
    root = re.sub("(?:ea|[aeiî])$", "", lemma)
    if spelling in IRREGULAR:
        return Verbal("present", IRREGULAR[spelling])
    if re.search("[âi]ndu?$", spelling) and len(spelling) > len(root) + 1:
        return Verbal("gerund")
    if len(spelling) > len(root) + 2 and (match := re.search("se(m|și|răm|ră|)$", spelling)):
        return Verbal("pluperfect", PERSONS[match[1]])
    if _is_participle(spelling, lemma, root):
        return Verbal("participle")
    if lemma not in ("da", "sta", "lua", "bea") or len(spelling) > 4:
        match = re.search("a(m|i|u|)$", spelling) or re.search("(?<=[ei])a(ți)$", spelling)
        if match:
            return Verbal("imperfect", PERSONS[match[1]])
    if spelling.endswith(("ară", "iră", "ură", "seră")) and len(spelling) >= len(root) + 3:
        return Verbal("past", "3p")
    has_suffix = any(form.lemma == lemma for form in dictionary.forms(root + "ează"))
    if (
        (spelling == root + "ă" and has_suffix)
        or (spelling == lemma and lemma[-1] in "iî")
        or spelling in (root + "u", root[:-1] + "se")
    ):
        return (
            Verbal("past", "3s")
            if spelling not in ("știi", "știu", "scriu", "aflu", "intru")
            else Verbal("present", "1s")
        )
    if (spelling.endswith("m") and not root.endswith("m")) or spelling.endswith(("măm", "mim", "mem")):
        return Verbal("present", "1p")
    if spelling.endswith("ți") and len(spelling) > len(root) + 1:
        return Verbal("present", "2p")
    if spelling[-1] in "iăe":
        return Verbal("present", "2s" if spelling[-1] == "i" else "3s")
    return Verbal("present", "1s" if lemma.endswith("a") and not lemma.endswith("ea") and len(lemma) > 3 else "1s/3p")


def _is_participle(spelling: str, lemma: str, root: str) -> bool:
    stem = re.sub("[ăe]$", "", re.sub("și$", "s", re.sub("ți$", "t", spelling)))
    if lemma[-1] in "aiî" and not lemma.endswith("ea"):
        return stem == root + {"a": "at", "i": "it", "î": "ât"}[lemma[-1]]
    same_end = stem[-1:] == root[-1:] and len(stem) <= len(root)  # pot, scot, cos
    return stem.endswith(("ut", "s", "pt", "rt", "nt")) and not same_end
