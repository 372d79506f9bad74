"""wsdapps knows which sense each word has.

Names are imported on first use, so that `import wsdapps` and `wsdapps --help` stay instant.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from wsdapps.core.errors import WsdappsError
    from wsdapps.core.results import (
        Alternative,
        Document,
        Sense,
        Sentence,
        Token,
        TranslatedSentence,
        TranslatedWord,
        Word,
    )
    from wsdapps.disambiguation.disambiguator import Disambiguator
    from wsdapps.disambiguation.lookup import Meaning, senses
    from wsdapps.entailment.checker import EntailmentChecker
    from wsdapps.entailment.verdict import Link, Verdict
    from wsdapps.shortcuts import disambiguate, entail, translate
    from wsdapps.translation.translator import Translator

__all__ = [
    "Alternative",
    "Disambiguator",
    "Document",
    "EntailmentChecker",
    "Link",
    "Meaning",
    "Sense",
    "Sentence",
    "Token",
    "TranslatedSentence",
    "TranslatedWord",
    "Translator",
    "Verdict",
    "Word",
    "WsdappsError",
    "disambiguate",
    "entail",
    "senses",
    "translate",
]
_HOMES = """core.errors core.results disambiguation.disambiguator translation.translator disambiguation.lookup
entailment.verdict entailment.checker shortcuts"""


def __getattr__(name: str) -> Any:
    for home in _HOMES.split() if name in __all__ else ():
        if found := getattr(import_module(f"wsdapps.{home}"), name, None):
            globals()[name] = found
            return found
    raise AttributeError(f"module 'wsdapps' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
