import pytest

from rules.errors import RollError
from rules.fighting import Side
from tests.state.device import Device
from tests.state.fights.arena import Arena
from ui.state.fights import harm
from ui.state.fights.asking import calls_for
from ui.state.fights.encounters import add_combatants, start_fight, usual_party
from ui.state.fights.hearing import aim_roll, use_roll
from ui.state.fights.rounds import choose_first, end_fight, go_to_phase, next_phase
from ui.state.fights.story import step_ids, step_to_undo, story_text
from ui.state.formats.links import call_link, read_link, rolls_link
from ui.state.formats.untrusted import Refused
from ui.state.inbox import sort_links
from ui.state.log.verdicts import verdicts
from ui.state.rolling.draft import Draft
from ui.state.rolling.prepared import Asked, PreparedRoll
from ui.state.rolling.targets import offered
from ui.state.rolling.throwing import throw
from ui.state.sheets.reading import rollers_vitals
from ui.state.storage.collections import LOG


@pytest.fixture
async def fog(device):
    return Arena(device, "foglands")


@pytest.fixture
async def path(device):
    return Arena(device, "pathways")


def apply_first(arena, amount, part="", direct=False):
    arena.do(harm.apply_hit(arena.id, next(iter(arena.battle.hits())), amount, part, direct))


async def test_copies_of_one_sheet_are_numbered_and_wounded_apart(fog):
    fog.do(harm.hurt(fog.id, fog["Spawn 2"].id, 4, "", False))
    fog.do(add_combatants(fog.id, Side.FOES, fog["Spawn 1"].data["sheet"], "", 2))
    foes = fog.battle.everyone(Side.FOES)
    assert [(each.name, each.vitals["health"].now) for each in foes] == [
        *(("Spawn 1", 6), ("Spawn 2", 2), ("Spawn 3", 6), ("Spawn 4", 6), ("Brute", 14)),
        *(("Spawn 5", 6), ("Spawn 6", 6)),
    ]


async def test_a_hit_is_told_once_with_its_damage(fog):
    fog.strike("Mira", "Spawn 2", [5, 3])  # 5 + Agility 3 ties DL 8, with a skill die
    fog.do(harm.apply_all_hits(fog.id))
    assert fog.lines[1:] == ["Mira (example) hits Spawn 2 for 2 (Health 6 → 4)."]
    assert fog["Mira"].data["acted"]


async def test_a_failed_defense_drains_stamina_then_passes_armour_to_a_part(fog, device):
    device.edit(fog["Mira"].data["sheet"], {"armour": "1"})
    fog.threaten("Spawn 1", "Mira", damage="10")
    fog.answer([2, 2])
    fog.do(harm.apply_all_hits(fog.id))
    assert len(fog.battle.hits()) == 1, "It must wait for the body part."
    with pytest.raises(RollError):
        apply_first(fog, 10)
    apply_first(fog, 10, "health_3")  # Stamina takes 7, and armour 1
    assert (fog.now("Mira", "stamina"), fog.now("Mira", "health_3")) == (0, 3)


async def test_harm_that_skips_stamina_can_kill(fog):
    fog.threaten("Spawn 1", "Mira")
    fog.threaten("Spawn 2", "Mira")
    fog.answer([2, 2])
    apply_first(fog, 5, "health_1", direct=True)
    assert fog.now("Mira", "stamina") == 7
    assert fog["Mira"].dead
    assert not fog.battle.asks(), "The dead roll no more."


async def test_a_creatures_counterattack_is_a_call_and_lapses_with_the_phase(fog):
    fog.strike("Mira", "Spawn 1", [1, 1])
    assert "fumbled" in fog["Mira"].data["marks"]
    (key,) = fog.battle.openings()
    fog.threaten("Spawn 1", "Mira", opening=key)
    assert (len(fog.battle.asks()), fog["Spawn 1"].data["acted"]) == (1, False)
    fog.undo()
    fog.next()
    assert not fog.battle.openings()


