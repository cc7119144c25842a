"""A GM and two players at a table, with one method for each thing that they can do.

Characters are known by name. Nothing here knows what any number should be.
"""

from contextlib import suppress

from rules.catalog import KINDS
from rules.fighting import Side
from rules.spoken import said_in_a_word
from tests.state.making import deed
from tests.state.table.world import HOUR, MINUTE, World
from ui.state.channel.by_link import has_news
from ui.state.channel.from_players import let_in
from ui.state.commands import Act, Attacks, Play, Rolls, new_attack
from ui.state.fights.asking import prepare
from ui.state.fights.encounters import add_combatants, create_encounter, start_fight
from ui.state.fights.reading import FightReader, fight_under_way
from ui.state.fights.rounds import choose_first, end_fight
from ui.state.fights.throwing import roll_attacks
from ui.state.fights.undoing import step_to_undo, undo_step
from ui.state.formats.links import read_link, sheet_link
from ui.state.formats.untrusted import Refused
from ui.state.play.versions import keep_sheet
from ui.state.projection.sheets import project_sheet
from ui.state.rolling.draft import Draft
from ui.state.rolling.throwing import throw
from ui.state.sheets.reading import known_vitals
from ui.state.sheets.receiving import version_here
from ui.state.storage.collections import SHEETS
from ui.state.table.characters import Keep, choose_version
from ui.state.table.keys import new_secret
from ui.state.table.playing import owed_by

OGRE = {
    "foglands": {"dls.1.dl": "757", "dls.1.threat": "hit", "dls.2.dl": "9"}
    | {"dls.2.threat": "attack", "dls.2.damage": "1"},
    "pathways": {"defense": "757"},
}


def named(device, name):
    """Each sheet with this name on a device."""
    return [each for each in device.store.all(SHEETS) if each["name"] == name]


