"""Fights, tables and their messages, as first released. The samples' keys were made for them."""

import json

from tests.state.device import Device
from tests.state.making import SAMPLES
from tests.state.table import crypto
from ui.state.fights.reading import Battle, fight_under_way
from ui.state.fights.rounds import undo_step
from ui.state.fights.story import step_to_undo, story, story_text
from ui.state.formats.links import read_link
from ui.state.storage.collections import FIGHTS, TABLES
from ui.state.storage.database import Place
from ui.state.table.events import Passed, Threat, read_event
from ui.state.table.feed import told
from ui.state.table.session import Session

TRAFFIC = json.loads((SAMPLES / "table-traffic-1.json").read_bytes())


async def restored(name):
    await (device := Device()).restore((SAMPLES / name).read_bytes())
    return device


def numbers(device):
    battle = Battle(device.store, fight_under_way(device.store, "foglands"))
    return {each.name: next(iter(each.vitals.values())).now for each in battle.everyone()}


async def test_a_fight_opens_whole_and_can_still_be_undone():
    gm = await restored("gm-at-a-table-2.json")
    fight = fight_under_way(gm.store, "foglands")
    assert numbers(gm) == {"Ogre 1": 858, "Ogre 2": 863, "Ash": 6}
    assert len(Battle(gm.store, fight).asks()) == 1
    assert story(gm.store, fight["id"])[0][1][-1] == "Ogre 1 hits Ash for 1 (Stamina 7 → 6)."
    while step := step_to_undo(gm.store, fight["id"]):
        gm.do(undo_step(fight["id"], step["id"]))
    assert numbers(gm) == {"Ogre 1": 863, "Ogre 2": 863, "Ash": 7}


async def test_a_players_table_opens_its_invitation_and_messages():
    player = await restored("player-at-a-table-2.json")
    (table,) = player.store.all(TABLES)
    assert read_link(TRAFFIC["invitation"]).invitation == table["invitation"]
    session = Session(player.store, crypto, table)
    session.hear([(f"id{n}", text) for n, text in enumerate(TRAFFIC["messages"])], 0)
    words, roll = told(session.table)
    assert (words.event.text, roll.who, roll.event.roll["faces"]) == ("Good night", "Ash", [2, 1])


async def test_the_gms_table_opens_a_sheet_in_pieces_and_a_request_to_join():
    sent = json.loads((SAMPLES / "table-traffic-to-the-gm-1.json").read_bytes())
    gm = await restored("gm-at-a-table-2.json")
    (table,) = json.loads((SAMPLES / "gm-at-a-table-2.json").read_bytes())["tables"]
    table.pop("format")
    gm.store.hold({Place("tables", table["id"]): TABLES.encode(table)})
    session = Session(gm.store, crypto, table)
    assert len(sent["sheet"]) > 1
    session.hear([(f"id{n}", text) for n, text in enumerate(sent["sheet"] + sent["knock"])], 0)
    (seat,) = session.table["seats"].values()
    assert gm.values(seat["sheet"])["notes"] == "Owes the miller"
    assert [knock["name"] for knock in session.table["knocks"].values()] == ["Bree"]


def test_a_rolls_link_has_its_rollers_vitals():
    link = read_link(TRAFFIC["roll"])
    assert link.vitals[link.rolls[0]["player"]["id"]]["stamina"] == 6


def test_a_pass_and_a_spell_read_as_they_were_first_written():
    assert read_event('["pass","call1",2]') == Passed("call1", 2)
    assert read_event('["threat","spell","4","a","b"]') == Threat("spell", "4", ("a", "b"))


async def test_a_night_in_mid_round_opens_with_its_stories():
    gm = await restored("gm-mid-fight-2.json")
    seen = json.loads((SAMPLES / "mid-fight-2.json").read_bytes())["stories"]
    assert {key: story_text(gm.store, gm.store.get(FIGHTS, key)) for key in seen} == seen
