"""The example of adding a game, as it was first released, goes on working."""

from fractions import Fraction

from tests.state.making import SAMPLES


def test_a_game_that_treats_a_score_as_a_pair_rolls_and_has_odds():
    module = {"__name__": "rules.limbo", "__package__": "rules.limbo"}
    exec((SAMPLES / "added-game-1.txt").read_text("utf-8"), module)
    roll = module["GAME"].kinds[0].check([("spring", 1), ("bar", 7)])
    assert [each.outcome for each in roll.resolve([6]).results] == ["Cleared"]
    assert roll.odds().results[0].success == Fraction(3, 8)
