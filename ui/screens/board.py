"""A call's board: who has answered, and how it went."""

from collections.abc import Mapping
from functools import partial

from rules.catalog import KINDS
from rules.fields import MAX_NAME
from rules.kind import conclude_spoken
from rules.wording import counted, listed

from ..app import App, Screen
from ..browser import clock
from ..browser.nodes import Child, h
from ..state.board import Board, Judged, answers_to, receive, spoken_answer
from ..state.calls import (
    call_text,
    game_of_call,
    is_for,
    request_text,
    rollers_of,
    step_text,
    tally_text,
)
from ..state.entries import numbers_text
from ..state.links import call_link
from ..state.records import Call, Ruling, random_id
from ..state.tables import ANSWERS, CALLS
from ..state.untrusted import Refused
from ..widgets.call_actions import publish
from ..widgets.controls import (
    alert,
    button,
    card,
    choices,
    hint,
    link,
    name,
    row,
    text_field,
    title,
)
from ..widgets.fields import field_control
from ..widgets.paste import ask_to_paste
from ..widgets.real_dice import ask_what_was_said
from ..widgets.record import RulingDialog, record_view, set_ruling
from ..widgets.share import copy_link, send, show_qr


class BoardScreen(Screen):
    title = "Board"
    section = "calls"

    def __init__(self, app: App, call: Call) -> None:
        super().__init__(app)
        self.call, self.look = call, game_of_call(call).look

    def address(self) -> str:
        return f"board/{self.call['id']}"

    def _type_in(self, index: int, waiting: list[str]) -> None:
        app, call, step = self.app, self.call, self.call["steps"][index]
        kind, who = KINDS[step["kind"]], {"name": waiting[0] if waiting else ""}
        set_name, own = partial(who.__setitem__, "name"), dict[str, str]()
        # With no target field, it is the roller's own numbers that set the target.
        needed = [f for f in kind.fields if f.giver == "roller" and not kind.target_field]

        def hear(said: Mapping[str, str]) -> None:
            conclude_spoken(kind.check(own.items()), said)
            answer = spoken_answer(call, index, who["name"], own)
            receive(app.store, call, answer, clock.now(), said)

        def above() -> Child:
            names = {each: each for each in rollers_of(call, step)}
            return [
                choices("Who", names, [who["name"]], set_name)
                if names
                else text_field("said-who", "Who", who["name"], set_name, maxlength=MAX_NAME),
                [
                    field_control(
                        f, f"own-{f.name}", own.get(f.name, ""), partial(own.__setitem__, f.name)
                    )
                    for f in needed
                ],
            ]

        ask_what_was_said(app, kind, hear, above)

    def _answer(self, judged: Judged, board: Board) -> Child:
        app, received, entry = self.app, judged.received, judged.entry
        index, decision = received["answer"]["step"], received["decision"]

        def decide(choice: str) -> None:
            app.store.edit(ANSWERS, received, lambda stored: stored.update({"decision": choice}))

        def rule(key: str, ruling: Ruling | None) -> None:
            app.store.edit(ANSWERS, received, lambda s: set_ruling(s["rulings"], key, ruling))

        def remove() -> None:
            app.store.remove(ANSWERS, received["id"])
            app.notify("Removed the answer.", partial(app.store.put, ANSWERS, received))

        twice = len(board.standing(index, entry["who"])) > 1 and decision != "declined"
        unasked = not is_for(self.call, self.call["steps"][index], entry["who"])
        options = {"accepted": "Accept", "declined": "Decline"}
        return h(
            "li.record",
            record_view(entry),
            not received["said"] and hint(numbers_text(judged.roll)),
            twice
            and h("p.warning", "This player sent more than one answer. Remove any you reject."),
            unasked and h("p.warning", "The call did not name this player."),
            judged.proposal
            and choices(
                f"{decision.title() or 'Proposes'} {judged.proposal}", options, [decision], decide
            ),
            h(
                ".row.tight",
                button(
                    "Overrule",
                    partial(RulingDialog, app, entry, judged.roll.outcomes, rule),
                    "quiet",
                ),
                button("Remove", remove, "quiet"),
            ),
            data_answer=entry["who"],
            data_declined=decision == "declined",
            key=received["id"],
        )

    def _step(self, board: Board, index: int) -> Child:
        step, answers, waiting = self.call["steps"][index], board.steps[index], board.waiting(index)
        type_in = partial(self._type_in, index, waiting)
        return card(
            name(step_text(step, reveal=bool(answers))),
            bool(answers) and h("ul.answers", [self._answer(each, board) for each in answers]),
            waiting and h("p.waiting-for", "Waiting for ", name(listed(waiting)), "."),
            not answers
            and hint("Open an answer’s link on this device, or paste it, and it shows here."),
            bool(KINDS[step["kind"]].spoken_fields)
            and h(".row.tight", button("Type in a result", type_in, "quiet")),
        )

    def _delete(self) -> None:
        store, call = self.app.store, self.call
        answers = answers_to(store, call)

        def restore() -> None:
            store.put(CALLS, call)
            for answer in answers:
                store.put(ANSWERS, answer)

        for answer in answers:
            store.remove(ANSWERS, answer["id"])
        store.remove(CALLS, call["id"])
        self.app.go("calls")
        self.app.notify("Deleted the call.", restore)

    def view(self) -> Child:
        app, call = self.app, self.call
        board = Board(call, app.store)
        tallies = [h("p", name(line)) for line in board.tallies()]
        return h(
            ".page",
            title(call["stake"] or "Your call"),
            h("p.request", name(request_text(call))),
            row(
                button("Share call", lambda: send(app, call_text(call), call_link(call))),
                button("Copy link", lambda: copy_link(app, call_link(call))),
                button("QR code", lambda: show_qr(app, call_link(call))),
            ),
            board.unfit > 0
            and alert(f"{counted(board.unfit, 'saved answer')} did not fit this call."),
            call["tally"] > 0 and card(tally_text(call), tallies or hint("No answers yet.")),
            [self._step(board, index) for index in range(len(call["steps"]))],
            button("Paste links", partial(ask_to_paste, app), "primary"),
            row(
                any(board.steps)
                and button("Share results", lambda: send(app, board.results_text())),
                button(
                    "Send as a new call",
                    lambda: publish(app, {**call, "id": random_id(), "time": clock.now()}),
                ),
                link("Edit a copy", f"calls/{call['id']}", app.go, "button"),
                button("Delete", self._delete, "danger"),
            ),
        )


def open_screen(app: App, key: str, fields: object) -> Screen:
    call = app.store.get(CALLS, key)
    if call is None:
        raise Refused("That board is not on this device. A board stays where its call was made.")
    return BoardScreen(app, call)
