"""Damage as a sheet writes it: a number, dice or words."""

import re
from typing import NamedTuple

from .consequences import Consequence, Sort
from .dice import is_notation, problem_in_dice
from .dice.rolls import NOTATION, AnyDice
from .fields import MAX_NUMBER
from .result import Die
from .sheets import Sheet


def fixed_damage(text: str) -> int | None:
    """The number in "4" or "4 fire". Words with another number in them are the user's to read."""
    found = re.fullmatch(r"\+?([0-9]{1,3})(?:[\s,;]\D*)?", text.strip())
    return int(found[1]) if found else None


def added_up(text: str) -> str:
    """A plain sum, such as "3 + 5", becomes its total. Any other text stays as it is."""
    is_a_sum = re.fullmatch(r"[0-9]{1,3}(?: *\+ *[0-9]{1,3})+", text.strip())
    return str(sum(map(int, text.split("+")))) if is_a_sum else text


def names_dice(text: str) -> bool:
    """Whether or not they can be rolled as they are written."""
    return bool(re.search(r"(?i)(?<![^\W\d])d\d", text))


def damage_dice(text: str) -> str:
    """Its notation, or nothing if it has no dice to roll.

    Books print an average before the dice, as in "3 (1d4+1)", and list the kinds of damage, as in
    "2d6 fire, 1d4 cold".
    """
    text = re.sub(r"(?i)(?<![\w*/])\d+\s*\(\s*(\d*d\d[^()]*?)\s*\)", r"\1", text)
    text = re.sub(r"(?i)(?<=[^\W\d])(?:\s*[,;]|,?\s+(?:plus|and))\s+(?=\d*d\d)", " + ", text)
    return text if is_notation(text) else ""


def problem_in_damage(text: str) -> str:
    """Why damage that starts as dice cannot be rolled. Empty if it can, or if it is just words."""
    return "" if dice_before_effect(text) else problem_in_dice(text)


class RolledDamage(NamedTuple):
    """Damage as it is dealt, and any dice that were thrown for it."""

    text: str
    dice: tuple[Die, ...] = ()


def roll_damage(text: str) -> RolledDamage:
    """Dice become their total, and any other text stays as it is."""
    if not (notation := damage_dice(text)):
        return RolledDamage(text)
    score, dice = AnyDice.check([(NOTATION.name, notation)]).throw()
    return RolledDamage(str(min(max(score.total, 0), MAX_NUMBER)), dice)


def effect_in(text: str) -> str:
    """What it does besides damage, such as the last word of "5 and pinned"."""
    if not re.search(r"\d", text):
        return text.strip()
    found = re.search(r"(?i)(?:\s(?:and|plus)\s|[,;+&])\s*(\D+)$", text)
    return found[1].strip(" .") if found else ""


def dice_before_effect(text: str) -> str:
    """The notation in damage such as "1d4, poisoned", or nothing if it has no dice to roll."""
    if effect := effect_in(text):
        text = re.sub(rf"(?i)(?:\s(?:and|plus)\s|[,;+&])\s*{re.escape(effect)}[ .]*$", "", text)
    return damage_dice(text)


def roll_with_effect(text: str) -> RolledDamage:
    """Its dice become their total, and what it does besides stays."""
    if not (dice := dice_before_effect(text)):
        return RolledDamage(text)
    rolled, effect = roll_damage(dice), effect_in(text)
    return rolled._replace(text=f"{rolled.text} and {effect}") if effect else rolled


def with_damage_rolled(consequence: Consequence) -> tuple[Consequence, tuple[Die, ...]]:
    """With the dice that were thrown for it."""
    written = consequence.amount
    amount, dice = roll_with_effect(written) if consequence.sort == Sort.DAMAGE else (written, ())
    if amount == written:
        return consequence, ()
    rolled = consequence._replace(
        text=consequence.text.removesuffix(written) + f"{amount} ({written})",
        pending=consequence.pending.removesuffix(written) + f"{amount} ({written})",
        amount=amount,
    )
    return rolled, dice


def unrollable(sheet: Sheet, group: str, *keys: str) -> dict[str, str]:
    """By key, what is wrong with each text that starts as dice but cannot be rolled."""
    texts = {row.prefix + key: row.text(key) for row in sheet.rows(group) for key in keys}
    return {key: problem for key, text in texts.items() if (problem := problem_in_damage(text))}
