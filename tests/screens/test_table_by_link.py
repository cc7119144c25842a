"""A table with no relay: the GM sends one link to the chat, and each player sends one back."""

import random
import re
from itertools import islice

import pytest

from tests.screens.making import (
    become_gm,
    encounter,
    fighter,
    goblin,
    ranger,
    wolf,
)
from tests.screens.test_second_thoughts import open_roll, overrule
from tests.state.chats import prose
from ui.state.channel.gms_link import GmsLink
from ui.state.log.verdicts import succeeded
from ui.state.storage.collections import LOG


class Chat:
    def __init__(self, night):
        self.night, self.messages, self.players = night, [], []

    async def start(self, game, creature, character, foe):
        self.night.relay.addresses = []
        gm = self.gm = await self.night.host(game, creature, (foe, 6), how="Play by link")
        await gm.tap("Send")
        self.night.invitation = gm.shared_link
        for name in ("Ash", "Bree", "Cole"):
            self.players.append(await self.night.ask(name, character))
        await self.replies()
        await gm.tap("Let in Ash", "Let in Bree", "Let in Cole")
        return gm

    async def send(self):
        await self.gm.tap("Send")
        self.messages.append(self.gm.shared)
        assert len(self.gm.shared) <= 2000
        for player in self.players:
            await player.open(self.gm.shared_link)

    async def replies(self):
        """The GM pastes the end of the chat, old links and all."""
        for player in self.players:
            await player.tap("Send")
            self.messages.append(player.shared)
        await self.gm.tap("Paste")
        await self.gm.type("One link, or a whole stretch of chat", "\n".join(self.messages[-8:]))


@pytest.fixture
def chat(night):
    yield Chat(night)
    assert not (night.relay.held or night.relay.listeners)


async def test_a_round_of_pathways_takes_one_exchange(chat, night):
    gm = await chat.start("pathways", goblin, fighter, "Goblin")
    await night.fight("Players")
    before = gm.inputs
    await chat.send()
    for number, player in enumerate(chat.players, 1):
        await player.attack(f"Goblin {number}", 4)
    await chat.replies()
    assert "Ash: 1 roll. Bree: 1 roll. Cole: 1 roll. You are waiting for nobody." in gm.text
    await gm.tap("Apply all 3", "Next", "Enemies attack")
    await gm.roll(*[4] * 6)
    await gm.tap("Apply all 6", "Next")
    assert gm.inputs - before == 9
    for _ in range(2):
        await chat.send()
    assert all("Health 8 / 12" in each.text and "Round 2" in each.text for each in chat.players)


async def test_each_device_says_what_is_left_to_do(chat, night):
    gm = await chat.start("pathways", goblin, fighter, "Goblin")
    dana = await night.ask("Dana", fighter)
    assert "Send your request" in dana.text and "Waiting for the GM" not in dana.text
    await dana.tap("Send")
    assert "Waiting for the GM" in dana.text
    await gm.tap("Paste")
    await gm.type("One link, or a whole stretch of chat", dana.shared)
    assert "Let them in, then send" in gm.text
    await gm.tap("Turn away")
    await night.fight("Players")
    await gm.tap("This fight", "Add combatants")
    await gm.type("Or just a name", "Rat")
    await gm.tap("Add")
    await chat.send()
    ash, bree, _ = chat.players
    await ash.attack("Rat", 4)
    assert "Your turn" not in ash.text and "Now send it" in ash.text
    await chat.replies()
    assert gm.offers("Judge it")
    await chat.send()
    assert "Your turn" not in ash.text
    assert "Your turn" in bree.text and "When you have done your part" in bree.text


async def test_a_round_of_foglands_takes_two_exchanges(chat, night):
    gm = await chat.start("foglands", wolf, ranger, "Wolf")
    await night.fight("Players")
    before = gm.inputs
    await chat.send()
    await chat.players[2].tap("Slow")
    for number, player in enumerate(chat.players, 1):
        await player.attack(f"Wolf {number}", 9, 2)
    await chat.replies()
    await gm.tap("Apply all 3", "Next", "Enemies attack", "Call for defenses")
    await chat.send()
    for player in chat.players:
        for faces in ((12, 4), (1, 1)):
            player.load_dice(*faces)
            await player.tap("Roll for the GM")
    await chat.replies()
    await gm.tap("Apply all 3")
    while "Round 2 Round Start" not in gm.text:
        await gm.tap("Next")
    assert gm.inputs - before == 13
    await chat.send()
    assert all("Stamina 2 / 6" in each.text for each in chat.players)


