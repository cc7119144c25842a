import pytest

from rules.binding import SideRoll
from rules.errors import RollError
from tests.state.making import call, player, step
from ui.state.formats.untrusted import Refused
from ui.state.log.verdicts import verdicts
from ui.state.log.wording import following_texts, heading
from ui.state.rolling.prepared import Asked
from ui.state.rolling.throwing import throw, throw_side_roll


async def test_an_attack_shows_its_sum_and_impact_and_costs_its_fog(device):
    mira = device.example("foglands")
    entry = device.roll("foglands.attack", [6, 7, 3], mira, dl=5, fog=4)
    shown = entry["shown"]
    assert heading(entry) == "Mira: Hunting knife"
    assert [(term["value"], term["label"]) for term in shown["terms"]] == [
        (7, "d10"),
        (3, "Agility"),
        (1, "FOG"),
    ]
    assert [(die["face"], die["use"]) for die in shown["dice"]] == [
        (6, "lower"),
        (7, ""),
        (3, "aside"),
    ]
    assert (shown["total"], following_texts(entry)[0]) == (11, "Impact: 1d4+2")
    assert device.values(mira)["fog_points"] == "3"


async def test_an_unskilled_roll_shows_its_fixed_one_and_names_its_attribute(device):
    picks = {"skill": "Stealth", "attribute": "Agility"}
    shown = device.roll("foglands.skill", [9], device.example("foglands"), picks)["shown"]
    assert [(die["face"], die["use"]) for die in shown["dice"]] == [(9, ""), (1, "fixed")]
    assert shown["terms"][1] == {"value": 3, "label": "Agility"}


def test_a_roll_says_where_its_dice_came_from(device):
    plan = device.plan("pathways.challenge")
    made = [throw(plan), throw(plan, [3]), throw(plan, said={"total": "5", "face": "3"})]
    assert [each["roll"]["source"] for each in made] == ["app", "real", "said"]


def test_dice_rolled_here_show_every_face(device):
    plan = device.plan("pathways.challenge")
    # A fair d6 misses a face in 300 throws with a chance of 1e-23.
    assert {throw(plan)["roll"]["faces"][0] for _ in range(300)} == {1, 2, 3, 4, 5, 6}


def test_a_bad_set_up_or_face_is_refused_by_name(device):
    with pytest.raises(Refused, match=r"“9\.” is not"):
        throw(device.plan("foglands.skill", dl="9."))
    with pytest.raises(RollError, match="not on a d6"):
        throw(device.plan("pathways.challenge"), [7])


async def test_a_result_said_aloud_keeps_its_roller_and_its_name(device):
    plan = device.plan("foglands.attack", device.example("foglands"), dl=9)
    entry = device.log(throw(plan, said={"total": "9", "unskilled": "yes"}))
    assert heading(entry) == "Mira: Hunting knife"
    assert verdicts(entry)[0].outcome == "Miss"


def test_an_answer_names_its_call_step_and_player(device):
    asked = Asked(call(step(dl=9), step(secret=True))["steps"][1], {})
    roll = throw(device.plan("foglands.skill", asked=asked), [4], player=player("Oskar"))["roll"]
    assert (roll["request"], roll["secret"]) == (asked.step["id"], True)
    assert (roll["player"], roll["target_ids"]) == (player("Oskar"), [])


async def test_an_abilitys_die_is_added_to_fog_points(device):
    mira = device.example("foglands")
    side = SideRoll("Leap", "d6", "fog_points", "1")
    entry = device.log(throw_side_roll(side, player("Mira"), device.sheet(mira)))
    assert entry["what"] == "Leap (1d6)"
    assert device.values(mira)["fog_points"] == str(entry["shown"]["total"])


async def test_a_creature_pays_no_fog_and_gives_no_free_movement(device):
    chief = device.creature("foglands", "Chief", {"leadership_die": "12"})
    assert device.roll("foglands.defense", [9, 3], chief, fog=4)["origin"]["paid"] == {}
    assert following_texts(device.roll("foglands.leadership", [9, 9], chief)) == []


async def test_a_sheet_counts_its_death_prevention_rolls(device):
    tam = device.example("pathways")
    rolls = [device.roll("pathways.death", [5], tam) for _ in range(3)]
    assert [verdicts(each)[0].target for each in rolls] == ["2", "3", "4"]


async def test_a_defense_says_what_its_band_does(device):
    mira = device.example("foglands")
    device.edit(mira, {"dodge_low": "Stumble", "dodge_middle": "Step aside"})
    entry = device.roll("foglands.defense", [9, 5], mira, {"defense": "Dodge"}, dl=20)
    assert following_texts(entry) == ["Dodge 5–8: Step aside"]
