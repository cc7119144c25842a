import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from rules.catalog import KINDS
from tools.browsing import DESKTOP

TESTS = Path(__file__).parents[1]
NARROW = {"viewport": {"width": 320, "height": 640}, "has_touch": True}
# A 1280 × 800 window at 200%.
ZOOMED = {"viewport": {"width": 640, "height": 400}, "device_scale_factor": 2, "has_touch": True}

AXE = """axe.run({ rules: { "target-size": { enabled: true } } }).then(({ violations }) =>
  violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`))"""
LAYOUT = """() => {
  const scrolls = [document.documentElement, ...document.querySelectorAll("dialog")]
    .filter((box) => box.scrollWidth > box.clientWidth).map((box) => `${box.tagName} too wide`);
  const small = [...document.querySelectorAll("a, button, input, textarea")].filter((control) => {
    const { width, height } = control.getBoundingClientRect();
    return Math.min(width, height) < 43.9;
  });
  return [...scrolls, ...small.map((control) => `too small: ${control.outerHTML.slice(0, 120)}`)];
}"""


def every_screen(player):
    """Goes to each screen and dialog in turn, and yields its name there."""
    links = [each["link"] for each in json.loads((TESTS / "samples/links-1.json").read_bytes())]
    for fragment in ("log", "sheets", "calls", "settings", "chess", *links):
        player.open(f"#{fragment}")
        yield f"{fragment[:12]}, empty"
    for kind in KINDS:
        player.open(f"#{kind}" + "?notation=4d6dl1+d7" * (kind == "dice")).roll()
        yield kind
    for tail in ("die=12&dl=Guard:9,Ogre:12&fog=4&bonus=1", "die=7&attribute=x"):
        player.open(f"#foglands.skill?{tail}").tap("Roll")
        yield tail
    for fragment in (
        "odds/foglands.skill?die=12&dl=9",
        "odds/pathways.death",
        "odds/dice?notation=d6",
    ):
        player.open(f"#{fragment}")
        expect(player.page.get_by_role("table")).to_be_visible()
        yield fragment
    player.open("#settings").choose_file((TESTS / "samples/backup-1.json").read_bytes())
    player.sees("Import this file?")
    yield "import"
    player.tap("Import")
    player.sees("Imported")
    player.open("#pathways.attack?defense=8").roll()
    player.tap("More options")
    for opener in ("How this works", "I rolled real dice", "No sheet", "Tick targets"):
        player.tap(opener)
        yield opener
        player.tap("Close")
    yield "more options"
    for record in json.loads((TESTS / "samples/backup-1.json").read_bytes())["sheets"]:
        player.open(f"#sheet/{record['id']}")
        player.page.locator(".fold").first.wait_for()
        while (closed := player.page.locator(".fold[aria-expanded=false]")).count():
            closed.first.click()
        yield record["name"]
        player.tap("Use this sheet")
        yield f"rolling as {record['name']}"
    player.log().first.get_by_role("button").click()
    yield "log"
    player.tap("Overrule")
    yield "ruling"
    for fragment in ("sheets", "calls/Ab3dEf7h", links[1], "board/Ab3dEf7h"):
        player.open(f"#{fragment}")
        yield fragment[:12]
    for opener in ("QR code", "Paste links"):
        player.tap(opener)
        expect(player.page.get_by_role("dialog")).to_be_visible()
        yield opener
        player.tap("Close")


@pytest.mark.parametrize(
    ("scheme", "device"), [("light", NARROW), ("dark", DESKTOP), ("dark", ZOOMED)]
)
def test_every_screen_passes_axe_fits_and_can_be_touched(new_player, scheme, device):
    player = new_player(device=device, color_scheme=scheme).open()
    player.page.evaluate((TESTS / "node_modules/axe-core/axe.min.js").read_text("utf-8"))
    faults = {}
    for screen in every_screen(player):
        player.page.evaluate("scrollTo(0, 0)")
        faults[screen] = player.page.evaluate(AXE) + player.page.evaluate(LAYOUT)
    assert len(faults) > 40
    assert not {screen: found for screen, found in faults.items() if found}


def test_the_same_result_twice_by_keyboard_is_announced_once_each_time(new_player):
    player = new_player(device=DESKTOP, reduced_motion="no-preference").open("#pathways.death")
    page = player.page
    page.evaluate("""() => {
      window.spoken = [];
      new MutationObserver((changes) => {
        for (const { addedNodes } of changes) addedNodes.forEach((n) => spoken.push(n.textContent));
      }).observe(document.querySelector("[role=status]"), { childList: true, subtree: true });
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
    assert first == second and first.startswith("Death Prevention. Success")


def test_a_dialog_gives_focus_back(new_player):
    player = new_player(device=DESKTOP).open()
    for closing in ("Escape", "Enter"):
        player.control("How this works").press("Enter")
        expect(player.control("Close")).to_be_focused()
        player.page.keyboard.press(closing)
        expect(player.page.get_by_role("dialog")).to_have_count(0)
        expect(player.control("How this works")).to_be_focused()
