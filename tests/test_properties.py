"""What holds for any text at all."""

import contextlib
import json
import re
import unicodedata

import pytest
from conftest import checker, disambiguator, translator
from hypothesis import given
from hypothesis import strategies as st

from wsdapps import WsdappsError
from wsdapps.lexicon.stopwords import STOPWORDS
from wsdapps.outputs.exports import json_line
from wsdapps.translation.small_words import FAMILY_OF, NEGATIVES, WEIGHTY

ROMANIAN = (
    "Țara și-a ținut minte că fața ei nu s-ar fi spălat într-o zi cu cel mai bun săpun al lui Ion să "
    "dă-mi-l ș-apoi de la nouă"
).split()
ENGLISH = (
    "No dog failed to take it off if every man or at least 3 don't say that U.S. was bitten by a "
    "dozen and between -5 $ more than"
).split()
MARKS = [*" \n\r\t.,!?-'’\"„()\u00ad\u200b\u0301\u2028\x1b\ufeffﬁ½①", "\n\n", "...", "1.000,5"]
pieces = (
    st.sampled_from(ROMANIAN + ENGLISH).map(lambda word: word + " ")
    | st.sampled_from(ROMANIAN + MARKS)
    | st.text(max_size=3)
)
any_text = st.text() | st.lists(pieces, max_size=30).map("".join)


@pytest.mark.parametrize("method", ["context", "chad", "lesk", "cvi", "lesk-extended"])
@pytest.mark.parametrize("make", [translator, disambiguator])
@given(text=any_text)
def test_offsets_slice_back_and_no_word_is_lost(text, make, method):
    document, end = make(method)(text), 0
    for sentence in document:
        assert text[sentence.start : sentence.end] == sentence.text
        assert json.loads(json_line(sentence))["text"] == sentence.text
        for word in sentence.words:
            assert word.text and text[word.start : word.end] == word.text
            assert word.start >= end
            assert re.fullmatch("[\\s\u00ad\u200b-\u200d\u2060\ufeff]*", text[end : word.start])
            end = word.end
    assert re.fullmatch("[\\s\u00ad\u200b-\u200d\u2060\ufeff]*", text[end:])


@given(st.lists(st.sampled_from(ROMANIAN), min_size=1, max_size=12).map(" ".join))
def test_cedilla_comma_and_decomposed_spellings_agree(text):
    def choices(variant):
        return [(word.lemma, word.gloss, word.sense, word.confidence) for word in translator()(variant).words]

    cedillas = text.translate(str.maketrans("șțȚ", "şţŢ"))
    assert (
        choices(text)
        == choices(cedillas)
        == choices(unicodedata.normalize("NFD", text))
        == choices(unicodedata.normalize("NFD", cedillas))
    )


@given(st.lists(st.sampled_from([*ROMANIAN, ",", "?", "\n"]), max_size=14).map(" ".join))
def test_the_english_line_does_without_one_content_word_in_four_at_most(text):
    for sentence in translator("first")(text):
        traced = {piece.word for piece in sentence.english}
        assert traced <= set(range(len(sentence.words)))
        # Each of a gloss's words counts.
        content = [
            n
            for n, word in enumerate(sentence.words)
            if word.sense and word.part_of is None
            for part in (word.gloss or "").lower().split()
            if part not in {*STOPWORDS, *FAMILY_OF, *NEGATIVES} - WEIGHTY
        ]
        assert 4 * sum(n not in traced for n in content) <= len(content)


@given(any_text, any_text)
def test_any_pair_gets_a_verdict_or_our_error(text, hypothesis):
    with contextlib.suppress(WsdappsError):
        verdict = checker("alignment", disambiguator="first")(text, hypothesis)
        assert 0 <= verdict.confidence <= 1
        for link in verdict.alignment:
            assert hypothesis[link.word.start : link.word.end] == link.word.text
            assert link.text_word is None or text[link.text_word.start : link.text_word.end] == link.text_word.text


@pytest.mark.parametrize("make", [translator, disambiguator])
@pytest.mark.parametrize("text", ["a" * 1_000_000, "." * 100_000, "9" * 100_000], ids=["letters", "stops", "digits"])
def test_one_enormous_token(make, text):
    assert [word.text for word in make()(text).words] == [text]
