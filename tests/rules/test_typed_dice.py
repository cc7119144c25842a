"""Dice as other languages and as books write them are rolled as meant, or refused."""

import pytest

from rules import RollError, roll
from rules.damage import damage_dice, fixed_damage
from rules.dice.earlier_releases import with_labels_marked


@pytest.mark.parametrize(
    ("typed", "spelling"),
    [("3 W20", "3d20"), ("2 T6", "2d6"), ("2W6", "2d6"), ("d6 + 2 w6", "2d6"), ("3 k 10", "3d10")],
)
def test_foreign_dice_are_refused_with_the_spelling_to_use(typed, spelling):
    with pytest.raises(RollError, match=spelling):
        roll("dice", notation=typed)


def test_words_never_turn_a_roll_into_a_bare_number():
    with pytest.raises(RollError, match="no dice here"):
        roll("dice", notation="3 dés")
    assert roll("dice", notation="3 [W20]").total == 3
    assert roll("dice", notation="d1 + 2 fire").total == 3


def test_such_notation_that_was_stored_keeps_its_total():
    assert roll("dice", notation=with_labels_marked("3 W20")).total == 3


@pytest.mark.parametrize(
    ("printed", "faces", "total"), [("3 (1d4+1)", [4], 5), ("2d6 fire, 1d4 cold", [6, 5, 4], 15)]
)
def test_damage_as_books_print_it_is_rolled(printed, faces, total):
    assert fixed_damage(printed) is None
    assert roll("dice", notation=damage_dice(printed), faces=faces).total == total
