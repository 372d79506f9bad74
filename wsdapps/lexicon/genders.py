"""Romanian nouns' own genders: Masc, Fem or Neut."""

from functools import cache

from wsdapps.lexicon.tables import LEXICONS, read_table


def genders_of(lemma: str, english: str = "") -> list[str]:
    """None for a noun that is not listed. Homonyms have several, unless their English tells: măr, apple or tree."""
    return (_table().get((lemma, english)) or _table().get((lemma, ""), "")).split()


@cache
def _table() -> dict[tuple[str, str], str]:
    return {(lemma, english): genders for lemma, english, genders in read_table(LEXICONS / "romanian-genders.tsv.xz")}
