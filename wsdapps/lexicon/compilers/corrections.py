"""Our own corrections to the learned Romanian dictionary: wrong glosses, missing ones, and the senses that fit."""

from wsdapps.core.lattice import WORDNET_POS
from wsdapps.lexicon.tables import LEXICONS, read_table
from wsdapps.lexicon.wordnet import Wordnet

Corrections = dict[tuple[str, str, str], str]  # lemma, tag and gloss to a verdict
WRONG, NEVER, NO_SENSE = "wrong", "never", "none"
RANK_POWER = -1.3  # how a weight falls with its place in one of our lists


def read_corrections() -> Corrections:
    return {
        (lemma, tag, gloss): verdict for lemma, tag, gloss, verdict in read_table(LEXICONS / "romanian-corrections.tsv")
    }


def corrected_senses(learned: list[list[str]], corrections: Corrections, wordnet: Wordnet) -> dict[str, list[str]]:
    """The rows that `Dictionary.senses` reads. Sense numbers count in the entry that the gloss was given."""
    rows = {(lemma, tag, gloss): rest for lemma, tag, gloss, *rest in learned}
    for (lemma, tag, gloss), verdict in corrections.items():
        english, pos, _ = rows.get((lemma, tag, gloss), (gloss, WORDNET_POS.get(tag, "-"), ""))
        if verdict == NO_SENSE:
            rows[lemma, tag, gloss] = [english, "-", ""]
        elif verdict[0].isdigit():
            senses = dict(enumerate(wordnet.senses(english.lower().replace(" ", "_"), pos), 1))
            fitting = [senses[number] for number in map(int, verdict.split(",")) if number in senses]
            shares = (
                f"{wordnet.ilis[wordnet.synset_of[s]]}:{rank**RANK_POWER:.2g}" for rank, s in enumerate(fitting, 1)
            )
            rows[lemma, tag, gloss] = [english, pos, " ".join(shares)]
    return {"\t".join(key): ["\t".join(row)] for key, row in rows.items()}
