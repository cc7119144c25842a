"""One fact has one value: a ruling, an undo or a death reaches all that depends on it."""

import pytest

from rules.errors import RollError
from rules.fighting import Side
from rules.sheets import Sheet
from rules.spoken import said_in_a_word
from tests.state.fights.arena import Arena
from tests.state.making import deed, roll_answers
from ui.state.commands import Act, ChangeVitals, DeleteRoll, Refund, Retarget, UseRoll
from ui.state.fights import harm
from ui.state.fights.answers import skip
from ui.state.fights.attacks import choose_target
from ui.state.fights.conditions import set_condition, set_dead
from ui.state.fights.encounters import add_combatants, remove_combatant, usual_party
from ui.state.fights.reading import FightReader
from ui.state.fights.rounds import ask_for_initiative, end_fight, go_to_phase, set_acted, set_speed
from ui.state.fights.story import experience
from ui.state.formats.change_records import How, new_change, new_condition, result_of
from ui.state.formats.request_records import Hit
from ui.state.formats.untrusted import Refused
from ui.state.log.verdicts import succeeded
from ui.state.sheets.actions import delete_sheet
from ui.state.sheets.ledger import Ledger, ending, giving
from ui.state.sheets.reading import as_sheet, status_of
from ui.state.storage.collections import LOG


async def test_a_hit_that_is_overruled_goes_and_the_reaction_is_offered(path):
    entry = path.strike("Tam", "Raider 1", [5])
    path.rule(entry, "Prevented", False)
    assert not path.fight.hits() and [each.name for each in path.fight.reactions().values()] == [
        "Riposte"
    ]
    path.rule(entry, "Prevented", False, "a gust")
    path.undo()
    assert len(path.fight.hits()) == 1 and not path.fight.reactions()
    assert succeeded(path.device.entry(entry))


async def test_damage_that_was_applied_comes_back_only_if_the_hit_does_not_stand(fog):
    entry = fog.strike("Mira", "Brute", [9, 3])
    fog.apply_all()
    fog.device.submit(Retarget(entry["id"], {"dl": "Brute:11"}, entry["roll"]["target_ids"]))
    fog.rule(entry, "A fine hit", True)
    assert (fog.now("Brute"), fog.fight.hits()) == (12, {})
    fog.rule(entry, "Miss", False)
    assert (fog.now("Brute"), fog.lines[1:]) == (14, ["Mira attacks Brute: Miss."])


async def test_a_corrected_target_turns_a_failed_defense_into_a_success(fog):
    fog.threaten("Spawn 1", "Mira")
    entry = fog.answer([4, 2])
    assert fog.fight.hits()
    fog.device.submit(Retarget(entry["id"], {"dl": "5"}, ["0"]))
    assert not fog.fight.hits() and "against Spawn 1’s Bite, Success." in fog.lines[-1]


async def test_a_ruling_on_the_leaders_roll_changes_who_acts_first(device):
    fog = Arena(device, "foglands", first=None)
    fog.do(ask_for_initiative(fog.id, fog["Mira"].id, fog["Spawn 1"].id, 30, []))
    fog.do(ask_for_initiative(fog.id, fog["Mira"].id, fog["Spawn 1"].id, 20, []))
    with pytest.raises(Refused, match="Choose the Skill"):
        fog.answer()
    entry = fog.answer(said=said_in_a_word(False))
    assert (fog.fight.record["first"], fog.fight.owed()) == (Side.FOES, {})
    fog.rule(entry, "Success", True)
    assert [line for line in fog.lines if "act first." in line and "Mira" not in line] == [
        "Players act first."
    ]


async def test_a_dead_character_stays_dead_until_someone_says_otherwise(path, device):
    tam = path["Tam"].data["sheet"]
    path.hurt("Tam", 30), path.hurt("Tam", 1)
    entry = path.answer([1])
    path.rule(entry, "Success", True)
    assert not path["Tam"].dead
    path.undo()
    path.do(end_fight(path.id, 0, False))
    assert status_of("pathways", as_sheet(device.sheet(tam))) == "Dead"
    for _ in range(2):
        path.start()
        path.do(end_fight(path.id, 0, False))
    assert usual_party(device.store, "pathways") == []
    device.edit(tam, {"dead": ""})
    assert usual_party(device.store, "pathways") == [tam]


async def test_a_death_outside_a_fight_follows_its_ruling(path, device):
    tam = path["Tam"].data["sheet"]
    entry = device.roll("pathways.death", [1], tam)
    assert path["Tam"].dead
    path.rule(entry, "Success", True)
    assert not path["Tam"].dead and path.now("Tam", "death_rolls") == 1


