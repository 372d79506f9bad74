import pytest
from conftest import translator

LINES = {
    "number and the article": ("Copiii citesc cărțile.", "The children read the books."),
    "genitive": ("cărțile copiilor", "the books of the children"),
    "genitive with lui": ("Câinele lui Tom doarme.", "Tom's dog sleeps."),
    "possessive": ("Sora mea are o pisică.", "My sister has a cat."),
    "a or an": ("Mănânc un măr.", "I eat an apple."),
    "adjective order": ("Văd o casă albă.", "I see a white house."),
    "comparative": ("Vrem o mașină mai bună.", "We want a better car."),
    "superlative": ("Ea este cea mai frumoasă fată.", "She is the most beautiful girl."),
    "perfect, dropped subject": ("Am cumpărat pâine.", "I bought bread."),
    "future": ("Vom pleca mâine.", "We will leave tomorrow."),
    "future with o să": ("O să plecăm mâine.", "We will leave tomorrow."),
    "conditional": ("Aș bea apă.", "I would drink water."),
    "pluperfect": ("Ea plecase.", "She had left."),
    "passive": ("Casa a fost vândută.", "The house was sold."),
    "să": ("Vreau să dorm.", "I want to sleep."),
    "să after a modal": ("Nu pot să dorm.", "I cannot sleep."),
    "clitic": ("Tom mă iubește.", "Tom loves me."),
    "dative experiencer": ("Îmi place cartea.", "I like the book."),
    "negation": ("El nu bea lapte.", "He does not drink milk."),
    "double negation": ("Nimeni nu vine.", "Nobody comes."),
    "command": ("Ajută-mă!", "Help me!"),
    "question": ("Unde locuiești?", "Where do you live?"),
    "numbers": ("Vând 1.250,5 litri și 20 de ouă.", "I sell 1,250.5 liters and 20 eggs."),
    "quotes": ("Ea a spus: „Plouă.”", 'She said: "It rains."'),
    "capitals": ("COPIII CITESC.", "THE CHILDREN READ."),
    "lines and stanzas": (
        "Copiii citesc,\nPisica doarme.\n\nPlouă.",
        "The children read,\nThe cat sleeps.\n\nIt rains.",
    ),
}


@pytest.mark.parametrize(("romanian", "english"), LINES.values(), ids=LINES)
def test_english_line(romanian, english):
    assert str(translator()(romanian)) == english


def test_each_english_word_traces_to_its_source():
    [sentence] = translator()("Văd casa albă.")
    traced = [(piece.text, sentence.words[piece.word].text) for piece in sentence.english]
    assert traced == [("I", "Văd"), ("see", "Văd"), ("the", "casa"), ("white", "albă"), ("house", "casa"), (".", ".")]


def test_symbols_and_emoji_are_copied_as_written():
    assert str(translator()("Copiii: 10², ½, 👩\u200d🔧")) == "The children: 10², ½, 👩\u200d🔧"
