"""Reading a call: who rolls what, in words and in odds."""

from collections.abc import Iterable
from fractions import Fraction

from rules.catalog import KINDS, game_of
from rules.fields import Pair
from rules.game import Game
from rules.wording import listed, number, sentence

from .drafts import Draft
from .games import phrase
from .plan import Plan, chance_of
from .records import SharedCall, SheetRecord, Step
from .sheets import same_name
from .store import Store


def game_of_call(call: SharedCall) -> Game:
    return game_of(KINDS[call["steps"][0]["kind"]])


def distinct(names: Iterable[str]) -> list[str]:
    kept: list[str] = []
    for name in names:
        if name and not any(same_name(name, other) for other in kept):
            kept.append(name)
    return kept


def rollers_of(call: SharedCall, step: Step) -> list[str]:
    """Empty when anyone may roll."""
    return [step["roller"]] if step["roller"] else call["players"]


def named_in(call: SharedCall) -> list[str]:
    return distinct(name for step in call["steps"] for name in rollers_of(call, step))


def is_for(call: SharedCall, step: Step, who: str) -> bool:
    rollers = rollers_of(call, step)
    return not rollers or any(same_name(who, name) for name in rollers)


def draft_for(call: SharedCall, step: Step) -> Draft:
    draft = Draft(KINDS[step["kind"]])
    draft.asked = (call, step)
    return draft


def step_name(step: Step) -> str:
    kind = KINDS[step["kind"]]
    return phrase(kind, step["allowed"], kind.check(step["fields"].items()).name)


def step_text(step: Step, reveal: bool = False) -> str:
    """Such as "Stealth with Agility against DL 9, with Disadvantage"."""
    kind = KINDS[step["kind"]]
    roll, text, field = kind.check(step["fields"].items()), step_name(step), kind.target_field
    if field and step["secret"] and not reveal:
        text += f" against a secret {field.label}"
    elif field and roll.targets:
        presets = {value: word.title() for word, value in field.presets.items()}
        targets = [
            number(value) + (f" ({named})" if (named := name or presets.get(value)) else "")
            for value, name in roll.targets
        ]
        text += f" against {'secret ' if step['secret'] else ''}{field.label} {listed(targets)}"
    for pair in (each for each in kind.fields if isinstance(each, Pair)):
        if switches := pair.switched_on(pair.of(roll.values)):
            text += f", with {listed([pair.options[key] for key in sorted(switches)])}"
    return text


def request_text(call: SharedCall) -> str:
    """The whole call in one sentence."""
    clauses, previous = [], None
    for step in call["steps"]:
        kind, rollers, roll = KINDS[step["kind"]], rollers_of(call, step), step_text(step)
        if kind.asked_as and step_name(step) == kind.title:
            roll = kind.asked_as + roll.removeprefix(kind.title)
        if rollers == previous:
            clauses.append(roll)
        else:
            clauses.append(f"{listed(rollers)}, roll {roll}" if rollers else f"roll {roll}")
        previous = rollers
    text = "; then ".join(clauses)
    return sentence(text if rollers_of(call, call["steps"][0]) else "R" + text[1:])


def tally_text(call: SharedCall) -> str:
    needed, steps = call["tally"], len(call["steps"])
    if not needed:
        return ""
    if needed < steps:
        return f"At least {needed} of the {steps} must succeed."
    return "Both must succeed." if steps == 2 else f"All {steps} must succeed."


def request_with_tally(call: SharedCall) -> str:
    return f"{request_text(call)} {tally_text(call)}".strip()


def call_text(call: SharedCall) -> str:
    """What goes into chat beside the link."""
    parts = (call["stake"], request_text(call), tally_text(call))
    return " ".join(sentence(part) for part in parts if part)


def step_chance(call: SharedCall, step: Step, store: Store, sheet: SheetRecord) -> Fraction | None:
    """With the character's best allowed choice, unless the sheet lacks a number."""
    plan = Plan(draft_for(call, step), store, sheet)
    return None if plan.to_remember() else chance_of(plan.roll)
