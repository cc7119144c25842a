"""The four Foglands rolls."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, Self

from ..consequences import Consequence
from ..errors import RollError
from ..faces import Slot
from ..fields import Values
from ..kind import Roll
from ..result import Die, DieUse, Facts, Outcome, Part, Score
from ..wording import number, sum_text
from . import fields as f
from . import wording
from .outcomes import ATTACKS, BANDS, DEFENSES, FAILURES, LEADS, SUCCESSES, band


class TwoDice(Roll):
    """The base d12 and a skill die, or the fixed 1 of the unskilled."""

    target_field = f.DL
    spoken_fields = f.SPOKEN
    die_uses: ClassVar[Mapping[str, DieUse]] = {
        "lower": DieUse.LOWER,
        "FOG": DieUse.ASIDE,
        "unskilled": DieUse.FIXED,
    }
    skill_always_wins_ties = False

    def __init__(self, values: Values) -> None:
        super().__init__(values)
        self.skill_die, self.fog_die = f.DIE.sides(values), f.FOG.sides(values)
        self.added = (f.ATTRIBUTE.of(values), f.BONUS.of(values), f.FOG_BONUS[self.fog_die])
        self.modifier = sum(self.added)
        self.ties_need_skill = self.skill_always_wins_ties or f.TIES.of(values) == "skilled"
        self.wins_ties = self.ties_need_skill and bool(self.skill_die)
        slots = (Slot(12, "Base"), Slot(self.skill_die), Slot(self.fog_die, "FOG", decides=False))
        self.slots = tuple(slot for slot in slots if slot.sides)
        self.fixed = () if self.skill_die else (Die(1, 1, "unskilled"),)

    def score(self, faces: Sequence[int]) -> Score:
        base, other = faces[0], faces[1] if self.skill_die else 1
        return Score(max(base, other) + self.modifier, min(base, other))

    def beats(self, total: int, dl: int) -> bool:
        return total > dl or (total == dl and self.wins_ties)

    def judge(self, score: Score, target: int) -> Outcome:
        return self.outcomes[self.beats(score.total, target)]

    def roles(self, faces: Sequence[int]) -> Sequence[str]:
        roles = ["higher", "lower"] if self.skill_die else ["higher"]
        if self.skill_die and faces[1] > faces[0]:
            roles.reverse()
        return [*roles, "FOG"] if self.fog_die else roles

    def facts(self, score: Score, dice: Sequence[Die]) -> Facts:
        return {"lower": score.face, "band": BANDS[band(score.face)], **self.cost_facts(dice)}

    def cost_facts(self, dice: Sequence[Die]) -> Facts:
        return next(({"fog_points": die.face} for die in dice if die.role == "FOG"), {})

    def parts(self, dice: Sequence[Die]) -> Sequence[Part]:
        higher = next(die for die in dice if die.role == "higher")
        labels = ((f.ATTRIBUTE.label, f.ATTRIBUTE.name), ("Bonus", f.BONUS.name), ("FOG", ""))
        added = [Part(value, *label) for value, label in zip(self.added, labels, strict=True)]
        return [Part(higher.face, f"d{higher.sides}"), *(part for part in added if part.value)]

    def consequences(self, score: Score, facts: Facts) -> list[Consequence]:
        return wording.consequences(facts, f.FOG_BONUS[self.fog_die])

    def tell_sum(self, score: Score, dice: Sequence[Die]) -> str:
        higher = next(die for die in dice if die.role == "higher")
        return sum_text(f"{higher.face} on the d{higher.sides}", self.added, score.total)

    def tell_dl(self, score: Score, target: int, outcome: Outcome) -> str:
        return wording.against_dl(score.total, target, outcome.success, self.ties_need_skill)

    def tell_lower(self, score: Score) -> str:
        return wording.lower_die(score.face, bool(self.skill_die))

    def tell_condition(self) -> str:
        return f"if that {'meets' if self.wins_ties else 'beats'} the DL"

    def tell_option(self, field: str, option: str) -> str:
        return f"+{f.FOG_BONUS[int(option)]}\n≈{(int(option) + 1) / 2} Fog"

    def presumed(self) -> Mapping[str, str]:
        return {} if self.skill_die else {"unskilled": "yes"}

    def complete(self, said: Values) -> Values:
        return {"face": 1, **said} if "unskilled" in said else said

    def why_misheard(self, score: Score) -> str:
        if score.total >= score.face:
            return ""
        return f"A total below the lower die, {score.face}, needs a penalty."

    @classmethod
    def from_spoken(cls, values: Values, said: Values) -> tuple[Self, Score]:
        if "unskilled" in said and said["face"] != 1:
            raise RollError("An unskilled roll’s lower die is always 1.", "face")
        # Only whether a skill die was rolled matters here, not its size.
        return super().from_spoken({**values, "die": "" if "unskilled" in said else "12"}, said)


class Skill(TwoDice):
    id = "foglands.skill"
    title = "Skill roll"
    tab = "Skill"
    asked_as = "any skill"
    fields = (f.DIE, f.ATTRIBUTE, f.DL, f.FOG, f.BONUS, f.TIES)
    outcomes = (*FAILURES, *SUCCESSES)
    guide = wording.SKILL_GUIDE
    may_be_secret = True

    def judge(self, score: Score, target: int) -> Outcome:
        return (SUCCESSES if self.beats(score.total, target) else FAILURES)[band(score.face)]

    def tell_verdict(self, score: Score, target: int, outcome: Outcome) -> str:
        degree = f"{self.tell_lower(score)} makes it a {outcome.name}"
        return f"{self.tell_dl(score, target, outcome)}. {degree}"

    def tell_open(self, score: Score) -> str:
        won, lost = SUCCESSES[band(score.face)].name, FAILURES[band(score.face)].name
        return f"{won} {self.tell_condition()}, otherwise {lost}"


class Attack(TwoDice):
    id = "foglands.attack"
    title = tab = "Attack"
    asked_as = "an attack"
    damage_label = "Impact"
    fields = (f.DIE, f.ATTRIBUTE, f.DL, f.FOG, f.BONUS)
    outcomes = ATTACKS
    guide = wording.ATTACK_GUIDE
    skill_always_wins_ties = True

    def facts(self, score: Score, dice: Sequence[Die]) -> Facts:
        faces = {die.face for die in dice if die.role != "FOG"}
        # A total that is said aloud has no dice, but only ones give the least that it can be.
        fumble = faces == {1} if faces else score == self.score([1] * len(self.slots))
        return {**super().facts(score, dice), "fumble": fumble}

    def tell_impact(self, score: Score) -> str:
        return f"{self.tell_lower(score)} puts the impact in band {BANDS[band(score.face)]}."

    def tell_verdict(self, score: Score, target: int, outcome: Outcome) -> str:
        verdict = self.tell_dl(score, target, outcome)
        return f"{verdict}. {self.tell_impact(score)}" if outcome.success else verdict

    def tell_open(self, score: Score) -> str:
        return f"a Hit {self.tell_condition()}. {self.tell_impact(score)}"


class Defense(TwoDice):
    id = "foglands.defense"
    title = "Defense roll"
    tab = "Defense"
    asked_as = "any defense"
    fields = (f.DEFENSE, f.DEFENSE_DIE, f.DEFENSE_BONUS, f.DL, f.FOG, f.TIES)
    outcomes = DEFENSES
    guide = wording.DEFENSE_GUIDE
    several_rollers = True

    def __init__(self, values: Values) -> None:
        super().__init__(values)
        self.name = f.DEFENSE.of(values).title()

    def tell_effect(self, score: Score) -> str:
        whose = f"{self.name}’s" if self.name else "the"
        return f"{self.tell_lower(score)} picks {whose} effect for band {BANDS[band(score.face)]}."

    def tell_verdict(self, score: Score, target: int, outcome: Outcome) -> str:
        return f"{self.tell_dl(score, target, outcome)}. {self.tell_effect(score)}"

    def tell_open(self, score: Score) -> str:
        return f"a Success {self.tell_condition()}. {self.tell_effect(score)}"


class Leadership(TwoDice):
    id = "foglands.leadership"
    may_be_secret = True
    title = "Leadership roll"
    tab = "Leadership"
    asked_as = "for leadership"
    fields = (f.DIE, f.ATTRIBUTE, f.ENEMY, f.BONUS)
    target_field = f.ENEMY
    outcomes = LEADS
    guide = wording.LEADERSHIP_GUIDE

    def beats(self, total: int, dl: int) -> bool:
        return total >= dl

    def facts(self, score: Score, dice: Sequence[Die]) -> Facts:
        movement = wording.FREE_MOVEMENT[band(score.face)]
        return {**super().facts(score, dice), "free_movement": movement}

    def tell_verdict(self, score: Score, target: int, outcome: Outcome) -> str:
        enemy = f"the enemy leader’s {number(target)}"
        if score.total == target:
            return f"ties {enemy}, and players win ties"
        return f"{'beats' if outcome.success else 'falls short of'} {enemy}"

    def tell_open(self, score: Score) -> str:
        return "the side with the higher total acts first, and players win ties."
