"""Who at a table a call is for, and who is told of it."""

from rules.wording import same_name
from ui.state.calls.players import asked_as, is_for, named_in, rollers_of
from ui.state.formats.records import Call, Player, Step
from ui.state.formats.table_records import GM, Seat, Table


def player_at(seat: Seat) -> Player:
    return {"id": seat["sheet"], "name": seat["name"]}


def player_in(table: Table, seat: str, call: Call) -> Player:
    """Who this seat's player is in a call."""
    seats = table["members"]["seats"]
    others = {each["sheet"] for key, each in seats.items() if key != seat}
    return asked_as(call, player_at(seats[seat]), others)


def roller_for(table: Table, seat: str, call: Call, step: Step) -> Player | None:
    """The same, if the step is for them."""
    return player if is_for(call, step, player := player_in(table, seat, call)) else None


def seats_named(table: Table, player: Player) -> list[str]:
    """The seat that plays them: by id, or else by name."""
    seats = table["members"]["seats"].items()
    own = [key for key, seat in seats if seat["sheet"] == player["id"]]
    return own or [key for key, seat in seats if same_name(seat["name"], player["name"])]


def seats_of(table: Table, call: Call, player: Player) -> list[str]:
    seats = table["members"]["seats"]
    return [key for key in seats if player_in(table, key, call)["id"] == player["id"]]


def told_of(table: Table, call: Call) -> list[str]:
    """A call for one player, and all that comes of it, is theirs alone. Empty for everyone."""
    named = named_in(call)
    if len(named) != 1 or not all(rollers_of(call, step) for step in call["steps"]):
        return []
    return seats_of(table, call, named[0]) or [GM]
