"""What disambiguation and translation return. All of it is frozen and picklable."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from msgspec import Struct

if TYPE_CHECKING:
    import wn


class Sense(Struct, frozen=True, gc=False):
    """One word in one synset."""

    synset: str
    key: str
    tag: str
    ili: str | None
    lemmas: tuple[str, ...]
    definition: str
