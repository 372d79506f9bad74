import json
import os
import pickle
import random
import shutil

import pytest
from conftest import CORPORA, checker, error, output, run
from huggingface_hub import hf_hub_download

import wsdapps
from wsdapps.entailment.pair_model import DEFAULT_MODEL, FILES
from wsdapps.evaluation.entailment import accepted
from wsdapps.inputs.pairs import read_pairs

CONSTRUCTIONS = read_pairs(CORPORA / "entailment-constructions.tsv")


@pytest.mark.parametrize("method", ["combined", "alignment"])
@pytest.mark.parametrize("pair", CONSTRUCTIONS, ids=lambda pair: f"{pair.text} {pair.hypothesis}")
def test_constructions(pair, method):
    assert checker(method)(pair.text, pair.hypothesis).label in accepted(pair)


def test_each_word_is_linked_with_its_place():
    text, hypothesis = "It rained. Tom bought three poodles.", "Tom purchased at least two dogs in Paris."
    verdict = checker()(text, hypothesis)
    links = [(link.word.text, link.relation, link.status) for link in verdict.alignment if link.word.text != "in"]
    assert links == [
        ("Tom", "same", "supported"),
        ("purchased", "synonym", "supported"),
        ("at least two", "more general", "supported"),
        ("dogs", "more general", "supported"),
        ("Paris", "none", "unsupported"),
    ]
    assert verdict.evidence.text == text[verdict.evidence.start : verdict.evidence.end] == "Tom bought three poodles."
    assert pickle.loads(pickle.dumps(verdict)) == verdict


def test_it_says_truthfully_who_decided():
    by_logic = checker()("No dogs live here.", "No animals live here.")
    assert (by_logic.label, by_logic.decided_by, by_logic.logic) == ("neutral", "logic", "neutral")
    assert by_logic.model != "neutral"
    by_model = checker()("The ship went to the bottom with all hands.", "The ship sank.")
    assert (by_model.label, by_model.decided_by, by_model.model) == ("entailment", "model", "entailment")
    assert by_model.logic != "entailment"


def test_unrelated_sentences_are_neutral():
    assert checker()("A woman is slicing an onion.", "The parliament rejected the budget.").label == "neutral"


def test_synset_sets():
    engine = checker("synsets", disambiguator="first")
    assert engine("Zorblat bought a car.", "Zorblat purchased an automobile.").coverage == 1
    missed = engine("Zorblat bought a car.", "Grimble purchased a horse.")
    assert missed.label == "neutral"
    assert [link.word.text for link in missed.alignment if link.status == "supported"] == ["purchased"]


@pytest.fixture(scope="module")
def long_text():
    pick = random.Random(0).choice
    people, things = "farmer teacher sailor nurse judge baker".split(), "fence boat letter window basket cart".split()
    filler = [
        f"The {pick(people)} {pick(['painted', 'found', 'mended'])} the {pick(things)} on day {day}."
        for day in range(1000)
    ]
    filler[700:700] = [
        "The old observatory did not reopen after the storm.",
        "A physicist discovered seven comets there.",
    ]
    return " ".join(filler)


@pytest.mark.parametrize("method", ["combined", "alignment"])
@pytest.mark.parametrize(
    ("hypothesis", "label", "evidence"),
    [
        ("A scientist discovered comets.", "entailment", "A physicist"),
        ("The observatory reopened after the storm.", "contradiction", "The old observatory"),
        ("The dentist painted the fence.", "neutral", ""),
        ("The farmer sold the piano.", "neutral", ""),
    ],
)
def test_a_long_text_is_searched_whole(long_text, hypothesis, label, evidence, method):
    verdict = checker(method)(long_text, hypothesis)
    assert verdict.label == label
    assert long_text[verdict.evidence.start :].startswith(evidence)


def test_several_sentences_get_a_verdict_each_and_one_overall():
    text = "A poodle slept. The shop is open."
    verdict = checker()(text, "A dog slept. The shop is not open.")
    assert [part.label for part in verdict.sentences] == ["entailment", "contradiction"]
    assert verdict.label == "contradiction"
    assert checker()(text, "A dog slept. The shop is open.").label == "entailment"


@pytest.mark.parametrize(("text", "hypothesis"), [("", "A dog slept."), ("A dog slept.", " \n"), ("...", "A dog.")])
def test_empty_input_is_an_error(text, hypothesis):
    with pytest.raises(wsdapps.WsdappsError, match="has no words"):
        checker("alignment")(text, hypothesis)


@pytest.mark.parametrize(("hypothesis", "status"), [("A dog slept.", 0), ("A big dog slept.", 3), ("No dog slept.", 4)])
def test_check_sets_the_exit_status(hypothesis, status):
    assert (
        run("entail", "--text", "A poodle slept.", "--hypothesis", hypothesis, "--check", "-m", "alignment").returncode
        == status
    )


def test_the_rich_view_explains():
    shown = output("entail", CORPORA / "t.txt", CORPORA / "h.txt")
    for part in ("ENTAILMENT", "decided by", "A local firm bought", "purchase#v#1", "synonym"):
        assert part in shown


def test_a_model_that_cannot_be_had_names_the_offline_method(tmp_path):
    offline = os.environ | {"HF_HUB_OFFLINE": "1", "HF_HOME": str(tmp_path), "HF_HUB_CACHE": str(tmp_path)}
    assert "--method alignment" in error("entail", CORPORA / "t.txt", CORPORA / "h.txt", env=offline)
    assert "--method alignment" in error("entail", CORPORA / "t.txt", CORPORA / "h.txt", "--model", tmp_path)


def test_a_model_folder_is_read_with_its_own_label_order(tmp_path):
    for name in FILES:
        shutil.copy(hf_hub_download(DEFAULT_MODEL, name), tmp_path / name)
    config = json.loads((tmp_path / "config.json").read_text())
    config["id2label"] = {"0": "ENTAILMENT", "1": "CONTRADICTION", "2": "NEUTRAL"}
    (tmp_path / "config.json").write_text(json.dumps(config))
    pair = "A man is playing a guitar.", "A man makes music."
    assert checker()(*pair).model == "entailment"
    assert wsdapps.entail(*pair, model=tmp_path).model == "contradiction"
