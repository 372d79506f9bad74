"""Flash cards, as Anki imports them. The page fills in the same `COLUMNS` for the words that a reader saves."""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TextIO

from wsdapps.core.results import Sentence, TranslatedSentence, TranslatedWord, Word
from wsdapps.outputs import common
from wsdapps.outputs.common import Layout, Text, headword, label, one_line, printable, standing
from wsdapps.outputs.grammar import grammar_of, standard_spelling, word_class
from wsdapps.outputs.lines import english_pieces

# Columns go by position, since fields are named in the collection's language. So is Basic; then Anki chooses.
# Anki finds a note again by its guid, and updates it.
HEADER = "#separator:tab\n#html:true\n#notetype:Basic\n#tags column:3\n#guid column:4\n"
# Front, back, tags and guid. Each is made of a note's fields, in their markup; an empty field is left out.
COLUMNS = [
    {"lemma": "<b>%s</b>", "sentence": "<br><br>%s"},
    {
        "meaning": "<b>%s</b>",
        "kind": " (%s)",
        "doubt": "<br>%s",
        "spelling": "<br>standard spelling: %s",
        "grammar": "<br>%s",
        "definition": "<br><small>%s</small>",
        "caution": " <small>(%s)</small>",
        "english": "<br><br><i>%s</i>",
    },
    {"pos": "wsdapps %s"},
    {"language": "wsdapps:%s", "headword": ":%s", "pos": ":%s", "meaning": ":%s"},
]
READABLE = 160  # characters of a sentence on one card
STUDIED = ("NOUN", "VERB", "ADJ", "ADV", "INTJ")


class Note(NamedTuple):
    """What there is to say about a word, as plain text."""

    language: str
    headword: str
    lemma: str
    pos: str
    meaning: str
    kind: str
    doubt: str
    spelling: str
    grammar: str
    definition: str
    caution: str


class Passage(NamedTuple):
    """A sentence, or a readable stretch of a long one."""

    first: int  # the index of its first word
    parts: list[str]  # what stands before each word, and the word, by turns; then what follows the last
    english: str


def note_on(word: Word) -> Note:
    return Note(
        "ro" if isinstance(word, TranslatedWord) else "en",
        printable(headword(word)),
        one_line(word.lemma),
        word.pos.lower(),
        "" if word.source == "unknown" else one_line(label(word)),
        word_class(word),
        "doubtful here" * (standing(word) == "doubtful"),
        standard_spelling(word),
        "; ".join(grammar_of(word)),
        one_line(common.definition_of(word.sense)),
        "sense unsure: this definition may not fit" * common.has_unsure_sense(word),
    )


def passages(sentence: Sentence) -> list[Passage]:
    """Each English word goes to the passage that holds its source."""
    words, firsts = sentence.words, list(_cuts(sentence))
    english: list[list[str]] = [[] for _ in firsts]
    place = 0
    for text, source in english_pieces(sentence) if isinstance(sentence, TranslatedSentence) else ():
        place = place if source is None else bisect(firsts, source) - 1
        english[place].append(text)
    found, mark = [], " (doubtful)" * common.has_doubtful_line(sentence)
    for first, end, pieces in zip(firsts, [*firsts[1:], len(words)], english, strict=True):
        opening, closing = "… " * (first > 0), " …" * (end < len(words))
        parts = [opening]
        for place in range(first, end):
            parts += one_line(words[place].text), closing if place + 1 == end else _gap(words, place + 1)
        said = one_line("".join(pieces))
        found.append(Passage(first, parts, said and opening + said + closing + mark))
    return found


def _gap(words: tuple[Word, ...], place: int) -> str:
    return " " * (words[place].start > words[place - 1].end)


def _cuts(sentence: Sentence) -> Iterator[int]:
    """Where passages start: after the last comma or the like that leaves them readable, or else at a space."""
    words, first, pause = sentence.words, 0, 0
    yield 0
    for place in range(1, len(words)):
        if _gap(words, place) and words[place - 1].source == "punctuation":
            pause = place
        too_long = words[place].end - words[first].start > READABLE
        if too_long and sentence.end - words[first].start > 1.25 * READABLE:  # leave no stub at the end
            if pause > first and words[pause].start - words[first].start > READABLE / 4:
                yield (first := pause)
            elif _gap(words, place) or words[place].end - words[first].start > 2 * READABLE:
                yield (first := place)


def write_anki(texts: Iterable[Text], output: TextIO, layout: Layout) -> None:
    """A card for each word and meaning, from the first sentence that leaves no doubt about it."""
    cards: dict[tuple[str, str, str], tuple[int, str]] = {}
    for text in texts:
        for sentence in text.sentences:
            cut: list[Passage] = []
            for place, word in enumerate(sentence.words):
                if not _is_studied(word) or headword(word) in layout.known:
                    continue
                key = headword(word), word.pos, one_line(label(word))
                doubts = 2 * (standing(word) == "doubtful") + common.has_unsure_sense(word)
                if key not in cards or doubts < cards[key][0]:
                    cut = cut or passages(sentence)
                    passage = cut[bisect(cut, place, key=lambda passage: passage.first) - 1]
                    cards[key] = doubts, _row(note_on(word), passage, place)
    output.write(HEADER)
    output.writelines(row for _, row in cards.values())


def _is_studied(word: Word) -> bool:
    if word.part_of is not None or word.source in ("unknown", "name", "number"):
        return False
    is_content = (word.pos in STUDIED and word.source != "function") or " " in word.lemma
    return bool(word.sense or word.source == "glossary" or (is_content and common.gloss_of(word)))


def _row(note: Note, passage: Passage, place: int) -> str:
    fields = {name: _safe(value) for name, value in note._asdict().items()}
    parts, own = list(map(_safe, passage.parts)), 2 * (place - passage.first) + 1
    parts[own] = f"<u>{parts[own]}</u>"
    fields |= {"sentence": "".join(parts), "english": _safe(passage.english)}
    columns = ("".join(markup % fields[name] for name, markup in column.items() if fields[name]) for column in COLUMNS)
    return "\t".join(columns) + "\n"


def _safe(text: str) -> str:
    """Beside HTML, Anki gives meaning to [sound:...], {{...}} and \\(...\\)."""
    return re.sub(r'[&<>"\[\]{}\\]', lambda match: f"&#{ord(match[0])};", text)
