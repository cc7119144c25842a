"""Players hear of a foe as it is when they are first told, and what they have heard then stays."""

import pytest

from tests.screens.making import become_gm, encounter, fighter, goblin, ranger, wolf
from tests.screens.night import leave
from tests.screens.test_second_thoughts import recap
from tests.screens.test_stage import television
from tests.screens.test_table_by_link import Chat
from tests.screens.visitor import name_of


async def by_link(night):
    chat = Chat(night)
    gm = await chat.start("pathways", goblin, fighter, "Goblin")
    await night.fight("Players")
    return chat, gm


async def disguise(gm, foe, alias="Beggar"):
    await gm.tap(foe)
    if not gm.offers("Use that name"):
        await gm.tap("What the players see")
    await gm.type("Shown as", alias)
    await gm.tap("Use that name", "Close")


@pytest.mark.parametrize(
    ("taps", "told"),
    [
        (["Use that name", "Close"], "Beggar joins the fight"),
        (["Use that name", "Hidden", "Close"], ""),
        (["Remove from"], ""),
    ],
)
async def test_a_foe_that_no_link_has_told_of_is_told_of_as_it_is_by_then(night, taps, told):
    chat = Chat(night)
    gm = await chat.start("pathways", goblin, fighter, "Goblin")
    await night.fight("Players")
    await chat.send()
    await gm.tap("This fight", "Add combatants")
    await gm.type("Or just a name", "Vampire")
    await gm.tap("Add", "Vampire", "Set name and numbers")
    await gm.type("Name", "Count")
    await gm.tap("Set", "Count", "What the players see")
    await gm.type("Shown as", "Beggar")
    await gm.tap(*taps, "Next")
    await chat.send()
    heard = gm.shared + str(chat.players[0].database.collections)
    assert "Vampire" not in heard and "Count " not in heard
    assert told in gm.shared if told else "Beggar" not in heard


@pytest.mark.parametrize("who", ["was hidden", "an ally"])
async def test_one_that_is_disguised_before_any_link_tells_of_it_is_never_named(night, who):
    chat, gm = await by_link(night)
    await gm.tap("This fight", "Add combatants")
    await gm.type("Or just a name", "Vampire")
    if who == "was hidden":
        await gm.tap("Hidden from", "Add", "Ash Defense", "Damage", "5", "Apply")
        await chat.send()
        assert "Vampire" not in gm.shared
        await gm.tap("Vampire")
        await gm.tap(*["What the players see"] * (not gm.offers("Hidden")), "Hidden")
    else:
        await gm.tap("Players", "Add", "Vampire", "What the players see")
    await gm.type("Shown as", "Beggar")
    await gm.tap("Use that name", "Close")
    await chat.send()
    assert "Vampire" not in gm.shared


@pytest.mark.parametrize("how", ["Play live", "Play by link"])
async def test_a_foe_that_the_room_saw_fall_stays_in_the_recap(night, how):
    gm = await night.host("pathways", goblin, ("Goblin", 3), how=how)
    await fighter(gm, "Rue")
    await night.fight("Players")
    await gm.tap("Goblin 1 Defense", "Damage", "5", "Apply")
    assert "Goblin 1 takes 5" in recap(gm)
    await gm.tap("Goblin 1 Defense", "Remove from")
    assert "Goblin 1 takes 5" in recap(gm)


async def test_hiding_a_foe_is_not_called_revealing_it(night):
    _, gm = await by_link(night)
    await gm.tap("Each Goblin", "Goblin 1 Defense", "What the players see", "Hidden", "Close")
    assert not gm.offers("Undo: Revealed")


async def test_removing_an_untold_foe_leaves_no_gap(night):
    chat, gm = await by_link(night)
    await gm.tap("Each Goblin", "Goblin 1 Defense", "Remove from")
    await chat.send()
    assert "Goblin × 5" in gm.shared
    assert not chat.players[0].offers("Goblin 6")


