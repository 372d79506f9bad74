"""Checks each link against where its words stand, and concludes what can be concluded.

The hypothesis follows if every word of it is licensed: linked in the direction that its context allows,
or added where adding is safe. A finding is one reason why it does not.
"""

from itertools import pairwise, takewhile
from typing import NamedTuple

from wsdapps.entailment import relations as r
from wsdapps.entailment.alignment import Alignment
from wsdapps.entailment.quantities import is_year
from wsdapps.entailment.scope import CONDITIONS, FAILS, HEDGES, REPORTS, SUCCEEDS
from wsdapps.entailment.units import DOWN, UP, Unit
from wsdapps.entailment.verdict import Label

# A fake gun is no gun, so these cannot be dropped.
UNMAKING = frozenset(
    "fake former alleged false counterfeit imaginary would-be toy pretend supposed ex so-called".split()
)
SHORT = 12  # words that count


class Finding(NamedTuple):
    kind: str  # added, dropped, direction, clash, negation, mood, report, role or sense
    unit: Unit | None  # of the hypothesis
    note: str


class Proof(NamedTuple):
    label: Label | None
    reason: str
    findings: list[Finding]
    allowed: dict[Unit, str]  # the hypothesis's words that only their context licenses, and why
    firm: bool  # whether it stands against any other evidence


def prove(text: list[Unit], hypothesis: list[Unit], alignment: Alignment) -> Proof:
    matches = alignment.matches
    findings: list[Finding] = []
    allowed: dict[Unit, str] = {}
    negation = _negation(hypothesis, alignment)
    for h in hypothesis:
        if not h.counts:
            continue
        match = matches.get(h)
        # To contradict "no dog barked", it is enough that some kind of dog did: the denied side sets the direction.
        polarity = (
            h.polarity
            if not negation
            else UP
            if h.negation
            else DOWN
            if _is_within(h, hypothesis, alignment)
            else h.polarity
        )
        if match is None:
            if _may_add(h, polarity) and not any(h is new for _, new in alignment.replaced):
                allowed[h] = (
                    "a further alternative"
                    if h.in_disjunction and polarity == UP
                    else f"may narrow {_under(h, negation)}"
                )
            else:
                findings.append(Finding("added", h, f"nothing in the text supports {_quoted(h)}"))
        elif finding := _check_link(
            match.unit, h, match.relation, polarity if negation or match.unit.polarity == h.polarity else UP
        ):
            findings.append(finding)
        elif match.relation == r.SPECIFIC:
            allowed[h] = f"may narrow {_under(h, negation)}"
    findings += _dropped(text, alignment, negation) + _moods(hypothesis, alignment) + _roles(hypothesis, alignment)
    findings += _attachments(text, hypothesis, alignment)
    findings += [negation] if negation else []
    label, reason = _conclusion(text, findings, allowed, alignment)
    is_short = sum(unit.counts for unit in text) <= SHORT
    if not is_short and any(finding.kind == "role" for finding in findings):
        label = None  # in a long sentence, word order misleads as often as not
    return Proof(label, reason, findings, allowed, bool(label) and is_short and _is_firm(text, findings, alignment))


def _is_firm(text: list[Unit], findings: list[Finding], alignment: Alignment) -> bool:
    """Logic is at its surest, and the model at its weakest, on scope, negation and numbers."""
    # A proof that rests on which words were left out must account for most of the text.
    if all(kind == "dropped" for kind, _, _ in findings) and len(alignment.used) < 0.6 * sum(u.counts for u in text):
        return False
    if not findings:
        return any(unit.operator or unit.interval for unit in alignment.used)
    return all(
        kind in ("negation", "dropped", "mood")
        or (
            kind == "direction"
            and unit is not None
            and unit.operator is not None
            and alignment.matches[unit].relation not in r.CLASHES
        )
        or (kind == "clash" and unit is not None and unit.interval is not None)
        for kind, unit, _ in findings
    )


def _quoted(unit: Unit) -> str:
    return f"“{unit.span.text}”"


def _under(unit: Unit, negation: Finding | None = None) -> str:
    return f"under {_quoted(unit.operator)}" if unit.operator else "what the text denies" if negation else "here"


def _may_add(unit: Unit, polarity: int) -> bool:
    if (
        unit.is_main and unit.operator and unit.operator.place > unit.place
    ):  # has no parts: a new claim, not a narrower one
        return False
    return polarity == (UP if unit.in_disjunction else DOWN) and unit.lemma not in UNMAKING


