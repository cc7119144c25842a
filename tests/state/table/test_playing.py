"""Calls and fights at a table: who may do what, and that everyone sees one result."""

import pytest

from rules.fighting import Side
from tests.state.making import call, player, ruling, step
from tests.state.table.world import begin_fight, send_call, told
from ui.state.calls.actions import retarget_step, save_call
from ui.state.calls.board import Board
from ui.state.commands import (
    Aim,
    Attacks,
    Declare,
    Pass,
    RemoveAnswer,
    Rolls,
    Rule,
    Say,
    Sender,
    new_attack,
)
from ui.state.fights.encounters import add_combatants, remove_combatant
from ui.state.fights.naming import disguise
from ui.state.fights.reading import FightReader
from ui.state.fights.rounds import end_fight, next_phase
from ui.state.fights.undoing import step_to_undo, undo_step
from ui.state.formats.records import Via
from ui.state.formats.request_records import Hit
from ui.state.formats.untrusted import Refused
from ui.state.log.verdicts import succeeded
from ui.state.play.submit import submit
from ui.state.rolling.prepared import Asked
from ui.state.rolling.throwing import throw
from ui.state.sheets.reading import known_vitals
from ui.state.storage.collections import CALLS, LOG, REQUESTS
from ui.state.table.feed import as_entry
from ui.state.table.hosting import call_at_table, show_results
from ui.state.table.tables import leave_table, open_here


def board(world, key="c"):
    return Board(world.gm.store, world.gm.store.get(CALLS, key))


def everywhere(world):
    """The outcome of Ash's only roll on the board, in both logs and in everyone's feed."""
    logs = [each.store.all(LOG)[0] for each in (world.gm, world.ash)]
    feeds = [as_entry(each.store, each.feed[0]) for each in world.seats]
    return set(map(succeeded, [board(world).steps[0][0].entry, *logs, *feeds]))


class Fight:
    def __init__(self, world):
        self.world, self.id = world, begin_fight(world, [world.ash, world.bree])

    @property
    def now(self):
        return FightReader.of(self.world.gm.store, self.id)

    def __getitem__(self, name):
        return next(each for each in self.now.everyone() if each.name == name)

    def threaten(self, name):
        ogre = self["Ogre 1"]
        attack = new_attack(ogre.id, self[name].id, ogre.move().key, damage="1")
        self.world.gm.submit(Attacks(self.id, [{"attack": attack, "rolls": []}]))
        self.world.run()

    def undo(self):
        self.world.gm.do(undo_step(self.id, step_to_undo(self.world.gm.store, self.id)["id"]))
        self.world.run()


@pytest.fixture
async def fight(world):
    return Fight(world)


async def test_a_ruling_or_a_corrected_target_reaches_every_place_that_shows_the_roll(world):
    send_call(world, "c", dl=30)
    world.ash.answer([9, 5])
    world.run()
    assert everywhere(world) == {False}
    world.gm.do(retarget_step("c", 0, {"dl": "4"}, ["0"]))
    world.run()
    assert everywhere(world) == {True}
    world.gm.submit(Rule(world.gm.store.keys(LOG)[0], {"0": ruling("Failure", False, "noisy")}))
    world.run()
    assert everywhere(world) == {False} and "noisy" in world.bree.feed[0].item["lines"][0]


async def test_the_ruling_on_a_secret_roll_waits_for_the_results(world):
    send_call(world, "c", dl=641, secret=True)
    world.ash.answer()
    world.run()
    world.gm.submit(Rule(world.gm.store.keys(LOG)[0], {"0": ruling("Success", True, "clever")}))
    world.run()
    assert not any(word in world.bree.reads(world.sent) for word in ("clever", "Success"))
    world.gm.do(show_results(world.id, "c"))
    world.run()
    assert "clever" in world.bree.feed[0].item["lines"][0]
    world.bree.answer([2, 2])
    world.run()
    assert "Bree:" not in world.ash.reads(world.sent) and not world.ash.feed[0].item["lines"], (
        "A later answer is still secret."
    )


