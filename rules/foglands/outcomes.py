"""Foglands' outcomes. Tuples of three are indexed by the lower die's band."""

from ..result import Outcome

BANDS = ("1–4", "5–8", "9–12")


def band(lower: int) -> int:
    return (lower - 1) // 4


FAILURES = (
    Outcome("Failure and…", False, "worst", "Fails, lower die 1–4"),
    Outcome("Failure", False, "bad", "Fails, lower die 5–8"),
    Outcome("Failure but…", False, "mixed", "Fails, lower die 9–12"),
)
SUCCESSES = (
    Outcome("Success", True, "good", "Beats the DL, lower die 1–4"),
    Outcome("Great Success", True, "great", "Beats the DL, lower die 5–8"),
    Outcome("Great Success, and…", True, "best", "Beats the DL, lower die 9–12"),
)
ATTACKS = (
    Outcome("Miss", False, "bad", "Below the DL, or a tie when unskilled"),
    Outcome("Hit", True, "good", "Above the DL, or a tie with a skill die"),
)
DEFENSES = (
    Outcome("Failure", False, "bad", "Does not beat the DL"),
    Outcome("Success", True, "good", "Beats the DL"),
)
LEADS = (
    Outcome("Enemies first", False, "bad", "Below the enemy leader’s total"),
    Outcome("Players first", True, "good", "Equal to or above the enemy leader’s total"),
)
