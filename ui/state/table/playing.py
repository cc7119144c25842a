"""What a player does at a table, and what their device makes of the GM's letter."""

from rules.binding import Option
from rules.kind import Kind
from ui.state.calls.answering import steps_for
from ui.state.calls.players import as_named_in
from ui.state.fights.asking import is_a_fights
from ui.state.formats.ids import derived_id
from ui.state.formats.records import Player, SheetRecord, nobody
from ui.state.formats.shapes import pack
from ui.state.formats.shared import SharedCall, SharedSheet, SharedStep, call_from, sheet_from
from ui.state.formats.table_records import GM, FeedItem, Standing, Table, View
from ui.state.formats.untrusted import Refused, write_json
from ui.state.log.actions import write_to_log
from ui.state.rolling.prepared import Asked
from ui.state.rolling.throwing import NewRoll
from ui.state.sheets.actions import adjust_vitals
from ui.state.storage.collections import SHEETS
from ui.state.table.events import (
    CHANGED,
    Declared,
    Passed,
    RollEvent,
    Threat,
    read_event,
    write_event,
)
from ui.state.table.ledger import Ledger, at_table, feed
from ui.state.table.letters import Arrival, Aside, Letter

_MOST_ANSWERED = 200


def own_player(table: Table) -> Player | None:
    seat = table["view"]["seats"].get(table["seat"])
    return seat["player"] if seat else None


def fingerprint(sheet: SheetRecord | None) -> str:
    return derived_id(write_json(pack({**sheet, "edited": 0}, SharedSheet))) if sheet else ""


def asked_of(table: Table) -> list[tuple[Asked, Player]]:
    """The rolls that this player owes, a fight's first, each with who they are in its call."""
    own = own_player(table)
    calls = sorted(table["view"]["calls"], key=lambda call: not is_a_fights(call["id"]))
    return [
        (Asked(call, place), player)
        for call in map(call_from, calls if own else ())
        for player in [as_named_in(call, own or {"id": "", "name": ""})]
        for place in steps_for(call, player)
        if f"{call['id']}/{place}" not in table["answered"]
    ]


def attack_asked(kind: Kind, barred: list[str]) -> Asked:
    """The foe's number stays with the GM, whose device judges the roll."""
    fields = {field.name: "" for field in kind.fields if field.name in barred}
    step: SharedStep = {
        "kind": kind.id,
        "fields": fields,
        "allowed": {},
        "roller": nobody(),
        "secret": True,
    }
    call: SharedCall = {
        "id": "",
        "stake": "",
        "players": [],
        "steps": [step],
        "tally": 0,
        "settings": {},
    }
    return Asked(call_from(call), 0)


def last_picks(table: Table, kind: Kind) -> dict[str, Option]:
    """Such as the weapon that this player used last."""
    own = (read_event(each["event"]) for each in feed(table) if each["seat"] == table["seat"])
    rolls = (each.roll for each in own if isinstance(each, RollEvent))
    picks = next((roll["picks"] for roll in rolls if roll["kind"] == kind.id), {})
    return {key: Option(name) for key, name in picks.items()}


def _settle_call(table: Table, call_id: str, place: int) -> None:
    table["answered"] = [*table["answered"], f"{call_id}/{place}"][-_MOST_ANSWERED:]


@at_table
def roll_at_table(ledger: Ledger, throws: list[NewRoll], foe: str) -> None:
    """Logging, numbering and queueing are one change, so no roll is seen and not sent."""
    table = ledger.table
    write_to_log(ledger.change, throws)
    for roll in (each["roll"] for each in throws):
        table["rolls"] += 1
        ledger.queue(write_event(RollEvent(table["rolls"], roll, foe)))
        if roll["call"]:
            _settle_call(table, roll["call"], roll["step"])


@at_table
def pass_on_call(ledger: Ledger, call_id: str, place: int) -> None:
    _settle_call(ledger.table, call_id, place)
    ledger.queue(write_event(Passed(call_id, place)))


@at_table
def take_up_call(ledger: Ledger, call_id: str, place: int) -> None:
    table = ledger.table
    table["answered"] = [each for each in table["answered"] if each != f"{call_id}/{place}"]