async def test_someone_with_an_empty_browser_joins_and_answers_a_call(chat, night):
    gm = await chat.start("pathways", goblin, None, "Goblin")
    await gm.call_for("Climb", "Moderate", "Send the call")
    ash = chat.players[0]
    await ash.open(gm.shared_link)
    assert "When you have done your part" in ash.text and "Send tells" not in gm.text
    for other in chat.players[1:]:
        await other.open(gm.shared_link)
    await ash.tap("Roll for the GM")
    await ash.type("Skill value", 3)
    await ash.roll(2)
    await chat.replies()
    assert "Still awaited: Bree and Cole." in gm.text and "Success" in gm.hooks("outcome")
    await chat.players[1].open(ash.shared_link)
    assert "only the GM of its table can open" in chat.players[1].text


async def test_a_first_attack_with_no_sheet_asks_for_numbers_and_assumes_no_skill(chat, night):
    gm = await chat.start("foglands", wolf, None, "Wolf")
    await night.fight("Players")
    await chat.send()
    ash = chat.players[0]
    await ash.tap("Wolf 1", "Attack", "d8")
    await ash.type("Attribute", 3)
    await ash.roll(9, 2)
    ash.load_dice(9, 2)
    await ash.tap("More", "Attack")
    assert not ash.app.dialog
    assert ash.hooks("total") == ["12"]
    await chat.replies()
    assert "Ash hits Wolf 1" in gm.text and "Traversal" not in gm.text + ash.text


async def test_a_live_table_names_its_relays_first_and_can_be_joined_by_link(night):
    gm = await night.host("pathways", goblin)
    player = await night.arrive()
    await player.open(night.invitation)
    assert "relay.test" in player.text and player.device not in night.relay.listeners
    await player.type("Your name", "Ash")
    await player.tap("Play by link instead", "Send")
    await gm.open(player.shared_link)
    await gm.tap("Let in Ash", "Send")
    await player.open(gm.shared_link)
    assert "You’re in, Ash" in player.text
    assert player.device not in night.relay.listeners


async def test_sending_from_a_fight_starts_a_table_and_keeps_the_gms_secrets(night):
    night.relay.addresses = []
    gm, cole = await night.arrive(), await night.arrive()
    await become_gm(gm, "foglands")
    await wolf(gm)
    await gm.tap("Edit")
    await gm.type("Name", "Prince Aldric")
    await ranger(gm, "Ash")
    await encounter(gm, "Den", ("Prince Aldric", 1))
    await gm.tap("Start", "Start the fight", "Enemies first", "Next", "Prince Aldric DL")
    await gm.tap("What the players see")
    await gm.type("Shown as", "Beggar")
    await gm.tap("Use that name", "Close", "Enemies attack", "Call for defenses")
    await gm.tap("Send to the players")
    assert "Aldric" not in gm.shared
    await cole.paste(gm.shared)
    await cole.type("Your name", "Cole")
    await cole.tap("Join", "Send")
    assert "Aldric" not in cole.text + str(cole.database.collections)
    await gm.tap("Paste a link")
    await gm.type("One link, or a whole stretch of chat", cole.shared)
    assert gm.offers("Let in Cole")


async def test_a_secret_condition_bears_on_a_players_roll_without_its_name(chat, night):
    gm = await chat.start("foglands", wolf, ranger, "Wolf")
    await night.fight("Enemies")
    await gm.tap("Next", "Damage, heal, condition", "Cole", "Condition")
    await gm.type("Condition", "Cursed")
    await gm.type("Bonus", -2)
    await gm.tap("Keep it from", "Apply", "Enemies attack", "Call for defenses")
    await chat.send()
    cole = chat.players[-1]
    cole.load_dice(9, 2)
    await cole.tap("Roll for the GM")
    assert "− 2 Something" in cole.text
    assert "Cursed" not in gm.shared + cole.text + str(cole.database.collections)


async def test_a_first_result_takes_two_messages(night):
    night.relay.addresses = []
    gm = await night.host("pathways", goblin, how="Play by link")
    await gm.reload()
    assert "Send the invitation." in gm.text
    await gm.call_for("Climb", "Moderate", "Send the call")
    assert "Paste the replies when they come." in gm.text
    assert gm.shared.startswith("Join “Pathways table”.\nRoll Climb against Rating 5 (Moderate).")
    night.invitation = gm.shared_link
    wren = await night.ask("Wren")
    await wren.tap("Roll for the GM")
    await wren.type("Skill value", 3)
    await wren.roll(4)
    await wren.tap("Send")
    assert wren.shared.startswith(
        "Wren asks to join.\nWren: Climb, 4 on the d6 + 3 = 7, Success.\nhttps"
    )
    await gm.open(wren.shared_link)
    assert not gm.hooks("outcome")
    await gm.tap("Let in Wren")
    assert set(gm.hooks("outcome")) == {"Success"}


