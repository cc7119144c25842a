"""One person's browser profile, driven as they would drive it. Every tap is counted."""

import json
import re
import time

from playwright.sync_api import expect

from tools.browsing import load_dice, wait_until_ready
from ui.state.storage.collections import COLLECTIONS

expect.set_options(timeout=15_000)

# Stands in for a phone's share sheet, which no headless browser has.
SHARE_SHEET = "navigator.share = async ({ text }) => { window.shared = text; }"
# Like a person, a player does not tap twice in a blink unless they mean to. The page's events
# say that they paused, which spares the wait.
UNHURRIED = """{
  const { get } = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp");
  let paused = 0;
  Object.defineProperty(Event.prototype, "timeStamp", {
    get() { return get.call(this) + paused; },
  });
  addEventListener("pointerdown", () => { if (!(window.hurried-- > 0)) paused += 450; }, true);
}"""


def link_in(text):
    return re.search(r"http\S+", text)[0]


class Player:
    def __init__(self, page, url, problems):
        self.page, self.url, self.problems, self.taps = page, url, problems, 0
        page.add_init_script(UNHURRIED)
        page.set_default_timeout(20_000)
        page.on("console", lambda m: m.type == "error" and self.problems.append(m.text))
        page.on("pageerror", lambda error: self.problems.append(str(error)))
        origin = re.match(r"\w+://[^/]+", url)[0]
        page.on("request", lambda r: origin in r.url or self.problems.append(f"asked for {r.url}"))

    def open(self, link=""):
        """A whole link, or a fragment."""
        self.page.goto(link if "://" in link else self.url + link)
        if self.page.locator("#first-page").is_visible():
            self.page.get_by_role("button", name="Roll dice").first.click()
        wait_until_ready(self.page)
        self.page.evaluate("new Promise((done) => setTimeout(done))")  # hashchange comes first
        return self

    def reload(self):
        for name in COLLECTIONS:
            self.stored(name)  # a read waits for every earlier write
        self.page.reload()
        wait_until_ready(self.page)

    def stored(self, collection):
        return self.page.evaluate(
            """(name) => new Promise((done) => {
              indexedDB.open("dicecall").onsuccess = ({ target: { result } }) => {
                if (!result.objectStoreNames.contains(name)) return done((result.close(), []));
                result.transaction(name).objectStore(name).getAll().onsuccess = (event) => {
                  result.close();
                  done(event.target.result);
                };
              };
            })""",
            collection,
        )

    def another_tab(self):
        return Player(self.page.context.new_page(), self.url, self.problems)

    def _scope(self, within):
        dialog = self.page.locator("dialog[open]")
        scope = dialog if dialog.count() else self.page
        if not within:
            return scope
        card = scope.locator(".card, .block").filter(
            has=self.page.get_by_role("heading", name=within, exact=True)
        )
        return card if card.count() else scope.get_by_role("group", name=within, exact=True)

    def control(self, name, within=None, role="button"):
        """By its name, which may be followed by a hint that starts with a sign, die or number."""
        pattern = re.escape(name).replace("/", r"\/")
        return self._scope(within).get_by_role(
            role,
            name=re.compile(
                rf"^{pattern}( ([+−<>●?]|d?\d|costs|no die|not on|rolled|to roll).*)?$"
            ),
        )

    def control_starting(self, words):
        """The button of exactly that name or, failing that, the first whose name starts so."""
        scope = self._scope(None)
        starting = scope.get_by_role("button", name=re.compile(rf"^{re.escape(words)}"))
        expect(starting.first).to_be_visible()
        exact = scope.get_by_role("button", name=words, exact=True)
        return (exact if exact.count() else starting).first

    def press(self, locator):
        self.taps += 1
        (locator.tap if self.page.viewport_size["width"] < 800 else locator.click)()

    def hammer(self, locator, times):
        """Quick taps on the spot where it is now, whatever comes to be there."""
        locator.scroll_into_view_if_needed()
        box = locator.bounding_box()
        here = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        self.page.evaluate(f"window.hurried = {times}")
        self.page.wait_for_timeout(450)
        # The taps carry their own times, so that a busy machine cannot draw them apart.
        session, start = self.page.context.new_cdp_session(self.page), time.time()
        for tap in range(times):
            for phase in ("mousePressed", "mouseReleased"):
                event = {"type": phase, "x": here[0], "y": here[1], "button": "left"}
                event |= {"clickCount": 1, "timestamp": start + tap * 0.03}
                session.send("Input.dispatchMouseEvent", event)
        self.page.wait_for_timeout(450 + 30 * times)

    def tap(self, *names, within=None, role="button"):
        for name in names:
            self.press(self.control(name, within, role))

    def tap_starting(self, *beginnings):
        """Returns how many taps it took."""
        for words in beginnings:
            self.press(self.control_starting(words))
        return len(beginnings)

    def uncover_header(self):
        self.page.evaluate("document.querySelector('.toast .square')?.click()")

    def go(self, name):
        if name == "Settings":
            self.uncover_header()
        self.press(self.page.locator("nav, header").get_by_role("link", name=name, exact=True))

    def start_example_fight(self, game, *then):
        self.open(f"#table/{game}").tap_starting("Start a fight", "Try an example", *then)
        return self

    def choose_game(self, title, role="button"):
        self.uncover_header()
        self.press(self.page.get_by_role("button", name="change game"))
        self.tap(title, role=role)

    def become_gm(self):
        self.choose_game("I am the GM", role="switch")
        self.close()

    def details(self, place=0):
        """Opens a result on the stage or in the log."""
        self.press(self.page.locator("button.verdict, [data-log-entry] button").nth(place))

    def close(self):
        self.tap("Close")

    def field(self, label, within=None):
        return (
            self._scope(within)
            .get_by_label(label, exact=True)
            .and_(self.page.locator("input, textarea"))
        )

    def type(self, label, text, within=None):
        """Counts as the one tap that brings up the keyboard."""
        self.taps += 1
        self._turn_to(self.field(label, within)).fill(str(text))

    def unfold_all(self):
        while (closed := self._scope(None).locator(".fold[aria-expanded=false]:visible")).count():
            closed.first.press("Enter")

    def roll_as(self, name):
        self.choose("Rolling as", name)

    def choose(self, label, option, within=None):
        """From a menu: a tap to open it, and one to pick."""
        self.taps += 2
        self._scope(within).get_by_label(label, exact=True).select_option(label=option)

    def load_dice(self, *faces):
        load_dice(self.page, faces)

    def roll(self, *faces):
        """Fair dice, unless faces are given. Returns the outcomes."""
        if faces:
            self.load_dice(*faces)
        self.tap("Roll")
        expect(self.page.locator("[data-total]").first).to_be_visible()
        return self.outcomes()

    def give_numbers(self):
        """As someone with no sheet is asked to: unskilled, and with nothing to add."""
        self.tap("Unskilled")
        self.type("Attribute", 0)
        return self

    def outcomes(self):
        return self.page.locator("[data-outcome]").all_inner_texts()

    def answers_of(self, name):
        """Their outcomes on a board."""
        head = self.page.get_by_role("rowheader", name=name, exact=True)
        return self.page.get_by_role("row").filter(has=head).locator("[data-outcome]")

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
        return self.page.wait_for_function("() => window.shared").json_value()

    def copy(self, name="Copy link"):
        self.page.bring_to_front()
        self.page.evaluate("navigator.clipboard.writeText('')")
        self.tap(name)
        self.sees(re.compile("[Cc]opied"))
        return self.page.evaluate("navigator.clipboard.readText()")

    def paste(self, button, text):
        self.tap(button)
        self.type("One link, or a whole stretch of chat", text)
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
        expect(self.page.get_by_role("alert").filter(has_text=text).first).to_be_visible()

    def log(self):
        self.go("Log")
        return self.page.locator("[data-log-entry]")

    def new_sheet(self, game, kind, name, values=(), rows=()):
        """`rows` pairs the button that adds one with its values. It ends on the sheet in play."""
        self.open(f"#sheets/{game}")
        if not self.control(f"New {kind}").count():
            self.become_gm()
        self.tap(f"New {kind}")
        self.type("Name", name)
        self.fill_in(dict(values))
        for adder, row in rows:
            self.press(
                self._turn_to(
                    self.page.get_by_role("button", name=adder, exact=True, include_hidden=True)
                )
            )
            self.fill_in(row, self.page.locator(".sheet-row[data-open]"))
        self.tap("Done")

    def _turn_to(self, control):
        """A phone shows one step of a sheet's making at a time."""
        step = control.evaluate(
            """(it) => it.checkVisibility() ? -1
              : [...document.querySelectorAll(".making-step")].findIndex((s) => s.contains(it))"""
        )
        if step >= 0:
            self.press(self.page.locator(".making-steps button").nth(step))
        return control

    def fill_in(self, values, scope=None):
        scope = scope or self.page
        for label, value in values.items():
            box = scope.get_by_label(label, exact=True).and_(self.page.locator("input"))
            if box.count():
                self.taps += 1
                self._turn_to(box).fill(str(value))
            else:
                group = scope.get_by_role("group", name=label, exact=True, include_hidden=True)
                chips = self._turn_to(group.first)
                self.press(chips.get_by_role("button", name=str(value), exact=True))

    def introduce(self, name):
        self.type("Your character’s name", name)
        self.tap("Continue")

    def odds_chart(self):
        self.press(self.page.get_by_role("link", name="Odds chart"))

    def records(self, collection):
        return [json.loads(text)["record"] for text in self.stored(collection)]

    def try_example(self, game):
        self.open(f"#sheets/{game}")
        self.tap("Try an example")
