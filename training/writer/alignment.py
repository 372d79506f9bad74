"""Finds which of a sheet's choices would have written a given English sentence."""

import re
from collections import defaultdict
from collections.abc import Sequence

import simplemma
from msgspec.structs import replace

from wsdapps.core.results import TranslatedWord
from wsdapps.lexicon.wordnet import builtin_wordnet
from wsdapps.translation.forms import PARTS_OF_SPEECH, gloss_forms, split_english
from wsdapps.translation.sheet import Option, Sheet
from wsdapps.translation.small_words import SMALL_WORDS

SMALL = {word.lower(): word for word in SMALL_WORDS} | {"an": "a"}
TOKEN = re.compile(r"(?:[A-Z]\.){2,}|(?:Mrs?|Ms|Dr|St)\.|\d+(?:[.,:/]\d+)+|\w+(?:['-]\w+)*|(?<=s)'(?= )|[.!?…]+|--+|\S")
NEAR = 4  # cues

Matched = list[Option | None]


def tokens_of(english: str, sheet: Sheet) -> list[str]:
    """A hyphenated word stays whole only if the sheet has it so."""
    offered = {option.text.lower() for option in sheet.options}
    text = re.sub(r" (?=n't\b|'(?:s|m|re|ve|ll|d)\b)", "", re.sub("[“”„«»]", '"', english.replace("’", "'")))
    tokens: list[str] = []
    for found in TOKEN.finditer(text):
        if found[0] == "'" and text[found.start() - 1] == "s":
            tokens.append("'s")
        elif found[0].lower() in offered:
            tokens.append(found[0])
        else:
            for word in split_english(found[0]):
                tokens += [word] if word.lower() in offered else filter(None, re.split(r"(?<=\w)(-)", word))
    return tokens


def matched(tokens: list[str], sheet: Sheet) -> Matched:
    """For each token, the option that it is. Where a word comes twice, its neighbours say which is which."""
    by_text: dict[str, dict[int, Option]] = defaultdict(dict)
    for option in sheet.options:
        by_text[option.text.lower()].setdefault(option.cue, option)
    pairs = [(place, option) for place, token in enumerate(tokens) for option in by_text[token.lower()].values()]
    places, cues = [place for place, _ in pairs], [option.cue for _, option in pairs]
    found: Matched = [None] * len(tokens)
    for place, option in pairs:
        if places.count(place) == cues.count(option.cue) == 1 and tokens[place].lower() not in SMALL:
            found[place] = option
    while True:
        taken = {option.cue for option in found if option}
        pairs = [(place, option) for place, option in pairs if not found[place] and option.cue not in taken]
        costs = [(distance(place, option.cue, found, sheet), place, option) for place, option in pairs]
        costs = [entry for entry in costs if entry[0] <= NEAR or tokens[entry[1]].lower() not in SMALL]
        if not costs:
            return found
        _, place, found[place] = min(costs)


def distance(place: int, cue: int, found: Matched, sheet: Sheet) -> float:
    """How far a cue is from where the matched neighbours of a token would put it."""
    before = next((o.cue + place - at for at in range(place - 1, -1, -1) if (o := found[at])), place)
    at_end = len(sheet.cues) - 1 + place - len(found)
    after = next((o.cue + place - at for at in range(place + 1, len(found)) if (o := found[at])), at_end)
    near, far = sorted((abs(cue - before), abs(cue - after)))
    return near + min(far, 10) / 5


def mended(words: Sequence[TranslatedWord], tokens: list[str], found: Matched, sheet: Sheet) -> list[TranslatedWord]:
    """Where the English has another word than our gloss, and in its place, that word becomes the gloss."""
    said = {sheet.cues[option.cue].word for option in found if option}
    wanted = (sheet.content | sheet.required) & ~sheet.walls
    spare = [(n, cue.word) for n, cue in enumerate(sheet.cues) if wanted >> n & 1 and cue.word not in said]
    offers = sorted(
        (cost, place, index, gloss)
        for place, token in enumerate(tokens)
        if not found[place] and token.lower() not in SMALL
        for cue, index in spare
        if (cost := distance(place, cue, found, sheet)) <= NEAR and (gloss := _as_gloss(token, words[index]))
    )
    changed, places = list(words), set()
    for _, place, index, gloss in offers:
        if place not in places and index not in said:
            changed[index] = replace(words[index], gloss=gloss)
            places.add(place)
            said.add(index)
    return changed


def _as_gloss(token: str, word: TranslatedWord) -> str | None:
    if word.pos == "PROPN" or word.source in ("name", "number", "unknown"):
        return token if token[0].isalnum() and token[0].isupper() == word.text[0].isupper() else None
    for gloss in (simplemma.lemmatize(token.lower(), "en"), token.lower()):
        is_listed = builtin_wordnet().senses(gloss, PARTS_OF_SPEECH.get(word.pos, "-")[0])
        if is_listed and token.lower() in dict(gloss_forms(gloss, word.pos)[0]):
            return gloss
    return None


def with_source_marks(tokens: list[str], found: Matched, sheet: Sheet) -> tuple[list[str], Matched]:
    """The English with the source's punctuation, in the source's order, as the search will require."""
    walls = [option for option in sheet.options if sheet.walls >> option.cue & 1]
    found = found.copy()
    for wall in walls[:-1]:
        marks = [place for place, token in enumerate(tokens) if not found[place] and _is_mark(token)]
        costs = [(distance(place, wall.cue, found, sheet), place) for place in marks]
        if wall not in found and costs and min(costs)[0] <= NEAR:
            found[min(costs)[1]] = wall
    last = walls[-2] if len(walls) > 1 and walls[-2].cue + 1 == walls[-1].cue else walls[-1]
    kept = [
        ("," if not option and _is_mark(token) else token, option)
        for token, option in zip(tokens, found, strict=True)
        if option or token not in "\"'()[]"
    ]
    while kept and kept[-1] == (",", None):
        kept.pop()
    kept += [(last.text, last)] * (last not in found)
    in_order = iter(sorted(option for _, option in kept if option in walls for option in [(option.cue, option)]))
    options = [next(in_order)[1] if option in walls else option for _, option in kept]
    return [token for token, _ in kept], options


def _is_mark(token: str) -> bool:
    return token[0] in ",.;:!?…—–\"'()[]" and not token[-1].isalpha()
