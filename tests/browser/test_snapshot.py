"""A later visit restores Python's memory, made on this device, and is none the worse for it."""

import json

import pytest
from playwright.sync_api import expect

from tools.browsing import run_python, wait_for_snapshot

pytestmark = pytest.mark.cold

# Only a snapshot has imported this before any fight was opened.
RESTORED = "import sys; 'ui.screens.gm.screen' in sys.modules"
DRAWS = """import json, random
from rules import roll
from ui.state.formats.ids import random_id
from ui.state.table.keys import new_secret
dice = [die.face for die in roll("dice", notation="40d20").dice]
json.dumps([str(dice), random_id(), new_secret(), random.random()])"""
SPOIL = """async (how) => {
  const name = (await caches.keys()).find((each) => each.includes("snapshot"));
  const [cache, spare] = await Promise.all([caches.open(name), caches.open("spare")]);
  const [key] = [...(await spare.keys()), ...(await cache.keys())];
  const good = (await spare.match(key)) ?? (await cache.match(key));
  const bytes = new Uint8Array(await good.arrayBuffer());
  await spare.put(key, new Response(bytes));
  for (const each of await cache.keys()) await cache.delete(each);
  await cache.put("an-older-builds", new Response());
  if (how === "zeroed") bytes.fill(0, 200_000);
  if (how === "marked by a crash") localStorage.setItem(`${name} trying`, key.url);
  const kept = new Response(how === "cut short" ? bytes.subarray(0, 100) : bytes);
  await cache.put(how === "of another build" ? `${key.url}0` : key, kept);
}"""
KEPT = """async () => {
  const cache = await caches.open((await caches.keys()).find((each) => each.includes("snapshot")));
  return (await cache.matchAll()).map(({ status }) => status);
}"""


@pytest.fixture
def returning(new_player):
    player = new_player(snapshots=True).open("#foglands.skill?die=8&attribute=3&dl=9")
    assert not run_python(player.page, RESTORED)
    wait_for_snapshot(player.page)
    return player


def test_a_restored_page_has_dice_ids_and_keys_of_its_own_and_works_offline(returning):
    draws = []
    for offline in (False, False, True):
        returning.page.context.set_offline(offline)
        returning.reload()
        assert run_python(returning.page, RESTORED)
        draws.append(json.loads(run_python(returning.page, DRAWS)))
    assert [len(set(each)) for each in zip(*draws, strict=True)] == [3] * 4
    returning.roll(9, 5)
    expect(returning.page.locator("[data-outcome]")).to_have_text("Great Success")
    returning.open("#odds/dice?notation=4d6dl1")
    expect(returning.page.get_by_role("table")).to_be_visible()


def test_a_snapshot_that_is_no_good_gives_an_ordinary_start(returning, problems):
    page, workers = returning.page, []
    page.on("worker", lambda worker: workers.append(worker.url))

    def starts_afresh(how):
        returning.reload()
        expect(page.locator("body")).to_have_attribute("data-offline", "whole")
        assert not run_python(page, RESTORED), how
        assert returning.roll(9, 5) == ["Great Success"]

    for how in ("cut short", "zeroed"):
        page.evaluate(SPOIL, how)
        starts_afresh(how)
        assert page.evaluate(KEPT) == [204], "Only the mark of a failure is left."
    problems.clear()
    page.evaluate(SPOIL, "marked by a crash")
    starts_afresh("after a crash")
    starts_afresh("at the visit after that")
    assert not workers, "A build whose snapshot has failed makes no other."
    page.evaluate(SPOIL, "of another build")
    starts_afresh("of another build")
