"""Devices and a relay that misbehaves, on a clock that the test turns."""

import heapq
import json
import random
from itertools import count

from rules.catalog import KINDS
from tests.state.device import Device
from tests.state.table import crypto
from ui.state.formats.table_records import GM, Standing
from ui.state.rolling.draft import Draft
from ui.state.rolling.prepared import PreparedRoll
from ui.state.rolling.throwing import throw
from ui.state.sheets.reading import vitals
from ui.state.storage.collections import TABLES
from ui.state.storage.store import Store
from ui.state.table.envelopes import MAX_MESSAGE, Opener
from ui.state.table.hosting import let_in
from ui.state.table.keys import Keys, identity_of, new_secret, topic_of
from ui.state.table.ledger import feed
from ui.state.table.playing import asked_of, attack_asked, own_player, roll_at_table
from ui.state.table.session import Listen, Post, Session
from ui.state.table.tables import ask_to_join, start_table

MINUTE = 60_000


class Seat:
    """One device at the table."""

    def __init__(self, world, device=None):
        self.world, self.device, self.online = world, device or Device(), True
        self.stream = self.session = None
        self._wake_at = self.busy_until = 0
        self._use(self.device.database)
        world.seats.append(self)

    def _use(self, database):
        self.store = self.device.store = Store(database, lambda: self.world.now, self.device)

    @property
    def table(self):
        return self.store.get(TABLES, self.world.id)

    @property
    def sheet(self):
        return self.device.sheet(self.table["sheet"])

    @property
    def identity(self):
        return identity_of(crypto, self.table["seed"])

    def do(self, intent):
        change = self.store.do(intent)
        self.poke()
        return change

    def sit(self):
        self.stream, self.session = None, Session(self.store, crypto, self.table)
        self.poke()

    async def reload(self):
        await self.store.queue.settled()
        self._use(self.device.database)
        await self.store.load()
        self.sit()

    def set_online(self, online):
        self.online, self.stream = online, None
        self.session.stream_failed(self.world.now)
        self.session.try_again(self.world.now)
        self.poke()

    def poke(self):
        world = self.world
        while self.session:
            move = self.session.next_move(world.now)
            if isinstance(move, Listen):
                world.listen(self, move.since)
            elif isinstance(move, Post):
                world.post(self, move.text)
            else:
                assert move > world.now
                if not world.now < self._wake_at <= move:
                    self._wake_at = move
                    world.later(move - world.now, self.poke)
                return

    def roll(self, faces=None, asked=None, foe="", player=None):
        kind = KINDS[asked.step["kind"]] if asked else self.world.kind
        thrown = throw(
            PreparedRoll(self.store, Draft.blank(kind), self.sheet, asked), faces, player=player
        )
        self.do(roll_at_table(self.world.id, [thrown], foe))
        return thrown["roll"]

    def answer(self, faces=None):
        asked, player = asked_of(self.table)[0]
        return self.roll(faces, asked, player=player)

    def attack(self, place=0, faces=None):
        foes = self.table["view"]["fights"][0]["foes"]
        asked = attack_asked(KINDS[f"{self.world.game}.attack"], [])
        return self.roll(faces, asked, foes[place % len(foes)]["id"], own_player(self.table))

    def reads(self, messages, table=None):
        """All that this device's keys can open, as text."""
        table = table or self.table
        opener = Opener(Keys(crypto, table["seed"], table["invitation"]["gm"]))
        opened = (opener.open(table, text, lambda identity: True) for text in messages)
        return json.dumps([each for each in opened if each], ensure_ascii=False)


class World:
    def __init__(self, seed=0, game="foglands"):
        self.chance, self.game, self.now = random.Random(seed), game, 1_800_000_000_000
        self.kind = KINDS["foglands.skill" if game == "foglands" else "pathways.challenge"]
        self.seats, self.held, self.sent, self.faults, self.refusal = [], [], [], 0.0, None
        self.backlog_gap = 0  # between the messages of a backlog, on a slow connection
        self._agenda, self._order = [], count()
        self.gm, secret = Seat(self), new_secret()
        self.invitation = {"gm": identity_of(crypto, secret), "name": "Night", "game": game}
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
            seat.session.stream_lives(self.now)
        self.later(45_000, self._keep_alive)

    def _tell(self, seat, wait, report):
        session, stream = seat.session, seat.stream

        def tell():
            if (seat.session, seat.stream) == (session, stream):
                report(session)
                seat.poke()

        self.later(wait, tell)

    def listen(self, seat, since):
        seat.stream = None
        if not seat.online or self._fails():
            self._tell(seat, 20, lambda session: session.stream_failed(self.now))
            return
        seat.stream, ids = object(), [key for key, _ in self.held]
        backlog = self.held[ids.index(since) + 1 if since in ids else 0 :]
        self._tell(seat, 10, lambda session: session.stream_opened(self.now))
        batches = [[each] for each in backlog] if self.backlog_gap else [backlog]
        for n, batch in enumerate(batches):
            wait = 11 + n * self.backlog_gap
            self._tell(seat, wait, lambda session, batch=batch: session.hear(batch, self.now))
        seat.busy_until = self.now + 11 + len(batches) * self.backlog_gap

    def publish(self, text):
        message = (f"m{next(self._order)}", text)
        self.held.append(message)
        for seat in (each for each in self.seats if each.stream):
            for _ in range(0 if self._fails() else 1 + self._fails()):  # dropped, or repeated
                wait = self.chance.randrange(20, 4000) if self._fails() else 20
                wait = max(wait, seat.busy_until - self.now)  # a stream keeps its order
                self._tell(seat, wait, lambda session: session.hear([message], self.now))

    def post(self, seat, text):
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
            session.posted(text, *answer, self.now)
            seat.poke()

        self.later(wait, answered)

    def restart_relay(self):
        self.held = []
        for seat in (each for each in self.seats if each.stream):
            seat.set_online(True)

    def knock(self, name, values=None):
        seat = Seat(self)
        sheet = seat.device.example(self.game) if values is None else ""
        if sheet:
            record = {**seat.device.sheet(sheet), "name": name}
            sheet = seat.device.keep(self.game, name, record["values"], id=f"own-{len(self.seats)}")
        else:
            sheet = seat.device.keep(self.game, name, values, id=f"own-{len(self.seats)}")
        seat.store.do(ask_to_join(self.invitation, new_secret(), name, sheet, name))
        seat.sit()
        self.run()
        return seat

    def seat(self, name, old_seat="", values=None):
        seat = self.knock(name, values)
        self.gm.do(let_in(self.id, seat.identity, old_seat, new_secret()))
        self.run()
        assert seat.table["standing"] == Standing.SEATED
        return seat

    async def restore_gm(self, backup):
        self.gm.session = self.gm.stream = None
        self.gm = Seat(self)
        await self.gm.device.restore(backup)
        self.restart_relay()
        self.gm.sit()

    def readmit(self, seat):
        old = seat.table["seat"]
        seat.roll()
        self.run(MINUTE)
        seat.do(ask_to_join(self.invitation, "", seat.table["name"], seat.table["sheet"], "it"))
        self.run()
        self.gm.do(let_in(self.id, seat.identity, old, new_secret()))
        self.run()

    def copy_of(self, player):
        return self.gm.device.sheet(self.gm.table["seats"][player.table["seat"]]["sheet"])

    def assert_agreed(self, players):
        gms = self.gm.table
        for player in players:
            assert player.table["seat"] not in ("", GM)
            assert feed(player.table) == feed(gms)
            assert player.table["view"] == gms["view"]
            assert vitals(player.sheet) == vitals(self.copy_of(player))
