"""The English words in a gloss, and the forms that each may take."""

import re
from functools import lru_cache

from wsdapps.lexicon.dictionary import builtin_dictionary
from wsdapps.lexicon.inflection import FORMS, head_of, inflections
from wsdapps.lexicon.wordnet import builtin_wordnet

Forms = tuple[tuple[str, str], ...]  # each a word, and the name of its form
# A gloss is not always of its word's class: a participle may be glossed with an adjective, an adjective with a verb.
PARTS_OF_SPEECH = {"NOUN": "nv", "NUM": "n", "VERB": "va", "AUX": "v", "ADJ": "av", "ADV": "ra"}
# Where Romanian has a plural, and the regular English one would be wrong.
PLURALS = {"leu": "lei"} | {
    noun: noun
    for noun in "advice baggage equipment furniture homework information knowledge luggage money news".split()
}
SHORTEST_STEM = 4  # letters
_CLITIC = re.compile(r"(?<=\w)(n't|'(?:s|m|re|ve|ll|d))$", re.IGNORECASE)
_STEMS = {"ca": "can", "wo": "will", "sha": "shall"}


def split_english(text: str) -> list[str]:
    """The words between spaces, with contractions apart: can n't, it 's."""
    words: list[str] = []
    for word in text.replace("’", "'").split():
        stem, *clitic = filter(None, _CLITIC.split(word))
        if word.lower() == "cannot":
            words += ["can", "not"]
        else:
            words += [_STEMS.get(stem.lower(), stem) if clitic == ["n't"] else stem, *clitic]
    return words


@lru_cache(1 << 14)
def gloss_forms(gloss: str, tag: str, is_term: bool = False) -> tuple[Forms, ...]:
    """For each word of the gloss, itself and, if it is the head, its inflections. A user's term may be any word."""
    wordnet = builtin_wordnet()
    words = gloss.split() if is_term else split_english(gloss)
    forms = [{word: "base"} for word in words]
    classes = PARTS_OF_SPEECH.get(tag, "")
    heads = {pos: head_of(" ".join(words), pos) for pos in classes}
    listed = [pos for pos in classes if wordnet.senses(heads[pos][1].lower(), pos)]
    if is_term or (tag == "NOUN" and not wordnet.senses(heads["n"][1].lower())):
        listed = [*classes[:1]]
    for pos in listed[:1]:
        before, head, _ = heads[pos]
        if head.replace("-", "").isalpha():
            inflected = _inflections(head, pos, is_term)
            adverb = re.sub("(?<=[^aeiou])yly$", "ily", re.sub("(?<=[^aeiou])lely$", "ly", head + "ly"))
            inflected += [(adverb, "RB")] * bool(pos in "ar" and not is_term and wordnet.senses(adverb, "r"))
            for word, name in inflected:
                forms[before.count(" ")].setdefault(word, name)
    return tuple(tuple(found.items()) for found in forms)


def _inflections(word: str, pos: str, is_term: bool) -> list[tuple[str, str]]:
    """Only a user's term is worth loading lemminflect for, which brings in spaCy where that is installed.

    Any other word that the build did not inflect was made with a prefix, and inflects as its end does: re-assemble.
    """
    if pos == "n" and word in PLURALS:
        return [(PLURALS[word], "NNS")]
    stored = builtin_dictionary().inflections
    cuts = [0] if is_term else range(max(len(word) - SHORTEST_STEM, 0) + 1)
    cut = next((cut for cut in cuts if stored[pos + word[cut:]]), 0)
    forms = stored[pos + word[cut:]] or (inflections(word, pos) if is_term else [])
    return [(word[:cut] + form, name) for form, name in zip(forms, FORMS[pos], strict=False) if form]
