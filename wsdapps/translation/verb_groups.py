"""Verb groups: [să] [nu] [clitics] [auxiliaries] verb [clitics] becomes subject, auxiliaries, verb, objects."""

from dataclasses import dataclass, field

from wsdapps.core.results import EnglishWord
from wsdapps.translation.clause import Item, Reader
from wsdapps.translation.morphology import Verbal, verbal
from wsdapps.translation.subjects import say_subject

POSSESSIVES = ("my", "your", "his", "her", "their")
MODAL_PASTS = {"can": "could", "may": "might", "must": "had to", "should": "should", "would": "would"}
BE = {"present": {"1s": "am", "3s": "is", "": "are"}, "past": {"1s": "was", "3s": "was", "": "were"}}
INNER_ADVERBS = ("mai", "și", "tot", "cam", "prea")


@dataclass(slots=True)
class Group:
    marker: Item = field(default_factory=Item)  # să, or the infinitive's a
    negation: Item = field(default_factory=Item)
    clitics: list[Item] = field(default_factory=list)
    auxiliaries: list[Item] = field(default_factory=list)
    adverbs: list[Item] = field(default_factory=list)
    verb: Item = field(default_factory=Item)


def _is_clitic(item: Item) -> bool:
    return "clitic" in item.grammar or "reflexive" in item.grammar


def read_group(reader: Reader) -> Group | None:
    group, start = Group(), reader.place
    if "future" in reader.peek().grammar and "subjunctive" in reader.peek(1).grammar:  # o să plec
        group.auxiliaries.append(reader.take())
        reader.take()
    elif "subjunctive" in reader.peek().grammar or "to" in reader.peek().grammar:
        group.marker = reader.take()
    while group.verb.index < 0 and reader.place - start < 8:
        item = reader.take()
        if "not" in item.grammar:
            group.negation = item
        elif _is_clitic(item):
            group.clitics.append(item)
        elif item.tag == "AUX" and item.lemma != "fi":
            group.auxiliaries.append(item)
        elif (
            item.tag == "AUX"
            and "infinitive" in item.grammar
            and reader.peek().tag in ("AUX", "VERB")
            and item.gloss == "have"
        ):
            group.auxiliaries.append(item)  # ar fi plecat, would have left
        elif item.tag == "ADV" and item.lemma in INNER_ADVERBS and reader.place > start + 1:
            group.adverbs.append(item)
        elif item.tag in ("VERB", "AUX"):
            group.verb = item
        else:
            break
    if group.verb.index < 0:
        reader.place = start
        return None
    while _is_clitic(reader.peek()) and (reader.peek().text[0] == "-" or reader.peek(-1).text[-1] == "-"):
        group.clitics.append(reader.take())
    return group


def _ending(reader: Reader, verb: Item) -> Verbal:
    if verb.tag == "AUX" and verb.grammar:
        return Verbal(verb.grammar[0], verb.person)
    return verbal(verb.spelling, verb.lemma.split()[0], reader.dictionary)


def say_group(reader: Reader, group: Group) -> None:
    verb, ending = group.verb, _ending(reader, group.verb)
    after_modal = reader.has_verb and reader.verb.gloss in MODAL_PASTS
    is_infinitive = verb.spelling == verb.lemma.split()[0] or ending.form == "infinitive"
    if group.auxiliaries:
        _finite(reader, group, Verbal("past", group.auxiliaries[0].person or ending.person))
    elif after_modal and (group.marker.index >= 0 or is_infinitive):
        reader.english += group.negation.says("not") + verb.says(_base(verb))
    elif group.marker.index >= 0:
        _subjunctive(reader, group, ending)
    elif ending.form in ("participle", "gerund") and (ending.form == "gerund" or not _is_plural_address(reader, group)):
        form = "VBG" if ending.form == "gerund" else "VBN"
        reader.english += group.negation.says("not") + verb.says(_inflected(reader, verb, form))
        reader.verb = verb if reader.has_verb else reader.verb
        _objects(reader, group)
        return
    else:
        _finite(reader, group, Verbal("present", "2p") if ending.form == "participle" else ending)
    reader.verb, reader.has_verb = verb, True
    _objects(reader, group)


def _is_plural_address(reader: Reader, group: Group) -> bool:
    """Lucrați is a masculine plural participle, and also "you work"."""
    about_others = reader.subject.startswith("3") or (reader.joined and reader.verb_person.startswith("3"))
    return group.verb.spelling.endswith("ți") and not reader.has_verb and not about_others


def _base(verb: Item) -> str:
    base = "be" if verb.tag == "AUX" else verb.gloss
    return {"can": "be able to", "may": "be able to", "must": "have to", "should": "have to"}.get(base, base)


def _inflected(reader: Reader, verb: Item, form: str) -> str:
    base = _base(verb)
    if verb.kind == "unknown" or verb.pos not in ("v", ""):
        return base
    return reader.dictionary.inflect(base, "v", form) or base


