"""Builds a call: what is at stake, who rolls, and each step."""

from collections.abc import Awaitable
from functools import partial

from rules.errors import RollError
from rules.fields import MAX_TEXT
from rules.game import Game
from rules.wording import folded, whole_percent
from ui.app import App, Dialog
from ui.controls.buttons import (
    Folds,
    button,
    chip,
    group,
    icon_button,
    labelled_button,
    switch,
)
from ui.controls.inputs import text_field
from ui.controls.nodes import Child, h
from ui.controls.text import card, hint, name, row
from ui.screens.calls.notes import notes_form
from ui.screens.calls.sending import (
    Send,
    ask_here,
    link_to,
    sending_buttons,
    show_call,
    table_for,
    usual_way_to_send,
)
from ui.screens.calls.step import Adders, StepForm
from ui.screens.going import to_the_table
from ui.screens.throwing.rolls import protect_data
from ui.state.calls.actions import edit_call, save_call
from ui.state.calls.composing import (
    ALL,
    CallDraft,
    StepDraft,
    call_draft,
    keep_call_draft,
)
from ui.state.calls.forecast import forecasts, tally_chances
from ui.state.calls.players import KNOWN_NAMES, calls_of, distinct, player_called, remember_players
from ui.state.calls.wording import request_text, request_with_tally
from ui.state.formats.checks import MAX_STEPS
from ui.state.formats.ids import random_id
from ui.state.formats.records import Call, Player, nobody
from ui.state.formats.untrusted import Refused
from ui.state.open_table import hosted_table
from ui.state.rolling.form import Form
from ui.state.sheets.reading import player_of, sheets_of
from ui.state.table.audience import in_play

_MOST_PREPARED = 8


