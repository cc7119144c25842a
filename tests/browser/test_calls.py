import io

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.browser.player import link_in
from tests.state.making import call, step
from ui.state.formats.fragments import write_fragment
from ui.state.formats.links import call_link, read_link


def test_a_gm_and_two_players_through_a_secret_combination_and_a_resist(new_phone):
    gm, mira, oskar = (new_phone() for _ in range(3))
    mira.try_example("foglands")
    gm.open(mira.send_sheet())
    assert not gm.stored("sheets")
    gm.tap("Save this sheet")

    gm.become_gm()
    gm.call_for("Mira")
    gm.type("Another player", "Oskar")
    gm.page.keyboard.press("Enter")
    gm.tap("Detection", "Perception", "Intelligence", "Add a step")
    gm.tap("Stealth", "Agility", within="Step 2")
    for place, who, dl in (("Step 1", "Mira", 731), ("Step 2", "Oskar", 9)):
        gm.tap(who, within=place)
        gm.type("DL", dl, place)
        gm.tap("Keep the DL secret", within=place, role="switch")
    gm.tap("At least 1")
    gm.sees("Mira: 0%")
    words, link = gm.share("Send the call").split("\n")
    steps = read_link(link.partition("#")[2]).call["steps"]
    assert "731" not in words + str([each["fields"] for each in steps])

    mira.open(link)
    assert mira.roll(12, 6) == []
    mira.sees("The DL is secret")
    assert "731" not in mira.page.locator("#app").text_content()
    assert not mira.page.locator("[data-chance]").count()
    first = mira.share("Send to the GM")

    oskar.open(link).tap("Oskar")
    oskar.tap("d8", within="Skill die")
    oskar.type("Attribute", 3)
    oskar.roll(9, 5)
    oskar.reload()
    second = oskar.share("Send to the GM")
    assert oskar.records("sheets")[0]["values"]["agility"] == "3"

    mira.open(link_in(second))
    mira.sees("not made in this browser")
    assert mira.dice() == [(12, 9), (8, 5)]
    expect(mira.log()).to_have_count(1)

    expect(gm.control("Awaited: Type in Oskar’s result for Stealth with Agility")).to_be_visible()
    gm.paste("Paste answers", f"[20:01] {first}.\r\nlol\r\n[20:02] ({second})")
    gm.sees("2 new answers")
    gm.open(link_in(second))
    gm.sees("already counted")
    expect(gm.page.locator("[data-answer] [data-outcome]")).to_have_text(
        ["Failure", "Great Success"]
    )
    gm.sees("The tally is met (1 of 2).")
    results = gm.share("Share results")
    assert "Oskar: Stealth with Agility, total 12: Great Success." in results
    assert "731" not in results

    gm.new_sheet(
        "pathways",
        "creature",
        "Hexer",
        {"Acuity": 2},
        [("Add ability", {"Kind": "Spell", "Base Potency": 4})],
    )
    gm.taps = 0
    gm.tap("Spell: Resist Potency 6", within="Call for a roll against it")
    link = link_in(gm.share("Send the call"))
    assert gm.taps == 2
    for player, name, face, outcome in ((mira, "Mira", 4, "Resisted"), (oskar, "Oskar", 3, "Fail")):
        player.open(link)
        if player is mira:
            player.introduce(name)
        else:
            player.tap("Continue")  # under the name that he gave in the other game
        player.type("Bonus", 2)
        assert player.roll(face) == [outcome]
        gm.open(link_in(player.share("Send to the GM")))
        expect(gm.answers_of(name)).to_have_text([outcome])
    oskar.tap("Roll again")
    oskar.roll(6)
    gm.open(link_in(oskar.share("Send to the GM")))
    expect(gm.answers_of("Oskar")).to_have_text(["Fail", "Critical Success"])
    gm.sees("Second answer")


