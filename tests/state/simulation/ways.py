"""The ways for a GM and their players to be in touch. Each has the same few methods."""

import base64
import random

from rules.binding import Option
from rules.catalog import KINDS
from tests.state.chats import Reader
from tests.state.device import Device
from tests.state.table import crypto
from tests.state.table.world import HOUR, MINUTE, Seat, World
from ui.state.calls.answering import steps_for
from ui.state.calls.board import Board
from ui.state.channel.by_link import has_news
from ui.state.channel.envelopes import Opener, with_sender
from ui.state.commands import Act, Aim, Attacks, Propose, Rolls, Say, new_attack
from ui.state.fights.asking import asked_by, attack_request, prepare
from ui.state.fights.deeds import offer_deed
from ui.state.fights.editor import fight_action
from ui.state.formats.links import call_link, read_link, rolls_link
from ui.state.games import sheet_rules
from ui.state.play.inbox import sort_links
from ui.state.projection.rolls import (
    project_call,
    project_results,
    results_lines,
    said_lines,
)
from ui.state.rolling.draft import Draft
from ui.state.rolling.prepared import Asked, PreparedRoll
from ui.state.rolling.throwing import throw
from ui.state.sheets.reading import known_vitals, player_of
from ui.state.storage.collections import LOG
from ui.state.table.hosting import call_at_table, show_results
from ui.state.table.keys import Keys
from ui.state.table.playing import aim_at, attack_asked


@fight_action
def offer_for_a_player(fight, actor, targets, deed):
    offer_deed(fight, fight.get(actor), targets, deed)


NAMES = ("Ash", "Bree", "Cole")
SKEWS = dict(zip(NAMES, (2 * HOUR, -3 * HOUR, 0), strict=True))


def give_sheet(device, game, name):
    return device.keep(game, name, sheet_rules(game).example().values, id=name)


def roll_for(device, name, asked, texts, skill=""):
    draft = Draft.blank(KINDS[asked.step["kind"]]).with_texts(name, texts)
    draft = draft.with_pick(name, "skill", Option(skill)) if skill else draft
    return throw(PreparedRoll(device.store, draft, device.sheet(name), asked))


class ByTaps:
    """Everything is done on the GM's device.

    A player's roll is made in two parts: the method rolls it, and what it returns hands it in.
    """

    def __init__(self, game, seed):
        self.game, self.chance, self.gm = game, random.Random(seed), Device()
        for name in NAMES:
            give_sheet(self.gm, game, name)

    def send_call(self, call, only_to=""):
        pass

    def show_results(self, call):
        pass

    def say(self, name, text):
        pass

    async def act(self, who, fight, targets, deed):
        """With no table, they say it and the GM enters it."""
        self.gm.do(offer_for_a_player(fight.id, who.id, targets, deed))

    def _decide(self, call, decision):
        (request,) = Board(self.gm.store, call).proposals()
        self.gm.submit(decision._replace(request=request["id"]))

    async def propose(self, name, call, skill, how, decision):
        """For the call's first step, which is then rolled."""
        asked = Asked(call["steps"][0], {}, True, how)
        self.gm.submit(Rolls([roll_for(self.gm, name, asked, {}, skill)]))
        self._decide(call, decision)

    def _later(self, command):
        async def hand_in():
            self.gm.submit(command)

        return hand_in

    def answer_call(self, name, call, place, texts):
        return self._later(Rolls([roll_for(self.gm, name, Asked(call["steps"][place], {}), texts)]))

    def answer_request(self, name, fight, request, texts):
        return self._later(Rolls([roll_for(self.gm, name, asked_by(fight, request), texts)]))

    def attack(self, name, fight, foe, texts):
        who = fight.playing(player_of(self.gm.sheet(name)))
        offers = [
            k for k, o in fight.reactions().items() if (o.reactor, o.against) == (who.id, foe.id)
        ]
        attack = new_attack(who.id, foe.id, who.move().key, reaction="".join(offers[:1]))
        draft = Draft.blank(who.move().kind).with_texts(name, texts)
        roll = throw(prepare(fight, attack_request(fight, "new", attack, who.move()), draft))
        return self._later(Attacks(fight.id, [{"attack": attack, "rolls": [roll]}]))

    async def settle(self):
        """Lets everything that was sent arrive."""

    async def restore_gm(self, backup):
        self.gm = Device()
        self.gm.now -= 5 * HOUR
        await self.gm.restore(backup)

    def sent_to(self, name):
        """All that this player's device could decode."""
        return []


