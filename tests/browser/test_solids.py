import io
import re

from PIL import Image
from playwright.sync_api import expect

from tests.browser.facing import FACING, assert_each_die_shows_its_face
from tools.browsing import DESKTOP


def test_every_face_of_every_solid_is_the_one_turned_to_the_player(new_player):
    player = new_player(device=DESKTOP, reduced_motion="no-preference").open()
    for sides in (4, 6, 8, 10, 12, 20):
        faces = list(range(1, sides + 1))
        player.open(f"#dice?notation={sides}d{sides}").roll(*faces)
        dice = player.page.evaluate(FACING)
        assert [die["front"]["numeral"] for die in dice] == faces
        assert_each_die_shows_its_face(dice)
        player.sees(" + ".join(map(str, faces)))
        expect(player.log().first).to_contain_text(f"d{sides}: " + " ".join(map(str, faces)))


def test_the_browser_tumbles_the_dice_differently_each_time_and_lands_on_the_result(new_player):
    player = new_player(reduced_motion="no-preference").open("#foglands.skill?die=8&dl=9")
    throw = f"""() => {{
      document.querySelector(".actions .primary").click();
      const flights = document.querySelector(".tray").getAnimations({{ subtree: true }});
      flights.forEach((flight) => (flight.currentTime = 300));
      const midway = getComputedStyle(document.querySelector(".solid")).transform;
      flights.forEach((flight) => flight.finish());
      const seen = {{ midway, told: !!document.querySelector("[data-total]"), dice: {FACING} }};
      document.querySelector(".tray").click();
      return {{ ...seen, skipped: !!document.querySelector("[data-total]") }};
    }}"""
    first, second = player.page.evaluate(throw), player.page.evaluate(throw)
    assert first["midway"].startswith("matrix3d") and first["midway"] != second["midway"]
    assert (first["told"], first["skipped"]) == (False, True)
    assert_each_die_shows_its_face(second["dice"])


def broken_lines(picture):
    """The rows and columns that cross a gap in a shape on black. A convex shape has none."""
    shape = Image.open(io.BytesIO(picture)).convert("L").point(lambda grey: ord(" #"[grey > 12]))
    assert shape.tobytes().count(b"#") > 3000
    return sum(
        bool(re.search(rb"# {3,}#", way.crop((0, y, way.width, y + 1)).tobytes()))
        for way in (shape, shape.transpose(Image.Transpose.TRANSPOSE))
        for y in range(way.height)
    )


def test_each_solid_is_painted_whole(new_player):
    player = new_player(device=DESKTOP, bypass_csp=True).open()
    player.page.add_style_tag(content=".tray { background: #000 } .shadow, .caption { opacity: 0 }")
    broken = {}
    for sides in (4, 6, 8, 10, 12, 20):
        player.open(f"#dice?notation=d{sides}").roll(2)
        die = player.page.locator(".flight").bounding_box()
        around = {key: die[key] + (-25 if key in "xy" else 50) for key in die}
        broken[sides] = broken_lines(player.page.screenshot(clip=around))
    assert max(broken.values()) <= 5, broken  # a line may graze an edge; a tear breaks dozens
