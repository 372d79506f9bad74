"""CoNLL-U: made anew from text, or a treebank's own lines with our findings added to MISC."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import TextIO

from wsdapps.core.results import Part, Sentence, TranslatedSentence, TranslatedWord, Word
from wsdapps.inputs.conllu import ID, MISC, TreebankSentence, is_word
from wsdapps.outputs.common import Layout, Text, gloss_of, one_line, printable

OUR_NAMES = ("Sense", "SenseKey", "Synset", "Confidence", "Source", "Entry", "PartOf")
_ESCAPES = str.maketrans({"|": "%7C", "=": "%3D"})
_WORD_OF_ENTRY = re.compile(r"\S+")


def write_conllu(texts: Iterable[Text], output: TextIO, layout: Layout) -> None:
    number = 0
    for name, sentences, *_ in texts:
        opening = f"# newdoc id = {_field(name)}\n"
        for sentence in sentences:
            if not sentence.words:
                continue  # CoNLL-U has no empty sentences
            number += 1
            rows = list(_rows(sentence))
            # Made of the forms, since validators compare the two and invisible characters belong to no word.
            text = "".join(row[1] + " " * (not row[MISC].endswith("SpaceAfter=No")) for row in rows).rstrip()
            output.write(f"{opening}# sent_id = {number}\n# text = {text}\n")
            opening = ""
            if isinstance(sentence, TranslatedSentence):
                output.write(f"# text_en = {_field(sentence.translation)}\n")
            output.writelines("\t".join(row) + "\n" for row in rows)
            output.write("\n")


def write_treebank(treebank: Iterable[TreebankSentence], sentences: Iterable[Sentence], output: TextIO) -> None:
    """`sentences` are the treebank's, analysed: a word for each of its words or, translated, from its text."""
    for given, sentence in zip(treebank, sentences, strict=True):
        rows = [row.copy() for row in given.rows]
        first_ids: dict[int, str] = {}
        for row, index in zip(filter(is_word, rows), _indexes(given, sentence), strict=True):
            if index is not None:
                row[MISC] = _added(row[MISC], _facts(sentence, index, row[ID], first_ids))
        output.writelines(printable(line) + "\n" for line in [*given.comments, *map("\t".join, rows), ""])


def _indexes(given: TreebankSentence, sentence: Sentence) -> Iterator[int | None]:
    """For each word of the treebank, ours that stands in its place."""
    if not isinstance(sentence, TranslatedSentence):
        yield from range(len(given.words))
        return
    ours = {place: index for index, word in enumerate(sentence.words) for place in range(word.start, word.end)}
    for word in given.words:
        # By its middle, since a clitic's hyphen may be counted with either neighbour.
        yield ours.get((word.start + word.end - word.form.endswith("-")) // 2)


def _rows(sentence: Sentence) -> Iterator[list[str]]:
    parts = [(index, *tagged) for index, word in enumerate(sentence.words) for tagged in _parts(word)]
    next_starts = [part.start for _, part, _ in parts[1:]] + [-1]
    first_ids: dict[int, str] = {}
    for number, ((index, part, tag), next_start) in enumerate(zip(parts, next_starts, strict=True), 1):
        facts = _facts(sentence, index, str(number), first_ids) | {"SpaceAfter": "No" * (part.end == next_start)}
        feats = "|".join(f"{name}={part.feats[name]}" for name in sorted(part.feats, key=str.lower)) or "_"
        yield [str(number), _field(part.text), _field(part.lemma), tag, "_", feats, "_", "_", "_", _added("_", facts)]


def _parts(word: Word) -> list[tuple[Part, str]]:
    """The words of an entry, each with a tag. The entry's own goes to its head; the others' are not known."""
    parts = list(word.tokens) if isinstance(word, TranslatedWord) else []
    if not parts:
        places, lemmas = list(_WORD_OF_ENTRY.finditer(word.text)), word.lemma.split()
        if len(places) < 2 and word.part_of is None and len(lemmas) < 2:
            feats = word.feats if isinstance(word, TranslatedWord) else {}
            return [(Part(word.text, word.start, word.end, word.lemma, feats), word.pos)]
        if len(lemmas) != len(places):  # a split entry: took it off
            lemmas = lemmas[: len(places)] if word.part_of is None else lemmas[-len(places) :]
        parts = [
            Part(place[0], word.start + place.start(), word.start + place.end(), lemma or place[0].lower(), {})
            for place, lemma in zip(places, lemmas + [""] * len(places), strict=False)
        ]
    is_head_last = word.pos == "NOUN" and not isinstance(word, TranslatedWord)
    head = None if word.part_of is not None else parts[-1 if is_head_last else 0]
    return [(part, word.pos if part is head or word.pos == "PROPN" else "X") for part in parts]


def _facts(sentence: Sentence, index: int, id: str, first_ids: dict[int, str]) -> dict[str, str]:
    """What MISC says of a word. An entry's gloss stands on its first word, to which the others point."""
    word = sentence.words[index]
    first = first_ids.setdefault(index if word.part_of is None else word.part_of, id)
    facts = {"Entry": word.lemma * (" " in word.lemma)} if first == id else {"PartOf": first}
    if word.sense:
        facts |= {"Sense": word.sense.tag, "SenseKey": word.sense.key, "Synset": word.sense.synset}
    return facts | {"Confidence": str(word.confidence), "Source": word.source, "Gloss": gloss_of(word) * (first == id)}


def _added(misc: str, facts: dict[str, str]) -> str:
    """What is there stays, such as a treebank's own Gloss, unless an earlier run of ours wrote it."""
    kept = [(item.partition("=")[0], item) for item in misc.split("|") if item != "_"]
    names = [name for name, _ in kept]
    if "Confidence" in names and "Source" in names:
        our_gloss = names.index("Source") + 1  # its place tells it from a treebank's
        kept = [
            pair
            for place, pair in enumerate(kept)
            if pair[0] not in OUR_NAMES and (place, pair[0]) != (our_gloss, "Gloss")
        ]
    new = [
        f"{name}={_field(fact).translate(_ESCAPES)}" for name, fact in facts.items() if fact and name not in dict(kept)
    ]
    return "|".join([*(item for _, item in kept), *new])


def _field(text: str) -> str:
    return unicodedata.normalize("NFC", one_line(text)) or "_"
