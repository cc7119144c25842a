"""What the roll and odds screens share: a draft that lives in the address and the history."""

from collections.abc import Sequence
from contextlib import suppress

from rules.catalog import game_of
from rules.kind import Kind

from ..app import App, Screen
from ..browser import page
from ..state.drafts import Draft, Saved
from ..state.plain_links import write_plain
from ..state.plan import Plan, address_of
from ..state.untrusted import Refused, conform, read_json, write_json


def draft_of_link(app: App, kind: Kind, fields: Sequence[tuple[str, str]]) -> Draft:
    """An address that the page wrote keeps its sheet. Anyone else's link is just its numbers."""
    with suppress(Refused):
        return Draft.restore(kind, conform(read_json(page.entry_memory()), Saved))
    draft, linked = app.drafts.of(kind), Draft(kind, fields)
    is_own = address_of(draft, app.store) == write_plain(kind.id, dict(fields))
    return draft if is_own and not draft.problem and not linked.problem else linked


class DraftScreen(Screen):
    route = ""

    def __init__(self, app: App, draft: Draft) -> None:
        super().__init__(app)
        self.draft, self.game = draft, game_of(draft.kind)
        self.look = self.game.look
        self.own_link = ""

    def publish(self, plan: Plan) -> None:
        self.app.drafts.use(self.draft)
        self.own_link = plan.address

    def address(self) -> str:
        return "" if self.draft.problem else self.route + self.own_link

    def memory(self) -> str:
        return write_json(self.draft.saved())
