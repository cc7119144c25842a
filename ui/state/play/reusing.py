"""The GM takes a roll from the log, such as one that came by link, for a call or for the fight."""

from collections.abc import Iterable

from rules.catalog import KINDS, game_of
from ui.state.calls.answers import take_answer
from ui.state.calls.requests import owed_request
from ui.state.commands import Aim, UseRoll
from ui.state.fights.answers import answer
from ui.state.fights.attacks import key_for, move_for, take_attack
from ui.state.fights.editor import FightEditor
from ui.state.fights.participants import Participant
from ui.state.fights.reading import FightReader, fight_under_way, roller_of
from ui.state.formats.events import roll_in
from ui.state.formats.from_format_2 import COUNTED_EARLIER, FIGHT_PREFIX
from ui.state.formats.records import Aside, Call, LogEntry, RollRecord, Via
from ui.state.formats.request_records import Request
from ui.state.formats.untrusted import Refused
from ui.state.history import rewrite_step
from ui.state.log.actions import set_aside
from ui.state.play.midfight import retell
from ui.state.play.seated import called_step
from ui.state.requests import group_of, id_in, request_answered_by, request_that_set_aside
from ui.state.rolling.throwing import NewRoll
from ui.state.storage.actions import Change
from ui.state.storage.collections import HISTORY, LOG, TABLES
from ui.state.storage.records import Records
from ui.state.table.audience import told_of


def _ticket_in(fight: FightReader, roll: RollRecord) -> str:
    """A fight's link from the second release names its request, but not the fight."""
    ticket = roll["request"]
    is_unnamed = ticket.startswith(FIGHT_PREFIX)
    return f"{fight.id}.{ticket.removeprefix(FIGHT_PREFIX)}" if is_unnamed else ticket


def use_for(fight: FightReader, entry: LogEntry, who: Participant) -> Request | bool:
    """The request of theirs that a logged roll could answer, or whether it could be an attack."""
    roll, ticket = entry["roll"], _ticket_in(fight, entry["roll"])
    records = fight.records
    is_in_use = request_answered_by(records, entry) or request_that_set_aside(records, entry)
    was_used = fight.request(f"{fight.id}.{key_for(roll)}")  # though its entry was since deleted
    is_for_another = group_of(ticket) not in ("", fight.id)
    if is_in_use or was_used or is_for_another or ticket.endswith(f".{COUNTED_EARLIER}"):
        return False
    named = fight.request(id_in(ticket))
    own = (each for each in (named, *fight.owed().values()) if each and roller_of(each) == who.id)
    alike = (each for each in own if each["kind"] == roll["kind"])
    return next(alike, None) or bool(move_for(who, roll))


def uses_in_the_fight(records: Records, entries: Iterable[LogEntry]) -> list[UseRoll]:
    """For each of these that a fight under way has a use for, as its roller's."""
    uses = []
    for entry in entries:
        if record := fight_under_way(records, game_of(KINDS[entry["roll"]["kind"]]).id):
            fight = FightReader(records, record)
            if (who := fight.playing(entry["roll"]["player"])) and use_for(fight, entry, who):
                uses.append(UseRoll(entry["id"], who.player))
    return uses


def _make_private_with(change: Change, call: Call, entry_id: str) -> None:
    """A roll that all have seen would now show them a private call's target, and its outcome."""
    for table in (each for each in change.all(TABLES) if call["id"] in each["calls"]):
        if not (seats := told_of(change, table, call)):
            continue
        for step in change.all(HISTORY, f"{table['id']}."):
            if not step["only_for"] and any(roll_in(e) == entry_id for e in step["events"]):
                rewrite_step(change, step, step | {"only_for": seats})


def use_for_a_call(change: Change, command: UseRoll) -> None:
    entry, called = change.get(LOG, command.entry), called_step(change, command.step)
    request = called and owed_request(change, called[1], command.player)
    if not (called and request) or request_answered_by(change, entry):
        raise Refused("The call has no use for that roll now.")
    take_answer(change, called[0], request, {"roll": entry["roll"], "origin": entry["origin"]})
    retell(change, entry["id"])
    _make_private_with(change, called[0], entry["id"])


def use_in_the_fight(change: Change, command: UseRoll) -> None:
    entry = change.get(LOG, command.entry)
    if not (record := fight_under_way(change, game_of(KINDS[entry["roll"]["kind"]]).id)):
        raise Refused("That fight is over.")
    with FightEditor(change, record["id"]) as fight:
        who = fight.playing(command.player)
        if not (who and (use := use_for(fight, entry, who))):
            raise Refused("The fight has no use for that roll now.")
        # A ruling that came with a link is the player's own.
        rulings = {} if entry["origin"]["via"] == Via.LINK else entry["roll"]["rulings"]
        roll: RollRecord = {**entry["roll"], "player": who.player, "rulings": rulings}
        new = NewRoll(roll=roll, origin=entry["origin"])
        if not isinstance(use, bool):
            # It is charged again once judged. A death roll would be counted against itself.
            set_aside(change, entry["id"], Aside.SECOND)
            fight.forget(who.id)
            answer(fight, use["id"], new)
        elif move := move_for(who, entry["roll"]):
            take_attack(fight, who, move, new, Aim())