async def prince_with_no_table(night):
    night.relay.addresses = []
    gm = night.gm = await night.arrive()
    await become_gm(gm, "foglands")
    await wolf(gm)
    await gm.tap("Edit")
    await gm.type("Name", "Prince Aldric")
    await ranger(gm, "Ash")
    await encounter(gm, "Den", ("Prince Aldric", 1))
    await gm.tap("Start", "Start the fight", "Enemies first", "Next")
    await disguise(gm, "Prince Aldric DL")
    return gm


async def test_with_no_table_neither_the_recap_nor_the_television_tells_a_name(night):
    gm = await prince_with_no_table(night)
    await gm.tap("Enemies attack", "Call for defenses", "Send to the players")
    assert "Aldric" not in gm.shared
    await gm.tap("Your game", "End the night", "Read it back", "Copy for the players")
    assert "Aldric" not in gm.device.copied[-1]
    assert "Aldric" not in (await television(night)).text


async def test_foes_that_a_link_has_shown_keep_their_numbers(night):
    chat = Chat(night)
    gm = await chat.start("pathways", goblin, fighter, "Goblin")
    await night.fight("Players")
    await chat.send()
    await gm.tap("Your game", "Leave the table")
    await gm.open("#table")
    await gm.tap("Open Pathways table")
    await chat.send()
    await chat.players[0].attack("Goblin 3", 4)
    await gm.tap("Each Goblin", "Goblin 1 Def", "What the players see", "Hidden", "Close")
    await chat.replies()
    assert "Ash hits Goblin 3" in gm.text


async def test_a_foe_added_after_an_undo_is_told_of_under_its_disguise(night):
    chat, gm = await by_link(night)
    await gm.tap("Ash Defense", "Damage", "5", "Apply")
    await chat.send()
    await gm.tap("Undo", "This fight", "Add combatants")
    await gm.type("Or just a name", "Vampire")
    await gm.tap("Add")
    await disguise(gm, "Vampire")
    await chat.send()
    assert "Vampire" not in gm.shared


async def test_foes_that_live_players_have_seen_keep_their_numbers(night):
    gm = await night.host("pathways", goblin, ("Goblin", 3))
    ash = await night.seat("Ash", fighter)
    await leave(gm)
    await night.fight("Players")
    await gm.tap("Open Pathways table")
    assert ash.offers("Goblin 3")
    await gm.tap("Goblin 1 Def", "Remove from")
    assert (ash.offers("Goblin 1"), ash.offers("Goblin 3")) == (False, True)


async def test_a_foe_that_leaves_does_not_change_how_the_fight_began(night):
    gm = await night.host("pathways", goblin, ("Goblin", 3))
    ash = await night.seat("Ash", fighter)
    await night.fight("Players")
    await ash.attack("Goblin 1", 4)
    await gm.tap("Apply")
    await gm.tap("Goblin 1 Def", "Remove from")
    assert "Against Goblin × 3" in recap(gm)


async def test_a_foe_that_the_room_saw_flee_stays_in_the_recap(night):
    gm = await night.host("pathways", goblin, ("Goblin", 3), how="Play by link")
    await fighter(gm, "Rue")
    await night.fight("Players")
    await gm.tap("Goblin 1 Defense", "Fled", "The fallen")
    await gm.tap(*["Goblin 1 Def"] * (not gm.offers("Remove from")), "Remove from")
    assert "Goblin 1 has fled" in recap(gm)


async def test_the_recap_tells_nothing_from_while_the_table_was_closed(night):
    chat = Chat(night)
    gm = await chat.start("pathways", goblin, fighter, "Goblin")
    await chat.send()
    await leave(gm)
    await encounter(gm, "Finale", ("Vampire", 1))
    await gm.tap("Start", "Start the fight", "Enemies first")
    await gm.open("#table")
    await gm.tap("Open Pathways table")
    await disguise(gm, "Vampire")
    await chat.send()
    assert "Vampire" not in gm.shared + chat.players[0].text
    assert "Vampire" not in recap(gm)


