"""Where each word stands: under negation, in a downward or flat context, or in a claim that is not asserted.

In an upward context a word may give way to a more general one (a poodle slept: a dog slept). Negation,
*no*, *few*, *without*, *if* and the noun phrase of *every* turn that round (no dogs slept: no poodles
slept), and *exactly three* or *most* allow neither.
"""

from math import inf

from wsdapps.entailment.roles import RELATIVES, SUBORDINATORS, is_verb
from wsdapps.entailment.units import DOWN, FLAT, Unit


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


NEGATES_VERB = _words("not never cannot")
ALMOST_NEGATES = _words("hardly rarely seldom scarcely barely")
NEGATES_CLAUSE = _words("no none nobody nothing nowhere neither")
SOME_FEW = _words("a the these those first last next past")  # after these, "few" means "some"
UNIVERSALS = _words("every all each any everyone everybody everything whoever")
CONDITIONS = _words("if unless whether whenever provided providing assuming supposing")
# With an infinitive or a gerund after them, these say that it did not happen.
FAILS = _words("fail forget refuse neglect decline avoid prevent unable")
# These turn inference round without saying whether the thing happened.
AVERSE = _words("deny doubt prohibit forbid ban lack impossible")
SUCCEEDS = _words("manage remember dare bother happen")  # these happen exactly when what follows them does
INTENDS = _words(
    "want hope plan try attempt wish intend promise need expect seek aim offer threaten decide agree "
    "ask pretend seem appear like prefer propose urge"
)
BELIEVES = _words(
    "claim believe think allege assume suppose suspect suggest imagine dream fear hope insist argue "
    "feel deny doubt rumor rumour pretend wish guess expect predict"
)
REPORTS = _words("say tell report state announce write according")
FACTIVE = _words("know realize realise regret remember forget notice discover learn admit")
HEDGES = _words(
    "may might could should perhaps maybe probably possibly supposedly allegedly reportedly hopefully"
    " presumably apparently almost nearly"
)


def mark_scopes(units: list[Unit]) -> None:
    """The units of one sentence, with their roles assigned."""
    _Scopes(units).mark()


