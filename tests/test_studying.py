"""Grammar in plain words, doubt, cards, known words, notebooks and LaTeX."""
# ruff: noqa: E501  (a table reads best a row to a line)

import csv
import html
import io
import json
import re
import shutil
import subprocess
import sys

import pytest
from conftest import disambiguator, error, output, translator
from msgspec.structs import replace
from samples import COPIILOR, feats, glossed, rendered, retold

from wsdapps.core.errors import WsdappsError
from wsdapps.core.results import Part, Sense, TranslatedAlternative
from wsdapps.outputs.common import Layout, definition_of, rivals
from wsdapps.outputs.grammar import grammar_of, standard_spelling, word_class
from wsdapps.outputs.known import known_headwords
from wsdapps.outputs.latex import leipzig_labels
from wsdapps.outputs.notebook import interlinear

FINITE = "VerbForm=Fin Mood=Ind"
LONG = (
    "Bunica a cumpărat legume de la piață, " * 9 + "iar pisica doarme în grădină, " + "și mama citește, " * 12 + "acum."
)


def made(lemma, pos, gloss, grammar="", **changes):
    changes = {"source": "context", "tokens": ()} | changes
    return retold("cuvânt", lemma=lemma, pos=pos, gloss=gloss, feats=feats(grammar), **changes).words[0]


def cards(document, **layout):
    return [row.split("\t") for row in rendered("anki", document, Layout(**layout)).splitlines() if row[0] != "#"]


@pytest.mark.parametrize(
    ("pos", "gloss", "grammar", "plain", "labels"),
    [
        ("NOUN", "child", "Case=Dat,Gen Definite=Def Gender=Masc Number=Plur", "of or to the children: plural, definite", "PL DEF GEN"),
        ("NOUN", "lake", "Definite=Ind Gender=Masc Number=Sing", "singular", ""),
        ("NOUN", "money", "Case=Acc,Nom Definite=Def Gender=Masc Number=Plur", "the money: plural, definite", "PL DEF"),
        ("VERB", "come", "VerbForm=Fin Mood=Imp Number=Sing Person=2", "come!: command, to one person", "IMP 2SG"),
        ("VERB", "go", f"{FINITE} Tense=Past Number=Plur Person=3", "went: simple perfect, third person plural (they)", "PST 3PL"),
        ("VERB", "look for", f"{FINITE} Tense=Imp Number=Plur Person=1", "were looking for: imperfect, first person plural (we)", "IPFV 1PL"),
        ("VERB", "can", f"{FINITE} Tense=Imp Person=1", "could: imperfect, first person", "IPFV 1"),
        ("AUX", "be", f"{FINITE} Tense=Pres Number=Sing Person=1", "am: present, first person singular (I)", "PRS 1SG"),
        ("VERB", "see", "VerbForm=Part Gender=Fem Number=Plur", "seen: past participle, feminine plural", "PTCP F PL"),
        ("ADJ", "new", "Definite=Ind Degree=Pos Gender=Fem Number=Plur", "feminine plural", "F PL"),
        ("PRON", "to me", "Case=Dat Number=Sing Person=1 PronType=Prs", "first person singular, “to” form", "1SG DAT"),
        ("ADP", "in", "AdpType=Prep Case=Acc", "", ""),
    ],
)  # fmt: skip
def test_grammar_in_plain_words_and_in_labels(pos, gloss, grammar, plain, labels):
    word = made("cuvânt", pos, gloss, grammar)
    assert "".join(grammar_of(word)) == plain
    assert leipzig_labels(word) == labels.split()


def test_a_phrase_tells_the_grammar_of_its_words():
    tokens = (Part("dau", 0, 3, "da", feats(f"{FINITE} Tense=Pres Number=Sing Person=1")), Part("jos", 4, 7, "jos", {}))
    assert grammar_of(made("da jos", "VERB", "take down", tokens=tokens)) == ["dau: present, first person singular (I)"]


@pytest.mark.parametrize(
    ("lemma", "gloss", "grammar", "gender"),
    [
        ("lac", "lake", "Gender=Masc Number=Sing", "neuter"),
        ("lac", "lake", "Gender=Fem Number=Plur", "neuter"),
        ("copil", "child", "", "masculine"),
        ("carte", "book", "", "feminine"),
        ("măr", "apple", "Gender=Masc Number=Sing", "neuter"),
        ("zgrumb", "thing", "Gender=Masc Number=Sing", "masculine or neuter"),
    ],
)
def test_a_noun_has_its_own_gender_and_not_its_form_s(lemma, gloss, grammar, gender):
    assert word_class(made(lemma, "NOUN", gloss, grammar)) == f"{gender} noun"


@pytest.mark.parametrize(
    ("text", "spelling", "shown"), [("fata", "fața", "fața"), ("Ţara", "țara", ""), ("mi-", "mi", ""), ("casa", "", "")]
)
def test_the_standard_spelling_shows_only_where_it_is_news(text, spelling, shown):
    assert standard_spelling(replace(made("x", "NOUN", "x", spelling=spelling), text=text)) == shown


