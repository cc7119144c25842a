"""What someone at a table should hear of, whichever screen they are on."""

from functools import partial

from rules.catalog import GAMES
from rules.wording import sentence
from ui.app import App
from ui.screens.tray.view import open_details
from ui.state.channel.composing import brought_sheets
from ui.state.formats.beats import Named
from ui.state.formats.events import Event
from ui.state.formats.records import Aside, SheetRecord
from ui.state.formats.shared import roll_from
from ui.state.formats.table_records import JoinStatus, Seat, Table
from ui.state.formats.view_records import FeedItem, ItemKind
from ui.state.history import latest_steps
from ui.state.log.beats import beat_text, change_beats, grave_beats, is_a_roll
from ui.state.log.wording import ASIDE_TEXTS, heading, total_text
from ui.state.open_table import is_gms
from ui.state.rolling.drafts import choose_roller
from ui.state.rolling.judging import name_of_roll
from ui.state.sheets.looks import named_sheet
from ui.state.sheets.reading import as_sheet, is_dead, name_of, status_of
from ui.state.sheets.wording import moved_text
from ui.state.storage.collections import LOG, SHEETS
from ui.state.table.copies import heard_on
from ui.state.table.playing import cue_text, own_characters
from ui.state.table.stand_ins import is_blank

_STATUS_TEXTS = {
    JoinStatus.SEATED: "The GM has let you in.",
    JoinStatus.ASKING: "The GM has to let you in again.",
    JoinStatus.TURNED_AWAY: "You have no seat at the table.",
}
_LONGEST_QUOTE = 200
_STEPS_TOLD = 3
_MOST_STAGED = 4


def _change_text(before: SheetRecord, sheet: SheetRecord) -> str:
    """Such as "Wren: Health 10 → 7." Empty where a condition has only counted down."""
    if is_dead(sheet) and not is_dead(before):
        return f"{name_of(sheet)} has died."
    moved, status = moved_text(before, sheet), status_of(sheet["game"], as_sheet(sheet))
    return f"{moved} {sentence(status)}" if moved and status else moved


def _words_of(item: FeedItem) -> str:
    """Of the GM's words, and of a fight's moments."""
    if item["kind"] in (ItemKind.WORD, ItemKind.SAID):
        return " ".join(item["lines"])
    moments = (each for each in item["beats"] if not is_a_roll(each))
    return next(map(beat_text, moments), "") if item["kind"] == ItemKind.BEATS else ""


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
        """Whatever a player starts by themselves reaches the GM on any screen."""
        app, old = self._app, before["members"]["seats"]
        if old == table["members"]["seats"]:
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
            sheet = app.store.get(SHEETS, event["character"])
            app.notify(
                f"{name_of(sheet) if sheet else seat['name']} changed their sheet. {changes}"
            )
        elif event["kind"] == "replied" and event["command"] > seat["heard"]:
            app.notify(f"{seat['name']} answers: {event['text'][:_LONGEST_QUOTE]}")
        elif app.screen.destination == "table":
            return  # which shows the rest
        elif event["kind"] == "proposed" and event["command"] > seat["heard"]:
            words = f"{seat['name']} proposes {event['words']}."
            app.notify(words, "Table", partial(app.go, "table"))
        elif event["kind"] == "seat rolled" and event["command"] > seat["heard"]:
            entry = app.store.get(LOG, event["roll"])
            if entry and not entry["roll"]["request"]:
                answer = partial(open_details, app, entry["id"])
                app.notify(f"{heading(entry)}, total {total_text(entry)}.", "Answer", answer)

    def _stage(
        self, table: Table, who: Named, old: SheetRecord, sheet: SheetRecord, is_from_the_gm: bool
    ) -> None:
        """A fight tells everyone of its own grave moments."""
        beats = change_beats(who, old, sheet) if is_from_the_gm else []
        if not table["view"]["fights"]:
            beats += grave_beats(who, old, sheet)
        notices = self._app.notices
        notices.for_the_stage = [*notices.for_the_stage, *beats][-_MOST_STAGED:]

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
                found.append("" if is_blank(sheet) else f"You play {called}.")
                if before["members"]["seat"] != table["members"]["seat"]:
                    app.close_dialog()  # or a roll that is being set up would be the stand-in's
                if game.sheets:
                    choose_roller(app.preferences, game, sheet["id"])
            elif sheet and old and sheet is not old:
                is_from_the_gm = heard_on(sheet, table) != heard_on(old, table)
                self._stage(table, named_sheet(sheet, who.player), old, sheet, is_from_the_gm)
                if is_from_the_gm and app.screen.destination != "table":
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
        gone = (e for e in earlier.values() if e.key not in kept and e.seen["playing"])
        if before["members"]["seat"] != table["members"]["seat"]:
            return found  # they have been given their old seat
        return found + [f"The GM has taken {each.player['name']} back." for each in gone]

    def _tell_the_player(self, before: Table, table: Table) -> None:
        app, status = self._app, table["members"]["status"]
        news = [_answers_text(before, table), *self._character_news(before, table)]
        elsewhere = app.screen.destination != "table"
        if elsewhere and status != before["members"]["status"]:
            news.insert(0, _STATUS_TEXTS[status])
        if elsewhere and not any(news):
            known = {item["key"] for item in before["view"]["feed"]}
            new = (item for item in table["view"]["feed"] if item["key"] not in known)
            words = list(filter(None, map(_words_of, new)))
            news = [words[-1][:_LONGEST_QUOTE] if words and before["view"]["stamp"] else ""]
            was, cue = (cue_text(each["view"], each["members"]["seat"]) for each in (before, table))
            news.append(cue if cue != was else "")
        if text := " ".join(filter(None, news)):
            app.notify(text, *(("Table", partial(app.go, "table")) if elsewhere else ()))

    def tell(self, before: Table, table: Table) -> None:
        """Runs after every event."""
        if before is not table:
            tell = self._tell_the_gm if is_gms(table) else self._tell_the_player
            tell(before, table)
        self._sheets = brought_sheets(self._app.store, table)
