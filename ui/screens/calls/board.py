"""A call's board: a grid of players by steps."""

from functools import partial

from rules.game import Game
from rules.result import DieUse
from rules.wording import counted, number
from ui.app import App, Screen
from ui.controls.buttons import Folds, button, labelled_button, link
from ui.controls.dice import outline
from ui.controls.icons import icon
from ui.controls.nodes import Child, h
from ui.controls.text import card, hint, name, page, row, tag, title
from ui.screens.calls.cell import CellDialog, StepDialog, TypedAnswer
from ui.screens.calls.sending import (
    called_at_table,
    send_call,
    send_link,
    send_results,
    show_call,
    table_for,
)
from ui.screens.details.result import outcomes
from ui.screens.sharing.pasting import ask_for_paste
from ui.state.calls.actions import delete_call
from ui.state.calls.board import NO_NAME, Answer, Board, answer_ids
from ui.state.calls.players import distinct, game_of_call, is_for, rollers_of
from ui.state.calls.wording import request_text, step_name, step_text, tally_text
from ui.state.formats.records import Call, Player, nobody
from ui.state.storage.collections import CALLS

_MOST_DICE = 4


def _answer(answer: Answer) -> Child:
    shown = answer.entry["shown"]
    thrown = [die for die in shown["dice"] if die["use"] != DieUse.FIXED]
    dice = [outline(die["sides"], str(die["face"])) for die in thrown[:_MOST_DICE]]
    state = "" if answer.counts else "Proposed" if answer.stands else "Declined"
    return h(
        "span.answer",
        h(
            "span.line",
            h("span.small-dice", dice, aria_hidden=True),
            h("b.total", number(shown["total"]), data_total=shown["total"]),
        ),
        h("span.line", outcomes(answer.entry), tag(state)),
        data_answer=answer.request["id"],
    )


class BoardScreen(Screen):
    title = "Board"
    destination = "calls"

    def __init__(self, app: App, call_id: str) -> None:
        super().__init__(app)
        self._id, self._folds = call_id, Folds()

    @property
    def game(self) -> Game:
        call = self.app.store.get(CALLS, self._id)
        return game_of_call(call) if call else super().game

    def address(self) -> str:
        return f"board/{self._id}"

    def rolls(self) -> list[str]:
        return answer_ids(self.app.store, self._id)

    def _type_in(self, call: Call, place: int, player: Player) -> Child:
        label = (
            f"Type in {player['name'] or 'another'}’s result for {step_name(call['steps'][place])}"
        )
        return button(
            "Type in",
            lambda: self.app.open(TypedAnswer(self.app, call, place, player)),
            "cell.empty",
            aria_label=label,
        )

    def _cell(self, board: Board, place: int, player: Player) -> Child:
        call, answers = board.call, board.cell(place, player)
        if not answers:
            return h(
                "td",
                board.has_passed(place, player) and tag("Not rolling"),
                is_for(call, call["steps"][place], player) and self._type_in(call, place, player),
            )
        twice = sum(each.stands for each in answers) > 1 and tag(counted(len(answers), "answer"))
        details = CellDialog(self.app, self._id, place, player)
        return h(
            "td",
            button(
                [map(_answer, answers), twice],
                partial(self.app.open, details),
                "cell",
                aria_haspopup="dialog",
            ),
        )

    def _grid(self, board: Board) -> Child:
        app, call = self.app, board.call
        steps = list(enumerate(call["steps"]))

        def open_step(place: int) -> None:
            app.open(StepDialog(app, call, place))

        heads = [
            h(
                "th",
                button(
                    [name(step_text(step, reveal=True)), icon("edit")],
                    partial(open_step, place),
                    "cell.step",
                ),
                scope="col",
            )
            for place, step in steps
        ]
        rows = [
            h(
                "tr",
                h("th", name(p["name"] or NO_NAME), scope="row"),
                [self._cell(board, n, p) for n, _ in steps],
                key=p["id"],
            )
            for p in distinct([*called_at_table(app, call), *board.players])
        ]
        open_cells = [
            not rollers_of(call, step) and self._type_in(call, n, nobody()) for n, step in steps
        ]
        anyone = any(open_cells) and h(
            "tr", h("th", "Anyone", scope="row"), [h("td", each) for each in open_cells]
        )
        head = h("thead", h("tr", h("th", h("span.unseen", "Player"), scope="col"), heads))
        return h(".card.grid", h("table.board", head, h("tbody", rows, anyone)))

    def _delete(self, call: Call) -> None:
        self.app.go("calls/sent" if call["sent"] else "calls/prepared", new_entry=False)
        self.app.do(
            delete_call(self._id), f"Deleted the call “{call['stake'] or request_text(call)}”."
        )

    def _dock(self, board: Board) -> Child:
        app, call = self.app, board.call
        send, paste = partial(send_call, app, call), partial(ask_for_paste, app)
        results = labelled_button(
            "share",
            "Share results",
            partial(send_results, app, board),
            "side",
            aria_disabled=not any(board.steps),
        )
        if call["sent"] and table_for(app, call):
            return [
                labelled_button("link", "Send by link", partial(send_link, app, call), "side"),
                button(
                    "Show results",
                    partial(send_results, app, board),
                    "primary.main",
                    aria_disabled=not any(board.steps),
                ),
                labelled_button("paste", "Paste answers", paste, "side"),
            ]
        if call["sent"]:
            return [
                labelled_button("link", "Send again", send, "side"),
                button("Paste answers", paste, "primary.main"),
                results,
            ]
        return [
            labelled_button("paste", "Paste answers", paste, "side"),
            button("Send the call", send, "primary.main"),
            results,
        ]

    def view(self) -> Child:
        app, call = self.app, self.app.store.get(CALLS, self._id)
        if not call:
            onward = link("All calls", "calls/sent", app.go, "button.primary")
            return page(
                self.title,
                card(
                    None,
                    hint("That call has been deleted, or was made in another browser."),
                    row(onward),
                ),
            )
        board = Board(app.store, call)
        tallies = [
            h("li", name(board.tally_text(each)), data_tally=each.state) for each in board.tallies()
        ]
        back = link(
            icon("back"),
            "calls/sent" if call["sent"] else "calls/prepared",
            app.go,
            "button.square",
            aria_label="All calls",
        )
        content = h(
            ".page.broad",
            h(
                ".page-head",
                back,
                title(call["stake"] or request_text(call)),
                tag("" if call["sent"] else "Not sent"),
            ),
            self._grid(board),
            bool(call["tally"])
            and card("Tally", hint(tally_text(call)), h("ul.plain.tallies", tallies)),
            row(
                labelled_button("qr", "QR code", partial(show_call, app, call), "quiet"),
                link("Send as a new call", f"calls/{self._id}", app.go, "button.quiet"),
                button("Delete", partial(self._delete, call), "quiet.danger"),
            ),
        )
        return h(".headed", h(".scroller", content), h(".dock", self._dock(board)))
