"""A later visit restores Python's memory, made on this device, and is none the worse for it."""

import json

import pytest
from playwright.sync_api import expect

from tools.browsing import run_python, wait_for_snapshot, wait_until_ready

pytestmark = pytest.mark.cold

# Only a snapshot has imported this before any fight was opened.
RESTORED = "import sys; 'ui.screens.fight.screen' in sys.modules"
DRAWS = """import json, random
from rules import roll
from ui.state.formats.ids import random_id
from ui.state.table.keys import new_secret
dice = [die.face for die in roll("dice", notation="40d20").dice]
json.dumps([str(dice), random_id(), new_secret(), random.random()])"""
REPLACE = """async (how) => {
  const cache = await caches.open((await caches.keys()).find((name) => name.includes("snapshot")));
  const [key] = await cache.keys();
  const bytes = new Uint8Array(await (await cache.match(key)).arrayBuffer());
  if (how === "of another build") await cache.delete(key);
  if (how === "zeroed") bytes.fill(0, 200_000);
  const kept = new Response(how === "cut short" ? bytes.subarray(0, 100) : bytes);
  await cache.put(how === "of another build" ? `${key.url}0` : key, kept);
}"""

LEAVE_A_CRASHS_MARK = """async () => {
  const name = (await caches.keys()).find((each) => each.includes("snapshot"));
  const [key] = await (await caches.open(name)).keys();
  localStorage.setItem(`${name} trying`, key.url);
}"""


@pytest.fixture
def returning(new_player):
    player = new_player(snapshots=True).open("#foglands.skill?die=8&attribute=3&dl=9")
    assert not run_python(player.page, RESTORED)
    wait_for_snapshot(player.page)
    return player


def test_dice_ids_and_keys_differ_after_each_restore(returning):
    draws = []
    for _ in range(3):
        returning.reload()
        assert run_python(returning.page, RESTORED)
        draws.append(json.loads(run_python(returning.page, DRAWS)))
    assert [len(set(each)) for each in zip(*draws, strict=True)] == [3] * 4


def test_a_restored_page_works_offline_with_its_late_parts(returning):
    returning.page.context.set_offline(True)
    returning.reload()
    returning.roll(9, 5)
    expect(returning.page.locator("[data-outcome]")).to_have_text("Great Success")
    returning.open("#odds/dice?notation=4d6dl1")
    expect(returning.page.get_by_role("table")).to_be_visible()
    assert run_python(returning.page, RESTORED)


@pytest.mark.parametrize("how", ["cut short", "zeroed", "of another build"])
def test_a_snapshot_that_is_no_good_gives_an_ordinary_start(returning, problems, how):
    returning.page.evaluate(REPLACE, how)
    returning.page.reload()
    wait_until_ready(returning.page)
    assert not run_python(returning.page, RESTORED)
    returning.roll(9, 5)
    expect(returning.page.locator("[data-outcome]")).to_have_text("Great Success")
    problems.clear()


def test_a_build_whose_snapshot_crashed_the_tab_neither_tries_nor_makes_another(returning):
    page = returning.page
    page.evaluate(LEAVE_A_CRASHS_MARK)
    workers = []
    page.on("worker", lambda worker: workers.append(worker.url))
    for _ in range(2):
        returning.reload()
        expect(page.locator("body")).to_have_attribute("data-offline", "whole")
        assert not run_python(page, RESTORED)
    assert not workers
