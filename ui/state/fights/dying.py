"""The rolls that a dying combatant makes for their life."""

from ui.state.fights.asking import request_of
from ui.state.fights.editor import FightEditor
from ui.state.fights.participants import Participant
from ui.state.formats.request_records import Purpose, Request
from ui.state.sheets.changes import change_id
from ui.state.sheets.ledger import Ledger, in_order
from ui.state.storage.collections import REQUESTS


def ask_for_death_roll(fight: FightEditor, key: str, blow: str = "") -> None:
    """If the game has one for this combatant's state. `blow` is any damage that calls for it."""
    who = fight.get(key)
    if who.fallen or not (due := fight.rules.death_roll(who.fighter)):
        return
    ids = (each["change"]["id"] for each in reversed(in_order(who.bearer["changes"])))
    before = next((each for each in ids if each != change_id(blow)), "")
    own_id = fight.new_id() if blow else change_id(key, fight.record["round"])
    request = request_of(fight, own_id, Purpose.DEATH, due.kind, who, {})
    if (earlier := fight.request(request["id"])) and earlier["answer"]:
        return  # the GM has gone back a phase, and this Round's has been made
    fight.add_request(request)["follows"].update({"blow": blow, "dying_after": before})


def death_rolls_since(fight: FightEditor, hit: Request) -> list[Request]:
    """Those that its target has been asked for, the earliest first."""
    every = map(fight.request, fight.change.keys(REQUESTS, f"{fight.id}."))
    rolls = (each for each in filter(None, every) if each["purpose"] == Purpose.DEATH)
    own = (each for each in rolls if each["follows"]["target"] == hit["follows"]["target"])
    return sorted((e for e in own if e["order"] > hit["order"]), key=lambda each: each["order"])


def is_needless(fight: FightEditor, who: Participant, roll: Request, hit: Request) -> bool:
    """Whether they would not have faced this roll without the hit, which has been taken back."""
    if roll["follows"]["blow"] == hit["follows"]["blow"]:
        return True
    then = Ledger(fight.game.id, who.bearer, who.sheet).sheet_after(roll["follows"]["dying_after"])
    return then is not None and not fight.rules.death_roll(who.fighter._replace(sheet=then))
