"""What opening a roll's link does to that kind's draft."""

from collections.abc import Sequence

from rules.catalog import game_of
from rules.errors import RollError
from rules.kind import Kind, read_fields
from ui.state.formats.ids import random_id
from ui.state.formats.untrusted import Refused
from ui.state.rolling.draft import NO_SHEET_KEY, Draft, FromLink, RollerInputs
from ui.state.rolling.drafts import TRAY, draft_of, keep_draft, turn_to_kind, usual_roller
from ui.state.rolling.form import Form, check_each
from ui.state.rolling.prepared import PreparedRoll
from ui.state.storage.preferences import Preferences
from ui.state.storage.records import Records

Given = Sequence[tuple[str, str]]


def _linked(preferences: Preferences, records: Records, kind: Kind, given: Given) -> Draft:
    game, whole = game_of(kind), Form.of(kind, given)
    own = {f.name for f in kind.fields if f.giver == "roller" and not f.once}
    numbers = {name: text for name, text in whole.texts.items() if name in own}
    table, reading = records.settings(game), {}
    for setting in game.settings:
        if (text := whole.texts.get(setting.name)) not in (
            None,
            table.get(setting.name, setting.first),
        ):
            reading[setting.name] = text
    link = FromLink(random_id(), reading, tuple(name.strip().lower() for name, _ in given))
    form = whole.without([*own, *(setting.name for setting in game.settings)])
    draft = Draft(form, draft_of(preferences, kind).inputs, link)
    typed_out = draft.with_inputs(NO_SHEET_KEY, RollerInputs(numbers, {}))
    sheet = usual_roller(preferences, records, game)
    if sheet is None:
        return typed_out
    if not numbers:
        return draft.with_inputs(sheet["id"], RollerInputs({}, draft.inputs_of(sheet["id"]).picks))
    sheets, (links, _) = (
        PreparedRoll(records, draft, sheet).roll,
        check_each(kind, numbers | form.texts),
    )
    if sheets and links and all(sheets.texts.get(n) == links.texts.get(n) for n in own):
        return draft
    return typed_out._replace(by_hand=True)


def open_roll_link(
    preferences: Preferences, records: Records, kind: Kind, given: Given, visit: str
) -> None:
    """Fills the draft from a link. `visit` is set if the user came Back to it or reloaded."""
    try:
        read_fields(kind.fields, [(name, "") for name, _ in given])
    except RollError as error:
        raise Refused(f"This link cannot be rolled as it is. {error}") from None
    draft = draft_of(preferences, kind)
    if visit and visit == draft.link.visit:
        pass
    elif not given:
        draft = draft.without_options()._replace(link=FromLink(draft.link.visit or random_id(), {}))
    elif visit:
        # An earlier set-up, whose options may have been spent since.
        draft = _linked(preferences, records, kind, given).without_options()
    else:
        draft = _linked(preferences, records, kind, given)
        preferences.set(TRAY, [])
    keep_draft(preferences, draft)
    turn_to_kind(preferences, kind)
