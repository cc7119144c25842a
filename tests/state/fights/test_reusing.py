"""Rolls that come by link, which a fight takes only at the GM's tap."""

import pytest

from rules.catalog import KINDS
from rules.fighting import Side
from rules.spoken import said_in_a_word
from tests.state.device import Device
from tests.state.making import ruling
from ui.state.calls.answering import own_answers
from ui.state.commands import DeleteRoll, Rolls, Rule, UseRoll
from ui.state.fights.asking import prepare
from ui.state.fights.attacks import choose_target
from ui.state.fights.encounters import add_combatants, remove_combatant
from ui.state.fights.rounds import end_fight
from ui.state.formats.links import call_link, read_link, rolls_link
from ui.state.formats.records import Aside
from ui.state.formats.request_records import Hit
from ui.state.formats.untrusted import Refused
from ui.state.log.actions import find_logged, keep_rolls
from ui.state.log.verdicts import verdicts
from ui.state.play.inbox import sort_links
from ui.state.play.versions import keep_sheet
from ui.state.projection.rolls import project_requests, project_results
from ui.state.rolling.draft import Draft
from ui.state.rolling.prepared import Asked, PreparedRoll
from ui.state.rolling.throwing import throw
from ui.state.storage.collections import LOG


class Phone(Device):
    """A player's, with the same character as the GM has."""

    def __init__(self, arena, name):
        super().__init__()
        self.arena, self.own = arena, arena[name].data["sheet"]
        self.now = arena.device.now
        self.do(keep_sheet(arena.device.sheet(self.own), ""))

    def link(self, entry):
        return rolls_link(project_results(self.store, [self.entry(entry)]).rolls)

    def attack(self, faces, foe="Brute", **fields):
        return self.link(self.roll("foglands.attack", faces, self.own, dl=f"{foe}:1", **fields))

    def call(self):
        """As a link from a fight of an earlier release had it."""
        shared = project_requests(self.arena.fight, list(self.arena.fight.owed().values()))
        return read_link(call_link(shared)).call

    def answer(self, faces, place=0):
        step = self.call()["steps"][place]
        prepared = PreparedRoll(
            self.store, Draft.blank(KINDS[step["kind"]]), self.sheet(self.own), Asked(step, {})
        )
        return self.link(self.log(throw(prepared, faces)))


@pytest.fixture
async def phone(fog):
    return Phone(fog, "Mira")


async def paste(arena, *links):
    """And taps Use in the fight for each."""
    delivery = await sort_links(arena.device.store, links)
    assert not delivery.fates
    for (roll,) in delivery.rolls.values():
        arena.do(keep_rolls([roll]))
        arena.device.submit(UseRoll(find_logged(arena.device.store, roll)["id"], roll["player"]))


async def is_refused(arena, link):
    with pytest.raises(Refused, match="no use for that roll"):
        await paste(arena, link)
    return True


async def test_a_pasted_attack_brings_its_damage_and_cost_once(fog, phone):
    phone.edit(phone.own, {"stamina": "4"})
    link = phone.link(phone.roll("foglands.attack", [9, 3, 2], phone.own, fog=4))
    await sort_links(fog.device.store, [link])
    assert not fog.fight.record["waiting"], "Pasting alone does nothing to the fight."
    await paste(fog, link)
    assert await is_refused(fog, link)
    (key,) = fog.fight.hits(Hit.NEEDS_TARGET)
    fog.do(choose_target(fog.id, key, fog["Brute"].id, ""))
    fog.apply_all()
    assert (fog.now("Brute"), fog.now("Mira", "fog_points")) == (12, 2)
    assert fog.now("Mira", "stamina") == 7
    assert [verdict.target for verdict in verdicts(fog.last_roll)] == ["Brute (10)"]


async def test_the_gms_number_judges_it_and_the_players_own_ruling_is_dropped(fog, phone):
    entry = phone.roll("foglands.attack", [2, 3], phone.own, dl="Brute:1")
    phone.submit(Rule(entry["id"], {"0": ruling("Hit", True)}))
    await paste(fog, phone.link(entry))
    assert not fog.fight.hits() and fog.lines[-1].endswith("attacks Brute: Miss.")


async def test_answers_find_their_own_attacks_in_any_order(fog, phone):
    fog.threaten("Spawn 1", "Mira")
    fog.threaten("Brute", "Mira", damage="6")
    await paste(fog, *(phone.answer([7, 1], place) for place in (1, 0)))  # 10 beats DL 9, not 11
    assert [hit["follows"]["damage"] for hit in fog.fight.hits().values()] == ["6"]
    assert not fog.fight.owed()


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
async def test_fog_and_damage_are_right_in_any_order_of_pasting(fog, phone, order):
    for each in (fog.device, phone):
        each.add(phone.own, "fog_points", 3)
    links = [phone.attack([2, 2, 4], fog=4), phone.attack([2, 2, 6], fog=6)]
    await paste(fog, links[order[0]])
    fog.hurt("Mira", 4)
    await paste(fog, links[order[1]])
    assert (fog.now("Mira", "fog_points"), fog.now("Mira", "stamina")) == (13, 3)


