"""Putting a call together, with its wording and its odds."""

from fractions import Fraction

import pytest

from rules.catalog import GAMES, KINDS
from tests.state.making import call, player, step
from ui.state.calls.composing import (
    ALL,
    CallDraft,
    StepDraft,
    add_creature_call,
    call_draft,
    callable_games,
    called_picks,
    keep_call_draft,
)
from ui.state.calls.forecast import forecasts, tally_chances
from ui.state.calls.players import player_called
from ui.state.calls.wording import call_text, request_text, tally_text
from ui.state.formats.untrusted import Refused
from ui.state.games import sheet_rules
from ui.state.rolling.form import Form
from ui.state.sheets.reading import as_sheet
from ui.state.storage.settings import choose_reading

FOGLANDS, SKILL = GAMES["foglands"], KINDS["foglands.skill"]
STEALTH = {"skill": ["Stealth"], "attribute": ["Agility"]}


def skill_step(dl=""):
    return StepDraft.of(Form.of(SKILL, [("dl", dl), ("die", "8")]), STEALTH)


@pytest.mark.parametrize("game", callable_games(), ids=lambda game: game.id)
def test_a_blank_call_can_be_sent(device, game):
    draft = call_draft(device.preferences, game)
    assert draft == draft.blank(draft.game) and len(draft.build(device.store, "id")["steps"]) == 1


async def test_a_draft_survives_the_other_game_and_a_reload(device):
    draft = CallDraft((skill_step("9."), skill_step()), "The bridge", (player("Ann"),), ALL)
    keep_call_draft(device.preferences, draft)
    keep_call_draft(device.preferences, CallDraft.blank(GAMES["pathways"])._replace(stake="Other"))
    assert call_draft((await device.reopened()).preferences, FOGLANDS) == draft


def test_a_tally_of_all_grows_with_the_steps_and_a_number_shrinks(device):
    draft = CallDraft((skill_step(), skill_step()), tally=ALL).with_step(2, skill_step())
    assert tally_text(draft.build(device.store, "id")) == "All 3 must succeed."
    shorter = draft._replace(tally=3).with_step(0, None)
    assert shorter.build(device.store, "id")["tally"] == 2
    assert shorter.with_step(0, None).build(device.store, "id")["tally"] == 0


def test_typing_a_player_who_is_already_chosen_keeps_them(device):
    draft = CallDraft.blank(FOGLANDS).with_player(player("Ann"), True)
    draft = draft.with_player(player_called(device.store, FOGLANDS, "Ann "), True)
    assert draft.players == (player("Ann"),)
    assert draft.with_player(player("Ann"), False).players == ()


def test_a_step_allows_one_skill_and_several_attributes_and_none_of_the_rollers_numbers(device):
    skill, attribute = called_picks(SKILL)
    draft = skill_step("9").toggled(skill, "Detection").toggled(attribute, "Heart")
    made, _ = draft.check(device.store)
    assert made | {"id": step()["id"]} == step(
        dl=9, allowed={"skill": ["Detection"], "attribute": ["Agility", "Heart"]}
    )
    assert draft.toggled(attribute, "Agility").allowed["attribute"] == ["Heart"]


@pytest.mark.parametrize("draft", [skill_step("9."), skill_step()._replace(secret=True)])
def test_a_bad_target_or_an_empty_secret_is_not_sent(device, draft):
    assert list(draft.check(device.store)[1]) == ["dl"]
    with pytest.raises(Refused, match="Check the roll"):
        CallDraft((skill_step(), draft)).build(device.store, "id")


async def test_a_call_sent_anew_has_todays_reading_and_numbers(device):
    guard = device.creature("foglands", "Guard", {"dls.1.dl": "9"})
    ticked = StepDraft.of(device.ticking(Form.of(SKILL), guard))
    earlier = CallDraft((ticked, skill_step("Guard:9,4")), tally=2).build(device.store, "old")
    device.edit(guard, {"dls.1.dl": "11"})
    device.do(choose_reading("foglands", "ties", "skilled"))
    anew = CallDraft.like(device.store, earlier).build(device.store, "new")
    assert [each["fields"]["dl"] for each in anew["steps"]] == ["Guard:11", "4,Guard:11"]
    assert (anew["settings"], anew["tally"]) == ({"ties": "skilled"}, 2)


async def test_a_creatures_demands_join_the_call_once_each_and_push_nothing_out(device):
    hydra = device.creature("foglands", "Hydra", {f"dls.{n}.dl": str(n) for n in range(1, 10)})
    *creature_calls, extra = sheet_rules("foglands").creature_calls(as_sheet(device.sheet(hydra)))
    for demand in 2 * creature_calls:
        add_creature_call(device.preferences, hydra, demand)
    with pytest.raises(Refused, match="its 8 rolls"):
        add_creature_call(device.preferences, hydra, extra)
    steps = call_draft(device.preferences, FOGLANDS).build(device.store, "id")["steps"]
    assert [each["target_ids"] for each in steps] == [[f"{hydra}/{n}"] for n in range(1, 9)]


def test_the_request_is_one_sentence():
    either = {"skill": ["Detection"], "attribute": ["Perception", "Intelligence"]}
    assert request_text(call(step(allowed=either, dl=9))) == (
        "Roll Detection with Perception or Intelligence against DL 9."
    )
    plan = call(step(roller="Mira", allowed=STEALTH, dl=9, secret=True), step(roller="Oskar"))
    assert request_text(plan) == (
        "Mira, roll Stealth with Agility against a secret DL; then Oskar, roll any skill."
    )
    resist = step("pathways.prevention", against="spell", potency=6, edge="disadvantage")
    assert request_text(call(resist, players=["A", "B"])) == (
        "A and B, roll Resist against Potency 6, with Disadvantage."
    )


def test_the_text_says_who_rolls_an_open_step():
    asked = call(step(roller="Mira"), step(roller="Oskar"), step(), tally=2, stake="Go")
    assert call_text(asked) == (
        "Go. Mira, roll any skill; then Oskar, roll any skill; then anyone, roll any skill."
        " At least 2 of the 3 must succeed."
    )


async def test_the_gm_sees_each_characters_odds_and_the_tallys(device):
    mira = device.example("foglands")
    device.keep("foglands", "Unknown", partial=True)
    allowed = {"skill": ["Traversal"], "attribute": ["Heart", "Toughness"]}
    asked = call(step(allowed=allowed, dl=9), step(allowed=STEALTH, dl=9), tally=2)
    (row,) = forecasts(device.store, asked)
    assert (row.player["id"], row.chances) == (mira, [Fraction(5, 8), Fraction(1, 2)])
    assert tally_chances(asked, [row]) == {mira: Fraction(5, 16)}
    assert tally_chances(asked | {"tally": 1}, [row]) == {mira: Fraction(13, 16)}
