"""What someone at a table should hear of, whichever screen they are on."""

from functools import partial

from rules.catalog import GAMES
from rules.wording import sentence
from ui.app import App
from ui.screens.table.screen import TableScreen
from ui.screens.tray.view import open_details
from ui.state.channel.composing import brought_sheets
from ui.state.formats.events import Event
from ui.state.formats.records import Aside, SheetRecord
from ui.state.formats.shared import roll_from
from ui.state.formats.table_records import JoinStatus, Seat, Table
from ui.state.formats.view_records import ItemKind
from ui.state.history import latest_steps
from ui.state.log.wording import ASIDE_TEXTS, heading, total_text
from ui.state.open_table import is_gms
from ui.state.rolling.drafts import choose_roller
from ui.state.rolling.judging import name_of_roll
from ui.state.sheets.reading import as_sheet, is_dead, name_of, status_of
from ui.state.sheets.wording import moved_text
from ui.state.storage.collections import LOG
from ui.state.table.copies import heard_on
from ui.state.table.pending import characters_of
from ui.state.table.playing import own_characters

_STATUS_TEXTS = {
    JoinStatus.SEATED: "The GM has let you in.",
    JoinStatus.ASKING: "The GM has to let you in again.",
    JoinStatus.TURNED_AWAY: "You have no seat at the table.",
}
_LONGEST_QUOTE = 200
_STEPS_TOLD = 3


def _cue(table: Table) -> str:
    """What the fight wants of this player now."""
    characters = characters_of(table["view"], table["members"]["seat"])
    for fight in table["view"]["fights"]:
        for own in (each for key, each in fight["party"].items() if key in characters):
            if fight["declaring"]:
                return f"Round {fight['round']}: choose your turn."
            if own["due"]:
                return "It is your turn in the fight."
            if own["reactions"]:
                return f"You may react: {next(iter(own['reactions'].values()))}."
    return ""


def _change_text(before: SheetRecord, sheet: SheetRecord) -> str:
    """Such as "Wren: Health 10 → 7." Empty where a condition has only counted down."""
    if is_dead(sheet) and not is_dead(before):
        return f"{name_of(sheet)} has died."
    moved, status = moved_text(before, sheet), status_of(sheet["game"], as_sheet(sheet))
    return f"{moved} {sentence(status)}" if moved and status else moved


def _answers_text(before: Table, table: Table) -> str:
    """For this player's rolls that have stopped counting, or that count after all."""
    seat, known = table["members"]["seat"], {e["key"]: e["aside"] for e in before["view"]["feed"]}
    for item in reversed(table["view"]["feed"]):
        if (
            item["seat"] == seat
            and item["rolls"]
            and item["aside"] != known.get(item["key"], Aside.NO)
        ):
            what = f"Your roll of {name_of_roll(roll_from(item['rolls'][0]))}"
            if not item["aside"]:
                return f"{what} counts after all."
            return f"{what}{ASIDE_TEXTS[item['aside']].removeprefix('It')} It costs you nothing."
    return ""


class News:
    """Compares the table before and after each change, and says what is worth saying."""

    def __init__(self, app: App, table: Table) -> None:
        self._app, self._sheets = app, brought_sheets(app.store, table)

    def _tell_the_gm(self, before: Table, table: Table) -> None:
        """A roll that a player starts, a proposal or an edit reaches the GM on any screen."""
        app, old = self._app, before["members"]["seats"]
        if isinstance(app.screen, TableScreen) or old == table["members"]["seats"]:
            return
        for step in latest_steps(app.store, table["id"], _STEPS_TOLD):
            for event in step["events"]:
                if "seat" in event and event["seat"] in old:
                    self._tell_of_event(event, old[event["seat"]], before["channel"]["counter"])

    def _tell_of_event(self, event: Event, seat: Seat, counter: int) -> None:
        """`seat` and `counter` are from before the change, and tell what is new."""
        app = self._app
        if event["kind"] == "edited" and event["number"] > counter:
            changes = "; ".join(event["lines"])[:_LONGEST_QUOTE]
            app.notify(f"{seat['name']} changed their sheet. {changes}")
        elif event["kind"] == "proposed" and event["command"] > seat["heard"]:
            words = f"{seat['name']} proposes {event['words']}."
            app.notify(words, "Table", partial(app.go, "table"))
        elif event["kind"] == "seat rolled" and event["command"] > seat["heard"]:
            entry = app.store.get(LOG, event["roll"])
            if entry and not entry["roll"]["request"] and app.screen.destination != "fight":
                answer = partial(open_details, app, entry["id"])
                app.notify(f"{heading(entry)}, total {total_text(entry)}.", "Answer", answer)

    def _character_news(self, before: Table, table: Table) -> list[str]:
        app, found, game = self._app, [], GAMES[table["invitation"]["game"]]
        sheets, earlier = (
            brought_sheets(app.store, table),
            {e.key: e for e in own_characters(before)},
        )
        for who in own_characters(table):
            sheet, old, was = sheets.get(who.key), self._sheets.get(who.key), earlier.get(who.key)
            called = who.player["name"]
            if sheet and not old and who.seen["playing"] and heard_on(sheet, table):
                found.append(f"You play {called}.")
                if game.sheets:
                    choose_roller(app.preferences, game, sheet["id"])
            elif sheet and old and heard_on(sheet, table) != heard_on(old, table):
                found.append(_change_text(old, sheet))
            if was and was.seen["choosing"] and not who.seen["choosing"]:
                found = [
                    f"The GM chose which {called} to keep. Any other is under Earlier versions."
                ]
            if was and was.seen["run_by_gm"] != who.seen["run_by_gm"]:
                is_away = who.seen["run_by_gm"]
                found.append(
                    f"The GM is running {called}." if is_away else f"{called} is yours again."
                )
        kept = {each.key for each in own_characters(table)}
        gone = (each for each in earlier.values() if each.key not in kept)
        return found + [f"The GM has taken {each.player['name']} back." for each in gone]

    def _tell_the_player(self, before: Table, table: Table) -> None:
        app, status = self._app, table["members"]["status"]
        news = [_answers_text(before, table), *self._character_news(before, table)]
        elsewhere = not isinstance(app.screen, TableScreen)
        if elsewhere and status != before["members"]["status"]:
            news.insert(0, _STATUS_TEXTS[status])
        if elsewhere and not any(news):
            known = {item["key"] for item in before["view"]["feed"]}
            new = (item for item in table["view"]["feed"] if item["key"] not in known)
            words = [" ".join(item["lines"]) for item in new if item["kind"] == ItemKind.WORD]
            news = [words[-1][:_LONGEST_QUOTE] if words and before["view"]["stamp"] else ""]
            news.append(_cue(table) if _cue(table) != _cue(before) else "")
        if text := " ".join(filter(None, news)):
            app.notify(text, *(("Table", partial(app.go, "table")) if elsewhere else ()))

    def tell(self, before: Table, table: Table) -> None:
        """Runs after every event."""
        if before is not table:
            tell = self._tell_the_gm if is_gms(table) else self._tell_the_player
            tell(before, table)
        self._sheets = brought_sheets(self._app.store, table)
