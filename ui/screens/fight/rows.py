"""A row for each combatant. One that has not changed is not built again."""

from functools import partial

from rules.fighting import Phase, Side
from ui.app import App
from ui.controls.buttons import Folds, button, chip, icon_button
from ui.controls.emblems import emblem
from ui.controls.nodes import Child, Node, h
from ui.controls.text import name, row, short_name, tag
from ui.controls.vitals import vital_bars
from ui.screens.fight.acting import FightDamage
from ui.screens.fight.attacking import AttackDialog
from ui.screens.fight.combatant import CombatantPanel
from ui.screens.fight.joining import JoinDialog
from ui.state.fights.conditions import mark_out
from ui.state.fights.encounters import add_combatants
from ui.state.fights.naming import stem_of
from ui.state.fights.participants import Participant
from ui.state.fights.reading import FightReader
from ui.state.fights.rounds import set_acted, set_speed
from ui.state.fights.wording import condition_texts, disguise_text, to_hit_text
from ui.state.open_table import hosted_table
from ui.state.sheets.reading import is_dead, limit_warning, worth_showing
from ui.state.table.audience import in_play

_MOST_UNFOLDED = 7  # combatants, which fit a phone without folding


def _fold_key(who: Participant) -> str:
    return f"{who.side} {stem_of(who.name)}"


def _likeness(who: Participant) -> str:
    """The same for those whose rows would differ only in the number in their name."""
    data = who.data
    if not who.sheet.creature:
        return who.id
    conditions = sorted(
        map(str, ((key if not c["name"] else "", c) for key, c in data["conditions"].items()))
    )
    own = (data["sheet"], data["values"], data["acted"], who.speed, data["hidden"], data["alias"])
    return repr((stem_of(who.name), own, conditions))


