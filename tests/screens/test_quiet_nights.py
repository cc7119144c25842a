"""A night of each game with no fight in it: a search, a haggle, a chase and a private clue.

Pathways is played live and Foglands by link. With `-s` it prints the taps of each exchange.
"""

import pytest

from tests.screens.visitor import name_of, walk
from ui.state.storage.collections import TABLES

GAMES = {
    "pathways": {"target": "Rating", "own": "Perceive", "asked": "Persuasion", "other": "Athletic"},
    "foglands": {"target": "DL", "own": "Detection", "asked": "Negotiation", "other": "Skirmisher"},
}
CHASES = {
    "pathways": ("Athletic", "Balance", "Climb"),
    "foglands": ("Traversal", "Stealth", "Skirmisher"),
}


class Evening:
    def __init__(self, game, gm, ash, bree):
        self.game, self.words, self.is_live = game, GAMES[game], game == "pathways"
        self.gm, self.ash, self.bree = gm, ash, bree

    async def from_the_gm(self, button=""):
        """`button` puts something to the table, which by link also sends it."""
        if self.is_live:
            await self.gm.tap(*filter(None, [button]))
        else:
            await self.gm.tap(button or "Send")
            for player in (self.ash, self.bree):
                await player.open(self.gm.shared_link)

    async def to_the_gm(self, *players):
        if not self.is_live:
            chat = "\n".join([await each.share("Send") for each in players])
            await self.gm.tap("Paste a link")
            await self.gm.type("One link, or a whole stretch of chat", chat)

    async def begin(self):
        gm = self.gm
        await gm.open(f"#table/{self.game}")
        await gm.tap("Start a table", *["Play live"] if self.is_live else ["Play by link", "Send"])
        invitation = gm.hooks("invite")[0] if self.is_live else gm.shared_link
        for player, name in ((self.ash, "Ash"), (self.bree, "Bree")):
            await player.try_example(self.game)
            await player.go("Edit")
            await player.type("Name", name)
            await player.open(invitation)
            await player.tap("Join")
        await self.to_the_gm(self.ash, self.bree)
        await gm.tap("Let in Ash", "Let in Bree")
        await self.from_the_gm()

    async def name_roll(self, skill, target, within=None):
        if self.is_live and within:
            await self.gm.choose("Skill", skill, within)
        else:
            await self.gm.tap(skill, *["Agility"] * (not self.is_live), within=within)
        await self.gm.type(self.words["target"], target, within)

    async def answer(self, player, well):
        faces = {True: (5,), False: (1,)} if self.is_live else {True: (11, 5), False: (1, 1)}
        player.load_dice(*faces[well])
        await player.tap("Roll for the GM")

    async def search(self):
        gm, ash, skill = self.gm, self.ash, self.words["own"]
        await ash.go("Sheets")
        await ash.tap(*["Mind", skill] if self.is_live else [skill, "Perception"])
        await ash.roll(5, *[5] * (not self.is_live))
        await self.to_the_gm(ash)
        await gm.tap("Answer")
        await gm.type(self.words["target"], 6)
        await gm.tap("Close")
        await self.from_the_gm()
        assert "Success" in self.bree.text

    async def haggle(self):
        gm, ash = self.gm, self.ash
        await gm.tap("Ask for a roll")
        await self.name_roll(self.words["asked"], 9)
        await self.from_the_gm("Send the call")
        assert ash.offers("Roll for the GM")
        if self.is_live:
            await ash.go("Table")
        await ash.tap("Another way…", self.words["other"])
        await ash.type("What you try (optional)", "I lift his cart out of the mud")
        await ash.tap("Ask the GM")
        await self.to_the_gm(ash)
        assert "I lift his cart" in gm.text
        await gm.tap("Agree")
        await self.from_the_gm()
        assert f"Ash may use {self.words['other']}" in ash.text
        await self.answer(ash, True)
        await self.to_the_gm(ash)
        assert ["Success" in each for each in gm.answers] == [True]
        await gm.tap("This call", "Close the call")

    async def chase(self):
        gm, ash, bree = self.gm, self.ash, self.bree
        await gm.tap("Ask for a roll", "Add a step", "Add a step", "At least 2")
        for number, skill in enumerate(CHASES[self.game], 1):
            await self.name_roll(skill, 6, f"Step {number}")
        await gm.tap("Send one step at a time")
        steps = ({ash: True, bree: False}, {ash: True, bree: True}, {bree: False})
        for step, results in enumerate(steps):
            await self.from_the_gm("Next step" if step else "Send the call")
            for player, well in results.items():
                await self.answer(player, well)
            assert not ash.offers("Roll for the GM")
            await self.to_the_gm(*results)
            assert len(gm.hooks("answer")) == min(2 * step + 2, 5)
        met, missed = (name_of(n) for n in walk(gm.page) if "data-tally" in n.attributes)
        assert "is met" in met and "is missed" in missed

    async def clue(self):
        await self.gm.tap("Say something", "Ash")
        await self.gm.type("Your words", "The mud on the sill is still wet")
        await self.gm.tap("Say it")
        await self.from_the_gm()
        assert "still wet" in self.ash.text
        assert "still wet" not in str(self.bree.app.store.all(TABLES))


@pytest.mark.parametrize("game", GAMES)
async def test_a_night_between_fights(night, game):
    evening = Evening(game, *[await night.arrive() for _ in range(3)])
    await evening.begin()
    for scene in (evening.search, evening.haggle, evening.chase, evening.clue):
        evening.gm.inputs = evening.ash.inputs = 0
        await scene()
        print(game, scene.__name__, evening.gm.inputs, evening.ash.inputs)
