import pytest

from rules.errors import RollError
from rules.fighting import Side
from tests.state.device import Device
from tests.state.fights.arena import Arena
from tests.state.making import deed
from ui.state.commands import Act
from ui.state.fights import harm
from ui.state.fights.conditions import set_condition
from ui.state.fights.encounters import add_combatants
from ui.state.fights.reading import FightReader
from ui.state.fights.rounds import choose_first, end_fight, go_to_phase, next_phase, set_speed
from ui.state.fights.story import experience, story_text
from ui.state.fights.undoing import step_to_undo
from ui.state.formats.change_records import How
from ui.state.formats.untrusted import Refused
from ui.state.history import step_ids
from ui.state.projection.rolls import project_requests
from ui.state.rolling.targets import offered


def apply_first(arena, amount, part="", how=How.HARM):
    arena.do(harm.apply_hit(arena.id, next(iter(arena.fight.hits())), how, part, amount))


async def test_copies_of_one_sheet_are_numbered_and_wounded_apart(fog):
    fog.hurt("Spawn 2", 4)
    fog.do(add_combatants(fog.id, Side.FOES, fog["Spawn 1"].data["sheet"], "", 2))
    foes = fog.fight.everyone(Side.FOES)
    assert [(each.name, each.vitals["health"].now) for each in foes] == [
        *(("Spawn 1", 6), ("Spawn 2", 2), ("Spawn 3", 6), ("Spawn 4", 6), ("Brute", 14)),
        *(("Spawn 5", 6), ("Spawn 6", 6)),
    ]


async def test_a_hit_is_told_once_with_its_damage(fog):
    fog.strike("Mira", "Spawn 2", [5, 3])  # 5 + Agility 3 ties DL 8, with a skill die
    fog.apply_all()
    assert fog.lines[1:] == ["Mira hits Spawn 2 for 2 (Health 6 → 4)."]
    assert fog["Mira"].data["acted"]


async def test_a_failed_defense_drains_stamina_then_passes_armour_to_a_part(fog, device):
    device.edit(fog["Mira"].data["sheet"], {"armour": "1"})
    fog.threaten("Spawn 1", "Mira", damage="10")
    fog.answer([2, 2])
    fog.apply_all()
    assert len(fog.fight.hits()) == 1, "It must wait for the body part."
    with pytest.raises(RollError):
        apply_first(fog, 10)
    apply_first(fog, 10, "health_3")  # Stamina takes 7, and armour 1
    assert (fog.now("Mira", "stamina"), fog.now("Mira", "health_3")) == (0, 3)


async def test_harm_that_skips_stamina_can_kill(fog):
    fog.threaten("Spawn 1", "Mira")
    fog.threaten("Spawn 2", "Mira")
    fog.answer([2, 2])
    apply_first(fog, 5, "health_1", how=How.DIRECT_HARM)
    assert fog.now("Mira", "stamina") == 7
    assert fog["Mira"].dead
    assert not fog.fight.owed(), "The dead roll no more."


async def test_a_creatures_counterattack_is_a_call_and_lapses_with_the_phase(fog):
    fog.strike("Mira", "Spawn 1", [1, 1])
    assert "fumbled" in fog["Mira"].data["conditions"]
    (key,) = fog.fight.reactions()
    fog.threaten("Spawn 1", "Mira", reaction=key)
    assert (len(fog.fight.owed()), fog["Spawn 1"].data["acted"]) == (1, False)
    fog.undo()
    fog.next()
    assert not fog.fight.reactions()


async def test_empty_phases_are_skipped_and_markers_end_with_the_round(fog):
    fog.do(set_speed(fog.id, fog["Mira"].id, "slow"))
    fog.do(set_condition(fog.id, fog["Mira"].id, "fumbled", 0))
    fog.act("Brute", condition="Burning", turns=2)
    assert [fog.next() for _ in range(3)] == [
        "Fast turns: Enemies",
        "Upkeep",
        "Slow turns: Players",
    ]
    assert fog["Mira"].data["conditions"]
    assert (fog.next(), fog.fight.record["round"], fog["Mira"].data["conditions"]) == (
        "Round Start",
        2,
        {},
    )
    assert [note["turns"] for note in fog["Brute"].data["conditions"].values()] == [1]
    for _ in range(4):
        fog.next()
    assert fog.lines[-1] == "Brute: Burning ends."


async def test_a_second_tabs_next_does_not_skip_a_phase(path):
    for _ in range(2):
        path.do(next_phase(path.id, 1, 0))
    assert (path.fight.record["round"], path.fight.phase.title) == (1, "Enemies’ turn")


async def test_the_surprised_take_no_fog_in_the_first_round(device):
    fog = Arena(device, "foglands", first=None)
    fog.do(choose_first(fog.id, Side.FOES, True))
    fog.threaten("Spawn 1", "Mira")
    call = project_requests(fog.fight, list(fog.fight.owed().values()))
    assert call["steps"][0]["fields"]["fog"] == ""
    assert not fog["Spawn 1"].forbidden


