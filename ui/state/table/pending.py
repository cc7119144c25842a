"""A player's commands on their way to the GM: their text, and how things look meanwhile."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from rules.errors import RollError
from rules.fields import MAX_TEXT
from ui.state.commands import Act, Declare, Pass, PlayersCommand, Propose, Rolls, UseMove
from ui.state.formats.checks import check_roll
from ui.state.formats.fight_records import Deed, check_deed
from ui.state.formats.ids import derived_id
from ui.state.formats.records import Player, RollRecord, Via, no_origin
from ui.state.formats.shapes import MAX_STRING, conform, pack
from ui.state.formats.shared import SharedRoll, roll_from, roll_to_share
from ui.state.formats.table_records import GM, Pending, Table
from ui.state.formats.untrusted import Refused, read_json, write_json
from ui.state.formats.view_records import MAX_FEED, FeedItem, FightView, ItemKind, Receipt, View

NO_RECEIPT = Receipt(stamp=0, command=0, rolls=0, report=0)


def write_command(command: PlayersCommand) -> str:
    """A `Rolls` holds one roll here."""
    match command:
        case Rolls(rolls, foe, number):
            text = write_json(
                ["roll", number, pack(roll_to_share(rolls[0]["roll"]), SharedRoll), foe]
            )
        case Declare():
            text = write_json(["speed", *command])
        case Pass():
            text = write_json(["pass", *command])
        case Act():
            text = write_json(["act", *command])
        case Propose():
            text = write_json(["propose", *command])
        case UseMove():
            text = write_json(["attack", *command])
    if len(text) > MAX_STRING:
        raise Refused("That roll is too large to send to the table.")
    return text


@lru_cache(maxsize=2 * MAX_FEED)
def read_command(text: str) -> PlayersCommand | None:
    """None for anything that is not understood."""
    try:
        match read_json(text):
            case ["roll", int(number), data, str(foe)] if 0 <= number < 10**9:
                check_roll(roll := roll_from(conform(data, SharedRoll, packed=True)))
                return Rolls([{"roll": roll, "origin": no_origin(Via.TABLE)}], foe, number)
            case ["speed", int(number), str(speed)]:
                return Declare(number, speed)
            case ["pass", str(ticket), bool(passed)]:
                return Pass(ticket, passed)
            case ["act", str(fight), targets, data]:
                check_deed(deed := conform(data, Deed))
                return Act(fight, conform(targets, list[str]), deed)
            case ["propose", str(ticket), picks, str(how)] if len(how) <= MAX_TEXT:
                return Propose(ticket, conform(picks, dict[str, str]), how)
            case ["attack", str(move), str(damage), foes] if len(damage) <= MAX_TEXT:
                return UseMove(move, damage, conform(foes, list[str]))
    except (Refused, RollError):
        pass
    return None


def as_the_seats(player: Player, roll: RollRecord) -> RollRecord:
    """Whatever it claims, it is this player's and unruled. One from another sheet says so."""
    if roll["player"]["id"] and not roll["request"]:
        name = f"{roll['player']['name'][:25]} ({player['name'][:30]})"
        player = {"id": derived_id(player["id"], roll["player"]["id"]), "name": name}
    return {**roll, "player": player, "rulings": {}}


def for_the_feed(roll: RollRecord) -> SharedRoll:
    """Without what only the GM's device has a use for, since every view repeats the feed."""
    return roll_to_share({**roll, "request": "", "costs": {}, "revision": 0})


def pending_of(table: Table, seat: str) -> list[Pending]:
    """The earliest first."""
    own = (each for each in table["channel"]["pending"].values() if each["seat"] == seat)
    return sorted(own, key=lambda each: each["n"])


def _without_step(view: View, seat: str, ticket: str) -> View:
    own = view["seats"][seat]["player"]["id"]
    calls = [
        call | {"steps": steps}
        for call in view["calls"]
        if (steps := [s for s in call["steps"] if (s["id"], s["roller"]["id"]) != (ticket, own)])
    ]
    return view | {
        "calls": calls,
        "passed": [each for each in view["passed"] if each != ticket],
        "proposed": [each for each in view["proposed"] if each != ticket],
    }


def _with_fighter(view: View, seat: str, fight_id: str, change: Any) -> View:
    fights: list[FightView] = [
        fight | {"party": fight["party"] | {seat: fight["party"][seat] | change}}
        if fight["id"] == fight_id and seat in fight["party"]
        else fight
        for fight in view["fights"]
    ]
    return view | {"fights": fights}


def _with_turn_taken(view: View, seat: str, foe: str) -> View:
    return _with_fighter(view, seat, foe.partition(".")[0], {"due": False})


def _with_command(view: View, pending: Pending) -> View:
    seat = pending["seat"]
    item = FeedItem(
        key=f"{seat}.{pending['n']}",
        kind=ItemKind.PASS,
        seat=seat,
        step=0,
        number=0,
        rolls=[],
        lines=[],
        only_for=[seat] * pending["private"],
    )
    match read_command(pending["command"]):
        case Rolls(rolls, foe, number):
            view = _with_turn_taken(view, seat, foe)
            roll = as_the_seats(view["seats"][seat]["player"], rolls[0]["roll"])
            item.update({"kind": ItemKind.ROLL, "number": number, "rolls": [for_the_feed(roll)]})
            return _without_step(view, seat, roll["request"]) | {"feed": [*view["feed"], item]}
        case Pass(ticket, passed):
            others = {*view["passed"]} - {ticket}
            feed = [*view["feed"], *[item] * passed]
            return view | {"passed": sorted([*others, *[ticket] * passed]), "feed": feed}
        case Propose(ticket):
            return view | {"proposed": sorted({*view["proposed"], ticket})}
        case Declare(number, speed):
            for fight in view["fights"]:
                if fight["declaring"] and fight["round"] == number:
                    return _with_fighter(view, seat, fight["id"], {"speed": speed})
        case UseMove(_, _, [foe, *_]):
            return _with_turn_taken(view, seat, foe)
    return view


def with_commands(view: View, pending: Iterable[Pending]) -> View:
    """The GM's view as it should be once these are taken in. Every device orders them alike."""
    for each in sorted(pending, key=lambda each: (each["order"], each["seat"], each["n"])):
        if each["seat"] in view["seats"]:
            view = _with_command(view, each)
    return view | {"feed": view["feed"][-MAX_FEED:]}


def players_view(table: Table) -> View:
    """What a player's device shows."""
    return with_commands(table["view"], table["channel"]["pending"].values())


def as_seen(view: View) -> object:
    """Without the bookkeeping, which alone is no reason to send."""
    feed = [item | {"step": 0} for item in view["feed"] if item["only_for"] != [GM]]
    return view["seats"], view["calls"], view["passed"], view["proposed"], view["fights"], feed


def wanted_of_players(view: View) -> set[tuple[str, str]]:
    """What each seat is waited for: a roll, its turn or its choice of turn."""
    seats = {seat["player"]["id"]: key for key, seat in view["seats"].items()}
    steps = (step for call in view["calls"] for step in call["steps"])
    return {(seats[s["roller"]["id"]], s["id"]) for s in steps if s["id"] not in view["passed"]} | {
        (seat, f"{fight['round']} {fight['phase']}")
        for fight in view["fights"]
        for seat, own in fight["party"].items()
        if own["due"] or fight["declaring"]
    }
