"""Two whole evenings, each with a GM and two players on phones. `pytest -s` prints the taps."""

import json
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.player import link_in
from tools.browsing import wait_until_ready


@pytest.fixture
def table(new_player):
    return [new_player().open() for _ in range(3)]


@contextmanager
def scene(name, player, most_taps):
    player.taps = 0
    yield
    print(f"{player.taps:3} taps: {name}")
    assert player.taps <= most_taps


def answer(player, call, *faces):
    player.open(link_in(call)).roll(*faces)
    return player.share("Share answer")


def board(gm, *answers):
    for each in answers:
        gm.open(link_in(each))
    return gm.page.locator("[data-answer] li > strong").all_inner_texts()


def test_a_night_of_foglands(table):
    gm, mira, oskar = table
    sword = {
        "Attack": "Sword",
        "Its skill": "Skirmisher",
        "Attribute": "Agility",
        "Impact 5–8": "a deep cut",
    }
    mira.new_sheet(
        "Foglands",
        "character",
        "Mira",
        {
            "Attributes": {"Toughness": 2, "Agility": 3, "Heart": 1, "Presence": 2},
            "Skills": [{"Skill": "Traversal", "Die": "d8"}, {"Skill": "Skirmisher", "Die": "d10"}],
            "Attacks": [sword],
            "Fog": {"Fog Limit": 10},
        },
    )
    oskar.new_sheet(
        "Foglands",
        "character",
        "Oskar",
        {
            "Attributes": {"Agility": 1, "Heart": 4, "Presence": 2},
            "Skills": [{"Skill": "Negotiation", "Die": "d12"}, {"Skill": "Stealth", "Die": "d6"}],
            "Defenses": {"Brace die": "d8", "Brace bonus": 2},
        },
    )
    for player in (mira, oskar):
        gm.open(link_in(player.share("Share"))).tap("Save this sheet")
    for name, dl in (("Dozy", 5), ("Bored", 8), ("Keen", 11)):
        gm.new_sheet("Foglands", "creature", name, {"DLs": [{"DL": dl}]})
    dls = [
        {"What it is for": "Hide", "DL": 8},
        {"What it is for": "Claw", "DL": 9, "Threat": "Attack"},
    ]
    gm.new_sheet(
        "Foglands", "creature", "Spawn", {"DLs": dls, "Leadership": {"Leadership die": "d6"}}
    )
    spawn = gm.page.url

    with scene("the GM calls for Traversal over a chasm", gm, 5):
        gm.go("Calls")
        gm.tap("Traversal", "Toughness")
        gm.type("DL", 9)
        call = gm.share("Send")
    with scene("a player with a sheet answers", mira, 2):
        crossed = answer(mira, call, 9, 5)
    assert board(gm, crossed, answer(oskar, call, 7)) == ["Great Success", "Failure and…"]

    with scene("the GM overrules a result", gm, 4):
        gm.press(gm.page.locator("[data-answer=Oskar]").get_by_role("button", name="Overrule"))
        gm.tap("Failure but…")
        gm.type("Reason", "Mira has the rope")
        gm.tap("Save ruling")
    assert "Mira has the rope; rolled Failure and…" in gm.share("Share results")

    with scene("a call with a choice of attribute and a secret DL", gm, 8):
        gm.go("Calls")
        gm.tap("Negotiation", "Presence", "Heart", "Oskar")
        gm.type("DL", 13)
        gm.tap("Keep the DL secret", role="switch")
        call = gm.share("Send")
    haggled = answer(oskar, call, 9, 9)
    assert haggled.startswith("Oskar: Negotiation with Heart. 9 on the d12 + 4 = 13: ")
    assert board(gm, haggled) == ["Failure but…"]

    with scene("a call against three guards", gm, 9):
        gm.go("Calls")
        gm.tap("Stealth", "Agility", "Tick targets", "Dozy", "Bored", "Keen", "Done")
        call = gm.share("Send")
    assert board(gm, answer(oskar, call, 8, 3)) == ["Success", "Success", "Failure and…"]

    with scene("a combination of two rolls with a tally", gm, 12):
        gm.go("Calls")
        gm.tap("Combine with another roll")
        for roll, names in (
            ("Roll 1", ("Negotiation", "Heart", "Oskar")),
            ("Roll 2", ("Traversal", "Agility", "Mira")),
        ):
            gm.tap(*names, within=roll)
            gm.type("DL", 9, roll)
        gm.tap("All")
        gm.sees("Tally 51.6%")
        call = gm.share("Send")
    with scene("the GM pastes two answers", gm, 3):
        gm.paste("Paste links", f"{answer(oskar, call, 6, 2)}\n{answer(mira, call, 7, 8)}")
    gm.sees("The tally is met (2 of 2).")

    for player in table:
        player.page.wait_for_function("() => navigator.serviceWorker.controller")
        player.page.context.set_offline(True)
        player.reload()

    gm.open(spawn)
    with scene("a creature's leadership roll", gm, 3):
        gm.tap("Use this sheet", "Leadership")
        gm.roll(8, 2)
    with scene("a player's leadership roll", mira, 5):
        mira.go("Roll")
        mira.tap("Leadership", "Presence")
        mira.type("Enemy’s total", gm.total())
        assert mira.roll(6, 5) == ["Players first"]
    mira.sees("one player gets 4 Paces")

    with scene("an attack with a FOG boost, shared unasked", mira, 4):
        mira.tap("Attack", within="Kind of roll")
        mira.tap("d6", within="FOG boost")
        mira.roll(5, 6, 4)
        attack = mira.share("Share")
    assert "Impact on a hit: a deep cut" in attack
    mira.sees("Fog Points 4 of 10")
    with scene("the GM judges it", gm, 1):
        gm.open(link_in(attack)).tap("Spawn (Hide)")
    assert gm.outcomes() == ["Hit"]
    gm.sees("From their sheet: Impact on a hit: a deep cut")

    with scene("a fumble on real dice", mira, 3):
        mira.tap("I rolled real dice")
        mira.tap("1", within="Tap Base d12")
        mira.tap("1", within="Tap d10")
    gm.open(link_in(mira.share("Share"))).tap("Spawn (Hide)")
    gm.sees("Fumble! The defender may Counterattack")

    gm.open(spawn)
    with scene("a creature calls for a defense", gm, 1):
        call = gm.share("Defense against Claw")
    assert "Roll Brace or Dodge against DL 9 (Claw)." in call
    braced = answer(oskar, call, 8, 6)
    assert braced.startswith("Oskar: Brace.") and board(gm, braced) == ["Success"]

    gm.go("Settings")
    backup = gm.download("Back up")
    gm.page.context.set_offline(False)
    session = gm.page.context.new_cdp_session(gm.page)
    origin = gm.page.evaluate("location.origin")
    session.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "all"})
    gm.page.reload()
    wait_until_ready(gm.page)
    assert not gm.stored("sheets")
    with scene("restoring a backup", gm, 2):
        gm.choose_file(backup)
        gm.sees("6 sheets to add")
        gm.tap("Import")
    gm.sees("Imported")
    assert json.loads(gm.download("Back up")) == json.loads(backup)


