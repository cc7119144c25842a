"""Stamina, Health and Fog Points, and what a blow does to them."""

from ..errors import RollError
from ..sheets import Sheet, Vital
from ..wording import same_name
from .sheet import BODY_PARTS, PARTS


def _stamina(sheet: Sheet) -> Vital:
    full = None
    if sheet.knows("toughness") and sheet.knows("heart"):
        full = 2 * sheet.number("toughness") + sheet.number("heart") + sheet.number("path_bonus")
        full = max(full, 0)
    return Vital("stamina", "Stamina", sheet.remaining("stamina", full), full, refill="Full rest")


def _parts(sheet: Sheet) -> list[Vital]:
    """Their full Health is known only if the sheet has a place for the Kin bonus."""
    full = None
    if "kin_bonus" in sheet.values and sheet.knows("strength"):
        full = max(2 * sheet.number("strength") + sheet.number("kin_bonus"), 0)
    named = ((f"health_{n}", sheet.text(f"part_{n}"), n) for n in PARTS)
    return [
        Vital(key, name or f"Part {n}", sheet.remaining(key, full), full, part=True)
        for key, name, n in named
        if name or sheet.text(key)
    ]


def of(sheet: Sheet) -> list[Vital]:
    if sheet.creature:
        full = sheet.typed("full_health")
        return [Vital("health", "Health", sheet.remaining("health", full), full)]
    points, limit = sheet.number("fog_points"), sheet.typed("fog_limit")
    fog = Vital("fog_points", "Fog Points", points, limit, rises=True)
    return [_stamina(sheet), fog, *_parts(sheet)]


def harm(sheet: Sheet, amount: int, part: str, direct: bool) -> dict[str, int]:
    if sheet.creature:
        return {"health": amount}
    soaked = 0 if direct else min(amount, _stamina(sheet).now or 0)
    wound = max(amount - soaked - sheet.number("armour"), 0)
    if wound and not part:
        raise RollError(f"{wound} gets through to Health. Choose the body part.", "part")
    return {key: taken for key, taken in (("stamina", soaked), (part, wound)) if taken}


def status(sheet: Sheet) -> str:
    lost = (each for each in _parts(sheet) if each.now == 0 and each.most != 0)
    dead = any(same_name(each.label, BODY_PARTS[0]) for each in lost)
    return "Dead: the head is at 0 Health" if dead else ""
