"""Devices and a relay that misbehaves, on a clock that the test turns."""

import heapq
import json
import random
from itertools import count

from rules.catalog import KINDS
from rules.fighting import Side
from tests.state.device import CheckedStore, Device
from tests.state.making import call, step
from tests.state.table import crypto
from ui.state.calls.actions import save_call
from ui.state.channel.by_link import write_link
from ui.state.channel.envelopes import MAX_MESSAGE, Opener
from ui.state.channel.from_players import let_in
from ui.state.channel.pasted import take_links
from ui.state.channel.session import Listen, Post, Session
from ui.state.commands import Aim, Rolls
from ui.state.fights.encounters import add_combatants, create_encounter, start_fight
from ui.state.fights.rounds import choose_first
from ui.state.formats.links import read_link
from ui.state.formats.parts import chat_messages
from ui.state.formats.table_records import GM
from ui.state.formats.view_records import joined
from ui.state.games import sheet_rules
from ui.state.log.beats import beat_text
from ui.state.open_table import is_seated
from ui.state.projection.feed import rolls_shown_at
from ui.state.projection.table import private_part, shared_part, view_at
from ui.state.rolling.draft import Draft
from ui.state.rolling.prepared import PreparedRoll
from ui.state.rolling.throwing import throw
from ui.state.sheets.reading import known_vitals
from ui.state.storage.collections import TABLES
from ui.state.table.characters import choose_version
from ui.state.table.feed import feed_rows, undelivered
from ui.state.table.hosting import call_at_table
from ui.state.table.keys import Keys, identity_of, new_secret, topic_of
from ui.state.table.playing import aim_at, attack_asked, characters_in_play, owed_by, own_characters
from ui.state.table.tables import ask_to_join, start_table
from ui.state.upgrading.loading import finish_loading

HOUR = 3_600_000
MINUTE = 60_000


def as_messages(post, fragment):
    return chat_messages(post, "https://game-master.github.io/dicecall/#", fragment)


class Seat:
    """One device at the table. Its clock is `skew` ahead of the world's."""

    def __init__(self, world, device=None, skew=0):
        self.world, self.device, self.online, self.skew = world, device or Device(), True, skew
        self.stream = self.session = None
        self._wake_at = self.busy_until = 0
        self._use(self.device.database)
        world.seats.append(self)

    def _use(self, database):
        self.store = CheckedStore(database, lambda: self.now, self.device, finish_loading)
        self.device.store = self.store

    @property
    def now(self):
        return self.world.now + self.skew

    @property
    def table(self):
        return self.store.get(TABLES, self.world.id)

    @property
    def members(self):
        return self.table["members"]

    @property
    def seat(self):
        return self.members["seat"]

    @property
    def sheet(self):
        """That of the first character that they play."""
        return self.device.sheet(self.character.sheet) if characters_in_play(self.table) else None

    @property
    def character(self):
        return characters_in_play(self.table)[0]

    @property
    def identity(self):
        return identity_of(crypto, self.members["seed"])

    @property
    def view(self):
        return view_at(self.store, self.table)

    @property
    def feed(self):
        """The latest first."""
        return feed_rows(self.table, self.view)

    @property
    def undelivered(self):
        return len(undelivered(self.table, self.view))

    @property
    def owed(self):
        return [each.asked for each in owed_by(self.table)]

    def do(self, intent):
        change = self.store.do(intent)
        self.poke()
        return change

    def submit(self, command):
        change = self.device.submit(command)
        self.poke()
        return change

    def add(self, sheet_id, vital, amount):
        self.device.add(sheet_id, vital, amount)
        self.poke()

    def sit(self):
        self.stream, self.session = None, Session(self.store, crypto, self.table, self.world.relays)
        self.poke()

    async def reload(self):
        await self.store.queue.settled()
        self._use(self.device.database)
        await self.store.load()
        await self.store.fetch_rolls(rolls_shown_at(self.store, self.world.id))
        self.sit()

    def set_online(self, online):
        self.online, self.stream = online, None
        for relay in self.session.relays:
            relay.stream_failed(self.now)
        self.session.try_again(self.now)
        self.poke()

    def poke(self):
        world = self.world
        while self.session:
            move = self.session.next_move(self.now)
            if isinstance(move, Listen):
                world.listen(self, *move)
            elif isinstance(move, Post):
                world.post(self, move)
            else:
                assert move > self.now
                if not self.now < self._wake_at <= move:
                    self._wake_at = move
                    world.later(move - self.now, self.poke)
                return

    def roll(self, faces=None, asked=None, aim=None, player=None, sheet="", **texts):
        kind = KINDS[asked.step["kind"]] if asked else self.world.kind
        sheet = self.device.sheet(sheet) or self.sheet
        draft = Draft.blank(kind).with_texts(sheet["id"] if sheet else "", texts)
        new = throw(PreparedRoll(self.store, draft, sheet, asked), faces, player=player)
        self.submit(Rolls([new], aim or Aim()))
        return new["roll"]

    def answer(self, faces=None, **texts):
        owed = owed_by(self.table)[0]
        return self.roll(faces, owed.asked, sheet=owed.sheet, **texts)

    def attack(self, place=0, faces=None, sheet="", **texts):
        (fight,), asked = self.view["fights"], attack_asked(KINDS[f"{self.world.game}.attack"], [])
        own = (each.player["id"] for each in own_characters(self.table) if each.sheet == sheet)
        character = next(own, "") if sheet else self.character.player["id"]
        aim = aim_at(fight, character, fight["foes"][place % len(fight["foes"])])
        return self.roll(faces, asked, aim, sheet=sheet, **texts)

    def link(self, only_for=""):
        """Sends the table's link, and returns its fragment."""
        link = write_link(self.store, crypto, self.world.id, as_messages, only_for)
        self.do(link.sent)
        self.post, self.messages = link.post, as_messages(link.post, link.fragment)
        return link.fragment

    async def paste(self, *fragments):
        """Returns what it is told."""
        lines = await take_links(self.store, crypto, self.table, list(map(read_link, fragments)))
        self.poke()
        return " ".join(lines)

    def opens(self, messages, table=None):
        """All that this device's keys can open."""
        table = table or self.table
        opener = Opener(Keys(crypto, table["members"]["seed"], table["invitation"]["gm"]))
        return list(filter(None, (opener.open(table, each, lambda who: True) for each in messages)))

    def reads(self, messages, table=None):
        return json.dumps(self.opens(messages, table), ensure_ascii=False)