async def test_empty_phases_are_skipped_and_markers_end_with_the_round(fog):
    fog.do(harm.set_speed(fog.id, fog["Mira"].id, "slow"))
    fog.do(harm.set_marker(fog.id, fog["Mira"].id, "fumbled", 0))
    fog.do(harm.add_note(fog.id, fog["Brute"].id, "Burning", 2))
    assert [fog.next() for _ in range(3)] == [
        "Fast turns: Enemies",
        "Upkeep",
        "Slow turns: Players",
    ]
    assert fog["Mira"].data["marks"]
    assert (fog.next(), fog.battle.fight["round"], fog["Mira"].data["marks"]) == (
        "Round Start",
        2,
        {},
    )
    assert [note["rounds"] for note in fog["Brute"].data["notes"].values()] == [1]
    for _ in range(4):
        fog.next()
    assert fog.lines[-1] == "Brute: Burning ends."


async def test_a_second_tabs_next_does_not_skip_a_phase(path):
    for _ in range(2):
        path.do(next_phase(path.id, 1, 0))
    assert (path.battle.fight["round"], path.battle.phase.title) == (1, "Enemies’ turn")


async def test_the_surprised_take_no_fog_in_the_first_round(device):
    fog = Arena(device, "foglands", first=None)
    fog.do(choose_first(fog.id, Side.FOES, True))
    fog.threaten("Spawn 1", "Mira")
    (call,) = calls_for(fog.battle, list(fog.battle.asks()))
    assert read_link(call_link(call)).call["steps"][0]["fields"]["fog"] == ""
    assert not fog["Spawn 1"].barred


async def test_experience_is_the_fog_gained_in_the_fight_among_the_living(device):
    device.edit(device.example("foglands"), {"fog_points": "5"})
    device.example("foglands")
    fog = Arena(device, "foglands")
    fog.strike("Mira", "Brute", [9, 9, 7], fog="8")
    fog.do(end_fight(fog.id, fog.battle.tally()))
    assert fog.battle.fight["summary"] == "Experience: 7 ÷ 2 survivors = 3 1/2 each."


async def test_a_reaction_is_spent_until_the_next_round_starts(path):
    path.strike("Tam", "Raider 1", [1])
    (key,) = path.battle.openings()
    path.strike("Raider 1", "Tam", [4], opening=key)
    path.strike("Tam", "Raider 1", [1])
    assert not path.battle.openings()
    path.next()
    path.strike("Tam", "Raider 1", [1])
    assert [each["what"] for each in path.battle.openings().values()] == ["Riposte"]


async def test_blocking_turns_a_hit_into_a_miss(path):
    path.strike("Raider 1", "Tam", [3])
    path.do(harm.set_marker(path.id, path["Tam"].id, "blocking", 0))
    path.strike("Raider 2", "Tam", [3])
    assert [hit["attacker"] for hit in path.battle.hits().values()] == [path["Raider 1"].id]


@pytest.mark.parametrize("name", ["Tam", "Raider 1"])
async def test_death_prevention_is_due_on_damage_and_when_the_sides_round_ends(device, name):
    path = Arena(device, "pathways", first=Side.PARTY if name == "Tam" else Side.FOES)
    path.do(harm.hurt(path.id, path[name].id, 30, "", False))
    assert (path.now(name), path.battle.asks()) == (0, {})
    path.do(harm.hurt(path.id, path[name].id, 1, "", False))
    path.answer([2])
    path.next()
    assert not path[name].dead
    path.answer([2])  # the second needs a 3
    assert path[name].dead
    path.next(), path.next()
    assert not path.battle.asks()


async def test_healing_ends_a_peril_for_good(path):
    tam = path["Tam"].id
    path.do(harm.hurt(path.id, tam, 30, "", False))
    path.next()
    path.do(harm.heal(path.id, tam, "health", 1))
    path.do(harm.hurt(path.id, tam, 1, "", False))
    assert not path.battle.asks()


async def test_each_victim_of_a_spell_resists_and_only_those_who_fail_are_hit(path, monkeypatch):
    faces = iter([4, 6, 2, 1])  # the damage, once, then three Avoid rolls
    monkeypatch.setattr("rules.kind.draw", lambda sides: next(faces))
    path.threaten("Tam", "Raider 1", "Raider 2", "Archer 1", move="maneuver", damage="1d6")
    path.do(harm.apply_all_hits(path.id))
    assert [path.now(name) for name in ("Raider 1", "Raider 2", "Archer 1")] == [6, 2, 0]


