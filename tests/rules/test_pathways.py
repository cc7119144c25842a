"""Every face of every Pathways roll, against the rules written out again here."""

from itertools import product

import pytest

from dicecall.rules import RollError, roll

D6 = range(1, 7)
THROWS = [
    *((edge, [face], face) for edge in (None, "both") for face in D6),
    *(("advantage", [a, b], sorted((a, b))[1]) for a, b in product(D6, D6)),
    *(("disadvantage", [a, b], sorted((a, b))[0]) for a, b in product(D6, D6)),
]
TARGETS = list(range(15))


def expected(kept, total, target, success, failure):
    return {1: "Epic Fail", 6: "Critical Success"}.get(kept, failure if total < target else success)


@pytest.mark.parametrize(
    ("kind", "fields", "target", "success", "failure"),
    [
        ("challenge", {"skill": 3, "bonus": 1}, "rating", "Success", "Fail"),
        ("attack", {"base": 2, "accuracy": 3, "bonus": -1}, "defense", "Success", "Prevented"),
        ("prevention", {"against": "maneuver", "bonus": 4}, "potency", "Avoided", "Fail"),
        ("prevention", {"against": "spell", "bonus": 4}, "potency", "Resisted", "Fail"),
        ("prevention", {"against": "chant", "bonus": 4}, "potency", "Endured", "Fail"),
    ],
)
def test_every_face(kind, fields, target, success, failure):
    for edge, faces, kept in THROWS:
        result = roll(f"pathways.{kind}", {**fields, target: TARGETS}, edge=edge, faces=faces)
        assert result.total == kept + 4
        assert [die.face for die in result.dice if die.role != "dropped"] == [kept]
        for each in result.results:
            assert each.outcome == expected(kept, kept + 4, each.target, success, failure)
            assert each.success == (each.outcome in (success, "Critical Success"))


@pytest.mark.parametrize(
    ("attempt", "saves"), [(1, "23456"), (2, "3456"), (3, "456"), (4, "56"), (5, "6"), (7, "6")]
)
def test_death_prevention(attempt, saves):
    for edge, faces, kept in THROWS:
        result = roll("pathways.death", attempt=attempt, edge=edge, faces=faces)
        assert (result.total, result.results[0].success) == (kept, str(kept) in saves)


@pytest.mark.parametrize(
    ("fields", "defense"),
    [
        ({}, 7),
        ({"stance": "blocking"}, 9),
        ({"stance": "dodging"}, 7),
        ({"stance": "dodging", "dodging": 3}, 10),
    ],
)
def test_defense_from_its_parts(fields, defense):
    assert roll("pathways.attack", fields, dodge=4, shield=2, armor=1).results[0].target == defense


def test_named_and_composed_targets():
    ratings = roll("pathways.challenge", rating="Moderate, HARD ,extreme,7").results
    assert [each.target for each in ratings] == [5, 10, 15, 7]
    assert roll("pathways.prevention", base=4, attribute=3).results[0].target == 7


@pytest.mark.parametrize(
    ("kind", "fields", "field"),
    [
        ("attack", {"defense": 8, "shield": 1}, "defense"),
        ("attack", {"defense": 8, "dodging": 1}, "dodging"),
        ("prevention", {"potency": 8, "base": 1}, "potency"),
    ],
)
def test_an_ambiguous_target_is_refused(kind, fields, field):
    with pytest.raises(RollError) as error:
        roll(f"pathways.{kind}", fields)
    assert error.value.field == field


@pytest.mark.parametrize(("reach", "reaction"), [("melee", "Riposte"), ("ranged", "Return Fire")])
def test_a_prevented_attack_offers_its_reaction(reach, reaction):
    fields = {"base": 2, "accuracy": 3, "range": reach, "defense": "8,9"}
    hit, prevented = roll("pathways.attack", fields, faces=[3]).results
    assert (hit.outcome, hit.note, prevented.outcome) == ("Success", "", "Prevented")
    assert reaction in prevented.note
    assert reaction in roll("pathways.attack", fields, bonus=50, faces=[1]).results[0].note


def test_a_stance_denies_bonus_damage():
    assert "No bonus damage" in str(
        roll("pathways.attack", stance="blocking", defense=3, faces=[6])
    )
    assert "bonus damage" not in str(roll("pathways.attack", defense=3, faces=[6]))


def test_worked_cases_say_when_a_critical_overrules_the_total():
    resisted = roll("pathways.prevention", against="spell", bonus=2, potency=6, faces=[4])
    assert (resisted.total, resisted.results[0].outcome) == (6, "Resisted")
    assert "a tie succeeds" in resisted.why
    lucky = roll("pathways.challenge", skill=2, rating="extreme", faces=[6])
    assert (
        lucky.why == "6 on the d6 + 2 = 8, which falls short of Rating 15, but a 6 always succeeds."
    )
    unlucky = roll("pathways.challenge", skill=9, rating=5, edge="disadvantage", faces=[6, 1])
    assert (unlucky.total, unlucky.results[0].outcome) == (10, "Epic Fail")
    assert "but a 1 always fails" in unlucky.why


def test_with_no_target_only_a_critical_is_settled():
    settled = [roll("pathways.challenge", faces=[face]).settled for face in D6]
    assert settled == ["Epic Fail", None, None, None, None, "Critical Success"]
