"""A table whose messages are links, alone or beside a relay, and a GM who changes device."""

import base64

import pytest

from rules.fighting import Side
from tests.state.making import deed
from tests.state.table import crypto
from tests.state.table.world import HOUR, Seat, World, begin_fight, send_call, told
from ui.state.channel.by_link import has_news
from ui.state.channel.composing import from_a_player
from ui.state.channel.envelopes import Opener, seal, with_sender
from ui.state.channel.from_players import let_in
from ui.state.commands import Act, Say
from ui.state.fights.reading import FightReader
from ui.state.fights.undoing import step_to_undo, undo_step
from ui.state.formats.links import read_link, reply_link, table_link
from ui.state.formats.table_records import JoinStatus
from ui.state.open_table import is_seated
from ui.state.sheets.reading import known_vitals
from ui.state.storage.collections import LOG
from ui.state.table.keys import Keys, new_secret
from ui.state.table.seats import remove_player, run_it_here

NAMES = ("Ash of the Marches", "Bree", "Cole Thornwood", "Dagny")


@pytest.fixture
async def chat():
    made = World()
    made.gm.session = made.gm.stream = None
    made.players = [await made.seat_by_link(name) for name in NAMES]
    return made


async def send(world):
    link = world.gm.link()
    for player in world.players:
        await player.paste(link)
    return link


def fog(sheet):
    return known_vitals(sheet)["fog_points"]


async def test_a_players_sheet_comes_with_their_request_for_a_seat(chat):
    assert known_vitals(chat.copy_of(chat.players[0])) == known_vitals(chat.players[0].sheet)
    assert chat.copy_of(chat.players[0])["values"]["agility"] == "3"


async def test_links_that_come_twice_late_out_of_order_or_never_do_no_harm(chat):
    gm, (ash, bree, *_), links = chat.gm, chat.players, []
    for _ in range(3):
        gm.add(chat.copy_of(ash)["id"], "fog_points", 2)
        links.append(gm.link())
    assert await ash.paste(links[2], links[0], links[2]) == ""
    assert "had this link" in await ash.paste(links[1]) and fog(ash.sheet) == 6
    replies = []
    for _ in range(3):
        bree.roll()
        replies.append(bree.link())
    assert (await gm.paste(replies[1], replies[0], replies[1])).startswith("Bree: 2 rolls.")
    assert not has_news(bree.store, bree.table)
    await send(chat)
    assert has_news(bree.store, bree.table), "Her last link never arrived, so it is due again."
    await gm.paste(bree.link(), replies[2], ash.link())
    await send(chat)
    assert len(gm.store.keys(LOG)) == 3 and fog(ash.sheet) == fog(chat.copy_of(ash)) == 6
    assert not has_news(bree.store, bree.table) and not has_news(gm.store, gm.table)


async def test_the_gm_is_told_who_is_still_awaited(chat):
    send_call(chat, "c", dl=9)
    await send(chat)
    chat.players[1].answer()
    told = await chat.gm.paste(chat.players[1].link())
    assert told == "Bree: 1 roll. Still awaited: Ash of the Marches, Cole Thornwood and Dagny."


async def test_the_groups_link_holds_no_key_and_a_private_line_only_for_its_reader(chat):
    ash, bree, *_ = chat.players
    chat.gm.submit(Say(chat.id, "Passphrase", [ash.seat]))
    packet = with_sender(read_link(chat.gm.link()).packet, chat.invitation["gm"])
    for player, is_reader in ((ash, True), (bree, False)):
        opener = Opener(Keys(crypto, player.members["seed"], chat.invitation["gm"]))
        read = str(opener.open_link(player.table, packet))
        assert ("Passphrase" in read) == is_reader and chat.gm.members["key"] not in read


async def test_a_changed_or_forged_link_is_refused_and_changes_nothing(chat):
    gm, (ash, bree, *_) = chat.gm, chat.players
    gm.add(chat.copy_of(ash)["id"], "fog_points", 2)
    ash.roll()
    theirs, own = read_link(gm.link()).packet, read_link(ash.link()).packet
    before = gm.table, ash.table
    for place in range(0, len(own), 13):
        changed = own[:place] + bytes([own[place] ^ 1]) + own[place + 1 :]
        assert "changed since" in await gm.paste(reply_link(chat.id, changed))
    for forged in (theirs[:-1], read_link(bree.link()).packet, b"x"):
        assert "changed since" in await ash.paste(table_link(chat.invitation, forged))
    assert (gm.table, ash.table) == before


