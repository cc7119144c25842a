"""What the GM's device makes of a player's message."""

import hmac

from ui.state.channel.composing import IDENTITY_START
from ui.state.channel.messages import Arrival, CharacterReport, PrivatePayload, Roster
from ui.state.commands import Act, Play, PlayersCommand, Rolls, Sender, UseMove
from ui.state.formats.checks import risks_death
from ui.state.formats.events import Line
from ui.state.formats.records import Via
from ui.state.formats.table_records import MAX_SEATS, Pending
from ui.state.play.midfight import follow_own_refunds
from ui.state.play.submit import carry_out
from ui.state.sheets.wording import deed_text
from ui.state.storage.actions import Change, action
from ui.state.storage.collections import SHEETS, TABLES
from ui.state.table.editor import TableEditor
from ui.state.table.keys import roster_proof
from ui.state.table.pending import read_command
from ui.state.table.reading import note_read
from ui.state.table.reports import confirm_changes, take_sheet
from ui.state.table.seats import give_a_seat, seat_of


def _take_roster(table: TableEditor, roster: Roster) -> None:
    """One that this device gave out and has forgotten shows who has lost their seat since."""
    members = table.members
    proof = roster_proof(members["seed"], roster["stamp"], roster["seats"])
    if not hmac.compare_digest(proof.encode(), roster["proof"].encode("utf-8", "replace")):
        return
    table.skip_to(roster["stamp"])
    for key, seat in list(members["seats"].items()):
        is_later = seat["unconfirmed"] and roster["stamp"] > seat["key_version"]
        if is_later and roster["seats"].get(key) != seat["identity"][:IDENTITY_START]:
            del members["seats"][key]
            members["join_requests"].pop(seat["identity"], None)


def _take_join_request(table: TableEditor, arrival: Arrival, payload: PrivatePayload) -> None:
    identity, requests = arrival["sender"], table.members["join_requests"]
    is_stale = seat_of(table.record, identity) and arrival["term"] != table.members["term"]
    if not is_stale and (identity in requests or len(requests) < MAX_SEATS):
        for request in payload["join_requests"]:
            requests[identity] = request
            table.members["refused"].pop(identity, None)


def _take_report(change: Change, table_id: str, seat: str, report: CharacterReport) -> None:
    """One that is refused changes nothing."""
    with change.unless_refused(), TableEditor(change, table_id) as table:
        if played := table.members["seats"][seat]["characters"].get(report["key"]):
            for sheet in report["sheets"][:1]:
                take_sheet(table, seat, played, sheet, report["doubted"])
                follow_own_refunds(change, change.get(SHEETS, played["sheet"]))
            if not report["doubted"]:
                confirm_changes(table, played, report["heard"])


def _tell_of_failure(change: Change, table_id: str, seat: str, command: Act | UseMove) -> None:
    """Neither is in the log, so the player and the GM would otherwise never know."""
    damage = isinstance(command, UseMove) and command.damage and f"{command.damage} damage"
    what = deed_text(command.deed) if isinstance(command, Act) else damage
    with TableEditor(change, table_id) as table:
        player, detail = table.members["seats"][seat]["name"], f" ({what})" if what else ""
        text = f"{player}’s action{detail} did not count, since the fight had moved on."
        table.note(Line(kind="line", text=text), [seat])


def _came_before(report: CharacterReport, pending: Pending) -> bool:
    """Whether the sheet is as it was when this was done. Both are dated by the player's clock."""
    command = read_command(pending["command"])
    # The sheet has counted a death roll, which would then be judged as the next one.
    is_counted = isinstance(command, Rolls) and risks_death(command.rolls[0]["roll"])
    return not is_counted and any(each["edited"] <= pending["n"] for each in report["sheets"])


def _did(change: Change, sender: Sender, command: PlayersCommand) -> bool:
    with change.unless_refused():
        carry_out(change, sender, command)
        return True
    return False


def _carry_out(
    change: Change, table_id: str, key: str, pending: list[Pending], reports: list[CharacterReport]
) -> int:
    """Returns the number of the seat's latest command. One that is refused changes nothing."""
    heard = change.get(TABLES, table_id)["members"]["seats"][key]["heard"]
    untaken = list(reports)
    for each in pending:
        if each["n"] <= heard:
            continue
        heard, command = each["n"], read_command(each["command"])
        known = change.get(TABLES, table_id)["members"]["seats"][key]["characters"]
        sender = Sender(Via.TABLE, table_id, key, heard)
        for report in [report for report in untaken if _came_before(report, each)]:
            untaken.remove(report)
            _take_report(change, table_id, key, report)
        if command and not _did(change, sender, command) and isinstance(command, Act | UseMove):
            for report in reports:  # its move may be on a sheet that has changed again since
                _take_report(change, table_id, key, report)
            if not _did(change, sender, command):
                _tell_of_failure(change, table_id, key, command)
        if isinstance(command, Play) and command.character not in known:
            # Whatever a new character does next may need its numbers.
            for report in (each for each in reports if each["key"] == command.character):
                _take_report(change, table_id, key, report)
    return heard


def hear_player(change: Change, table_id: str, arrival: Arrival) -> None:
    """Their sheet is taken in after whatever they did before its last change."""
    with TableEditor(change, table_id) as table:
        for payload in arrival["payloads"]:
            for roster in payload["rosters"]:
                _take_roster(table, roster)
        key = seat_of(table.record, arrival["sender"])
        if not key or table.members["seats"][key]["unconfirmed"]:
            for payload in arrival["payloads"]:
                _take_join_request(table, arrival, payload)
            return
    reports = [report for payload in arrival["payloads"] for report in payload["reports"]]
    requests = (each for payload in arrival["payloads"] for each in payload["join_requests"])
    while_waiting = [each for request in requests for each in request["pending"]]
    for message in arrival["messages"]:
        heard = _carry_out(change, table_id, key, while_waiting + message["pending"], reports)
        with TableEditor(change, table_id) as table:
            seat = table.members["seats"][key]
            seat.update({"heard": heard, "seen": message["seen"], "heard_at": change.time})
            note_read(seat, message["read"])
            for payload in arrival["payloads"]:
                if not payload["join_requests"]:  # which they wrote before they had this seat
                    seat["key_version"] = payload["key_version"]
        for report in reports:
            _take_report(change, table_id, key, report)


@action
def let_in(change: Change, table_id: str, identity: str, role: str, key: str) -> None:
    """Gives a newcomer a seat, as `give_a_seat` does. What they did while waiting then counts."""
    with TableEditor(change, table_id) as table:
        request = table.members["join_requests"].get(identity)
        give_a_seat(table, identity, role, key)
    if request and request["pending"]:
        seat = seat_of(change.get(TABLES, table_id), identity)
        heard = _carry_out(change, table_id, seat, request["pending"], [])
        with TableEditor(change, table_id) as table:
            table.members["seats"][seat]["heard"] = heard
