"""The translator's published measures, on files small enough to score by hand."""

import gzip

import pytest
from conftest import translator
from msgspec.structs import replace

from wsdapps import Translator, WsdappsError
from wsdapps.evaluation.glossed import glossed_item
from wsdapps.evaluation.translation import scores

TREEBANK = "# text = Copiii citesc.\n"
TREEBANK += "1\tCopiii\tcopil\tNOUN\t_\tCase=Acc,Nom|Number=Plur\n2\tcitesc\tscrie\tVERB\t_\tPerson=3\n"


def scored(folder, name, content, engine=None):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    rows = scores(engine or translator("first"), [folder / name])
    return {(row["data"].removeprefix(name), row["measure"]): (row["items"], row["score"]) for row in rows}


@pytest.mark.parametrize(
    "content",
    [
        "Copiii citesc.\tThe children sing.\n",
        "Romanian\tEnglish\rCopiii citesc.\tThe children sing.\r",
        "source\ttarget\nCopiii citesc.\tThe children sing.\n",
        "id,en,ro\n1,The children sing.,Copiii citesc.\n",
    ],
)
def test_parallel_text(content, tmp_path):
    found = scored(tmp_path, "a.tsv", content)
    assert found["", "content-word F1"] == (1, 0.5)
    assert 0.5 < found["", "line chrF"][1] < 0.9


def test_mucow_wants_a_right_word_and_no_wrong_one(tmp_path):
    rows = [
        f"Copilul vine.\tx\tcopilul\t{right}\t\t{wrong}\tc\n" for right, wrong in [("child", "cub"), ("cub", "child")]
    ]
    assert scored(tmp_path, "m.tsv", "".join(rows)) == {("", "ambiguous words right"): (2, 0.5)}


def test_the_glossed_format():
    item = glossed_item("talk", "Mi{to me}-e{be/-} dor{longing}. / [Poftă bună]{Enjoy your meal}!", "Hi. / Eat!")
    assert (item.romanian, item.english) == ("Mi-e dor. Poftă bună!", "Hi. Eat!")
    assert [(item.romanian[word.start : word.end], word.glosses) for word in item.words] == [
        ("Mi", {"to me"}),
        ("e", {"be", "-"}),
        ("dor", {"longing"}),
        ("Poftă bună", {"enjoy your meal"}),
    ]


def test_glosses_by_register(tmp_path):
    content = "talk\tCopiii{kid/child} citesc{read}.\tThe children read.\nverse\tCopilul{lad} doarme{sleep}.\tNo.\n"
    found = scored(tmp_path, "g.tsv", content)
    assert [found[data, "glosses right"] for data in (": talk", ": verse", "")] == [(2, 1), (2, 0.5), (4, 0.75)]
    assert found[": talk", "line BLEU, any case"][1] > found[": verse", "line BLEU, any case"][1]


@pytest.mark.parametrize("name", ["a.conllu", "a.conllu.gz"])
@pytest.mark.parametrize("line_end", ["\n", "\r", "\r\n"])
def test_lemmas(name, line_end, tmp_path):
    content = TREEBANK.replace("\n", line_end).encode()
    found = scored(tmp_path, name, gzip.compress(content) if name.endswith("gz") else content)
    assert found["", "open-class lemmas"] == found["", "open-class lemmas, no diacritics"] == (2, 0.5)


def test_a_word_needs_all_its_features(tmp_path):
    class Fixed(Translator):
        def sentences(self, text, lines):
            for sentence in super().sentences(text, lines=lines):
                feats = {"Case": "Nom", "Number": "Plur", "Person": "1"}
                yield replace(sentence, words=tuple(replace(word, feats=feats) for word in sentence.words))

    assert scored(tmp_path, "a.conllu", TREEBANK, Fixed("first"))["", "words with all features right"] == (2, 0.5)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.conllu", "", "nothing to score"),
        ("a.tsv", "ro\ten\n", "nothing to score"),
        ("a.tsv", "The children are reading in the garden.\tCopiii citesc.\n", "English first"),
        ("a.tsv", "Da.\tYes.\nNu.\n", "line 2"),
        ("a.tsv", "Da.\tYes.\nNu.\tNo.\tNever.\n", "line 2"),
    ],
)
def test_a_file_that_cannot_be_scored_is_refused(name, content, message, tmp_path):
    with pytest.raises(WsdappsError, match=message):
        scored(tmp_path, name, content)
