"""One roll in full, wherever it was tapped: judge it, overrule it, note it, share it, repeat it."""

from functools import partial

from rules.binding import SideRoll
from rules.catalog import KINDS, game_of
from rules.consequences import Sort
from rules.damage import dice_before_effect
from rules.fields import MAX_TEXT
from rules.fighting import Side
from ui.app import App, Dialog
from ui.controls.buttons import Folds, button, group, labelled_button
from ui.controls.edits import Edits
from ui.controls.inputs import text_field
from ui.controls.nodes import Callback, Child, h
from ui.controls.text import hint, name, row
from ui.screens.details.aiming import meant_for_another
from ui.screens.details.result import consequences, outcomes, terms
from ui.screens.details.retarget import Retarget
from ui.screens.details.rulings import rulings_view
from ui.screens.sharing.saying import SayDialog
from ui.screens.sharing.share import share_rolls
from ui.screens.throwing.rolls import roll_again, roll_side_dice
from ui.state import commands
from ui.state.calls.board import steps_it_could_answer
from ui.state.calls.wording import step_name, step_text
from ui.state.fights.reading import FightReader, fight_under_way
from ui.state.formats.records import LogEntry, Player, Step, Via
from ui.state.log.actions import note_roll, set_damage
from ui.state.log.recent import can_be_repeated
from ui.state.log.verdicts import following, verdicts
from ui.state.log.wording import faces_text, heading, numbers_text, ruling_text, source_text
from ui.state.open_table import hosted_table
from ui.state.play.reusing import use_for
from ui.state.projection.table import has_seen
from ui.state.requests import request_answered_by, request_that_set_aside
from ui.state.storage.collections import LOG
from ui.state.storage.switches import is_gm
from ui.state.table.hosting import show_roll


def account(entry: LogEntry) -> Child:
    """The result in full sentences."""
    shown, ends = entry["shown"], verdicts(entry)
    lines = [v.line for v in ends if v.line and len(ends) > 1]
    return [
        h("p", name(shown["why"])),
        [h("p", name(f"{line['name']}: {line['why']}".removeprefix(": "))) for line in lines],
        [h("p", name(ruling_text(end))) for end in ends if end.ruling],
        hint(name(" · ".join(filter(None, (faces_text(entry), numbers_text(entry)))))),
    ]


def summary(entry: LogEntry) -> Child:
    headline = h("span.headline", outcomes(entry, hooked=False))
    return h(".summary", headline, terms(entry, hooked=False))