class Group:
    """With `live`, the relay drops, repeats and delays. Without, everything goes by link."""

    def __init__(self, game, seed, live):
        self.game, self.live, self.world = game, live, World(seed, game, skew=HOUR)
        self.phones, self.owners, self.away = {}, {}, set()
        if not live:
            self.world.gm.session = self.world.gm.stream = None
        self._ogre = self.gm.creature(game, "Ogre", OGRE[game] | {"full_health": "863"})

    @property
    def gm(self):
        return self.world.gm.device

    @property
    def fight(self):
        record = fight_under_way(self.gm.store, self.game)
        return record and FightReader(self.gm.store, record)

    def phone_of(self, name):
        return self.phones[self.owners[name]]

    def _own(self, name):
        return named(self.phone_of(name).device, name)[0]["id"]

    def _copy(self, name):
        return named(self.gm, name)[0]["id"]

    def _combatant(self, name):
        if not any(each.name == name for each in self.fight.everyone()):
            self.gm.do(add_combatants(self.fight.id, Side.PARTY, self._copy(name), "", 1))
        return next(each for each in self.fight.everyone() if each.name == name)

    def numbers(self, device, name):
        """Its vitals and conditions, for each sheet of that name."""
        return [
            (known_vitals(each), {c["name"] for c in each["conditions"].values()})
            for each in named(device, name)
        ]

    async def settle(self):
        """Lets all arrive that can."""
        world = self.world
        if self.live:
            world.faults = 0.1
            for seat in (world.gm, *self.phones.values()):
                seat.poke()
            world.run(10_000)
            world.faults = 0
            await world.gm.reload()  # a dropped message with none after it waits for one
            world.run(2 * MINUTE)
            return
        world.run(MINUTE)
        here = [phone for person, phone in self.phones.items() if person not in self.away]
        for _ in range(3):
            for phone in (each for each in here if has_news(each.store, each.table)):
                await world.gm.paste(phone.link())
            link = world.gm.link()
            for phone in here:
                await phone.paste(link)

    def set_away(self, person, away):
        (self.away.add if away else self.away.discard)(person)
        if self.live:
            self.phones[person].set_online(not away)

    async def join(self, person, name, values):
        """On a new phone, which takes their old seat if they had one."""
        old, world = self.phones.get(person), self.world
        if old:
            old.session = old.stream = None
        skew = world.chance.choice([-3, 0, 2]) * HOUR
        phone = self.phones[person] = world.ask(name, values, skew, live=self.live)
        self.owners[name] = person
        if not self.live:
            await world.gm.paste(phone.link())
        world.gm.do(let_in(world.id, phone.identity, old.seat if old else "", new_secret()))
        await self.settle()
        for key, played in world.gm.members["seats"][phone.seat]["characters"].items():
            if played["offered"]:
                world.gm.do(choose_version(world.id, phone.seat, key, Keep.OURS))

    def take_up(self, person, name, values, in_place_of=""):
        phone, self.owners[name] = self.phones[person], person
        if not named(phone.device, name):
            phone.device.keep(self.game, name, values)
        phone.submit(Play(self._own(name), name))
        if in_place_of:
            phone.submit(Play(self._own(in_place_of), in_place_of, playing=False))

    def player_adds(self, name, vital, amount):
        self.phone_of(name).add(self._own(name), vital, amount)

    def gm_adds(self, name, vital, amount):
        self.gm.add(self._copy(name), vital, amount)

    def gm_deals(self, name, amount, condition=""):
        """In the fight, if there is one, where it can be undone."""
        done = deed(amount, condition=condition)
        if self.fight:
            self.gm.submit(Act(self.fight.id, [self._combatant(name).id], done))
        else:
            self.gm.submit(Act("", [self._copy(name)], done))

    def gm_undoes(self):
        self.gm.do(undo_step(self.fight.id, step_to_undo(self.gm.store, self.fight.id)["id"]))

    def sheet_as_a_link(self, name):
        return sheet_link(project_sheet(self.phone_of(name).device.sheet(self._own(name))))

    def gm_updates_from(self, link):
        sheet = read_link(link).sheet
        with suppress(Refused):  # it is older
            self.gm.do(keep_sheet(sheet, version_here(self.gm.store, sheet)["id"]))

    def begin_a_fight(self):
        while self.fight:  # an old backup may have brought one back
            self.gm.do(end_fight(self.fight.id, 0, False))
        encounter = self.gm.do(create_encounter(self.game)).id
        self.gm.do(add_combatants(encounter, Side.FOES, self._ogre, "", 1))
        party = [self._copy(name) for name in list(self.owners)[:1]]
        self.gm.do(choose_first(self.gm.do(start_fight(encounter, party)).id, Side.PARTY, False))

    def attacks(self, name, faces, **texts):
        self.phone_of(name).attack(0, faces, sheet=self._own(name), **texts)

    def ogre_attacks(self, name):
        target, (ogre,) = self._combatant(name), self.fight.everyone(Side.FOES)
        attack = new_attack(ogre.id, target.id, ogre.move().key, damage="1")
        self.gm.submit(Attacks(self.fight.id, roll_attacks(self.fight, [attack])))

    def answers(self, name, faces, **texts):
        phone = self.phone_of(name)
        owed = next(each for each in owed_by(phone.table) if each.sheet == self._own(name))
        phone.roll(faces, owed.asked, sheet=owed.sheet, **texts)

    def gm_hears(self, name, fog_face=""):
        """That they succeeded in the roll which they owe."""
        fight, who = self.fight, self._combatant(name)
        (request,) = (e for e in fight.owed().values() if e["roller"]["id"] == who.player["id"])
        texts, said = ({"fog": "4"}, {"fog_face": str(fog_face)}) if fog_face else ({}, {})
        draft = Draft.blank(KINDS[request["kind"]]).with_texts(who.data["sheet"], texts)
        spoken = throw(prepare(fight, request, draft), said=said_in_a_word(True) | said)
        self.gm.submit(Rolls([spoken]))

    async def back_up(self):
        return await self.gm.backup()

    async def import_backup(self, backup):
        """With Replace."""
        await self.gm.restore(backup)
