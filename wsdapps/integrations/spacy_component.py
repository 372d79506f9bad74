"""A spaCy component that sets `token._.sense`: `nlp.add_pipe("wsdapps")`. It needs the spacy extra."""

from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.tokens import Token as SpacyToken

from wsdapps.core.results import Sense
from wsdapps.disambiguation.disambiguator import Disambiguator


def _key(token: SpacyToken) -> Any:
    """spaCy's own key for a token's extension, which it moves when a Doc is cut, joined or retokenised."""
    return "._.", "sense", token.idx, None


def _sense_of(token: SpacyToken) -> Sense | None:
    # Kept as plain values, so that a Doc still serialises.
    if not (fields := token.doc.user_data.get(_key(token))):
        return None
    synset, key, tag, ili, lemmas, definition = fields
    return Sense(synset, key, tag, ili, tuple(lemmas), definition)


def _register() -> None:
    """Not on import: spaCy imports every installed component, wanted or not."""
    SpacyToken.set_extension("sense", getter=_sense_of, force=True)


class SenseTagger:
    """Reads the document's text itself, so each token of a multiword entry gets the entry's sense."""

    def __init__(self, disambiguator: Disambiguator) -> None:
        self._disambiguator = disambiguator

    def __call__(self, doc: Doc) -> Doc:
        _register()  # a pipeline that was unpickled has not been through the factory
        for token in doc:
            doc.user_data.pop(_key(token), None)
        for sentence in self._disambiguator.sentences(doc.text):
            for word in sentence.words:
                if sense := word.sense:
                    fields = sense.synset, sense.key, sense.tag, sense.ili, sense.lemmas, sense.definition
                    for token in doc.char_span(word.start, word.end, alignment_mode="expand") or ():
                        doc.user_data.setdefault(_key(token), fields)
        return doc


@Language.factory("wsdapps", default_config={"method": "context", "wordnet": None}, assigns=["token._.sense"])
def make_component(nlp: Language, name: str, method: Any, wordnet: str | None) -> SenseTagger:
    _register()
    return SenseTagger(Disambiguator(method, wordnet=wordnet))
