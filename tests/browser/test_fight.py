"""Four rounds of each game on the GM's phone, with the taps counted."""

from playwright.sync_api import expect

from tests.browser.looking import SMALL_PHONE


def row(gm, name):
    return gm.page.locator("[data-combatant]", has_text=name)


def heading(gm):
    return gm.page.locator(".fight-bar h1")


def test_four_rounds_of_pathways(player):
    gm = player.open("#pathways.attack").open("#fight")
    gm.tap_starting("Try an example", "Players first")
    expect(gm.page.locator("[data-combatant]")).to_have_count(7)

    gm.load_dice(4, 3)
    gm.tap_starting("Tam: Short sword", "Raider 2", "Roll")
    gm.sees("Tam hits Raider 2 for 5")
    assert gm.tap_starting("Apply") == 1
    expect(row(gm, "Raider 2")).to_contain_text("1 / 6")
    assert gm.tap_starting("Next") == 1
    gm.load_dice(*[3, 1] * 6)
    assert gm.tap_starting("Enemies attack", "Roll", "Apply all") <= 4
    expect(row(gm, "Tam")).to_contain_text("6 / 12")

    gm.tap_starting("Next")
    expect(heading(gm)).to_have_text("Round 2 Players’ turn")
    inputs = gm.tap_starting("Tam: Short sword", "Archer 1")
    gm.type("Said aloud: damage", "4")
    assert inputs + 1 + gm.tap_starting("Hit") <= 5
    expect(row(gm, "Archer 1")).to_contain_text("Death’s Door")
    gm.tap_starting("Mark out", "Next")
    gm.reload()
    gm.load_dice(2, 1, *[3, 1] * 4)
    gm.tap_starting("Enemies attack", "Roll", "Apply all", "Riposte")
    gm.load_dice(5, 6)
    gm.tap_starting("Roll", "Apply")
    expect(row(gm, "Tam")).to_contain_text("Reaction spent")
    gm.tap_starting("Mark out")

    gm.tap_starting("Next", "Next")
    gm.tap_starting("Enemies attack")
    gm.load_dice(*[3, 1] * 4)
    gm.tap_starting("Roll", "Apply all")
    expect(row(gm, "Tam")).to_contain_text("Death’s Door")
    gm.tap_starting("Next")
    expect(heading(gm)).to_have_text("Round 4 Players’ turn")
    gm.load_dice(6)
    gm.tap_starting("Roll here")
    gm.tap_starting("Next")
    gm.load_dice(1)
    gm.tap_starting("Roll here", "End the fight", "End the fight")
    gm.sees("The character dies.")
    assert gm.page.get_by_text("Tam hits Raider 2 for 5").count() == 1


def test_four_rounds_of_foglands(player):
    gm = player.open("#fight")
    gm.tap_starting("Try an example", "Leadership roll")
    gm.load_dice(3, 2)
    gm.tap_starting("Roll for the enemy")
    gm.load_dice(9, 5)
    gm.tap_starting("Roll here", "Traversal", "Presence", "Roll")
    counts = []
    for number in range(1, 5):
        expect(heading(gm)).to_have_text(f"Round {number} Round Start")
        gm.load_dice(10, 9, 4)
        made = gm.tap_starting("Next", "Mira: Hunting knife", "Roll", "Apply", "Next")
        expect(row(gm, f"Spawn {number}")).to_have_count(0)
        gm.load_dice(1, *[12, 4] * (4 - number), 1, 1)  # the Brute's 3 damage, then defenses
        made += gm.tap_starting("Enemies attack", "Call for defenses", "Roll here")
        made += gm.tap_starting("Apply" if number < 3 else "Torso", "Next", "Next")
        counts.append(made)
    assert counts == [11] * 4
    expect(row(gm, "Mira")).to_contain_text("Torso 0 / 5")
    gm.tap_starting("Undo", "This fight", "End the fight")
    gm.type("To share out", "9")
    gm.tap_starting("End the fight", "Full rest")
    gm.sees("9 ÷ 1 survivor = 9 each")
    gm.sees("Stamina 7 / 7")


def test_a_sum_of_three_lines_is_whole_on_a_small_phone(new_phone):
    gm = new_phone(SMALL_PHONE)
    gm.open("#pathways.attack").open("#fight")
    gm.tap_starting("Try an example", "Players first")
    gm.tap_starting("Tam: Short sword", "Raider 2")
    gm.load_dice(3, 3)
    gm.tap_starting("Roll")
    words, room = (gm.page.locator(part).bounding_box() for part in (".glance", ".thrown"))
    assert room["y"] <= words["y"] <= room["y"] + room["height"] - words["height"]
