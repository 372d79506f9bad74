"""Trains the English tagger on SemCor."""

from training.english.semcor import semcor
from training.taggers.fitting import fit
from wsdapps.languages.english import English
from wsdapps.lexicon.wordnet import builtin_wordnet


def main() -> None:
    fit("english", list(semcor(English(builtin_wordnet()))))


if __name__ == "__main__":
    main()
