"""A method from its name and options."""

from collections.abc import Callable

from wsdapps.core.errors import WsdappsError
from wsdapps.core.options import Measure, MethodName, check_choice
from wsdapps.lexicon.wordnet import Wordnet
from wsdapps.methods.base import Method
from wsdapps.methods.chad import Chad
from wsdapps.methods.context import Context, shipped_weights
from wsdapps.methods.cvi import Cvi
from wsdapps.methods.lesk import ExtendedLesk, Lesk, SimpleLesk

LESKS: dict[str, Callable[[Wordnet], Method]] = {"lesk": Lesk, "lesk-simple": SimpleLesk, "lesk-extended": ExtendedLesk}


def make_method(
    name: MethodName, wordnet: Wordnet, language: str, measure: Measure | None, height: int | None
) -> Method:
    check_choice("method", name, MethodName)
    for option, value, owner in (("measure", measure, "chad"), ("height", height, "cvi")):
        if value is not None and name != owner:
            raise WsdappsError(
                f"The option {option} belongs to the method {owner}; choose that method or leave it out."
            )
    if name == "context":
        return Context(wordnet, language, shipped_weights(language))
    if name == "chad":
        check_choice("measure", measure or "overlap", Measure)
        return Chad(wordnet, measure or "overlap")
    if name == "cvi":
        if height not in (None, 1, 2, 3):
            raise WsdappsError(f"A CVI network has height 1, 2 or 3, not {height}.")
        return Cvi(wordnet, height or 1)
    if name == "first":
        return Method()
    return LESKS[name](wordnet)