def test_the_qr_code_is_large_and_decodes_to_the_call(new_player):
    player = new_player().open()
    player.open("#calls").type("DL", 9)
    player.tap("QR code")
    code = player.page.get_by_role("img", name="QR code")
    assert code.bounding_box()["width"] > 340
    scanned = zxingcpp.read_barcode(Image.open(io.BytesIO(code.screenshot()))).text
    player.tap("Close", "This call")
    assert scanned == link_in(player.share("Send as a separate link"))


def test_a_saved_call_is_sent_again_with_a_board_of_its_own_and_takes_a_spoken_result(player):
    player.open("#calls").type("DL", 9)
    player.type("What is at stake (optional)", "The bridge sways…")
    player.tap("Save for later")
    player.go("Prepare")
    player.press(player.page.get_by_role("link", name="The bridge sways…"))
    player.press(player.page.get_by_role("button", name="Type in"))
    player.type("Who rolled", "Oskar")
    player.type("Total", 12)
    player.type("Lower die", 13)
    player.tap("Show the result")
    player.is_alerted("from 1 to 12")
    player.type("Lower die", 9)
    player.tap("Show the result")
    expect(player.answers_of("Oskar")).to_have_text(["Great Success, and…"])
    player.tap("This call", "Ask it again as a new call")
    assert player.share("Send the call").startswith("The bridge sways…")
    expect(player.page.locator("[data-answer]")).to_have_count(0)
    assert len(player.stored("calls")) == 2


def test_the_gm_types_in_a_result_against_ticked_creatures(player):
    player.new_sheet("pathways", "creature", "Duelist", {"Defense": 9}, [("Add Riposte", {})])
    player.open("#pathways.attack?range=melee")
    player.tap("Tick targets", "Duelist", "Real dice", "A player said their result")
    player.type("Total", 8)
    player.type("d6 face", 3)
    player.tap("Show the result")
    assert player.outcomes() == ["Prevented"]
    player.sees("Duelist may use Riposte")


def test_hostile_links_are_refused_and_store_nothing(player):
    for fragment, words in [
        (write_fragment(b"[" + b" " * 4_000_000 + b"]", 2), "more than the limit"),
        (write_fragment(b"[" * 60_000, 2), "nested"),
        (write_fragment(b'["r",["<script type=py>1/0</script>",{}]]', 1), "<script type=py>"),
        ("v9.abc", "newer Dicecall"),
        ("x" * 20_000, "longer than the limit"),
    ]:
        player.open(f"#{fragment}")
        player.is_alerted(words)
    assert not any(map(player.stored, ("sheets", "calls", "answers", "log", "settings")))


def test_a_link_pasted_anywhere_opens(player):
    link = player.open("#pathways.death?attempt=3").copy()
    player.go("Log")
    player.page.evaluate("(text) => navigator.clipboard.writeText(text)", f"try this: {link}!")
    player.page.keyboard.press("Control+V")
    expect(player.field("Attempt")).to_have_value("3")


def test_a_share_that_is_cancelled_or_refused_is_no_error_and_offers_the_text(player):
    player.roll()
    refuse = "(name) => { navigator.share = () => Promise.reject(new DOMException('', name)); }"
    for name in ("AbortError", "NotAllowedError"):
        player.page.evaluate(refuse, name)
        player.tap("Share result")
        player.sees("It was not shared")
        expect(player.page.get_by_role("alert")).to_have_count(0)
        assert player.copy("Copy").startswith("Skill roll.")


def test_one_phone_passed_round_keeps_each_players_dice_apart(player):
    player.open("#" + call_link(call(step(dl=9), players=["Mira", "Tam"]))).tap("Mira")
    player.give_numbers().roll(12)
    player.tap("Not you?", "Tam")
    player.give_numbers().roll(2)
    assert player.share("Send to the GM").startswith("Tam: Traversal with Strength. Failure")
    player.tap("Not you?", "Mira")
    assert player.share("Send to the GM").startswith("Mira: Traversal with Strength. Success")
