"""`python -m tools.screenshots` redraws docs/images from the real page, with chosen dice."""

import io
import re
from pathlib import Path
from typing import Any

from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

from dicecall.builder.runtime import ROOT
from dicecall.site import site_files
from ui.controls.dice import TUMBLE_SECONDS

from .benchmark.probes import APP
from .browsing import (
    DESKTOP,
    PHONE,
    launch_options,
    load_dice,
    relaying,
    run_python,
    wait_until_ready,
)

_IMAGES = ROOT / "docs/images"
_GAP = 24
_SCALE = 1.5
_FRAME_MS = 50
_MOST_GIF_BYTES = 1_500_000
_SKILL = "foglands.skill?die=8&attribute=3&dl=9"
# The timers that land the dice wait to be let go, so that a film's frames are evenly spaced.
_HOLD_TIMERS = """() => {
  const { setTimeout } = window;
  window.held = [];
  window.setTimeout = (action, delay) =>
    delay > 500 && delay < 1500 ? held.push(action) : setTimeout(action, delay);
}"""
_SEEK = """(time) => document.getAnimations().forEach((each) => {
  each.pause();
  each.currentTime = time;
})"""
_LAND = """() => {
  document.getAnimations().forEach((each) => each.cancel());
  held.splice(0).forEach((action) => action());
}"""
_CAST = f"""{APP}
from ui.state.games import sheet_rules
from ui.state.sheets.actions import create_sheet, rename_sheet, set_values
key = app.do(create_sheet("pathways", False)).id
app.do(set_values(key, dict(sheet_rules("pathways").example().values) | LOOK))
app.run(lambda: app.do(rename_sheet(key, NAME)))"""
_FOES = f"""{APP}
from rules.fighting import Side
from ui.state.fights import encounters
key = app.do(encounters.create_encounter("pathways")).id
app.do(encounters.rename_fight(key, "The belfry"))
foes = (("Bell Dragon", 1, "14", "Bite", "2d6"), ("Cultist", 3, "5", "Knife", "2"))
for name, count, health, attack, damage in foes:
    row = dict(name=attack, base="4", range="ranged", damage=damage)
    values = dict(full_health=health, defense="7")
    values |= dict(("attacks.1." + key, text) for key, text in row.items())
    app.do(encounters.add_new_foes(key, Side.FOES, name, count, values, False))
app.run()"""
_SETUP = """navigator.share = async ({ text }) => { window.shared = text; };
navigator.storage.persist = async () => true"""


def _open(browser: Browser, url: str, **options: Any) -> Page:
    usual = {**PHONE, "device_scale_factor": _SCALE, "reduced_motion": "reduce"}
    page = browser.new_page(**usual | options)
    page.add_init_script(_SETUP)
    page.goto(url)
    wait_until_ready(page)
    run_python(page, "import random; random.seed(7)")  # the dice's paths, and how they lie
    return page


def _tap(page: Page, *names: str) -> None:
    """With no pointer, so that the guard against double taps lets each through."""
    for name in names:
        named = page.locator("a, button").filter(has_text=re.compile(rf"^{name}(\b|$)"))
        named.last.dispatch_event("click")


def _roll(page: Page, *faces: int) -> None:
    load_dice(page, faces)
    page.locator(".dock .main").dispatch_event("click")


def _shot(page: Page) -> Image.Image:
    page.evaluate("""() => {
      document.querySelector(".toast .square")?.click();
      document.activeElement.blur();
      document.querySelectorAll(".scroller").forEach((each) => each.scroll(0, 0));
    }""")
    page.wait_for_timeout(300)
    return Image.open(io.BytesIO(page.screenshot()))


def _save(name: str, shots: list[Image.Image]) -> None:
    width, height = shots[0].size
    sheet = Image.new("RGBA", (len(shots) * (width + _GAP) - _GAP, height))
    for place, shot in enumerate(shots):
        sheet.paste(shot, (place * (width + _GAP), 0))
    sheet.save(_IMAGES / f"{name}.png", optimize=True)


def _stills(browser: Browser, url: str) -> None:
    one = _open(browser, f"{url}#{_SKILL}")
    two = _open(browser, f"{url}#pathways.challenge?skill=6&rating=hard&edge=advantage")
    three = _open(browser, f"{url}#odds/{_SKILL}", color_scheme="dark")
    _roll(one, 9, 5)
    _roll(two, 2, 6)
    _save("rolling", [_shot(one), _shot(two), _shot(three)])

    load_dice(one, (11, 3))
    _tap(one, "Sheets", "Try an example", "Traversal", "Toughness")
    one.locator("dialog .ways .primary").dispatch_event("click")
    _tap(one, "Roll", "Judge against")
    playing = []
    for name in ("Sheets", "Roll", "Log"):
        _tap(one, name)
        playing.append(_shot(one))
    _save("playing", playing)


