import re

import pytest

from dicecall.builder.runtime import ROOT
from dicecall.rules import RollError, roll
from rules.dice import vocabulary
from rules.dice.instructions import phrases
from rules.dice.rolls import AnyDice


@pytest.mark.parametrize(
    ("notation", "advice"),
    [
        ("4d6 drop lowest", "4d6dl1"),
        ("4d6 Drop-Highest", "4d6dh1"),
        ("5d6 strength, drop the two lowest", "5d6dl2"),
        ("4d6 stats dl1", "4d6dl1"),
        ("4d6-L", "4d6dl1"),
        ("4d6 keep 3", "4d6kh3"),
        ("4d6 k3 strength", "4d6kh3"),
        ("4d6 best 3 of 4", "4d6kh3"),
        ("d20 best of three", "3d20kh1"),
        ("2d20 kh", "2d20kh1"),
        ("2d20 take the lower", "2d20kl1"),
        ("[highest 3 of 4d6]", "4d6kh3"),
        ("d20 advantage", "2d20kh"),
        ("d20+d4 stealth (adv)", "2d20kh"),
        ("adv d12", "2d12kh"),
        ("d20 with disadvantage + 5", "2d20kl"),
        ("d6 plus 1", "1d6+1"),
        ("d6 fire plus two", "1d6+2"),
        ("1d8 slashing plus 1d6 fire", "Write +"),
        ("d6 minus one", "1d6-1"),
        ("d6 x2", "1d6*2"),
        ("2d6 tripled", "2d6*3"),
        ("(2d6 double) + 1", "2d6*2"),
        ("2d6 fire, halved", "2d6/2"),
        ("2d6 half, round down", "2d6/2"),
        ("2d6/2 round up", "(2d6+1)/2"),
        ("2d6 reroll 1s", "Rerolling"),
        ("2d6 ro<3", "Rerolling"),
        ("3d6 e6", "Exploding"),
        ("3d6 exploding on sixes", "Exploding"),
        ("5d10 10-again", "Exploding"),
        ("6d10 t7 f1", "counting successes"),
        ("5d6 cs>=5", "counting successes"),
        ("d20 attack 3 times", "one total"),
        ("8d6mi2", "only + - * /"),
        ("max(d6,d8)", "only + - * /"),
    ],
)
def test_an_instruction_is_refused_with_its_spelling(notation, advice):
    with pytest.raises(RollError, match=re.escape(advice)):
        roll("dice", notation=notation)


LABELS = (
    "keep watch; fire/ice; attack (melee); (melee); drop kick; drop 20 feet; double axe; half-elf;"
    " exploding barrel; take advantage of the guard; fire (half on a save); fire, halved on a save;"
    " fire, save for half damage; climb DL 9; vs DC 15; keep one eye open; level-2 spell; x-ray;"
    " Max’s turn; attack!; best friend; take the higher ground; to hit; fire plus knockback;"
    " attack - goblin; lower the bridge; count the guards; storm the keep; hits; min; room E6;"
    " fire + ice; round 2; attack #2; smile :); 攻撃; Überraschung"
)


@pytest.mark.parametrize("label", LABELS.split("; "))
def test_every_other_label_is_a_label(label):
    checked = AnyDice.check([("notation", f"1d20 {label}")])
    assert (checked.name, checked.resolve([7]).total) == (f"1d20 {label}", 7)


@pytest.mark.parametrize("notation", ["4d6[drop lowest]", "4d6 # drop lowest", "4d6[+1d6]"])
def test_a_marked_label_is_never_an_instruction(notation):
    assert roll("dice", notation=notation, faces=[1, 2, 3, 4]).total == 10


@pytest.mark.parametrize("instruction", vocabulary.INSTRUCTIONS, ids=lambda each: each.name)
def test_every_listed_phrase_is_refused_where_it_counts(instruction):
    for listed, frame in [
        (instruction.anywhere, "4d6 sword{}goblin"),
        (instruction.first, "4d6{}goblin"),
        (instruction.last, "4d6 sword{}"),
        (instruction.alone, "4d6{}"),
        (instruction.alone, "4d6 sword ({})"),
    ]:
        for phrase in phrases(listed):
            with pytest.raises(RollError):
                roll("dice", notation=frame.format(phrase.replace("N", "2")))


def test_the_manual_lists_the_same_words():
    manual = (ROOT / "docs/refused-phrases.md").read_text("utf-8")

    def table(heading):
        lines = manual[manual.index(f"| {heading} |") :].split("\n\n")[0].splitlines()[2:]
        return [[cell.strip().replace("`", "") for cell in line.split("|")[1:-1]] for line in lines]

    assert [[name, *lists] for name, _, *lists in table("Instruction")] == [
        [each.name, each.anywhere, each.first, each.last, each.alone]
        for each in vocabulary.INSTRUCTIONS
    ]
    assert [words for _, words in table("Exception")] == [
        vocabulary.EVERYDAY,
        vocabulary.LEADING,
        vocabulary.TRAILING,
    ]
