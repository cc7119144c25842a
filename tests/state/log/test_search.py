import time

import pytest

from tests.state.making import ruling
from ui.state.commands import Rule
from ui.state.log.actions import note_roll
from ui.state.log.search import find_page, matching
from ui.state.storage.collections import LOG
from ui.state.storage.progress import Cancelled, Progress


async def found(device, search=""):
    rolls = matching(device.store, Progress(), search)
    return [entry["roll"]["player"]["name"] async for entry, _ in rolls]


async def test_the_log_is_newest_first_across_batches_and_can_be_filtered(device):
    for n in range(560):
        device.roll("foglands.skill", who=str(n))
        if n == 5:
            device.roll("pathways.death", [6], who="Tam")
    device = await device.reopened()
    device.roll("foglands.skill", who="560")
    assert await found(device, "foglands") == [str(n) for n in range(560, -1, -1)]
    assert await found(device, "pathways") == ["Tam"]


@pytest.mark.parametrize(
    ("search", "names"),
    [
        ("attack", ["Mira"]),
        ("advantage", ['Tam "Öz"']),
        ("GM's", ["Oskar"]),
        ("gm’s ruling", ["Oskar"]),
        ("and...", ["Oskar"]),
        ("And…", ["Oskar"]),
        ('"öZ"', ['Tam "Öz"']),
        ("oz", ['Tam "Öz"']),
        ("Óskar", ["Oskar"]),
        ("critical tam", ['Tam "Öz"']),
        ("Death Prevention", ['Tam "Öz"']),
        ("pathways", ['Tam "Öz"']),
        ("chasm", ["Oskar"]),
        ("impact 1d4+2", ["Mira"]),
        ("rulings", []),
        ("critical oskar", []),
    ],
)
async def test_a_search_finds_what_a_row_shows(device, search, names):
    device.roll("foglands.attack", [9, 5], device.example("foglands"), dl=9)
    device.roll("pathways.death", [6, 2], who='Tam "Öz"', edge="advantage")
    key = device.roll("foglands.skill", [2], who="Oskar", dl=9)["id"]
    device.submit(Rule(key, {"0": ruling("Success", True)}))
    device.do(note_roll(key, "Over the chasm"))
    assert await found(device, search) == names


@pytest.mark.parametrize("written", ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d %B", "%A"])
async def test_a_search_finds_a_date(device, written):
    day = time.localtime(device.roll("dice", who="then", notation="d6")["time"] // 1000)
    device.now += 40 * 24 * 3600 * 1000
    device.roll("dice", who="later", notation="d6")
    assert await found(device, time.strftime(written, day)) == ["then"]


async def test_an_old_roll_that_is_found_can_be_changed(device):
    old = device.roll("dice", who="Oskar", notation="d6")
    for _ in range(40):
        device.roll("dice", who="Mira", notation="d6")
    device = await device.reopened()
    assert device.entry(old) is None
    assert len(await find_page(device.store, Progress(), 35, "mira")) == 35
    assert await find_page(device.store, Progress(), 5, "oskar") == [old["id"]]
    assert device.store.recalled == {old["id"]}
    device.do(note_roll(old["id"], "found"))
    assert await found(await device.reopened(), "found") == ["Oskar"]


async def test_a_damaged_row_is_reported_and_passed_over(device):
    device.roll("dice", who="Mira", notation="d6")
    await device.saved()
    device.database.collections["log"]["0"] = "{broken"
    assert await found(device, "d6") == ["Mira"]
    assert device.store.damaged == {(LOG.name, "0")}


async def test_a_search_can_be_cancelled(device):
    device.roll("dice", notation="d6")
    (progress := Progress()).cancel()
    with pytest.raises(Cancelled):
        await find_page(device.store, progress, 5, "nothing")


async def test_a_search_counts_the_log_only_once_the_newest_are_read(device, monkeypatch):
    for _ in range(4):
        device.roll("dice", notation="d6")
    await device.saved()
    for newest, total in ((5, 0), (3, 4)):
        monkeypatch.setattr("ui.state.log.search.SEARCHED_BACK", newest)
        await find_page(device.store, progress := Progress(), 5, "nothing")
        assert (progress.done, progress.total) == (4, total)