async def test_a_browser_with_no_seat_offers_to_copy_the_link_and_no_second_seat(chat, night):
    gm = await chat.start("pathways", goblin, fighter, "Goblin")
    await chat.send()
    for link in (gm.shared_link, chat.players[0].shared_link):
        await (stranger := await night.arrive()).open(link)
        assert "Open it where you play" in stranger.text and not stranger.offers("Join")
        await stranger.tap("Copy link")
        assert stranger.device.copied == [link]


async def test_a_long_message_goes_in_parts_and_counts_as_sent_once_all_have_gone(chat):
    gm = await chat.start("pathways", goblin, fighter, "Goblin")
    lines = [prose(random.Random(seed), 400) for seed in range(3)]
    for line in lines:
        await gm.tap("Say something")
        await gm.type("Your words", line)
        await gm.tap("Say it")
        assert "will go with your next link" in gm.text
    await gm.tap("Send", "Send part 2")
    second, ash = gm.shared_link, chat.players[0]
    assert "Not sent yet" in gm.text
    await gm.tap("Send part 1")
    assert "Not sent yet" not in gm.text and not gm.app.dialog
    await ash.open(second)
    assert "Part 1 is still missing" in ash.text
    await ash.reload()
    await ash.open(gm.shared_link)
    assert all(" ".join(line.split()) in ash.text for line in lines)


async def test_a_name_is_neither_markup_nor_a_mention_in_the_chat(night):
    night.relay.addresses = []
    gm = await night.host("pathways", goblin, how="Play by link")
    player = await night.ask("# @everyone **x** `_~|| <!here> [a](b)")
    await player.tap("Send")
    words = player.shared.rpartition("\n")[0]
    assert not re.search(r"[@*_~`|]|^#|<!|\]\(", words) and "everyone" in words
    await gm.open(player.shared_link)
    assert gm.offers("Let in # @everyone **x**")


async def test_a_sheet_that_is_pasted_along_with_a_tables_link_is_offered(chat, night):
    gm = await chat.start("pathways", goblin, fighter, "Goblin")
    await fighter(guest := await night.arrive(), "Guest")
    await guest.tap("Send, copy or delete", "Send sheet")
    await gm.tap("Paste the chat")
    await gm.type("One link, or a whole stretch of chat", chat.messages[-1] + " " + guest.shared)
    assert gm.offers("Save 1 new sheet")


@pytest.mark.parametrize(
    ("tally", "faces", "rolls"), [(1, (9, 2), 1), (2, (9, 2), 2), (2, (1, 1), 2)]
)
async def test_a_player_is_asked_no_more_once_their_tally_is_settled(chat, tally, faces, rolls):
    gm = await chat.start("foglands", wolf, ranger, "Wolf")
    await chat.send()
    await gm.tap("Ask for a roll", "Add a step", "Add a step", f"At least {tally}")
    for step in ("Step 1", "Step 2", "Step 3"):
        await gm.tap("Skirmisher", "Agility", within=step)
        await gm.type("DL", 8, step)
    await gm.tap("Send the call")
    await (ash := chat.players[0]).open(gm.shared_link)
    for _ in range(rolls):
        ash.load_dice(*faces)
        await ash.tap("Roll for the GM")
    assert not ash.offers("Roll for the GM")
    await chat.replies()
    assert f"Ash’s tally is {'met' if faces[0] > 1 else 'missed'}" in gm.text


async def test_a_character_who_has_died_is_asked_for_no_more_rolls(chat):
    gm = await chat.start("pathways", goblin, fighter, "Goblin")
    for exchange in (chat.send, chat.replies, chat.send):
        await exchange()
    for damage in ("12", "1", "1"):
        await gm.tap("Damage, heal, condition", "Ash", damage, "Apply")
    await chat.send()
    (ash := chat.players[0]).load_dice(1)
    await ash.tap("Roll for the GM")
    assert not ash.offers("Roll for the GM")


async def test_a_fights_unsent_story_outlasts_leaving_the_table(night):
    chat = Chat(night)
    gm = await chat.start("pathways", goblin, fighter, "Goblin")
    await night.fight("Enemies")
    await chat.send()
    await gm.tap("Enemies attack")
    await gm.roll(*[5] * 6)
    await gm.tap("Apply all", "Next", "Your game", "Leave the table")
    await gm.open("#table")
    await gm.tap("Open Pathways table")
    await chat.send()
    assert "Health 8 / 12" in chat.players[0].text
    assert "Goblin 1’s Knife on Ash" in chat.players[0].text


