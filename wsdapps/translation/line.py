"""The English line. The lattice chose the words; the writer only orders, inflects and joins them."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from wsdapps.core.results import EnglishWord, TranslatedSentence
from wsdapps.models.writer import builtin_writer
from wsdapps.translation.antecedents import Context, context_after
from wsdapps.translation.clauses import clauses
from wsdapps.translation.copies import COPIED, copy_of, is_said
from wsdapps.translation.search import best_line
from wsdapps.translation.sheet import Sheet
from wsdapps.translation.tracing import traced
from wsdapps.translation.typesetting import Words, polished, typeset


def with_lines(sentences: Iterable[TranslatedSentence], *, alone: bool) -> Iterator[TranslatedSentence]:
    """The sentences of one text with their English. Unless they stand `alone`, each is context for the next."""
    context: Context = ()
    for sentence in sentences:
        words, english, doubtful = sentence.words, [], False
        context = () if alone else context
        for clause in clauses(words):
            written = _written(words, clause, context)
            english.append(_in_a_row(words, clause) if written is None else written)
            doubtful |= written is None
            context = context_after(words[clause.start : clause.stop], context)
        yield typeset(replace(sentence, doubtful=doubtful), english)


def with_glosses(sentence: TranslatedSentence) -> TranslatedSentence:
    """The sentence with its glosses in a row for English."""
    return typeset(sentence, [_in_a_row(sentence.words, clause) for clause in clauses(sentence.words)])


def _in_a_row(words: Words, clause: range) -> list[EnglishWord]:
    texts = [
        (copy_of(words[index]) if words[index].source in COPIED else words[index].gloss, index) for index in clause
    ]
    return [EnglishWord(text, index) for text, index in texts if text and is_said(words, index)]


def _written(words: Words, clause: range, context: Context) -> list[EnglishWord] | None:
    glosses = _in_a_row(words, clause)
    if all(words[gloss.word].source in COPIED or words[gloss.word].pos == "PUNCT" for gloss in glosses):
        return glosses  # there is nothing to arrange
    sheet = Sheet(words, clause, context)
    line = best_line(sheet, builtin_writer())
    return polished(traced(line, sheet, words), words) if line else None
