"""What is typed or tapped is obeyed, or else queried."""

import pytest

from tests.screens.making import become_gm, encounter, fighter, goblin, new_sheet
from tests.screens.visitor import name_of, text_of


@pytest.fixture
async def gm(visitor):
    """Pathways, against a Goblin with a sheet and four Spawn that were typed in."""
    await become_gm(visitor, "pathways")
    await goblin(visitor)
    await fighter(visitor, "Ash")
    await encounter(visitor, "Bridge", ("Goblin", 1))
    await visitor.tap("Start", "Start the fight", "Players first")
    await add_spawn(visitor, 4, ("Health", 6), ("Defense", 8))
    return visitor


async def add_spawn(gm, count, *numbers):
    await gm.tap("This fight", "Add combatants")
    for label, text in (("Or just a name", "Spawn"), ("How many", count), *numbers):
        await gm.type(label, text)
    await gm.tap("Add")


@pytest.mark.parametrize(
    ("stance", "shown", "raised"), [("blocking", "9", 10), ("dodging&dodging=2", "7", 10)]
)
async def test_plus_raises_a_defense_in_parts_by_one(visitor, stance, shown, raised):
    await visitor.open(f"#pathways.attack?base=5&dodge=3&shield=2&armor=2&stance={stance}")
    assert visitor.field("Defense").attributes["placeholder"] == shown
    await visitor.tap("Increase Defense")
    await visitor.roll(4)
    assert visitor.hooks("outcome")[0] == "Prevented" and f"Defense {raised}" in visitor.text


async def test_a_call_asks_for_the_numbers_of_someone_with_no_sheet_before_it_rolls(visitor):
    await visitor.open("#calls")
    await visitor.tap("Detection", "Perception", "Send the call")
    await visitor.open(visitor.shared_link)
    await visitor.type("Your character’s name", "Wren")
    await visitor.tap("Continue", "Roll")
    assert "First give Wren’s Skill die and Attribute." in visitor.text
    assert visitor.control("Unskilled").attributes["aria-pressed"] == "false"
    await visitor.tap("Unskilled")
    await visitor.type("Attribute", 2)
    await visitor.roll(7)
    assert visitor.hooks("total") == ["9"]


async def test_adding_a_pathways_skill_trains_it(visitor):
    await new_sheet(
        visitor, "pathways", "character", "Tam", ("Body", ["4"]), ("Add a Skill", "Climb")
    )
    assert name_of(visitor.control("Climb")).endswith("8")


@pytest.mark.parametrize("kind", ["attack", "leadership"])
async def test_no_skill_is_presumed_for_a_roll_that_names_none(visitor, kind):
    await new_sheet(visitor, "foglands", "character", "Ash", "Add Detection")
    await visitor.open(f"#foglands.{kind}")
    await visitor.tap("Roll")
    assert "Choose the Skill." in visitor.text
    await visitor.tap("Detection", "Agility")
    await visitor.type("Attribute", 2)
    await visitor.tap("Roll")
    assert visitor.hooks("total")


async def test_a_choice_that_is_tapped_again_stays(visitor):
    await fighter(visitor, "Ash")
    await visitor.open("#pathways.prevention")
    await visitor.tap("Resist a Spell", "Resist a Spell")
    assert visitor.control("Resist a Spell").attributes["aria-pressed"] == "true"


async def test_more_than_full_health_offers_the_maximum(gm):
    await gm.tap("Ash Defense", "Set name and numbers")
    await gm.type("Health", 17)
    assert "Ash’s full Health is 12." in gm.text and not gm.offers("Make its full")
    await gm.tap("Close", "Spawn 1 Defense", "Set name and numbers")
    await gm.type("Health", 9)
    await gm.type("Defense", 5)
    await gm.tap("Make its full Health 9")
    assert gm.offers("Spawn 1 Defense 5 Health 9 / 9") and gm.offers(
        "Spawn 2 Defense 8 Health 6 / 6"
    )


async def test_raising_full_health_in_mid_fight_keeps_the_damage(gm):
    await gm.tap("Goblin Defense", "Damage", "2", "Apply", "Goblin Defense", "Its sheet", "Edit")
    await gm.type("Full Health", 10, by_key=True)
    await gm.go("Table")
    assert gm.offers("Goblin Defense 8 Health 8 / 10")
    await gm.tap("Goblin Defense", "Damage", "1", "Apply")
    assert gm.offers("Goblin Defense 8 Health 7 / 10")


async def test_more_of_a_typed_foe_have_its_numbers_and_never_a_used_name(gm):
    await gm.tap("Spawn 4 Defense", "Set name and numbers")
    await gm.type("Name", "Boss")
    await gm.tap("Set")
    await add_spawn(gm, 1)
    assert gm.offers("Spawn 5 Defense 8 Health 6 / 6")


async def test_a_foe_that_is_renumbered_as_it_is_revealed_can_be_followed(gm):
    await gm.tap("This fight", "Add combatants")
    await gm.type("Or just a name", "Lurker")
    await gm.type("How many", 2)
    await gm.tap("Hidden from the players", "Add")
    await gm.tap(*["Lurker × 2"] * gm.offers("Lurker × 2"))
    await gm.press([n for n in gm.controls() if name_of(n).startswith("Lurker 2")][1])
    await gm.tap("Reveal")
    assert "Lurker 2 is revealed as Lurker," in gm.text


async def test_a_defense_that_no_roll_takes_is_asked_for_by_name(gm):
    await gm.tap("Ash Defense", "Its sheet", "Edit")
    await gm.type("Dodge", 999)
    await gm.go("Table")
    await gm.tap("Next", "Enemies attack")
    await gm.type("Ash’s Defense", 12)
    await gm.tap("Roll")
    assert not gm.app.dialog


async def test_a_heap_of_things_that_wait_can_be_skipped_at_once(gm):
    for _ in range(3):
        await gm.tap("Ask for a roll")
        await gm.tap("All", within="Enemies")
        await gm.choose("Skill", "Dodge")
        await gm.tap("Hard", "Ask")
    await gm.tap("Skip all")
    assert "Waiting" not in gm.text and "Skipped all" in text_of(gm.part("undo-line"))


async def test_the_gm_says_what_a_spreadsheets_columns_are(gm):
    await gm.open("#sheets")
    await gm.tap("Paste cells")
    await gm.type("Cells, with their header row", "Beast\tHP\tAC\nOwl\t3\t11\nBear\t1,000\t9")
    await gm.choose("Beast", "Name")
    await gm.choose("AC", "Defense")
    assert "Row 3, column HP" in gm.text
    await gm.tap("Import the rest")
    assert gm.offers("Owl Health 3 / 3") and not gm.offers("Bear")


async def test_an_emptied_number_is_queried(gm):
    await gm.tap("Spawn 1 Defense", "Set name and numbers")
    await gm.type("Defense", "")
    await gm.press(gm.control("Set"))
    assert "Defense is empty. Type a number: it was 8." in gm.text


async def test_more_health_than_the_full_is_queried_in_a_spreadsheet(gm):
    await gm.open("#sheets/pathways")
    await gm.tap("Paste cells")
    await gm.type("Cells, with their header row", "Name,Full Health,Health now\nOgre,12,20")
    assert "Row 2: its Health now, 20, is more than its full 12." in gm.text


async def test_no_odds_are_given_before_the_numbers_are(gm):
    await new_sheet(gm, "foglands", "character", "Wren")
    await gm.tap("Dodge ?")
    await gm.type("DL", 11)
    assert "to succeed" not in gm.text
    await gm.tap("d6")
    await gm.type("Bonus", 0)
    assert "to succeed" in gm.text
