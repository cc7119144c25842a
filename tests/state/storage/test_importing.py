"""Backups, and importing them."""

import json

import pytest

from tests.state.device import Device, File
from tests.state.making import SAMPLES, answer, call, step
from ui.state.calls.actions import save_call
from ui.state.formats.untrusted import Refused
from ui.state.importing.preview import preview_import
from ui.state.importing.writing import ChangedMeanwhile
from ui.state.late_undo import as_left, undo
from ui.state.log.actions import note_roll
from ui.state.sheets.versions import earlier_versions
from ui.state.storage.backup import backup_text, sheet_file
from ui.state.storage.collections import SHEETS
from ui.state.storage.database import StorageError
from ui.state.storage.progress import Cancelled, Progress
from ui.state.storage.settings import choose_reading
from ui.state.storage.switches import UNFINISHED

BACKUP = (SAMPLES / "backup-1.json").read_bytes()


class CancelledAfter(Progress):
    def __init__(self, share):
        super().__init__()
        self._share = share

    async def advance(self, amount=0):
        if self.done > self.total * self._share:
            self.cancel()
        await super().advance(amount)


async def played(device, rolls=3):
    """Something of every sort. Returns its character."""
    mira = device.example("foglands")
    device.creature("pathways", 'Imp "🌫️" [{')
    device.do(choose_reading("foglands", "ties", "skilled"))
    device.do(save_call(call(step(dl=9))))
    device.receive(answer(die=8))
    for _ in range(rolls):
        device.roll("foglands.attack", None, mira, dl=9)
    await device.saved()
    return mira


@pytest.fixture
async def diverged(device, monkeypatch):
    """A backup, and a device with an older version of its character and of one of its rolls."""
    monkeypatch.setattr("ui.state.importing.reading._BATCH", 4)
    mira, entry = await played(device), device.roll("dice", notation="d6")
    other = Device()
    await other.restore(await device.backup())
    device.edit(mira, {"heart": "5"})
    device.do(note_roll(entry["id"], "Later"))
    device.example("pathways")
    for _ in range(20):
        device.roll("dice", notation="d6")
    return await device.backup(), other, mira


async def test_a_backup_restores_everything_and_then_has_nothing_to_add(device):
    await played(device, rolls=120)
    file, other = await device.backup(), Device()
    found = await other.restore(file)
    assert found.new == {"sheets": 2, "calls": 1, "requests": 1, "settings": 1, "log": 121}
    assert await other.contents() == await device.contents()
    assert other.store.all(SHEETS) == device.store.all(SHEETS)
    assert await other.backup() == file
    again = await other.preview_import(file)
    assert (again.new, again.same, again.conflicts, again.lone_sheet) == ({}, 126, [], None)


async def test_a_backup_holds_what_could_not_be_saved(device):
    device.database.room = 0
    await played(device)
    await (other := Device()).restore(await device.backup())
    assert len(other.database.texts()) == 5
    assert await other.contents() == await device.contents()


async def test_a_backup_comes_a_record_at_a_time_with_progress_and_can_be_cancelled(device):
    await played(device, rolls=20)
    progress = Progress()
    pieces = [piece async for piece in backup_text(device.store, progress)]
    assert max(piece.count('"format":') for piece in pieces) == 1
    assert progress.done == progress.total == 26
    with pytest.raises(Cancelled):
        _ = [piece async for piece in backup_text(device.store, CancelledAfter(0.5))]


async def test_a_backup_of_storage_that_cannot_be_read_fails(device, monkeypatch):
    async def unreadable(*arguments):
        raise StorageError("Busy.")

    monkeypatch.setattr(device.database, "read", unreadable)
    with pytest.raises(StorageError):
        await device.backup()


@pytest.mark.parametrize("chunk", [4, 7, 100_000])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
async def test_a_backup_saved_again_by_an_editor_is_the_same(device, encoding, chunk):
    await device.restore(BACKUP)
    for file in (BACKUP, await device.backup()):
        text = json.dumps(json.loads(file), indent=1, sort_keys=True, ensure_ascii=False)
        saved = File(text.replace("\n", "\r\n").encode(encoding), chunk)
        found = await preview_import(device.store, saved, Progress())
        assert (found.same, found.different, found.new) == (12, 0, {})


