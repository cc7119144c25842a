"""The GM's screen for a fight. The rows never move for a prompt, which has a place of its own."""

from functools import partial

from rules.catalog import game_of
from rules.fighting import Side
from ui.app import THROWN_PART, App, PendingRoll, Screen
from ui.controls.buttons import button, icon_button, labelled_button
from ui.controls.dice import tray
from ui.controls.nodes import Child, Node, h
from ui.controls.text import name, tag
from ui.screens.calls.notes import private_note
from ui.screens.details.result import outcomes, terms
from ui.screens.fight.aftermath import aftermath
from ui.screens.fight.base import FightPage
from ui.screens.fight.encounter import EncounterScreen
from ui.screens.fight.initiative import LeadersDialog, initiative_choices
from ui.screens.fight.joint_attack import JointAttack
from ui.screens.fight.listing import FightsScreen
from ui.screens.fight.managing import EndDialog, FightMenu, undo_last, undo_text
from ui.screens.fight.prompts import Prompts
from ui.screens.fight.rows import Rows
from ui.screens.fight.story import rounds_view
from ui.screens.throwing.animation import faces_of
from ui.screens.tray.view import open_details
from ui.state.fights.reading import FightReader, fight_under_way
from ui.state.fights.rounds import next_phase
from ui.state.fights.story import (
    by_round,
    grave_news,
    rolls_in_play,
    rolls_of,
    story_lines,
    unanswered_tries,
)
from ui.state.fights.undoing import step_to_undo, undoable_steps
from ui.state.fights.wording import phase_text
from ui.state.formats.fight_records import Stage
from ui.state.formats.history_records import HistoryStep
from ui.state.formats.records import LogEntry
from ui.state.history import latest_steps
from ui.state.log.wording import total_text
from ui.state.memo import Memo
from ui.state.rolling.drafts import last_kind
from ui.state.storage.collections import FIGHTS, LOG, REQUESTS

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

    def _steps(self) -> list[HistoryStep]:
        return latest_steps(self.app.store, self.id, _STEPS_SHOWN)

    def rolls(self) -> list[str]:
        """Those in the tray, those that wait for a target, and those that Undo would change."""
        store, record = self.app.store, self.app.store.get(FIGHTS, self.id)
        requests = store.each(REQUESTS, record["waiting"] if record else ())
        waiting = (key for each in requests for key in (each["answer"], *each["others"]))
        return [
            *rolls_in_play(self._steps()),
            *filter(None, waiting),
            *(e["roll"] for step in self._steps() for e in step["events"] if e["kind"] == "tried"),
            *(key for step in undoable_steps(store, self.id) for key in rolls_of(step)),
        ]

    def _bar(self, fight: FightReader) -> Child:
        app = self.app
        heading = h(
            "h1",
            h("small", f"Round {fight.record['round']}"),
            " ",
            phase_text(fight),
            tabindex=-1,
            aria_live="polite",
        )
        menu = icon_button("more", "This fight", lambda: app.open(FightMenu(app, self.id)))
        return h(".fight-bar", heading, fight.record["example"] and tag("Made up"), menu)

    def _tray(self, fight: FightReader, entries: list[LogEntry]) -> Child:
        app, (seed, moving, _) = self.app, self.app.tumble
        dice = tray(
            faces_of(app, entries),
            fight.game.look,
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

    def _waiting(self, fight: FightReader) -> Child:
        items = Prompts(self.app, fight, unanswered_tries(fight, self._steps())).items()
        grave = [h("li", name(line)) for line in grave_news(fight, self._steps())]
        return bool(items) and [bool(grave) and h("ul.latest.grave", grave), h("ul.prompts", items)]

    def _latest(self, fight: FightReader, lines: list[tuple[HistoryStep, str]]) -> Child:
        if fight.record["stage"] == Stage.INITIATIVE:
            return initiative_choices(self.app, fight)
        return h("ul.latest", [h("li", name(text)) for step, text in lines if step is lines[-1][0]])

    def _now(self, fight: FightReader, lines: list[tuple[HistoryStep, str]]) -> Node:
        """The dice in play, on whichever device they were rolled, and what waits for the GM."""
        app, store = self.app, self.app.store
        entries = list(filter(total_text, store.each(LOG, rolls_in_play(self._steps()))))
        return _now_part(
            bool(entries)
            and self._dice.of((entries, app.tumble), partial(self._tray, fight, entries)),
            not app.tumble.moving
            and h(
                ".scroller",
                self._prompts.of(store.revision, partial(self._waiting, fight))
                or self._latest(fight, lines),
                tabindex=0,
                role="group",
                aria_label="What just happened",
            ),
        )

    def first_frame(self, launch: PendingRoll) -> Node:
        return _now_part(_thrown(launch.tray(launch.several), not launch.several))

    def _main_button(self, fight: FightReader) -> Child:
        app, record = self.app, fight.record
        if record["stage"] == Stage.INITIATIVE:
            kind = fight.rules.initiative
            return button(
                kind.title if kind else "Next",
                lambda: app.open(LeadersDialog(app, self.id)) if kind else None,
                "primary.main",
                aria_disabled=not kind,
            )
        sides = {each.side for each in fight.standing()}
        if len(sides) < len({each.side for each in fight.everyone()}):
            return button(
                "End the fight", lambda: app.open(EndDialog(app, self.id)), "primary.main"
            )
        number, place = fight.upcoming()
        ahead = fight.phases[place].title if number == record["round"] else f"Round {number}"
        return button(
            [h("span", "Next"), " ", h("small", ahead)],
            partial(app.do, next_phase(self.id, record["round"], record["phase"])),
            "primary.main.onward",
        )

    def _dock(self, fight: FightReader) -> Child:
        app, step = self.app, step_to_undo(self.app.store, self.id)
        joint = any(each.moves for each in fight.standing(Side.FOES))
        return h(
            ".dock",
            h("p.undo-line", name(undo_text(step)), id="undo-line"),
            labelled_button(
                "undo",
                "Undo",
                partial(undo_last, app, self.id),
                "side",
                aria_disabled=not step,
                aria_describedby="undo-line",
            ),
            self._main_button(fight),
            labelled_button(
                "fight",
                "Enemies attack",
                lambda: app.open(JointAttack(app, self.id)),
                "side",
                aria_disabled=not joint,
            ),
        )

    def fight_view(self, fight: FightReader) -> Child:
        if fight.record["stage"] == Stage.ENDED:
            return aftermath(self.app, fight)
        lines = story_lines(fight, self._steps())
        newest_first = [(number, own[::-1]) for number, own in by_round(lines)[::-1]]
        return h(
            ".fight",
            self._bar(fight),
            h(
                ".roster.scroller",
                h(".stack", private_note(fight.record["notes"]), self._rows.view(fight)),
            ),
            self._now(fight, lines),
            self._dock(fight),
            h("aside.story.scroller", rounds_view(newest_first), tabindex=0, aria_label="Story"),
        )


def fight_screen(app: App, argument: str) -> Screen:
    """`#fight` is the fight under way, if there is one."""
    running = fight_under_way(app.store, game_of(last_kind(app.preferences)).id)
    if argument == "all" or not (fight_id := argument or (running["id"] if running else "")):
        return FightsScreen(app)
    prepared = FightReader.of(app.store, fight_id).record["stage"] == Stage.PREPARED
    return (EncounterScreen if prepared else FightScreen)(app, fight_id)
