"""The one place where a vital or a condition changes, on a sheet or on a combatant.

Each change is kept under its id. Putting the same one again does nothing, so it applies once
however often it arrives. Putting another under that id takes its place in the past, and whatever
came after it is worked out afresh. So undoing a mistaken 10 damage leaves a later 5 whole, though
Health had stopped at 0.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

from rules.errors import RollError
from rules.sheets import DAMAGE_TAKEN, Sheet
from rules.wording import same_name
from ui.state.formats.change_records import (
    CHANGES_KEPT,
    MAX_CONDITIONS,
    AppliedChange,
    Bearer,
    ChangeResult,
    CharacterChange,
    Condition,
    How,
    VitalStep,
    new_change,
    result_of,
    vital_step,
)
from ui.state.formats.untrusted import at_most
from ui.state.sheets.gear import add_thing
from ui.state.sheets.reading import tracked_vitals
from ui.state.sheets.vitals import amounts_for, value_after

_TYPED = "typed-"  # starts the id of a change that was made in an editor


def in_order(changes: Mapping[str, AppliedChange]) -> list[AppliedChange]:
    """The earliest first."""
    return sorted(changes.values(), key=lambda each: (each["order"], each["change"]["id"]))


def with_later_ones_void(
    restored: Mapping[str, AppliedChange], replaced: Mapping[str, AppliedChange]
) -> dict[str, AppliedChange]:
    """For a sheet that goes back to an earlier version, which never bore the changes since.

    Those are kept empty, so that taking one back later returns nothing.
    """
    since: list[str] = []
    for each in in_order(replaced):
        since = [] if each["change"]["id"] in restored else [*since, each["change"]["id"]]
    if restored and len(since) == len(replaced) and len(restored) >= CHANGES_KEPT:
        return dict(restored)  # they share none, and it may be the later of the two
    void = [AppliedChange(order=0, change=new_change(key), result=result_of()) for key in since]
    latest = [*in_order(restored), *void][-CHANGES_KEPT:]
    return {each["change"]["id"]: each | {"order": n} for n, each in enumerate(latest)}


class Ledger:
    """Changes a bearer in place. `base` is the sheet that the bearer's own values lie over."""

    def __init__(
        self, game_id: str, bearer: Bearer, base: Sheet, most_kept: int = CHANGES_KEPT
    ) -> None:
        self._game, self._bearer, self._base, self._most_kept = game_id, bearer, base, most_kept

    @property
    def _sheet(self) -> Sheet:
        return self._base._replace(values={**self._base.values, **self._bearer["values"]})

    def _add(self, amounts: Mapping[str, int], result: ChangeResult) -> None:
        vitals = tracked_vitals(self._game, self._sheet)
        for key in (key for key in amounts if key in vitals):
            vital, text = vitals[key], value_after(vitals[key], amounts[key])
            now = int(text) if text else 0 if vital.rises else vital.most or 0
            if vital.now is None:
                result["unknown"].append(key)
            elif now == vital.now:
                continue
            self._bearer["values"][key] = text
            result["dealt"][key] = result["dealt"].get(key, 0) + now - (vital.now or 0)

    def _amounts(self, step: VitalStep) -> dict[str, int]:
        try:
            return amounts_for(self._game, self._sheet, step)
        except RollError:
            # It needed no body part where it was made, and there is nobody here to ask for one.
            return amounts_for(self._game, self._sheet, step | {"key": DAMAGE_TAKEN.name})

    def _change_conditions(self, change: CharacterChange, result: ChangeResult) -> None:
        borne = self._bearer["conditions"]
        for key in change["lost"]:
            if key in borne:
                result["replaced"][key] = borne.pop(key)
        still_borne = {key: each for key, each in change["updated"].items() if key in borne}
        for key, condition in (still_borne | change["gained"]).items():
            if key in borne:
                result["replaced"][key] = borne[key]
            elif key not in result["replaced"]:
                result["added"].append(key)
            borne[key] = condition

    def _apply(self, change: CharacterChange, order: int) -> None:
        result = result_of()
        for step in change["vitals"]:
            self._add(self._amounts(step), result)
        self._change_conditions(change, result)
        for thing in change["things"]:
            add_thing(self._bearer["values"], thing)
            result["things"].append(thing)
        applied = AppliedChange(order=order, change=change, result=result)
        self._bearer["changes"][change["id"]] = applied

    def _reverse(self, result: ChangeResult) -> None:
        self._add({key: -amount for key, amount in result["dealt"].items()}, result_of())
        for key in result["unknown"]:
            self._bearer["values"].pop(key, None)
        for thing in result["things"]:
            add_thing(self._bearer["values"], thing, -1)
        for key in result["added"]:
            self._bearer["conditions"].pop(key, None)
        self._bearer["conditions"].update(result["replaced"])

    def _next_order(self) -> int:
        """Makes room for one more."""
        kept = in_order(self._bearer["changes"])
        for oldest in kept[: 1 - self._most_kept]:
            del self._bearer["changes"][oldest["change"]["id"]]
        return kept[-1]["order"] + 1 if kept else 0

    def _worked_out_again(
        self, undone: Sequence[AppliedChange], redone: Sequence[AppliedChange]
    ) -> "Ledger":
        """A copy, with the latest changes taken off and these put on in their place."""
        bearer = Bearer(
            values=dict(self._bearer["values"]),
            conditions=dict(self._bearer["conditions"]),
            changes={},
        )
        beneath = {k: text for k, text in self._base.values.items() if k not in bearer["values"]}
        copy = Ledger(self._game, bearer, self._base._replace(values=beneath))
        for each in reversed(undone):
            copy._reverse(each["result"])
        for each in redone:
            copy._apply(each["change"], each["order"])
        return copy

    def sheet_after(self, change_id: str) -> Sheet | None:
        """As it stood just after that change. None if that is no longer kept."""
        kept = in_order(self._bearer["changes"])
        ids = [each["change"]["id"] for each in kept]
        if change_id not in ids:
            return None
        return self._worked_out_again(kept[ids.index(change_id) + 1 :], [])._sheet

    def _move_vitals(self, start: "Ledger", end: "Ledger") -> None:
        """By as much as they differ between these two."""
        own, before, after = (tracked_vitals(self._game, e._sheet) for e in (self, start, end))
        for key in own.keys() & before.keys() & after.keys():
            was, now = before[key].now, after[key].now
            if was == now:
                continue
            if now is None:
                self._bearer["values"].pop(key, None)
            else:
                self._add({key: now - (was or 0)}, result_of())

    def _move_conditions(self, start: "Ledger", end: "Ledger") -> None:
        borne, before, after = (each._bearer["conditions"] for each in (self, start, end))
        for key in before.keys() - after.keys():
            borne.pop(key, None)
        borne.update({key: each for key, each in after.items() if before.get(key) != each})

    def _amend(self, old: AppliedChange, change: CharacterChange) -> None:
        """The sheet may have been edited since, as when a maximum rises or silver is spent.

        So what came later is worked out both with the old change and with the new, and only the
        difference between the two is applied.
        """
        changes = self._bearer["changes"]
        kept = in_order(changes)
        later = kept[kept.index(old) + 1 :]
        with_old = self._worked_out_again(later, later)
        with_new = self._worked_out_again([old, *later], [old | {"change": change}, *later])
        self._move_vitals(with_old, with_new)
        borne, given = self._bearer["conditions"], old["result"]["added"]
        if given and not any(key in borne for key in given):
            # Whatever has ended the condition that it gave would have ended those it replaced.
            for key in old["result"]["replaced"]:
                with_new._bearer["conditions"].pop(key, None)
        self._move_conditions(with_old, with_new)
        for thing in old["result"]["things"]:
            add_thing(self._bearer["values"], thing, -1)
        for thing in change["things"]:
            add_thing(self._bearer["values"], thing)
        changes.update(with_new._bearer["changes"])
        for each in later:
            key = each["change"]["id"]
            dealt = Counter(each["result"]["dealt"])
            dealt.update(changes[key]["result"]["dealt"])
            dealt.subtract(with_old._bearer["changes"][key]["result"]["dealt"])
            changes[key]["result"]["dealt"] = {vital: n for vital, n in dealt.items() if n}

    def put(self, change: CharacterChange, was: ChangeResult) -> ChangeResult:
        """Returns what it comes to. `was` is reversed first if its id is no longer kept."""
        changes = self._bearer["changes"]
        old = changes.get(change["id"])
        if not old:
            self._reverse(was)
            self._apply(change, self._next_order())
        elif old["change"] != change:
            self._amend(old, change)
        return changes[change["id"]]["result"]

    def type_in(self, change_id: str, key: str, text: str) -> None:
        """Sets a vital to what is typed in a sheet's editor. One entry covers a whole edit."""
        changes, cause = self._bearer["changes"], "Typed on the sheet"
        for last in in_order(changes)[-1:]:
            typed = [step["key"] for step in last["change"]["vitals"] if step["how"] == How.SET]
            if typed == [key] and last["change"]["id"].startswith(_TYPED):
                self._reverse(changes.pop(last["change"]["id"])["result"])
        before = tracked_vitals(self._game, self._sheet)[key].now
        self._bearer["values"][key] = text
        after = tracked_vitals(self._game, self._sheet).get(key)
        now = after.now if after else None
        if now is not None and now != before:
            change = new_change(_TYPED + change_id, cause, [vital_step(How.SET, key, now)])
            result = result_of({key: now - (before or 0)})
            result["unknown"] = [key] if before is None else []
            changes[change["id"]] = {
                "order": self._next_order(),
                "change": change,
                "result": result,
            }


def giving(
    borne: Mapping[str, Condition], change_id: str, cause: str, condition: Condition
) -> CharacterChange:
    """The change that gives a condition, in place of any of the same name."""
    alike = [
        key
        for key, each in borne.items()
        if same_name(each["name"], condition["name"]) and each["secret"] == condition["secret"]
    ]
    others = [each for key, each in borne.items() if each["name"] and key not in alike]
    at_most(MAX_CONDITIONS, [*others, condition], "conditions on one bearer. Clear one first")
    change = new_change(change_id, cause)
    change.update({"gained": {change_id: condition}, "lost": alike, "secret": condition["secret"]})
    return change


def ending(change_id: str, cause: str, key: str, condition: Condition) -> CharacterChange:
    """The change that takes a condition off."""
    return new_change(change_id, cause) | {"lost": [key], "secret": condition["secret"]}
