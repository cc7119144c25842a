"""A seat is a person. Each character keeps its own wounds, conditions and story."""

import pytest

from rules.fighting import Side
from tests.state.making import deed
from tests.state.table.world import MINUTE, Seat, World, begin_fight, send_call
from ui.state.commands import Act, Play
from ui.state.fights import harm
from ui.state.fights.reading import FightReader
from ui.state.fights.rounds import end_fight
from ui.state.fights.story import story_text
from ui.state.fights.undoing import step_to_undo, undo_step
from ui.state.formats.checks import LATEST_EDIT
from ui.state.formats.links import read_link, sheet_link
from ui.state.formats.untrusted import Refused
from ui.state.play.versions import as_it_would_be_kept, keep_sheet, restore_version
from ui.state.projection.sheets import project_sheet, project_with_changes
from ui.state.sheets.actions import rename_sheet
from ui.state.sheets.changes import clear_condition, set_run_by_gm
from ui.state.sheets.reading import known_vitals
from ui.state.sheets.receiving import differences, version_here
from ui.state.sheets.versions import earlier_versions
from ui.state.storage.collections import SHEETS
from ui.state.table.characters import Keep, give_character
from ui.state.table.keys import new_secret
from ui.state.table.playing import characters_in_play
from ui.state.table.tables import ask_to_join


def stamina(device, key):
    return known_vitals(device.sheet(key))["stamina"]


def conditions(device, key):
    return [each["name"] for each in device.sheet(key)["conditions"].values()]


def switch(player, name):
    """To a new character with the same numbers."""
    old = player.sheet
    key = player.device.keep("foglands", name, old["values"] | {"stamina": "4"}, id=name)
    player.submit(Play(key, name))
    player.submit(Play(old["id"], old["name"], playing=False))
    return old["id"], key


def as_a_link(sheet):
    return read_link(sheet_link(project_sheet(sheet))).sheet


def join_by_name(world, name, role=""):
    player = Seat(world)
    player.store.do(ask_to_join(world.invitation, new_secret(), name, "", name))
    player.sit()
    world.run()
    return world.let_in(player, role)


@pytest.mark.parametrize("keep", [Keep.OURS, Keep.THEIRS])
async def test_where_the_gm_made_bram_and_a_blank_bram_comes_the_other_can_be_had_back(keep):
    world = World()
    bram = world.gm.device.keep("foglands", "Bram", {"toughness": "3"})
    player = world.seat("Bram", values={"agility": "1"})
    assert (world.gm.device.values(bram), player.sheet["values"]) == (
        {"toughness": "3"},
        {"agility": "1"},
    )
    world.choose(player, keep)
    await world.gm.reload()
    kept, (other,) = world.gm.device.values(bram), earlier_versions(world.gm.store, bram)
    assert player.sheet["values"] == kept and ("toughness" in kept) == (keep == Keep.OURS)
    world.gm.do(restore_version(other["id"]))
    world.run()
    assert player.sheet["values"] == other["sheet"]["values"] != kept


async def test_someone_with_only_the_example_who_is_let_in_as_quin_plays_quin():
    world = World()
    quin = world.gm.device.keep("foglands", "Quin", {"toughness": "3"})
    player = Seat(world)
    example = player.device.example("foglands")
    player.store.do(ask_to_join(world.invitation, new_secret(), "Sam", example, "Sam"))
    player.sit()
    world.run()
    world.let_in(player, quin)
    assert (player.sheet["name"], player.sheet["values"]) == ("Quin", {"toughness": "3"})
    assert world.gm.device.sheet(quin)["name"] == "Quin" and player.device.sheet(example)


async def test_wounds_conditions_and_story_stay_with_the_character_that_was_put_aside(world):
    gm, player = world.gm, world.ash
    fight = begin_fight(world, [player])
    (who,) = FightReader.of(gm.store, fight).everyone(Side.PARTY)
    gm.submit(Act(fight, [who.id], deed(4, condition="Poisoned")))
    world.run()
    ash, moss = switch(player, "Moss")
    world.run()
    assert "Ash: 4 damage, Poisoned" in story_text(FightReader.of(gm.store, fight))
    for device in (gm.device, player.device):
        assert (conditions(device, ash), conditions(device, moss)) == (["Poisoned"], [])
    gm.do(undo_step(fight, step_to_undo(gm.store, fight)["id"]))
    world.run()
    for device in (gm.device, player.device):
        assert (stamina(device, ash), stamina(device, moss), conditions(device, ash)) == (7, 4, [])