class Rows:
    """Builds the roster, and keeps each row for as long as its combatant is unchanged."""

    def __init__(self, app: App, fight_id: str) -> None:
        self._app, self._id, self._folds = app, fight_id, Folds()
        self._panel: CombatantPanel | None = None
        self._chosen = ""
        self._built: dict[str, tuple[object, Child, Node]] = {}

    def _attack(self, key: str, move: str) -> None:
        self._app.open(AttackDialog(self._app, self._id, key, move))

    def _open(self, key: str) -> None:
        """A second tap folds it away again."""
        self._chosen = "" if key == self._chosen else key
        self._panel = CombatantPanel(self._app, self._id, key, self._fold) if self._chosen else None

    def _fold(self) -> None:
        self._chosen, self._panel = "", None

    def _tools(self, fight: FightReader, who: Participant) -> Child:
        do = self._app.do
        if fight.phase and fight.phase.declaring and not who.fallen:
            return [
                chip(label, key == who.speed, partial(do, set_speed(self._id, who.id, key)))
                for key, label in fight.rules.speeds.items()
            ]
        attacks = [
            button(
                name(move.name),
                partial(self._attack, who.id, move.key),
                "move",
                aria_label=f"{who.name}: {move.name}",
                key=move.key,
            )
            for move in who.moves
        ]
        out = partial(do, mark_out(self._id, [who.id]))
        return attacks or (who.status and who.sheet.creature and button("Mark out", out, "move"))

    def _build(self, fight: FightReader, who: Participant, for_all: str = "") -> list[Child]:
        acted, speeds = who.data["acted"], fight.rules.speeds
        facts = filter(None, (to_hit_text(fight, who), speeds.get(who.speed)))
        return [
            icon_button(
                "tick",
                f"{who.name} has acted",
                partial(self._app.do, set_acted(self._id, who.id, not acted)),
                aria_pressed=acted,
            ),
            button(
                [
                    h(
                        "span.who",
                        emblem(who.look, "small"),
                        h("b", short_name(for_all or who.name)),
                        " ",
                        h("small", " · ".join(facts)),
                    ),
                    vital_bars(
                        who.vitals.values() if who.id == self._chosen else worth_showing(who.vitals)
                    ),
                ],
                partial(self._folds.toggle, _fold_key(who))
                if for_all
                else partial(self._open, who.id),
                "standing",
                aria_expanded=None if for_all else who.id == self._chosen,
            ),
            h(".moves", self._tools(fight, who), role="group", aria_label=who.name),
            h(
                "p.marks",
                who.status and h("span.tag.grave", who.status),
                who.data["sheet"] and not who.stored and tag("Its sheet is deleted"),
                [
                    h("span.tag.grave", f"{v.label}: {text}")
                    for v in who.vitals.values()
                    if (text := limit_warning(v))
                ],
                map(
                    tag,
                    [
                        disguise_text(who),
                        "Away: you run them" if who.is_run_for_its_player else "",
                        *condition_texts(fight, who),
                    ],
                ),
            ),
        ]

    def _row(self, fight: FightReader, phase: Phase | None, who: Participant) -> list[Child]:
        due = fight.acts_in(phase, who) and not who.data["acted"]
        basis = (
            who.data,
            who.stored,
            bool(phase and phase.declaring),
            fight.settings,
            who.id == self._chosen,
        )
        built_for, content, item = self._built.get(who.id, (None, None, None))
        if built_for != basis:
            content, item = self._build(fight, who), None
        if not item or due != ("data-due" in item.attributes):
            item = h("li.combatant", content, data_combatant=who.id, data_due=due, key=who.id)
        self._built[who.id] = (basis, content, item)
        panel = self._panel if who.id == self._chosen else None
        return [item, h("li.chosen.stack", panel.view(), key=f"{who.id}.chosen") if panel else None]

    def _folded(
        self, fight: FightReader, phase: Phase | None, alike: list[Participant]
    ) -> list[Child]:
        """One row for them all. Its attacks are those of the first."""
        who, stem = alike[0], stem_of(alike[0].name)
        _, standing, moves, marks = self._build(fight, who, f"{stem} × {len(alike)}")
        if who.status and not who.fallen:
            out = partial(self._app.do, mark_out(self._id, [each.id for each in alike]))
            moves = h(".moves", button("Mark all out", out, "move"))
        is_open = _fold_key(who) in self._folds.opened
        toggle = partial(self._folds.toggle, _fold_key(who))
        head = h(
            "li.combatant.folded",
            icon_button("fold", f"Each {stem}", toggle, aria_expanded=is_open),
            standing,
            not (is_open or (phase and phase.declaring)) and moves,
            marks,
            data_due=fight.acts_in(phase, who) and not who.data["acted"],
            key=f"{who.id}.all",
        )
        return [
            head,
            *(node for each in alike if is_open for node in self._row(fight, phase, each)),
        ]

    def _side(
        self, fight: FightReader, phase: Phase | None, side: list[Participant], folds: bool
    ) -> Child:
        groups: dict[str, list[Participant]] = {}
        for who in side:
            is_apart = not folds or who.id == self._chosen
            groups.setdefault(who.id if is_apart else _likeness(who), []).append(who)
        parts = (
            self._folded(fight, phase, alike) if alike[1:] else self._row(fight, phase, alike[0])
            for alike in groups.values()
        )
        return [
            node for part in parts for node in part if node
        ]  # flat, so that each goes by its key

    def _missing(self, fight: FightReader, side: Side) -> Child:
        """Characters who came to the table after it began, and a way to fill an empty side."""
        app, combatants = self._app, [each.data for each in fight.everyone()]
        present = {each["sheet"] for each in combatants}
        table = hosted_table(app.preferences, app.store) if side == Side.PARTY else None
        seated = in_play(app.store, table) if table else []
        adders = [
            button(
                ["Add ", name(each.player["name"])],
                partial(app.do, add_combatants(self._id, side, each.sheet["id"], "", 1)),
                "quiet",
            )
            for each in seated
            if each.sheet["game"] == fight.game.id
            if each.sheet["id"] not in present and not is_dead(each.sheet)
        ]
        if side == Side.FOES or not (adders or any(each["side"] == side for each in combatants)):
            join = partial(JoinDialog, app, self._id, side)
            adders += [button(f"Add {side.label.lower()}", lambda: app.open(join()), "quiet")]
        return bool(adders) and row(adders)

    def view(self, fight: FightReader) -> Child:
        phase, everyone = fight.phase, fight.everyone()
        standing = [each for each in everyone if not each.fallen]
        sides = [
            h(
                "section.side-of-fight",
                h("h2", side.label),
                h(
                    "ul.combatants",
                    self._side(
                        fight,
                        phase,
                        [e for e in standing if e.side == side],
                        len(standing) > _MOST_UNFOLDED,
                    ),
                ),
                self._missing(fight, side),
                key=side,
            )
            for side in Side
        ]
        fallen = [each for each in everyone if each.fallen]
        app = self._app
        return [
            sides,
            h(
                ".row.even.off-script",
                button("Damage, heal, condition", lambda: app.open(FightDamage(app, self._id))),
            ),
            bool(fallen)
            and self._folds.view(
                f"The fallen ({len(fallen)})",
                lambda: h("ul.combatants", [self._row(fight, phase, each) for each in fallen]),
                "fallen",
            ),
        ]
