import asyncio
from functools import reduce

import pytest

from rules.catalog import GAMES
from tests.state.device import Database, Device
from ui.state.commands import DeleteRoll
from ui.state.formats.change_records import additions, new_change
from ui.state.formats.untrusted import Refused
from ui.state.log.actions import note_roll
from ui.state.sheets.actions import create_example, delete_sheet
from ui.state.sheets.changes import change_character
from ui.state.storage.actions import action
from ui.state.storage.collections import LOG, SHEETS
from ui.state.storage.database import Place, StorageError, in_turn
from ui.state.storage.settings import choose_reading
from ui.state.storage.store import MOST_HELD, RECENT, Store
from ui.state.upgrading.loading import finish_loading


async def test_two_stale_tabs_edit_one_sheet_and_both_edits_survive(device):
    mira = device.example("foglands")
    other = await device.reopened()
    device.add(mira, "fog_points", 3)
    other.add(mira, "fog_points", 4)
    device.edit(mira, {"heart": "5"})
    other.edit(mira, {"agility": "6"})
    await other.saved()
    values = (await device.reopened()).values(mira)
    assert (values["fog_points"], values["heart"], values["agility"]) == ("7", "5", "6")
    assert other.values(mira) == values


async def test_a_change_that_two_tabs_apply_counts_once(device):
    @action
    def apply_change(change):
        change_character(change, mira, new_change("same", "", additions({"fog_points": 3})))

    mira = device.example("foglands")
    other = await device.reopened()
    for tab in (device, device, other):
        tab.do(apply_change())
        await tab.saved()
    assert (await device.reopened()).values(mira)["fog_points"] == "3"


async def test_each_action_gets_an_id_of_its_own_and_the_time(device):
    store = Store(device.database, lambda: 7, device, finish_loading)
    changes = [store.do(create_example("foglands")) for _ in range(2)]
    assert [store.get(SHEETS, change.id)["edited"] for change in changes] == [7, 7]
    assert len(store.all(SHEETS)) == 2


def test_an_action_takes_its_arguments_by_position():
    with pytest.raises(TypeError, match="by position"):
        create_example(game_id="foglands")


async def test_a_tab_takes_in_what_another_saved(device):
    gone, entry = device.example("foglands"), device.roll("dice", notation="d6")
    other = await device.reopened()
    changes = [other.do(delete_sheet(gone)), other.do(note_roll(entry["id"], "theirs"))]
    await other.saved()
    await device.store.fetch(place for change in changes for place in change.after)
    assert (device.sheet(gone), device.entry(entry)["note"]) == (None, "theirs")


async def test_loading_again_forgets_what_another_tab_deleted(device):
    gone, entry = device.example("foglands"), device.roll("dice", notation="d6")
    other = await device.reopened()
    other.do(delete_sheet(gone))
    other.submit(DeleteRoll(entry["id"]))
    await other.saved()
    await device.store.load()
    assert device.store.all(SHEETS) == device.store.all(LOG) == []


async def test_an_edit_to_what_another_tab_deleted_is_reported_and_does_not_revive_it(device):
    mira = device.example("foglands")
    other = await device.reopened()
    device.do(delete_sheet(mira))
    await device.saved()
    other.edit(mira, {"heart": "5"})
    await other.saved()
    assert (device.lost, other.lost) == ([], [Place("sheets", mira)])
    assert other.sheet(mira) is None and not device.database.texts()


async def test_a_refused_write_is_reported_kept_and_saved_when_there_is_room(device):
    mira = device.example("foglands")
    await device.saved()
    before, device.database.room = device.database.texts(), 0
    device.edit(mira, {"heart": "5"})
    while_full = device.roll("dice", notation="d6")
    await device.saved()
    await device.store.load()
    assert (device.store.queue.failure, device.database.texts()) == ("Full.", before)
    assert device.values(mira)["heart"] == "5"
    assert (await device.contents())["log"] == {while_full["id"]: while_full}
    device.database.room = 1
    afterwards = device.roll("dice", notation="d8")
    fresh = await device.reopened()
    assert not device.store.queue.failure and not device.store.queue.unsaved
    assert fresh.values(mira)["heart"] == "5"
    assert fresh.store.all(LOG) == [afterwards, while_full]


async def test_a_roll_and_its_cost_are_saved_together(device):
    mira = device.example("foglands")
    await device.saved()
    device.database.room = 1
    entry = device.roll("foglands.skill", [9, 5, 3], mira, fog=4)
    fresh = await device.reopened()
    assert (fresh.entry(entry), fresh.values(mira)["fog_points"]) == (entry, "3")


async def test_a_retry_merges_and_never_replaces_a_record_that_it_cannot_read(device):
    mira, tam = device.example("foglands"), device.example("pathways")
    other = await device.reopened()
    device.database.room = 0
    for _ in range(2):
        device.add(mira, "fog_points", 3)
        await device.saved()
    device.edit(tam, {"body": "1"})
    await device.saved()
    device.database.room = 2
    other.edit(mira, {"agility": "5"})
    await other.saved()
    device.database.collections["sheets"][tam] = newer = '{"format":99}'
    device.store.queue.retry()
    values = (await device.reopened()).values(mira)
    assert (values["fog_points"], values["agility"]) == ("6", "5")
    assert device.database.collections["sheets"][tam] == newer
    assert (device.sheet(tam), device.store.newer) == (None, {("sheets", tam)})


