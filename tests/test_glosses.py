"""What a learner sees under each word: the gloss, its sense, its grammar and its spelling."""

import pickle

import pytest
from conftest import PUBLISHED, glosses, translator, word
from hypothesis import given
from hypothesis import strategies as st

import wsdapps
from wsdapps.core.spelling import bare


def check(text, expected, method="context"):
    """`expected` pairs words with glosses; a bar parts the acceptable ones, and a hyphen is no gloss."""
    document = translator(method)(text)
    found = {surface: word(document, surface).gloss or "-" for surface in expected}
    assert all(found[surface] in accepted.split("|") for surface, accepted in expected.items()), found


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Am o carte.", {"Am": "have", "o": "a"}),
        ("Am 20 de ani.", {"Am": "have"}),
        ("Nu voi putea veni.", {"voi": "will", "putea": "can|be able"}),
        ("Îmi place.", {"Îmi": "to me"}),
        ("Ia o umbrelă, că plouă.", {"că": "because"}),
        ("Nu mai fumez.", {"mai": "anymore"}),
        ("Mi-l dai?", {"Mi-": "to me", "l": "it|him"}),
        ("Ți-l aduc.", {"Ți-": "to you", "l": "it|him"}),
        ("Îl văd pe Mihai.", {"pe": "-"}),
        ("Cartea e pe masă.", {"pe": "on"}),
        ("Copilul se joacă.", {"se": "-"}),
        ("Toate-s vechi și nouă toate.", {"-s": "be"}),
        ("Cerul nu-i senin.", {"-i": "be"}),
    ],
)
def test_small_words(text, expected):
    check(text, expected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Cât costă cafeaua?", {"costă": "cost"}),
        ("Mă doare capul.", {"capul": "head"}),
        ("Am făcut sarmale cu mărar.", {"sarmale": "stuffed cabbage roll|cabbage roll", "mărar": "dill"}),
        ("Toate păsările tac.", {"tac": "be silent|fall silent"}),
        ("I-am dat Ioanei cartea lui Andrei.", {"Ioanei": "Ioana", "Andrei": "Andrei"}),
        ("Ieri Ștefan și Mihai au plecat la Cluj.", {"Ștefan": "Ștefan", "Mihai": "Mihai", "Cluj": "Cluj"}),
        ("Ia vitamina C din secolul XIX.", {"C": "C", "XIX": "XIX"}),
        ("Somnoroase păsărele", {"păsărele": "little bird"}),
    ],
)
def test_content_words(text, expected):
    check(text, expected)


@pytest.mark.parametrize("method", ["context", "first", "chad"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Poftă bună!", {"Poftă bună": "enjoy your meal"}),
        ("La mulți ani!", {"La mulți ani": "happy birthday|many happy returns"}),
        ("A fost odată ca niciodată un împărat.", {"A fost odată ca niciodată": "once upon a time"}),
        ("Vreau să-mi dau demisia.", {"dau demisia": "resign"}),
        ("Dă-ți demisia!", {"Dă": "resign", "demisia": "resign"}),
    ],
)
def test_idioms_and_formulas(text, expected, method):
    check(text, expected, method)


@pytest.mark.parametrize(
    ("text", "surface", "gloss", "spelling"),
    [
        ("e pt tine", "pt", "for", "pentru"),
        ("ms de ajutor", "ms", "thanks|thank you", "mersi"),
        ("vb maine", "vb", "talk|speak", "vorbim"),
        ("nush ce sa zic", "nush", "not know|don't know|do not know", "nu știu"),
        ("Un dor vecinic mă apasă.", "vecinic", "eternal|everlasting|eternally", "veșnic"),
        ("Își frânge mînele.", "mînele", "hand", "mâinile"),
        ("Valul s-a isbit de stâncă.", "isbit", "strike|hit|crash|smash|dash", "izbit"),
        ("Las' că vin, da' nu acum.", "da'", "but", "dar"),
        ("Bunica a cumpă-rat legume.", "cumpă-rat", "buy", "cumpărat"),
        ("Stau langa gradina.", "langa", "beside|near|next to|by", "lângă"),
        ("O notă biografică.", "biografică", "biographical|biographic", "biografică"),
        ("Casa bunicii e veche.", "Casa", "house", "Casa"),
        ("Si-a spalat fata.", "spalat", "wash", "spălat"),
    ],
)
def test_real_spelling(text, surface, gloss, spelling):
    found = word(translator()(text), surface)
    assert found.gloss in gloss.split("|") and found.spelling == spelling


