"""A player's part in a fight at a table."""

from collections.abc import Sequence
from functools import partial

from rules.catalog import KINDS
from rules.damage import problem_in_damage, roll_with_effect
from rules.fields import MAX_TEXT
from rules.fighting import Fighter, Move, Side
from rules.sheets import NO_SHEET
from ui.app import App, Dialog
from ui.controls.buttons import button, choices, group
from ui.controls.inputs import text_field
from ui.controls.nodes import Child, h
from ui.controls.several import Several
from ui.controls.text import hint, name, row, short_name
from ui.live import relays_for
from ui.screens.form.asked import AskedRoll
from ui.screens.form.deed import CONDITION, HARM, HEAL, DeedForm
from ui.state.commands import Act, Declare, UseMove
from ui.state.formats.records import SheetRecord
from ui.state.formats.table_records import Table
from ui.state.formats.untrusted import Refused
from ui.state.formats.view_records import FighterView, FightView, Seen
from ui.state.games import fight_rules
from ui.state.rolling.draft import RollerInputs
from ui.state.rolling.prepared import Asked
from ui.state.sheets.reading import as_sheet
from ui.state.storage.collections import SHEETS
from ui.state.table.pending import players_view
from ui.state.table.playing import attack_asked, last_picks, own_player


def own_sheet(app: App, table: Table) -> SheetRecord | None:
    return app.store.get(SHEETS, table["members"]["sheet"])


class MoveDialog(Dialog):
    """A move that the foes roll against, on the GM's device."""

    def __init__(self, app: App, move: Move, foes: list[Seen]) -> None:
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
        self.app.submit(self._send(roll_with_effect(self._damage.strip()), sorted(self._targets)))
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


class ActDialog(Dialog):
    """Anything else that a player does to anyone, for the GM to confirm."""

    title = "Harm, heal or condition"

    def __init__(self, app: App, game_id: str, fight: FightView) -> None:
        super().__init__(app)
        self._fight, self._targets = fight, Several()
        self._deed = DeedForm(app, game_id, HARM, HEAL, CONDITION, is_gm=False)

    def _submit(self) -> None:
        if not self._targets.chosen:
            raise Refused("Choose whom it is done to.")
        self.app.submit(Act(self._fight["id"], self._targets.chosen, self._deed.finish()))
        self.app.close_dialog()
        self.app.notify("It is for the GM to confirm.")

    def view(self) -> Child:
        sides = {Side.PARTY.label: self._fight["allies"], Side.FOES.label: self._fight["foes"]}
        names = {
            label: {e["id"]: e["name"] for e in side if not e["down"]}
            for label, side in sides.items()
        }
        return [
            self._targets.view(names),
            self._deed.view(self._submit),
            button("Tell the GM", self._submit, "primary.stuck"),
        ]


def _about(who: Seen, *more: Child) -> Child:
    facts = filter(
        None, [who["state"], *who["marks"]] if not who["down"] else who["marks"] or ["Down"]
    )
    text = " · ".join(facts)
    return [short_name(who["name"]), text and [" ", h("small", name(text))], more]


def _foes(app: App, table: Table, fight: FightView, own: FighterView | None) -> Child:
    is_a_turncoat = own and any(each["id"] == own["id"] for each in fight["foes"])
    moves, foes = _own_moves(app, table), fight["allies"] if is_a_turncoat else fight["foes"]
    standing = [each for each in foes if not each["down"]]
    move = next((each for each in moves if not each.resisted), None)

    def tile(foe: Seen) -> Child:
        if not (own and move):
            return h(".tile.seen", _about(foe), key=foe["id"])
        reaction = own["reactions"].get(foe["id"])
        offer: Child = reaction and [" ", h("span.tag.due", name(reaction))]
        attack = partial(_attack, app, table, foe, attack_asked(move.kind, own["forbidden"]))
        return button(_about(foe, offer), attack, "tile.seen", key=foe["id"])

    def use(ability: Move) -> None:
        app.open(MoveDialog(app, ability, standing))

    invited = own and move and (own["due"] or fight["declaring"] or own["reactions"])
    abilities = [
        button(name(each.name), partial(use, each)) for each in moves if each.resisted and standing
    ]
    game_id = table["invitation"]["game"]
    other = button("Something else…", lambda: app.open(ActDialog(app, game_id, fight)))
    down = [
        f"{each['name']} ({', '.join(each['marks']) or 'down'})" for each in foes if each["down"]
    ]
    return [
        group(
            "Tap an enemy to attack" if invited else "Enemies", map(tile, standing), style="tiles"
        ),
        bool(down) and hint(name(f"Out of the fight: {', '.join(down)}")),
        row(abilities, other) if own else hint("You are not in this fight."),
    ]


def _attack(app: App, table: Table, foe: Seen, asked: Asked) -> None:
    members, kind = table["members"], KINDS[asked.step["kind"]]
    dialog = AskedRoll(
        app, f"Attack {foe['name']}", asked, members["sheet"], own_player(table), foe["id"]
    )
    inputs = RollerInputs({}, last_picks(players_view(table), members["seat"], kind))
    dialog.panel.draft = dialog.panel.draft.with_inputs(members["sheet"], inputs)
    app.open(dialog)


def _allies(fight: FightView, own: FighterView | None) -> Child:
    """The player's own vitals are on their sheet's row, so here they have only their conditions."""
    rows = [
        h("li", _about(each | {"state": ""} if own and each["id"] == own["id"] else each))
        for each in fight["allies"]
        if each["marks"] or not own or each["id"] != own["id"]
    ]
    return bool(rows) and group("Allies", h("ul.plain.allies", rows), style="stack")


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
        _allies(fight, own),
        aria_label="The fight",
    )
