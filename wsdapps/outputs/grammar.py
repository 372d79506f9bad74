"""A Romanian word's grammar in plain words: copiilor is "of or to the children: plural, definite"."""

from collections.abc import Mapping

from wsdapps.core.results import TranslatedWord, Word
from wsdapps.core.spelling import clean
from wsdapps.lexicon.dictionary import builtin_dictionary
from wsdapps.lexicon.genders import genders_of
from wsdapps.outputs.common import one_line

Feats = Mapping[str, str]

CLASSES = {
    "ADJ": "adjective",
    "ADP": "preposition",
    "ADV": "adverb",
    "AUX": "helping verb",
    "CCONJ": "conjunction",
    "DET": "determiner",
    "INTJ": "exclamation",
    "NOUN": "noun",
    "NUM": "number",
    "PART": "particle",
    "PRON": "pronoun",
    "PROPN": "name",
    "SCONJ": "conjunction",
    "SYM": "symbol",
    "VERB": "verb",
}
GENDERS = {"Masc": "masculine", "Fem": "feminine", "Neut": "neuter"}
NUMBERS = {"Sing": "singular", "Plur": "plural"}
TENSES = {"Pres": "present", "Imp": "imperfect", "Past": "simple perfect", "Pqp": "pluperfect"}
VERB_FORMS = {"Inf": "infinitive", "Ger": "gerund", "Part": "past participle"}
PERSONS = {"1": "first person", "2": "second person", "3": "third person"}
SUBJECTS = {"1Sing": "I", "2Sing": "you", "3Sing": "he, she, it", "1Plur": "we", "2Plur": "you", "3Plur": "they"}
# Acc,Nom is the plain form, and a preposition's Case is that of the word after it: neither needs saying.
ROLES = {"Nom": "subject form", "Acc": "object form", "Dat": "“to” form", "Gen": "“of” form", "Voc": "form of address"}
ROLES["Dat,Gen"] = "“of or to” form"
PREPOSITIONS = {"Dat,Gen": "of or to ", "Gen": "of ", "Dat": "to "}
MODALS = {"can": "could", "may": "might", "must": "had to", "should": "had to", "will": "would", "would": "would"}
# English has no "was knowing", and no "moneys" for bani.
STATES = frozenset(
    "be have know want like love hate need seem believe understand mean belong cost own hear see".split()
)
UNCOUNTED = frozenset("money people news advice information furniture hair homework luggage knowledge cattle".split())


def word_class(word: Word) -> str:
    """Its part of speech, with a Romanian noun's own gender: "neuter noun"."""
    if word.source == "unknown":
        return ""
    name = "verb" if word.pos == "AUX" and word.lemma == "fi" else CLASSES.get(word.pos, "")
    if not isinstance(word, TranslatedWord):
        return name
    if " " in word.lemma and word.pos != "PROPN":
        return "phrase"
    return f"{' or '.join(GENDERS[gender] for gender in noun_genders(word))} {name}".strip()


def noun_genders(word: TranslatedWord) -> list[str]:
    """The treebank's Gender is the form's: a neuter noun is Masc in the singular and Fem in the plural."""
    if word.pos != "NOUN":
        return []
    listed = genders_of(word.lemma, word.gloss or "")
    gender, number = word.feats.get("Gender"), word.feats.get("Number")
    neuter = (gender, number) in (("Masc", "Sing"), ("Fem", "Plur"))
    possible = [gender, "Neut"] if neuter and gender else [gender] if gender and number else []
    return [name for name in listed if name in possible] or listed or possible


def standard_spelling(word: Word) -> str:
    """Empty unless it is news: capitals, cedillas and a clitic's hyphen are not."""
    if not isinstance(word, TranslatedWord):
        return ""
    typed, standard = (one_line(clean(text)).lower().strip("-") for text in (word.text, word.spelling))
    return one_line(word.spelling) if standard and standard != typed else ""


def grammar_of(word: Word) -> list[str]:
    """A remark on the word, or one on each word of a phrase that has any grammar."""
    if not isinstance(word, TranslatedWord) or word.source == "unknown":
        return []
    if word.tokens:
        remarks = [(token.text, ", ".join(_facts(token.feats, ""))) for token in word.tokens]
        return [f"{one_line(text)}: {facts}" for text, facts in remarks if facts]
    english, facts = _in_english(word), ", ".join(_facts(word.feats, word.pos))
    return [f"{english}: {facts}" if english and english != word.gloss else facts] if facts else []


def is_verbal(feats: Feats) -> bool:
    """Auxiliaries (am, va, ar) have a person and nothing else that tells."""
    return "VerbForm" in feats or ("Person" in feats and "PronType" not in feats)


