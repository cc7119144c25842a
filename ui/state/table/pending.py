"""A player's commands on their way to the GM: their text, and how things look meanwhile."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from rules.errors import RollError
from rules.fields import MAX_NAME, MAX_NUMBER, MAX_TEXT
from ui.state.calls.requests import proposal_text
from ui.state.commands import (
    Act,
    Aim,
    Claim,
    Declare,
    Forgo,
    Pass,
    Play,
    PlayersCommand,
    Propose,
    Reply,
    Rolls,
    TakeStance,
    UseMove,
)
from ui.state.formats.beats import Beat, ThrownDie, check_dice, new_beat
from ui.state.formats.change_records import Deed, check_deed
from ui.state.formats.checks import MAX_LINE, check_id, check_roll, risks_death, throw_of
from ui.state.formats.ids import derived_id
from ui.state.formats.records import Player, RollRecord, Via, no_origin
from ui.state.formats.shapes import MAX_STRING, conform, pack
from ui.state.formats.shared import SharedCall, SharedRoll, SharedStep, roll_from, roll_to_share
from ui.state.formats.table_records import GM, Pending, Table
from ui.state.formats.untrusted import Refused, at_most, read_json, require, write_json
from ui.state.formats.view_records import (
    MAX_FEED,
    CharacterView,
    FeedItem,
    FighterView,
    FightView,
    ItemKind,
    Receipt,
    SeatView,
    View,
    feed_item,
)
from ui.state.requests import group_of
from ui.state.rolling.throwing import NewRoll
from ui.state.sheets.looks import named_in_view

NO_RECEIPT = Receipt(
    stamp=0, command=0, rolls=0, sheets={}, words_left_out=0, changes_left_out=False
)
_HIGHEST_NUMBER = 10**9


def write_command(command: PlayersCommand) -> str:
    """A `Rolls` holds one roll here."""
    match command:
        case Rolls(rolls, aim, number):
            roll = pack(roll_to_share(rolls[0]["roll"]), SharedRoll)
            text = write_json(["roll", number, roll, *(e for e in aim if e is not None)])
        case Play():
            text = write_json(["play", *command])
        case Declare():
            text = write_json(["speed", *command])
        case TakeStance():
            text = write_json(["stance", *command])
        case Forgo():
            text = write_json(["forgo", *command])
        case Claim():
            text = write_json(["claim", *command])
        case Reply():
            text = write_json(["reply", *command])
        case Pass():
            text = write_json(["pass", *command])
        case Act(fight, targets, deed, actor, round_number):
            text = write_json(["act", fight, targets, deed, actor, round_number])
        case Propose():
            text = write_json(["propose", *command])
        case UseMove():
            text = write_json(["attack", *command])
    if len(text) > MAX_STRING:
        raise Refused("That roll is too large to send to the table.")
    return text


def _last_text(rest: list[object]) -> str:
    """A command's last member, which one that waits from an earlier release lacks."""
    return "".join(conform(rest, list[str]))


def _read(data: object) -> PlayersCommand | None:
    match data:
        case ["roll", int(number), packed, str(foe), int(rolled_in), str(reaction), *fight]:
            require(0 <= number < _HIGHEST_NUMBER, "Its number is out of range.")
            check_roll(roll := roll_from(conform(packed, SharedRoll, packed=True)))
            new = NewRoll(roll=roll, origin=no_origin(Via.TABLE))
            aim = Aim(foe, rolled_in, reaction, _last_text(fight) if fight else None)
            return Rolls([new], aim, number)
        case ["play", str(key), str(name), bool(playing), bool(lost)] if len(name) <= MAX_NAME:
            check_id(key)
            return Play(key, name, playing, lost)
        case ["speed", str(key), int(number), str(speed), *fight]:
            return Declare(key, number, speed, _last_text(fight))
        case ["stance", str(key), str(stance), bool(on), int(number), *fight] if (
            0 <= number <= MAX_NUMBER
        ):
            return TakeStance(key, stance, on, number, _last_text(fight))
        case ["forgo", str(key), int(number), bool(reaction), *fight]:
            return Forgo(key, number, reaction, _last_text(fight))
        case ["claim", str(seat)]:
            return Claim(seat)
        case ["reply", str(line), str(text)] if len(text) <= MAX_LINE:
            return Reply(line, text)
        case ["pass", str(ticket), bool(passed)]:
            return Pass(ticket, passed)
        case ["act", str(fight), targets, deed, str(key), int(number)]:
            check_deed(deed := conform(deed, Deed))
            return Act(fight, conform(targets, list[str]), deed, key, number)
        case ["propose", str(ticket), picks, str(how)] if len(how) <= MAX_TEXT:
            return Propose(ticket, conform(picks, dict[str, str]), how)
        case [
            "attack",
            str(key),
            int(number),
            str(move),
            str(damage),
            bool(half),
            foes,
            dice,
            *rest,
        ]:
            at_most(MAX_TEXT, damage, "characters of damage")
            check_dice(dice := conform(dice, list[ThrownDie]))
            return UseMove(
                key, number, move, damage, half, conform(foes, list[str]), dice, _last_text(rest)
            )
    return None