async def test_the_results_of_a_long_call_are_whole(world):
    players = [world.ash, world.bree, *(world.seat(f"Player {n}") for n in range(4))]
    send_call(world, "c", steps=8, dl=9, secret=True)
    for each in players * 8:
        each.answer()
        world.run(300)
    world.gm.do(show_results(world.id, "c"))
    world.run()
    assert sum("total" in line for line in world.ash.feed[0].item["lines"]) == 48


async def test_a_pass_stays_on_the_board_until_it_is_taken_back(world):
    send_call(world, "c", dl=9)
    ticket, ash = world.ash.owed[0].step["id"], world.ash.owed[0].step["roller"]
    world.ash.submit(Pass(ticket))
    for _ in range(45):
        world.bree.roll()
        world.run(300)
    assert board(world).has_passed(0, ash) and not world.ash.owed and world.bree.owed
    world.ash.submit(Pass(ticket, False))
    world.run()
    assert not board(world).has_passed(0, ash) and world.ash.owed


async def test_an_answer_that_the_gm_removes_is_asked_for_again(world):
    send_call(world, "c", dl=9)
    world.ash.answer()
    world.run()
    assert not world.ash.owed
    world.gm.submit(RemoveAnswer(board(world).steps[0][0].entry["id"]))
    world.run()
    again = world.ash.answer()
    world.run()
    assert [each.entry["roll"]["id"] for each in board(world).steps[0]] == [again["id"]]


async def test_a_player_cannot_answer_a_call_for_another(world):
    bree = {"id": world.copy_of(world.bree)["id"], "name": "Bree"}
    world.gm.do(save_call({**call(step(dl=9), id="c"), "players": [bree]}))
    world.gm.do(call_at_table(world.id, "c"))
    world.run()
    assert (len(world.ash.owed), len(world.bree.owed)) == (0, 1)
    world.ash.roll(asked=world.bree.owed[0], player=bree)
    world.run()
    assert world.gm.store.all(REQUESTS) == [] and world.bree.owed
    assert [each["roll"]["player"]["name"] for each in world.gm.store.all(LOG)] == ["Ash"]


async def test_a_player_cannot_answer_or_pass_on_anothers_defense(world, fight):
    fight.threaten("Bree")
    (asked,) = world.bree.owed
    world.ash.roll(asked=asked)
    world.ash.submit(Pass(asked.step["id"]))
    world.run()
    assert [each["state"] for each in fight.now.owed().values()] == ["open"]


async def test_a_player_cannot_attack_as_another_by_naming_a_sheet_after_them(world, fight):
    world.gm.do(add_combatants(fight.id, Side.PARTY, "", "Hound (Ash)", 1))
    hound = world.ash.device.keep("foglands", "Hound", world.ash.sheet["values"])
    plan = world.ash.device.plan("foglands.attack", hound)
    world.ash.submit(Rolls([throw(plan)], Aim(world.ash.view["fights"][0]["foes"][0]["id"])))
    world.run()
    typed, brought = FightReader.of(world.gm.store, fight.id).everyone(Side.PARTY)[-2:]
    (request,) = world.gm.store.all(REQUESTS)
    assert (typed.name, request["follows"]["attacker"]) == ("Hound (Ash)", brought.id)


async def test_a_players_own_ruling_does_not_travel(world):
    send_call(world, "c", dl=30)
    new = throw(world.ash.device.plan("foglands.skill", asked=world.ash.owed[0]))
    new["roll"]["rulings"] = {"0": ruling("Triumph", True)}
    world.gm.set_online(False)
    world.ash.submit(Rolls([new]))
    world.run()
    assert succeeded(as_entry(world.bree.store, world.bree.feed[0])) is False


@pytest.mark.parametrize("via", [Via.LINK, Via.TABLE])
async def test_only_the_gm_may_rule(world, via):
    entry = world.gm.device.roll("foglands.skill", dl=30)
    with pytest.raises(Refused, match="Only the GM"):
        world.gm.do(submit(Sender(via, world.id, world.ash.seat), Rule(entry["id"], {})))


async def test_a_call_that_names_a_player_by_name_alone_reaches_them(world):
    world.gm.do(save_call({**call(step(dl=9), id="c"), "players": [player("ash")]}))
    world.gm.do(call_at_table(world.id, "c"))
    world.run()
    world.ash.answer()
    world.run()
    assert board(world).waiting(0) == []


