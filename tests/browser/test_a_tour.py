"""One walk through every screen, which holds each to the standards of layout and accessibility."""

from tests.browser.looking import LAYOUT, NARROW, violations
from tests.browser.tour import every_screen

# Width, height, and the size of text in percent.
WINDOWS = [(320, 520, 100), (844, 390, 100), (720, 340, 100), (390, 844, 200), (1280, 800, 200)]
# The markup is the same in both, so the first needs only the rules that judge how it is drawn.
DRAWING = ["color-contrast", "link-in-text-block", "scrollable-region-focusable", "target-size"]
LOOKS = [("dark", 1280, 800, DRAWING), ("light", 320, 640, None)]  # it goes on in the last
STYLE = "(text) => { document.documentElement.style.cssText = text; }"


def test_every_screen_fits_and_passes_axe(new_player, lasting_browser):
    player = new_player(browser=lasting_browser, device=NARROW).open()
    page, faults, screens, outcomes = player.page, {}, 0, 0
    session = page.context.new_cdp_session(page)

    def resize(width, height):
        """The page alone. Resizing the window as well would cost new surfaces to paint on."""
        metrics = {"deviceScaleFactor": 1, "mobile": False, "dontSetVisibleSize": True}
        size = {"width": width, "height": height}
        session.send("Emulation.setDeviceMetricsOverride", size | metrics)

    for screen in every_screen(player):
        player.uncover_header()
        screens, outcomes = (
            screens + 1,
            outcomes + page.locator(":is(.stage, .scene) .outcome").count(),
        )
        for width, height, text in WINDOWS:
            page.evaluate(STYLE, f"font-size: {text}%; opacity: 0")  # which spares the painting
            resize(width, height)
            for fault in page.evaluate(LAYOUT):
                faults.setdefault(f"{width}×{height} at {text}%, {fault}", screen)
        page.evaluate(STYLE, "")
        for scheme, width, height, rules in LOOKS:
            page.emulate_media(color_scheme=scheme)
            resize(width, height)
            for fault in violations(page, rules):
                faults.setdefault(f"{scheme}, {fault}", screen)
    resize(1280, 800)
    assert page.evaluate("[innerWidth, innerHeight]") == [1280, 800]
    assert screens > 40 and outcomes > 10
    assert not faults, "\n".join(f"{fault} ({screen})" for fault, screen in faults.items())
