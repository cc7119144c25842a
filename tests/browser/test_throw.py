"""Where dice are in their tray, at rest and through a throw."""

import pytest
from playwright.sync_api import Browser

from tests.browser.bare_page import BarePage, bare_page, boxed, markup
from tests.browser.facing import FACING, assert_each_die_shows_its_face
from ui.controls.dice import TUMBLE_SECONDS, Face, tray

SIZES = [(288, 96), (358, 160), (288, 300), (560, 96), (560, 300)]
FRAMES = [TUMBLE_SECONDS * step / 24 for step in range(25)]
# A face's box is larger than its paint, so a pin goes in each corner of the paint.
LEAST_MARGIN = """(frames) => {
  const circle = [...Array(12).keys()].map((step) =>
    [Math.cos, Math.sin].map((wave) => `${50 + 50 * wave((step * Math.PI) / 6)}%`));
  const shapes = [...document.querySelectorAll(".solid > i, .flat")].map((shape) => {
    const { clipPath } = getComputedStyle(shape, shape.matches("i") ? "::before" : null);
    const corners = clipPath.match(/[-\\d.]+% [-\\d.]+%/g)?.map((pair) => pair.split(" "));
    return [shape, corners ?? circle];
  });
  const pins = shapes.flatMap(([shape, corners]) => corners.map(([left, top]) => {
    const pin = shape.appendChild(document.createElement("b"));
    Object.assign(pin.style, { position: "absolute", left, top });
    return pin;
  }));
  const parts = [...pins, ...document.querySelectorAll(".die-caption")]
    .map((part) => [part, part.closest(".tray").parentElement.getBoundingClientRect()]);
  const animations = document.getAnimations();
  return Math.min(...frames.map((seconds) => {
    animations.forEach((each) => (each.currentTime = seconds * 1000));
    return parts.reduce((least, [part, walls]) => {
      const { left, right, top, bottom } = part.getBoundingClientRect();
      const gaps = [left - walls.left, walls.right - right, top - walls.top, walls.bottom - bottom];
      return Math.min(least, ...gaps);
    }, Infinity);
  }));
}"""
CENTRES = """all => all.map((each) => {
  const { x, y, width, height } = each.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
})"""


def handful(count: int, start: int = 0) -> list[Face]:
    sizes = (4, 6, 8, 100, 7, 20, 10, 12)
    caption = "A caption too long for any die"
    return [Face(sizes[(start + n) % len(sizes)], 3, "", caption) for n in range(count)]


@pytest.mark.parametrize("count", [1, 2, 3, 4, 7, 12, 20, 21, 100])
def test_no_die_leaves_the_tray_in_any_frame(bare: BarePage, count: int) -> None:
    throws = (
        boxed(
            tray(handful(count, seed), "mist", seed=seed, tumbling=True, captions=seed < 2), *size
        )
        for size in SIZES
        for seed in (range(4) if count < 5 else [count % 4])
    )
    bare.show(*throws)
    assert 0 <= bare.page.evaluate(LEAST_MARGIN, FRAMES) < 48


@pytest.mark.parametrize("count", [2, 5, 11, 20, 21, 57, 100])
def test_dice_at_rest_lie_apart_and_inside_the_tray(bare: BarePage, count: int) -> None:
    for size in SIZES:
        bare.show(boxed(tray(handful(count), "mist"), *size))
        bare.seek(TUMBLE_SECONDS)
        width = bare.page.locator(".die").first.evaluate("die => die.offsetWidth")
        places = [complex(*at) for at in bare.page.locator(".flight").evaluate_all(CENTRES)]
        assert min(abs(a - b) for n, a in enumerate(places) for b in places[:n]) > width >= 12
        assert bare.page.evaluate(LEAST_MARGIN, [TUMBLE_SECONDS]) >= 0


def test_a_die_crosses_the_tray_and_stops_where_it_will_rest(bare: BarePage) -> None:
    dice = [Face(20, 17), Face(1, 1, "fixed")]
    bare.show(boxed(tray(dice, "ember", tumbling=True), 560, 160))
    paths = []
    for seconds in FRAMES:
        bare.seek(seconds)
        paths.append(bare.page.locator(".bounce").evaluate_all(CENTRES))
    across = [thrown[0] for thrown, _ in paths]
    assert max(across) - min(across) > 560 / 2
    assert all(fixed == paths[0][1] for _, fixed in paths)
    bare.show(boxed(tray(dice, "ember"), 560, 160))
    assert bare.page.locator(".bounce").evaluate_all(CENTRES) == paths[-1]


def test_the_seed_alone_decides_the_flight() -> None:
    first, again, other = (markup(tray(handful(3), "mist", seed=seed)) for seed in (1, 1, 2))
    assert first == again != other


def test_reduced_motion_skips_the_throw(browser: Browser, site: dict[str, bytes]) -> None:
    with bare_page(browser, site, reduced_motion="reduce") as bare:
        bare.show(boxed(tray([Face(12, 5), Face(100, 62)], "mist", tumbling=True), 560, 300))
        assert bare.page.evaluate("document.getAnimations().length") == 0
        assert_each_die_shows_its_face(bare.page.evaluate(FACING))
