"""Holds a screen to the standards of layout and accessibility, and keeps a picture of it."""

import os

from dicecall.builder.runtime import ROOT

LAYOUT = (ROOT / "tests/browser/layout.js").read_text("utf-8")
# Every route is a fragment, which axe would take for a skip link that leads nowhere.
AXE = """(only) => axe.run({
  resultTypes: ["violations"],
  ...(only && { runOnly: only }),
  rules: { "target-size": { enabled: true }, "skip-link": { enabled: false } },
}).then(({ violations }) =>
  violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`))"""
NARROW = {"viewport": {"width": 320, "height": 640}, "has_touch": True}
SMALL_PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


def violations(page, only=None):
    """Of all of axe's rules, or `only` of these."""
    if not page.evaluate("'axe' in window"):
        page.evaluate((ROOT / "tests/node_modules/axe-core/axe.min.js").read_text("utf-8"))
    # A dialog's main button floats over whatever is below it, until that is scrolled to.
    page.evaluate("""document.querySelectorAll(".scroller").forEach((each) =>
      each.scroll(0, each.querySelector(".stuck, .ways") ? 1e6 : 0))""")
    return page.evaluate(AXE, only)


class Inspector:
    """With DICECALL_LOOKS set, its pictures go to .build/looks."""

    def __init__(self, prefix):
        self._prefix, self.faults = prefix, []

    def __call__(self, person, screen):
        page = person.page
        person.uncover_header()
        if os.environ.get("DICECALL_LOOKS"):
            page.screenshot(path=ROOT / ".build/looks" / f"{self._prefix}-{screen}.png")
        self.faults += [f"{screen}: {each}" for each in violations(page) + page.evaluate(LAYOUT)]
