"""Two whole evenings, each with a GM and two players on phones. `pytest -s` prints the taps."""

import json
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.player import link_in
from tools.browsing import wait_until_ready


@contextmanager
def scene(name, player, most_taps):
    player.taps = 0
    yield
    print(f"{player.taps:3} taps: {name}")
    assert player.taps <= most_taps


def answer(player, call, *faces):
    player.open(link_in(call)).roll(*faces)
    return player.share("Send to the GM")


def board(gm, *answers):
    for each in answers:
        gm.open("#log")  # or the answers that were on show would be taken for the new ones
        expect(gm.page.locator("[data-answer]")).to_have_count(0)
        gm.open(link_in(each))
        expect(gm.page.locator("[data-answer]").first).to_be_visible()
    return gm.page.locator("[data-answer] [data-outcome]").all_inner_texts()


def judge(gm, shared, target):
    gm.open(link_in(shared)).tap("Judge it")
    expect(gm.page.get_by_role("dialog")).to_be_visible()
    gm.tap("Tick targets", target)


def test_a_night_of_foglands(new_player, new_phone):
    gm, mira, oskar = new_phone(), new_player(service_workers="allow").open(), new_phone()
    sword = {
        "Attack": "Sword",
        "Its skill": "Skirmisher",
        "Attribute": "Agility",
        "Impact 5–8": "a deep cut",
    }
    mira.new_sheet(
        "foglands",
        "character",
        "Mira",
        {"Toughness": 2, "Agility": 3, "Heart": 1, "Presence": 2, "Fog Limit": 10},
        [
            ("Add Traversal", {"Die": "d8"}),
            ("Add Skirmisher", {"Die": "d10"}),
            ("Add attack", sword),
        ],
    )
    oskar.new_sheet(
        "foglands",
        "character",
        "Oskar",
        {
            "Toughness": 0,
            "Agility": 1,
            "Heart": 4,
            "Presence": 2,
            "Brace die": "d8",
            "Brace bonus": 2,
        },
        [
            ("Add Negotiation", {"Die": "d12"}),
            ("Add Stealth", {"Die": "d6"}),
            ("Add Traversal", {}),
        ],
    )
    for player in (mira, oskar):
        gm.open(player.send_sheet()).tap("Save this sheet")
    for name, dl in (("Dozy", 5), ("Bored", 8), ("Keen", 11)):
        gm.new_sheet("foglands", "creature", name, rows=[("Add DL", {"DL": dl})])
    dls = [
        ("Add DL", {"What it is for": "Hide", "DL": 8}),
        ("Add DL", {"What it is for": "Claw", "DL": 9, "Sort": "Attack"}),
    ]
    gm.new_sheet("foglands", "creature", "Spawn", {"Leadership die": "d6"}, dls)
    spawn = gm.page.url

    with scene("the GM calls for Traversal over a chasm", gm, 6):
        gm.call_for("Traversal", "Toughness")
        gm.type("DL", 9)
        call = gm.share("Send the call")
    with scene("a player with a sheet answers", mira, 2):
        crossed = answer(mira, call, 9, 5)
    assert board(gm, crossed, answer(oskar, call, 7)) == ["Great Success", "Failure and…"]

    with scene("the GM overrules a result", gm, 5):
        gm.press(gm.answers_of("Oskar"))
        gm.tap("Overrule", "Failure but…")
        gm.type("Reason", "Mira has the rope")
        gm.close()
    assert "Mira has the rope; rolled Failure and…" in gm.share("Share results")

    with scene("a call with a choice of attribute and a secret DL", gm, 9):
        gm.call_for("Oskar", "Negotiation", "Presence", "Heart")
        gm.type("DL", 13)
        gm.tap("Keep the DL secret", role="switch")
        call = gm.share("Send the call")
    haggled = answer(oskar, call, 9, 9)
    assert haggled.startswith("Oskar: Negotiation with Heart. 9 on the d12 + 4 = 13: ")
    assert board(gm, haggled) == ["Failure but…"]

    with scene("a call against three guards", gm, 9):
        gm.call_for("Stealth", "Agility", "Tick targets", "Dozy", "Bored", "Keen")
        call = gm.share("Send the call")
    assert sorted(board(gm, answer(oskar, call, 8, 3))) == ["Failure and…", "Success", "Success"]

    with scene("a combination of two rolls with a tally", gm, 14):
        gm.call_for("Mira", "Add a step")
        for place, names in (
            ("Step 1", ("Oskar", "Negotiation", "Heart")),
            ("Step 2", ("Mira", "Traversal", "Agility")),
        ):
            gm.tap(*names, within=place)
            gm.type("DL", 9, place)
        gm.tap("All")
        gm.sees("meets the tally 52%")
        call = gm.share("Send the call")
    with scene("the GM pastes two answers", gm, 3):
        gm.paste("Paste answers", f"{answer(oskar, call, 6, 2)}\n{answer(mira, call, 7, 8)}")
    gm.sees("The tally is met (2 of 2).")

    mira.page.wait_for_function("() => navigator.serviceWorker.controller")
    mira.page.context.set_offline(True)
    mira.reload()

    gm.open(spawn).load_dice(8, 2)
    with scene("a creature's leadership roll", gm, 2):
        gm.tap("Leadership roll", "Roll")
    with scene("a player's leadership roll", mira, 6):
        mira.go("Roll")
        mira.tap("Leadership", role="link")
        mira.tap("Traversal", "Presence")
        mira.type("Enemy’s total", gm.total())
        assert mira.roll(6, 5) == ["Players first"]
    mira.sees("one player gets 4 Paces")

    with scene("an attack with a FOG boost, shared unasked", mira, 4):
        mira.tap("Attack", role="link")
        mira.tap("d6", within="FOG boost")
        mira.roll(5, 6, 4)
        attack = mira.share("Share result")
    assert "a deep cut" in attack
    assert mira.records("sheets")[0]["values"]["fog_points"] == "4"
    with scene("the GM judges it", gm, 3):
        judge(gm, attack, "Spawn (Hide)")
    assert gm.outcomes() == ["Hit"]
    gm.sees("a deep cut")

    with scene("a fumble on real dice", mira, 4):
        mira.tap("Real dice")
        mira.tap("1", within="Tap Base d12")
        mira.tap("1", within="Tap d10")
        mira.tap("Show the result")
    judge(gm, mira.share("Share result"), "Spawn (Hide)")
    gm.sees("Fumble! The defender may Counterattack")

    gm.open(spawn)
    with scene("a creature calls for a defense", gm, 2):
        gm.tap("Defense against Claw")
        call = gm.share("Send the call")
    assert "Brace or Dodge against DL 9" in call
    braced = answer(oskar, call, 8, 6)
    assert braced.startswith("Oskar: Brace.") and board(gm, braced) == ["Success"]

    gm.open("#settings")
    backup = gm.download("Back up")
    session = gm.page.context.new_cdp_session(gm.page)
    origin = gm.page.evaluate("location.origin")
    session.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "all"})
    gm.page.reload()
    wait_until_ready(gm.page)
    assert not gm.stored("sheets")
    with scene("restoring a backup", gm, 2):
        gm.choose_file(backup)
        gm.sees("It adds 6 sheets")
        gm.tap("Import")
    gm.sees("Imported")
    assert json.loads(gm.download("Back up")) == json.loads(backup)


