"""The content words of English text, as the translation scores count them.

They are lemmatised by simplemma, so that the scores owe nothing to the lexicon that is being scored.
"""

import re
import unicodedata
from collections import Counter
from functools import lru_cache

import simplemma

# NLTK's English stop list, with the modals. Changing it changes every published figure.
STOP_LIST = frozenset(
    """
    the an this that these those all any both each few more most other own same some such no nor not
    me my myself we us our ours ourselves you your yours yourself yourselves he him his himself she her hers herself
    it its itself they them their theirs themselves what which who whom when where why how
    am is are was were be been being have has had having do does did doing
    can cannot could may might must shall should will would
    ain aren couldn didn doesn don hadn hasn haven isn mightn mustn needn shan shouldn wasn weren won wouldn ll re ve ma
    about above after against at before below between by down during for from in into of off on out over through to
    under until up with and but or if because as while so than
    again further here there then now once only just too very a i d m o s t y
    """.split()
)


def content_words(text: str) -> Counter[str]:
    return Counter(lemma for word in re.findall(r"[^\W\d_]{2,}", text.lower()) if (lemma := _content_lemma(word)))


@lru_cache(1 << 16)
def _content_lemma(word: str) -> str:
    lemma = simplemma.lemmatize(word, lang="en").lower()
    if not STOP_LIST.isdisjoint((word, lemma)):
        return ""
    return "".join(letter for letter in unicodedata.normalize("NFD", lemma) if not unicodedata.combining(letter))
