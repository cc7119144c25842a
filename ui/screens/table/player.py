"""A seated player's screen: the stage, the foes and the party, and their own character."""

from functools import partial

from rules.catalog import GAMES, KINDS
from ui.app import App, Header
from ui.controls.buttons import button, icon_button, link
from ui.controls.emblems import emblem
from ui.controls.nodes import Child, h
from ui.controls.text import name, short_name, tag, title
from ui.controls.vitals import vital_bars
from ui.screens.stage.feed import FeedView
from ui.screens.stage.feeling import sound_offer
from ui.screens.stage.reading import FeedReader, ReadRow, for_the_stage
from ui.screens.stage.staging import Staging
from ui.screens.stage.tokens import ally_tokens, cast_view, foe_tokens, turn_text
from ui.screens.stage.view import StageView
from ui.screens.table.asks import asked_view
from ui.screens.table.own_seat import OwnSeat, character_notices
from ui.screens.table.private_lines import unread_lines
from ui.screens.table.turn import Aiming, Turn
from ui.screens.table.welcome import choosing_view, claim_button, placeholder_of, welcome_view
from ui.state.formats.beats import Beat, Moment, Named, new_beat
from ui.state.formats.table_records import Table
from ui.state.formats.view_records import FightView, View
from ui.state.log.beats import dying_beat, dying_text
from ui.state.memo import Memo
from ui.state.open_table import is_seated
from ui.state.requests import group_of
from ui.state.sheets.looks import named_sheet, sheet_look, told_look
from ui.state.sheets.reading import as_sheet, death_roll_due, status_of, vitals, worth_showing
from ui.state.sheets.wording import condition_text
from ui.state.storage.collections import SHEETS
from ui.state.table.feed import feed_rows, is_old
from ui.state.table.pending import characters_of, players_view, wanted_of_characters
from ui.state.table.playing import OwnCharacter, characters_in_play, cue_text, owed_by
from ui.state.table.scene import since_the_end
from ui.state.table.tables import title_of


def _is_wanted(fight: FightView, character: OwnCharacter) -> bool:
    own = fight["party"].get(character.player["id"])
    return bool(own and (own["due"] or own["reactions"]))


def _blank_numbers(app: App, table: Table, view: View, who: OwnCharacter) -> Child:
    """A roll asks for its own numbers, but nothing asks for those that the enemies attack."""
    sheet = app.store.get(SHEETS, who.sheet)
    if not sheet or any(not v.rises and v.now is not None for v in vitals(sheet).values()):
        return None
    fill = link("Fill it in", f"sheet/{who.sheet}/edit", app.go, "button.quiet")
    claim = placeholder_of(app, table) and claim_button(app, table, view)
    return h(".offer", h("p", "Your sheet does not say how tough you are."), fill, claim)


def _you_are(table: Table, who: OwnCharacter) -> str:
    return f"{who.player['name']} is" if characters_in_play(table)[1:] else "You are"


