"""The smoke suite, in three engines. tests/run-engines runs it."""

import os
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from dicecall.builder.runtime import CACHE
from rules.catalog import KINDS
from tests.browser.facing import FACING, assert_each_die_shows_its_face
from tools.browsing import QUIET_FLAGS, relaying
from ui.state.formats.links import setup_link

pytestmark = [pytest.mark.engines, pytest.mark.cold]

LANDED = """return !!document.querySelector("[data-total]")
  && document.getAnimations().every(({ playState }) => playState !== "running")"""


def chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = os.environ.get("DICECALL_CHROMIUM") or shutil.which("chromium")
    for flag in ["--headless", *QUIET_FLAGS, *["--no-sandbox"] * (os.geteuid() == 0)]:
        options.add_argument(flag)
    return webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.add_argument("--headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit():
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


@pytest.mark.parametrize("engine", [chromium, firefox, webkit])
def test_start_roll_link_and_reload(engine, url):
    with engine() as driver:
        driver.set_window_size(1100, 900)

        def find(selector):
            return WebDriverWait(driver, 90).until(
                lambda d: d.find_elements(By.CSS_SELECTOR, selector)
            )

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
        driver.save_screenshot(CACHE / "engines" / f"{engine.__name__}.png")

        driver.refresh()
        find("body[data-state=ready]")
        assert find("#roll-notation")[0].get_attribute("value").startswith("1d4+1d6")
        assert int(find("[data-total]")[0].get_attribute("data-total")) == total
        find("a[href='#log']")[0].click()
        assert len(find("[data-log-entry]")) == 3


@pytest.mark.parametrize("engine", [chromium, firefox, webkit])
def test_join_a_table_and_roll_at_it(engine, site):
    def find(driver, path):
        return WebDriverWait(driver, 90).until(lambda d: d.find_elements(By.XPATH, path))[0]

    def tap(driver, words):
        find(driver, f"//button[starts-with(normalize-space(), '{words}')]").click()

    with relaying(site) as url, chromium() as gm, engine() as player:
        gm.get(f"{url}#table")
        tap(gm, "Start a table")
        tap(gm, "Play live")
        player.get(find(gm, "//*[@data-invite]").get_attribute("value"))
        find(player, "//*[@id='own-name']").send_keys("Ash")
        tap(player, "Join")
        tap(gm, "Let in")
        find(player, "//*[@aria-label='Dice tray']")
        player.execute_script("location.hash = 'foglands.skill?die=8&attribute=3'")
        find(player, "//*[@class='dock']/*[contains(@class, 'primary')]").click()
        total = find(player, "//*[@data-total]").get_attribute("data-total")
        assert find(gm, "//*[@data-feed-total]").get_attribute("data-feed-total") == total
