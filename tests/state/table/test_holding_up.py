"""The channel, under junk, forgery, absence, loss and crowds."""

import base64
import secrets

import pytest

from tests.state.table import crypto
from tests.state.table.world import HOUR, MINUTE, begin_fight, send_call
from ui.state.channel import envelopes
from ui.state.channel.composing import from_a_player, from_the_gm
from ui.state.channel.from_players import let_in
from ui.state.channel.relays import Trouble
from ui.state.channel.session import STRANGERS_A_MINUTE
from ui.state.commands import Say
from ui.state.fights.reading import FightReader
from ui.state.fights.rounds import next_phase
from ui.state.formats.table_records import JoinStatus
from ui.state.formats.untrusted import Refused
from ui.state.formats.view_records import MAX_FEED
from ui.state.open_table import open_table
from ui.state.sheets.actions import set_values
from ui.state.sheets.reading import known_vitals
from ui.state.sheets.versions import earlier_versions
from ui.state.storage.collections import LOG
from ui.state.table.characters import Keep
from ui.state.table.keys import Keys, new_secret
from ui.state.table.seats import remove_player, turn_away


async def stored(world):
    return [await seat.device.contents() for seat in world.seats]


def keys_of(seat):
    return Keys(crypto, seat.members["seed"], seat.table["invitation"]["gm"])


def stamina(player):
    return known_vitals(player.sheet)["stamina"]


async def test_one_who_is_only_invited_reads_nothing(world):
    outsider = world.ask("Eve")
    roll = world.ash.roll()
    world.run()
    assert roll["id"] in world.bree.reads(world.sent)
    assert roll["id"] not in outsider.reads(world.sent)
    world.gm.do(turn_away(world.id, outsider.identity))
    world.run()
    assert outsider.members["status"] == JoinStatus.TURNED_AWAY


async def test_a_replay_of_the_whole_night_changes_and_sends_nothing(world):
    world.gm.do(turn_away(world.id, world.ask("Eve").identity))
    world.ash.roll()
    world.gm.add(world.copy_of(world.ash)["id"], "stamina", -2)
    world.run(MINUTE)
    before, sent = await stored(world), list(world.sent)
    for text in sent:
        world.publish(text)
    world.run(MINUTE)
    assert (await stored(world), world.sent) == (before, sent)


async def test_a_change_to_vitals_that_is_sent_again_counts_once(world):
    for left in (5, 3, 1):  # each view repeats those that the player has not acknowledged
        world.gm.add(world.copy_of(world.ash)["id"], "stamina", -2)
        world.run()
        assert stamina(world.ash) == left
    for _ in range(25):  # more than a sheet remembers
        world.gm.add(world.copy_of(world.ash)["id"], "fog_points", 1)
        world.run()
    assert (stamina(world.ash), known_vitals(world.ash.sheet)["fog_points"]) == (1, 25)


@pytest.mark.parametrize("step", [1, -1])
async def test_junk_and_another_version_change_nothing_and_stop_nothing(world, monkeypatch, step):
    gm, before = world.gm, await stored(world)
    keys = keys_of(gm)
    covered = [keys.seal(keys.cover, junk) for junk in (b"x", bytes(9) + b"\1" + bytes(200))]
    with monkeypatch.context() as other:
        other.setattr(envelopes, "VERSION", envelopes.VERSION + step)
        outgoing = from_the_gm(gm.store, gm.table, gm.view, True, ())
        foreign = envelopes.wrap(keys, gm.table, world.now, outgoing)
    for text in (
        "",
        "é",
        "A" * 5000,
        "{}",
        *(base64.b64encode(c).decode() for c in covered),
        *foreign,
    ):
        world.publish(text)
    world.run()
    assert await stored(world) == before
    assert world.ash.session.other_versions == {gm.identity: step > 0}
    world.ash.roll()
    world.run()
    assert len(world.bree.feed) == 1


@pytest.mark.parametrize("claims", ["the GM's key", "its own key"])
async def test_a_player_cannot_speak_as_the_gm(world, claims):
    ash, keys = world.ash, keys_of(world.ash)
    if claims == "the GM's key":
        keys.identity = world.gm.identity
    forged = from_the_gm(ash.store, ash.table, ash.view | {"passed": ["forged"]}, False, ())
    for text in envelopes.wrap(keys, ash.table, world.now + 10, forged):
        world.publish(text)
    world.run()
    assert world.bree.view["passed"] == []


