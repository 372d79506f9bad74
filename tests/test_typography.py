"""Plain text as it is really typed."""

import re

import pytest
from conftest import disambiguator, translator, word
from hypothesis import given
from hypothesis import strategies as st


def english(text):
    return disambiguator("first")(text)


def romanian(text):
    return translator()(text)


def lemmas(document):
    return [found.lemma for found in document.words]


@pytest.mark.parametrize(
    ("analyse", "parted"),
    [
        (romanian, "Stau pe str. Morii nr. 4, bl. 2, sc. B, et. 3, ap. 7."),
        (romanian, "Am luat vitamina C. |Medicul e mulțumit."),
        (romanian, "Am ales B. |Mă simt bine."),
        (romanian, "I. L. Caragiale și M. Eminescu au trăit în sec. al XIX-lea."),
        (romanian, "Mă doare la cap. |Vezi cap. 3."),
        (romanian, "Am mere, pere etc. |Apoi vin la dvs. |Maria doarme."),
        (romanian, "Cumpără:\n|a) mere\n|b) pere\n|Apoi vino."),
        (romanian, "Conform art. 5 alin. (2) lit. a) din lege, stau în S.U.A. |Fratele meu nu."),
        (romanian, "- două ouă\n|- făină\n|Se amestecă."),
        (romanian, "— Unde ești\n|— Acasă"),
        (romanian, "— Cobori în jos\nAlunecând pe-o rază"),
        (english, "He moved to the U.S. |His sister stayed."),
        (english, "The U.S. Navy met Dr. Smith, Jr. on Jan. 5 at 6 p.m. |They left."),
        (english, "It was 5 °C. |Snow fell. |I said no. |No. 5 won."),
        (english, "1. Wash it.\n|2. Cut it\n|  - in half\n|• Serve"),
        (english, "He was\n25. |Then he left\n– or so I heard."),
        (english, "It is *cold.* |It grinds wheat.[1] |It turns.² |Look."),
        (english, "# Title\n|Some text"),
        (english, "Name\t|Age\n|Ana Pop\t|20\n\n|One\ttab is no table."),
    ],
)
def test_sentences(analyse, parted):
    assert [sentence.text for sentence in analyse(parted.replace("|", ""))] == [s.strip() for s in parted.split("|")]


@pytest.mark.parametrize("line_end", ["\n", " \r\n  "])
@pytest.mark.parametrize(
    ("analyse", "text"),
    [
        (romanian, "Bunica a cumpă=rat legume de la Emi=nescu, pe ca=le."),
        (romanian, "S-|a dus, ne-|am întors jucându-|ne, dă-mi-|l într-|o zi."),
        (romanian, "În nord-|est, la Cluj-|Napoca, pe site-|ul lor."),
        (english, "The cook ne=ver swims, does=n't he?"),
        (english, "A well-|known dog-|proof fence in Anglo-|Saxon style."),
    ],
)
def test_a_line_break_changes_no_word(analyse, text, line_end):
    broken = text.replace("=", "-|").replace("|", line_end)
    document = analyse(broken)
    assert lemmas(document) == lemmas(analyse(re.sub("[=|]", "", text)))
    assert all(broken[found.start : found.end] == found.text == found.text.strip() for found in document.words)


@given(
    st.lists(
        st.sampled_from([*"-'’_*.:)\t\n\xad¹", "-\n", *"a s mi ne am ver nord I 1. a) U.S".split(), " "]), max_size=12
    )
)
def test_every_character_lands_in_one_token(parts):
    text = "".join(parts)
    for document in (english(text), translator("first")(text)):
        assert re.sub(r"[\s\xad]", "", "".join(found.text for found in document.words)) == re.sub(r"[\s\xad]", "", text)


@pytest.mark.parametrize(
    "token",
    "carte.pdf example.org/casa bit.ly/apa ~/acte/casa.txt C:\\acte\\casa @ana #vacanță 🇷🇴 👩‍🎨 1️⃣ :D :) ;-) <3".split(),
)
def test_names_of_files_and_faces_are_copied_whole(token):
    assert word(romanian(f"Uite {token}, aici."), token).gloss == token
    assert word(english(f"See {token}, here."), token).sense is None


def test_a_missing_space_makes_no_address():
    assert [found.text for found in romanian("Vin acasă.eu plec").words] == ["Vin", "acasă", ".", "eu", "plec"]


@pytest.mark.parametrize(
    ("text", "typed", "gloss"),
    [
        ("Las' că vin, da' nu acum.", "da'", "but"),
        ("Bună ziua, dom’le!", "dom’le", "sir"),
        ("Era _foarte_ frig.", "foarte", "very"),
        ("Era **foarte** frig.", "foarte", "very"),
        ("a) mere\nb) pere", "a)", "a)"),
        ("Stau pe str. Morii.", "str.", "street"),
        ("Vin pe 5 ian. 2020.", "ian.", "January"),
        ("Este în clasa a V-a.", "V-a", "fifth"),
        ("Este al 2-lea copil.", "2-lea", "second"),
        ("În secolul al XIX-lea.", "XIX-lea", "19th"),
        ("În a 21-a zi.", "21-a", "21st"),
        ("V-a spus ceva?", "V-", "to you"),
        ("Þara ºi oraºul", "oraºul", "city"),
        ("Vezi lit. a) din lege.", "a)", "a)"),
        ("Casa¹ e mare.", "Casa", "house"),
    ],
)
def test_romanian_glosses(text, typed, gloss):
    assert [
        found.gloss for found in romanian(text).words if found.text.removeprefix("a ").removeprefix("al ") == typed
    ] == [gloss]


def test_an_ordinal_in_roman_figures():
    assert "second" in [found.gloss for found in romanian("a II-a ediție").words]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("You shouldn't've", "you should not have"),
        ("I don´t", "i do not"),
        ("nothin' 'bout 'em", "nothing about they"),
        ("'thin' ice", "' thin ' ice"),
        ("is _not_ locked", "be _ not _ lock"),
    ],
)
def test_english_elisions(text, expected):
    assert " ".join(lemmas(english(text))).lower() == expected
