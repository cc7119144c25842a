"""A fight that is over: what the party gains and recovers, and its story."""

from functools import partial

from rules.sheets import Vital
from ui.app import App
from ui.controls.buttons import button, link
from ui.controls.nodes import Child, h
from ui.controls.text import card, name, page, row, tag
from ui.screens.calls.notes import prepared_line, private_note
from ui.screens.fight.encounter import delete
from ui.screens.fight.managing import undo_last
from ui.screens.fight.story import story_view
from ui.screens.sheets.damage import DamageDialog
from ui.state.fights.harm import refill_all, restore_to_all
from ui.state.fights.participants import Participant
from ui.state.fights.reading import FightReader, fight_under_way
from ui.state.fights.rounds import share_experience
from ui.state.fights.story import step_to_undo, title_of, unshared_experience
from ui.state.sheets.reading import growth_text, vital_text, worth_showing
from ui.state.sheets.vitals import How


def _survivor(app: App, who: Participant) -> Child:
    numbers = ", ".join(f"{v.label} {vital_text(v)}" for v in worth_showing(who.vitals))
    facts = filter(None, (numbers, growth_text(who.stored) if who.stored else ""))
    what = h("span.what", name(who.name), h("small", name(" · ".join(facts))))
    opens = who.stored and link(what, f"sheet/{who.stored['id']}", app.go, "item")
    return h("li", opens or h(".item", what))


def _give_back(app: App, fight_id: str, keys: list[str], vital: Vital) -> None:
    def restore(how: How, key: str, amount: int) -> None:
        app.do(restore_to_all(fight_id, keys, key, amount))

    app.open(dialog := DamageDialog(app, lambda: {vital.key: vital}, restore, healing=True))
    dialog.title = f"{vital.label} for each of them"


def _party(app: App, fight: FightReader) -> Child:
    survivors, fight_id = fight.survivors(), fight.id
    rests = {k: v for each in survivors for k, v in each.vitals.items() if v.refill and v.most}
    keys = [each.id for each in survivors]
    buttons = [
        [
            button(f"Give back {v.label}…", partial(_give_back, app, fight_id, keys, v)),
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
