"""Other wordnets through wn, and spaCy."""

import os
import subprocess
from pathlib import Path

import pytest
import spacy
import wn
from conftest import PUBLISHED, command_line, disambiguator, error, word
from spacy.tokens import Doc

import wsdapps

TINY = Path(__file__).with_name("tiny-wordnet.xml")


@pytest.fixture(autouse=True)
def own_cache(tmp_path_factory, monkeypatch):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path_factory.getbasetemp() / "cache")


@pytest.fixture
def installed(tmp_path, monkeypatch):
    monkeypatch.setattr(wn.config, "data_directory", tmp_path)
    wn.add(TINY, progress_handler=None)
    return wn.Wordnet("tiny:1")


@pytest.mark.parametrize("method", ["context", *PUBLISHED])
def test_every_method_works_on_another_wordnet(method):
    document = wsdapps.disambiguate("The dogs saw a labradoodle.", method, wordnet=TINY)
    senses = [(found.sense.tag, found.sense.key, found.sense.ili) for found in document.words if found.sense]
    assert senses == [("dog#n#1", "dog%1:05:00::", "i46360"), ("labradoodle#n#1", "labradoodle%labradoodle-1", None)]


def test_a_synset_that_the_model_never_saw_can_win():
    assert (
        word(wsdapps.disambiguate("The seal dived under the ice to catch fish.", wordnet=TINY), "seal").sense.tag
        == "seal#n#2"
    )


def test_both_apps_work_on_it():
    assert word(wsdapps.translate("Câinele doarme.", wordnet=TINY), "Câinele").sense.definition == "a pet that barks"
    assert wsdapps.entail("A labradoodle slept.", "A dog slept.", "alignment", wordnet=TINY).label == "entailment"


def test_a_lexicon_installed_in_wn_and_conversion_to_its_synsets(installed):
    [own] = wsdapps.senses("labradoodle", "en", wordnet="tiny:1")
    assert own.sense.to_wn(installed).id == "tiny-2-n"
    assert word(disambiguator("first")("A dog."), "dog").sense.to_wn(installed).id == "tiny-1-n"


@pytest.mark.skipif(os.uname().sysname != "Linux", reason="sets the cache through XDG_CACHE_HOME")
def test_two_processes_compile_one_store_over_an_interrupted_one(tmp_path):
    environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path)}
    command = command_line("senses", "dog", "--lang", "en", "--wordnet", TINY)
    expected = subprocess.check_output(command, env=environment)
    [store] = tmp_path.glob("wsdapps/*/")
    (store / "manifest.json").unlink()
    store.rename(store.with_suffix(".partial"))
    both = [subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) for _ in range(2)]
    assert [process.communicate()[0] for process in both] == [expected, expected]
    assert list(tmp_path.glob("wsdapps/*/")) == [store]


def test_a_broken_wordnet_gets_one_line(tmp_path):
    (tmp_path / "cut.xml").write_bytes(TINY.read_bytes()[:900])
    environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path), "WN_DATA_DIR": str(tmp_path)}
    assert "WN-LMF" in error("senses", "dog", "--wordnet", tmp_path / "cut.xml", env=environment)
    assert "neither a file" in error("senses", "dog", "--wordnet", "nothing:1", env=environment)


def test_the_spacy_component():
    nlp = spacy.blank("en")
    nlp.add_pipe("wsdapps")
    doc = Doc(nlp.vocab).from_bytes(nlp("The geese sat in the living room.").to_bytes())
    tags = [token._.sense and token._.sense.tag for token in doc]
    assert (tags[:2], tags[-3:]) == ([None, "goose#n#1"], ["living_room#n#1", "living_room#n#1", None])
