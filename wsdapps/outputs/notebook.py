"""An interlinear gloss for notebooks. They drop scripts and style sheets, so it has neither."""

import html
from collections.abc import Sequence

from wsdapps.core.results import Sentence
from wsdapps.outputs import common
from wsdapps.outputs.common import MARKS, MEANINGS, one_line, standing
from wsdapps.outputs.grammar import grammar_of
from wsdapps.outputs.lines import Cell, Line, source_lines

MOST_WORDS = 2000  # a notebook stores all that it shows
# Each can be read on white and on black.
COLOURS = {"content": "#2483ab", "plain": "#808080", "doubtful": "#b06f00", "unknown": "#d9453c", "name": "#a25fc0"}


def interlinear(sentences: Sequence[Sentence], source: str = "") -> str:
    rows, marked, shown = [], set[str](), 0
    for line in source_lines(sentences, source):
        if shown >= MOST_WORDS:
            rest = f"Only the first lines are shown. All {len(sentences):,} sentences are in <code>.sentences</code>."
            rows.append(f"<p>{rest}</p>")
            break
        rows.append(_line(line))
        marked.update(standing(cell.word) for cell in line.cells if cell.gloss)
        marked.update(["doubtful"] * line.doubtful)
        shown += len(line.cells)
    legend = "&emsp;".join(f"{MARKS[kind]} {MEANINGS[kind]}" for kind in MARKS if kind in marked)
    # The classes keep MathJax from reading what stands between two dollar signs as a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(rows)}<small>{legend}</small></div>'


def _line(line: Line) -> str:
    columns = " ".join(
        '<span style="display:inline-block;vertical-align:top;margin:0 .5em .3em 0">'
        f"<b>{html.escape(''.join(cell.text for cell in column))}</b><br>"
        f"{' '.join(_gloss(cell) for cell in column if cell.gloss)}</span>"
        for column in line.columns()
    )
    english = f"<br><i>{html.escape(line.english)}</i>{' ?' * line.doubtful}" * bool(line.english)
    margin = f"{2 if line.opens_paragraph else 0}em 0 .8em {line.indent / 2}em"
    return f'<div style="margin:{margin}">{columns}{english}</div>'


def _gloss(cell: Cell) -> str:
    word, kind = cell.word, standing(cell.word)
    definition = "sense unsure: " * common.has_unsure_sense(word) + common.definition_of(word.sense)
    title = one_line(" · ".join(filter(None, [word.lemma, *grammar_of(word), definition, common.certainty(word)])))
    return f'<span style="color:{COLOURS[kind]}" title="{html.escape(title)}">{html.escape(cell.marked_gloss)}</span>'
