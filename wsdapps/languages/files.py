"""A user's file as text, with the one repair that needs a dictionary."""

from functools import partial
from pathlib import Path

from wsdapps.inputs.documents.blocks import Extract
from wsdapps.inputs.documents.formats import read_document
from wsdapps.languages.tokens import Pieces, rejoined
from wsdapps.lexicon.dictionary import builtin_dictionary
from wsdapps.lexicon.wordnet import builtin_wordnet


def read_file(path: Path, language: str, encoding: str | None = None) -> Extract:
    return read_document(path, language, encoding, partial(rejoined, split=partial(_split, language)))


def _split(language: str, run: str) -> Pieces:
    """By our own lexicons, so that a file's text, and offsets in it, depend on no option."""
    if language == "english":
        from wsdapps.languages.english import english_for

        return english_for(builtin_wordnet()).split(run)
    from wsdapps.languages.romanian import romanian_for

    return romanian_for(builtin_wordnet(), builtin_dictionary()).split(run)
