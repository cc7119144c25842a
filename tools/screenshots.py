"""`python -m tools.screenshots` redraws docs/pictures from the real page, with chosen dice."""

import io
import re
from typing import Any

from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

from dicecall.builder.runtime import ROOT
from dicecall.site import site_files

from .browsing import PHONE, launch_options, load_dice, serving, wait_until_ready

_GAP = 24
_SCALE = 1.5
_SETUP = """navigator.share = async ({ text }) => { window.shared = text; };
navigator.storage.persist = async () => true"""


def _phone(browser: Browser, url: str, **options: Any) -> Page:
    page = browser.new_page(**PHONE, device_scale_factor=_SCALE, reduced_motion="reduce", **options)
    page.add_init_script(_SETUP)
    page.goto(url)
    wait_until_ready(page)
    return page


def _tap(page: Page, *names: str) -> None:
    for name in names:
        page.locator("a, button").filter(has_text=re.compile(rf"^{name}\b")).last.click()


def _roll(page: Page, *faces: int) -> None:
    load_dice(page, faces)
    _tap(page, "Roll")


def _shot(page: Page) -> Image.Image:
    page.evaluate("document.querySelector('.toast .square')?.click(); scrollTo(0, 0)")
    page.mouse.move(0, 0)
    page.wait_for_timeout(300)
    return Image.open(io.BytesIO(page.screenshot()))


def _save(name: str, shots: list[Image.Image]) -> None:
    width, height = shots[0].size
    sheet = Image.new("RGBA", (len(shots) * (width + _GAP) - _GAP, height))
    for place, shot in enumerate(shots):
        sheet.paste(shot, (place * (width + _GAP), 0))
    (ROOT / "docs/pictures").mkdir(exist_ok=True)
    sheet.save(ROOT / "docs/pictures" / f"{name}.png", optimize=True)


def _shared_link(page: Page) -> str:
    return str(page.evaluate("shared")).split()[-1]


def main() -> None:
    with serving(site_files()) as url, sync_playwright() as playwright:
        sharp_dice = f"--force-device-scale-factor={_SCALE}"  # emulation alone blurs 3D layers
        browser = playwright.chromium.launch(**launch_options(playwright, sharp_dice))
        skill = "foglands.skill?die=8&attribute=3&dl=9"
        one = _phone(browser, f"{url}#{skill}")
        two = _phone(browser, f"{url}#pathways.challenge?skill=6&rating=hard&edge=advantage")
        three = _phone(browser, f"{url}#odds/{skill}", color_scheme="dark")
        _roll(one, 9, 5)
        _roll(two, 2, 6)
        _save("rolling", [_shot(one), _shot(two), _shot(three)])

        _tap(one, "Sheets", "Try an example", "Toughness")
        _roll(one, 11, 3)
        playing = [_shot(one)]
        for name in ("Fog Points", "Log"):
            _tap(one, name)
            playing.append(_shot(one))
        _save("playing", playing)

        gm = _phone(browser, f"{url}#calls")
        _tap(gm, "Detection", "Perception", "Intelligence")
        gm.get_by_label("DL", exact=True).fill("9")
        gm.get_by_label("What is at stake").fill("Something moves in the fog")
        gm.get_by_label("What is at stake").blur()
        calling = [_shot(gm)]
        _tap(gm, "Send")
        one.goto(_shared_link(gm))
        _roll(one, 10, 6)
        calling.append(_shot(one))
        _tap(one, "Share answer")
        gm.goto(_shared_link(one))
        _save("calling", [*calling, _shot(gm)])


if __name__ == "__main__":
    main()