def as_shown(view):
    feed = [item | {"step": 0, "hour": 0} for item in view["feed"]]
    seats = {key: seat | {"hour": 0} for key, seat in view["seats"].items()}
    return seats, view["calls"], view["passed"], view["proposed"], view["fights"], feed


class World:
    relays = ("relay",)

    def __init__(self, seed=0, game="foglands", skew=0):
        self.chance, self.game, self.now = random.Random(seed), game, 1_800_000_000_000
        self.kind = KINDS["foglands.skill" if game == "foglands" else "pathways.challenge"]
        self.seats, self.held, self.sent, self.faults, self.refusal = [], [], [], 0.0, None
        self.backlog_gap = 0  # between the messages of a backlog, on a slow connection
        self._agenda, self._order = [], count()
        self.gm, secret = Seat(self, skew=skew), new_secret()
        self.invitation = {
            "gm": identity_of(crypto, secret),
            "name": "Night",
            "game": game,
            "live": True,
        }
        self.id = topic_of(self.invitation["gm"])
        self.gm.store.do(start_table(self.invitation, secret, new_secret(), "gm"))
        self.gm.sit()
        self.later(45_000, self._keep_alive)

    def later(self, wait, command):
        heapq.heappush(self._agenda, (self.now + wait, next(self._order), command))

    def run(self, time=3000):
        end = self.now + time
        while self._agenda[0][0] <= end:
            self.now, _, command = heapq.heappop(self._agenda)
            command()
        self.now = end

    def _fails(self):
        return self.chance.random() < self.faults

    def _keep_alive(self):
        for seat in (each for each in self.seats if each.stream):
            seat.session.relays[0].stream_lives(seat.now)
        self.later(45_000, self._keep_alive)

    def _tell(self, seat, wait, report):
        session, stream = seat.session, seat.stream

        def tell():
            if (seat.session, seat.stream) == (session, stream):
                report(session)
                seat.poke()

        self.later(wait, tell)

    def listen(self, seat, relay, since):
        seat.stream = None
        if not seat.online or self._fails():
            self._tell(seat, 20, lambda session: relay.stream_failed(seat.now))
            return
        seat.stream, ids = object(), [key for key, _ in self.held]
        backlog = self.held[ids.index(since) + 1 if since in ids else 0 :]
        self._tell(seat, 10, lambda session: relay.stream_opened(seat.now))
        batches = [[each] for each in backlog] if self.backlog_gap else [backlog]
        for n, batch in enumerate(batches):
            wait = 11 + n * self.backlog_gap
            self._tell(
                seat, wait, lambda session, batch=batch: session.hear(relay, batch, seat.now)
            )
        seat.busy_until = self.now + 11 + len(batches) * self.backlog_gap

    def publish(self, text):
        message = (f"m{next(self._order)}", text)
        self.held.append(message)
        for seat in (each for each in self.seats if each.stream):
            for _ in range(0 if self._fails() else 1 + self._fails()):  # dropped, or repeated
                wait = self.chance.randrange(20, 4000) if self._fails() else 20
                wait = max(wait, seat.busy_until - self.now)  # a stream keeps its order
                self._tell(
                    seat,
                    wait,
                    lambda session, seat=seat: session.hear(session.relays[0], [message], seat.now),
                )

    def post(self, seat, post):
        text = post.text
        assert len(text) <= MAX_MESSAGE
        session, answer, wait = seat.session, (200, 0), 10
        if not seat.online or self.refusal or self._fails():
            answer = self.refusal or self.chance.choice([(0, 0), (429, 42901), (502, 0)])
        else:
            self.sent.append(text)
            if not self._fails():  # or it is accepted and lost
                self.publish(text)
            if self._fails():  # it hangs, though it has passed the message on
                answer, wait = (0, 0), 10_000

        def answered():
            session.posted(post, *answer, seat.now)
            seat.poke()

        self.later(wait, answered)

    def restart_relay(self):
        self.held = []
        for seat in (each for each in self.seats if each.stream):
            seat.set_online(True)

    def ask(self, name, values=None, skew=0, key="", live=True):
        seat, key = Seat(self, skew=skew), key or f"own-{len(self.seats)}"
        values = dict(sheet_rules(self.game).example().values) if values is None else values
        seat.device.keep(self.game, name, values, id=key)
        seat.store.do(ask_to_join(self.invitation, new_secret(), name, key, name))
        if live:
            seat.sit()
            self.run()
        return seat

    async def seat_by_link(self, name, values=None, skew=0, key=""):
        seat = self.ask(name, values, skew, key, live=False)
        await self.gm.paste(seat.link())
        self.gm.do(let_in(self.id, seat.identity, "", new_secret()))
        await seat.paste(self.gm.link())
        assert is_seated(seat.table)
        return seat

    def let_in(self, seat, old_seat=""):
        self.gm.do(let_in(self.id, seat.identity, old_seat, new_secret()))
        self.run()
        assert is_seated(seat.table)
        return seat

    def seat(self, name, old_seat="", values=None, skew=0, key=""):
        return self.let_in(self.ask(name, values, skew, key), old_seat)

    def choose(self, player, keep):
        """Between the GM's version of their character and their own."""
        self.gm.do(choose_version(self.id, player.seat, player.character.key, keep))
        self.run()

    async def restore_gm(self, backup, skew=0):
        """On a new device, with nothing left on the relay."""
        self.gm.session = self.gm.stream = None
        self.seats.remove(self.gm)
        self.gm = Seat(self, skew=skew)
        await self.gm.device.restore(backup)
        self.restart_relay()
        await self.gm.reload()

    def copy_of(self, player):
        return self.gm.device.sheet(player.character.player["id"])

    def told_to(self, player):
        view = self.gm.view
        return joined(shared_part(view), private_part(view, player.seat))

    def is_agreed(self, player):
        same_vitals = known_vitals(player.sheet) == known_vitals(self.copy_of(player))
        return same_vitals and as_shown(player.view) == as_shown(self.told_to(player))

    def assert_agreed(self, players):
        for player in players:
            assert player.seat not in ("", GM) and is_seated(player.table)
            assert as_shown(player.view) == as_shown(self.told_to(player))
            assert known_vitals(player.sheet) == known_vitals(self.copy_of(player))


