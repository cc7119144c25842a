import contextlib
from collections import Counter
from dataclasses import FrozenInstanceError

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicecall import rules
from dicecall.rules import RollError, kinds, roll
from rules.faces import draw
from rules.targets import join_targets, split_targets


def test_typed_values_are_forgiving():
    clean = roll("foglands.skill", die=8, attribute=-1, bonus=3, dl=[9, 12], faces=[9, 5])
    typed = {
        " Die": " D8 ",
        "ATTRIBUTE": "−1\r\n",
        "bonus": "\ufeff+3",
        "dl": " 9 , 12,",
        "fog": "",
    }
    assert roll(" Foglands.Skill ", typed, faces=[" 9", "5"]) == clean
    assert clean.total == 11


@pytest.mark.parametrize(
    ("fields", "culprit", "accepts"),
    [
        ({"die": 7}, "die", "4, 6, 8, 10, 12"),
        ({"die": "2d8"}, "die", "4, 6, 8, 10, 12"),
        ({"attribute": "1.5"}, "attribute", "whole number"),
        ({"attribute": True}, "attribute", "whole number"),
        ({"attribute": "1_0"}, "attribute", "whole number"),
        ({"attribute": 1000}, "attribute", "-999 to 999"),
        ({"attribute": "9" * 100_000}, "attribute", "-999 to 999"),
        ({"dl": "9 12"}, "dl", "commas"),
        ({"dl": "hard"}, "dl", "whole number"),
        ({"dl": list(range(21))}, "dl", "limit of 20"),
        ({"dl": 9, "DL": 10}, "dl", "twice"),
        ({"atribute": 3}, "", "“atribute” is not a field here. Use die, attribute"),
    ],
)
def test_bad_input_names_its_field_and_what_it_accepts(fields, culprit, accepts):
    with pytest.raises(RollError, match=accepts) as error:
        roll("foglands.skill", fields)
    assert error.value.field == culprit
    assert len(str(error.value)) < 160


def test_real_faces():
    assert roll("foglands.skill", die=10, faces=[3, 0]).total == 10
    assert roll("dice", notation="d%", faces=["00"]).total == 100
    for faces, problem in [([7], "“7” is not on a d6"), ([0], "d6"), ([1, 2], r"takes 1 \(d6\)")]:
        with pytest.raises(RollError, match=problem):
            roll("pathways.challenge", faces=faces)


@given(st.lists(st.tuples(st.text(max_size=20).map(str.strip), st.integers(-9, 9).map(str))))
def test_any_name_survives_in_a_list_of_targets(targets):
    targets = [(" ".join(name.split()), number) for name, number in targets]
    assert split_targets(join_targets(targets)) == targets


@given(st.data())
def test_any_text_in_any_field_gives_a_roll_or_our_error(data):
    kind = data.draw(st.sampled_from(sorted(kinds())))
    texts = st.text(max_size=8) | st.integers(-20, 20).map(str)
    fields = data.draw(st.dictionaries(st.sampled_from(sorted(kinds()[kind])), texts, max_size=3))
    with contextlib.suppress(RollError):
        assert roll(kind, fields).kind == kind


@pytest.mark.parametrize("sides", [4, 6, 8, 10, 12, 20, 100])
def test_dice_are_fair(sides):
    draws = 120_000
    counts = Counter(draw(sides) for _ in range(draws))
    assert sorted(counts) == list(range(1, sides + 1))
    chi_squared = sum((n - draws / sides) ** 2 / (draws / sides) for n in counts.values())
    # Laurent and Massart's bound, which a fair die passes but for e to the -30 of the time.
    assert chi_squared < (sides - 1) + 2 * (30 * (sides - 1)) ** 0.5 + 60


def test_the_public_surface_is_the_released_one():
    assert set(rules.roll.__globals__["__all__"]) == {
        *("roll", "odds", "kinds", "RollError"),
        *("Result", "TargetResult", "Die", "Odds", "TargetOdds"),
    }
    released = {
        "foglands.skill": "die attribute bonus fog dl ties",
        "foglands.attack": "die attribute bonus fog dl",
        "foglands.defense": "defense die bonus fog dl ties",
        "foglands.leadership": "die attribute bonus enemy",
        "pathways.attack": "base accuracy bonus edge range stance"
        " dodging defense dodge shield armor",
        "pathways.prevention": "against bonus edge potency base attribute",
        "pathways.challenge": "skill bonus edge rating",
        "pathways.death": "attempt edge",
        "dice": "notation",
    }
    for kind, fields in released.items():
        assert set(fields.split()) <= kinds()[kind].keys()
    with pytest.raises(FrozenInstanceError):
        roll("pathways.death").total = 6
