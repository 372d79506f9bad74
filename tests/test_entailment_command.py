"""The command entail, and what it writes."""

import csv
import io
import json
from html.parser import HTMLParser

import pytest
from conftest import CORPORA, error, output, run

QUICK = "-m", "alignment"


@pytest.mark.parametrize(("hypothesis", "status"), [("A dog slept.", 0), ("A big dog slept.", 3), ("No dog slept.", 4)])
def test_check_sets_the_exit_status(hypothesis, status):
    assert (
        run("entail", "--text", "A poodle slept.", "--hypothesis", hypothesis, "--check", *QUICK).returncode == status
    )


def test_the_rich_view_explains():
    shown = output("entail", CORPORA / "t.txt", CORPORA / "h.txt")
    for part in ("ENTAILMENT", "decided by", "A local firm bought", "purchase#v#1", "synonym"):
        assert part in shown
    assert "no match" not in shown


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("", "pairs.csv"),
        ("text,hypothesis\n", "pairs.csv"),
        ("text,hypothesis\nA dog slept.,It slept.\nA dog slept.,???\n", "line 3"),
        (f"text,hypothesis\nA dog slept.,{'very ' * 2000}\n", "line 2"),
    ],
    ids=["empty", "no rows", "no words", "too long"],
)
def test_bad_pairs_are_no_verdict(tmp_path, rows, message):
    (tmp_path / "pairs.csv").write_text(rows)
    assert message in error("entail", "--pairs", tmp_path / "pairs.csv", "--check", *QUICK)


def test_another_language_is_named():
    french = "Le gouvernement a annoncé hier que les prix de l'électricité ne seront pas augmentés cette année."
    pair = "--text", french, "--hypothesis", "Prices will rise.", *QUICK
    assert "French" in error("entail", *pair)
    assert output("entail", *pair, "--lang", "en", "-f", "text") in ("neutral\n", "contradiction\n")


def test_csv_holds_the_probabilities():
    shown = output("entail", "--text", "=A poodle slept.", "--hypothesis", "A dog slept.", "-f", "csv", *QUICK)
    [row] = csv.DictReader(io.StringIO(shown.removeprefix("\ufeff")))
    assert row["confidence"] == row[row["label"]]
    assert not row["text"].startswith("=") and not row["evidence"].startswith("=")


class Page(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.elements, self.marks, self.words = [], [], ""
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.words += data
        if self.get_starttag_text() and self.lasttag == "mark" and len(self.marks) < self.count("mark"):
            self.marks.append((self.elements[-1][1]["class"], data))

    def count(self, name):
        return sum(tag == name for tag, _ in self.elements)


def test_the_page_marks_each_claim_s_evidence_in_the_whole_text(tmp_path):
    text = "A poodle slept.\n\nBirds sang <script>alert(1)</script> & flew. The shop is open."
    pairs = [{"text": text, "hypothesis": "A dog slept. The shop is not open.", "id": "<i>"}]
    pairs += [
        {"text": text, "hypothesis": "The shop is open late."},
        {"text": "It rained.", "hypothesis": "It rained."},
    ]
    output(
        "entail", "--pairs", "-", "-o", tmp_path / "x.html", *QUICK, input="\n".join(map(json.dumps, pairs)).encode()
    )
    page = Page((tmp_path / "x.html").read_text("utf-8"))
    assert [page.count(tag) for tag in ("section", "article", "script", "i")] == [2, 4, 0, 0]
    assert text in page.words
    assert page.marks[:2] == [("entailment", "A poodle slept."), ("contradiction neutral", "The shop is open.")]
    targets = [attributes["id"] for _, attributes in page.elements if "id" in attributes]
    assert len(targets) == len(set(targets))
    assert {attributes["href"][1:] for tag, attributes in page.elements if tag == "a"} <= set(targets)
