"""A player's side of an open table: calls to answer, and their part in a fight."""

from collections.abc import Mapping, Sequence
from functools import partial

from rules.catalog import KINDS
from rules.damage import problem_in_damage, roll_damage
from rules.fields import MAX_TEXT
from rules.fighting import Fighter, Move
from rules.sheets import NO_SHEET
from ui.app import App, Dialog
from ui.controls.buttons import button, choices, group, icon_button
from ui.controls.inputs import text_field
from ui.controls.nodes import Child, h
from ui.controls.text import hint, name, row, tag
from ui.screens.form.panel import RollPanel
from ui.screens.throwing.rolls import roll_dice
from ui.state.calls.wording import step_text
from ui.state.commands import Declare, Pass, UseMove
from ui.state.formats.records import Player, SheetRecord
from ui.state.formats.table_records import Table
from ui.state.formats.untrusted import Refused
from ui.state.formats.view_records import FighterView, FightView
from ui.state.games import fight_rules
from ui.state.rolling.draft import Draft, RollerInputs
from ui.state.rolling.prepared import Asked, PreparedRoll
from ui.state.sheets.reading import as_sheet
from ui.state.storage.collections import SHEETS, TABLES
from ui.state.table.pending import players_view
from ui.state.table.playing import attack_asked, last_picks, owed_by, own_player


def own_sheet(app: App, table: Table) -> SheetRecord | None:
    return app.store.get(SHEETS, table["members"]["sheet"])


def _prepare(app: App, table: Table, asked: Asked, draft: Draft | None = None) -> PreparedRoll:
    draft = draft or Draft.blank(KINDS[asked.step["kind"]])
    return PreparedRoll(app.store, draft, own_sheet(app, table), asked)


def _roll(
    app: App,
    player: Player | None,
    foe: str,
    prepared: PreparedRoll,
    faces: Sequence[int] | None = None,
    said: Mapping[str, str] | None = None,
) -> None:
    roll_dice(app, [prepared], faces, said, player, foe)
    app.close_dialog()
    if not app.screen.shows_the_tray and app.screen.destination != "table":
        app.go("table")


class RollDialog(Dialog):
    """Sets up a seated player's roll, such as an attack on `foe`."""

    def __init__(
        self, app: App, table: Table, title: str, asked: Asked, player: Player | None, foe: str = ""
    ) -> None:
        super().__init__(app)
        self.title, self._table, self._asked = title, table, asked
        draft = Draft.blank(KINDS[asked.step["kind"]])
        if foe:
            draft = draft.with_inputs(
                table["members"]["sheet"],
                RollerInputs(
                    {}, last_picks(players_view(table), table["members"]["seat"], draft.kind)
                ),
            )
        self._rolling = RollPanel(app, draft, self._prepare, partial(_roll, app, player, foe))

    def _prepare(self, draft: Draft) -> PreparedRoll:
        return _prepare(self.app, self._table, self._asked, draft)

    def view(self) -> Child:
        prepared = self._prepare(self._rolling.draft)
        return [
            bool(prepared.to_remember())
            and hint("Give your numbers once, and this device remembers."),
            self._rolling.view(prepared),
            self._rolling.buttons(),
        ]


class CallDialog(RollDialog):
    """Sets up a roll that the GM asks for, and follows if the GM corrects or withdraws it."""

    def __init__(self, app: App, table: Table, asked: Asked) -> None:
        super().__init__(app, table, step_text(asked.step), asked, asked.step["roller"])

    def after_event(self) -> None:
        table, was = self.app.store.get(TABLES, self._table["id"]), self._asked
        for now, _ in owed_by(table) if table else ():
            if now.step["id"] == was.step["id"]:
                self.title, self._asked = step_text(now.step), now
                return
        self.app.close_dialog()
        self.app.notify("The GM no longer asks for that roll.")


