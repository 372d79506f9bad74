import csv
import io
import json

import conllu
import pytest
from conftest import output, translator
from rich.cells import cell_len
from rich.console import Console

from wsdapps.outputs.common import Layout, Text
from wsdapps.outputs.exports import json_line
from wsdapps.outputs.terminal import show
from wsdapps.outputs.writers import writer

HOSTILE = "Copilul =SUM(1) [bold]citește[/bold] <script>alert(1)</script> \x1b[31m|x \x9b\u202e @cmd {{c1}}."


def written(format, text):
    stream = io.StringIO()
    writer(format)([Text("sample", translator().sentences(text))], stream, Layout())
    return stream.getvalue()


def shown(text, width, senses=False):
    console = Console(file=io.StringIO(), width=width, markup=False)
    show([Text("sample", translator().sentences(text))], console, Layout(senses=senses))
    return console.file.getvalue()


@pytest.mark.parametrize("format", ["rich", "text", "jsonl", "csv", "conllu", "anki", "html"])
def test_control_codes_never_get_through(format):
    assert not set(written(format, HOSTILE)) & set("\x1b\x9b\u202e")


def test_the_gloss_stands_under_its_word_line_by_line():
    first, under, english, _, second, *_ = shown("Copiii citesc\ncărți.", 80).split("\n")
    assert (first.split(), second, english) == (["Copiii", "citesc"], "cărți.", "The children read")
    assert first.index("citesc") == under.index("read")


@pytest.mark.parametrize("width", [30, 60, 120])
@pytest.mark.parametrize("senses", [False, True])
def test_the_rich_view_fits_and_loses_no_word(width, senses, poem):
    view = shown(poem.replace("\n", " "), width, senses)
    assert max(map(cell_len, view.splitlines())) <= width
    assert all(word.strip(",.;:") in view for word in poem.split() if "-" not in word)


def test_senses_add_tag_synset_and_definition():
    view = shown("Copiii citesc.", 120, senses=True)
    assert "child#n#1" in view and "09917593-n" in view and "a young person of either sex" in view


def test_brackets_print_as_text():
    assert "[bold]" in shown(HOSTILE, 200).replace(" ", "")


def test_jsonl_has_the_documented_fields():
    record = json.loads(written("jsonl", "Copiii citesc."))
    assert record["translation"] == "The children read."
    assert set(record["words"][0]) == set(
        "text start end lemma pos gloss sense confidence source alternatives part_of".split()
    )
    assert (record["words"][-1]["pos"], record["words"][-1]["gloss"], record["words"][-1]["sense"]) == (
        "PUNCT",
        None,
        None,
    )


def test_no_csv_cell_is_a_formula():
    rows = list(csv.DictReader(io.StringIO(written("csv", HOSTILE).removeprefix("\ufeff"))))
    assert rows[0]["gloss"] == "child"
    assert "'=" in [row["text"] for row in rows]
    assert not any(value.startswith(tuple("=+-@")) for row in rows for value in row.values())


def test_conllu_is_read_back():
    first, second = conllu.parse(written("conllu", "Copiii citesc. " + HOSTILE))
    assert [token["form"] for token in first] == ["Copiii", "citesc", "."]
    assert (first[0]["misc"]["Gloss"], first[0]["misc"]["Sense"], first[1]["misc"]["SpaceAfter"]) == (
        "child",
        "child#n#1",
        "No",
    )
    assert all(token["misc"]["Source"] for token in second)


def test_anki_has_one_harmless_card_for_each_lemma_and_sense():
    cards = [
        line.split("\t")
        for line in written("anki", "Copiii citesc. " + HOSTILE).splitlines()
        if not line.startswith("#")
    ]
    assert {len(card) for card in cards} == {3}
    [(front, back, _)] = [card for card in cards if card[0].startswith("<b>copil</b>")]
    assert "<u>Copiii</u> citesc." in front and "a young person" in back
    assert not any(
        bad in field
        for card in written("anki", HOSTILE).splitlines()
        for field in card.split("\t")
        for bad in ("<script", "{{", "[bold")
    )


def test_a_long_sentence_is_the_same_json_line_as_a_short_one():
    text = 'ea spune "words":[ și ' * 400
    [sentence] = translator("first")(text)
    assert output("translate", "--text", text, "--method", "first", "--format", "jsonl") == json_line(sentence)
