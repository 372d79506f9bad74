"""A run never destroys a file of the user's, and keeps nothing and sends nothing behind their back."""

import hashlib
import os
import shutil
import subprocess
import sys

import pytest
from conftest import ROOT, command_line, error, output, run

from wsdapps.corpus import folder, records
from wsdapps.corpus.jobs import Job
from wsdapps.translation.translator import Translator

QUICK = ("--method", "first", "--format", "text")


@pytest.mark.parametrize("setting", [None, "0"])
def test_a_default_run_stores_nothing(setting, tmp_path):
    environment = {"HOME": str(tmp_path), "PATH": os.environ["PATH"]}
    environment |= {"ORT_DISABLE_TELEMETRY": setting} if setting else {}
    assert "bank#n#" in output("disambiguate", "--text", "The bank closed.", env=environment, cwd=tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_the_runtime_is_imported_in_one_place():
    sources = [path for part in ("wsdapps", "training", "benchmarks") for path in (ROOT / part).rglob("*.py")]
    imports = ("import onnxruntime", "from onnxruntime")
    lines = ((path, line.strip()) for path in sources for line in path.read_text("utf-8").splitlines())
    assert {path.name for path, line in lines if line.startswith(imports)} == {"runtime.py"}


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/{}"])
def test_a_stream_is_appended_to(name, tmp_path):
    (tmp_path / "log").write_text("earlier\n")
    with (tmp_path / "log").open("a") as log:
        command = command_line("disambiguate", "-t", "geese", *QUICK, "-o", name.format(log.fileno()))
        subprocess.run(command, stdout=log, pass_fds=[log.fileno()], check=True)
    assert (tmp_path / "log").read_text() == "earlier\ngoose#n#1\n"


@pytest.mark.parametrize(
    "arguments",
    [
        "evaluate senses a.data.xml -m first -f rich -o a.gold.key.txt",
        "evaluate senses a.data.xml -m first --plot a.gold.key.txt",
        "senses dog --wordnet wordnet.xml -f rich -o wordnet.xml",
        "translate -m first -o a.ro",
        "translate /dev/stdin -m first -o a.ro",
        "translate a.ro -m first -o link",
        "translate a.ro -m first --glossary a.ro.txt -o a.ro.txt",
        "translate a.ro -m first --glossary a.ro.txt -o .",
        "translate -t Plouă -m first -o read-only",
    ],
)
def test_no_file_that_a_run_reads_is_replaced(arguments, tmp_path, tmp_path_factory):
    (tmp_path / "a.data.xml").write_text('<text><sentence><instance id="a">dog</instance></sentence></text>')
    (tmp_path / "a.gold.key.txt").write_text("a dog%1:05:00::\n")
    (tmp_path / "a.ro").write_text("Ninge.")
    (tmp_path / "a.ro.txt").write_text("copil,kid\n")
    (tmp_path / "link").symlink_to("a.ro")
    (tmp_path / "read-only").touch(0o444)
    shutil.copy(ROOT / "tests/tiny-wordnet.xml", tmp_path / "wordnet.xml")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path_factory.getbasetemp())}
    with (tmp_path / "a.ro").open() as text:
        assert "choose another --output" in error(
            *arguments.split(), input=None, stdin=text, cwd=tmp_path, env=environment
        )
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_the_ending_of_the_output_chooses_the_format(tmp_path):
    output("translate", "-t", "Ninge.", "-m", "first", "-o", tmp_path / "page.HTML")
    assert (tmp_path / "page.HTML").read_text("utf-8").lower().startswith("<!doctype html>")
    assert "writes no .pdf" in error("translate", "-t", "Ninge.", "-m", "first", "-o", tmp_path / "page.pdf")


@pytest.mark.parametrize(("closed", "message"), [("<&-", "Nothing to read"), ("-t Ninge >&-", "output is closed")])
def test_a_closed_stream_gets_one_line(closed, message):
    script = f'"{sys.executable}" -m wsdapps translate -m first {closed}'
    [line] = subprocess.run(["sh", "-c", script], capture_output=True, text=True).stderr.splitlines()
    assert message in line


def into(results, *sources, method="first"):
    """What became of each file of a folder run."""
    outcomes = folder.run(Job(Translator(method), "text"), folder.plan(list(sources), results, "text"), None)
    return {task.name: outcome.error or ("skipped" if outcome.skipped else "written") for task, outcome in outcomes}


@pytest.fixture
def books(tmp_path):
    (tmp_path / "books").mkdir()
    (tmp_path / "books/a.ro").write_text("Copiii citesc.")
    return tmp_path / "books"


