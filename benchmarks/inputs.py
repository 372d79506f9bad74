"""The texts that the benchmarks run on."""

import gzip
import random
import re
import xml.etree.ElementTree as ET
from collections.abc import Iterable
from pathlib import Path

from wsdapps.lexicon.dictionary import builtin_dictionary
from wsdapps.lexicon.wordnet import builtin_wordnet

PAGE, BOOK, MILLION = 400, 100_000, 1_000_000  # words
AMBIGUOUS = {"english": "set run take make ", "romanian": "pune da lua face "}


def corpora(data: Path) -> dict[str, list[str]]:
    """Running text first and dictionary definitions to make up the million, with no sentence twice."""
    wordnet, dictionary = builtin_wordnet(), builtin_dictionary()
    with gzip.open(data / "senses/train/semcor.data.xml.gz") as file:
        tokens = (" ".join(token.text or "" for token in sentence) for sentence in ET.parse(file).iter("sentence"))
        english = [re.sub(r" (?=[,.;:?!]|'\w|n't)", "", re.sub("`` | ''", '"', sentence)) for sentence in tokens]
    files = sorted((data / "translation/train").glob("*.gz"))
    rows = [
        line.split("\t") for path in files for line in gzip.decompress(path.read_bytes()).decode().split("\n") if line
    ]
    definitions = (dictionary.definition(f"i{ili}") for ili in wordnet.ilis.tolist())
    pairs = [
        line
        for path in sorted((data / "entailment/test").glob("*.jsonl"))
        for line in path.read_text("utf-8").split("\n")[:700]
        if line
    ]
    random.Random(0).shuffle(pairs)
    return {
        "english": list(
            dict.fromkeys(
                english + [row[1] for row in rows] + [f"{text.capitalize()}." for text in wordnet.definitions]
            )
        ),
        "romanian": list(
            dict.fromkeys([row[0] for row in rows] + [f"{text[0].upper()}{text[1:]}." for text in definitions if text])
        ),
        "pairs": pairs,
    }


def write_input(path: Path, lines: Iterable[str], size: int) -> Path:
    """The first `size` words, to the end of a line, or that many pairs."""
    with path.open("w", encoding="utf-8") as file:
        for line in lines:
            file.write(line)
            size -= 1 if path.parent.name == "pairs" else len(line.split())
            if size <= 0:
                break
    return path


def write_inputs(data: Path, root: Path) -> None:
    """A folder for each kind of input, and one of several Romanian files."""
    (root / "books").mkdir()
    for kind, items in corpora(data).items():
        folder, is_text = root / kind, kind != "pairs"
        folder.mkdir()
        lines = [item + "\n" * (1 + (is_text and number % 8 == 0)) for number, item in enumerate(items, 1)]
        for name, size in {"one": 1, "page": PAGE if is_text else 20, "book": BOOK, "million": MILLION}.items():
            write_input(folder / name, lines, size)
        if is_text:
            words = re.findall(r"\w+", (folder / "book").read_text("utf-8"))[:BOOK]
            shapes = {"unpunctuated": " ".join(words), "long-word": "a" * MILLION, "ambiguous": AMBIGUOUS[kind] * 100}
            for name, text in shapes.items():
                (folder / name).write_text(text, encoding="utf-8")
        if kind == "romanian":
            for number in range(8):
                write_input(root / "books" / f"{number}.ro", lines[number::8], BOOK // 4)
