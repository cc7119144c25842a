import base64
import secrets

import pytest

from tests.state.device import Device
from tests.state.making import call, player, ruling, step
from tests.state.table import crypto
from tests.state.table.test_simulation import begin_fight, send_call
from tests.state.table.world import MINUTE, Seat, World
from ui.state.calls.actions import rule_on_answer, save_call
from ui.state.calls.board import Board
from ui.state.fights.reading import Battle
from ui.state.formats.table_records import MAX_FEED, Standing
from ui.state.formats.untrusted import Refused
from ui.state.open_table import open_table
from ui.state.rolling.prepared import Asked
from ui.state.sheets.actions import add_to_vitals, set_values
from ui.state.sheets.reading import vitals
from ui.state.storage.collections import ANSWERS, CALLS, LOG, TABLES
from ui.state.table import envelopes
from ui.state.table.composing import from_the_gm
from ui.state.table.events import Words, write_event
from ui.state.table.feed import told, undelivered
from ui.state.table.hosting import call_at_table, let_in, remove_player, tell_table, turn_away
from ui.state.table.keys import Keys, new_secret
from ui.state.table.playing import asked_of, declare_speed
from ui.state.table.session import STRANGERS_A_MINUTE, Trouble


@pytest.fixture
async def world():
    made = World()
    made.ash, made.bree = made.seat("Ash"), made.seat("Bree")
    return made


async def stored(world):
    return [await seat.device.contents() for seat in world.seats]


async def test_one_who_is_only_invited_reads_nothing(world):
    outsider = world.knock("Eve")
    roll = world.ash.roll()
    world.run()
    assert roll["id"] in world.bree.reads(world.sent)
    assert roll["id"] not in outsider.reads(world.sent)
    world.gm.do(turn_away(world.id, outsider.identity))
    world.run()
    assert outsider.table["standing"] == Standing.TURNED_AWAY


async def test_a_replay_of_the_whole_night_changes_and_sends_nothing(world):
    world.gm.do(turn_away(world.id, world.knock("Eve").identity))
    world.ash.roll()
    world.gm.do(add_to_vitals(world.copy_of(world.ash)["id"], {"stamina": -2}))
    world.run(MINUTE)
    before, sent = await stored(world), list(world.sent)
    for text in sent:
        world.publish(text)
    world.run(MINUTE)
    assert (await stored(world), world.sent) == (before, sent)


async def test_junk_and_a_newer_version_change_nothing_and_stop_nothing(world, monkeypatch):
    table = world.gm.table
    keys, before = Keys(crypto, table["seed"], table["invitation"]["gm"]), await stored(world)
    covered = [keys.seal(keys.cover, junk) for junk in (b"x", bytes(9) + b"\1" + bytes(200))]
    with monkeypatch.context() as later:
        later.setattr(envelopes, "VERSION", 2)
        newer = envelopes.wrap(
            keys, table, world.now, from_the_gm(None, table, [], True, (), False)
        )
    for text in (
        "",
        "é",
        "A" * 5000,
        "{}",
        *(base64.b64encode(c).decode() for c in covered),
        *newer,
    ):
        world.publish(text)
    world.run()
    assert await stored(world) == before
    assert world.ash.session.trouble is Trouble.OUTDATED
    world.ash.roll()
    world.run()
    assert len(told(world.bree.table)) == 1


@pytest.mark.parametrize("claims", ["the GM's key", "its own key"])
async def test_a_player_cannot_speak_as_the_gm(world, claims):
    table = world.ash.table
    keys = Keys(crypto, table["seed"], table["invitation"]["gm"])
    if claims == "the GM's key":
        keys.identity = table["invitation"]["gm"]
    item = {"n": world.now, "after": 0, "event": write_event(Words("Bree dies"))}
    forged = from_the_gm(None, table, [item], False, (), False)
    forged.letter["views"] = [{**table["view"], "verdicts": {"x": "forged"}}]
    for text in envelopes.wrap(keys, table, world.now + 10, forged):
        world.publish(text)
    world.run()
    assert (told(world.bree.table), world.bree.table["view"]["verdicts"]) == ([], {})