async def test_a_turncoat_does_not_change_how_the_fight_began(night):
    gm = await night.host("pathways", goblin, ("Goblin", 3))
    await night.seat("Ash", fighter)
    await night.fight("Players")
    await gm.tap("Goblin 1 Def", "Change sides")
    assert "Against Goblin × 3" in recap(gm)


async def test_players_are_not_told_what_dodging_adds_to_a_foes_defense(night):
    gm = await night.host("pathways", goblin, ("Goblin", 1))
    ash = await night.seat("Ash", fighter)
    await night.fight("Players")
    await gm.tap("Goblin Defense", "Dodging")
    await gm.type("Dodging adds", 3)
    assert "Dodging" in ash.text
    assert "Dodging 3" not in ash.text


async def test_a_foe_whose_only_kin_is_hidden_has_no_number(night):
    gm = await night.host("pathways", goblin, ("Goblin", 2))
    ash = await night.seat("Ash", fighter)
    await gm.open("#fight/all")
    await gm.tap("Bridge", "Goblin 1", "Hidden", "Close")
    await night.fight("Players")
    assert "Goblin" in ash.text and "Goblin 1" not in ash.text and "Goblin 2" not in ash.text
    await gm.tap("Goblin 2 Defense", "Reveal")
    assert ash.offers("Goblin 2")


def foes(player):
    return [name_of(each) for each in player.controls("Enemies")]


async def test_a_disguise_has_no_number_that_tells_of_hidden_foes_of_that_name(night):
    gm = await night.host("pathways", goblin, ("Goblin", 4), ("Vampire", 1))
    ash = await night.seat("Ash", fighter)
    await gm.open("#fight/all")
    await gm.tap("Bridge")
    for number in (2, 3, 4):
        await gm.tap(f"Goblin {number}", "Hidden", "Close")
    await gm.tap("Vampire")
    await gm.type("Shown as", "Goblin")
    await gm.tap("Use that name", "Close")
    await night.fight("Players")
    assert foes(ash) == ["Goblin 1", "Goblin 2"]


async def test_a_disguise_has_no_number_that_tells_of_hidden_foes_in_that_disguise(night):
    gm = await night.host("pathways", goblin, ("Goblin", 3))
    ash = await night.seat("Ash", fighter)
    await gm.open("#fight/all")
    await gm.tap("Bridge")
    for number in (1, 2, 3):
        await gm.tap(f"Goblin {number}")
        await gm.type("Shown as", "Beggar")
        await gm.tap("Use that name", *["Hidden"] * (number < 3), "Close")
    await night.fight("Players")
    assert foes(ash) == ["Beggar"]


async def test_a_disguise_that_was_dropped_is_nobody_elses(night):
    gm = await night.host("pathways", goblin, ("Goblin", 3))
    ash = await night.seat("Ash", fighter)
    await night.fight("Players")
    for foe, alias in ((1, "Beggar"), (1, ""), (2, "Beggar"), (1, "beggar"), (3, "Beggar 2")):
        await disguise(gm, f"Goblin {foe} Defense", alias)
    assert foes(ash) == ["Beggar", "Beggar 2", "Beggar 3"]


async def test_a_disguise_that_was_only_tried_while_preparing_uses_up_no_number(night):
    gm = await night.host("pathways", goblin, ("Goblin", 1))
    ash = await night.seat("Ash", fighter)
    await gm.open("#fight/all")
    await gm.tap("Bridge", "Goblin")
    for alias in ("Beggar", "Monk", "Beggar"):
        await gm.type("Shown as", alias)
        await gm.tap("Use that name")
    await gm.tap("Close")
    await night.fight("Players")
    assert foes(ash) == ["Beggar"]


