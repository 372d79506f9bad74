"""Writers for programs: plain text, JSON Lines, CSV and Anki."""

import csv
import html
import re
from collections.abc import Iterable, Iterator
from typing import TextIO

import msgspec

from wsdapps.core.results import Sentence, TranslatedSentence, Word, laid_out
from wsdapps.outputs.common import Layout, Text, gloss_of, label, printable

# JSON allows these raw, but terminals obey them and some readers split lines at them.
_RISKY = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
STRETCH = 1000  # words


def json_line(record: object, file: str | None = None) -> str:
    line = msgspec.json.encode(record).decode()
    if file is not None:
        line = f'{{"file":{msgspec.json.encode(printable(file)).decode()},{line[1:]}'
    if not line.isascii() or "\x7f" in line:
        line = _RISKY.sub(lambda match: f"\\u{ord(match[0]):04x}", line)
    return line + "\n"


def write_jsonl(texts: Iterable[Text], output: TextIO, layout: Layout) -> None:
    for name, sentences in texts:
        for sentence in sentences:
            file = name if layout.several else None
            if len(sentence.words) <= STRETCH:
                output.write(json_line(sentence, file))
            else:
                output.writelines(_long_line(sentence, file))


def _long_line(sentence: Sentence, file: str | None) -> Iterator[str]:
    """As `json_line`, a stretch of words at a time: whole, it would take several times the sentence's memory."""
    head, tail = json_line(msgspec.structs.replace(sentence, words=()), file).split('"words":[')
    yield head + '"words":['
    for start in range(0, len(sentence.words), STRETCH):
        yield "," * (start > 0) + json_line(sentence.words[start : start + STRETCH]).strip("[]\n")
    yield tail


def write_text(texts: Iterable[Text], output: TextIO, layout: Layout) -> None:
    for number, (_, sentences) in enumerate(texts):
        output.write("\n" * (number > 0))
        ending = ""
        for part in laid_out(sentences):
            output.write(printable(part))
            ending = "\n"
        output.write(ending)


def cell(text: str) -> str:
    """An apostrophe in front keeps a spreadsheet from running text as a formula."""
    text = printable(text)
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text


def write_csv(texts: Iterable[Text], output: TextIO, layout: Layout) -> None:
    output.write("\ufeff")  # without it, Excel misreads diacritics
    rows = csv.writer(output)
    rows.writerow("file sentence start end text lemma pos gloss sense synset key definition confidence source".split())
    for name, sentences in texts:
        for number, sentence in enumerate(sentences, 1):
            for word in sentence.words:
                sense = word.sense
                facts = (sense.tag, sense.synset, sense.key, sense.definition) if sense else ("",) * 4
                cells = map(cell, (word.text, word.lemma, word.pos, gloss_of(word), *facts))
                rows.writerow([cell(name), number, word.start, word.end, *cells, word.confidence, word.source])


def write_anki(texts: Iterable[Text], output: TextIO, layout: Layout) -> None:
    """Anki's text import: a card for each lemma and sense, with the first sentence that shows it."""
    # Columns go by position, since fields are named in the collection's language. So is Basic; then Anki chooses.
    output.write("#separator:tab\n#html:true\n#notetype:Basic\n#tags column:3\n")
    seen: set[tuple[str, str]] = set()
    for _, sentences in texts:
        for sentence in sentences:
            for word in sentence.words:
                if word.sense or word.source == "glossary":
                    key = word.lemma, word.sense.synset if word.sense else label(word)
                    if key not in seen:
                        seen.add(key)
                        print(*_card(word, sentence), f"wsdapps {word.pos.lower()}", sep="\t", file=output)


def _card(word: Word, sentence: Sentence) -> tuple[str, str]:
    def safe(text: str) -> str:
        # Anki also gives meaning to [sound:...], {{...}} and \(...\).
        return re.sub(
            r"[\[\]{}\\]", lambda match: f"&#{ord(match[0])};", html.escape(printable(re.sub(r"\s+", " ", text)))
        )

    start, end, reach = word.start - sentence.start, word.end - sentence.start, 300
    before = "…" * (start > reach) + sentence.text[max(start - reach, 0) : start]
    after = sentence.text[end : end + reach] + "…" * (end + reach < len(sentence.text))
    front = f"<b>{safe(word.lemma)}</b><br><br>{safe(before)}<u>{safe(word.text)}</u>{safe(after)}"
    back = f"<b>{safe(label(word))}</b><br>{safe(word.sense.definition if word.sense else '')}"
    if isinstance(sentence, TranslatedSentence) and len(sentence.translation) < 2 * reach:
        back += f"<br><br><i>{safe(sentence.translation)}</i>"
    return front, back
