"""Each game's fight rules, against cases worked by hand."""

import pytest

from rules.catalog import GAMES
from rules.consequences import damage_on_a_hit
from rules.damage import fixed_damage, with_damage_rolled
from rules.fighting import Fighter, FightRules, Side, ToHit
from rules.sheets import Sheet

FOGLANDS, PATHWAYS = GAMES["foglands"].fights(), GAMES["pathways"].fights()
MIRA, TAM = (GAMES[game].sheets().example() for game in ("foglands", "pathways"))
(SPAWN, _), _ = FOGLANDS.example_foes()
(RAIDER, _), _ = PATHWAYS.example_foes()


def fighter(sheet, marks=(), **values):
    return Fighter(sheet._replace(values={**sheet.values, **values}), dict(marks))


def test_the_side_that_leads_does_so_among_both_the_fast_and_the_slow():
    assert [phase.title for phase in FOGLANDS.phases(Side.FOES)] == [
        *("Round Start", "Fast turns: Enemies", "Fast turns: Players", "Upkeep"),
        *("Slow turns: Enemies", "Slow turns: Players"),
    ]


def test_a_foglands_creature_is_hit_by_one_dl_and_attacks_with_another():
    (bite,) = FOGLANDS.moves(fighter(SPAWN))
    assert (bite.name, bite.resisted, bite.target, bite.damage) == ("Bite", True, "9", "3")
    assert bite.allowed == {"defense": ("Brace", "Dodge")}
    assert [guard.target for guard in FOGLANDS.to_hit(fighter(SPAWN), {})] == [8]


def test_a_lone_dl_serves_both_ways_and_a_character_has_none_unless_a_path_gives_one():
    wolf = fighter(Sheet({"dls.1.dl": "7"}, creature=True))
    assert (FOGLANDS.moves(wolf)[0].target, FOGLANDS.to_hit(wolf, {})[0].target) == ("7", 7)
    assert FOGLANDS.to_hit(fighter(MIRA), {})[0].target is None
    assert FOGLANDS.to_hit(fighter(MIRA, dl="10"), {})[0].target == 10


@pytest.mark.parametrize("hit", [True, False])
def test_a_fumble_opens_a_counterattack_hit_or_miss_unless_the_defender_fumbled(hit):
    assert FOGLANDS.reactions(fighter(SPAWN), {}, {"fumble": True}, hit) == ["Counterattack"]
    assert not FOGLANDS.reactions(fighter(SPAWN), {}, {"fumble": False}, hit)
    assert FOGLANDS.may_react(fighter(MIRA))
    assert not FOGLANDS.may_react(fighter(MIRA, {"fumbled": ""}))


def test_only_the_head_at_0_kills_a_character():
    assert FOGLANDS.has_died(fighter(MIRA, health_1="0"))
    assert not FOGLANDS.has_died(fighter(MIRA, health_2="0", stamina="0"))


@pytest.mark.parametrize(
    ("marks", "defense", "fields"),
    [
        ({}, 6, {}),  # Dodge 3 + Shield 1 + Armor 2
        ({"blocking": ""}, 7, {"stance": "blocking"}),
        ({"dodging": "2"}, 8, {"stance": "dodging", "dodging": "2"}),
    ],
)
def test_markers_raise_a_pathways_defense(marks, defense, fields):
    (guard,) = PATHWAYS.to_hit(fighter(TAM, marks), {})
    assert (guard.target + guard.raised, guard.fields) == (defense, fields)


def test_a_critical_hit_adds_nothing_against_a_stance():
    assert "No bonus" in PATHWAYS.damage_note({"stance": "blocking"}, "Critical Success")
    assert "Add any bonus" in PATHWAYS.damage_note({}, "Critical Success")
    assert not PATHWAYS.damage_note({}, "Success")


def test_a_riposte_follows_only_a_prevented_melee_attack():
    def after(reach, hit):
        return list(PATHWAYS.reactions(fighter(RAIDER), {"range": reach}, {}, hit))

    assert (after("melee", False), after("melee", True), after("ranged", False)) == (
        ["Riposte"],
        [],
        [],
    )
    assert not PATHWAYS.may_react(fighter(RAIDER, {"reacted": ""}))


def test_at_deaths_door_a_creature_cannot_attack_and_each_roll_is_harder():
    assert PATHWAYS.death_roll(fighter(RAIDER, health="1")) is None
    dying = fighter(RAIDER, {"death_rolls": "2"}, health="0")
    death_roll = PATHWAYS.death_roll(dying)
    assert not PATHWAYS.moves(dying)
    assert death_roll.kind.check(death_roll.fields.items()).targets[0].value == 4
    assert PATHWAYS.conditions_after(dying, death_roll.kind, {}) == {"death_rolls": "3"}


def test_a_game_with_no_fight_rules_has_sides_take_turns():
    assert [phase.side for phase in FightRules().phases(Side.FOES)] == [Side.FOES, Side.PARTY]


@pytest.mark.parametrize(
    ("text", "amount"),
    [("4", 4), (" +4 fire", 4), ("0", 0), ("4 or 6", None), ("1d6", None), ("stun", None)],
)
def test_only_a_plain_number_is_fixed_damage(text, amount):
    assert fixed_damage(text) == amount


def test_damage_dice_are_rolled_and_words_are_left(monkeypatch):
    monkeypatch.setattr("rules.kind.draw", lambda sides: 3)
    rolled, dice = with_damage_rolled(damage_on_a_hit("Impact", "2d6+1"))
    assert (rolled.text, rolled.amount) == ("Impact: 7 (2d6+1)", "7")
    assert [(each.sides, each.face) for each in dice] == [(6, 3), (6, 3)]
    assert with_damage_rolled(damage_on_a_hit("Impact", "1d4-9"))[0].amount == "0"
    assert with_damage_rolled(words := damage_on_a_hit("Impact", "stun")) == (words, ())


def test_a_creatures_one_dl_is_never_taken_for_its_other():
    rules = GAMES["foglands"].fights()
    values = {"dls.1.threat": "hit", "dls.1.dl": "9", "dls.2.threat": "attack", "dls.2.damage": "4"}
    (move,) = rules.moves(Fighter(Sheet(values, "Giant", creature=True)))
    assert (move.target, move.damage) == ("", "4")
    bat = Sheet({"dls.1.threat": "attack", "dls.1.dl": "11"}, "Bat", creature=True)
    assert rules.to_hit(Fighter(bat), {}) == [ToHit()]
