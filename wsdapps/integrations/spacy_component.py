"""A spaCy component that sets `token._.sense`: `nlp.add_pipe("wsdapps")`. It needs the spacy extra."""

from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.tokens import Token as SpacyToken

from wsdapps.core.results import Sense
from wsdapps.disambiguation.disambiguator import Disambiguator

_KEY = "wsdapps.sense"


def _sense_of(token: SpacyToken) -> Sense | None:
    # Kept as plain values, so that a Doc still serialises.
    if not (fields := token.doc.user_data.get(f"{_KEY}.{token.idx}")):
        return None
    synset, key, tag, ili, lemmas, definition = fields
    return Sense(synset, key, tag, ili, tuple(lemmas), definition)


class SenseTagger:
    """Reads the document's text itself, so each token of a multiword entry gets the entry's sense."""

    def __init__(self, disambiguator: Disambiguator) -> None:
        self._disambiguator = disambiguator

    def __call__(self, doc: Doc) -> Doc:
        # Claimed on use, not on import: spaCy imports every installed component, wanted or not.
        SpacyToken.set_extension("sense", getter=_sense_of, force=True)
        for sentence in self._disambiguator.sentences(doc.text):
            for word in sentence.words:
                if sense := word.sense:
                    fields = sense.synset, sense.key, sense.tag, sense.ili, sense.lemmas, sense.definition
                    for token in doc.char_span(word.start, word.end, alignment_mode="expand") or ():
                        doc.user_data.setdefault(f"{_KEY}.{token.idx}", fields)
        return doc


@Language.factory("wsdapps", default_config={"method": "context", "wordnet": None}, assigns=["token._.sense"])
def make_component(nlp: Language, name: str, method: Any, wordnet: str | None) -> SenseTagger:
    return SenseTagger(Disambiguator(method, wordnet=wordnet))