def test_a_night_of_pathways(new_phone):
    gm, tam, wren = (new_phone() for _ in range(3))
    tam.try_example("pathways")
    slash = {"Attack": "Slash", "Base Accuracy": 3, "Range": "Melee"}
    rows = [("Add attack", slash), ("Add Riposte", {})]
    gm.new_sheet("pathways", "creature", "Duelist", {"Defense": 9}, rows)
    duelist = gm.page.url
    for name, resist in (("Rat", 0), ("Wolf", 2), ("Bear", 4)):
        gm.new_sheet("pathways", "creature", name, {"Resist bonus": resist})

    with scene("the GM calls for a Hard Challenge", gm, 5):
        gm.call_for("Climb", "Hard")
        call = gm.share("Send the call")
    assert call.startswith("Roll Climb against Rating 10 (Hard).")
    with scene("a player proposes another skill and answers", tam, 4):
        tam.open(link_in(call)).tap("Propose something else", role="switch")
        tam.tap("Athletic")
        assert tam.roll(2) == ["Success"]
        proposal = tam.share("Send to the GM")
    with scene("a player with no sheet answers, with Advantage", wren, 6):
        wren.open(link_in(call)).introduce("Wren")
        wren.type("Skill value", 4)
        wren.tap("Advantage")
        assert wren.roll(2, 6) == ["Critical Success"]
        lucky = wren.share("Send to the GM")
    assert board(gm, proposal, lucky) == ["Success", "Critical Success"]
    assert "in place of Climb: not yet decided" in gm.share("Share results")
    gm.press(gm.answers_of("Tam"))
    gm.tap("Agree", within="Proposes Athletic in place of Climb")
    gm.close()
    assert "Tam: Athletic, total 11: Success" in gm.share("Share results")

    tam.load_dice(3)
    with scene("a melee attack, shared unasked", tam, 5):
        tam.go("Sheets")
        tam.tap("Short sword", "Roll")
        tam.details()
        attack = tam.share("Share result")
    tam.close()
    judge(gm, attack, "Duelist")
    assert gm.outcomes() == ["Prevented"]
    gm.sees("Duelist may use Riposte")
    gm.open(duelist).load_dice(4)
    with scene("the Riposte", gm, 5):
        gm.tap("Slash", "Roll")
        gm.details()
        gm.type("Defense", 6)
        gm.close()
    assert gm.outcomes() == ["Success"]
    gm.sees("Duelist: Slash")

    with scene("three creatures each Resist a spell", gm, 9):
        gm.go("Roll")
        gm.tap("Prevention", role="link")
        gm.tap("Several", "Rat", "Wolf", "Bear", "Resist a Spell")
        gm.type("Potency", 6)
        assert gm.roll(3, 3, 4) == ["Fail", "Fail", "Resisted"]
    expect(gm.page.locator(".verdict").nth(1)).to_contain_text("Wolf: Resist")

    with scene("three Death Prevention rolls", tam, 5):
        tam.go("Roll")
        tam.tap("Death", role="link")
        assert [tam.roll(3) for _ in range(3)] == [["Success"], ["Success"], ["Fail"]]
    tam.sees("The character dies")
    tam.go("Sheets")
    tam.sees("Death Prevention rolls 3")
    tam.tap("Start the count again")
    tam.sees("Death Prevention rolls 3 → 0")
