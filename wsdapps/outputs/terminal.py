"""The rich views of translations and senses."""

from collections.abc import Iterable, Iterator
from typing import TextIO

from rich.cells import cell_len
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text as RichText

from wsdapps.core.results import Sentence, TranslatedWord, Word
from wsdapps.outputs.common import Layout, Text, gloss_of, label, one_line, standing
from wsdapps.outputs.lines import Line, source_lines

STYLES = {"content": "cyan", "doubtful": "yellow", "unknown": "red", "name": "magenta", "plain": "dim"}
# The marks carry the same news as the colours, for terminals and readers without colour.
MARKS = {"doubtful": "?", "unknown": "*", "name": "°"}
MEANINGS = {"doubtful": "doubtful", "unknown": "unknown, copied", "name": "name, copied"}
LIKELY_ALTERNATIVE = 0.03


def console_on(output: TextIO) -> Console:
    return Console(file=output, markup=False, emoji=False, highlight=False)


def write_rich(texts: Iterable[Text], output: TextIO, layout: Layout) -> None:
    show(texts, console_on(output), layout)


def show(texts: Iterable[Text], console: Console, layout: Layout) -> None:
    marked: set[str] = set()
    for name, sentences in texts:
        if layout.several:
            console.rule(RichText(one_line(name)), align="left", style="dim")
        for line in source_lines(_noting(sentences, marked)):
            if isinstance(line.words[0], TranslatedWord):
                _show_gloss(line, console, layout.senses)
            else:
                _show_senses(line, console)
    if legend := [(f"{MARKS[kind]} {MEANINGS[kind]}   ", STYLES[kind]) for kind in MARKS if kind in marked]:
        console.print(RichText.assemble(*legend))


def _noting(sentences: Iterable[Sentence], marked: set[str]) -> Iterator[Sentence]:
    for sentence in sentences:
        marked.update(standing(word) for word in sentence.words if isinstance(word, TranslatedWord) or word.sense)
        yield sentence


def _show_gloss(line: Line, console: Console, senses: bool) -> None:
    if line.opens_paragraph:
        console.print("⁂\n", style="dim")
    rows, used = [RichText(), RichText()], 0
    for source, gloss, style in _columns(line.words):
        width = max(cell_len(source), cell_len(gloss))
        if used and used + 2 + width > console.width:
            console.print(*rows, sep="\n", overflow="fold")
            rows, used = [RichText("  "), RichText("  ")], 2
        elif used:
            rows[0].append(" " * (used + 2 - rows[0].cell_len))
            rows[1].append(" " * (used + 2 - rows[1].cell_len))
            used += 2
        rows[0].append(source, "bold")
        rows[1].append(gloss, style)
        used += width
    console.print(*rows, RichText(one_line(line.english), "italic green"), sep="\n", overflow="fold")
    if senses:
        _show_table(line.words, console)
    console.print()


def _columns(words: list[Word]) -> Iterator[tuple[str, str, str]]:
    """A word over its gloss. Punctuation that touches a word shares its column."""
    source, gloss, style, end = "", "", "", -1
    for word in words:
        is_mark = word.source == "punctuation"
        if source and not (word.start == end and (is_mark or not style)):
            yield source, gloss, style
            source, gloss, style = "", "", ""
        source, end = source + one_line(word.text), word.end
        if not is_mark:
            kind = standing(word)
            gloss = "…" if word.part_of is not None else one_line(gloss_of(word)) + MARKS.get(kind, "") or "·"
            style = STYLES[kind]
    yield source, gloss, style


def _show_senses(line: Line, console: Console) -> None:
    text, end = RichText(), line.words[0].start
    for word in line.words:
        text.append(" " * (word.start > end) + one_line(word.text), "bold" if word.sense else "")
        end = word.end
    console.print(text, overflow="fold")
    _show_table(line.words, console)
    console.print()


def _show_table(words: list[Word], console: Console) -> None:
    table = Table.grid(padding=(0, 2))
    table.add_column(overflow="fold", max_width=max(console.width // 5, 10))
    table.add_column(overflow="fold", max_width=max(console.width // 4, 13))
    table.add_column(overflow="fold")
    for word in words:
        if word.sense and word.part_of is None:
            kind = standing(word)
            sense = RichText.assemble(
                (word.sense.tag + MARKS.get(kind, ""), STYLES[kind]), (f"\n{word.sense.synset}", "dim")
            )
            rivals = ", ".join(
                f"{label(rival)} {rival.confidence:.0%}"
                for rival in word.alternatives
                if rival.confidence >= LIKELY_ALTERNATIVE
            )
            facts = f"{word.confidence:.0%}, {word.source}" + f"; or {rivals}" * bool(rivals)
            name = word.text if word.lemma == word.text.lower() or not gloss_of(word) else f"{word.text} ({word.lemma})"
            table.add_row(
                one_line(name),
                sense,
                RichText.assemble(one_line(word.sense.definition), (f"\n{one_line(facts)}", "dim")),
            )
    if table.row_count:
        console.print(Padding(table, (0, 0, 0, 2), expand=False))
