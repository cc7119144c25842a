"""What the first release stored and sent still opens, and shows what it showed."""

import copy
import json

import pytest

from rules.catalog import GAMES, KINDS
from rules.fighting import Fighter
from tests.state.device import Device
from tests.state.making import CALL_ID, SAMPLES, player, ruling
from ui.state.calls.board import Board
from ui.state.calls.wording import call_text
from ui.state.commands import Retarget, Rule
from ui.state.formats.fragments import write_fragment
from ui.state.formats.links import read_link
from ui.state.games import fight_rules
from ui.state.log.actions import note_roll
from ui.state.log.verdicts import succeeded
from ui.state.log.wording import chat_text, faces_text, following_texts
from ui.state.play.inbox import sort_links
from ui.state.play.rolls import Fate
from ui.state.projection.rolls import results_lines
from ui.state.rolling.draft import Draft
from ui.state.rolling.drafts import last_kind
from ui.state.rolling.repeating import prepare_pinned, repeat
from ui.state.sheets.actions import rename_sheet
from ui.state.sheets.reading import as_sheet, vitals
from ui.state.sheets.receiving import differences, version_here
from ui.state.storage.collections import CALLS, LOG, REQUESTS, SHEETS

BACKUP = (SAMPLES / "backup-1.json").read_bytes()
OLD = json.loads(BACKUP)
BROWSER = json.loads((SAMPLES / "browser-1.json").read_bytes())
LINKS = {each["holds"][0]: each for each in json.loads((SAMPLES / "links-1.json").read_bytes())}
MIRA, WARDEN, ROLL = "QyX5wMSX", "nMdJXlsn", "82017999969997RVa"


@pytest.fixture
async def upgraded(device):
    device.database.collections = copy.deepcopy(BROWSER["indexedDB"])
    device.local |= BROWSER["localStorage"]
    await device.store.load()
    return device


def old_text(record):
    return json.dumps({"format": 1, "record": record})


def old_sheet(sheet_id=MIRA):
    return copy.deepcopy(next(each for each in OLD["sheets"] if each["id"] == sheet_id))


def old_roll(place, shown=(), **changes):
    record = OLD["log"][place] | {"rulings": {}, "note": ""} | changes
    return LOG.decode(record["id"], old_text(record | {"shown": record["shown"] | dict(shown)}))


def old_link(content):
    return read_link(write_fragment(json.dumps(content).encode(), 1))


def board(device):
    return Board(device.store, device.store.get(CALLS, CALL_ID))


async def test_the_database_and_the_backup_open_whole_and_alike(upgraded):
    await (restored := Device()).restore(BACKUP)
    contents = await upgraded.contents()
    assert contents == await restored.contents()
    for name in ("sheets", "calls", "settings", "log"):
        assert set(contents[name]) >= {record["id"] for record in OLD[name]}
    assert len(contents["requests"]) == len(OLD["answers"]) == 2
    assert (await upgraded.preview_import(BACKUP)).same == 12


async def test_once_the_answers_are_moved_reading_writes_nothing(upgraded):
    upgraded = await upgraded.reopened()
    before = upgraded.database.texts()
    assert "answers" not in before and before["sheets"] == BROWSER["indexedDB"]["sheets"]
    await upgraded.backup()
    assert board(upgraded).steps and all(upgraded.plans(kind) for kind in KINDS)
    await upgraded.saved()
    assert upgraded.database.texts() == before
    assert upgraded.local == BROWSER["localStorage"]


def moves_of(sheet):
    return fight_rules(sheet["game"]).moves(Fighter(as_sheet(sheet)))


async def test_sheets_keep_every_value_and_their_pins_roll(upgraded):
    for old in OLD["sheets"]:
        new = upgraded.sheet(old["id"])
        assert all(new[key] == old[key] for key in ("game", "name", "creature", "partial"))
        potencies = {f"{move.name.lower()}_potency": move.target for move in moves_of(new)}
        assert (new["values"] | potencies).items() >= old["values"].items()
        assert new["example"] == ("example" in old["name"])
    assert vitals(upgraded.sheet("11xkRDuE"))["health"][2:4] == (12, None)
    upgraded.edit(MIRA, {"skills.1.name": "Climbing", "skills.3.name": "Fencing"})
    (pin,) = upgraded.sheet(MIRA)["pins"].values()
    draft = Draft.blank(KINDS[pin["kind"]])
    plan = prepare_pinned(upgraded.store, draft, upgraded.sheet(MIRA), pin)
    assert (plan.what, plan.fields["die"]) == ("Climbing with Toughness", "8")
    assert upgraded.plan("foglands.attack", MIRA).fields["die"] == "10"


