"""Which table is open on this device. Finding none loads nothing of the table's code."""

from ui.state.formats.ids import random_id
from ui.state.formats.table_records import GM, NEWCOMER, JoinStatus, Played, Table
from ui.state.storage.actions import Change
from ui.state.storage.collections import TABLES
from ui.state.storage.preferences import Preferences
from ui.state.storage.records import Records
from ui.state.storage.switches import DEVICE


def is_gms(table: Table) -> bool:
    """Whether this device is the table's GM."""
    return table["members"]["seat"] == GM


def is_seated(table: Table) -> bool:
    return table["members"]["status"] == JoinStatus.SEATED


def has_a_first_call(table: Table) -> bool:
    """Whether this newcomer's invitation asked for a roll, which they may make while they wait."""
    return table["members"]["status"] == JoinStatus.ASKING and NEWCOMER in table["view"]["seats"]


def device_id(preferences: Preferences) -> str:
    if not preferences.afresh(DEVICE):
        preferences.set(DEVICE, random_id())
    return preferences.get(DEVICE)


def open_table(preferences: Preferences, records: Records) -> Table | None:
    if not records.keys(TABLES):
        return None
    device = preferences.get(DEVICE) or preferences.afresh(DEVICE)
    # Only a table whose text has this device's id is worth decoding.
    likely = records.each(
        TABLES, (k for k, t in records.texts(TABLES.name).items() if device and device in t)
    )
    return next((table for table in likely if table["open_on"] == device), None)


def hosted_table(preferences: Preferences, records: Records) -> Table | None:
    table = open_table(preferences, records)
    return table if table and is_gms(table) and not table["members"]["replaced_by"] else None


def seated_table(preferences: Preferences, records: Records, game_id: str) -> Table | None:
    """The table that is hosted here, if it plays that game and anyone has a seat."""
    table = hosted_table(preferences, records)
    return (
        table
        if table and table["members"]["seats"] and table["invitation"]["game"] == game_id
        else None
    )


def joined_table(preferences: Preferences, records: Records) -> Table | None:
    """The open table, if this device's player can act at it."""
    table = open_table(preferences, records)
    may_act = table and not is_gms(table) and (is_seated(table) or has_a_first_call(table))
    return table if may_act else None


def tables_hosted(records: Records | Change, game_id: str) -> list[Table]:
    """Open or closed."""
    return [e for e in records.all(TABLES) if is_gms(e) and e["invitation"]["game"] == game_id]


def are_all_closed(records: Records | Change, game_id: str) -> bool:
    """Whether the GM has tables for this game, and none is there to see a fight."""
    tables = tables_hosted(records, game_id)
    return bool(tables) and not any(each["open_on"] for each in tables)


def seats_playing(records: Records | Change, sheet_id: str) -> list[tuple[Table, str, str]]:
    """Each table, seat and key at which a sheet is the GM's copy. The table may be closed."""
    return [
        (table, seat_id, key)
        for table in records.all(TABLES)
        for seat_id, seat in table["members"]["seats"].items()
        for key, played in seat["characters"].items()
        if played["sheet"] == sheet_id
    ]


def as_played(records: Records | Change, sheet_id: str) -> list[tuple[Table, Played]]:
    """Each of those tables, with what it knows of the character."""
    return [
        (table, table["members"]["seats"][seat]["characters"][key])
        for table, seat, key in seats_playing(records, sheet_id)
    ]


def is_a_players_own(records: Records | Change, sheet_id: str) -> bool:
    return bool(seats_playing(records, sheet_id))


def is_put_aside(records: Records, sheet_id: str) -> bool:
    """Whether its player has gone on to another character."""
    places = as_played(records, sheet_id)
    return bool(places) and not any(played["playing"] for _, played in places)


def is_of_another_group(records: Records | Change, table: Table, sheet_id: str) -> bool:
    """Whether it is played at another of the GM's tables, and not at this one."""
    tables = {each["id"] for each, _ in as_played(records, sheet_id)}
    return bool(tables) and table["id"] not in tables
