"""Joins a draft with a sheet, the table's settings and any call, into the roll to be made."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from rules.catalog import game_of
from rules.fields import whole_number
from rules.kind import Kind, Roll
from rules.result import Result
from rules.sheets import NO_SHEET, Filled, Pick, Setup, SideRoll

from .drafts import Draft
from .form import Ticked, check_each
from .games import phrase, rules_for
from .plain_links import MAX_LINK, write_plain
from .records import SharedCall, SheetRecord, Step
from .sheets import as_sheet
from .store import Store
from .tables import SHEETS


def with_settings(
    kind: Kind, fields: Mapping[str, str], settings: Mapping[str, str]
) -> dict[str, str]:
    return {f.name: settings[f.name] for f in kind.fields if f.name in settings} | dict(fields)


def as_called(kind: Kind, call: SharedCall, step: Step, own: Mapping[str, str]) -> dict[str, str]:
    """The roller's own fields under the GM's, which the roller cannot change."""
    gms = with_settings(kind, step["fields"], call["settings"])
    fields = {
        field.name: field.combine(
            gms.get(field.name, ""), "" if field.giver == "gm" else own.get(field.name, "")
        )
        for field in kind.fields
    }
    return {name: text for name, text in fields.items() if text}


def chance_of(roll: Roll | None) -> Fraction | None:
    """Of succeeding against every target."""
    return roll.spread.success(roll.targets) if roll and roll.targets else None


def amend(setup: Setup, result: Result, ticked: Sequence[Ticked]) -> Result:
    """Ticked targets come after typed ones, which have no sheet."""
    known = [each.sheet for each in ticked] if result.results else []
    typed = [None] * (len(result.results) - len(known))
    return rules_for(setup.kind).amend(setup, result, [*typed, *known])


class Plan:
    def __init__(
        self,
        draft: Draft,
        store: Store,
        record: SheetRecord | None,
        trying: Mapping[str, str] | None = None,
    ) -> None:
        self.draft, self.record, self._store = draft, record, store
        kind = self.kind = draft.kind
        self.sheet = as_sheet(record) if record else NO_SHEET
        self.settings = draft.asked[0]["settings"] if draft.asked else store.settings(game_of(kind))
        if record and not draft.asked:
            draft.choose_required()
        self.picks = self._picks()
        self.chosen = dict(trying) if trying is not None else self._choose()

        self.ticked = draft.ticked(store, draft.texts)
        fields = draft.typed(target for _, target, _ in self.ticked)
        if draft.asked:
            fields = as_called(kind, *draft.asked, fields)
        else:
            fields = with_settings(kind, fields, self.settings)
        setup = Setup(kind, self.sheet, self.chosen, fields, self.settings)
        self.filled = rules_for(kind).fill(setup) if record or draft.asked else Filled({})
        fields |= self.filled.fields
        extra = whole_number(fields.get("bonus", "0"))
        if self.filled.bonus and extra is not None:
            fields["bonus"] = str(extra + self.filled.bonus)
        self.fields = {name: text for name, text in fields.items() if text}
        self.setup = setup._replace(fields=self.fields)
        self.roll, self.problems = check_each(kind, self.fields)

    @property
    def what(self) -> str:
        allowed = {key: [name] for key, name in self.chosen.items()}
        return phrase(self.kind, allowed, self.roll.name if self.roll else "")

    @property
    def address(self) -> str:
        """Its plain link, less the settings that came from the table."""
        tables = self.settings.keys() - self.draft.texts.keys()
        link = write_plain(self.kind.id, {k: v for k, v in self.fields.items() if k not in tables})
        return link if len(link) < MAX_LINK - len("odds/") else self.kind.id

    def allowed(self, pick: Pick) -> Sequence[str]:
        return self.draft.asked[1]["allowed"].get(pick.key, ()) if self.draft.asked else ()

    def options(self, pick: Pick) -> list[str]:
        allowed = self.allowed(pick)
        if allowed and not self.draft.proposing:
            return list(allowed)
        return [*dict.fromkeys([*allowed, *pick.options])]

    def trying(self, key: str, name: str) -> "Plan":
        return Plan(self.draft, self._store, self.record, {**self.chosen, key: name})

    def amend(self, result: Result) -> Result:
        return amend(self.setup, result, self.ticked) if self.record or self.ticked else result

    def costs(self, result: Result) -> Mapping[str, int]:
        return rules_for(self.kind).costs(self.setup, result) if self.record else {}

    def follow_ups(self, result: Result) -> Sequence[SideRoll]:
        return rules_for(self.kind).follow_ups(self.setup, result) if self.record else ()

    def to_remember(self) -> Mapping[str, str]:
        if not self.roll or not self.sheet.partial:
            return {}
        return rules_for(self.kind).remember(self.setup._replace(fields=self.roll.texts))

    def _picks(self) -> list[Pick]:
        if not self.record and not self.draft.asked:
            return []
        picks = rules_for(self.kind).picks(self.kind, self.sheet, self.settings)
        return [pick for pick in picks if self.record or self.allowed(pick)]

    def _choose(self) -> dict[str, str]:
        self.chosen, open_picks = {}, []
        for pick in self.picks:
            options, name = self.options(pick), self.draft.picks.get(pick.key, "")
            free = pick.others is not None and (self.draft.proposing or not self.allowed(pick))
            if name and (free or name in options):
                self.chosen[pick.key] = name
            elif options:
                self.chosen[pick.key] = next(filter(pick.options.get, options), options[0])
                open_picks.append(pick)
        for pick in open_picks:
            if self.record and len(self.allowed(pick)) > 1:
                strengths = {
                    n: _strength(self.trying(pick.key, n).roll) for n in self.allowed(pick)
                }
                self.chosen[pick.key] = max(strengths, key=strengths.__getitem__)
        return self.chosen


def _strength(roll: Roll | None) -> tuple[Fraction, Fraction]:
    """The chance of success and then, for when the target is secret, the average total."""
    totals = roll.spread.totals() if roll else {}
    average = sum((total * chance for total, chance in totals.items()), Fraction(0))
    return chance_of(roll) or Fraction(0), average


def plans_for(draft: Draft, store: Store) -> list[Plan]:
    """One for each roller."""
    records = [record for key in draft.rollers if (record := store.get(SHEETS, key))]
    return [Plan(draft, store, record) for record in records] or [Plan(draft, store, None)]


def address_of(draft: Draft, store: Store) -> str:
    return plans_for(draft, store)[0].address


def adopt(draft: Draft, store: Store, record: SheetRecord, picks: Mapping[str, str]) -> None:
    """Hand a typed-out roll to a sheet, whose own bonus the typed one already includes."""
    draft.rollers, draft.picks = [record["id"]], dict(picks)
    filled = Plan(draft, store, record).filled
    for name in filled.fields:
        draft.texts.pop(name, None)
    if filled.bonus:
        extra = (whole_number(draft.texts.get("bonus", "")) or 0) - filled.bonus
        draft.texts["bonus"] = str(extra or "")
