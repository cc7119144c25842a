"""`python -m tools.screenshots` redraws docs/images from the real page, with chosen dice."""

import io
import re
from typing import Any

from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

from dicecall.builder.runtime import ROOT
from dicecall.site import site_files
from ui.controls.dice import TUMBLE_SECONDS

from .browsing import (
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
_FRAME_MS = 40
_GIF_WIDTH = 480
_MOST_GIF_BYTES = 600_000
_SKILL = "foglands.skill?die=8&attribute=3&dl=9"
_SETUP = """navigator.share = async ({ text }) => { window.shared = text; };
navigator.storage.persist = async () => true"""
# Holds the page's animations, and the timer that ends the throw, so that frames are evenly spaced.
_THROW_AND_HOLD = """() => {
  const { setTimeout } = window;
  window.setTimeout = (action, delay) => setTimeout(action, delay > 500 ? 1e8 : delay);
  document.querySelector(".dock .main").click();
}"""
_SEEK = """(time) => document.getAnimations().forEach((each) => {
  each.pause();
  each.currentTime = time;
})"""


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


def _shared_link(page: Page) -> str:
    return str(page.wait_for_function("() => window.shared").json_value()).split()[-1]


def _throw(browser: Browser, url: str) -> None:
    window = {"viewport": {"width": 440, "height": 844}, "reduced_motion": "no-preference"}
    page = _open(browser, f"{url}#{_SKILL}&fog=4", **window)
    stage, frames = page.locator(".stage").bounding_box(), []

    def film(milliseconds: float) -> None:
        for time in range(0, int(milliseconds) + _FRAME_MS, _FRAME_MS):
            page.evaluate(_SEEK, time)
            frame = Image.open(io.BytesIO(page.screenshot(clip=stage))).convert("RGB")
            frame.thumbnail((_GIF_WIDTH, _GIF_WIDTH), Image.Resampling.BICUBIC)
            frames.append(frame)

    load_dice(page, (11, 6, 3))
    page.evaluate(_THROW_AND_HOLD)
    page.locator("[data-thrown]").first.wait_for(state="attached")
    film(TUMBLE_SECONDS * 1000)
    page.locator(".tray").dispatch_event("click")
    film(240)

    # The result comes first, for a reader whose browser does not play it.
    frames.insert(0, frames[-1])
    times = [900, *[_FRAME_MS] * (len(frames) - 2), 1600]
    strip = Image.new("RGB", (frames[0].width, frames[0].height * 3))
    for place, frame in enumerate((frames[0], frames[8], frames[16])):
        strip.paste(frame, (0, place * frame.height))
    palette = strip.quantize(255, Image.Quantize.MEDIANCUT, kmeans=3)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    path = _IMAGES / "throw.gif"
    first.save(path, save_all=True, append_images=rest, duration=times, loop=0, optimize=True)
    if path.stat().st_size > _MOST_GIF_BYTES:
        raise SystemExit(f"{path} is {path.stat().st_size:,} bytes, too large for a README.")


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

    gm = _open(browser, f"{url}#calls")
    _tap(gm, "Detection", "Perception")
    gm.get_by_label("DL", exact=True).fill("9")
    gm.get_by_label("What is at stake").fill("Something moves in the fog")
    calling = [_shot(gm)]
    _tap(gm, "Send the call")
    two.goto(_shared_link(gm))
    one.goto(_shared_link(gm))
    two.get_by_label("Your character’s name").fill("Oskar")
    _tap(two, "Continue", "Unskilled")
    two.get_by_label("Attribute", exact=True).fill("1")
    for page, name, faces in ((one, "Mira", (10, 6)), (two, "Oskar", (4,))):
        page.get_by_text("You are").wait_for()
        _roll(page, *faces)
        _tap(page, "Send to the GM")
        gm.goto(_shared_link(page))
        gm.get_by_role("rowheader", name=name).wait_for()
    _save("calling", [*calling, _shot(one), _shot(gm)])


def _fight(browser: Browser, url: str) -> None:
    gm = _open(browser, f"{url}#fight")
    _tap(gm, "Try an example", "Players first", "Next", "Hunting knife")
    shots = [_shot(gm)]
    load_dice(gm, (10, 6, 2))
    gm.locator("dialog .ways .primary").dispatch_event("click")
    shots.insert(0, _shot(gm))
    _tap(gm, "Apply", "Next", "Enemies attack")
    _save("fight", [*shots, _shot(gm)])


def _table(browser: Browser, url: str) -> None:
    gm, player = _open(browser, f"{url}#table"), _open(browser, f"{url}#sheets/foglands")
    _tap(gm, "Start a table", "Play live")
    _tap(player, "Try an example")
    player.goto(gm.locator("[data-invite]").input_value())
    _tap(player, "Mira")
    player.get_by_label("Your name").fill("Dana")
    _tap(player, "Join")
    _tap(gm, "Let in", "Call for a roll", "Detection", "Perception")
    gm.get_by_label("DL", exact=True).fill("9")
    gm.get_by_label("What is at stake").fill("Something moves in the fog")
    _tap(gm, "Send the call")
    answer = player.get_by_role("button", name="Roll for the GM")
    answer.wait_for()
    called = _shot(player)
    load_dice(player, (10, 6, 11, 7, 3))
    answer.dispatch_event("click")
    gm.locator("td [data-total], td .outcome").first.wait_for()
    hosting = _shot(gm)
    _tap(gm, "Fight", "Try an example", "Players first", "Next")
    _tap(player, "Spawn 2")
    player.locator("dialog .ways .primary").dispatch_event("click")
    player.locator(".decided").wait_for()
    _save("table", [called, hosting, _shot(player)])


def main() -> None:
    _IMAGES.mkdir(exist_ok=True)
    with relaying(site_files()) as url, sync_playwright() as playwright:
        sharp_dice = f"--force-device-scale-factor={_SCALE}"  # emulation alone blurs 3D layers
        browser = playwright.chromium.launch(**launch_options(playwright, sharp_dice))
        _throw(browser, url)
        for draw in (_stills, _fight, _table):
            draw(browser, url)


if __name__ == "__main__":
    main()
