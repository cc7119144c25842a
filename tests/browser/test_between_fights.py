"""A night of each game with no fight in it: a search, a haggle, a chase and a private clue.

Pathways is played live and Foglands by link. With `-s` it prints the taps of each exchange.
"""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.looking import SMALL_PHONE, Inspector
from tests.browser.player import link_in
from tests.browser.test_table import start_table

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
        self.gm, self.ash, self.bree, self.look, self.taps = gm, ash, bree, Inspector(game), {}

    def from_the_gm(self, button=""):
        """`button` puts something to the table, which by link also sends it."""
        if self.is_live:
            self.gm.tap_starting(*filter(None, [button]))
        else:
            self.gm.page.evaluate("window.shared = null")
            self.gm.tap_starting(button or "Send")
            link = link_in(self.gm.page.wait_for_function("() => window.shared").json_value())
            for player in (self.ash, self.bree):
                player.open(link)
                player.page.wait_for_url("**/#table")

    def to_the_gm(self, *players, told=re.compile("awaited|waiting for nobody")):
        if not self.is_live:
            chat = "\n".join(each.share("Send") for each in players)
            self.gm.tap("Paste a link")
            self.gm.type("One link, or a whole stretch of chat", chat)
            self.gm.sees(told)

    @contextmanager
    def exchange(self, name):
        self.gm.taps = self.ash.taps = 0
        yield
        self.taps[name] = (self.gm.taps, self.ash.taps)

    def begin(self):
        gm = self.gm.open(f"#sheets/{self.game}")
        if self.is_live:
            invitation = start_table(gm, self.game)
        else:
            gm.open(f"#table/{self.game}").tap("Start a table")
            self.look(gm, "gm-start")
            gm.tap("Play by link")
            invitation = link_in(gm.share("Send"))
        for player, name in ((self.ash, "Ash"), (self.bree, "Bree")):
            player.try_example(self.game)
            player.tap("Edit", role="link")
            player.type("Name", name)
            player.open(invitation).tap("Join")
        self.look(self.ash, "player-asking")
        self.to_the_gm(self.ash, self.bree, told="asks to join.")
        gm.tap_starting("Let in Ash", "Let in Bree")
        self.from_the_gm()

    def name_roll(self, skill, target, within=None):
        if self.is_live and within:
            self.gm.choose("Skill", skill, within)
        elif self.is_live:
            self.gm.tap(skill)
        else:
            self.gm.tap(skill, "Agility", within=within)
        self.gm.type(self.words["target"], target, within)

    def answer(self, player, well):
        faces = {True: (5,), False: (1,)} if self.is_live else {True: (11, 5), False: (1, 1)}
        player.load_dice(*faces[well])
        player.tap("Roll for the GM")

    def search(self):
        gm, ash = self.gm, self.ash
        ash.go("Sheets")
        ash.tap(*["Mind"] * self.is_live, self.words["own"], *["Perception"] * (not self.is_live))
        ash.roll(5, *[5] * (not self.is_live))
        self.to_the_gm(ash)
        self.look(gm, "gm-unanswered")
        gm.tap_starting("Answer")
        gm.type(self.words["target"], 6)
        self.look(gm, "gm-answering")
        gm.close()
        self.from_the_gm()
        self.bree.sees("Success")

    def haggle(self):
        gm, ash = self.gm, self.ash
        gm.tap("Ask for a roll")
        self.name_roll(self.words["asked"], 9)
        self.look(gm, "gm-calling")
        self.from_the_gm("Send the call")
        expect(ash.control("Roll for the GM")).to_be_visible()
        self.look(ash, "player-called-elsewhere" if self.is_live else "player-called")
        if self.is_live:
            ash.go("Table")
        ash.tap("Another way…", self.words["other"])
        ash.type("What you try (optional)", "I lift his cart out of the mud")
        self.look(ash, "player-proposing")
        ash.tap("Ask the GM")
        self.to_the_gm(ash)
        gm.sees("I lift his cart")
        self.look(gm, "gm-deciding")
        gm.tap("Agree")
        self.from_the_gm()
        ash.sees(f"Ash may use {self.words['other']}")
        self.look(ash, "player-agreed")
        self.answer(ash, True)
        self.to_the_gm(ash)
        expect(gm.page.locator("[data-answer]")).to_contain_text("Success")
        gm.tap("This call", "Close the call")

    def chase(self):
        gm, (first, second, third) = self.gm, CHASES[self.game]
        gm.tap("Ask for a roll")
        gm.tap("Add a step", "Add a step", "At least 2")
        for number, skill in enumerate((first, second, third), 1):
            self.name_roll(skill, 6, f"Step {number}")
        gm.tap("Send one step at a time", role="switch")
        for step, results in enumerate(
            (
                {self.ash: True, self.bree: False},
                {self.ash: True, self.bree: True},
                {self.bree: False},
            )
        ):
            self.from_the_gm("Next step" if step else "Send the call")
            for player, well in results.items():
                self.answer(player, well)
            expect(self.ash.control("Roll for the GM")).to_have_count(0)
            self.to_the_gm(*results)
            expect(gm.page.locator("[data-answer]")).to_have_count(min(2 * step + 2, 5))
        expect(gm.page.locator("[data-tally]")).to_contain_text(["is met", "is missed"])
        gm.page.locator(".grid").scroll_into_view_if_needed()
        self.look(gm, "gm-chase")

    def clue(self):
        self.gm.tap("Say something", "Ash")
        self.gm.type("Your words", "The mud on the sill is still wet")
        self.look(self.gm, "gm-saying")
        self.gm.tap("Say it")
        self.from_the_gm()
        self.ash.sees("still wet")
        self.look(self.ash, "player-clue")
        assert "still wet" not in str(self.bree.stored("tables"))


@pytest.mark.parametrize("game", GAMES)
def test_a_night_between_fights(new_phone, game):
    night = Evening(game, *(new_phone(SMALL_PHONE) for _ in range(3)))
    night.begin()
    for scene in (night.search, night.haggle, night.chase, night.clue):
        with night.exchange(scene.__name__):
            scene()
    night.gm.page.set_viewport_size({"width": 1280, "height": 800})
    night.look(night.gm, "gm-laptop")
    print(game, night.taps)
    assert not night.look.faults, "\n".join(night.look.faults)
