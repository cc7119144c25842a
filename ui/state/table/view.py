"""What the GM's device tells the players. This is the only way out for a call or a fight."""

from contextlib import suppress

from rules.catalog import KINDS
from rules.fighting import Side
from rules.wording import sentence
from ui.state.calls.board import answers_to, under_call
from ui.state.fights.asking import call_for
from ui.state.fights.reading import Battle, Participant, fight_under_way, fights_of
from ui.state.fights.story import latest_steps
from ui.state.fights.wording import phase_text
from ui.state.formats.fight_records import Stage
from ui.state.formats.records import Call, LogEntry, RollRecord
from ui.state.formats.shapes import conform, pack
from ui.state.formats.shared import SharedCall, call_to_share
from ui.state.formats.table_records import MAX_CALLS, FighterView, FightView, Table, View
from ui.state.formats.untrusted import Refused
from ui.state.log.verdicts import verdicts
from ui.state.log.wording import outcomes_text, ruling_text
from ui.state.storage.collections import CALLS, LOG
from ui.state.storage.records import Records
from ui.state.table.hosting import player_at
from ui.state.table.ledger import rolls_in_feed

_STEPS_TOLD = 40


def _shared(call: Call) -> SharedCall:
    return conform(pack(call_to_share(call), SharedCall), SharedCall, packed=True)


def _rulings(entry: LogEntry) -> str:
    return " ".join(f"{v.outcome} ({ruling_text(v)})." for v in verdicts(entry) if v.ruling)


def _second_word(records: Records, call: Call, roll: RollRecord) -> str:
    """Where the board has a ruling on an answer, or another target than it was rolled against."""
    step, field = call["steps"][roll["step"]], KINDS[roll["kind"]].target_field
    retargeted = field and step["fields"].get(field.name) != roll["fields"].get(field.name)
    if step["secret"] or not (roll["rulings"] or retargeted):
        return ""
    entry = under_call(records, call, roll)
    return _rulings(entry) or sentence(outcomes_text(entry))


def _ruled(records: Records, calls: list[Call], known: set[str]) -> dict[str, str]:
    """A ruling against a secret number waits until the GM shows the results."""
    keys = records.log_ids_of(*known)
    entries = (each for each in records.each(LOG, keys) if not each["roll"]["secret"])
    told = {each["roll"]["id"]: _rulings(each) for each in entries if each["roll"]["rulings"]}
    for call in calls:
        for roll in (answer["roll"] for answer in answers_to(records, call["id"])):
            with suppress(Refused):  # it no longer fits, and the board leaves it out too
                if roll["id"] in known and (word := _second_word(records, call, roll)):
                    told[roll["id"]] = word
    return told


def _fighter(battle: Battle, who: Participant) -> FighterView:
    openings = (each for each in battle.openings().values() if each["attacker"] == who.id)
    return {
        "due": battle.acts_in(battle.phase, who) and not who.data["acted"] and bool(who.moves),
        "speed": who.speed,
        "barred": list(who.barred),
        "reactions": {each["victim"]: each["what"] for each in openings},
    }


def _fight(battle: Battle, seats: dict[str, str]) -> FightView:
    party = (each for each in battle.standing(Side.PARTY) if each.player["id"] in seats)
    return {
        "round": battle.fight["round"],
        "phase": phase_text(battle),
        "declaring": bool(battle.phase and battle.phase.declaring),
        "foes": [{"id": each.id, "name": each.name} for each in battle.standing(Side.FOES)],
        "party": {seats[each.player["id"]]: _fighter(battle, each) for each in party},
    }


def view_of(records: Records, table: Table) -> View:
    # A verdict outlasts its roll's place in the feed, or each new roll would cost a message.
    known = {*table["view"]["verdicts"], *rolls_in_feed(table)}
    calls = records.each(CALLS, table["calls"])
    told, fights = _ruled(records, calls, known), []
    game_id = table["invitation"]["game"]
    if fight := fight_under_way(records, game_id):
        battle = Battle(records, fight)
        seats = {seat["sheet"]: key for key, seat in table["seats"].items()}
        fights.append(_fight(battle, seats))
        calls += [
            call_for(battle, [key])
            for key, ask in battle.asks().items()
            if battle.get(ask["victim"]).player["id"] in seats
        ]
    # The last blows of a fight are still worth reading once it is over.
    for latest in [fight] if fight else fights_of(records, game_id, Stage.ENDED)[:1]:
        for step in latest_steps(records, latest["id"], _STEPS_TOLD):
            told |= {key: text for key, text in step["rolls"].items() if key in known and text}
    return {
        "seats": {
            key: {"identity": seat["identity"], "player": player_at(seat)}
            for key, seat in table["seats"].items()
        },
        "calls": [_shared(call) for call in calls[:MAX_CALLS]],
        "verdicts": told,
        "fights": fights,
    }