class _Film:
    """A moving picture of one page."""

    def __init__(self, page: Page) -> None:
        self._page, self._frames, self._times = page, list[Image.Image](), list[int]()
        page.emulate_media(reduced_motion="no-preference")
        page.evaluate(_HOLD_TIMERS)

    def _take(self, milliseconds: int) -> None:
        frame = Image.open(io.BytesIO(self._page.screenshot())).convert("RGB")
        self._frames.append(frame.resize((frame.width * 2 // 3, frame.height * 2 // 3)))
        self._times.append(milliseconds)

    def hold(self, milliseconds: int) -> Image.Image:
        for _ in range(2):  # damage dice are thrown once the others have landed
            self._page.wait_for_timeout(400)
            self._page.evaluate(_LAND)
        self._page.evaluate(_SEEK, 10_000)
        self._take(milliseconds)
        return _shot(self._page)

    def throw(self) -> None:
        self._page.locator("[data-tumbling] .solid").first.wait_for(state="attached")
        for time in range(0, int(TUMBLE_SECONDS * 1000), _FRAME_MS):
            self._page.evaluate(_SEEK, time)
            self._take(_FRAME_MS)

    def save(self, path: Path) -> None:
        width, height = self._frames[0].size
        held = [each for each, time in zip(self._frames, self._times, strict=True) if time > 500]
        strip = Image.new("RGB", (width, height * len(held)))
        for place, frame in enumerate(held):
            strip.paste(frame, (0, place * height))
        palette = strip.quantize(255, Image.Quantize.MEDIANCUT, kmeans=2)
        first, *rest = (e.quantize(palette=palette, dither=Image.Dither.NONE) for e in self._frames)
        first.save(
            path, save_all=True, append_images=rest, duration=self._times, loop=0, optimize=True
        )
        if path.stat().st_size > _MOST_GIF_BYTES:
            raise SystemExit(f"{path} is {path.stat().st_size:,} bytes, too large for a README.")


def _seat(browser: Browser, gm: Page, name: str, emblem: str, colour: str) -> Page:
    invitation = gm.locator("[data-invite]").input_value()
    player = _open(browser, f"{invitation.partition('#')[0]}#log")
    run_python(
        player, f"NAME, LOOK = {name!r}, dict(emblem={emblem!r}, colour={colour!r})\n{_CAST}"
    )
    player.goto(invitation)
    _tap(player, "Join")
    _tap(gm, f"Let in {name}")
    player.get_by_text("You’re in").wait_for()
    return player


def _night(browser: Browser, url: str) -> None:
    gm = _open(browser, url)
    arriving = [_shot(gm)]
    _tap(gm, "Run a game")
    gm.get_by_label("Name your campaign").fill("The Bell Tower")
    _tap(gm, "Start a table")
    gm.get_by_text("Play live").wait_for()
    arriving.append(_shot(gm))
    _tap(gm, "Play live")
    wren, brakka = (
        _seat(browser, gm, "Wren", "bow", "teal"),
        _seat(browser, gm, "Brakka", "axe", "orange"),
    )
    _save("arriving", [*arriving, _shot(brakka)])

    _tap(gm, "Ask for a roll", "Perceive", "Hard")
    gm.get_by_label("What is at stake").fill("Something moves in the belfry")
    calling = [_shot(gm)]
    _tap(gm, "Send the call")
    for player, face in ((wren, 3), (brakka, 6)):
        player.get_by_role("button", name="Roll for the GM").wait_for()
        _tap(player, "No thanks")
        calling[1:] = [_shot(player)]
        load_dice(player, (face,))
        player.get_by_role("button", name="Roll for the GM").dispatch_event("click")
    gm.get_by_text("Finished").wait_for()
    _save("calling", [*calling, _shot(brakka)])

    gm.set_viewport_size(DESKTOP["viewport"])
    run_python(gm, _FOES)
    _tap(
        gm,
        "Start a fight",
        "The belfry",
        "Players see how hurt",
        "Foes drop out",
        "Start the fight",
    )
    _tap(gm, "Players first")
    _fight(gm, wren, brakka)


def _fight(gm: Page, wren: Page, brakka: Page) -> None:
    def attack(player: Page, *faces: int) -> None:
        load_dice(player, faces)
        player.locator(".own-dock .main").dispatch_event("click")

    brakka.get_by_text("Your turn", exact=True).wait_for()
    attack(wren, 4, 1)
    _tap(gm, "Apply")
    film = _Film(brakka)
    film.hold(1200)
    attack(brakka, 5, 2)
    film.throw()
    _tap(gm, "Apply")
    film.hold(1400)
    load_dice(gm, (3, 4, 2, 5, 1, 6))
    _tap(gm, "Next", "Enemies attack")
    gm.locator("dialog .primary").dispatch_event("click")
    film.throw()
    _save("running", [_shot(gm)])
    _tap(gm, "Apply all")
    shots = [film.hold(2200)]
    _tap(gm, "Next")
    brakka.get_by_text("Your turn", exact=True).wait_for()
    shots.insert(0, film.hold(600))
    attack(brakka, 6, 6)
    film.throw()
    film.hold(1400)
    gm.get_by_role("button", name="Apply", exact=True).last.dispatch_event("click")
    gm.get_by_role("button", name="This fight").dispatch_event("click")
    _tap(gm, "End the fight", "A victory")
    gm.locator("dialog .primary").dispatch_event("click")
    brakka.get_by_role("heading", name="Victory").wait_for()
    _save("fighting", [*shots, film.hold(2500)])
    film.save(_IMAGES / "fight.gif")


def main() -> None:
    _IMAGES.mkdir(exist_ok=True)
    with relaying(site_files()) as url, sync_playwright() as playwright:
        sharp_dice = f"--force-device-scale-factor={_SCALE}"  # emulation alone blurs 3D layers
        browser = playwright.chromium.launch(**launch_options(playwright, sharp_dice))
        _stills(browser, url)
        _night(browser, url)


if __name__ == "__main__":
    main()
