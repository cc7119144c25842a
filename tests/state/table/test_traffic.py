"""How many messages a night takes. With `-s` it prints the figures of docs/performance.md."""

from collections import Counter
from functools import partial

from rules.fighting import Side
from tests.state.table.world import World, begin_fight, send_call
from ui.state.commands import Attacks
from ui.state.fights import harm
from ui.state.fights.reading import FightReader
from ui.state.fights.rounds import end_fight, next_phase
from ui.state.fights.throwing import joint_attacks, roll_attacks
from ui.state.sheets.actions import set_values
from ui.state.sheets.reading import known_vitals
from ui.state.table.hosting import show_results


def play_a_night(world, players, between_deeds=lambda: None):
    """200 rolls and three fights. Returns the messages for each sort of roll."""
    gm, costs, counts = world.gm, Counter(), Counter()

    def measure(sort, rolls, do):
        before = len(world.sent)
        do()
        world.run(5000)
        costs[sort] += len(world.sent) - before
        counts[sort] += rolls

    def in_turn(*deeds):
        for deed in deeds:
            deed()
            world.run(5000)
            between_deeds()

    def called(player, key):
        in_turn(
            lambda: send_call(world, key, dl=9, secret=True),
            lambda: player.roll(asked=player.owed[-1]),
            lambda: gm.do(show_results(world.id, key)),
        )

    def onward(fight):
        now = FightReader.of(gm.store, fight).record
        gm.do(next_phase(fight, now["round"], now["phase"]))

    def enemies_attack(fight_id):
        fight = FightReader.of(gm.store, fight_id)
        gm.submit(
            Attacks(fight_id, roll_attacks(fight, list(joint_attacks(fight, Side.FOES).values())))
        )

    def whole_fight():
        fight = begin_fight(world, players, foes=5)
        for _ in range(2):
            in_turn(
                partial(onward, fight),
                *(each.attack for each in players),
                partial(onward, fight),
                partial(enemies_attack, fight),
                *(partial(each.answer, [2, 2]) for each in players),
                partial(gm.do, harm.apply_all_hits(fight)),
                *[partial(onward, fight)] * 2,
            )
        gm.do(end_fight(fight, 0, False))

    for turn in range(110):
        measure("plain", 1, players[turn % 5].roll)
    for turn in range(30):
        measure("called", 1, partial(called, players[turn % 5], f"c{turn}"))
    for _ in range(3):
        measure("in a fight", 20, whole_fight)
    assert counts.total() == 200
    return {sort: round(costs[sort] / counts[sort], 2) for sort in counts}


async def test_messages_over_a_night_of_200_rolls_and_three_fights(unrehearsed):
    world = World()
    each = play_a_night(world, players := [world.seat(name) for name in "ABCDE"])
    print(each, len(world.sent))
    assert 1 <= each["plain"] <= 1.2
    assert each["called"] <= 4 and each["in a fight"] <= 3
    world.assert_agreed(players)


async def test_both_ends_count_on_one_vital_over_a_faulty_relay_and_a_sheet_stays_private(world):
    """The vital has no ceiling, so a loss or a doubling would show."""
    ash, world.faults = world.ash, 0.15
    ash.do(set_values(ash.sheet["id"], {"notes": "Private diary"}))
    for _ in range(30):
        world.gm.add(world.copy_of(ash)["id"], "fog_points", 10)
        ash.add(ash.sheet["id"], "fog_points", 1)
        world.run(world.chance.randrange(4000))
    world.faults = 0
    await world.gm.reload()
    world.run(120_000)
    assert known_vitals(ash.sheet)["fog_points"] == 330
    assert "diary" in world.gm.reads(world.sent) and "diary" not in world.bree.reads(world.sent)
    world.assert_agreed([ash])
