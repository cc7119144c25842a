"""Joins a draft with a sheet, the table's settings and any call, into the roll to be made."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from rules.binding import Option, Pick, RollContext, SheetNumbers
from rules.catalog import game_of
from rules.fields import MAX_NAME, DieSize, Field, Number, whole_number
from rules.kind import Kind, Roll
from rules.sheets import NO_SHEET
from rules.wording import listed, same_name
from ui.state.formats.change_records import Condition
from ui.state.formats.plain_links import MAX_LINK, write_plain
from ui.state.formats.records import SheetRecord, Step
from ui.state.games import binding_for, phrase
from ui.state.open_table import is_a_players_own
from ui.state.rolling.conditions import bearing_on, borne_by, with_conditions
from ui.state.rolling.draft import GROUP_KEY, NO_SHEET_KEY, Draft
from ui.state.rolling.form import check_each
from ui.state.rolling.targets import target_fields
from ui.state.sheets.reading import as_sheet
from ui.state.storage.records import Records

UNNAMED = Option("")  # none of a sheet's options, so it is still to be chosen or named


class Asked(NamedTuple):
    """A roll that the GM asks for, with the GM's settings.

    With `proposing`, the player may pick a skill that was not named, and say `how`.
    """

    step: Step
    settings: Mapping[str, str]
    proposing: bool = False
    how: str = ""
    conditions: Sequence[Condition] | None = None  # the roller's, if their sheet does not tell


def with_settings(
    kind: Kind, fields: Mapping[str, str], settings: Mapping[str, str]
) -> dict[str, str]:
    return {f.name: settings[f.name] for f in kind.fields if f.name in settings} | dict(fields)


def as_asked(kind: Kind, asked: Asked, own: Mapping[str, str]) -> dict[str, str]:
    """The roller's own fields under the GM's, which the roller cannot change."""
    gms = with_settings(kind, asked.step["fields"], asked.settings)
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


def _strength(roll: Roll | None) -> tuple[Fraction, Fraction]:
    """The chance of success and then, for when the target is secret, the average total."""
    totals = roll.spread.totals() if roll else {}
    average = sum((total * chance for total, chance in totals.items()), Fraction(0))
    return chance_of(roll) or Fraction(0), average


def _find(options: Sequence[Option], wanted: Option) -> Option | None:
    if wanted.row:
        return next((each for each in options if each.row == wanted.row), None)
    return next((each for each in options if same_name(each.name, wanted.name)), None)


class PreparedRoll:
    """The roll that one roller would make now, or why it cannot be made. It changes nothing."""

    def __init__(
        self,
        records: Records,
        draft: Draft,
        record: SheetRecord | None,
        asked: Asked | None = None,
        trying: Mapping[str, Option] | None = None,
    ) -> None:
        self._records, self.draft, self.record, self.asked = records, draft, record, asked
        self.kind, self.binding = draft.kind, binding_for(draft.kind) if record or asked else None
        self.from_sheet = bool(record) and not draft.by_hand
        self.sheet = as_sheet(record) if record and self.from_sheet else NO_SHEET
        self.roller_key = NO_SHEET_KEY
        if record and self.from_sheet:
            self.roller_key = GROUP_KEY if draft.group else record["id"]
        table = asked.settings if asked else records.settings(game_of(self.kind))
        self.settings = {**table, **draft.link.reading}
        self.picks = self._picks()
        self.chosen = dict(trying) if trying is not None else self._choose()

        self.form = (
            draft.form.with_required_choices() if self.from_sheet and not asked else draft.form
        )
        own = self.form._replace(texts=self.form.texts | draft.inputs_of(self.roller_key).texts)
        self.typed, self.target_ids = target_fields(records, own)
        if asked:
            fields, self.target_ids = (
                as_asked(self.kind, asked, self.typed),
                asked.step["target_ids"],
            )
        else:
            fields = with_settings(self.kind, self.typed, self.settings)
        self.filled = self._fill(RollContext(self.sheet, self.chosen, fields, self.settings))
        gms = asked.step["fields"] if asked else {}
        fields |= {name: text for name, text in self.filled.fields.items() if not gms.get(name)}
        for name, amount in self.filled.adds.items():
            if amount and (typed := whole_number(fields.get(name, "0"))) is not None:
                fields[name] = str(typed + amount)
        self.conditions = bearing_on(self.kind, self._borne())
        self.term_names = {**self.filled.names, **self._condition_names(fields)}
        self._unaffected, fields = fields, with_conditions(self.kind, fields, self.conditions)
        self.fields = {name: text for name, text in fields.items() if text}
        self.roll, self.problems = check_each(self.kind, self.fields)

    @property
    def context(self) -> RollContext:
        sheet = as_sheet(self.record) if self.record else NO_SHEET
        fields = self.roll.texts if self.roll else self.fields
        return RollContext(sheet, self.chosen, fields, self.settings)

    @property
    def before_conditions(self) -> dict[str, str]:
        """The GM's fields that a condition has added to, such as Advantage, as they were given."""
        shared = {field.name for field in self.kind.fields if field.giver != "roller"}
        added_to = (name for each in self.conditions for name in each["fields"] if name in shared)
        return {name: self._unaffected.get(name, "") for name in added_to}

    @property
    def what(self) -> str:
        allowed = {key: [option.name] for key, option in self.chosen.items()}
        return phrase(self.kind, allowed, self.roll.name if self.roll else "")

    @property
    def address(self) -> str:
        """Its plain link, less the settings that came from the table."""
        tables = self.settings.keys() - self.draft.link.reading.keys()
        link = write_plain(self.kind.id, {k: v for k, v in self.fields.items() if k not in tables})
        return link if len(link) < MAX_LINK - len("odds/") else self.kind.id

    @property
    def presumed(self) -> Mapping[str, str]:
        """What a whole sheet tells of a result that is said aloud."""
        return (
            self.roll.presumed()
            if self.roll and self.from_sheet and not self.to_remember() and not self.blanks
            else {}
        )

    @property
    def unnamed(self) -> Pick | None:
        return next((pick for pick in self.picks if self.chosen.get(pick.key) == UNNAMED), None)

    @property
    def lost_picks(self) -> list[str]:
        """The names of rows that were picked and are no longer on the sheet."""
        wanted = self.draft.inputs_of(self.roller_key).picks
        return [
            option.name
            for key, option in wanted.items()
            if key not in self.chosen or not _find([self.chosen[key]], option)
        ]

    def allowed(self, pick: Pick) -> list[Option]:
        names = self.asked.step["allowed"].get(pick.key, ()) if self.asked else ()
        return [_find(pick.options, Option(name)) or Option(name) for name in names]

    def takes_any_name(self, pick: Pick) -> bool:
        return pick.others is not None and not self._is_narrowed(pick)

    def options(self, pick: Pick) -> list[Option]:
        others = () if self._is_narrowed(pick) else pick.options
        return [*dict.fromkeys([*self.allowed(pick), *others])]

    def trying(self, key: str, option: Option) -> "PreparedRoll":
        return PreparedRoll(
            self._records, self.draft, self.record, self.asked, self.chosen | {key: option}
        )

    def to_remember(self, unique: str = "") -> Mapping[str, str]:
        """What a sheet that knows only some numbers could learn from this roll."""
        if not (self.roll and self.binding and self.sheet.partial and not self.draft.by_hand):
            return {}
        own = check_each(self.kind, self._unaffected)[0] or self.roll  # a condition will pass
        return self.binding.remember(self.context._replace(fields=own.texts), unique)

    @property
    def teaches_its_sheet(self) -> bool:
        """A result may be said with no numbers given. A player's sheet learns only from them."""
        if not (self.record and self.to_remember()):
            return False
        return not (self.blanks or is_a_players_own(self._records, self.record["id"]))

    @cached_property
    def learnt(self) -> set[str]:
        """The fields that are typed for this roll, and that its sheet will give from then on."""
        if not (self.record and self.teaches_its_sheet):
            return set()
        numbers = self.to_remember()
        record = self.record | {"values": {**self.record["values"], **numbers}}
        then = PreparedRoll(self._records, self.draft, record, self.asked).filled

        def is_remembered(name: str) -> bool:
            without = self.draft.without_texts(self.roller_key, [name])
            untyped = PreparedRoll(self._records, without, self.record, self.asked)
            return untyped.to_remember() != numbers

        return {*then.fields, *filter(is_remembered, then.adds)} - self.filled.fields.keys()

    @property
    def blanks(self) -> list[Field[Any]]:
        """The roller's numbers that their sheet lacks, and that nobody has given for this roll."""
        has_no_numbers = not (self.sheet.creature or self.filled.fields or self.filled.adds)
        if not (self.record and self.from_sheet and (has_no_numbers or self.to_remember())):
            return []
        # What is typed for a group is for all of them, so it is nobody's own number.
        given = {} if self.draft.group else self.draft.inputs_of(self.roller_key).texts
        return [
            field
            for field in self.kind.fields
            if isinstance(field, Number | DieSize) and field.giver == "roller"
            if not (
                field.rare or field.once or field.counts_rolls or field.name in self.filled.fields
            )
            # Choosing no die is an answer, but an empty box is not.
            if field.name not in given
            or (isinstance(field, Number) and not given[field.name].strip())
        ]

    def _borne(self) -> Sequence[Condition]:
        if self.asked and self.asked.conditions is not None:
            return self.asked.conditions
        if not self.from_sheet:
            return ()  # numbers that are typed by hand are the whole of it
        return borne_by(self._records, self.record) if self.record else ()

    def _condition_names(self, own: Mapping[str, str]) -> dict[str, str]:
        """What each term of the sum that they add to is called."""
        return {
            field.name: listed([*["Bonus"] * bool(whole_number(own.get(field.name, ""))), *names])[
                :MAX_NAME
            ]
            for field in self.kind.fields
            if (names := [each["name"] for each in self.conditions if field.name in each["fields"]])
        }

    def _is_narrowed(self, pick: Pick) -> bool:
        return bool(self.asked and not self.asked.proposing and self.allowed(pick))

    def _picks(self) -> list[Pick]:
        if not self.binding or self.draft.by_hand:
            return []
        picks = self.binding.picks(self.sheet, self.settings)
        return [pick for pick in picks if self.from_sheet or self.allowed(pick)]

    def _choose(self) -> dict[str, Option]:
        self.chosen, undecided = {}, []
        for pick in self.picks:
            options, wanted = (
                self.options(pick),
                self.draft.inputs_of(self.roller_key).picks.get(pick.key),
            )
            if wanted == UNNAMED and not options:  # with nothing to tell it from, it needs no name
                continue
            if wanted and (found := _find(options, wanted)):
                self.chosen[pick.key] = found
            elif wanted == UNNAMED or (wanted and not wanted.row and self.takes_any_name(pick)):
                self.chosen[pick.key] = wanted or UNNAMED
            elif not (pick.guessed or self.allowed(pick)):
                self.chosen[pick.key] = UNNAMED
            elif candidates := self.allowed(pick) or options:
                self.chosen[pick.key] = next((o for o in candidates if o.hint), candidates[0])
                undecided.append(pick)
        for pick in undecided:
            if self.from_sheet and len(self.allowed(pick)) > 1:
                strengths = {
                    o: _strength(self.trying(pick.key, o).roll) for o in self.allowed(pick)
                }
                self.chosen[pick.key] = max(strengths, key=strengths.__getitem__)
        return self.chosen

    def _fill(self, setup: RollContext) -> SheetNumbers:
        if self.binding and self.record and self.draft.by_hand:
            # A count of rolls is the sheet's to keep, whoever gave the other numbers.
            counts = {field.name for field in self.kind.fields if field.counts_rolls}
            fields = self.binding.fill(setup._replace(sheet=as_sheet(self.record))).fields
            return SheetNumbers({name: text for name, text in fields.items() if name in counts})
        return self.binding.fill(setup) if self.binding else SheetNumbers()


def prepare_rolls(
    records: Records, draft: Draft, rollers: Sequence[SheetRecord]
) -> list[PreparedRoll]:
    return [PreparedRoll(records, draft, each) for each in rollers] or [
        PreparedRoll(records, draft, None)
    ]
