"""Sheets that are typed in as their owners would type them."""

from rules.catalog import GAMES
from tests.screens.visitor import Visitor
from ui.state.rolling.drafts import offer_roller
from ui.state.sheets.actions import create_sheet, keep_look, rename_sheet, set_values
from ui.state.storage.collections import SHEETS

_VALUES_TYPED = {}


async def become_gm(visitor, game):
    await visitor.open(f"#sheets/{game}")
    await visitor.tap(f"{visitor.app.screen.game.title}: change game", "I am the GM", "Close")


async def _begin_sheet(visitor, game, kind):
    """Returns its id."""
    await visitor.open(f"#sheets/{game}")
    await visitor.tap(f"New {kind}")
    return visitor.device.fragment().split("/")[1]


async def _type_on_another_device(monkeypatch, game, kind, steps):
    visitor = await Visitor(monkeypatch).start()
    await become_gm(visitor, game)
    sheet_id = await _begin_sheet(visitor, game, kind)
    for step in steps:
        match step:
            case str():
                await visitor.tap(step)
            case ("Add a Skill" as label, skill):
                await visitor.choose(label, skill)
            case (within, [chip]):
                await visitor.tap(chip, within=within)
            case (label, text, *within):
                await visitor.type(label, text, within)
    return visitor.app.store.get(SHEETS, sheet_id)["values"]


async def new_sheet(visitor, game, kind, name, *steps):
    """A step is a button's name, a field with its text, or a group with a chip in a list.

    The editor would be most of a test's time, so it is used once, and its work is then copied.
    """
    if (key := repr((game, kind, steps))) not in _VALUES_TYPED:
        _VALUES_TYPED[key] = await _type_on_another_device(visitor.monkeypatch, game, kind, steps)
    await visitor.open(f"#sheets/{game}")
    assert visitor.offers(f"New {kind}")
    app = visitor.app
    sheet_id = app.do(create_sheet(game, kind == "creature")).id
    if kind == "character":
        offer_roller(app.preferences, app.store, GAMES[game], sheet_id)
    app.do(set_values(sheet_id, _VALUES_TYPED[key]))
    app.do(rename_sheet(sheet_id, name))
    app.do(keep_look(sheet_id))
    await visitor.open(f"#sheet/{sheet_id}")


async def fighter(visitor, name):
    """Defense 7 and Health 12. The sword adds 5 and deals 3."""
    await new_sheet(
        visitor,
        "pathways",
        "character",
        name,
        *((aspect, ["0"]) for aspect in ("Body", "Mind", "Spirit")),
        *((f"{verb} bonus", 0) for verb in ("Avoid", "Resist", "Endure")),
        *(("Dodge", 4), ("Armor", 3), ("Class’s Health for each level", 4)),
        *("Add attack", ("Attack", "Sword"), ("Base Accuracy", 5), ("Damage", 3), "Melee"),
        *("Add ability", ("Kind", ["Spell"]), ("Base Potency", 5)),
        "Add Riposte",
    )


async def goblin(gm):
    await new_sheet(
        gm,
        "pathways",
        "creature",
        "Goblin",
        *(("Full Health", 5), ("Defense", 8)),
        *("Add attack", ("Attack", "Knife"), ("Base Accuracy", 3), ("Damage", 2), "Melee"),
    )


async def ranger(visitor, name):
    """Stamina 6, and Health 4 in each part. The bow adds 2."""
    await new_sheet(
        visitor,
        "foglands",
        "character",
        name,
        *((attribute, ["2"]) for attribute in ("Strength", "Toughness", "Agility", "Heart")),
        *("Add Skirmisher", (["Skirmisher", "Die"], ["d8"]), ("Dodge die", ["d6"])),
        *("Add attack", ("Attack", "Bow"), ("Its skill", ["Skirmisher"])),
        (["Bow", "Attribute"], ["Agility"]),
        *(("Impact 1–4", 2), ("Impact 5–8", 4), ("Impact 9–12", 6)),
    )


async def wolf(gm):
    await new_sheet(
        gm,
        "foglands",
        "creature",
        "Wolf",
        ("Full Health", 4),
        *("Add DL", ("What it is for", "Bite"), ("DL", 9), "Attack", ("Its damage", 4)),
        *("Add DL", ("DL", 8, "an unnamed DL")),
    )


async def encounter(gm, name, *foes):
    """Each foe is a sheet's name or a new one, and how many."""
    await gm.open("#fight/all")
    await gm.tap("New encounter")
    await gm.type("Name", name)
    for foe, count in foes:
        await gm.tap("Add combatants")
        await (gm.tap(foe) if gm.offers(foe) else gm.type("Or just a name", foe))
        await gm.type("How many", count)
        await gm.tap("Add")


def value(visitor, key, name="Ash"):
    """As it is stored on that character's sheet."""
    (sheet,) = (each for each in visitor.app.store.all(SHEETS) if each["name"] == name)
    return sheet["values"].get(key, "")
