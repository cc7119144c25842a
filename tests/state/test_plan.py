"""Sheets, settings and calls feeding a roll."""

import pytest

from rules.catalog import GAMES, KINDS
from tests.state.making import call, example, keep, step
from ui.state.calls import draft_for
from ui.state.drafts import Draft
from ui.state.games import sheet_rules
from ui.state.plan import Plan, adopt
from ui.state.sheets import add_to_counters, as_sheet, counters, limit_warning, set_values
from ui.state.tables import SETTINGS, SHEETS


def plan(store, kind, record, picks=None, **fields):
    draft = Draft(KINDS[kind], fields.items())
    draft.picks = picks or {}
    return Plan(draft, store, record)


def test_a_foglands_sheet_fills_each_roll(store):
    mira = example("foglands")
    known = plan(store, "foglands.skill", mira, {"skill": "traversal", "attribute": "Toughness"})
    assert known.fields == {"die": "8", "attribute": "3"}
    lacking = plan(store, "foglands.skill", mira, {"skill": "Stealth", "attribute": "Agility"})
    assert (lacking.what, lacking.fields) == ("Stealth with Agility", {"attribute": "3"})
    brace = plan(store, "foglands.defense", mira, {"defense": "Brace"}, bonus="-1")
    assert brace.fields == {"defense": "brace", "die": "8", "bonus": "1"}
    attack = plan(store, "foglands.attack", mira, dl="5", fog="4")
    result = attack.amend(attack.roll.resolve([6, 7, 3]))
    assert (result.total, result.notes[0]) == (11, "Impact: its middle effect")
    assert attack.costs(result) == {"fog_points": 3}


def test_rolling_again_does_not_add_the_sheets_bonus_twice(store):
    mira = example("foglands")
    logged = plan(store, "foglands.defense", mira, {"defense": "Dodge"}, bonus="1", dl="9")
    draft = Draft(logged.kind, logged.roll.texts.items())
    adopt(draft, store, mira, logged.chosen)
    assert Plan(draft, store, mira).fields == logged.fields


async def test_the_fog_limit_warns(store):
    mira = add_to_counters(store, example("foglands"), {"fog_points": 19})
    fog = counters(mira)[0]
    assert limit_warning(mira, fog) == ""
    assert "has reached the Fog Limit" in limit_warning(
        add_to_counters(store, mira, {fog.name: 1}), fog
    )


@pytest.mark.parametrize(("setting", "values"), [("low", [3, 6, 9]), ("high", [3, 9, 12])])
async def test_pathways_skills_follow_the_tables_multipliers(store, setting, values):
    store.put(SETTINGS, {"id": "pathways.multipliers", "value": setting})
    tam = example("pathways")

    def value(skill):
        return int(plan(store, "pathways.challenge", tam, {"skill": skill}).fields["skill"])

    assert [value(skill) for skill in ("Swim", "Climb", "Athletic")] == values
    tam = set_values(
        store, tam, {"skills.1.value": "1", "skills.9.name": "Cook", "skills.9.aspect": "mind"}
    )
    assert (value("Climb"), value("Cook")) == (1, 2)


async def test_a_prevented_attack_offers_only_the_defenders_reactions(store):
    tam = example("pathways")
    duelist = keep(
        store, "pathways", "Duelist", {"defense": "9", "reactions.1.name": "Riposte"}, True
    )
    archer = keep(
        store, "pathways", "Archer", {"defense": "9", "reactions.1.name": "Return Fire"}, True
    )
    wall = keep(store, "pathways", "Wall", {"defense": "6", "shield": "2"}, True)
    draft = Draft(KINDS["pathways.attack"], [("defense", "20"), ("stance", "blocking")])
    draft.ticks = [{"sheet": each["id"], "name": each["name"]} for each in (duelist, archer, wall)]
    attack = Plan(draft, store, tam)
    result = attack.amend(attack.roll.resolve([3]))
    assert [(r.target, r.outcome, r.note) for r in result.results[1:]] == [
        (9, "Prevented", "Duelist may use Riposte (one Reaction a Round)."),
        (9, "Prevented", ""),
        (8, "Success", ""),
    ]
    assert [side.notation for side in attack.follow_ups(result)] == ["1d6+2"]
    assert not attack.follow_ups(attack.roll.resolve([2]))


def test_a_call_preselects_the_best_attribute_and_brings_its_settings(store):
    allowed = {"skill": ["Detection"], "attribute": ["Heart", "Agility", "Perception"]}
    asked = call(step(allowed=allowed, secret=True), settings={"ties": "skilled"})
    called = Plan(draft_for(asked, asked["steps"][0]), store, example("foglands"))
    assert called.what == "Detection with Agility"
    assert called.fields == {"die": "6", "attribute": "3", "ties": "skilled"}


def test_a_player_cannot_shed_the_calls_disadvantage(store):
    asked = call(step("pathways.challenge", rating=10, edge="disadvantage"))
    draft = draft_for(asked, asked["steps"][0])
    draft.texts |= {"edge": "advantage", "skill": "4"}
    draft.set("rating", "1")
    assert Plan(draft, store, None).fields == {"skill": "4", "rating": "10", "edge": "both"}


async def test_a_remembered_sheet_still_asks_for_what_it_lacks(store):
    def called(skill, record):
        asked = call(step(allowed={"skill": [skill], "attribute": ["Agility"]}))
        draft = draft_for(asked, asked["steps"][0])
        draft.texts = {"die": "D8", "attribute": "+2"}
        return Plan(draft, store, record)

    sam = keep(store, "foglands", "Sam", {}, partial=True)
    sam = set_values(store, sam, called("Stealth", None).to_remember())
    assert called("Stealth", sam).filled.fields == {"die": "8", "attribute": "2"}
    assert called("Traversal", sam).filled.fields == {"attribute": "2"}


@pytest.mark.parametrize("game", [game for game in GAMES.values() if game.sheets])
def test_the_examples_are_marked_and_can_make_every_roll(store, game):
    record = example(game.id)
    assert "example" in as_sheet(record).name
    assert all(plan(store, kind.id, record).roll for kind in game.kinds)
    assert sheet_rules(game.id).sections(creature=True)


async def test_a_creature_attacks_several_characters(store):
    tam = example("pathways")
    store.put(SHEETS, tam)
    wren = keep(store, "pathways", "Wren", {"body": "1", "armor": "1"})
    claw = {"attacks.1.name": "Claw", "attacks.1.base": "2", "attacks.1.range": "melee"}
    draft = Draft(KINDS["pathways.attack"])
    draft.ticks = [{"sheet": each["id"], "name": each["name"]} for each in (tam, wren)]
    attack = Plan(draft, store, keep(store, "pathways", "Wolf", claw, creature=True))
    first, second = attack.amend(attack.roll.resolve([3])).results
    assert (first.target, first.outcome, second.target, second.outcome) == (
        6,
        "Prevented",
        2,
        "Success",
    )
    assert "Tam (example) may use Riposte" in first.note


async def test_a_tick_follows_its_dl_when_another_is_removed(store):
    dls = {"dls.1.name": "Spot", "dls.1.dl": "14", "dls.2.name": "Armor", "dls.2.dl": "7"}
    guard = keep(store, "foglands", "Guard", dls, creature=True)
    draft = Draft(KINDS["foglands.attack"])
    draft.ticks = [{"sheet": guard["id"], "name": "Guard (Armor)"}]
    set_values(store, guard, {"dls.1.name": None, "dls.1.dl": None})
    assert Plan(draft, store, None).fields == {"dl": "Guard (Armor):7"}