OGRE = {"full_health": "863", "dls.1.dl": "757", "dls.2.dl": "9", "dls.2.threat": "attack"}
OGRE |= {"dls.2.damage": "1", "notes": "It fears fire"}
PATHWAYS_OGRE = {"full_health": "863", "defense": "8", "attacks.1.name": "Club"}
PATHWAYS_OGRE |= {"attacks.1.base": "5", "attacks.1.range": "ranged", "attacks.1.damage": "1d2"}


def begin_fight(world, players, foes=3):
    gm = world.gm
    encounter, ogre = (
        gm.do(create_encounter(world.game)).id,
        gm.device.creature(world.game, "Ogre", OGRE if world.game == "foglands" else PATHWAYS_OGRE),
    )
    gm.do(add_combatants(encounter, Side.FOES, ogre, "", foes))
    fight = gm.do(start_fight(encounter, [world.copy_of(each)["id"] for each in players])).id
    gm.do(choose_first(fight, Side.PARTY, False))
    world.run()
    return fight


def send_call(world, key, steps=1, **fields):
    skill = "Detection" if world.game == "foglands" else "Climb"
    asked = [step(world.kind.id, allowed={"skill": [skill]}, **fields)] * steps
    world.gm.do(save_call(call(*asked, id=key)))
    world.gm.do(call_at_table(world.id, key))
    world.run()


def told(rows):
    """Every line and beat of these rows, as text."""
    beats = (beat_text(each) for row in rows for each in row.item["beats"] if each["headline"])
    return [*(line for row in rows for line in row.item["lines"]), *beats]
