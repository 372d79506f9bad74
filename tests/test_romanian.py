import unicodedata

import pytest
from conftest import PUBLISHED, glosses, translator, word

import wsdapps
from wsdapps.core.spelling import bare


def readings(form):
    return {(meaning.lemma, meaning.pos) for meaning in wsdapps.senses(form, "ro")}


@pytest.mark.parametrize(
    ("form", "expected"),
    [
        ("sare", {("sare", "NOUN"), ("sări", "VERB")}),
        ("vin", {("vin", "NOUN"), ("veni", "VERB")}),
        ("port", {("port", "NOUN"), ("purta", "VERB")}),
        ("fata", {("fată", "NOUN"), ("față", "NOUN")}),
        ("dar", {("dar", "NOUN"), ("dar", "CCONJ")}),
        ("a-și da seama", {("da seama", "VERB")}),
    ],
)
def test_every_reading_is_offered(form, expected):
    assert expected <= readings(form)


def test_typed_diacritics_rule_readings_out():
    assert ("fată", "NOUN") not in readings("fața")


SENTENCE = "Câinele și țăranul mănâncă pâine în grădină."


@pytest.mark.parametrize(
    "variant",
    [
        SENTENCE.translate(str.maketrans("șț", "şţ")),
        unicodedata.normalize("NFD", SENTENCE),
        SENTENCE.replace("â", "î"),
        SENTENCE.upper(),
        bare(SENTENCE),
        SENTENCE.replace(" ", "\u00a0").replace("grădină", "gră\u00addină"),
    ],
)
@pytest.mark.parametrize("method", ["context", "first"])
def test_spellings_agree(variant, method):
    assert glosses(variant, method) == ["dog", "and", "peasant", "eat", "bread", "in", "garden"]


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("s-a", ["s-", "a"]),
        ("într-o", ["într-", "o"]),
        ("dă-mi-l", ["dă", "-mi", "-l"]),
        ("te-ntreabă", ["te", "-ntreabă"]),
        ("parc-ascult", ["parc-", "ascult"]),
        ("nord-est", ["nord-est"]),
        ("site-ul", ["site-ul"]),
        ("Cluj-Napoca", ["Cluj-Napoca"]),
    ],
)
def test_hyphens(text, parts):
    assert [found.text for found in translator("first")(text).words] == parts


def test_elided_words_are_restored():
    assert [found.lemma for found in translator("first")("Te-ntreabă lumea-ntreagă").words] == [
        "tu",
        "întreba",
        "lume",
        "întreg",
    ]


@pytest.mark.parametrize("method", ["context", "first"])
@pytest.mark.parametrize(
    ("text", "surface", "gloss"),
    [
        ("Ei au ținut minte adresa.", "ținut minte", "remember"),
        ("Și-a dat seama de greșeală.", "dat seama", "realize"),
        ("Căile ferate sunt vechi.", "Căile ferate", "railway"),
        ("Capitala Franței e mare.", "Franței", "France"),
    ],
)
def test_phrases_and_names_in_inflected_form(text, surface, gloss, method):
    assert word(translator(method)(text), surface).gloss == gloss


def test_names_and_unknown_words_are_copied_and_marked():
    document = translator()("L-am văzut pe Vasile Zgribulescu lângă zgrumbalot.")
    assert [(w.gloss, w.source) for w in document.words if w.source in ("name", "unknown")] == [
        ("Vasile", "name"),
        ("Zgribulescu", "name"),
        ("zgrumbalot", "unknown"),
    ]


@pytest.mark.parametrize("method", ["context", *PUBLISHED])
def test_every_method_translates_the_poem(method, poem):
    document = translator(method)(poem)
    assert not [found.text for found in document.words if found.source == "unknown"]
    assert [bool(line) for line in str(document).split("\n")] == [bool(line) for line in poem.strip().split("\n")]
    assert word(document, "copil").sense is not None


def test_pe_is_a_preposition_before_a_thing():
    assert word(translator()("Luna urcă încet pe cer."), "pe").gloss in ("on", "in", "into", "over")
