import json
import pickle
import re
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import count, islice, product
from multiprocessing import get_context

import numpy as np
import pytest
from conftest import CORPORA, checker, disambiguator, output, translator, word
from hypothesis import given
from hypothesis import strategies as st

from wsdapps.methods.chain import Chains
from wsdapps.outputs.exports import json_line

CASES = [json.loads(line) for line in (CORPORA / "cases.jsonl").read_text(encoding="utf-8").splitlines()]


def holds(case):
    if case["command"] == "entail":
        return checker()(case["text"], case["hypothesis"]).label in case["expect"]
    words, place = (translator() if case["command"] == "translate" else disambiguator())(case["text"]).words, 0
    for surface, accepted in case["expect"]:
        start, place = re.compile(rf"\b{surface}\b").search(case["text"], place).span()
        here = [w for w in words if w.start < place and w.end > start]
        if not any((getattr(w, "gloss", "") or (w.sense.tag if w.sense else "")).lower() in accepted for w in here):
            return False
    return True


@pytest.mark.parametrize("command", ["translate", "disambiguate", "entail"])
def test_nine_in_ten_everyday_cases(command):
    cases = [case for case in CASES if case["command"] == command]
    failed = [case["text"][-60:] for case in cases if not holds(case)]
    assert len(failed) <= len(cases) / 10, failed


@given(st.integers(0, 10**6), st.lists(st.lists(st.integers(1, 3), min_size=1, max_size=6), min_size=1, max_size=3))
def test_chains_are_decoded_exactly(seed, shapes):
    random = np.random.default_rng(seed)
    chains = Chains(np.concatenate(shapes), np.concatenate([range(len(sizes)) for sizes in shapes]))
    count = sum(map(sum, shapes))
    own, links = random.random(count), random.random((count, count)) * (1 - np.eye(count))

    def score(path):
        return own[list(path)].sum() + sum(
            links[a, b] for gap in (1, 2) for a, b in zip(path, path[gap:], strict=False)
        )

    choices = iter(range(count))
    best = [max(product(*[list(islice(choices, size)) for size in sizes]), key=score) for sizes in shapes]
    near, far = (links[pairs.earlier, pairs.later] for pairs in (chains.near, chains.far))
    assert chains.best(own, near, far).tolist() == [choice for path in best for choice in path]


def test_a_rare_sense_wins_when_the_sentence_is_plain():
    assert word(disambiguator()("The seal dived under the ice."), "seal").sense.tag == "seal#n#9"
    assert word(translator()("Cheia nu intră în broasca ușii."), "broasca").gloss == "lock"


@pytest.mark.parametrize(
    ("plain", "typeset"),
    [
        ('"The bank isn\'t open," she said.', "“The bank isn’t open,” she said."),
        ("The plant -- an old one -- closed.", "The plant — an old one — closed."),
        ("He left a tip at the caf\u00e9.", "He left a tip at the cafe\u0301."),
    ],
)
def test_typography_changes_no_english_sense_or_confidence(plain, typeset):
    first, second = ([(w.sense, w.confidence) for w in disambiguator()(text).words] for text in (plain, typeset))
    assert first == second and any(sense for sense, _ in first)


def test_neighbouring_sentences_are_context_except_with_lines():
    text = "We paddled the canoe down the river.\nThen we reached the bank."
    alone = word(disambiguator()("Then we reached the bank."), "bank")
    assert word(disambiguator()(text), "bank").sense.tag == "bank#n#1"
    assert word(disambiguator()(text), "bank").confidence != alone.confidence
    assert word(disambiguator()(text, lines=True), "bank") == alone


def test_confidences_are_ranked_probabilities(poem):
    for found in translator()(poem).words:
        shares = [found.confidence, *(rival.confidence for rival in found.alternatives)]
        assert shares == sorted(shares, reverse=True)
        assert 0 < sum(shares) <= 1.001


def test_a_sentence_of_five_thousand_words_is_read_to_its_end():
    [sentence] = disambiguator()("the old dog slept and " * 1000 + "a seal dived under the ice to catch fish")
    assert len(sentence.words) == 5009
    assert sentence.words[-8].sense.tag == "seal#n#9"


def test_batches_threads_and_processes_change_no_answer(poem):
    engine, texts = translator(), poem.splitlines() * 3
    serial = [engine(text) for text in texts]
    assert list(engine.pipe(texts)) == serial
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(engine, texts)) == serial
    with ProcessPoolExecutor(2, get_context("spawn")) as processes:
        assert list(engine.pipe(texts, executor=processes)) == serial


def test_the_command_and_the_library_agree(poem):
    assert output("translate", CORPORA / "poem.ro", "--format", "jsonl") == "".join(map(json_line, translator()(poem)))


def test_pipe_is_lazy():
    endless = (f"Am {number} de mere." for number in count(20))
    assert [document.words[1].text for document in islice(translator().pipe(endless), 2)] == ["20", "21"]


def test_results_are_frozen_and_picklable(poem):
    document = translator()(poem)
    assert pickle.loads(pickle.dumps(document)) == document
    with pytest.raises(AttributeError):
        document.words[0].gloss = "other"
