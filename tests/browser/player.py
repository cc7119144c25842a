"""One person's browser profile, driven as they would drive it. Every tap is counted."""

import re

from playwright.sync_api import expect

from tools.browsing import load_dice, wait_until_ready
from ui.state.tables import TABLES

expect.set_options(timeout=15_000)

# Stands in for a phone's share sheet, which no headless browser has.
SHARE_SHEET = "navigator.share = async ({ text }) => { window.shared = text; }"


def link_in(text):
    return re.search(r"http\S+", text)[0]


class Player:
    def __init__(self, page, url, problems):
        self.page, self.url, self.problems, self.taps = page, url, problems, 0
        page.set_default_timeout(20_000)
        page.on("console", lambda m: m.type == "error" and problems.append(m.text))
        page.on("pageerror", lambda error: problems.append(str(error)))
        origin = re.match(r"\w+://[^/]+", url)[0]
        page.on("request", lambda r: origin in r.url or problems.append(f"asked for {r.url}"))

    def open(self, link=""):
        """A whole link, or a fragment."""
        self.page.goto(link if "://" in link else self.url + link)
        wait_until_ready(self.page)
        self.page.evaluate("new Promise((done) => setTimeout(done))")  # hashchange comes first
        return self

    def reload(self):
        for table in TABLES:
            self.stored(table.name)  # a read waits for every earlier write
        self.page.reload()
        wait_until_ready(self.page)

    def stored(self, table):
        return self.page.evaluate(
            """(table) => new Promise((done) => {
              indexedDB.open("dicecall").onsuccess = ({ target: { result } }) => {
                result.transaction(table).objectStore(table).getAll().onsuccess = (event) => {
                  result.close();
                  done(event.target.result);
                };
              };
            })""",
            table,
        )

    def another_tab(self):
        return Player(self.page.context.new_page(), self.url, self.problems)

    def _scope(self, within):
        dialog = self.page.locator("dialog[open]")
        scope = dialog if dialog.count() else self.page
        return scope.get_by_role("group", name=within, exact=True) if within else scope

    def control(self, name, within=None, role="button"):
        """By its name, which may be followed by a hint that starts with a sign, die or number."""
        pattern = re.escape(name).replace("/", r"\/")
        return self._scope(within).get_by_role(
            role, name=re.compile(rf"^{pattern}( ([+−<>]|d?\d|not on|rolled).*)?$")
        )

    def press(self, locator):
        self.taps += 1
        touch = self.page.viewport_size["width"] < 800
        (locator.tap if touch else locator.click)()

    def tap(self, *names, within=None, role="button"):
        for name in names:
            self.press(self.control(name, within, role))

    def go(self, name):
        self.press(self.page.get_by_role("navigation").get_by_role("link", name=name))

    def field(self, label, within=None):
        return (
            self._scope(within)
            .get_by_label(label, exact=True)
            .and_(self.page.locator("input, textarea"))
        )

    def type(self, label, text, within=None):
        """Counts as the one tap that brings up the keyboard."""
        self.taps += 1
        self.field(label, within).fill(str(text))

    def unfold(self, section):
        head = self.page.locator(".fold").filter(has=self.page.get_by_text(section, exact=True))
        if head.get_attribute("aria-expanded") == "false":
            self.press(head)

    def load_dice(self, *faces):
        load_dice(self.page, faces)

    def roll(self, *faces):
        """Fair dice, unless faces are given. Returns the outcomes."""
        if faces:
            self.load_dice(*faces)
        self.tap("Roll")
        expect(self.page.locator("[data-total]").first).to_be_visible()
        return self.outcomes()

    def outcomes(self):
        return self.page.locator("[data-outcome]").all_inner_texts()

    def total(self):
        return int(self.page.locator("[data-total]").get_attribute("data-total"))

    def dice(self):
        read = "dice => dice.map(({dataset}) => [+dataset.sides, +dataset.face])"
        return [
            tuple(die) for die in self.page.locator("[data-sides][data-face]").evaluate_all(read)
        ]

    def share(self, name):
        self.page.evaluate("window.shared = null")
        self.tap(name)
        return self.page.evaluate("window.shared")

    def copy(self, name="Copy link"):
        self.page.bring_to_front()
        self.page.evaluate("navigator.clipboard.writeText('')")
        self.tap(name)
        self.sees(re.compile("[Cc]opied"))
        return self.page.evaluate("navigator.clipboard.readText()")

    def paste(self, button, text):
        self.tap(button)
        self.type("Links or chat", text)
        self.tap("Open")

    def download(self, name):
        with self.page.expect_download() as saving:
            self.tap(name)
        return saving.value.path().read_bytes()

    def choose_file(self, content):
        self.taps += 1
        file = {"name": "file.json", "mimeType": "application/json", "buffer": content}
        self.page.locator("input[type=file]").set_input_files(file)

    def sees(self, text):
        shown = self.page.get_by_text(text).and_(self.page.locator(":not(.unseen, .unseen *)"))
        expect(shown.first).to_be_visible()

    def is_alerted(self, text):
        expect(self.page.get_by_role("alert").filter(has_text=text)).to_be_visible()

    def log(self):
        self.go("Log")
        return self.page.locator("[data-log-entry]")

    def new_sheet(self, game, kind, name, sections):
        """`sections` maps a title to labels and values, or to a list of those for rows."""
        self.go("Sheets")
        self.tap(game)
        self.tap(f"New {kind}")
        self.type("Name", name)
        for section, content in sections.items():
            self.unfold(section)
            for place, values in enumerate(content if isinstance(content, list) else [content], 1):
                row = None
                if isinstance(content, list):
                    card = self.page.locator(".card").filter(
                        has=self.page.get_by_text(section, exact=True)
                    )
                    add = card.get_by_role("button", name=re.compile("^Add "))
                    row = f"{add.inner_text().removeprefix('Add ')} {place}"
                    self.press(add)
                for label, value in values.items():
                    if self.field(label, row).count():
                        self.type(label, value, row)
                    else:
                        group = self._scope(row).get_by_role("group", name=label, exact=True)
                        self.press(group.get_by_role("button", name=value, exact=True))

    def try_example(self, game):
        self.go("Sheets")
        self.tap(game, "Try an example")
