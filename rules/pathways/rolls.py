"""The four Pathways rolls."""

from collections.abc import Mapping, Sequence
from typing import Self

from ..consequences import Consequence, Sort, When
from ..errors import RollError
from ..faces import Slot
from ..fields import Number, Values
from ..kind import Roll
from ..result import Die, Facts, Outcome, Part, Score
from ..targets import Target
from ..wording import listed, number, sum_text
from . import fields as f
from . import wording
from .outcomes import CRITICAL, EPIC_FAIL, PREVENTED_HARM, ladder


class OneDie(Roll):
    """One d6, or the better or worse of two."""

    spoken_fields = f.SPOKEN
    may_be_secret = True
    target_name: str

    def __init__(self, values: Values, *added: Number) -> None:
        super().__init__(values)
        self.edge = f.EDGE.of(values)
        self.added = [Part(each.of(values), each.label, each.name) for each in added]
        self.modifier = sum(part.value for part in self.added)
        self.slots = (Slot(6),) * (2 if self.edge in f.EDGE.options else 1)
        self.keep = min if self.edge == "disadvantage" else max

    def take_parts(self, total: int) -> None:
        """Use a target made of parts, if any part was given."""
        field = self.target_field
        if field and any(part in self.values for part in field.parts):
            if self.targets:
                raise RollError(f"Give this or {listed(field.parts)}, not both.", field.name)
            self.targets = (Target(total),)

    def score(self, faces: Sequence[int]) -> Score:
        kept = self.keep(faces)
        return Score(kept + self.modifier, kept)

    def settle(self, score: Score) -> Outcome | None:
        return CRITICAL if score.face == 6 else EPIC_FAIL if score.face == 1 else None

    def judge(self, score: Score, target: int) -> Outcome:
        return self.settle(score) or self.outcomes[2 if score.total >= target else 1]

    def roles(self, faces: Sequence[int]) -> Sequence[str]:
        if len(faces) == 1:
            return [""]
        return ["kept", "dropped"] if faces[0] == self.keep(faces) else ["dropped", "kept"]

    def facts(self, score: Score, dice: Sequence[Die]) -> Facts:
        return {"kept": score.face}

    def parts(self, dice: Sequence[Die]) -> Sequence[Part]:
        kept = Part(self.keep(die.face for die in dice), "d6")
        return [kept, *(part for part in self.added if part.value)]

    def why_misheard(self, score: Score) -> str:
        if score.total >= score.face:
            return ""
        return f"A total below the d6’s face, {score.face}, needs a penalty, such as a condition’s."

    def tell_sum(self, score: Score, dice: Sequence[Die]) -> str:
        die = {"advantage": "higher d6", "disadvantage": "lower d6"}.get(self.edge, "d6")
        return sum_text(
            f"{score.face} on the {die}", (part.value for part in self.added), score.total
        )

    def tell_target(self, target: int) -> str:
        return f"{self.target_name} {number(target)}"

    def tell_verdict(self, score: Score, target: int, outcome: Outcome) -> str:
        return wording.against(score.total, target, self.tell_target(target), outcome)

    def tell_open(self, score: Score) -> str:
        if settled := self.settle(score):
            return wording.CRITICALS[settled]
        _, lost, won, _ = self.outcomes
        return f"{won.name} if that meets the {self.target_name}, otherwise {lost.name}."

    def tell_facts(self, facts: Facts) -> Sequence[str]:
        return ["Advantage and Disadvantage cancel out."] if self.edge == "both" else []


class Challenge(OneDie):
    id = "pathways.challenge"
    title = tab = "Challenge"
    asked_as = "a Challenge"
    fields = (f.SKILL, f.RATING, f.EDGE, f.BONUS)
    target_field = f.RATING
    target_name = "Rating"
    outcomes = ladder(target_name)
    guide = wording.CHALLENGE_GUIDE

    def __init__(self, values: Values) -> None:
        super().__init__(values, f.SKILL, f.BONUS)

    def tell_next(self, score: Score, outcome: Outcome) -> str:
        return "You get the best result that is realistic." if outcome is CRITICAL else ""


