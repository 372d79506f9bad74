"""Writers for programs: plain text, JSON Lines and CSV."""

import csv
import re
from collections.abc import Iterable, Iterator
from typing import TextIO

import msgspec

from wsdapps.core.results import Sentence, laid_out
from wsdapps.outputs.common import Layout, Text, gloss_of, headword, printable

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
    for name, sentences, *_ in texts:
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
    for number, (_, sentences, *_) in enumerate(texts):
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
    for name, sentences, *_ in texts:
        for number, sentence in enumerate(sentences, 1):
            for word in sentence.words:
                if headword(word) in layout.known:
                    continue
                sense = word.sense
                facts = (sense.tag, sense.synset, sense.key, sense.definition) if sense else ("",) * 4
                cells = map(cell, (word.text, word.lemma, word.pos, gloss_of(word), *facts))
                rows.writerow([cell(name), number, word.start, word.end, *cells, word.confidence, word.source])
