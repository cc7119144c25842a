"""Sheets on a small phone and on paper."""

import re

import pytest
from playwright.sync_api import expect

OVERFLOW = "(e) => e.scrollHeight - e.clientHeight"


@pytest.mark.parametrize("game", ["foglands", "pathways"])
def test_each_step_of_making_fits_a_phone(player, game):
    player.page.set_viewport_size({"width": 360, "height": 740})
    player.open(f"#sheets/{game}").tap("New character")
    for step in ("Who", "Numbers", "Skills and attacks"):
        player.tap(step)
        expect(player.control(step)).to_have_attribute("aria-pressed", "true")
        assert player.page.locator(".making .scroller").evaluate(OVERFLOW) == 0, step


@pytest.mark.parametrize("game", ["foglands", "pathways"])
def test_a_sheet_prints_whole_on_one_page(player, game):
    player.open(f"#sheets/{game}").tap("Try an example")
    expect(player.page.locator(".gear")).to_be_visible()
    assert len(re.findall(rb"/Type\s*/Page\b", player.page.pdf(format="A4"))) == 1
    player.page.emulate_media(media="print")
    assert player.page.locator(".panel").evaluate(OVERFLOW) == 0
    assert player.page.locator(".number:visible").count() == player.page.locator(".number").count()


def test_the_emblems_are_not_asked_for_until_one_is_shown(player):
    asked = []
    player.page.on("request", lambda request: asked.append(request.url))
    player.open("#foglands.skill").reload()
    player.tap("Roll")
    assert asked and not [url for url in asked if "emblems" in url]
    player.open("#sheets/foglands").tap("Try an example")
    expect(player.page.locator(".emblem img").first).to_have_js_property("complete", True)
    assert [url for url in asked if "emblems" in url]
