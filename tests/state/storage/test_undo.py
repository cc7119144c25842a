import pytest

from tests.state.making import deed
from ui.state.commands import Act, DeleteRoll, Rolls
from ui.state.formats.untrusted import Refused
from ui.state.rolling.throwing import throw
from ui.state.sheets.actions import delete_sheet, remove_row, rename_sheet
from ui.state.sheets.reading import vitals
from ui.state.storage.collections import LOG


@pytest.mark.parametrize("order", [1, -1])
async def test_each_deletion_has_its_own_undo(device, order):
    mira, entry = device.example("foglands"), device.roll("dice", notation="d6")
    before = await device.contents()
    changes = [device.do(delete_sheet(mira)), device.submit(DeleteRoll(entry["id"]))]
    await device.saved()
    assert not device.database.texts()
    for change in changes[::order]:
        device.undo(change)
    assert await (await device.reopened()).contents() == before


async def test_an_undo_keeps_later_edits(device):
    mira = device.example("foglands")
    before = device.values(mira)
    removals = [device.do(remove_row(mira, "skills", row)) for row in "12"]
    device.edit(mira, {"heart": "5"})
    for removal in removals:
        device.undo(removal)
    assert device.values(mira) == before | {"heart": "5"}


async def test_an_undo_leaves_a_value_that_was_changed_again(device):
    mira = device.example("foglands")
    first = device.do(rename_sheet(mira, "First"))
    device.do(rename_sheet(mira, "Second"))
    device.undo(first)
    assert device.sheet(mira)["name"] == "Second"


async def test_an_undo_that_is_tapped_again_does_not_discard_later_edits(device):
    mira = device.example("foglands")
    device.undo(deletion := device.do(delete_sheet(mira)))
    device.edit(mira, {"heart": "5"})
    device.undo(deletion)
    assert (await device.reopened()).values(mira)["heart"] == "5"


async def test_undoing_a_roll_or_a_blow_restores_the_sheet(device):
    mira = device.example("foglands")
    before = vitals(device.sheet(mira))
    thrown = throw(device.plan("foglands.skill", mira, fog=4))
    for command in (Rolls([thrown]), Act("", [mira], deed(9), parts={mira: "health_1"})):
        change = device.submit(command)
        assert vitals(device.sheet(mira)) != before
        device.undo(change)
        assert (vitals(device.sheet(mira)), device.store.all(LOG)) == (before, [])


async def test_a_row_cannot_return_to_a_deleted_sheet(device):
    mira = device.example("foglands")
    removal = device.do(remove_row(mira, "skills", "1"))
    device.do(delete_sheet(mira))
    with pytest.raises(Refused, match="Its sheet has been deleted"):
        device.undo(removal)


async def test_undoing_damage_gives_back_just_that_much(device):
    tam = device.example("pathways")
    full = vitals(device.sheet(tam))["health"].now
    blow = device.harm(tam, 3)
    device.add(tam, "health", -1)
    device.undo(blow)
    assert vitals(device.sheet(tam))["health"].now == full - 1
