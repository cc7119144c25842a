"""The characters at a table: which seat plays each, whom a call is for, and who is told of it."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.wording import same_name
from ui.state.calls.players import asked_as, only_roller
from ui.state.formats.records import Call, Player, SheetRecord
from ui.state.formats.table_records import GM, Played, Table
from ui.state.formats.view_records import HOUR_MS, CharacterView, SeatView
from ui.state.open_table import seated_table
from ui.state.sheets.looks import as_told, sheet_look
from ui.state.sheets.reading import is_dead, name_at_table
from ui.state.storage.actions import Change
from ui.state.storage.collections import SHEETS
from ui.state.storage.preferences import Preferences
from ui.state.storage.records import Records


class SeatedCharacter(NamedTuple):
    """A character that a seat plays or has played, as the GM's device has it."""

    seat: str
    key: str
    played: Played
    sheet: SheetRecord
    player: Player

    @property
    def is_on_a_phone(self) -> bool:
        """Whether its player is asked for its rolls."""
        return self.played["playing"] and not self.sheet["run_by_gm"]


def seated_characters(
    records: Records | Change, table: Table, seat: str = ""
) -> list[SeatedCharacter]:
    """Everyone's, or only this seat's."""
    return [
        SeatedCharacter(
            seat_id, key, played, sheet, Player(id=sheet["id"], name=name_at_table(records, sheet))
        )
        for seat_id, each in table["members"]["seats"].items()
        if seat in ("", seat_id)
        for key, played in each["characters"].items()
        if (sheet := records.find(SHEETS, played["sheet"]))
    ]


def in_play(records: Records | Change, table: Table) -> list[SeatedCharacter]:
    """Those that have not been put aside."""
    return [each for each in seated_characters(records, table) if each.played["playing"]]


def characters_on_phones(preferences: Preferences, records: Records, game_id: str) -> set[str]:
    """The ids of those whose players roll for themselves."""
    table = seated_table(preferences, records, game_id)
    return {
        each.sheet["id"]
        for each in (in_play(records, table) if table else ())
        if each.is_on_a_phone
    }


def player_in(cast: Sequence[SeatedCharacter], who: SeatedCharacter, call: Call) -> Player:
    """Who this one of the table's characters is in a call."""
    others = {each.sheet["id"] for each in cast} - {who.sheet["id"]}
    return asked_as(call, who.player, others)


def is_called(who: SeatedCharacter, call: Call) -> bool:
    """Whether a call that is for everyone is for them."""
    return call["id"] not in who.played["excused"] and not is_dead(who.sheet)


def seats_named(records: Records, table: Table, player: Player) -> list[str]:
    """The seat that plays them: by id, or else by name."""
    cast = seated_characters(records, table)
    own = [each.seat for each in cast if each.sheet["id"] == player["id"]]
    return own or [each.seat for each in cast if same_name(each.player["name"], player["name"])]


def characters_called(
    records: Records | Change, table: Table, call: Call, player: Player
) -> list[SeatedCharacter]:
    """The table's character that a call knows as this player, if there is one."""
    cast = seated_characters(records, table)
    return [each for each in cast if player_in(cast, each, call)["id"] == player["id"]]


def told_of(records: Records | Change, table: Table, call: Call) -> list[str]:
    """A call for one character, and all that follows, is its seat's alone. Empty for all."""
    if not (player := only_roller(call)):
        return []
    return [each.seat for each in characters_called(records, table, call, player)] or [GM]


def seat_view(records: Records | Change, table: Table, seat_id: str) -> SeatView:
    """A seat as everyone at the table may know it."""
    seat = table["members"]["seats"][seat_id]
    characters = {
        each.key: CharacterView(
            player=each.player,
            look=as_told(sheet_look(each.sheet)),
            playing=each.played["playing"],
            run_by_gm=each.sheet["run_by_gm"],
            choosing=bool(each.played["offered"]),
            unnamed=[],
        )
        for each in seated_characters(records, table, seat_id)
    }
    hour = seat["heard_at"] // HOUR_MS
    return SeatView(identity=seat["identity"], name=seat["name"], hour=hour, characters=characters)
