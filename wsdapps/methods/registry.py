"""A method from its name and options."""

from collections.abc import Callable
from functools import cache
from typing import Protocol

from wsdapps.core.errors import WsdappsError
from wsdapps.core.options import Measure, MethodName, check_choice
from wsdapps.lexicon.wordnet import Wordnet
from wsdapps.methods.base import Method
from wsdapps.methods.chad import Chad
from wsdapps.methods.context import Context
from wsdapps.methods.cvi import Cvi
from wsdapps.methods.lesk import ExtendedLesk, Lesk, SimpleLesk
from wsdapps.models.reader import Reader

LESKS: dict[str, Callable[[Wordnet, int], Method]] = {
    "lesk": Lesk,
    "lesk-simple": SimpleLesk,
    "lesk-extended": ExtendedLesk,
}


class Source(Protocol):
    """All that a method needs of whatever builds its lattices."""

    wordnet: Wordnet
    cached_forms: int

    @property
    def reader(self) -> Reader: ...


@cache  # so that one call after another finds the method's caches warm
def make_method(name: MethodName, source: Source, measure: Measure | None, height: int | None) -> Method:
    wordnet, cached_slots = source.wordnet, source.cached_forms
    check_choice("method", name, MethodName)
    for option, value, owner in (("measure", measure, "chad"), ("height", height, "cvi")):
        if value is not None and name != owner:
            raise WsdappsError(
                f"The option {option} belongs to the method {owner}; choose that method or leave it out."
            )
    if name == "context":
        return Context(source.reader, cached_slots)
    if name == "chad":
        check_choice("measure", measure or "overlap", Measure)
        return Chad(wordnet, cached_slots, measure or "overlap")
    if name == "cvi":
        if height not in (None, 1, 2, 3):
            raise WsdappsError(f"A CVI network has height 1, 2 or 3, not {height}.")
        return Cvi(wordnet, cached_slots, height or 1)
    if name == "first":
        return Method(cached_slots)
    return LESKS[name](wordnet, cached_slots)
