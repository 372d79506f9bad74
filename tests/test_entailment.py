"""Verdicts on short pairs: their labels, their reasons, and the library's manners."""

import pickle

import pytest
from conftest import CORPORA, checker
from hypothesis import given
from hypothesis import strategies as st

import wsdapps
from wsdapps.entailment.quantities import compare, quantities
from wsdapps.evaluation.entailment import accepted
from wsdapps.inputs.pairs import read_pairs

CONSTRUCTIONS = read_pairs(CORPORA / "entailment-constructions.tsv")
# Logic abstains inside a definite noun phrase, and the model is torn on whether another person is a clash.
MISSED = {"Nobody ate the fruit.", "The doctor near the nurse laughed."}


@pytest.mark.parametrize(
    "pair",
    [pytest.param(p, marks=pytest.mark.xfail(p.text in MISSED, reason="known")) for p in CONSTRUCTIONS],
    ids=lambda pair: f"{pair.text} {pair.hypothesis}",
)
def test_constructions(pair):
    assert checker()(pair.text, pair.hypothesis).label in accepted(pair)


def test_alignment_gets_most_constructions_without_the_model():
    missed = [pair for pair in CONSTRUCTIONS if checker("alignment")(*pair[:2]).label not in accepted(pair)]
    assert len(missed) <= len(CONSTRUCTIONS) / 7, missed


@pytest.mark.parametrize("method", ["combined", "alignment"])
@pytest.mark.parametrize(
    ("text", "hypothesis", "label"),
    [
        ("The cook ne-\nver swims.", "The cook swims.", "contradiction"),
        ("The cook ne-\r\n  ver swims.", "The cook swims.", "contradiction"),
        ("The gate is _not_ locked.", "The gate is locked.", "contradiction"),
        ("The gate is \\_not\\_ **locked**.", "The gate is locked.", "contradiction"),
        ("The gate isn’t locked.", "The gate is locked.", "contradiction"),
        ("The mill grinds wheat.", "1. The mill grinds wheat [1].", "entailment"),
        ("The mill grinds wheat.", "## Summary\n\n- The mill grinds wheat.[2, 3]\n(b) It grinds wheat.", "entailment"),
        ("The [mill](https://example.org/a) grinds wheat.", "The mill grinds wheat.", "entailment"),
    ],
)
def test_typography_is_read_past(text, hypothesis, label, method):
    assert checker(method)(text, hypothesis).label == label


@pytest.mark.parametrize(
    ("text", "claim", "outcome"),
    [
        ("$3.5M", "3.5 million dollars", "same"),
        ("two hundred and five", "205", "same"),
        ("two and a half hours", "150 minutes", "same"),
        ("half a million", "500k", "same"),
        ("a quarter of", "25%", "same"),
        ("3 pm", "15:00", "same"),
        ("100 °C", "212 °F", "same"),
        ("64%", "between 60 and 70 per cent", "within"),
        ("1985", "the 1980s", "within"),
        ("1,980,000", "about 2 million", "within"),
        ("more than ten", "more than twenty", "wider"),
        ("-5", "5", "apart"),
        ("ten", "more than ten", "apart"),
        ("11 kilometres", "11 miles", "apart"),
        ("1999", "2000", "apart"),
        ("1,980,000", "2 million", None),
        ("five miles", "8 km", None),
        ("5 kg", "5 metres", None),
        ("$5", "€5", None),
    ],
)
def test_quantities(text, claim, outcome):
    assert compare(*quantities(text), *quantities(claim)) == outcome


@pytest.mark.parametrize(
    ("text", "hypothesis"),
    [
        ("He did not attend the meeting.", "He did not attend the meeting due to illness."),
        ("The firm did not comment.", "The firm did not comment and sacked its boss."),
        ("The council did not approve the new plan.", "The council did not approve the plan."),
        ("He did not know that a poodle barked.", "He did not know that a dog barked."),
        ("Children under 12 travel free.", "Children under 15 travel free."),
        ("You can pay by cash or card.", "You can pay by card."),
        ("No dogs are allowed.", "No zorblats are allowed."),
    ],
)
def test_logic_abstains_where_it_does_not_understand(text, hypothesis):
    assert checker("alignment")(text, hypothesis).logic is None


def test_each_word_is_linked_with_its_place():
    text, hypothesis = "It rained. Tom bought three poodles.", "Tom purchased at least two dogs in Paris."
    verdict = checker()(text, hypothesis)
    assert [(link.word.text, link.relation, link.status) for link in verdict.alignment] == [
        ("Tom", "same", "supported"),
        ("purchased", "synonym", "supported"),
        ("at least two", "more general", "supported"),
        ("dogs", "more general", "supported"),
        ("Paris", "none", "unsupported"),
    ]
    assert verdict.evidence.text == text[verdict.evidence.start : verdict.evidence.end] == "Tom bought three poodles."
    assert verdict.passages == (verdict.evidence,)
    assert {pickle.loads(pickle.dumps(verdict))} == {verdict}


