"""Uses the screens as a person would, through their nodes. Every input is counted."""

import copy
import re
from functools import partial

import rules.faces
import rules.kind
from tests.screens.device import ORIGIN, FakeDevice
from ui.app import App
from ui.controls.nodes import h
from ui.device import Device
from ui.shell.frame import frame
from ui.shell.routes import screen_for
from ui.state.rolling.drafts import TRAY
from ui.state.storage.collections import LOG
from ui.state.storage.database import MemoryDatabase, Place
from ui.state.storage.preferences import Preferences

_BRIEF_SECONDS = 2
_DRAWN_TWICE = set()


def walk(node):
    rest = [node]
    while rest:
        yield (node := rest.pop())
        rest += reversed(node.children.values())


def text_of(node):
    own = node.text or "".join(map(text_of, node.children.values()))
    inline = node.tag in ("#text", "bdi", "b", "i", "strong")
    return own if inline else f" {own} "


def name_of(node):
    return " ".join((node.attributes.get("aria-label") or text_of(node)).split())


def look_alike(one, other):
    return (
        one.tag == other.tag
        and one.text == other.text
        and one.attributes == other.attributes
        and len(one.children) == len(other.children)
        and all(map(look_alike, one.children.values(), other.children.values()))
    )


class Visitor:
    def __init__(self, monkeypatch, database=None):
        self.monkeypatch, self.device, self.inputs = monkeypatch, FakeDevice(), 0
        self.page = h("div")
        self.database = database or MemoryDatabase()
        self.database.lasting = True

    async def start(self):
        device = self.device
        parts = Device(*[device] * len(Device._fields))
        self.app = App(parts, self.database, Preferences(device), screen_for)
        self.app.draw = self._draw
        await self.app.store.load()
        await self.app.store.fetch(Place(LOG.name, key) for key in self.app.preferences.get(TRAY))
        await self._act(self.app.follow_address)
        return self

    reload = start

    def _state(self):
        app, store = self.app, self.app.store
        stored = self.database.collections, store.queue.unsaved, self.device.local
        return copy.deepcopy(stored), len(self.device.timers), app.tumble, app.notices.toast

    def _draw(self):
        """Drawing must change nothing. A page of parts that are new together is drawn twice."""
        before, self.page = self._state(), frame(self.app)
        parts = frozenset(node.attributes.get("class") for node in walk(self.page))
        if parts not in _DRAWN_TWICE:
            _DRAWN_TWICE.add(parts)
            assert look_alike(frame(self.app), self.page)
        assert self._state() == before, self.device.reports

    async def _act(self, command, typing=False):
        (self.app.keystrokes.handle if typing else self.app.handle)(command)
        await self.app.settled()
        while due := [timer for timer in self.device.timers if timer[0] < _BRIEF_SECONDS]:
            self.device.timers = [timer for timer in self.device.timers if timer not in due]
            for _, run in due:
                run()
            await self.app.settled()
        assert not self.device.reports, self.device.reports[0]

    async def open(self, link):
        fragment = link.split(ORIGIN)[-1].removeprefix("#")
        self.device.history.append([fragment, ""])
        await self._act(self.app.follow_address)

    async def back(self):
        self.device.history.pop()
        await self._act(self.app.follow_address)

    def _scope(self, within=None):
        scope = next((node for node in walk(self.page) if node.tag == "dialog"), self.page)
        for label in [within] if isinstance(within, str) else within or ():
            groups = [n for n in walk(scope) if n.attributes.get("aria-label") == label]
            assert groups, f"no group {label!r} in: {self.text}"
            scope = groups[0]
        return scope

    def controls(self, within=None):
        return [node for node in walk(self._scope(within)) if "click" in node.handlers]

    def control(self, name, within=None):
        """By its whole name or, failing that, by how its name starts. Buttons come before links."""
        nodes = sorted(self.controls(within), key=lambda node: node.tag != "button")
        found = [n for n in nodes if name_of(n) == name] or [
            n for n in nodes if name_of(n).startswith(name)
        ]
        assert found, f"no control {name!r} among {list(map(name_of, nodes))}"
        return found[0]

    def offers(self, name, within=None):
        return any(name_of(node).startswith(name) for node in self.controls(within))

    async def press(self, node):
        assert node.attributes.get("aria-disabled") != "true", f"{name_of(node)} is disabled"
        self.inputs += 1
        await self._act(node.handlers["click"])

    async def tap(self, *names, within=None):
        for name in names:
            await self.press(self.control(name, within))

    async def go(self, destination):
        await self.press(
            next(n for n in self.controls() if n.tag == "a" and name_of(n) == destination)
        )

    async def details(self):
        opens = (
            n
            for n in self.controls()
            if {"verdict", "logged"} & set(n.attributes.get("class", "").split())
        )
        await self.press(next(opens))

    def field(self, label, within=None):
        nodes = list(walk(self._scope(within)))
        ids = [n.attributes.get("for") for n in nodes if n.tag == "label" and name_of(n) == label]
        for node in (n for n in nodes if n.tag in ("input", "textarea", "select")):
            if node.attributes.get("aria-label") == label or node.attributes.get("id", "") in ids:
                return node
        raise AssertionError(f"no field {label!r} in: {self.text}")

    async def type(self, label, text, within=None, by_key=False, leave=True):
        self.inputs += 1
        text, element_id = str(text), self.field(label, within).attributes["id"]

        def handlers():
            return next(n for n in walk(self.page) if n.attributes.get("id") == element_id).handlers

        if "focusin" in handlers():
            await self._act(handlers()["focusin"])
        for length in range(1, len(text) + 1) if by_key else [len(text)]:
            await self._act(partial(handlers()["input"], text[:length]), typing=True)
        if leave:
            await self._act(self.app.keystrokes.finish)

    async def choose(self, label, option, within=None):
        self.inputs += 1
        menu = self.field(label, within)
        item = next(n for n in walk(menu) if n.tag == "option" and n.text.startswith(option))
        await self._act(partial(menu.handlers["change"], item.attributes["value"]))

    async def call_for(self, skill, *more):
        await self.tap("Ask for a roll", skill, *more)

    async def attack(self, foe, *faces):
        """As a seated player does: the foe, and then the attack."""
        self.load_dice(*faces)
        await self.tap(foe, within="Enemies")
        await self.press(self.part("main"))

    async def say_aloud(self, result):
        """Settles the first roll that is owed, as a GM whose players roll for themselves."""
        await self.tap("Your game")
        await self.enter_rolls_as("Said aloud")
        await self.tap("Close")
        await self.press(next(n for n in self.controls() if name_of(n).endswith(f": {result}")))

    async def enter_rolls_as(self, way):
        await self.choose("How rolls are entered", way)

    @property
    def stage(self):
        """Its words, with none of the numerals on its dice."""
        scene = self.part("scene")
        dice = {
            id(n)
            for tray in walk(scene)
            if tray.attributes.get("class") == "tray"
            for n in walk(tray)
        }
        return " ".join(
            " ".join(n.text for n in walk(scene) if n.text and id(n) not in dice).split()
        )

    async def enter(self, label):
        field = self.field(label)
        around = [n for n in walk(self.page) if "enter" in n.handlers and field in list(walk(n))]
        await self._act(around[-1].handlers["enter"])

    async def choose_file(self, file):
        chooser = next(n for n in walk(self.page) if n.attributes.get("type") == "file")
        await self._act(partial(chooser.handlers["change"], file))

    async def paste(self, text):
        await self.tap("Paste a link")
        await self.type("One link, or a whole stretch of chat", text)
        await self.tap("Open")

    async def share(self, name):
        await self.tap(name)
        return self.shared

    async def try_example(self, game):
        await self.open(f"#sheets/{game}")
        await self.tap("Try an example")

    def load_dice(self, *faces):
        rest = iter(faces)
        self.monkeypatch.setattr(
            rules.kind, "draw", lambda sides: next(rest, 0) or rules.faces.draw(sides)
        )

    async def roll(self, *faces):
        self.load_dice(*faces)
        await self.tap("Roll")
        return self.hooks("outcome")

    def part(self, style, holding=""):
        """The first element with this class, and with these words in it."""
        styled = (n for n in walk(self.page) if style in n.attributes.get("class", "").split())
        return next(node for node in styled if holding in text_of(node))

    def hooks(self, name):
        key = f"data-{name}"
        return [node.attributes[key] for node in walk(self.page) if key in node.attributes]

    @property
    def answers(self):
        """The outcomes on a call's board."""
        cells = (node for node in walk(self.page) if "data-answer" in node.attributes)
        return [name_of(n) for cell in cells for n in walk(cell) if "data-outcome" in n.attributes]

    @property
    def text(self):
        return " ".join(text_of(self.page).split())

    @property
    def shared(self):
        return self.device.shared[-1]

    @property
    def shared_link(self):
        return re.search(r"https\S+", self.shared)[0]
