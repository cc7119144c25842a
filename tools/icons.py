"""`python -m tools.icons` redraws the PNG icons from static/icons/icon.svg."""

from playwright.sync_api import sync_playwright

from dicecall.builder.runtime import ROOT

from .browsing import launch_options


def main() -> None:
    icons = ROOT / "static" / "icons"
    svg = (icons / "icon.svg").read_text("utf-8")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**launch_options(playwright))
        for size in (192, 512):
            page = browser.new_page(viewport={"width": size, "height": size})
            # The background fills the corners, since phones cut icons to their own shape.
            page.set_content(f'<body style="margin:0;background:#22302d;line-height:0">{svg}')
            page.screenshot(path=icons / f"icon-{size}.png")


if __name__ == "__main__":
    main()
