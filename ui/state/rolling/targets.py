"""Turns a form's typed and ticked targets into a roll's field, and back."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rules.catalog import KINDS, game_of
from rules.errors import RollError
from rules.kind import Kind
from rules.targets import Target, join_targets, split_targets
from rules.wording import same_name
from ui.state.formats.fight_records import Combatant, Stage
from ui.state.formats.records import FIRST_TARGET, SheetRecord, Step
from ui.state.games import binding_for
from ui.state.rolling.form import Form, TargetRow, TickedTarget, tick_of
from ui.state.sheets.reading import as_sheet, sheet_names, sheets_named_in
from ui.state.storage.collections import FIGHTS, SHEETS, TABLES
from ui.state.storage.records import Records

_MOST_LOOKED_AT = 20


class Offered(NamedTuple):
    tick: TickedTarget
    target: Target
    sheet: SheetRecord


class TargetFields(NamedTuple):
    """A form's fields, with the id of each target in them."""

    fields: dict[str, str]
    target_ids: list[str]


def _offers(
    kind: Kind, sheet: SheetRecord, texts: Mapping[str, str], settings: Mapping[str, str]
) -> list[Offered]:
    offers = binding_for(kind).offers(as_sheet(sheet), texts, settings)
    return [Offered(TickedTarget(sheet["id"], offer.row), offer.target, sheet) for offer in offers]


def _offers_of_all(
    records: Records, kind: Kind, texts: Mapping[str, str], settings: Mapping[str, str]
) -> Iterator[Offered]:
    keys = sheet_names(records, game_of(kind).id) if kind.target_field else {}
    sheets = filter(None, (records.get(SHEETS, key) for key in keys))
    return (offer for sheet in sheets for offer in _offers(kind, sheet, texts, settings))


def _every_offer(
    records: Records, kind: Kind, texts: Mapping[str, str], settings: Mapping[str, str]
) -> tuple[Offered, ...]:
    return tuple(_offers_of_all(records, kind, texts, settings))


def _has_an_offer(
    records: Records, kind: Kind, texts: Mapping[str, str], settings: Mapping[str, str]
) -> bool:
    """Past a few sheets, there is taken to be one, since looking would mean reading them all."""
    is_many = kind.target_field and len(sheet_names(records, game_of(kind).id)) > _MOST_LOOKED_AT
    return bool(is_many or next(_offers_of_all(records, kind, texts, settings), None))


def _is_in_a_tables_fight(records: Records) -> bool:
    return any(table["open_on"] and table["view"]["fights"] for table in records.all(TABLES))


def _has_foes_instead(records: Records, kind: Kind) -> bool:
    """In a table's fight the foes are offered, and their numbers stay with the GM."""
    return bool(kind.damage_label) and records.derived(TABLES, _is_in_a_tables_fight)


def offered(records: Records, kind: Kind, texts: Mapping[str, str]) -> Sequence[Offered]:
    if _has_foes_instead(records, kind):
        return ()
    settings = records.settings(game_of(kind))
    return records.derived(SHEETS, _every_offer, kind, dict(texts), settings)


def may_offer(records: Records, kind: Kind, texts: Mapping[str, str]) -> bool:
    settings = records.settings(game_of(kind))
    return not _has_foes_instead(records, kind) and records.derived(
        SHEETS, _has_an_offer, kind, dict(texts), settings
    )


def ticked(records: Records, form: Form) -> list[Offered]:
    return [
        offer
        for tick in form.ticks
        if (sheet := records.get(SHEETS, tick.sheet))
        for offer in _offers(form.kind, sheet, form.texts, records.settings(game_of(form.kind)))
        if offer.tick.row == tick.row or (not tick.row and offer.target.name == tick.name)
    ]


def toggled(records: Records, form: Form, tick: TickedTarget) -> Form:
    """The first tick takes the place of a number that has no name, which was a guess."""
    ticks = [offer.tick for offer in ticked(records, form)]
    if tick in ticks:
        return form._replace(ticks=tuple(other for other in ticks if other != tick))
    if not ticks:
        form = form._replace(rows=tuple(row for row in form.rows if row.name) or (TargetRow(),))
    return form.with_ticks([*ticks, tick])


def _typed(row: TargetRow) -> dict[str, tuple[str, str]]:
    """One box may hold several numbers, as in "9, 12", and each needs an id."""
    whole = [(row.name.strip(), row.number.strip())] if row.number.strip() else []
    pairs = split_targets(join_targets(whole)) or whole
    return {f"{row.id}.{place}" if place else row.id: pair for place, pair in enumerate(pairs)}


