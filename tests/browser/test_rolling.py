import re

import pytest
from playwright.sync_api import expect

from tools.browsing import run_python


def test_each_accepted_tap_gives_exactly_one_result(moving):
    player = moving.open("#pathways.death")
    player.control("Roll").evaluate("button => { button.click(); button.click(); }")
    expect(player.page.locator("[data-outcome]")).to_have_count(1)
    # A hidden tab runs no animation and reports none.
    player.control("Roll").evaluate("""button => {
      button.click();
      document.getAnimations().forEach((flight) => flight.pause());
    }""")
    expect(player.page.locator("[data-outcome]")).to_have_count(1)
    expect(player.log()).to_have_count(2)


def test_a_tap_on_the_dice_ends_the_throw(moving):
    player = moving.open("#pathways.death")
    shown = player.page.evaluate("""async () => {
      const has = (selector) => !!document.querySelector(selector);
      document.querySelector(".dock .main").click();
      while (!has("[data-thrown] .solid")) await new Promise((done) => setTimeout(done));
      const before = has("[data-total]");
      document.querySelector(".tray").click();
      return [before, has("[data-total]")];
    }""")
    assert shown == [False, True]


def test_a_roll_is_logged_even_if_the_screen_is_left_in_its_first_frame(moving):
    player = moving.open("#foglands.skill?die=8&dl=9")
    player.control("Roll").evaluate("button => { button.click(); location.hash = 'log'; }")
    expect(player.page.locator("[data-log-entry]")).to_have_count(1)
    player.go("Roll")
    expect(player.page.locator("[data-outcome]")).to_have_count(1)
    expect(player.page.locator(".solid")).to_have_count(2)


def test_rolling_leaves_nothing_for_the_cycle_collector(player):
    player.open("#foglands.skill?die=8&attribute=3&dl=9,12").roll()
    run_python(player.page, "import gc; gc.collect(); gc.disable()")
    for _ in range(20):
        player.control("Roll").press("Enter")
    assert run_python(player.page, "gc.collect()") < 20  # the probe leaves a few of its own


def test_reduced_motion_gives_the_result_at_once(player):
    at_once = "button => (button.click(), !!document.querySelector('[data-total]'))"
    assert player.control("Roll").evaluate(at_once)


@pytest.mark.parametrize(
    "link",
    [
        "foglands.attack?die=6&attribute=2&dl=9",
        "pathways.attack?base=2&defense=9",
        "dice?notation=2d6",
    ],
)
def test_a_phone_shows_it_all_on_one_screen(player, link):
    player.open(f"#{link}").roll(3, 3)
    boxes = player.page.locator(".tray, .verdict, .panel input").evaluate_all(
        "all => all.map((each) => each.getBoundingClientRect().toJSON())"
    )
    dock = player.page.locator(".dock").bounding_box()
    assert min(box["top"] for box in boxes) >= 0
    assert max(box["bottom"] for box in boxes) <= dock["y"]
    assert player.control("Roll").bounding_box()["y"] > 700  # under the thumb


def test_a_roll_is_set_up_by_touch_alone_and_comes_back(player):
    player.tap("d8", within="Skill die")
    player.tap("Decrease Attribute", "Decrease Attribute", "Increase DL")
    player.tap("d6", within="FOG boost")
    assert (player.roll(7, 3, 4), player.total()) == (["Success"], 7)
    assert player.dice() == [(12, 7), (8, 3), (6, 4)]
    expect(player.control("None", "FOG boost")).to_have_attribute("aria-pressed", "true")
    player.page.goto("about:blank")
    assert player.open().page.url.endswith("#foglands.skill?die=8&attribute=-2&dl=1")
    player.choose_game("Pathways")
    player.tap("Advantage")
    player.roll(2, 5)
    expect(player.control("Advantage")).to_have_attribute("aria-pressed", "false")