@pytest.mark.parametrize("changes", [{}, {"sense": None, "source": "function", "pos": "NUM"}])
@pytest.mark.parametrize(("confidence", "marked"), [(0.01, True), (0.99, False)])
def test_one_rule_for_doubt_in_every_view(changes, confidence, marked):
    document = retold("copil", gloss="child", feats={}, confidence=confidence, **changes)
    views = [rendered(format, document) for format in ("rich", "html", "latex")] + [interlinear(document.sentences)]
    assert ["child?" in view for view in views] == [marked] * 4
    assert all(("doubtful here" in back) == marked for _, back, *_ in cards(document))


@pytest.mark.parametrize("doubtful", [False, True])
def test_a_doubtful_english_line_is_marked_in_every_view(doubtful):
    document = retold("copil", gloss="child", confidence=0.9)
    sentence = replace(document.sentences[0], translation="kid", english=(), doubtful=doubtful)
    document = replace(document, sentences=(sentence,))
    marks = {"rich": "kid ?", "html": '"english doubtful">kid', "latex": "‘kid’ ?", "anki": "kid (doubtful)"}
    assert {mark in rendered(format, document) for format, mark in marks.items()} == {doubtful}
    assert ("kid</i> ?" in interlinear([sentence])) == doubtful


def test_the_model_s_own_grammar_reaches_the_views():
    document = translator()("Casa copiilor este mare.")
    assert "of or to the children: plural, definite" in rendered("anki", document)
    assert r"{child-\textsc{pl.def.gen}}" in rendered("latex", document)