async def test_one_creature_of_a_kind_dies_alone(path):
    path.do(set_dead(path.id, path["Raider 1"].id, True))
    assert [path[name].dead for name in ("Raider 1", "Raider 2")] == [True, False]


async def test_a_second_death_roll_waits_for_the_first(path):
    for amount in (30, 1, 1):
        path.hurt("Tam", amount)
    assert len(roll_answers(path.fight, path.fight.owed().values())) == 1
    attempts = [path.answer([6])["roll"]["fields"]["attempt"] for _ in range(2)]
    assert (attempts, path.fight.owed()) == (["1", "2"], {})


async def test_undoing_damage_in_a_fight_keeps_what_was_lost_since(path, device):
    full = path.now("Tam")
    path.hurt("Tam", 3)
    device.add(path["Tam"].data["sheet"], "health", -1)
    path.undo()
    assert path.now("Tam") == full - 1


async def test_neither_an_undo_nor_a_typed_number_passes_the_maximum(fog, device):
    fog.hurt("Mira", 3)
    device.submit(ChangeVitals([fog["Mira"].data["sheet"]], How.REFILL, "stamina"))
    fog.undo()
    with pytest.raises(RollError, match="more than its full 14"):
        fog.do(harm.set_name_and_numbers(fog.id, fog["Brute"].id, "", {"health": 99}))
    assert (fog.now("Mira", "stamina"), fog.now("Brute")) == (7, 14)


async def test_damage_on_a_sheet_goes_through_its_fight_and_is_undone_once(path, device):
    tam, full = path["Tam"].data["sheet"], path.now("Tam")
    device.add(tam, "health", -4)
    blow = device.harm(tam, 3)
    assert path.lines[-1].startswith("Tam takes 3 damage")
    path.undo()
    with pytest.raises(Refused, match="already"):
        device.undo(blow)
    assert path.now("Tam") == full - 4


async def test_a_spoken_result_asks_for_its_fog_and_counts_it(fog):
    with pytest.raises(RollError, match="face"):
        fog.strike("Mira", "Brute", None, said=said_in_a_word(True), fog="12")
    fog.strike("Mira", "Brute", None, said=said_in_a_word(False) | {"fog_face": "10"}, fog="12")
    fog.strike("Mira", "Brute", None, said={"total": "12", "face": "3", "fog_face": "7"}, fog="8")
    assert (experience(fog.fight), fog.now("Mira", "fog_points")) == (17, 17)


async def test_experience_is_the_fog_of_the_rolls_that_stand(fog, device):
    mira = fog["Mira"]
    first = fog.strike("Mira", "Brute", [9, 3, 3], fog="4")
    fog.undo()
    assert (experience(fog.fight), fog.now("Mira", "fog_points")) == (0, 0)
    device.submit(UseRoll(first["id"], mira.player))
    with pytest.raises(Refused, match="no use"):
        device.submit(UseRoll(first["id"], mira.player))
    asides = [
        device.roll("foglands.skill", [9, 5, n], mira.data["sheet"], fog=4) for n in (1, 2, 4)
    ]
    device.add(mira.data["sheet"], "fog_points", 50)
    assert experience(fog.fight) == 10
    device.submit(Refund(asides[0]["id"]))
    device.submit(DeleteRoll(asides[1]["id"]))
    fog.do(remove_combatant(fog.id, mira.id))
    assert experience(fog.fight) == 7


async def test_a_roll_from_the_roll_screen_pays_once_when_the_fight_uses_it(fog, device):
    entry = device.roll("foglands.attack", [9, 3, 3], fog["Mira"].data["sheet"], fog=4)
    device.submit(UseRoll(entry["id"], fog["Mira"].player))
    fog.do(choose_target(fog.id, next(iter(fog.fight.hits(Hit.NEEDS_TARGET))), fog["Brute"].id, ""))
    assert (fog.now("Mira", "fog_points"), experience(fog.fight)) == (3, 3)
    assert (len(fog.fight.hits()), len(device.store.keys(LOG))) == (1, 1)


async def test_an_encounter_with_a_character_in_it_starts_with_no_experience(fog, device):
    mira = fog["Mira"].data["sheet"]
    fog.do(add_combatants(fog.encounter, Side.PARTY, mira, "", 1))
    fog.strike("Mira", "Brute", [9, 3, 9], fog="12")
    fog.do(end_fight(fog.id, 9, False))
    fog.start()
    assert experience(fog.fight) == 0


