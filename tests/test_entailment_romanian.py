"""Romanian texts and hypotheses, whose verdicts point at the Romanian words."""

import pytest
from conftest import checker, output

TEXT = "Primăria a cumpărat trei autobuze noi. Vremea a fost frumoasă. Muzeul nu este deschis lunea."


@pytest.mark.parametrize(
    ("text", "hypothesis", "label"),
    [
        (TEXT, "Primăria a cumpărat autobuze.", "entailment"),
        (TEXT, "Muzeul este deschis lunea.", "contradiction"),
        (TEXT, "Autobuzele sunt roșii.", "neutral"),
        (TEXT, "The weather was bad.", "contradiction"),
        ("Primaria a cumparat trei autobuze noi.", "Three vehicles were bought.", "entailment"),
        ("The dog is sleeping in the garden.", "Un animal doarme în grădină.", "entailment"),
        ("Casa costă 120.000 de euro.", "The house costs more than 100,000 euros.", "entailment"),
        ("Pachetul are 2,5 kg.", "The package has 2,500 grams.", "entailment"),
    ],
)
def test_either_side_may_be_romanian(text, hypothesis, label):
    assert checker()(text, hypothesis).label == label


@pytest.mark.parametrize("method", ["combined", "alignment", "synsets"])
def test_evidence_and_links_are_the_romanian_words(method):
    verdict = checker(method)(TEXT, "They bought buses.")
    assert verdict.evidence.text == "Primăria a cumpărat trei autobuze noi."
    [word] = [link.text_word for link in verdict.alignment if link.word.text == "buses"]
    assert word.text == TEXT[word.start : word.end] == "autobuze"


def test_the_command_reads_a_romanian_file_in_its_own_encoding(tmp_path):
    (tmp_path / "t.txt").write_bytes(TEXT.encode("cp1250"))
    shown = output("entail", tmp_path / "t.txt", "--hypothesis", "They bought buses.", "-m", "alignment", "-f", "jsonl")
    assert "Primăria a cumpărat trei autobuze noi." in shown
