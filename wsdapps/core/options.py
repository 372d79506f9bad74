"""The names that options take, shared by the library and the command."""

from typing import Any, Literal, get_args

from wsdapps.core.errors import WsdappsError

MethodName = Literal["context", "first", "lesk", "lesk-simple", "lesk-extended", "cvi", "chad"]
Measure = Literal["dice", "jaccard", "overlap"]
WordClass = Literal["all", "verbs", "nouns"]
EntailmentMethod = Literal["combined", "alignment", "synsets"]


def check_choice(option: str, value: object, choices: Any) -> None:
    if value not in get_args(choices):
        raise WsdappsError(f"Unknown {option} {value!r}; choose from {', '.join(get_args(choices))}.")
