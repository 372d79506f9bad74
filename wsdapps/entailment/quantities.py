"""Numbers and dates as the intervals that they stand for: *more than ten* is (10, ∞)."""

import re
from collections.abc import Callable
from math import inf

from wsdapps.entailment.units import Unit
from wsdapps.entailment.verdict import Span

SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
VALUES = {word: value for value, word in enumerate(SMALL.split())}
VALUES |= {
    word: 10 * tens for tens, word in enumerate("twenty thirty forty fifty sixty seventy eighty ninety".split(), 2)
}
SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
SUFFIXES = {"": 1, "k": 10**3, "m": 10**6, "bn": 10**9}
ORDINALS = {
    word: value
    for value, word in enumerate(
        "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth".split(), 1
    )
}
MONTHS = "january february march april may june july august september october november december".split()
SYMBOLS = {"%": "percent", "$": "dollar", "€": "euro", "£": "pound"}
# For each wording before a number: the interval, given the number and a tiny step.
BOUNDS: list[tuple[str, Callable[[float, float], tuple[float, float]]]] = [
    ("at least|no less than|no fewer than|not less than", lambda n, step: (n, inf)),
    ("at most|no more than|not more than|up to", lambda n, step: (-inf, n)),
    ("more than|over|above|greater than|after", lambda n, step: (n + step, inf)),
    ("less than|fewer than|under|below|before", lambda n, step: (-inf, n - step)),
    (
        "about|around|approximately|roughly",
        lambda n, step: (n, n) if is_year(n) else (n - abs(n) / 10, n + abs(n) / 10),
    ),
    ("nearly|almost", lambda n, step: (0.9 * n, n)),
    ("exactly|precisely|just|only", lambda n, step: (n, n)),
]
DIGITS = re.compile(r"(\d{1,3}(?:,\d{3}){1,5}|\d{1,18})(\.\d{1,9})?(k|m|bn|st|nd|rd|th|s)?")


def is_year(value: float) -> bool:
    return 1000 <= value <= 2100 and value == int(value)


def with_quantities(units: list[Unit], text: str, offset: int) -> list[Unit]:
    """The same units, with each number and the words that bound it joined into one."""
    found: list[Unit] = []
    place = 0
    while place < len(units):
        unit = units[place]
        value, length = _number(units, place)
        if date := re.fullmatch(r"(\d{4})-(0\d|1[0-2])-(\d\d)", unit.form):
            found.append(Unit(unit.span, unit.form, MONTHS[int(date[2]) - 1], "PROPN", "name"))
            found += [
                Unit(unit.span, unit.form, part, "NUM", "number", interval=(int(part),) * 2)
                for part in date.group(3, 1)
            ]
        elif value is None:
            found.append(_named(unit))
        else:
            found += _quantity(found, units[place : place + length], value, text, offset)
        place += length or 1
    return found


def _named(unit: Unit) -> Unit:
    if unit.form in SYMBOLS:
        unit.lemma, unit.kind, unit.tag = SYMBOLS[unit.form], "content", "NOUN"
    elif unit.span.text.istitle() and unit.tag in ("NOUN", "PROPN") and len(short := unit.form.rstrip(".")) >= 3:
        unit.lemma = next((month for month in MONTHS if short in (month[:3], month[:4], month)), unit.lemma)
    return unit


def _number(units: list[Unit], place: int) -> tuple[float | None, int]:
    """The value of the number that starts here, and how many units it takes."""
    first = units[place]
    if first.form in ORDINALS and first.tag == "ADJ":
        return ORDINALS[first.form], 1
    total, current, length = 0.0, None, 0
    for end, unit in enumerate(units[place : place + 12], 1):
        if unit.form in SCALES:
            scale = SCALES[unit.form]
            total, current = (total + (current or 1) * scale, 0.0) if scale > 100 else (total, (current or 1) * scale)
        elif (digits := DIGITS.fullmatch(unit.form)) and current is None:
            current = float(digits[1].replace(",", "") + (digits[2] or "")) * SUFFIXES.get(digits[3] or "", 1)
        elif unit.form in VALUES and (
            current is None or (current % (10 if VALUES[unit.form] < 10 else 100) == 0 and first.form.isalpha())
        ):
            current = (current or 0) + VALUES[unit.form]
        elif current is not None and (
            unit.form == "-" or (unit.form == "and" and units[place + end - 2].form in SCALES)
        ):
            continue
        else:
            break
        length = end
    is_pronoun = (
        first.form == "one" and length == 1 and (first.tag == "PRON" or (place > 0 and units[place - 1].form == "no"))
    )
    return (None, 0) if current is None or is_pronoun else (total + current, length)


def _quantity(before: list[Unit], words: list[Unit], value: float, text: str, offset: int) -> list[Unit]:
    """Takes the bounding words off the end of `before`."""
    start, symbol = words[0].span.start, []
    if before and before[-1].form in ("a", "half") and words[0].form in SCALES:
        start = before.pop().span.start
        if before and before[-1].form == "half":
            value, start = value / 2, before.pop().span.start
    if before and before[-1].form in "$€£":
        symbol = [before.pop()]
    if (
        before
        and before[-1].form in ("-", "−", "minus")
        and (before[-1].form == "minus" or before[-1].span.end == start)
        and not (before[1:] and before[-2].span.end == before[-1].span.start)
    ):
        value, start = -value, before.pop().span.start
    interval, wording = (value, value), ""
    if re.fullmatch(r"\d{3}0s", words[0].form):  # a decade
        interval = value, value + 9
    elif len(before) > 2 and before[-3].form == "between" and before[-2].interval and before[-1].form == "and":
        interval, start = (before[-2].interval[0], value), before[-3].span.start
        del before[-3:]
    tail = " ".join(unit.form for unit in before[-3:])
    for wordings, bounds in BOUNDS:
        if (match := re.search(rf"(?:^| )({wordings})$", tail)) and (
            is_year(value) or match[1] not in ("before", "after")
        ):
            interval, wording = bounds(value, 1e-6), match[1]
            start = before[-len(wording.split())].span.start
            del before[-len(wording.split()) :]
            break
    span = Span(text[start - offset : words[-1].span.end - offset], start, words[-1].span.end)
    return [Unit(span, wording or words[0].form, f"{interval}", "NUM", "number", interval=interval), *symbol]
