"""Natural logic for two sentences that match but for a few edits (after MacCartney and Manning 2009).

Each edit widens the sentence, narrows it, keeps it or clashes with it, and its place says which of
these preserves truth. One edit that is not understood, and logic abstains.
"""

from difflib import SequenceMatcher
from itertools import pairwise
from typing import Literal, NamedTuple

from wsdapps.entailment import relations as r
from wsdapps.entailment.scope import (
    DOWN,
    OPAQUE,
    RELATIVE,
    UNIVERSAL,
    UP,
    Polarity,
    is_finite,
    is_operator,
    is_verb,
    polarity_at,
)
from wsdapps.entailment.units import Unit
from wsdapps.entailment.verdict import Label

MOST_EDITS = 3
IDLE = frozenset("a the some any ever do".split())  # no edit of theirs counts
DEFINITE = frozenset("the this that my your his her its our their 's".split())
# A fake gun is no gun, and what almost happened did not.
UNMAKING = frozenset(
    """fake former alleged false counterfeit imaginary would-be supposed so-called potential possible
    almost nearly allegedly reportedly supposedly apparently perhaps maybe probably possibly""".split()
)
# They bring in a further fact, and restrict nothing.
ASIDES = frozenset("because due owing despite according after before since unlike as".split())
MODALS = frozenset("must may can should shall".split())
ROLES = frozenset("from to by".split())  # of a quantity
NEGATED, OTHER_ROLE = "negated", "other role"
# The kinds of edit on which logic is right more often than the model, and so overrules it.
Ground = Literal["scope", "quantity", "alternative"] | None
Edit = tuple[list[Unit], list[Unit]]  # words of the text, and those of the claim in their place


class Step(NamedTuple):
    """One edit, judged."""

    label: Label
    old: list[Unit]
    new: list[Unit]
    related: r.Related
    note: str
    ground: Ground


class Proof(NamedTuple):
    label: Label
    reason: str
    steps: list[Step]
    ground: Ground


def prove(text: list[Unit], claim: list[Unit], relations: r.Relations) -> Proof | None:
    if any(unit.form == "?" for unit in text + claim):
        return None
    kept, edits = _compared(_counted(text), _counted(claim))
    if not kept or len(edits) > MOST_EDITS:
        return None
    removed, added = ({unit.lemma for edit in edits for unit in edit[side] if unit.is_content} for side in (0, 1))
    if any(unit.lemma in removed & added for old, new in edits if not (old and new) for unit in old + new):
        return None  # words have moved
    steps: list[Step] = []
    for old, new in edits:
        if [unit.form for unit in old + new] in (["or"], ["and"]):  # in place of a comma
            continue
        found = [_step(text, claim, old, new, relations)]
        if not found[0] and old and new and old[-1].tag == new[-1].tag == "NOUN" and len(old) + len(new) > 2:
            found = [_step(text, claim, old[part], new[part], relations) for part in (slice(-1), slice(-1, None))]
        if not all(found):
            return None
        steps += filter(None, found)
    negations = [step for step in steps if step.related.name == NEGATED]
    if not negations and any(t.tag == h.tag == "VERB" and t.form != h.form for t, h in kept):  # another tense
        return None
    return _conclusion(steps)


def _compared(ours: list[Unit], theirs: list[Unit]) -> tuple[list[tuple[Unit, Unit]], list[Edit]]:
    """The words that match, and the edits. Any quantity matches any other's place, so that each keeps its role."""
    by_form = {unit.form: _key(unit) for unit in ours + theirs}  # one spelling is one word, however it was tagged
    keys = [["#" if unit.quantity else by_form[unit.form] for unit in side] for side in (ours, theirs)]
    kept: list[tuple[Unit, Unit]] = []
    edits: list[Edit] = []
    for kind, i, j, k, m in SequenceMatcher(None, keys[0], keys[1], autojunk=False).get_opcodes():
        if kind != "equal":
            edits.append((ours[i:j], theirs[k:m]))
            continue
        kept += zip(ours[i:j], theirs[k:m], strict=True)
    return kept, edits + [([t], [h]) for t, h in kept if t.quantity and t.lemma != h.lemma]


def _counted(units: list[Unit]) -> list[Unit]:
    stress = {unit for pair in pairwise(units) if [unit.form for unit in pair] == ["at", "all"] for unit in pair}
    words = [unit for unit in units if unit.tag != "PUNCT" and unit not in stress]
    return [unit for unit in words if unit.lemma not in IDLE or unit.tag == "VERB"]


def _key(unit: Unit) -> str:
    return unit.form if unit.tag == "AUX" and unit.form.isalpha() and unit.lemma in ("be", "have") else unit.lemma


