"""Sorts opened or pasted links: a roll goes to its board, to the fight, or to the log."""

from collections import Counter
from collections.abc import Iterable

from rules.catalog import KINDS, game_of
from rules.errors import RollError
from rules.wording import counted
from ui.state.calls.actions import on_board, receive_answers
from ui.state.calls.wording import request_text
from ui.state.fights.asking import is_a_fights
from ui.state.fights.hearing import fits, hear_rolls
from ui.state.fights.reading import Battle, fight_under_way
from ui.state.fights.story import has_taken
from ui.state.formats.links import CallLink, RollsLink, SheetLink, read_link
from ui.state.formats.plain_links import is_shared_link
from ui.state.formats.records import Decision, LogEntry, RollRecord, SheetRecord, Source, no_origin
from ui.state.formats.untrusted import Refused
from ui.state.log.actions import log_throws
from ui.state.storage.actions import Intent
from ui.state.storage.collections import CALLS, LOG
from ui.state.storage.records import Records
from ui.state.storage.store import Store


class Delivery:
    """Where each link of a paste went."""

    def __init__(self) -> None:
        self.boards: Counter[str] = Counter()  # new answers, by call
        self.fights: Counter[str] = Counter()  # new rolls, by fight
        self.repeated = self.removed = 0
        self.rolls: dict[str, list[RollRecord]] = {}  # that answer no call made here, by link
        self.others: list[str] = []  # calls, sheets and set-ups, which have to be opened
        self.sheets: dict[str, SheetRecord] = {}  # those of `others`, by link
        self.problems: list[str] = []

    def places(self) -> list[str]:
        """The routes of where rolls went, in the order of `lines`."""
        return [*(f"board/{key}" for key in self.boards), *(f"fight/{key}" for key in self.fights)]

    def lines(self, records: Records) -> list[str]:
        found = [
            f"{counted(self.boards[call['id']], 'new answer')} "
            f"to “{call['stake'] or request_text(call)}”"
            for call in records.each(CALLS, self.boards)
        ]
        found += [f"{counted(new, 'new roll')} in the fight." for new in self.fights.values()]
        if self.repeated:
            found.append(f"{counted(self.repeated, 'answer')} already counted.")
        if self.removed:
            found.append(
                f"{counted(self.removed, 'answer')} that you removed stayed off the board."
            )
        if self.problems:
            found.append(f"{counted(len(self.problems), 'link')} left out: {self.problems[0]}")
        return found


def _to_the_fight(store: Store, link: RollsLink, delivery: Delivery) -> bool:
    fight = fight_under_way(store, game_of(KINDS[link.rolls[0]["kind"]]).id)
    if not fight:
        return False
    battle = Battle(store, fight)
    new = sum(fits(battle, roll) for roll in link.rolls)
    known = sum(has_taken(store, fight["id"], roll["id"]) for roll in link.rolls)
    if new:
        store.do(hear_rolls(fight["id"], link.rolls, dict(link.vitals)))
    if new or known:
        delivery.fights[fight["id"]] += new
        delivery.repeated += known
    return bool(new or known)


def deliver(store: Store, link: RollsLink, delivery: Delivery) -> bool:
    """False if neither a call made here nor a fight has a use for any of its rolls."""
    answers = [roll for roll in link.rolls if store.get(CALLS, roll["call"])]
    if not answers:
        return _to_the_fight(store, link, delivery)
    earlier = [on_board(store, roll) for roll in answers]
    store.do(receive_answers(answers))
    for roll, known in zip(answers, earlier, strict=True):
        removed = bool(known and known["decision"] == Decision.REMOVED)
        delivery.boards[roll["call"]] += not known
        delivery.removed += removed
        delivery.repeated += bool(known) and not removed
    return True


def sort_links(store: Store, fragments: Iterable[str]) -> Delivery:
    delivery, own_calls = Delivery(), []
    for fragment in fragments:
        try:
            match read_link(fragment) if is_shared_link(fragment) else None:
                case RollsLink() as link:
                    if not deliver(store, link, delivery):
                        delivery.rolls[fragment] = link.rolls
                case CallLink(call) if store.get(CALLS, call["id"]) or is_a_fights(call["id"]):
                    own_calls.append(fragment)
                case SheetLink(sheet):
                    delivery.others.append(fragment)
                    delivery.sheets[fragment] = sheet
                case _:
                    delivery.others.append(fragment)
        except (Refused, RollError) as error:
            delivery.problems.append(str(error))
    if not delivery.places():
        delivery.others += own_calls
    return delivery


def logged_copy(records: Records, roll: RollRecord) -> LogEntry | None:
    same_id = records.each(LOG, records.log_ids_of(roll["id"]))
    return next((entry for entry in same_id if entry["roll"]["faces"] == roll["faces"]), None)


def keeping(rolls: Iterable[RollRecord]) -> Intent:
    """Other people's rolls go into the log, marked as theirs."""
    return log_throws(
        [{"roll": {**r, "source": Source.SHARED}, "origin": no_origin()} for r in rolls]
    )
