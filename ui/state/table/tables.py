"""Starting, joining, opening and forgetting tables."""

from ui.state.formats.fight_records import Stage
from ui.state.formats.table_records import GM, Channel, Invitation, JoinStatus, Members, Table
from ui.state.formats.view_records import blank_view
from ui.state.history import last_number, step_ids
from ui.state.open_table import is_seated, tables_hosted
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


def _another_has_fought_since(change: Change, table: Table) -> bool:
    """Whether a fight has begun since another table of its game was opened in its place."""
    game_id = table["invitation"]["game"]
    others = (each["time"] for each in tables_hosted(change, game_id) if each["id"] != table["id"])
    fights = (each for each in change.glances(FIGHTS).values() if each and each[0] == game_id)
    last_began = max((int(each[1]) for each in fights if each[2] != Stage.PREPARED), default=0)
    return any(table["time"] <= opened <= last_began for opened in others)


def _open_only(change: Change, table_id: str, device: str) -> None:
    """Fights at another of the GM's tables, since this one was open, stay out of its feed."""
    for other in change.records.all(TABLES):
        if other["id"] != table_id:
            change.edit(TABLES, other["id"], lambda table: table.update({"open_on": ""}))
    if table_id:
        with TableEditor(change, table_id) as table:
            if _another_has_fought_since(change, table.record):
                table.record["opened_at"] = last_number(change)
            table.record.update({"open_on": device, "time": change.time})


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
