"""Whatever is done in a fight besides attacking: harm, healing, conditions, and any roll."""

from collections.abc import Sequence

from rules.catalog import KINDS
from rules.damage import fixed_damage
from ui.state.calls.wording import step_name
from ui.state.commands import Act, AskForRoll
from ui.state.fights.editor import FightEditor
from ui.state.fights.harm import deal_damage, ready_amount
from ui.state.fights.wording import deed_text
from ui.state.formats.checks import require
from ui.state.formats.fight_records import Deed, check_deed
from ui.state.formats.records import Step, nobody
from ui.state.formats.request_records import Hit, Purpose, Request, State
from ui.state.requests import new_request


def _check(deed: Deed) -> None:
    check_deed(deed)
    for amount in filter(None, (deed["harm"], deed["heal"])):
        require(fixed_damage(amount) is not None, "Give the amount as a whole number, or as dice.")
    require(not (deed["harm"] and deed["heal"]), "Harm or heal, but not both at once.")
    require(all(each["name"].strip() for each in deed["conditions"]), "Name the condition.")


def _add(fight: FightEditor, step: Step, purpose: Purpose, target: str, deed: Deed) -> Request:
    request = new_request(step | {"id": f"{fight.id}.{fight.new_id()}"}, purpose)
    request["follows"].update({"target": target, "damage": deed["harm"], "heal": deed["heal"]})
    request["follows"]["conditions"] = deed["conditions"]
    return fight.add_request(request)


def offer_deed(fight: FightEditor, actor: str, targets: Sequence[str], deed: Deed) -> list[Request]:
    """It waits on each target as a hit does."""
    _check(deed)
    require(deed_text(deed), "Give an amount, or name a condition.")
    no_roll = Step(
        id="", kind="", fields={}, allowed={}, roller=nobody(), secret=False, target_ids=[]
    )
    waiting = [
        _add(fight, no_roll, Purpose.DEED, key, deed)
        for key in dict.fromkeys(targets)
        if fight.is_standing(key)
    ]
    require(waiting, "Choose whom it is done to.")
    for request in waiting:
        request["state"] = State.ANSWERED
        request["follows"].update({"attacker": actor, "hit": Hit.WAITING})
    fight.label = deed_text(deed)
    return waiting


def do_at_once(fight: FightEditor, command: Act) -> None:
    """Only what needs a body part, or a choice of what heals, is left waiting."""
    for request in offer_deed(fight, "", command.targets, command.deed):
        if (amount := ready_amount(fight, request)) is not None:
            deal_damage(fight, request["id"], amount)


def ask_for_roll(fight: FightEditor, command: AskForRoll) -> None:
    _check(command.deed)
    rollers = [fight.get(key) for key in command.rollers if fight.is_standing(key)]
    require(rollers, "Choose who rolls.")
    needs_a_target = KINDS[command.step["kind"]].target_field and not command.step["target_ids"]
    require(not needs_a_target, "Give the number that they roll against.")
    for who in rollers:
        request = _add(
            fight, command.step | {"roller": who.player}, Purpose.CHECK, who.id, command.deed
        )
        request["follows"]["move"] = step_name(command.step)
    fight.label = f"Asked for {step_name(command.step)}"
