"""Pathways' outcomes. Every roll has four: the two criticals, a failure and a success."""

from ..result import Outcome

EPIC_FAIL = Outcome("Epic Fail", False, "worst", "The die shows 1, whatever the total")
CRITICAL = Outcome("Critical Success", True, "best", "The die shows 6, whatever the total")
PREVENTED_HARM = {"maneuver": "Avoided", "spell": "Resisted", "chant": "Endured"}
REACTIONS = {"melee": "Riposte", "ranged": "Return Fire"}


def ladder(target: str, failure: str = "Fail", success: str = "Success") -> tuple[Outcome, ...]:
    return (
        EPIC_FAIL,
        Outcome(failure, False, "bad", f"The total is below the {target}"),
        Outcome(success, True, "good", f"The total meets or exceeds the {target}"),
        CRITICAL,
    )
