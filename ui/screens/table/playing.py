"""A player's part in a fight at a table."""

from collections.abc import Mapping, Sequence
from functools import partial

from rules.catalog import KINDS
from rules.damage import problem_in_damage, roll_with_effect
from rules.fields import MAX_TEXT
from rules.fighting import Fighter, Move, Side
from rules.sheets import NO_SHEET
from ui.app import App, Dialog
from ui.controls.buttons import button, choices, group, switch
from ui.controls.emblems import emblem
from ui.controls.inputs import text_field
from ui.controls.nodes import Child, h
from ui.controls.text import hint, name, row, short_name
from ui.live import relays_for
from ui.screens.form.asked import AskedRoll
from ui.screens.form.damage import DamageDialog
from ui.screens.form.deed import CONDITION, DAMAGE, HALF_LABEL, HEAL, DeedForm
from ui.state.commands import Act, Aim, Declare, UseMove
from ui.state.formats.change_records import Deed
from ui.state.formats.records import SheetRecord
from ui.state.formats.table_records import Table
from ui.state.formats.untrusted import Refused
from ui.state.formats.view_records import FighterView, FightView, Seen
from ui.state.games import fight_rules
from ui.state.rolling.draft import RollerInputs
from ui.state.rolling.prepared import Asked
from ui.state.sheets.looks import told_look
from ui.state.sheets.reading import as_sheet, is_dead
from ui.state.storage.collections import SHEETS
from ui.state.table.pending import players_view
from ui.state.table.playing import (
    OwnCharacter,
    aim_at,
    attack_asked,
    characters_in_play,
    foes_of,
    last_picks,
)


class MoveDialog(Dialog):
    """A move that the foes roll against, on the GM's device."""

    def __init__(self, app: App, key: str, fight: FightView, move: Move, foes: list[Seen]) -> None:
        super().__init__(app)
        self.title, self._send = move.name, partial(UseMove, key, fight["round"], move.key)
        self._foes, self._damage = {foe["id"]: foe["name"] for foe in foes}, move.damage
        self._targets, self._half = set(self._foes if len(foes) == 1 else ()), False

    def _toggle(self, key: str) -> None:
        self._targets ^= {key}

    def _toggle_half(self) -> None:
        self._half = not self._half

    def _type(self, text: str) -> None:
        self._damage = text

    def _submit(self) -> None:
        if problem := problem_in_damage(self._damage):
            raise Refused(problem)
        if not self._targets:
            raise Refused("Choose whom it is against.")
        damage = roll_with_effect(self._damage.strip())
        self.app.submit(self._send(damage, self._half, sorted(self._targets)))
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
            switch(HALF_LABEL, self._half, self._toggle_half),
            button("Attack", self._submit, "primary"),
        ]


class PlayersDeed(DamageDialog):
    """Anything else that a character does to anyone, for the GM to confirm."""

    button_label = "Tell the GM"

    def __init__(self, app: App, game_id: str, key: str, fight: FightView) -> None:
        form = DeedForm(app, game_id, DAMAGE, HEAL, CONDITION, may_keep_secrets=False)
        super().__init__(app, game_id, form)
        self._key, self._fight = key, fight

    def candidates(self) -> Mapping[str, Mapping[str, str]]:
        sides = {Side.PARTY.label: self._fight["allies"], Side.FOES.label: self._fight["foes"]}
        return {
            label: {each["id"]: each["name"] for each in side if not each["down"]}
            for label, side in sides.items()
        }

    def submit(self, deed: Deed, parts: Mapping[str, str]) -> None:
        fight = self._fight
        self.app.submit(Act(fight["id"], self.targets.chosen, deed, self._key, fight["round"]))
        self.app.notify("It is for the GM to confirm.")


def _facts(who: Seen) -> str:
    return " · ".join(filter(None, [who["state"], *who["marks"]]))


def _about(who: Seen, is_a_foe: bool, *more: Child) -> Child:
    text = _facts(who)
    look = told_look(who["look"], who["name"], creature=is_a_foe)
    return [
        emblem(look, "small"),
        short_name(who["name"]),
        text and [" ", h("small", name(text))],
        more,
    ]


def _is_wanted(fight: FightView, character: OwnCharacter) -> bool:
    own = fight["party"].get(character.player["id"])
    return bool(own and (own["due"] or own["reactions"]))


