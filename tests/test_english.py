import pytest
from conftest import PUBLISHED, disambiguator, word

import wsdapps
from wsdapps import Token


def texts(text):
    return [found.text for found in disambiguator("first")(text).words]


def test_a_sense_has_all_its_names():
    [meaning, *_] = wsdapps.senses("children", "en")
    sense = meaning.sense
    assert (sense.tag, sense.synset, sense.key, sense.ili) == ("child#n#1", "09917593-n", "child%1:18:00::", "i88964")
    assert sense.definition == "a young person of either sex"


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("It rained. We left!  Why?", ["It rained.", "We left!", "Why?"]),
        ("Mr. J. Smith of the U.S. Navy paid 3.50 dollars.", ["Mr. J. Smith of the U.S. Navy paid 3.50 dollars."]),
        ('"Stop!" he said. "Now."', ['"Stop!" he said.', '"Now."']),
        ("one line\nand the next\n\nanother", ["one line\nand the next", "another"]),
        ("a\r\nb\r\n\r\nc", ["a\r\nb", "c"]),
        (" \n ", []),
    ],
)
def test_sentences(text, sentences):
    assert [sentence.text for sentence in disambiguator("first")(text)] == sentences


def test_lines_give_one_record_each_with_their_own_offsets():
    found = disambiguator("first")("It rained. We left.\n\n dogs\n", lines=True).sentences
    assert [(sentence.text, sentence.line) for sentence in found] == [("It rained. We left.", 1), ("", 2), (" dogs", 3)]
    assert found[2].words[0].start == 1


def test_tokens():
    assert (
        texts("Tom's dog didn't bark (see https://example.org/a).")
        == "Tom 's dog did n't bark ( see https://example.org/a ) .".split()
    )
    assert texts("a well-known dog-proof fence") == ["a", "well-known", "dog", "-", "proof", "fence"]


@pytest.mark.parametrize(
    ("text", "surface", "tag"),
    [
        ("The geese flew south.", "geese", "goose#n#1"),
        ("The geese flew south.", "flew", "fly#v#1"),
        ("The cellar was damp.", "damp", "damp#a#1"),
        ("We sat in two living rooms.", "living rooms", "living_room#n#1"),
        ("The plane took off.", "took off", "take_off#v#1"),
        ("They book a room.", "book", "book#v#1"),
        ("They read a book.", "book", "book#n#1"),
        ("We met in a café.", "café", "cafe#n#1"),
    ],
)
def test_lemmas_tags_and_phrases(text, surface, tag):
    assert word(disambiguator("first")(text), surface).sense.tag == tag


def test_a_split_phrase_has_an_entry_for_each_part():
    _, took, it, off, _ = disambiguator("first")("She took it off.").words
    assert (took.lemma, it.lemma, off.lemma) == ("take off", "it", "take off")
    assert (took.part_of, off.part_of) == (None, 1)


@pytest.mark.parametrize("method", ["context", *PUBLISHED])
def test_function_words_have_no_sense(method):
    document = disambiguator(method)("It was sold in a shop at noon.")
    assert [found.text for found in document.words if found.sense] == ["sold", "shop", "noon"]


def test_without_tagging_any_part_of_speech_can_win():
    assert word(disambiguator("first", tagging=False)("They book a room."), "book").sense.tag == "book#n#1"


@pytest.mark.parametrize("method", ["context", "chad"])
@pytest.mark.parametrize(("pos", "kept"), [("nouns", ["dogs", "cats"]), ("verbs", ["chased"])])
def test_pos_picks_the_words(method, pos, kept):
    document = disambiguator(method, pos=pos)("Angry dogs chased the cats.")
    assert [found.text for found in document.words if found.sense] == kept


@pytest.mark.parametrize("method", ["context", "chad"])
def test_ready_made_tokens(method):
    plain, tagged = disambiguator(method).tokens(
        [["Dogs", "left", "the", "living room"], [Token("saw", "VERB", "saw")]]
    )
    assert [found.lemma for found in plain.words] == ["dog", "leave", "the", "living room"]
    assert tagged.words[0].sense.tag == "saw#v#1"


@pytest.mark.parametrize("method", ["context", "first"])
def test_places_numbers_and_the_copula_have_senses(method):
    document = disambiguator(method)("Smith is happy that he has seen five shows in New York.")
    tags = {found.text: found.sense and found.sense.tag for found in document.words}
    assert (tags["is"], tags["has"], tags["five"]) == ("be#v#1", None, "five#a#1")
    assert tags["New York"].startswith("new_york#n#")
