"""Damage, conditions and the cost of rolls, on a sheet and in a fight."""

import pytest

from rules.errors import RollError
from tests.state.fights.arena import Arena
from tests.state.making import deed, step
from ui.state.commands import Act, AskForRoll, ChangeVitals, DeleteRoll
from ui.state.fights import harm
from ui.state.fights.beats import roll_beat
from ui.state.fights.editor import fight_action
from ui.state.fights.rounds import declare
from ui.state.formats.change_records import How
from ui.state.play.vitals import DeathRollDue
from ui.state.rolling.repeating import repeat
from ui.state.sheets.ledger import in_order
from ui.state.sheets.reading import known_vitals


def vital(device, key, name):
    return known_vitals(device.sheet(key))[name]


async def test_each_change_is_recorded_with_its_cause(device):
    mira = device.example("foglands")
    device.harm(mira, 2)
    device.roll("foglands.skill", [9, 2, 3], mira, {"skill": "Detection"}, fog="4")
    device.submit(ChangeVitals([mira], How.REFILL, "stamina"))
    told = [
        (each["change"]["cause"].split()[0], each["result"]["dealt"])
        for each in in_order(device.sheet(mira)["changes"])
    ]
    assert told == [
        ("Entered", {"stamina": -2}),
        ("Rolled", {"fog_points": 3}),
        ("Full", {"stamina": 2}),
    ]


async def test_deleting_a_death_roll_from_before_the_count_started_again_leaves_todays(device):
    tam = device.example("pathways")
    earlier = device.roll("pathways.death", [6], tam)
    device.submit(ChangeVitals([tam], How.REFILL, "death_rolls"))
    device.roll("pathways.death", [6], tam)
    device.submit(DeleteRoll(earlier["id"]))
    assert vital(device, tam, "death_rolls") == 1


async def test_with_no_sheet_each_repeated_death_roll_needs_one_more(device):
    entry = device.roll("pathways.death", [6])
    for attempt in ("2", "3"):
        entry = device.log(repeat(device.store, entry).thrown)
        assert entry["roll"]["fields"]["attempt"] == attempt


async def test_damage_to_the_party_is_all_or_nothing(device):
    mira = device.example("foglands")
    ash = device.keep("foglands", "Ash", device.values(mira))
    with pytest.raises(RollError, match="on Ash"):
        device.submit(Act("", [mira, ash], deed(9), parts={mira: "health_2"}))
    assert vital(device, mira, "stamina") == 7


async def test_damage_at_deaths_door_calls_for_the_roll_outside_a_fight_too(device):
    tam = device.example("pathways")
    assert device.harm(tam, 99).results == []
    assert device.harm(tam, 1).results == [DeathRollDue(tam)]


@pytest.mark.parametrize(
    ("band", "hits"),
    [
        ({"dodge_low": "step aside, at half speed"}, []),
        ({"dodge_low": "on an ally’s behalf"}, []),
        ({"dodge_low_damage": "half"}, [True]),
    ],
)
async def test_half_damage_is_a_choice_on_the_band_and_is_never_read_from_its_text(
    device, band, hits
):
    fog = Arena(device, "foglands")
    device.edit(fog["Mira"].data["sheet"], band | {"dodge_die": "12"})
    fog.threaten("Brute", "Mira")
    fog.answer([12, 2])
    assert [each["follows"]["halved"] for each in fog.fight.hits().values()] == hits


async def test_a_condition_deals_its_damage_on_each_of_its_bearers_turns(device):
    path = Arena(device, "pathways")
    full = path.now("Tam")
    path.act("Tam", condition="Burning", turns=2, each_turn=3)
    for _ in range(6):
        path.next()
        path.apply_all()
    assert (path.now("Tam"), path["Tam"].conditions) == (full - 6, {})


async def test_an_effect_can_be_halved_on_a_success(device):
    path = Arena(device, "pathways")
    full, asked = path.now("Tam"), step("pathways.challenge", rating=3)
    burning = deed(4, condition="Burning", half=True)
    device.submit(AskForRoll(path.id, [path["Tam"].id], asked, burning))
    path.answer([5])
    ((key, hit),) = path.fight.hits().items()
    assert hit["follows"]["halved"]
    path.do(harm.apply_hit(path.id, key, How.HARM, "", 2))
    assert (path.now("Tam"), path["Tam"].conditions) == (full - 2, {})


@pytest.mark.parametrize(
    ("amount", "told"), [(2, "Mira for 2 (half) "), (4, "Mira for 4 (Stamina")]
)
async def test_a_halved_hit_says_so_unless_the_gm_deals_it_all(device, amount, told):
    fog = Arena(device, "foglands")
    device.edit(fog["Mira"].data["sheet"], {"dodge_low_damage": "half", "dodge_die": "12"})
    fog.threaten("Brute", "Mira", damage="4")
    fog.answer([12, 2])
    ((key, hit),) = fog.fight.hits().items()
    assert roll_beat(fog.fight, harm.blow_of("hit", hit))["headline"] == "Hit: half of 4"
    fog.do(harm.apply_hit(fog.id, key, How.HARM, "", amount))
    assert f"Brute hits {told}" in fog.lines[-1]


async def test_damage_from_before_goes_when_the_blow_that_brought_it_is_undone(device):
    mira = device.example("foglands")
    blow = device.submit(ChangeVitals([mira], How.ADD, "damage_taken", 8))
    device.submit(ChangeVitals([mira], How.EARLIER_HARM, "health_2", 8))
    hurt = known_vitals(device.sheet(mira))
    assert (hurt["stamina"], hurt.get("damage_taken", 0)) == (0, 0)
    device.undo(blow)
    whole = known_vitals(device.sheet(mira))
    assert (whole["stamina"], whole["health_2"]) == (7, hurt["health_2"] + 1)


async def test_changing_to_a_slow_turn_does_not_bring_a_second_dose_of_poison(device):
    fog = Arena(device, "foglands")
    fog.act("Mira", condition="Poisoned", turns=3, each_turn=2)
    fog.next(), fog.next()
    assert len(fog.fight.hits()) == 1
    fog.do(fight_action(declare)(fog.id, fog["Mira"].id, "slow"))
    while fog.fight.record["round"] == 1:
        fog.next()
    assert len(fog.fight.hits()) == 1
