"""The GM's screen for a fight. The rows never move for a prompt, which has a place of its own."""

from functools import partial

from rules.catalog import game_of
from rules.fighting import Side
from ui.app import THROWN_PART, App, PendingRoll, Screen
from ui.controls.buttons import button, icon_button, labelled_button
from ui.controls.dice import tray
from ui.controls.nodes import Child, Node, h
from ui.controls.text import name, tag
from ui.screens.details.result import outcomes, terms
from ui.screens.fight.base import FightPage
from ui.screens.fight.encounter import EncounterScreen
from ui.screens.fight.joint_attack import JointAttack
from ui.screens.fight.listing import FightsScreen
from ui.screens.fight.managing import EndDialog, FightMenu, aftermath, undo_last
from ui.screens.fight.opening import LeadersDialog, opening_choices
from ui.screens.fight.prompts import Prompts
from ui.screens.fight.rows import Rows
from ui.screens.fight.story import rounds_view
from ui.screens.throwing.animation import faces_of
from ui.screens.tray.view import open_details
from ui.state.fights.reading import Battle, fight_under_way
from ui.state.fights.rounds import next_phase
from ui.state.fights.story import by_round, latest_steps, rolls_in_play, step_to_undo
from ui.state.fights.wording import phase_text
from ui.state.formats.fight_records import FightStep, Stage
from ui.state.formats.records import LogEntry
from ui.state.memo import Memo
from ui.state.rolling.drafts import last_kind
from ui.state.storage.collections import LOG

_STEPS_SHOWN = 24


def _thrown(dice: Node, alone: bool, glance: Child = None) -> Node:
    return h(".thrown", h(".dice", dice), glance, data_alone=alone)


def _now_part(*content: Child) -> Node:
    return h("section.now", *content, id=THROWN_PART, aria_label="Now")


class FightScreen(FightPage):
    title = "Fight"

    def __init__(self, app: App, fight_id: str) -> None:
        super().__init__(app, fight_id)
        self._rows = Rows(app, fight_id)
        self._dice, self._prompts = Memo[Child](), Memo[Child]()

    def _bar(self, battle: Battle) -> Child:
        app = self.app
        heading = h(
            "h1",
            h("small", f"Round {battle.fight['round']}"),
            " ",
            phase_text(battle),
            tabindex=-1,
            aria_live="polite",
        )
        menu = icon_button("more", "This fight", lambda: app.open(FightMenu(app, self.id)))
        return h(".fight-bar", heading, battle.fight["example"] and tag("Made up"), menu)

    def _tray(self, battle: Battle, entries: list[LogEntry]) -> Child:
        app, (seed, moving) = self.app, self.app.tumble
        dice = tray(
            faces_of(entries),
            battle.game.look,
            seed=seed,
            tumbling=moving,
            captions=len(entries) > 1,
            key=seed,
            aria_hidden=True,
        )
        alone = len(entries) == 1
        glance = (
            alone
            and not moving
            and button(
                h("span.glance", h("span.headline", outcomes(entries[0])), terms(entries[0])),
                partial(open_details, app, entries[0]["id"]),
                "verdict",
                aria_haspopup="dialog",
            )
        )
        return _thrown(dice, alone, glance)

    def _waiting(self, battle: Battle) -> Child:
        items = Prompts(self.app, battle).items()
        return bool(items) and h("ul.prompts", items)

    def _latest(self, battle: Battle, steps: list[FightStep]) -> Child:
        if battle.fight["stage"] == Stage.OPENING:
            return opening_choices(self.app, battle)
        lines = next((step["lines"] for step in reversed(steps) if step["lines"]), [])
        return h("ul.latest", [h("li", name(line)) for line in lines])

    def _now(self, battle: Battle, steps: list[FightStep]) -> Node:
        """The dice in play, on whichever device they were rolled, and what waits for the GM."""
        app, store = self.app, self.app.store
        entries = store.each(LOG, store.log_ids_of(*rolls_in_play(steps))[::-1])
        return _now_part(
            bool(entries)
            and self._dice.of((entries, app.tumble), partial(self._tray, battle, entries)),
            not app.tumble.moving
            and h(
                ".scroller",
                self._prompts.of(store.revision, partial(self._waiting, battle))
                or self._latest(battle, steps),
                tabindex=0,
                role="group",
                aria_label="What just happened",
            ),
        )

    def first_frame(self, launch: PendingRoll) -> Node:
        return _now_part(_thrown(launch.tray(launch.several), not launch.several))

    def _main_button(self, battle: Battle) -> Child:
        app, fight = self.app, battle.fight
        if fight["stage"] == Stage.OPENING:
            kind = battle.rules.initiative
            return button(
                kind.title if kind else "Next",
                lambda: app.open(LeadersDialog(app, self.id)) if kind else None,
                "primary.main",
                aria_disabled=not kind,
            )
        sides = {each.side for each in battle.standing()}
        if len(sides) < len({each.side for each in battle.everyone()}):
            return button(
                "End the fight", lambda: app.open(EndDialog(app, self.id)), "primary.main"
            )
        number, place = battle.upcoming()
        ahead = battle.phases[place].title if number == fight["round"] else f"Round {number}"
        return button(
            [h("span", "Next"), " ", h("small", ahead)],
            partial(app.do, next_phase(self.id, fight["round"], fight["phase"])),
            "primary.main.onward",
        )

    def _dock(self, battle: Battle) -> Child:
        app, step = self.app, step_to_undo(self.app.store, self.id)
        joint = any(each.moves for each in battle.standing(Side.FOES))
        return h(
            ".dock",
            labelled_button(
                "undo", "Undo", partial(undo_last, app, self.id), "side", aria_disabled=not step
            ),
            self._main_button(battle),
            labelled_button(
                "fight",
                "Enemies attack",
                lambda: app.open(JointAttack(app, self.id)),
                "side",
                aria_disabled=not joint,
            ),
        )

    def battle_view(self, battle: Battle) -> Child:
        if battle.fight["stage"] == Stage.ENDED:
            return aftermath(self.app, battle)
        steps = latest_steps(self.app.store, self.id, _STEPS_SHOWN)
        newest_first = [(number, lines[::-1]) for number, lines in by_round(steps)[::-1]]
        return h(
            ".fight",
            self._bar(battle),
            h(".roster.scroller", h(".stack", self._rows.view(battle))),
            self._now(battle, steps),
            self._dock(battle),
            h("aside.story.scroller", rounds_view(newest_first), tabindex=0, aria_label="Story"),
        )


def fight_screen(app: App, argument: str) -> Screen:
    """`#fight` is the fight under way, if there is one."""
    running = fight_under_way(app.store, game_of(last_kind(app.preferences)).id)
    if argument == "all" or not (fight_id := argument or (running["id"] if running else "")):
        return FightsScreen(app)
    prepared = Battle.of(app.store, fight_id).fight["stage"] == Stage.PREPARED
    return (EncounterScreen if prepared else FightScreen)(app, fight_id)
