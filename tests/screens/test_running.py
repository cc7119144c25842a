"""The GM's one screen, and how people arrive at it."""

import pytest

from tests.screens.making import become_gm, encounter, fighter, goblin
from tests.screens.visitor import text_of
from ui.state.storage.collections import SHEETS


@pytest.fixture
async def alone(visitor):
    """A GM at a real table, with two characters and a prepared encounter."""
    await become_gm(visitor, "pathways")
    await goblin(visitor)
    for name in ("Ash", "Bree"):
        await fighter(visitor, name)
    await encounter(visitor, "Bridge", ("Goblin", 2))
    await visitor.go("Table")
    return visitor


async def test_a_whole_night_needs_no_change_of_screen(night):
    gm = await night.host("pathways", goblin, ("Goblin", 5))
    ash = await night.seat("Ash", fighter)
    visits = gm.app.visits
    for skill in ("Perceive", "Persuasion"):
        before = gm.inputs
        await gm.call_for(skill, "Hard", "Send the call")
        assert gm.inputs - before == 4
        await ash.tap("Roll for the GM")
        assert "Finished" in gm.text
    await gm.tap("Start a fight", "Bridge", "Start the fight", "Players first")
    await ash.attack("Goblin 1", 5)
    await gm.tap("Apply", "Next", "Enemies attack")
    await gm.roll(4, 2, 2, 2, 2)
    await gm.tap("Apply", "This fight", "End the fight", "End the fight", "Give")
    await gm.type("Thing", "Silver")
    await gm.tap("Give", "Restore Health")
    assert gm.app.visits == visits and "Ash Health 12 / 12" in ash.text


async def test_an_absent_player_is_marked_once_and_then_not_awaited(night):
    gm = await night.host("pathways", goblin)
    ash, bree = [await night.seat(name, fighter) for name in ("Ash", "Bree")]
    await gm.tap("Bree Health", "Its player is away", "Close")
    for skill in ("Climb", "Swim"):
        await gm.call_for(skill, "Hard", "Send the call")
        await ash.tap("Roll for the GM")
        assert "Finished" in gm.text and not bree.offers("Roll for the GM")


async def test_plain_hits_apply_by_themselves_and_foes_drop_out_with_undo(alone):
    gm = alone
    await gm.tap(
        "Start a fight", "Bridge", "Apply ordinary hits", "Foes drop out", "Start the fight"
    )
    await gm.tap("Players first")
    for name in ("Ash", "Bree"):
        await gm.tap(f"{name}: Sword", "Goblin 1")
        await gm.roll(4)
    assert not gm.offers("Apply") and gm.offers("The fallen (1)")
    await gm.tap("Undo")
    assert gm.offers("Goblin 1 Defense 8 Health 2 / 5")


async def test_spoken_results_are_one_list_with_a_tap_each(alone):
    gm = alone
    await gm.tap("Your game")
    await gm.enter_rolls_as("Said aloud")
    await gm.tap("Close")
    await gm.call_for("Climb", "Hard", "Ask in the room", "Ash: Success", "Bree: Failure")
    assert "Finished" in gm.text
    await gm.reload()
    await gm.tap("Start a fight", "Bridge", "Start the fight", "Players first", "Players attack")
    await gm.tap("Ash: Hit", "Bree: Miss")
    assert not gm.app.dialog and "Ash hits Goblin 1" in gm.text


async def test_a_night_ends_with_a_backup_and_its_recap_has_no_secret(night):
    gm = await night.host("pathways", goblin)
    await night.seat("Ash", fighter)
    for to, words in (("Everyone", "The gate shuts."), ("Ash", "The idol winks.")):
        await gm.tap("Say something", to)
        await gm.type("Your words", words)
        await gm.tap("Say it")
    await gm.tap("Your game", "End the night")
    assert gm.offers("Back up")
    await gm.tap("Close")
    night.wait_a_week()
    await gm.call_for("Climb", "Hard", "Send the call")
    assert "The gate shuts." not in gm.text
    await gm.tap("Earlier nights")
    await gm.press(gm.controls()[-1])
    assert "The idol winks." in text_of(gm.part("sheet"))
    await gm.tap("Copy for the players")
    assert gm.device.copied[-1] == "The gate shuts."


async def test_a_newcomer_sees_who_is_here_and_takes_a_character_that_the_gm_offers(night):
    gm = await night.host("pathways", goblin)
    await fighter(gm, "Bram")
    await gm.go("Table")
    await night.seat("Ash", fighter)
    dana = await night.seat("Dana")
    assert "You’re in, Dana Ash here Dana you" in dana.stage and not dana.offers("Bram")
    await gm.tap("Bram", within="Characters for Dana to choose from")
    await dana.tap("Bram")
    assert "Bram Health 12 / 12" in dana.text
    assert [each["name"] for each in dana.app.store.all(SHEETS)] == ["Bram"]


async def test_a_player_on_a_new_phone_says_whom_they_already_play(night):
    gm = await night.host("pathways", goblin)
    old = await night.seat("Ash", fighter)
    await gm.tap("Ash Health", "Damage", "4", "Apply")
    new = await night.seat("Sam")
    await new.tap("I already play…", "Ash")
    assert "Health 8 / 12" not in new.text
    await gm.tap("Give them that seat")
    assert "Ash Health 8 / 12" in new.text and "You have no seat here" in old.text


@pytest.mark.parametrize(
    ("route", "shown"),
    [
        ("calls", "What is at stake"),
        ("calls/sent", "Earlier calls"),
        ("calls/prepared", "Prepared calls"),
        ("fight", "Start a fight"),
        ("fight/all", "Bridge"),
        ("sheets/party", "The party"),
        ("table", "Name your campaign"),
    ],
)
async def test_a_released_route_opens_what_it_named(alone, route, shown):
    await alone.open(f"#{route}")
    assert shown in alone.text