class RollDetails(Dialog):
    def __init__(self, app: App, entry_id: str) -> None:
        super().__init__(app)
        entry = app.store.get(LOG, entry_id)
        # A player who has rolled unasked waits for the GM's word.
        is_awaited = entry and entry["origin"]["via"] == Via.TABLE and not entry["roll"]["request"]
        self._id, self._folds, self._edits = (
            entry_id,
            Folds(*["Overrule"] * bool(is_awaited)),
            Edits(),
        )
        self.title = heading(entry) if entry else "Roll"
        self._targets = entry and Retarget(
            app,
            KINDS[entry["roll"]["kind"]],
            entry["roll"]["fields"],
            entry["roll"]["target_ids"],
            self._judge,
        )

    def _judge(self, fields: dict[str, str], target_ids: list[str]) -> None:
        self.app.submit(commands.Retarget(self._id, fields, target_ids))

    def _in_the_tray(self, command: Callback) -> None:
        self.app.close_dialog()
        if not self.app.screen.shows_the_tray:
            self.app.go("")
        command()

    def _delete(self, entry: LogEntry) -> None:
        self.app.close_dialog()
        self.app.submit(commands.DeleteRoll(self._id), f"Deleted the roll “{heading(entry)}”.")

    def _damage(self, entry: LogEntry) -> Child:
        amounts = dict.fromkeys(f.amount for f in following(entry) if f.sort == Sort.DAMAGE)
        player, sheet = entry["roll"]["player"], entry["origin"]["sheet"]
        return [
            button(
                ["Roll damage ", name(amount)],
                partial(
                    self._in_the_tray,
                    partial(roll_side_dice, self.app, SideRoll("Damage", dice), player, sheet),
                ),
            )
            for amount in amounts
            if (dice := dice_before_effect(amount))
        ]

    def _own_damage(self, entry: LogEntry) -> Child:
        """A field for an attack that was made here with no weapon from a sheet."""
        roll, label = entry["roll"], KINDS[entry["roll"]["kind"]].damage_label
        if not label or entry["origin"]["via"] or roll["request"] or "attack" in roll["picks"]:
            return None
        amount = next(
            (each["amount"] for each in roll["effects"] if each["sort"] == Sort.DAMAGE), ""
        )
        bound = self._edits.bind("damage", amount, lambda t: self.app.do(set_damage(self._id, t)))
        return text_field(
            "damage",
            f"{label} on a hit",
            bound.text,
            bound.change,
            bound.problem,
            maxlength=MAX_TEXT,
            placeholder="3, or 1d6+2",
        )

    def _use(self, fight_id: str, player: Player) -> None:
        self.app.submit(commands.UseRoll(self._id, player))
        self.app.go(f"fight/{fight_id}")

    def _to_the_fight(self, entry: LogEntry) -> tuple[Child, Child]:
        """A button if the fight knows the roller, and otherwise a choice of who it was."""
        store, roll = self.app.store, entry["roll"]
        if not (record := fight_under_way(store, game_of(KINDS[roll["kind"]]).id)):
            return None, None
        fight, use = FightReader(store, record), partial(self._use, record["id"])
        if roller := fight.playing(roll["player"]):
            fits = bool(use_for(fight, entry, roller))
            return fits and labelled_button(
                "fight", "Use in the fight", partial(use, roller.player)
            ), None
        rollers = [
            button(name(who.name), partial(use, who.player))
            for who in fight.standing(Side.PARTY)
            if use_for(fight, entry, who)
        ]
        return None, bool(rollers) and group("Use in the fight as", rollers)

    def _answer_with(self, player: Player, step: Step) -> None:
        self.app.submit(
            commands.UseRoll(self._id, player, step["id"]), f"Taken as {step_name(step)}."
        )
        self.app.close_dialog()

    def _to_a_call(self, entry: LogEntry) -> Child:
        steps = [
            button(name(step_text(step, reveal=True)), partial(self._answer_with, player, step))
            for player, step in steps_it_could_answer(self.app.store, entry)
        ]
        return bool(steps) and group("Take it as the answer to", steps)

    def _say_something(self, entry: LogEntry) -> None:
        self.app.open(SayDialog(self.app, [entry["roll"]["player"]], entry))

    def _another_target(self, entry: LogEntry) -> Child:
        request = request_answered_by(self.app.store, entry)
        return request and meant_for_another(self.app, request, self._folds)

    def _show(self, table_id: str) -> None:
        self.app.do(show_roll(table_id, self._id))
        self.app.close_dialog()
        self.app.notify("The table has seen it, with its target.")

    def _to_the_table(self) -> Child:
        table = hosted_table(self.app.preferences, self.app.store)
        if not table or has_seen(self.app.store, table, self._id):
            return None
        return labelled_button("table", "Show the table", partial(self._show, table["id"]))

    def view(self) -> Child:
        app, entry = self.app, self.app.store.get(LOG, self._id)
        if not entry or not self._targets:
            return hint("This roll has been deleted.")
        roll, when = entry["roll"], app.device.clock.written(entry["time"])
        again = partial(self._in_the_tray, partial(roll_again, app, entry))
        charged = any(entry["origin"]["paid"].values())
        use_it, whose = self._to_the_fight(entry)
        return [
            summary(entry),
            roll["how"] and h("p", name(f"“{roll['how']}”")),
            request_that_set_aside(app.store, entry)
            and row(button("Use it after all", partial(app.submit, commands.TakeAnswer(self._id)))),
            whose,
            self._to_a_call(entry),
            not roll["label"] and self._targets.view(),
            self._own_damage(entry),
            self._another_target(entry),
            consequences(entry),
            account(entry),
            row(
                labelled_button(
                    "share",
                    "Share result",
                    partial(share_rolls, app, [entry]),
                    "" if entry["origin"]["via"] == Via.TABLE else "primary",
                ),
                can_be_repeated(entry) and labelled_button("again", "Roll again", again),
                self._damage(entry),
                use_it,
                bool(entry["origin"]["via"] and roll["player"]["id"])
                and is_gm(app.preferences, app.store)
                and button("Say something", partial(self._say_something, entry)),
                self._to_the_table(),
            ),
            text_field(
                "note",
                "Note",
                entry["note"],
                lambda text: app.do(note_roll(self._id, text)),
                maxlength=MAX_TEXT,
            ),
            self._folds.view(
                "Overrule",
                lambda: rulings_view(
                    entry, lambda rulings: app.submit(commands.Rule(self._id, rulings))
                ),
            ),
            h(
                ".row.apart",
                hint(" · ".join(filter(None, (when, source_text(entry))))),
                charged
                and button(
                    "Take back its cost",
                    partial(
                        app.submit, commands.Refund(self._id), "Took the roll’s cost off the sheet."
                    ),
                    "quiet",
                ),
                button("Delete", partial(self._delete, entry), "quiet.danger"),
            ),
        ]