class _Scopes:
    def __init__(self, units: list[Unit]) -> None:
        self.units = units
        self.verbs = [is_verb(units, place) for place in range(len(units))]

    def mark(self) -> None:
        for place, unit in enumerate(self.units):
            self._polarity(place, unit)
            self._mood(place, unit)
        if self.units and "?" in self.units[-1].form:
            self._unassert(self.units[-1], 0, len(self.units))

    def _form(self, place: int) -> str:
        return self.units[place].form if 0 <= place < len(self.units) else ""

    def _opens_clause(self, place: int) -> bool:
        """Whether a conjunction or a mark here is followed by a clause with a verb of its own."""
        unit = self.units[place]
        if unit.form in (";", ":", "but"):
            return True
        if unit.form not in (",", "and", "or", "so") and unit.lemma not in SUBORDINATORS:
            return False
        for ahead in range(place + 1, min(place + 9, len(self.units))):
            other = self.units[ahead]
            if self.verbs[ahead] or other.tag == "AUX":
                has_subject = any(
                    noun.place > self.units[place].place
                    for noun in other.agents + other.patients
                    if noun.place < other.place
                )
                return (
                    has_subject
                    or (other.tag == "AUX" and any(self.verbs[:place][-30:]))
                    or (
                        unit.form == "and"
                        and other.form != other.lemma
                        and ahead == place + 1
                        and not other.form.endswith("ing")
                    )
                )
            if other.lemma in RELATIVES or other.form == ",":
                break
        return False

    def _end(self, place: int) -> int:
        """Where the clause round `place` ends."""
        limit = min(place + 60, len(self.units))
        return next(
            (
                ahead
                for ahead in range(place + 1, limit)
                if self._opens_clause(ahead)
                and (any(self.verbs[max(place - 6, 0) : ahead]) or self._form(ahead) in ",;")
            ),
            limit,
        )

    def _start(self, place: int) -> int:
        limit = max(place - 60, 0)
        return next(
            (
                back + 1
                for back in range(place - 1, limit - 1, -1)
                if self._opens_clause(back) and any(self.verbs[limit:back])
            ),
            limit,
        )

    def _phrase_end(self, place: int) -> int:
        """Where the noun phrase that opens here ends, with its relative clause."""
        relative = False
        end = self._end(place)
        for ahead in range(place + 1, end):
            unit = self.units[ahead]
            is_finite = unit.tag == "AUX" or (self.verbs[ahead] and (unit.is_main or relative or unit.lemma == "be"))
            if unit.lemma in RELATIVES and unit.tag != "DET":
                relative = True
            elif unit.form == "," or (
                is_finite and not relative and not (self.verbs[ahead] and self._next_is_finite(ahead))
            ):
                return ahead
            elif self.verbs[ahead]:
                relative = False
        return end

    def _next_is_finite(self, place: int) -> bool:
        """Every word spoken matters: a participle, if another verb follows at once."""
        return (
            self.units[place].lemma != "be"
            and any(self.verbs[place + 1 : place + 2])
            and not self._form(place + 1).endswith("ing")
        )

    def _turn(self, operator: Unit, start: int, end: int, factor: int = DOWN, *, negates: bool = False) -> None:
        for place in range(start, end):
            unit = self.units[place]
            if unit.lemma in FACTIVE and self._form(place + 1) == "that":  # he did not know that it rained: it rained
                self._turn_one(operator, unit, factor, negates)
                return
            if unit is not operator:
                self._turn_one(operator, unit, factor, negates)

    def _turn_one(self, operator: Unit, unit: Unit, factor: int, negates: bool) -> None:
        unit.polarity, unit.operator = unit.polarity * factor, operator
        if negates:
            unit.negation = None if unit.negation else operator

    def _polarity(self, place: int, unit: Unit) -> None:
        lemma, after, before = unit.lemma, self._form(place + 1), self._form(place - 1)
        if (lemma in NEGATES_VERB and after != "just") or (lemma, after) == ("no", "longer"):
            self._turn(unit, place + 1, self._end(place), negates=True)
        elif lemma in ALMOST_NEGATES:
            self._turn(unit, place + 1, self._end(place))
        elif lemma == "without" or (lemma in NEGATES_CLAUSE and place and self.units[place - 1].tag == "ADP"):
            self._turn(unit, place + 1, self._phrase_end(place), negates=True)
        elif (
            lemma in NEGATES_CLAUSE
            or (lemma == "few" and before not in SOME_FEW)
            or (unit.interval and unit.interval[0] == -inf and unit.form != "before")
        ):
            # As an object it also takes in its verb: he ate no meat.
            start = place - 1 if place and self.verbs[place - 1] else place + 1
            self._turn(unit, start, self._end(place), negates=lemma in NEGATES_CLAUSE)
        elif unit.form in ("exactly", "precisely", "only", "just") and unit.interval:
            self._turn(unit, place + 1, self._end(place), FLAT)
        elif lemma in UNIVERSALS and (lemma != "any" or unit.polarity != DOWN) and unit.tag != "ADV":
            self._turn(unit, place + 1, self._phrase_end(place))
        elif (unit.form == "most" and unit.tag != "ADV") or (unit.form == "only" and before in ("", "the")):
            self._turn(unit, place + 1, self._phrase_end(place), FLAT)
        elif lemma in ("if", "whenever") or (lemma == "when" and place == 0 and self._is_habitual()):
            self._turn(unit, place + 1, self._end(place))
        elif lemma in FAILS and (complement := self._complement(place)):
            self._turn(unit, complement, self._end(place), negates=True)
        elif (lemma in AVERSE and unit.tag != "NOUN") or (lemma == "too" and self._form(place + 2) == "to"):
            self._turn(unit, place + 1 + (lemma == "too"), self._end(place), negates=lemma in ("too", "lack"))

    def _is_habitual(self) -> bool:
        return not any(
            verb and unit.form.endswith(("ed", "was", "were"))
            for verb, unit in zip(self.verbs, self.units, strict=True)
        )

    def _complement(self, place: int) -> int | None:
        """Where an infinitive or a gerund that depends on the verb at `place` starts."""
        reach = 6 if self.units[place].lemma in ("prevent", "ask", "want", "expect", "urge") else 1
        for ahead in range(place + 1, min(place + 1 + reach, len(self.units) - 1)):
            if self._form(ahead) in ("to", "from") and self.units[ahead + 1].tag in ("VERB", "AUX", "ADV"):
                return ahead
        return (
            place + 1
            if self._form(place + 1).endswith("ing") and self.verbs[place + 1] and self.units[place].lemma != "forget"
            else None
        )

    def _unassert(self, trigger: Unit, start: int, end: int) -> None:
        for unit in self.units[start:end]:
            # The least certain wins: "he said that it may rain" is a hedge, not a report.
            if unit is not trigger and (unit.mood is None or unit.mood.lemma in REPORTS):
                unit.mood = trigger

    def _mood(self, place: int, unit: Unit) -> None:
        lemma, count = unit.lemma, len(self.units)
        if (
            (lemma in CONDITIONS and unit.tag != "VERB")
            or (self._form(place - 1), lemma) == ("in", "case")
            or (place == 0 and unit.form in CONDITIONS)
        ):
            # With "even if" and "whether or not", the main clause holds regardless.
            regardless = lemma == "whether" or self._form(place - 1) == "even"
            self._unassert(unit, *((place, self._end(place)) if regardless else (max(place - 60, 0), place + 60)))
        elif (
            lemma in HEDGES
            and unit.tag in ("AUX", "ADV")
            and not (lemma == "could" and self._form(place + 1) in ("not", "n't"))
        ):
            self._unassert(unit, place + 1, self._end(place + (self._form(place + 1) == ",")))
        elif lemma == "or":
            clauses = self._opens_clause(place)
            if clauses:
                self._unassert(unit, self._start(place), self._end(place))
            for other in self.units[max(place - 4, 0) : place + 6]:
                other.in_disjunction = True
        elif unit.tag in ("VERB", "ADJ") and lemma in INTENDS and (complement := self._complement(place)):
            self._unassert(unit, complement, self._end(place))
        elif unit.form == "according" or (self.verbs[place] and lemma in BELIEVES | REPORTS):
            end = self._end(place)
            if unit.form == "according" or (
                not any(self.verbs[place + 1 : end]) and "," in map(self._form, range(place - 5, place))
            ):
                self._unassert(unit, max(place - 60, 0), min(place + 60, count))  # it rained, he said
            elif any(self.verbs[place + 1 : end]):
                self._unassert(unit, place + 1, end)