def _conclusion(steps: list[Step]) -> Proof | None:
    by_label = {label: [step for step in steps if step.label == label] for label in ("contradiction", "neutral")}
    if clashes := by_label["contradiction"]:
        # Two wrong numbers are wrong, but "not cold" may or may not be "hot".
        others = [step for step in steps if step not in clashes and step.related.name not in (r.SAME, r.SYNONYM)]
        if others or (len(clashes) > 1 and any(step.related.name != r.OTHER_NUMBER for step in clashes)):
            return None
        return Proof("contradiction", clashes[0].note, steps, clashes[0].ground)
    label: Label = "neutral" if by_label["neutral"] else "entailment"
    deciding = sorted(by_label["neutral"] or steps, key=lambda step: not step.ground)
    if not deciding:
        return Proof(label, "the text says it in the same words", steps, None)
    return Proof(label, deciding[0].note, steps, deciding[0].ground)


def _step(text: list[Unit], claim: list[Unit], old: list[Unit], new: list[Unit], relations: r.Relations) -> Step | None:
    sides = [(sentence, edit) for sentence, edit in ((text, old), (claim, new)) if edit]
    polarities = [polarity_at(sentence, sentence.index(edit[0])) for sentence, edit in sides]
    polarity = polarities[0]
    if polarity is None or any(other is None or other.direction != polarity.direction for other in polarities):
        return None
    sentence, edit = sides[0]
    if not (old and new) and [unit.lemma for unit in edit] in (["not"], ["never"]):
        if polarity.operator or any(
            unit.lemma in RELATIVE or unit.form in ("some", "many", "may", "might") for unit in sentence
        ):
            return None
        note = f"the {'text' if old else 'hypothesis'} denies it with {quoted(edit)}"
        return Step("contradiction", old, new, r.Related(NEGATED), note, None)
    if old and new:
        related = None if any(map(is_operator, old + new)) else _replacement(text, old, new, relations)
    else:
        related = _addition(sentence, edit, bool(new), polarity)
    operator = polarity.operator
    if related is None:
        is_swap = len(old) == len(new) == 1 and all(unit.tag == "NOUN" and unit.is_content for unit in old + new)
        if operator and is_swap and not _is_definite(sentence, edit, operator) and relations.are_cousins(*old, *new):
            # A step sideways follows in no direction: no dogs says nothing of cats.
            note = f"{quoted([operator])} is said of {quoted(old)}, not of {quoted(new)}"
            return Step("neutral", [], new, r.Related(r.NONE), note, "scope")
        return None
    ground: Ground = "quantity" if old and new and (old[-1].quantity or related.name == OTHER_ROLE) else None
    if related.name in (r.SAME, r.SYNONYM):
        return Step("entailment", old, new, related, f"{quoted(new)} is the same as {quoted(old)}", ground)
    if related.name == OTHER_ROLE:
        return Step(
            "neutral", old, new, related, f"the text has {quoted(old)} that amount, not {quoted(new)} it", ground
        )
    if related.name in r.CLASHES:
        note = f"the text has {quoted(old)} where the hypothesis has {quoted(new)}"
        return None if operator else Step("contradiction", old, new, related, note, ground)
    if operator and (ground or _is_definite(sentence, edit, operator)):
        return None
    widens = related.name != r.SPECIFIC
    follows = polarity.direction == (UP if widens else DOWN)
    if old and new:
        note = f"{quoted(new)} is more {'general' if widens else 'specific'} than {quoted(old)}"
    else:
        note = f"the hypothesis {'adds' if new else 'leaves out'} {quoted(edit)}"
    if operator:
        note += f", which {'follows' if follows else 'does not follow'} under {quoted([operator])}"
        ground = "scope"
    elif _is_alternative(edit) and (not new or any(map(is_verb, new))):  # between nouns, people use "or" to list
        ground = "alternative"
    return Step("entailment" if follows else "neutral", old, new, related, note, ground)