def test_a_name_that_two_rows_have_stays_a_label():
    record = old_sheet()
    record["values"] |= {"skills.4.name": "traversal", "skills.5.name": "Skirmisher"}
    new = SHEETS.decode(MIRA, old_text(record))
    assert new["values"] == record["values"]
    assert new["pins"]["1"] == record["pins"][0] | {"rows": {}}


async def test_the_log_shows_what_it_showed_and_can_be_judged_and_repeated(upgraded):
    dice, skill = upgraded.store.each(LOG, [each["id"] for each in OLD["log"]])
    assert chat_text(dice) == "4d6dl1 fire (real dice). 3 + 6 + 2 = 11, with 1 dropped."
    assert [die["use"] for die in dice["shown"]["dice"]] == ["", "dropped", "", ""]
    assert chat_text(skill) == (
        "Mira: Traversal with Toughness. Success against 9 (GM’s ruling: Wet rope; rolled Great"
        " Success). 9 on the d12 + 3 = 12, which beats DL 9. The lower die, 5, makes it a Great"
        " Success. Over the chasm."
    )
    assert faces_text(skill) == "d12: 9 (higher), d8: 5 (lower)"
    again = upgraded.log(repeat(upgraded.store, skill).thrown)
    assert upgraded.store.all(LOG)[0] == again
    assert again["roll"]["fields"].items() >= skill["roll"]["fields"].items()
    upgraded.submit(Retarget(ROLL, {"dl": "14"}, ["0"]))
    assert "against 14 (GM’s ruling: Wet rope; rolled Failure)" in chat_text(upgraded.entry(skill))


async def test_the_board_and_the_settings_are_as_they_were(upgraded):
    assert upgraded.store.settings(GAMES["foglands"]) == {"ties": "skilled"}
    assert results_lines(board(upgraded)) == [
        "The bridge sways…",
        "Mira: Stealth with Agility, total 12: Failure"
        " (GM’s ruling: A dog barks; rolled Great Success).",
        "Oskar: Brace or Dodge, total 9: Success against Claw (8).",
        "Brace or Dodge: waiting for Mira.",
        "At least 1 of the 2 must succeed.",
        "Mira’s tally is still open (0 of 2).",
        "Oskar’s tally is met (1 of 2).",
    ]


async def test_the_last_set_up_returns(upgraded):
    kind = last_kind(upgraded.preferences)
    assert upgraded.plans(kind.id)[0].fields == {"skill": "4", "rating": "10"}


async def test_a_set_up_keeps_its_roller_picks_and_ticks(upgraded):
    draft = {
        "texts": {"bonus": "2"},
        "rows": [{"name": "", "number": ""}],
        "ticks": [{"sheet": WARDEN, "name": old_sheet(WARDEN)["name"] + " (Notice, at night)"}],
        "rollers": [MIRA],
        "picks": {"skill": "Detection", "attribute": "Perception"},
    }
    upgraded.local["dicecall.1.draft.foglands.skill"] = json.dumps(draft)
    upgraded.local["dicecall.1.rollers.foglands"] = json.dumps([MIRA])
    (plan,) = upgraded.plans("foglands.skill")
    assert (plan.what, plan.roll.modifier) == ("Detection with Perception", 4)
    assert (plan.target_ids, plan.roll.targets[0].value) == ([f"{WARDEN}/1"], 8)


def test_a_set_ups_link_opens():
    kind, fields = read_link(LINKS["r"]["link"])
    assert {"kind": kind.id, "fields": fields} == LINKS["r"]["holds"][1]


async def test_a_calls_link_has_the_players_of_the_stored_call(upgraded):
    linked, stored = read_link(LINKS["c"]["link"]).call, board(upgraded).call
    assert linked["players"] == stored["players"] == [player("Mira"), player("Oskar")]
    assert linked["steps"] == [
        stored["steps"][0] | {"fields": {}, "target_ids": []},
        stored["steps"][1],
    ]
    assert (call_text(linked), linked["settings"]) == (call_text(stored), stored["settings"])


async def test_an_answers_link_is_the_answer_already_on_the_board(upgraded):
    (linked,) = read_link(LINKS["a"]["link"]).rolls
    assert linked["id"] == board(upgraded).steps[0][0].entry["roll"]["id"]
    assert (await sort_links(upgraded.store, [LINKS["a"]["link"]])).fates[Fate.REPEATED] == 1
    assert len(upgraded.store.keys(REQUESTS)) == 2


