"""What the rules for the English line work on: the chosen words, and what is known of the clause so far."""

from dataclasses import dataclass, field

from wsdapps.core.results import EnglishWord
from wsdapps.lexicon.dictionary import Dictionary


@dataclass(slots=True)
class Item:
    """One Romanian word with its chosen reading."""

    index: int = -1
    text: str = ""
    spelling: str = ""  # lower case, with its diacritics
    lemma: str = ""
    tag: str = ""
    kind: str = ""
    gloss: str = ""
    pos: str = ""  # of the English word, which need not be the Romanian word's
    grammar: tuple[str, ...] = ()
    opens_line: bool = False
    titled: bool = False  # it has a capital that the start of a sentence or a verse does not explain

    @property
    def person(self) -> str:
        return next((fact for fact in self.grammar if fact[0].isdigit()), "")

    def says(self, text: str | None = None) -> list[EnglishWord]:
        text = self.gloss if text is None else text
        return [EnglishWord(text, self.index)] if text and self.index >= 0 else []


NOTHING = Item()


@dataclass(slots=True)
class Reader:
    """A place in a sentence, and the state of the clause there."""

    items: list[Item]
    dictionary: Dictionary
    place: int = 0
    english: list[EnglishWord] = field(default_factory=list)
    subject: str = ""  # its person, once the clause has one
    subject_at: int = -1  # where it starts in `english`
    waiting: str = ""  # a subject that a relative clause parted from its verb
    verb: Item = field(default_factory=Item)  # the last one, in this clause or the one before
    verb_person: str = ""
    has_verb: bool = False
    joined: bool = False  # the clause began with "and" or the like, so it may share the last subject
    asking: bool = False
    possessor: list[EnglishWord] = field(default_factory=list)  # from a dative clitic: și-a spălat fața

    def peek(self, ahead: int = 0) -> Item:
        place = self.place + ahead
        return self.items[place] if 0 <= place < len(self.items) else NOTHING

    def take(self) -> Item:
        self.place += 1
        return self.peek(-1)

    def new_clause(self, *, joined: bool = False) -> None:
        if self.subject and not self.has_verb:
            self.waiting = self.subject
        self.subject, self.subject_at, self.has_verb, self.joined = "", -1, False, joined

    def inflect(self, item: Item, pos: str, form: str) -> str | None:
        return self.dictionary.inflect(item.gloss, pos, form) if item.kind in ("content", "glossary") else None
