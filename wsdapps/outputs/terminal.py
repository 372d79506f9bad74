"""The rich views of translations and senses."""

from collections.abc import Iterable, Iterator
from typing import TextIO

from rich.cells import cell_len
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text as RichText

from wsdapps.core.results import TranslatedWord, Word
from wsdapps.outputs import common
from wsdapps.outputs.common import MARKS, MEANINGS, Layout, Text, headword, label, one_line, percent, standing
from wsdapps.outputs.grammar import grammar_of, standard_spelling, word_class
from wsdapps.outputs.lines import Cell, Line, source_lines

STYLES = {"content": "cyan", "doubtful": "yellow", "unknown": "red", "name": "magenta", "plain": "dim"}


def console_on(output: TextIO) -> Console:
    return Console(file=output, markup=False, emoji=False, highlight=False)


def write_rich(texts: Iterable[Text], output: TextIO, layout: Layout) -> None:
    show(texts, console_on(output), layout)


def show(texts: Iterable[Text], console: Console, layout: Layout) -> None:
    marked: set[str] = set()
    for text in texts:
        if layout.several:
            console.rule(RichText(one_line(text.name)), align="left", style="dim")
        for line in source_lines(text.sentences, text.source):
            told = [cell for cell in line.cells if _is_told(cell, layout) and (line.is_translated or cell.word.sense)]
            marked.update(standing(cell.word) for cell in told)
            marked.update(["doubtful"] * line.doubtful)
            if line.is_translated:
                _show_gloss(line, console, layout)
            else:
                _show_text(line, console)
            if layout.senses or not line.is_translated:
                _show_table([cell.word for cell in told if not cell.continues], console)
            console.print()
    if legend := [(f"{MARKS[kind]} {MEANINGS[kind]}   ", STYLES[kind]) for kind in MARKS if kind in marked]:
        console.print(RichText.assemble(*legend))


def _is_told(cell: Cell, layout: Layout) -> bool:
    return bool(cell.gloss) and headword(cell.word) not in layout.known


def _show_gloss(line: Line, console: Console, layout: Layout) -> None:
    if line.opens_paragraph:
        console.print("⁂\n", style="dim")
    margin = " " * min(line.indent, console.width // 4)
    words, glosses, start = RichText(margin), RichText(), len(margin)
    for number, column in enumerate(line.columns()):
        source = "".join(cell.text for cell in column)
        gloss = RichText(" ").join(_marked(cell) for cell in column if _is_told(cell, layout))
        width = max(cell_len(source), gloss.cell_len)
        if number and start + width > console.width:
            console.print(words, glosses, sep="\n", overflow="fold")
            words, glosses, start = RichText(), RichText(), len(margin) + 2
        for row, part in ((words, RichText(source, "bold")), (glosses, gloss)):
            if part:
                row.append(" " * (start - row.cell_len)).append(part)
        start += width + 2
    console.print(words, glosses, sep="\n", overflow="fold")
    mark, colour = (" " + MARKS["doubtful"], STYLES["doubtful"]) if line.doubtful else ("", "green")
    console.print(RichText(margin + line.english + mark, f"italic {colour}"), overflow="fold")


def _marked(cell: Cell) -> RichText:
    return RichText(cell.marked_gloss, STYLES[standing(cell.word)])


def _show_text(line: Line, console: Console) -> None:
    parts = [(" " * cell.spaced + cell.text, "bold" if cell.word.sense else "") for cell in line.cells]
    console.print(RichText.assemble(*parts)[line.cells[0].spaced :], overflow="fold")


def _show_table(words: list[Word], console: Console) -> None:
    table = Table.grid(padding=(0, 2))
    table.add_column(overflow="fold", max_width=max(console.width // 5, 10))
    table.add_column(overflow="fold", max_width=max(console.width // 4, 13))
    table.add_column(overflow="fold")
    for word in words:
        if word.sense or grammar_of(word) or standard_spelling(word) or standing(word) == "doubtful":
            table.add_row(_name(word), _choice(word), RichText("\n").join(_remarks(word)))
    if table.row_count:
        console.print(Padding(table, (0, 0, 0, 2), expand=False))


def _name(word: Word) -> str:
    is_inflected = isinstance(word, TranslatedWord) and word.lemma.lower() != word.text.lower()
    return one_line(f"{word.text} ({word.lemma})" if is_inflected else word.text)


def _choice(word: Word) -> RichText:
    kind = standing(word)
    rows = [RichText(one_line(label(word)) + MARKS.get(kind, ""), STYLES[kind])]
    if word.sense:
        names = [word.sense.tag] * isinstance(word, TranslatedWord) + [word.sense.synset]
        rows += [RichText(one_line(name), "dim") for name in names]
    return RichText("\n").join(rows)


def _remarks(word: Word) -> Iterator[RichText]:
    if spelling := standard_spelling(word):
        yield RichText(f"standard spelling: {spelling}")
    yield from map(RichText, grammar_of(word))
    if word.sense:
        warning = "sense unsure: " * common.has_unsure_sense(word)
        yield RichText.assemble((warning, STYLES["doubtful"]), one_line(common.definition_of(word.sense)))
    facts = [word_class(word), common.certainty(word)]
    if others := ", ".join(f"{label(rival)} {percent(rival.confidence)}%" for rival in common.rivals(word)):
        facts.append(f"or {others}")
    yield RichText(one_line("; ".join(filter(None, facts))), "dim")
