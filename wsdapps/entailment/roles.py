"""Who did what to whom: each verb's agents and patients, from word order alone.

Noun phrases that wait for a verb go on a stack, so a subject is found across relative clauses and
prepositional phrases. This is no parser; where it finds nothing, nothing is concluded.
"""

from wsdapps.entailment.units import Unit

RELATIVES = ("who", "which", "that", "whom")
SUBORDINATORS = frozenset(
    "if unless because since while although though after before when once until as whether".split()
)
TAKES_CLAUSE = frozenset(
    "say claim believe think know see hear remember forget learn realize find hope assume suppose report tell doubt "
    "deny suggest show discover notice admit argue insist feel fear expect announce mention recognize allege".split()
)
IN_NOUN_PHRASE = ("NOUN", "PROPN", "ADJ", "DET", "NUM")


def is_verb(units: list[Unit], place: int) -> bool:
    """A main verb, or an auxiliary that no verb follows."""
    unit = units[place]
    if unit.tag not in ("VERB", "AUX"):
        return False
    following = next((u for u in units[place + 1 : place + 4] if u.tag not in ("ADV", "PART") or u.form == "to"), None)
    helps = unit.tag == "AUX" or unit.lemma in ("be", "have", "do")
    if following and helps and following.tag in ("VERB", "AUX"):
        return False
    is_attribute = place > 0 and units[place - 1].tag == "DET" and following is not None and following.is_noun
    return not is_attribute or units[place - 1].lemma == "that"


def _noun_phrase(units: list[Unit], place: int) -> tuple[list[Unit], int]:
    """The nouns and numbers of the phrase at `place`, with those joined by *and* and *of*, and where it ends."""
    nouns: list[Unit] = []
    while place < len(units):
        unit = units[place]
        following = units[place + 1] if place + 1 < len(units) else unit
        has_head = bool(nouns) and units[place - 1].is_noun
        if has_head and unit.tag in ("DET", "PRON"):
            break
        if unit.is_noun or unit.tag == "NUM":
            nouns.append(unit)
        elif unit.form in ("and", "or", "of", "'s", "'", "-") and nouns:
            if following.tag not in (*IN_NOUN_PHRASE, "PRON"):
                break
        elif unit.tag not in IN_NOUN_PHRASE and not (
            unit.tag in ("ADV", "VERB", "CCONJ") and following.tag == "ADJ" and not has_head and unit.tag != "VERB"
        ):
            break
        place += 1
    return nouns, place


def assign_roles(units: list[Unit]) -> None:
    waiting: list[list[Unit]] = []
    latest: list[Unit] = []  # the last noun phrase, whatever its role
    antecedent: list[Unit] = []
    verb: Unit | None = None
    subject: list[Unit] = []
    passive = subordinate = False
    place = 0
    while place < len(units):
        unit = units[place]
        start = place
        while (
            start
            and (units[start - 1].tag in ("AUX", "ADV") or units[start - 1].lemma in ("not", "be", "have"))
            and not is_verb(units, start - 1)
        ):
            start -= 1
            if place - start > 6:
                break
        before = units[start - 1] if start else None
        if is_verb(units, place):
            helpers = [helper.lemma for helper in units[start:place] if helper.tag in ("AUX", "VERB")]
            is_participle = (unit.form not in (unit.lemma, unit.lemma + "s") and unit.lemma != "be") or unit.lemma in (
                "hit",
                "cut",
                "put",
                "set",
                "read",
                "hurt",
                "shut",
            )
            is_gerund = unit.form.endswith("ing") and unit.form != unit.lemma
            previous, was_passive = verb, passive
            passive = helpers[-1:] == ["be"] and is_participle and not is_gerund
            if before and before.lemma in RELATIVES and antecedent:
                subject = antecedent
            elif before and before.form == "to":
                subject = subject + latest
            elif is_gerund and not helpers:
                subject = latest + (waiting[-1] if waiting else subject)
            elif waiting:
                subject = waiting.pop()
                unit.is_main = not waiting
                if antecedent is not subject:  # the doctor that the judge saw
                    unit.patients += antecedent
            elif previous and before and before.tag not in ("CCONJ", "PUNCT"):
                if (
                    latest
                    and latest[0] in previous.patients
                    and (helpers or subordinate or previous.lemma in TAKES_CLAUSE or not is_participle)
                ):
                    # It was no object after all: he knew the judge lied.
                    joined = next(
                        (
                            n
                            for n, noun in enumerate(latest)
                            if n
                            and any(
                                u.form == "and"
                                for u in units[latest[n - 1].place - units[0].place : noun.place - units[0].place]
                            )
                        ),
                        0,
                    )
                    subject = latest[joined:]
                    previous.patients = [noun for noun in previous.patients if noun not in subject]
                    unit.is_main = True
                elif latest and latest[0] in previous.patients:  # he met the judges paid by the state
                    subject, passive = latest, True
                elif (
                    not was_passive and previous.form != previous.lemma and not previous.form.endswith(("s", "ing"))
                ):  # the judges paid in cash resigned
                    previous.agents, previous.patients, unit.is_main = [], previous.agents, True
            elif (
                previous
                and before
                and before.tag == "PUNCT"
                and not helpers
                and is_participle
                and latest
                and not subject
            ):
                subject, passive = latest, True
            (unit.patients if passive else unit.agents).extend(subject)
            verb, antecedent = unit, []
            place += 1
            continue
        nouns, end = _noun_phrase(units, place) if unit.lemma not in RELATIVES or unit.tag == "DET" else ([], place)
        if nouns:
            if (
                before
                and before.form == "by"
                and verb
                and (passive or (not verb.patients and verb is units[start - 2]))
            ):
                if not passive:  # a bare participle: a letter written by Tom
                    waiting += [verb.agents] * verb.is_main
                    verb.agents, verb.patients = [], verb.agents
                verb.agents += nouns
            elif before and verb and (before is verb or (before.phrase == verb.phrase)):
                verb.patients += nouns
            elif before is None or (before.tag != "ADP" and before.form != "to") or before.lemma in SUBORDINATORS:
                waiting.append(nouns)
            latest = nouns
        elif unit.lemma in RELATIVES and place and (units[place - 1].is_noun or units[place - 1].form == ","):
            antecedent = latest
        elif unit.lemma in SUBORDINATORS or unit.form == ",":
            subordinate = unit.form != ","
        place = max(end, place + 1)