def _disguises(records: Records) -> dict[str, str]:
    """By sheet, what a target is called whose own name might give a foe away. It may be nothing."""

    def combatants(*stages: Stage) -> list[Combatant]:
        glances = records.glances(FIGHTS).items()
        fights = records.each(FIGHTS, (key for key, e in glances if e and e[2] in stages))
        return [each for fight in fights for each in fight["combatants"].values()]

    # A call may be prepared now and sent in any of these, so it tells neither of its names.
    names = {e["sheet"]: "" for e in combatants(Stage.PREPARED) if e["hidden"] or e["alias"]}
    fighting = combatants(Stage.INITIATIVE, Stage.RUNNING)
    names |= {each["sheet"]: "" if each["hidden"] else each["alias"] for each in fighting}
    in_the_open = {each["sheet"] for each in fighting if not (each["hidden"] or each["alias"])}
    return {key: name for key, name in names.items() if key not in in_the_open}


def in_disguise(records: Records, step: Step) -> dict[str, str]:
    """A prepared step's fields, with each ticked foe under the name that it goes by today."""
    field = KINDS[step["kind"]].target_field
    ticks = [tick_of(target_id) for target_id in step["target_ids"]]
    disguises = records.derived(FIGHTS, _disguises) if any(ticks) else {}
    if not (field and any(tick and tick.sheet in disguises for tick in ticks)):
        return step["fields"]
    targets = zip(ticks, split_targets(step["fields"].get(field.name, "")), strict=False)
    renamed = [
        (disguises.get(tick.sheet, name) if tick else name, n) for tick, (name, n) in targets
    ]
    return step["fields"] | {field.name: join_targets(renamed)}


def target_fields(records: Records, form: Form) -> TargetFields:
    """A form's fields, with its typed and ticked targets joined into one."""
    texts, target_ids = dict(form.texts), {}
    if target := form.kind.target_field:
        target_ids = {
            target_id: pair for row in form.rows for target_id, pair in _typed(row).items()
        }
        for offer in ticked(records, form):
            name = records.derived(FIGHTS, _disguises).get(offer.sheet["id"], offer.target.name)
            target_ids[offer.tick.target_id] = name, str(offer.target.value)
        texts[target.name] = join_targets(target_ids.values())
    fields = {f.name: texts[f.name] for f in form.kind.fields if texts.get(f.name, "").strip()}
    in_parts = target and any(part in fields for part in target.parts)
    return TargetFields(fields, list(target_ids) or [FIRST_TARGET] * bool(in_parts))


def row_problem(kind: Kind, row: TargetRow) -> str:
    try:
        if kind.target_field and row.number.strip():
            kind.target_field.parse(join_targets([(row.name.strip(), row.number.strip())]))
    except RollError as error:
        return error.problem
    return ""


def tick_behind(
    records: Records, kind: Kind, fields: Mapping[str, str], target_id: str, name: str
) -> TickedTarget | None:
    """The sheet that a target stands for: by its id, or by a name that only one sheet offers."""
    if tick := tick_of(target_id):
        return tick
    if not (name and kind.target_field) or _has_foes_instead(records, kind):
        return None
    game = game_of(kind)
    sheets, settings = sheets_named_in(records, game.id, name), records.settings(game)
    offers = (offer for sheet in sheets for offer in _offers(kind, sheet, fields, settings))
    named = [each for each in offers if same_name(each.target.name, name)]
    return named[0].tick if len(named) == 1 else None


def form_of(
    records: Records,
    kind: Kind,
    fields: Mapping[str, str],
    target_ids: Sequence[str],
    by_name: bool = False,
    as_it_was: bool = False,
) -> Form:
    """The GM's side of a roll. A target from a sheet follows that sheet, unless `as_it_was`."""
    gms = {field.name for field in kind.fields if field.giver != "roller"}
    gms -= {setting.name for setting in game_of(kind).settings}
    form = Form.of(kind, [pair for pair in fields.items() if pair[0] in gms])
    rows, ticks = [], []
    for row, target_id in zip(form.rows, target_ids, strict=False):
        tick = tick_behind(records, kind, fields, target_id, row.name if by_name else "")
        offers = (each for each in offered(records, kind, fields) if each.tick == tick)
        if tick and any(not as_it_was or str(each.target.value) == row.number for each in offers):
            ticks.append(tick)
        else:
            rows.append(row._replace(id=target_id))
    return (
        form._replace(rows=tuple(rows) or (TargetRow(),), ticks=tuple(ticks))
        if target_ids
        else form
    )
