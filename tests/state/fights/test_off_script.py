"""Ambushes, healing, fireballs, turncoats and captives."""

import pytest

from rules.damage import effect_in, roll_with_effect
from rules.errors import RollError
from rules.fighting import Side
from tests.state.fights.arena import Arena
from tests.state.making import deed, step
from ui.state.commands import Act, AskForRoll
from ui.state.fights import harm
from ui.state.fights.conditions import set_condition
from ui.state.fights.encounters import add_combatants, change_sides
from ui.state.fights.naming import disguise
from ui.state.fights.wording import condition_texts
from ui.state.formats.untrusted import Refused
from ui.state.log.wording import following_texts
from ui.state.projection.table import _fighter


def marks(arena, name):
    return condition_texts(arena.fight, arena[name])


async def test_one_deed_reaches_friend_and_foe_and_is_undone_at_once(path):
    path.act("Tam", "Raider 1", "Archer 1", harm=4, condition="Burning", turns=2)
    assert [path.now(name) for name in ("Tam", "Raider 1", "Archer 1")] == [8, 2, 0]
    assert "Tam: 4 damage, Burning (2 turns) (Health 12 → 8)." in path.lines
    path.act("Tam", "Raider 1", heal=3)
    assert (path.now("Tam"), path.now("Raider 1")) == (11, 5)
    path.undo()
    path.undo()
    assert (path.now("Tam"), path.now("Archer 1"), marks(path, "Tam")) == (12, 4, [])


async def test_damage_to_several_is_all_or_nothing(fog):
    with pytest.raises(RollError, match="Choose where it goes on Mira"):
        fog.act("Brute", "Mira", harm=9)
    assert (fog.now("Brute"), fog.now("Mira", "stamina")) == (14, 7)
    both = [fog["Brute"].id, fog["Mira"].id]
    fog.device.submit(Act(fog.id, both, deed(9), parts={both[1]: "health_2"}))
    assert fog.now("Brute") == 5
    fog.heal("Mira", 1, "health_2")
    assert (fog.now("Mira", "stamina"), fog.now("Mira", "health_2")) == (0, 4)


@pytest.mark.parametrize("done", [{}, {"harm": "lots"}, {"harm": 1, "heal": 1}, {"condition": " "}])
async def test_a_deed_that_says_nothing_clear_is_refused(path, done):
    with pytest.raises(Refused):
        path.act("Tam", **done)


async def test_what_hangs_on_failing_a_roll_follows_a_ruling(path):
    asked = step("pathways.challenge", allowed={"skill": ["Dodge"]}, rating=9)
    path.device.submit(AskForRoll(path.id, [path["Tam"].id], asked, deed(3, condition="Buried")))
    roll = path.answer([2])
    path.apply_all()
    assert path.lines[-1] == "Tam: 3 damage, Buried, for failing Dodge (Health 12 → 9)."
    path.rule(roll, "Success", True)
    assert (path.now("Tam"), marks(path, "Tam")) == (12, [])
    assert path.lines[-1] == "Tam: Dodge, Success."


async def test_a_duration_counts_the_bearers_own_turns(path):
    path.next()
    path.act("Tam", condition="Stunned", turns=1)
    assert path.next() == "Players’ turn" and marks(path, "Tam") == ["Stunned (1 turn)"]
    path.next()
    assert not marks(path, "Tam")


async def test_a_turn_that_was_taken_before_the_condition_came_does_not_count(path):
    path.strike("Tam", "Raider 1", [2])
    path.act("Tam", condition="Winded", turns=1)
    assert [(path.next(), marks(path, "Tam"))[1] for _ in range(3)] == [["Winded (1 turn)"]] * 2 + [
        []
    ]


async def test_a_condition_is_in_its_bearers_rolls_under_its_name(path, device):
    path.act("Tam", condition="Blessed", bonus="2", edge="advantage")
    path.act("Raider 1", condition="Cursed", bonus="-1")
    roll = path.strike("Tam", "Raider 2", [2, 3])
    assert (roll["shown"]["total"], roll["shown"]["terms"][-1]) == (
        10,
        {"value": 2, "label": "Blessed"},
    )
    assert "Includes Blessed (+2, Advantage)" in following_texts(roll)
    assert [path.strike(f"Raider {n}", "Tam", [3])["shown"]["total"] for n in (1, 2)] == [5, 6]
    assert device.plan("pathways.challenge", path["Tam"].data["sheet"]).fields["bonus"] == "2"
    assert "bonus" not in device.plan("pathways.death", path["Tam"].data["sheet"]).fields


