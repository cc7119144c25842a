"""The words that go into a chat beside a link. Anyone in the chat may read them."""

from rules.wording import listed
from ui.state.calls.wording import call_text
from ui.state.formats.records import Call
from ui.state.formats.shared import call_from
from ui.state.formats.table_records import Table
from ui.state.open_table import is_gms, is_seated
from ui.state.projection.rolls import project_call
from ui.state.projection.table import project_table, shared_part
from ui.state.storage.records import Records
from ui.state.table.pending import wanted_of_players
from ui.state.table.tables import title_of


def call_post(call: Call) -> str:
    return call_text(call_from(project_call(call)))


def table_post(records: Records, table: Table) -> str:
    """Made of what every seat is told, and of nothing else."""
    if not is_gms(table):
        deed = "replies to the GM" if is_seated(table) else "asks to join"
        return f"{table['members']['name']} {deed}."
    view, title = shared_part(project_table(records, table)), title_of(table["invitation"])
    wanted = {seat for seat, _ in wanted_of_players(view)}
    names = [seat["name"] for key, seat in view["seats"].items() if key in wanted]
    return f"{title}: over to {listed(names)}." if names else f"{title}."
