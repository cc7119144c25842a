"""What the GM does at a table, and what the GM's device makes of a player's letter."""

from rules.fields import MAX_NAME
from rules.sheets import Sheet
from rules.wording import same_name
from ui.state.calls.actions import put_on_board
from ui.state.calls.players import as_named_in, is_for
from ui.state.calls.wording import call_text
from ui.state.fights.harm import declare
from ui.state.fights.hearing import ask_for, take_roll, take_threat
from ui.state.fights.reading import fight_under_way
from ui.state.fights.scene import Scene
from ui.state.fights.story import latest_steps
from ui.state.formats.ids import derived_id
from ui.state.formats.records import Player, RollRecord, SheetRecord, Source, no_origin
from ui.state.formats.shared import SharedSheet, sheet_from
from ui.state.formats.table_records import MAX_SEATS, Knock, Seat, Table, View
from ui.state.formats.untrusted import Refused
from ui.state.games import games_with_sheets
from ui.state.log.actions import write_to_log
from ui.state.sheets.actions import add_sheet, adjust_vitals
from ui.state.sheets.reading import known_vitals, name_of
from ui.state.storage.collections import CALLS, LOG, SHEETS
from ui.state.table.events import (
    CHANGED,
    Declared,
    Event,
    RollEvent,
    Threat,
    Words,
    read_event,
    write_event,
)
from ui.state.table.ledger import Ledger, at_table, rolls_in_feed
from ui.state.table.letters import MAX_DUES, Arrival, Letter

_OPEN_CALLS = 6
_NIGHT_MS = 12 * 3_600_000  # a call that is older must not stand in front of a new one


def seat_of(table: Table, identity: str) -> str:
    return next((key for key, seat in table["seats"].items() if seat["identity"] == identity), "")


def player_at(seat: Seat) -> Player:
    return {"id": seat["sheet"], "name": seat["name"]}


def unsettled(seat: Seat, copy: SheetRecord | None) -> dict[str, int]:
    """What the GM has done to the copy's vitals, by any means, that no due carries yet."""
    was, now = seat["vitals"], known_vitals(copy)
    changed = {key: n - was.get(key, 0) for key, n in now.items() if n != was.get(key)}
    return changed if len(seat["dues"]) < MAX_DUES else {}


def _settle(ledger: Ledger, seat: Seat) -> None:
    copy = ledger.change.find(SHEETS, seat["sheet"])
    if amounts := unsettled(seat, copy):
        seat["dues"].append({"n": ledger.tick(), "amounts": amounts})
        seat["vitals"] = known_vitals(copy)
        ledger.queue(CHANGED)


def _unique_name(table: Table, wanted: str, own: str) -> str:
    """So that nobody can pass for another by name."""
    taken = [seat["name"] for key, seat in table["seats"].items() if key != own]
    stem = wanted.strip() or "Player"
    names = [stem, *(f"{stem[: MAX_NAME - 3]} {n}" for n in range(2, MAX_SEATS + 2))]
    return next(name for name in names if not any(same_name(name, other) for other in taken))


def _new_seat(ledger: Ledger, key: str, knock: Knock) -> Seat:
    """The GM's copy of their sheet is used if there is one, such as from an earlier link."""
    change, table = ledger.change, ledger.table
    game, copy = table["invitation"]["game"], change.find(SHEETS, knock["sheet"])
    claimed = any(seat["sheet"] == knock["sheet"] for seat in table["seats"].values())
    name = _unique_name(table, knock["name"], key)
    if claimed or not copy or copy["creature"] or copy["game"] != game:
        copy = None
        if any(each.id == game for each in games_with_sheets()):
            add_sheet(change, key, game, Sheet({}, name, partial=True))
    return {
        "identity": "",
        "name": name,
        "sheet": copy["id"] if copy else key,
        "own_sheet": "",
        "key_version": 0,
        "report": 0,
        "vitals": known_vitals(copy or change.find(SHEETS, key)),
        "dues": [],
        "hand_back": 0,
    }


def _change_key(ledger: Ledger, key: str) -> None:
    ledger.table.update({"key": key, "key_version": ledger.tick()})
    ledger.queue(CHANGED)


