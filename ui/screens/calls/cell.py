"""What a tap on a board opens: an answer's details, a step's targets, or a result to type in."""

from collections.abc import Awaitable, Mapping
from functools import partial

from rules.catalog import KINDS
from rules.fields import MAX_NAME
from rules.spoken import said_in_a_word
from ui.app import App, Dialog
from ui.controls.buttons import Folds, button, chip, choices, group
from ui.controls.inputs import text_field
from ui.controls.nodes import Child, h
from ui.controls.text import hint, name, row, tag
from ui.screens.calls.composer import Composer
from ui.screens.calls.sending import send_step
from ui.screens.details.dialog import account, summary
from ui.screens.details.result import consequences
from ui.screens.details.retarget import Retarget
from ui.screens.details.rulings import rulings_view
from ui.screens.form.asked import AskedRoll
from ui.screens.form.real_dice import SaidAloud
from ui.screens.form.way import spoken_results
from ui.screens.sharing.saying import SayDialog
from ui.state.calls.actions import retarget_step
from ui.state.calls.answering import entered_answer, sheet_for
from ui.state.calls.board import NO_NAME, Answer, Board
from ui.state.calls.pacing import Pace, pace_of, set_pace
from ui.state.calls.players import as_named_in, game_of_call, player_called
from ui.state.calls.wording import step_name
from ui.state.commands import Decide, RemoveAnswer, Rolls, Rule, TakeAnswer
from ui.state.formats.records import Call, Player
from ui.state.formats.request_records import Decision
from ui.state.formats.untrusted import Refused
from ui.state.log.wording import SOURCES
from ui.state.rolling.prepared import Asked, as_asked
from ui.state.storage.collections import CALLS

_DECISIONS = {Decision.ACCEPTED: "Agree", Decision.DECLINED: "Decline"}
_PACES: dict[str, str] = {Pace.OUT: "Asked for", Pace.HELD: "Held", Pace.SKIPPED: "Skipped"}


class CellDialog(Dialog):
    def __init__(self, app: App, call_id: str, place: int, player: Player) -> None:
        super().__init__(app)
        self.title = player["name"] or NO_NAME
        self._call_id, self._place, self._player, self._folds = call_id, place, player, Folds()

    def _remove(self, entry_id: str) -> None:
        self.app.close_dialog()
        self.app.submit(RemoveAnswer(entry_id), f"Removed {self.title}’s answer.")

    def _other_answer(self, answer: Answer) -> Child:
        entry = answer.entry
        return h(
            ".stack.ruled-off",
            h("h3", name(entry["what"]), " ", tag(SOURCES[entry["roll"]["source"]])),
            summary(entry),
            consequences(entry),
            row(button("Use this one", partial(self.app.submit, TakeAnswer(entry["id"])))),
            key=entry["id"],
        )

    def _answer(self, answer: Answer) -> Child:
        app, entry, key = self.app, answer.entry, answer.request["id"]
        decisions = [
            chip(label, answer.request["decision"] == each, partial(app.submit, Decide(key, each)))
            for each, label in _DECISIONS.items()
        ]
        overrule = partial(
            rulings_view, entry, lambda rulings: app.submit(Rule(entry["id"], rulings))
        )
        return h(
            ".stack.ruled-off",
            h("h3", name(entry["what"]), " ", tag(SOURCES[entry["roll"]["source"]])),
            summary(entry),
            answer.request["how"] and h("p", name(f"“{answer.request['how']}”")),
            answer.proposal and group(f"Proposes {answer.proposal}", decisions),
            self._folds.view("Overrule", overrule, key),
            consequences(entry),
            account(entry),
            row(
                button("Say something", lambda: app.open(SayDialog(app, [answer.player], entry))),
                button("Remove", partial(self._remove, entry["id"]), "quiet.danger"),
            ),
            key=entry["id"],
        )

    def view(self) -> Child:
        if not (call := self.app.store.get(CALLS, self._call_id)):
            return hint("That call has been deleted.")
        answers = Board(self.app.store, call).cell(self._place, self._player)
        return [self._answer(each) if each.stands else self._other_answer(each) for each in answers]


class StepDialog(Dialog):
    def __init__(self, app: App, call: Call, place: int) -> None:
        super().__init__(app)
        step = call["steps"][place]
        self.title, self._call_id, self._step = step_name(step), call["id"], step

        def judge(fields: dict[str, str], target_ids: list[str]) -> None:
            app.do(retarget_step(call["id"], place, fields, target_ids))

        self._targets = Retarget(
            app, KINDS[step["kind"]], step["fields"], step["target_ids"], judge
        )

    def view(self) -> Child:
        app, form = self.app, self._targets.view()
        if not (call := app.store.get(CALLS, self._call_id)):
            return hint("That call has been deleted.")
        return [
            choices("This step is", _PACES, [pace_of(call, self._step)], partial(self._pace, call)),
            form
            and [
                h(".stack", form, on_enter=app.close_dialog),
                hint("The board judges every answer by this."),
            ],
            h(
                ".row.even",
                button("Edit the call", self._edit),
                button("Done", app.close_dialog, "primary"),
            ),
        ]

    def _edit(self) -> None:
        for call in self.app.store.each(CALLS, [self._call_id]):  # with whatever was just typed
            self.app.open(Composer(self.app, game_of_call(call), call))

    def _pace(self, call: Call, pace: str) -> Awaitable[None] | None:
        if pace == Pace.OUT and pace_of(call, self._step) != pace:
            return send_step(self.app, call, self._step)
        self.app.do(set_pace(call["id"], self._step["id"], Pace(pace)))
        return None


class TypedAnswer(SaidAloud):
    def __init__(self, app: App, call: Call, place: int, player: Player) -> None:
        self._call, self._player, self._name = call, player, ""
        self._asked = Asked(call["steps"][place], call["settings"])
        kind = KINDS[self._asked.step["kind"]]
        roll = kind.check(as_asked(kind, self._asked, {}).items())
        super().__init__(app, roll, self._receive, {})
        self.title = f"{player['name'] or 'A result'}: {step_name(self._asked.step)}"

    def _receive(self, said: Mapping[str, str]) -> None:
        call, player = self._call, self._player
        if not self.app.store.get(CALLS, call["id"]):
            raise Refused("That call has been deleted, so this was not saved.")
        if not player["id"]:
            if not self._name.strip():
                raise Refused("Say who rolled.")
            player = as_named_in(
                call, player_called(self.app.store, game_of_call(call), self._name.strip())
            )
        answer = Rolls([entered_answer(self.app.store, call, self._asked, player, said)])
        self.app.submit(answer, f"Entered {player['name']}’s result.")

    def _rename(self, text: str) -> None:
        self._name = text

    def say(self, success: bool) -> None:
        self._receive(said_in_a_word(success))
        self.close()

    def view(self) -> Child:
        said = spoken_results(self._player["name"] or "They said", self.say)
        return [super().view(), h(".row.even", said, role="group", aria_label="Said aloud")]

    def above(self) -> Child:
        app, player, asked = self.app, self._player, self._asked
        if not player["id"]:
            return text_field("who", "Who rolled", self._name, self._rename, maxlength=MAX_NAME)
        if not (sheet := sheet_for(app.store, self._call, player)):
            return None
        rolling = partial(
            AskedRoll,
            app,
            self.title,
            asked,
            sheet["id"],
            player,
            None,
            bool(asked.step["allowed"]),
        )
        return row(button("Roll it here, from their sheet", lambda: app.open(rolling())))
