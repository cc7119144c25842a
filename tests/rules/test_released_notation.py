import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dicecall.rules import RollError
from rules.dice.earlier_releases import as_it_was_read
from rules.dice.instructions import phrases
from rules.dice.rolls import AnyDice
from rules.dice.vocabulary import INSTRUCTIONS
from tests.rules import released_parser


def check_against_the_release(text):
    migrated = as_it_was_read(text)
    try:
        then = released_parser.parse(text.replace("\ufeff", "").strip())
    except RollError:
        assert migrated == text
        return
    now = AnyDice.check([("notation", migrated)])
    assert now.name == AnyDice.check(now.texts.items()).name == str(then)
    result = now.resolve([1 + 7 * place % slot.sides for place, slot in enumerate(now.slots)])
    dice, total = iter(result.dice), 0
    for term in then.terms:
        own = [next(dice) for _ in range(term.size if term.sides else 0)]
        assert all(die.sides == term.sides for die in own)
        kept = sorted((die.face for die in own), reverse=term.keeps_highest)[: term.kept]
        total += term.sign * (sum(kept) if term.sides else term.size)
    assert (result.total, list(dice)) == (total, [])
    assert as_it_was_read(migrated) == migrated


@pytest.mark.parametrize(
    ("text", "migrated"),
    [
        ("4d6 drop lowest", "4d6 # drop lowest"),
        ("d20 + 5  advantage", "d20 + 5 # advantage"),
        ("d6 plus 1", "d6 # plus 1"),
        ("d6 fire ÷ 2", "d6 # fire ÷ 2"),
        ("d6 fire + (2)", "d6 # fire + (2)"),
        ("d6 a] halved", "d6 # a] halved"),
        ("d6 halved " + "e" * 190, "d6#halved " + "e" * 190),
        *(
            (same, same)
            for same in (
                "",
                " 2D6+3 ",
                "d20 keep watch",
                "d6 a [b]",
                "d20 adv",
                "2d6*2",
                "0d6 half",
            )
        ),
    ],
)
def test_only_a_label_whose_meaning_changed_is_marked(text, migrated):
    assert as_it_was_read(text) == migrated
    check_against_the_release(text)


WORDS = sorted(
    phrase.replace("N", "2")
    for each in INSTRUCTIONS
    for phrase in phrases(each.anywhere)[:3] + phrases(each.alone)
)
terms = st.sampled_from(["d6", "2D20kh", "4d6dl1", "3d4KL2", "d%", "0", "7", "٣d6", "60d6", "0d6"])
signs = st.sampled_from(["+", "-", " + ", "−", "+-", " - - "])
sums = st.builds(
    lambda sign, first, rest: sign + first + "".join(map("".join, rest)),
    st.just("") | signs,
    terms,
    st.lists(st.tuples(signs, terms), max_size=3),
)
pieces = st.sampled_from(WORDS) | st.sampled_from([*"()[]#+-−*/÷×,.2d \n\ufeff", "fire", "d8"])
labels = st.lists(pieces | st.text(max_size=2), max_size=6).map("".join)


@settings(max_examples=700)
@given(sums, st.sampled_from([" ", " fire", "\tice ", ""]), labels, st.sampled_from([0, 199, 200]))
def test_stored_notation_keeps_its_dice_total_and_heading(total, gap, label, length):
    check_against_the_release(f"{total}{gap}{label}".ljust(length, "z"))