async def test_a_sheets_link_is_the_stored_sheet_and_has_one_id_everywhere(upgraded):
    (linked,) = read_link(LINKS["s"]["link"])
    stored = version_here(upgraded.store, linked)
    assert (stored["id"], differences(stored, linked)) == (MIRA, [])
    assert (linked["values"], linked["pins"]) == (stored["values"], stored["pins"])
    # Devices must go on deriving these alike, whichever release they run.
    assert (linked["id"], player("Mira")["id"]) == ("2d3fd79613", "3c38aafb05")


async def test_an_upgrade_or_an_edit_that_is_never_saved_leaves_the_old_records(device):
    device.database.collections, device.database.room = copy.deepcopy(BROWSER["indexedDB"]), 0
    upgraded = await device.reopened()
    assert board(upgraded).steps[0]
    upgraded.do(rename_sheet(MIRA, "Mira"))
    upgraded.do(note_roll(ROLL, "Changed"))
    await upgraded.saved()
    assert upgraded.database.texts() == BROWSER["indexedDB"]


async def test_only_the_record_that_is_edited_is_written_in_the_new_format(upgraded):
    before = await upgraded.contents()
    upgraded.do(note_roll(ROLL, "Changed"))
    before["log"][ROLL]["note"] = "Changed"
    assert await (await upgraded.reopened()).contents() == before
    texts, old = upgraded.database.texts(), BROWSER["indexedDB"]
    assert [
        k for name in ("sheets", "log") for k in old[name] if texts[name][k] != old[name][k]
    ] == [ROLL]


async def test_what_a_tab_of_the_old_build_writes_meanwhile_survives(upgraded):
    theirs = old_sheet()
    theirs["values"] |= {"heart": "5", "fog_points": "4"}
    their_roll = OLD["log"][0] | {"id": "8201700000000abcd"}
    upgraded.database.collections["sheets"][MIRA] = old_text(theirs)
    upgraded.database.collections["log"][their_roll["id"]] = old_text(their_roll)
    upgraded.add(MIRA, "fog_points", 3)
    fresh = await upgraded.reopened()
    assert (fresh.values(MIRA)["heart"], fresh.values(MIRA)["fog_points"]) == ("5", "7")
    assert fresh.entry(their_roll)["shown"]["total"] == 11


@pytest.mark.parametrize("label", ["drop lowest", "advantage", "plus 1", "fire (hot)"])
async def test_notation_that_is_read_otherwise_today_keeps_its_meaning(device, label):
    notation, faces = f"4d6 {label}", [3, 1, 6, 2]
    fields = {"notation": notation}
    entry = old_roll(0, fields=fields, what=notation, shown={"total": 12})
    assert (entry["what"], entry["shown"]["total"]) == (notation, 12)
    damage = old_roll(0, fields=fields, what=f"Damage ({notation})", sheet=MIRA)
    assert device.log(repeat(device.store, damage).thrown)["what"] == damage["what"]
    ((shared,),) = old_link(["a", [["i", "", 0, "", "dice", fields, {}, faces, "app", False, ""]]])
    set_up = old_link(["r", ["dice", fields]])
    for kept in (entry["roll"]["fields"], shared["fields"], set_up.fields):
        roll = KINDS["dice"].check(kept.items())
        assert (roll.name, roll.resolve(faces).total) == (notation, 12)


async def test_an_old_impact_or_death_follows_a_new_ruling(device):
    impact = "Impact: 1d4"
    hit = old_roll(1, kind="foglands.attack", effect=impact, shown={"notes": [impact]})
    line = OLD["log"][1]["shown"]["lines"][0] | {"success": False, "note": "The character dies."}
    death = old_roll(1, id="8201799996998dead", shown={"lines": [line]})
    device.database.collections["log"] = {each["id"]: LOG.encode(each) for each in (hit, death)}
    await device.store.load()
    for entry, text in [(hit, impact), (death, "The character dies.")]:
        assert following_texts(entry) == [text]
        device.submit(Rule(entry["id"], {"0": ruling("Otherwise", not succeeded(entry))}))
        assert following_texts(device.entry(entry)) == []


@pytest.mark.parametrize(("tone", "success"), [("best", True), ("worst", False)])
def test_an_old_critical_with_no_target_still_counts(tone, success):
    entry = old_roll(1, shown={"lines": [], "settled": "Critical", "tone": tone, "notes": ["So."]})
    assert (succeeded(entry), following_texts(entry)) == (success, ["So."])
