"""Scores for Romanian, against parallel text, glossed text, MuCoW and treebanks."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from sacrebleu.metrics.bleu import BLEU
from sacrebleu.metrics.chrf import CHRF

from wsdapps.core.errors import WsdappsError
from wsdapps.core.results import TranslatedSentence, TranslatedWord
from wsdapps.core.spelling import bare, clean
from wsdapps.evaluation import mucow
from wsdapps.evaluation.glossed import GlossedItem, glossed_item, is_glossed_rightly
from wsdapps.evaluation.words import content_words
from wsdapps.inputs.conllu import TreebankSentence, TreebankWord, read_conllu
from wsdapps.inputs.reading import ending_of, read_text
from wsdapps.inputs.tables import language_columns, parse_table
from wsdapps.languages.identify import other_language
from wsdapps.translation.translator import Translator

PARALLEL, GLOSSED = 2, 3  # columns
OTHER_HEADINGS = [("source", "target"), ("src", "tgt"), ("source", "reference"), ("text", "translation")]
OPEN_CLASSES = ("NOUN", "VERB", "ADJ", "ADV")
INFLECTED_CLASSES = ("NOUN", "VERB", "AUX", "ADJ", "PRON", "DET")
FEATURES = ("Case", "Definite", "Gender", "Mood", "Number", "Person", "Tense", "VerbForm")

Score = dict[str, Any]
Compared = list[tuple[TranslatedSentence, str]]  # each beside its reference


def scores(translator: Translator, paths: Iterable[Path]) -> Iterator[Score]:
    """The measures that each file allows. Several files of parallel text are also scored as one."""
    parallel: list[Compared] = []
    for path in paths:
        if ending_of(path) == ".conllu":
            yield from _treebank_scores(translator, path)
            continue
        rows = read_rows(path)
        if len(rows[0]) == PARALLEL:
            romanian, english = zip(*rows, strict=True)
            if other := other_language("\n".join(romanian), "romanian"):
                raise WsdappsError(f"{path} seems to have {other} first; put Romanian first, or add a heading row.")
            parallel.append(list(zip(_translated(translator, romanian), english, strict=True)))
            yield from _parallel_scores(path.name, parallel[-1])
        elif len(rows[0]) == GLOSSED:
            yield from _glossed_scores(translator, path.name, [glossed_item(*row) for row in rows])
        else:
            words = list(filter(None, map(mucow.ambiguous_word, rows)))
            pairs = zip(words, _translated(translator, [word.romanian for word in words]), strict=True)
            marks = [word.is_right(_glosses(_words_at(sentence, word.start, word.end))) for word, sentence in pairs]
            yield _share(path.name, "ambiguous words right", marks)
    if len(parallel) > 1:
        yield from _parallel_scores("all parallel text", [pair for pairs in parallel for pair in pairs])


def read_rows(path: Path) -> list[list[str]]:
    """Rows of one width: Romanian and English; register, glossed Romanian and English; or MuCoW's."""
    heading, columns, rows = parse_table(read_text(path, "romanian"), str(path), _columns)
    if not rows:
        raise WsdappsError(f"{path} holds nothing to score; expected Romanian, a tab and English on each line.")
    first = rows[0].cells
    if len(first) == mucow.COLUMNS and columns in ((), (0, 1)):
        columns = tuple(range(mucow.COLUMNS))
    elif len(first) == GLOSSED and "{" in first[1]:
        columns = tuple(range(GLOSSED))
    columns = columns or tuple(range(PARALLEL))
    for line, cells in rows:
        if (
            len(cells) < len(columns)
            or not all(cells[c] for c in columns[:GLOSSED])
            or any(cells[len(heading or columns) :])
        ):
            raise WsdappsError(
                f"{path}, line {line}: expected Romanian, a tab and English; a register, glossed Romanian and "
                "English; or MuCoW's seven columns, the same on every line."
            )
    return [[cells[column] for column in columns] for _, cells in rows]


def _columns(cells: list[str]) -> tuple[int, ...] | None:
    names = [cell.lower() for cell in cells]
    named = (tuple(map(names.index, pair)) for pair in OTHER_HEADINGS if set(pair) <= set(names))
    return language_columns(cells) or next(named, None)


def _translated(translator: Translator, texts: Sequence[str]) -> list[TranslatedSentence]:
    lines = "".join(text.replace("\r", " ").replace("\n", " ") + "\n" for text in texts)
    return list(translator.sentences(lines, lines=True))


