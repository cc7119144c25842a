"""Changes to a sheet's vitals that come from outside a fight's screen."""

from rules.fighting import Side
from ui.state.commands import ChangeVitals
from ui.state.fights.editor import FightEditor
from ui.state.fights.harm import harm_or_heal, set_by_hand
from ui.state.fights.participants import Participant
from ui.state.fights.reading import FightReader, fight_under_way
from ui.state.formats.records import Player, SheetRecord
from ui.state.formats.shared import VitalsReport
from ui.state.formats.untrusted import Refused
from ui.state.open_table import is_a_players_own
from ui.state.sheets.reading import as_sheet, tracked_vitals
from ui.state.sheets.vitals import How, adjust_vitals, amounts_for, difference
from ui.state.storage.actions import Change
from ui.state.storage.collections import SHEETS
from ui.state.storage.records import Records


def fighting_as(records: Records, sheet: SheetRecord) -> tuple[str, Participant] | None:
    """A character's fight and combatant, while they are in one on this device."""
    record = None if sheet["creature"] else fight_under_way(records, sheet["game"])
    everyone = FightReader(records, record).everyone() if record else []
    return next(
        ((record["id"], who) for who in everyone if record and who.data["sheet"] == sheet["id"]),
        None,
    )


def change_vitals(change: Change, command: ChangeVitals) -> None:
    """Harm and healing go through the character's fight, so that they count there as any other."""
    sheet_id, how, key, amount = command
    sheet = change.get(SHEETS, sheet_id)
    if how in (How.HARM, How.DIRECT_HARM, How.HEAL) and (
        found := fighting_as(change.records, sheet)
    ):
        with FightEditor(change, found[0]) as fight:
            harm_or_heal(fight, found[1].id, how, key, amount)
    else:
        known = tracked_vitals(sheet)
        amounts = amounts_for(sheet["game"], as_sheet(sheet), known, how, key, amount)
        for vital in (known[each] for each in amounts if known[each].now is None):
            raise Refused(f"{vital.label} has no number yet. Edit the sheet to give it one.")
        adjust_vitals(change, sheet_id, amounts)


def take_report(fight: FightEditor, player: Player, report: VitalsReport) -> None:
    """Compares the vitals in a player's link with the GM's.

    Those that the GM lacks are taken, and any that differ are kept for the GM to decide on.
    """
    who = fight.playing(player)
    if not who or who.side != Side.PARTY or is_a_players_own(fight.records, who.data["sheet"]):
        return  # a table keeps its copies in step by itself
    if who.stored and 0 < report["revision"] < who.stored["report"]["latest"]:
        return  # a newer link has been seen
    theirs = {key: n for key, n in report["vitals"].items() if key in who.vitals}
    set_by_hand(fight, who.id, {key: n for key, n in theirs.items() if who.vitals[key].now is None})
    known = fight.get(who.id).vitals
    apart = difference(theirs, {key: known[key].now or 0 for key in theirs if key in known})

    def keep(sheet: SheetRecord) -> None:
        latest = max(sheet["report"]["latest"], report["revision"])
        sheet["report"].update({"latest": latest, "differences": apart})

    if not who.has_own_vitals:
        fight.change.edit(SHEETS, who.data["sheet"], keep)
