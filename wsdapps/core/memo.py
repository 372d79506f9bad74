"""A bounded cache for work that every word of a text asks for."""

from collections.abc import Callable
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


class _Memo(dict[K, V]):
    def __init__(self, make: Callable[[K], V], capacity: int) -> None:
        self._make, self._capacity = make, capacity

    def __missing__(self, key: K) -> V:
        if len(self) >= self._capacity:
            self.clear()
        self[key] = value = self._make(key)
        return value


def memo(make: Callable[[K], V], capacity: int) -> Callable[[K], V]:
    """Like `lru_cache`, but it forgets everything when full: keeping an order takes a tenth of a fast method's run."""
    return _Memo(make, capacity).__getitem__