def _subjunctive(reader: Reader, group: Group, ending: Verbal) -> None:
    """Vreau să plec, I want to leave; vreau să pleci, I want you to leave; să plecăm, let us leave."""
    marker, person = group.marker, ending.person.split("/")[0] if "subjunctive" in group.marker.grammar else ""
    opens_clause = "subjunctive" in marker.grammar and not reader.has_verb and not reader.subject and not reader.joined
    objects = {"1s": "me", "2s": "you", "1p": "us", "2p": "you"}
    if opens_clause and (not reader.english or not reader.english[-1].text[0].isalnum()):
        reader.english += marker.says(f"let {objects[person]}" if person.startswith("1") else "")
        reader.english += group.negation.says("not" if person.startswith("1") else "do not")
    else:
        if (
            reader.has_verb
            and person in objects
            and person != reader.verb_person
            and reader.verb.lemma in ("vrea", "dori")
        ):
            reader.english += group.verb.says(objects[person])
        reader.english += group.negation.says("not") + marker.says(marker.gloss if " " in marker.lemma else "to")
    reader.english += group.verb.says(_base(group.verb))


def _finite(reader: Reader, group: Group, ending: Verbal) -> None:
    verb = group.verb
    if reader.has_verb:
        reader.new_clause(joined=True)
    commands = _is_command(reader, group, ending)
    person = "2s" if commands else say_subject(reader, verb, group.clitics, ending.person)
    tense = "present" if commands or ending.form in ("present", "infinitive") else "past"
    words = _verb_forms(reader, group, ending, tense, person)
    # English has one negation where Romanian has two: nu văd nimic.
    nearby = reader.items[max(reader.place - 6, 0) : reader.place + 3]
    said = any(
        "negative" in item.grammar and item.gloss.startswith(("no", "never")) and item.gloss != "nor" for item in nearby
    )
    negation = [] if said else group.negation.says("not")
    inverts = reader.asking and reader.subject_at >= 0 and not reader.verb_person
    is_auxiliary = len(words) > 1 or verb.gloss.split(" ")[0] in ("be", *MODAL_PASTS) or verb.tag == "AUX"
    if (negation or inverts) and not is_auxiliary:
        words = verb.says("did" if tense == "past" else "does" if person == "3s" else "do") + verb.says()
    first, _, rest = words[0].text.partition(" ") if is_auxiliary else (words[0].text, "", "")
    words[:1] = [EnglishWord(text, words[0].word) for text in (first, rest) if text]
    adverbs = [word for item in group.adverbs if item.gloss not in ("more", "anymore") for word in item.says()]
    if reader.peek().gloss == "never":
        adverbs += reader.take().says()
    if inverts:
        reader.english.insert(reader.subject_at, words.pop(0))
    elif is_auxiliary or negation:
        reader.english.append(words.pop(0))
    reader.english += negation + adverbs + words
    reader.verb_person = person


def _is_command(reader: Reader, group: Group, ending: Verbal) -> bool:
    if group.auxiliaries or reader.subject.startswith(("1", "3")) or reader.asking:
        return False
    forbids = (
        group.negation.index >= 0 and group.verb.spelling == group.verb.lemma.split()[0] and group.verb.lemma[-1] != "e"
    )
    has_enclitic = any(clitic.index > group.verb.index for clitic in group.clitics)
    return ending.form in ("present", "imperfect", "past") and (forbids or has_enclitic)


def _verb_forms(reader: Reader, group: Group, ending: Verbal, tense: str, person: str) -> list[EnglishWord]:
    verb, auxiliaries = group.verb, group.auxiliaries
    participle = verb.says(_inflected(reader, verb, "VBN"))
    if auxiliaries and "perfect" not in auxiliaries[0].grammar:
        if verb.gloss in MODAL_PASTS and "conditional" in auxiliaries[0].grammar:
            return verb.says(("could" if verb.gloss in ("can", "may") else "should") + " have" * (len(auxiliaries) > 1))
        return auxiliaries[0].says() + (
            auxiliaries[1].says("have") + participle if auxiliaries[1:] else verb.says(_base(verb))
        )
    if verb.gloss in MODAL_PASTS:
        return verb.says(MODAL_PASTS[verb.gloss] if tense == "past" else None)
    if auxiliaries and auxiliaries[0].gloss:
        return auxiliaries[0].says("has" if person == "3s" else "have") + participle
    if ending.form == "pluperfect":
        return verb.says("had") + participle
    first, space, rest = _base(verb).partition(" ")
    if first == "be":
        return verb.says(BE[tense].get(person, BE[tense][""]) + space + rest)
    form = "VBD" if tense == "past" else "VBZ" if person == "3s" else None
    return verb.says(_inflected(reader, verb, form) if form else None) or verb.says(verb.text)


def _objects(reader: Reader, group: Group) -> None:
    for clitic in group.clitics:
        if clitic.gloss in POSSESSIVES and "dative" in clitic.grammar:
            reader.possessor = clitic.says()
        # A clitic that only doubles the object (îl văd pe Tom) or the subject (mă duc) says nothing in English.
        elif not (clitic.person and clitic.person == reader.verb_person) and reader.peek().lemma != "pe":
            reader.english += clitic.says()