def _is_within(unit: Unit, hypothesis: list[Unit], alignment: Alignment) -> bool:
    """Whether this word, or the nearest linked one, answers to something that the text denies."""
    nearest = min(alignment.matches, key=lambda other: abs(other.place - unit.place))
    return alignment.matches[nearest].unit.negation is not None


def _negation(hypothesis: list[Unit], alignment: Alignment) -> Finding | None:
    """A word that one side denies and the other affirms."""
    pairs = [(match.unit, h) for h, match in alignment.matches.items() if h.kind in ("content", "name")]
    pairs.sort(key=lambda pair: pair[1].place)
    differing = [(t, h) for t, h in pairs if bool(t.negation) != bool(h.negation)]
    # "No dog barked" and "dogs did not bark" agree, so a subject alone does not count: the predicate must differ.
    predicate = next((h.place for t, h in pairs if t.tag == h.tag == "VERB"), pairs[-1][1].place if pairs else 0)
    if differing and differing[-1][1].place >= predicate:
        t, h = next((pair for pair in differing if pair[1].tag == "VERB"), differing[0])
        side, operator = ("text", t.negation) if t.negation else ("hypothesis", h.negation)
        return Finding("negation", h, f"the {side} denies {_quoted(h)} with {_quoted(operator or h)}")
    return None


def _check_link(t: Unit, h: Unit, relation: str, polarity: int) -> Finding | None:
    if relation == r.OTHER_SENSE:
        return Finding("sense", h, f"{_quoted(h)} has another sense in the text")
    if relation == r.CONVERSE and _same_agents(t, h):
        relation = r.ANTONYM
    if relation in r.CLASHES:
        # Two denials cannot clash: no dogs, no cats.
        kind = "direction" if (t.negation and h.negation) or t.polarity == h.polarity == DOWN else "clash"
        return Finding(kind, h, f"{_quoted(h)} {'excludes' if kind == 'clash' else 'is not'} {_quoted(t)}")
    needed = {r.GENERAL: UP, r.ENTAILED: UP, r.SPECIFIC: DOWN}.get(relation, polarity)
    if needed != polarity:
        wording = "more specific" if relation == r.SPECIFIC else "more general"
        return Finding(
            "direction",
            h,
            f"{_quoted(h)} is {wording} than {_quoted(t)}" + f", which does not follow {_under(t)}" * bool(t.operator),
        )
    return None


def _same_agents(t: Unit, h: Unit) -> bool:
    return not {unit.lemma for unit in t.agents}.isdisjoint(unit.lemma for unit in h.agents)


def _dropped(text: list[Unit], alignment: Alignment, negation: Finding | None) -> list[Finding]:
    """Words of the text that the hypothesis leaves out where they restrict what is said."""
    relevant = {unit.operator for unit in alignment.used}
    findings = []
    for t, following in zip(text, [*text[1:], None], strict=False):
        if (
            not t.counts
            or t in alignment.used
            or t.lemma in FAILS | SUCCEEDS
            or (t.form == "from" and t.negation and t.negation.lemma in FAILS)
            or any(t is old for old, _ in alignment.replaced)
        ):
            continue
        if t.lemma in UNMAKING and following in alignment.used:
            findings.append(Finding("dropped", None, f"{_quoted(t)} cannot be left out"))
        elif t.in_disjunction and any(unit.in_disjunction and abs(unit.place - t.place) < 6 for unit in alignment.used):
            if t.polarity != DOWN and not any(h.in_disjunction for h in alignment.matches):
                findings.append(Finding("dropped", None, f"the text leaves open the alternative {_quoted(t)}"))
        elif t.polarity != UP and t.operator in relevant and (t.kind != "quantifier" or t.negation):
            findings.append(Finding("dropped", None, f"{_quoted(t)} restricts what is said {_under(t)}"))
    return findings


def _moods(hypothesis: list[Unit], alignment: Alignment) -> list[Finding]:
    """What the text only supposes, wishes or reports, and the hypothesis asserts."""
    predicates = [h for h in alignment.matches if h.tag == "VERB"] or sorted(alignment.matches, key=lambda h: h.place)[
        -1:
    ]
    for h in predicates:
        trigger = alignment.matches[h].unit.mood
        if trigger is None or trigger in alignment.used:
            continue
        kept = h.mood is not None and any(
            {trigger.lemma, h.mood.lemma} <= group for group in (HEDGES, CONDITIONS, {trigger.lemma})
        )
        if not kept:
            return [
                Finding(
                    "report" if trigger.lemma in REPORTS else "mood",
                    h,
                    f"the text puts {_quoted(h)} under {_quoted(trigger)}",
                )
            ]
    return []


