"""The table's feed, as it reads."""

from typing import NamedTuple

from rules.wording import listed
from ui.state.formats.records import LogEntry, Player, no_origin
from ui.state.formats.table_records import GM, Table
from ui.state.rolling.judging import entry_of
from ui.state.storage.records import Records
from ui.state.table.events import Passed, RollEvent, Words, read_event
from ui.state.table.ledger import feed, feed_key, outbox

_MOST_LISTED = 4


class Told(NamedTuple):
    key: str
    seat: str
    who: str
    event: RollEvent | Words | Passed
    verdict: str  # the GM's word on a roll
    gap: str
    delivered: bool


def _gap(who: str, earlier: int, number: int) -> str:
    missing = range(earlier + 1, number)
    if len(missing) > _MOST_LISTED:
        return f"{who}’s rolls {missing[0]} to {missing[-1]} have not arrived."
    rolls = "rolls {} have" if len(missing) > 1 else "roll {} has"
    return f"{who}’s {rolls.format(listed(list(map(str, missing))))} not arrived." * bool(missing)


def told(table: Table) -> list[Told]:
    """The latest first."""
    view, found, numbers = table["view"], [], dict[str, int]()
    for item in reversed(feed(table)):
        seat, event, verdict, gap = item["seat"], read_event(item["event"]), "", ""
        who = view["seats"][seat]["player"]["name"] if seat in view["seats"] else "GM"
        is_seated = seat == GM or seat in view["seats"]
        if not (is_seated and isinstance(event, RollEvent | Words | Passed)):
            continue
        if isinstance(event, RollEvent):
            verdict = view["verdicts"].get(event.roll["id"], "")
            gap = _gap(who, numbers.get(seat, event.number), event.number)
            numbers[seat] = event.number
        waiting = seat == table["seat"] and item["n"] > table["relayed"]
        delivered = not (waiting and str(item["n"]) in table["outbox"])
        found.append(Told(feed_key(item), seat, who, event, verdict, gap, delivered))
    return found[::-1]


def passed_on(table: Table, call_id: str, place: int) -> list[Player]:
    passing = Passed(call_id, place)
    seats = {it["seat"] for it in table["feed"].values() if read_event(it["event"]) == passing}
    return [seat["player"] for key, seat in table["view"]["seats"].items() if key in seats]


def undelivered(table: Table) -> int:
    return sum(read_event(item["event"]) is not None for item in outbox(table, table["relayed"]))


def as_entry(records: Records, each: Told, event: RollEvent) -> LogEntry:
    """Under its seat's name, whatever the roll claims. Only the GM rules."""
    roll = event.roll
    own = each.seat == GM and roll["player"]["name"]
    player: Player = {"id": each.seat, "name": own or each.who}
    rulings = roll["rulings"] if each.seat == GM else {}
    return entry_of(
        records, {**roll, "player": player, "rulings": rulings}, no_origin(), each.key, 0
    )
