"""Who is who in a call, and who this device's user is."""

from collections.abc import Container, Iterable
from functools import partial

from rules.catalog import KINDS, game_of
from rules.game import Game
from rules.wording import folded, same_name
from ui.state.formats.ids import derived_id, id_of_name
from ui.state.formats.records import Call, Player, Step
from ui.state.open_table import device_id
from ui.state.sheets.reading import only_one_named, player_of, sheets_of
from ui.state.storage.collections import CALLS
from ui.state.storage.preferences import Preference, Preferences
from ui.state.storage.records import Listing, Records
from ui.state.storage.switches import DEVICE

OWN_NAME = Preference("name", str, "")
KNOWN_NAMES = Preference("players", list[str], [])
_MOST_KNOWN = 20


def game_of_call(call: Call) -> Game:
    return game_of(KINDS[call["steps"][0]["kind"]])


def distinct(players: Iterable[Player]) -> list[Player]:
    return list({player["id"]: player for player in players if player["id"]}.values())


def rollers_of(call: Call, step: Step) -> list[Player]:
    """Those who must roll a step. Empty when anyone may."""
    return [step["roller"]] if step["roller"]["id"] else call["players"]


def named_in(call: Call) -> list[Player]:
    return distinct(player for step in call["steps"] for player in rollers_of(call, step))


def only_roller(call: Call) -> Player | None:
    """The one character whom all of it is for. At a table, such a call is private."""
    named = named_in(call)
    is_all_theirs = len(named) == 1 and all(rollers_of(call, step) for step in call["steps"])
    return named[0] if is_all_theirs else None


def is_for(call: Call, step: Step, player: Player) -> bool:
    rollers = rollers_of(call, step)
    return not rollers or any(each["id"] == player["id"] for each in rollers)


def as_named_in(call: Call, player: Player) -> Player:
    """The call's own entry for them: by id, or by a name that only one of its players has."""
    named = named_in(call)
    same = [each for each in named if each["id"] == player["id"]]
    same = same or [each for each in named if same_name(each["name"], player["name"])]
    return same[0] if len(same) == 1 else player


def asked_as(call: Call, player: Player, others: Container[str]) -> Player:
    """The same for a seated player, whose name must not make them one of the `others`."""
    named = as_named_in(call, player)
    return player if named["id"] in others else named


def player_called(records: Records, game: Game, name: str) -> Player:
    """The player behind a name that the GM types."""
    sheet = only_one_named(sheets_of(records, game.id, creature=False), name)
    return player_of(sheet) if sheet else {"id": id_of_name(name), "name": name.strip()}


def introduce(preferences: Preferences, name: str) -> None:
    preferences.set(OWN_NAME, name.strip())
    device_id(preferences)


def own_player(preferences: Preferences) -> Player | None:
    """This device's user, by an id that keeps two people of one name apart."""
    name = preferences.get(OWN_NAME)
    return {"id": derived_id(preferences.get(DEVICE), folded(name)), "name": name} if name else None


def remember_players(preferences: Preferences, call: Call) -> None:
    names = [*(player["name"] for player in named_in(call)), *preferences.get(KNOWN_NAMES)]
    preferences.set(KNOWN_NAMES, list({folded(n): n for n in names}.values())[:_MOST_KNOWN])


def _in_order(records: Records) -> dict[tuple[str, bool], list[str]]:
    """By game, and by whether they have been sent."""
    lists: dict[tuple[str, bool], list[str]] = {}
    games = {key: game_of(kind).id for key, kind in KINDS.items()}
    known = [(int(e[2]), key, e) for key, e in records.glances(CALLS).items() if e]
    for _, key, (kind, sent, _) in sorted(known, reverse=True):
        lists.setdefault((games.get(kind, ""), sent == "true"), []).append(key)
    return lists


def calls_of(records: Records, game_id: str, sent: bool) -> Listing[Call]:
    """The latest first."""
    keys = records.derived(CALLS, _in_order).get((game_id, sent), [])
    return Listing(partial(records.get, CALLS), keys)
