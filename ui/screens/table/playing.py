"""A player's part in a fight at a table."""

from collections.abc import Sequence
from functools import partial

from rules.damage import problem_in_damage, roll_damage
from rules.fields import MAX_TEXT
from rules.fighting import Fighter, Move
from rules.sheets import NO_SHEET
from ui.app import App, Dialog
from ui.controls.buttons import button, choices, group
from ui.controls.inputs import text_field
from ui.controls.nodes import Child, h
from ui.controls.text import hint, name, row, tag
from ui.live import relays_for
from ui.screens.form.asked import AskedRoll
from ui.state.commands import Declare, UseMove
from ui.state.formats.records import Player, SheetRecord
from ui.state.formats.table_records import Table
from ui.state.formats.untrusted import Refused
from ui.state.formats.view_records import FighterView, FightView
from ui.state.games import fight_rules
from ui.state.rolling.draft import RollerInputs
from ui.state.sheets.reading import as_sheet
from ui.state.storage.collections import SHEETS
from ui.state.table.pending import players_view
from ui.state.table.playing import attack_asked, last_picks, own_player


def own_sheet(app: App, table: Table) -> SheetRecord | None:
    return app.store.get(SHEETS, table["members"]["sheet"])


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
        members = table["members"]
        dialog = AskedRoll(app, title, asked, members["sheet"], own_player(table), foe["id"])
        inputs = RollerInputs({}, last_picks(players_view(table), members["seat"], move.kind))
        dialog.panel.draft = dialog.panel.draft.with_inputs(members["sheet"], inputs)
        app.open(dialog)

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
    invited = own["due"] or fight["declaring"] or own["reactions"]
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
        own
        and fight["declaring"]
        and choices(
            "Your turn this round",
            speeds,
            [own["speed"]],
            lambda key: app.submit(Declare(fight["round"], key)),
        ),
        # By link, choosing a turn and taking it are one exchange.
        not (own and fight["declaring"] and relays_for(app, table))
        and _foes(app, table, fight, own),
        aria_label="The fight",
    )
