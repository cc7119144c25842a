"""How a table stands, and which part of that each seat is told."""

from collections.abc import Container, Iterator
from itertools import groupby

from rules.catalog import GAMES
from rules.fighting import Side
from rules.looks import look_by_name
from ui.state.calls.board import Board
from ui.state.calls.players import named_in
from ui.state.calls.requests import as_asked_in, request_for
from ui.state.fights.participants import Participant
from ui.state.fights.reading import (
    FightReader,
    PlayersReader,
    fights_of,
    is_another_groups,
    latest_fight,
    roller_of,
)
from ui.state.fights.wording import condition_texts, phase_text, rough_state
from ui.state.formats.change_records import Condition, new_condition
from ui.state.formats.checks import MAX_STEPS
from ui.state.formats.events import roll_in
from ui.state.formats.fight_records import Stage
from ui.state.formats.history_records import number_of
from ui.state.formats.records import SheetRecord, Step
from ui.state.formats.request_records import Request, State
from ui.state.formats.shared import (
    SharedCall,
    sheet_from,
)
from ui.state.formats.table_records import Table
from ui.state.formats.view_records import (
    MAX_CALLS,
    MAX_FEED,
    FeedItem,
    FighterView,
    FightView,
    Offer,
    Seen,
    SeenVital,
    View,
    blank_view,
)
from ui.state.history import latest_steps, step_ids
from ui.state.open_table import is_gms
from ui.state.projection.feed import Feed
from ui.state.projection.fight_feed import STEPS_TOLD, FightFeed
from ui.state.projection.rolls import project_call, project_requests
from ui.state.requests import ticket_of
from ui.state.rolling.conditions import UNNAMED_CONDITION
from ui.state.sheets.looks import as_told, sheet_look
from ui.state.sheets.reading import overview_of, player_of, worth_showing
from ui.state.sheets.receiving import digest_of
from ui.state.storage.collections import CALLS, TABLES
from ui.state.storage.records import Records
from ui.state.table.audience import (
    SeatedCharacter,
    in_play,
    is_called,
    player_in,
    seat_view,
    seated_characters,
    told_of,
)
from ui.state.table.characters import on_offer
from ui.state.table.pending import NO_RECEIPT, characters_of, players_view


def _how_it_fell(who: Participant) -> str:
    """Empty for one who has left, whose marks say how."""
    return "" if not who.dead else "Dead" if who.is_character else "Down"


def _look_told(who: Participant) -> str:
    """A disguise gives nothing away, since it looks as its name does."""
    by_name = look_by_name(who.seen_as, creature=True)
    return "" if who.is_disguised or who.look == by_name else as_told(who.look)


def _vitals_told(who: Participant) -> list[SeenVital]:
    if who.side != Side.PARTY or who.sheet.creature:
        return []
    return [
        SeenVital(label=each.label, now=each.now or 0, most=each.most or 0, rises=each.rises)
        for each in worth_showing(who.vitals)
    ]


def _seen(fight: FightReader, who: Participant, leaders: Container[str]) -> Seen:
    """Its id names its fight, so that a late attack hits nobody."""
    vitals = _vitals_told(who)
    wear = rough_state(who) if fight.record["shows_state"] else ""
    state = "" if vitals else who.status or wear
    marks = filter(None, [who.status, *condition_texts(fight, who, secrets=False)])
    return Seen(
        id=f"{fight.id}.{who.id}",
        name=who.seen_as,
        look=_look_told(who),
        down=who.fallen,
        leader=who.id in leaders,
        vitals=vitals,
        state=_how_it_fell(who) if who.fallen else state,
        marks=list(marks),
    )


def _looks_won(fight: FightReader) -> bool:
    """Whether every foe that the players have seen is out. A hidden one must not show by this."""
    seen = [each for each in fight.everyone(Side.FOES) if not each.data["hidden"]]
    return bool(seen) and all(each.fallen for each in seen)


def _fighter(fight: FightReader, who: Participant) -> FighterView:
    offers = (o for o in fight.reactions().values() if o.reactor == who.id)
    is_free = who.moves and not (who.data["acted"] or who.is_the_gms)
    return {
        "id": f"{fight.id}.{who.id}",
        "due": bool(is_free) and fight.acts_in(fight.phase, who) and not _looks_won(fight),
        "acted": who.data["acted"],
        "speed": who.speed,
        "forbidden": list(who.forbidden),
        "reactions": {
            f"{fight.id}.{o.against}": o.name
            for o in offers
            if not fight.get(o.against).data["hidden"]
        },
        "stances": [c.key for c in fight.rules.conditions if c.verb and c.key in who.conditions],
    }


