"""Answers, judged from their faces and the GM's copy of the call."""

import pytest

from rules.errors import RollError
from tests.state.making import CALL_ID, answer, call, player, ruling, step
from ui.state.calls.actions import (
    delete_call,
    mark_sent,
    retarget_step,
    save_call,
)
from ui.state.calls.answering import spoken_answer
from ui.state.calls.board import Board
from ui.state.commands import Decide, DeleteRoll, Rule, TakeAnswer
from ui.state.formats.checks import throw_of
from ui.state.formats.records import Aside
from ui.state.formats.request_records import Decision
from ui.state.formats.untrusted import Refused
from ui.state.log.verdicts import verdicts
from ui.state.projection.rolls import results_lines
from ui.state.rolling.prepared import Asked
from ui.state.storage.collections import CALLS, LOG, REQUESTS

STEALTH = {"skill": ["Stealth"], "attribute": ["Agility"]}
SNEAKING = {"skill": "Stealth", "attribute": "Agility"}


def board(device):
    return Board(device.store, device.store.get(CALLS, CALL_ID))


def answered(device, asked, *answers):
    device.do(save_call(asked))
    device.receive(*answers)
    return board(device)


def outcomes(device):
    return [end.outcome for each in board(device).steps[0] for end in verdicts(each.entry)]


def tallies(device):
    return list(map(board(device).tally_text, board(device).tallies()))


async def test_calls_are_ordered_as_they_were_made_whatever_the_clock(device):
    for name in "ab":
        device.now -= 60_000
        device.do(save_call(call(step(), id=name, sent=False)))
    device.do(mark_sent("b"))
    assert [(c["order"], c["sent"]) for c in device.store.all(CALLS)] == [(1, False), (2, True)]


@pytest.mark.parametrize(
    ("settings", "outcome"), [({}, "Failure"), ({"ties": "skilled"}, "Great Success")]
)
async def test_outcomes_come_from_the_faces_and_the_gms_copy(device, settings, outcome):
    claim = answer(die=8, attribute=3, dl=1, ties="skilled")
    claim["rulings"] = {"0": ruling("Triumph", True)}
    asked = call(step(dl=12, secret=True), settings=settings, sent=False)
    shown = answered(device, asked, claim)
    assert "\n".join(results_lines(shown)) == f"Mira: Skill roll, total 12: {outcome}."
    assert shown.call["sent"]


@pytest.mark.parametrize(
    "unfit",
    [
        answer(faces=[5], kind="pathways.challenge"),
        answer(faces=[5, 5], kind="pathways.attack", edge="disadvantage"),
    ],
)
async def test_an_answer_that_does_not_fit_is_not_stored(device, unfit):
    with pytest.raises(Refused, match="This answer"):
        answered(device, call(step("pathways.challenge", rating=5, edge="disadvantage")), unfit)
    assert not device.store.keys(REQUESTS)


async def test_answers_stay_in_the_order_that_they_came_up_to_a_limit(device, monkeypatch):
    monkeypatch.setattr("ui.state.calls.answers.MAX_ANSWERS", 8)
    answered(device, call(step()), *(answer(who=who, faces=[3]) for who in "HGFE"))
    device.receive(*[answer(who=who, faces=[3]) for who in "DCBA"])
    with pytest.raises(Refused, match="at most 8 answers"):
        device.receive(answer(faces=[3]))
    assert "".join(each.player["name"] for each in board(device).steps[0]) == "HGFEDCBA"


async def test_a_call_sent_with_no_target_can_be_given_one(device):
    answered(device, call(step()), answer(faces=[9]))
    assert outcomes(device) == [""]
    for dl, outcome in [("4", "Success"), ("14", "Failure and…")]:
        device.do(retarget_step(CALL_ID, 0, {"dl": dl}, ["0"]))
        assert outcomes(device) == [outcome]
    with pytest.raises(RollError):
        device.do(retarget_step(CALL_ID, 0, {"dl": "hard"}, ["0"]))


