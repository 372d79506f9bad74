"""Romanian may drop a subject, put it after its verb or in the dative. English needs it in front."""

from wsdapps.translation.clause import Item, Reader
from wsdapps.translation.noun_phrases import noun_phrase, starts_noun_phrase

SUBJECTS = {"1s": "I", "2s": "you", "3s": "he", "1p": "we", "2p": "you", "3p": "they"}
OBJECT_FORMS = {"he": "him", "she": "her", "we": "us", "they": "them", "I": "me"}
SUBJECT_FORMS = {value: key for key, value in OBJECT_FORMS.items()}
# Verbs whose subject often follows them: trece lebăda.
SUBJECT_FOLLOWS = frozenset("veni trece dormi urma apărea rămâne cădea muri sosi răsări ploua ninge".split())
REPORTING = frozenset("declara spune afirma preciza adăuga zice explica răspunde întreba menționa".split())
# The one who feels is in the dative: îmi place, I like.
EXPERIENCES = frozenset(["plăcea", "păsa", "părea rău", "părea bine"])
FEELINGS = frozenset("foame sete frig cald frică teamă somn rușine dor".split())
AMOUNTS = frozenset("destul mult niciun niște vreun nimeni nimic cineva".split())  # after these, este is "there is"
IMPERSONAL = frozenset("fi trebui părea ploua ninge însemna conta dura costa depinde merita".split())


def say_subject(reader: Reader, verb: Item, clitics: list[Item], person: str) -> str:
    """The verb's person. If the clause has no subject yet, this says one."""
    experiencer = next((clitic for clitic in clitics if "clitic" in clitic.grammar), None)
    if experiencer and (verb.lemma in EXPERIENCES or (verb.lemma == "fi" and reader.peek().lemma in FEELINGS)):
        clitics.remove(experiencer)
        person = experiencer.person or ("3p" if experiencer.gloss == "them" else "3s")
        # It may have been named already: lui Tom îi place.
        reader.subject = person if not experiencer.person and reader.english and not reader.joined else ""
    reflexive = any("reflexive" in clitic.grammar and "dative" not in clitic.grammar for clitic in clitics)
    # A subject after its verb may have "also" before it: trec și eu.
    stressed = reader.peek().lemma == "și" and (verb.lemma in SUBJECT_FOLLOWS or "subject" in reader.peek(1).grammar)
    if not reader.subject and "subject" in (pronoun := reader.peek(stressed)).grammar and pronoun.person[0] in person:
        reader.place += 1 + stressed
        reader.subject, reader.subject_at = pronoun.person, len(reader.english)
        reader.english += pronoun.says(SUBJECT_FORMS.get(pronoun.gloss))
        return pronoun.person
    if stressed and not reader.subject and not reader.joined and verb.lemma in SUBJECT_FOLLOWS:
        reader.place += 1
    known = reader.subject or reader.waiting
    # Merg is "I go" and "they go"; ar and cântă are singular and plural.
    if person == "1s/3p" or verb.spelling in ("sunt", "sînt"):
        follows = verb.lemma in SUBJECT_FOLLOWS and starts_noun_phrase(reader)
        goes_on = reader.joined and reader.verb_person == "3p"
        person = "3p" if known.startswith("3") or reflexive or follows or goes_on else "1s"
    if person == "3s" and reader.joined and reader.verb_person == "3p" and not known and verb.spelling.endswith("ă"):
        person = "3p"
    if not person or (person[0] == known[:1] and (reader.subject or person[0] == "3")):
        person = known if known[1:] else person or "3s"
    if reader.subject[:1] == person[0] or (reader.joined and reader.verb_person == person):
        return person
    if person[0] == "3" and reader.waiting:
        reader.waiting = ""
        return person
    reader.subject, reader.subject_at = person, len(reader.english)
    if person[0] != "3":
        reader.english += verb.says(SUBJECTS[person])
    elif (verb.lemma == "exista" and verb.gloss == "be") or (verb.lemma == "fi" and reader.peek().lemma in AMOUNTS):
        reader.english += verb.says("there")
    elif starts_noun_phrase(reader) and (
        reflexive or verb.lemma in SUBJECT_FOLLOWS or (reader.asking and verb.tag == "AUX")
    ):
        words, facts = noun_phrase(reader)
        reader.english += words
        person = "3p" if facts.plural else "3s"
    elif not (verb.lemma in REPORTING and starts_noun_phrase(reader)):
        impersonal = not experiencer and (verb.lemma in IMPERSONAL or reflexive)
        reader.english += verb.says("it" if impersonal and person == "3s" else SUBJECTS[person])
    return person
