"""A text in the wrong language gets one line; anything doubtful passes."""

import pytest
from conftest import error, output

from wsdapps.languages.identify import english_or_romanian, other_language

TEXTS = {
    "English": "The council met on Tuesday and voted to close the old bridge for repairs until the end of May.",
    "Romanian": "Consiliul s-a întrunit marți și a votat închiderea podului vechi până la sfârșitul lunii mai.",
    "French": "Le conseil s'est réuni mardi et a voté la fermeture du vieux pont pour des travaux.",
    "German": "Der Rat hat am Dienstag beschlossen, die alte Brücke bis Ende Mai zu sperren.",
    "Spanish": "El consejo se reunió el martes y votó cerrar el puente viejo por las obras hasta mayo.",
    "Italian": "Il consiglio si è riunito martedì e ha deciso di chiudere il vecchio ponte per i lavori.",
    "Hungarian": "A tanács kedden úgy döntött, hogy az öreg hidat május végéig lezárja, és nem nyitja meg.",
    "Cyrillic script": "Совет собрался во вторник и решил закрыть старый мост.",
    "another language": "Valtuusto kokoontui tiistaina ja päätti sulkea vanhan sillan korjauksia varten, "
    "koska sen rakenteet ovat pahasti vaurioituneet viime talven aikana.",
}


@pytest.mark.parametrize("expected", ["english", "romanian"])
@pytest.mark.parametrize("language", TEXTS)
def test_another_language_is_named(language, expected):
    for text in (TEXTS[language], (TEXTS[language] + "\n") * 500):
        assert other_language(text, expected) == (None if language == expected.title() else language)


@pytest.mark.parametrize(
    ("text", "expected", "language"),
    [
        ("The cat is sleeping on the sofa.", "romanian", "English"),
        ("I would like a cup of coffee.", "romanian", "English"),
        ("KEEP THE DOOR CLOSED AT ALL TIMES", "romanian", "English"),
        ("The children are reading in the garden.", "romanian", "English"),
        ("Le président a signé la loi.", "english", "French"),
        ("Il pleut beaucoup aujourd'hui.", "english", "French"),
        ("Le chat dort sur le canapé.", "english", "French"),
        ("Pisica doarme pe canapea si nu vrea sa manance.", "english", "Romanian"),
    ],
)
def test_one_plain_sentence_is_enough(text, expected, language):
    assert other_language(text, expected) == language


@pytest.mark.parametrize(
    "text",
    [
        "",
        "ok",
        "The Lord of the Rings",
        "Am citit The Lord of the Rings.",
        "Mi-a zis: „to be or not to be, that is the question”.",
        "ms mult, vb maine ca nush daca ajung la meeting, sorry",
        "am dat share la story si e the best, by the way",
        "mărar\nleuștean\ncimbru\nzacuscă\nștevie\nlobodă\nurdă\nbulz\ntochitură\npapanași\ncovrigi\nscovergi",
        "weekend, laptop, mouse, job, manager, feedback, deadline, software, online, shopping, fitness, hobby",
        "Vezi https://example.org/the/best/of/the/year și scrie la the.team@example.org",
        "Gheorghe Hagi, Nadia Comăneci, Ludwig van Beethoven, Leonardo da Vinci",
        "Şi-n vreme ce cîinii lătrau, ea şedea lîngă fîntînă.",
    ],
)
def test_romanian_as_people_write_it_passes(text):
    assert other_language(text, "romanian") is None


@pytest.mark.parametrize(
    "text",
    [
        "Le Monde reported on la dolce vita.",
        "E. coli in vitro, in vivo et al.",
        "java developer jobs",
        "Storm Batters Coast, Thousands Lose Power",
        'He shrugged: "c\'est la vie et on ne peut pas la changer".',
        "Charles de Gaulle met Ursula von der Leyen in Rio de Janeiro.",
        "We had coq au vin, pommes de terre and a tarte aux pommes.",
        "lol idk tbh u gonna come 2nite or nah",
        "Metformin, empagliflozin, semaglutide, tirzepatide, dapagliflozin, sitagliptin",
        "The Greek word λόγος means reason.",
    ],
)
def test_english_as_people_write_it_passes(text):
    assert other_language(text, "english") is None


@pytest.mark.parametrize(
    ("text", "language"),
    [("Plouă.", "romanian"), ("Ana vine maine.", "romanian"), ("Dogs bark.", "english"), ("Ion is here.", "english")],
)
def test_the_likelier_of_our_two(text, language):
    assert english_or_romanian(text) == language


def test_the_command_says_so_and_lang_skips_the_check():
    arguments = ("translate", "--text", TEXTS["English"], "--method", "first")
    assert "seems to be in English, not Romanian" in error(*arguments)
    assert "council" in output(*arguments, "--lang", "ro")