async def test_the_removed_read_nothing_new_and_the_long_absent_get_back_in(world):
    cole = world.seat("Cole")
    cole.set_online(False)
    kept, since = world.bree.table, len(world.sent)
    world.gm.do(remove_player(world.id, world.bree.seat, new_secret()))
    world.run()
    assert world.bree.members["status"] == JoinStatus.TURNED_AWAY
    send_call(world, "c")
    away = cole.roll()
    world.restart_relay()
    world.run(MINUTE)
    world.held = []  # weeks pass
    cole.set_online(True)
    world.run()
    world.assert_agreed([world.ash, cole])
    assert away["id"] in world.ash.reads(world.sent)
    assert not any(each["messages"] for each in world.bree.opens(world.sent[since:], kept))


async def test_a_new_device_takes_an_old_seat_with_its_sheet_and_shuts_the_old_one_out(world):
    world.ash.roll(), world.ash.roll()
    world.gm.add(world.copy_of(world.ash)["id"], "stamina", -2)
    world.run()
    phone = world.seat("Ash", old_seat=world.ash.seat, values={}, skew=-2 * HOUR)
    world.choose(phone, Keep.OURS)
    phone.roll()
    world.run()
    assert (stamina(phone), world.gm.feed[0].item["number"]) == (5, 3)
    assert world.ash.members["status"] == JoinStatus.TURNED_AWAY
    world.assert_agreed([phone, world.bree])


@pytest.mark.parametrize("skew", [0, -2 * HOUR])
async def test_a_gm_who_is_restored_in_mid_fight_and_the_players_agree(world, skew):
    fight, ash = begin_fight(world, [world.ash, world.bree]), world.ash
    copy, backup = world.copy_of(ash)["id"], await world.gm.device.backup()
    world.gm.do(next_phase(fight, 1, 0))
    world.gm.add(copy, "stamina", -5)
    world.run(MINUTE)
    await world.restore_gm(backup, skew)
    assert open_table(world.gm.device.preferences, world.gm.store) is None
    world.gm.add(copy, "stamina", -1)
    world.run(MINUTE)
    roll = world.bree.roll()
    world.run(MINUTE)
    assert (stamina(ash), ash.view["fights"][0]["phase"]) == (1, "Round Start")
    assert roll["id"] in [each["roll"]["id"] for each in world.gm.store.all(LOG)]
    world.assert_agreed([ash, world.bree])


async def test_a_change_that_a_backup_holds_unsent_is_not_sent_again_after_a_restore(world):
    world.gm.device.add(world.copy_of(world.ash)["id"], "stamina", -2)
    backup = await world.gm.device.backup()
    world.gm.poke()
    world.run()
    await world.restore_gm(backup)
    world.run(MINUTE)
    assert stamina(world.ash) == 5
    world.assert_agreed([world.ash, world.bree])


async def test_an_older_backup_turns_back_neither_the_fight_nor_a_players_sheet(world):
    fight = begin_fight(world, [world.ash, world.bree])
    backup = await world.gm.device.backup()
    world.gm.do(next_phase(fight, 1, 0))
    world.gm.add(world.copy_of(world.ash)["id"], "stamina", -5)
    world.run(MINUTE)
    await world.gm.device.restore(backup)
    world.gm.poke()
    world.run()
    assert (FightReader.of(world.gm.store, fight).phase.title, stamina(world.ash)) == (
        "Fast turns: Players",
        2,
    )
    world.assert_agreed([world.ash, world.bree])


async def test_a_player_whose_storage_was_full_is_put_right_from_the_gms_copy(world):
    ash = world.ash
    ash.roll()
    world.run()
    await ash.device.saved()
    ash.device.database.room = 0
    world.gm.add(world.copy_of(ash)["id"], "stamina", -5)
    world.run()
    ash.roll([9, 5, 3], fog="4")
    world.run()
    await ash.device.saved()
    ash.store.queue._waiting.clear()
    ash.device.database.room, world.held = 999, []
    await ash.reload()
    assert stamina(ash) == 7
    ash.roll()
    world.run(MINUTE)
    world.choose(ash, Keep.OURS)
    assert (stamina(ash), known_vitals(ash.sheet)["fog_points"]) == (2, 3)
    assert [row.item["number"] for row in world.bree.feed] == [3, 2, 1]
    world.assert_agreed([ash, world.bree])


@pytest.mark.parametrize("skew", [2 * HOUR, -2 * HOUR])
async def test_the_feed_is_in_the_gms_order_whatever_a_players_clock_says(world, skew):
    cole = world.seat("Cole", skew=skew)
    send_call(world, "first")
    for player in [cole] * MAX_FEED + [world.ash, cole, world.bree]:
        player.roll()
        world.run(500)
    send_call(world, "second")
    assert [row.who for row in cole.feed[:4]] == ["GM", "Bree", "Cole", "Ash"]
    assert len(world.ash.owed) == 2
    world.assert_agreed([world.ash, world.bree, cole])


async def test_players_see_each_other_while_the_gm_is_away_and_the_gm_catches_up(world):
    world.gm.set_online(False)
    world.ash.roll()
    world.run()
    assert len(world.bree.feed) == 1
    world.held = []
    world.gm.set_online(True)
    world.run()
    assert len(world.gm.store.all(LOG)) == 1


