import re
import subprocess
import sys
from functools import cache

import pytest
from conftest import PUBLISHED, output, translator
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

import wsdapps
from wsdapps.core.results import laid_out
from wsdapps.translation import line, search
from wsdapps.translation.forms import gloss_forms, split_english
from wsdapps.translation.small_words import FAMILY_OF, KIN, NEGATIVES

NEGATIVE = re.compile(r"\b(?:not|no|none|never|nothing|nobody|nowhere|neither|nor|without|cannot)\b|n't", re.IGNORECASE)
WORDS = "copiii pisica merele văd vine a am citit vor mai mare frumoasă și în pe de la să îl se dacă Ionescu 12 , ? „ ”"
salad = st.lists(st.sampled_from([*WORDS.split(), "\n", "xqzt", "nu", "nimic", "fără"]), max_size=12).map(" ".join)


@cache
def english(text, method="context"):
    return str(translator(method)(text))


def written(text):
    """The line for a text in which a gloss in braces replaces ours, so that only the writer is on trial."""
    given = dict(re.findall(r"(\w+)\{(.*?)\}", text))
    sentences = [
        replace(sentence, words=tuple(replace(word, gloss=given.get(word.text, word.gloss)) for word in sentence.words))
        for sentence in translator(glosses_only=True)(re.sub(r"\{.*?\}", "", text))
    ]
    return "".join(laid_out(line.with_lines(sentences, alone=False)))


def spelled_out(text):
    """Whether the writer contracts is its own affair."""
    words = {"n't": "not", "'m": "am", "'re": "are", "'ll": "will", "'ve": "have", "'d": "would"}
    text = re.sub(r"\b(it|he|she|that|there|what)'s", r"\1 is", text, flags=re.IGNORECASE)
    return " ".join(words.get(word, word) for word in split_english(re.sub(r"([.,!?])", r" \1", text)))


LINES = {
    "number and the article": ("Copiii citesc cărțile{book}.", "The children (read|are reading) the books ."),
    "genitive": ("cărțile{book} copiilor", "the (books of the children|children 's books)"),
    "genitive with lui": ("Câinele lui Tom doarme.", "Tom 's dog (sleeps|is sleeping) ."),
    "possessive": ("Sora mea are o pisică.", "My sister has a cat ."),
    "a or an": ("Mănânc un măr.", "I (eat|am eating) an apple ."),
    "adjective order": ("Văd o casă albă.", "I see a white house ."),
    "comparative": ("Vrem o mașină mai bună.", "We want a better car ."),
    "superlative": ("Ea este cea mai frumoasă fată.", "She is the most beautiful girl ."),
    "have": ("Am o carte.", "I have a book ."),
    "perfect, dropped subject": ("Am cumpărat pâine.", "I (have )?bought bread ."),
    "future": ("Vom pleca mâine.", "We will leave tomorrow ."),
    "future with o să": ("O să plecăm mâine.", "We will leave tomorrow ."),
    "future of a modal": ("Nu voi putea veni.", "I will not be able to come ."),
    "conditional": ("Aș bea apă.", "I would drink water ."),
    "pluperfect": ("Ea plecase.", "She had left ."),
    "passive": ("Casa a fost vândută.", "The house (was|has been) sold ."),
    "să": ("Vreau să dorm.", "I want to sleep ."),
    "să after a modal": ("Nu pot să dorm.", "I can not sleep ."),
    "clitic": ("Tom mă iubește.", "Tom loves me ."),
    "dative experiencer": ("Îmi place{like} cartea.", "I like the book ."),
    "accusative experiencer": ("Mă doare capul.", "My head hurts ."),
    "negation": ("El nu bea lapte.", "He does not drink milk ."),
    "double negation": ("Nimeni nu vine.", "(Nobody|No one) (comes|is coming) ."),
    "command": ("Vino aici!", "Come here !"),
    "command with a clitic": ("Ajută-mă!", "Help me !"),
    "question": ("Unde locuiești?", "Where do you live \\?"),
    "mass noun": ("Nu am bani.", "I (have no|do not have( any)?) money ."),
    "one word for one": ("Plec acasă.", "I (am )?(go|leav)\\w* (for )?home ."),
}


