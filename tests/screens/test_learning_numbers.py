"""A new character's sheet learns each number from its first roll, if it was given."""

from tests.screens.making import become_gm, encounter, goblin, new_sheet, value, wolf
from ui.state.storage.collections import LOG, SHEETS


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


async def test_a_bow_asks_for_its_blank_attribute(night):
    async def archer(player, name):
        skill = ("Add Skirmisher", (["Skirmisher", "Die"], ["d8"]))
        bow = ("Add attack", ("Attack", "Bow"), ("Its skill", ["Skirmisher"]))
        attribute = (["Bow", "Attribute"], ["Agility"])
        await new_sheet(player, "foglands", "character", name, *skill, *bow, attribute)

    gm = await night.host("foglands", wolf, ("Wolf", 1))
    ash = await night.seat("Ash", archer)
    await night.fight("Players")
    await gm.tap("Next")
    await ash.attack("Wolf", 7, 3)
    await ash.type("Attribute", 2)
    await ash.roll(7, 3)
    assert (latest(gm)["shown"]["total"], value(ash, "agility")) == (9, "2")


async def test_a_dodge_roll_does_not_replace_the_defense_that_the_gm_typed(night):
    gm = await night.host("pathways", goblin, ("Goblin", 1))
    cole = await night.seat("Cole", lambda player, name: blank(player, "pathways", name))
    await night.fight("Enemies")
    await gm.tap("Enemies attack")
    await gm.type("Cole’s Defense", 6)
    await gm.roll(4)
    await gm.tap("Apply")
    await gm.open("#calls")
    await gm.tap("Dodge", "Moderate", "Send the call")
    await cole.tap("Roll for the GM")
    await cole.type("Skill value", 2)
    await cole.roll(3)
    await gm.go("Table")
    assert gm.offers("Cole Defense 6")
    await gm.tap("This fight", "End the fight", "End the fight")
    await night.fight("Enemies")
    assert not gm.offers("Cole Defense 2")


async def test_a_pin_made_before_the_first_roll_counts_the_bonus_once(visitor):
    await blank(visitor, "pathways")
    await visitor.open("#pathways.prevention")
    await visitor.type("Bonus", 3)
    await visitor.tap("Pin this roll")
    await visitor.roll(3)
    visitor.load_dice(3)
    await visitor.tap("Avoid", within="Pinned rolls")
    assert latest(visitor)["shown"]["total"] == 6


async def test_roll_again_keeps_the_other_bonus_of_a_first_attack(night):
    await night.host("foglands", wolf)
    cole = await night.seat("Cole")
    await cole.open("#foglands.attack")
    await cole.tap("d6", within="Skill die")
    await cole.type("Attribute", 2)
    await cole.tap("More options")
    await cole.type("Other bonus", 1)
    await cole.roll(7, 3)
    await again(cole, 7, 3)
    assert latest(cole)["shown"]["total"] == 10


async def test_a_number_that_the_gm_gives_for_a_player_is_not_said_to_be_erased_by_them(night):
    gm = await night.host("pathways", goblin)
    await night.seat("Cole")
    await gm.call_for("Climb", "Moderate", "Send the call")
    await gm.tap("Awaited", "Roll it here")
    await gm.type("Skill value", 4)
    await gm.roll(3)
    assert latest(gm)["shown"]["total"] == 7 and "changed their sheet" not in gm.text


async def test_an_attack_that_the_gm_rolled_for_a_newcomer_can_be_rolled_again(night):
    gm = await night.host("pathways", goblin, ("Goblin", 1))
    await night.seat("Cole")
    await night.fight("Players")
    await gm.tap("Cole: Attack")
    await gm.type("Base Accuracy", 2)
    await gm.type("Ability Accuracy", 3)
    await gm.roll(2)
    await gm.open("#log")
    await again(gm, 2)
    assert [each["shown"]["total"] for each in gm.app.store.all(LOG)] == [7, 7]


