"""Fights and tables as version 1 stored them. The samples' keys were made for them."""

import json

import pytest

from rules.fighting import Side
from tests.state.device import Device
from tests.state.making import SAMPLES
from tests.state.table import crypto
from tests.state.table.world import MINUTE, Seat, World
from ui.state.calls.board import Board
from ui.state.channel.session import Session
from ui.state.commands import UseRoll
from ui.state.fights import harm
from ui.state.fights.attacks import choose_target
from ui.state.fights.reading import FightReader, fight_under_way
from ui.state.fights.story import experience, story_text
from ui.state.fights.undoing import step_to_undo, undo_step
from ui.state.fights.wording import condition_texts, owed_text, waiting_hit_text
from ui.state.formats.links import read_link
from ui.state.formats.request_records import Hit
from ui.state.formats.untrusted import Refused
from ui.state.log.actions import find_logged, keep_rolls
from ui.state.play.inbox import sort_links
from ui.state.play.rolls import Fate
from ui.state.projection.rolls import results_lines
from ui.state.projection.table import view_at
from ui.state.sheets.reading import known_vitals
from ui.state.storage.collections import CALLS, LOG, RETIRED, TABLES

TRAFFIC = json.loads((SAMPLES / "table-traffic-1.json").read_bytes())
SEEN = json.loads((SAMPLES / "mid-fight-2.json").read_bytes())


def as_stored(name):
    """The database that a backup was made from."""
    lists = {
        k: v for k, v in json.loads((SAMPLES / name).read_bytes()).items() if isinstance(v, list)
    }
    return {
        name: {
            each["id"]: json.dumps(
                {"format": each.pop("format"), "record": each}, separators=(",", ":")
            )
            for each in records
        }
        for name, records in lists.items()
    }


async def opened(name):
    (device := Device()).database.collections = as_stored(name)
    await device.store.load()
    return device


async def imported(name):
    await (device := Device()).restore((SAMPLES / name).read_bytes())
    return device


@pytest.fixture(params=[opened, imported])
async def gm(request):
    return await request.param("gm-mid-fight-2.json")


def under_way(device, game="foglands"):
    return FightReader(device.store, fight_under_way(device.store, game))


def numbers(fight):
    return {each.name: next(iter(each.vitals.values())).now for each in fight.everyone()}


async def test_every_story_and_the_board_read_as_they_did(gm):
    assert {key: story_text(FightReader.of(gm.store, key)) for key in SEEN["stories"]} == SEEN[
        "stories"
    ]
    assert results_lines(Board(gm.store, gm.store.all(CALLS)[0])) == SEEN["board"].splitlines()
    await gm.saved()
    assert not gm.store.damaged and not gm.database.texts().keys() & set(RETIRED)
    assert await (await gm.reopened()).contents() == await gm.contents()


async def test_all_that_waited_in_a_fight_still_does(gm):
    fight = under_way(gm)
    assert [waiting_hit_text(fight, each) for each in fight.hits().values()] == [
        "Ash hits Spawn 1: 1d4+2"
    ]
    assert [owed_text(fight, each) for each in fight.owed().values()] == [
        "Ash: Brace or Dodge, DL 9, against Spawn 3’s Bite, 3 damage",
        "Cole: Brace or Dodge, DL 11, against Brute’s Slam, 5 damage",
    ]
    (offer,), (loose,) = fight.reactions().values(), fight.hits(Hit.NEEDS_TARGET)
    assert (fight.name(offer.reactor), offer.name, fight.name(offer.against)) == (
        "Spawn 2",
        "Counterattack",
        "Bree",
    )
    brute = fight.everyone(Side.FOES)[-1]
    assert experience(fight) == 6
    assert condition_texts(fight, brute) == ["Burning (2 turns)"]
    gm.do(choose_target(fight.id, loose, brute.id, ""))
    gm.do(harm.apply_hit(fight.id, next(iter(fight.hits())), "harm", "", 4))
    assert story_text(under_way(gm)).endswith("Ash hits Spawn 1 for 4 (Health 6 → 2).\n")


async def test_two_death_rolls_are_owed_one_after_the_other(gm):
    fight = under_way(gm, "pathways")
    assert (len(fight.owed()), len(fight.record["waiting"])) == (1, 2)
    assert ["Dodging 2"] in [condition_texts(fight, each) for each in fight.everyone()]


@pytest.mark.parametrize("game", ["foglands", "pathways"])
async def test_every_old_step_can_still_be_undone(gm, game):
    while step := step_to_undo(gm.store, under_way(gm, game).id):
        gm.do(undo_step(under_way(gm, game).id, step["id"]))
    fight = under_way(gm, game)
    assert (fight.record["waiting"], fight.phase) == ({}, None)
    assert all(
        v.now == v.most for e in fight.everyone(Side.FOES) for v in e.vitals.values() if v.most
    )


