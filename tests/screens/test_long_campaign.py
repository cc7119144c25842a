"""A long campaign is read only as far as tonight needs, and the rest is there when it is wanted."""

import asyncio
from copy import deepcopy

import pytest

from rules.spoken import said_in_a_word
from tests.screens.relay import ConnectedVisitor, Relay
from tests.screens.visitor import text_of
from tools.benchmark.campaign import DEVICE, played
from ui.state.calls.answering import spoken_answer
from ui.state.formats.links import rolls_link
from ui.state.rolling.prepared import Asked
from ui.state.storage.collections import CALLS, FIGHTS, HISTORY, REQUESTS
from ui.state.storage.switches import DEVICE as DEVICE_PREFERENCE

NIGHTS = 9


@pytest.fixture(scope="module")
def campaign():
    return asyncio.run(played(NIGHTS, players=4, creatures=30, ends_at=Relay().now))


@pytest.fixture
async def gm(monkeypatch, campaign):
    visitor = ConnectedVisitor(monkeypatch, Relay())
    visitor.database = deepcopy(campaign)
    visitor.device.write(DEVICE_PREFERENCE.key(1), f'"{DEVICE}"')
    visitor.device.history = [["table", ""]]
    return await visitor.start()


def first_call(gm):
    return min(gm.app.store.all(CALLS), key=lambda call: call["order"])


async def test_the_start_reads_a_small_part_of_it(gm):
    assert "Victory" in gm.stage and "So went night 8." in gm.text
    for each in (REQUESTS, HISTORY):
        assert len(gm.app.store.texts(each.name)) < len(gm.database.collections[each.name]) / 2
    assert len(gm.app.store._decoded) < 300


async def test_the_first_night_and_its_fight_can_be_read(gm):
    await gm.tap("Earlier nights", "Earlier still")
    assert len(gm.controls()) == NIGHTS + 2
    await gm.press(gm.controls()[-1])
    night = text_of(gm.part("sheet"))
    assert "So went night 0." in night and "Victory" in night and night.count("Success") >= 40


async def test_a_second_answer_to_the_first_call_is_still_a_second_answer(gm):
    call = first_call(gm)
    asked = Asked(call["steps"][0], call["settings"])
    late = spoken_answer(asked, call["players"][0], said_in_a_word(False))
    await gm.open(rolls_link([late["roll"]]))
    assert "Second answer" in gm.text and len(gm.hooks("answer")) == 5


async def test_deleting_an_old_call_or_fight_leaves_nothing_of_it_and_can_be_undone(gm):
    stored, fight = gm.database.collections, min(gm.app.store.all(FIGHTS), key=lambda f: f["time"])
    for route, taps in (("board", ["This call", "Delete"]), ("fight", ["Delete"])):
        key = fight["id"] if route == "fight" else first_call(gm)["id"]
        before = {name: dict(stored[name]) for name in ("requests", "history")}
        await gm.open(f"#{route}/{key}")
        await gm.tap(*taps)
        assert not [each for name in before for each in stored[name] if each.startswith(key)]
        await gm.press([each for each in gm.controls() if text_of(each).strip() == "Undo"][-1])
        assert {name: stored[name].keys() for name in before} == {
            n: e.keys() for n, e in before.items()
        }


async def test_forgetting_the_table_takes_all_of_its_history(gm):
    (key,) = gm.database.collections["tables"]
    await gm.tap("Your game", "Leave the table", "Forget")
    assert not [each for each in gm.database.collections["history"] if each.startswith(key)]
