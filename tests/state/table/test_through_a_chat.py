"""A table's links as messages in a chat: their size, their story, and that no word is lost."""

import random

import pytest

from rules.fighting import Side
from tests.state.chats import Reader, by_email, cut_short, prose, tapped
from tests.state.table.world import HOUR, World, begin_fight, send_call, told
from ui.state.channel.by_link import has_news, lacks_something
from ui.state.channel.from_players import let_in
from ui.state.channel.gms_link import needing_a_catch_up
from ui.state.commands import Attacks, Say
from ui.state.fights import harm
from ui.state.fights.reading import FightReader
from ui.state.fights.rounds import end_fight, next_phase
from ui.state.fights.throwing import joint_attacks, roll_attacks
from ui.state.fights.undoing import step_to_undo, undo_step
from ui.state.formats.finding import find_links
from ui.state.formats.ids import random_id
from ui.state.formats.links import read_link
from ui.state.formats.parts import length
from ui.state.formats.untrusted import Refused
from ui.state.sheets.actions import set_values
from ui.state.sheets.reading import known_vitals
from ui.state.storage.collections import LOG
from ui.state.table.hosting import show_results
from ui.state.table.keys import new_secret
from ui.state.table.seats import turn_away

NAMES = ["Isolde", "Brakka", "Cole Thornwood", "Wren", "Tam", "Mira"]
NAMES += ["Oskar", "Dagny", "Quin", "Zed", "Moss", "Bram"]
WEEK = 7 * 24 * HOUR


class Chat(World):
    def __init__(self, game="foglands", seed=0):
        super().__init__(seed, game)
        self.gm.session = self.gm.stream = None
        self.players, self._readers = [], {}

    async def fill(self, count):
        self.players = [await self.seat_by_link(name, key=random_id()) for name in NAMES[:count]]
        await self.replies()
        return self

    async def deliver(self, sender, reader):
        links = self._readers.setdefault(reader, Reader()).takes(sender.messages, self.chance)
        return await reader.paste(*links)

    async def send(self, to=None, only_for=""):
        self.run(self.chance.randrange(60_000))
        self.gm.link(only_for)
        for player in self.players if to is None else to:
            await self.deliver(self.gm, player)
        return self.gm.messages

    async def replies(self, players=None):
        self.run(60_000)
        for player in self.players if players is None else players:
            self.run(self.chance.randrange(60_000))
            player.link()
            await self.deliver(player, self.gm)

    def say(self, text, *players):
        self.gm.submit(Say(self.id, text, [each.seat for each in players]))


@pytest.mark.parametrize(("game", "target"), [("foglands", "dl"), ("pathways", "rating")])
async def test_a_call_and_its_results_each_fit_a_thousand_characters(game, target):
    chat = await Chat(game).fill(4)
    send_call(chat, random_id(), **{target: 9})
    (call,) = await chat.send()
    for player in chat.players:
        chat.run(chat.chance.randrange(60_000))
        player.answer()
    await chat.replies()
    (results,) = await chat.send()
    print(game, length(call), length(results))
    assert max(length(call), length(results)) <= 1000
    assert all(name in results for name in NAMES[:4])
    assert all(len([e for e in p.feed if e.item["number"]]) == 4 for p in chat.players)


@pytest.mark.parametrize("game", ["foglands", "pathways"])
@pytest.mark.parametrize(("players", "foes", "most"), [(4, 8, 1), (12, 20, 3)])
async def test_a_round_fits_its_messages(unrehearsed, game, players, foes, most):
    chat = await Chat(game).fill(players)
    gm, fight, sizes = chat.gm, begin_fight(chat, chat.players, foes), []

    async def exchange(deed):
        sizes.append(list(map(length, await chat.send())))
        for player in chat.players:
            deed(player)
        await chat.replies()
        gm.do(harm.apply_all_hits(fight))

    def onward():
        for _ in range(2 if game == "foglands" else 1):
            now = FightReader.of(gm.store, fight).record
            gm.do(next_phase(fight, now["round"], now["phase"]))

    for _ in range(2):
        await exchange(lambda player: player.attack(chat.players.index(player)))
        onward()
        reader = FightReader.of(gm.store, fight)
        attacks = list(joint_attacks(reader, Side.FOES).values())
        gm.submit(Attacks(fight, roll_attacks(reader, attacks)))
        if game == "foglands":
            await exchange(lambda player: [player.answer([2, 2]) for _ in player.owed])
        gm.do(harm.apply_all_hits(fight))
        onward()
    sizes.append(list(map(length, await chat.send())))
    print(game, players, sizes)
    assert max(map(len, sizes)) <= most
    assert all(known_vitals(p.sheet) == known_vitals(chat.copy_of(p)) for p in chat.players)


