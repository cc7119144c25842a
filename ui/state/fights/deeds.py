"""Whatever is done in a fight besides attacking: damage, healing, conditions, and any roll."""

from collections.abc import Sequence

from rules.catalog import KINDS
from rules.damage import fixed_damage
from rules.wording import listed
from ui.state.calls.wording import step_name
from ui.state.commands import Act, AskForRoll
from ui.state.fights.editor import FightEditor
from ui.state.fights.harm import apply_deed
from ui.state.fights.participants import Participant
from ui.state.fights.waiting import add_request_with_deed, add_waiting_deed
from ui.state.formats.change_records import Deed, check_deed
from ui.state.formats.checks import check_effects
from ui.state.formats.events import Affected
from ui.state.formats.request_records import Purpose
from ui.state.formats.untrusted import require
from ui.state.sheets.wording import deed_text


def check_ready(game_id: str, deed: Deed) -> None:
    """Refuses a deed that cannot be applied as it stands."""
    check_deed(deed)
    for amount in filter(None, (deed["harm"], deed["heal"])):
        require(fixed_damage(amount) is not None, "Give the amount as a whole number, or as dice.")
    require(not (deed["harm"] and deed["heal"]), "Deal damage or heal, but not both at once.")
    for condition in deed["conditions"]:
        require(condition["name"].strip(), "Name the condition.")
        check_effects(game_id, condition)


def offer_deed(
    fight: FightEditor, actor: Participant, targets: Sequence[str], deed: Deed, rolled_in: int = 0
) -> None:
    """A player's action, which takes their turn and then waits for the GM."""
    check_ready(fight.game.id, deed)
    require(deed_text(deed), "Give an amount, or name a condition.")
    standing = [key for key in dict.fromkeys(targets) if fight.is_standing(key)]
    require(standing, "Choose whom it is done to.")
    has_a_turn = fight.has_a_turn(actor, rolled_in)
    for key in standing:
        add_waiting_deed(fight, actor.id, key, deed)["follows"]["extra"] = not has_a_turn
    if has_a_turn:
        fight.editing(actor.id)["acted"] = True
    fight.label = f"{actor.name}: {deed_text(deed)}"


def do_at_once(fight: FightEditor, command: Act) -> None:
    """The GM's own. It is refused whole if any target lacks its choice of body part."""
    deed, actor = command.deed, fight.find(command.actor)
    cause = f"From {actor.seen_as}" if actor and not fight.is_unseen else "In a fight"
    if actor:  # first, so that a condition of their own does not count the turn that it took
        fight.editing(actor.id)["acted"] = True
    if actor and actor.is_screened:
        deed = deed | {"dice": []}
    for key in dict.fromkeys(command.targets):
        toll, _ = apply_deed(fight, key, deed, command.parts.get(key, ""), fight.new_id(), cause)
        fight.note(
            Affected(
                kind="affected",
                request="",
                roll="",
                actor=command.actor,
                ability=command.ability,
                target=key,
                deed=deed,
                cause="",
                secret_cause=False,
                toll=toll,
            )
        )
    fight.label = f"{listed(list(map(fight.name, command.targets)))}: {deed_text(deed)}"


def ask_for_roll(fight: FightEditor, command: AskForRoll) -> None:
    check_ready(fight.game.id, command.deed)
    rollers = [fight.get(key) for key in command.rollers if fight.is_standing(key)]
    require(rollers, "Choose who rolls.")
    needs_a_target = KINDS[command.step["kind"]].target_field and not command.step["target_ids"]
    require(not needs_a_target, "Give the number that they roll against.")
    for who in rollers:
        step = command.step | {"roller": who.player}
        request = add_request_with_deed(fight, step, Purpose.CHECK, who.id, command.deed)
        request["follows"]["move"] = step_name(command.step)
        # A foe's die and its outcome would together hint at a secret target.
        request["follows"]["screened"] |= step["secret"]
    fight.label = f"Asked {listed([who.name for who in rollers])} for {step_name(command.step)}"