@at_table
def declare_speed(ledger: Ledger, speed: str) -> None:
    ledger.queue(write_event(Declared(speed)))
    for fight in ledger.table["view"]["fights"]:
        if own := fight["party"].get(ledger.table["seat"]):
            own["speed"] = speed  # until the GM's word comes


@at_table
def threaten(ledger: Ledger, move: str, damage: str, foes: list[str]) -> None:
    if not foes:
        raise Refused("Choose whom it is against.")
    ledger.queue(write_event(Threat(move, damage, tuple(foes))))


@at_table
def play_sheet(ledger: Ledger, sheet_id: str) -> None:
    ledger.table["sheet"] = sheet_id


@at_table
def report_sheet(ledger: Ledger) -> None:
    table = ledger.table
    table["reported"] = fingerprint(ledger.change.find(SHEETS, table["sheet"]))
    table["acknowledged"] = table["applied"]
    ledger.queue(CHANGED)


def _take_dues(ledger: Ledger, aside: Aside) -> None:
    """The GM has done the same to their copy, so this alone is no news to send back."""
    change, table = ledger.change, ledger.table
    own = change.find(SHEETS, table["sheet"])
    if own and aside["sheets"] and aside["applied"] > table["applied"]:
        handed_back: SheetRecord = {**sheet_from(aside["sheets"][0]), "id": own["id"]}
        change.edit(SHEETS, own["id"], lambda stored: stored.update(handed_back))
        table.update({"applied": aside["applied"], "reported": ""})
    in_step = fingerprint(change.find(SHEETS, table["sheet"])) == table["reported"]
    for due in aside["dues"]:
        if due["n"] > table["applied"]:
            table["applied"] = due["n"]
            if own:
                adjust_vitals(change, own["id"], due["amounts"], str(due["n"]), past_full=True)
    if in_step:
        table["reported"] = fingerprint(change.find(SHEETS, table["sheet"]))


def _take_view(ledger: Ledger, view: View, identity: str) -> None:
    table = ledger.table
    seat = next((key for key, each in view["seats"].items() if each["identity"] == identity), "")
    if seat:
        if seat != table["seat"]:
            table.update({"outbox": {}, "last": 0, "rolls": 0, "reported": "", "heard": {}})
        table.update({"view": view, "seat": seat, "standing": Standing.SEATED})
        ledger.keep_seats(view["seats"])


def _take_snapshot(ledger: Ledger, letter: Letter, items: list[FeedItem]) -> None:
    """The GM's feed stands, with whatever this device has that the GM has yet to hear."""
    table, theirs = ledger.table, letter["have"]
    table["feed"] = {
        k: it for k, it in table["feed"].items() if it["n"] > theirs.get(it["seat"], 0)
    }
    ledger.show(items)
    for seat, upto in theirs.items():
        ledger.witness(upto)
        if seat != table["seat"]:
            ledger.reach(seat, upto)
            ledger.heard(seat)["rumoured"] = 0
    own = (read_event(each["event"]) for each in items if each["seat"] == table["seat"])
    table["rolls"] = max([table["rolls"], *(e.number for e in own if isinstance(e, RollEvent))])


def hear_gm(ledger: Ledger, arrival: Arrival, identity: str, is_latest: bool) -> None:
    table = ledger.table
    for aside in arrival["asides"]:
        if aside["turned_away"] and is_latest:
            table.update({"standing": Standing.TURNED_AWAY, "key": "", "key_version": 0})
        is_newer = arrival["key_version"] > table["key_version"]
        if aside["key"] and arrival["letters"] and is_newer and (is_latest or table["key"]):
            table.update({"key": aside["key"], "key_version": arrival["key_version"]})
    for letter in arrival["letters"] if table["key"] else ():
        if letter["views"] and arrival["stamp"] > table["view_stamp"]:
            table["view_stamp"] = arrival["stamp"]
            _take_view(ledger, letter["views"][0], identity)
        if table["standing"] != Standing.SEATED:
            return
        for aside in arrival["asides"]:
            _take_dues(ledger, aside)
        for item in letter["items"]:
            ledger.take(GM, item)
        if letter["feeds"] and is_latest:
            _take_snapshot(ledger, letter, letter["feeds"][0])
        ledger.forget_sent(letter["have"].get(table["seat"], 0))