@pytest.mark.parametrize(
    ("text", "effect"),
    [
        ("5 and pinned", "pinned"),
        ("3, prone", "prone"),
        ("knocked down", "knocked down"),
        ("4 fire", ""),
        ("1d6+2", ""),
    ],
)
def test_what_a_weapon_does_besides_damage(text, effect):
    assert effect_in(text) == effect


def test_rolling_damage_keeps_its_effect():
    assert roll_with_effect("2d1+1 and pinned").text == "3 and pinned"


async def test_reaching_the_fog_limit_is_told_once(fog, device):
    device.edit(fog["Mira"].data["sheet"], {"fog_points": "18"})
    for _ in range(2):
        fog.strike("Mira", "Brute", [2, 2, 3], fog="4")
    assert fog.lines.count("Mira has reached the limit of Fog Points.") == 1


async def test_the_dl_to_hit_a_foe_is_the_one_chosen_for_that(fog, device):
    dls = {
        "dls.1.name": "Sneaking past",
        "dls.1.dl": "13",
        "dls.2.name": "Its hide",
        "dls.2.dl": "7",
    }
    sheet = device.creature("foglands", "Ogre", dls)
    fog.do(add_combatants(fog.id, Side.FOES, sheet, "", 1))
    assert fog.fight.lacks_to_hit(fog["Ogre"].id)
    device.edit(sheet, {"dls.2.threat": "hit"})
    assert fog.fight.to_hit(fog["Ogre"])[0].target == 7


async def test_the_numbers_that_players_see_leave_no_gap_for_a_hidden_foe(path):
    path.do(add_combatants(path.id, Side.FOES, "", "Rat", 2, True))
    first, second = path["Rat 1"].id, path["Rat 2"].id
    path.do(add_combatants(path.id, Side.FOES, "", "Rat", 1))
    assert [each.id in (first, second) for each in path.fight.everyone() if each.name == "Rat"] == [
        False
    ]
    path.do(disguise(path.id, first, False, ""))
    assert (path["Rat 2"].id, path["Rat 3"].id) == (first, second)
    with pytest.raises(Refused, match="has had that name"):
        path.do(harm.set_name_and_numbers(path.id, first, "rat", {}))


async def test_a_foe_changes_sides_with_its_wounds_or_surrenders(device):
    fog = Arena(device, "foglands")
    fog.do(add_combatants(fog.id, Side.FOES, "", "Guard", 1))
    fog.do(harm.set_name_and_numbers(fog.id, fog["Guard"].id, "", {"health": 9}))
    fog.do(change_sides(fog.id, fog["Guard"].id))
    assert (fog["Guard"].side, fog.now("Guard")) == (Side.PARTY, 9)
    assert [each.name for each in fog.fight.survivors()] == ["Mira"]
    fog.threaten("Brute", "Guard")
    assert not fog.fight.owed(), "The GM's own ally has rolled at once."
    fog.do(set_condition(fog.id, fog["Brute"].id, "surrendered", 0))
    assert fog["Brute"].fallen and "Brute: Surrendered." in fog.lines


async def test_no_reaction_is_offered_against_a_hidden_foe(path):
    path.strike("Raider 1", "Tam", [1])
    assert _fighter(path.fight, path["Tam"])["reactions"]
    path.do(disguise(path.id, path["Raider 1"].id, True, ""))
    assert not _fighter(path.fight, path["Tam"])["reactions"]


async def test_setting_a_vital_with_its_maximum_tells_what_it_was_before_either(device):
    fog = Arena(device, "foglands")
    fog.hurt("Brute", 2)
    was = fog.now("Brute")
    fog.do(
        harm.set_name_and_numbers(fog.id, fog["Brute"].id, "", {"full_health": 99, "health": 99})
    )
    assert f"Health {was} → 99" in fog.lines[-1]
