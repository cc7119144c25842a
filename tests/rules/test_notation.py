import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicecall.rules import RollError, roll
from rules.dice.rolls import NOTATION


@pytest.mark.parametrize(
    ("notation", "faces", "total"),
    [
        ("1D20+4", [11], 15),
        ("1d20+-5", [11], 6),
        ("1d6-6", [2], -4),
        (" d6 − 1 ", [2], 1),
        ("-d4 + 2d6", [3, 1, 6], 4),
        ("d%", [73], 73),
        ("2d20kh", [4, 17], 17),
        ("2D20KL", [4, 17], 4),
        ("4d6dl", [1, 5, 1, 6], 12),
        ("4d6dh2", [1, 5, 2, 6], 3),
        ("4d6kh3+1 Strength", [1, 5, 2, 6], 14),
        ("2d6 dragon’s half-breath, round 2", [1, 2], 3),
        ("100d1000", [1000] * 100, 100_000),
    ],
)
def test_totals(notation, faces, total):
    assert roll("dice", notation=notation, faces=faces).total == total


def test_dropped_dice_are_remembered():
    result = roll("dice", notation="4d6dl1-1", faces=[3, 1, 6, 1])
    assert [die.role for die in result.dice] == ["", "", "", "dropped"]
    assert result.why == "3 + 1 + 6 − 1 = 9, with 1 dropped."


@pytest.mark.parametrize(
    ("notation", "problem"),
    [
        ("banana", "Expected dice.*At character 1"),
        ("", "Give some dice"),
        ("2d6+", "At the end"),
        ("4d6k3", "Write kh.*At character 4"),
        ("4d6d1", "Write dl"),
        ("2d6r1", "Rerolling"),
        ("3d6!", "Exploding"),
        ("3d6>4", "Comparing"),
        ("3d6<4", "Comparing"),
        ("2d6*2", "At character 4"),
        ("2d6 3", "At character 5"),
        ("999999d6", "limit of 100 dice"),
        ("60d6+41d6", "limit of 100 dice.*At character 6"),
        ("d1001", "limit of 1,000"),
        ("d0", "from 1 side"),
        ("0d6", "at least one"),
        ("2d6kh3", "from 1 to 2"),
        ("2d6dl2", "from 1 to 2"),
        ("1+" * 200, "limit of 200 characters"),
        *(
            (text, "looks like part of the roll")
            for text in ("2 d6", "d6 d8", "2d20 kh", "d6 fire + 3", "d6 fire-3", "d20 adv", "d6 x2")
        ),
    ],
)
def test_refusals_point_at_the_place(notation, problem):
    with pytest.raises(RollError, match=problem):
        roll("dice", notation=notation)


@settings(max_examples=600)
@given(st.text(max_size=40) | st.text("0123456789dDkKhl%+-− x!٣ſK", max_size=16))
def test_any_text_gives_a_roll_or_our_error(text):
    with contextlib.suppress(RollError):
        result = roll("dice", notation=text)
        faces = [die.face for die in result.dice]
        assert (
            roll("dice", notation=NOTATION.tidy(text.replace("\ufeff", "")), faces=faces) == result
        )


def test_the_longest_notation_can_be_written_back():
    text = "+".join(["d%"] * 60)
    assert NOTATION.parse(NOTATION.tidy(text)) == NOTATION.parse(text)


def test_tapping_builds_notation():
    text = ""
    for sides, amount in [(6, 1), (0, -1), (20, 1), (6, 1), (0, -1)]:
        text = NOTATION.add(text, sides, amount)
    assert text == "2d6+1d20-2"
    assert NOTATION.add("d8+1 fire", 0, -1) == "1d8 fire"


def test_a_heap_of_dice_is_explained_by_its_subtotals():
    result = roll("dice", notation="21d6dl1-d4+2", faces=[*21 * [3], 4])
    assert result.why == "60 on 21d6dl1 − 4 on 1d4 + 2 = 58."
