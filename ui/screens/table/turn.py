"""What one of a player's characters can do in a fight, under their thumb."""

from functools import partial

from rules.fields import DieSize
from rules.fighting import Fighter, GameCondition, Move
from rules.sheets import NO_SHEET
from ui.app import App
from ui.controls.buttons import button, chip, icon_button
from ui.controls.nodes import Callback, Child, h
from ui.controls.text import hint, name
from ui.live import relays_for
from ui.screens.form.asked import AskedRoll
from ui.screens.menu import Menu
from ui.screens.sheets.facts import known
from ui.screens.table.boost import Boost, boosts_of
from ui.screens.table.moves import MoveDialog, PlayersDeed, StanceDialog
from ui.screens.throwing.rolls import roll_side_dice
from ui.state.commands import Declare, Forgo, TakeStance
from ui.state.formats.table_records import Table
from ui.state.formats.untrusted import Refused
from ui.state.formats.view_records import FightView, Seen, can_fight
from ui.state.games import fight_rules, sheet_rules
from ui.state.rolling.draft import RollerInputs
from ui.state.sheets.reading import as_sheet, is_dead, overview_of
from ui.state.storage.collections import SHEETS
from ui.state.storage.preferences import Preference
from ui.state.table.pending import players_view
from ui.state.table.playing import OwnCharacter, aim_at, attack_asked, foes_of, last_picks

_STANCE_NUMBERS = Preference("stance-numbers", dict[str, int], {})  # by sheet and stance
_BUTTONS_IN_A_ROW = 4


class Aiming:
    """What a player has chosen for their next attack."""

    def __init__(self) -> None:
        self.foe, self.was_tapped, self.boost = "", False, Boost()

    def aim(self, foe: str, was_tapped: bool = True) -> None:
        self.foe, self.was_tapped = foe, was_tapped

    def holds(self, foe: Seen) -> bool:
        """A foe that their last attack brought to Death's Door must be chosen afresh."""
        return foe["id"] == self.foe and (self.was_tapped or can_fight(foe))


