"""What format 2 stored and sent must open in every later Dicecall, and show the same."""

import copy
import json

import pytest

from rules.catalog import GAMES, KINDS
from tests.state.device import Device
from tests.state.making import SAMPLES
from ui.state.calls.board import Board
from ui.state.calls.composing import call_draft
from ui.state.calls.players import own_player
from ui.state.calls.wording import call_text
from ui.state.commands import Refund
from ui.state.formats.links import read_link
from ui.state.log.actions import find_logged, keep_rolls
from ui.state.log.wording import chat_text, outcomes_text
from ui.state.play.inbox import sort_links
from ui.state.play.rolls import Fate
from ui.state.projection.rolls import results_lines
from ui.state.rolling.draft import Draft
from ui.state.rolling.drafts import TRAY, last_kind
from ui.state.rolling.repeating import prepare_pinned, repeat
from ui.state.sheets.reading import vital_text, vitals
from ui.state.storage.collections import CALLS, LOG

BACKUP = (SAMPLES / "backup-2.json").read_bytes()
BROWSER = json.loads((SAMPLES / "browser-2.json").read_bytes())
LINKS = json.loads((SAMPLES / "links-2.json").read_bytes())
MIRA, WARDEN = "AeBT55Wz", "Warden <b>🌫️ שומר (Notice, at night)"


@pytest.fixture
async def opened(device):
    device.database.collections = copy.deepcopy(BROWSER["indexedDB"])
    device.local |= BROWSER["localStorage"]
    await device.store.load()
    return device


async def test_the_database_and_the_backup_open_whole_and_alike(opened):
    await (restored := Device()).restore(BACKUP)
    contents = await opened.contents()
    assert contents == await restored.contents()
    counts = {name: len(records) for name, records in contents.items() if records}
    assert counts == {"sheets": 4, "calls": 1, "requests": 2, "settings": 1, "log": 6}


async def test_the_log_shows_what_it_showed(opened):
    assert [chat_text(each) for each in opened.store.all(LOG) if not each["roll"]["request"]] == [
        "Mira: Example ability (1d6). Rolled 4.",
        "(4d6dl1+2)/2[fire]+1d4[ice] (real dice). (3 + 6 + 2 + 2) ÷ 2 fire + 4 ice = 10, with 1"
        " dropped and the division rounded down.",
        "Tam (example): Example attack (real dice). Prevented against Duelist (9). 3 on the higher"
        " d6 + 2 + 3 = 8, which falls short of Defense 9. Duelist may use Riposte (one Reaction a"
        " Round).",
        f"Mira: Example weapon (real dice). Miss against Ogre (15); Miss against {WARDEN} (8)"
        " (GM’s ruling: Wet rope; rolled Hit). 9 on the d12 + 3 + 1 + 1 = 14. The FOG die gave +1,"
        " and costs 3 Fog Points. Over the chasm.",
    ]


async def test_a_sheet_keeps_its_vitals_its_pin_and_its_rolls(opened):
    (attack,) = opened.store.each(LOG, opened.preferences.get(TRAY))
    assert repeat(opened.store, attack).note == ""
    opened.submit(Refund(attack["id"]))
    mira = opened.sheet(MIRA)
    shown = [vital_text(vitals(mira)[key]) for key in ("stamina", "health_2", "fog_points")]
    assert shown == ["0 / 7", "3 / 5", "4 / 20"]
    (pin,) = mira["pins"].values()
    plan = prepare_pinned(opened.store, Draft.blank(KINDS[pin["kind"]]), mira, pin)
    assert plan.what == "Traversal with Toughness"


async def test_the_board_is_as_it_was(opened):
    assert results_lines(Board(opened.store, opened.store.all(CALLS)[0]))[:4] == [
        "The bridge sways…",
        f"Mira: Stealth with Agility, total 12: Failure against {WARDEN}"
        " (GM’s ruling: A dog barks; rolled Success).",
        "Oskar: Brace or Dodge, total 9: Success against Claw (8).",
        "Brace or Dodge: waiting for Mira.",
    ]


async def test_the_set_up_the_unsent_call_and_the_users_name_return(opened):
    (plan,) = opened.plans(last_kind(opened.preferences).id)
    assert (plan.what, plan.roll.modifier) == ("Traversal with Toughness", 5)
    assert (plan.roll.targets, plan.fields["ties"]) == (((8, WARDEN),), "skilled")
    built = call_draft(opened.preferences, GAMES["foglands"]).build(opened.store, "new")
    for step, stored in zip(built["steps"], opened.store.all(CALLS)[0]["steps"], strict=True):
        assert step | {"id": stored["id"]} == stored
    assert own_player(opened.preferences)["name"] == "Sam"


async def test_the_links_hold_what_was_stored(opened):
    assert read_link(LINKS["set-up"]) == (
        KINDS["foglands.skill"],
        {"die": "8", "attribute": "3", "dl": "9,12", "ties": "fail"},
    )
    linked, (stored,) = read_link(LINKS["call"]).call, opened.store.all(CALLS)
    assert (call_text(linked), linked["players"]) == (call_text(stored), stored["players"])
    assert (await sort_links(opened.store, [LINKS["answer"]])).fates[Fate.REPEATED] == 1
    assert read_link(LINKS["sheet"]).sheet == opened.sheet(MIRA) | {
        "revision": opened.sheet(MIRA)["edited"]
    }
    (roll,), friend = read_link(LINKS["roll"]).rolls, Device()
    friend.do(keep_rolls([roll]))
    theirs, ours = (find_logged(each.store, roll) for each in (friend, opened))
    assert outcomes_text(theirs) == outcomes_text(ours)
