"""A new character's sheet learns each number from its first roll, if it was given."""

from tests.screens.making import value
from ui.state.storage.collections import LOG


async def blank(visitor, game, name="Ash"):
    await visitor.open(f"#sheets/{game}")
    await visitor.tap("New character")
    await visitor.type("Name", name)
    await visitor.tap("Done")


def latest(visitor):
    return visitor.app.store.all(LOG)[0]


async def again(visitor, *faces):
    await visitor.details()
    visitor.load_dice(*faces)
    await visitor.tap("Roll again")


async def say(visitor, **boxes):
    await visitor.enter_rolls_as("Said aloud")
    await visitor.tap("Type the total")
    for label, text in boxes.items():
        await visitor.type(label.replace("_", " "), text)
    await visitor.tap("Show the result")


async def test_a_bonus_just_learnt_counts_once_in_roll_again(visitor):
    await blank(visitor, "pathways")
    await visitor.tap("Avoid")
    await visitor.type("Bonus", 3)
    await visitor.roll(3)
    await again(visitor, 3)
    assert latest(visitor)["shown"]["total"] == 6


async def test_a_bonus_just_learnt_counts_once_in_the_next_roll(visitor):
    await blank(visitor, "foglands")
    await visitor.open("#foglands.defense")
    await visitor.tap("d6", within="Defense die")
    await visitor.type("Bonus", 2)
    await visitor.roll(7, 3)
    assert visitor.hooks("total") == ["9"]
    await visitor.roll(7, 3)
    assert visitor.hooks("total") == ["9"]


async def test_a_bonus_just_learnt_counts_once_in_a_pin(visitor):
    await blank(visitor, "pathways")
    await visitor.open("#pathways.prevention")
    await visitor.type("Bonus", 3)
    await visitor.roll(3)
    await visitor.tap("Pin this roll")
    visitor.load_dice(3)
    await visitor.tap("Avoid", within="Pinned rolls")
    assert latest(visitor)["shown"]["total"] == 6


async def test_a_total_said_aloud_does_not_set_a_blank_skill_to_0(visitor):
    await blank(visitor, "pathways")
    await visitor.tap("Climb")
    await say(visitor, Total=7, d6_face=4)
    await visitor.tap("Edit")
    await visitor.tap("3", within="Body")
    await visitor.tap("Done", "Climb")
    await visitor.enter_rolls_as("This page")
    await visitor.roll(4)
    assert latest(visitor)["shown"]["total"] == 7


async def test_a_total_said_aloud_does_not_set_a_blank_attribute_to_0(visitor):
    await blank(visitor, "foglands")
    await visitor.tap("Traversal", "Strength")
    await say(visitor, Total=12, Lower_die=5)
    assert "Head 0 / 0" not in visitor.text and value(visitor, "strength") == ""


async def test_a_total_said_aloud_keeps_a_defense_bonus(visitor):
    await blank(visitor, "foglands")
    await visitor.tap("Change Defenses")
    await visitor.type("Dodge bonus", 3)
    await visitor.tap("Done", "Dodge")
    await say(visitor, Total=12, Lower_die=1)
    assert value(visitor, "dodge_bonus") == "3"


async def test_one_attributes_rank_is_not_learnt_for_the_next(visitor):
    await blank(visitor, "foglands")
    await visitor.open("#foglands.skill")
    await visitor.tap("Stealth", "Agility")
    await visitor.tap("d10", within="Skill die")
    await visitor.type("Attribute", 4)
    await visitor.roll(7, 3)
    await visitor.tap("Presence")
    await visitor.roll(7, 3)
    assert value(visitor, "presence") == ""


async def test_a_prevention_that_is_corrected_is_renamed(visitor):
    await visitor.open("#sheets/pathways")
    await visitor.tap("Try an example", "Avoid")
    await visitor.type("Potency", 5)
    await visitor.roll(3)
    await visitor.details()
    await visitor.tap("Resist a Spell")
    assert latest(visitor)["what"] == "Resist"


async def test_a_group_does_not_write_one_number_on_every_sheet(visitor):
    await blank(visitor, "pathways", "Ash")
    await blank(visitor, "pathways", "Bea")
    await visitor.open("#pathways.prevention")
    await visitor.tap("Several")
    await visitor.tap("Ash", "Bea", within="Who rolls")
    await visitor.tap("Roll")
    assert "First give Ash’s Bonus" in visitor.text
    await visitor.type("Bonus", 3)
    await visitor.roll(3, 3)
    assert value(visitor, "avoid", "Bea") == ""
