"""A table in mid-fight as format 3 stored it, with commands and changes still unsent.

`night-3.json` has what that release showed. The samples' keys were made for them.
"""

import json

import pytest

from tests.state.formats.test_frozen_play import imported, opened, under_way
from tests.state.making import SAMPLES
from tests.state.table.world import MINUTE, Seat, World, told
from ui.state.calls.board import Board
from ui.state.commands import UseRoll
from ui.state.fights.reading import FightReader
from ui.state.fights.story import story_text
from ui.state.fights.undoing import step_to_undo, undo_step
from ui.state.fights.wording import condition_texts, owed_text, waiting_hit_text
from ui.state.formats.links import read_link
from ui.state.formats.records import Aside
from ui.state.log.actions import find_logged, keep_rolls
from ui.state.projection.table import view_at
from ui.state.sheets.reading import known_vitals
from ui.state.storage.collections import CALLS, SHEETS, TABLES
from ui.state.table.feed import feed_rows

PARTY = ("Ash", "Cole", "Bree", "Dara")
SEEN = json.loads((SAMPLES / "night-3.json").read_bytes())


@pytest.fixture(params=[opened, imported])
async def gm(request):
    device = await request.param("night-3-gm.json")
    assert not device.store.damaged
    return device


@pytest.fixture
async def world():
    """Every device has been updated. Cole plays by link."""
    made = World()
    made.run()
    made.gm.session = made.gm.stream = None
    devices = [await opened(f"night-3-{name}.json") for name in ("gm", "ash", "bree", "cole")]
    made.id, made.now = devices[0].store.keys(TABLES)[0], SEEN["now"] + MINUTE
    made.gm, made.ash, made.bree, made.cole = (Seat(made, each) for each in devices)
    for seat in (made.gm, made.ash, made.bree, made.cole):
        await seat.reload()
    made.cole.session = made.cole.stream = None
    return made


def named(fight, name):
    return next(each for each in fight.everyone() if each.name == name)


async def test_the_fight_stands_as_it_did(gm):
    fight = under_way(gm)
    for who in fight.everyone():
        now = {key: vital.now for key, vital in who.vitals.items() if vital.now}
        assert now == SEEN["vitals"][who.name]
        assert sorted(condition_texts(fight, who)) == SEEN["conditions"][who.name]
    halved = [each.replace(" for ", ": half of ") for each in SEEN["hits"]]
    assert [waiting_hit_text(fight, each) for each in fight.hits().values()] == halved
    assert [owed_text(fight, each) for each in fight.owed().values()] == SEEN["owed"]
    assert named(fight, "Dara").is_run_for_its_player


async def test_stories_and_the_feed_read_as_they_did(gm):
    stories = {key: story_text(FightReader.of(gm.store, key)) for key in SEEN["stories"]}
    assert stories == SEEN["stories"]
    (table,) = gm.store.all(TABLES)
    rows = feed_rows(table, view_at(gm.store, table))
    second_answer = "Dara: Detection, total 12: Success against 9."  # which no longer counts
    as_seen = [[line for line in row if line != second_answer] for row in SEEN["feed"]]
    as_seen[0][1], as_seen[2][1] = (
        "Wight 1 attacks Ash: Hit for 4.",
        "Ash attacks Wight 1: Hit for 2.",
    )
    as_seen.insert(4, ["GM", "The fight is over.", *(f"{each}: 2 experience." for each in PARTY)])
    assert [[row.who, *told([row])] for row in rows] == as_seen


async def test_only_the_first_of_two_answers_stands(gm):
    (answers,) = Board(gm.store, gm.store.get(CALLS, "door")).steps
    assert [(each.player["name"], each.entry["aside"]) for each in answers] == [
        ("Ash", Aside.NO),
        ("Dara", Aside.NO),
        ("Dara", Aside.SECOND),
        ("Eve", Aside.DECLINED),
    ]


async def test_a_step_from_before_the_update_can_be_undone(gm):
    fight = under_way(gm)
    for name, stamina in (("Cole", 7), ("Ash", 7)):
        gm.do(undo_step(fight.id, step_to_undo(gm.store, fight.id)["id"]))
        assert named(under_way(gm), name).vitals["stamina"].now == stamina


async def test_a_fights_own_call_still_opens_and_its_answer_takes_a_tap(gm):
    (asked,) = read_link(SEEN["links"]["fight call"]).call["steps"]
    assert (asked["kind"], asked["roller"]["name"]) == ("foglands.defense", "Dara")
    (roll,) = read_link(SEEN["links"]["fight answer"]).rolls
    gm.do(keep_rolls([roll]))
    gm.submit(UseRoll(find_logged(gm.store, roll)["id"], roll["player"]))
    fight = under_way(gm)
    assert waiting_hit_text(fight, [*fight.hits().values()][-1]) == "Wight 1 hits Dara for 3"
    assert known_vitals(gm.sheet("dara"))["fog_points"] == 3


async def test_all_that_was_unsent_arrives_once(world):
    world.run(2 * MINUTE)
    world.assert_agreed([world.ash, world.bree])
    ash, fight = known_vitals(world.ash.sheet), under_way(world.gm.device)
    assert (ash["stamina"], ash["fog_points"], ash["experience"]) == (5, 7, 7)
    assert [each["name"] for each in world.ash.sheet["conditions"].values()] == ["Poisoned"]
    assert "Cursed" not in str(await world.ash.device.contents())
    assert known_vitals(world.bree.sheet)["damage_taken"] == 2
    assert [owed_text(fight, each) for each in fight.owed().values()] == SEEN["owed"][1:]
    waiting = " ".join(waiting_hit_text(fight, each) for each in fight.hits().values())
    assert "Bree hits Wight 2" in waiting and "Cole: heals 1" in waiting
    names = sorted(each["name"] for each in world.gm.store.all(SHEETS) if not each["creature"])
    assert names == ["Ash", "Bree", "Cole", "Dara"]


async def test_links_that_were_on_their_way_still_count_once(world):
    for _ in range(2):
        await world.gm.paste(SEEN["links"]["reply"])
        await world.cole.paste(SEEN["links"]["from the GM"])
    assert known_vitals(world.cole.sheet)["stamina"] == 4
    await world.cole.paste(world.gm.link())
    await world.gm.paste(world.cole.link())
    fight = under_way(world.gm.device)
    assert "Wight 2 hits Cole for 4" in [waiting_hit_text(fight, h) for h in fight.hits().values()]
    assert known_vitals(world.cole.sheet) == known_vitals(world.copy_of(world.cole))
    assert known_vitals(world.cole.sheet)["stamina"] == 4
