"""Each request is settled once, and each action takes one turn."""

import pytest

from rules.binding import Option
from rules.fighting import Side
from rules.spoken import said_in_a_word
from tests.state.making import deed
from tests.state.table.world import MINUTE, World, begin_fight, send_call
from ui.state.calls.board import Board
from ui.state.commands import Act, Attacks, Decide, Rolls, TakeAnswer, new_attack
from ui.state.fights import harm
from ui.state.fights.asking import prepare
from ui.state.fights.encounters import add_combatants, create_encounter, start_fight
from ui.state.fights.reading import FightReader
from ui.state.fights.rounds import choose_first, next_phase
from ui.state.fights.story import experience
from ui.state.fights.throwing import roll_attacks
from ui.state.fights.undoing import undo_step, undoable_steps
from ui.state.formats.records import Aside
from ui.state.formats.request_records import Decision
from ui.state.log.actions import find_logged
from ui.state.rolling.draft import Draft
from ui.state.rolling.prepared import PreparedRoll
from ui.state.rolling.throwing import throw
from ui.state.sheets.reading import known_vitals
from ui.state.storage.collections import CALLS
from ui.state.table.pending import wanted_of_players


class Fight:
    def __init__(self, world, key):
        self.world, self.id = world, key

    @property
    def now(self):
        return FightReader.of(self.world.gm.store, self.id)

    def __getitem__(self, name):
        return next(each for each in self.now.everyone() if each.name.startswith(name))

    def next(self, times=1):
        for _ in range(times):
            record = self.now.record
            self.world.gm.do(next_phase(self.id, record["round"], record["phase"]))
        self.world.run()

    def threaten(self, name):
        foe = self.now.everyone(Side.FOES)[0]
        attack = new_attack(foe.id, self[name].id, foe.move().key, damage="1")
        self.world.gm.submit(Attacks(self.id, roll_attacks(self.now, [attack])))
        self.world.run()

    def say(self, success):
        (request,) = self.now.owed().values()
        spoken = throw(prepare(self.now, request), said=said_in_a_word(success))
        self.world.gm.submit(Rolls([spoken]))


@pytest.fixture
def fight(world):
    return Fight(world, begin_fight(world, [world.ash, world.bree]))


async def test_a_late_success_costs_nothing_until_the_gm_takes_it_instead(world, fight):
    gm, ash = world.gm, world.ash
    fight.threaten("Ash")
    ash.set_online(False)
    roll = ash.answer([12, 2, 4], fog="4")
    fight.say(False)
    gm.do(harm.apply_all_hits(fight.id))
    ash.set_online(True)
    world.run(MINUTE)

    def standing():
        own = known_vitals(ash.sheet)
        aside = find_logged(ash.store, roll)["aside"]
        return own["stamina"], own["fog_points"], experience(fight.now), aside

    assert standing() == (6, 0, 0, Aside.SECOND)
    gm.submit(TakeAnswer(find_logged(gm.store, roll)["id"]))
    world.run()
    assert standing() == (7, 4, 4, Aside.NO)
    world.assert_agreed([ash, world.bree])


async def test_undo_takes_back_the_gms_step_though_a_players_roll_came_after(world, fight):
    world.gm.submit(Act(fight.id, [fight["Bree"].id], deed(3)))
    roll = world.ash.attack()
    world.run()
    theirs, own = undoable_steps(world.gm.store, fight.id)
    assert (theirs["by_player"], own["label"]) == (True, "Bree: 3 damage")
    world.gm.do(undo_step(fight.id, own["id"]))
    assert fight["Bree"].vitals["stamina"].now == 7 and fight["Ash"].data["acted"]
    assert not find_logged(world.gm.store, roll)["aside"]


async def test_undo_does_nothing_for_a_step_that_the_gm_has_gone_on_from(world, fight):
    for amount in (3, 1):
        stale = undoable_steps(world.gm.store, fight.id)[0]
        world.gm.submit(Act(fight.id, [fight["Bree"].id], deed(amount)))
    world.gm.do(undo_step(fight.id, stale["id"]))
    assert fight["Bree"].vitals["stamina"].now == 3