async def test_old_links_find_their_requests_or_are_known_for_counted(gm):
    links = SEEN["links"]
    delivery = await sort_links(
        gm.store, [links[k] for k in ("answer", "removed answer", "attack", "defense")]
    )
    assert delivery.fates == {Fate.REPEATED: 1, Fate.SET_ASIDE: 1}
    (attack,), (defense,) = delivery.rolls.values()
    gm.do(keep_rolls([attack, defense]))
    with pytest.raises(Refused, match="no use for that roll"):
        gm.submit(UseRoll(find_logged(gm.store, attack)["id"], attack["player"]))
    gm.submit(UseRoll(find_logged(gm.store, defense)["id"], defense["player"]))
    assert len(under_way(gm).owed()) == 1
    assert read_link(links["invitation"]).invitation == gm.store.all(TABLES)[0]["invitation"]
    assert len(read_link(links["fight call"]).call["steps"]) > 0


async def test_a_table_goes_on_with_its_seats_its_feed_and_what_was_unsent():
    world, (gm, ash) = (
        World(),
        [await opened(f"{who}-mid-fight-2.json") for who in ("gm", "player")],
    )
    world.run()
    world.gm.session = world.gm.stream = None
    world.id, world.now = gm.store.keys(TABLES)[0], gm.store.all(TABLES)[0]["channel"]["counter"]
    world.gm, ash = Seat(world, gm), Seat(world, ash)
    await world.gm.reload(), await ash.reload()
    before = [row.item["rolls"] for row in world.gm.feed]
    assert [row.item["rolls"] for row in ash.feed][1:] and ash.feed[0].item["rolls"][0][
        "faces"
    ] == [7, 4]
    world.run(MINUTE)
    assert [row.item["rolls"] for row in world.gm.feed][1:] == before
    assert gm.store.all(LOG)[0]["roll"]["faces"] == [7, 4]
    assert (known_vitals(ash.sheet)["stamina"], len(ash.owed) > 0) == (5, True)
    seated = (c["player"] for s in ash.view["seats"].values() for c in s["characters"].values())
    bree = next(each for each in seated if each["name"] == "Bree")
    assert Board(gm.store, gm.store.all(CALLS)[0]).has_passed(0, bree)
    world.assert_agreed([ash])


async def test_an_earlier_fight_opens_whole_and_can_still_be_undone():
    gm = await imported("gm-at-a-table-2.json")
    fight = under_way(gm)
    assert numbers(fight) == {"Ogre 1": 858, "Ogre 2": 863, "Ash": 6}
    while step := step_to_undo(gm.store, fight.id):
        gm.do(undo_step(fight.id, step["id"]))
    assert numbers(under_way(gm)) == {"Ogre 1": 863, "Ogre 2": 863, "Ash": 7}


async def test_a_device_on_the_first_protocol_is_known_for_one_and_changes_nothing():
    to_the_gm = json.loads((SAMPLES / "table-traffic-to-the-gm-1.json").read_bytes())
    for name, messages in (("player", TRAFFIC["messages"]), ("gm", to_the_gm["knock"])):
        device = await opened(f"{name}-at-a-table-2.json")
        (table,) = device.store.all(TABLES)
        session = Session(device.store, crypto, table, ["relay"])
        session.hear(session.relays[0], [(f"id{n}", text) for n, text in enumerate(messages)], 0)
        assert (set(session.other_versions.values()), session.table) == ({False}, table)
        assert view_at(device.store, table)["seats"]


def test_a_rolls_link_that_had_its_rollers_vitals_still_opens():
    (roll,) = read_link(TRAFFIC["roll"]).rolls
    assert roll["faces"] and roll["player"]["name"]


async def test_a_record_that_cannot_be_moved_is_reported_and_left_as_it_is():
    (device := Device()).database.collections = stored = as_stored("gm-mid-fight-2.json")
    stored["answers"]["odd"] = '{"format":2,"record":{"id":"odd"}}'
    device = await (await device.reopened()).reopened()
    assert device.store.damaged == {("answers", "odd")} and list(stored["answers"]) == ["odd"]
    assert json.loads(await device.backup())["damaged"][0]["key"] == "odd"


async def test_an_attack_that_waited_on_a_device_of_version_1_counts_in_the_fight():
    """The sample's unsent roll is made an attack on the first foe, as that release wrote one."""
    stored = as_stored("player-mid-fight-2.json")
    ((key, text),) = stored["tables"].items()
    table = json.loads(text)
    (unsent,) = table["record"]["outbox"].values()
    _, number, roll, _ = json.loads(unsent["event"])
    roll[4], roll[7] = "foglands.attack", {"attack": "Hunting knife"}
    foe = table["record"]["view"]["fights"][0]["foes"][0]
    unsent["event"] = json.dumps(["roll", number, roll, foe["id"]])
    stored["tables"][key] = json.dumps(table, separators=(",", ":"))
    (ash := Device()).database.collections = stored
    gm, world = await opened("gm-mid-fight-2.json"), World()
    world.gm.session = world.gm.stream = None
    world.id, world.now = key, gm.store.all(TABLES)[0]["channel"]["counter"]
    for device in (gm, ash):
        await Seat(world, device).reload()
    world.run(MINUTE)
    entry, fight = gm.store.all(LOG)[0], under_way(gm)
    assert (entry["roll"]["faces"], entry["roll"]["player"]["name"]) == ([7, 4], "Ash")
    request = fight.request(entry["roll"]["request"])
    assert fight.name(request["follows"]["target"]) == foe["name"]
