"""The reading page: one HTML file that needs nothing else."""

import base64
import hashlib
import html
from collections.abc import Iterable
from importlib.resources import files
from pathlib import PurePath
from typing import TextIO

import msgspec

from wsdapps.core.results import Alternative, TranslatedWord, Word
from wsdapps.lexicon.dictionary import builtin_dictionary
from wsdapps.outputs.common import Layout, Text, label, one_line, standing
from wsdapps.outputs.lines import Line, source_lines

HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
 content="default-src 'none'; style-src 'sha256-{style_hash}'; script-src 'sha256-{script_hash}'">
<title>{title}</title>
<style>{style}</style>
<header>
<p>Point at, tap or tab to a word for its meaning; the arrow keys move from word to word.
<span class="doubtful"><span>doubtful</span></span> <span class="unknown"><span>unknown</span></span></p>
</header>
<main>
"""
FOOT = """</main>
<aside id="card" aria-live="polite" hidden></aside>
<script type="application/json" id="senses">{senses}</script>
<script>{script}</script>
</html>
"""


def write_html(texts: Iterable[Text], output: TextIO, layout: Layout) -> None:
    style, script = (files(__package__).joinpath(name).read_text("utf-8") for name in ("page.css", "page.js"))
    senses = _Senses()
    for number, (name, sentences) in enumerate(texts):
        name = PurePath(name).name  # a page gets shared, and its reader has no business with the folders
        if number == 0:
            title = "wsdapps" if layout.several else _escaped(name)
            output.write(HEAD.format(title=title, style=style, style_hash=_hash(style), script_hash=_hash(script)))
        output.write(f"<h1>{_escaped(name)}</h1>\n")
        for line in source_lines(sentences):
            output.write(_line(line, senses))
    # With every < escaped, no text can close the script element.
    output.write(FOOT.format(senses=msgspec.json.encode(senses.rows).decode().replace("<", "\\u003c"), script=script))


class _Senses:
    """Each sense is written once, at the end of the page, and words refer to it by number."""

    def __init__(self) -> None:
        self.rows: list[list[str | None]] = []
        self._numbers: dict[tuple[str, bool], int] = {}

    def number(self, choice: Word | Alternative, romanian: bool) -> int | None:
        if (sense := choice.sense) is None:
            return None
        if (sense.key, romanian) not in self._numbers:
            self._numbers[sense.key, romanian] = len(self.rows)
            definition = builtin_dictionary().definition(sense.ili) if romanian else None
            self.rows.append([sense.tag, sense.synset, ", ".join(sense.lemmas), sense.definition, definition])
        return self._numbers[sense.key, romanian]


def _line(line: Line, senses: _Senses) -> str:
    romanian = isinstance(line.words[0], TranslatedWord)
    parts, end = [], line.words[0].start
    for word in line.words:
        if word.start > end:
            parts.append("</span> <span>")  # words that touch stay on one row
        end = word.end
        text = f'<b lang="{"ro" if romanian else "en"}">{_escaped(word.text)}</b>'
        if word.source == "punctuation" or not (romanian or word.sense or word.source == "unknown"):
            parts.append(f'<span class="mark">{text}</span>')
            continue
        ranked: list[Word | Alternative] = [word, *word.alternatives]
        choices = [[label(c), c.lemma, c.pos, c.confidence, senses.number(c, romanian)] for c in ranked]
        facts = html.escape(msgspec.json.encode([word.source, choices]).decode(), quote=False).replace("'", "&#39;")
        shown = "…" if word.part_of is not None else label(word) if romanian or word.sense else "–"
        parts.append(
            f"""<button class="{standing(word)}" data-word='{facts}'>{text}<span>{_escaped(shown)}</span></button>"""
        )
    english = f'<p class="english">{_escaped(line.english)}</p>' if line.english else ""
    words = f'<p class="words"><span>{"".join(parts)}</span></p>'
    return f'<section class="{"stanza" * line.opens_paragraph}">{words}{english}</section>\n'


def _escaped(text: str) -> str:
    return html.escape(one_line(text))


def _hash(text: str) -> str:
    return base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
