"""A set-up holds only what its user chose, whatever links and other rolls came between."""

import pytest

from rules.binding import Option
from rules.catalog import GAMES, KINDS
from ui.state.formats.plain_links import read_plain
from ui.state.formats.untrusted import Refused
from ui.state.play.versions import keep_sheet
from ui.state.rolling.draft import GROUP_KEY
from ui.state.rolling.drafts import (
    choose_group,
    choose_roller,
    draft_of,
    keep_draft,
    last_kind,
    offer_roller,
    turn_to_game,
    turn_to_kind,
    usual_roller,
)
from ui.state.rolling.form import TargetRow
from ui.state.rolling.from_link import open_roll_link
from ui.state.rolling.throwing import throw
from ui.state.sheets.actions import create_sheet, delete_sheet
from ui.state.storage.settings import choose_reading

FOGLANDS, PATHWAYS = GAMES["foglands"], GAMES["pathways"]
SKILL = "foglands.skill"


def open_link(device, link, visit=""):
    """Returns what the browser's history keeps for it."""
    kind, given = read_plain(link)
    open_roll_link(device.preferences, device.store, KINDS[kind], given, visit)
    return draft_of(device.preferences, KINDS[kind]).link.visit


def type_in(device, kind, **texts):
    plan = device.plans(kind)[0]
    keep_draft(device.preferences, plan.draft.with_texts(plan.roller_key, texts))


def roll(device, kind, faces=None):
    (plan,) = device.plans(kind)
    keep_draft(device.preferences, plan.draft.after_rolling())
    return device.log(throw(plan, faces))


def fields(device, kind=SKILL):
    return device.plans(kind)[0].fields


def rolling_as_example(device, game):
    example = device.example(game.id)
    choose_roller(device.preferences, game, example)
    return example


async def test_a_draft_survives_a_reload_even_half_typed(device):
    mira = rolling_as_example(device, FOGLANDS)
    draft = draft_of(device.preferences, KINDS[SKILL]).with_texts(mira, {"bonus": "-"})
    draft = draft.with_pick(mira, "skill", Option("Detection", "d6", "2"))
    guard = device.creature("foglands", "Guard", {"dls.1.dl": "9"})
    draft = draft.with_form(device.ticking(draft.form.with_row(TargetRow(name="Og")), guard))
    keep_draft(device.preferences, draft)
    assert draft_of((await device.reopened()).preferences, KINDS[SKILL]) == draft


@pytest.mark.parametrize("text", ["{", "7", '[["gone",{},[],[]],{},["",{},[]],[],false]'])
def test_a_damaged_draft_starts_blank(device, text):
    device.local[f"dicecall.2.draft.{SKILL}"] = text
    assert device.plans(SKILL)[0].roll.texts == {}


def test_each_game_remembers_its_last_roll(device):
    for kind in ("pathways.death", "foglands.attack"):
        turn_to_kind(device.preferences, KINDS[kind])
    turn_to_game(device.preferences, PATHWAYS)
    assert last_kind(device.preferences).id == "pathways.death"
    assert last_kind(device.preferences, FOGLANDS).id == "foglands.attack"


async def test_one_rollers_numbers_never_add_to_anothers(device):
    type_in(device, "foglands.defense", die="12", bonus="4")
    rolling_as_example(device, FOGLANDS)
    assert fields(device, "foglands.defense") == {"defense": "brace", "die": "8", "bonus": "2"}
    choose_roller(device.preferences, FOGLANDS, "")
    assert fields(device, "foglands.defense") == {"die": "12", "bonus": "4"}


async def test_a_links_reading_holds_for_its_roll_alone(device):
    device.do(choose_reading("foglands", "ties", "skilled"))
    open_link(device, f"{SKILL}?die=8&dl=9&ties=fail")
    type_in(device, SKILL, fog="4")
    assert roll(device, SKILL, [8, 2, 1])["shown"]["lines"][0]["success"] is False
    type_in(device, SKILL, attribute="1")
    assert roll(device, SKILL, [8, 2])["shown"]["lines"][0]["success"] is True


@pytest.mark.parametrize(
    "go_on",
    [
        lambda device: open_link(device, SKILL),
        lambda device: open_link(device, f"{SKILL}?die=6"),
        lambda device: type_in(device, SKILL, die="6"),
        lambda device: keep_draft(
            device.preferences,
            (draft := device.plans(SKILL)[0].draft).with_form(draft.form.with_target("dl", 5)),
        ),
    ],
    ids=["its tab", "another link", "another die", "another target"],
)
async def test_setting_up_another_roll_ends_a_links_reading(device, go_on):
    device.do(choose_reading("foglands", "ties", "skilled"))
    open_link(device, f"{SKILL}?die=8&dl=9&ties=fail")
    assert fields(device)["ties"] == "fail"
    go_on(device)
    assert fields(device)["ties"] == "skilled"
    assert fields(await device.reopened())["ties"] == "skilled"


async def test_a_stake_is_spent_once_however_far_back_one_goes(device):
    mira = rolling_as_example(device, FOGLANDS)
    first = open_link(device, link := f"{SKILL}?dl=9&fog=4")
    assert open_link(device, link, first) == first and fields(device)["fog"] == "4"
    second = open_link(device, link)
    roll(device, SKILL, [9, 5, 3])
    for visit in (second, first):
        open_link(device, link, visit)
        assert "fog" not in roll(device, SKILL, [9, 5])["roll"]["fields"]
    assert device.values(mira)["fog_points"] == "3"