def test_a_night_of_pathways(table):
    gm, tam, wren = table
    tam.try_example("Pathways")
    slash = {"Attack": "Slash", "Base Accuracy": 3, "Range": "Melee"}
    duelist = {
        "Defense": {"Defense": 9},
        "Attacks": [slash],
        "Reactions": [{"Reaction": "Riposte"}],
    }
    gm.new_sheet("Pathways", "creature", "Duelist", duelist)
    duelist = gm.page.url
    for name, resist in (("Rat", 0), ("Wolf", 2), ("Bear", 4)):
        gm.new_sheet("Pathways", "creature", name, {"Prevention": {"Resist bonus": resist}})

    with scene("the GM calls for a Hard Challenge", gm, 5):
        gm.go("Calls")
        gm.tap("Choose a skill…", "Climb", "Hard")
        call = gm.share("Send")
    assert call.startswith("Roll Climb against Rating 10 (Hard).")
    with scene("a player proposes another skill and answers", tam, 4):
        tam.open(link_in(call)).tap("Propose another skill", "Athletic")
        assert tam.roll(2) == ["Success"]
        proposal = tam.share("Share answer")
    with scene("a player with no sheet answers, with Advantage", wren, 5):
        wren.open(link_in(call)).type("Your name", "Wren")
        wren.type("Your Climb", 4)
        wren.tap("Advantage")
        assert wren.roll(2, 6) == ["Critical Success"]
        lucky = wren.share("Share answer")
    assert board(gm, proposal, lucky) == ["Success", "Critical Success"]
    assert "in place of Climb: not yet decided" in gm.share("Share results")
    gm.tap("Accept", within="Proposes Athletic in place of Climb")
    assert "Tam (example): Athletic, total 11: Success" in gm.share("Share results")

    with scene("a melee attack, shared unasked", tam, 4):
        tam.go("Roll")
        tam.tap("Attack", within="Kind of roll")
        tam.roll(3)
        attack = tam.share("Share")
    gm.open(link_in(attack)).tap("Duelist")
    assert gm.outcomes() == ["Prevented"]
    gm.sees("Duelist may use Riposte")
    gm.open(duelist)
    with scene("the Riposte", gm, 4):
        gm.tap("Use this sheet", "Attack")
        gm.type("Defense", 6)
        assert gm.roll(4) == ["Success"]
    gm.sees("Duelist: Slash")

    with scene("three creatures each Resist a spell", gm, 10):
        gm.tap("Prevention", "Resist a Spell", "Duelist", "Duelist", "Rat", "Wolf", "Bear", "Done")
        gm.type("Potency", 6)
        assert gm.roll(3, 3, 4) == ["Resisted", "Fail", "Resisted"]
    gm.sees("Wolf: Resist")

    with scene("three Death Prevention rolls", tam, 4):
        tam.tap("Death")
        assert [tam.roll(3) for _ in range(3)] == [["Success"], ["Success"], ["Fail"]]
    tam.sees("The character dies")
    tam.press(tam.page.locator(".who-row a"))
    expect(tam.field("Death Prevention rolls")).to_have_value("3")
    tam.tap("Reset Death Prevention rolls")
    expect(tam.field("Death Prevention rolls")).to_have_value("0")
