"""What a seated player is asked for, and how their commands join the queue for the GM."""

from typing import NamedTuple

from rules.binding import Option
from rules.catalog import KINDS, game_of
from rules.kind import Kind
from ui.state.commands import Aim, Pass, Play, PlayersCommand, Propose, Reply, Rolls
from ui.state.formats.records import LogEntry, Player, Step, no_origin, nobody
from ui.state.formats.shared import call_from
from ui.state.formats.table_records import Brought, Pending, Table
from ui.state.formats.untrusted import Refused, require
from ui.state.formats.view_records import MAX_CHARACTERS, CharacterView, FightView, Seen, View
from ui.state.requests import group_of
from ui.state.rolling.prepared import Asked
from ui.state.rolling.throwing import NewRoll
from ui.state.sheets.reading import name_of
from ui.state.storage.collections import SHEETS
from ui.state.table.copies import is_playable
from ui.state.table.editor import TableEditor
from ui.state.table.pending import (
    characters_of,
    pending_of,
    players_view,
    read_command,
    write_command,
)

MAX_PENDING = 500


class Owed(NamedTuple):
    asked: Asked
    sheet: str  # this device's, for the character who is asked
    stake: str
    may_propose: bool
    has_proposed: bool


class OwnCharacter(NamedTuple):
    """One of a seated player's characters, on their own device."""

    key: str
    sheet: str  # its id here
    seen: CharacterView

    @property
    def player(self) -> Player:
        return self.seen["player"]


def own_characters(table: Table) -> list[OwnCharacter]:
    """With those that are put aside."""
    brought = table["members"]["characters"]
    seat = players_view(table)["seats"].get(table["members"]["seat"])
    return [
        OwnCharacter(key, brought[key]["sheet"] if key in brought else "", seen)
        for key, seen in (seat["characters"].items() if seat else ())
    ]


def characters_in_play(table: Table) -> list[OwnCharacter]:
    return [each for each in own_characters(table) if each.seen["playing"]]


def key_of(table: Table, sheet_id: str) -> str:
    """Empty for a sheet that is not at the table."""
    brought = table["members"]["characters"].items()
    return next((key for key, each in brought if each["sheet"] == sheet_id), "")


def new_brought(sheet_id: str) -> Brought:
    return Brought(sheet=sheet_id, reported="", unconfirmed=True, doubted=False)


def owed_by(table: Table) -> list[Owed]:
    """The rolls that this player is asked for and has not passed on, a fight's first."""
    view = players_view(table)
    sheets = {each.player["id"]: each.sheet for each in characters_in_play(table)}
    theirs = (call for call in view["calls"] if call["steps"][0]["roller"]["id"] in sheets)
    fights = {fight["id"] for fight in view["fights"]}
    return [
        Owed(
            Asked(step, call["settings"]),
            sheets[call["steps"][0]["roller"]["id"]],
            call["stake"],
            bool(step["allowed"]) and call["id"] not in fights,
            step["id"] in view["proposed"],
        )
        for call in map(call_from, theirs)
        for step in call["steps"]
        if step["id"] not in view["passed"]
    ]


def attack_asked(kind: Kind, forbidden: list[str]) -> Asked:
    """The foe's number stays with the GM, whose device judges the roll."""
    fields = {field.name: "" for field in kind.fields if field.name in forbidden}
    step = Step(
        id="", kind=kind.id, fields=fields, allowed={}, roller=nobody(), secret=True, target_ids=[]
    )
    return Asked(step, {})


def last_picks(view: View, character: str, kind: Kind) -> dict[str, Option]:
    """Such as the weapon that this character used last."""
    rolls = (roll for item in reversed(view["feed"]) for roll in item["rolls"])
    own = (each for each in rolls if each["player"]["id"] == character and each["kind"] == kind.id)
    return {key: Option(name) for key, name in next((r["picks"] for r in own), {}).items()}


def _is_private(table: Table, command: PlayersCommand) -> bool:
    match command:
        case Rolls([new, *_]):
            # A call that came as a link of its own may have been for them alone.
            view, group = table["view"], group_of(new["roll"]["request"])
            is_public = any(each["id"] == group for each in (*view["calls"], *view["fights"]))
            return group in view["private"] or bool(group and not is_public)
        case Pass(ticket) | Propose(ticket):
            return group_of(ticket) in table["view"]["private"]
    return isinstance(command, Reply)


def _is_an_idle_roll(pending: Pending) -> bool:
    """One that answers nothing and is aimed at nobody. It stays in this device's log."""
    command = read_command(pending["command"])
    return isinstance(command, Rolls) and not (
        command.aim.foe or command.rolls[0]["roll"]["request"]
    )


