from itertools import count

import pytest

from tests.state.making import answer, call, example, step
from ui.state.board import Board, receive, spoken_answer
from ui.state.calls import request_text
from ui.state.composing import forecasts, tally_chances
from ui.state.inbox import collect
from ui.state.links import answer_link
from ui.state.tables import ANSWERS, CALLS, SHEETS
from ui.state.untrusted import Refused

STEALTH = {"skill": ["Stealth"], "attribute": ["Agility"]}
SNEAKING = {"skill": "Stealth", "attribute": "Agility"}


def outcomes(store, asked, index=0):
    answers = Board(asked, store).steps[index]
    return [line["outcome"] for each in answers for line in each.entry["shown"]["lines"]]


async def test_outcomes_come_from_the_faces_and_the_gms_copy(store):
    asked = call(step(dl=12, secret=True))
    receive(store, asked, answer(die=8, attribute=3, dl=1, ties="skilled"), 1)
    assert outcomes(store, asked) == ["Failure"]
    assert Board(asked, store).results_text() == "Mira: Skill roll, total 12: Failure."
    assert outcomes(store, {**asked, "settings": {"ties": "skilled"}}) == ["Great Success"]


@pytest.mark.parametrize(
    "unfit",
    [
        answer(faces=[5], kind="pathways.challenge"),
        answer(faces=[5], kind="pathways.attack"),
        answer(3, faces=[5, 5], kind="pathways.challenge", edge="disadvantage"),
    ],
)
async def test_an_answer_that_does_not_fit_is_not_stored(store, unfit):
    with pytest.raises(Refused):
        receive(store, call(step("pathways.challenge", rating=5, edge="disadvantage")), unfit, 1)
    assert not store.has_any(ANSWERS)


async def test_the_same_answer_counts_once_and_different_ones_both_show(store):
    asked = call(step(dl=9), players=["Mira", "Oskar"])
    store.put(CALLS, asked)
    first, second = (answer_link([answer(who="mira", faces=[face])]) for face in (3, 12))
    foreign = answer_link([answer(faces=[3]) | {"call": "another"}])
    delivery = collect(store, [first, second, first, first[:-3], foreign], count().__next__)
    assert str(delivery).startswith("2 new answers. 1 already counted. 1 shared roll answered no")
    assert "1 link left out: This link is incomplete" in str(delivery)
    assert delivery.elsewhere == [foreign]
    assert outcomes(store, asked) == ["Failure and…", "Success"]
    assert Board(asked, store).waiting(0) == ["Oskar"]


async def test_a_proposal_counts_only_once_accepted(store):
    asked = call(step(roller="Mira", dl=9, allowed=STEALTH), step(roller="Oskar", dl=9), tally=2)
    receive(store, asked, answer(faces=[12], picks=SNEAKING | {"skill": "Greylore"}), 1)
    receive(store, asked, answer(1, "Oskar", [12]), 2)
    proposed = Board(asked, store).steps[0][0]
    assert proposed.proposal == "Greylore in place of Stealth"
    assert Board(asked, store).tallies() == ["The tally is still open (1 of 2)."]
    store.put(ANSWERS, proposed.received | {"decision": "declined"})
    assert Board(asked, store).waiting(0) == ["Mira"]
    store.put(ANSWERS, proposed.received | {"decision": "accepted"})
    assert Board(asked, store).tallies() == ["The tally is met (2 of 2)."]
    ruling = {"0": {"outcome": "Failure", "success": False, "reason": ""}}
    store.put(ANSWERS, proposed.received | {"decision": "accepted", "rulings": ruling})
    assert Board(asked, store).tallies() == ["The tally is missed (1 of 2)."]


@pytest.mark.parametrize(
    ("asked", "said", "outcome"),
    [
        (step(dl=9), {"total": "12", "face": "5"}, "Great Success"),
        (step("foglands.attack", dl=9), {"total": "9", "face": "1"}, "Hit"),
        (step("foglands.attack", dl=9), {"total": "9", "face": "1", "unskilled": "yes"}, "Miss"),
        (step("pathways.challenge", rating=15), {"total": "8", "face": "6"}, "Critical Success"),
    ],
)
async def test_a_result_said_aloud(store, asked, said, outcome):
    receive(store, call(asked), spoken_answer(call(asked), 0, "Oskar", {}), 1, said)
    assert outcomes(store, call(asked)) == [outcome]


async def test_the_gm_sees_each_characters_odds_and_the_tallys(store):
    store.put(SHEETS, example("foglands"))
    allowed = {"skill": ["Traversal"], "attribute": ["Heart", "Toughness"]}
    asked = call(step(allowed=allowed, dl=9), step(allowed=STEALTH, dl=9), tally=2)
    rows = forecasts(asked, store)
    assert [(row.name, list(map(str, row.chances))) for row in rows] == [
        ("Mira (example)", ["5/8", "1/2"])
    ]
    assert str(tally_chances(asked, rows)["Mira (example)"]) == "5/16"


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


async def test_a_link_with_one_unfit_roll_stores_none(store):
    store.put(CALLS, call(step(dl=9)))
    link = answer_link([answer(faces=[3]), answer(5, faces=[3])])
    assert collect(store, [link], count().__next__).problems
    assert not store.has_any(ANSWERS)


async def test_a_critical_counts_in_a_tally_with_no_target(store):
    asked = call(*2 * [step("pathways.challenge")], tally=1)
    receive(store, asked, answer(faces=[6], kind="pathways.challenge"), 1)
    assert Board(asked, store).tallies() == ["Mira’s tally is met (1 of 2)."]


async def test_an_answer_sent_again_with_a_name_is_still_one_answer(store):
    asked = call(step(dl=9))
    assert [receive(store, asked, answer(who=who, faces=[3]), 1) for who in ("", "Bob")] == [
        True,
        False,
    ]
    assert [each.entry["who"] for each in Board(asked, store).steps[0]] == ["Bob"]
