"""What a seated player is asked for, and how their commands join the queue for the GM."""

from typing import NamedTuple

from rules.binding import Option
from rules.kind import Kind
from ui.state.commands import Pass, PlayersCommand, Propose, Rolls
from ui.state.formats.records import Player, RollRecord, Step, no_origin, nobody
from ui.state.formats.shared import call_from
from ui.state.formats.table_records import Table
from ui.state.formats.view_records import View
from ui.state.requests import group_of
from ui.state.rolling.prepared import Asked
from ui.state.table.editor import TableEditor, table_action
from ui.state.table.pending import pending_of, players_view, write_command

MAX_PENDING = 500


class Owed(NamedTuple):
    asked: Asked
    stake: str
    may_propose: bool
    has_proposed: bool


def own_player(table: Table) -> Player | None:
    seat = table["view"]["seats"].get(table["members"]["seat"])
    return seat["player"] if seat else None


def owed_by(table: Table) -> list[Owed]:
    """The rolls that this player is asked for and has not passed on, a fight's first."""
    view, own = players_view(table), own_player(table)
    theirs = (call for call in view["calls"] if call["steps"][0]["roller"] == own)
    fights = {fight["id"] for fight in view["fights"]}
    return [
        Owed(
            Asked(step, call["settings"]),
            call["stake"],
            bool(step["allowed"]) and call["id"] not in fights,
            step["id"] in view["proposed"],
        )
        for call in map(call_from, theirs)
        for step in call["steps"]
        if step["id"] not in view["passed"]
    ]


def attack_asked(kind: Kind, forbidden: list[str]) -> Asked:
    """The foe's number stays with the GM, whose device judges the roll."""
    fields = {field.name: "" for field in kind.fields if field.name in forbidden}
    step = Step(
        id="", kind=kind.id, fields=fields, allowed={}, roller=nobody(), secret=True, target_ids=[]
    )
    return Asked(step, {})


def last_picks(view: View, seat: str, kind: Kind) -> dict[str, Option]:
    """Such as the weapon that this player used last."""
    rolls = (
        roll for item in reversed(view["feed"]) if item["seat"] == seat for roll in item["rolls"]
    )
    picks = next((roll["picks"] for roll in rolls if roll["kind"] == kind.id), {})
    return {key: Option(name) for key, name in picks.items()}


def _is_private(table: Table, command: PlayersCommand) -> bool:
    match command:
        case Rolls([new, *_]):
            return group_of(new["roll"]["request"]) in table["view"]["private"]
        case Pass(ticket) | Propose(ticket):
            return group_of(ticket) in table["view"]["private"]
    return False


def queue(table: TableEditor, command: PlayersCommand) -> None:
    seat, pending, n = table.members["seat"], table.channel["pending"], table.next_number()
    order = max((each["order"] for each in pending.values()), default=0) + 1
    pending[f"{seat}.{n}"] = {
        "seat": seat,
        "n": n,
        "order": order,
        "command": write_command(command),
        "private": _is_private(table.record, command),
    }
    for oldest in pending_of(table.record, seat)[:-MAX_PENDING]:
        del pending[f"{seat}.{oldest['n']}"]


def queue_roll(table: TableEditor, roll: RollRecord, foe: str) -> None:
    """It names its roller only if that is not the seat's own character."""
    own = (table.members["sheet"], (own_player(table.record) or nobody())["id"])
    if roll["request"] or roll["player"]["id"] in own:
        roll = {**roll, "player": nobody()}
    command = Rolls([{"roll": roll, "origin": no_origin()}], foe)
    if not _is_private(table.record, command):  # or its number would be missed by the others
        table.channel["rolls"] += 1
        command = command._replace(number=table.channel["rolls"])
    queue(table, command)


@table_action
def play_sheet(table: TableEditor, sheet_id: str) -> None:
    table.members["sheet"] = sheet_id
