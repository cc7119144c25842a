"""Takes in a table's links from a stretch of chat, and says what they brought."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from rules.wording import counted, listed
from ui.state.channel.by_link import awaited, take_link
from ui.state.formats.links import SealedLink, TableLink
from ui.state.formats.records import Aside
from ui.state.formats.table_records import Seat, Table
from ui.state.formats.untrusted import Refused
from ui.state.formats.view_records import View
from ui.state.open_table import is_gms
from ui.state.projection.feed import rolls_shown_at
from ui.state.projection.table import project_table
from ui.state.storage.collections import LOG, TABLES
from ui.state.storage.records import Records
from ui.state.storage.store import Store
from ui.state.table.keys import Crypto, topic_of
from ui.state.table.pending import characters_of
from ui.state.table.seats import seat_of


def table_of(records: Records, link: TableLink | SealedLink) -> Table | None:
    """The table on this device that a link is for. A player's link is only for the GM."""
    if isinstance(link, TableLink):
        return records.get(TABLES, topic_of(link.invitation["gm"]))
    tables = records.all(TABLES, link.table)
    return next((table for table in tables if link.from_the_gm or is_gms(table)), None)


def _versions(seat: Seat) -> list[object]:
    return [(each["revision"], each["offered"]) for each in seat["characters"].values()]


def _from_one(before: Table, table: Table, view: View, sender: str, rolls: int) -> str:
    members = table["members"]
    if request := members["join_requests"].get(sender):
        return f"{request['name'] or 'Someone'} asks to join."
    if not (key := seat_of(table, sender)):
        return "A link from someone with no seat was left out."
    seat = members["seats"][key]
    if seat["unconfirmed"]:
        return f"{seat['name']} must open your newest link first."
    has_acted = seat["heard"] != before["members"]["seats"].get(key, seat)["heard"]
    proposes = any(
        call["steps"][0]["roller"]["id"] in characters_of(view, key)
        and step["id"] in view["proposed"]
        for call in view["calls"]
        for step in call["steps"]
    )
    has_a_sheet = _versions(seat) != _versions(before["members"]["seats"].get(key, seat))
    brought = [counted(rolls, "roll")] if rolls else []
    if has_acted and proposes:
        brought.append("a proposal")
    if has_a_sheet and not rolls:
        brought.append("a changed sheet")
    if has_acted and not brought:
        brought.append("an action, with no roll")
    return f"{seat['name']}: {listed(brought) or 'nothing new'}."


def _undone_rolls(records: Records, view: View) -> list[str]:
    """Pasting one again does not bring it back, since a whole chat may be pasted at once."""
    seated = {key for seat in view["seats"] for key in characters_of(view, seat)}
    latest = {entry["roll"]["player"]["id"]: entry for entry in reversed(records.all(LOG))}
    return [
        f"You undid {entry['roll']['player']['name']}’s {entry['what']}."
        " To count it, open it in the log."
        for key, entry in latest.items()
        if key in seated and entry["aside"] == Aside.UNDONE
    ]


async def take_links(
    store: Store, crypto: Crypto, before: Table, links: Sequence[TableLink | SealedLink]
) -> list[str]:
    """Returns sentences for whoever pasted them."""
    await store.fetch_rolls(await store.once_read(partial(rolls_shown_at, store, before["id"])))
    table, rolls, problems = before, Counter[str](), []
    for link in links:
        known = set(store.keys(LOG))
        try:
            if sender := await store.once_read(partial(take_link, store, crypto, table, link)):
                rolls[sender] += len(set(store.keys(LOG)) - known)
        except Refused as error:
            problems.append(str(error))
        table = store.get(TABLES, table["id"]) or table
    if not is_gms(table):
        return problems[:1] or ([] if rolls else ["You have had this link, or a later one."])
    if table["members"]["replaced_by"]:
        return ["This table is now run from another device, so nothing was taken in."]
    view = await store.once_read(partial(project_table, store, table))
    lines, waiting = (
        [_from_one(before, table, view, *each) for each in rolls.items()],
        awaited(table, view),
    )
    owing = f"Still awaited: {listed(waiting)}." if waiting else "You are waiting for nobody."
    return [
        *(dict.fromkeys(lines) or ["Nothing new."]),
        *problems[:1],
        *(_undone_rolls(store, view) if view["fights"] and not rolls.total() else ()),
        *[owing] * bool(table["members"]["seats"]),
    ]
