"""The lines that the GM has told this player in private: to read, to answer and to find again."""

from collections.abc import Sequence
from functools import partial

from ui.app import App, Dialog
from ui.controls.buttons import button
from ui.controls.inputs import text_area
from ui.controls.nodes import Child, h
from ui.controls.text import hint, row
from ui.screens.stage.feed import private_line
from ui.state.commands import Reply
from ui.state.formats.checks import MAX_LINE
from ui.state.formats.untrusted import at_most, require
from ui.state.formats.view_records import ItemKind, is_private_word
from ui.state.open_table import joined_table
from ui.state.storage.preferences import Preference
from ui.state.table.feed import FeedRow, feed_rows
from ui.state.table.pending import players_view

_READ = Preference("read-lines", list[str], [])  # their keys
_MOST_UNREAD = 3


class ReplyDialog(Dialog):
    title = "Answer the GM"

    def __init__(self, app: App, row: FeedRow) -> None:
        super().__init__(app)
        self._row, self._text = row, ""

    def _type(self, text: str) -> None:
        self._text = text

    def _send(self) -> None:
        require(self._text.strip(), "Type your answer.")
        at_most(MAX_LINE, self._text.strip(), "characters in a line")
        self.app.submit(Reply(self._row.item["key"], self._text.strip()))
        self.close()

    def view(self) -> Child:
        return [
            private_line(self._row),
            h("label.label", "Your answer, which only the GM reads", for_="words"),
            text_area("words", self._text, self._type, rows=3, autofocus=True),
            button("Answer", self._send, "primary.stuck"),
        ]


def _unanswered(rows: Sequence[FeedRow]) -> list[FeedRow]:
    answered = {each.item["replies_to"] for each in rows}
    said = (e for e in rows if is_private_word(e.item) and e.item["kind"] == ItemKind.SAID)
    return [each for each in said if each.item["key"] not in answered]


def _answer_button(app: App, row: FeedRow) -> Child:
    return button("Answer", lambda: app.open(ReplyDialog(app, row)), "quiet")


def unread_lines(app: App, rows: Sequence[FeedRow]) -> Child:
    """Each stays in sight until it is answered or put away."""
    read, lines = app.preferences.get(_READ), _unanswered(rows)

    def put_away(key: str) -> None:
        app.preferences.set(_READ, [e.item["key"] for e in lines if e.item["key"] in (*read, key)])

    unread = [each for each in reversed(lines) if each.item["key"] not in read]
    return [
        private_line(
            each,
            h(
                ".row.tight",
                _answer_button(app, each),
                button("Got it", partial(put_away, each.item["key"]), "quiet"),
            ),
        )
        for each in unread[-_MOST_UNREAD:]
    ]


class PrivateLines(Dialog):
    title = "Said only to you"

    def view(self) -> Child:
        table = joined_table(self.app.preferences, self.app.store)
        rows = feed_rows(table, players_view(table)) if table else []
        open_to_answers = _unanswered(rows)
        lines = [
            private_line(each, each in open_to_answers and row(_answer_button(self.app, each)))
            for each in rows
            if is_private_word(each.item)
        ]
        return lines or hint("Whatever the GM tells you in private is kept here.")
