"""A seeded campaign that keeps its own account of each character, from what its people did.

Devices can agree with each other on a wrong number, so each is compared with the account.
"""

import random
from collections import Counter

from ui.state.games import sheet_rules

POOL = {"foglands": "stamina", "pathways": "health"}
STURDY = {"foglands": {"path_bonus": "200"}, "pathways": {"class_health": "200"}}
START = 100  # so far from both 0 and the maximum that the order of changes cannot matter


class Account:
    """What one character's numbers should be."""

    def __init__(self, pool):
        self.vitals, self.conditions = Counter({pool: START}), set()


class Campaign:
    def __init__(self, group, seed):
        self.group, self.chance, self.pool = group, random.Random(seed), POOL[group.game]
        self.accounts, self.playing = {}, {"Tam": [], "Quin": []}
        self.links, self.backups = [], []

    def _new_character(self, person):
        name = f"Hero {chr(ord('A') + len(self.accounts))}"
        self.accounts[name] = Account(self.pool)
        self.playing[person].append(name)
        values = dict(sheet_rules(self.group.game).example().values)
        return name, values | STURDY[self.group.game] | {self.pool: str(START)}

    def _someone(self):
        person = self.chance.choice(list(self.playing))
        return person, self.chance.choice(self.playing[person])

    def _wound(self, name, condition=""):
        amount = self.chance.randint(1, 4)
        self.group.gm_deals(name, amount, condition)
        self.accounts[name].vitals[self.pool] -= amount
        self.accounts[name].conditions |= {condition} - {""}
        return amount

    def _edit(self, name):
        for vital, amount in (("experience", 5), (self.pool, self.chance.choice([-2, 3]))):
            self.group.player_adds(name, vital, amount)
            self.accounts[name].vitals[vital] += amount

    def _change_character(self, person, old):
        """To a new one, or back to one that was put aside."""
        own = [name for name, owner in self.group.owners.items() if owner == person]
        if aside := [name for name in own if name not in self.playing[person]]:
            name, values = aside[0], {}
            self.playing[person].append(name)
        else:
            name, values = self._new_character(person)
        self.playing[person].remove(old)
        self.group.take_up(person, name, values, in_place_of=old)

    async def both_ends_change_a_sheet(self):
        person, name = self._someone()
        self.group.set_away(person, True)
        self._wound(name, self.chance.choice(["", "Poisoned", "Cursed"]))
        self._edit(name)

    async def changes_character_while_wounded_offline(self):
        person, name = self._someone()
        self.group.set_away(person, True)
        self._wound(name)
        self._change_character(person, name)

    async def changes_character_before_an_undo(self):
        person, name = self._someone()
        amount = self._wound(name)
        await self.group.settle()
        self._change_character(person, name)
        await self.group.settle()
        self.group.gm_undoes()
        self.accounts[name].vitals[self.pool] += amount

    async def brings_a_pet(self):
        person, _ = self._someone()
        if len(self.playing[person]) < 3:
            name, values = self._new_character(person)
            self.group.take_up(person, name, values)
            await self.group.settle()
            self._wound(name)

    async def loses_a_phone(self):
        """They make a sheet with one character's name, and none of its numbers."""
        person, name = self._someone()
        await self.group.join(person, name, {"notes": "New phone"})

    async def sends_the_sheet_as_a_link(self):
        person, name = self._someone()
        self.group.set_away(person, True)
        self._edit(name)
        self.links.append(self.group.sheet_as_a_link(name))
        self.group.gm_updates_from(self.links[-1])

    async def gm_opens_an_old_link(self):
        for link in self.chance.sample(self.links, min(len(self.links), 1)):
            self.group.gm_updates_from(link)

    async def gm_imports_an_old_backup(self):
        await self.group.import_backup(self.chance.choice(self.backups))
        self.group.begin_a_fight()

    async def gm_begins_another_fight(self):
        self.backups.append(await self.group.back_up())
        self.group.begin_a_fight()

    async def _defends_offline_with_fog(self):
        person, name = self._someone()
        self.group.ogre_attacks(name)
        await self.group.settle()
        self.group.set_away(person, True)
        face = self.chance.randint(1, 4)
        self.group.answers(name, [12, 2, face], fog="4")
        return name, face

    async def says_a_roll_aloud_and_sends_it_too(self):
        name, face = await self._defends_offline_with_fog()
        self.group.gm_hears(name, fog_face=face)
        self.accounts[name].vitals["fog_points"] += face

    async def answers_late_with_fog(self):
        name, _ = await self._defends_offline_with_fog()
        self.group.gm_hears(name)

    async def attacks_with_fog(self):
        """In a new fight, where it is sure to be their first attack."""
        _, name = self._someone()
        self.group.begin_a_fight()
        await self.group.settle()
        self.group.attacks(name, [9, 2, face := self.chance.randint(1, 4)], fog="4")
        self.accounts[name].vitals["fog_points"] += face

    async def _rolls_for_their_life_offline(self, face):
        person, name = self._someone()
        self.group.gm_adds(name, self.pool, -self.accounts[name].vitals[self.pool])
        self.group.gm_deals(name, 1)
        await self.group.settle()
        self.group.set_away(person, True)
        self.group.answers(name, [face])
        self.accounts[name].vitals[self.pool] = START
        return name

    async def fails_death_prevention_after_being_healed(self):
        name = await self._rolls_for_their_life_offline(1)
        self.group.gm_adds(name, self.pool, START)

    async def says_death_prevention_aloud_and_sends_it_too(self):
        name = await self._rolls_for_their_life_offline(6)
        self.group.gm_hears(name)
        self.accounts[name].vitals["death_rolls"] += 1
        self.group.gm_adds(name, self.pool, START)

    def moves(self):
        of_the_game = {
            "foglands": [
                self.says_a_roll_aloud_and_sends_it_too,
                self.answers_late_with_fog,
                self.attacks_with_fog,
            ],
            "pathways": [
                self.fails_death_prevention_after_being_healed,
                self.says_death_prevention_aloud_and_sends_it_too,
            ],
        }
        return [
            self.both_ends_change_a_sheet,
            self.changes_character_while_wounded_offline,
            self.changes_character_before_an_undo,
            self.brings_a_pet,
            self.loses_a_phone,
            self.sends_the_sheet_as_a_link,
            self.gm_opens_an_old_link,
            self.gm_imports_an_old_backup,
            self.gm_begins_another_fight,
            *of_the_game[self.group.game],
        ]

    def audit(self, after):
        """The GM's device and its player's each have every character once, as in the account."""
        keys = (self.pool, "experience", "fog_points", "death_rolls", "dead")
        for name, account in self.accounts.items():
            expected = [({key: account.vitals[key] for key in keys}, account.conditions)]
            devices = {"the GM": self.group.gm, "its player": self.group.phone_of(name).device}
            for whose, device in devices.items():
                found = [
                    ({key: vitals.get(key, 0) for key in keys}, conditions)
                    for vitals, conditions in self.group.numbers(device, name)
                ]
                assert found == expected, f"{name}, as {whose} has it after {after}"

    async def begin(self):
        for person in self.playing:
            await self.group.join(person, *self._new_character(person))
        await self.gm_begins_another_fight()
        await self.group.settle()
        self.audit("joining")

    async def play(self, move):
        await move()
        for person in list(self.group.away):
            self.group.set_away(person, False)
        await self.group.settle()
        self.audit(move.__name__)
