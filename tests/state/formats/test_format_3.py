"""Records, backups, links and messages as format 3 stores them. The keys were made for these."""

import json

import pytest

from tests.state.device import Device
from tests.state.formats.test_frozen_play import imported, numbers, opened, under_way
from tests.state.making import SAMPLES
from tests.state.table import crypto
from ui.state.calls.board import Board
from ui.state.channel.envelopes import Opener, OtherVersion
from ui.state.channel.pasted import take_links
from ui.state.fights.wording import condition_texts, waiting_hit_text
from ui.state.formats.links import read_link
from ui.state.sheets.reading import known_vitals
from ui.state.storage.collections import CALLS, SHEETS, TABLES
from ui.state.table.keys import Keys

LINKS = {k: read_link(v) for k, v in json.loads((SAMPLES / "links-3.json").read_bytes()).items()}


async def in_a_browser(name):
    stored = json.loads((SAMPLES / "browser-3.json").read_bytes())["indexedDB"]
    (device := Device()).database.collections = stored
    await device.store.load()
    return device


@pytest.mark.parametrize("way", [in_a_browser, imported])
async def test_a_call_and_a_fight_open_whole(way):
    gm = await way("gm-mid-fight-3.json")
    fight, (call,) = under_way(gm, "pathways"), gm.store.all(CALLS)
    assert numbers(fight) == {"Ogre 1": 20, "Ogre 2": 20, "Assassin": 9, "Ash": 10, "Cole": 9}
    _, _, assassin, ash, _ = fight.everyone()
    assert assassin.data["hidden"] and condition_texts(fight, ash) == ["Blessed (+1, 2 turns)"]
    assert [waiting_hit_text(fight, hit) for hit in fight.hits().values()] == [
        "Ash hits Ogre 1: 1d6+2"
    ]
    assert (call["held"], call["notes"]["private"]) == (["chase.1"], "A trap")
    assert [each["how"] for each in Board(gm.store, call).proposals()] == ["I jump"]


def test_each_link_opens():
    assert (
        LINKS["setup"].fields == {"skill": "3"} and LINKS["call"].call["stake"] == "Over the roofs"
    )
    assert LINKS["rolls"].rolls[0]["faces"] == [4] and LINKS["sheet"].sheet["name"] == "Ash"
    assert LINKS["invitation"].invitation == LINKS["from the GM"].invitation


async def test_a_tables_links_are_taken_in_and_its_relayed_messages_are_known_for_older():
    gm, cole = await opened("gm-mid-fight-3.json"), await opened("player-mid-fight-3.json")
    (hosted,), (joined,) = gm.store.all(TABLES), cole.store.all(TABLES)
    assert (await take_links(gm.store, crypto, hosted, [LINKS["reply"]]))[0] == "Cole: 1 roll."
    assert await take_links(cole.store, crypto, joined, [LINKS["from the GM"]]) == []
    assert known_vitals(cole.store.all(SHEETS)[0])["health"] == 9
    opener = Opener(Keys(crypto, joined["members"]["seed"], joined["invitation"]["gm"]))
    messages = json.loads((SAMPLES / "table-traffic-2.json").read_bytes())["messages"]
    with pytest.raises(OtherVersion):  # so whoever has yet to update is named
        [opener.open(joined, each, lambda sender: True) for each in messages]