class Attack(OneDie):
    id = "pathways.attack"
    title = tab = "Attack"
    asked_as = "an attack"
    damage_label = "Damage"
    fields = (
        *(f.BASE, f.ACCURACY, f.RANGE, f.DEFENSE, f.EDGE),
        *(f.STANCE, f.DODGING, f.DODGE, f.SHIELD, f.ARMOR, f.BONUS),
    )
    target_field = f.DEFENSE
    target_name = "Defense"
    outcomes = ladder(target_name, failure="Prevented")
    guide = wording.ATTACK_GUIDE

    def __init__(self, values: Values) -> None:
        super().__init__(values, f.BASE, f.ACCURACY, f.BONUS)
        self.stance, self.dodging = f.STANCE.of(values), f.DODGING.of(values)
        shield = f.SHIELD.of(values) * (2 if self.stance == "blocking" else 1)
        self.take_parts(f.DODGE.of(values) + shield + f.ARMOR.of(values))
        self.targets = tuple(Target(value + self.dodging, name) for value, name in self.targets)

    def chart_columns(self) -> tuple[str, Mapping[int, Target]]:
        field, columns = super().chart_columns()
        return field, {value - self.dodging: target for value, target in columns.items()}

    def tell_target(self, target: int) -> str:
        return super().tell_target(target) + (f" ({self.stance.title()})" if self.stance else "")

    def consequences(self, score: Score, facts: Facts) -> list[Consequence]:
        reaction = wording.possible_reaction(f.RANGE.of(self.values))
        usual = super().consequences(score, facts)
        return [*usual, Consequence(reaction, When.FAILURE, Sort.REACTION)]

    def tell_next(self, score: Score, outcome: Outcome) -> str:
        if outcome is CRITICAL and self.stance:
            return f"No bonus damage: the defender is {self.stance.title()}."
        return ""


class Prevention(OneDie):
    id = "pathways.prevention"
    title = "Prevention roll"
    tab = "Prevention"
    fields = (
        *(f.AGAINST, f.PREVENTION_BONUS, f.POTENCY, f.EDGE),
        *(f.POTENCY_BASE, f.POTENCY_ATTRIBUTE),
    )
    target_field = f.POTENCY
    target_name = "Potency"
    guide = wording.PREVENTION_GUIDE
    several_rollers = True

    def __init__(self, values: Values) -> None:
        super().__init__(values, f.PREVENTION_BONUS)
        ability = f.AGAINST.of(values)
        self.name = f.PREVENTIONS.get(ability, "")
        self.outcomes = ladder(self.target_name, success=PREVENTED_HARM.get(ability, "Success"))
        self.take_parts(f.POTENCY_BASE.of(values) + f.POTENCY_ATTRIBUTE.of(values))


class Death(OneDie):
    id = "pathways.death"
    title = "Death Prevention"
    tab = "Death"
    fields = (f.ATTEMPT, f.EDGE)
    outcomes = ladder("number needed")
    guide = wording.DEATH_GUIDE
    may_be_secret = False

    def __init__(self, values: Values) -> None:
        super().__init__(values)
        self.attempt = f.ATTEMPT.of(values)
        self.targets = (Target(self.attempt + 1),)

    def chart_columns(self) -> tuple[str, Mapping[int, Target]]:
        return f.ATTEMPT.name, {attempt: Target(attempt + 1) for attempt in range(1, 7)}

    def tell_target(self, target: int) -> str:
        return f"the {target} needed"

    def consequences(self, score: Score, facts: Facts) -> list[Consequence]:
        return [
            *super().consequences(score, facts),
            Consequence("The character lives, for now.", When.SUCCESS),
            Consequence("The character dies.", When.FAILURE, Sort.DEATH),
        ]

    def next_texts(self) -> Mapping[str, str]:
        return {f.ATTEMPT.name: str(min(self.attempt + 1, f.ATTEMPT.high))}

    def complete(self, said: Values) -> Values:
        given = said.get("face", said.get("total"))
        return {"total": given, "face": given, **said} if given in range(1, 7) else said

    @classmethod
    def from_spoken(cls, values: Values, said: Values) -> tuple[Self, Score]:
        if said["total"] != said["face"]:
            raise RollError("Nothing is added to this roll, so the total is the face.", "total")
        return super().from_spoken(values, said)
