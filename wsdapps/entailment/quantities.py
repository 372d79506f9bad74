"""Quantities as the intervals that they stand for, with their units: *more than ten minutes* is (10, ∞) minute."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from math import inf, isclose
from typing import Any, Literal, NamedTuple

from wsdapps.lexicon.stopwords import STOPWORDS

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
seventeen eighteen nineteen""".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
VALUES = {word: value for value, word in enumerate(_SMALL)} | {word: 10 * n for n, word in enumerate(_TENS, 2)}
SCALES = {"dozen": 12, "hundred": 100, "thousand": 1e3, "million": 1e6, "billion": 1e9, "trillion": 1e12}
SHORT_SCALES = {"k": 1e3, "m": 1e6, "mn": 1e6, "b": 1e9, "bn": 1e9, "tn": 1e12}
PARTS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "tenth": 10}
SIGNS = {"$": "dollar", "€": "euro", "£": "pound", "¥": "yen", "%": "percent", "per cent": "percent"}
Bound = Literal["", "exactly", "at least", "at most", "more than", "less than", "about", "nearly", "between"]
WORDINGS: dict[Bound, str] = {
    "at least": "at least|no less than|no fewer than|not less than",
    "at most": "at most|no more than|not more than|up to",
    "more than": r"more than|over|above|greater than|after(?= [12]\d{3}\b)",
    "less than": r"less than|fewer than|under|below|before(?= [12]\d{3}\b)",
    "about": "about|around|approximately|roughly",
    "nearly": "nearly|almost",
    "exactly": "exactly|precisely",
}
# What people measure. Pint would also read "cats" as hundredths of an atmosphere.
MEASURES = "metre metre**2 litre gram second metre/second kelvin watt joule hertz".split()
STEP = 1e-6  # of a value: what parts "more than" from "at least"

_SCALE, _DIGIT = "|".join(SCALES), "|".join(_SMALL[1:10])
_WORD = rf"(?:(?:{'|'.join(_TENS)})(?:[- ](?:{_DIGIT}))?|{'|'.join(_SMALL)})\b"
AMOUNT = re.compile(
    rf"""(?<![\w.,:/])(?<!\w[-–])(?:
      (?P<hour>[012]?\d)(?:[:.](?P<minute>[0-5]\d))?\ ?(?P<half>[ap])(?:m\b|\.m\b\.?)
    | (?P<hour24>[012]?\d):(?P<minute24>[0-5]\d)(?![:\d])
    | (?P<decade>[12]\d\d0)s\b
    | (?:(?P<parts>a|{_DIGIT})[- ])?(?P<part>{"|".join(PARTS)})s?(?=\ of\b)
    | (?P<minus>[-−]|minus\ )?(?P<currency>[$€£¥])?
      (?P<number>(?:(?:\d{{1,3}}(?:,\d{{3}}){{1,5}}|\d{{1,18}})(?:\.\d{{1,9}})?(?![-–.,:/]?\d)|{_WORD}
                   |half\ an?\b|an?(?=\ (?:{_SCALE})\b))
                 (?:\ and\ a\ half\b)?(?:[ -](?:{_SCALE})\b(?:\ (?:and\ )?{_WORD}(?!\ (?:{_SCALE})\ and))?){{0,4}})
      (?:(?P<scale>(?(currency)(?:{"|".join(SHORT_SCALES)})|(?-i:k|M|bn)))\b|(?<=\d)(?:st|nd|rd|th)\b)?
    )""",
    re.VERBOSE | re.IGNORECASE,
)
UNIT = re.compile(r"[ -]?(%|per cent\b|°[CF]\b|[^\W\d_]{1,20}(?:/[a-z]{1,6})?\b)")
BOUND = re.compile(rf"\b(?:{'|'.join(f'({wordings})' for wordings in WORDINGS.values())}) (?:the )?", re.IGNORECASE)


class Quantity(NamedTuple):
    start: int
    end: int
    low: float
    high: float
    unit: str = ""
    bound: Bound = ""

    @property
    def is_point(self) -> bool:
        return self.low == self.high

    @property
    def is_year(self) -> bool:
        return 1000 <= self.low <= 2100 and not self.unit


def quantities(text: str) -> list[Quantity]:
    bounds = {match.end(): match for match in BOUND.finditer(text)}
    found: list[Quantity] = []
    for amount in _amounts(text):
        last = found[-1] if found else None
        if last and text[last.end : amount.start] == " and " and text.endswith("etween ", 0, last.start):
            if last.unit in ("", amount.unit) and last.low < amount.low < 1000 * last.low:  # not: 2 and 3 million
                found[-1] = amount._replace(start=last.start - len("between "), low=last.low, bound="between")
                continue
        elif match := bounds.get(amount.start):
            amount = _bounded(amount._replace(start=match.start()), list(WORDINGS)[(match.lastindex or 1) - 1])
        found.append(amount)
    return found


