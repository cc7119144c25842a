"""Preparing a night, growing between nights, and coming back next week."""

from tests.screens.making import become_gm, fighter, goblin, ranger, wolf
from tests.state.device import File


async def test_a_spreadsheet_is_previewed_before_anything_changes(visitor):
    await become_gm(visitor, "pathways")
    await goblin(visitor)
    await visitor.open("#sheets")
    await visitor.choose_file(File(b"Name;Health;Defense;Loot\nGoblin;7;8;\nOgre;20;9;gold\n"))
    for words in ("It adds 1 creature Ogre", "Full Health: 5 → 7", "left out: Loot"):
        assert words in visitor.text
    assert len(visitor.hooks("sheet")) == 1
    await visitor.tap("Import", "Paste cells")
    await visitor.type("Cells, with their header row", "Name\tHealth\nRat\tsome")
    assert "Row 2, column Health" in visitor.text and not visitor.offers("Import")
    await visitor.tap("Close", "Export")
    assert (
        len(visitor.hooks("sheet")) == 2 and '"Ogre",20' in await visitor.device.downloads[0].text()
    )


async def test_someone_who_only_rolls_sees_none_of_it(visitor):
    await fighter(visitor, "Ash")
    await visitor.open("#sheets")
    assert not {"spreadsheet", "party", "Creatures"} & set(visitor.text.split())


async def test_the_party_is_harmed_rested_and_asked_from_one_screen(night):
    gm = await night.host("foglands", wolf)
    ash, bree = [await night.seat(name, ranger) for name in ("Ash", "Bree")]
    await gm.tap("Ash Stamina")
    assert "Dodge d6" in gm.text
    await gm.tap("Damage, heal, condition", "All")
    await gm.type("Amount", 7)
    await gm.tap("Torso", "Left arm")
    assert "Torso 3 / 4" in ash.text and "Left arm 3 / 4" in bree.text
    await gm.tap("Undo", "Damage, heal, condition", "All")
    await gm.type("Amount", 2)
    await gm.tap("Apply")
    assert "Ash Stamina 4 / 6" in ash.text and "Bree Stamina 4 / 6" in bree.text
    await gm.tap("Full rest")
    assert "Ash Stamina 6 / 6" in ash.text and "Bree Stamina 6 / 6" in bree.text
    await gm.call_for("Detection", "Ash", "Send the call")
    assert ash.offers("Roll for the GM") and not bree.offers("Roll for the GM")


async def test_experience_and_stamina_reach_the_sheets_after_a_fight(night):
    gm = await night.host("foglands", wolf, ("Wolf", 1))
    ash, bree = [await night.seat(name, ranger) for name in ("Ash", "Bree")]
    await night.fight("Players")
    await gm.tap("Next", "Ash Fast", "Damage", "5", "Apply")
    await ash.tap("d8")
    await ash.attack("Wolf", 2, 2, 7)
    await gm.tap("This fight", "End the fight", "End the fight")
    assert gm.offers("Give each 3 experience")
    await gm.tap("Give each 4 experience", "Give back some Stamina", "3", "Apply")
    assert not gm.offers("Give each")
    for player in (ash, bree):
        await player.go("Sheets")
        assert "4 experience" in player.text
    assert "Stamina 4 / 6" in ash.text


async def test_last_weeks_call_greets_nobody_until_the_gm_keeps_it(night):
    gm = await night.host("pathways", goblin)
    ash = await night.seat("Ash", fighter)
    for choice, is_asked in (("Keep them", True), ("Close them", False)):
        if is_asked:
            await gm.call_for("Climb", "Hard", "Send the call")
        night.wait_a_week()
        for each in (ash, gm):
            await each.open("#")
            await each.reload()
            assert not ash.offers("Answer") and not ash.offers("Roll for the GM")
            await each.go("Table")
        await gm.tap(choice)
        assert ash.offers("Roll for the GM") == is_asked


async def test_an_empty_column_that_stops_an_import_can_be_left_out(visitor):
    await become_gm(visitor, "foglands")
    await visitor.open("#sheets")
    await visitor.choose_file(File(b"Name,Attack DL,Its damage\nBoar,9,\n"))
    assert "Which is it?" in visitor.text
    await visitor.choose("Its damage", "Leave")
    assert "It adds 1 creature" in visitor.text
