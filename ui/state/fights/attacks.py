"""An attack from start to finish: the roll, its outcome, and what then waits for the GM."""

from typing import TypedDict

from rules.binding import RollContext
from rules.catalog import KINDS
from rules.consequences import Sort
from rules.fighting import DEAD, Move, Side
from rules.result import Facts
from rules.wording import sentence
from ui.state.calls.board import under_call
from ui.state.fights.asking import Blow, ask_of, attack_call, call_for, target_of
from ui.state.fights.harm import land, ready_amount
from ui.state.fights.reading import GUARD, THREAT
from ui.state.fights.rounds import open_with
from ui.state.fights.scene import Scene, step
from ui.state.fights.wording import hit_text
from ui.state.formats.checks import throw_of
from ui.state.formats.fight_records import Hit
from ui.state.formats.records import Call, LogEntry
from ui.state.formats.untrusted import Refused
from ui.state.games import binding_for
from ui.state.log.actions import log_as_judged
from ui.state.log.verdicts import following, succeeded, verdicts
from ui.state.rolling.throwing import NewRoll


class Strike(TypedDict):
    """A blow with the roll that was made for it here, if one was."""

    blow: Blow
    throws: list[NewRoll]


def _spend(scene: Scene, blow: Blow) -> Move | None:
    """A reaction is not the attacker's turn."""
    attacker, opening = scene.get(blow["attacker"]), scene.openings().get(blow["opening"])
    move, data = attacker.move(blow["move"]), scene.editing(attacker.id)
    if opening:
        del scene.fight["openings"][blow["opening"]]
        scene.say(f"{attacker.name}: {opening['what']}.")
        if marker := scene.rules.reaction_spent:
            data["marks"][marker.key] = ""
    elif blow["opening"]:
        raise Refused("That Reaction is no longer open.")
    else:
        data.update({"acted": True, "victim": blow["victim"], "holds_back": False})
        data["move"] = move.key if move else ""
    return move


def _judge(scene: Scene, roller: str, call: Call, thrown: NewRoll) -> tuple[LogEntry, Facts]:
    """Logs the roll as the fight judges it. Its cost is part of the step, and is undone with it."""
    rolled = thrown["roll"]
    entry = under_call(scene.records, call, {**rolled, "step": 0})
    entry["roll"].update({"player": scene.get(roller).player, "call": ""})
    log_as_judged(scene.change, {"roll": entry["roll"], "origin": thrown["origin"] | {"costs": {}}})
    scene.add_to_vitals(roller, thrown["origin"]["costs"])
    who, facts = scene.get(roller), throw_of(entry["roll"]).conclude().facts
    scene.editing(roller)["marks"] |= scene.rules.conditions_after(
        who.fighter, KINDS[rolled["kind"]], facts
    )
    for field in KINDS[rolled["kind"]].fields:
        if field.name in who.barred and field.name in rolled["fields"]:
            scene.say(f"{who.name} used {field.label}, which a marker forbids.")
    return entry, facts


def _add_hit(scene: Scene, attacker: str, victim: str, what: str, damage: str, outcome: str) -> str:
    hit: Hit = {**scene.new_prompt(attacker, victim, what), "damage": damage, "outcome": outcome}
    scene.fight["hits"][key := scene.new_id()] = hit
    scene.label = scene.label or hit_text(scene, hit)
    return key


def _offer_reactions(scene: Scene, blow: Blow, names: list[str]) -> None:
    for name in names:
        opening = scene.new_prompt(blow["victim"], blow["attacker"], name)
        scene.fight["openings"][scene.new_id()] = opening


def _conclude(scene: Scene, entry: LogEntry, line: str = "", hit_id: str = "") -> None:
    """A hit is told when its damage is settled, so that the story has it once."""
    if line:
        scene.say(line)
    scene.rolls[entry["roll"]["id"]] = line or sentence(
        hit_text(scene, scene.fight["hits"][hit_id])
    )


def resolve_attack(scene: Scene, blow: Blow, move: Move, thrown: NewRoll) -> None:
    attacker, victim = blow["attacker"], blow["victim"]
    entry, facts = _judge(scene, attacker, attack_call(scene, blow, move), thrown)
    _spend(scene, blow)
    if scene.lacks_guard(victim):
        given = target_of(scene, blow, move)
        scene.editing(victim)["wounds"][GUARD] = given
    verdict, after = verdicts(entry)[0], following(entry)
    outcome, hit = verdict.outcome, bool(verdict.success)
    if any(each.sort == Sort.FUMBLE for each in after):
        outcome += ", fumbled"
    if hit:
        damage = next((each.amount for each in after if each.sort == Sort.DAMAGE), "")
        plain = outcome == verdict.outcome and verdict.tone == "good"
        outcome = "" if plain else outcome  # "hits" says it
        _conclude(
            scene, entry, "", _add_hit(scene, attacker, victim, entry["what"], damage, outcome)
        )
    else:
        _conclude(scene, entry, f"{scene.name(attacker)} attacks {scene.name(victim)}: {outcome}.")
    names = scene.rules.reactions(scene.get(victim).fighter, entry["roll"]["fields"], facts, hit)
    _offer_reactions(scene, blow, list(names))