async def send_shortened(chat):
    whole = GmsLink.versions
    with pytest.MonkeyPatch.context() as short:
        short.setattr(GmsLink, "versions", lambda link: islice(whole(link), 1, 2))
        await chat.send()


@pytest.mark.parametrize("is_a_ruling", [True, False])
async def test_a_correction_reaches_the_players_log_in_a_shortened_link(night, is_a_ruling):
    chat = Chat(night)
    gm = await chat.start("pathways", goblin, fighter, "Goblin")
    await chat.send()
    await gm.call_for("Climb", "Moderate", "Send the call")
    for player in chat.players:
        await player.open(gm.shared_link)
        player.load_dice(4)
        await player.tap("Roll for the GM")
    await chat.replies()
    if is_a_ruling:
        await overrule(gm, 2, "Success")
    else:
        await gm.tap("Climb against")
        await gm.type("Rating", 3)
        await gm.tap("Done")
    await send_shortened(chat)
    ash = chat.players[0]
    assert succeeded(ash.app.store.all(LOG)[0])
    assert ("against Rating 5" in ash.stage) == is_a_ruling


async def test_the_answer_to_an_unasked_roll_reaches_the_log_in_a_shortened_link(night):
    chat = Chat(night)
    gm = await chat.start("pathways", goblin, fighter, "Goblin")
    await chat.send()
    await (ash := chat.players[0]).go("Roll")
    await ash.type("Skill value", 3)
    await ash.roll(4)
    await ash.go("Table")
    await chat.replies()
    await gm.tap("Answer")
    await gm.type("Rating", 3)
    await gm.tap("Close")
    await send_shortened(chat)
    assert "Success" in ash.stage
    assert succeeded(ash.app.store.all(LOG)[0])


async def test_a_cleared_target_reaches_the_players_log_in_a_shortened_link(night):
    chat = Chat(night)
    gm = await chat.start("pathways", goblin, fighter, "Goblin")
    await chat.send()
    await (ash := chat.players[0]).go("Roll")
    await ash.type("Skill value", 3)
    await ash.type("Rating", 5)
    await ash.roll(4)
    await ash.go("Table")
    await chat.replies()
    await open_roll(gm, 0)
    await gm.type("Rating", "")
    await gm.tap("Close")
    await gm.open("#table")
    await send_shortened(chat)
    assert succeeded(gm.app.store.all(LOG)[0]) is None
    assert succeeded(ash.app.store.all(LOG)[0]) is None


async def test_a_link_never_leaves_a_hit_waiting_on_a_players_screen(chat, night):
    gm = await chat.start("pathways", goblin, fighter, "Goblin")
    await night.fight("Players")
    await chat.send()
    ash, _, cole = chat.players
    await cole.attack("Goblin 2", 4)
    await chat.replies()
    await send_shortened(chat)
    await chat.replies()
    await gm.tap("Apply")
    await send_shortened(chat)
    assert "Hit for 3" in ash.text and "yet to apply" not in ash.text


async def test_a_corrected_target_that_keeps_the_outcome_is_not_left_as_it_was(night):
    chat = Chat(night)
    gm = await chat.start("pathways", goblin, fighter, "Goblin")
    await chat.send()
    ash, bree, _ = chat.players
    await ash.go("Roll")
    await ash.type("Skill value", 3)
    await ash.type("Rating", 5)
    await ash.roll(4)
    await ash.go("Table")
    await chat.replies()
    await open_roll(gm, 0)
    await gm.type("Rating", 6)
    await gm.tap("Close")
    await gm.open("#table")
    await send_shortened(chat)
    (entry,) = ash.app.store.all(LOG)
    assert succeeded(entry) and "rating" not in entry["roll"]["fields"]
    assert "Rating 5" not in ash.stage and "Against 6" in bree.stage


async def test_a_shortened_link_keeps_the_outcome_against_each_of_several_targets(night):
    chat = Chat(night)
    gm = await chat.start("pathways", goblin, fighter, "Goblin")
    await chat.send()
    await (ash := chat.players[0]).open("#pathways.challenge?skill=3&rating=5,9")
    await ash.roll(4)
    await ash.go("Table")
    await chat.replies()
    await open_roll(gm, 0)
    await gm.type("Rating 2", 10)
    await gm.tap("Close")
    await gm.open("#table")
    await send_shortened(chat)
    (entry,) = ash.app.store.all(LOG)
    assert [each["target"] for each in entry["shown"]["lines"]] == [5, 10]