async def test_healing_takes_the_turn_as_an_attack_does(world, fight):
    ash, bree = world.ash, world.bree
    fight.next()
    ash.submit(
        Act(fight.id, [f"{fight.id}.{fight['Bree'].id}"], deed(heal=1), ash.character.key, 1)
    )
    bree.attack()
    world.run()
    assert not any(each["due"] for each in ash.view["fights"][0]["party"].values())
    both = [fight["Ash"].id, fight["Bree"].id]
    world.gm.submit(Act(fight.id, both, deed(condition="Pinned", turns=2)))
    while fight["Bree"].conditions:
        assert fight["Ash"].conditions
        fight.next()
    assert not fight["Ash"].conditions and fight.now.record["round"] == 3


async def test_an_attack_at_round_start_is_that_rounds_turn(world, fight):
    assert fight.now.phase.declaring
    world.ash.attack()
    world.run()
    fight.next()
    assert not world.ash.view["fights"][0]["party"][fight["Ash"].player["id"]]["due"]
    second = world.ash.attack(faces=[9, 2, 3], fog="4")
    world.run()
    assert find_logged(world.ash.store, second)["aside"] == Aside.SECOND
    assert known_vitals(world.ash.sheet)["fog_points"] == 0


@pytest.mark.parametrize(("phases", "aside"), [(0, Aside.NO), (1, Aside.LATE)])
async def test_a_riposte_is_a_reaction_or_too_late_and_never_a_turn(monkeypatch, phases, aside):
    world = World(game="pathways")
    tam, gm = world.seat("Tam"), world.gm
    knife = {"attacks.1.name": "Knife", "attacks.1.base": "0", "attacks.1.range": "melee"}
    raider = gm.device.creature("pathways", "Raider", knife | {"defense": "30", "full_health": "9"})
    encounter = gm.do(create_encounter("pathways")).id
    gm.do(add_combatants(encounter, Side.FOES, raider, "", 1))
    fight = Fight(world, gm.do(start_fight(encounter, [tam.sheet["id"]])).id)
    gm.do(choose_first(fight.id, Side.FOES, False))
    monkeypatch.setattr("rules.kind.draw", lambda sides: 2)
    fight.threaten("Tam")
    assert [seat for seat, _ in wanted_of_players(gm.view)] == [tam.seat], "She is awaited."
    tam.set_online(False)
    riposte = tam.attack()
    fight.next(phases)
    tam.set_online(True)
    world.run(MINUTE)
    assert (find_logged(gm.store, riposte)["aside"], fight["Tam"].data["acted"]) == (aside, False)


async def test_a_roll_with_another_skill_shows_as_proposed_and_then_as_declined(world):
    send_call(world, "c", dl=2)
    ash, key = world.ash, world.ash.sheet["id"]
    draft = Draft.blank(world.kind).with_pick(key, "skill", Option("Traversal"))
    ash.submit(
        Rolls(
            [throw(PreparedRoll(ash.store, draft, ash.sheet, ash.owed[0]._replace(proposing=True)))]
        )
    )
    world.run()
    assert world.bree.feed[0].item["proposed"]
    (request,) = Board(world.gm.store, world.gm.store.get(CALLS, "c")).proposals()
    world.gm.submit(Decide(request["id"], Decision.DECLINED))
    world.run()
    (item,) = (row.item for row in world.bree.feed if row.item["rolls"])
    assert (item["proposed"], item["aside"]) == (False, Aside.DECLINED) and ash.owed


async def test_undoing_a_mistaken_blow_leaves_a_later_real_one_whole():
    world = World(game="pathways")
    tam, gm = world.seat("Tam", values={"class_health": "4"}), world.gm
    full = known_vitals(tam.sheet)["health"]
    mistake = gm.submit(Act("", [tam.sheet["id"]], deed(full - 2)))
    world.run()
    tam.device.harm(tam.sheet["id"], 5)
    world.run(MINUTE)
    gm.device.undo(mistake)
    gm.poke()
    world.run(MINUTE)
    assert known_vitals(tam.sheet)["health"] == full - 5
    world.assert_agreed([tam])