async def test_an_old_defense_is_taken_for_its_own_attack_and_settles_no_new_one(fog, phone):
    fog.threaten("Spawn 1", "Mira")
    link = phone.answer([2, 2])
    said = fog.answer(said=said_in_a_word(True))
    fog.threaten("Spawn 2", "Mira")
    await paste(fog, link)
    (hit,), (owed,) = fog.fight.hits().values(), fog.fight.owed().values()
    assert [fog.fight.name(each["follows"]["attacker"]) for each in (hit, owed)] == [
        "Spawn 1",
        "Spawn 2",
    ]
    assert fog.device.entry(said)["aside"] == Aside.SECOND


async def test_a_death_roll_by_link_has_the_gms_count(path):
    phone = Phone(path, "Tam")
    path.hurt("Tam", 30)
    for _ in range(2):
        path.hurt("Tam", 1)
        path.answer([6])
    path.hurt("Tam", 1)
    await paste(path, phone.answer([2]))
    assert phone.store.all(LOG)[0]["roll"]["fields"]["attempt"] == "3"
    assert path["Tam"].dead and phone.values(phone.own)["dead"]
    assert path.now("Tam", "death_rolls") == 3


async def test_links_from_the_last_fight_count_for_nothing_in_the_next(fog, phone):
    link = phone.attack([9, 3, 4], fog=4)
    await paste(fog, link)
    fog.do(end_fight(fog.id, 4, False))
    fog.start()
    for _ in range(40):
        fog.device.roll("dice", notation="d6")
    fog.device = await fog.device.reopened()
    assert await is_refused(fog, link)
    assert (fog.now("Mira", "fog_points"), fog.fight.record["waiting"]) == (4, {})


async def test_what_a_phone_has_answered_is_not_asked_of_it_again(fog, phone):
    fog.threaten("Spawn 1", "Mira")
    phone.answer([2, 2])
    fog.threaten("Spawn 2", "Mira")
    assert list(own_answers(phone.store, phone.call(), fog["Mira"].player)) == [0]


async def test_a_late_attack_on_a_foe_who_has_left_hits_nobody(fog, phone):
    link, sheet = phone.attack([9, 3], "Spawn 4"), fog["Spawn 4"].data["sheet"]
    fog.do(remove_combatant(fog.id, fog["Spawn 4"].id))
    fog.do(add_combatants(fog.id, Side.FOES, sheet, "", 1))
    await paste(fog, link)
    assert fog["Spawn 5"] and not fog.fight.hits()


async def test_an_attack_that_names_two_foes_leaves_the_target_to_the_gm(fog, phone):
    await paste(fog, phone.attack([9, 3], "Spawn 1:1, Spawn 2"))
    assert len(fog.fight.hits(Hit.NEEDS_TARGET)) == 1 and not fog.fight.hits()


async def test_an_attack_counts_once_though_its_roll_was_deleted(fog, phone):
    await paste(fog, link := phone.attack([9, 3, 4], fog=4))
    fog.apply_all()
    fog.device.submit(DeleteRoll(fog.last_roll["id"]))
    assert await is_refused(fog, link)
    assert (fog.now("Mira", "fog_points"), fog.fight.hits()) == (0, {})


async def test_a_roll_of_ones_own_on_the_gms_device_is_no_attack(fog):
    fog.threaten("Spawn 1", "Mira")
    (owed,), sheet = fog.fight.owed().values(), fog.device.sheet(fog["Mira"].data["sheet"])
    own = PreparedRoll(fog.device.store, Draft.blank(KINDS["foglands.attack"]), sheet)
    fog.device.submit(Rolls([throw(prepare(fog.fight, owed), [12, 2]), throw(own, [9, 3])]))
    assert not (fog.fight.owed() or fog.fight.hits(Hit.NEEDS_TARGET))


async def test_an_attack_on_ones_own_turn_leaves_a_reaction_unspent(path):
    phone = Phone(path, "Tam")
    path.strike("Raider 1", "Tam", [1])
    for offers_left in (1, 0):
        entry = phone.roll("pathways.attack", [6], phone.own, defense="Raider 1:3")
        await paste(path, phone.link(entry))
        assert path["Tam"].data["acted"] and len(path.fight.reactions()) == offers_left


async def test_nothing_waits_in_a_fight_that_has_ended(path):
    path.strike("Tam", "Raider 1", [1])
    path.strike("Raider 2", "Tam", [6])
    path.hurt("Tam", 30)
    path.strike("Raider 1", "Raider 2", [6])
    path.hurt("Tam", 1)
    assert path.fight.owed() and path.fight.hits()
    path.do(end_fight(path.id, 0, False))
    assert not (path.fight.owed() or path.fight.hits() or path.fight.record["waiting"])
