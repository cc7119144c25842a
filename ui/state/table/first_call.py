"""A call that comes with the invitation, which a newcomer may answer before they are let in."""

from ui.state.calls.answering import steps_for
from ui.state.calls.players import as_named_in
from ui.state.formats.ids import derived_id
from ui.state.formats.records import Player
from ui.state.formats.shared import SharedCall, call_from
from ui.state.formats.table_records import NEWCOMER
from ui.state.formats.view_records import CharacterView, SeatView, View
from ui.state.sheets.looks import as_told, sheet_look
from ui.state.sheets.reading import name_of
from ui.state.storage.collections import SHEETS
from ui.state.table.characters import add_blank_character
from ui.state.table.editor import TableEditor
from ui.state.table.playing import new_brought


def _own_part(shared: SharedCall, player: Player) -> SharedCall:
    call = call_from(shared)
    places = steps_for(call, as_named_in(call, player))
    return shared | {"steps": [shared["steps"][place] | {"roller": player} for place in places]}


def _character(table: TableEditor) -> tuple[str, CharacterView]:
    """The one that they bring or, with none, a blank one to keep the numbers that they give."""
    members, change = table.members, table.change
    brought = (change.find(SHEETS, each["sheet"]) for each in members["characters"].values())
    if not (sheet := next(filter(None, brought), None)):
        key = add_blank_character(table, derived_id(change.id), members["name"])
        members["characters"], sheet = {key: new_brought(key)}, change.get(SHEETS, key)
    return sheet["id"], CharacterView(
        player=Player(id=sheet["id"], name=name_of(sheet)),
        look=as_told(sheet_look(sheet)),
        playing=True,
        run_by_gm=False,
        choosing=False,
        unnamed=[],
    )


def take_first_call(table: TableEditor, view: View) -> None:
    """Their device shows the table as if they had its only seat."""
    if table.members["seat"] != NEWCOMER or not view["calls"]:
        return
    key, character = _character(table)
    seat = SeatView(identity="", name=table.members["name"], hour=0, characters={key: character})
    own = (_own_part(each, character["player"]) for each in view["calls"])
    calls = [each for each in own if each["steps"]]
    table.record["view"] = view | {"seats": {NEWCOMER: seat}, "calls": calls, "words": []}
    table.record["called_at"] = table.change.time
