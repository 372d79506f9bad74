"""Trains the Romanian tagger on the treebanks, with and without diacritics."""

from training.romanian.treebank import treebank
from training.taggers.fitting import fit
from wsdapps.languages.romanian import Romanian
from wsdapps.lexicon.dictionary import builtin_dictionary
from wsdapps.lexicon.wordnet import builtin_wordnet


def main() -> None:
    romanian = Romanian(builtin_wordnet(), builtin_dictionary())
    both = zip(treebank(romanian, stripped=False), treebank(romanian, stripped=True), strict=True)
    fit("romanian", [sentence for pair in both for sentence in pair])


if __name__ == "__main__":
    main()
