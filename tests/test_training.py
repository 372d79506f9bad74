"""Every step of training runs, for seconds, in a miniature checkout. `make test-training` installs what it needs."""

import json
import os
import re
import subprocess
import sys
from fnmatch import fnmatch

import pytest
from conftest import ROOT

pytest.importorskip("doit")
sys.path.insert(0, str(ROOT))

import torch
from miniature import checkout

from training.common import INPUTS_VARIABLE
from training.encoders import loop
from training.runner import CORPUS
from training.steps import STEPS

# It only runs transformers on the real pair model, and tests/test_entailment_model.py reads its result.
RUN = [step for step in STEPS if step.name != "reference-logits"]
NOT_LEARNED = ("*.tsv", "NOTICE", "LICENSE*")


class Miniature:
    def __init__(self, folder):
        self.folder, self.environment = folder, checkout.build(folder)

    def run(self, *command, status=0):
        options = dict(cwd=self.folder, env=self.environment, text=True, timeout=1200)
        done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, **options)
        assert done.returncode == status, done.stdout
        return done.stdout

    def train(self, *arguments, status=0):
        """The steps that ran."""
        self.output = self.run(sys.executable, "-m", "training", *arguments, status=status)
        return re.findall(r"^\.  (\S+)$", self.output, re.MULTILINE)

    def times(self):
        return {path.name: path.stat().st_mtime_ns for path in (self.folder / "lexicons").iterdir()}

    def opened(self, step, kind):
        lines = (self.folder / f"opened by training.{step.command}").read_text("utf-8").splitlines()
        paths = {line.removeprefix(f"{kind}\t{self.folder}/") for line in lines}
        return {re.sub("^data/", CORPUS, path) for path in paths if not path.startswith(("read\t", "wrote\t"))}


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    miniature = Miniature(tmp_path_factory.mktemp("checkout"))
    miniature.shipped = miniature.times()
    miniature.first_run = miniature.train("sense-table", "all")
    miniature.first_output = miniature.output
    return miniature


def test_one_command_makes_every_learned_file(trained):
    assert sorted(trained.first_run) == sorted(step.name for step in RUN)
    kept = [name for name, time in trained.times().items() if time == trained.shipped.get(name)]
    assert [name for name in kept if not any(fnmatch(name, pattern) for pattern in NOT_LEARNED)] == []
    assert "The teacher is teacher-" in trained.first_output


def test_what_it_made_runs_without_installing_again(trained):
    def words(*arguments):
        line = trained.run(sys.executable, "-m", "wsdapps", *arguments, "--format", "jsonl")
        return {word["text"]: word for word in json.loads(line)["words"]}

    translated = words("translate", "--text", "Pisica doarme pe masă.")
    assert translated["Pisica"]["gloss"] == "cat"
    assert translated["masă"]["gloss"] != "table"  # the shipped dictionary is gone
    assert words("disambiguate", "--text", "The river has a bank.")["river"]["sense"]["tag"] == "river#n#1"


@pytest.mark.parametrize("step", RUN, ids=lambda step: step.name)
def test_a_step_declares_the_files_that_it_reads(trained, step):
    read = trained.opened(step, "read") - trained.opened(step, "wrote")
    ours = [path for path in read if re.match(rf"(lexicons|corpora|training)/|{CORPUS}", path) and ".py" not in path]
    declared = [*step.reads, *step.consults, "training/work/*.pt", "training/work/*/*"]  # checkpoints and stores
    assert ours or not step.reads
    assert [path for path in ours if not any(fnmatch(path, pattern) for pattern in declared)] == []


def test_only_changed_content_has_a_file_made_again(trained):
    wiktionary, genders = trained.folder / "data/romanian/wiktionary-en-ro.txt.xz", "training/romanian/genders.py"
    os.utime(wiktionary)
    assert trained.train("all") == []
    with (trained.folder / genders).open("a") as file:
        file.write("# An edit.\n")
    assert trained.train("all") == ["genders"]


def test_the_english_encoder_is_retrained_alone(trained):
    """As in a fresh clone, where the Romanian encoder teaches."""
    for path in trained.folder.glob("training/work/teacher-*"):
        path.unlink()
    (trained.folder / "training/work/english-notes.npy").unlink()
    assert trained.train("english-encoder", "romanian-encoder") == ["english-notes", "english-encoder"]
    assert "The teacher is romanian-encoder.onnx" in trained.output
    assert "Resuming" not in trained.output


def test_the_romanian_encoder_carries_on_alone_from_a_commit(trained):
    encoder = trained.folder / "lexicons/romanian-encoder.onnx"
    before = encoder.read_bytes()
    trained.run("git", "init")
    trained.run("git", "add", "lexicons/romanian-*", "lexicons/encoder-*")
    tree = trained.run("git", "write-tree").strip()
    assert trained.train("romanian-encoder", "english-encoder", f"start={tree}") == ["romanian-encoder"]
    assert "Resuming" not in trained.output
    assert encoder.read_bytes() != before
    assert trained.train("romanian-encoder") == []


def test_missing_data_is_named(trained):
    aside = (trained.folder / "data/translation/mucow.tsv").rename(trained.folder / "aside")
    trained.train("--single", "romanian-weights", status=2)
    path = aside.rename(trained.folder / "data/translation/mucow.tsv")
    assert str(path) in trained.output and "Traceback" not in trained.output


def test_a_mistyped_option_starts_nothing(trained):
    assert trained.train("all", "strat=HEAD", status=1) == []
    assert "strat" in trained.output


def test_a_run_resumes_only_from_a_checkpoint_of_the_same_inputs(tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "scratch", tmp_path.joinpath)
    monkeypatch.setattr(loop, "SAVE_EVERY", 4)

    def run(inputs, stop=None):
        monkeypatch.setenv(INPUTS_VARIABLE, inputs)
        torch.manual_seed(0)
        model, steps = torch.nn.Linear(1, 1), []
        optimizers, plan = [loop.dense(list(model.parameters()), 1.0)], [[number] for number in range(10)]
        for step, _ in loop.train("line", model, optimizers, plan, lambda x: model(torch.tensor(x) / 2).square().sum()):
            steps.append(step)
            if step == stop:
                break
        return steps[0], model.weight.item()

    _, whole = run("first")
    assert run("second", stop=6)[0] == 1
    assert run("second") == (5, whole)
    assert run("")[0] == run("")[0] == 1
