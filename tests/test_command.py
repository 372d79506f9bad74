import json
import os
import signal
import subprocess
import sys

import pytest
from conftest import CORPORA, command_line, error, output

POEM = CORPORA / "poem.ro"
XML = """<corpus><text id="d0"><sentence id="s0"><wf lemma="the" pos="DET">The</wf>
<instance id="a" lemma="goose" pos="NOUN">geese</instance><instance id="b" lemma="bank" pos="VERB">banked</instance>
<instance id="c" lemma="living_room" pos="NOUN">living room</instance></sentence></text></corpus>"""

CHILDREN_READ = ("The children read.\n", "The children are reading.\n")


@pytest.fixture
def benchmark(tmp_path):
    (tmp_path / "tiny.gold.key.txt").write_text("a goose%1:05:00::\nb bank%2:40:00::\nc living_room%1:06:00::\n")
    (tmp_path / "tiny.data.xml").write_text(XML)
    return tmp_path / "tiny.data.xml"


def records(*arguments, **options):
    return [json.loads(line) for line in output(*arguments, "--format", "jsonl", **options).splitlines()]


def test_standard_input_text_and_several_files(tmp_path):
    assert output("translate", "-", "-f", "text", input="Copiii citesc.".encode("utf-16")) in CHILDREN_READ
    (tmp_path / "b.ro").write_text("Plouă.", encoding="utf-8")
    assert {record["file"] for record in records("translate", POEM, tmp_path / "b.ro")} == {
        str(POEM),
        str(tmp_path / "b.ro"),
    }


@pytest.mark.parametrize("format", ["rich", "text", "jsonl"])
def test_an_empty_file_gives_an_empty_result(format):
    assert output("translate", "-f", format) == ""


def test_mistakes_get_one_line(tmp_path):
    (tmp_path / "photo.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)))
    assert "Cannot read" in error("translate", POEM, tmp_path / "missing.ro")
    assert "is a folder" in error("translate", tmp_path)
    assert "not plain text" in error("translate", tmp_path / "photo.png")
    assert "Unknown encoding" in error("translate", POEM, "--encoding", "klingon")
    assert "--method" in error("translate", POEM, "--method", "magic")
    assert "belongs to the method cvi" in error("translate", POEM, "--height", "2")
    assert "Cannot write" in error("translate", POEM, "--output", tmp_path / "no" / "file.txt")
    assert "No entry" in error("senses", "zgrumbalot")
    assert "Give a text and a hypothesis" in error("entail", POEM)


def test_output_is_whole_or_untouched(tmp_path):
    target = tmp_path / "out.txt"
    target.write_text("precious")
    error("translate", tmp_path / "missing.ro", "--output", target)
    assert "also an input" in error("translate", target, "--output", target)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("out.txt", "precious")]
    output("translate", "--text", "Copiii citesc.", "--format", "text", "--output", target)
    assert target.read_text() in CHILDREN_READ


@pytest.mark.parametrize("stop", ["close", "interrupt"])
def test_a_closed_pipe_and_ctrl_c_end_quietly(stop, tmp_path, poem):
    (tmp_path / "long.ro").write_text(poem * 3000, encoding="utf-8")
    process = subprocess.Popen(
        command_line("translate", tmp_path / "long.ro", "-f", "jsonl"),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    assert process.stdout.readline().startswith(b'{"text":"Seara')  # results stream out
    if stop == "close":
        process.stdout.close()
    else:
        process.send_signal(signal.SIGINT)
        process.stdout.read()
    assert process.stderr.read().strip() == b""
    assert process.wait() == (1 if stop == "close" else 130)


def test_no_color_is_respected():
    terminal = os.environ | {"FORCE_COLOR": "1", "TERM": "xterm", "NO_COLOR": ""}
    assert "\x1b[36m" in output("translate", POEM, env=terminal)
    assert "\x1b[36m" not in output("translate", POEM, env=terminal | {"NO_COLOR": "1"})


def test_import_and_help_load_no_data():
    script = "import sys, wsdapps, wsdapps.cli.main; print({'numpy', 'onnxruntime', 'nltk'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
    assert "wsdapps translate poem.ro" in output("translate", "--help")
    assert output("--version").startswith("wsdapps 0.")


def test_senses_in_both_languages():
    assert "a financial institution" in output("senses", "banks", env=os.environ | {"COLUMNS": "200"})
    assert {"frog", "lock"} <= {record["gloss"] for record in records("senses", "broasca", "--lang", "ro")}


def test_key_format_uses_the_given_lemmas_and_tags(benchmark):
    lines = output("disambiguate", benchmark, "--format", "key", "--method", "first").splitlines()
    assert lines == ["a goose%1:05:00::", "b bank%2:38:00::", "c living_room%1:06:00::"]


def test_evaluate_senses_and_the_papers_tables(benchmark, tmp_path):
    [row] = records("evaluate", "senses", benchmark, "--method", "first", "--plot", tmp_path / "plot.svg")
    assert (row["words"], row["F1"], row["noun"], row["verb"]) == (3, pytest.approx(2 / 3), 1, 0)
    assert (tmp_path / "plot.svg").read_text().count("<polyline") == 2
    [raw] = records("evaluate", "senses", benchmark, "--method", "first", "--raw")
    assert (raw["words"], raw["noun"], raw["verb"]) == (3, 1, 0)
    chad = records("evaluate", "senses", benchmark, "--paper", "chad")
    assert [(row["words"], row["first sense"]) for row in chad if row["file"] == "all"] == [
        (2, 1),
        (1, 0),
        (3, pytest.approx(2 / 3)),
    ]
    first_paper = records("evaluate", "senses", benchmark, "--paper", "lesk-cvi")
    assert [row["method"] for row in first_paper] == ["Lesk", "CVI-1", "CVI-2", "CVI-3"] * 2
    assert (first_paper[-1]["ambiguous"], first_paper[-1]["isolated"]) == (2, 0)


def test_evaluate_translation_and_entailment(tmp_path):
    (tmp_path / "t.tsv").write_text("Copiii citesc.\tThe children sing.\n", encoding="utf-8")
    assert records("evaluate", "translation", tmp_path / "t.tsv")[0]["score"] == 0.5
    (tmp_path / "e.csv").write_text(
        "text,hypothesis,label\nA poodle ran.,A dog ran.,YES\nA poodle ran.,A dog ran.,NO\n"
    )
    assert records("evaluate", "entailment", tmp_path / "e.csv", "-m", "alignment")[0]["accuracy"] == 0.5


def test_pairs_keep_ids_and_order():
    pairs = b"id,text,hypothesis\nz,A poodle ran.,A dog ran.\na,A dog ran.,No dog ran.\n"
    found = records("entail", "--pairs", "-", "-m", "alignment", input=pairs)
    assert [(record["id"], record["label"]) for record in found] == [("z", "entailment"), ("a", "contradiction")]
