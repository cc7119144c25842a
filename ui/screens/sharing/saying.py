"""The GM's words: to one player or to all, at the table or else by the group's chat."""

from collections.abc import Awaitable, Sequence
from functools import partial

from rules.wording import listed
from ui.app import App, Dialog
from ui.controls.buttons import button, chip, group
from ui.controls.inputs import text_area
from ui.controls.nodes import Child, h
from ui.controls.text import hint, name
from ui.screens.sharing.share import share
from ui.screens.sharing.table_links import on_their_way
from ui.state.calls.players import distinct
from ui.state.commands import Say
from ui.state.formats.records import LogEntry, Player
from ui.state.formats.untrusted import Refused
from ui.state.open_table import hosted_table
from ui.state.projection.rolls import said_lines
from ui.state.table.audience import in_play, seats_named


def say(
    app: App, text: str, to: Sequence[Player] = (), entry: LogEntry | None = None
) -> Awaitable[None] | None:
    """With nobody named it is for all. For anyone without a seat, the GM passes it on by hand."""
    if not (text.strip() or entry):
        raise Refused("Type what you want to say.")
    table, names = hosted_table(app.preferences, app.store), listed([p["name"] for p in to])
    seats = [seats_named(app.store, table, each) for each in to] if table else []
    if not (table and all(seats)):
        lines = said_lines(entry, text.strip())
        return share(app, "\n".join([f"For {names}:", *lines] if to else lines))
    app.submit(
        Say(
            table["id"],
            text,
            sorted({key for own in seats for key in own}),
            entry["id"] if entry else "",
        )
    )
    if not table["members"]["seats"]:
        words = "Your words are kept, and will go to the players who join."
        app.notify(
            words, "Share now", partial(share, app, "\n".join(said_lines(entry, text.strip())))
        )
        return None
    app.notify(f"Your words for {names or 'everyone'} {on_their_way(app)}.")
    return None


class SayDialog(Dialog):
    title = "Say something"

    def __init__(
        self, app: App, to: Sequence[Player] = (), entry: LogEntry | None = None, text: str = ""
    ) -> None:
        super().__init__(app)
        self._to, self._entry, self._text = list(to), entry, text
        table = hosted_table(app.preferences, app.store)
        seated = [each.player for each in in_play(app.store, table)] if table else []
        self._candidates = distinct([*seated, *to])

    def _type(self, text: str) -> None:
        self._text = text

    def _choose(self, to: list[Player]) -> None:
        self._to = to

    def _send(self) -> Awaitable[None] | None:
        sending = say(self.app, self._text, self._to, self._entry)
        self.close()
        return sending

    def view(self) -> Child:
        ids = {each["id"] for each in self._to}
        chips = [
            chip(
                name(each["name"]),
                each["id"] in ids,
                partial(
                    self._choose, [p for p in self._candidates if p["id"] in ids ^ {each["id"]}]
                ),
            )
            for each in self._candidates
        ]
        return [
            group("To", chip("Everyone", not ids, partial(self._choose, [])), chips),
            [hint("With: ", name(line)) for line in said_lines(self._entry, "")],
            h("label.label", "Your words", for_="words"),
            text_area("words", self._text, self._type, rows=3, autofocus=True),
            button("Say it", self._send, "primary.stuck"),
        ]
