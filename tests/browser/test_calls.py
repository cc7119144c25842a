import io

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.browser.player import link_in
from tests.state.making import call, step
from ui.state.links import call_link, read_link, seal


def test_a_gm_and_two_players_through_a_secret_combination_and_a_resist(new_player):
    gm, mira, oskar = (new_player().open() for _ in range(3))
    mira.try_example("Foglands")
    gm.open(
        link_in(mira.open(mira.page.locator(".who-row a").get_attribute("href")).share("Share"))
    )
    assert not gm.stored("sheets")
    gm.tap("Save this sheet")

    gm.go("Calls")
    gm.tap("Detection", "Perception", "Intelligence", "Combine with another roll")
    gm.tap("Stealth", "Agility", within="Roll 2")
    for roll, dl in (("Roll 1", 731), ("Roll 2", 9)):
        gm.type("DL", dl, roll)
        gm.tap("Keep the DL secret", within=roll, role="switch")
    gm.tap("Mira (example)", within="Roll 1")
    gm.tap("Name…", within="Roll 2")
    gm.type("Type a name", "Oskar")
    gm.tap("Use it", "At least 1")
    gm.sees("Detection with Perception or Intelligence 0%")
    message = gm.share("Send")
    words, link = message.split("\n")
    assert "731" not in words + str(read_link(link.partition("#")[2])[1]["steps"])

    mira.open(link)
    assert mira.roll(12, 6) == []
    mira.sees("so there are no odds")
    assert "731" not in mira.page.locator("#app").text_content()
    assert not mira.page.locator("[data-chance]").count()
    first = mira.share("Share answer")

    oskar.open(link).tap("Oskar")
    oskar.tap("d8", within="Skill die")
    oskar.type("Your Agility", 3)
    oskar.roll(9, 5)
    oskar.tap("Remember these numbers")
    oskar.reload()
    second = oskar.share("Share answer")

    mira.open(link_in(second))
    mira.sees("where you made the call")
    assert mira.dice() == [(12, 9), (8, 5)]
    expect(mira.log()).to_have_count(1)

    gm.sees("Waiting for Oskar")
    gm.paste("Paste links", f"[20:01] {first}.\r\nlol\r\n[20:02] ({second})")
    gm.open(link_in(second))
    gm.sees("0 new answers. 1 already counted.")
    expect(gm.page.locator("[data-answer] strong")).to_have_text(["Failure", "Great Success"])
    gm.sees("The tally is met (1 of 2).")
    results = gm.share("Share results")
    assert (
        "Oskar: Stealth with Agility, total 12: Great Success." in results and "731" not in results
    )

    gm.new_sheet("Pathways", "creature", "Hexer", {"Potency": {"Spell Potency": 6}})
    gm.taps = 0
    link = link_in(gm.share("Resist a Spell"))
    assert gm.taps == 1
    for player, name, face, outcome in ((mira, "Mira", 4, "Resisted"), (oskar, "Oskar", 3, "Fail")):
        player.open(link).type("Your name", name)
        player.type("Bonus", 2)
        assert player.roll(face) == [outcome]
        gm.open(link_in(player.share("Share answer")))
        expect(gm.page.locator(f"[data-answer={name}] strong")).to_have_text(outcome)
    oskar.load_dice(6)
    oskar.tap("Roll again")
    gm.open(link_in(oskar.share("Share answer")))
    expect(gm.page.locator("[data-answer=Oskar] strong")).to_have_text(["Fail", "Critical Success"])
    gm.sees("more than one answer")


def test_the_qr_code_is_large_and_decodes_to_the_call(player):
    player.go("Calls")
    player.type("DL", 9)
    player.tap("QR code")
    code = player.page.get_by_role("img", name="QR code")
    assert code.bounding_box()["width"] > 340
    scanned = zxingcpp.read_barcode(Image.open(io.BytesIO(code.screenshot()))).text
    player.tap("Close")
    assert scanned == player.copy()


def test_a_saved_call_is_sent_again_with_a_board_of_its_own_and_takes_a_spoken_result(player):
    player.go("Calls")
    player.type("DL", 9)
    player.type("What is at stake (optional)", "The bridge sways…")
    player.tap("Save for later", "Type in a result")
    player.type("Who", "Oskar")
    player.type("Total", 12)
    player.type("Lower die", 13)
    player.tap("Show the result")
    player.is_alerted("from 1 to 12")
    player.type("Lower die", 9)
    player.tap("Show the result")
    expect(player.page.locator("[data-answer=Oskar] strong")).to_have_text("Great Success, and…")
    assert player.share("Send as a new call").startswith("The bridge sways…")
    expect(player.page.locator("[data-answer]")).to_have_count(0)
    assert len(player.stored("calls")) == 2


def test_the_gm_types_in_a_result_against_ticked_creatures(player):
    duelist = {"Defense": {"Defense": 9}, "Reactions": [{"Reaction": "Riposte"}]}
    player.new_sheet("Pathways", "creature", "Duelist", duelist)
    player.open("#pathways.attack?range=melee")
    player.tap(
        "Tick targets", "Duelist", "Done", "I rolled real dice", "A player said their result"
    )
    player.type("Total", 8)
    player.type("d6 face", 3)
    player.tap("Show the result")
    assert player.outcomes() == ["Prevented"]
    player.sees("Duelist may use Riposte")


def test_hostile_links_are_refused_and_store_nothing(player):
    for fragment, words in [
        (seal(b"[" + b" " * 4_000_000 + b"]"), "more than the limit"),
        (seal(b"[" * 60_000), "nested"),
        (seal(b'["r",["<script type=py>1/0</script>",{}]]'), "<script type=py>"),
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


def test_a_cancelled_share_is_no_error_and_a_refused_one_offers_the_text(player):
    player.roll()
    refuse = "(name) => { navigator.share = () => Promise.reject(new DOMException('', name)); }"
    for name, dialogs in (("AbortError", 0), ("NotAllowedError", 1)):
        player.page.evaluate(refuse, name)
        player.tap("Share")
        player.page.wait_for_timeout(200)
        expect(player.page.get_by_role("dialog")).to_have_count(dialogs)


def test_one_phone_passed_round_keeps_each_players_dice_apart(player):
    player.open("#" + call_link(call(step(dl=9), players=["Mira", "Tam"]))).tap("Mira")
    player.roll(12)
    player.tap("Tam")
    player.roll(2)
    assert player.share("Share answer").startswith("Tam: Skill roll. Failure")
    player.tap("Mira")
    assert player.share("Share answer").startswith("Mira: Skill roll. Success")
