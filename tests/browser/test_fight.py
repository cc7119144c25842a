"""Four rounds of each game on the GM's phone, with the taps counted."""

from playwright.sync_api import expect


def row(gm, name):
    return gm.page.locator("[data-combatant]", has_text=name)


def heading(gm):
    return gm.page.locator(".fight-bar h2")


def test_four_rounds_of_pathways(player):
    gm = player.start_example_fight("pathways", "Players first")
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
    expect(heading(gm)).to_contain_text("Round 2 Players’ turn")
    gm.tap_starting("Tam: Short sword", "Archer 1")
    gm.choose("How rolls are entered", "Said aloud")
    gm.type("Damage", "4")
    gm.tap_starting("Hit", "Your game")
    gm.choose("How rolls are entered", "This page’s dice")
    gm.close()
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
    expect(heading(gm)).to_contain_text("Round 4 Players’ turn")
    gm.load_dice(6)
    gm.tap_starting("Roll here")
    gm.tap_starting("Next")
    gm.load_dice(1)
    gm.tap_starting("Roll here", "End the fight", "End the fight")
    gm.sees("The fight is over")
    expect(gm.page.locator(".feed")).to_contain_text("Tam has died.")


def test_four_rounds_of_foglands(player):
    gm = player.start_example_fight("foglands", "Leadership roll")
    gm.load_dice(3, 2)
    gm.tap_starting("Roll for the enemy")
    gm.load_dice(9, 5)
    gm.tap_starting("Roll here", "Traversal", "Presence", "Roll")
    counts = []
    for number in range(1, 5):
        expect(heading(gm)).to_contain_text(f"Round {number} Round Start")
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
    gm.type("Experience to share out", "9")
    gm.tap_starting("End the fight", "Full rest")
    gm.sees("9 ÷ 1 survivor = 9 each")
    gm.sees("Stamina 7 / 7")
