"""A player's side of a call, and the result that a GM types in for one."""

from collections.abc import Mapping

from rules.catalog import KINDS
from rules.spoken import from_spoken
from ui.state.calls.board import STILL_OPEN, tally_state
from ui.state.calls.players import as_named_in, game_of_call, is_for, named_in, own_player
from ui.state.calls.requests import proposal_text
from ui.state.formats.records import (
    Call,
    LogEntry,
    Player,
    SheetRecord,
    Source,
    no_origin,
)
from ui.state.log.verdicts import succeeded
from ui.state.requests import step_of
from ui.state.rolling.draft import Draft
from ui.state.rolling.drafts import usual_roller
from ui.state.rolling.prepared import Asked, PreparedRoll, as_asked
from ui.state.rolling.throwing import NewRoll, bare_roll, throw
from ui.state.sheets.reading import known_as, player_of, sheets_of
from ui.state.storage.collections import LOG
from ui.state.storage.preferences import Preference, Preferences
from ui.state.storage.records import Records

LAST_CALL = Preference("last-call", str, "")  # the link of the call that was last opened here


def steps_for(call: Call, player: Player) -> list[int]:
    return [place for place, step in enumerate(call["steps"]) if is_for(call, step, player)]


def _rolled_here(records: Records, call: Call) -> list[tuple[int, LogEntry]]:
    """This device's answers, each with its step's place, the latest first.

    One that was said aloud is another's, which the GM typed in.
    """
    places = {step["id"]: place for place, step in enumerate(call["steps"])}
    own = (e for e in records.all(LOG) if not (e["origin"]["via"] or e["roll"]["said"]))
    steps = ((step_of(entry["roll"]["request"]), entry) for entry in own)
    return [(places[step], entry) for step, entry in steps if step in places]


def own_answers(records: Records, call: Call, player: Player) -> dict[int, LogEntry]:
    """The latest that this player rolled here, by step."""
    return {
        place: entry
        for place, entry in reversed(_rolled_here(records, call))
        if as_named_in(call, entry["roll"]["player"])["id"] in (player["id"], "")
    }


def answer_paid_for(records: Records, call: Call, player: Player, place: int) -> LogEntry | None:
    """The one of their answers to that step whose cost is on their sheet."""
    paid = (e for n, e in _rolled_here(records, call) if n == place and e["origin"]["paid"])
    own = (e for e in paid if as_named_in(call, e["roll"]["player"])["id"] == player["id"])
    return next(own, None)


def is_settled(call: Call, player: Player, answers: Mapping[int, LogEntry]) -> bool:
    """Whether their own answers have met or missed their tally, as far as they can tell."""
    if len(steps_for(call, player)) < len(call["steps"]) or not call["tally"]:
        return False
    known = {
        n: e for n, e in answers.items() if not proposal_text(call["steps"][n], e["roll"]["picks"])
    }
    results = [succeeded(known[n]) if n in known else None for n in range(len(call["steps"]))]
    return tally_state(call["tally"], results) != STILL_OPEN


def sheet_for(records: Records, call: Call, player: Player) -> SheetRecord | None:
    characters = sheets_of(records, game_of_call(call).id, creature=False)
    return known_as(characters, player["id"], player["name"])


def presumed_player(preferences: Preferences, records: Records, call: Call) -> Player | None:
    """Who this device's user is in this call, or None if they must be asked."""
    latest = next((entry["roll"]["player"] for _, entry in _rolled_here(records, call)), None)
    if latest and latest["id"]:
        return as_named_in(call, latest)
    usual = usual_roller(preferences, records, game_of_call(call))
    known = [player_of(usual) if usual and not usual["creature"] else None, own_player(preferences)]
    candidates = [as_named_in(call, each) for each in known if each]
    named = [each for each in candidates if each in named_in(call)]
    return next((each for each in (*named, *candidates) if steps_for(call, each)), None)


def spoken_answer(asked: Asked, player: Player, said: Mapping[str, str]) -> NewRoll:
    kind = KINDS[asked.step["kind"]]
    heard = from_spoken(kind.check(as_asked(kind, asked, {}).items()), said)
    roll = bare_roll(heard, player, Source.SAID)
    roll.update({"request": asked.step["id"], "said": dict(said)})
    return {"roll": roll, "origin": no_origin()}


def entered_answer(
    records: Records, call: Call, asked: Asked, player: Player, said: Mapping[str, str]
) -> NewRoll:
    """It tells on the player's sheet, unless only they know which row of it they rolled."""
    draft = Draft.blank(KINDS[asked.step["kind"]])
    prepared = PreparedRoll(records, draft, sheet_for(records, call, player), asked)
    if prepared.record and prepared.roll and not prepared.picks:
        return throw(prepared, said=said, player=player)
    return spoken_answer(asked, player, said)