def edited(change):
    data = json.loads(BACKUP)
    change(data)
    return json.dumps(data).encode()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"name,total\n", "not from Dicecall"),
        (b"```json\n" + BACKUP + b"```", "text has been put before"),
        (b"// My backup\n" + BACKUP, "text has been put before"),
        (b"{}", "not from Dicecall"),
        (b'{"name": "other"}', "not from Dicecall"),
        (b'{"app": "other"}', "not from Dicecall"),
        (b"\x89PNG\r\n\x1a\n\xff\x00", "not text"),
        (BACKUP.decode().encode("utf-16"), "Save it as UTF-8"),
        (b"[" * 200_000, "not from Dicecall"),
        (b'{"a":' * 5000 + b"1" + b"}" * 5000, "nested"),
        (BACKUP.replace(b'"sheets": [', b'"sheets": [,'), "line 4 is not valid JSON"),
        (BACKUP + b"{}", "line 28 is not valid JSON"),
        (BACKUP.replace(b"1798200004000", b"9" * 5000), "far too long"),
        (edited(lambda data: data.update(format=99)), "newer Dicecall"),
        (edited(lambda data: data["log"][1].update(format=99)), "number 2.*newer Dicecall"),
        (edited(lambda data: data.pop("format")), "format number is missing"),
        (edited(lambda data: data.pop("log")), "list of log is missing"),
        (edited(lambda data: data.update(log=7)), "list of log is missing"),
        (edited(lambda data: data.update(maps=[])), "unknown part, “maps”"),
        (edited(lambda data: data["log"].append(7)), "roll number 3"),
        (edited(lambda data: data["log"][-1].update(time="now")), "roll number 2.*time should be"),
        (edited(lambda data: data["log"].append(data["log"][0])), "twice"),
        (edited(lambda data: data["sheets"][0]["values"].update(heart="9")), "sheet number 1"),
        (edited(lambda data: data["sheets"][2]["values"].update({"skills.x.name": ""})), "place"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_bad_file_names_its_cause_and_changes_nothing(device, content, cause):
    with pytest.raises(Refused, match=cause):
        await device.restore(content)
    assert not device.database.texts() and not device.local


async def test_a_file_cut_anywhere_says_so(device):
    for length in range(1, len(BACKUP.rstrip()), 7):
        with pytest.raises(Refused, match="cut off"):
            await device.preview_import(BACKUP[:length])


async def test_only_a_file_far_past_any_backup_is_refused_for_its_size(device):
    file = File(BACKUP)
    file.size = 500_000_000
    assert (await preview_import(device.store, file, Progress())).new.total() == 12
    file.size = 4_000_000_001
    with pytest.raises(Refused, match="limit of 4,000 MB"):
        await preview_import(device.store, file, Progress())


async def test_replacing_is_a_choice_and_can_be_undone(device, diverged):
    file, other, mira = diverged
    found = await other.preview_import(file)
    assert (found.different, found.new) == (2, {"sheets": 1, "log": 20})
    theirs, here, _ = found.conflicts[0]
    assert theirs.record["edited"] > SHEETS.decode(mira, here)["edited"]
    await other.import_file(file)
    kept = await other.contents()
    assert (other.values(mira)["heart"], len(kept["log"])) == ("1", 25)
    replaced = await other.import_file(file, found.conflicts)
    (version,) = earlier_versions((await other.reopened()).store, mira)
    assert version["sheet"] == kept["sheets"][mira]
    kept["versions"] = {version["id"]: version}
    assert await other.contents() | {"versions": {}} == await device.contents()
    other.do(undo(replaced, as_left(other.store, replaced)))
    kept["sheets"][mira]["edited"] = device.sheet(mira)["edited"]  # which never goes back
    assert await other.contents() == kept


async def test_a_change_in_another_tab_is_not_overwritten_unasked(diverged):
    file, other, mira = diverged
    found = await other.preview_import(file)
    tab = await other.reopened()
    tab.edit(mira, {"agility": "6"})
    await tab.saved()
    with pytest.raises(ChangedMeanwhile):
        await other.import_file(file, found.conflicts)
    assert (other.values(mira)["agility"], other.values(mira)["heart"]) == ("6", "1")
    assert (await other.preview_import(file)).different == 2


@pytest.mark.parametrize("cut", [0, 2, 6, 0.3, 0.9], ids=lambda cut: f"{type(cut).__name__}-{cut}")
async def test_an_import_cut_short_leaves_earlier_data_whole_and_can_be_finished(
    device, diverged, cut
):
    """A whole number is the transactions that fit, and a fraction is where Cancel is tapped."""
    file, other, _ = diverged
    earlier, found = await other.contents(), await other.preview_import(file)
    full = isinstance(cut, int)
    other.database.room = cut if full else 99
    with pytest.raises(StorageError if full else Cancelled):
        await other.import_file(file, found.conflicts, None if full else CancelledAfter(cut))
    other.database.room = 99
    other = await other.reopened()
    now = await other.contents()
    assert now | {"log": {key: now["log"][key] for key in earlier["log"]}} == earlier
    assert other.preferences.get(UNFINISHED) == "backup.json"
    await other.restore(file)
    assert await other.contents() | {"versions": {}} == await device.contents()
    assert (await other.reopened()).preferences.get(UNFINISHED) == ""


async def test_cancelling_the_check_changes_nothing(device):
    with pytest.raises(Cancelled):
        await preview_import(device.store, File(BACKUP), CancelledAfter(0.5))
    assert not device.database.texts() and not device.local


async def test_a_backup_carries_damaged_and_newer_records_and_still_restores(device):
    await device.restore(BACKUP)
    device.database.collections["log"] |= {"odd": "{broken", "soon": '{"format":99}'}
    file = await device.backup()
    assert json.loads(file)["damaged"] == [
        {"table": "log", "key": "odd", "text": "{broken"},
        {"table": "log", "key": "soon", "text": '{"format":99}'},
    ]
    found = await Device().restore(file)
    assert (found.unread, found.new.total()) == (2, 12)


async def test_what_an_older_dicecall_could_not_read_is_salvaged_from_its_backup(device):
    mira = device.example("foglands")
    kept = {"table": "sheets", "key": mira, "text": SHEETS.encode(device.sheet(mira))}
    await (other := Device()).restore(edited(lambda data: data["damaged"].append(kept)))
    assert other.sheet(mira) == device.sheet(mira)


async def test_an_import_mends_a_damaged_record_and_never_replaces_a_newer_one(device):
    await device.restore(BACKUP)
    sheets = device.database.collections["sheets"]
    sheets |= {"QyX5wMSX": "{broken", "11xkRDuE": '{"format":99}'}
    device = await device.reopened()
    assert (await device.restore(BACKUP)).different == 1
    assert device.sheet("QyX5wMSX")["name"] == "Mira (example)"
    assert sheets["11xkRDuE"] == '{"format":99}'
    assert (device.store.damaged, device.store.newer) == (set(), {("sheets", "11xkRDuE")})


async def test_a_sheets_own_file_is_a_backup_of_just_that(device):
    mira = device.sheet(device.example("foglands"))
    other = Device()
    assert (await other.restore(sheet_file(mira).encode())).lone_sheet == mira
    assert other.store.all(SHEETS) == [mira]
