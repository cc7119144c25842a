"""Which screen a fragment opens. Screens are imported here, on first use."""

from importlib import import_module

from rules.catalog import KINDS, find_kind
from rules.errors import RollError, quoted

from .app import App, Screen
from .screens.drafted import draft_of_link
from .screens.roll import RollScreen
from .state.plain_links import is_shared_link, read_plain
from .state.untrusted import Refused

# Each of these modules has `open_screen(app, argument, fields)`.
_PAGES = ("sheets", "sheet", "calls", "board", "log", "settings", "odds")


def _shared(app: App, fragment: str) -> Screen:
    from .state.links import read_link

    linked = read_link(fragment)
    if linked[0] == "r":
        kind = find_kind(linked[1]["kind"])
        return RollScreen(app, draft_of_link(app, kind, list(linked[1]["fields"].items())))
    if linked[0] == "c":
        from .screens.called import CalledScreen

        return CalledScreen(app, linked[1])
    if linked[0] == "a":
        from .screens.replay import open_answers

        return open_answers(app, linked[1])
    from .screens.shared_sheet import SharedSheetScreen

    return SharedSheetScreen(app, linked[1])


def _plain(app: App, fragment: str) -> Screen:
    route, fields = read_plain(fragment)
    name, _, argument = route.partition("/")
    if not route:
        return RollScreen(app, app.drafts.of(app.drafts.last_kind()))
    if route.lower() in KINDS:
        return RollScreen(app, draft_of_link(app, find_kind(route), fields))
    if name.lower() not in _PAGES:
        raise Refused(
            f"This link is incomplete or mistyped: {quoted(route)} is not a roll or a page."
        )
    module = import_module(f"{__package__}.screens.{name.lower()}")
    screen: Screen = module.open_screen(app, argument, fields)
    return screen


def screen_for(app: App, fragment: str) -> Screen:
    try:
        return (_shared if is_shared_link(fragment) else _plain)(app, fragment)
    except (Refused, RollError) as error:
        from .screens.problem import ProblemScreen

        return ProblemScreen(app, str(error))
