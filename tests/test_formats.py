import csv
import io
import json
import subprocess
import sys
import unicodedata

import conllu
import pytest
from conftest import disambiguator, output, translator
from msgspec.structs import replace
from rich.cells import cell_len
from rich.console import Console

from wsdapps.core.results import Part
from wsdapps.outputs.common import Layout, Text
from wsdapps.outputs.exports import json_line
from wsdapps.outputs.terminal import show
from wsdapps.outputs.writers import writer

HOSTILE = "Copilul =SUM(1) [bold]citește[/bold] <script>alert(1)</script> \x1b[31m|x \x9b\u202e @cmd {{c1}}."


def written(format, text):
    stream = io.StringIO()
    sentences = translator().sentences(text) if isinstance(text, str) else text
    writer(format)([Text("sample", sentences)], stream, Layout())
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
    assert (first.split(), second) == (["Copiii", "citesc"], "cărți.") and english.startswith("The children ")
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
    assert record["translation"] in ("The children read.", "The children are reading.")
    assert set(record["words"][0]) == set(
        "text start end lemma pos gloss sense confidence source alternatives part_of".split()
        + "sense_confidence spelling feats tokens".split()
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


def test_conllu_gives_each_word_of_an_entry_a_line_in_composed_letters():
    text = unicodedata.normalize("NFD", "She gave up in the café living room.")
    [sentence] = conllu.parse(written("conllu", disambiguator("first").sentences(text)))
    assert sentence.metadata["text"] == "She gave up in the café living room."
    assert [token["form"] for token in sentence] == "She gave up in the café living room .".split()
    gave, up = sentence[1:3]
    assert (gave["lemma"], gave["upos"], gave["misc"]["Entry"], up["misc"]["PartOf"]) == (
        "give",
        "VERB",
        "give up",
        "2",
    )
    assert sentence[7]["upos"] == "NOUN"


def test_conllu_takes_features_from_words_and_from_the_tokens_of_an_entry():
    [sentence] = translator("first")("Copiii țin minte")
    children, entry = sentence.words
    tokens = Part("țin", 7, 10, "ține", {"Person": "3", "Mood": "Ind"}), Part("minte", 11, 16, "minte", {})
    words = replace(children, feats={"NumType": "Card", "Number": "Plur"}), replace(entry, tokens=tokens)
    rows = [line.split("\t") for line in written("conllu", [replace(sentence, words=words)]).splitlines()[4:7]]
    assert [(row[2], row[5]) for row in rows] == [
        ("copil", "Number=Plur|NumType=Card"),
        ("ține", "Mood=Ind|Person=3"),
        ("minte", "_"),
    ]


TREEBANKS = {
    "disambiguate": """# sent_id = news-7
# text = Geese don't.
1 Geese goose NOUN NNS Number=Plur 2 nsubj 2:nsubj Gloss=theirs
2-3 don't _ _ _ _ _ _ _ SpaceAfter=No
2 do do AUX VBP _ 0 root 0:root _
3 n't not PART RB _ 2 advmod 2:advmod _
3.1 fly fly VERB VB _ _ _ 2:conj _
4 . . PUNCT . _ 2 punct 2:punct _
""",
    "translate": """# sent_id = ro-1
# text = Copilul s-a dus.
1 Copilul copil NOUN Ncmsry Definite=Def 4 nsubj _ _
2 s- sine PRON Px3 _ 4 expl _ SpaceAfter=No
3 a avea AUX Va _ 4 aux _ _
4 dus duce VERB Vmp _ 0 root _ SpaceAfter=No
5 . . PUNCT PERIOD _ 4 punct _ _
""",
}


@pytest.mark.parametrize(("command", "found"), [("disambiguate", "Sense=goose#n#1"), ("translate", "Gloss=child")])
def test_a_treebank_comes_out_as_it_went_in_with_more_in_misc(command, found, tmp_path):
    lines = [line if line[0] == "#" else line.replace(" ", "\t") for line in TREEBANKS[command].splitlines()] + [""]
    (tmp_path / "a.conllu").write_text("\n".join(lines), encoding="utf-8")
    once = output(command, tmp_path / "a.conllu", "-m", "first", "-f", "conllu")
    assert all(new.startswith(old.removesuffix("_")) for old, new in zip(lines, once.splitlines(), strict=True))
    assert found in once.splitlines()[2] and once.count("Source=") == once.count("\t") // 9 - 2 * ("2-3" in once)
    (tmp_path / "b.conllu").write_text(once, encoding="utf-8")
    assert output(command, tmp_path / "b.conllu", "-m", "first", "-f", "conllu") == once


ANKI_IMPORT = """
import json, sys
from anki.collection import Collection, ImportCsvRequest
from anki.lang import set_lang
language, cards, path = sys.argv[1:]
set_lang(language)
collection = Collection(path)
collection.import_csv(ImportCsvRequest(path=cards, metadata=collection.get_csv_metadata(cards, None)))
print(json.dumps([[*note.items(), note.tags] for note in map(collection.get_note, collection.find_notes(""))]))
"""


@pytest.mark.parametrize("language", ["en", "ro", "de"])
def test_anki_imports_both_sides_whatever_its_language(language, tmp_path):
    (tmp_path / "cards.txt").write_text(written("anki", "Copiii citesc."), encoding="utf-8")
    command = [sys.executable, "-c", ANKI_IMPORT, language, tmp_path / "cards.txt", tmp_path / "collection.anki2"]
    child, _ = sorted(json.loads(subprocess.check_output(command)), reverse=True)
    (_, front), (name, back), tags = child
    assert (name == "Back") == (language == "en")
    assert "copil" in front and "child" in back and "wsdapps" in tags


def test_anki_has_one_harmless_card_for_each_lemma_and_sense():
    cards = [
        line.split("\t")
        for line in written("anki", "Copiii citesc. " + HOSTILE).splitlines()
        if not line.startswith("#")
    ]
    assert {len(card) for card in cards} == {4}
    [(front, back, *_)] = [card for card in cards if card[0].startswith("<b>copil</b>")]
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
