"""Which screen a fragment opens. Each is imported on first use, which keeps start-up short."""

from collections.abc import Callable

from rules.catalog import GAMES, KINDS, find_kind, game_of
from rules.errors import RollError, quoted
from rules.game import Game
from ui.app import App, Screen
from ui.screens.problem import PartsScreen, ProblemScreen, WaitingScreen
from ui.screens.roll.screen import RollScreen
from ui.state.formats.fight_records import Stage
from ui.state.formats.plain_links import is_shared_link, read_plain
from ui.state.formats.untrusted import Refused
from ui.state.open_table import is_a_players_own, is_gms, open_table
from ui.state.rolling.drafts import last_kind
from ui.state.rolling.from_link import Given
from ui.state.storage.collections import CALLS
from ui.state.storage.switches import ROLE, is_gm


def _odds(app: App, kind: str, given: Given) -> Screen:
    from ui.screens.roll.odds import OddsScreen

    return OddsScreen(app, find_kind(kind) if kind else last_kind(app.preferences), given)


def _gms_screen(app: App, game: Game | None = None, call_id: str = "") -> Screen:
    from ui.screens.gm.screen import GmScreen

    return GmScreen(app, game or game_of(last_kind(app.preferences)), call_id)


def _sheets(app: App, game_id: str, given: Given) -> Screen:
    from ui.screens.sheets.listing import GameView, SheetsScreen

    def preparing() -> GameView:
        from ui.screens.preparing import Preparing

        return Preparing(app).view

    return _gms_screen(app) if game_id == "party" else SheetsScreen(app, game_id, preparing)


def _preparing(app: App) -> Screen:
    if not app.preferences.get(ROLE):
        app.preferences.set(ROLE, "gm")
    return _sheets(app, "", [])


def _sheet(app: App, argument: str, given: Given) -> Screen:
    from ui.screens.sheets.editing import SheetEditor
    from ui.screens.sheets.playing import SheetScreen

    sheet_id, _, mode = argument.partition("/")
    editing = mode == "edit" and not is_a_players_own(app.store, sheet_id)
    return (SheetEditor if editing else SheetScreen)(app, sheet_id)


def _calls(app: App, argument: str, given: Given) -> Screen:
    """`argument` names a list, a call to start from, or `edit/` and a call to change."""
    from ui.screens.calls.board import EarlierCalls
    from ui.screens.calls.composer import Composer
    from ui.state.calls.composing import CallDraft, callable_games, keep_call_draft
    from ui.state.calls.players import game_of_call

    if argument == "prepared":
        return _preparing(app)
    call = app.store.get(CALLS, argument.removeprefix("edit/"))
    game = game_of_call(call) if call else game_of(last_kind(app.preferences))
    game = game if game in callable_games() else callable_games()[0]
    edited = call if argument.startswith("edit/") else None
    if call and not edited:
        keep_call_draft(app.preferences, CallDraft.like(app.store, call))
    app.open(EarlierCalls(app, game) if argument == "sent" else Composer(app, game, edited))
    return _gms_screen(app, game, edited["id"] if edited else "")


def _board(app: App, call_id: str, given: Given) -> Screen:
    from ui.state.calls.players import game_of_call

    call = app.store.get(CALLS, call_id)
    return _gms_screen(app, game_of_call(call) if call else None, call_id)


def _fight(app: App, argument: str, given: Given) -> Screen:
    from ui.screens.fight.encounter import EncounterScreen
    from ui.screens.history import fight_history
    from ui.state.fights.reading import FightReader

    if argument in ("", "all"):
        return _preparing(app) if argument else _gms_screen(app)
    fight = FightReader.of(app.store, argument)
    if fight.record["stage"] == Stage.PREPARED:
        return EncounterScreen(app, argument)
    if fight.record["stage"] == Stage.ENDED:
        app.open(fight_history(app, fight))
    return _gms_screen(app, fight.game)


def _table(app: App, game_id: str, given: Given) -> Screen:
    """The GM's screen or a player's. With a game, it is that game's GM's."""
    table, game = open_table(app.preferences, app.store), game_of(last_kind(app.preferences))
    if game_id.lower() in GAMES:
        game = GAMES[game_id.lower()]
    elif table and is_gms(table):
        from ui.state.fights.reading import fight_under_way

        game = game if fight_under_way(app.store, game.id) else GAMES[table["invitation"]["game"]]
    elif table or not is_gm(app.preferences, app.store):
        from ui.screens.table.screen import TableScreen

        return TableScreen(app)
    return _gms_screen(app, game)


def _paste(app: App, argument: str, given: Given) -> Screen:
    from ui.screens.sharing.pasting import ask_for_paste

    ask_for_paste(app)
    return RollScreen(app, last_kind(app.preferences), given)


def _television(app: App, argument: str, given: Given) -> Screen:
    from ui.screens.television import TelevisionScreen

    return TelevisionScreen(app)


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
    "tv": _television,
    "paste": _paste,
    "log": _log,
    "settings": _settings,
}


def _shared(app: App, fragment: str) -> Screen:
    from ui.state.formats.links import (
        CallLink,
        RollsLink,
        SealedLink,
        SetupLink,
        SheetLink,
        TableLink,
        read_link,
    )
    from ui.state.link_parts import gather

    whole, missing = gather(app.preferences, [fragment])
    if missing:
        return PartsScreen(app, missing[0])
    match link := read_link(fragment := whole[0]):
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

            return invited(app, invitation) or _table(app, "", [])
        case TableLink() | SealedLink():
            from ui.screens.table.arriving import arriving

            return arriving(app, link, fragment)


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
