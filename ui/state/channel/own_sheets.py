"""Keeps a seated player's own sheets in step with the GM's changes, and with the GM's copies."""

from ui.state.channel.composing import brought_sheets
from ui.state.channel.messages import CharacterNews
from ui.state.commands import Rolls
from ui.state.formats.change_records import Amendment, check_amendment, result_of
from ui.state.formats.checks import MAX_TABLES_HEARD, check_sheet
from ui.state.formats.ids import derived_id
from ui.state.formats.records import SheetRecord
from ui.state.formats.shared import sheet_from
from ui.state.formats.table_records import SentChange, Table
from ui.state.formats.untrusted import require
from ui.state.formats.view_records import Receipt
from ui.state.log.actions import find_logged
from ui.state.log.costs import cost_change
from ui.state.sheets.changes import ledger_of, put_on_sheet, touch
from ui.state.sheets.reading import known_as, name_of
from ui.state.sheets.receiving import differences, digest_of
from ui.state.sheets.versions import replace_sheet
from ui.state.storage.actions import Change
from ui.state.storage.collections import SHEETS
from ui.state.storage.database import Place
from ui.state.storage.records import Records
from ui.state.table.copies import heard_on, is_playable, table_tag
from ui.state.table.editor import TableEditor, table_action
from ui.state.table.pending import pending_of, read_command
from ui.state.table.playing import key_of, new_brought, own_characters

_CONFIRM_AFTER = 20  # changes, which the GM repeats until then


def changed_sheets(records: Records | Change, table: Table) -> dict[str, str]:
    """By key, the digest of each sheet that is not as it was last reported."""
    digests = {key: digest_of(sheet) for key, sheet in brought_sheets(records, table).items()}
    brought = table["members"]["characters"]
    return {key: digest for key, digest in digests.items() if digest != brought[key]["reported"]}


def has_unconfirmed_sheets(records: Records, table: Table) -> bool:
    brought = table["members"]["characters"]
    return any(brought[key]["unconfirmed"] for key in brought_sheets(records, table))


@table_action
def report_sheets(table: TableEditor) -> None:
    """Each that has changed then goes with every message, until a view shows that the GM has it."""
    for key, digest in changed_sheets(table.change, table.record).items():
        table.members["characters"][key].update({"reported": digest, "unconfirmed": True})


def _note_heard(sheet: SheetRecord, table: Table, number: int) -> None:
    others = [pair for pair in sheet["heard"].items() if pair[0] != table_tag(table)]
    sheet["heard"] = dict([*others, (table_tag(table), number)][-MAX_TABLES_HEARD:])


def _pay_again(table: TableEditor, key: str, sheet_id: str) -> None:
    """The GM's copy lacks the cost of any roll that is still on its way."""
    change = table.change
    for pending in pending_of(table.record, table.members["seat"]):
        command = read_command(pending["command"])
        roll = command.rolls[0]["roll"] if isinstance(command, Rolls) else None
        entry = roll and roll["player"]["id"] == key and find_logged(change, roll)
        if entry and entry["origin"]["paid"]:
            made = cost_change(entry, entry["origin"]["paid"])
            put_on_sheet(change, sheet_id, Amendment(change=made, was=result_of()))


def _own_version(table: TableEditor, key: str, name: str) -> SheetRecord | None:
    """A sheet here that is not at the table, but seems to be the same character."""
    own = (s for s in table.change.all(SHEETS) if is_playable(table.record, s))
    others = [each for each in own if not key_of(table.record, each["id"])]
    return known_as([s for s in others if s["id"] == key or not s["example"]], key, name)


