"""The parts of the GM's screen that are there only during a fight."""

from functools import partial

from rules.fighting import Side
from rules.overview import joined
from rules.wording import listed
from ui.app import App
from ui.controls.buttons import button, icon_button, labelled_button
from ui.controls.icons import icon
from ui.controls.nodes import Child, h
from ui.controls.text import name
from ui.screens.fight.initiative import LeadersDialog, initiative_choices
from ui.screens.fight.joint_attack import JointAttack
from ui.screens.fight.managing import EndDialog, FightMenu, undo_last, undo_text
from ui.screens.fight.prompts import Prompts
from ui.screens.fight.spoken_attacks import SpokenAttacks, yet_to_say
from ui.screens.form.way import Way, way_of
from ui.state.fights.reading import FightReader, roller_of
from ui.state.fights.rounds import next_phase
from ui.state.fights.story import rolls_of, unanswered_tries
from ui.state.fights.throwing import is_due_to_attack
from ui.state.fights.undoing import step_to_undo, undoable_steps
from ui.state.fights.wording import phase_text
from ui.state.formats.fight_records import Fight, Stage
from ui.state.history import latest_steps
from ui.state.storage.collections import REQUESTS
from ui.state.storage.records import Records

_STEPS_WATCHED = 24


def _main_button(app: App, fight: FightReader, is_early: bool) -> Child:
    """While the enemies have yet to attack, it `is_early` to go on."""
    record = fight.record
    if record["stage"] == Stage.INITIATIVE:
        kind = fight.rules.initiative
        leaders = partial(LeadersDialog, app, fight.id)
        return button(
            kind.title if kind else "Next",
            lambda: app.open(leaders()),
            "primary.main",
            aria_disabled=not kind,
        )
    sides = {each.side for each in fight.standing()}
    if len(sides) < len({each.side for each in fight.everyone()}):
        return button("End the fight", lambda: app.open(EndDialog(app, fight.id)), "primary.main")
    number, place = fight.upcoming()
    ahead = fight.phases[place].title if number == record["round"] else f"Round {number}"
    return button(
        [h("span", "Next"), " ", h("small", ahead)],
        partial(app.do, next_phase(fight.id, record["round"], record["phase"])),
        "main.onward" if is_early else "primary.main.onward",
    )


def fight_buttons(app: App, fight: FightReader) -> Child:
    are_due = any(
        is_due_to_attack(fight, e) and fight.acts_in(fight.phase, e) and e.moves
        for e in fight.standing(Side.FOES)
    )
    if way_of(app) == Way.SAID and yet_to_say(app, fight) and fight.standing(Side.FOES):
        attack = labelled_button(
            "fight", "Players attack", lambda: app.open(SpokenAttacks(app, fight.id)), "side"
        )
    else:
        attack = labelled_button(
            "fight",
            "Enemies attack",
            lambda: app.open(JointAttack(app, fight.id)),
            "side.primary" if are_due else "side",
            aria_disabled=not any(each.moves for each in fight.standing(Side.FOES)),
        )
    return [attack, _main_button(app, fight, are_due)]


def _awaited(fight: FightReader) -> list[str]:
    phase, owing = fight.phase, {roller_of(each) for each in fight.owed().values()}
    owing |= {offer.reactor for offer in fight.reactions().values()}
    return [
        each.name
        for each in fight.standing(Side.PARTY)
        if each.id in owing
        or (fight.acts_in(phase, each) and each.moves and not each.data["acted"])
        if not each.is_the_gms
    ]


def fight_bar(app: App, fight: FightReader) -> Child:
    step, names = step_to_undo(app.store, fight.id), _awaited(fight)
    state = joined(phase_text(fight), f"waiting for {listed(names)}" if names else "")
    return h(
        ".fight-bar",
        h(
            "h2",
            h("b", f"Round {fight.record['round']}"),
            " ",
            h("small", name(state)),
            aria_live="polite",
        ),
        button(
            [icon("undo"), h("span", name(undo_text(step)))],
            partial(undo_last, app, fight.id),
            "undo-line",
            aria_disabled=not step,
        ),
        icon_button("more", "This fight", lambda: app.open(FightMenu(app, fight.id))),
    )


def prompts_view(app: App, fight: FightReader) -> Child:
    tries = unanswered_tries(fight, latest_steps(app.store, fight.id, _STEPS_WATCHED))
    items = Prompts(app, fight, tries).items()
    if not items and fight.record["stage"] == Stage.INITIATIVE:
        return initiative_choices(app, fight)
    return bool(items) and h("ul.prompts", items)


def rolls_that_wait(records: Records, record: Fight) -> list[str]:
    """The ids in the log of those that wait for the GM, and of those that Undo would change."""
    requests = records.each(REQUESTS, record["waiting"])
    return [
        *filter(None, (key for each in requests for key in (each["answer"], *each["others"]))),
        *(key for step in undoable_steps(records, record["id"]) for key in rolls_of(step)),
    ]
