"""What a player sees on being let in: who is here, and a choice of whom to play."""

from functools import partial

from rules.catalog import GAMES
from rules.looks import Look
from rules.overview import joined
from rules.wording import listed
from ui.app import App
from ui.controls.buttons import button, link
from ui.controls.emblems import emblem
from ui.controls.icons import icon
from ui.controls.nodes import Callback, Child, h
from ui.controls.text import hint, name
from ui.screens.menu import Menu
from ui.screens.stage.tokens import cast_view
from ui.state.commands import Claim, Play
from ui.state.formats.table_records import Table
from ui.state.formats.view_records import View
from ui.state.rolling.drafts import choose_roller
from ui.state.sheets.actions import delete_sheet
from ui.state.sheets.looks import sheet_look, told_look
from ui.state.sheets.reading import about_text, name_of, sheets_of
from ui.state.storage.collections import SHEETS
from ui.state.storage.preferences import Preference
from ui.state.table.playing import OwnCharacter, characters_in_play
from ui.state.table.stand_ins import is_blank

_JUST_PLAYS = Preference("just-plays", str, "")  # the sheet that they chose to leave blank


def welcome_view(app: App, table: Table, view: View) -> Child:
    seat = view["seats"].get(table["members"]["seat"])
    return seat and h(
        ".moment",
        h("h2", "You’re in, ", name(seat["name"])),
        cast_view(view, app.device.clock.now(), table["members"]["seat"]),
    )


def placeholder_of(app: App, table: Table) -> OwnCharacter | None:
    """Their one character, while it is only a name and they have not said that it will do."""
    own = characters_in_play(table)
    sheet = app.store.get(SHEETS, own[0].sheet) if len(own) == 1 else None
    is_open = sheet and is_blank(sheet) and sheet["id"] != app.preferences.get(_JUST_PLAYS)
    return own[0] if is_open else None


def _take(app: App, blank: OwnCharacter, command: Play) -> None:
    app.submit(command)
    app.submit(Play(blank.key, blank.player["name"], playing=False))
    app.do(delete_sheet(blank.sheet))
    if sheet := app.store.get(SHEETS, command.character):
        choose_roller(app.preferences, GAMES[sheet["game"]], sheet["id"])


def _claim(app: App, seat: str) -> None:
    app.submit(Claim(seat))
    app.notify("The GM has to agree. Your character then comes to this device.")


def claim_button(app: App, table: Table, view: View) -> Child:
    """For someone on a new device, who has been let in under another name."""
    others: list[tuple[str, Callback]] = [
        (
            listed([e["player"]["name"] for e in seat["characters"].values() if e["playing"]])
            or seat["name"],
            partial(_claim, app, key),
        )
        for key, seat in view["seats"].items()
        if key != table["members"]["seat"]
    ]
    menu = partial(Menu, app, "On another device, I play", others)
    return bool(others) and button("I already play…", lambda: app.open(menu()))


def _option(look: Look, called: str, about: str, choose: Callback) -> Child:
    words = h("span.what", name(called), h("small", name(about)))
    return h("li", button([emblem(look), words, icon("next")], choose, "item"))


def choosing_view(app: App, table: Table, view: View, blank: OwnCharacter) -> Child:
    own = sheets_of(app.store, table["invitation"]["game"], creature=False)
    options = [
        _option(
            sheet_look(each),
            name_of(each),
            joined(about_text(app.store, each), "on this device"),
            partial(_take, app, blank, Play(each["id"], name_of(each))),
        )
        for each in own
        if not is_blank(each)
    ]
    options += [
        _option(
            told_look(each["look"], who["name"]),
            who["name"],
            joined(each["about"], "made by your GM"),
            partial(_take, app, blank, Play(who["id"], who["name"], lost=True)),
        )
        for each in view["offers"]
        for who in [each["player"]]
    ]
    return h(
        "section.stack",
        h("h2", "Who do you play?"),
        bool(options) and h("ul.items.card", options),
        link("Make a character", f"sheet/{blank.sheet}/edit", app.go, "button.primary"),
        claim_button(app, table, view),
        button("Just play", partial(app.preferences.set, _JUST_PLAYS, blank.sheet), "quiet"),
        hint("With no sheet, you’ll be asked for a number the first time that a roll needs it."),
    )