def queue(table: TableEditor, command: PlayersCommand) -> None:
    seat, pending, n = table.members["seat"], table.channel["pending"], table.next_number()
    order = max((each["order"] for each in pending.values()), default=0) + 1
    pending[f"{seat}.{n}"] = {
        "seat": seat,
        "n": n,
        "order": order,
        "command": write_command(command),
        "private": _is_private(table.record, command),
    }
    if len(waiting := pending_of(table.record, seat)) > MAX_PENDING:
        spare = next((each for each in waiting if _is_an_idle_roll(each)), None)
        if not spare:
            raise Refused(f"{MAX_PENDING} things wait for the GM. Send them, or leave the table.")
        del pending[f"{seat}.{spare['n']}"]


def queue_play(table: TableEditor, command: Play) -> None:
    """`command` names a sheet on this device, or the key of a character whose sheet is lost."""
    brought = table.members["characters"]
    key = key_of(table.record, command.character) or command.character
    if key not in brought and not command.lost and command.playing:
        sheet = table.change.get(SHEETS, key)
        require(is_playable(table.record, sheet), "Only a character of the table’s game can play.")
        is_full = len(characters_in_play(table.record)) >= MAX_CHARACTERS
        require(not is_full, f"You can play at most {MAX_CHARACTERS} characters at a table.")
        brought[key] = new_brought(key)
    queue(table, command._replace(character=key))


def _roller_on_the_way(table: Table, entry: LogEntry) -> Player:
    """A character that is at the table goes by its key alone."""
    roller = entry["roll"]["player"]
    asked = (each.key for each in own_characters(table) if each.player["id"] == roller["id"])
    key = key_of(table, entry["origin"]["sheet"]) or next(asked, "")
    return Player(id=key, name="") if key else roller


def _dated(view: View) -> Aim:
    """So that a roll that arrives late is not taken for part of a later round or fight."""
    fight = next(iter(view["fights"]), None)
    return Aim(round=fight["round"], fight=fight["id"]) if fight else Aim(fight="")


def queue_roll(table: TableEditor, entry: LogEntry, aim: Aim) -> None:
    """A character who attacks in the table's fight is taken up, if they were not in play."""
    sheet = table.change.find(SHEETS, entry["origin"]["sheet"])
    playing = {each.sheet for each in characters_in_play(table.record)}
    if aim.foe and sheet and sheet["id"] not in playing:
        queue_play(table, Play(sheet["id"], name_of(sheet)))
    roll = entry["roll"] | {"player": _roller_on_the_way(table.record, entry)}
    aim = aim if aim.foe else _dated(table.record["view"])
    command = Rolls([{"roll": roll, "origin": no_origin()}], aim)
    if not _is_private(table.record, command):  # or its number would be missed by the others
        table.channel["rolls"] += 1
        command = command._replace(number=table.channel["rolls"])
    queue(table, command)


def foes_of(fight: FightView, character: str) -> list[Seen]:
    """The other side, whichever side this character is on now."""
    own = fight["party"].get(character)
    has_turned = own and any(each["id"] == own["id"] for each in fight["foes"])
    return fight["allies"] if has_turned else fight["foes"]


def aim_at(fight: FightView, character: str, foe: Seen) -> Aim:
    """An attack on a foe against whom a Reaction is on offer is that Reaction."""
    own = fight["party"].get(character)
    return Aim(foe["id"], fight["round"], own["reactions"].get(foe["id"], "") if own else "")


def aims_for(table: Table, new: NewRoll) -> list[tuple[Seen, Aim]]:
    """Whom a roll could be against, if it is an attack that was set up away from the fight."""
    roll, kind = new["roll"], KINDS[new["roll"]["kind"]]
    if roll["request"] or not kind.damage_label or game_of(kind).id != table["invitation"]["game"]:
        return []
    own = (
        each.player["id"] for each in own_characters(table) if each.sheet == new["origin"]["sheet"]
    )
    character = next(own, "")
    return [
        (foe, aim_at(fight, character, foe))
        for fight in players_view(table)["fights"]
        for foe in foes_of(fight, character)
        if not foe["down"]
    ]


def cue_text(view: View, seat: str) -> str:
    """What the fight wants of this seat now."""
    characters = characters_of(view, seat)
    for fight in view["fights"]:
        for own in (each for key, each in fight["party"].items() if key in characters):
            if fight["declaring"]:
                return f"Round {fight['round']}: choose your turn."
            if own["due"]:
                return f"Round {fight['round']}: it is your turn."
            if own["reactions"]:
                return f"You may react: {next(iter(own['reactions'].values()))}."
    return ""
