"""Whatever is done in a fight, undoing each step in turn goes back through the same states."""

import asyncio
import copy
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.errors import RollError
from rules.fighting import Side
from rules.spoken import said_in_a_word
from tests.state.device import Device
from tests.state.fights.arena import Arena
from tests.state.making import deed, roll_answers
from ui.state.commands import Act, Attacks, Rolls, Rule, Sender
from ui.state.fights import harm
from ui.state.fights.answers import skip
from ui.state.fights.asking import prepare
from ui.state.fights.conditions import set_condition, set_dead
from ui.state.fights.encounters import add_combatants, remove_combatant
from ui.state.fights.participants import conditions_of
from ui.state.fights.rounds import end_fight, next_phase
from ui.state.fights.story import experience
from ui.state.fights.throwing import joint_attacks, roll_attacks
from ui.state.formats.untrusted import Refused
from ui.state.history import step_ids
from ui.state.log.verdicts import succeeded, verdicts
from ui.state.play.submit import submit
from ui.state.rolling.throwing import throw
from ui.state.sheets.reading import tracked_vitals
from ui.state.storage.collections import LOG


def possible(fight, n):
    key = fight.id

    def one(items):
        items = list(items)
        return items[n % len(items)]

    who = one(fight.everyone())
    vital = one(who.vitals.values())
    yield next_phase(key, fight.record["round"], fight.record["phase"])
    damage = deed(n % 12) | {"direct": bool(n % 2)}
    yield submit(Sender(), Act(key, [who.id], damage, parts={who.id: vital.key * vital.part}))
    yield submit(Sender(), Act(key, [who.id], deed(heal=n % 5), parts={who.id: vital.key}))
    yield harm.set_name_and_numbers(key, who.id, f"Name {n}", {vital.key: n % 15})
    yield set_condition(key, who.id, one(conditions_of(fight.rules)), None if n % 3 else n % 2)
    yield set_dead(key, who.id, n % 3 == 0)
    yield submit(
        Sender(), Act(key, [who.id], deed(condition="Hexed", turns=n % 3, each_turn=n % 2 or ""))
    )
    yield harm.apply_all_hits(key)
    yield add_combatants(key, Side.FOES, "", "Rat", 1)
    for side in Side:
        if attacks := list(joint_attacks(fight, side).values()):
            with suppress(Refused):
                yield submit(Sender(), Attacks(key, roll_attacks(fight, attacks)))
    if owed := list(fight.owed().values()):
        yield submit(Sender(), Rolls(roll_answers(fight, owed)))
        yield submit(
            Sender(), Rolls([throw(prepare(fight, one(owed)), said=said_in_a_word(n % 2))])
        )
    if waiting := [*fight.owed(), *fight.hits(), *fight.reactions()]:
        yield skip(key, one(waiting))
    for entry in fight.records.all(LOG)[:2]:
        ruling = {"outcome": f"Otherwise {n}", "success": not succeeded(entry), "reason": ""}
        yield submit(Sender(), Rule(entry["id"], {verdicts(entry)[0].target_id: ruling}))
    if who.side == Side.FOES and len(fight.everyone()) > 2:
        yield remove_combatant(key, who.id)


def state_of(arena):
    fight = arena.fight
    waiting = [
        {key: each["follows"] for key, each in own.items()} for own in (fight.owed(), fight.hits())
    ]
    vitals = [tracked_vitals(fight.game.id, each.sheet) for each in fight.everyone()]
    return (
        copy.deepcopy(fight.record),
        vitals,
        [each.conditions for each in fight.everyone()],
        waiting,
        fight.reactions(),
        arena.lines,
        experience(fight),
    )


async def play_and_undo(game, choices):
    device = Device()
    arena, states = Arena(device, game), []

    def do(intent):
        before, steps = state_of(arena), len(step_ids(device.store, arena.id))
        with suppress(Refused, RollError):
            device.do(intent)
        if len(step_ids(device.store, arena.id)) > steps:
            states.append(before)

    for which, n in choices:
        intents = list(possible(arena.fight, n))
        do(intents[which % len(intents)])
    do(end_fight(arena.id, 3, False))
    rolls = device.store.keys(LOG)
    while states:
        arena.undo()
        assert state_of(arena) == states.pop()
    assert device.store.keys(LOG) == rolls


@pytest.mark.parametrize("game", ["foglands", "pathways", "dice"])
@settings(max_examples=15)
@given(
    choices=st.lists(st.tuples(st.integers(0, 99), st.integers(0, 999)), min_size=15, max_size=30)
)
def test_undoing_every_step_restores_the_start(game, choices):
    asyncio.run(play_and_undo(game, choices))


async def test_undoing_a_vital_that_was_first_given_leaves_it_unknown(device):
    arena = Arena(device, "pathways")
    guest = device.keep("pathways", "Guest", partial=True)
    device.do(add_combatants(arena.id, Side.PARTY, guest, "", 1))
    before = device.values(guest)
    device.do(harm.set_name_and_numbers(arena.id, arena["Guest"].id, "", {"health": 9}))
    arena.hurt("Guest", 2)
    assert arena.now("Guest") == 7
    arena.undo()
    assert arena.now("Guest") == 9
    arena.undo()
    assert (arena.now("Guest"), device.values(guest)) == (None, before)
