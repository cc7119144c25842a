from playwright.sync_api import expect

from tools.browsing import DESKTOP


def test_the_same_result_twice_by_keyboard_is_announced_once_each_time(new_player):
    player = new_player(device=DESKTOP, reduced_motion="no-preference")
    player.open("#pathways.challenge?rating=2")
    page = player.page
    page.evaluate("""() => {
      window.spoken = [];
      const status = document.querySelector(".unseen[role=status]");
      new MutationObserver((changes) => {
        for (const { addedNodes } of changes) addedNodes.forEach((n) => spoken.push(n.textContent));
      }).observe(status, { childList: true, subtree: true });
    }""")
    player.load_dice(4, 4)
    for _ in range(40):
        page.keyboard.press("Tab")
        if page.evaluate("document.activeElement.textContent") == "Roll" and page.evaluate(
            "document.activeElement.tagName == 'BUTTON'"
        ):
            break
    for count, key in enumerate(("Enter", "r"), 1):
        page.keyboard.press(key)
        page.wait_for_function("(count) => spoken.length === count", arg=count)
    first, second = page.evaluate("spoken")
    assert first == second and first.startswith("Challenge. Success")


def test_a_dialog_gives_focus_back(new_player):
    player = new_player(device=DESKTOP).open()
    for closing in ("Escape", "Enter"):
        player.control("Real dice").press("Enter")
        expect(player.page.get_by_role("heading", name="Real dice")).to_be_focused()
        player.page.keyboard.press("Tab")
        expect(player.control("Close")).to_be_focused()
        player.page.keyboard.press(closing)
        expect(player.page.get_by_role("dialog")).to_have_count(0)
        expect(player.control("Real dice")).to_be_focused()
