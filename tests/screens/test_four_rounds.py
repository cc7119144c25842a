"""Four rounds of each game's example fight on the GM's device, with the taps counted."""

from tests.screens.visitor import name_of, text_of, walk


def row(gm, name):
    """Empty for a combatant who is no longer listed."""
    rows = (name_of(node) for node in walk(gm.page) if "data-combatant" in node.attributes)
    return next((text for text in rows if name in text), "")


def heading(gm):
    return name_of(gm.part("fight-bar"))


async def start(gm, game, *then):
    await gm.open(f"#table/{game}")
    await gm.tap("Start a fight", "Try an example", *then)
    return gm


async def test_four_rounds_of_pathways(visitor):
    gm = await start(visitor, "pathways", "Players first")
    assert len(gm.hooks("combatant")) == 7

    gm.load_dice(4, 3)
    await gm.tap("Tam: Short sword", "Raider 2", "Roll")
    assert "Tam hits Raider 2 for 5" in gm.text
    await gm.tap("Apply")
    assert "1 / 6" in row(gm, "Raider 2")
    gm.load_dice(*[3, 1] * 6)
    await gm.tap("Next", "Enemies attack", "Roll", "Apply all")
    assert "6 / 12" in row(gm, "Tam")

    await gm.tap("Next")
    assert "Round 2 Players’ turn" in heading(gm)
    await gm.tap("Tam: Short sword", "Archer 1")
    await gm.enter_rolls_as("Said aloud")
    await gm.type("Damage", "4")
    await gm.tap("Hit", "Your game")
    await gm.enter_rolls_as("This page’s dice")
    await gm.tap("Close")
    assert "Death’s Door" in row(gm, "Archer 1")
    await gm.tap("Mark out", "Next")
    await gm.reload()
    gm.load_dice(2, 1, *[3, 1] * 4)
    await gm.tap("Enemies attack", "Roll", "Apply all", "Riposte")
    gm.load_dice(5, 6)
    await gm.tap("Roll", "Apply")
    assert "Reaction spent" in row(gm, "Tam")

    gm.load_dice(*[3, 1] * 4)
    await gm.tap("Mark out", "Next", "Next", "Enemies attack", "Roll", "Apply all")
    assert "Death’s Door" in row(gm, "Tam")
    await gm.tap("Next")
    assert "Round 4 Players’ turn" in heading(gm)
    gm.load_dice(6, 1)
    await gm.tap("Roll here", "Next", "Roll here", "End the fight", "End the fight")
    assert "The fight is over" in gm.text
    assert "Tam has died." in " ".join(text_of(gm.part("feed")).split())


async def test_four_rounds_of_foglands(visitor):
    gm = await start(visitor, "foglands", "Leadership roll")
    gm.load_dice(3, 2, 9, 5)
    await gm.tap("Roll for the enemy", "Roll here", "Traversal", "Presence", "Roll")
    for number in range(1, 5):
        assert f"Round {number} Round Start" in heading(gm)
        before = gm.inputs
        gm.load_dice(10, 9, 4)
        await gm.tap("Next", "Mira: Hunting knife", "Roll", "Apply", "Next")
        assert not row(gm, f"Spawn {number}")
        gm.load_dice(1, *[12, 4] * (4 - number), 1, 1)  # the Brute's 3 damage, then defenses
        await gm.tap("Enemies attack", "Call for defenses", "Roll here")
        await gm.tap("Apply" if number < 3 else "Torso", "Next", "Next")
        assert gm.inputs - before == 11
    assert "Torso 0 / 5" in row(gm, "Mira")
    await gm.tap("Undo", "This fight", "End the fight")
    await gm.type("Experience to share out", "9")
    await gm.tap("End the fight", "Full rest")
    assert "9 ÷ 1 survivor = 9 each" in gm.text and "Stamina 7 / 7" in gm.text
