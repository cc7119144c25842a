"""Takes every Dicecall link in a stretch of chat, and says where each went."""

from collections.abc import Awaitable
from functools import partial

from rules.wording import counted
from ui.app import App, Dialog
from ui.controls.buttons import button, link
from ui.controls.inputs import text_area
from ui.controls.nodes import Child, h
from ui.controls.text import alert, name, row
from ui.screens.sharing import for_the_fight
from ui.state.calls.answering import LAST_CALL
from ui.state.formats.finding import find_links
from ui.state.formats.links import TableLink
from ui.state.formats.untrusted import Refused
from ui.state.link_parts import gather
from ui.state.log.actions import find_logged, keep_rolls
from ui.state.open_table import open_table
from ui.state.play.inbox import Delivery, sort_links
from ui.state.play.reusing import uses_in_the_fight
from ui.state.sheets.actions import keep_new_sheets
from ui.state.sheets.reading import name_of
from ui.state.sheets.receiving import differences, version_here

_SHORTEST_LINK = 100  # of a table's


class Delivered(Dialog):
    title = "What was pasted"

    def __init__(self, app: App, delivery: Delivery, logged: str) -> None:
        super().__init__(app)
        self._delivery, self._logged = delivery, logged

    def _about(self, place: int, fragment: str) -> str:
        if not (sheet := self._delivery.sheets.get(fragment)):
            return f"Link {place}: a call or a roll to make"
        old = version_here(self.app.store, sheet)
        state = ("differs from yours" if differences(old, sheet) else "saved") if old else "new"
        return f"{name_of(sheet)}’s sheet: {state}"

    def view(self) -> Child:
        delivery, go = self._delivery, self.app.go
        lines = delivery.lines(self.app.store)
        places = list(zip(lines, delivery.places(), strict=False))
        places += [(self._logged, "log")] if self._logged else []
        places += [(self._about(n, each), each) for n, each in enumerate(delivery.others, 1)]
        sheets = (s for s in delivery.sheets.values() if not version_here(self.app.store, s))
        new = list({sheet["id"]: sheet for sheet in sheets}.values())
        words = counted(len(new), "new sheet")
        save = partial(self.app.do, keep_new_sheets(new), f"Saved {words}.")
        rolls = [roll for some in delivery.rolls.values() for roll in some]
        logged = filter(None, (find_logged(self.app.store, roll) for roll in rolls))
        use = partial(for_the_fight.use_in_the_fight, self.app, rolls)
        return [
            h(
                "ul.items",
                [h("li", link(name(text), fragment, go, "item")) for text, fragment in places],
            ),
            [h("p", line) for line in lines[len(delivery.places()) :]],
            bool(new) and button(f"Save {words}", save, "primary"),
            bool(uses_in_the_fight(self.app.store, logged))
            and button(for_the_fight.LABEL, use, "primary"),
        ]


def _log(app: App, delivery: Delivery) -> str:
    rolls = list({roll["id"]: roll for some in delivery.rolls.values() for roll in some}.values())
    new = [roll for roll in rolls if not find_logged(app.store, roll)]
    app.do(keep_rolls(new))
    known = f", and {len(rolls) - len(new)} already there" if len(new) < len(rolls) else ""
    return f"{counted(len(new), 'roll')} added to the log{known}"


async def _open_for_a_table(app: App, delivery: Delivery) -> None:
    """A chat holds older links too, such as the invitation, which are passed over."""
    from ui.screens.sharing.table_links import open_table_links
    from ui.state.channel.pasted import table_of

    links = delivery.for_tables
    if not any(table_of(app.store, link) for link in links.values()):
        invitations = [key for key, link in links.items() if isinstance(link, TableLink)]
        app.go([*links, *invitations][-1])
        return
    lines = [*await open_table_links(app, links.values()), *delivery.lines(app.store)]
    if delivery.rolls:
        lines.append(f"{_log(app, delivery)}.")
    table = open_table(app.preferences, app.store)
    if table and app.screen.address() in ("table", f"table/{table['invitation']['game']}"):
        app.close_dialog()
    else:
        app.go("table")
    if delivery.sheets:
        app.open(Delivered(app, delivery, ""))
    if lines:
        app.notify(" ".join(lines))


async def open_pasted(app: App, text: str) -> None:
    if not (fragments := find_links(text)):
        raise Refused("There is no Dicecall link in that text.")
    whole, missing = gather(app.preferences, fragments)
    delivery = await sort_links(app.store, whole)
    delivery.problems[:0] = missing
    if delivery.for_tables:
        await _open_for_a_table(app, delivery)
        return
    to_open, places = [*delivery.others, *delivery.rolls], delivery.places()
    if len(places) == 1 and not to_open:
        app.go(places[0])
        app.notify(" ".join(delivery.lines(app.store)))
    elif len(to_open) == 1 and not places:
        app.go(to_open[0])
        if delivery.problems:
            app.notify(delivery.lines(app.store)[-1])
    elif not to_open and not places:
        raise Refused(delivery.problems[0])
    else:
        app.open(Delivered(app, delivery, _log(app, delivery) if delivery.rolls else ""))


async def open_if_linked(app: App, text: str) -> None:
    """For a paste outside any field, which may be an accident."""
    if find_links(text):
        await open_pasted(app, text)


class PasteDialog(Dialog):
    title = "Paste links"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._text = self._problem = ""

    def _type(self, text: str) -> Awaitable[None] | None:
        """At a table, where it is done every turn, a paste needs no tap after it."""
        is_a_paste = not self._text and len(text) > _SHORTEST_LINK
        self._text, self._problem = text, ""
        return self._open() if is_a_paste and self.app.connection else None

    async def _open(self) -> None:
        try:
            await open_pasted(self.app, self._text)
        except Refused as error:
            self._problem = str(error)

    def view(self) -> Child:
        opened = self.app.preferences.get(LAST_CALL)
        last = opened and link("The last call you opened", opened, self.app.go, "button.quiet")
        return [
            h("label", "One link, or a whole stretch of chat", for_="pasted"),
            text_area("pasted", self._text, self._type, autofocus=True),
            row(button("Open", self._open, "primary"), last),
            alert(self._problem),
        ]


def ask_for_paste(app: App) -> None:
    app.open(PasteDialog(app))
