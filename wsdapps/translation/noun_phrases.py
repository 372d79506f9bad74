"""Noun phrases: articles come out of the noun's ending, and adjectives and possessives move before it."""

from wsdapps.core.results import EnglishWord
from wsdapps.translation.clause import NOTHING, Item, Reader
from wsdapps.translation.morphology import Nominal, nominal, verbal

# After other prepositions, Romanian drops the article of an unmodified noun: pe masă, on the table.
KEEPS_BARE = frozenset("de cu ca fără pentru despre decât precum".split())
NEVER_ARTICLE = frozenset("home school work bed church prison peace time life love danger order fact hand mind".split())
COMPARED = {
    "much": ("more", "most"),
    "a lot": ("more", "most"),
    "many": ("more", "most"),
    "a little": ("less", "least"),
}
DEGREES = ("foarte", "prea", "atât", "destul")


def starts_noun_phrase(reader: Reader) -> bool:
    ahead = 0
    while ahead < 6 and _precedes_noun(reader.peek(ahead)) and not _opens_verse(reader.peek(ahead + 1)):
        ahead += 1
    return reader.peek(ahead).tag in ("NOUN", "PROPN")


def _opens_verse(item: Item) -> bool:
    """Words are not moved between the lines of a poem. Wrapped prose goes on with a small letter."""
    return item.opens_line and item.text[0].isupper() and item.tag != "PROPN"


def _precedes_noun(item: Item) -> bool:
    is_determiner = item.tag == "DET" and "of" not in item.grammar and "possessive" not in item.grammar
    return (
        is_determiner or item.tag == "ADJ" or "ordinal" in item.grammar or (item.lemma == "mai" and item.tag == "ADV")
    )


def noun_phrase(reader: Reader) -> tuple[list[EnglishWord], Nominal]:
    before = reader.peek(-1)
    determiners: list[Item] = []
    modifiers: list[EnglishWord] = []
    carried = Nominal()  # an adjective before the noun takes the article: marele oraș
    while reader.peek().tag not in ("NOUN", "PROPN"):
        if reader.peek().tag == "DET" and not _starts_modifier(reader, 0):
            determiners.append(reader.take())
        else:
            modifiers += modifier(reader)
            last = reader.peek(-1)
            if last.tag == "ADJ" and (facts := nominal(last.spelling, last.lemma, reader.dictionary)).definite:
                carried = facts
    noun = reader.take()
    facts = nominal(noun.spelling, noun.lemma.split()[0], reader.dictionary) if noun.kind != "name" else Nominal()
    genitive = facts.genitive or carried.genitive or any("genitive" in item.grammar for item in determiners)
    # A feminine genitive looks like the plural: unei case.
    plural = facts.plural and not any(
        item.spelling.endswith(("ei", "ui")) and "genitive" in item.grammar for item in determiners
    )
    plural = plural and not (carried.genitive and not carried.plural)
    head = reader.inflect(noun, "n", "NNS") if plural and noun.pos == "n" and noun.tag == "NOUN" else None
    if noun.pos == "v":
        head = reader.inflect(noun, "v", "VBG")

    owner, following = _after_noun(reader, facts.definite or carried.definite) if noun.tag == "NOUN" else ([], [])
    bare_object = before.tag == "ADP" and before.lemma not in KEEPS_BARE and " " not in before.lemma
    implied = bare_object and not (
        determiners or modifiers or following or noun.gloss in NEVER_ARTICLE or reader.peek().lemma == "de"
    )
    definite = noun.tag == "NOUN" and (facts.definite or carried.definite or implied) and noun.gloss.islower()
    if definite and not owner and reader.possessor:
        owner, reader.possessor = reader.possessor, []
    opening = [word for item in determiners for word in item.says()]
    has_article = any(word.text.startswith("the") for word in (opening + modifiers + following)[:1])
    opening += owner or noun.says(
        "the" * (definite and not has_article and all(item.lemma == "tot" for item in determiners))
    )
    link = noun.says("to" if before.tag in ("VERB", "AUX") else "of") if genitive and not _is_governed(before) else []
    return link + opening + modifiers + following + noun.says(head), Nominal(
        plural, definite or noun.tag == "PROPN", genitive
    )


def _is_governed(before: Item) -> bool:
    """Whether the word before a genitive already says "of", or needs none."""
    return (
        before is NOTHING
        or "governs" in before.grammar
        or (before.tag == "ADP" and "of" not in before.grammar)
        or ("of" in before.grammar and bool(before.gloss))
    )


def _after_noun(reader: Reader, definite: bool) -> tuple[list[EnglishWord], list[EnglishWord]]:
    owner: list[EnglishWord] = []
    item = reader.peek()
    if definite and ("possessive" in item.grammar or "demonstrative" in item.grammar):
        owner = reader.take().says(
            {"them": "their", "him": "his", "it": "this", "he": "this", "they": "these"}.get(item.gloss)
        )
    elif definite and item.lemma == "lui" and reader.peek(1).kind == "name":  # cartea lui Tom
        reader.take()
        while reader.peek().kind == "name":
            owner += reader.take().says()
        owner[-1] = EnglishWord(owner[-1].text + "'s", owner[-1].word)
    groups: list[list[EnglishWord]] = []
    while _starts_modifier(reader, 0) and not _opens_verse(reader.peek()):
        group = modifier(reader)
        if reader.peek().tag == "CCONJ" and _starts_modifier(reader, 1):
            group += reader.take().says() + modifier(reader)
        groups.insert(0, group)  # the adjective nearest the noun stays nearest
    words = [word for group in groups for word in group]
    if owner and words and words[0].text == "the":
        del words[0]
    return owner, words


def _starts_modifier(reader: Reader, ahead: int) -> bool:
    ahead += reader.peek(ahead).lemma == "cel" and reader.peek(ahead).tag == "DET"
    ahead += reader.peek(ahead).lemma in ("mai", *DEGREES) and reader.peek(ahead).tag == "ADV"
    item = reader.peek(ahead)
    # A participle with a complement stays behind its noun, as in English: scrisoarea trimisă de el.
    is_participle = item.tag in ("VERB", "ADJ") and item.pos == "v" and reader.peek(ahead + 1).tag != "ADP"
    if item.tag == "VERB":
        return (
            is_participle
            and reader.peek(ahead + 1).tag == "PUNCT"
            and verbal(item.spelling, item.lemma, reader.dictionary).form == "participle"
        )
    return item.tag == "ADJ" and (item.pos != "v" or is_participle)


def modifier(reader: Reader) -> list[EnglishWord]:
    """An adjective or adverb with its degree: mai bun, better; cel mai frumos, the most beautiful."""
    article = reader.take() if reader.peek().lemma == "cel" and reader.peek().tag == "DET" else NOTHING
    follows = reader.peek(1).tag in ("ADJ", "ADV", "VERB") or reader.peek(1).gloss in COMPARED
    degree = reader.take() if reader.peek().lemma in ("mai", *DEGREES) and follows else NOTHING
    item = reader.take()
    plain = reader.inflect(item, "v", "VBN") if item.pos == "v" else None
    if degree.lemma != "mai":
        return article.says() + degree.says() + item.says(plain)
    superlative = article is not NOTHING
    if item.gloss in COMPARED:
        return article.says() + item.says(COMPARED[item.gloss][superlative])
    forms = {"a": ("JJR", "JJS"), "r": ("RBR", "RBS")}.get(item.pos)
    if forms and " " not in item.gloss and (inflected := reader.inflect(item, item.pos, forms[superlative])):
        return article.says() + item.says(inflected)
    return article.says() + degree.says("most" if superlative else "more") + item.says(plain)