async def test_a_removed_player_learns_of_it_and_their_links_count_for_nothing(chat):
    ash = chat.players[0]
    chat.gm.do(remove_player(chat.id, ash.seat, new_secret()))
    ash.roll()
    assert "no seat" in await chat.gm.paste(ash.link()) and not chat.gm.store.keys(LOG)
    await send(chat)
    assert ash.members["status"] == JoinStatus.TURNED_AWAY


async def test_one_player_is_on_links_while_the_rest_are_live(world):
    cole = await world.seat_by_link("Cole")
    send_call(world, "c", dl=9)
    world.ash.answer()
    world.run()
    link = world.gm.link()
    for player in (cole, world.bree):
        await player.paste(link)
    cole.answer()
    await world.gm.paste(cole.link())
    world.ash.roll()
    world.run()
    assert [row.who for row in world.bree.feed[:3]] == ["Ash", "Cole", "Ash"]
    world.assert_agreed([world.ash, world.bree])


async def test_a_link_cannot_be_replayed_on_a_relay(world):
    packet = with_sender(read_link(world.gm.link()).packet, world.invitation["gm"])
    keys = Keys(crypto, world.bree.members["seed"], world.invitation["gm"])
    piece = keys.seal(keys.cover, bytes(8) + b"\0\1" + packet)
    assert not world.ash.opens([base64.b64encode(piece).decode()])


async def new_device(world, skew=0):
    backup, old, world.gm = await world.gm.device.backup(), world.gm, Seat(world, skew=skew)
    await world.gm.device.restore(backup)
    return old


async def test_a_gm_moves_to_a_new_device_and_the_old_one_stops(world):
    old = await new_device(world, skew=-3 * HOUR)
    await world.gm.reload()
    world.run(20_000)
    assert old.members["replaced_by"] and not world.gm.members["replaced_by"]
    old.add(world.copy_of(world.ash)["id"], "fog_points", 5)
    world.ash.roll()
    world.run(20_000)
    assert fog(world.ash.sheet) == 0 and not old.store.keys(LOG) and world.gm.store.keys(LOG)
    world.assert_agreed([world.ash, world.bree])

    old.do(run_it_here(world.id, new_secret()))
    world.run(20_000)
    assert world.gm.members["replaced_by"] and is_seated(world.ash.table)


async def test_by_link_the_old_device_learns_of_the_move_from_a_players_reply(chat):
    old, ash = await new_device(chat), chat.players[0]
    await send(chat)
    assert "asks to join" in await chat.gm.paste(reply := ash.link())
    chat.gm.do(let_in(chat.id, ash.identity, "", new_secret()))
    await send(chat)
    assert is_seated(ash.table) and not is_seated(chat.players[1].table)
    old.add(chat.copy_of(ash)["id"], "fog_points", 5)
    await ash.paste(old.link())
    assert fog(ash.sheet) == 0 and "another device" in await old.paste(reply)


async def test_a_player_cannot_depose_the_gm(world):
    world.ash.roll()
    claiming = world.ash.table | {
        "members": world.ash.members | {"term": 10**12, "term_proof": "0" * 16}
    }
    keys = Keys(crypto, world.ash.members["seed"], world.invitation["gm"])
    outgoing = from_a_player(world.ash.store, claiming, False, True)
    await world.gm.paste(
        reply_link(world.id, seal(keys, claiming, world.now + HOUR, outgoing, True))
    )
    assert not world.gm.members["replaced_by"] and world.gm.store.keys(LOG)


async def test_a_line_that_is_no_longer_true_leaves_the_feed(chat):
    gm, ash = chat.gm, chat.players[0]
    fight = begin_fight(chat, chat.players)
    foe = FightReader.of(gm.store, fight).everyone(Side.FOES)[0]
    gm.submit(Act(fight, [foe.id], deed(3)))
    await send(chat)
    gm.do(undo_step(fight, step_to_undo(gm.store, fight)["id"]))
    gm.submit(Say(chat.id, "Never mind."))
    await send(chat)
    assert told(ash.feed) == ["Never mind.", "A fight begins. Against Ogre × 3."]