@pytest.mark.parametrize("leaves", [True, False])
async def test_a_foes_attack_is_withdrawn_when_it_leaves_or_falls(fog, leaves):
    fog.threaten("Spawn 1", "Mira"), fog.threaten("Spawn 1", "Mira")
    fog.answer([12, 2])
    fog.do(remove_combatant(fog.id, fog["Spawn 1"].id)) if leaves else fog.hurt("Spawn 1", 6)
    assert not fog.fight.owed() and "against Spawn 1’s Bite" in fog.lines[1]


async def test_a_hit_on_a_foe_who_falls_is_gone_for_good(fog):
    fog.strike("Mira", "Spawn 1", [9, 3])
    fog.hurt("Spawn 1", 6)
    fog.heal("Spawn 1", 6)
    assert not fog.fight.hits() and not fog.fight.record["waiting"]


async def test_a_hit_that_is_skipped_is_told_and_stays_skipped(fog):
    fog.strike("Mira", "Spawn 1", [9, 3])
    fog.do(skip(fog.id, next(iter(fog.fight.hits()))))
    assert fog.lines[-1].endswith("hits Spawn 1 for 2, but no damage is applied.")
    assert not fog.fight.hits()


async def test_a_fight_and_its_encounter_keep_the_numbers_of_a_deleted_sheet(fog, device):
    fog.hurt("Brute", 4)
    device.do(delete_sheet(fog["Brute"].data["sheet"]))
    prepared = FightReader.of(device.store, fog.encounter).everyone()[-1]
    assert (fog.now("Brute"), prepared.vitals["health"].now, prepared.move().name) == (
        10,
        14,
        "Slam",
    )


async def test_a_name_and_a_number_that_are_set_together_are_one_step(fog):
    fog.do(harm.set_name_and_numbers(fog.id, fog["Brute"].id, "Ogre", {"health": 3}))
    fog.undo()
    assert fog.now("Brute") == 14


async def test_a_round_that_is_set_by_hand_is_fresh(fog):
    fog.strike("Mira", "Brute", [9, 3])
    fog.do(set_condition(fog.id, fog["Brute"].id, "surprised", 0))
    fog.do(go_to_phase(fog.id, 3, 0, Side.PARTY))
    assert not fog["Mira"].data["acted"] and not fog["Brute"].data["conditions"]


async def test_a_corrected_leadership_roll_in_mid_round_costs_no_side_its_turn(device):
    fog = Arena(device, "foglands", first=None)
    fog.do(ask_for_initiative(fog.id, fog["Mira"].id, fog["Spawn 1"].id, 20, []))
    entry = fog.answer(said=said_in_a_word(True))
    fog.next()
    fog.do(set_acted(fog.id, fog["Mira"].id, True))
    assert fog.next() == "Fast turns: Enemies"
    fog.rule(entry, "Failure", False)
    assert (fog.fight.record["first"], fog.fight.phase.title) == (Side.FOES, "Fast turns: Enemies")


async def test_a_condition_counts_down_though_its_bearers_turn_moves_to_one_gone_by(fog):
    fog.act("Mira", condition="Poison", turns=2)
    fog.do(set_speed(fog.id, fog["Mira"].id, "slow"))
    assert fog.next() == "Fast turns: Enemies"
    fog.do(set_speed(fog.id, fog["Mira"].id, "fast"))
    while fog.fight.record["round"] == 1:
        fog.next()
    assert [each["turns"] for each in fog["Mira"].conditions.values()] == [1]


@pytest.mark.parametrize("is_cured", [False, True])
def test_a_replaced_condition_returns_with_an_undoing_unless_it_was_cured_since(is_cured):
    bearer = {"values": {}, "conditions": {}, "changes": {}}
    ledger, poison = Ledger("foglands", bearer, Sheet({})), new_condition("Poison")
    for key in ("first", "second"):
        ledger.put(giving(bearer["conditions"], key, "", poison), result_of())
    if is_cured:
        ledger.put(ending("cure", "", "second", poison), result_of())
    ledger.put(new_change("second"), result_of())
    assert list(bearer["conditions"]) == ([] if is_cured else ["first"])


async def test_a_condition_that_an_action_gives_its_actor_outlasts_that_turn(path):
    tam = path["Tam"].id
    path.device.submit(Act(path.id, [tam], deed(condition="Ward", turns=1), actor=tam))
    path.next()
    assert [each["name"] for each in path["Tam"].conditions.values()] == ["Ward"]