def _score(data: str, measure: str, items: int, score: float) -> Score:
    return {"data": data, "items": items, "measure": measure, "score": score}


def _share(data: str, measure: str, marks: list[bool]) -> Score:
    if not marks:
        raise WsdappsError(f"{data} holds nothing to score for {measure}; check that it is the right file.")
    return _score(data, measure, len(marks), sum(marks) / len(marks))


def _words_at(sentence: TranslatedSentence, start: int, end: int) -> list[TranslatedWord]:
    return [word for word in sentence.words if word.start < end and word.end > start]


def _glosses(words: Iterable[TranslatedWord]) -> str:
    return " ".join(word.gloss for word in words if word.gloss)


def _parallel_scores(data: str, compared: Compared) -> Iterator[Score]:
    shared = total = 0
    for sentence, reference in compared:
        ours, theirs = content_words(_glosses(sentence.words)), content_words(reference)
        shared, total = shared + (ours & theirs).total(), total + ours.total() + theirs.total()
    yield _score(data, "content-word F1", len(compared), 2 * shared / (total or 1))
    yield _line_score(data, "line chrF", CHRF(), compared)


def _line_score(data: str, measure: str, metric: BLEU | CHRF, compared: Compared) -> Score:
    lines, references = [sentence.translation for sentence, _ in compared], [english for _, english in compared]
    return _score(data, measure, len(compared), metric.corpus_score(lines, [references]).score / 100)


def _glossed_scores(translator: Translator, name: str, items: list[GlossedItem]) -> Iterator[Score]:
    everything = list(zip(items, _translated(translator, [item.romanian for item in items]), strict=True))
    registers = sorted({item.register for item in items})
    parts = {f"{name}: {r}": [pair for pair in everything if pair[0].register == r] for r in registers}
    for data, pairs in (parts | {name: everything}).items():
        marks = [is_glossed_rightly(key, item, sentence) for item, sentence in pairs for key in item.words]
        yield _share(data, "glosses right", marks)
        compared = [(sentence, item.english) for item, sentence in pairs]
        yield _line_score(data, "line BLEU, any case", BLEU(lowercase=True, force=True), compared)


def _treebank_scores(translator: Translator, path: Path) -> Iterator[Score]:
    """From the raw text: the treebank's own word boundaries are not given."""
    treebank = read_conllu(path, "romanian")
    as_written = _translated(translator, [sentence.text for sentence in treebank])
    stripped = _translated(translator, ["".join(map(_bare_letter, sentence.text)) for sentence in treebank])
    for measure, sentences in (("open-class lemmas", as_written), ("open-class lemmas, no diacritics", stripped)):
        words = _aligned(treebank, sentences, OPEN_CLASSES)
        yield _share(path.name, measure, [any(_has_lemma(word, gold) for word in ours) for gold, ours in words])
    words = _aligned(treebank, as_written, INFLECTED_CLASSES)
    if marks := [_has_features(ours, gold) for gold, ours in words if not gold.feats.keys().isdisjoint(FEATURES)]:
        yield _share(path.name, "words with all features right", marks)


def _bare_letter(letter: str) -> str:
    """One character for one, so that the treebank's offsets hold."""
    return bare(clean(letter))[:1] or letter


def _aligned(
    treebank: list[TreebankSentence], sentences: list[TranslatedSentence], classes: tuple[str, ...]
) -> Iterator[tuple[TreebankWord, list[TranslatedWord]]]:
    for gold, sentence in zip(treebank, sentences, strict=True):
        yield from ((word, _words_at(sentence, word.start, word.end)) for word in gold.words if word.pos in classes)


def _has_lemma(word: TranslatedWord, gold: TreebankWord) -> bool:
    """A multiword entry has one lemma; a word of it is right if that holds the word's lemma or its form."""
    ours, lemma, form = word.lemma.lower(), clean(gold.lemma or "").lower(), clean(gold.form).lower()
    return ours == lemma or (" " in ours and not {lemma, form}.isdisjoint(ours.replace("-", " ").split()))


def _has_features(words: list[TranslatedWord], gold: TreebankWord) -> bool:
    """Each feature that the treebank gives must be there. Of Acc,Nom, either or both will do."""
    wanted = {name: set(gold.feats[name].split(",")) for name in FEATURES if name in gold.feats}
    offered = [word.feats for word in words if not word.tokens]
    offered += [part.feats for word in words for part in word.tokens if part.start < gold.end and part.end > gold.start]
    return any(
        all(name in feats and values.issuperset(feats[name].split(",")) for name, values in wanted.items())
        for feats in offered
    )
