"""What follows from a roll. Each is data, so that it can follow a GM's ruling too."""

from enum import StrEnum
from typing import NamedTuple


class When(StrEnum):
    ALWAYS = "always"
    SUCCESS = "success"
    FAILURE = "failure"


class Sort(StrEnum):
    NOTE = "note"
    DAMAGE = "damage"
    REACTION = "reaction"
    FUMBLE = "fumble"
    DEATH = "death"
    HALF = "half"  # the blow that the roll was against deals half its damage


class Consequence(NamedTuple):
    """Something that a roll brings about, and on which outcomes."""

    text: str
    when: When = When.ALWAYS
    sort: Sort = Sort.NOTE
    outcome: str = ""  # narrows `when` to this one outcome
    pending: str = ""  # its wording while there is no outcome yet; empty leaves it unsaid
    amount: str = ""  # damage as a sheet has it: a number, dice or words

    def follows(self, outcome: str, success: bool) -> bool:
        fits = self.when in (When.ALWAYS, When.SUCCESS if success else When.FAILURE)
        return fits and self.outcome in ("", outcome)


def damage_on_a_hit(label: str, amount: str) -> Consequence:
    return Consequence(
        f"{label}: {amount}",
        When.SUCCESS,
        Sort.DAMAGE,
        pending=f"{label} on a hit: {amount}",
        amount=amount,
    )