def demand_resistance(scene: Scene, blow: Blow, move: Move) -> str:
    """The id of the roll that the victim then owes."""
    ask, ask_id = ask_of(scene, blow, move), scene.new_id()
    scene.fight["asks"][ask_id] = {**ask, "order": scene.new_order()}
    return ask_id


def resolve_ask(scene: Scene, ask_id: str, thrown: NewRoll) -> None:
    ask = scene.fight["asks"][ask_id]
    attacker, victim, name = ask["attacker"], ask["victim"], scene.name(ask["victim"])
    entry, _ = _judge(scene, victim, call_for(scene, [ask_id]), thrown)
    del scene.fight["asks"][ask_id]
    outcome, after = verdicts(entry)[0].outcome, following(entry)
    notes = "".join(f" {sentence(each.text)}" for each in after)
    if attacker and not succeeded(entry):
        said = f"{entry['what']}: {sentence(outcome)}{notes}".removesuffix(".")
        _conclude(
            scene, entry, "", _add_hit(scene, attacker, victim, ask["what"], ask["damage"], said)
        )
        return
    against = attacker and f" against {scene.name(attacker)}’s {ask['what']}"
    _conclude(scene, entry, f"{name}: {entry['what']}{against}, {sentence(outcome)}{notes}")
    if scene.is_opening(ask):
        open_with(scene, Side.PARTY if succeeded(entry) else Side.FOES)
    if any(each.sort == Sort.DEATH for each in after):
        scene.editing(victim)["marks"][DEAD.key] = ""


@step
def attack(scene: Scene, strikes: list[Strike], resting: list[str]) -> None:
    """`resting` are those who were left out of a joint attack, and will be again."""
    names = {scene.name(strike["blow"]["attacker"]) for strike in strikes}
    scene.label = f"{names.pop()} attacks" if len(names) == 1 else "The joint attack"
    reacted = False
    for strike in strikes:
        blow = strike["blow"]
        if not (move := scene.get(blow["attacker"]).move(blow["move"])):
            raise Refused(f"{scene.name(blow['attacker'])} cannot attack now.")
        if not move.resisted:
            resolve_attack(scene, blow, move, strike["throws"][0])
            continue
        if not (reacted and blow["opening"]):  # one Reaction may have several victims
            reacted = bool(_spend(scene, blow))
        ask_id = demand_resistance(scene, blow, move)
        if not move.target:
            given = target_of(scene, blow, move)
            scene.editing(blow["attacker"])["wounds"][THREAT] = given
        for thrown in strike["throws"]:
            resolve_ask(scene, ask_id, thrown)
    for key in resting:
        scene.editing(key)["holds_back"] = True


@step
def say_outcome(scene: Scene, blow: Blow, hit: bool) -> None:
    """For an attack that was rolled and judged aloud. Its damage applies at once if it can."""
    attacker, victim, move = blow["attacker"], blow["victim"], _spend(scene, blow)
    defender = scene.get(victim).fighter
    if hit:
        key = _add_hit(scene, attacker, victim, move.name if move else "", blow["damage"], "")
        if (amount := ready_amount(scene, scene.fight["hits"][key])) is not None:
            land(scene, key, amount)
    else:
        scene.say(f"{scene.name(attacker)} misses {scene.name(victim)}.")
    _offer_reactions(scene, blow, list(scene.rules.reactions(defender, {}, {}, hit)))


@step
def answer_asks(scene: Scene, answers: dict[str, NewRoll]) -> None:
    for ask_id, thrown in answers.items():
        if ask_id in scene.asks():
            resolve_ask(scene, ask_id, thrown)


@step
def say_answer(scene: Scene, ask_id: str, success: bool) -> None:
    """The GM's word on a roll that is owed."""
    if not (ask := scene.asks().get(ask_id)):
        raise Refused("That roll has been settled already.")
    del scene.fight["asks"][ask_id]
    attacker, victim, name = ask["attacker"], ask["victim"], scene.name(ask["victim"])
    if scene.is_opening(ask):
        open_with(scene, Side.PARTY if success else Side.FOES)
    elif attacker and not success:
        _add_hit(scene, attacker, victim, ask["what"], ask["damage"], "")
    elif attacker:
        scene.say(f"{name} withstands {scene.name(attacker)}’s {ask['what']}.")
    else:
        ending = f"survives {ask['what']}" if success else f"fails {ask['what']}, and dies"
        scene.say(f"{name} {ending}.")
        who, kind = scene.get(victim), KINDS[ask["kind"]]
        scene.add_to_vitals(victim, binding_for(kind).costs(RollContext(who.sheet, {}, {}, {}), {}))
        marks = scene.rules.conditions_after(who.fighter, kind, {})
        scene.editing(victim)["marks"] |= {**marks, **({} if success else {DEAD.key: ""})}


@step
def skip_prompt(scene: Scene, key: str) -> None:
    fight, scene.label = scene.fight, "Skipped a prompt"
    if hit := fight["hits"].pop(key, None):
        scene.say(f"{hit_text(scene, hit)}, but no damage is applied.")
    fight["asks"].pop(key, None)
    fight["openings"].pop(key, None)
    fight["loose"].pop(key, None)