def test_senses_and_cards_say_grammar_spelling_and_an_unsure_sense(monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    document = retold("copiilor", **COPIILOR, spelling="copiilór", confidence=0.9, sense_confidence=0.4)
    for view in rendered("rich", document, Layout(senses=True)), rendered("anki", document):
        for part in ("of or to the children: plural, definite", "standard spelling: copiilór", "masculine noun"):
            assert part in view
        assert "sense unsure" in view and "doubtful" not in view


def test_alternatives_are_real_and_definitions_whole():
    others = [("Child", 0.3), ("kid", 0.2), ("kid", 0.1), ("tot", 0.001)]
    alternatives = tuple(TranslatedAlternative("copil", "NOUN", None, share, gloss) for gloss, share in others)
    assert rivals(made("copil", "NOUN", "child", alternatives=alternatives)) == [alternatives[1]]
    endings = {"reach a goal, e.g.": "reach a goal", "of metal e.g.": "of metal, for example", "exact (e.g.": "exact"}
    assert {given: definition_of(Sense("", "", "", None, (), given)) for given in endings} == endings


@pytest.mark.parametrize("lines", [False, True])
def test_the_terminal_keeps_a_poem_s_lines_and_indentation(lines):
    poem = "Îmi aduc\naminte de tine.\n    S-a dus în sat, departe."
    rows = rendered("rich", glossed(poem, lines=lines)).split("\n")
    assert [row.split() for row in rows[0:12:4]] == [row.split() for row in poem.split("\n")]
    assert rows[8].startswith("    S-a")


def test_a_table_s_cells_are_told_apart():
    assert rendered("rich", glossed("Vino.\tPleacă. Stai.")).split()[:4] == [
        "Vino.",
        "|",
        "Pleacă.",
        "Stai.",
    ]


def test_a_card_cuts_a_long_sentence_and_its_english_around_the_word():
    document = glossed(LONG)
    [(front, back, *_)] = [card for card in cards(document) if "<u>pisica</u>" in card[0]]
    sentence, english = front.split("<br>")[-1], back.split("<br>")[-1]
    assert 40 < len(sentence) < 220 and sentence.startswith("… ") and sentence.endswith(", …")
    assert sentence.replace("<u>", "").replace("</u>", "").strip("… ") in LONG
    assert len(english) < 300 and next(word.gloss for word in document.words if word.text == "pisica") in english


ANKI_IMPORT = """
import json, sys
from anki.collection import Collection, ImportCsvRequest
collection = Collection(sys.argv[1])
for path in sys.argv[2:]:
    collection.import_csv(ImportCsvRequest(path=path, metadata=collection.get_csv_metadata(path, None)))
print(json.dumps([collection.get_note(note).fields for note in collection.find_notes("")]))
"""


def test_importing_again_updates_cards_and_does_not_double_them(tmp_path):
    paths = [tmp_path / "first.txt", tmp_path / "second.txt"]
    for path, text in zip(paths, ["Copiii!", "Copilul?"], strict=True):
        path.write_text(rendered("anki", retold(text, gloss="child")), encoding="utf-8")
    command = [sys.executable, "-c", ANKI_IMPORT, tmp_path / "collection.anki2", *paths]
    [(front, back)] = json.loads(subprocess.run(command, capture_output=True, check=True).stdout.splitlines()[-1])
    assert "<u>Copilul</u>" in front and back.startswith("<b>child</b>")


@pytest.mark.parametrize(
    "content",
    [
        "copil\ncarte\nmerge\n",
        "\ufeff# my words, so far\r\nCopil\r\n\r\n carte \r\na merge".encode(),
        "copil\ncarte\nmerge".encode("utf-16"),
        "copiii\ncărţi\nmergem".encode("cp1250"),
        "copil, carti, merge",
        "1. un copil (m) - child\n2. o carte = book\n3. a merge: to go",
        "copil;child\ncarte;book\nmerge;go",
        "English,Romanian\nchild,copil\nbook,carte\ngo,merge",
    ],
)
def test_known_words_as_people_list_them(content, tmp_path):
    (tmp_path / "known.txt").write_bytes(content if isinstance(content, bytes) else content.encode())
    known = set(known_headwords(tmp_path / "known.txt", "romanian", "anki"))
    assert {"copil", "carte", "merge"} <= known and not known & {"child", "book", "go"}


def test_a_known_dictionary_form_stands_for_itself_and_prose_is_refused(tmp_path):
    (path := tmp_path / "known.txt").write_text("peste\nsare\nmasa", encoding="utf-8")
    assert known_headwords(path, "romanian", "anki") == ("masa", "masă", "peste", "sare")
    path.write_text("casă\n" + "un text lung " * 9, encoding="utf-8")
    with pytest.raises(WsdappsError, match="line 2"):
        known_headwords(path, "romanian", "anki")


def test_known_words_are_left_out_of_cards_and_lists(tmp_path):
    document, layout = glossed("Copiii citesc."), Layout(senses=True, known=frozenset({"copil"}))
    assert [row["lemma"] for row in csv.DictReader(io.StringIO(rendered("csv", document, layout)))] == ["citi", "."]
    view = rendered("rich", document, layout)
    assert document.words[0].sense.tag not in view and document.words[1].sense.tag in view
    assert [card[0][:10] for card in cards(disambiguator("first")("Dogs bark."), known={"bark"})] == ["<b>dog</b>"]
    (known := tmp_path / "known.txt").write_text("copil\n", encoding="utf-8")
    arguments = "translate", "--text", document.text, "--method", "first", "--known", known
    assert re.findall("^<b>(.*?)<", output(*arguments, "--format", "anki"), re.MULTILINE) == ["citi"]
    assert "--known is for" in error(*arguments, "--format", "jsonl")
    error(*arguments, "--format", "anki", "--output", known)
    assert known.read_text(encoding="utf-8") == "copil\n"


def test_a_notebook_shows_each_word_over_its_gloss():
    document = retold("copiilor <img src=x>", **COPIILOR, confidence=0.9)
    view = document._repr_html_()
    assert view == document.sentences[0]._repr_html_()
    assert re.search("<b>copiilor</b><br><span [^>]*of or to the children[^>]*>child</span>", view)
    assert html.escape(document.sentences[0].translation) in view and "<img" not in view
    assert "Only the first lines" in interlinear(glossed("Copiii citesc.\n" * 700).sentences)


@pytest.mark.parametrize("engine", ["pdflatex", "lualatex"])
def test_latex_compiles_and_text_stays_text(engine, tmp_path):
    if not (shutil.which(engine) and shutil.which("pdftotext")):
        pytest.skip(f"needs {engine} with gb4e, and pdftotext")
    hostile = r'[1] \input{x} 5% a_b $c^2$ #d & ~e } { `f` "g" <<h>> -- „ștț” 😀 Пушкин ^^5c | *'
    document = retold("copiilor " + hostile, **COPIILOR, confidence=0.9)
    latin = "".join(chr(code) + " " * (code % 9 == 0) for code in range(0xA1, 0x250))
    rest = glossed(f"[Mi-l] dai?\n\n* {latin}\n\n" + "casă " * 450)
    source = rendered("latex", replace(document, sentences=document.sentences + rest.sentences))
    assert r"{child-\textsc{pl.def.gen}}" in source
    (tmp_path / "out.tex").write_text(source, encoding="utf-8")
    done = subprocess.run(
        [engine, "-interaction=nonstopmode", "-halt-on-error", "out.tex"], cwd=tmp_path, capture_output=True
    )
    assert done.returncode == 0, done.stdout[-800:]
    assert b"Missing character" not in (tmp_path / "out.log").read_bytes()
    printed = subprocess.run(["pdftotext", tmp_path / "out.pdf", "-"], capture_output=True, check=True).stdout.decode()
    assert all(
        part in printed for part in (r"\input{x}", "5%", "a_b", "$c^2$", "#d", "<<h>>", "[U+1F600]", "^^5c", "[Mi-l]")
    )
