"""A GM's two groups, and two characters from one sheet, are each kept whole."""

import pytest

from tests.screens.making import become_gm, fighter, goblin, ranger, value
from tests.screens.night import give_experience, leave, start_a_second_table
from ui.state.storage.collections import SHEETS


@pytest.fixture
async def table(night):
    gm = await night.host("pathways", goblin)
    return gm, await night.seat("Ash", fighter)


async def link_to_a_sheet(sender, character, name):
    await character(sender, name)
    await sender.tap("Send, copy or delete", "Send sheet")
    return sender.shared_link


def made_from(link):
    async def make(visitor, name):
        await visitor.open(link)
        await visitor.tap("Save this sheet", "Edit")
        await visitor.type("Name", name)
        await visitor.tap("Done")

    return make


async def test_a_gift_at_one_table_is_not_given_again_at_another(table, night):
    gm, ash = table
    await start_a_second_table(night)
    await ash.open(night.invitation)
    await ash.tap("Join")
    await gm.tap("Let in Ash")
    await give_experience(gm, 5)
    await ash.go("Sheets")
    await ash.tap(*["Decrease Health", "Increase Health"] * 16)  # more than a sheet remembers
    await leave(gm)
    await gm.tap("Open Pathways table")
    await ash.go("Table")
    await ash.tap("Your seat", "Leave the table", "Open Pathways table")
    assert value(gm, "experience") == value(ash, "experience") == "5"


async def test_one_groups_rest_is_not_anothers(table, night):
    gm, _ = table
    await gm.tap("Damage, heal, condition", "5", "Apply")
    await start_a_second_table(night)
    await night.seat("Zed", fighter)
    await gm.tap("Damage, heal, condition", "2", "Apply", "Restore Health")
    assert (value(gm, "health"), value(gm, "health", "Zed")) == ("7", "")


async def test_a_namesake_at_another_table_is_not_handed_the_first_ones_sheet(table, night):
    await start_a_second_table(night)
    stranger = await night.seat("Ash")
    assert "Sword" not in str(stranger.database.collections)


async def test_two_who_were_sent_one_sheet_each_answer_a_call(new_visitor):
    gm = await new_visitor()
    await become_gm(gm, "pathways")
    make = made_from(await link_to_a_sheet(gm, fighter, "Starter"))
    await gm.open("#calls")
    await gm.tap("Climb", "Moderate", "Send the call")
    call = gm.shared_link
    for name in ("Ash", "Bree"):
        await make(player := await new_visitor(), name)
        await player.open(call)
        await player.tap(name)
        await player.roll(5)
        await player.tap("Send to the GM")
        await gm.paste(player.shared)
    assert len(gm.hooks("answer")) == 2 and "Second answer" not in gm.text


async def test_two_who_were_sent_one_sheet_each_get_a_seat(night):
    gm = await night.host("pathways", goblin)
    make = made_from(await link_to_a_sheet(await night.arrive(), fighter, "Starter"))
    await night.seat("Ash", make)
    await night.ask("Bree", make)
    assert gm.offers("Let in Bree") and "old seat" not in gm.text


async def test_the_gms_copy_of_the_second_of_them_pays_for_its_own_roll(new_visitor):
    gm, ash, bree = [await new_visitor() for _ in range(3)]
    await become_gm(gm, "foglands")
    await made_from(link := await link_to_a_sheet(ash, ranger, "Ash"))(bree, "Bree")
    await gm.open(link)
    await gm.tap("Save this sheet")
    await bree.tap("Send, copy or delete", "Send sheet")
    await gm.open(bree.shared_link)
    await gm.tap("Save a copy")
    await gm.open("#calls")
    await gm.tap("Skirmisher", "Agility")
    await gm.type("DL", 8)
    await gm.tap("Send the call")
    await bree.open(gm.shared_link)
    await bree.tap("Bree")
    await bree.tap("d8", within="FOG boost")
    await bree.roll(5, 5, 7)
    await bree.tap("Send to the GM")
    await gm.paste(bree.shared)
    assert (value(gm, "fog_points"), value(gm, "fog_points", "Bree")) == ("", "7")


async def test_a_character_that_is_given_does_not_replace_one_made_from_its_link(night):
    gm = await night.host("pathways", goblin)
    make = made_from(await link_to_a_sheet(gm, fighter, "Starter"))
    await gm.go("Table")
    ash = await night.seat("Ash", make)
    await gm.tap("They are two", "Your game", "Table and seats")
    await gm.choose("Give Ash a character", "Starter")
    assert sorted(each["name"] for each in ash.app.store.all(SHEETS)) == ["Ash", "Starter"]


async def test_a_gift_still_waits_for_its_player_though_another_takes_the_character(night):
    gm = await night.host("pathways", goblin)
    await fighter(gm, "Bram")
    await gm.go("Table")
    pat = await night.ask("Pat")
    await gm.choose("Let in as", "Bram")
    await pat.tap("Your seat", "Leave the table")
    await give_experience(gm, 5)
    await start_a_second_table(night)
    await night.ask("Quin")
    await gm.choose("Let in as", "Bram")
    night.wait_a_week()
    night.relay.held.clear()
    await leave(gm)
    for each in (gm, pat):
        await each.tap("Open Pathways table")
    assert value(pat, "experience", "Bram") == value(gm, "experience", "Bram") == "5"


async def test_one_groups_fight_is_not_shown_to_another(table, night):
    gm, ash = table
    await start_a_second_table(night)
    await night.seat("Zed", fighter)
    await night.fight("Players")
    await leave(gm)
    await gm.tap("Open Pathways table")
    assert ash.offers("Live") and "Zed" not in str(ash.database.collections)


async def test_two_gifts_of_one_name_keep_both_their_notes(table):
    gm, ash = table
    for note in ("heals", "poison"):
        await gm.tap("Give")
        await gm.type("Thing", "Potion")
        await gm.type("Note", note)
        await gm.tap("Give")
    await ash.go("Sheets")
    assert "heals" in ash.text and "poison" in ash.text


async def test_undoing_a_gift_leaves_other_things_of_its_name(table):
    gm, ash = table
    for count, note in ((3, ""), (1, "poison")):
        await gm.tap("Give")
        await gm.type("Thing", "Potion")
        await gm.type("How many", count)
        await gm.type("Note", note)
        await gm.tap("Give")
    await gm.tap("Undo")
    await ash.go("Sheets")
    assert "Potion × 3" in ash.text and "poison" not in ash.text


async def test_a_character_changes_hands_without_its_players_secrets_or_absence(table, night):
    gm, ash = table
    bree = await night.seat("Bree", fighter)
    await gm.call_for("Larceny", "Ash", "Hard", "Keep the Rating secret")
    await gm.type("What is at stake (optional)", "Stealing from Bree")
    await gm.tap("Send the call")
    await ash.tap("Roll for the GM")
    await gm.tap("Show results", "Ash Health", "Its player is away", "Close")
    await gm.tap("Your game", "Table and seats", "Take back Ash")
    await gm.choose("Give Bree a character", "Ash")
    await gm.tap("Close")
    assert value(bree, "armor") == "3" and "Stealing" not in str(bree.database.collections)
    assert "Run by the GM" not in gm.text