def test_a_pick_in_the_odds_chart_holds_after_back(device):
    visit = open_link(device, link := f"{SKILL}?dl=4")
    draft = draft_of(device.preferences, KINDS[SKILL])
    keep_draft(device.preferences, draft._replace(form=draft.form.with_target("dl", 11)))
    open_link(device, link, visit)
    assert fields(device) == {"dl": "11"}


async def test_a_bookmark_keeps_the_sheet_in_use(device):
    mira = rolling_as_example(device, FOGLANDS)
    bookmark = device.plans(SKILL)[0].address
    open_link(device, bookmark)
    assert device.plans(SKILL)[0].from_sheet
    device.edit(mira, {"skills.1.die": "12"})
    open_link(device, bookmark)
    type_in(device, SKILL, fog="4")
    entry = roll(device, SKILL, [9, 5, 3])
    assert (entry["roll"]["fields"]["die"], entry["origin"]["sheet"]) == ("8", mira)
    assert device.values(mira)["fog_points"] == "3"


async def test_a_links_numbers_are_not_added_to_the_sheets(device):
    mira = rolling_as_example(device, FOGLANDS)
    open_link(device, "foglands.defense?die=4&bonus=7")
    assert fields(device, "foglands.defense") == {"die": "4", "bonus": "7"}
    choose_roller(device.preferences, FOGLANDS, mira)
    assert fields(device, "foglands.defense") == {"defense": "brace", "die": "8", "bonus": "2"}


async def test_a_link_with_only_a_target_clears_an_earlier_bonus(device):
    rolling_as_example(device, FOGLANDS)
    type_in(device, SKILL, bonus="5")
    open_link(device, f"{SKILL}?dl=9")
    assert fields(device) == {"die": "8", "attribute": "1", "dl": "9"}


def test_a_link_with_an_unknown_field_changes_nothing(device):
    with pytest.raises(Refused, match="“dice” is not a field"):
        open_link(device, f"{SKILL}?dice=8")
    assert not device.local


def test_a_link_with_a_bad_value_opens_with_its_problem(device):
    open_link(device, f"{SKILL}?die=7&DL=9")
    assert list(device.plans(SKILL)[0].problems) == ["die"]


async def test_a_group_roll_leaves_the_other_rolls_as_they_were(device):
    type_in(device, "pathways.attack", base="2", accuracy="3")
    group = [device.creature("pathways", f"Imp {n}", {"resist": str(n)}) for n in (1, 2, 3)]
    choose_group(device.preferences, KINDS["pathways.prevention"], group)
    type_in(device, "pathways.prevention", against="spell", bonus="10")
    plans = device.plans("pathways.prevention")
    assert [plan.fields["bonus"] for plan in plans] == ["11", "12", "13"]
    assert plans[0].roller_key == GROUP_KEY
    (attack,) = device.plans("pathways.attack")
    assert (attack.record, attack.fields) == (None, {"base": "2", "accuracy": "3"})
    choose_roller(device.preferences, PATHWAYS, group[0])
    assert [plan.fields["bonus"] for plan in device.plans("pathways.prevention")] == ["1"]


async def test_the_roller_changes_only_as_its_user_would_expect(device):
    def make():
        made = device.do(create_sheet("foglands", False)).id
        offer_roller(device.preferences, device.store, FOGLANDS, made)
        return made

    def roller():
        return usual_roller(device.preferences, device.store, FOGLANDS)

    example = rolling_as_example(device, FOGLANDS)
    device.do(keep_sheet(device.sheet(example) | {"id": "theirs", "example": False}, ""))
    assert roller()["id"] == example
    own, _ = make(), make()
    assert roller()["id"] == own
    device.do(delete_sheet(own))
    assert roller() is None


async def test_death_prevention_with_no_sheet_needs_one_more_each_time(device):
    def needed():
        (plan,) = device.plans("pathways.death")
        entry = roll(device, "pathways.death")
        type_in(device, "pathways.death", **plan.roll.next_texts())
        return entry["shown"]["lines"][0]["target"]

    assert [needed(), needed(), needed()] == [2, 3, 4]
    type_in(device, "pathways.death", attempt="")
    assert needed() == 2


async def test_picking_another_skill_after_a_links_roll_ends_its_reading(device):
    mira = rolling_as_example(device, FOGLANDS)
    open_link(device, f"{SKILL}?dl=9&ties=skilled")

    def pick(skill):
        draft = device.plans(SKILL)[0].draft.with_pick(mira, "skill", Option(skill))
        keep_draft(device.preferences, draft)

    pick("Stealth")
    assert roll(device, SKILL)["roll"]["fields"]["ties"] == "skilled"
    pick("Detection")
    assert "ties" not in fields(device)


def test_a_stake_that_was_left_behind_is_gone_when_the_roll_is_opened_anew(device):
    type_in(device, SKILL, fog="4", die="8")
    open_link(device, SKILL)
    assert fields(device) == {"die": "8"}