async def test_a_pasted_attack_brings_its_damage_and_cost_once(fog, device):
    phone = Device()
    mira = phone.example("foglands")
    phone.edit(mira, {"stamina": "4"})
    entry = phone.roll("foglands.attack", [9, 3, 2], mira, fog=4)
    link = rolls_link([entry["roll"]], rollers_vitals(phone.store, [entry]))
    assert sort_links(device.store, [link]).fights == {fog.id: 1}
    assert sort_links(device.store, [link]).repeated == 1
    (key,) = fog.battle.loose()
    fog.do(aim_roll(fog.id, key, fog["Brute"].id, ""))
    fog.do(harm.apply_all_hits(fog.id))
    assert (fog.now("Brute"), fog.now("Mira", "fog_points")) == (12, 2)
    assert fog["Mira"].disagreement == {"stamina": 4}
    (logged,) = device.store.all(LOG)
    assert [verdict.target for verdict in verdicts(logged)] == ["Brute (10)"]


async def test_answers_by_link_find_their_own_attacks_in_any_order(fog, device):
    fog.threaten("Spawn 1", "Mira")
    fog.threaten("Brute", "Mira", damage="6")
    (call,) = calls_for(fog.battle, list(fog.battle.asks()))
    phone, sent = Device(), read_link(call_link(call)).call
    sheet, kind = phone.sheet(phone.example("foglands")), fog["Brute"].move().kind
    rolls = [
        throw(PreparedRoll(phone.store, Draft.blank(kind), sheet, Asked(sent, place)), [7, 1])[
            "roll"
        ]
        for place in (1, 0)
    ]
    sort_links(device.store, [rolls_link([roll]) for roll in rolls])  # 10 beats DL 9, not 11
    assert [hit["damage"] for hit in fog.battle.hits().values()] == ["6"]
    assert not fog.battle.asks()


async def test_an_undone_roll_stays_in_the_log_and_can_be_aimed_again(fog, device):
    fog.strike("Mira", "Spawn 1", [9, 3])
    fog.undo()
    (entry,) = device.store.all(LOG)
    fog.do(use_roll(fog.id, {**entry["roll"], "fields": {"die": "10", "attribute": "3"}}))
    fog.do(aim_roll(fog.id, next(iter(fog.battle.loose())), fog["Brute"].id, ""))
    assert [hit["victim"] for hit in fog.battle.hits().values()] == [fog["Brute"].id]
    assert len(device.store.all(LOG)) == 1


async def test_a_roll_offers_only_the_dls_that_fit_it(fog, device):
    def names(kind):
        return [each.target.name for each in offered(device.store, kind, {})]

    assert names(fog["Mira"].move().kind) == ["Brute (Hitting it)", "Spawn (Hitting it)"]
    assert names(fog["Brute"].move().kind) == ["Brute (Slam)", "Spawn (Bite)"]


async def test_a_game_with_no_rules_counts_damage_and_rounds(device):
    plain = Arena(device, "dice")
    plain.do(harm.hurt(plain.id, plain["Bandit 2"].id, 5, "", False))
    plain.do(harm.heal(plain.id, plain["Bandit 2"].id, "damage_taken", 2))
    assert plain.now("Bandit 2", "damage_taken") == 3
    assert (plain.next(), plain.next(), plain.battle.fight["round"]) == (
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
    path.do(harm.hurt(path.id, path["Raider 1"].id, 2, "", False))
    path.next(), path.next()
    path.do(end_fight(path.id, 0))
    old, told = path.id, story_text(device.store, path.battle.fight)
    assert told.splitlines() == [
        *("Example ambush", "", "Round 1", "- Players act first."),
        *("- Raider 1 takes 2 damage (Health 6 → 4).", "", "Round 2", "- The fight ends."),
    ]
    fight = path.battle.fight
    path.id = path.do(start_fight(path.encounter, usual_party(device.store, "pathways"))).id
    assert path.now("Raider 1") == 6
    assert story_text(device.store, fight) == told
    assert (len(step_ids(device.store, old)), step_to_undo(device.store, old)) == (2, None)


async def test_two_tabs_wound_different_creatures_and_a_backup_has_both(path, device):
    other = await device.reopened()
    path.do(harm.hurt(path.id, path["Raider 1"].id, 1, "", False))
    other.do(harm.hurt(path.id, path["Raider 2"].id, 2, "", False))
    await device.saved(), await other.saved()
    await (restored := Device()).restore(await (await device.reopened()).backup())
    path.device = restored
    assert (path.now("Raider 1"), path.now("Raider 2"), len(path.lines)) == (5, 4, 3)
