"""Which screen a fragment opens. Each is imported on first use, which keeps start-up short."""

from collections.abc import Callable

from rules.catalog import KINDS, find_kind
from rules.errors import RollError, quoted
from ui.app import App, Screen
from ui.screens.problem import ProblemScreen, WaitingScreen
from ui.screens.roll.screen import RollScreen
from ui.state.formats.plain_links import is_shared_link, read_plain
from ui.state.formats.untrusted import Refused
from ui.state.open_table import is_a_players_own
from ui.state.rolling.drafts import last_kind
from ui.state.rolling.from_link import Given


def _odds(app: App, kind: str, given: Given) -> Screen:
    from ui.screens.roll.odds import OddsScreen

    return OddsScreen(app, find_kind(kind) if kind else last_kind(app.preferences), given)


def _sheets(app: App, game_id: str, given: Given) -> Screen:
    from ui.screens.sheets.listing import SheetsScreen

    if game_id == "party":
        from ui.screens.party import PartyScreen

        return PartyScreen(app)
    return SheetsScreen(app, game_id)


def _sheet(app: App, argument: str, given: Given) -> Screen:
    from ui.screens.sheets.editing import SheetEditor
    from ui.screens.sheets.playing import SheetScreen

    sheet_id, _, mode = argument.partition("/")
    editing = mode == "edit" and not is_a_players_own(app.store, sheet_id)
    return (SheetEditor if editing else SheetScreen)(app, sheet_id)


def _calls(app: App, argument: str, given: Given) -> Screen:
    from ui.screens.calls.listing import CallsScreen

    return CallsScreen(app, argument)


def _board(app: App, call_id: str, given: Given) -> Screen:
    from ui.screens.calls.board import BoardScreen

    return BoardScreen(app, call_id)


def _fight(app: App, argument: str, given: Given) -> Screen:
    from ui.screens.fight.screen import fight_screen

    return fight_screen(app, argument)


def _table(app: App, argument: str, given: Given) -> Screen:
    from ui.screens.table.screen import TableScreen

    return TableScreen(app)


def _log(app: App, argument: str, given: Given) -> Screen:
    from ui.screens.log.screen import LogScreen

    return LogScreen(app)


def _settings(app: App, argument: str, given: Given) -> Screen:
    from ui.screens.settings.screen import SettingsScreen

    return SettingsScreen(app)


# `#name/argument?fields`. Any other plain route is the id of a kind of roll.
PAGES: dict[str, Callable[[App, str, Given], Screen]] = {
    "odds": _odds,
    "sheets": _sheets,
    "sheet": _sheet,
    "calls": _calls,
    "board": _board,
    "fight": _fight,
    "table": _table,
    "log": _log,
    "settings": _settings,
}


def _shared(app: App, fragment: str) -> Screen:
    from ui.state.formats.links import (
        CallLink,
        ReplyLink,
        RollsLink,
        SetupLink,
        SheetLink,
        TableLink,
        read_link,
    )

    match link := read_link(fragment):
        case SetupLink(kind, fields):
            return RollScreen(app, kind, list(fields.items()))
        case _ if not app.store.loaded:
            return WaitingScreen(app)
        case RollsLink(rolls):
            from ui.screens.log.opening import OpeningScreen

            return OpeningScreen(app, fragment, rolls)
        case CallLink(call, conditions):
            from ui.screens.calls.answering import AnsweringScreen

            return AnsweringScreen(app, call, conditions, fragment)
        case SheetLink(sheet):
            from ui.screens.sheets.received import ReceivedSheetScreen

            return ReceivedSheetScreen(app, sheet)
        case TableLink(invitation, b""):
            from ui.screens.table.invitation import invited

            return invited(app, invitation)
        case TableLink() | ReplyLink():
            from ui.screens.table.arriving import ArrivingScreen

            return ArrivingScreen(app, link)


def _plain(app: App, fragment: str) -> Screen:
    route, given = read_plain(fragment)
    name, _, argument = route.partition("/")
    if not route or route.lower() in KINDS:
        return RollScreen(app, find_kind(route) if route else last_kind(app.preferences), given)
    if name.lower() not in PAGES:
        raise Refused(
            f"This link is incomplete or mistyped: {quoted(route)} is not a roll or a page."
        )
    return PAGES[name.lower()](app, argument, given) if app.store.loaded else WaitingScreen(app)


def screen_for(app: App, fragment: str) -> Screen:
    try:
        return (_shared if is_shared_link(fragment) else _plain)(app, fragment)
    except (Refused, RollError) as error:
        return ProblemScreen(app, str(error))