class Turn:
    """One character's part in the fight as it stands. It is made anew for each drawing."""

    def __init__(
        self, app: App, table: Table, fight: FightView, who: OwnCharacter, aiming: Aiming
    ) -> None:
        self._app, self._table, self._fight, self._who, self._aiming = (
            app,
            table,
            fight,
            who,
            aiming,
        )
        self._rules = fight_rules(table["invitation"]["game"])
        self._own, self._sheet = (
            fight["party"].get(who.player["id"]),
            app.store.get(SHEETS, who.sheet),
        )
        self._foes = foes_of(fight, who.player["id"])
        self._standing = [each for each in self._foes if not each["down"]]
        self._may_act = not who.seen["run_by_gm"] and not (self._sheet and is_dead(self._sheet))
        fighter = Fighter(as_sheet(self._sheet) if self._sheet else NO_SHEET)
        self._moves = list(self._rules.moves(fighter)) if self._may_act else []
        self._reactions = self._own["reactions"] if self._own else {}

    @property
    def is_open(self) -> bool:
        """Whether they are invited to attack. One who is not in the fight joins it by acting."""
        own = self._own
        # By link, choosing a turn and taking it are one exchange.
        is_early = self._fight["declaring"] and not relays_for(self._app, self._table)
        is_due = not own or own["due"] or own["reactions"] or (is_early and not own["acted"])
        return bool(is_due and self._moves and self._standing)

    @property
    def is_reacting(self) -> bool:
        return bool(self._own and self._reactions and not self._own["due"])

    @property
    def targets(self) -> list[Seen]:
        """A Reaction is only against whoever gave the chance of it."""
        return [e for e in self._foes if e["id"] in self._reactions or not self.is_reacting]

    @property
    def target(self) -> Seen | None:
        """The one that was tapped or, failing that, the likeliest."""
        foes = [each for each in self.targets if not each["down"]]
        likeliest = sorted(
            foes, key=lambda e: (e["id"] not in self._reactions, not can_fight(e), not e["leader"])
        )
        return next(filter(self._aiming.holds, foes), next(iter(likeliest), None))

    def _boosts(self, move: Move) -> list[DieSize]:
        return boosts_of(move.kind, self._own["forbidden"] if self._own else ())

    def _attack(self, move: Move) -> AskedRoll:
        who, foe = self._who, self.target
        if not foe:
            raise Refused("No enemy is left to attack.")
        aim, asked = (
            aim_at(self._fight, who.player["id"], foe),
            attack_asked(move.kind, self._own["forbidden"] if self._own else []),
        )
        title = f"{aim.reaction} against {foe['name']}" if aim.reaction else f"Attack {foe['name']}"
        dialog = AskedRoll(self._app, title, asked, who.sheet, who.player, aim)
        picks = dict(move.picks) or last_picks(
            players_view(self._table), who.player["id"], move.kind
        )
        inputs = RollerInputs(self._aiming.boost.take(self._boosts(move)), picks)
        dialog.panel.draft = dialog.panel.draft.with_inputs(who.sheet, inputs)
        self._aiming.aim(foe["id"], was_tapped=False)
        return dialog

    def _use(self, move: Move) -> None:
        if not move.resisted:
            self._attack(move).roll_at_once()
            return
        # Where taps add targets, one that nobody chose would be hit by accident.
        is_chosen = self.target and (
            self.target["id"] == self._aiming.foe or not self._standing[1:]
        )
        target = self.target["id"] if self.target and is_chosen else ""
        self._app.open(
            MoveDialog(self._app, self._who.key, self._fight, move, self._standing, target)
        )

    def _take_stance(self, stance: GameCondition, number: int) -> None:
        key = f"{self._who.sheet}.{stance.key}"
        self._app.preferences.update(_STANCE_NUMBERS, lambda known: known | {key: number})
        self._app.submit(TakeStance(self._who.key, stance.key, True, number, self._fight["id"]))

    def _toggle_stance(self, stance: GameCondition) -> None:
        number = self._app.preferences.get(_STANCE_NUMBERS).get(f"{self._who.sheet}.{stance.key}")
        if self._own and stance.key in self._own["stances"]:
            self._app.submit(TakeStance(self._who.key, stance.key, False, fight=self._fight["id"]))
        elif stance.number and number is None:
            self._ask_for_number(stance)
        else:
            self._take_stance(stance, number or 0)

    def _ask_for_number(self, stance: GameCondition) -> None:
        self._app.open(StanceDialog(self._app, stance, partial(self._take_stance, stance)))

    def _forgo(self, reaction: bool) -> None:
        self._app.submit(Forgo(self._who.key, self._fight["round"], reaction, self._fight["id"]))

    def _stances(self) -> list[GameCondition]:
        return [each for each in self._rules.conditions if each.verb and self._moves]

    def _abilities(self) -> list[tuple[str, Callback]]:
        """Every move, and each ability that is paid for with a die."""
        app, sheet = self._app, self._sheet
        found: list[tuple[str, Callback]] = [
            (move.name, partial(self._use, move)) for move in self._moves if self._standing
        ]
        for side in sheet_rules(sheet["game"]).side_rolls(as_sheet(sheet)) if sheet else ():
            found.append(
                (side.label, partial(roll_side_dice, app, side, self._who.player, self._who.sheet))
            )
        return found

    def _more(self) -> None:
        app, options = self._app, self._abilities()
        game_id = self._table["invitation"]["game"]
        for move in [each for each in self._moves if not each.resisted and self._standing][:1]:
            options.append(("Set up an attack, or say what you try…", partial(self._set_up, move)))
        for stance in self._stances():
            is_on = self._own and stance.key in self._own["stances"]
            label = f"Stop {stance.label}" if is_on else stance.verb
            options.append((label, partial(self._toggle_stance, stance)))
            if stance.number:
                options.append(
                    (f"{stance.verb} with another number…", partial(self._ask_for_number, stance))
                )
        deed = partial(PlayersDeed, app, game_id, self._who.key, self._fight)
        options.append(("Something else…", lambda: app.open(deed())))
        if self._own and not self._own["acted"]:
            options.append(("End my turn", partial(self._forgo, False)))
        app.open(Menu(app, f"What does {self._who.player['name']} do?", options))

    def _set_up(self, move: Move) -> None:
        self._app.open(self._attack(move))

    def _usual_attack(self) -> Move:
        """The one that they used last."""
        attacks = [each for each in self._moves if not each.resisted]
        used = last_picks(players_view(self._table), self._who.player["id"], attacks[0].kind)
        names = {option.name for option in used.values()}
        return next((each for each in attacks if each.name in names), attacks[0])

    def _numbers_of(self, move: Move) -> str:
        blocks = overview_of(self._app.store, self._sheet).blocks if self._sheet else ()
        entries = (entry for block in blocks for entry in block.entries)
        return next(
            (e.value for e in known(entries) if e.kind is move.kind and e.label == move.name), ""
        )

    def _reaction(self, foe: Seen | None) -> Child:
        offer = self._reactions.get(foe["id"], "") if foe else ""
        words = foe and h(
            "p.what", h("b", "You can ", name(offer)), h("small", "against ", name(foe["name"]))
        )
        return offer and h(".called", words, button("Skip", partial(self._forgo, True), "quiet"))

    def _actions(self) -> Child:
        usual, foe = self._usual_attack(), self.target
        main = button(
            [h("span", name(usual.name)), " ", h("small", name(self._numbers_of(usual)))],
            partial(self._use, usual),
            "primary.main",
            aria_disabled=self._app.tumble.moving,
        )
        stances = [
            chip(
                each.verb,
                bool(self._own and each.key in self._own["stances"]),
                partial(self._toggle_stance, each),
            )
            for each in self._stances()
        ]
        others = [button(name(label), do) for label, do in self._abilities() if label != usual.name]
        is_braced = self._own and self._own["stances"] and self._own["due"]
        room = _BUTTONS_IN_A_ROW - len(stances) - 1
        boost = self._aiming.boost.view(self._boosts(usual))
        if self.is_reacting:
            more = icon_button("more", "More", self._more, aria_haspopup="dialog")
            return [self._reaction(foe), boost, h(".actions", main, more)]
        return [
            self._reaction(foe),
            boost,
            main,
            h(
                ".actions",
                others[:room],
                stances,
                button("More", self._more, aria_haspopup="dialog"),
            ),
            is_braced and button("End my turn", partial(self._forgo, False)),
        ]

    def _declaring(self) -> Child:
        if not (self._own and self._fight["declaring"]):
            return None

        def declare(speed: str) -> None:
            self._app.submit(Declare(self._who.key, self._fight["round"], speed, self._fight["id"]))

        chips = [
            chip(f"{label} turn", key == self._own["speed"], partial(declare, key))
            for key, label in self._rules.speeds.items()
        ]
        return h(".actions", chips, role="group", aria_label="Your turn this round")

    def more_button(self) -> Child:
        """For when it is not their turn."""
        is_needed = self._may_act and not self.is_open
        return is_needed and icon_button("more", "More", self._more, aria_haspopup="dialog")

    def view(self) -> Child:
        outside = f"{self._who.player['name']} is not in this fight, and joins it by acting."
        return [
            self._may_act and not self._own and hint(name(outside)),
            self._declaring(),
            self.is_open and self._actions(),
        ]