async def test_a_sheet_link_from_a_seated_player_counts_once_and_an_older_one_says_so(world):
    gm, player, key = world.gm, world.ash, world.ash.sheet["id"]
    older = as_a_link(player.sheet)
    player.set_online(False)
    player.add(key, "experience", 5), player.add(key, "stamina", -2)
    gm.do(keep_sheet(as_a_link(player.sheet), key))
    player.set_online(True)
    world.run(MINUTE)
    with pytest.raises(Refused, match="older"):
        gm.do(keep_sheet(older, key))
    for device in (gm.device, player.device):
        assert (known_vitals(device.sheet(key))["experience"], stamina(device, key)) == (5, 5)


async def test_a_wound_dealt_to_an_offline_player_stays_with_the_character_it_was_dealt_to(world):
    player = world.ash
    player.set_online(False)
    world.gm.device.harm(player.sheet["id"], 2)
    ash, moss = switch(player, "Moss")
    player.set_online(True)
    world.run(MINUTE)
    for device in (world.gm.device, player.device):
        assert (stamina(device, ash), stamina(device, moss)) == (5, 4)


async def test_a_sheet_link_from_before_a_wound_never_heals_it(world):
    gm, key = world.gm, world.ash.sheet["id"]
    unhurt = as_a_link(world.ash.sheet)
    gm.device.harm(key, 2)
    assert not differences(gm.device.sheet(key), as_it_would_be_kept(gm.store, unhurt, key))
    send_call(world, "c")
    world.run()
    world.ash.answer()
    world.run()
    with pytest.raises(Refused, match="older"):
        gm.do(keep_sheet(unhurt, key))


async def test_a_character_that_was_taken_from_a_link_is_known_again_after_a_rename(world):
    gm, phone = world.gm.device, world.ash.device
    own, theirs = gm.keep("foglands", "Mira"), phone.keep("foglands", "Mira", {"heart": "2"})
    gm.do(keep_sheet(as_a_link(phone.sheet(theirs)), own))
    phone.do(rename_sheet(theirs, "Mirabel"))
    assert version_here(gm.store, as_a_link(phone.sheet(theirs)))["id"] == own


async def test_a_pets_attack_counts_and_it_has_a_turn_of_its_own(world):
    fight = begin_fight(world, [world.ash])
    pet = world.ash.device.keep("foglands", "Fang", world.ash.sheet["values"])
    world.ash.attack(sheet=pet), world.ash.attack()
    world.run()
    party = FightReader.of(world.gm.store, fight).everyone(Side.PARTY)
    assert [(each.name, each.data["acted"]) for each in party] == [("Ash", True), ("Fang", True)]
    assert not any(row.item["aside"] for row in world.ash.feed)


async def test_a_condition_outlasts_the_fight_and_bears_on_any_roll_until_it_is_cleared(world):
    gm, key = world.gm, world.ash.sheet["id"]
    fight = begin_fight(world, [world.ash])
    gm.submit(Act("", [key], deed(condition="Poisoned", turns=10, bonus="-2")))
    gm.do(end_fight(fight, 0, False))
    world.run()
    await gm.reload()
    assert world.ash.roll()["fields"]["bonus"] == "-2"
    gm.do(clear_condition(key, next(iter(gm.device.sheet(key)["conditions"]))))
    world.run()
    assert "bonus" not in world.ash.roll()["fields"]


async def test_a_condition_for_a_player_who_is_away_survives_the_gms_reload(world):
    key = world.ash.sheet["id"]
    world.ash.set_online(False)
    world.gm.submit(Act("", [key], deed(condition="Poisoned", bonus="-2")))
    await world.gm.reload()
    world.ash.set_online(True)
    world.run(MINUTE)
    assert conditions(world.ash.device, key) == ["Poisoned"] and not world.gm.store.damaged


