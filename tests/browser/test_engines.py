"""The smoke suite, in the two engines that no other test uses. tests/run-engines runs it."""

import shutil
import time

import pytest
from playwright.sync_api import expect
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from dicecall.builder.runtime import CACHE
from rules.catalog import KINDS
from tests.browser.facing import FACING, assert_each_die_shows_its_face
from tests.browser.looking import LAYOUT
from tests.browser.test_table import start_table, totals
from ui.state.formats.links import setup_link

pytestmark = pytest.mark.engines

STILL = "return document.getAnimations().every(({ playState }) => playState !== 'running')"
LANDED = """return !!document.querySelector("[data-total]")
  && document.getAnimations().every(({ playState }) => playState !== "running")"""


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("--headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit():
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


def start_roll_link_and_reload(driver, url, name):
    driver.set_window_size(1100, 900)

    def find(selector):
        return WebDriverWait(driver, 90).until(lambda d: d.find_elements(By.CSS_SELECTOR, selector))

    def roll():
        find(".dock .primary")[0].click()
        WebDriverWait(driver, 90).until(lambda d: d.execute_script(LANDED))
        total = int(find("[data-total]")[0].get_attribute("data-total"))
        dice = driver.execute_script(f"return {FACING}")
        assert_each_die_shows_its_face(dice)
        return total, [die["face"] for die in dice]

    driver.get(f"{url}#foglands.skill?die=8&attribute=3&dl=9")
    find("body[data-state=ready]")
    total, faces = roll()
    assert total == max(faces) + 3
    assert ("Success" in find("[data-outcome]")[0].text) == (total > 9)

    link = setup_link(KINDS["pathways.challenge"], {"skill": "4", "edge": "disadvantage"})
    driver.execute_script("location.hash = arguments[0]", link)
    find("#roll-skill")
    total, faces = roll()
    assert (total, len(faces)) == (min(faces) + 4, 2)

    driver.execute_script("location.hash = 'dice?notation=d4+d6+d8+d10+d12+d20'")
    find(".distribution svg")
    total, faces = roll()
    assert total == sum(faces)
    (CACHE / "engines").mkdir(exist_ok=True)
    driver.save_screenshot(CACHE / "engines" / f"{name}.png")

    driver.refresh()
    find("body[data-state=ready]")
    assert find("#roll-notation")[0].get_attribute("value").startswith("1d4+1d6")
    assert int(find("[data-total]")[0].get_attribute("data-total")) == total
    find("a[href='#log']")[0].click()
    assert len(find("[data-log-entry]")) == 3


def play_a_live_fight(driver, gm, name):
    def find(path):
        return WebDriverWait(driver, 90).until(lambda d: d.find_elements(By.XPATH, path))[0]

    def tap(words):
        time.sleep(0.45)  # or it would be taken for a double tap
        find(f"//button[starts-with(normalize-space(), '{words}')]").click()

    def look(scene, words):
        find(f"//*[@aria-label='Dice tray' and not(@data-moving)][contains(., '{words}')]")
        WebDriverWait(driver, 90).until(lambda d: d.execute_script(STILL))
        if scene in ("attack", "defense"):
            assert_each_die_shows_its_face(driver.execute_script(f"return {FACING}"))
        assert not driver.execute_script(f"return (\n{LAYOUT}\n)()")
        driver.save_screenshot(CACHE / "engines" / f"{name}-{scene}.png")

    driver.set_window_size(390, 844)
    driver.execute_script("location.hash = 'sheets/foglands'")
    tap("Try an example")
    driver.get(start_table(gm))
    tap("Mira")
    tap("Join")
    gm.tap_starting("Let in", "Start a fight", "Try an example", "Players first", "Next")
    tap("Spawn 2")
    tap("Hunting knife")
    expect(totals(gm)).to_have_count(1)
    look("attack", "on Spawn 2")
    gm.tap_starting("Next", "Enemies attack", "Call for defenses")
    look("attacked", "You are attacked")
    find("//button[@aria-label='Roll for the GM']").click()
    expect(totals(gm)).to_have_count(2)
    look("defense", "on you")
    gm.tap_starting("This fight", "End the fight", "A victory", "End the fight")
    look("victory", "Victory")


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_rolling_alone_and_at_a_table(engine, url, player):
    with engine() as driver:
        start_roll_link_and_reload(driver, url, engine.__name__)
        play_a_live_fight(driver, player, engine.__name__)
