"""A decision's sense and alternatives, as results give them."""

from collections.abc import Callable
from functools import cache
from typing import Generic, TypeVar

from wsdapps.core.lattice import Candidate, Decision
from wsdapps.core.memo import memo
from wsdapps.core.results import Alternative, Sense
from wsdapps.languages.base import Language

A = TypeVar("A", bound=Alternative)


class Presenter(Generic[A]):
    def __init__(self, language: Language, alternative: Callable[[Candidate, Sense | None, float], A]) -> None:
        self._sense_of, self._alternative = language.sense_of, alternative
        self.show = memo(self._show, language.cached_forms)

    def _show(self, decision: Decision) -> tuple[Sense | None, tuple[A, ...]]:
        sense_of, alternative = self._sense_of, self._alternative
        alternatives = [alternative(rival, sense_of(rival), share) for rival, share in decision.alternatives]
        return sense_of(decision.candidate), tuple(alternatives)


@cache
def presenter_for(language: Language, alternative: Callable[[Candidate, Sense | None, float], A]) -> Presenter[A]:
    return Presenter(language, alternative)