def call_banner(app: App, table: Table) -> Child:
    if not (owed := owed_by(table)):
        return None
    (asked, stake), words = owed[0], step_text(owed[0].asked.step)

    def set_up() -> None:
        app.open(CallDialog(app, table, asked))

    def roll() -> None:
        """One tap, unless the sheet lacks a number or leaves a choice to the roller."""
        prepared = _prepare(app, table, asked)
        chooses = any(
            len(prepared.options(p)) > 1 and not prepared.allowed(p) for p in prepared.picks
        )
        if chooses or prepared.to_remember() or not (prepared.roll and prepared.record):
            set_up()
        else:
            _roll(app, asked.step["roller"], "", prepared)

    def skip() -> None:
        app.submit(Pass(ticket := asked.step["id"]))
        app.notify(
            "You have passed on that call.", "Undo", partial(app.submit, Pass(ticket, False))
        )

    about = [stake, f"{len(owed) - 1} more after this" * (len(owed) > 1)]
    return h(
        ".called",
        h("p.what", h("b", name(words)), h("small", name(" · ".join(filter(None, about))))),
        icon_button("settings", "Set up this roll", set_up),
        button("Roll", roll, "primary", aria_label="Roll for the GM"),
        icon_button("close", "Pass on this call", skip),
    )


class MoveDialog(Dialog):
    """A move that the foes roll against, on the GM's device."""

    def __init__(self, app: App, move: Move, foes: list[Player]) -> None:
        super().__init__(app)
        self.title, self._send = move.name, partial(UseMove, move.key)
        self._foes, self._damage = {foe["id"]: foe["name"] for foe in foes}, move.damage
        self._targets = set(self._foes if len(foes) == 1 else ())

    def _toggle(self, key: str) -> None:
        self._targets ^= {key}

    def _type(self, text: str) -> None:
        self._damage = text

    def _submit(self) -> None:
        if problem := problem_in_damage(self._damage):
            raise Refused(problem)
        if not self._targets:
            raise Refused("Choose whom it is against.")
        self.app.submit(self._send(roll_damage(self._damage.strip()), sorted(self._targets)))
        self.app.close_dialog()
        self.app.notify("The GM rolls for them.")

    def view(self) -> Child:
        damage = text_field(
            "damage",
            "Damage",
            self._damage,
            self._type,
            placeholder="3, or 1d6+2",
            maxlength=MAX_TEXT,
        )
        return [
            choices("Against", self._foes, sorted(self._targets), self._toggle),
            h(".fields", damage, on_enter=self._submit),
            button("Attack", self._submit, "primary"),
        ]


def _own_moves(app: App, table: Table) -> Sequence[Move]:
    sheet, rules = own_sheet(app, table), fight_rules(table["invitation"]["game"])
    return rules.moves(Fighter(as_sheet(sheet) if sheet else NO_SHEET))


def _foes(app: App, table: Table, fight: FightView, own: FighterView | None) -> Child:
    moves = _own_moves(app, table)
    if not (own and (move := next((each for each in moves if not each.resisted), None))):
        return [
            group("Enemies", [tag(foe["name"]) for foe in fight["foes"]]),
            hint("Tell the GM what you do." if own else "You are not in this fight."),
        ]

    def attack(foe: Player) -> None:
        asked, title = attack_asked(move.kind, own["forbidden"]), f"Attack {foe['name']}"
        app.open(RollDialog(app, table, title, asked, own_player(table), foe["id"]))

    def use(resisted: Move) -> None:
        app.open(MoveDialog(app, resisted, fight["foes"]))

    foes = [
        button(
            [
                name(foe["name"]),
                (reaction := own["reactions"].get(foe["id"]))
                and [" ", h("span.tag.due", name(reaction))],
            ],
            partial(attack, foe),
            "tile",
            key=foe["id"],
        )
        for foe in fight["foes"]
    ]
    invited = own["due"] or own["reactions"]
    others = [button(name(each.name), partial(use, each)) for each in moves if each.resisted]
    return [
        group("Tap an enemy to attack" if invited else "Enemies", foes, style="tiles"),
        bool(others and foes) and row(others),
    ]


def fight_view(app: App, table: Table, fight: FightView) -> Child:
    own, speeds = (
        fight["party"].get(table["members"]["seat"]),
        fight_rules(table["invitation"]["game"]).speeds,
    )
    return h(
        "section.card",
        h(
            ".row.apart",
            h("h2", f"Round {fight['round']} · ", name(fight["phase"])),
            own and own["due"] and h("span.tag.due", "Your turn"),
        ),
        choices(
            "Your turn this round",
            speeds,
            [own["speed"]],
            lambda key: app.submit(Declare(fight["round"], key)),
        )
        if own and fight["declaring"]
        else _foes(app, table, fight, own),
        aria_label="The fight",
    )
