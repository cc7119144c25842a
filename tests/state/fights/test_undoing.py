"""Whatever is done in a fight, undoing each step in turn goes back through the same states."""

import asyncio
import copy
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.errors import RollError
from rules.fighting import Side
from tests.state.device import Device
from tests.state.fights.arena import Arena
from ui.state.fights import harm
from ui.state.fights.attacks import answer_asks, attack, say_answer, say_outcome, skip_prompt
from ui.state.fights.encounters import add_combatants, remove_combatant
from ui.state.fights.reading import markers_of
from ui.state.fights.rounds import end_fight, next_phase
from ui.state.fights.story import step_ids
from ui.state.fights.throwing import answers_for, joint_blows, strikes_for
from ui.state.formats.untrusted import Refused
from ui.state.storage.collections import LOG


def possible(battle, n):
    fight, key = battle.fight, battle.fight["id"]

    def one(items):
        items = list(items)
        return items[n % len(items)]

    who = one(battle.everyone())
    vital = one(who.vitals.values())
    yield next_phase(key, fight["round"], fight["phase"])
    yield harm.hurt(key, who.id, n % 12, vital.key if vital.part else "", n % 2 == 0)
    yield harm.heal(key, who.id, vital.key, n % 5)
    yield harm.set_vitals(key, who.id, {vital.key: n % 15})
    yield harm.set_marker(key, who.id, one(markers_of(battle.rules)), None if n % 3 else n % 2)
    yield harm.add_note(key, who.id, "Hexed", n % 3)
    yield harm.apply_all_hits(key)
    yield add_combatants(key, Side.FOES, "", "Rat", 1)
    for side in Side:
        if blows := list(joint_blows(battle, side).values()):
            yield say_outcome(key, one(blows) | {"damage": "3"}, n % 2 == 0)
            with suppress(Refused):
                yield attack(key, strikes_for(battle, blows), [])
    if asks := list(battle.asks()):
        yield answer_asks(key, dict(answers_for(battle, asks)))
        yield say_answer(key, one(asks), n % 2 == 0)
        yield skip_prompt(key, one(asks))
    if who.side == Side.FOES and len(battle.everyone()) > 2:
        yield remove_combatant(key, who.id)


def state_of(arena):
    battle = arena.battle
    return copy.deepcopy(battle.fight), [each.vitals for each in battle.everyone()], arena.lines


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
        intents = list(possible(arena.battle, n))
        do(intents[which % len(intents)])
    do(end_fight(arena.id, 3))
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
    device.do(harm.set_vitals(arena.id, arena["Guest"].id, {"health": 9}))
    device.do(harm.hurt(arena.id, arena["Guest"].id, 2, "", False))
    assert arena.now("Guest") == 7
    arena.undo()
    assert arena.now("Guest") == 9
    arena.undo()
    assert (arena.now("Guest"), device.values(guest)) == (None, before)