async def test_a_player_cannot_answer_for_another(world):
    bree = {"id": world.copy_of(world.bree)["id"], "name": "Bree"}
    made = {**call(step(dl=9), id="c"), "players": [bree]}
    world.gm.do(save_call(made)), world.gm.do(call_at_table(world.id, "c"))
    world.ash.do(set_values(world.ash.sheet["id"], {"notes": "x"}))
    world.run()
    assert (len(asked_of(world.ash.table)), len(asked_of(world.bree.table))) == (0, 1)
    world.ash.roll(asked=Asked(made, 0), player=bree)
    world.run()
    assert world.gm.store.all(ANSWERS) == []
    assert [each["roll"]["player"]["name"] for each in world.gm.store.all(LOG)] == ["Ash"]


async def test_a_call_that_names_a_player_by_name_alone_reaches_them(world):
    world.gm.do(save_call({**call(step(dl=9), id="c"), "players": [player("ash")]}))
    world.gm.do(call_at_table(world.id, "c"))
    world.run()
    world.ash.answer()
    world.run()
    assert Board(world.gm.store, world.gm.store.get(CALLS, "c")).waiting(0) == []


@pytest.mark.parametrize("secret", [False, True])
async def test_a_ruling_reaches_the_feed_unless_its_number_is_secret(world, secret):
    send_call(world, "c", dl=9, secret=secret)
    world.run()
    world.ash.answer()
    world.run()
    (answer,) = world.gm.store.all(ANSWERS)
    world.gm.do(rule_on_answer(answer["id"], {"0": ruling("Success", True, "clever")}))
    world.run()
    assert ("clever" in told(world.bree.table)[0].verdict) != secret


async def test_the_removed_read_nothing_new_and_the_long_absent_get_back_in(world):
    cole = world.seat("Cole")
    cole.set_online(False)
    world.gm.do(remove_player(world.id, world.bree.table["seat"], new_secret()))
    kept, since = world.bree.table, len(world.sent)
    world.run()
    assert world.bree.table["standing"] == Standing.TURNED_AWAY
    world.gm.do(tell_table(world.id, "Bree has gone"))
    world.run()
    away = cole.roll()
    world.restart_relay()
    world.run(MINUTE)
    world.held = []  # weeks pass
    cole.set_online(True)
    world.run()
    world.assert_agreed([world.ash, cole])
    assert away["id"] in world.ash.reads(world.sent)
    opener = envelopes.Opener(Keys(crypto, kept["seed"], kept["invitation"]["gm"]))
    opened = [opener.open(kept, text, lambda identity: True) for text in world.sent[since:]]
    assert [each["letters"] for each in opened if each and each["letters"]] == []


async def test_a_new_device_takes_an_old_seat_with_its_sheet_and_shuts_the_old_one_out(world):
    world.ash.roll(), world.ash.roll()
    world.gm.do(add_to_vitals(world.copy_of(world.ash)["id"], {"stamina": -2}))
    world.run()
    phone = world.seat("Ash", old_seat=world.ash.table["seat"], values={})
    phone.roll()
    world.run()
    assert vitals(phone.sheet)["stamina"].now == 5
    assert told(world.gm.table)[0].event.number == 3
    assert world.ash.table["standing"] == Standing.TURNED_AWAY
    world.assert_agreed([phone, world.bree])


async def test_a_restored_gm_is_heard_and_hears(world):
    backup = await world.gm.device.backup()
    world.gm.do(remove_player(world.id, world.seat("Cole").table["seat"], new_secret()))
    world.gm.do(tell_table(world.id, "Before the loss"))
    world.ash.roll()
    world.run(MINUTE)
    world.gm.session = world.gm.stream = None
    world.gm = Seat(world, Device())
    await world.gm.device.restore(backup)
    assert open_table(world.gm.device.preferences, world.gm.store) is None
    world.restart_relay()
    world.gm.sit()
    world.readmit(world.ash), world.readmit(world.bree)
    world.gm.do(tell_table(world.id, "Back again"))
    roll = world.bree.roll()
    world.run(2 * MINUTE)
    assert "Back again" in [getattr(each.event, "text", "") for each in told(world.ash.table)]
    assert roll["id"] in [each["roll"]["id"] for each in world.gm.store.all(LOG)]
    world.assert_agreed([world.ash, world.bree])


