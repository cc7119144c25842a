"""The screens between fights, on small phones that pass real links through a chat."""

from playwright.sync_api import expect

from tests.browser.looking import SMALL_PHONE, Inspector
from tests.browser.player import link_in


def test_a_search_a_chase_and_a_clue(new_phone):
    gm, mira, look = new_phone(SMALL_PHONE), new_phone(SMALL_PHONE), Inspector("by-link")

    def from_the_gm(button="Send"):
        mira.open(link_in(gm.share(button))).page.wait_for_url("**/#table")

    def to_the_gm():
        gm.uncover_header()
        gm.tap("Paste a link")
        gm.type("One link, or a whole stretch of chat", mira.share("Send"))
        expect(gm.page.get_by_role("dialog")).to_have_count(0)

    gm.open("#table/foglands").tap("Start a table")
    look(gm, "gm-start")
    gm.tap("Play by link")
    mira.try_example("foglands")
    mira.open(link_in(gm.share("Send"))).tap_starting("Mira", "Join")
    look(mira, "player-asking")
    to_the_gm()
    gm.tap_starting("Let in")
    from_the_gm()

    mira.go("Sheets")
    mira.tap("Detection", "Perception")
    mira.roll(5, 5)
    to_the_gm()
    gm.control_starting("Answer")
    look(gm, "gm-unanswered")
    gm.tap_starting("Answer")
    gm.type("DL", 6)
    look(gm, "gm-answering")
    gm.close()

    gm.tap("Ask for a roll", "Add a step", "At least 1")
    for place, skill in (("Step 1", "Traversal"), ("Step 2", "Stealth")):
        gm.tap(skill, "Agility", within=place)
        gm.type("DL", 6, place)
    gm.tap("Send one step at a time", role="switch")
    look(gm, "gm-calling")
    from_the_gm("Send the call")
    expect(mira.control("Roll for the GM")).to_be_visible()
    look(mira, "player-called")
    mira.tap("Another way…", "Skirmisher")
    mira.type("What you try (optional)", "I cut my way through")
    look(mira, "player-proposing")
    mira.tap("Ask the GM")
    to_the_gm()
    gm.sees("I cut my way")
    look(gm, "gm-deciding")
    gm.tap("Agree")
    from_the_gm()
    mira.sees("may use Skirmisher")
    look(mira, "player-agreed")
    mira.load_dice(11, 5)
    mira.tap("Roll for the GM")
    to_the_gm()
    expect(gm.page.locator("[data-tally]")).to_contain_text("is met")
    gm.page.locator(".grid").scroll_into_view_if_needed()
    look(gm, "gm-chase")

    gm.tap("Say something")
    gm.tap_starting("Mira")
    gm.type("Your words", "The mud on the sill is still wet")
    look(gm, "gm-saying")
    gm.tap("Say it")
    from_the_gm()
    mira.sees("still wet")
    look(mira, "player-clue")
    gm.page.set_viewport_size({"width": 1280, "height": 800})
    look(gm, "gm-laptop")
    assert not look.faults, "\n".join(look.faults)
