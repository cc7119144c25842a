"""Starting, joining, opening and forgetting tables."""

from ui.state.formats.fight_records import Stage
from ui.state.formats.table_records import GM, Channel, Invitation, JoinStatus, Members, Table
from ui.state.formats.view_records import blank_view
from ui.state.history import last_number, latest_steps, step_ids
from ui.state.open_table import is_gms, is_seated, tables_hosted
from ui.state.storage.actions import Change, action
from ui.state.storage.collections import FIGHTS, HISTORY, TABLES
from ui.state.table.editor import TableEditor
from ui.state.table.keys import topic_of
from ui.state.table.playing import new_brought


def _blank(change: Change, invitation: Invitation, seed: str) -> Table:
    members = Members(
        seed=seed,
        seat="",
        status=JoinStatus.ASKING,
        name="",
        characters={},
        key="",
        key_version=0,
        seats={},
        join_requests={},
        term=0,
        term_proof="",
        refused={},
        replaced_by=0,
    )
    channel = Channel(
        relay="",
        cursors={},
        by_link=[],
        link_stamp=0,
        link_digest="",
        pieces={},
        counter=change.time,
        stamps={},
        relayed=0,
        pending={},
        rolls=0,
        read=0,
    )
    return Table(
        id=topic_of(invitation["gm"]),
        invitation=invitation,
        time=change.time,
        open_on="",
        opened_at=last_number(change),
        calls=[],
        called_at=0,
        shelved=[],
        on_offer=[],
        members=members,
        channel=channel,
        view=blank_view(),
        kept_words=[],
    )


def _has_seen_a_fight(change: Change, table: Table) -> bool:
    """Since it was last opened."""
    game_id = table["invitation"]["game"]
    glances = (pair for pair in change.glances(FIGHTS).items() if pair[1][:1] == (game_id,))
    begun = [(int(time), key) for key, (_, time, stage, *_) in glances if stage != Stage.PREPARED]
    steps = latest_steps(change.records, max(begun)[1], 1) if begun else []
    return any(step["time"] >= table["time"] for step in steps)


def _close(change: Change, table: Table) -> None:
    """Its fights stay out of the feeds of the GM's other tables."""
    others = [
        e for e in tables_hosted(change, table["invitation"]["game"]) if e["id"] != table["id"]
    ]
    if others and is_gms(table) and _has_seen_a_fight(change, table):
        last = last_number(change)
        for other in others:
            change.edit(TABLES, other["id"], lambda stored: stored.update({"opened_at": last}))
    change.edit(TABLES, table["id"], lambda stored: stored.update({"open_on": ""}))


def _open_only(change: Change, table_id: str, device: str) -> None:
    for table in change.records.all(TABLES):
        if table["open_on"] and table["id"] != table_id:
            _close(change, table)
    if table_id and change.get(TABLES, table_id)["open_on"] != device:
        change.edit(TABLES, table_id, lambda t: t.update({"open_on": device, "time": change.time}))


@action
def start_table(change: Change, invitation: Invitation, seed: str, key: str, device: str) -> None:
    table = _blank(change, invitation, seed)
    table["members"].update(
        {"seat": GM, "status": JoinStatus.SEATED, "key": key, "key_version": change.time}
    )
    change.add(TABLES, table)
    _open_only(change, table["id"], device)


@action
def ask_to_join(
    change: Change, invitation: Invitation, seed: str, name: str, sheet_id: str, device: str
) -> None:
    """`sheet_id` is a character that they bring, if any. One who was turned away may ask again."""

    def ask(table: Table) -> None:
        if not is_seated(table):
            table["invitation"]["live"] = invitation["live"]
            table["members"].update({"status": JoinStatus.ASKING, "name": name.strip()})
            table["members"]["characters"] = {sheet_id: new_brought(sheet_id)} if sheet_id else {}

    table = _blank(change, invitation, seed)
    change.add(TABLES, table)
    change.edit(TABLES, table["id"], ask)
    _open_only(change, table["id"], device)


@action
def open_here(change: Change, table_id: str, device: str) -> None:
    _open_only(change, table_id, device)
    with TableEditor(change, table_id) as table:
        table.next_number()  # which dates its use here, for a backup to show


@action
def leave_table(change: Change) -> None:
    _open_only(change, "", "")


@action
def rename_table(change: Change, table_id: str, name: str) -> None:
    change.edit(TABLES, table_id, lambda table: table["invitation"].update({"name": name.strip()}))


@action
def set_live(change: Change, table_id: str, live: bool) -> None:
    change.edit(TABLES, table_id, lambda table: table["invitation"].update({"live": live}))


@action
def forget_table(change: Change, table_id: str) -> None:
    change.records.require(table_id)
    for key in step_ids(change, table_id):
        change.remove(HISTORY, key)
    change.remove(TABLES, table_id)


def title_of(invitation: Invitation) -> str:
    return invitation["name"] or "Table"