async def test_a_proposal_counts_only_once_accepted(device):
    asked = call(step(roller="Mira", dl=9, allowed=STEALTH), step(roller="Oskar", dl=9), tally=2)
    proposal = answer(faces=[12], picks=SNEAKING | {"skill": "Greylore"})
    proposed = answered(device, asked, proposal, answer(1, "Oskar", [12])).steps[0][0]
    key = proposed.request["id"]
    assert proposed.proposal == "Greylore in place of Stealth"
    assert results_lines(board(device)) == [
        "Mira proposed Greylore in place of Stealth: not yet decided.",
        "Oskar: Skill roll, total 12: Success against 9.",
        "Both must succeed.",
        "The tally is still open (1 of 2).",
    ]
    device.submit(Decide(key, Decision.DECLINED))
    assert board(device).waiting(0) == [player("Mira")]
    device.submit(TakeAnswer(proposed.entry["id"]))
    device.submit(Decide(key, Decision.ACCEPTED))
    assert tallies(device) == ["The tally is met (2 of 2)."]
    device.submit(Rule(board(device).steps[0][0].entry["id"], {"0": ruling("Failure", False)}))
    assert tallies(device) == ["The tally is missed (1 of 2)."]


@pytest.mark.parametrize(
    ("asked", "said", "outcome"),
    [
        (step(dl=9, allowed=STEALTH), {"total": "12", "face": "5"}, "Great Success"),
        (step("foglands.attack", dl=9), {"total": "9", "face": "1"}, "Hit"),
        (step("foglands.attack", dl=9), {"total": "9", "unskilled": "yes"}, "Miss"),
        (step("pathways.challenge", rating=15), {"total": "8", "face": "6"}, "Critical Success"),
        (step("pathways.death"), {"face": "3"}, "Success"),
    ],
)
async def test_a_result_said_aloud(device, asked, said, outcome):
    roll = spoken_answer(Asked(asked, {}), player("Oskar"), said)["roll"]
    heard = throw_of(roll)
    assert answered(device, call(asked), roll).steps[0][0].counts
    assert outcomes(device) == [outcome]
    assert not heard.roll.why_misheard(heard.score)


async def test_a_result_said_aloud_is_queried_if_impossible_and_keeps_its_names(device):
    asked = Asked(step(dl=9, allowed=STEALTH), {})
    with pytest.raises(RollError, match="always 1"):
        spoken_answer(asked, player("Oskar"), {"total": "9", "face": "5", "unskilled": "yes"})
    roll = spoken_answer(asked, player("Oskar"), {"total": "3", "face": "12"})["roll"]
    heard = throw_of(roll)
    assert "needs a penalty" in heard.roll.why_misheard(heard.score)
    results = "\n".join(results_lines(answered(device, call(asked.step), roll)))
    assert results.startswith("Oskar: Stealth with Agility, total 3")


async def test_a_critical_counts_in_a_tally_with_no_target(device):
    asked = call(*2 * [step("pathways.challenge")], tally=1)
    answered(device, asked, answer(faces=[6], kind="pathways.challenge"))
    assert tallies(device) == ["Mira’s tally is met (1 of 2)."]


async def test_a_tally_is_met_though_an_open_step_has_no_answer(device):
    asked = call(step(roller="Mira", dl=4), step(roller="Oskar", dl=4), step(dl=4), tally=2)
    answered(device, asked, answer(faces=[9]), answer(1, "Oskar", [9]))
    assert tallies(device) == ["The tally is met (2 of 3)."]


async def test_each_player_has_a_tally_in_which_the_first_answer_stands(device):
    asked = call(step(dl=4), step(dl=4), tally=2, players=["Mira", "Oskar"])
    miras = [answer(0, faces=[9]), answer(1, faces=[9]), answer(1, faces=[2])]
    answered(device, asked, *miras, answer(0, "Oskar", [2]))
    assert tallies(device) == [
        "Mira’s tally is met (2 of 2).",
        "Oskar’s tally is missed (0 of 2).",
    ]
    assert "waiting for Oskar" not in "\n".join(results_lines(board(device)))


async def test_two_answers_with_no_name_are_two_people(device):
    answered(device, call(step(dl=4), step(dl=4), tally=2))
    device.receive(answer(0, "", [9]), answer(1, "", [9]))
    assert tallies(device) == 2 * ["Someone’s tally is still open (1 of 2)."]


