"""Holds a screen to the standards of layout and accessibility, and keeps a picture of it."""

from dicecall.builder.runtime import ROOT
from tests.browser.test_accessibility import AXE, TESTS
from tests.browser.test_steady import LAYOUT

SMALL_PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


class Inspector:
    """Its pictures go to .build/looks."""

    def __init__(self, prefix):
        self._prefix, self.faults = prefix, []

    def __call__(self, person, screen):
        page = person.page
        page.evaluate("document.querySelector('.toast .square')?.click()")
        if not page.evaluate("'axe' in window"):
            page.evaluate((TESTS / "node_modules/axe-core/axe.min.js").read_text("utf-8"))
        self.faults += [f"{screen}: {each}" for each in page.evaluate(AXE) + page.evaluate(LAYOUT)]
        page.screenshot(path=ROOT / ".build/looks" / f"{self._prefix}-{screen}.png")