def _project_fight(fight: FightReader, characters: Container[str]) -> FightView:
    """`characters` are the ids of those that seats play."""
    seen = [each for each in fight.everyone() if not each.data["hidden"]]
    leaders = fight.leaders()
    seated = (each for each in fight.standing() if each.player["id"] in characters)
    return {
        "id": fight.id,
        "round": fight.record["round"],
        "phase": phase_text(fight),
        "declaring": bool(fight.phase and fight.phase.declaring),
        "foes": [_seen(fight, each, leaders) for each in seen if each.side == Side.FOES],
        "allies": [_seen(fight, each, leaders) for each in seen if each.side == Side.PARTY],
        "party": {each.player["id"]: _fighter(fight, each) for each in seated},
    }


def _owed_in_calls(records: Records, table: Table) -> Iterator[tuple[SharedCall, list[Request]]]:
    """For each open call and each character on a phone, the steps that it still owes."""
    cast = seated_characters(records, table)
    for call in records.each(CALLS, table["calls"]):
        board = Board(records, call)
        for each in (each for each in cast if each.is_on_a_phone):
            who = player_in(cast, each, call)
            if not (is_called(each, call) or who in named_in(call)):
                continue
            asked = (step for n, step in enumerate(call["steps"]) if board.is_asked(n, who))
            owed = [request_for(records, step, who) for step in asked]
            steps: list[Step] = [as_asked_in(call, r).step | {"roller": each.player} for r in owed]
            if steps:
                tally = board.still_needed(who) if call["tally"] else 0
                yield project_call({**call, "steps": steps, "players": [], "tally": tally}), owed


def _owed_in_the_fight(
    fight: FightReader, characters: Container[str]
) -> Iterator[tuple[SharedCall, list[Request]]]:
    for key, group in groupby(fight.owed().values(), roller_of):
        if fight.get(key).player["id"] in characters and not fight.get(key).is_the_gms:
            owed = list(group)[:MAX_STEPS]
            yield project_requests(fight, owed), owed


def _unnamed(sheet: SheetRecord) -> list[Condition]:
    """Of a secret condition, players are given only what its bearer's rolls must include."""
    secret = (each for each in sheet["conditions"].values() if each["secret"] and each["fields"])
    return [new_condition(UNNAMED_CONDITION) | {"fields": each["fields"]} for each in secret]


def _digest_held(who: SeatedCharacter) -> str:
    """Of the version that the GM has. A player sends their sheet whenever its own differs."""
    if who.played["unsettled"]:
        return "".join(digest_of(sheet_from(each)) for each in who.played["offered"])
    return digest_of(who.sheet)


def _add_seat(records: Records, table: Table, view: View, key: str) -> None:
    seat, own = table["members"]["seats"][key], seated_characters(records, table, key)
    view["seats"][key] = seat_view(records, table, key)
    for who in own:
        view["seats"][key]["characters"][who.key]["unnamed"] = _unnamed(who.sheet)
    view["receipts"][key] = NO_RECEIPT | {
        "stamp": table["channel"]["stamps"].get(seat["identity"], 0),
        "command": seat["heard"],
        "rolls": seat["rolls"],
        "sheets": {who.key: _digest_held(who) for who in own},
    }


def has_seen(records: Records, table: Table, entry_id: str) -> bool:
    """Whether a roll is in everyone's feed."""
    public = (each for each in latest_steps(records, table["id"], MAX_FEED) if not each["only_for"])
    events = (event for step in public for event in step["events"])
    return any(roll_in(each) == entry_id and each["kind"] != "said" for each in events)


def project_table(records: Records, table: Table) -> View:
    """All that the GM tells the seated players. It is sent as its shared and its private parts."""
    return records.derived(TABLES, _project_table, table, records.revision)