async def test_an_answer_to_a_call_does_not_settle_a_defense_of_the_same_kind(world, fight):
    fight.threaten("Ash")
    world.gm.do(save_call(call(step("foglands.defense", dl=3), id="c")))
    world.gm.do(call_at_table(world.id, "c"))
    world.run()
    world.ash.roll([7, 2], world.ash.owed[1])
    world.ash.roll([7, 2], Asked(step("foglands.defense") | {"id": ""}, {}))
    world.run()
    assert board(world).steps[0][0].success and len(fight.now.owed()) == len(world.ash.owed) == 1


async def test_a_defense_that_is_undone_is_asked_for_again_and_its_fog_returned(world, fight):
    fight.threaten("Ash")
    (first,) = world.ash.owed
    world.ash.answer([2, 2, 3], fog="4")
    world.run()
    assert (world.ash.owed, known_vitals(world.copy_of(world.ash))["fog_points"]) == ([], 3)
    fight.undo()
    assert known_vitals(world.ash.sheet)["fog_points"] == 0
    world.ash.roll(asked=first)
    world.run()
    assert len(world.ash.owed) == 1, "The old ticket is spent."
    world.ash.answer([12, 2])
    world.run()
    assert not (fight.now.owed() or fight.now.hits())


async def test_a_declaration_counts_only_in_its_own_round_and_phase(world, fight):
    world.bree.submit(Declare(world.bree.character.key, 1, "slow"))
    world.ash.submit(Declare(world.ash.character.key, 2, "slow"))
    world.run()
    world.gm.do(next_phase(fight.id, 1, 0))
    world.ash.submit(Declare(world.ash.character.key, 1, "slow"))
    world.run()
    assert (fight["Ash"].speed, fight["Bree"].speed) == ("fast", "slow")
    world.assert_agreed([world.ash, world.bree])


async def test_the_gms_device_judges_an_attack(world, fight):
    world.ash.attack(1, [12, 9])
    world.run()
    assert told(world.bree.feed[:1]) == ["Ash’s Hunting knife on Ogre 2: Miss."]


async def test_a_late_attack_on_a_foe_who_has_left_hits_nobody(world, fight):
    world.ash.set_online(False)
    world.ash.attack(2)
    sheet = fight["Ogre 3"].data["sheet"]
    world.gm.do(remove_combatant(fight.id, fight["Ogre 3"].id))
    world.gm.do(add_combatants(fight.id, Side.FOES, sheet, "", 1))
    world.ash.set_online(True)
    world.run()
    assert len(fight.now.hits(Hit.NEEDS_TARGET)) == 1 and fight["Ogre 4"]


async def test_an_attack_from_the_last_fight_does_nothing_in_the_next(world, fight):
    world.ash.set_online(False)
    world.ash.attack()
    world.gm.do(end_fight(fight.id, 0, False))
    Fight(world)
    world.ash.set_online(True)
    world.run()
    assert world.gm.store.all(REQUESTS) == [] and world.gm.feed[0].who == "Ash"


async def test_players_are_not_told_what_a_fight_did_while_the_table_was_closed(world, fight):
    world.gm.do(leave_table())
    world.gm.do(end_fight(fight.id, 0, False))
    assert told(world.gm.feed)[0] == "The fight is over."
    world.gm.do(open_here(world.id, "gm"))
    world.run()
    assert told(world.gm.feed)[0] == "The fight is over."
    assert told(world.ash.feed) == ["A fight begins. Against Ogre × 3."]


async def test_a_foe_that_has_hidden_since_cannot_be_attacked(world, fight):
    world.ash.set_online(False)
    world.ash.attack(0)
    world.gm.do(disguise(fight.id, fight["Ogre 1"].id, True, ""))
    world.ash.set_online(True)
    world.run()
    assert world.gm.store.all(REQUESTS) == [] and world.gm.feed[0].who == "Ash"


async def test_a_line_for_some_does_not_tell_them_who_else_has_it(world):
    world.gm.submit(Say(world.id, "A shadow moves", [world.ash.seat, world.bree.seat]))
    world.run()
    assert world.ash.feed[0].item["only_for"] == [world.ash.seat]
