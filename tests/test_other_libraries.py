"""Other wordnets through wn, and spaCy."""

import os
import pickle
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import spacy
import wn
from conftest import PUBLISHED, command_line, disambiguator, error, word
from spacy.tokens import Doc, DocBin, Token

import wsdapps
from wsdapps.lexicon import other_wordnets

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


def test_an_installed_lexicon_opens_from_any_thread(installed, tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path / "cache")
    with ThreadPoolExecutor(1) as pool:
        document = pool.submit(wsdapps.disambiguate, "A labradoodle.", "first", wordnet="tiny").result()
    assert word(document, "labradoodle").sense.to_wn(installed).id == "tiny-2-n"


def test_a_pickle_names_its_wordnet_by_content(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(TINY, "mine.xml")
    pickled = pickle.dumps(wsdapps.Disambiguator("first", wordnet="mine.xml"))
    Path("mine.xml").write_bytes(TINY.read_bytes().replace(b"a pet that barks", b"changed"))
    monkeypatch.chdir(tmp_path.parent)
    assert pickle.loads(pickled)("dog").words[0].sense.definition == "a pet that barks"
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path / "another machine")
    with pytest.raises(wsdapps.WsdappsError, match="not the wordnet"):
        pickle.loads(pickled)


@pytest.mark.parametrize("file", ["manifest.json", "keys.npy"])
def test_a_damaged_cache_is_made_again(file, tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path)
    expected = wsdapps.senses("dog", "en", wordnet=TINY)
    other_wordnets._opened.cache_clear()
    [path] = tmp_path.glob(f"*/{file}")
    content = path.read_bytes()
    path.unlink()  # not cut in place, since it is still mapped
    path.write_bytes(content[:-20])
    assert wsdapps.senses("dog", "en", wordnet=TINY) == expected


def test_entries_that_differ_in_capitals_merge_by_count_and_keys_are_unescaped(tmp_path):
    entries = """<LexicalEntry id="tiny-Man-n"><Lemma writtenForm="Man" partOfSpeech="n"/>
      <Sense id="tiny-man__1.15.00.." synset="tiny-3-n"/></LexicalEntry>
    <LexicalEntry id="tiny-man-n"><Lemma writtenForm="man" partOfSpeech="n"/>
      <Sense id="tiny-man__1.18.00.." synset="tiny-1-n"/>
      <Sense id="tiny-man__5.00.00.grown-sp-up.00" synset="tiny-2-n"/></LexicalEntry><LexicalEntry"""
    (tmp_path / "man.xml").write_text(TINY.read_text().replace("<LexicalEntry", entries, 1))
    keys = [meaning.sense.key for meaning in wsdapps.senses("man", "en", wordnet=tmp_path / "man.xml")]
    assert keys == ["man%1:18:00::", "man%1:15:00::", "man%5:00:00:grown_up:00"]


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


def test_spacy_keeps_senses_on_their_tokens_wherever_it_moves_them():
    def tags(doc):
        return {token.text: token._.sense.tag for token in doc if token._.sense}

    if Token.has_extension("sense"):
        Token.remove_extension("sense")
    nlp = spacy.blank("en")
    nlp.add_pipe("wsdapps", config={"method": "first"})
    docs = list(nlp.pipe(["The geese and the mice.", "Two oxen."], n_process=2))
    assert tags(docs[0]) == {"geese": "goose#n#1", "mice": "mouse#n#1"}
    assert tags(docs[0][3:].as_doc(copy_user_data=True)) == {"mice": "mouse#n#1"}
    assert tags(Doc.from_docs(docs)) == tags(docs[0]) | tags(docs[1])
    stored = DocBin(store_user_data=True, docs=docs).to_bytes()
    assert list(map(tags, DocBin(store_user_data=True).from_bytes(stored).get_docs(nlp.vocab))) == list(map(tags, docs))