@at_table
def let_in(ledger: Ledger, identity: str, old_seat: str, key: str) -> None:
    """The table changes to `key`, which opens nothing that was sent before."""
    table = ledger.table
    if not (knock := table["knocks"].pop(identity, None)):
        return
    if seat := table["seats"].get(old_seat):
        hand_back = 0 if knock["has_numbers"] else ledger.tick()
        seat.update({"dues": [], "report": 0, "hand_back": hand_back})
        seat["vitals"] = known_vitals(ledger.change.find(SHEETS, seat["sheet"]))
    elif len(table["seats"]) >= MAX_SEATS:
        raise Refused(f"A table seats {MAX_SEATS} players. Remove one first.")
    else:
        seat = table["seats"][ledger.change.id] = _new_seat(ledger, ledger.change.id, knock)
    _change_key(ledger, key)
    seat.update({"identity": identity, "own_sheet": knock["sheet"], "key_version": 0})


@at_table
def turn_away(ledger: Ledger, identity: str) -> None:
    ledger.table["knocks"].pop(identity, None)


@at_table
def remove_player(ledger: Ledger, seat: str, key: str) -> None:
    if ledger.table["seats"].pop(seat, None):
        ledger.keep_seats(ledger.table["seats"])
        _change_key(ledger, key)


@at_table
def change_key(ledger: Ledger, key: str, newer_than: int) -> None:
    ledger.witness(newer_than)
    _change_key(ledger, key)


def _has_called_tonight(ledger: Ledger) -> bool:
    items, since = ledger.table["feed"].values(), ledger.change.time - _NIGHT_MS
    events = (read_event(each["event"]) for each in items if each["n"] > since)
    return any(isinstance(each, Words) and each.is_call for each in events)


@at_table
def call_at_table(ledger: Ledger, call_id: str) -> None:
    call, calls = ledger.change.get(CALLS, call_id), ledger.table["calls"]
    ledger.change.edit(CALLS, call_id, lambda stored: stored.update({"sent": True}))
    if call_id not in calls:
        calls = calls if _has_called_tonight(ledger) else []
        ledger.table["calls"] = [*calls, call_id][-_OPEN_CALLS:]
        ledger.queue(write_event(Words(call_text(call), is_call=True)))


@at_table
def tell_table(ledger: Ledger, text: str) -> None:
    ledger.queue(write_event(Words(text)))


@at_table
def tell_blows(ledger: Ledger, entry_ids: list[str]) -> None:
    """What came of the GM's dice in the fight. Faces and totals would give a foe's bonus away."""
    records, table = ledger.change.records, ledger.table
    fight, known = fight_under_way(records, table["invitation"]["game"]), rolls_in_feed(table)
    lines = [
        f"{line.removesuffix('.')} ({each['what']})."
        for step in (latest_steps(records, fight["id"], 1) if fight else ())
        for each in records.each(LOG, entry_ids)
        if each["roll"]["id"] not in known and (line := step["rolls"].get(each["roll"]["id"]))
    ]
    if lines:
        ledger.queue(write_event(Words("\n".join(lines))))


@at_table
def show_roll(ledger: Ledger, roll: RollRecord) -> None:
    ledger.queue(write_event(RollEvent(0, roll)))


@at_table
def publish(ledger: Ledger, view: View) -> None:
    for seat in ledger.table["seats"].values():
        _settle(ledger, seat)
    if view != ledger.table["view"]:
        ledger.table["view"] = view
        ledger.queue(CHANGED)


def _take_sheet(ledger: Ledger, key: str, shared: SharedSheet, applied: int) -> None:
    """The player's word, and on top of it whatever they had not yet heard of."""
    change, table = ledger.change, ledger.table
    seat, sheet = table["seats"][key], sheet_from(shared)
    if sheet["creature"] or sheet["game"] != table["invitation"]["game"]:
        return
    _settle(ledger, seat)
    seat.update({"own_sheet": sheet["id"], "name": _unique_name(table, name_of(sheet), key)})
    copy: SheetRecord = {**sheet, "id": seat["sheet"], "name": seat["name"]}
    change.add(SHEETS, copy)
    change.edit(SHEETS, seat["sheet"], lambda stored: stored.update(copy))
    seat.update({"dues": [due for due in seat["dues"] if due["n"] > applied], "hand_back": 0})
    for due in seat["dues"]:
        adjust_vitals(change, seat["sheet"], due["amounts"], str(due["n"]), past_full=True)
    seat["vitals"] = known_vitals(change.get(SHEETS, seat["sheet"]))