async def test_damaged_and_newer_records_are_reported_and_left_alone(device):
    tam = device.example("pathways")
    await device.saved()
    sheets = device.database.collections["sheets"]
    sheets |= {"cut": '{"format":1,"rec', "moved": sheets[tam], "newer": '{"format":99}'}
    before, fresh = device.database.texts(), await device.reopened()
    assert [each["id"] for each in fresh.store.all(SHEETS)] == [tam]
    assert fresh.store.damaged == {("sheets", "cut"), ("sheets", "moved")}
    assert fresh.store.newer == {("sheets", "newer")}
    with pytest.raises(Refused):
        fresh.do(delete_sheet("newer"))
    fresh.keep("pathways", "Usurper", id="newer")
    await fresh.saved()
    assert device.database.texts() == before


async def test_starting_reads_only_the_latest_rolls(device):
    rolls = [device.roll("dice", notation="d6") for _ in range(RECENT + 5)]
    assert (await device.reopened()).store.all(LOG) == rolls[:4:-1]


class SlowLog(Database):
    """As when another tab is importing rolls."""

    def __init__(self):
        super().__init__()
        self.waiting, self.free = asyncio.Event(), asyncio.Event()

    async def read(self, collection, after="", limit=0):
        if collection == LOG.name:
            self.waiting.set()
            await self.free.wait()
        return await super().read(collection, after, limit)


async def test_what_is_done_while_storage_is_slow_to_load_is_kept():
    device = Device(SlowLog())
    mira = device.example("foglands")
    await device.saved()
    loading = asyncio.ensure_future(device.store.load())
    await device.database.waiting.wait()
    tam = device.example("pathways")
    device.edit(mira, {"heart": "5"})
    await device.saved()
    assert not device.store.loaded
    device.database.free.set()
    await loading
    assert device.store.loaded and device.sheet(tam)
    assert device.values(mira)["heart"] == "5"


async def test_a_setting_is_chosen_changed_and_checked(device):
    foglands = GAMES["foglands"]
    device.do(choose_reading("foglands", "ties", "skilled"))
    with pytest.raises(Refused, match="unknown"):
        device.do(choose_reading("foglands", "ties", "sometimes"))
    assert (await device.reopened()).store.settings(foglands) == {"ties": "skilled"}
    device.do(choose_reading("foglands", "ties", "fail"))
    assert (await device.reopened()).store.settings(foglands) == {}


async def test_what_another_tab_saved_does_not_hide_an_edit_that_is_still_waiting(device):
    mira = device.example("foglands")
    await device.saved()
    device.database.room = 0
    device.edit(mira, {"heart": "5"})
    await device.store.fetch([Place("sheets", mira)])
    assert device.values(mira)["heart"] == "5"


async def test_an_edit_made_while_a_write_is_failing_stays_the_later_one(device, monkeypatch):
    async def fail_meanwhile(writes):
        device.edit(mira, {"heart": "6"})
        raise StorageError("Full.")

    mira = device.example("foglands")
    await device.saved()
    with monkeypatch.context() as patch:
        patch.setattr(device.database, "write", fail_meanwhile)
        device.edit(mira, {"heart": "5"})
        await device.saved()
    device.store.queue.retry()
    assert (await device.reopened()).values(mira)["heart"] == "6"


async def test_letting_go_spares_rolls_that_are_in_use_recalled_or_unsaved(device):
    used, recalled, unsaved, spare = (device.roll("dice", notation="d6")["id"] for _ in range(4))
    for _ in range(MOST_HELD):
        device.roll("dice", notation="d6")
    await device.saved()
    device.store.recall({recalled: device.store.text(Place(LOG.name, recalled))})
    device.do(note_roll(unsaved, "Kept"))
    device.store.evict_old_rolls(lambda: [used])
    assert device.store.keys(LOG)[MOST_HELD:] == [unsaved, recalled, used]
    assert spare in (await device.contents())[LOG.name]


async def test_keys_and_revision_follow_each_change_and_nothing_else(device):
    store = device.store
    first = device.example("foglands")
    assert store.keys(SHEETS) == [first]
    second = device.example("foglands")
    await device.saved()
    revision = store.revision
    await store.load()
    assert (store.keys(SHEETS), store.revision) == (sorted([first, second]), revision)
    device.do(delete_sheet(first))
    assert (store.keys(SHEETS), store.revision) == ([second], revision + 1)


async def test_derived_work_is_done_again_only_for_new_arguments_or_a_changed_collection(device):
    asked = []

    def count(records, plus):
        asked.append(plus)
        return len(records.keys(SHEETS)) + plus

    sheet = device.example("foglands")
    assert device.store.derived(SHEETS, count, 10) == 11
    device.roll("dice", notation="d6")
    assert [device.store.derived(SHEETS, count, plus) for plus in (10, 20)] == [11, 21]
    device.do(delete_sheet(sheet))
    assert (device.store.derived(SHEETS, count, 20), asked) == (20, [10, 20, 20])


def test_any_number_of_edits_can_wait_for_storage():
    write = reduce(in_turn, [lambda stored: stored + "x"] * 3000)
    assert write("") == "x" * 3000
