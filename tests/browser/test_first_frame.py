"""A throw's dice fly from its first frame, and their faces join them without a new start."""

import io

from PIL import Image, ImageStat
from playwright.sync_api import expect

from tests.browser.test_table import seat, start_table
from tests.state.making import call, step
from tools.browsing import run_python
from ui.state.formats.links import call_link

# Each die's flight, box and result: as the tap leaves them, and once the faces have come.
TAP = """async (button) => {
  const read = () => [...document.querySelectorAll("[data-thrown] > .flight")].map((flight) => ({
    path: flight.getAnimations()[0],
    box: `${flight.className} ${flight.offsetWidth} ${flight.parentElement.offsetLeft}`,
    result: flight.parentElement.dataset.face,
    faces: flight.querySelectorAll("i").length,
  }));
  button.click();
  const first = read();
  for (let tries = 0; tries < 5000 && !document.querySelector("[data-thrown] .solid"); tries++)
    await new Promise((done) => setTimeout(done));
  const later = read();
  return {
    faces: [first, later].map((dice) => dice.map((die) => die.faces)),
    unbroken: first.map(({ path, box, result }, n) => !!path && path === later[n].path
      && box === later[n].box && result === later[n].result),
  };
}"""

REFUSE_ONE_ATTACK = """
from ui.state.formats.untrusted import Refused
from ui.state.storage.actions import ACTIONS
def refuse(*arguments, submit=ACTIONS["submit"]):
    ACTIONS["submit"] = submit
    raise Refused("Not now.")
ACTIONS["submit"] = refuse
"""


def assert_flies_at_once(button, *faces):
    seen = button.evaluate(TAP)
    assert seen == {"faces": [[0] * len(faces), list(faces)], "unbroken": [True] * len(faces)}
    expect(button.page.locator("[data-tumbling], [data-flat]")).to_have_count(0)


def test_on_the_roll_screen_again_and_again(moving):
    moving.open("#dice?notation=d4%2Bd100")
    for _ in range(2):
        assert_flies_at_once(moving.control("Roll"), 4, 10, 10)
    expect(moving.log()).to_have_count(2)


def test_on_a_sheet(moving):
    moving.try_example("pathways")
    moving.tap("Climb")
    assert_flies_at_once(moving.control("Roll"), 6)


def test_in_answer_to_a_call(moving):
    moving.open("#" + call_link(call(step("pathways.death", attempt="1"))))
    moving.introduce("Ash")
    assert_flies_at_once(moving.control("Roll"), 6)


def test_a_joint_attack_flies_as_one_throw(moving):
    moving.start_example_fight("pathways", "Enemies first", "Enemies attack")
    assert_flies_at_once(moving.page.locator("dialog .primary"), *[6] * 6)


def test_under_the_dialog_of_a_fight_which_a_refused_roll_brings_back(moving):
    moving.start_example_fight("pathways", "Players first")
    moving.tap_starting("Tam: Short sword", "Raider 2")
    run_python(moving.page, REFUSE_ONE_ATTACK)
    moving.tap_starting("Roll")
    moving.sees("Not now.")
    expect(moving.page.locator("dialog")).to_have_css("opacity", "1")
    expect(moving.page.locator("[data-tumbling], .tray")).to_have_count(0)
    moving.load_dice(4, 3)
    assert_flies_at_once(moving.control_starting("Roll"), 6)
    moving.sees("Tam hits Raider 2 for 5")


def test_a_roll_is_logged_before_what_follows_in_its_frame(moving):
    moving.open("#dice?notation=d4")
    moving.load_dice(3, 2)  # the second tap must neither add a roll nor replace the first
    moving.control("Roll").evaluate("""(button) => {
      button.click();
      button.click();
      document.querySelector("nav a[href='#log']").click();
    }""")
    expect(moving.log()).to_have_count(1)
    expect(moving.log()).to_contain_text("1d4 = 3")


def test_at_a_live_table(moving, new_phone):
    gm, ash = new_phone(), moving
    seat(gm, ash, start_table(gm), "Ash", "foglands")
    for faces in ((2, 3), (7, 4)):  # the second must not begin as the first
        gm.tap("Ask for a roll")
        gm.tap_starting("Detection", "Perception")
        gm.type("DL", "9")
        gm.tap_starting("Send the call")
        ash.load_dice(*faces)
        assert_flies_at_once(ash.control_starting("Roll for the GM"), 12, 6)
        expect(gm.page.locator(f"[data-sides='12'][data-face='{faces[0]}']")).to_be_visible()


def test_a_button_with_a_shadow_of_its_own_darkens_while_it_is_held(player):
    box = player.control("Roll").bounding_box()

    def brightness():
        picture = Image.open(io.BytesIO(player.page.screenshot(clip=box)))
        return ImageStat.Stat(picture.convert("L")).median[0]

    player.control("Roll").hover()
    before = brightness()
    player.page.mouse.down()
    held = brightness()
    player.page.mouse.up()
    assert held < before * 0.95
