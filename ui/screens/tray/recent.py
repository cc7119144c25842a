"""The last few rolls, each of which a tap makes again."""

from functools import partial

from rules.overview import joined
from ui.app import App
from ui.controls.buttons import button
from ui.controls.icons import icon
from ui.controls.nodes import Child, Node, h
from ui.controls.text import hint, name
from ui.screens.details.result import outcomes
from ui.screens.throwing.rolls import roll_again
from ui.state.formats.records import LogEntry
from ui.state.log.recent import options_for_one_roll, recent_rolls
from ui.state.log.wording import total_text
from ui.state.rolling.drafts import TRAY


def _item(app: App, first_id: str, entry: LogEntry) -> Node:
    hidden = app.tumble.moving and entry["id"] in app.preferences.get(TRAY)
    what = joined(*options_for_one_roll(entry), entry["what"])  # a phone cuts off its end
    content: Child = [
        h("span.unseen", "Again: "),
        h("b.total", "·" if hidden else total_text(entry) or "–"),
        h("span.what", name(what), h("small", name(entry["roll"]["player"]["name"]))),
        h("span.ends", not hidden and outcomes(entry, hooked=False)),
        icon("again"),
    ]
    return button(content, partial(roll_again, app, entry), key=first_id)


def recent(app: App) -> Node:
    items = [_item(app, *pair) for pair in recent_rolls(app.store, app.screen.game.id)]
    return h(
        "section.recent",
        h("h2", "Recent rolls"),
        items or hint("Your last rolls will be here, a tap away."),
        aria_label="Recent rolls",
    )
