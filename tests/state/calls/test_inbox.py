"""Pasted links."""

from tests.state.making import CALL_ID, answer, call, player, step
from ui.state.calls.actions import save_call
from ui.state.calls.board import Board
from ui.state.commands import RemoveAnswer, TakeAnswer
from ui.state.formats.fragments import INCOMPLETE
from ui.state.formats.links import call_link, rolls_link
from ui.state.play.inbox import sort_links
from ui.state.storage.collections import CALLS


def board(device, call_id=CALL_ID):
    return Board(device.store, device.store.get(CALLS, call_id))


async def test_the_same_answer_counts_once_and_different_ones_both_show(device):
    device.do(save_call(call(step(dl=9), players=["Mira", "Oskar"], stake="The bridge")))
    first, second = (rolls_link([answer(who="mira", faces=[face])]) for face in (3, 12))
    foreign = rolls_link([answer(faces=[3]) | {"request": "another.0"}])
    delivery = await sort_links(device.store, [first, second, first, first[:-3], foreign])
    assert delivery.lines(device.store) == [
        "1 new answer to “The bridge”",
        "1 answer already counted.",
        "1 answer set aside as second, late or removed. Open one to use it after all.",
        f"1 link left out. {INCOMPLETE}",
    ]
    assert list(delivery.rolls) == [foreign]
    assert [each.success for each in board(device).steps[0]] == [False, None]
    assert board(device).waiting(0) == [player("Oskar")]


async def test_two_rolls_that_fell_alike_are_two_answers(device):
    device.do(save_call(call(step(dl=9))))
    await sort_links(device.store, [rolls_link([answer(faces=[3])]) for _ in range(2)])
    assert len(board(device).steps[0]) == 2


async def test_a_link_with_one_unfit_roll_stores_none(device):
    device.do(save_call(call(step(dl=9))))
    link = rolls_link([answer(faces=[3]), answer(faces=[3], kind="foglands.attack")])
    assert (await sort_links(device.store, [link])).problems
    assert [name for name, own in (await device.contents()).items() if own] == ["calls"]


async def test_a_removed_answer_stays_removed_when_the_chat_is_pasted_again(device):
    device.do(save_call(call(step(dl=9))))
    chat = [rolls_link([answer(faces=[face])]) for face in (3, 12)]
    await sort_links(device.store, chat)
    first, second = (each.entry["id"] for each in board(device).steps[0])
    device.submit(RemoveAnswer(first))
    device.submit(TakeAnswer(second))
    device = await device.reopened()
    lines = (await sort_links(device.store, chat)).lines(device.store)
    assert "1 answer set aside as second, late or removed. Open one to use it after all." in lines
    assert [each.success for each in board(device).steps[0]] == [True]


async def test_answers_to_two_calls_each_reach_their_board(device):
    calls = [call(step(dl=9), id=name, stake=name) for name in ("Cliff", "Cave")]
    for each in calls:
        device.do(save_call(each))
    answers = [answer(faces=[3]) | {"request": f"{name}.0"} for name in ("Cliff", "Cave", "Cave")]
    delivery = await sort_links(
        device.store, [call_link(calls[0]), *(rolls_link([a]) for a in answers)]
    )
    assert delivery.lines(device.store) == [
        "1 new answer to “Cliff”",
        "1 new answer to “Cave”",
        "1 answer set aside as second, late or removed. Open one to use it after all.",
    ]
    assert [len(board(device, each["id"]).steps[0]) for each in calls] == [1, 2]
    assert delivery.others == []
    assert (await sort_links(device.store, [call_link(calls[0])])).others == [call_link(calls[0])]


async def test_a_player_is_offered_the_call_and_every_roll_in_a_chat(device):
    asked, setup = call_link(call(step(dl=9))), "dice?notation=d6"
    rolls = [rolls_link([answer(who=who, faces=[3])]) for who in "AB"]
    delivery = await sort_links(device.store, [asked, *rolls, setup])
    assert (delivery.others, list(delivery.rolls)) == ([asked, setup], rolls)
