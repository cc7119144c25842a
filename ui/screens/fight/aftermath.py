"""A fight that is over: what the party gains and recovers, and its story."""

from collections.abc import Mapping
from functools import partial

from rules.sheets import Vital
from ui.app import App
from ui.controls.buttons import button, link
from ui.controls.emblems import emblem
from ui.controls.nodes import Child, h
from ui.controls.text import card, name, page, row, tag
from ui.screens.calls.notes import prepared_line, private_note
from ui.screens.fight.encounter import delete
from ui.screens.fight.managing import undo_last
from ui.screens.fight.story import story_view
from ui.screens.form.damage import DamageDialog
from ui.screens.form.deed import HEAL, DeedForm
from ui.state.commands import Act
from ui.state.fights.harm import refill_all
from ui.state.fights.participants import Participant
from ui.state.fights.reading import FightReader, fight_under_way
from ui.state.fights.rounds import share_experience
from ui.state.fights.story import title_of, unshared_experience
from ui.state.fights.undoing import step_to_undo
from ui.state.formats.change_records import Deed
from ui.state.sheets.reading import about_text, vital_text, worth_showing
from ui.state.sheets.wording import conditions_text


def _survivor(app: App, who: Participant) -> Child:
    numbers = ", ".join(f"{v.label} {vital_text(v)}" for v in worth_showing(who.vitals))
    conditions = conditions_text(each for each in who.conditions.values() if each["name"])
    facts = filter(
        None, (numbers, conditions, about_text(app.store, who.stored) if who.stored else "")
    )
    what = h("span.what", name(who.name), h("small", name(" · ".join(facts))))
    opens = who.stored and link(
        [emblem(who.look), what], f"sheet/{who.stored['id']}", app.go, "item"
    )
    return h("li", opens or h(".item", what))


class GiveBack(DamageDialog):
    """The same amount of one vital for everyone, such as the Stamina that returns after a fight."""

    def __init__(self, app: App, fight: FightReader, vital: Vital) -> None:
        known = (each.id for each in fight.survivors() if each.vitals[vital.key].now is not None)
        super().__init__(app, fight.game.id, DeedForm(app, fight.game.id, HEAL), *known)
        self.title, self._fight_id, self._key = (
            f"{vital.label} for each of them",
            fight.id,
            vital.key,
        )

    def submit(self, deed: Deed, parts: Mapping[str, str]) -> None:
        chosen = self.targets.chosen
        self.app.submit(Act(self._fight_id, chosen, deed, parts=dict.fromkeys(chosen, self._key)))


def _give_back(app: App, fight: FightReader, vital: Vital) -> None:
    app.open(GiveBack(app, fight, vital))


def _party(app: App, fight: FightReader) -> Child:
    survivors, fight_id = fight.survivors(), fight.id
    rests = {k: v for each in survivors for k, v in each.vitals.items() if v.refill and v.most}
    keys = [each.id for each in survivors]
    buttons = [
        [
            button(f"Give back {v.label}…", partial(_give_back, app, fight, v)),
            button(v.refill, partial(app.do, refill_all(fight_id, keys, key))),
        ]
        for key, v in rests.items()
    ]
    total, count = unshared_experience(fight), max(len(survivors), 1)
    shares = [  # the game does not say how a share rounds
        button(
            f"Give each {n} experience", partial(app.do, share_experience(fight_id, n)), "primary"
        )
        for n in dict.fromkeys((total // count, -(-total // count)))
        if n
    ]
    return bool(survivors) and card(
        "The party",
        h("ul.items", [_survivor(app, each) for each in survivors]),
        bool(buttons or shares) and row(shares, buttons),
    )


def aftermath(app: App, fight: FightReader) -> Child:
    record = fight.record
    step = step_to_undo(app.store, record["id"])
    latest = step and not fight_under_way(app.store, record["game"])
    return page(
        title_of(record),
        h(
            ".row",
            tag("Over"),
            record["summary"] and h("b", record["summary"]),
        ),
        latest
        and [
            private_note(record["notes"]),
            prepared_line(app, "Success", record["notes"]["success"]),
            prepared_line(app, "Failure", record["notes"]["failure"]),
            _party(app, fight),
        ],
        card("The story", story_view(app, fight)),
        h(
            ".row.apart",
            h("span", latest and button("Undo", partial(undo_last, app, record["id"]), "quiet")),
            button("Delete", partial(delete, app, fight), "quiet.danger"),
        ),
        tools=link("All encounters", "fight/all", app.go, "button.quiet"),
    )
