"""Times each document reader on a page and on a novel's worth of text: `python benchmarks/documents.py DATA`.

Each figure is CPU time in a fresh process, so it counts the import of the reader's library.
"""

import argparse
import html
import subprocess
import sys
import tempfile
import textwrap
from collections.abc import Iterator
from pathlib import Path

from inputs import BOOK, PAGE, corpora, write_input

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from document_files import docx, drawn, epub, pdf, word_run

READ = """import pathlib, sys, time
from wsdapps.inputs.documents.formats import read_document
began = time.process_time()
text = read_document(pathlib.Path(sys.argv[1]), "romanian").text
print(time.process_time() - began)"""
WORDS_IN_RUN = 8  # Word cuts a paragraph wherever it has been edited


def parts(items: list[str], size: int) -> list[list[str]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def files(sentences: list[str]) -> Iterator[tuple[str, bytes]]:
    paragraphs = [" ".join(part) for part in parts(sentences, 5)]
    marked = [f"<p>{html.escape(paragraph)}</p>" for paragraph in paragraphs]
    cues = [
        f"{n}\n{n // 3600:02}:{n // 60 % 60:02}:{n % 60:02},000 --> {n // 3600:02}:{n // 60 % 60:02}:{n % 60:02},900\n"
        + "\n".join(rows)
        for n, rows in enumerate(parts([row for text in sentences for row in textwrap.wrap(text, 42)], 2))
    ]
    runs = ["".join(word_run(" ".join(run) + " ") for run in parts(text.split(), WORDS_IN_RUN)) for text in paragraphs]
    rows = [row for text in paragraphs for row in [*textwrap.wrap(text, 75), ""]]
    yield "txt", "\n\n".join(paragraphs).encode()
    yield "srt", "\n\n".join(cues).encode()
    yield "vtt", "\n\n".join(["WEBVTT", *cues]).replace(",000 ", ".000 ").replace(",900\n", ".900\n").encode()
    yield "html", "\n".join(marked).encode()
    yield "md", "\n\n".join(paragraphs).encode()
    yield "epub", epub(*map("\n".join, parts(marked, 50)))
    yield "docx", docx(*(f"<w:p>{run}</w:p>" for run in runs))
    yield "pdf", pdf(*map(drawn, parts(rows, 50)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    options = parser.parse_args()
    sentences = [sentence + "\n" for sentence in corpora(options.data)["romanian"]]
    seconds: dict[str, list[float]] = {}
    with tempfile.TemporaryDirectory() as folder:
        for size in (PAGE, BOOK):
            chosen = write_input(Path(folder, "sentences"), sentences, size).read_text("utf-8").splitlines()
            for ending, content in files(chosen):
                (path := Path(folder, f"sample.{ending}")).write_bytes(content)
                seconds.setdefault(ending, []).append(
                    float(subprocess.check_output([sys.executable, "-c", READ, path]))
                )
    print(f"| | {PAGE} words, s | {BOOK:,} words, s |\n|---|--:|--:|")
    for name, (page, book) in seconds.items():
        print(f"| {name} | {page:.2f} | {book:.2f} |")


if __name__ == "__main__":
    main()