@lru_cache(maxsize=2 * MAX_FEED)
def read_command(text: str) -> PlayersCommand | None:
    """None for anything that is not understood."""
    try:
        return _read(read_json(text))
    except (Refused, RollError):
        return None


def as_the_seats(seat_id: str, seat: SeatView, roll: RollRecord) -> RollRecord:
    """Whatever it claims, it is unruled, and by one of this seat's characters or marked.

    On its way, a roll names its character by key. One made with no sheet names nobody.
    """
    claimed, characters = roll["player"], seat["characters"]
    playing = [each["player"] for each in characters.values() if each["playing"]]
    if claimed["id"] in characters:
        player = characters[claimed["id"]]["player"]
    elif claimed["id"]:
        name = f"{claimed['name'][:25]} ({seat['name'][:30]})"
        player = Player(id=derived_id(seat_id, claimed["id"]), name=name)
    else:
        player = playing[0] if playing else Player(id=derived_id(seat_id), name=seat["name"])
    return {**roll, "player": player, "rulings": {}}


def characters_of(view: View, seat: str) -> set[str]:
    """The ids by which the view knows this seat's characters."""
    own = view["seats"][seat]["characters"].values() if seat in view["seats"] else ()
    return {each["player"]["id"] for each in own}


def for_the_feed(roll: RollRecord) -> SharedRoll:
    """Without what only the GM's device has a use for, since every view repeats the feed."""
    return roll_to_share({**roll, "request": "", "costs": {}, "revision": 0})


def pending_of(table: Table, seat: str) -> list[Pending]:
    """The earliest first."""
    own = (each for each in table["channel"]["pending"].values() if each["seat"] == seat)
    return sorted(own, key=lambda each: each["n"])


def _step_asked(view: View, seat: str, ticket: str) -> SharedStep | None:
    own = characters_of(view, seat)
    steps = (step for call in view["calls"] for step in call["steps"])
    return next((s for s in steps if s["id"] == ticket and s["roller"]["id"] in own), None)


def _once_answered(call: SharedCall, answered: SharedStep, success: bool | None) -> SharedCall:
    """Without that step, or without any once the roller's tally is met or missed."""
    steps = [step for step in call["steps"] if step is not answered]
    if len(steps) == len(call["steps"]):
        return call
    if not call["tally"] or success is None:
        return call | {"steps": steps, "tally": 0}
    needed = call["tally"] - success
    return call | {"steps": steps if 0 < needed <= len(steps) else [], "tally": needed}


def _without_step(view: View, answered: SharedStep, success: bool | None) -> View:
    calls = (_once_answered(call, answered, success) for call in view["calls"])
    return view | {
        "calls": [call for call in calls if call["steps"]],
        "passed": [each for each in view["passed"] if each != answered["id"]],
        "proposed": [each for each in view["proposed"] if each != answered["id"]],
    }


def _with_fighter(
    view: View, character: str, number: int, change: Callable[[FighterView], FighterView]
) -> View:
    """Only if the fight is in the round with that number, or the number is not known."""
    fights: list[FightView] = []
    for fight in view["fights"]:
        own = fight["party"].get(character)
        if own and number in (0, fight["round"]):
            fight = fight | {"party": fight["party"] | {character: change(own)}}
        fights.append(fight)
    return view | {"fights": fights}


def _has_acted(own: FighterView) -> FighterView:
    return own | {"due": False, "acted": True}


def _has_reacted(own: FighterView) -> FighterView:
    return own | {"reactions": {}}


def _aimed_at(view: View, foe_id: str) -> list[Beat]:
    """All that can be told of an attack until the GM has judged it."""
    everyone = (each for fight in view["fights"] for each in (*fight["foes"], *fight["allies"]))
    return [
        new_beat("") | {"whom": named_in_view(each)} for each in everyone if each["id"] == foe_id
    ]


def _is_a_success(roll: RollRecord) -> bool | None:
    """None unless its own dice and one target say."""
    throw = throw_of(roll)
    if not (throw.has_all_dice and len(throw.roll.targets) == 1):
        return None
    return throw.roll.judge(throw.score, throw.roll.targets[0].value).success


def _with_roll(view: View, seat: str, item: FeedItem, command: Rolls) -> View:
    roll, aim = as_the_seats(seat, view["seats"][seat], command.rolls[0]["roll"]), command.aim
    item = item | {"kind": ItemKind.ROLL, "number": command.number, "rolls": [for_the_feed(roll)]}
    if aim.foe:
        spend = _has_reacted if aim.reaction else _has_acted
        view = _with_fighter(view, roll["player"]["id"], aim.round, spend)
        item["beats"] = _aimed_at(view, aim.foe)
    if step := _step_asked(view, seat, roll["request"]):
        is_in_a_fight = any(group_of(step["id"]) == each["id"] for each in view["fights"])
        is_another_way = not roll["said"] and bool(proposal_text(step, roll["picks"]))
        item["proposed"] = is_another_way and not is_in_a_fight
        success = _is_a_success(roll)
        view = _without_step(view, step, None if is_another_way else success)
        if success is False and risks_death(roll):
            calls = view["calls"]
            view["calls"] = [c for c in calls if c["steps"][0]["roller"] != step["roller"]]
    return view | {"feed": [*view["feed"], item]}


