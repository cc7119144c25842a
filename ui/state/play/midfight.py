"""A combatant's roll during a fight is part of it, though the fight did not ask for it."""

from functools import partial

from rules.catalog import KINDS, game_of
from rules.fighting import Side
from ui.state.fights.answers import note_cost
from ui.state.fights.editor import FightEditor
from ui.state.fights.reading import FightReader, fight_under_way
from ui.state.formats.fight_records import Fight
from ui.state.formats.history_records import Happened, HistoryStep, new_event
from ui.state.formats.records import LogEntry
from ui.state.log.wording import outcomes_text, total_text
from ui.state.storage.actions import Change
from ui.state.storage.collections import HISTORY, LOG, SHEETS


def _fight_of(change: Change, entry: LogEntry) -> Fight | None:
    """Plain dice, such as an ability's, are of their sheet's game."""
    sheet = change.find(SHEETS, entry["origin"]["sheet"])
    return fight_under_way(
        change, sheet["game"] if sheet else game_of(KINDS[entry["roll"]["kind"]]).id
    )


def tell_the_fight(change: Change, entry_id: str, costs: dict[str, int] | None = None) -> None:
    """Puts it in the story, and counts its cost, or `costs`, for experience."""
    if not ((entry := change.find(LOG, entry_id)) and (record := _fight_of(change, entry))):
        return
    kind = KINDS[entry["roll"]["kind"]]
    who = FightReader(change.records, record).playing(entry["roll"]["player"])
    if not who or who.side != Side.PARTY:
        return
    with FightEditor(change, record["id"]) as fight:
        fight.can_be_undone = False
        note_cost(fight, who.id, entry_id, entry["roll"]["costs"] if costs is None else costs)
        is_an_ability = entry["roll"]["label"] and entry["roll"]["costs"]
        if costs is None and (kind.outcomes or is_an_ability) and not entry["roll"]["request"]:
            event = new_event(Happened.TRIED, who.id, roll=entry_id, what=entry["what"])
            fight.note(event | {"detail": total_text(entry), "outcome": outcomes_text(entry)})


def retell(change: Change, entry_id: str) -> None:
    """After a correction, if the fight under way has told of this roll."""
    if not (record := _fight_of(change, change.get(LOG, entry_id))):
        return
    steps = change.all(HISTORY, f"{record['id']}.")
    for step in steps:
        for place, event in enumerate(step["events"]):
            if (event["kind"], event["roll"]) == (Happened.TRIED, entry_id):
                outcome = outcomes_text(change.get(LOG, entry_id))
                change.edit(HISTORY, step["id"], partial(_set_outcome, place, outcome))


def _set_outcome(place: int, outcome: str, step: HistoryStep) -> None:
    step["events"][place]["outcome"] = outcome
