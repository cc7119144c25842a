"""Rolls that were made outside the fight's screen: pasted, from the log, or at a live table."""

from collections.abc import Container, Mapping

from rules.binding import Option, RollContext
from rules.catalog import KINDS
from rules.fighting import Move, Side
from rules.targets import split_targets
from rules.wording import same_name
from ui.state.fights.asking import Blow, ask_answered_by, blow_at
from ui.state.fights.attacks import demand_resistance, resolve_ask, resolve_attack
from ui.state.fights.harm import set_by_hand
from ui.state.fights.reading import Battle, Participant
from ui.state.fights.scene import Scene, step
from ui.state.fights.story import has_taken
from ui.state.formats.checks import throw_of
from ui.state.formats.fight_records import Loose
from ui.state.formats.records import Player, RollRecord, Source, no_origin
from ui.state.formats.untrusted import Refused
from ui.state.games import binding_for
from ui.state.log.actions import write_to_log
from ui.state.rolling.throwing import NewRoll


def roller_in(battle: Battle, player: Player) -> Participant | None:
    """By id, or by a name that only one combatant has."""
    everyone = battle.everyone()
    same = [each for each in everyone if each.player["id"] == player["id"]]
    same = same or [each for each in everyone if same_name(each.name, player["name"])]
    return same[0] if len(same) == 1 else None


def ask_for(battle: Battle, roll: RollRecord) -> str:
    """The ask that its call names or, for a roll that nobody called for, its roller's first."""
    alike = {key: ask for key, ask in battle.asks().items() if ask["kind"] == roll["kind"]}
    if (named := ask_answered_by(roll)) is not None:
        return named if named in alike else ""
    roller = roller_in(battle, roll["player"])
    return next((k for k, ask in alike.items() if roller and ask["victim"] == roller.id), "")


def move_for(roller: Participant | None, roll: RollRecord) -> Move | None:
    own = [m for m in (roller.moves if roller else ()) if m.kind.id == roll["kind"]]
    named = (move for move in own if move.name in roll["picks"].values())
    return next((move for move in (*named, *own) if not move.resisted), None)


def fits(battle: Battle, roll: RollRecord) -> bool:
    """Whether the fight has a use for the roll."""
    if has_taken(battle.records, battle.fight["id"], roll["id"]):
        return False
    attacks = not roll["call"] and move_for(roller_in(battle, roll["player"]), roll)
    return bool(attacks or ask_for(battle, roll))


def could_be_by(battle: Battle, roll: RollRecord) -> list[Participant]:
    """Those in the party who would have a use for a roll whose roller is not in the fight."""
    party = () if roller_in(battle, roll["player"]) else battle.standing(Side.PARTY)
    return [each for each in party if fits(battle, {**roll, "player": each.player})]


def _named_victims(scene: Scene, roller: Participant, roll: RollRecord) -> list[str]:
    field = KINDS[roll["kind"]].target_field
    names = [name for name, _ in split_targets(roll["fields"].get(field.name, ""))] if field else []
    others = scene.standing(roller.side.other)
    return [each.id for each in others if any(same_name(each.name, name) for name in names)]


def _cost(roller: Participant, roll: RollRecord) -> dict[str, int]:
    picks = {key: Option(name) for key, name in roll["picks"].items()}
    setup = RollContext(roller.sheet, picks, roll["fields"], {})
    return dict(binding_for(KINDS[roll["kind"]]).costs(setup, throw_of(roll).conclude().facts))


def _reaction_taken(scene: Scene, attacker: str, victim: str) -> str:
    """An attack on one who left an opening takes it, unless the attacker has a turn to spend."""
    who = scene.get(attacker)
    if scene.acts_in(scene.phase, who) and not who.data["acted"]:
        return ""
    openings = scene.openings().items()
    return next((k for k, o in openings if (o["attacker"], o["victim"]) == (attacker, victim)), "")


def _unpaid(roll: RollRecord) -> NewRoll:
    return {"roll": roll, "origin": no_origin()}


