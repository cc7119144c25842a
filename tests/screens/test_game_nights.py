"""Two whole evenings by separate links, with a GM and two players. `pytest -s` prints the taps."""

import json
import re
from contextlib import contextmanager

from tests.screens.making import become_gm, new_sheet, value


@contextmanager
def scene(name, visitor, most_taps):
    before = visitor.inputs
    yield
    print(f"{visitor.inputs - before:3} taps: {name}")
    assert visitor.inputs - before <= most_taps


def link_in(text):
    return re.search(r"http\S+", text)[0]


async def call_for(gm, *choices):
    await gm.go("Table")
    await gm.call_for(*choices)


async def answer(player, call, *faces):
    await player.open(link_in(call))
    await player.roll(*faces)
    return await player.share("Send to the GM")


async def board(gm, *answers):
    for each in answers:
        await gm.open(link_in(each))
    return gm.answers


async def judge(gm, shared, target):
    await gm.open(link_in(shared))
    await gm.tap("Judge it", "Tick targets", target)


async def a_foglands_group(new_visitor):
    gm, mira, oskar = [await new_visitor() for _ in range(3)]
    await become_gm(gm, "foglands")
    await new_sheet(
        mira,
        "foglands",
        "character",
        "Mira",
        *(("Toughness", ["2"]), ("Agility", ["3"]), ("Heart", ["1"]), ("Presence", ["2"])),
        ("Fog Limit", 10),
        *("Add Traversal", (["Traversal", "Die"], ["d8"])),
        *("Add Skirmisher", (["Skirmisher", "Die"], ["d10"])),
        *("Add attack", ("Attack", "Sword"), ("Its skill", ["Skirmisher"])),
        *((["Sword", "Attribute"], ["Agility"]), ("Impact 5–8", "a deep cut")),
    )
    await new_sheet(
        oskar,
        "foglands",
        "character",
        "Oskar",
        *(("Toughness", ["0"]), ("Agility", ["1"]), ("Heart", ["4"]), ("Presence", ["2"])),
        *(("Brace die", ["d8"]), ("Brace bonus", 2)),
        *("Add Negotiation", (["Negotiation", "Die"], ["d12"])),
        *("Add Stealth", (["Stealth", "Die"], ["d6"]), "Add Traversal"),
    )
    for player in (mira, oskar):
        await player.tap("Send, copy or delete", "Send sheet")
        await gm.open(player.shared_link)
        await gm.tap("Save this sheet")
    for name, dl in (("Dozy", 5), ("Bored", 8), ("Keen", 11)):
        await new_sheet(gm, "foglands", "creature", name, "Add DL", ("DL", dl))
    await new_sheet(
        gm,
        "foglands",
        "creature",
        "Spawn",
        ("Leadership die", ["d6"]),
        *("Add DL", ("What it is for", "Hide"), ("DL", 8)),
        *("Add DL", ("What it is for", "Claw", "an unnamed DL"), ("DL", 9, "Claw")),
        ("Claw", ["Attack"]),
    )
    return gm, mira, oskar


async def test_a_night_of_foglands(new_visitor):
    gm, mira, oskar = await a_foglands_group(new_visitor)
    spawn = gm.device.fragment()

    with scene("the GM calls for Traversal over a chasm", gm, 6):
        await call_for(gm, "Traversal", "Toughness")
        await gm.type("DL", 9)
        call = await gm.share("Send the call")
    with scene("a player with a sheet answers", mira, 2):
        crossed = await answer(mira, call, 9, 5)
    fell = await answer(oskar, call, 7)
    assert await board(gm, crossed, fell) == ["Great Success", "Failure and…"]

    with scene("the GM overrules a result", gm, 5):
        await gm.press(gm.part("cell", "Failure and…"))
        await gm.tap("Overrule", "Failure but…")
        await gm.type("Reason", "Mira has the rope")
        await gm.tap("Close")
    assert "Mira has the rope; rolled Failure and…" in await gm.share("Share results")

    with scene("a call with a choice of attribute and a secret DL", gm, 9):
        await call_for(gm, "Oskar", "Negotiation", "Presence", "Heart")
        await gm.type("DL", 13)
        await gm.tap("Keep the DL secret")
        call = await gm.share("Send the call")
    haggled = await answer(oskar, call, 9, 9)
    assert haggled.startswith("Oskar: Negotiation with Heart. 9 on the d12 + 4 = 13: ")
    assert await board(gm, haggled) == ["Failure but…"]

    with scene("a call against three guards", gm, 9):
        await call_for(gm, "Stealth", "Agility", "Tick targets", "Dozy", "Bored", "Keen")
        call = await gm.share("Send the call")
    sneaked = await answer(oskar, call, 8, 3)
    assert sorted(await board(gm, sneaked)) == ["Failure and…", "Success", "Success"]

    with scene("a combination of two rolls with a tally", gm, 14):
        await call_for(gm, "Mira", "Add a step")
        for place, names in (
            ("Step 1", ("Oskar", "Negotiation", "Heart")),
            ("Step 2", ("Mira", "Traversal", "Agility")),
        ):
            await gm.tap(*names, within=place)
            await gm.type("DL", 9, place)
        await gm.tap("All")
        assert "meets the tally 52%" in gm.text
        call = await gm.share("Send the call")
    with scene("the GM pastes two answers", gm, 3):
        await gm.paste(f"{await answer(oskar, call, 6, 2)}\n{await answer(mira, call, 7, 8)}")
    assert "The tally is met (2 of 2)." in gm.text

    await gm.open(spawn)
    with scene("a creature's leadership roll", gm, 2):
        await gm.tap("Leadership roll")
        await gm.roll(8, 2)
    with scene("a player's leadership roll", mira, 6):
        await mira.go("Roll")
        await mira.go("Leadership")
        await mira.tap("Traversal", "Presence")
        await mira.type("Enemy’s total", *gm.hooks("total"))
        assert await mira.roll(6, 5) == ["Players first"]
    assert "one player gets 4 Paces" in mira.text

    with scene("an attack with a FOG boost, shared unasked", mira, 4):
        await mira.go("Attack")
        await mira.tap("d6", within="FOG boost")
        await mira.roll(5, 6, 4)
        attack = await mira.share("Share result")
    assert "a deep cut" in attack
    assert value(mira, "fog_points", "Mira") == "4"
    with scene("the GM judges it", gm, 3):
        await judge(gm, attack, "Spawn (Hide)")
    assert set(gm.hooks("outcome")) == {"Hit"} and "a deep cut" in gm.text

    with scene("a fumble on real dice", mira, 4):
        await mira.tap("Real dice")
        await mira.tap("1", within="Tap Base d12")
        await mira.tap("1", within="Tap d10")
        await mira.tap("Show the result")
    await judge(gm, await mira.share("Share result"), "Spawn (Hide)")
    assert "Fumble! The defender may Counterattack" in gm.text

    await gm.open(spawn)
    with scene("a creature calls for a defense", gm, 2):
        await gm.tap("Defense against Claw")
        call = await gm.share("Send the call")
    assert "Brace or Dodge against DL 9" in call
    braced = await answer(oskar, call, 8, 6)
    assert braced.startswith("Oskar: Brace.") and await board(gm, braced) == ["Success"]

    await gm.open("#settings")
    await gm.tap("Back up")
    backup, laptop = gm.device.downloads[-1], await new_visitor()
    await laptop.open("#settings")
    with scene("restoring a backup", laptop, 1):
        await laptop.choose_file(backup)
        assert "It adds 6 sheets" in laptop.text
        await laptop.tap("Import")
    await laptop.tap("Back up")
    assert json.loads(laptop.device.downloads[-1].content) == json.loads(backup.content)


