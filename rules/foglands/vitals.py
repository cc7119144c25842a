"""Stamina, Health and Fog Points, and what a blow does to them."""

from ..errors import RollError
from ..sheets import Sheet, Vital
from ..wording import same_name
from .sheet import BODY_PARTS, PARTS


def _stamina(sheet: Sheet) -> Vital:
    full, how = None, ""
    if sheet.knows("toughness") and sheet.knows("heart"):
        toughness, heart, path = map(sheet.number, ("toughness", "heart", "path_bonus"))
        full = max(2 * toughness + heart + path, 0)
        how = f"Full Stamina is 2 × Toughness {toughness} + Heart {heart} + Path {path} = {full}."
    now = sheet.remaining("stamina", full)
    return Vital("stamina", "Stamina", now, full, refill="Full rest", how=how)


def _parts(sheet: Sheet) -> list[Vital]:
    """Their full Health is known only if the sheet has a place for the Kin bonus."""
    full, how, names = None, "", [sheet.values.get(f"part_{n}") for n in PARTS]
    if "kin_bonus" in sheet.values and sheet.knows("strength"):
        strength, kin = map(sheet.number, ("strength", "kin_bonus"))
        full = max(2 * strength + kin, 0)
        how = f"Each body part’s full Health is 2 × Strength {strength} + Kin {kin} = {full}."
        names = [
            usual if own is None else own for own, usual in zip(names, BODY_PARTS, strict=True)
        ]
    named = ((f"health_{n}", name, n) for n, name in zip(PARTS, names, strict=True))
    return [
        Vital(key, name or f"Part {n}", sheet.remaining(key, full), full, part=True, how=how)
        for key, name, n in named
        if name or sheet.text(key)
    ]


def of(sheet: Sheet) -> list[Vital]:
    if sheet.creature:
        full = sheet.typed("full_health")
        return [Vital("health", "Health", sheet.remaining("health", full), full)]
    points, limit = sheet.number("fog_points"), sheet.typed("fog_limit")
    fog = Vital("fog_points", "Fog Points", points, limit, rises=True, limit="Fog Limit")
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