def test_a_folder_run_leaves_the_users_own_file(books):
    (books / "a.ro.txt").write_text("my notes")
    assert "no run into this folder wrote it" in into(books, books / "a.ro")["a.ro"]
    assert (books / "a.ro.txt").read_text() == "my notes"


def test_a_folder_run_leaves_another_inputs_result(books, tmp_path):
    into(tmp_path / "out", books)
    first = (tmp_path / "out/a.ro.txt").read_text()
    (tmp_path / "a.ro").write_text("Ninge.")
    assert "another input" in into(tmp_path / "out", tmp_path / "a.ro")["a.ro"]
    assert (tmp_path / "out/a.ro.txt").read_text() == first


def test_a_folder_run_leaves_an_edited_or_read_only_result(books, tmp_path):
    into(tmp_path / "out", books)
    result = tmp_path / "out/a.ro.txt"
    result.chmod(0o444)
    assert "read-only" in into(tmp_path / "out", books, method="lesk")["a.ro"]
    result.chmod(0o644)
    result.write_text("my corrections")
    assert into(tmp_path / "out", books) == {"a.ro": "skipped"}
    assert "edited" in into(tmp_path / "out", books, method="lesk")["a.ro"]
    assert result.read_text() == "my corrections"


def test_a_moved_corpus_resumes(books, tmp_path):
    into(tmp_path / "out", books)
    assert into(tmp_path / "out", books.rename(tmp_path / "moved")) == {"a.ro": "skipped"}


def test_a_run_killed_between_record_and_result_is_done_again(books, tmp_path):
    into(tmp_path / "out", books)
    earlier = (tmp_path / "out/a.ro.txt").read_bytes()
    (books / "a.ro").write_text("Ninge.")
    into(tmp_path / "out", books)
    (tmp_path / "out/a.ro.txt").write_bytes(earlier)
    assert into(tmp_path / "out", books) == {"a.ro": "written"}


@pytest.mark.parametrize("input_then", [b"Copiii citesc.", b"Ninge."])
def test_a_folder_of_release_0_2_0_resumes(input_then, books, tmp_path):
    out = tmp_path / "out"
    (out / ".wsdapps").mkdir(parents=True)
    (out / "a.ro.txt").write_text("old result")
    job = "Job(analyser=Translator(method='first'), format='text', lines=False, encoding=None, senses=False)"
    record = out / ".wsdapps" / hashlib.sha256(b"a.ro.txt").hexdigest()
    record.write_text(f"0.2.0\n{job}\n{hashlib.sha256(input_then).hexdigest()}")
    assert [into(out, books), into(out, books)] == [{"a.ro": "written"}, {"a.ro": "skipped"}]
    kept = [path.read_text() for path in (out / ".wsdapps" / records.REPLACED).glob("*")]
    assert kept == ["old result"] * (input_then == b"Ninge.")


def test_linked_folders_are_read_and_what_cannot_be_is_reported(books, tmp_path, monkeypatch):
    for name in (tmp_path / "elsewhere", books / "locked"):
        name.mkdir()
        (name / "b.ro").write_text("Ninge.")
    for name, place in {"linked": tmp_path / "elsewhere", "loop": books, "broken": tmp_path / "gone"}.items():
        (books / name).symlink_to(place)
    os.mkfifo(books / "pipe")
    listed = os.listdir
    # No permission stops root, who may be running the tests.
    monkeypatch.setattr(os, "listdir", lambda path: listed(path / "denied" if path == books / "locked" else path))
    found = into(tmp_path / "out", books)
    assert (found.pop("a.ro"), found.pop("linked/b.ro")) == ("written", "written")
    assert "Cannot list" in found.pop("locked") and "Cannot read" in found.pop("broken")
    assert "is a pipe" in found.pop("pipe") and not found


def test_a_refusal_fails_the_command(books):
    (books / "a.ro.txt").write_text("my notes")
    done = run("translate", books / "a.ro", *QUICK, "-o", books)
    assert done.returncode == 1 and "1 failed" in done.stderr


def test_a_rerun_notices_a_changed_piped_glossary(books, tmp_path):
    for gloss, news in [("kid", "1 written"), ("kid", "1 already done"), ("brat", "1 written")]:
        piped = f"copil,{gloss}".encode()
        assert (
            news
            in run("translate", books, *QUICK, "--glossary", "/dev/stdin", "-o", tmp_path / "out", input=piped).stderr
        )
        assert gloss in (tmp_path / "out/a.ro.txt").read_text()