CLUMSY = {"genitive"}  # what the shipped writer gets wrong


@pytest.mark.parametrize("name", [pytest.param(name, marks=[pytest.mark.xfail] * (name in CLUMSY)) for name in LINES])
def test_grammar_becomes_english(name):
    romanian, expected = LINES[name]
    assert re.fullmatch(expected, spelled_out(written(romanian)))


@pytest.mark.parametrize(
    ("romanian", "copied"),
    [
        ("Vând 1.250,5 litri și 20 de ouă.", ["1,250.5 liters", "20 eggs"]),
        ("Am mers cu 90 km/h.", ["90 km/h."]),
        ("Afară sunt -5 °C.", ["-5 °C"]),
        ("Prețul a crescut cu 15%.", ["15%."]),
        ("Costă 50 de lei.", ["50 lei"]),
        ("Scrie-i lui Radu Țițeica la ana.pop@example.org azi.", ["Radu Țițeica", "ana.pop@example.org"]),
        ("Am văzut un xqzt mare.", [" xqzt"]),
        ("Copiii: 10², ½, 👩\u200d🔧", ["10²", "½", "👩\u200d🔧"]),
    ],
)
def test_names_numbers_and_unknown_words_are_copied(romanian, copied):
    assert all(part in english(romanian) for part in copied), english(romanian)


def test_a_term_of_the_glossary_stays_whole_and_only_inflects():
    engine = wsdapps.Translator(glossary={"copil": "very small McPerson", "carte": "e-book of lore"})
    assert str(engine("Un copil are două cărți.")) == "A very small McPerson has two e-books of lore."


@pytest.mark.parametrize(
    ("romanian", "negations"),
    [
        ("Nu am văzut niciodată nimic.", 1),
        ("Nu vine nimeni și nu sună.", 2),
        ("Niciun copil nu doarme.", 1),
        ("A plecat fără nimic.", 1),
        ("Nu, nu vreau.", 2),
        ("Mai fumezi?", 0),
    ],
)
def test_each_negation_is_said_once(romanian, negations):
    assert len(NEGATIVE.findall(english(romanian))) == negations, english(romanian)


@pytest.mark.parametrize("gloss", ["only", "but", "except"])
def test_nu_decat_is_never_a_plain_negation(gloss):
    assert re.fullmatch(
        r"I (only want|want only) water \.",
        spelled_out(written(f"Nu vreau decât{{{gloss}}} apă.")),
    )


def test_a_gloss_made_with_a_prefix_inflects_as_its_stem_does():
    assert ("superchildren", "NNS") in gloss_forms("superchild", "NOUN")[0]


def test_a_gloss_in_capitals_is_no_pronoun():
    assert "US" in written("Văd un avion american{US}.")


def test_a_compound_gloss_stays_together():
    assert "water lil" in written("Lacul e plin de flori de nufăr{water lily}.")


@given(salad)
@settings(max_examples=40)
def test_whatever_the_input_the_line_keeps_to_the_glosses(text):
    for sentence in translator()(text):
        glosses = " ".join(word.gloss or "" for word in sentence.words)
        assert bool(NEGATIVE.search(sentence.translation)) == bool(NEGATIVE.search(glosses))
        assert sentence.translation.count("\n") == sentence.text.count("\n")
        for piece in sentence.english:
            source = sentence.words[piece.word]
            allowed = {
                form.lower() for forms in gloss_forms(source.gloss or source.text, source.pos) for form, _ in forms
            }
            allowed |= {other for form in allowed for other in KIN.get(form, ())}
            allowed |= {other for form in allowed for forms in NEGATIVES.get(form, ()) for other in forms}
            said = {*split_english(piece.text.lower().rstrip("'"))}
            assert said <= {*allowed, *FAMILY_OF, '"'} or piece.text.lower().endswith(("n't", "cannot"))
        for place, word in enumerate(sentence.words):
            if word.source in ("name", "number", "unknown"):
                assert any(piece.word == place and word.text in piece.text for piece in sentence.english)


def test_each_english_word_traces_to_its_source():
    [sentence] = translator()("Văd casa albă.")
    traced = [(piece.text, sentence.words[piece.word].text) for piece in sentence.english]
    assert traced == [("I", "Văd"), ("see", "Văd"), ("the", "casa"), ("white", "albă"), ("house", "casa"), (".", ".")]