class ByLinks(ByTaps):
    """Calls go through a chat, from which the GM pastes old links too. Fights are said aloud."""

    def __init__(self, game, seed):
        super().__init__(game, seed)
        self.phones, self.chat, self.from_the_gm = {name: Device() for name in NAMES}, [], []
        self.direct = {name: [] for name in NAMES}
        for name, phone in self.phones.items():
            phone.now += SKEWS[name]
            give_sheet(phone, game, name)

    def _open(self, shared):
        self.from_the_gm.append(opened := read_link(call_link(shared)).call)
        return opened

    def _share(self, name, new):
        phone = self.phones[name]
        link = rolls_link(project_results(phone.store, [phone.log(new)]).rolls)

        async def paste():
            old = self.chance.sample(self.chat, min(len(self.chat), 3))
            assert not (await sort_links(self.gm.store, [*old, link, link])).problems
            self.chat.append(link)

        return paste

    def show_results(self, call):
        board = Board(self.gm.store, call)
        entries = [each.entry for answers in board.steps for each in answers]
        self.from_the_gm += [results_lines(board), project_results(self.gm.store, entries)]

    def answer_call(self, name, call, place, texts):
        opened = self._open(project_call(call))
        assert place in steps_for(opened, player_of(self.phones[name].sheet(name)))
        return self._share(
            name, roll_for(self.phones[name], name, Asked(opened["steps"][place], {}), texts)
        )

    async def propose(self, name, call, skill, how, decision):
        """A call for one player goes to them alone, and they roll at once."""
        self.direct[name].append(opened := read_link(call_link(project_call(call))).call)
        asked = Asked(opened["steps"][0], {}, True, how)
        await self._share(name, roll_for(self.phones[name], name, asked, {}, skill))()
        self._decide(call, decision)

    def say(self, name, text):
        self.direct[name].append(said_lines(None, text))

    async def settle(self):
        if self.chance.random() < 0.2:
            self.gm = await self.gm.reopened()
        await sort_links(self.gm.store, self.chance.sample(self.chat, min(len(self.chat), 2)))

    async def restore_gm(self, backup):
        await super().restore_gm(backup)
        await self.gm.store.fetch_rolls([key async for key, _ in self.gm.store.scan(LOG.name)])

    def sent_to(self, name):
        return [self.from_the_gm, self.direct[name]]


class ByRelay(ByTaps):
    """The relay drops, repeats, delays, refuses, hangs and forgets, and devices come and go."""

    def __init__(self, game, seed):
        self.game, self.world = game, World(seed, game, skew=HOUR)
        self.chance = self.world.chance
        for name in NAMES:
            give_sheet(self.gm, game, name)
        self.seats = {name: self.world.seat(name, skew=SKEWS[name], key=name) for name in NAMES}
        self.outsider = self.world.ask("Eve")
        self._tables = {name: {} for name in NAMES}  # with each key that they were ever given

    @property
    def gm(self):
        return self.world.gm.device

    def send_call(self, call, only_to=""):
        self.gm.do(call_at_table(self.world.id, call["id"]))

    def show_results(self, call):
        self.gm.do(show_results(self.world.id, call["id"]))

    def say(self, name, text):
        self.gm.submit(Say(self.world.id, text, [self.seats[name].seat]))

    async def propose(self, name, call, skill, how, decision):
        """It is agreed first, and rolled afterwards."""
        seat = self.seats[name]
        (ticket,) = (a.step["id"] for a in seat.owed if a.step["id"].startswith(call["id"] + "."))
        seat.submit(Propose(ticket, {"skill": skill}, how))
        await self.settle()
        self._decide(call, decision)
        await self.settle()
        await self.answer_call(name, call, 0, {})()

    async def act(self, who, fight, targets, deed):
        seen = [f"{fight.id}.{key}" for key in targets]
        self.seats[who.name].submit(Act(fight.id, seen, deed, who.name, fight.record["round"]))
        await self.settle()

    def _send(self, name, new, aim=None):
        async def hand_in():
            self.seats[name].submit(Rolls([new], aim or Aim()))
            await self.settle()

        return hand_in

    def _answer(self, name, key, texts):
        (asked,) = (each for each in self.seats[name].owed if each.step["id"].startswith(key))
        return self._send(name, roll_for(self.seats[name].device, name, asked, texts))

    def answer_call(self, name, call, place, texts):
        return self._answer(name, call["steps"][place]["id"], texts)

    def answer_request(self, name, fight, request, texts):
        return self._answer(name, request["id"], texts)

    def attack(self, name, fight, foe, texts):
        seat, asked = self.seats[name], attack_asked(KINDS[f"{self.game}.attack"], [])
        new = roll_for(seat.device, name, asked, texts)
        (seen,) = (each for each in seat.view["fights"][0]["foes"] if each["name"] == foe.name)
        return self._send(name, new, aim_at(seat.view["fights"][0], name, seen))

    async def _trouble(self):
        world, seat = self.world, self.chance.choice([self.world.gm, *self.seats.values()])
        match self.chance.randrange(8):
            case 0:
                await seat.reload()
            case 1:
                seat.set_online(False)
                world.run(4000)
                seat.set_online(True)
            case 2:
                world.restart_relay()
            case 3:
                world.publish(base64.b64encode(self.chance.randbytes(200)).decode())

    async def settle(self):
        world, world.faults = self.world, 0.12
        world.gm.poke()
        await self._trouble()
        world.run(10_000)
        world.faults = 0
        if not all(map(world.is_agreed, self.seats.values())):
            world.run(70_000)
            if not all(map(world.is_agreed, self.seats.values())):
                await world.gm.reload()  # a dropped message with none after it waits for one
                world.run(70_000)
        world.assert_agreed(self.seats.values())
        for name, seat in self.seats.items():
            self._tables[name][seat.members["seed"], seat.members["key"]] = seat.table

    async def restore_gm(self, backup):
        await self.world.restore_gm(backup, skew=-4 * HOUR)
        self.world.run(60_000)

    def sent_to(self, name):
        """With every key that their device has ever held."""
        tables = self._tables[name].values()
        return [self.seats[name].opens(self.world.sent, table) for table in tables]