@pytest.mark.parametrize(
    ("surface", "gloss"), [("tractoraș", "little tractor"), ("reîmpături", "fold again"), ("ultraleneș", "ultra-lazy")]
)
def test_an_unlisted_word_is_read_by_its_base(surface, gloss):
    assert gloss in [meaning.gloss for meaning in wsdapps.senses(surface, "ro")]


def test_units_are_copied():
    assert {"90", "km", "h", "5", "C"} <= set(glosses("Am mers cu 90 km/h. Afară sunt -5 °C."))


@pytest.mark.parametrize(("lemma", "wrong"), [("putea", "not"), ("broască", "fog"), ("păsărea", "dickeybird")])
def test_entries_hold_no_alignment_noise(lemma, wrong):
    entry = [meaning.gloss.replace("-", "") for meaning in wsdapps.senses(lemma, "ro")]
    assert entry and wrong not in entry


@pytest.mark.parametrize(
    ("text", "surface", "defined"),
    [("Lacul codrilor albastru", "Lacul", "water"), ("Mi-a murit bateria la telefon.", "bateria", "electricity")],
)
def test_the_definition_fits_the_gloss(text, surface, defined):
    found = word(translator()(text), surface)
    assert defined in found.sense.definition and found.sense_confidence > 0.5


@pytest.mark.parametrize("method", ["context", *PUBLISHED])
@pytest.mark.parametrize("text", ["Jucăriile copiilor sunt noi.", "Le-am dat copiilor cărțile.", "copiilor"])
def test_every_method_gives_grammar(method, text):
    found = word(translator(method)(text), "copiilor")
    assert found.lemma == "copil" or method != "context"  # a published method may take it for copies
    gender = {"copil": "Masc", "copie": "Fem"}[found.lemma]
    assert found.feats == {"Case": "Dat,Gen", "Definite": "Def", "Gender": gender, "Number": "Plur"}


@pytest.mark.parametrize(
    ("text", "surface", "feats"),
    [
        ("Vino aici!", "Vino", "Mood=Imp Number=Sing"),
        ("Închideți ușa, vă rog!", "Închideți", "Mood=Imp Number=Plur"),
        ("De ce închideți ușa?", "închideți", "Mood=Ind Person=2"),
        ("Împăratul se uită la ea și zâmbi.", "zâmbi", "Tense=Past Person=3"),
        ("Atunci plecai și eu spre casă și ajunsei târziu.", "ajunsei", "Tense=Past Person=1"),
        ("Maria era obosită.", "obosită", "Gender=Fem Number=Sing"),
        ("Eu sunt acasă.", "sunt", "Person=1 Number=Sing"),
        ("Ei sunt acasă.", "sunt", "Person=3 Number=Plur"),
    ],
)
def test_the_sentence_decides_the_grammar(text, surface, feats):
    assert dict(item.split("=") for item in feats.split()).items() <= word(translator()(text), surface).feats.items()


def test_a_phrase_lists_its_words_and_has_the_grammar_of_its_verb():
    text = "Ei țineau minte adresa."
    found = word(translator()(text), "țineau minte")
    assert [(text[part.start : part.end], part.lemma) for part in found.tokens] == [
        ("țineau", "ține"),
        ("minte", "minte"),
    ]
    assert found.feats == found.tokens[0].feats and found.feats["Tense"] == "Imp"


def test_features_are_frozen_and_picklable():
    found = word(translator()("Copiii dorm."), "Copiii")
    assert {pickle.loads(pickle.dumps(found))} == {found}
    with pytest.raises(TypeError):
        found.feats["Number"] = "Sing"


@given(
    st.lists(st.sampled_from("țăranul fața și pâine mănâncă într-o zi dă-mi-l învață".split()), min_size=1, max_size=8)
)
def test_restoring_diacritics_changes_no_other_letter(words):
    for found in translator()(bare(" ".join(words))).words:
        assert bare(found.spelling) == found.text
