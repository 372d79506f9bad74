"""Claims against whole documents: what is gathered, and that nothing else matters."""

import random
import textwrap

import pytest
from conftest import checker

import wsdapps

LEASE = """# Boat hire terms

These terms are agreed between Quay Marine Ltd (the "Owner") and Lena Voss (the "Hirer").

## Payment

The Hirer shall pay a deposit of £400. Petrol is included.

Do not take a boat out if you:
- cannot swim
- have been drinking

## Canoes

The weekly rate is £90.

## Yachts

The weekly rate is £700. Hugo Brandt inspects each mast in April. He trained in Norway.

| Boat | Seats | Built |
|---|---|---|
| Heron | 4 | 2011 |
| Osprey | 9 | 1998 |
"""


def filler(count):
    pick = random.Random(0).choice
    people, things = "farmer teacher nurse judge baker".split(), "fence letter window basket".split()
    return [f"The {pick(people)} {pick(['painted', 'mended'])} the {pick(things)}." for _ in range(count)]


@pytest.mark.parametrize(
    ("claim", "label", "needed"),
    [
        ("A canoe costs £90 a week.", "entailment", ["Canoes", "The weekly rate is £90."]),
        ("Hugo Brandt trained in Norway.", "entailment", ["Hugo Brandt inspects each mast in April."]),
        ("Lena Voss must pay a £400 deposit.", "entailment", ['(the "Hirer")', "deposit of £400"]),
        ("The Osprey has nine seats.", "entailment", ["| Boat | Seats | Built |", "| Osprey | 9 | 1998 |"]),
        ("The Heron was built in 1998.", "contradiction", ["| Heron | 4 | 2011 |"]),
        ("People who cannot swim must not take a boat out.", "entailment", ["Do not take a boat out", "cannot swim"]),
        ("Fuel costs extra.", "neutral contradiction", ["Petrol is included."]),
        ("Hugo Brandt has two daughters.", "neutral", []),
    ],
)
def test_a_passage_comes_with_what_it_depends_on(claim, label, needed):
    verdict = checker()(LEASE, claim)
    assert verdict.label in label.split()
    assert all(any(part in passage.text for passage in verdict.passages) for part in needed)


@pytest.mark.parametrize("method", ["combined", "alignment"])
@pytest.mark.parametrize(
    ("first", "second", "claim"),
    [
        (
            "The observatory reopened in May.",
            "The observatory did not reopen in May.",
            "The observatory reopened in May.",
        ),
        ("Orla Finch discovered seven comets.", "Orla Finch lives in Cork.", "A Cork resident discovered comets."),
        ("No animals are allowed.", "Smoking is forbidden.", "No dogs are allowed."),
    ],
)
def test_filler_changes_no_verdict(first, second, claim, method):
    short = checker(method)(f"{first} {second}", claim)
    long = checker(method)(" ".join([*filler(40), first, *filler(40), second, *filler(40)]), claim)
    assert (long.label, long.probabilities) == (short.label, short.probabilities)
    assert [passage.text for passage in long.passages] == [passage.text for passage in short.passages]


def test_a_text_that_says_both_shows_the_other_place():
    verdict = checker()("The gate is open. Birds sang. The gate is not open.", "The gate is open.")
    assert {verdict.evidence.text, verdict.conflicting.text} == {"The gate is open.", "The gate is not open."}


@pytest.mark.parametrize("width", [30, 47, 72])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_wrapped_lines_read_as_the_paragraph(width, newline):
    text = (
        "The prize for the best garden in the county went this year to Margaret Okafor of Long Marston, aged 81. "
        "The judges from the Royal Society praised her roses, and gave the second prize to Peter Lund."
    )
    wrapped = newline.join(textwrap.wrap(text, width))
    read = [[s.english.text for s in checker("alignment").index(one).statements] for one in (text, wrapped)]
    assert read[0] == read[1]


def test_several_sentences_get_a_verdict_each_and_one_overall():
    text = "A poodle slept. The shop is open."
    verdict = checker()(text, "Key points:\n1. A dog slept\n2. The shop is not open")
    assert [(part.hypothesis.text, part.label) for part in verdict.sentences] == [
        ("A dog slept", "entailment"),
        ("The shop is not open", "contradiction"),
    ]
    assert (verdict.label, len(verdict.passages)) == ("contradiction", 2)
    assert checker()(text, "A dog slept. The shop is open.").label == "entailment"


def test_a_text_is_indexed_once_for_all_its_claims(monkeypatch):
    from wsdapps.entailment import checker as module

    indexed = []
    monkeypatch.setattr(module, "Index", lambda *given, make=module.Index: indexed.append(1) or make(*given))
    claims = ["Petrol is included.", "The Heron has four seats. Hugo trained."]
    assert len(list(wsdapps.EntailmentChecker("alignment").pipe((LEASE, claim) for claim in claims))) == 2
    assert len(indexed) == 1


def test_the_model_reads_a_bounded_number_of_word_pieces(monkeypatch):
    hashes = " ".join(random.Random(number).randbytes(32).hex() for number in range(140))
    model, sizes = checker().model, []
    logits = model.logits
    monkeypatch.setattr(model, "logits", lambda text, claim: sizes.append(model.size(text)) or logits(text, claim))
    assert checker()(f"{hashes} and the build passed {hashes}", "The build passed.").label == "entailment"
    assert max(sizes) < 400
    with pytest.raises(wsdapps.WsdappsError, match="word pieces"):
        checker()("The build passed.", hashes)
