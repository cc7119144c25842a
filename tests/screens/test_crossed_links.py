"""Links that cross in a chat: a sheet and a reply that come in the wrong order."""

import pytest

from tests.screens.making import fighter, goblin, ranger, value, wolf
from tests.screens.visitor import name_of
from ui.state.storage.collections import SHEETS, TABLES
from ui.state.table.characters import set_on_offer


async def send(visitor):
    await visitor.open("#table")
    await visitor.tap("Send")
    return visitor.shared_link


async def host(night, game="pathways"):
    night.relay.addresses = []
    foes = (goblin, ("Goblin", 2)) if game == "pathways" else (wolf, ("Wolf", 2))
    gm = await night.host(game, *foes, how="Play by link")
    night.invitation = await send(gm)
    return gm


async def start(night, game="pathways"):
    gm = await host(night, game)
    ash = await night.ask("Ash", fighter if game == "pathways" else ranger)
    await gm.open(await send(ash))
    await gm.tap("Let in Ash")
    await ash.open(await send(gm))
    await night.fight("Players")
    return gm, ash


async def open_sheet(visitor):
    (sheet,) = (each for each in visitor.app.store.all(SHEETS) if each["name"] == "Ash")
    await visitor.open(f"#sheet/{sheet['id']}")


async def sheet_link(visitor):
    await open_sheet(visitor)
    if not visitor.offers("Send sheet"):
        await visitor.tap("Send, copy or delete")
    await visitor.tap("Send sheet")
    return visitor.shared_link


async def edit(visitor, label, number):
    await open_sheet(visitor)
    await visitor.tap("Edit")
    await visitor.type(label, number)
    await visitor.tap("Done")


async def hurt(gm, *amounts):
    await gm.open("#table")
    for amount in amounts:
        await gm.tap("Damage, heal, condition", "Ash", amount, "Apply")


async def exchange(gm, ash):
    for _ in range(2):
        await ash.open(await send(gm))
        await gm.open(await send(ash))


async def newer_sheet_then_older_reply(gm, ash, reply):
    await gm.open(await sheet_link(ash))
    await gm.tap("Update the sheet")
    await gm.open(reply)
    assert not gm.offers("Keep mine")


async def survive_a_first_death_roll(gm, ash):
    await hurt(gm, "12", "1")
    await ash.open(await send(gm))
    ash.load_dice(2)
    await ash.tap("Roll for the GM")
    assert "needing 2" in ash.stage and "Success" in ash.stage


async def test_a_death_roll_is_not_counted_against_itself_by_a_sheet_link(night):
    gm, ash = await start(night)
    await survive_a_first_death_roll(gm, ash)
    reply = await send(ash)
    await gm.open(await sheet_link(ash))
    await gm.tap("Update the sheet")
    await gm.open(reply)
    await ash.open(await send(gm))
    assert (value(gm, "dead"), value(ash, "dead")) == ("", "")


@pytest.mark.parametrize("why_the_sheet_goes", ["an edit", "another link from the GM"])
async def test_a_death_roll_is_not_counted_against_itself_after_a_failed_action(
    night, why_the_sheet_goes
):
    gm, ash = await start(night)
    await ash.open(await send(gm))
    await ash.tap("More", "Something else…", "Goblin 1")
    await ash.type("Amount", 2)
    await ash.tap("Tell the GM")
    await gm.tap("Goblin 1 Defense", "Damage", "5", "Apply", "Mark out")
    await survive_a_first_death_roll(gm, ash)
    if why_the_sheet_goes == "an edit":
        await edit(ash, "Armor", 4)
    else:
        await ash.open(await send(gm))
    await gm.open(await send(ash))
    await ash.open(await send(gm))
    assert (value(gm, "dead"), value(ash, "dead")) == ("", "")


async def test_take_theirs_keeps_what_the_player_has_changed_since_asking_to_join(night):
    gm, ash = await host(night), await night.arrive()
    await fighter(ash, "Ash")
    await gm.open(await sheet_link(ash))
    await gm.tap("Save this sheet")
    await edit(ash, "Armor", 4)
    await ash.open(night.invitation)
    await ash.tap("Join")
    request = await send(ash)
    await edit(ash, "Armor", 6)  # while waiting for the GM
    await gm.open(request)
    await gm.tap("Let in Ash", "Take theirs")
    await ash.open(await send(gm))
    await open_sheet(ash)
    assert value(ash, "armor") == "6"


@pytest.mark.parametrize("what_comes_first", ["the sheet", "more play", "a failed action"])
async def test_a_failed_death_roll_stands_though_the_sheet_came_ahead_of_it(
    night, what_comes_first
):
    gm, ash = await start(night)
    await ash.open(await send(gm))
    if what_comes_first == "a failed action":
        await ash.tap("More", "Something else…", "Goblin 1")
        await ash.type("Amount", 2)
        await ash.tap("Tell the GM")
        await gm.tap("Goblin 1 Defense", "Damage", "5", "Apply", "Mark out")
    await hurt(gm, "12", "1")
    await ash.open(await send(gm))
    ash.load_dice(1)
    await ash.tap("Roll for the GM")
    await edit(ash, "Armor", 4)
    reply = await send(ash)
    if what_comes_first != "a failed action":
        await gm.open(await sheet_link(ash))
        await gm.tap("Update the sheet")
    if what_comes_first == "more play":
        await gm.go("Table")
        await gm.tap("Damage, heal, condition", "Goblin 2", "1", "Apply")
    await gm.open(reply)
    await ash.open(await send(gm))
    assert (value(gm, "dead"), value(ash, "dead")) == ("1", "1")


