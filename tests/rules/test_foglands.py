"""Every face of every Foglands roll, against the rules written out again here."""

from itertools import product

import pytest

from dicecall.rules import roll

DICE = [None, 4, 6, 8, 10, 12]
FAILED = 4 * ["Failure and…"] + 4 * ["Failure"] + 4 * ["Failure but…"]
SUCCEEDED = 4 * ["Success"] + 4 * ["Great Success"] + 4 * ["Great Success, and…"]
BAND = 4 * ["1–4"] + 4 * ["5–8"] + 4 * ["9–12"]
DLS = list(range(-1, 18))


def throws(die):
    for base, own in product(range(1, 13), range(1, (die or 1) + 1)):
        lower, higher = sorted((base, own))
        yield [base, own] if die else [base], higher, lower


@pytest.mark.parametrize("ties", [None, "skilled"])
@pytest.mark.parametrize("die", DICE)
def test_skill(die, ties):
    for faces, higher, lower in throws(die):
        result = roll(
            "foglands.skill", die=die, attribute=3, bonus=-1, dl=DLS, ties=ties, faces=faces
        )
        assert result.total == higher + 2
        for dl, each in zip(DLS, result.results, strict=True):
            won = higher + 2 >= (dl if ties and die else dl + 1)
            assert (each.target, each.success) == (dl, won)
            assert each.outcome == (SUCCEEDED if won else FAILED)[lower - 1]


@pytest.mark.parametrize("die", DICE)
def test_attack(die):
    for faces, higher, lower in throws(die):
        result = roll("foglands.attack", die=die, attribute=2, dl=DLS, faces=faces)
        assert result.facts["band"] == BAND[lower - 1]
        assert result.facts["fumble"] == (higher == 1) == ("Counterattack" in str(result))
        hit = [dl for dl in DLS if dl < higher + 2 + bool(die)]
        assert [each.target for each in result.results if each.outcome == "Hit"] == hit


@pytest.mark.parametrize("ties", [None, "skilled"])
@pytest.mark.parametrize("defense", ["brace", "defy", "dodge", "handle"])
@pytest.mark.parametrize("die", DICE)
def test_defense(die, defense, ties):
    for faces, higher, lower in throws(die):
        fields = {"defense": defense, "die": die, "bonus": 1, "dl": DLS, "ties": ties}
        result = roll("foglands.defense", fields, faces=faces)
        assert result.facts["band"] == BAND[lower - 1]
        beaten = [dl for dl in DLS if dl < higher + 1 + bool(ties and die)]
        assert [each.target for each in result.results if each.success] == beaten


@pytest.mark.parametrize("die", DICE)
def test_leadership(die):
    movement = {"1–4": "none", "5–8": "one player gets 4 Paces", "9–12": "all players get 4 Paces"}
    for faces, higher, lower in throws(die):
        result = roll("foglands.leadership", die=die, attribute=1, enemy=8, faces=faces)
        assert result.results[0].outcome == ("Players first" if higher >= 7 else "Enemies first")
        assert result.facts["free_movement"] == movement[BAND[lower - 1]]


@pytest.mark.parametrize("kind", ["skill", "attack", "defense"])
@pytest.mark.parametrize(("fog", "bonus"), [(4, 1), (6, 2), (8, 3), (10, 4), (12, 5)])
def test_fog_is_a_flat_bonus_and_never_higher_or_lower(kind, fog, bonus):
    for face in range(1, fog + 1):
        result = roll(f"foglands.{kind}", die=6, fog=fog, faces=[2, 3, face])
        assert (result.total, result.facts["lower"]) == (3 + bonus, 2)
        assert result.facts["fog_points"] == face
        assert [die.role for die in result.dice] == ["lower", "higher", "FOG"]


def test_the_fog_die_neither_makes_nor_spoils_a_fumble():
    assert roll("foglands.attack", fog=8, faces=[1, 7]).facts["fumble"]
    assert not roll("foglands.attack", die=4, fog=8, faces=[1, 2, 1]).facts["fumble"]


@pytest.mark.parametrize(
    ("kind", "fields", "faces", "total", "outcomes"),
    [
        ("skill", "die=8 attribute=3 dl=9,12", [9, 5], 12, ["Great Success", "Failure"]),
        ("skill", "die=12 attribute=0 dl=11", [9, 10], 10, ["Failure but…"]),
        ("skill", "attribute=2 dl=8", [12], 14, ["Success"]),
        ("skill", "die=6 attribute=1 fog=8 dl=7", [2, 4, 7], 8, ["Success"]),
        ("attack", "die=6 attribute=2 dl=9", [7, 3], 9, ["Hit"]),
        ("attack", "attribute=2 dl=9", [7], 9, ["Miss"]),
    ],
)
def test_worked_cases(kind, fields, faces, total, outcomes):
    result = roll(f"foglands.{kind}", dict(p.split("=") for p in fields.split()), faces=faces)
    assert (result.total, [each.outcome for each in result.results]) == (total, outcomes)


def test_the_explanation():
    def why(**fields):
        return roll("foglands.skill", die=8, attribute=3, faces=[9, 5], **fields).why

    assert why(dl=9) == (
        "9 on the d12 + 3 = 12, which beats DL 9. The lower die, 5, makes it a Great Success."
    )
    assert "only ties DL 12, and a tie fails" in why(dl=12)
    assert "ties DL 12, and a skill die wins a tie" in why(dl=12, ties="skilled")
    assert why().endswith("12: Great Success if that beats the DL, otherwise Failure.")
