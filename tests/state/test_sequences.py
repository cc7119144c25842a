"""Any sequence of what a user does keeps totals right and records whole.

`Device` also checks that each action depends on nothing but its arguments and the records.
"""

import asyncio
import contextlib
import functools
import random
from unittest import mock

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from rules.catalog import GAMES, KINDS
from rules.errors import RollError
from tests.state.device import Device
from tests.state.making import answer, call, ruling, step
from ui.state.calls.actions import save_call
from ui.state.calls.board import Board
from ui.state.commands import DeleteRoll, Retarget, Rule, Sender
from ui.state.formats.finding import find_links
from ui.state.formats.links import rolls_link
from ui.state.formats.untrusted import Refused
from ui.state.log.actions import keep_rolls
from ui.state.log.verdicts import following, succeeded, verdicts
from ui.state.log.wording import chat_text
from ui.state.play.inbox import sort_links
from ui.state.play.submit import submit
from ui.state.rolling.drafts import choose_roller, draft_of, keep_draft
from ui.state.rolling.from_link import open_roll_link
from ui.state.rolling.repeating import repeat
from ui.state.rolling.throwing import throw
from ui.state.sheets import actions as sheets
from ui.state.storage.collections import CALLS, LOG

ATTACK = KINDS["foglands.attack"]
FOG_BONUS = {"": 0, "4": 1, "12": 5}
WEAPONS = {
    "strength": "1",
    "agility": "3",
    "skills.1.name": "Blades",
    "skills.1.die": "8",
    "attacks.1.name": "Sword",
    "attacks.1.attribute": "agility",
    "attacks.1.bonus": "1",
    "attacks.1.skill": "Blades",
    "attacks.1.skill_row": "1",
    "attacks.1.low": "2",
    "attacks.2.name": "Club",
    "attacks.2.attribute": "strength",
    "attacks.2.bonus": "-2",
    "attacks.3.name": "Fist",
}
ANSWERS = [rolls_link([answer(who=f"P{n}", faces=[n]) | {"id": f"roll{n}"}]) for n in (3, 9)]

either = st.integers(0, 1)
typed_numbers = st.integers(-3, 8).map(str)
names = st.sampled_from(["Sword", "Club", "Ann", "Guard, at ’night"])
has_rolled = precondition(lambda self: self.own_rolls())


def in_loop(method):
    """The store saves in the background, so it needs a running event loop."""

    @functools.wraps(method)
    def run(self, **arguments):
        self.runner.run(method(self, **arguments))

    return run