def _with_character(view: View, seat_id: str, command: Play) -> View:
    seat, key = view["seats"][seat_id], command.character
    new = CharacterView(
        player=Player(id=key, name=command.name),
        look="",
        playing=True,
        run_by_gm=False,
        choosing=False,
        unnamed=[],
    )
    character = seat["characters"].get(key, new) | {"playing": command.playing}
    seat = seat | {"characters": seat["characters"] | {key: character}}
    return view | {"seats": view["seats"] | {seat_id: seat}}


def _with_command(view: View, pending: Pending) -> View:
    seat = pending["seat"]
    ids = {key: each["player"]["id"] for key, each in view["seats"][seat]["characters"].items()}
    item = feed_item(f"{seat}.{pending['n']}", ItemKind.PASS, seat)
    item["only_for"] = [seat] if pending["private"] else []
    match command := read_command(pending["command"]):
        case Rolls():
            return _with_roll(view, seat, item, command)
        case Play():
            return _with_character(view, seat, command)
        case Pass(ticket, True) if step := _step_asked(view, seat, ticket):
            item["who"] = step["roller"]["name"]
            return view | {
                "passed": sorted({*view["passed"], ticket}),
                "feed": [*view["feed"], item],
            }
        case Pass(ticket, False) if _step_asked(view, seat, ticket):
            return view | {"passed": [each for each in view["passed"] if each != ticket]}
        case Propose(ticket):
            return view | {"proposed": sorted({*view["proposed"], ticket})}
        case Declare(key, number, speed) if any(each["declaring"] for each in view["fights"]):
            return _with_fighter(view, ids.get(key, ""), number, lambda own: own | {"speed": speed})
        case TakeStance(key, stance, on):
            stances = [stance] if on else []
            return _with_fighter(view, ids.get(key, ""), 0, lambda own: own | {"stances": stances})
        case Forgo(key, number, reaction):
            spend = _has_reacted if reaction else _has_acted
            return _with_fighter(view, ids.get(key, ""), number, spend)
        case Reply(line, text):
            item.update({"kind": ItemKind.REPLY, "lines": [text], "replies_to": line})
            return view | {"feed": [*view["feed"], item]}
        case UseMove(character=key, round=number) | Act(actor=key, round=number):
            return _with_fighter(view, ids.get(key, ""), number, _has_acted)
    return view


def with_commands(view: View, pending: Iterable[Pending]) -> View:
    """The GM's view as it should be once these are taken in. Every device orders them alike."""
    for each in sorted(pending, key=lambda each: (each["order"], each["seat"], each["n"])):
        if each["seat"] in view["seats"]:
            view = _with_command(view, each)
    return view | {"feed": view["feed"][-MAX_FEED:]}


def players_view(table: Table) -> View:
    """What a player's device shows."""
    return with_commands(table["view"], table["channel"]["pending"].values())


def as_seen(view: View) -> object:
    """Without the bookkeeping, which alone is no reason to send."""
    feed = [item | {"step": 0, "hour": 0} for item in view["feed"] if item["only_for"] != [GM]]
    return (
        view["name"],
        view["gm_is_away"],
        view["readings"],
        {key: seat | {"hour": 0} for key, seat in view["seats"].items()},
        view["offers"],
        view["calls"],
        view["passed"],
        view["proposed"],
        view["fights"],
        feed,
    )


def wanted_of_characters(view: View) -> set[tuple[str, str]]:
    """What each is waited for: a roll, a turn, a choice of turn, or a Reaction on offer."""
    steps = (step for call in view["calls"] for step in call["steps"])
    wanted = {(s["roller"]["id"], s["id"]) for s in steps if s["id"] not in view["passed"]}
    for fight in view["fights"]:
        for character, own in fight["party"].items():
            if own["due"] or (fight["declaring"] and not own["acted"]):
                wanted.add((character, f"{fight['round']} {fight['phase']}"))
            wanted |= {(character, f"{fight['round']} {foe}") for foe in own["reactions"]}
    return wanted


def _on_phones(view: View) -> dict[str, tuple[str, Player]]:
    """By its id, the seat of each character whose player is asked for its rolls."""
    return {
        each["player"]["id"]: (key, each["player"])
        for key, seat in view["seats"].items()
        for each in seat["characters"].values()
        if each["playing"] and not each["run_by_gm"]
    }


def wanted_of_players(view: View) -> set[tuple[str, str]]:
    """The same, by seat."""
    cast = _on_phones(view)
    return {(cast[key][0], what) for key, what in wanted_of_characters(view) if key in cast}


def awaited_characters(view: View) -> list[Player]:
    wanted = {character for character, _ in wanted_of_characters(view)}
    return [player for key, (_, player) in _on_phones(view).items() if key in wanted]