class PlayersPart:
    """Holds what this player has chosen, and what their stage has shown."""

    def __init__(self, app: App, table: Table) -> None:
        self._app, self.table_id, self._game = app, table["id"], GAMES[table["invitation"]["game"]]
        self._staging, self._reader, self._feed = (
            Staging(app, table["id"]),
            FeedReader(app),
            FeedView(app),
        )
        self._aiming = Aiming()
        self._chosen: tuple[object, str] = (None, "")  # holds until what is wanted of them changes
        self._cue = ""
        self._views, self._readings = Memo[View](), Memo[list[ReadRow]]()

    def _view(self, table: Table) -> View:
        return self._views.of(self._app.store.revision, partial(players_view, table))

    def _read(self, table: Table) -> list[ReadRow]:
        def read() -> list[ReadRow]:
            return self._reader.read(feed_rows(table, self._view(table)))

        return self._readings.of(self._app.store.revision, read)

    def after_event(self, table: Table) -> None:
        notices, view, seat = self._app.notices, self._view(table), table["members"]["seat"]
        own_news, notices.for_the_stage = notices.for_the_stage, []
        cue = cue_text(view, seat)
        if cue and cue != self._cue:
            self._staging.cue(cue)
        self._cue = cue
        feed = for_the_stage(self._read(table))
        self._staging.follow(feed, characters_of(view, seat), seat, own_news)

    def _acting(self, table: Table) -> OwnCharacter | None:
        """The one who owes a roll, or who was chosen, or of whom something is wanted."""
        cast, fights = characters_in_play(table), self._view(table)["fights"]
        owing = [each for owed in owed_by(table)[:1] for each in cast if each.sheet == owed.sheet]
        chosen = [each for each in cast if (self._occasion(table), each.key) == self._chosen]
        wanted = [each for fight in fights for each in cast if _is_wanted(fight, each)]
        fighting = [e for fight in fights for e in cast if e.player["id"] in fight["party"]]
        return next(iter(chosen or owing or wanted or fighting or cast[::-1]), None)

    def _occasion(self, table: Table) -> object:
        view, own = self._view(table), characters_of(self._view(table), table["members"]["seat"])
        return sorted(each for each in wanted_of_characters(view) if each[0] in own)

    def _switch_to(self, table: Table, key: str) -> None:
        self._chosen = (self._occasion(table), key)

    def _switches(self, table: Table, acting: OwnCharacter) -> Child:
        wanted = {character for character, _ in wanted_of_characters(self._view(table))}
        return [
            button(
                emblem(told_look(each.seen["look"], each.player["name"])),
                partial(self._switch_to, table, each.key),
                "square.other-character",
                aria_label=f"Switch to {each.player['name']}",
                data_due=each.player["id"] in wanted,
                key=each.key,
            )
            for each in characters_in_play(table)
            if each.key != acting.key
        ]

    def _standing(self, table: Table, who: OwnCharacter, turn: Turn | None) -> Child:
        app, sheet = self._app, self._app.store.get(SHEETS, who.sheet)
        if not sheet:
            return None
        fights = self._view(table)["fights"]
        ids = [f["party"][who.player["id"]]["id"] for f in fights if who.player["id"] in f["party"]]
        seen = [each for fight in fights for each in fight["allies"] if each["id"] in ids]
        marks = (
            seen[0]["marks"] if seen else list(map(condition_text, sheet["conditions"].values()))
        )
        status = status_of(sheet["game"], as_sheet(sheet))
        marks = [status, *marks, "Run by the GM" if who.seen["run_by_gm"] else ""]
        content = [
            emblem(sheet_look(sheet)),
            h(
                "span.ally",
                h(
                    "span.who",
                    h("b", short_name(who.player["name"])),
                    " ",
                    map(tag, dict.fromkeys(marks)),
                ),
                vital_bars(worth_showing(vitals(sheet))),
            ),
        ]
        opens = link(content, f"sheet/{sheet['id']}", app.go, "own-standing")
        return h(
            ".own-line", opens, self._switches(table, who), turn.more_button() if turn else None
        )

    def _urgent(self, table: Table, who: OwnCharacter | None) -> Beat | None:
        """While a character must roll for their life, or has just been told that they will."""
        sheet = who and self._app.store.get(SHEETS, who.sheet)
        if not (who and sheet and (due := death_roll_due(sheet))):
            return None
        is_owed = any(
            e.sheet == who.sheet and e.asked.step["kind"] == due.kind.id for e in owed_by(table)[:1]
        )
        moment = self._staging.scene.moment
        is_news = (
            moment
            and moment.beat["moment"] == Moment.DYING
            and moment.beat["who"]["id"] == who.player["id"]
        )
        lead = self._staging.scene.lead
        has_held_on = lead and lead.entry and lead.entry["roll"]["kind"] == due.kind.id
        if not (is_news or is_owed) or (has_held_on and self._has_just_rolled(table)):
            return None  # the result of one roll is seen, though a second may be owed
        text = dying_text(_you_are(table, who), status_of(sheet["game"], as_sheet(sheet)))
        return dying_beat(named_sheet(sheet, who.player), text, due)

    def _under_attack(self, table: Table, who: OwnCharacter | None) -> Beat | None:
        """Until they have made the first of the defenses that a fight asks of them."""
        fights, lead = (
            {each["id"] for each in self._view(table)["fights"]},
            self._staging.scene.lead,
        )
        steps = (each.asked.step for each in owed_by(table) if who and each.sheet == who.sheet)
        owed = [
            s for s in steps if group_of(s["id"]) in fights and KINDS[s["kind"]].several_rollers
        ]
        is_defending = lead and lead.entry and KINDS[lead.entry["roll"]["kind"]].several_rollers
        if not (who and owed) or (is_defending and self._has_just_rolled(table)):
            return None
        named = Named(id=who.player["id"], name=who.player["name"], look=who.seen["look"])
        beat = new_beat(f"{_you_are(table, who)} attacked", Moment.APPEARS, named)
        return beat | {"detail": f"{len(owed)} attacks are coming." if owed[1:] else ""}

    def _has_just_rolled(self, table: Table) -> bool:
        lead, rounds = self._staging.scene.lead, {e["round"] for e in self._view(table)["fights"]}
        return bool(
            lead
            and lead.item["seat"] == table["members"]["seat"]
            and lead.item["round"] in {0, *rounds}
        )

    def _aftermath(self, table: Table) -> Child:
        """What each of their characters gained by a fight, and still suffers."""
        since = since_the_end(for_the_stage(self._read(table)))
        if not since or is_old(since[-1].item, self._app.device.clock.now()):
            return None
        blocks = []
        for who in characters_in_play(table):
            own = (each.beat for each in since if each.beat["who"]["id"] == who.player["id"])
            lines = [(beat["headline"], "gained") for beat in own if beat["moment"] == Moment.GAIN]
            for sheet in self._app.store.each(SHEETS, [who.sheet]):
                lines += [(f"Still {condition_text(c)}", "") for c in sheet["conditions"].values()]
            items = [h("li", h("b", name(text)), " ", h("small", note)) for text, note in lines]
            blocks.append(
                bool(items)
                and [h("h2.caps", "For ", name(who.player["name"])), h("ul.spoils", items)]
            )
        return blocks

    def _fight(self, fight: FightView, who: OwnCharacter | None, turn: Turn | None) -> Child:
        own = fight["party"].get(who.player["id"]) if who else None
        allies = [each for each in fight["allies"] if not own or each["id"] != own["id"]]
        acted = [each["id"] for each in fight["party"].values() if each["acted"]]
        if turn and turn.is_open and turn.target:
            is_settled = turn.is_reacting and not turn.targets[1:]
            foes = not is_settled and foe_tokens(turn.targets, turn.target["id"], self._aiming.aim)
        else:
            foes = foe_tokens(fight["foes"])
        return [foes, ally_tokens(allies, acted)]

    def _doing(self, table: Table, turn: Turn | None) -> Child:
        """A roll that a fight asks for comes first. An earlier call does not hide their turn."""
        owed, fights = owed_by(table), {each["id"] for each in self._view(table)["fights"]}
        if turn and not (owed and group_of(owed[0].asked.step["id"]) in fights):
            return [asked_view(self._app, table), turn.view()]
        return asked_view(self._app, table, self._aiming.boost)

    def header(self, table: Table) -> Header:
        app, view = self._app, self._view(table)
        heading = next((f"Round {each['round']}" for each in view["fights"]), "")
        ids = characters_of(view, table["members"]["seat"])
        own = [each for f in view["fights"] for key, each in f["party"].items() if key in ids]
        is_due = any(each["due"] for each in own)
        return Header(
            [
                title(heading or title_of(table["invitation"])),
                is_due and h("span.tag.due", "Your turn"),
            ],
            icon_button("more", OwnSeat.title, lambda: app.open(OwnSeat(app))),
        )

    def view(self, table: Table, delivery: Child) -> Child:
        app, view, readings = self._app, self._view(table), self._read(table)
        who, cast = self._acting(table), characters_in_play(table)
        fight = next(iter(view["fights"]), None)
        turn = Turn(app, table, fight, who, self._aiming) if fight and who else None
        you = cast[0].player["id"] if len(cast) == 1 else ""
        blank = None if fight or not is_seated(table) else placeholder_of(app, table)
        is_new = bool(blank) or not (readings or fight)
        welcome = is_new and welcome_view(app, table, view)
        urgent = self._urgent(table, who) or self._under_attack(table, who)
        stage = StageView(app, self._staging, self._game, you).view(urgent, welcome)
        feed = bool(readings or not blank) and self._feed.view(readings)
        return h(
            ".at-table",
            fight and h("p.turn-line", name(turn_text(view, [each.player["id"] for each in cast]))),
            stage,
            h(
                ".around.scroller",
                h(
                    ".stack.beside",
                    character_notices(app, table),
                    fight and who and _blank_numbers(app, table, view, who),
                    blank and choosing_view(app, table, view, blank),
                    unread_lines(app, [each.row for each in readings]),
                    self._fight(fight, who, turn) if fight else self._aftermath(table),
                    not is_new and not (turn and turn.is_open) and sound_offer(app),
                    not (fight or is_new)
                    and h(
                        ".roomy-only",
                        cast_view(view, app.device.clock.now(), table["members"]["seat"]),
                    ),
                ),
                h(".feed-part", feed, tabindex=0, role="group", aria_label="What happened"),
            ),
            h(
                ".own-dock",
                who and not blank and self._standing(table, who, turn),
                self._doing(table, turn),
                delivery,
            ),
            data_fighting=bool(fight),
        )
