"""Who answers a call on this device, and what they have rolled for it."""

from rules.catalog import GAMES
from tests.state.device import Device
from tests.state.making import answer, call, player, step
from ui.state.calls.answering import own_answers, presumed_player, sheet_for, steps_for
from ui.state.calls.players import (
    KNOWN_NAMES,
    introduce,
    own_player,
    player_called,
    remember_players,
)
from ui.state.log.actions import keep_rolls
from ui.state.log.search import recall_answers
from ui.state.rolling.drafts import choose_roller
from ui.state.rolling.prepared import Asked
from ui.state.rolling.throwing import throw

FOGLANDS = GAMES["foglands"]


def presumed(device, asked):
    return presumed_player(device.preferences, device.store, asked)


def roll_for(device, asked, who, place=0):
    return device.log(
        throw(device.plan("foglands.skill", asked=Asked(asked["steps"][place], {})), player=who)
    )


def test_someone_with_no_name_is_asked_and_namesakes_stay_apart(device):
    other, asked = Device(), call(step())
    assert presumed(device, asked) is None
    for each in (device, other):
        introduce(each.preferences, " Sam ")
    assert presumed(device, asked) == own_player(device.preferences)
    assert presumed(device, asked)["name"] == presumed(other, asked)["name"] == "Sam"
    assert presumed(device, asked)["id"] != presumed(other, asked)["id"]


async def test_a_player_is_asked_first_when_a_call_names_only_someone_else(device):
    ann = device.keep("foglands", "Ann")
    choose_roller(device.preferences, FOGLANDS, ann)
    assert presumed(device, call(step(), players=["Bob"])) is None
    assert presumed(device, call(step(), players=["Bob", "ann"])) == player("ann")
    assert sheet_for(device.store, call(step()), player("ann"))["id"] == ann
    assert sheet_for(device.store, call(step()), player("Bob")) is None


def test_a_player_rolls_their_own_steps_and_the_open_ones():
    asked = call(step(roller="Ann"), step(roller="Bob"), step())
    assert steps_for(asked, player("Bob")) == [1, 2]
    assert steps_for(asked | {"players": [player("Ann")]}, player("Bob")) == [1]


async def test_an_answer_is_recalled_after_many_other_rolls(device):
    asked = call(step(dl=9), step(dl=4))
    _, latest = (roll_for(device, asked, player("Ann"), 1) for _ in range(2))
    for _ in range(40):
        device.roll("dice", notation="d6")
    device = await device.reopened()
    await recall_answers(device.store, asked)
    assert presumed(device, asked) == player("Ann")
    assert own_answers(device.store, asked, player("Ann")) == {1: latest}


async def test_a_roll_keeps_who_made_it_when_the_phone_is_handed_over(device):
    asked = call(step(dl=9), players=["Ann", "Bob"])
    anns = roll_for(device, asked, player("Ann"))
    device.do(keep_rolls([answer(who="Bob", faces=[3])]))
    assert own_answers(device.store, asked, player("Bob")) == {}
    assert presumed(device, asked) == player("Ann")
    bobs = roll_for(device, asked, player("Bob"))
    assert own_answers(device.store, asked, player("Ann")) == {0: anns}
    assert own_answers(device.store, asked, player("Bob")) == {0: bobs}


async def test_a_typed_name_stands_for_a_sheet_unless_it_is_ambiguous(device):
    ann = device.keep("foglands", "Ann")
    assert player_called(device.store, FOGLANDS, "ann ") == {"id": ann, "name": "Ann"}
    device.keep("foglands", "Ann")
    assert player_called(device.store, FOGLANDS, "Ann ") == player("Ann")


def test_players_are_remembered_latest_first_and_once(device):
    for names in (["Ann", "Bob"], ["Cy", "Ann"]):
        remember_players(device.preferences, call(step(), players=names))
    assert device.preferences.get(KNOWN_NAMES) == ["Cy", "Ann", "Bob"]