async def test_experience_is_the_fog_gained_in_the_fight_among_the_living(device):
    device.edit(device.example("foglands"), {"fog_points": "5"})
    device.example("foglands")
    fog = Arena(device, "foglands")
    fog.strike("Mira", "Brute", [9, 9, 7], fog="8")
    fog.do(end_fight(fog.id, experience(fog.fight), False))
    assert fog.fight.record["summary"] == "Experience: 7 ÷ 2 survivors = 3 1/2 each."


async def test_a_reaction_is_spent_until_the_next_round_starts(path):
    path.strike("Tam", "Raider 1", [1])
    (key,) = path.fight.reactions()
    path.strike("Raider 1", "Tam", [4], reaction=key)
    path.strike("Tam", "Raider 1", [1])
    assert not path.fight.reactions()
    path.next()
    path.strike("Tam", "Raider 1", [1])
    assert [each.name for each in path.fight.reactions().values()] == ["Riposte"]


async def test_blocking_turns_a_hit_into_a_miss(path):
    path.strike("Raider 1", "Tam", [3])
    path.do(set_condition(path.id, path["Tam"].id, "blocking", 0))
    path.strike("Raider 2", "Tam", [3])
    assert [hit["follows"]["attacker"] for hit in path.fight.hits().values()] == [
        path["Raider 1"].id
    ]


@pytest.mark.parametrize("name", ["Tam", "Raider 1"])
async def test_death_prevention_is_due_on_damage_and_when_the_sides_round_ends(device, name):
    path = Arena(device, "pathways", first=Side.PARTY if name == "Tam" else Side.FOES)
    path.hurt(name, 30)
    assert (path.now(name), path.fight.owed()) == (0, {})
    path.hurt(name, 1)
    path.answer([2])
    path.next()
    assert not path[name].dead
    path.answer([2])  # the second needs a 3
    assert path[name].dead
    path.next(), path.next()
    assert not path.fight.owed()


async def test_healing_ends_a_death_roll_for_good(path):
    path.hurt("Tam", 30)
    path.next()
    path.heal("Tam", 1)
    path.hurt("Tam", 1)
    assert not path.fight.owed()


async def test_each_victim_of_a_spell_resists_and_only_those_who_fail_are_hit(path, monkeypatch):
    faces = iter([4, 6, 2, 1])  # the damage, once, then three Avoid rolls
    monkeypatch.setattr("rules.kind.draw", lambda sides: next(faces))
    path.threaten("Tam", "Raider 1", "Raider 2", "Archer 1", move="ability.1", damage="1d6")
    path.apply_all()
    assert [path.now(name) for name in ("Raider 1", "Raider 2", "Archer 1")] == [6, 2, 0]


async def test_a_roll_offers_only_the_dls_that_fit_it(fog, device):
    def names(kind):
        return [each.target.name for each in offered(device.store, kind, {})]

    assert names(fog["Mira"].move().kind) == ["Brute", "Spawn"]
    assert names(fog["Brute"].move().kind) == ["Brute (Slam)", "Spawn (Bite)"]


async def test_a_game_with_no_rules_counts_damage_and_rounds(device):
    plain = Arena(device, "dice")
    plain.hurt("Bandit 2", 5)
    plain.heal("Bandit 2", 2, "damage_taken")
    assert plain.now("Bandit 2", "damage_taken") == 3
    assert (plain.next(), plain.next(), plain.fight.record["round"]) == (
        "Enemies’ turn",
        "Players’ turn",
        2,
    )


async def test_limits_are_refused_by_name(path):
    with pytest.raises(Refused, match="60 combatants"):
        path.do(add_combatants(path.id, Side.FOES, "", "Rat", 54))
    path.do(add_combatants(path.id, Side.FOES, "", "Rat", 53))
    path.do(go_to_phase(path.id, 200, 1, Side.PARTY))
    with pytest.raises(Refused, match="200 rounds"):
        path.next()


async def test_an_encounter_starts_afresh_and_the_last_story_is_kept(path, device):
    path.hurt("Raider 1", 2)
    path.next(), path.next()
    path.do(end_fight(path.id, 0, False))
    old, told = path.id, story_text(path.fight)
    assert told.splitlines() == [
        *("Ambush at the ford", "", "Round 1", "- Players act first."),
        *("- Raider 1 takes 2 damage (Health 6 → 4).", "", "Round 2", "- The fight ends."),
    ]
    path.start()
    assert path.now("Raider 1") == 6
    assert story_text(FightReader.of(device.store, old)) == told
    assert (len(step_ids(device.store, old)), step_to_undo(device.store, old)) == (4, None)


async def test_two_tabs_wound_different_creatures_and_a_backup_has_both(path, device):
    other = await device.reopened()
    path.hurt("Raider 1", 1)
    other.submit(Act(path.id, [path["Raider 2"].id], deed(2)))
    await device.saved(), await other.saved()
    await (restored := Device()).restore(await (await device.reopened()).backup())
    path.device = restored
    assert (path.now("Raider 1"), path.now("Raider 2"), len(path.lines)) == (5, 4, 3)