async def test_someone_who_is_only_a_name_sees_the_damage_that_everyone_does(world):
    cole = join_by_name(world, "Cole")
    fight, key = begin_fight(world, [cole]), world.copy_of(cole)["id"]
    (who,) = FightReader.of(world.gm.store, fight).everyone(Side.PARTY)
    world.gm.submit(Act(fight, [who.id], deed(2)))
    world.gm.do(end_fight(fight, 0, False))
    world.gm.submit(Act("", [key], deed(2)))
    world.run()
    assert known_vitals(cole.sheet)["damage_taken"] == 4
    world.assert_agreed([cole])


async def test_any_number_of_changes_reach_a_player_who_sends_nothing(unrehearsed):
    world = World()
    ash = world.seat("Ash")
    ash.set_online(False)
    for amount in [-1, 1] * 140 + [-5]:
        world.gm.add(ash.sheet["id"], "stamina", amount)
    ash.set_online(True)
    world.run(2 * MINUTE)
    assert stamina(ash.device, ash.sheet["id"]) == 2


async def test_the_gm_runs_a_character_and_hands_it_back_or_on(world):
    gm, key = world.gm, world.ash.sheet["id"]
    gm.do(set_run_by_gm([key], True))
    send_call(world, "c", dl=9)
    assert not world.ash.owed and world.bree.owed
    gm.do(set_run_by_gm([key], False))
    gm.add(key, "stamina", -3)
    gm.do(give_character(world.id, world.bree.seat, key))
    world.run()
    assert [each.player["name"] for each in characters_in_play(world.bree.table)] == ["Bree", "Ash"]
    assert stamina(world.bree.device, key) == 4 and not characters_in_play(world.ash.table)
    assert world.ash.store.get(SHEETS, key), "Whoever played it keeps their own sheet."


async def test_a_newcomer_owes_nothing_for_calls_that_everyone_has_answered(world):
    send_call(world, "first", dl=9), send_call(world, "second", dl=9)
    for player in (world.ash, world.bree) * 2:
        player.answer()
        world.run()
    assert not world.seat("Cole").owed


@pytest.mark.parametrize("edited", [LATEST_EDIT, 10**13])
async def test_a_malformed_condition_or_date_is_dropped_alone(world, monkeypatch, edited):
    gm, ash = world.gm, world.ash
    fight = begin_fight(world, [ash, world.bree])
    bad = deed(condition="Odd")
    bad["conditions"][0]["number"] = "1d4"
    foe = ash.view["fights"][0]["foes"][0]["id"]
    ash.submit(Act(fight, [foe], bad, ash.character.key, 1))
    monkeypatch.setattr(
        "ui.state.channel.composing.project_with_changes",
        lambda *given: project_with_changes(*given) | {"edited": edited},
    )
    ash.device.edit(ash.sheet["id"], {"heart": "3"})
    ash.poke(), world.bree.roll()
    world.run(MINUTE)
    gm.submit(Act("", [ash.sheet["id"]], deed(1)))
    gm.do(harm.apply_all_hits(fight))
    assert not FightReader.of(gm.store, fight).hits()
    assert any(row.who == "Bree" for row in gm.feed)


async def test_the_gms_copy_sent_as_a_link_does_not_bring_a_wound_twice(world):
    ash, key = world.ash, world.ash.sheet["id"]
    ash.set_online(False)
    world.gm.add(key, "stamina", -1)
    ash.do(keep_sheet(as_a_link(world.copy_of(ash)), key))
    ash.set_online(True)
    world.run(MINUTE)
    assert (stamina(ash.device, key), stamina(world.gm.device, key)) == (6, 6)


async def test_a_character_that_is_given_back_changed_is_one_sheet_and_the_gm_chooses(world):
    ash, key = world.ash, world.ash.sheet["id"]
    world.gm.do(give_character(world.id, "", key))
    world.run()
    ash.add(key, "stamina", -2)
    world.gm.do(give_character(world.id, ash.seat, key))
    world.run(MINUTE)
    assert (ash.store.keys(SHEETS), stamina(ash.device, key)) == ([key], 5)
    world.choose(ash, Keep.THEIRS)
    assert stamina(world.gm.device, key) == 5
    world.assert_agreed([ash])
