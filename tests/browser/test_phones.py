"""What a phone does that a desktop does not: a Back gesture, and a keyboard over the page."""

from playwright.sync_api import expect

# As iOS does it: the page keeps its size, and only the visual viewport shrinks.
SHOW_KEYBOARD = """(height) => {
  Object.defineProperty(visualViewport, "height", { value: height, configurable: true });
  visualViewport.dispatchEvent(new Event("resize"));
}"""


def test_back_closes_a_dialog_and_then_leaves_the_screen(player):
    page = player.open("#pathways.death").page
    player.go("Sheets")
    player.tap("Paste a link")
    page.go_back()
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert "#sheets" in page.url
    player.tap("Paste a link")
    player.close()
    page.go_back()
    page.wait_for_url("**/#pathways.death*")


def test_a_tall_dialogs_buttons_stay_above_the_keyboard(player):
    player.open("#sheets/foglands").tap("Try an example", "Traversal")
    player.page.evaluate(SHOW_KEYBOARD, 380)
    roll = player.page.get_by_role("dialog").get_by_role("button", name="Roll", exact=True)
    player.page.wait_for_function(
        "(button) => button.getBoundingClientRect().bottom <= 380", arg=roll.element_handle()
    )
    assert roll.bounding_box()["y"] > 0