class FightPart:
    """The fight as one of this player's characters sees it. Chips switch between several."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._chosen: tuple[object, str] = (None, "")  # holds until what is wanted of them changes

    def _choose(self, moment: object, key: str) -> None:
        self._chosen = (moment, key)

    def _attack(self, table: Table, who: OwnCharacter, foe: Seen, aim: Aim, asked: Asked) -> None:
        title = f"{aim.reaction} against {foe['name']}" if aim.reaction else f"Attack {foe['name']}"
        dialog = AskedRoll(self._app, title, asked, who.sheet, who.player, aim)
        picks = last_picks(players_view(table), who.player["id"], KINDS[asked.step["kind"]])
        dialog.panel.draft = dialog.panel.draft.with_inputs(who.sheet, RollerInputs({}, picks))
        self._app.open(dialog)

    def _foes(self, table: Table, fight: FightView, who: OwnCharacter | None) -> Child:
        app, game_id, character = (
            self._app,
            table["invitation"]["game"],
            who.player["id"] if who else "",
        )
        own, sheet = fight["party"].get(character), who and app.store.get(SHEETS, who.sheet)
        # One who is not in the fight yet joins it by acting.
        may_act = who and not who.seen["run_by_gm"] and not (sheet and is_dead(sheet))
        fighter = Fighter(as_sheet(sheet) if sheet else NO_SHEET)
        moves = fight_rules(game_id).moves(fighter) if may_act else ()
        move, foes = (
            next((each for each in moves if not each.resisted), None),
            foes_of(fight, character),
        )
        standing = [each for each in foes if not each["down"]]

        def tile(foe: Seen) -> Child:
            if not (who and move):
                return h(".tile.seen", _about(foe, foe in fight["foes"]), key=foe["id"])
            aim, asked = (
                aim_at(fight, character, foe),
                attack_asked(move.kind, own["forbidden"] if own else []),
            )
            offer: Child = aim.reaction and [" ", h("span.tag.due", name(aim.reaction))]
            attack = partial(self._attack, table, who, foe, aim, asked)
            return button(
                _about(foe, foe in fight["foes"], offer), attack, "tile.seen", key=foe["id"]
            )

        remark = _standing_text(who, own, sheet)
        is_free = own and fight["declaring"] and not own["acted"]
        invited = who and move and (not own or is_free or _is_wanted(fight, who))
        down = [f"{e['name']} ({_facts(e) or 'Down'})" for e in foes if e["down"]]
        return [
            group(
                "Tap an enemy to attack" if invited else "Enemies",
                map(tile, standing),
                style="tiles",
            ),
            bool(down) and hint(name(f"Out of the fight: {', '.join(down)}")),
            who and may_act and self._other_actions(game_id, fight, who, moves, standing),
            remark and hint(name(remark)),
        ]

    def _other_actions(
        self,
        game_id: str,
        fight: FightView,
        who: OwnCharacter,
        moves: Sequence[Move],
        foes: list[Seen],
    ) -> Child:
        app = self._app

        def use(ability: Move) -> None:
            app.open(MoveDialog(app, who.key, fight, ability, foes))

        abilities = [button(name(m.name), partial(use, m)) for m in moves if m.resisted and foes]
        other = partial(PlayersDeed, app, game_id, who.key, fight)
        return row(abilities, button("Something else…", lambda: app.open(other())))

    def _acting(self, table: Table, fight: FightView) -> tuple[OwnCharacter | None, Child]:
        """The one who is shown, and the chips that choose another."""
        cast = characters_in_play(table)
        wanted = [each for each in cast if _is_wanted(fight, each)]
        moment = (fight["round"], fight["phase"], [each.key for each in wanted])
        chosen = [each for each in cast if (moment, each.key) == self._chosen]
        fighting = [each for each in cast if each.player["id"] in fight["party"]]
        who = next(iter(chosen or wanted or fighting or cast[::-1]), None)
        if not who or len(cast) == 1:
            return who, None
        names = {each.key: each.player["name"] for each in cast}
        hints = {each.key: "to act" for each in wanted}
        return who, choices("Act as", names, [who.key], partial(self._choose, moment), hints=hints)

    def view(self, table: Table, fight: FightView) -> Child:
        app, (who, chips) = self._app, self._acting(table, fight)
        own = fight["party"].get(who.player["id"]) if who else None
        speeds = fight_rules(table["invitation"]["game"]).speeds
        return h(
            "section.card",
            h(
                ".row.apart",
                h("h2", f"Round {fight['round']} · ", name(fight["phase"])),
                own and own["due"] and h("span.tag.due", "Your turn"),
            ),
            chips,
            who
            and own
            and fight["declaring"]
            and choices(
                "Your turn this round",
                speeds,
                [own["speed"]],
                lambda speed: app.submit(Declare(who.key, fight["round"], speed)),
            ),
            # By link, choosing a turn and taking it are one exchange.
            not (own and fight["declaring"] and relays_for(app, table))
            and self._foes(table, fight, who),
            _allies(fight),
            aria_label="The fight",
        )


def _standing_text(
    who: OwnCharacter | None, own: FighterView | None, sheet: SheetRecord | None
) -> str:
    """Why a character is not simply waiting for their turn, if they are not."""
    if not who:
        return ""
    called = who.player["name"]
    if sheet and is_dead(sheet):
        return f"{called} has died."
    if who.seen["run_by_gm"]:
        return f"The GM is running {called} for now."
    if not own:
        return f"{called} is not in this fight, and joins it by acting."
    return f"{called} has acted in this round." if own["acted"] else ""


def _allies(fight: FightView) -> Child:
    rows = [h("li", _about(each, False)) for each in fight["allies"]]
    return bool(rows) and group("The party", h("ul.plain.allies", rows), style="stack")