async def test_players_see_each_other_while_the_gm_is_away_and_the_gm_catches_up(world):
    world.gm.set_online(False)
    world.ash.roll()
    world.run()
    assert len(told(world.bree.table)) == 1
    world.held = []
    world.gm.set_online(True)
    world.run()
    assert len(world.gm.store.all(LOG)) == 1


async def test_a_roll_that_is_held_back_leaves_a_gap(world, monkeypatch):
    monkeypatch.setattr("ui.state.table.ledger.MAX_OUTBOX", 1)
    world.ash.roll()
    world.run()
    world.ash.set_online(False)
    world.ash.roll()
    world.ash.roll()
    world.ash.set_online(True)
    world.run(MINUTE)
    assert [each.gap for each in told(world.gm.table)] == ["Ash’s roll 2 has not arrived.", ""]


async def test_a_daily_cap_is_said_and_nothing_is_lost_by_it(world):
    world.refusal = (429, 42908)
    world.ash.roll()
    world.run()
    assert (world.ash.session.trouble, undelivered(world.ash.table)) == (Trouble.CAPPED, 1)
    assert not told(world.ash.table)[0].delivered
    world.refusal = None
    world.run(11 * MINUTE)
    assert (len(told(world.gm.table)), undelivered(world.ash.table)) == (1, 0)


async def test_a_newcomer_catches_up_from_one_snapshot(world):
    for _ in range(MAX_FEED + 20):
        world.ash.roll()
        world.run(500)
    world.held, since = [], len(world.sent)
    cole = world.seat("Cole")
    assert len(told(cole.table)) == MAX_FEED
    assert len(world.sent) - since <= 6


async def test_a_large_sheet_is_split(world):
    rows = {f"attacks.{n}.low": secrets.token_hex(90) for n in range(1, 50)}
    since = len(world.sent)
    world.ash.do(set_values(world.ash.sheet["id"], rows))
    world.run(5000)
    assert len(world.sent) - since > 1
    assert world.copy_of(world.ash)["values"] == world.ash.sheet["values"]


async def test_the_gms_device_judges_an_attack_and_hears_a_declaration(world):
    fight = begin_fight(world, [world.ash, world.bree])
    world.run()
    world.bree.do(declare_speed(world.id, "slow"))
    world.ash.attack(1, [12, 9])
    world.run()
    assert [each.speed for each in Battle.of(world.gm.store, fight).everyone()[-2:]] == [
        "fast",
        "slow",
    ]
    assert told(world.bree.table)[0].verdict == "Ash attacks Ogre 2: Miss."


async def test_a_table_seats_twelve_and_strangers_cannot_crowd_out_the_seated(world):
    for n in range(10):
        world.seat(f"P{n}")
    with pytest.raises(Refused, match="12 players"):
        world.gm.do(let_in(world.id, world.knock("Late").identity, "", new_secret()))
    table, verified = world.ash.table, []
    for _ in range(3 * STRANGERS_A_MINUTE):
        keys = Keys(crypto, new_secret(), table["invitation"]["gm"])
        knock = from_the_gm(None, table, [], True, (), False)._replace(to_the_gm=True)
        knock.letter["knocks"] = [{"name": "Bot", "sheet": "", "has_numbers": False}]
        verified += envelopes.wrap(keys, table, world.now, knock)
    for text in verified:
        world.publish(text)
    world.ash.roll()
    world.run()
    assert len(world.gm.table["knocks"]) == 12
    assert len(world.gm.store.get(TABLES, world.id)["stamps"]) <= 13 + 2 * STRANGERS_A_MINUTE
    assert len(told(world.gm.table)) == 1
