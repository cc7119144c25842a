"""Sheets that come by link or file."""

from tests.state.device import Device
from tests.state.making import sheet
from ui.state.formats.links import read_link, sheet_link
from ui.state.play.versions import keep_sheet
from ui.state.projection.sheets import project_sheet
from ui.state.sheets.actions import rename_sheet
from ui.state.sheets.receiving import differences, digest_of, version_here
from ui.state.storage.backup import sheet_file
from ui.state.storage.collections import SHEETS


async def test_a_sheet_sent_by_link_and_after_a_rename_by_file_is_one_sheet(device):
    mira, gm = device.example("foglands"), Device()
    first = read_link(sheet_link(project_sheet(device.sheet(mira)))).sheet
    assert version_here(gm.store, first) is None
    gm.do(keep_sheet(first, ""))
    device.do(rename_sheet(mira, "Myra"))
    device.edit(mira, {"agility": "4", "skills.1.die": "10", "attacks.1.skill_row": "1"})
    second = (await gm.preview_import(sheet_file(device.sheet(mira)).encode())).lone_sheet
    known = version_here(gm.store, second)
    assert differences(known, second) == [
        "Name: Mira → Myra",
        "Agility: 3 → 4",
        "Traversal, Die: d8 → d10",
    ]
    replacing = gm.do(keep_sheet(second, known["id"]))
    assert list(map(digest_of, gm.store.all(SHEETS))) == [digest_of(second)]
    gm.undo(replacing)
    assert list(map(digest_of, gm.store.all(SHEETS))) == [digest_of(first)]


async def test_a_sheet_with_another_id_is_matched_by_a_name_that_only_one_has(device):
    sent = sheet("foglands", "D’Arcy", {"heart": "2"})
    device.creature("foglands", "D’Arcy")
    device.keep("pathways", "D’Arcy")
    own = device.keep("foglands", "d'arcy")
    assert version_here(device.store, sent)["id"] == own
    device.do(keep_sheet(sent, own))
    assert digest_of(device.sheet(own)) == digest_of(sent)
    device.keep("foglands", "D'Arcy")
    assert version_here(device.store, sent | {"id": "another"}) is None
    assert version_here(device.store, sent | {"name": "Renamed"})["id"] == own