def test_named_targets_get_a_row_each(player):
    player.type("DL", "5")
    player.tap("Add a target")
    player.type("DL 2", "12")
    player.type("Name of target 2", "Ogre, <b>big</b>")
    assert player.roll(7) == ["Success", "Failure and…"]
    expect(player.page.locator(".stage .against")).to_have_text(
        ["Success vs 5", "Failure and… vs Ogre, <b>big</b> (12)"]
    )
    player.reload()
    expect(player.field("Name of target 2")).to_have_value("Ogre, <b>big</b>")


def test_real_dice(player):
    player.open("#foglands.attack?die=10&attribute=3&dl=12").tap("Real dice")
    player.tap("4", within="Tap Base d12")
    player.type("d10", "11")
    player.tap("Show the result")
    player.is_alerted("“11” is not on a d10")
    player.type("d10", "0")
    player.page.keyboard.press("Enter")
    assert (player.outcomes(), player.dice()) == (["Hit"], [(12, 4), (10, 10)])
    expect(player.log()).to_contain_text(["real dice"])


def test_bad_input_is_flagged_at_its_field_and_nothing_is_rolled(player):
    for link, words in [
        ("foglands.skill?die=7&attribute=3", "“7” is not one of 4, 6, 8, 10, 12"),
        ("dice?notation=999999d6", "limit of 100 dice"),
        ("dice?notation=banana", "Expected dice"),
        ("foglands.skill?attribute=lots&dl=9", "Attribute: “lots” is not a whole number"),
    ]:
        player.open(f"#{link}").tap("Roll")
        player.is_alerted(words)
        assert not player.dice()
    expect(player.field("Attribute")).to_have_attribute("aria-invalid", "true")
    player.type("Attribute", " −1 ")
    assert (player.roll(11), player.total()) == (["Success"], 10)
    player.open("#foglands.skill?atribute=3").is_alerted("“atribute” is not a field")
    player.open("#chess")
    player.is_alerted("not a roll or a page")


def test_links_and_history(player, new_phone):
    player.open("#foglands.skill?die=8&attribute=3&dl=9")
    link = player.copy()
    player.sees("works only on this computer")
    player.choose_game("Pathways")
    player.page.go_back()
    expect(player.field("Attribute")).to_have_value("3")
    player.page.go_forward()
    expect(player.field("Skill value")).to_be_visible()
    friend = new_phone().open("#settings")
    friend.tap("Succeeds if skilled")
    assert friend.open(link + ").").roll(6, 6) == ["Failure"]
    assert friend.open("#foglands.skill?die=8&attribute=3&dl=9").roll(6, 6) == ["Great Success"]
    friend.open(link[:-2])
    friend.is_alerted("link is incomplete")


def test_plain_http_still_rolls_and_offers_the_link(new_player, url):
    player = new_player(at=url.replace("127.0.0.1", "table.test")).open("#pathways.death")
    assert not player.page.evaluate("isSecureContext")
    assert len(player.roll()) == 1
    player.tap("Copy link")
    expect(player.field("Text to share")).to_have_value(re.compile(r"table\.test.*#v\d\."))
    player.tap("Close")
    expect(player.log()).to_have_count(1)


def test_sound_and_vibration_are_off_until_chosen(new_player):
    spies = """window.felt = [];
      navigator.vibrate = () => felt.push("vibration");
      const start = OscillatorNode.prototype.start;
      OscillatorNode.prototype.start = function () { felt.push("sound"); start.call(this); }"""
    player = new_player(script=spies, reduced_motion="no-preference").open()
    player.roll()
    assert player.page.evaluate("felt") == []
    player.go("Settings")
    player.tap("Dice sound", "Vibration", role="switch")
    player.go("Roll")
    player.roll()
    assert set(player.page.evaluate("felt")) == {"sound", "vibration"}


def test_a_redraw_does_not_undo_a_link_that_is_just_opening(player):
    player.open("#foglands.skill?die=8&attribute=3")
    player.page.evaluate("""() => {
      location.hash = "pathways.death";
      document.querySelector("[aria-label='Increase Attribute']").click();
    }""")
    expect(player.page).to_have_title("Death Prevention · Dicecall")
    assert "#pathways.death" in player.page.url