def _as_the_seats(seat: Seat, roll: RollRecord) -> RollRecord:
    """Whatever it claims, it is this seat's. One made from another sheet says so."""
    player = player_at(seat)
    if not roll["call"] and roll["player"]["id"] not in ("", seat["sheet"], seat["own_sheet"]):
        name = f"{roll['player']['name'][:25]} ({seat['name'][:30]})"
        player = {"id": derived_id(seat["sheet"], roll["player"]["id"]), "name": name}
    source = Source.SHARED if roll["source"] == Source.APP else roll["source"]
    return {**roll, "player": player, "rulings": {}, "source": source}


def _answer(ledger: Ledger, roll: RollRecord) -> None:
    call = ledger.change.find(CALLS, roll["call"])
    if not call or roll["step"] >= len(call["steps"]):
        return
    named = as_named_in(call, roll["player"])
    others = {seat["sheet"] for seat in ledger.table["seats"].values()} - {roll["player"]["id"]}
    if named["id"] not in others and is_for(call, call["steps"][roll["step"]], named):
        put_on_board(ledger.change, [roll])


def _in_the_fight(ledger: Ledger, seat: Seat, event: Event, salt: str) -> None:
    fight = fight_under_way(ledger.change.records, ledger.table["invitation"]["game"])
    if not fight:
        return
    scene = Scene(ledger.change, fight["id"], salt)
    own = next((each for each in scene.everyone() if each.player["id"] == seat["sheet"]), None)
    if own and isinstance(event, Declared):
        if scene.phase and scene.phase.declaring:
            declare(scene, own.id, event.speed)
    elif own and isinstance(event, Threat):
        take_threat(scene, own, *event)
    elif own and isinstance(event, RollEvent) and event.roll["player"]["id"] == seat["sheet"]:
        ask = scene.fight["asks"].get(ask_for(scene, event.roll))
        if not ask or ask["victim"] == own.id:
            take_roll(scene, event.roll, event.foe)
    scene.commit()


def _act_on(ledger: Ledger, seat: Seat, text: str, salt: str) -> None:
    """A roll that fits no call or fight is still a roll."""
    change, event = ledger.change, read_event(text)
    if isinstance(event, RollEvent):
        event = event._replace(roll=_as_the_seats(seat, event.roll))
        with change.unless_refused():
            _answer(ledger, event.roll)
    if isinstance(event, RollEvent | Declared | Threat):
        with change.unless_refused():
            _in_the_fight(ledger, seat, event, salt)
    if isinstance(event, RollEvent):
        with change.unless_refused():
            write_to_log(change, [{"roll": event.roll, "origin": no_origin()}])


def hear_player(ledger: Ledger, arrival: Arrival, letter: Letter, is_latest: bool) -> None:
    table, sender = ledger.table, arrival["sender"]
    if not (key := seat_of(table, sender)):
        if is_latest and (sender in table["knocks"] or len(table["knocks"]) < MAX_SEATS):
            table["knocks"] |= dict(zip([sender], letter["knocks"], strict=False))
        return
    seat = table["seats"][key]
    if arrival["key_version"] == table["key_version"]:
        seat["key_version"] = table["key_version"]
    for aside in arrival["asides"]:
        if arrival["stamp"] > seat["report"] and aside["applied"] >= seat["hand_back"]:
            for sheet in aside["sheets"]:
                seat["report"] = arrival["stamp"]
                _take_sheet(ledger, key, sheet, aside["applied"])
    for item in letter["items"]:
        if ledger.take(key, item):
            _act_on(ledger, seat, item["event"], f"{key}{item['n']}")
    ledger.reach(key, letter["floor"])
    if is_latest:
        ledger.heard(key)["rumoured"] = letter["have"].get(key, 0)  # nobody knows it better