async def test_an_older_reply_leaves_a_newer_sheet_and_holds_nothing_up(night):
    gm, ash = await start(night)
    await edit(ash, "Armor", 4)
    reply = await send(ash)
    await edit(ash, "Armor", 6)
    await newer_sheet_then_older_reply(gm, ash, reply)
    assert value(gm, "armor") == "6"
    await edit(ash, "Dodge", 5)
    await hurt(gm, "3")
    await exchange(gm, ash)
    for each in (gm, ash):
        assert [value(each, key) for key in ("armor", "dodge", "health")] == ["6", "5", "9"]


@pytest.mark.parametrize("what_comes_next", ["the roll", "the GM's link"])
async def test_fog_is_paid_once_though_the_sheet_came_first(night, what_comes_next):
    gm, ash = await start(night, "foglands")
    await gm.tap("Next")
    await ash.open(await send(gm))
    await edit(ash, "Fog Limit", 20)
    first = await send(ash)
    await ash.tap("d8", within="FOG boost")
    await ash.attack("Wolf 1", 2, 2, 7)
    second = await send(ash)
    await newer_sheet_then_older_reply(gm, ash, first)
    if what_comes_next == "the roll":
        await gm.open(second)
    await exchange(gm, ash)
    assert (value(gm, "fog_points"), value(ash, "fog_points")) == ("7", "7")


async def test_a_sheet_link_from_before_a_death_roll_does_not_bring_the_dead_back(night):
    gm, ash = await start(night)
    await hurt(gm, "12", "1")
    await ash.open(await send(gm))
    older = await sheet_link(ash)
    await ash.open("#table")
    ash.load_dice(1)
    await ash.tap("Roll for the GM")
    await gm.open(await send(ash))
    await gm.open(older)
    assert not gm.offers("Update the sheet") and value(gm, "dead") == "1"


async def test_updating_from_a_sheet_link_ends_the_wait_between_two_versions(night):
    gm, ash = await host(night), await night.arrive()
    await fighter(ash, "Ash")
    await gm.open(await sheet_link(ash))
    await gm.tap("Save this sheet")
    await edit(ash, "Armor", 4)
    await ash.open(night.invitation)
    await ash.tap("Join")
    await gm.open(await send(ash))
    await gm.tap("Let in Ash")
    await gm.open(await sheet_link(ash))
    await gm.tap("Update the sheet")
    await gm.open("#table")
    assert not gm.offers("Take theirs")
    await gm.tap("Ash Health", "Damage", "4", "Apply")
    await exchange(gm, ash)
    assert (value(gm, "health"), value(ash, "health")) == ("8", "8")


async def test_the_asked_roll_that_crosses_an_agreed_proposal_keeps_the_calls_rating(night):
    gm, ash = await host(night), await night.ask("Ash", fighter)
    await gm.open(await send(ash))
    await gm.tap("Let in Ash")
    await gm.call_for("Persuasion", "Moderate", "Send the call")
    await ash.open(await send(gm))
    await ash.tap("Another way…", "Other…")
    await ash.type("Skill name", "Intimidation")
    await ash.tap("Ask the GM")
    await gm.open(await send(ash))
    await gm.tap("Another Rating", "Hard", "Agree")
    ash.load_dice(5)
    await ash.tap("Roll for the GM")  # Persuasion, before the GM's answer has been opened
    await gm.open(await send(ash))
    await ash.open(await send(gm))
    assert "Ash: Persuasion #1 Success" in ash.text and "Rating 10" not in gm.text


async def test_an_offered_character_does_not_overwrite_a_namesake_when_links_cross(night):
    gm, pat = await host(night), await night.ask("Pat")
    await fighter(gm, "Bram")
    (bram,) = (each["id"] for each in gm.app.store.all(SHEETS) if each["name"] == "Bram")
    gm.app.do(set_on_offer(gm.app.store.keys(TABLES)[0], bram, True))
    await gm.open(await send(pat))
    await gm.tap("Let in Pat")
    await pat.open(await send(gm))
    await fighter(pat, "Bram")
    await pat.tap("Edit")
    await pat.type("Armor", 9)
    await pat.tap("Done")
    await pat.open("#table")
    await pat.press(next(each for each in pat.controls() if "made by your GM" in name_of(each)))
    await gm.call_for("Climb", "Moderate", "Send the call")
    await pat.open(gm.shared_link)
    await exchange(gm, pat)
    assert value(pat, "armor", "Bram") == "9" and gm.offers("They are two")