def _strike(scene: Scene, blow: Blow, roll: RollRecord) -> None:
    if not (move := move_for(scene.get(blow["attacker"]), roll)):
        raise Refused(f"{scene.name(blow['attacker'])} cannot attack now.")
    opening = _reaction_taken(scene, blow["attacker"], blow["victim"])
    # A ruling that was made on the roll holds for whoever it turns out to be against.
    rulings = dict(zip([blow["victim"]], roll["rulings"].values(), strict=False))
    aimed = blow | {"move": move.key, "opening": opening}
    resolve_attack(scene, aimed, move, _unpaid({**roll, "rulings": rulings}))


def take_roll(scene: Scene, roll: RollRecord, victim: str = "", charge: bool = False) -> None:
    """With `charge`, its cost goes on this device's copy of the roller's sheet."""
    if roll["id"] in scene.rolls or not fits(scene, roll):
        return
    ask_id = ask_for(scene, roll)
    roller = scene.get(scene.fight["asks"][ask_id]["victim"]) if ask_id else None
    if not (roller := roller or roller_in(scene, roll["player"])):
        return
    if charge:
        scene.add_to_vitals(roller.id, _cost(roller, roll))
    if ask_id:
        resolve_ask(scene, ask_id, _unpaid(roll))
        return
    victims = [victim] if scene.is_standing(victim) else _named_victims(scene, roller, roll)
    if len(victims) == 1 and not scene.lacks_guard(victims[0]):
        _strike(scene, blow_at(roller.id, victims[0]), roll)
        return
    # Its aims keep whom it was meant for, until the GM gives their number or picks among them.
    loose: Loose = {
        "order": scene.new_order(),
        "attacker": roller.id,
        "roll": {**roll, "aims": victims},
    }
    scene.fight["loose"][scene.new_id()] = loose
    scene.label, scene.rolls[roll["id"]] = f"{roller.name}’s roll", ""
    write_to_log(scene.change, [_unpaid(roll)])


def take_threat(
    scene: Scene, who: Participant, key: str, damage: str, foes: Container[str]
) -> None:
    """Each victim then owes a roll, which is the GM's to make."""
    move = next((m for m in who.moves if m.key == key and m.resisted and m.target), None)
    victims = [each for each in scene.standing(who.side.other) if each.id in foes]
    if not (move and victims):
        return
    for victim in victims:
        demand_resistance(scene, blow_at(who.id, victim.id, key, damage=damage), move)
    scene.editing(who.id)["acted"] = True
    scene.label = f"{who.name}’s {move.name}"


def _hear_vitals(scene: Scene, who: Participant, told: Mapping[str, int]) -> None:
    """Numbers that the GM lacks are taken, and any that differ are the GM's to decide on."""
    unknown = {k: n for k, n in told.items() if k in who.vitals and who.vitals[k].now is None}
    set_by_hand(scene, who.id, unknown)
    scene.editing(who.id)["told"] = {k: n for k, n in told.items() if k in who.vitals}


@step
def hear_rolls(scene: Scene, rolls: list[RollRecord], vitals: dict[str, dict[str, int]]) -> None:
    """For rolls that came by link. `vitals` are the rollers' own, by their ids."""
    for roll in rolls:
        take_roll(scene, {**roll, "source": Source.SHARED, "rulings": {}}, charge=True)
        who = roller_in(scene, roll["player"])
        if who and who.side == Side.PARTY and roll["player"]["id"] in vitals:
            _hear_vitals(scene, who, vitals[roll["player"]["id"]])


@step
def use_roll(scene: Scene, roll: RollRecord) -> None:
    """For one in this device's log, whose cost has been paid."""
    take_roll(scene, roll)


@step
def aim_roll(scene: Scene, loose_id: str, victim: str, target: str) -> None:
    if not (loose := scene.fight["loose"].pop(loose_id, None)):
        raise Refused("That roll has been settled already.")
    _strike(scene, blow_at(loose["attacker"], victim, target=target), loose["roll"])