class Composer(Dialog):
    """The form of a new call, whose draft is kept for later, or of one that is being edited."""

    def __init__(self, app: App, game: Game, editing: Call | None = None) -> None:
        super().__init__(app)
        self.title = "Edit the call" if editing else "Ask for a roll"
        self._game, self._folds = game, Folds()
        self._editing = editing
        self._edited = editing and CallDraft.like(app.store, editing, as_it_was=True)
        self._forms = [StepForm(app, f"step-{place}") for place in range(MAX_STEPS)]
        self._adders = Adders()

    @property
    def _draft(self) -> CallDraft:
        return self._edited or call_draft(self.app.preferences, self._game)

    def _keep(self, draft: CallDraft) -> None:
        if self._editing:
            self._edited = draft
        else:
            keep_call_draft(self.app.preferences, draft)

    def _keep_step(self, place: int, step: StepDraft | None) -> None:
        self._keep(self._draft.with_step(place, step))

    def _candidates(self) -> list[Player]:
        app, game = self.app, self._game
        characters = map(player_of, sheets_of(app.store, game.id, creature=False))
        known = (player_called(app.store, game, each) for each in app.preferences.get(KNOWN_NAMES))
        table = hosted_table(app.preferences, app.store)
        seated = [each.player for each in in_play(app.store, table)] if table else []
        own = distinct([*seated, *characters])
        # A name that was typed before its character had a sheet or a seat is that character.
        names = {folded(each["name"]) for each in own}
        others = (each for each in known if folded(each["name"]) not in names)
        return distinct([*own, *others, *self._draft.players])

    def _players(self) -> Child:
        draft = self._draft
        ids = {player["id"] for player in draft.players}
        chips = [
            chip(
                name(p["name"]),
                p["id"] in ids,
                partial(self._keep, draft.with_player(p, p["id"] not in ids)),
                key=p["id"],
            )
            for p in self._candidates()
        ]
        anyone = chip("Everyone", not ids, partial(self._keep, draft.for_everyone()))

        def add(text: str) -> None:
            self._keep(
                self._draft.with_player(player_called(self.app.store, self._game, text), True)
            )

        alone = len(ids) == 1 and hosted_table(self.app.preferences, self.app.store)
        caption = h(
            "span.label", "Who rolls", alone and ": nobody else will be told", aria_hidden=True
        )
        return [
            group("Who rolls", anyone, chips, caption=caption),
            self._adders.view("player", "Another player", add),
        ]

    def _step(self, place: int, step: StepDraft) -> Child:
        draft, keep = self._draft, partial(self._keep_step, place)
        several, title = len(draft.steps) > 1, f"Step {place + 1}"
        rollers = [
            chip(
                name(p["name"] or "Everyone"),
                p["id"] == step.roller["id"],
                partial(keep, step._replace(roller=p)),
            )
            for p in (nobody(), *draft.players)
        ]
        remove = several and icon_button("close", f"Remove step {place + 1}", partial(keep, None))
        return h(
            "section.card" if several else ".stack",
            several and h(".row.apart.card-head", h("h2", title), remove),
            self._forms[place].view(
                step, keep, several and bool(draft.players) and group("Rolled by", rollers), several
            ),
            aria_label=title if several else None,
        )

    def _tally(self) -> Child:
        draft, count = self._draft, len(self._draft.steps)
        needs = {0: "No tally", **{n: f"At least {n}" for n in range(1, count)}, ALL: "All"}
        chips = [
            chip(text, n == draft.tally, partial(self._keep, draft._replace(tally=n)))
            for n, text in needs.items()
        ]
        pace = partial(self._keep, draft._replace(paced=not draft.paced))
        is_sent = self._editing and self._editing["sent"]
        return count > 1 and card(
            None,
            group("Steps that must succeed", chips),
            not is_sent and switch("Send one step at a time", draft.paced, pace),
        )

    def _notes(self) -> Child:
        return notes_form(
            self._draft.notes, lambda notes: self._keep(self._draft._replace(notes=notes))
        )

    def _save(self, call_id: str) -> None:
        for form in self._forms:
            form.fields.attempted = True
        self.app.do(edit_call(self._draft.build(self.app.store, call_id)))
        self.close()

    def _buttons(self) -> Child:
        if self._editing:
            return button("Save", partial(self._save, self._editing["id"]), "primary.stuck")
        return [
            row(
                labelled_button("pin", "Save for later", partial(self._finish, None), "quiet"),
                labelled_button("qr", "QR code", partial(self._finish, show_call), "quiet"),
            ),
            h(".stuck.stack", sending_buttons(self.app, self._game, self._finish)),
        ]

    def _send_prepared(self, call: Call) -> Awaitable[None] | None:
        to_the_table(self.app)
        return usual_way_to_send(self.app, self._game)(self.app, call)

    def _prepared(self) -> Child:
        """Each is asked with one tap."""
        calls = calls_of(self.app.store, self._game.id, sent=False).first(_MOST_PREPARED)
        chips = [
            button(
                name(each["stake"] or request_text(each)),
                partial(self._send_prepared, each),
                "chip",
            )
            for each in reversed(calls)
        ]
        return bool(chips) and not self._editing and group("Ask one that you prepared", chips)

    def _preview(self) -> Child:
        try:
            call = self._draft.build(self.app.store, "preview")
        except (Refused, RollError):
            return None
        rows = forecasts(self.app.store, call)
        overall = tally_chances(call, rows)
        lines = [
            h(
                "li",
                name(each.player["name"]),
                ": ",
                ", ".join("?" if p is None else whole_percent(p) for p in each.chances),
                each.player["id"] in overall
                and f" (tally {whole_percent(overall[each.player['id']])})",
            )
            for each in rows
        ]
        preview = card(
            "Players will read",
            h("p", name(request_with_tally(call))),
            bool(lines) and [hint("Chances, from the sheets that you have:"), h("ul.plain", lines)],
            "" in overall
            and h("p", f"The group meets the tally {whole_percent(overall[''])} of the time."),
        )
        # It keeps room for everyone's line, so that choosing who rolls moves nothing.
        return h(".preview", preview, style=f"--lines:{len(self._candidates())}")

    def _finish(self, send: Send | None) -> Awaitable[None] | None:
        app = self.app
        for form in self._forms:
            form.fields.attempted = True
        call = self._draft.build(app.store, random_id())
        link_to(call | {"held": []})  # refuses one too long to send, while its draft is still whole
        app.do(save_call(call))
        remember_players(app.preferences, call)
        table = table_for(app, call)
        # A call for one player is private, which the next must not be by oversight.
        players = () if table else self._draft.players
        self._keep(CallDraft.blank(self._game)._replace(players=players, paced=self._draft.paced))
        protect_data(app)
        self.close()
        if not send:
            app.notify("Saved under Prepare. It is offered whenever you ask for a roll.")
            return None
        if app.screen.destination != "table" or not (table or send is ask_here):
            app.go(f"board/{call['id']}")  # which shows it even if its link is never shared
        return send(app, call)

    def view(self) -> Child:
        draft = self._draft
        stake = text_field(
            "stake",
            "What is at stake (optional)",
            draft.stake,
            lambda text: self._keep(self._draft._replace(stake=text)),
            maxlength=MAX_TEXT,
        )
        another = StepDraft.of(Form.of(draft.steps[-1].form.kind))
        add = partial(self._keep, draft._replace(steps=(*draft.steps, another)))
        send = partial(self._finish, usual_way_to_send(self.app, self._game))
        steps = [self._step(place, step) for place, step in enumerate(draft.steps)]
        form = h(".stack", steps, on_enter=None if self._editing or draft.steps[1:] else send)
        who = h(".fields", self._players(), stake, key="who")
        return [
            self._prepared(),
            # Several steps each offer the chosen players, which would push those chips down.
            [who, form] if draft.steps[1:] else [form, who],
            row(
                labelled_button(
                    "plus", "Add a step", add, aria_disabled=len(draft.steps) >= MAX_STEPS
                )
            ),
            self._tally(),
            self._folds.view("A private note, and lines to send", self._notes),
            self._preview(),
            self._buttons(),
        ]