@pytest.mark.parametrize("seed", range(3))
async def test_every_line_reaches_its_readers_whichever_links_they_skip(unrehearsed, seed):
    chat, chance, meant = await Chat(seed=seed).fill(4), random.Random(seed), {}
    for _ in range(25):
        readers = chance.sample(chat.players, chance.choice([0, 0, 1, 3]))
        meant[text := prose(chance, chance.choice([30, 335]))] = readers or chat.players
        chat.say(text, *readers)
        here = [each for each in chat.players if chance.random() < 0.4]
        await chat.send(here)
        for player in here * 2:
            player.roll()
        await chat.replies(here)
        chat.now += chance.choice([0, 0, WEEK // 2])
    await chat.send()
    for seat in needing_a_catch_up(chat.gm.store, chat.gm.table):
        await chat.send([each for each in chat.players if each.seat == seat], seat)
    for player in chat.players:
        lines = set(told(player.feed))
        assert {text for text, to in meant.items() if player in to} == lines & meant.keys()


async def test_words_leave_the_links_once_their_readers_have_them():
    chat, sizes = await Chat().fill(6), []
    for _ in range(5):
        chat.say(prose(chat.chance, 400), *chat.players[:5])
        sizes.append(sum(map(length, await chat.send())))
        await chat.replies()
    assert max(sizes[1:]) <= sizes[0]
    assert length(*await chat.send()) < 700


async def test_someone_who_stays_away_gets_a_catch_up_and_nobody_elses_links_grow():
    chat, sizes, lines = await Chat().fill(3), [], []
    *regulars, away = chat.players
    for _ in range(8):
        chat.now += WEEK
        lines.append(prose(chat.chance, 300))
        chat.say(lines[-1])
        chat.gm.add(chat.copy_of(away)["id"], "experience", 1)
        sizes.append(sum(map(length, await chat.send(regulars))))
        await chat.replies(regulars)
    assert sizes[-1] <= sizes[0] + 50
    assert needing_a_catch_up(chat.gm.store, chat.gm.table) == [away.seat]
    catch_up = chat.gm.link(away.seat)
    await chat.send()
    assert lacks_something(away.store, away.table) and lines[0] not in told(away.feed)
    await away.paste(catch_up)
    assert not lacks_something(away.store, away.table) and set(lines) <= set(told(away.feed))
    assert known_vitals(away.sheet) == known_vitals(chat.copy_of(away))
    await chat.replies([away])
    assert not needing_a_catch_up(chat.gm.store, chat.gm.table)


async def test_parts_open_in_any_order_and_a_missing_one_is_named():
    chat, reader = await Chat().fill(2), Reader()
    for _ in range(6):
        chat.say(prose(chat.chance, 400))
    first, second, *rest = map(tapped, await chat.send([]))
    assert not reader.opens(*rest, second, second)
    assert reader.missing[0].endswith("Part 1 is still missing.")
    await chat.players[0].paste(*reader.opens(first))
    assert len(told(chat.players[0].feed)) == 6


async def test_a_link_that_is_cut_gives_the_remedy_and_one_that_is_wrapped_opens():
    chat = await Chat().fill(2)
    chat.say(prose(chat.chance, 400))
    (message,) = await chat.send([])
    with pytest.raises(Refused, match="Read more"):
        read_link(tapped(cut_short(message)))
    for width in range(20, 80):
        assert find_links(by_email(message, width)) == [tapped(message)]


async def test_a_players_link_has_their_sheet_only_when_they_have_changed_it():
    chat = await Chat().fill(1)
    (player,) = chat.players
    player.do(set_values(player.sheet["id"], {"notes": prose(chat.chance, 1500)}))
    await chat.replies()
    assert len(player.messages) == 2
    await chat.send()
    player.roll([9, 5, 3], fog="4")
    await chat.replies()
    assert length(*player.messages) < 700
    assert known_vitals(chat.copy_of(player))["fog_points"] == 3
    await chat.send()
    assert not has_news(player.store, player.table)


async def test_the_invitation_carries_a_call_whose_answer_counts_once_they_are_let_in():
    chat = Chat()
    chat.say("The bridge sways.")
    send_call(chat, "c", dl=9)
    chat.players = [chat.ask(name, live=False) for name in NAMES[:2]]
    await chat.send()
    for player in chat.players:
        assert "The bridge sways." in told(player.feed)
        player.answer([9, 5, 3], fog="4")
    await chat.replies()
    assert not chat.gm.store.keys(LOG)
    for player in chat.players:
        chat.gm.do(let_in(chat.id, player.identity, "", new_secret()))
    await chat.send()
    assert [each["aside"] for each in chat.gm.store.all(LOG)] == ["", ""]
    for player in chat.players:
        assert not player.owed and not has_news(player.store, player.table)
        assert known_vitals(player.sheet)["fog_points"] == 3
        assert known_vitals(chat.copy_of(player))["fog_points"] == 3


async def test_someone_who_is_turned_away_is_told():
    chat = await Chat().fill(1)
    eve = chat.ask("Eve", live=False)
    await chat.replies([eve])
    chat.gm.do(turn_away(chat.id, eve.identity))
    assert has_news(chat.gm.store, chat.gm.table)
    await chat.send([eve])
    assert eve.members["status"] == "turned away"


async def test_the_post_has_nothing_private_and_no_secret_outcome_until_it_is_shown():
    chat = await Chat().fill(2)
    chat.say("Passphrase", chat.players[0])
    send_call(chat, "c", dl=641, secret=True)
    await chat.send()
    for player in chat.players:
        player.answer([9, 5])
    await chat.replies()
    await chat.send()
    assert "Isolde" in chat.gm.post and not {"Failure", "641"} & set(chat.gm.post.split())
    assert "Passphrase" not in chat.gm.post
    chat.gm.do(show_results(chat.id, "c"))
    await chat.send()
    assert "Failure" in chat.gm.post and "641" not in chat.gm.post


async def test_a_roll_that_was_sent_by_link_while_offline_goes_live_at_once(world):
    world.ash.set_online(False)
    world.ash.roll()
    world.ash.link()
    await world.ash.reload()
    world.ash.set_online(True)
    world.run(5000)
    assert world.gm.store.keys(LOG)


async def test_results_and_a_fights_end_reach_someone_who_skips_their_link():
    chat = await Chat().fill(4)
    skipper, *others = chat.players
    send_call(chat, "c", dl=9, secret=True)
    fight = begin_fight(chat, chat.players, foes=8)
    await chat.send()
    for player in chat.players:
        player.answer([9, 5]), player.attack()
    await chat.replies()
    chat.gm.do(show_results(chat.id, "c"))
    chat.gm.do(end_fight(fight, 0, True))
    await chat.send(others)
    for player in others * 8:
        player.roll()
    await chat.replies(others)
    await chat.send()
    lines = " ".join(told(skipper.feed))
    assert (
        "Victory" in lines and "Brakka: Detection with Strength, total 10: Great Success" in lines
    )
    assert len([row for row in skipper.feed if row.item["seat"] == skipper.seat]) == 2


async def test_pasting_an_undone_attack_again_says_how_to_count_it():
    chat = await Chat().fill(1)
    (player,), fight = chat.players, begin_fight(chat, chat.players)
    await chat.send()
    player.roll(), player.attack()
    assert "You undid" not in await chat.gm.paste(link := player.link())
    chat.gm.do(undo_step(fight, step_to_undo(chat.gm.store, fight)["id"]))
    assert "You undid Isolde’s" in await chat.gm.paste(link)
