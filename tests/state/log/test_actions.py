"""A roll is a fact: it can be judged, overruled and noted, and its dice stay as they fell."""

import pytest

from rules.catalog import KINDS
from rules.errors import RollError
from tests.state.making import answer, ruling
from ui.state.commands import DeleteRoll, Refund, Retarget, Rolls, Rule
from ui.state.formats.untrusted import Refused
from ui.state.log.actions import (
    find_logged,
    keep_rolls,
    logged,
    note_roll,
)
from ui.state.log.search import recall_rolls
from ui.state.log.verdicts import verdicts
from ui.state.rolling.drafts import TRAY
from ui.state.rolling.targets import form_of, target_fields
from ui.state.rolling.throwing import throw
from ui.state.sheets.actions import delete_sheet, rename_sheet
from ui.state.storage.collections import LOG
from ui.state.storage.settings import choose_reading

YEAR = 365 * 24 * 3600 * 1000


def outcomes(device, entry):
    return [(each.target, each.outcome) for each in verdicts(device.entry(entry))]


def judge(device, entry, *ticks):
    """As the GM's form does: it starts from the roll's own targets."""
    roll = entry["roll"]
    kind = KINDS[roll["kind"]]
    form = device.ticking(form_of(device.store, kind, roll["fields"], roll["target_ids"]), *ticks)
    fields, target_ids = target_fields(device.store, form)
    device.submit(Retarget(entry["id"], fields, target_ids))


def keep(device, roll):
    device.do(keep_rolls([roll]))
    return find_logged(device.store, roll)


async def test_a_target_is_named_corrected_and_removed_without_new_dice(device):
    entry = device.roll("foglands.skill", [9, 5], die=8, attribute=3)
    assert outcomes(device, entry) == [("", "")]
    device.submit(Retarget(entry["id"], {"dl": "4"}, ["0"]))
    assert outcomes(device, entry) == [("4", "Great Success")]
    device = await device.reopened()
    device.submit(Retarget(entry["id"], {"dl": "Ogre:14", "attribute": "9"}, ["0"]))
    assert outcomes(device, entry) == [("Ogre (14)", "Failure")]
    assert device.entry(entry)["shown"]["total"] == 12
    device.submit(Retarget(entry["id"], {}, []))
    assert device.store.all(LOG) == [entry]


async def test_a_bad_target_leaves_the_roll_as_it_was(device):
    entry = device.roll("foglands.skill", [9], dl=4)
    with pytest.raises(RollError, match="hard"):
        device.submit(Retarget(entry["id"], {"dl": "hard"}, ["0"]))
    assert device.entry(entry) == entry


async def test_the_tray_finds_its_roll_after_edits_and_a_reload(device):
    mira = device.example("foglands")
    entry = device.roll("foglands.attack", [9, 5], mira, dl=9)
    device.preferences.set(TRAY, [entry["id"]])
    device.edit(mira, {"agility": "6", "attacks.1.middle": "7"})
    device.do(rename_sheet(mira, "Someone else"))
    device.do(delete_sheet(mira))
    device = await device.reopened()
    assert device.store.each(LOG, device.preferences.get(TRAY)) == [entry]


async def test_a_ruling_stays_with_its_target_when_the_targets_change(device):
    entry = device.roll("foglands.attack", [9], dl="Guard:4,Ogre:5")
    rulings = {"0": ruling("Miss", False), "1": ruling("Parried", False)}
    device.submit(Rule(entry["id"], rulings))
    assert outcomes(device, entry) == [("Guard (4)", "Miss"), ("Ogre (5)", "Parried")]
    device.submit(Retarget(entry["id"], {"dl": "Ogre:6,Imp:2"}, ["1", "2"]))
    assert outcomes(device, entry) == [("Ogre (6)", "Parried"), ("Imp (2)", "Hit")]
    device.submit(Retarget(entry["id"], {"dl": "2"}, ["0"]))
    assert outcomes(device, entry) == [("2", "Hit")]


async def test_the_gms_ticks_replace_the_players_guess(device):
    duelist = device.creature("pathways", "Duelist", {"defense": "9"})
    entry = keep(device, answer(faces=[3], kind="pathways.attack", base=5, armor=2))
    assert outcomes(device, entry) == [("2", "Success")]
    judge(device, entry, duelist)
    assert outcomes(device, entry) == [("Duelist (9)", "Prevented")]


