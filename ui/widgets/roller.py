"""Makes the roll that a draft describes: throws it, logs it, and charges the sheet for it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from rules.dice.rolls import AnyDice
from rules.faces import Slot
from rules.kind import conclude_spoken
from rules.result import Result
from rules.sheets import SideRoll

from ..app import App
from ..browser import clock, page
from ..browser.nodes import Action, Child, h
from ..state.drafts import Draft
from ..state.entries import chat_text, new_entry
from ..state.plan import Plan, plans_for
from ..state.records import Entry, SheetRecord
from ..state.replays import judge_again
from ..state.sheets import add_to_counters, as_sheet, counter_text, counters, limit_warning, name_of
from ..state.tables import LOG
from .controls import button, name
from .stage import Stage


class Roller:
    def __init__(
        self, app: App, draft: Draft, stamp: Callable[[Entry], object] = lambda entry: None
    ) -> None:
        """`stamp` may add to each entry before it is logged."""
        self.app, self.draft, self._stamp = app, draft, stamp
        self.stage = Stage(app)
        self._charges: list[tuple[str, Action]] = []
        self._follow_ups: list[tuple[SideRoll, SheetRecord]] = []
        self._dice_at_rest: list[Slot] | None = None

    def plans(self) -> list[Plan]:
        return plans_for(self.draft, self.app.store)

    def checked(self) -> list[Plan]:
        """Nothing while a field is wrong, which is then pointed out."""
        plans = self.plans()
        self.draft.attempted = bool(self.draft.problem) or not all(plan.roll for plan in plans)
        if self.draft.attempted:
            self.app.once_drawn(partial(page.reveal, ".problem"))
        return [] if self.draft.attempted else plans

    def roll(self) -> None:
        # A second tap is more often a slip or impatience than a wish to roll twice.
        if self.stage.tumbling:
            self.stage.land()
        else:
            self._finish([(p, p.roll.resolve()) for p in self.checked() if p.roll], "app")

    def enter_real_dice(self) -> None:
        from .real_dice import ask_for_faces, ask_what_was_said

        rolls = [(plan, plan.roll) for plan in self.checked() if plan.roll]
        if not rolls:
            return
        plan, first = rolls[0]

        def resolve(faces: list[int]) -> None:
            rest = iter(faces)
            self._finish([(p, r.resolve([next(rest) for _ in r.slots])) for p, r in rolls], "real")

        def hear(said: Mapping[str, str]) -> None:
            self._finish([(plan, conclude_spoken(first, said))], "said")

        audible = first.spoken_fields and first.targets and len(rolls) == 1 and not self.draft.asked
        dice = [(p.sheet.name if rolls[1:] else "", slot) for p, r in rolls for slot in r.slots]
        said = partial(ask_what_was_said, self.app, plan.kind, hear) if audible else None
        ask_for_faces(self.app, dice, resolve, said)

    def roll_aside(self, side: SideRoll, record: SheetRecord) -> None:
        roll = AnyDice.check([("notation", side.notation)])
        result = roll.resolve()
        entry = new_entry(roll, result, clock.now(), who=name_of(record))
        entry["sheet"], entry["what"] = record["id"], f"{side.label} ({roll.name})"
        self._show([entry])
        if side.counter:
            self._charge(record, {side.counter: result.total})

    def _finish(self, rolled: Sequence[tuple[Plan, Result]], source: str) -> None:
        entries = []
        for plan, result in rolled:
            if plan.roll:
                amended, who = plan.amend(result), plan.sheet.name
                entry = new_entry(plan.roll, amended, clock.now(), source, who, plan.chosen)
                entry["sheet"] = plan.record["id"] if plan.record else ""
                entry["effect"] = " ".join(n for n in amended.notes if n not in result.notes)
                self._stamp(entry)
                entries.append(entry)
        if not entries:
            return
        self._show(entries)
        for plan, result in rolled:
            if record := plan.record:
                self._follow_ups += [(side, record) for side in plan.follow_ups(result)]
                self._charge(record, plan.costs(result))
        self.draft.clear_one_roll_fields()

    def _show(self, entries: list[Entry]) -> None:
        for entry in entries:
            self.app.store.put(LOG, entry)
        self._charges, self._follow_ups, self._dice_at_rest = [], [], None
        self.stage.throw(entries, animate=entries[0]["source"] == "app")
        self.app.once_drawn(partial(page.reveal, ".tray"))

    def _charge(self, record: SheetRecord, amounts: Mapping[str, int]) -> None:
        if not amounts:
            return
        store = self.app.store
        after = add_to_counters(store, record, amounts)
        taken = {key: as_sheet(record).number(key) - as_sheet(after).number(key) for key in amounts}
        text = " ".join(
            f"{counter.label}: {counter_text(after, counter)}. {limit_warning(after, counter)}"
            for counter in counters(after)
            if counter.name in amounts
        )
        self._charges.append((text.strip(), partial(add_to_counters, store, after, taken)))

    def _undo(self, charge: tuple[str, Action]) -> None:
        self._charges.remove(charge)
        charge[1]()
        self.app.notify("Undone.")

    def _judge_afterwards(self, plans: Sequence[Plan]) -> None:
        for entry, plan in zip(self.stage.entries, plans, strict=False):
            entry.update(self.app.store.edit(LOG, entry, partial(judge_again, plan)))
        self.app.announce(" ".join(map(chat_text, self.stage.entries)))

    def _offer_to_judge(self, plans: Sequence[Plan]) -> Child:
        """A GM often names the target only after the dice have landed."""
        roll, entries = plans[0].roll, self.stage.entries
        if not (roll and roll.targets and roll.target_field) or self.draft.asked:
            return None
        sheets = [plan.record["id"] if plan.record else "" for plan in plans]
        unjudged = [e["sheet"] for e in entries if e["kind"] == roll.id and not e["shown"]["lines"]]
        label = f"Judge it against this {roll.target_field.label}"
        return unjudged == sheets and button(label, partial(self._judge_afterwards, plans))

    def stage_view(self, plans: Sequence[Plan], invitation: Child, *actions: Child) -> Child:
        roll = plans[0].roll
        dice = list(roll.slots) if roll else []
        if self._dice_at_rest is None:
            self._dice_at_rest = dice
        elif dice != self._dice_at_rest and not self.draft.asked:
            self.stage.clear()  # other dice have been chosen, so the tray shows those
        charges = [
            h(".charge", h("p", name(each[0])), button("Undo", partial(self._undo, each)))
            for each in self._charges
        ]
        follow_ups = [
            button(f"{side.label}: {side.notation}", partial(self.roll_aside, side, record))
            for side, record in self._follow_ups
        ]
        return self.stage.view(
            roll, invitation, charges, h(".row", self._offer_to_judge(plans), follow_ups, *actions)
        )