async def test_an_answer_sent_again_under_another_name_stays_the_first_players(device):
    bobs = answer(who="Bob", faces=[3])
    answered(device, call(step(dl=9)), bobs, bobs | {"player": player("Eve")})
    assert [each.player["name"] for each in board(device).steps[0]] == ["Bob"]


async def test_a_player_is_matched_whatever_their_keyboard(device):
    theirs = answer(faces=[3]) | {"player": {"id": "phone", "name": "d’arcy"}}
    shown = answered(device, call(step(dl=9), players=["D'Arcy"]), theirs)
    assert (shown.waiting(0), shown.players) == ([], [player("D'Arcy")])


async def test_shared_results_hold_every_target_and_what_follows(device):
    asked = call(step("foglands.attack", dl="Imp:2,Ogre:12"), stake="Ambush")
    shown = answered(device, asked, answer(faces=[1, 3], kind="foglands.attack", fog=8))
    assert "\n".join(results_lines(shown)) == (
        "Ambush.\nMira: Attack, total 4: Hit against Imp (2); Miss against Ogre (12)."
        " Fumble! The defender may Counterattack, unless they fumbled this round."
        " The FOG die gave +3, and costs 3 Fog Points."
    )


async def test_deleting_a_call_takes_its_requests_and_one_undo_returns_both(device):
    answered(device, call(step(dl=9)), answer(faces=[3]))
    before, deletion = await device.contents(), device.do(delete_call(CALL_ID))
    assert [name for name, own in (await device.contents()).items() if own] == ["log"]
    device.undo(deletion)
    assert await device.contents() == before


async def test_a_result_typed_on_a_board_that_another_tab_deleted_is_reported(device):
    device.do(save_call(call(step(dl=9))))
    other = await device.reopened()
    device.do(delete_call(CALL_ID))
    await device.saved()
    other.receive(answer(faces=[3]))
    await other.saved()
    assert other.lost == [("calls", CALL_ID)]


async def test_other_dice_under_one_id_are_a_second_answer(device):
    first = answer(faces=[3])
    answered(device, call(step(dl=9)), first, first | {"faces": [12]})
    assert outcomes(device) == ["Failure and…", "Success"]


async def test_a_declined_proposal_does_not_hold_up_the_roll_that_follows_it(device):
    asked = call(step(dl=9, allowed=STEALTH), step(dl=9), tally=1)
    proposal = answer(faces=[3], picks=SNEAKING | {"skill": "Greylore"})
    shown = answered(device, asked, proposal, answer(faces=[12], picks=SNEAKING))
    device.submit(Decide(shown.steps[0][0].request["id"], Decision.DECLINED))
    assert tallies(device) == ["Mira’s tally is met (1 of 2)."]


async def test_an_answer_pasted_in_a_stale_tab_keeps_the_other_tabs_ruling(device):
    device.do(save_call(call(step(dl=9))))
    other, roll = await device.reopened(), answer(faces=[3])
    answered(device, call(step(dl=9)), roll)
    device.submit(Rule(board(device).steps[0][0].entry["id"], {"0": ruling("Success", True)}))
    await device.saved()
    other.receive(roll)
    assert outcomes(await other.reopened()) == ["Success"]


async def test_an_answer_is_as_secret_as_its_step_whatever_it_claims(device):
    ((each,),) = answered(device, call(step(secret=True, dl=9)), answer(die=8)).steps
    assert each.entry["roll"]["secret"]


@pytest.mark.parametrize("pace", [{"closed": True}, {"held": [f"{CALL_ID}.0"]}])
async def test_an_answer_to_a_step_that_is_not_out_is_set_aside_as_late(device, pace):
    ((late,),) = answered(device, call(step(dl=9), **pace), answer(die=8)).steps
    assert (late.stands, late.success, late.entry["aside"]) == (False, None, Aside.LATE)
    assert len(device.store.keys(LOG)) == 1


async def test_deleting_an_answers_roll_asks_for_it_again(device):
    ((first,),) = answered(device, call(step(dl=9), players=["Mira"]), answer(die=8)).steps
    device.submit(DeleteRoll(first.entry["id"]))
    assert [request["state"] for request in device.store.all(REQUESTS)] == ["open"]
