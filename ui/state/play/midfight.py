"""A combatant's roll during a fight is part of it, though the fight did not ask for it."""

from functools import partial

from rules.catalog import KINDS, game_of
from ui.state.commands import Aim
from ui.state.fights.answers import note_broken_bans, note_cost
from ui.state.fights.editor import FightEditor
from ui.state.fights.reading import FightReader, fight_under_way, latest_fight
from ui.state.formats.events import Tried
from ui.state.formats.fight_records import Stage
from ui.state.formats.history_records import HistoryStep
from ui.state.formats.records import LogEntry, SheetRecord
from ui.state.log.costs import cost_id
from ui.state.log.wording import outcomes_text, total_text
from ui.state.storage.actions import Change
from ui.state.storage.collections import HISTORY, LOG, SHEETS


def _game_of(change: Change, entry: LogEntry) -> str:
    """Plain dice, such as an ability's, are of their sheet's game."""
    sheet = change.find(SHEETS, entry["origin"]["sheet"])
    return sheet["game"] if sheet else game_of(KINDS[entry["roll"]["kind"]]).id


def _roller_in(fight: FightReader, entry: LogEntry) -> str:
    """The id of the combatant who made a roll, if they are of the party."""
    who = fight.playing(entry["roll"]["player"])
    return who.id if who and fight.is_of_the_party(who) else ""


def tell_the_fight(change: Change, entry_id: str, aim: Aim) -> None:
    """Puts it in the story, and counts its cost for experience: at 0, if it is set aside."""
    entry = change.find(LOG, entry_id)
    if not (entry and (record := fight_under_way(change, _game_of(change, entry)))):
        return
    who = _roller_in(FightReader(change.records, record), entry)
    if not (who and aim.may_be_in(record["id"])):
        return
    roll = entry["roll"]
    is_an_ability = roll["label"] and roll["costs"]
    with FightEditor(change, record["id"]) as fight:
        fight.can_be_undone = False
        costs = dict.fromkeys(roll["costs"], 0) if entry["aside"] else roll["costs"]
        note_cost(fight, who, entry_id, costs)
        if (KINDS[roll["kind"]].outcomes or is_an_ability) and not roll["request"]:
            tried = Tried(
                kind="tried",
                roll=entry_id,
                who=who,
                name=entry["what"],
                total=total_text(entry),
                outcome=outcomes_text(entry),
            )
            fight.note(tried)
            if aim.round in (0, record["round"]):
                note_broken_bans(fight, fight.get(who), roll)


def _has_counted(change: Change, fight_id: str, entry_id: str) -> bool:
    """Even within this change, since one link may bring both a roll and its refund."""
    events = (event for step in change.all(HISTORY, f"{fight_id}.") for event in step["events"])
    return any(event["kind"] == "spent" and event["roll"] == entry_id for event in events)


def recount(change: Change, entry_id: str) -> None:
    """For a roll whose cost has been returned or charged again."""
    entry = change.find(LOG, entry_id)
    if not (entry and (record := latest_fight(change.records, _game_of(change, entry)))):
        return
    if not (who := _roller_in(FightReader(change.records, record), entry)):
        return
    is_counted = _has_counted(change, record["id"], entry_id)
    if is_counted or record["stage"] != Stage.ENDED:
        costs = dict.fromkeys(entry["roll"]["costs"], 0) | entry["origin"]["paid"]
        with FightEditor(change, record["id"]) as fight:  # which tells who has not died after all
            fight.can_be_undone, fight.corrects_the_past = False, True
            note_cost(fight, who, entry_id, costs if is_counted else {})


def follow_own_refunds(change: Change, sheet: SheetRecord) -> None:
    """For the GM's copy of a sheet whose player may have taken a cost off, or put it back."""
    for entry in change.all(LOG):
        origin = entry["origin"]
        if origin["sheet"] != sheet["id"] or not (kept := sheet["changes"].get(cost_id(entry))):
            continue
        paid = {step["key"]: step["amount"] for step in kept["change"]["vitals"]}
        if paid != origin["paid"] and not entry["aside"]:
            change.replace(LOG, entry["id"], partial(_as_having_paid, paid))
            recount(change, entry["id"])


def _as_having_paid(paid: dict[str, int], entry: LogEntry) -> LogEntry:
    return entry | {"origin": entry["origin"] | {"paid": paid}}


def retell(change: Change, entry_id: str) -> None:
    """After a correction, if the fight under way has told of this roll."""
    if not (record := fight_under_way(change, _game_of(change, change.get(LOG, entry_id)))):
        return
    steps = change.all(HISTORY, f"{record['id']}.")
    for step in steps:
        for place, event in enumerate(step["events"]):
            if event["kind"] == "tried" and event["roll"] == entry_id:
                outcome = outcomes_text(change.get(LOG, entry_id))
                change.edit(HISTORY, step["id"], partial(_set_outcome, place, outcome))


def _set_outcome(place: int, outcome: str, step: HistoryStep) -> None:
    event = step["events"][place]
    if event["kind"] == "tried":
        event["outcome"] = outcome