class ByTableLinks(ByRelay):
    """A table with no relay. Some links never arrive, and old ones come along with the new."""

    def __init__(self, game, seed):
        self.game, self.world = game, World(seed, game, skew=HOUR)
        self.chance, self.seats, self.chat, self.from_the_gm = self.world.chance, {}, [], []
        self.world.gm.session = self.world.gm.stream = None
        self.posts = []
        for name in NAMES:
            give_sheet(self.gm, game, name)

    def _with_old_ones(self, links, new):
        pasted = [*self.chance.sample(links, min(len(links), 1)), *new]
        links += new
        return self.chance.sample(pasted, len(pasted))

    def _through_the_chat(self, sender):
        """Its next link, as it comes out of the chat again."""
        link = sender.link()
        assert Reader().takes(sender.messages, self.chance) == [link]
        self.posts.append(sender.post)
        return link

    async def settle(self):
        world, gm = self.world, self.world.gm
        for name in NAMES[len(self.seats) :]:
            self.seats[name] = await world.seat_by_link(name, skew=SKEWS[name], key=name)
        world.run(MINUTE)
        while True:
            due = [each for each in self.seats.values() if has_news(each.store, each.table)]
            arriving = [
                link
                for each in due
                if (link := self._through_the_chat(each)) and self.chance.random() < 0.9
            ]
            if arriving:
                await gm.paste(*self._with_old_ones(self.chat, arriving))
            if not (due or has_news(gm.store, gm.table)):
                break
            for _ in range(self.chance.choice([1, 1, 2])):  # they skip the first of two
                link = self._through_the_chat(gm)
            for seat in self.seats.values():
                await seat.paste(*self._with_old_ones(self.from_the_gm, [link]))
        for seat in self.seats.values():
            assert known_vitals(seat.sheet) == known_vitals(world.copy_of(seat))

    async def restore_gm(self, backup):
        self.world.gm = Seat(self.world, skew=-4 * HOUR)
        await self.gm.restore(backup)
        await self.gm.store.fetch_rolls([key async for key, _ in self.gm.store.scan(LOG.name)])
        await self.settle()

    def sent_to(self, name):
        """Every link in the chat, whoever it is from."""
        seat, gm = self.seats[name], self.world.invitation["gm"]
        opener = Opener(Keys(crypto, seat.members["seed"], gm))
        packets = [with_sender(read_link(each).packet, gm) for each in set(self.from_the_gm)]
        packets += [read_link(each).packet for each in self.chat]
        return [self.posts, [opener.open_link(seat.table, packet) for packet in packets]]