def _amounts(text: str) -> Iterator[Quantity]:
    for match in AMOUNT.finditer(text):
        end, unit = match.end(), ""
        if match["decade"]:
            yield Quantity(*match.span(), int(match["decade"]), int(match["decade"]) + 9, bound="between")
            continue
        if match["half"] or match["hour24"]:
            hour = int(match["hour24"] or int(match["hour"]) % 12 + 12 * (match["half"].lower() == "p"))
            value, unit = hour + int(match["minute"] or match["minute24"] or 0) / 60, "o'clock"
        elif match["part"]:
            if not match["parts"] and match["part"].lower() != "half":  # the third of May
                continue
            value, unit = 100 * VALUES.get((match["parts"] or "").lower(), 1) / PARTS[match["part"].lower()], "percent"
        else:
            value = _value(match["number"].lower()) * SHORT_SCALES.get((match["scale"] or "").lower(), 1)
            value *= -1 if match["minus"] else 1
            if match["currency"]:
                unit = SIGNS[match["currency"]]
            elif (after := UNIT.match(text, end)) and (unit := _unit(after[1])):
                end = after.end()
            elif text[end : end + 1].isalpha():  # 3D
                continue
        yield Quantity(match.start(), end, value, value, unit)


def _value(number: str) -> float:
    total = current = 0.0
    for word in re.split("[ -]", number):
        if word in SCALES:
            current = (current or 1) * SCALES[word]
            if SCALES[word] > 100:
                total, current = total + current, 0
        elif word[0].isdigit():
            current += float(word.replace(",", ""))
        else:
            current += 0.5 if word == "half" else VALUES.get(word, 0)
    return total + current


def _bounded(amount: Quantity, bound: Bound) -> Quantity:
    low, high = amount.low, amount.high
    step, slack = STEP * (abs(low) or 1), 2 if amount.is_year else 0.25 if amount.unit == "o'clock" else abs(low) / 10
    low, high = {
        "at least": (low, inf),
        "at most": (-inf, high),
        "more than": (high + step, inf),
        "less than": (-inf, low - step),
        "about": (low - slack, high + slack),
        "nearly": (low - slack, high - step),
    }.get(bound, (low, high))
    return amount._replace(low=low, high=high, bound=bound)


@cache
def _registry() -> Any:
    import pint

    return pint.UnitRegistry()


@lru_cache(1 << 12)
def _unit(word: str) -> str:
    """The name of the unit that a word is, if it is one."""
    name = SIGNS.get(word, word.lower().removesuffix("s"))
    if name in SIGNS.values():
        return name
    if word.lower() in STOPWORDS or (word.istitle() and word.isalpha() and len(word) > 1):
        return ""
    try:
        unit = _registry().Unit(word)
    except Exception:  # Pint's parser raises Python's own errors as well as its own
        return ""
    return str(unit) if str(unit).endswith("byte") or any(map(unit.is_compatible_with, MEASURES)) else ""


@lru_cache(1 << 12)
def _conversion(unit: str, other: str) -> tuple[float, float] | None:
    """An offset and a factor."""
    try:
        zero, one = (_registry().convert(value, unit, other) for value in (0.0, 1.0))
    except Exception:  # not the same kind of thing, or nothing that Pint knows
        return None
    return zero, one - zero


Comparison = Literal["same", "within", "wider", "apart"]


def compare(text: Quantity, claim: Quantity) -> Comparison | None:
    """Where the text's quantity lies against the claim's. None where that is uncertain, or a matter of rounding."""
    low, high, rounding = text.low, text.high, 0.0
    if text.unit != claim.unit:
        if not (text.unit and claim.unit and (conversion := _conversion(text.unit, claim.unit))):
            return None
        low, high = (conversion[0] + conversion[1] * value for value in (low, high))
        rounding = 0.05  # five miles are eight kilometres, and a month is thirty days
    if isclose(low, claim.low) and isclose(high, claim.high):
        return "same"
    if claim.low <= low and high <= claim.high:
        return "within"
    if "about" in (text.bound, claim.bound) or "nearly" in (text.bound, claim.bound):
        rounding = 0.1
    elif text.is_point and claim.is_point and not text.is_year and _differ_by_rounding(low, claim.low):
        return None
    if high < claim.low or claim.high < low:
        gap, size = (claim.low - high, abs(high)) if high < claim.low else (low - claim.high, abs(low))
        return "apart" if gap > rounding * size else None
    return None if rounding else "wider"


def _differ_by_rounding(one: float, other: float) -> bool:
    rounds = any(float(f"{a:.{digits}g}") == b for a, b in ((one, other), (other, one)) for digits in range(1, 6))
    return rounds and isclose(one, other, rel_tol=0.03)
