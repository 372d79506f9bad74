"""What disambiguation and translation take and return. All of it is frozen and picklable."""

from collections.abc import Iterable, Iterator
from importlib import import_module
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, NoReturn, TypeVar

from msgspec import Struct, field

from wsdapps.core.errors import WsdappsError
from wsdapps.core.spelling import LINE_BREAK

if TYPE_CHECKING:
    import wn


class Token(NamedTuple):
    """A word that was split, and perhaps tagged and lemmatised, elsewhere."""

    text: str
    pos: str | None = None
    lemma: str | None = None


class Sense(Struct, frozen=True, gc=False):
    """One word in one synset."""

    synset: str
    key: str
    tag: str
    ili: str | None
    lemmas: tuple[str, ...]
    definition: str

    def to_wn(self, wordnet: "wn.Wordnet") -> "wn.Synset":
        """The same concept in a wordnet that the `wn` library has opened, in any language."""
        if found := wordnet.synsets(ili=self.ili) if self.ili else []:
            return found[0]
        for synset in [] if self.ili else wordnet.synsets(self.lemmas[0]):
            if synset.id.endswith(self.synset):
                return synset
        raise WsdappsError(f"That wordnet has no synset for {self.tag}.")

    def to_nltk(self, reader: Any = None) -> Any:
        """The synset in NLTK's WordNet corpus, or in another of its WordNet readers."""
        if reader is None:
            from nltk.corpus import wordnet

            reader = wordnet
        return reader.lemma_from_key(self.key).synset()


class Alternative(Struct, frozen=True, gc=False):
    lemma: str
    pos: str
    sense: Sense | None
    confidence: float


class TranslatedAlternative(Alternative, frozen=True, gc=False):
    gloss: str | None


class Word(Struct, frozen=True, gc=False):
    """A token or a multiword entry. `source[start:end] == text`."""

    text: str
    start: int
    end: int
    lemma: str
    pos: str
    sense: Sense | None
    confidence: float
    source: str
    alternatives: tuple[Alternative, ...]
    part_of: int | None  # in a later part of a split entry: the index of its first part among the sentence's words


class Features(dict[str, str]):
    """Universal Dependencies features, as the RRT treebank writes them. Words share these, so they cannot change."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[type["Features"], tuple[dict[str, str]]]:
        return Features, (dict(self),)

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError("A word's features are frozen; copy them with dict().")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse


NO_FEATURES = Features()


class Part(Struct, frozen=True, gc=False):
    """One word of a multiword entry."""

    text: str
    start: int
    end: int
    lemma: str
    feats: dict[str, str]


class TranslatedWord(Word, frozen=True, gc=False):
    alternatives: tuple[TranslatedAlternative, ...]
    gloss: str | None
    sense_confidence: float = 1.0  # of the sense, given the gloss
    spelling: str = ""  # in standard spelling, with its diacritics
    feats: dict[str, str] = field(default_factory=lambda: NO_FEATURES)
    tokens: tuple[Part, ...] = ()


class EnglishWord(Struct, frozen=True, gc=False):
    """A piece of the English line, and the index of the word that it comes from."""

    text: str
    word: int


class Sentence(Struct, frozen=True, gc=False):
    text: str
    start: int
    end: int
    line: int  # where it starts, counted from 1
    words: tuple[Word, ...]

    def __str__(self) -> str:
        """The text, with each word that has a sense written as its tag."""
        parts: list[str] = []
        end = self.start
        for word in self.words:
            parts += self.text[end - self.start : word.start - self.start], word.sense.tag if word.sense else word.text
            end = word.end
        return LINE_BREAK.sub("\n", "".join(parts))

    def _repr_html_(self) -> str:
        return _interlinear((self,))


class TranslatedSentence(Sentence, frozen=True, gc=False):
    words: tuple[TranslatedWord, ...]
    translation: str
    english: tuple[EnglishWord, ...]
    doubtful: bool = False  # no faithful line was found, so some of the translation is only glosses in a row
    indent: str = ""  # the space before it, if it opens a line or a column

    def __str__(self) -> str:
        return self.translation


S = TypeVar("S", bound=Sentence, covariant=True)


class Document(Struct, Generic[S], frozen=True):
    text: str
    sentences: tuple[S, ...]

    @property
    def words(self) -> list[Any]:
        return [word for sentence in self.sentences for word in sentence.words]

    def __iter__(self) -> Iterator[S]:
        return iter(self.sentences)

    def __str__(self) -> str:
        return "".join(laid_out(self.sentences))

    def _repr_html_(self) -> str:
        return _interlinear(self.sentences, self.text)


def _interlinear(sentences: tuple[Sentence, ...], source: str = "") -> str:
    """A notebook looks for its method on the result itself, but drawing is the outputs' job and loads on demand."""
    html: str = import_module("wsdapps.outputs.notebook").interlinear(sentences, source)
    return html


def laid_out(sentences: Iterable[Sentence]) -> Iterator[str]:
    """Each sentence as a string, after the space or line breaks that its source had before it."""
    line = 0
    for sentence in sentences:
        text = str(sentence)
        indent = sentence.indent if isinstance(sentence, TranslatedSentence) else ""
        yield ("\n" * (sentence.line - line) or " " * (not indent)) * (line > 0) + indent + text
        line = sentence.line + text.count("\n")