def _roles(hypothesis: list[Unit], alignment: Alignment) -> list[Finding]:
    findings = []
    if not any(h.tag in ("VERB", "AUX") for h in hypothesis):  # with no verb to go by, only the order says who did what
        nouns = [h for h in hypothesis if h.is_noun and h in alignment.matches]
        for first, second in pairwise(nouns):
            if alignment.matches[first].unit.place > alignment.matches[second].unit.place:
                findings.append(
                    Finding("role", first, f"the text has {_quoted(first)} and {_quoted(second)} the other way round")
                )
    for verb, (t, relation) in alignment.matches.items():
        if verb.tag != "VERB" or t.tag != "VERB" or relation == r.CONVERSE:
            continue
        for ours, theirs, others in ((t.agents, verb.agents, t.patients), (t.patients, verb.patients, t.agents)):
            lemmas, other_lemmas = ({unit.lemma for unit in units} for units in (ours, others))
            linked = [
                (h, alignment.matches[h].unit)
                for h in theirs
                if h in alignment.matches and h.kind != "pronoun" and not _is_date(h)
            ]
            strays = [(h, unit) for h, unit in linked if unit.lemma not in lemmas]
            # The text may name the one who acts by a pronoun; and what is opened, opens.
            excused = any(unit.kind == "pronoun" for unit in ours) or (
                not verb.patients and ours is t.agents and relation != r.SAME
            )
            wrong_number = any(h.interval for h, _ in strays) and any(unit.interval for unit in ours)
            if (
                strays
                and (len(strays) == len(linked) or wrong_number)
                and not excused
                and (ours or others or (ours is t.agents and strays[0][1].lemma in other_lemmas))
            ):
                findings.append(
                    Finding(
                        "role",
                        strays[0][0],
                        f"in the text, {_quoted(strays[0][0])} does not go with {_quoted(t)} in this way",
                    )
                )
    return findings


def _attachments(text: list[Unit], hypothesis: list[Unit], alignment: Alignment) -> list[Finding]:
    """A red car and a blue bike are no red bike."""
    findings = []
    for h, (t, _) in alignment.matches.items():
        ours, theirs = _modified(text, t), _modified(hypothesis, h)
        if ours and theirs and theirs[-1] in alignment.matches:
            head = alignment.matches[theirs[-1]].unit
            twins = [unit for unit in text if unit.lemma == t.lemma]
            if head is not t and all(head.lemma != noun.lemma for twin in twins for noun in _modified(text, twin)):
                findings.append(Finding("role", h, f"in the text, {_quoted(h)} goes with {_quoted(ours[-1])}"))
    return findings


def _modified(units: list[Unit], modifier: Unit) -> list[Unit]:
    """The nouns that an adjective, number or noun stands before."""
    run = takewhile(lambda unit: unit.tag in ("ADJ", "NOUN"), units[modifier.place + 1 : modifier.place + 5])
    return [unit for unit in run if unit.tag == "NOUN"] if modifier.tag in ("ADJ", "NOUN", "NUM") else []


def _is_date(unit: Unit) -> bool:
    return unit.form in ("before", "after") or (
        unit.interval is not None and is_year(unit.interval[0]) and unit.form.isdigit()
    )


def _conclusion(
    text: list[Unit], findings: list[Finding], allowed: dict[Unit, str], alignment: Alignment
) -> tuple[Label | None, str]:
    kinds = {finding.kind for finding in findings}
    if not alignment.matches:
        return None, "no word of the hypothesis is linked to the text"
    if not findings and _is_scattered(text, alignment):
        return None, "the hypothesis's words are linked to different sentences of the text"
    if not findings:
        why = [f"{_quoted(unit)}: {note}" for unit, note in allowed.items()]
        return "entailment", "; ".join(["every word of the hypothesis follows from the text", *why[:1]])
    if kinds in ({"negation"}, {"clash"}):
        return "contradiction", findings[0].note
    if (
        kinds == {"negation", "clash"} or "added" in kinds
    ):  # "not cold" may or may not be "hot"; a new word may be a paraphrase
        return None, findings[0].note
    return "neutral", next(finding.note for finding in findings if finding.kind not in ("negation", "clash"))


def _is_scattered(text: list[Unit], alignment: Alignment) -> bool:
    """Links may reach back to an earlier sentence only from one with a pronoun that could do the same."""
    sentences = {unit.sentence for unit in alignment.used}
    return len(sentences) > 1 and not any(unit.kind == "pronoun" and unit.sentence == max(sentences) for unit in text)