def _replacement(text: list[Unit], old: list[Unit], new: list[Unit], relations: r.Relations) -> r.Related | None:
    if len(old) == len(new) == 1:
        [t], [h] = old, new
        following = text[text.index(t) + 1 :][:1]
        if {t.form, h.form} <= ROLES and following and following[0].quantity:
            return r.Related(OTHER_ROLE)
        if t.quantity and h.quantity:
            # Children under 12, must be at least 18: a threshold of a rule, which does not simply hold of an amount.
            place = text.index(t)
            is_rule = any(unit.lemma in MODALS for unit in text) or (place > 0 and text[place - 1].tag == "NOUN")
            is_limit = t.quantity.bound == "at most" or (is_rule and not (t.quantity.is_point and h.quantity.is_point))
            is_listed = any(unit.form in ("or", "and") for unit in text[max(place - 1, 0) : place + 2])
            related = relations.between(t, h)
            return None if (is_limit or is_listed) and related and related.name != r.SAME else related
    if not all(unit.is_content and not unit.quantity for unit in old + new):
        return None
    is_whole = all(len({unit.phrase for unit in side}) == 1 for side in (old, new))
    related = relations.between_senses(old[0].senses, new[0].senses) if is_whole else None
    if related is None or related.name in (r.SIBLING, r.DERIVED):
        related = relations.in_any_sense(old, new)
    return related if related and related.name not in (r.SIBLING, r.DERIVED) else None


def _addition(sentence: list[Unit], edit: list[Unit], is_added: bool, polarity: Polarity) -> r.Related | None:
    """Words that only one sentence has: a modifier narrows it, and an alternative widens it."""
    first, last = sentence.index(edit[0]), sentence.index(edit[-1])
    before, after = sentence[first - 1] if first else None, sentence[last + 1] if last + 1 < len(sentence) else None
    after_noun = before is not None and before.tag in ("NOUN", "PROPN", "PRON")
    is_relative = after_noun and (edit[0].lemma in RELATIVE or edit[0].tag == "PRON")
    is_sealed = (
        is_relative or edit[0].tag == "ADP" or edit[0].form in ("to", "when")
    )  # whatever it holds, it is one modifier
    is_clause = any(map(is_finite, edit)) and not (len(edit) == 1 and after and after.tag == "NOUN")
    if edit[0].lemma in ASIDES | OPAQUE or edit[-1].form == "to" or (before and before.form in (",", "(")):
        return None
    if edit[-1].tag == "ADP" and after and after.tag != "PUNCT" and edit[0].tag != "ADP":  # the doctor near the nurse
        return None
    if not is_sealed and any(is_operator(unit) or unit.lemma in UNMAKING | MODALS for unit in edit):
        return None
    if _is_alternative(edit):
        # You can pay by cash or card: both hold. And a jet, or fanjet, is one thing.
        is_choice = any(unit.lemma in MODALS - {"must"} or unit.form in ("known", "called") for unit in sentence)
        is_gloss = not any(map(is_verb, sentence[: last + 1])) and first < 4 and not polarity.operator
        return None if is_choice or is_gloss else r.Related(r.GENERAL if is_added else r.SPECIFIC)
    if is_clause and not is_sealed:
        return None
    if polarity.operator and not _restricts(sentence, edit, is_added, polarity.operator):
        return None
    return r.Related(r.SPECIFIC if is_added else r.GENERAL)


def _restricts(sentence: list[Unit], edit: list[Unit], is_added: bool, operator: Unit) -> bool:
    """Whether readers take the words to do no more, and no less, than narrow what the operator speaks of."""
    if "and" in (edit[0].form, edit[-1].form):  # not tea and coffee: both, or either
        return False
    is_particular = any(unit.quantity or (unit.is_name and unit.tag != "ADJ") for unit in edit)
    if is_added:
        return not is_particular  # a new name or number is news of its own
    # The occasion of a past event goes without saying: nobody was hurt (in the fire), all (three) men left.
    is_known = is_particular or any(
        unit.lemma == "the" for unit in sentence if edit[0].start < unit.start < edit[-1].start
    )
    is_past = any(
        unit.form in ("was", "were", "did", "had") or (unit.tag == "VERB" and unit.form.endswith("ed"))
        for unit in sentence
    )
    return not (edit[0].quantity or (edit[0].tag == "ADP" and is_known and is_past and operator.lemma not in UNIVERSAL))


def _is_alternative(edit: list[Unit]) -> bool:
    return "or" in (edit[0].form, edit[-1].form)


def _is_definite(sentence: list[Unit], edit: list[Unit], operator: Unit) -> bool:
    """He did not read the long report: it is the same report, however fully it is described."""
    if edit[0].tag in ("ADP", "ADV", "SCONJ") or is_verb(edit[0]):
        return False
    for place in range(sentence.index(edit[0]) - 1, sentence.index(operator) + 1, -1):
        if sentence[place].lemma in DEFINITE:
            return True
        if sentence[place].tag not in ("ADJ", "NOUN", "PROPN"):
            break
    return False


def quoted(units: list[Unit]) -> str:
    return f"“{' '.join(units[0].sentence.span(units[0].start, units[-1].end).text.split())}”"
