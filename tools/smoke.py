"""`python -m tools.smoke DIR` opens a built site under a sub-path, and rolls once in it."""

import sys
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from .browsing import PHONE, launch_options, load_dice, serving, wait_until_ready


def main(folder: Path) -> None:
    paths = (path for path in folder.rglob("*") if path.is_file())
    files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    with serving(files) as url, sync_playwright() as playwright:
        page = playwright.chromium.launch(**launch_options(playwright)).new_page(**PHONE)
        page.goto(f"{url}#foglands.skill?die=8&attribute=3&dl=9")
        wait_until_ready(page)
        load_dice(page, (9, 5))
        page.get_by_role("button", name="Roll", exact=True).click()
        expect(page.locator("[data-outcome]")).to_have_text("Great Success", timeout=30_000)
    print("The site starts and rolls.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