def test_it_says_truthfully_who_decided():
    by_logic = checker()("No dogs live here.", "No animals live here.")
    assert (by_logic.label, by_logic.decided_by, by_logic.logic) == ("neutral", "logic", "neutral")
    assert by_logic.model != "neutral"
    by_model = checker()("The ship went to the bottom with all hands.", "The ship sank.")
    assert (by_model.label, by_model.decided_by, by_model.logic) == ("entailment", "model", None)


@pytest.mark.parametrize(
    ("text", "hypothesis"),
    [
        ("The drug lowers blood pressure.", "The drug reduces blood pressure."),
        ("A local firm bought the land.", "A company purchased the land."),
        ("The shop is not open.", "The shop is closed."),
    ],
)
def test_an_entailed_claim_has_no_word_against_it(text, hypothesis):
    verdict = checker()(text, hypothesis)
    assert verdict.label == "entailment"
    assert {link.status for link in verdict.alignment} == {"supported"}
    assert "no match" not in verdict.reason


def test_a_paraphrase_is_not_blamed_for_another_word_s_fault():
    verdict = checker()("A firm bought the land in May.", "A company bought the land in May from Jane.")
    assert [link.word.text for link in verdict.alignment if link.status != "supported"] == ["Jane"]
    verdict = checker()("The drug lowers pressure by 5%.", "The drug reduces pressure by 50%.")
    assert [link.word.text for link in verdict.alignment if link.status != "supported"] == ["50%"]


@pytest.mark.parametrize("text", ["A woman is slicing an onion.", "A woman is slicing an onion. Her cat sleeps."])
def test_unrelated_sentences_are_neutral(text):
    assert checker()(text, "The parliament rejected the budget.").label == "neutral"


def test_synset_sets():
    engine = checker("synsets", disambiguator="first")
    assert engine("Zorblat bought a car.", "Zorblat purchased an automobile.").coverage == 1
    missed = engine("Zorblat bought a car.", "Grimble purchased a horse.")
    assert missed.label == "neutral"
    assert [link.word.text for link in missed.alignment if link.status == "supported"] == ["purchased"]


@pytest.mark.parametrize(("text", "hypothesis"), [("", "A dog slept."), ("A dog slept.", " \n"), ("[1]", "A dog.")])
def test_empty_input_is_an_error(text, hypothesis):
    with pytest.raises(wsdapps.WsdappsError, match="has no words"):
        checker("alignment")(text, hypothesis)


def test_pipe_judges_the_values_of_dicts():
    rows = [
        {"premise": "A poodle slept.", "hypothesis": "A dog slept."},
        {"claim": "It is cold.", "text": "It is hot."},
    ]
    assert [verdict.label for verdict in checker("alignment").pipe(rows)] == ["entailment", "contradiction"]
    with pytest.raises(wsdapps.WsdappsError, match="text is missing"):
        next(checker("alignment").pipe([{"a": "A dog slept.", "b": "A dog slept."}]))


PIECES = """no not every few if only or and the a dog dogs poodle slept who without between more than 3 3.10 two half of
$ % M km pm 2020-03-04 He Tom (the "Tenant") . , : ? | # - 1. [1] _ ** ne-\n ́ é ² ٣ 字""".split(" ")
scraps = st.lists(st.sampled_from([*PIECES, "\n", "\n\n", "\t", "\r"]), min_size=1, max_size=25)
texts = st.builds(str.join, st.sampled_from([" ", " ", ""]), scraps) | st.text(max_size=30)


@given(texts, texts)
def test_any_pair_gets_a_sound_verdict_or_one_line(text, hypothesis):
    try:
        whole = checker("alignment")(text, hypothesis)
    except wsdapps.WsdappsError as error:
        assert "has no words" in str(error)
        return
    for verdict in (whole, *whole.sentences):
        assert sum(verdict.probabilities.values()) == pytest.approx(1, abs=1e-3)
        assert verdict.confidence == verdict.probabilities[verdict.label] == max(verdict.probabilities.values())
        assert verdict.evidence in verdict.passages
        in_text = [*verdict.passages, *filter(None, (link.text_word for link in verdict.alignment))]
        assert all(text[span.start : span.end] == span.text for span in in_text)
        in_claim = [verdict.hypothesis, *(link.word for link in verdict.alignment)]
        assert all(hypothesis[span.start : span.end] == span.text for span in in_claim)
