"""A table in mid-fight as format 4 stored it, with a gift and an attack still on their way.

`night-4.json` has its links, and messages of protocol 3. The samples' keys were made for them.
"""

import json

import pytest

from rules.looks import Look
from tests.state.formats.test_frozen_play import imported, opened, under_way
from tests.state.making import SAMPLES
from tests.state.table.world import MINUTE, Seat, World
from ui.state.fights.story import story_text
from ui.state.formats.links import read_link
from ui.state.sheets.gear import gear_of
from ui.state.sheets.looks import sheet_look
from ui.state.sheets.reading import as_sheet, known_vitals
from ui.state.storage.collections import TABLES

SEEN = json.loads((SAMPLES / "night-4.json").read_bytes())


@pytest.fixture
async def world():
    """Cole plays by link."""
    made = World()
    made.run()
    made.gm.session = made.gm.stream = None
    devices = [await opened(f"night-4-{name}.json") for name in ("gm", "ash", "cole")]
    made.id, made.now = devices[0].store.keys(TABLES)[0], SEEN["now"] + MINUTE
    made.gm, made.ash, made.cole = (Seat(made, each) for each in devices)
    for seat in (made.gm, made.ash, made.cole):
        await seat.reload()
    made.cole.session = made.cole.stream = None
    return made


@pytest.mark.parametrize("arrive", [opened, imported])
async def test_the_fight_reads_as_it_did(arrive):
    gm = await arrive("night-4-gm.json")
    assert not gm.store.damaged and story_text(under_way(gm)) == SEEN["story"]


async def test_what_was_on_its_way_arrives_once(world):
    for message in SEEN["messages"]:
        world.publish(message)
    world.run(2 * MINUTE)
    for _ in range(2):
        await world.cole.paste(SEEN["links"]["from the GM"])
        await world.gm.paste(SEEN["links"]["reply"])
    for player in (world.ash, world.cole):
        assert gear_of(as_sheet(player.sheet))[-1] == {"name": "Silver", "count": 6, "note": "Old"}
        assert known_vitals(player.sheet)["experience"] == 2
    since = story_text(under_way(world.gm.device)).removeprefix(SEEN["story"]).strip()
    assert since.splitlines() == ["- Ash attacks Ogre 1: Miss.", "- Cole attacks Ogre 2: Miss."]


async def test_its_relayed_messages_are_read(world):
    assert world.ash.opens(SEEN["messages"]) and world.gm.opens(SEEN["messages"])


def test_its_links_open():
    links = {name: read_link(link) for name, link in SEEN["links"].items()}
    assert sheet_look(links["sheet"].sheet) == Look("owl", "teal")
    assert links["call"].call["stake"] == "The door" and links["rolls"].rolls[0]["faces"] == [9, 5]
