"""A call as it stands, for the GM: each answer, who is awaited, and what can be done next."""

from functools import partial

from rules.result import DieUse
from ui.app import App
from ui.controls.buttons import button
from ui.controls.dice import outline
from ui.controls.icons import icon
from ui.controls.nodes import Child, h
from ui.controls.text import hint, name, tag
from ui.screens.calls.cell import CellDialog, StepDialog, TypedAnswer
from ui.screens.calls.notes import prepared_line, private_note
from ui.screens.calls.proposal import proposal_view
from ui.screens.calls.sending import (
    called_at_table,
    send_step,
)
from ui.screens.details.result import outcomes
from ui.screens.form.asked import AskedRoll
from ui.screens.form.way import Way, spoken_results, way_of
from ui.state.calls.answering import sheet_for
from ui.state.calls.board import NO_NAME, STILL_OPEN, Answer, Board
from ui.state.calls.pacing import Pace, next_held, pace_of
from ui.state.calls.players import distinct, game_of_call, is_for, rollers_of
from ui.state.calls.wording import step_name, step_text, tally_text
from ui.state.formats.records import Aside, Call, Player, Step, nobody
from ui.state.log.wording import total_text
from ui.state.rolling.prepared import Asked
from ui.state.storage.collections import SHEETS
from ui.state.table.audience import characters_on_phones

_MOST_DICE = 4
_STATES = {
    Aside.NO: "Proposed",
    Aside.SECOND: "Second answer",
    Aside.LATE: "Late",
    Aside.UNDONE: "Removed",
    Aside.DECLINED: "Declined",
}
_PACES = {Pace.OUT: "", Pace.HELD: "Held", Pace.SKIPPED: "Skipped"}


def _answer(step: Step, answer: Answer) -> Child:
    """It says what was rolled, where that is not what its column asks for."""
    request = answer.request
    is_its_own = (request["allowed"], request["fields"]) != (step["allowed"], step["fields"])
    picks = answer.entry["roll"]["picks"] if answer.proposal else {}
    rolled = request | {
        "allowed": request["allowed"] | {k: [picks[k]] for k in step["allowed"] if k in picks}
    }
    shown = answer.entry["shown"]
    thrown = [die for die in shown["dice"] if die["use"] != DieUse.FIXED]
    dice = [outline(die["sides"], str(die["face"])) for die in thrown[:_MOST_DICE]]
    state = "" if answer.counts else _STATES[answer.entry["aside"]]
    return h(
        "span.answer",
        h(
            "span.line",
            h("span.small-dice", dice, aria_hidden=True),
            h("b.total", total_text(answer.entry), data_total=shown["total"]),
        ),
        h("span.line", outcomes(answer.entry), tag(state)),
        bool(is_its_own or picks) and h("small", name(step_text(rolled, reveal=True))),
        data_answer=answer.request["id"] if answer.stands else answer.entry["id"],
        data_aside=not answer.stands,
    )


class Grid:
    """Players by steps. A tap on a cell opens its answer, or takes one."""

    def __init__(self, app: App, call_id: str) -> None:
        self.app, self._id = app, call_id

    def _type_in(self, call: Call, place: int, player: Player, words: str = "Type in") -> Child:
        label = (
            f"Type in {player['name'] or 'another'}’s result for {step_name(call['steps'][place])}"
        )
        return button(
            words,
            lambda: self.app.open(TypedAnswer(self.app, call, place, player)),
            "cell.empty",
            aria_label=label if words == "Type in" else f"{words}: {label}",
        )

    def _entry(self, call: Call, place: int, player: Player, words: str) -> Child:
        """For someone in the room, the GM's usual way of entering rolls takes one tap."""
        app, way, typed = self.app, way_of(self.app), self._type_in(call, place, player, words)
        sheet = sheet_for(app.store, call, player)
        if (
            player["id"] in characters_on_phones(app.preferences, app.store, game_of_call(call).id)
            or words == "Type in"
        ):
            return typed
        if way == Way.SAID:
            said = spoken_results(
                player["name"], lambda won: TypedAnswer(app, call, place, player).say(won)
            )
            return h(".quick-entry", said, typed)
        if not sheet:
            return typed
        asked = Asked(call["steps"][place], call["settings"])
        title = f"{player['name']}: {step_name(asked.step)}"
        rolling = partial(AskedRoll, app, title, asked, sheet["id"], player)
        roll = button(
            "Roll", lambda: rolling().roll_at_once(), aria_label=f"Roll for {player['name']}"
        )
        return h(".quick-entry", roll, typed)

    def _cell(self, board: Board, place: int, player: Player) -> Child:
        call, answers = board.call, board.cell(place, player)
        is_asked = call["sent"] and board.is_asked(place, player)
        words = "Not rolling" if board.has_passed(place, player) else "Awaited"
        if (sheet := self.app.store.get(SHEETS, player["id"])) and sheet["run_by_gm"]:
            words = "Away"
        may_answer = is_for(call, call["steps"][place], player) and not any(
            each.stands for each in answers
        )
        details = CellDialog(self.app, self._id, place, player)
        return h(
            "td",
            bool(answers)
            and button(
                [_answer(call["steps"][place], each) for each in answers],
                partial(self.app.open, details),
                "cell",
                aria_haspopup="dialog",
            ),
            may_answer and self._entry(call, place, player, words if is_asked else "Type in"),
        )

    def view(self, board: Board) -> Child:
        app, call = self.app, board.call
        steps, seated = list(enumerate(call["steps"])), called_at_table(app, call)

        def open_step(place: int) -> None:
            app.open(StepDialog(app, call, place))

        heads = [
            h(
                "th",
                button(
                    [
                        name(step_text(step, reveal=True)),
                        icon("edit"),
                        tag(_PACES[pace_of(call, step)]),
                    ],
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
            for p in distinct([*seated, *board.players])
        ]
        open_cells = [
            not (seated or rollers_of(call, step)) and self._type_in(call, n, nobody())
            for n, step in steps
        ]
        anyone = any(open_cells) and h(
            "tr", h("th", "Someone else", scope="row"), [h("td", each) for each in open_cells]
        )
        head = h("thead", h("tr", h("th", h("span.unseen", "Player"), scope="col"), heads))
        return h(".grid", h("table.board", head, h("tbody", rows, anyone)))


def _lines(app: App, board: Board) -> Child:
    """Each prepared line goes to those who have fared so, once anyone has."""
    notes = board.call["notes"]
    return [
        prepared_line(app, label, text, to)
        for label, text, success in (
            ("Success", notes["success"], True),
            ("Failure", notes["failure"], False),
        )
        if (to := [each for each in board.players if board.fared(each) is success])
    ]


def progress_view(app: App, board: Board) -> Child:
    call, step = board.call, next_held(board.call)
    tallies = [
        h("li", name(board.tally_text(each)), data_tally=each.state) for each in board.tallies()
    ]
    is_settled = bool(tallies) and all(each.state != STILL_OPEN for each in board.tallies())
    return [
        private_note(call["notes"]),
        [proposal_view(app, each) for each in board.proposals()],
        Grid(app, call["id"]).view(board),
        bool(call["tally"]) and [hint(tally_text(call)), h("ul.plain.tallies", tallies)],
        _lines(app, board),
        step
        and call["sent"]
        and (board.has_a_secret or not is_settled)
        and button(
            ["Next step: ", name(step_name(step))], partial(send_step, app, call, step), "primary"
        ),
    ]