def _project_table(records: Records, table: Table, revision: int) -> View:
    """Nearly any record has a part in it, so it is kept for one `revision` of them all."""
    view, playing = blank_view(), {each.sheet["id"] for each in in_play(records, table)}
    view.update({"name": table["invitation"]["name"], "gm_is_away": not table["open_on"]})
    view["readings"] = records.settings(GAMES[table["invitation"]["game"]])
    latest = latest_fight(records, table["invitation"]["game"])
    is_theirs = latest and not is_another_groups(records, table, latest["id"])
    fight = PlayersReader(records, latest) if latest and is_theirs else None
    owed = list(_owed_in_calls(records, table))
    if fight and fight.record["stage"] != Stage.ENDED:
        view["fights"] = [_project_fight(fight, playing)]
        owed = [*_owed_in_the_fight(fight, playing), *owed]
    for key in table["members"]["seats"]:
        _add_seat(records, table, view, key)
    view["offers"] = [
        Offer(
            player=player_of(each),
            look=as_told(sheet_look(each)),
            about=overview_of(records, each).about,
        )
        for each in on_offer(records, table)
    ]
    view["calls"] = [call for call, _ in owed[:MAX_CALLS]]
    view["passed"] = sorted(
        ticket_of(r) for _, own in owed for r in own if r["state"] == State.PASSED
    )
    view["proposed"] = sorted(ticket_of(r) for _, own in owed for r in own if r["proposed"])
    view["private"] = [
        c["id"] for c in records.each(CALLS, table["calls"]) if told_of(records, table, c)
    ]
    steps, fights = latest_steps(records, table["id"], MAX_FEED), [_feed_of(fight)] if fight else []
    if fight and steps:
        fights += _fight_before(fight, number_of(steps[0]["id"]))
    view["feed"] = Feed(records, table, steps, fights).items(table["opened_at"])[-MAX_FEED:]
    return view


def _feed_of(fight: PlayersReader) -> FightFeed:
    return FightFeed(fight, latest_steps(fight.records, fight.id, STEPS_TOLD))


def _fight_before(latest: FightReader, since: int) -> list[FightFeed]:
    """The last one that ended, while the feed may still reach back into it."""
    records, found = latest.records, []
    if len(step_ids(records, latest.id)) < STEPS_TOLD:
        ended = fights_of(records, latest.game.id, Stage.ENDED).keys
        for key in [each for each in ended if each != latest.id][:1]:
            if any(number_of(step) > since for step in step_ids(records, key)[-1:]):
                found.append(_feed_of(PlayersReader(records, FightReader.of(records, key).record)))
    return found


def project_for_all(records: Records, table: Table | None, game_id: str) -> View:
    """What every player may see of the GM's game, whether or not it has a table."""
    if table:
        return shared_part(project_table(records, table))
    view = blank_view()
    if latest := latest_fight(records, game_id):
        fight = PlayersReader(records, latest)
        view["fights"] = [] if latest["stage"] == Stage.ENDED else [_project_fight(fight, ())]
        view["feed"] = _feed_of(fight).items_for_the_room()[-MAX_FEED:]
    return view


def _part(view: View, calls: list[SharedCall], feed: list[FeedItem]) -> View:
    tickets = {step["id"] for call in calls for step in call["steps"]}
    return view | {
        "calls": calls,
        "private": [key for key in view["private"] if any(call["id"] == key for call in calls)],
        "passed": [each for each in view["passed"] if each in tickets],
        "proposed": [each for each in view["proposed"] if each in tickets],
        "feed": feed,
    }


def shared_part(view: View) -> View:
    """What every seat may read of the GM's view."""
    calls = [call for call in view["calls"] if call["id"] not in view["private"]]
    feed, words = (
        [e for e in items if not e["only_for"]] for items in (view["feed"], view["words"])
    )
    return _part(view, calls, feed) | {"words": words}


def private_part(view: View, seat: str) -> View:
    """What only this seat may read. It does not say who else may."""
    own = characters_of(view, seat)
    theirs = (call for call in view["calls"] if call["steps"][0]["roller"]["id"] in own)
    calls = [call for call in theirs if call["id"] in view["private"]]
    feed, words = (
        [item | {"only_for": [seat]} for item in items if seat in item["only_for"]]
        for items in (view["feed"], view["words"])
    )
    rest = blank_view() | {
        "private": view["private"],
        "passed": view["passed"],
        "proposed": view["proposed"],
    }
    return _part(rest, calls, feed) | {"words": words}


def view_at(records: Records, table: Table) -> View:
    """What this device shows of a table. The GM sees all that any player is told."""
    return project_table(records, table) if is_gms(table) else players_view(table)