def _facts(feats: Feats, pos: str) -> list[str]:
    """`pos` is empty for a word inside a phrase."""
    if pos == "ADP" or "AdpType" in feats:
        return []
    if is_verbal(feats):
        return _verb_facts(feats)
    is_noun = pos in ("NOUN", "PROPN") or (not pos and "Definite" in feats and "Degree" not in feats)
    case, agreement = feats.get("Case", ""), _agreement(feats, gendered=not is_noun)
    if feats.get("PronType") == "Prs" and "Poss" not in feats:
        agreement = f"{PERSONS.get(feats.get('Person', ''), '')} {agreement}".strip()
    facts = [
        "marks the subjunctive" * (feats.get("Mood") == "Sub"),
        "marks the infinitive" * (feats.get("PartType") == "Inf"),
        "reflexive" * ("Reflex" in feats),
        "possessive" * ("Poss" in feats),
        f"agrees with a {agreement} noun" if "Poss" in feats and agreement else agreement,
        "definite" * (feats.get("Definite") == "Def"),
        "" if pos == "NOUN" and case in PREPOSITIONS else ROLES.get(case, ""),  # a noun's English says it
        "abbreviation" * ("Abbr" in feats),
    ]
    return [fact for fact in facts if fact]


def _agreement(feats: Feats, gendered: bool = True) -> str:
    if feats.get("NumType") == "Card":  # that five is plural tells nothing
        return GENDERS.get(feats.get("Gender", ""), "")
    return f"{GENDERS.get(feats.get('Gender', ''), '') * gendered} {NUMBERS.get(feats.get('Number', ''), '')}".strip()


def _verb_facts(feats: Feats) -> list[str]:
    person, number, mood = feats.get("Person", ""), feats.get("Number", ""), feats.get("Mood")
    if form := VERB_FORMS.get(feats.get("VerbForm", "")):
        # Masculine singular is also the form that never agrees: ea a venit.
        return [form] if _agreement(feats) in ("", "masculine singular") else [form, _agreement(feats)]
    if mood == "Imp":
        return ["command", "to several people, or politely to one" if number == "Plur" else "to one person"]
    subject = f" ({SUBJECTS[person + number]})" if person + number in SUBJECTS else ""
    who = f"{PERSONS.get(person, '')} {NUMBERS.get(number, '')}".strip() + subject
    return [fact for fact in ("subjunctive" if mood == "Sub" else TENSES.get(feats.get("Tense", "")), who) if fact]


def _in_english(word: TranslatedWord) -> str:
    """The gloss in the word's own form, for nouns and verbs."""
    gloss, feats = one_line(word.gloss or ""), word.feats
    if gloss and word.pos == "NOUN":
        head = gloss.rpartition(" ")[2]
        is_plural = head in UNCOUNTED or (head.endswith("s") and not head.endswith(("ss", "us", "is")))
        noun = _inflected(gloss, "n", "NNS") if feats.get("Number") == "Plur" and not is_plural else gloss
        noun = "lei" if noun == "leus" else noun  # English keeps the currency's own plural
        article = "the " * (feats.get("Definite") == "Def" and feats.get("Case") != "Voc" and gloss[:4] != "the ")
        return PREPOSITIONS.get(feats.get("Case", ""), "") + article + noun
    return _verb_in_english(gloss, feats) if gloss and word.pos in ("VERB", "AUX") else ""


def _verb_in_english(gloss: str, feats: Feats) -> str:
    """Without a subject, which English often chooses differently: plouă, îmi place."""
    form, tense, (head, space, rest) = feats.get("VerbForm"), feats.get("Tense"), gloss.partition(" ")
    single = feats.get("Number") == "Sing" and feats.get("Person") != "2"
    was, is_past = "was" if single else "were", tense in ("Imp", "Past")
    if head in MODALS:
        return MODALS[head] + space + rest if is_past else ""
    if form != "Fin":
        tag = {"Ger": "VBG", "Part": "VBN"}.get(form or "")
        return _inflected(gloss, "v", tag) if tag else ""
    if feats.get("Mood") != "Ind":
        return f"{gloss}!" * (feats.get("Mood") == "Imp")
    if tense == "Pqp":
        return "had " + _inflected(gloss, "v", "VBN")
    if head == "be" and "Number" in feats:
        present = ("am" if feats.get("Person") == "1" else "is") if single else "are"
        return (was if is_past else present) + space + rest
    if tense == "Imp" and head not in STATES:
        return f"{was} {_inflected(gloss, 'v', 'VBG')}"
    if is_past:
        return _inflected(gloss, "v", "VBD")
    return _inflected(gloss, "v", "VBZ") if single and feats.get("Person") == "3" else ""


def _inflected(gloss: str, pos: str, form: str) -> str:
    return builtin_dictionary().inflect(gloss, pos, form) or gloss