@pytest.mark.parametrize(
    ("theirs", "ours", "outcome"),
    [("fail", "skilled", "Great Success"), ("skilled", "fail", "Failure")],
)
async def test_a_shared_tie_is_judged_by_the_gms_reading(device, theirs, ours, outcome):
    device.do(choose_reading("foglands", "ties", ours))
    entry = keep(device, answer(die=8, dl=9, ties=theirs))
    judge(device, entry)
    assert outcomes(device, entry) == [("9", outcome)]


async def test_a_roll_keeps_the_readings_that_it_was_made_under(device):
    device.do(choose_reading("foglands", "ties", "skilled"))
    entry = device.roll("foglands.skill", [9, 5], die=8, dl="9,4")
    device.do(choose_reading("foglands", "ties", "fail"))
    device.submit(Retarget(entry["id"], {"dl": "9,12", "ties": "fail"}, ["0", "1"]))
    assert outcomes(device, entry)[0] == ("9", "Great Success")


async def test_a_shared_roll_kept_again_is_one_row_with_its_ticks(device):
    guard, shared = device.creature("foglands", "Guard", {"dls.1.dl": "4"}), answer(die=8)
    judge(device, keep(device, shared), guard)
    for _ in range(40):
        device.roll("dice", notation="d6")
    device = await device.reopened()
    await recall_rolls(device.store, [shared])
    entry = keep(device, shared)
    assert (entry["origin"]["via"], entry["roll"]["target_ids"]) == ("link", [f"{guard}/1"])
    assert len((await device.contents())["log"]) == 41


async def test_rolls_that_share_a_short_id_are_both_kept_and_a_twin_is_not(device):
    one, other = (answer(faces=[face]) | {"id": "x1y2"} for face in (3, 4))
    device.do(keep_rolls([one, one]))
    device.do(keep_rolls([other]))
    assert [each["roll"]["faces"] for each in device.store.all(LOG)] == [[4], [3]]


async def test_a_group_is_logged_together_and_each_pays_its_own_fog(device):
    group = [device.example("foglands") for _ in range(2)]
    plans = [device.plan("foglands.defense", each, fog=4) for each in group]
    command = Rolls([throw(plan, [9, 5, fog]) for fog, plan in enumerate(plans, 1)])
    assert logged(device.submit(command)) == device.store.keys(LOG)[::-1]
    assert logged(device.submit(command)) == []
    assert [device.values(each)["fog_points"] for each in group] == ["1", "2"]


async def test_a_refund_gives_back_what_was_charged_once(device):
    mira = device.example("foglands")
    device.edit(mira, {"fog_points": "997"})
    entry = device.roll("foglands.skill", [9, 5, 4], mira, fog=4)
    assert device.values(mira)["fog_points"] == "999"
    for _ in range(2):
        device.submit(Refund(entry["id"]))
        assert device.values(mira)["fog_points"] == "997"


async def test_order_does_not_depend_on_the_clock(device):
    device.now += YEAR
    ahead = device.roll("dice", notation="d4")
    device.now -= YEAR
    device = await device.reopened()
    later = [device.roll("dice", notation="d6") for _ in range(3)]
    assert device.store.all(LOG) == [*reversed(later), ahead]
    assert later[-1]["time"] == device.now


async def test_a_note_is_kept_as_typed_and_one_too_long_leaves_the_old(device):
    entry = device.roll("dice", notation="d6")
    device.do(note_roll(entry["id"], " Over the\nchasm "))
    with pytest.raises(Refused, match="size limit"):
        device.do(note_roll(entry["id"], "x" * 6001))
    assert (await device.reopened()).entry(entry)["note"] == " Over the\nchasm "


async def test_a_deleted_roll_cannot_be_changed(device):
    entry = device.roll("dice", notation="d6")
    device.submit(DeleteRoll(entry["id"]))
    with pytest.raises(Refused, match="That roll has been deleted"):
        device.do(note_roll(entry["id"], "late"))
    assert (await device.reopened()).store.all(LOG) == []


async def test_judging_keeps_an_advantage_and_what_holds_for_its_roller(device):
    chief = device.creature("foglands", "Chief", {"leadership_die": "12"})
    lead = device.roll("foglands.leadership", [9, 9], chief)
    climb = device.roll("pathways.challenge", [2, 5], edge="advantage")
    device.submit(Retarget(lead["id"], {"enemy": "4"}, ["0"]))
    device.submit(Retarget(climb["id"], {"rating": "5"}, ["0"]))
    assert device.entry(lead)["shown"]["effects"] == []
    assert outcomes(device, climb) == [("5", "Success")]
