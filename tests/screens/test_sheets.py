import pytest

from tests.screens.making import fighter, new_sheet, ranger
from tests.screens.visitor import Visitor, text_of, walk
from ui.state.storage.collections import LOG, SHEETS


def values(visitor):
    (sheet,) = visitor.app.store.all(SHEETS)
    return sheet["values"]


async def example(visitor, game="foglands"):
    await visitor.open(f"#sheets/{game}")
    await visitor.tap("Try an example")


async def test_a_new_character_takes_at_most_25_inputs_and_starts_full(visitor):
    await visitor.open("#sheets/foglands")
    await visitor.tap("New character")
    await visitor.type("Name", "Ranger")
    attributes = "Strength Toughness Agility Dexterity Perception Intelligence Heart Presence"
    for attribute in attributes.split():
        await visitor.tap("2", within=attribute)
    for skill in ("Stealth", "Detection", "Skirmisher"):
        await visitor.tap(f"Add {skill}")
        await visitor.tap("d8", within=[skill, "Die"])
    for defense in ("Brace", "Dodge"):
        await visitor.tap("d6", within=f"{defense} die")
    await visitor.tap("Add attack")
    await visitor.type("Attack", "Bow")
    await visitor.tap("Skirmisher", within="Its skill")
    await visitor.tap("Agility", within=["Bow", "Attribute"])
    await visitor.tap("Done")
    assert visitor.inputs <= 25
    assert "Stamina 6 / 6" in visitor.text and "Left leg" in visitor.text
    await visitor.tap("Bow")
    await visitor.roll(7, 3)
    assert visitor.hooks("total") == ["9"]


async def test_a_refused_value_leaves_the_old_one_stored(visitor):
    await example(visitor)
    await visitor.tap("Edit")
    await visitor.type("Fog Limit", 1234, by_key=True)
    assert values(visitor)["fog_limit"] == "20"
    assert "It is still 20." in visitor.text


async def test_damage_goes_to_stamina_then_to_the_part_that_is_tapped(visitor):
    await example(visitor)
    await visitor.tap("Damage", "9", "Torso")
    assert "Stamina 0 / 7" in visitor.text and "Torso 3 / 5" in visitor.text
    await visitor.tap("Undo")
    assert "Stamina 7 / 7" in visitor.text and "Torso 5 / 5" in visitor.text


async def test_each_deletion_has_its_own_undo_that_names_it(visitor):
    await example(visitor)
    await visitor.tap("Traversal", "Agility", "Roll", "Send, copy or delete", "Delete")
    await visitor.open("#log")
    assert not visitor.offers("Undo")
    await visitor.details()
    await visitor.tap("Delete")
    await visitor.open("#settings")
    await visitor.tap("Undo: Deleted Mira", "Undo: Deleted the roll")
    assert len(visitor.app.store.keys(SHEETS)) == len(visitor.app.store.keys(LOG)) == 1


async def test_a_pin_follows_a_renamed_weapon(visitor):
    await example(visitor)
    await visitor.open("#foglands.attack")
    await visitor.tap("Pin this roll")
    await visitor.go("Sheets")
    await visitor.tap("Edit")
    await visitor.type("Attack", "Longbow")
    await visitor.go("Roll")
    await visitor.tap("Longbow", within="Pinned rolls")
    assert visitor.app.store.all(LOG)[0]["what"] == "Longbow"


async def test_a_typed_skill_value_is_marked_and_can_be_cleared(visitor):
    await example(visitor, "pathways")
    await visitor.tap(
        "Edit", "More about Climb", "Increase Value", "Decrease Value", "Clear the typed Value"
    )
    assert visitor.field("Value").attributes["value"] == ""


async def test_a_sheet_sent_again_is_updated_and_never_becomes_the_gms_roller(new_visitor):
    player, gm = await new_visitor(), await new_visitor()
    await example(player)
    for name, button in (("Mira", "Save this sheet"), ("Mira Vane", "Update the sheet")):
        await player.tap("Edit")
        await player.type("Name", name)
        await player.tap("Done", "Send, copy or delete", "Send sheet")
        await gm.open(player.shared_link)
        await gm.tap(button)
    assert [sheet["name"] for sheet in gm.app.store.all(SHEETS)] == ["Mira Vane"]
    await gm.go("Roll")
    assert gm.field("Rolling as").attributes["value"] == ""


async def test_a_backup_restores_elsewhere_and_claims_no_download(new_visitor):
    old, new = await new_visitor(), await new_visitor()
    await example(old)
    await old.tap("Traversal", "Agility", "Roll")
    await old.open("#settings")
    await old.tap("Back up")
    assert "Check that it downloaded" in old.text and old.offers("Copy as text")
    await new.open("#settings")
    await new.choose_file(old.device.downloads[0])
    await new.tap("Import")
    assert new.app.store.all(LOG) == old.app.store.all(LOG)
    assert values(new) == values(old)


async def test_healing_offers_only_what_is_hurt(visitor):
    await ranger(visitor, "Ash")
    await visitor.tap("Damage", "7", "Torso", "Heal", "1")
    assert visitor.offers("Torso") and visitor.offers("Stamina") and not visitor.offers("Head")


async def test_what_follows_a_roll_reads_as_sentences(visitor):
    await ranger(visitor, "Ash")
    await visitor.open("#foglands.attack")
    await visitor.tap("d4", within="FOG boost")
    await visitor.roll(9, 2, 3)
    (follows,) = (n for n in walk(visitor.page) if n.attributes.get("class") == "follows")
    assert "Impact on a hit: 2. The FOG die" in text_of(follows)