def test_without_a_faithful_line_the_glosses_stand_and_are_marked(monkeypatch):
    assert not translator()("Văd casa albă.").sentences[0].doubtful
    monkeypatch.setattr(line, "best_line", lambda *_: None)
    [sentence] = translator()("Văd casa albă.")
    assert (sentence.translation, sentence.doubtful) == ("See house white.", True)


def test_a_line_that_loses_its_content_is_refused(monkeypatch):
    monkeypatch.setattr(search, "LOST_CONTENT", -100)  # pays the search to drop words
    monkeypatch.setattr(search, "MARGIN", 1000)
    monkeypatch.setattr(search, "PROGRESS", -100)
    [sentence] = translator()("Văd casa albă.")
    assert all(word in sentence.translation.lower() for word in ("see", "house", "white"))


@pytest.mark.parametrize(
    ("before", "sentence", "pronoun"),
    [
        ("Maria a venit.", "Era obosită.", "She"),
        ("Fata a venit acasă.", "A mâncat un măr.", "She"),
        ("Băiatul a venit acasă.", "A mâncat un măr.", "He"),
        ("Masa e în bucătărie.", "Este albă.", "It"),
    ],
)
def test_the_sentence_before_says_who_is_meant(before, sentence, pronoun):
    assert re.match(rf"{pronoun}\b", translator()(f"{before} {sentence}").sentences[1].translation)


def test_verse_keeps_its_lines_stanzas_and_indentation():
    rows = english("  Un copil are\n\tO casă albă.\n\n    Ea are o pisică. Văd un măr.").split("\n")
    assert rows == ["  A child has", "\tA white house.", "", "    She has a cat. I see an apple."]


def test_line_breaks_do_not_change_the_english():
    text = "Sora mea a cumpărat o casă albă și vrea să locuiască acolo cu copiii."
    assert english(text.replace(" albă ", "\nalbă\n")).split() == english(text).split()


def test_the_poem_has_a_row_of_english_for_each_line(poem):
    assert [bool(row) for row in english(poem).split("\n")] == [bool(row) for row in poem.strip().split("\n")]
    assert "All the birds are silent" in english(poem)
    assert re.match("(The e|E)vening comes", english(poem))  # no gloss calls for "in the evening"


def test_quotes_and_capitals_follow_the_source():
    assert english("Ea a spus: „Văd o casă.”") == 'She said: "I see a house."'
    assert english("VĂD CASA ALBĂ.") == "I SEE THE WHITE HOUSE."
    assert english("— Văd o casă (albă).") == "— I see a house (white)."


def test_a_sentence_of_any_length_is_written_in_clauses():
    [sentence] = translator()("văd o casă albă și " * 60 + "plec")
    assert sentence.translation.count("white house") == 60 and not sentence.doubtful


def test_a_line_does_not_depend_on_the_texts_beside_it():
    texts = ["Era obosită.", "Băiatul a venit acasă.", "A mâncat un măr și a plecat la școală fără ghiozdan."]
    together = translator()("\n".join(texts), lines=True)
    assert [sentence.translation for sentence in together] == [english(text) for text in texts]


@pytest.mark.parametrize("method", PUBLISHED)
def test_every_method_has_the_writer(method):
    assert re.fullmatch(
        r"The \w+ bought an? \w+ \w+\.", english("Copiii au cumpărat o minge roșie.", method).replace("have ", "")
    )


@pytest.mark.parametrize("options", [["--glosses-only", "--format", "text"], ["--format", "csv"]])
def test_the_writer_is_not_loaded_where_no_line_is_shown(options):
    script = (
        "import atexit, sys; from wsdapps.cli.main import main; from wsdapps.models.writer import builtin_writer;"
        "atexit.register(lambda: print(builtin_writer.cache_info().currsize, file=sys.stderr)); main()"
    )
    command = [sys.executable, "-c", script, "translate", "--text", "Văd casa albă.", *options]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stderr == "0\n"


def test_glosses_only_gives_the_glosses_in_a_row():
    assert output("translate", "--glosses-only", "-f", "text", "-t", "Văd casa albă.") == "See house white.\n"