async def test_a_disguise_that_is_typed_again_stays_and_a_foes_own_name_is_free_to_it(night):
    gm = await night.host("pathways", goblin, ("Goblin", 2))
    ash = await night.seat("Ash", fighter)
    await night.fight("Players")
    for foe in (1, 2, 2):
        await disguise(gm, f"Goblin {foe} Defense", "Guard 1")
    assert foes(ash) == ["Guard 1", "Guard 2"]
    await disguise(gm, "Goblin 1 Defense", "goblin 1")
    assert foes(ash) == ["Goblin 1", "Guard 2"]


async def test_a_foe_shown_as_its_present_name_keeps_that_name_when_it_is_renamed(night):
    gm = await night.host("pathways", goblin, ("Goblin", 1))
    ash = await night.seat("Ash", fighter)
    await night.fight("Players")
    await gm.tap("Goblin Def", "What the players see")
    await gm.type("Shown as", "Goblin")
    await gm.tap("Use that name", "Set name and numbers")
    await gm.type("Name", "Doppelganger")
    await gm.tap("Set")
    assert "Doppelganger" not in foes(ash)


async def test_a_foe_shown_as_its_own_name_before_any_link_shares_it_with_nobody(night):
    chat, gm = await by_link(night)
    await gm.tap("Each Goblin", "Goblin 2 Def", "What the players see")
    await gm.type("Shown as", "Goblin 2")
    await gm.tap("Use that name", "Set name and numbers")
    await gm.type("Name", "Doppelganger")
    await gm.tap("Set")
    await chat.send()
    assert sorted(foes(chat.players[0])) == [f"Goblin {n}" for n in range(1, 7)]


async def test_a_foe_prepared_under_its_own_name_shares_it_with_nobody(night):
    gm = await night.host("pathways", goblin, ("Goblin", 3))
    ash = await night.seat("Ash", fighter)
    await gm.open("#fight/all")
    await gm.tap("Bridge", "Goblin 1")
    await gm.type("Shown as", "Goblin 1")
    await gm.tap("Use that name", "Close")
    await night.fight("Players")
    assert sorted(foes(ash)) == ["Goblin 1", "Goblin 2", "Goblin 3"]


async def prepared(night, count, own_name, hidden):
    gm = await night.host("pathways", goblin, ("Goblin", count))
    ash = await night.seat("Ash", fighter)
    await gm.open("#fight/all")
    await gm.tap("Bridge", f"Goblin {own_name}")
    await gm.type("Shown as", f"Goblin {own_name}")
    await gm.tap("Use that name", "Close", f"Goblin {hidden}", "Hidden", "Close")
    await night.fight("Players")
    return gm, ash


async def test_a_hidden_foe_shown_as_its_own_name_leaves_the_others_distinct(night):
    _, ash = await prepared(night, 3, own_name=1, hidden=1)
    assert sorted(foes(ash)) == ["Goblin 1", "Goblin 2"]


async def test_a_lone_foe_shown_as_its_own_name_has_no_number_that_tells_of_hidden_kin(night):
    _, ash = await prepared(night, 2, own_name=1, hidden=2)
    assert foes(ash) == ["Goblin"]


async def rename(gm, foe, name):
    await gm.tap(foe, "Set name and numbers")
    await gm.type("Name", name)
    await gm.tap("Set")


async def test_a_foe_renamed_to_its_disguise_keeps_that_name_when_another_joins(night):
    gm = await night.host("pathways", goblin, ("Goblin", 1), ("Vampire", 1))
    ash = await night.seat("Ash", fighter)
    await gm.open("#fight/all")
    await gm.tap("Bridge", "Vampire")
    await gm.type("Shown as", "Guard")
    await gm.tap("Use that name", "Close")
    await night.fight("Players")
    await rename(gm, "Vampire", "Guard")
    await gm.tap("This fight", "Add combatants")
    await gm.type("Or just a name", "Guard")
    await gm.tap("Add")
    assert foes(ash) == ["Goblin", "Guard", "Guard 2"]
