"""What a die looks like, and which face it shows."""

import io
import re

import pytest
from PIL import Image

from tests.browser.bare_page import BarePage, boxed
from tests.browser.facing import FACING, assert_each_die_shows_its_face
from ui.controls.dice import SOLIDS, TUMBLE_SECONDS, Face, tray


@pytest.mark.parametrize("tumbling", [False, True], ids=["at rest", "as the throw ends"])
@pytest.mark.parametrize("sides", [*SOLIDS, 100])
def test_the_face_rolled_is_the_one_in_front(bare: BarePage, sides: int, tumbling: bool) -> None:
    faces = [1, 9, 10, 47, 60, 99, 100] if sides == 100 else list(range(1, sides + 1))
    dice = [Face(sides, face) for face in faces]
    bare.show(boxed(tray(dice, "slate", seed=sides, tumbling=tumbling), 560, 300))
    bare.seek(TUMBLE_SECONDS)
    seen = bare.page.evaluate(FACING)
    assert [die["face"] for die in seen] == faces
    assert_each_die_shows_its_face(seen)


def broken_lines(picture: bytes) -> int:
    """The rows and columns that cross a gap in a shape on black. A convex shape has none."""
    shape = Image.open(io.BytesIO(picture)).convert("L").point(lambda grey: ord(" #"[grey > 8]))
    assert shape.tobytes().count(b"#") > 3000
    return sum(
        bool(re.search(rb"# {3,}#", way.crop((0, y, way.width, y + 1)).tobytes()))
        for way in (shape, shape.transpose(Image.Transpose.TRANSPOSE))
        for y in range(way.height)
    )


@pytest.mark.parametrize("tumbling", [False, True], ids=["at rest", "in flight"])
def test_each_solid_is_painted_whole_in_an_unknown_look(bare: BarePage, tumbling: bool) -> None:
    broken = {}
    for sides in SOLIDS:
        bare.show(
            boxed(tray([Face(sides, 2)], "unheard-of", tumbling=tumbling), 400, 240), painted=True
        )
        bare.seek(0.5)
        broken[sides] = broken_lines(bare.page.locator(".tray").screenshot())
    assert max(broken.values()) <= 5, broken  # a line may graze an edge; a tear breaks dozens


def test_each_look_has_colours_of_its_own_for_each_role(bare: BarePage) -> None:
    dice = [Face(6, 1, role) for role in ("", "lower", "aside", "dropped")]
    bare.show(*(boxed(tray(dice, look), 288, 96) for look in ("mist", "ember", "slate")))
    read = "all => all.map((each) => getComputedStyle(each).getPropertyValue('--colour'))"
    colours = bare.page.locator(".flight").evaluate_all(read)
    assert len(set(colours[3::4])) == 1
    assert len(set(colours)) == 3 * 3 + 1


def test_only_dice_that_were_rolled_report_a_face(bare: BarePage) -> None:
    dice = [Face(12, 7), Face(1, 1, "fixed"), Face(1, 1), Face(7, 3), Face(100, 40), Face(6, 9)]
    bare.show(*(boxed(tray(dice, "mist", rolled=rolled), 560, 300) for rolled in (True, False)))
    read = "all => all.map(({ dataset }) => [+dataset.sides, +dataset.face])"
    reported = bare.page.locator("[data-sides], [data-face]").evaluate_all(read)
    assert reported == [[12, 7], [1, 1], [7, 3], [100, 40], [6, 9]]
