"""A readable English line from the chosen words. Every English word keeps the index of its source.

The sentence is read once, left to right, as noun phrases, verb groups and single words.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from wsdapps.core.results import EnglishWord
from wsdapps.lexicon.dictionary import Dictionary
from wsdapps.translation.clause import NOTHING, Item, Reader
from wsdapps.translation.noun_phrases import COMPARED, modifier, noun_phrase, starts_noun_phrase
from wsdapps.translation.subjects import OBJECT_FORMS, SUBJECT_FORMS, SUBJECTS
from wsdapps.translation.verb_groups import read_group, say_group

QUOTES = frozenset('"„“”«»')
GLUED_LEFT = re.compile(r"[,.;:!?…)\]%]")
TAKES_AN = re.compile(r"(?!uni|us[eu]|eu|one\b|once)[aeiou]|hour|hon[eo]|heir|8|1[18]\b", re.IGNORECASE)


def english_words(items: list[Item], dictionary: Dictionary) -> list[EnglishWord]:
    reader = Reader(items, dictionary, asking=any("?" in item.text for item in items[-2:]))
    while reader.place < len(items):
        if group := read_group(reader):
            say_group(reader, group)
        elif starts_noun_phrase(reader):
            is_free, start = _could_be_subject(reader), len(reader.english)
            words, facts = noun_phrase(reader)
            reader.english += words
            if is_free and not facts.genitive:
                reader.subject, reader.subject_at = "3p" if facts.plural or reader.subject else "3s", start
        else:
            _single(reader)
    return _polished(reader.english, items)


def _could_be_subject(reader: Reader) -> bool:
    ahead = -1
    while reader.peek(ahead).tag == "NUM":
        ahead -= 1
    before = reader.peek(ahead)
    continues = before.tag in ("ADP", "NOUN", "PROPN") or "of" in before.grammar
    return not reader.has_verb and not continues and (not reader.subject or before.tag == "CCONJ")


def _single(reader: Reader) -> None:
    item, before, after = reader.peek(), reader.peek(-1), reader.peek(1)
    compares = item.lemma == "mai" and item.tag == "ADV" and (after.tag in ("ADJ", "ADV") or after.gloss in COMPARED)
    if item.tag == "ADJ" or compares or (item.lemma == "cel" and item.tag == "DET" and after.lemma == "mai"):
        reader.english += modifier(reader)
        return
    text = item.gloss
    if item.kind == "punctuation":
        text = item.text
        if (item.text != "," and item.text not in QUOTES and item.text not in "()%") or reader.has_verb:
            reader.new_clause(joined=item.text == ",")
    elif item.kind == "number":
        text = _number(item.text)
    elif item.tag == "SCONJ" or "question" in item.grammar or (item.tag == "CCONJ" and reader.has_verb):
        reader.new_clause(joined=item.tag == "CCONJ")
    elif item.tag == "PRON":
        text = _pronoun(reader, item, before)
    elif "of" in item.grammar and "ordinal" in after.grammar:  # al doilea
        text = "the"
    elif _is_idle(item, before, after):
        text = ""
    elif item.lemma == "cel" and item.gloss == "the" and after.tag in ("ADP", "PRON"):
        text = "the one"
    reader.english += reader.take().says(text)


def _is_idle(item: Item, before: Item, after: Item) -> bool:
    """Linking words that English does without: 20 de ani, pe care, al meu."""
    if item.lemma == "de":
        return before.tag == "NUM" or before.lemma in (
            "atât",
            "destul",
            "deosebit",
            "extrem",
            "cât",
            "așa",
            "avea nevoie",
        )
    if "of" in item.grammar:
        return "possessive" in after.grammar or (item.lemma == "lui" and before is NOTHING)
    return item.lemma == "pe" and "relative" in after.grammar


def _pronoun(reader: Reader, item: Item, before: Item) -> str:
    if "relative" in item.grammar:
        reader.new_clause()
        reader.subject = "3" if before.tag != "ADP" else ""
    elif _could_be_subject(reader) and "possessive" not in item.grammar:
        person = item.person or "3s"
        reader.subject, reader.subject_at = person, len(reader.english)
        return SUBJECT_FORMS.get(item.gloss, item.gloss) if person in SUBJECTS else item.gloss
    return OBJECT_FORMS.get(item.gloss, item.gloss) if before.tag == "ADP" else item.gloss


def _number(text: str) -> str:
    """Romanian writes 1.234,5 for 1,234.5."""
    is_amount = re.fullmatch(r"\d{1,3}(?:\.\d{3})+(?:,\d+)?|\d+,\d+", text)
    return text.translate(str.maketrans(".,", ",.")) if is_amount else re.sub(r"(?<=\d)-(?:lea|a)$", "th", text)


def _polished(words: list[EnglishWord], items: list[Item]) -> list[EnglishWord]:
    """Capitals, and a or an."""
    source = {item.index: item for item in items}
    first = next((item for item in items if item.text[0].isalnum()), NOTHING)
    shouts = sum(item.text.isupper() and len(item.text) > 1 for item in items) > 1 and not any(
        map(str.islower, "".join(i.text for i in items))
    )
    opening = first.text[:1].isupper()
    # Quoted speech starts afresh.
    reopens = {
        mark.index
        for mark, item in pairwise(items)
        if mark.text in QUOTES | {":"} and item.text.istitle() and item.tag != "PROPN"
    }
    polished: list[EnglishWord] = []
    for word, following in zip(words, [*words[1:], None], strict=False):
        text, item = word.text, source[word.word]
        if text == "not" and polished and polished[-1].text.lower() == "can":
            polished[-1] = EnglishWord(polished[-1].text + ("NOT" if shouts else "not"), polished[-1].word)
            continue
        if text == "a" and item.tag == "DET" and following and TAKES_AN.match(following.text):
            text = "an"
        keeps_capital = item.titled and item.tag in ("NOUN", "ADJ") and text not in ("the", "of", "to")
        if item.index in reopens:
            opening = True
        if text[0].isalnum() and (opening or keeps_capital):
            text, opening = text[0].upper() + text[1:], False
        polished.append(EnglishWord(text.upper() if shouts else text, word.word))
    return polished


def joined(words: Sequence[EnglishWord], lines: Sequence[int], capitals: Sequence[bool]) -> str:
    """The line as one string. `lines` gives each source word's line, and `capitals` which lines open with one."""
    parts: list[str] = []
    line, glue, quoted, capital = 0, True, False, False
    for word in words:
        text = word.text
        if lines[word.word] > line:
            parts.append("\n" * (lines[word.word] - line))
            line = lines[word.word]
            glue, capital = True, capitals[line]
        if capital and text[0].isalnum():
            text, capital = text[0].upper() + text[1:], False
        opens = text in "([" or (text in QUOTES and not quoted)
        closes = GLUED_LEFT.match(text) or (text in QUOTES and quoted)
        if text in QUOTES:
            text, quoted = '"', not quoted
        parts.append(text if glue or closes else " " + text)
        glue = opens
    return "".join(parts) + "\n" * (max(lines, default=0) - line)