async def test_a_player_who_missed_a_view_learns_of_it_from_another_player(world):
    stream, world.bree.stream = world.bree.stream, None
    send_call(world, "c")
    world.bree.stream = stream
    world.ash.answer()
    world.run(5000)
    assert len(world.bree.owed) == 1


async def test_more_rolls_than_a_message_takes_all_arrive(world):
    world.ash.set_online(False)
    for _ in range(70):
        world.ash.roll()
    world.ash.set_online(True)
    world.run(MINUTE)
    assert len(world.gm.store.keys(LOG)) == world.bree.feed[0].item["number"] == 70


async def test_a_backlog_that_fills_a_message_waits_for_the_gm_and_spends_no_more(world):
    def roll(times):
        for _ in range(times):
            world.ash.roll()
            world.run()
        return len(world.sent)

    world.gm.set_online(False)
    assert roll(50) == roll(3)
    world.gm.set_online(True)
    world.run(MINUTE)
    assert len(world.gm.store.keys(LOG)) == world.bree.feed[0].item["number"] == 53


async def test_a_roll_that_is_held_back_leaves_a_gap(world, monkeypatch):
    monkeypatch.setattr("ui.state.table.playing.MAX_PENDING", 1)
    world.ash.roll()
    world.run()
    world.ash.set_online(False)
    world.ash.roll()
    world.ash.roll()
    world.ash.set_online(True)
    world.run(MINUTE)
    assert [row.gap for row in world.gm.feed] == ["Ash’s roll 2 has not arrived.", ""]


async def test_a_daily_cap_is_said_and_nothing_is_lost_by_it(world):
    world.refusal = (429, 42908)
    world.ash.roll()
    world.run()
    assert (world.ash.session.trouble, world.ash.undelivered) == (Trouble.CAPPED, 1)
    assert not world.ash.feed[0].delivered
    world.refusal = None
    world.run(11 * MINUTE)
    assert (len(world.gm.feed), world.ash.undelivered) == (1, 0)


async def test_a_newcomer_catches_up_from_one_view(world):
    for _ in range(MAX_FEED + 20):
        world.ash.roll()
        world.run(500)
    world.held, since = [], len(world.sent)
    assert len(world.seat("Cole").feed) == MAX_FEED
    assert len(world.sent) - since <= 6


async def test_a_large_sheet_is_split(world):
    rows = {f"attacks.{n}.low": secrets.token_hex(90) for n in range(1, 50)}
    since = len(world.sent)
    world.ash.do(set_values(world.ash.sheet["id"], rows))
    world.run(5000)
    assert len(world.sent) - since > 1
    assert world.copy_of(world.ash)["values"] == world.ash.sheet["values"]
    since = len(world.sent)
    world.ash.roll()
    world.run()
    assert len(world.sent) - since == 1, "The sheet is not sent again."


async def test_a_table_seats_twelve_and_strangers_cannot_crowd_out_the_seated(world):
    for n in range(10):
        world.seat(f"P{n}")
    late = world.ask("Late")
    with pytest.raises(Refused, match="12 players"):
        world.gm.do(let_in(world.id, late.identity, "", new_secret()))
    for _ in range(3 * STRANGERS_A_MINUTE):
        keys = Keys(crypto, new_secret(), world.gm.identity)
        for text in envelopes.wrap(
            keys, late.table, world.now, from_a_player(late.store, late.table, True, True)
        ):
            world.publish(text)
    world.ash.roll()
    world.run()
    assert len(world.gm.members["join_requests"]) == 12
    assert len(world.gm.table["channel"]["stamps"]) <= 13 + 2 * STRANGERS_A_MINUTE
    assert len(world.gm.feed) == 1


async def test_a_blank_sheet_on_a_new_phone_never_destroys_the_last_copy(world):
    before = world.copy_of(world.ash)
    phone = world.seat("Ash", old_seat=world.ash.seat, values={"kin_bonus": ""})
    assert world.gm.device.values(before["id"]) == before["values"]
    world.choose(phone, Keep.THEIRS)
    (version,) = earlier_versions(world.gm.store, before["id"])
    assert version["sheet"]["values"] == before["values"]


async def test_a_player_keeps_a_clue_that_the_gms_backup_lacks(world):
    backup = await world.gm.device.backup()
    world.gm.submit(Say(world.id, "The butler lies.", [world.ash.seat]))
    world.run()
    await world.restore_gm(backup)
    world.run(MINUTE)
    world.ash.roll()
    world.run()
    assert [row.item["lines"] for row in world.ash.feed] == [[], ["The butler lies."]]
    assert len(world.bree.feed) == 1