class Session(RuleBasedStateMachine):
    """The numbers that the user typed are kept here too, as what a roll is checked against."""

    def __init__(self):
        super().__init__()
        self.exits, seeded = contextlib.ExitStack(), random.Random(0)
        self.runner = self.exits.enter_context(asyncio.Runner(loop_factory=asyncio.new_event_loop))
        fakes = {"choice": seeded.choice, "randbelow": seeded.randrange}
        self.exits.enter_context(mock.patch.multiple("secrets", **fakes))
        self.device, self.undoable = Device(), []
        self.typed, self.stake = {}, ""  # by roller, and for the next roll
        self.recipes, self.totals = {}, {}  # by the id of a row of the log

    def teardown(self):
        try:
            self.runner.run(self.a_backup_restores_to_the_same_state())
        finally:
            self.exits.close()

    @initialize()
    @in_loop
    async def start(self):
        self.characters = [self.device.keep("foglands", name, WEAPONS) for name in ("Ann", "Bob")]
        self.guard = self.device.creature("foglands", "Guard", {"dls.1.dl": "9"})
        self.device.do(save_call(call(step(dl=5))))
        choose_roller(self.device.preferences, GAMES["foglands"], self.characters[0])
        self.make_a_roll()

    @property
    def plan(self):
        return self.device.plans(ATTACK.id)[0]

    def attempt(self, intent):
        """It may well be refused, as an edit to a deleted sheet is."""
        with contextlib.suppress(Refused, RollError):
            self.undoable.append(self.device.do(intent))

    def own_rolls(self):
        return [each for each in self.device.store.all(LOG) if not each["roll"]["request"]]

    def logged(self, place):
        entries = self.own_rolls()
        return entries[place % len(entries)]

    def numbers(self, sheet_id, row, typed):
        """The skill die and all that is added, worked out from the sheet's raw values."""
        added = int(typed.get("bonus") or 0) + FOG_BONUS[typed.get("fog", "")]
        if not sheet_id:
            return typed.get("die", ""), added + int(typed.get("attribute") or 0)
        values, weapon = self.device.values(sheet_id), f"attacks.{row}."
        added += int(values.get(values.get(weapon + "attribute"), 0))
        die = values["skills.1.die"] if weapon + "skill" in values else ""
        return die, added + int(values.get(weapon + "bonus", 0))

    def log(self, thrown, recipe, numbers):
        entry, (die, added) = self.device.log(thrown), numbers
        faces = entry["roll"]["faces"]
        assert entry["roll"]["fields"].get("die", "") == die
        assert entry["shown"]["total"] == max(faces[: 2 if die else 1]) + added
        assert len({each.target_id for each in verdicts(entry)}) == len(verdicts(entry))
        self.recipes[entry["id"]] = recipe, numbers
        self.totals[entry["id"]] = faces, entry["shown"]["total"]

    def make_a_roll(self):
        plan = self.plan
        row = plan.chosen["attack"].row if plan.from_sheet else ""
        recipe = plan.roller_key, row, self.typed.get(plan.roller_key, {}) | {"fog": self.stake}
        self.log(throw(plan), recipe, self.numbers(*recipe))
        keep_draft(self.device.preferences, plan.draft.after_rolling())
        self.stake = ""

    @rule()
    @in_loop
    async def roll(self):
        self.make_a_roll()

    @has_rolled
    @rule(place=st.integers(0, 3))
    @in_loop
    async def roll_again(self, place):
        entry = self.logged(place)
        if entry["id"] in self.recipes:
            recipe, numbers = self.recipes[entry["id"]]
            sheet = self.device.sheet(recipe[0])
            if sheet and f"attacks.{recipe[1]}.name" in sheet["values"]:
                numbers = self.numbers(*recipe)
            else:
                recipe = ("", "", {})  # it is its bare numbers from now on
            self.log(repeat(self.device.store, entry).thrown, recipe, numbers)

    @rule(bonus=typed_numbers, stake=st.sampled_from(list(FOG_BONUS)), weapon=st.integers(0, 2))
    def set_up(self, bonus, stake, weapon):
        plan, self.stake = self.plan, stake
        draft = plan.draft.with_texts(plan.roller_key, {"bonus": bonus, "fog": stake})
        for pick in plan.picks:
            draft = draft.with_pick(
                plan.roller_key, pick.key, pick.options[weapon % len(pick.options)]
            )
        if self.device.sheet(self.guard):
            draft = draft.with_form(self.device.ticking(draft.form, self.guard))
        keep_draft(self.device.preferences, draft)
        self.typed[plan.roller_key] = self.typed.get(plan.roller_key, {}) | {"bonus": bonus}

    @rule(who=st.integers(0, 2))
    def change_roller(self, who):
        choose_roller(self.device.preferences, GAMES["foglands"], [*self.characters, ""][who])

    @rule(own=st.sampled_from([{}, {"die": "6", "attribute": "9"}, {"bonus": "20"}]), back=either)
    def open_a_link(self, own, back):
        """Its numbers are no sheet's. With `back` it was opened before, and its stake is spent."""
        given = [*own.items(), ("dl", "7"), ("fog", "4")]
        open_roll_link(self.device.preferences, self.device.store, ATTACK, given, "earlier" * back)
        self.typed[self.plan.roller_key], self.stake = dict(own), "" if back else "4"
        assert not (own and self.plan.from_sheet)

    @rule(who=either, key=st.sampled_from(["agility", "attacks.1.bonus"]), text=typed_numbers)
    @in_loop
    async def edit(self, who, key, text):
        self.attempt(sheets.set_values(self.characters[who], {key: text}))

    @rule(who=either, group=st.sampled_from(["attacks", "skills", ""]), name=names)
    @in_loop
    async def rename(self, who, group, name):
        if group:
            self.attempt(sheets.set_values(self.characters[who], {f"{group}.1.name": name}))
        else:
            self.attempt(sheets.rename_sheet((self.characters[0], self.guard)[who], name))

    @rule(what=st.sampled_from(["weapon", "character", "creature", "roll"]), which=either)
    @in_loop
    async def delete(self, what, which):
        if what == "weapon":
            self.attempt(sheets.remove_row(self.characters[0], "attacks", str(which + 1)))
        elif what == "character":
            self.attempt(sheets.delete_sheet(self.characters[which]))
        elif what == "creature":
            self.attempt(sheets.delete_sheet(self.guard))
        elif self.own_rolls():
            self.attempt(submit(Sender(), DeleteRoll(self.logged(which)["id"])))

    @precondition(lambda self: self.undoable)
    @rule(place=st.integers(0, 3))
    @in_loop
    async def undo(self, place):
        with contextlib.suppress(Refused):
            self.device.undo(self.undoable.pop(-1 - place % len(self.undoable)))

    @rule(which=either)
    @in_loop
    async def paste(self, which):
        own = [rolls_link([entry["roll"]]) for entry in self.own_rolls()[:2]]
        chat = " ".join(f"https://x.test/#{link}" for link in (ANSWERS[which], *own))
        rows = self.own_rolls()
        delivery = await sort_links(self.device.store, find_links(chat))
        for rolls in delivery.rolls.values():
            self.device.do(keep_rolls(rolls))
        board = Board(self.device.store, self.device.store.all(CALLS)[0])
        assert not delivery.problems and self.own_rolls() == rows
        assert len(board.steps[0]) == len(board.players)

    @has_rolled
    @rule(place=either, hits=st.booleans())
    @in_loop
    async def overrule(self, place, hits):
        entry = self.logged(place)
        rulings = {
            each.target_id: ruling("Hit" if hits else "Miss", hits) for each in verdicts(entry)
        }
        self.attempt(submit(Sender(), Rule(entry["id"], rulings)))
        entry = self.device.entry(entry)
        assert succeeded(entry) is hits
        impacts = [each for each in following(entry) if each.sort == "damage"]
        assert len(impacts) == len(entry["roll"]["effects"]) * hits

    @has_rolled
    @rule(place=either, dl=typed_numbers)
    @in_loop
    async def judge(self, place, dl):
        self.device.submit(Retarget(self.logged(place)["id"], {"dl": dl}, ["0"]))

    @rule()
    @in_loop
    async def reload(self):
        draft, contents = self.plan.draft, await self.device.contents()
        self.device, self.undoable = await self.device.reopened(), []
        assert draft_of(self.device.preferences, ATTACK) == draft
        assert await self.device.contents() == contents

    @invariant()
    @in_loop
    async def every_record_opens_and_no_roll_has_changed(self):
        for key, entry in (await self.device.contents())["log"].items():
            seen = (entry["roll"]["faces"], entry["shown"]["total"])
            assert entry["roll"]["request"] or seen == self.totals[key]
            assert entry["what"] in chat_text(entry)

    @invariant()
    def the_next_roll_follows_from_the_sheet_and_what_was_typed(self):
        plan = self.plan
        row = plan.chosen["attack"].row if plan.from_sheet else ""
        typed = self.typed.get(plan.roller_key, {}) | {"fog": self.stake}
        expected = self.numbers(plan.roller_key, row, typed)
        assert (plan.fields.get("die", ""), plan.roll.modifier) == expected

    async def a_backup_restores_to_the_same_state(self):
        await (other := Device()).restore(await self.device.backup())
        assert await other.contents() == await self.device.contents()


TestSession = Session.TestCase
TestSession.settings = settings(max_examples=40, stateful_step_count=25)
