"""Romanian is checked through its English line, in which each word keeps the place of the word that it translates."""

import re
from collections.abc import Iterator

import numpy as np

from wsdapps.core.results import TranslatedSentence
from wsdapps.disambiguation.disambiguator import Disambiguator
from wsdapps.entailment.excerpts import Excerpt
from wsdapps.entailment.statements import Part, Sentences, terms_of
from wsdapps.languages.identify import english_or_romanian, other_language
from wsdapps.translation.translator import Translator

NUMBER = re.compile(r"(?<![\d.,])(?:\d{1,3}(?:\.\d{3})++(?:,\d++)?|\d++,\d++)(?![.,]?\d)")  # 1.200,5
ENGLISH_MARKS = str.maketrans(".,", ",.")


def is_romanian(text: str) -> bool:
    return english_or_romanian(text) == "romanian" and not other_language(text, "romanian")


def romanian_sentences(translator: Translator, tagger: Disambiguator) -> Sentences:
    def sentences(block: Excerpt) -> Iterator[Part]:
        for sentence in translator.sentences(block.text):
            if sentence.translation.strip():
                english = _traced(sentence, block)
                yield Part(english, terms_of(tagger(english.text).words), block.span(sentence.start, sentence.end))

    return sentences


def _traced(sentence: TranslatedSentence, block: Excerpt) -> Excerpt:
    line = " ".join(sentence.translation.split())
    written = set(NUMBER.findall(sentence.text))
    whole = block.span(sentence.start, sentence.end)
    origins = np.full((len(line), 2), (whole.start, whole.end), np.int32)
    done = 0
    for piece in sentence.english:
        word = sentence.words[piece.word]
        if found := re.compile(re.escape(piece.text), re.IGNORECASE).search(line, done):
            source, done = block.span(word.start, word.end), found.end()
            origins[found.start() :] = source.start, source.end  # and so does the space after it
    line = NUMBER.sub(lambda number: number[0].translate(ENGLISH_MARKS) if number[0] in written else number[0], line)
    return Excerpt(line, origins, block.source)