def _take_copy(table: TableEditor, key: str, copy: SheetRecord) -> None:
    """Only a sheet that was brought to this table is replaced, and it is kept as a version.

    Any other version of the character goes to the GM, who chooses between the two.
    """
    change, own = table.change, brought_sheets(table.change, table.record).get(key)
    check_sheet(copy)
    require(is_playable(table.record, copy), "That is not a character of this table’s game.")
    other = None if own else _own_version(table, key, name_of(copy))
    differs = bool(other and differences(other, copy))
    if sheet := own or other:
        sheet_id = sheet["id"]
        if not differs:
            cause = "Before the GM sent their version"
            replace_sheet(change, sheet_id, copy | {"revision": 0}, cause)
    else:
        is_taken = change.find(SHEETS, key) or change.records.text(Place(SHEETS.name, key))
        sheet_id = derived_id(change.id, key) if is_taken else key
        change.add(SHEETS, copy | {"id": sheet_id, "edited": change.time, "revision": 0})
    heard = heard_on(copy, table.record)
    change.edit(SHEETS, sheet_id, lambda stored: _note_heard(stored, table.record, heard))
    _pay_again(table, key, sheet_id)
    table.members["characters"][key] = new_brought(sheet_id) | {"doubted": differs}


def _apply(table: TableEditor, sheet_id: str, sent: SentChange) -> None:
    def apply(sheet: SheetRecord) -> None:
        if sent["n"] > heard_on(sheet, table.record):  # or another tab has been first
            ledger_of(sheet).put(sent["change"], sent["was"])
            _note_heard(sheet, table.record, sent["n"])
            touch(sheet, table.change.time)

    with table.change.unless_refused():
        check_amendment(sent["change"], sent["was"])
        table.change.edit(SHEETS, sheet_id, apply)


def take_news(table: TableEditor, news: CharacterNews) -> None:
    key, change = news["key"], table.change
    own = brought_sheets(change, table.record).get(key)
    if news["sheets"] and (not own or heard_on(own, table.record) < news["handed"]):
        with change.unless_refused():
            _take_copy(table, key, sheet_from(news["sheets"][0]))
    if not (own := brought_sheets(change, table.record).get(key)):
        return
    brought, heard = table.members["characters"][key], heard_on(own, table.record)
    brought["doubted"] |= heard < max(news["after"], news["handed"])  # it has lost changes
    for sent in () if brought["doubted"] else news["changes"]:
        if sent["n"] > heard:
            _apply(table, own["id"], sent)


def compare_with_copies(table: TableEditor, receipt: Receipt, news: list[CharacterNews]) -> None:
    """A sheet that agrees with the GM's copy is no news, whatever the GM has done to both."""
    piling_up = {each["key"] for each in news if len(each["changes"]) >= _CONFIRM_AFTER}
    for key, sheet in brought_sheets(table.change, table.record).items():
        brought, digest = table.members["characters"][key], digest_of(sheet)
        had_agreed = not brought["unconfirmed"]
        brought["unconfirmed"] = receipt["sheets"].get(key) != digest
        if key in piling_up or (had_agreed and brought["unconfirmed"]):
            brought["reported"] = ""  # so that it is sent, and says how far it has got
        elif not (brought["unconfirmed"] or (brought["doubted"] and not brought["reported"])):
            brought["reported"] = digest


def drop_those_taken_back(table: TableEditor) -> bool:
    """A character that the GM no longer has at this seat stays here as an ordinary sheet.

    Returns whether there was one.
    """
    kept, brought = {each.key for each in own_characters(table.record)}, table.members["characters"]
    taken_back = brought.keys() - kept
    for key in taken_back:
        del brought[key]
    return bool(taken_back)


def take_up_again(table: TableEditor, news: list[CharacterNews]) -> None:
    """Finds the sheet of a character that the GM believes this device has at the table.

    That happens where its player had changed character, unheard, just before an upgrade.
    """
    on_their_way = {each["key"] for each in news if each["handed"]}
    seat = table.record["view"]["seats"].get(table.members["seat"])
    for character in own_characters(table.record):
        is_settled = seat and character.key in seat["characters"].keys() - on_their_way
        if character.sheet or not is_settled:
            continue
        if sheet := _own_version(table, character.key, character.player["name"]):
            table.members["characters"][character.key] = new_brought(sheet["id"]) | {
                "doubted": True
            }