async def test_a_night_of_pathways(new_visitor):
    gm, tam, wren = [await new_visitor() for _ in range(3)]
    await tam.try_example("pathways")
    await become_gm(gm, "pathways")
    slash = ("Add attack", ("Attack", "Slash"), ("Base Accuracy", 3), "Melee")
    await new_sheet(gm, "pathways", "creature", "Duelist", ("Defense", 9), *slash, "Add Riposte")
    duelist = gm.device.fragment()
    for name, resist in (("Rat", 0), ("Wolf", 2), ("Bear", 4)):
        await new_sheet(gm, "pathways", "creature", name, ("Resist bonus", resist))

    with scene("the GM calls for a Hard Challenge", gm, 5):
        await call_for(gm, "Climb", "Hard")
        call = await gm.share("Send the call")
    assert call.startswith("Roll Climb against Rating 10 (Hard).")
    with scene("a player proposes another skill and answers", tam, 4):
        await tam.open(link_in(call))
        await tam.tap("Propose something else", "Athletic")
        assert await tam.roll(2) == ["Success"]
        proposal = await tam.share("Send to the GM")
    with scene("a player with no sheet answers, with Advantage", wren, 6):
        await wren.open(link_in(call))
        await wren.type("Your character’s name", "Wren")
        await wren.tap("Continue")
        await wren.type("Skill value", 4)
        await wren.tap("Advantage")
        assert await wren.roll(2, 6) == ["Critical Success"]
        lucky = await wren.share("Send to the GM")
    assert await board(gm, proposal, lucky) == ["Success", "Critical Success"]
    assert "in place of Climb: not yet decided" in await gm.share("Share results")
    await gm.press(gm.part("cell", "Success"))
    await gm.tap("Agree", "Close")
    assert "Tam: Athletic, total 11: Success" in await gm.share("Share results")

    with scene("a melee attack, shared unasked", tam, 5):
        await tam.go("Sheets")
        await tam.tap("Short sword")
        await tam.roll(3)
        await tam.details()
        attack = await tam.share("Share result")
    await tam.tap("Close")
    await judge(gm, attack, "Duelist")
    assert set(gm.hooks("outcome")) == {"Prevented"} and "Duelist may use Riposte" in gm.text
    await gm.open(duelist)
    with scene("the Riposte", gm, 5):
        await gm.tap("Slash")
        await gm.roll(4)
        await gm.details()
        await gm.type("Defense", 6)
        await gm.tap("Close")
    assert gm.hooks("outcome") == ["Success"] and "Duelist: Slash" in gm.text

    with scene("three creatures each Resist a spell", gm, 9):
        await gm.go("Roll")
        await gm.go("Prevention")
        await gm.tap("Several", "Rat", "Wolf", "Bear", "Resist a Spell")
        await gm.type("Potency", 6)
        assert await gm.roll(3, 3, 4) == ["Fail", "Fail", "Resisted"]
    assert "Wolf: Resist" in gm.text

    with scene("three Death Prevention rolls", tam, 5):
        await tam.go("Roll")
        await tam.go("Death")
        assert [await tam.roll(3) for _ in range(3)] == [["Success"], ["Success"], ["Fail"]]
    assert "The character dies" in tam.text
    await tam.go("Sheets")
    assert "Death Prevention rolls 3" in tam.text
    await tam.tap("Start the count again")
    assert "Death Prevention rolls 3 → 0" in tam.text