@pytest.mark.parametrize(("skill", "unskilled"), [("Skirmisher", "false"), ("Stealth", "true")])
async def test_the_sheet_says_whether_a_spoken_roll_was_skilled(visitor, skill, unskilled):
    await ranger(visitor, "Ash")
    await visitor.tap("Change Skills", "Add Stealth", "Done")
    await visitor.open("#foglands.skill")
    await visitor.tap(skill, "Agility")
    await visitor.tap("Real dice", "A player said their result")
    assert visitor.control("Unskilled").attributes["aria-pressed"] == unskilled


async def test_death_prevention_rolls_are_counted_in_view_only_when_they_matter(visitor):
    await fighter(visitor, "Ash")
    assert "Death Prevention rolls" not in visitor.text and not visitor.offers(
        "Start the count again"
    )
    await visitor.tap("Damage", "12", "Apply")
    assert "Death Prevention rolls 0" in visitor.text
    await visitor.tap("Increase Death Prevention rolls", "Increase Health")
    assert "Death Prevention rolls 1" in visitor.text and visitor.offers("Start the count again")


async def test_another_skill_is_not_rolled_as_the_last_one_while_it_has_no_name(visitor):
    await ranger(visitor, "Ash")
    await visitor.tap("Other…")
    assert visitor.control("Other…").attributes["aria-pressed"] == "true"
    assert visitor.device.focused == "#pick-skill"
    visitor.device.focused = ""
    await visitor.tap("Skirmisher d8", "Other…")
    assert visitor.device.focused == "#pick-skill"
    await visitor.roll(3)
    assert "Type the Skill name." in visitor.text and not visitor.app.store.keys(LOG)
    await visitor.type("Skill name", "Stealth")
    await visitor.tap("Other…", "Agility", "Unskilled")
    await visitor.roll(3)
    (entry,) = visitor.app.store.all(LOG)
    assert entry["roll"]["picks"]["skill"] == "Stealth" and "die" not in entry["roll"]["fields"]


async def test_a_sheet_with_no_skills_rolls_without_naming_one(visitor):
    await new_sheet(visitor, "pathways", "character", "Ash")
    await visitor.open("#pathways.challenge")
    await visitor.type("Skill value", 0)
    await visitor.roll(3)
    (entry,) = visitor.app.store.all(LOG)
    assert entry["roll"]["picks"] == {}


async def test_a_skill_on_a_sheet_assumes_no_attribute_and_takes_a_target_and_fog(visitor):
    await example(visitor)
    await visitor.tap("Traversal")
    await visitor.roll(9, 5)
    assert not visitor.app.store.keys(LOG) and "Attribute" in visitor.text
    await visitor.tap("Agility", "d4 +1")
    await visitor.type("DL", 9)
    await visitor.roll(9, 5, 2)
    assert visitor.hooks("outcome") == ["Great Success"] and "3 Agility" in visitor.text
    assert values(visitor)["fog_points"] == "2"


async def test_an_example_is_marked_once_and_its_names_are_plain(visitor):
    await example(visitor)
    await visitor.tap("Hunting knife", "Roll")
    assert visitor.text.lower().count("example") == 1


async def test_the_link_that_a_sheet_came_by_is_older_than_its_wounds_since(visitor, monkeypatch):
    await fighter(visitor, "Ash")
    await visitor.tap("Send, copy or delete", "Send sheet")
    other = await Visitor(monkeypatch).start()
    await other.open(visitor.shared_link)
    await other.tap("Save this sheet", "Damage", "5", "Apply")
    await other.open(visitor.shared_link)
    assert "This is older" in other.text and other.offers("Keep mine")


async def test_rolling_from_a_sheet_takes_three_taps_and_fog_can_be_taken_back(visitor):
    await visitor.try_example("foglands")
    visitor.load_dice(9, 5)
    await visitor.tap("Detection", "Toughness", "Roll")
    assert visitor.hooks("total") == ["12"] and "Mira: Detection with Toughness" in visitor.text
    await visitor.go("Roll")
    await visitor.tap("Detection", "Toughness", "Pin this roll", "Other…")
    await visitor.type("Skill name", "Stealth")
    await visitor.tap("d12", within="FOG boost")
    await visitor.roll(4, 12)
    assert visitor.hooks("face") == ["4", "12"]
    await visitor.go("Sheets")
    assert "Fog Points 12 / 20" in visitor.text
    await visitor.details()
    await visitor.tap("Take back its cost", "Close")
    assert "Fog Points 0 / 20" in visitor.text
    visitor.load_dice(6, 6, 6, 2)
    await visitor.tap(*4 * ["Keen eye"])
    assert "At the limit." in visitor.text
    await visitor.reload()
    assert "Fog Points 20 / 20" in visitor.text
    await visitor.tap("Detection with Toughness")
    assert "Mira: Detection with Toughness" in visitor.text


async def test_damage_is_rolled_with_a_hit(visitor):
    await visitor.try_example("pathways")
    await visitor.open("#pathways.attack")
    await visitor.type("Defense", 8)
    assert await visitor.roll(3, 4) == ["Success"]
    assert "Damage: 6 (1d6+2)" in visitor.text
    assert len(visitor.app.store.all(LOG)) == 1


async def test_the_undo_of_a_deleted_sheet_outlasts_other_messages(visitor):
    await new_sheet(visitor, "foglands", "character", "Mira")
    await visitor.tap("Send, copy or delete", "Delete", "Try an example", "Heal", "1", "Apply")
    assert "Nothing changed" in visitor.text
    await visitor.go("Settings")
    await visitor.tap("Undo: Deleted Mira.")
    assert len(visitor.app.store.all(SHEETS)) == 2