async def test_a_group_is_not_told_to_type_a_bonus_that_it_has_typed(visitor):
    await blank(visitor, "pathways", "Ash")
    await blank(visitor, "pathways", "Bea")
    await visitor.open("#pathways.prevention")
    await visitor.tap("Several")
    await visitor.tap("Ash", "Bea", within="Who rolls")
    await visitor.type("Bonus", 3)
    await visitor.roll(3, 3)
    assert "on their own sheet" in visitor.text and "even if it is 0" not in visitor.text


async def test_a_pin_made_before_any_roll_can_be_rolled(visitor):
    await blank(visitor, "pathways")
    await visitor.open("#pathways.prevention")
    await visitor.type("Bonus", 3)
    await visitor.tap("Pin this roll")
    visitor.load_dice(3)
    await visitor.tap("Avoid", within="Pinned rolls")
    assert [each["shown"]["total"] for each in visitor.app.store.all(LOG)] == [6]


async def test_the_gms_own_character_learns_its_bows_attribute_in_a_fight(visitor):
    await become_gm(visitor, "foglands")
    await wolf(visitor)
    skill = ("Add Skirmisher", (["Skirmisher", "Die"], ["d8"]))
    bow = ("Add attack", ("Attack", "Bow"), ("Its skill", ["Skirmisher"]))
    attribute = (["Bow", "Attribute"], ["Agility"])
    await new_sheet(visitor, "foglands", "character", "Ash", *skill, *bow, attribute)
    await encounter(visitor, "Den", ("Wolf", 1))
    await visitor.tap("Start", "Start the fight", "Players first", "Next", "Ash: Bow")
    await visitor.type("Attribute", 2)
    await visitor.roll(7, 3)
    assert value(visitor, "agility") == "2"


async def test_a_bonus_left_on_the_roll_screen_is_not_added_to_itself(visitor):
    await blank(visitor, "pathways")
    await visitor.open("#pathways.prevention")
    await visitor.type("Bonus", 3)
    await visitor.go("Sheets")
    await visitor.tap("Avoid")
    await visitor.type("Bonus", 3)
    await visitor.roll(3)
    await visitor.open("#pathways.prevention")
    await visitor.roll(3)
    assert latest(visitor)["shown"]["total"] == 6


async def test_a_new_sheets_first_attack_shows_as_pinned(visitor):
    await blank(visitor, "pathways")
    await visitor.open("#pathways.attack")
    await visitor.type("Base Accuracy", 3)
    await visitor.type("Ability Accuracy", 1)
    await visitor.tap("Pin this roll")
    pressed = visitor.control("Pin this roll").attributes["aria-pressed"]
    await visitor.tap("Pin this roll")
    (sheet,) = visitor.app.store.all(SHEETS)
    assert (pressed, len(sheet["pins"])) == ("true", 0)


async def test_a_fight_uses_the_defense_that_the_sheet_shows(visitor):
    gm = visitor
    await become_gm(gm, "pathways")
    await goblin(gm)
    steps = (("Shield", 2), ("Class’s Health for each level", 4))
    await new_sheet(gm, "pathways", "character", "Ash", *steps)
    await gm.tap("Dodge")
    await gm.type("Skill value", 4)
    await gm.roll(3)
    assert gm.offers("Defense 6")
    await encounter(gm, "Bridge", ("Goblin", 1))
    await gm.tap("Start", "Start the fight", "Enemies first")
    assert gm.offers("Ash Defense 6")


async def test_a_roll_cannot_be_pinned_while_a_number_of_it_is_blank(visitor):
    await blank(visitor, "foglands")
    await visitor.open("#foglands.defense")
    await visitor.type("Bonus", 2)
    await visitor.tap("Pin this roll")
    assert "First give Ash’s" in visitor.text and not visitor.app.store.all(SHEETS)[0]["pins"]
