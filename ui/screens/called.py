"""A call, as the player who opened it sees it."""

from functools import partial

from rules.fields import MAX_NAME
from rules.sheets import Sheet

from ..app import App, Screen
from ..browser.nodes import Child, h
from ..state.calls import (
    draft_for,
    game_of_call,
    is_for,
    named_in,
    request_with_tally,
    step_name,
)
from ..state.entries import numbers_text
from ..state.links import answer_link, call_link
from ..state.log import first, matching
from ..state.plan import Plan, adopt
from ..state.records import Entry, SharedCall
from ..state.sheets import name_of, new_sheet, same_name, set_values, sheets_of
from ..state.tables import CALLS, SHEETS
from ..state.untrusted import Refused
from ..widgets.controls import (
    button,
    chip,
    choices,
    group,
    hint,
    link,
    name,
    side_button,
    text_field,
    title,
)
from ..widgets.roller import Roller
from ..widgets.setup import setup_view, who_row
from ..widgets.share import send_rolls, show_qr

_RECENT_ROLLS = 25


class CalledScreen(Screen):
    title = "A call to roll"

    def __init__(self, app: App, call: SharedCall) -> None:
        super().__init__(app)
        self.call, self.game, self.names = call, game_of_call(call), named_in(call)
        self.look = self.game.look
        self._rollers = [
            Roller(app, draft_for(call, step), partial(self._stamp, index))
            for index, step in enumerate(call["steps"])
        ]
        self._rolled: dict[int, Entry] = {}
        self._who, self._index = "", 0
        self._open_to_all = any(is_for(call, step, "") for step in call["steps"])
        app.drafts.turn_to(self.game)
        app.preferences.set("last-call", call_link(call))
        self._recognise_player()
        app.spawn(self._recall())

    def _recognise_player(self) -> None:
        characters = sheets_of(self.app.store, self.game.id, creature=False)
        usual = self.app.drafts.usual_rollers(self.game)
        characters.sort(key=lambda sheet: sheet["id"] not in usual)
        last_name = self.app.preferences.get("name", str, "")
        names = [sheet["name"] for sheet in characters]
        guesses = [*filter(None, names[:1]), last_name, *names]
        named = [each for guess in guesses for each in self.names if same_name(each, guess)]
        self._use_sheet([sheet["id"] for sheet in characters[:1]])
        if self._open_to_all:
            self._become(named[0] if named else guesses[0])
        elif named or len(self.names) == 1:
            self._become((named or self.names)[0])

    async def _recall(self) -> None:
        """A phone may reload this page while its owner is in the chat app."""
        for entry in await first(_RECENT_ROLLS, matching(self.app.store)):
            index, own = entry["step"], entry["call"] == self.call["id"]
            own = own and (not entry["who"] or same_name(entry["who"], self._who))
            if own and index in self._mine() and index not in self._rolled:
                self._rolled[index] = entry
                self._rollers[index].stage.throw([entry], animate=False)

    def _use_sheet(self, ids: list[str]) -> None:
        for roller in self._rollers:
            roller.draft.set_rollers(ids)

    def _choose_sheet(self, ids: list[str]) -> None:
        self._use_sheet(ids)
        record = self.app.store.get(SHEETS, ids[0]) if ids else None
        who = record["name"] if record else ""
        if who and (not self.names or any(same_name(who, each) for each in self.names)):
            self._hand_over(who)

    def _hand_over(self, who: str) -> None:
        """Another player has the phone, and must not send the last one's dice."""
        self._choose_name(who)
        self._rolled.clear()
        for roller in self._rollers:
            roller.stage.clear()
        self.app.spawn(self._recall())

    def _become(self, who: str) -> None:
        self._who = who
        characters = sheets_of(self.app.store, self.game.id, creature=False)
        own = [sheet["id"] for sheet in characters if same_name(name_of(sheet), who)]
        if own and not set(own) & set(self._rollers[0].draft.rollers):
            self._use_sheet(own[:1])
        if self._index not in self._mine():
            self._index = next(iter(self._mine()), 0)

    def _choose_name(self, who: str) -> None:
        self.app.preferences.set("name", who)
        self._become(who)

    def _mine(self) -> list[int]:
        return [
            i for i, step in enumerate(self.call["steps"]) if is_for(self.call, step, self._who)
        ]

    def _stamp(self, index: int, entry: Entry) -> None:
        entry["call"], entry["step"], entry["who"] = self.call["id"], index, self._who.strip()
        entry["secret"] = self.call["steps"][index]["secret"]
        self._rolled[index] = entry

    def _roller(self) -> Roller:
        if not self._mine():
            raise Refused("First choose who you are.")
        return self._rollers[self._index]

    def shortcut(self) -> None:
        self._roller().roll()

    def _answers(self) -> list[Entry]:
        own = [self._rolled[index] for index in self._mine() if index in self._rolled]
        return [{**entry, "who": self._who.strip()} for entry in own]

    def _remember(self, plan: Plan) -> None:
        record = plan.record or new_sheet(self.game.id, Sheet({}, self._who.strip(), partial=True))
        typed = dict(plan.draft.texts)
        record = set_values(self.app.store, record, plan.to_remember())
        self.app.drafts.set_rollers(self.game, [record["id"]])
        self._use_sheet([record["id"]])
        plan.draft.texts = typed
        adopt(plan.draft, self.app.store, record, plan.chosen)
        self.app.protect_data()
        self.app.notify("Remembered, on a sheet of your own.")

    def _identity(self, plan: Plan) -> Child:
        names = {each: each for each in self.names}
        return [
            (len(names) > 1 or (names and self._open_to_all))
            and choices("You are", names, [self._who], self._hand_over),
            self._open_to_all
            and not (plan.record and plan.record["name"])
            and text_field(
                "your-name", "Your name", self._who, self._choose_name, maxlength=MAX_NAME
            ),
        ]

    def _steps(self) -> Child:
        chips = [
            chip(
                name(f"{place}. {step_name(self.call['steps'][index])}"),
                index == self._index,
                partial(setattr, self, "_index", index),
                "rolled" if index in self._rolled else "",
            )
            for place, index in enumerate(self._mine(), 1)
        ]
        return len(chips) > 1 and group("Your rolls", chips)

    def _actions(self, roller: Roller) -> Child:
        if self._index not in self._rolled or roller.stage.tumbling:
            real = side_button(
                "real", "I rolled real dice", lambda: self._roller().enter_real_dice()
            )
            return [real, button("Roll", self.shortcut, "primary"), h("span.side")]
        again = side_button("again", "Roll again", roller.roll)
        if left := [index for index in self._mine() if index not in self._rolled]:
            onwards = button("Next roll", partial(setattr, self, "_index", left[0]), "primary")
            return [again, onwards, side_button("share", "Share so far", self._share)]
        code = side_button("qr", "QR code", lambda: show_qr(self.app, answer_link(self._answers())))
        return [again, button("Share answer", self._share, "primary"), code]

    def _outdated(self, plan: Plan) -> Child:
        entry = self._rolled.get(self._index)
        lasting = [field.name for field in plan.kind.fields if not field.once]
        now = plan.roll.texts if plan.roll else {}
        changed = entry is not None and any(
            now.get(key, "0") != entry["fields"].get(key, "0") for key in lasting
        )
        return changed and h("p.note", "This roll used other numbers than those now set.")

    def _share(self) -> object:
        return send_rolls(self.app, self._answers())

    def view(self) -> Child:
        app, call, roller = self.app, self.call, self._rollers[self._index]
        plans, step = roller.plans(), call["steps"][self._index]
        plan, draft = plans[0], roller.draft
        may_propose = any(pick.others is not None and plan.allowed(pick) for pick in plan.picks)
        propose = partial(setattr, draft, "proposing", not draft.proposing)
        asks = bool(plan.to_remember())
        invitation = [
            h("p.ready", name(plan.what)),
            h(
                "p",
                "Set your numbers below, then tap Roll."
                if asks or not plan.roll
                else numbers_text(plan.roll),
            ),
        ]
        secret = step["secret"] and h("p.note", "The GM’s page has the outcome. Share your answer.")
        return h(
            ".table.called",
            h(
                ".choosing",
                title(call["stake"] or "The GM calls for a roll"),
                h("p.request", name(request_with_tally(call))),
                app.store.get(CALLS, call["id"])
                and link(
                    "You made this call: open its board", f"board/{call['id']}", app.go, "quiet"
                ),
            ),
            roller.stage_view(plans, invitation, secret, self._outdated(plan)),
            h(
                ".setup",
                self._identity(plan),
                self._steps(),
                who_row(app, plans, self._choose_sheet),
                h(".stack", setup_view(app, plans), key=self._index),
                draft.proposing and hint("The GM will accept or decline what you choose instead."),
                h(
                    ".row.tight",
                    asks
                    and button("Remember these numbers", partial(self._remember, plan), "quiet"),
                    may_propose
                    and button(
                        "Propose another skill", propose, "quiet", aria_expanded=draft.proposing
                    ),
                ),
            ),
            h(".actions", self._actions(roller)),
        )
