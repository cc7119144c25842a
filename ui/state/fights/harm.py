"""Damage, healing and markers: all that the GM can set on a combatant."""

from rules.damage import fixed_damage
from rules.errors import RollError
from rules.fields import MAX_NUMBER
from rules.wording import listed
from ui.state.fights.reading import GUARD, THREAT, Battle, Participant, markers_of
from ui.state.fights.scene import Scene, step
from ui.state.fights.wording import hit_text, vital_changes
from ui.state.formats.fight_records import Ask, Hit
from ui.state.formats.untrusted import Refused


def demand_peril(scene: Scene, key: str) -> None:
    who = scene.get(key)
    if not who.fallen and (death_roll := scene.rules.death_roll(who.fighter)):
        prompt = scene.new_prompt("", key, death_roll.kind.title)
        ask: Ask = {**prompt, "kind": death_roll.kind.id, "fields": {}, "allowed": {}, "damage": ""}
        scene.fight["asks"][scene.new_id()] = ask


def _tell(scene: Scene, was: Participant, line: str) -> None:
    """Adds what the change came to, and what it has brought the combatant to."""
    scene.editing(was.id)["told"] = {}
    now = scene.get(was.id)
    changes = vital_changes(was, now)
    turn = "" if now.status == was.status else now.status and f" {now.name}: {now.status}."
    if now.fallen and not was.fallen:
        turn = f" {now.name} falls."
    scene.say(f"{line} ({changes}).{turn}" if changes else f"{line}.")
    if not scene.rules.death_roll(now.fighter):
        # A peril that healing has ended must not come back with the next wound.
        asks = scene.fight["asks"]
        for key, ask in list(asks.items()):
            if ask["victim"] == was.id and not ask["attacker"] and not scene.is_opening(ask):
                del asks[key]


def _hurt(scene: Scene, key: str, amount: int, part: str, direct: bool, line: str) -> None:
    was = scene.get(key)
    scene.add_to_vitals(key, was.harm(amount, part, direct))
    _tell(scene, was, line)
    if amount and scene.rules.death_roll(was.fighter):
        demand_peril(scene, key)


def needs_a_part(victim: Participant, amount: int, direct: bool = False) -> bool:
    try:
        victim.harm(amount, "", direct)
    except RollError:
        return True
    return False


def ready_amount(battle: Battle, hit: Hit) -> int | None:
    """Its damage, if nothing more need be known to apply it."""
    amount = fixed_damage(hit["damage"])
    return None if amount is None or needs_a_part(battle.get(hit["victim"]), amount) else amount


def ready_together(battle: Battle) -> dict[str, int]:
    """Each hit's damage. Those that the rules remark on wait for the GM until they are the last."""
    hits = battle.hits()
    ready = {key: n for key, hit in hits.items() if (n := ready_amount(battle, hit)) is not None}
    plain = {
        key: amount
        for key, amount in ready.items()
        if not battle.rules.damage_note(
            battle.get(hits[key]["victim"]).fighter, hits[key]["outcome"]
        )
    }
    return plain or ready


def land(scene: Scene, hit_id: str, amount: int, part: str = "", direct: bool = False) -> None:
    hit = scene.fight["hits"].pop(hit_id)
    _hurt(scene, hit["victim"], amount, part, direct, hit_text(scene, hit, amount))


@step
def apply_hit(scene: Scene, hit_id: str, amount: int, part: str, direct: bool) -> None:
    if hit_id not in scene.hits():
        raise Refused("That damage has been settled already.")
    land(scene, hit_id, amount, part, direct)


@step
def apply_all_hits(scene: Scene) -> None:
    scene.label = "Applied all damage"
    for hit_id in ready_together(scene):
        if (amount := ready_amount(scene, scene.fight["hits"][hit_id])) is not None:
            land(scene, hit_id, amount)  # unless an earlier one has left it needing a body part


@step
def hurt(scene: Scene, key: str, amount: int, part: str, direct: bool) -> None:
    _hurt(scene, key, amount, part, direct, f"{scene.get(key).name} takes {amount} damage")


@step
def heal(scene: Scene, key: str, vital: str, amount: int) -> None:
    was = scene.get(key)
    scene.add_to_vitals(key, {vital: -amount if was.vitals[vital].rises else amount})
    _tell(scene, was, f"{was.name} heals {amount}")


def set_by_hand(scene: Scene, key: str, values: dict[str, int]) -> None:
    was = scene.get(key)
    differing = {k: n for k, n in values.items() if k in was.vitals and n != was.vitals[k].now}
    for vital, value in differing.items():
        scene.set_vital(key, vital, min(max(value, 0), MAX_NUMBER))
    if differing:
        _tell(scene, was, f"{was.name}’s numbers are set")


@step
def set_vitals(scene: Scene, key: str, values: dict[str, int]) -> None:
    """`values` may also have the numbers that stand in for its sheet's."""
    scene.label = f"Set {scene.name(key)}’s numbers"
    scene.editing(key)["wounds"] |= {k: str(n) for k, n in values.items() if k in (GUARD, THREAT)}
    set_by_hand(scene, key, values)


@step
def keep_own_vitals(scene: Scene, key: str) -> None:
    scene.label = f"Kept your numbers for {scene.name(key)}"
    scene.editing(key)["told"] = {}


@step
def refill_all(scene: Scene, keys: list[str], vital: str) -> None:
    """Anyone whose full amount is not known is left as they are."""
    every = {key: scene.get(key).vitals[vital] for key in keys}
    full = {key: each for key, each in every.items() if each.rises or each.most is not None}
    for key, each in full.items():
        scene.set_vital(key, vital, 0 if each.rises else each.most or 0)
    for each in list(full.values())[:1]:
        scene.say(f"{each.refill}: {listed([scene.name(key) for key in full])}.")


@step
def set_marker(scene: Scene, key: str, mark: str, number: int | None) -> None:
    """None clears it, and 0 sets it with no number."""
    marker, name = markers_of(scene.rules)[mark], scene.get(key).name
    marks = scene.editing(key)["marks"]
    scene.label = f"{name}: {marker.label}"
    if (mark in marks) == (number is None):
        scene.say(f"{name}: {'no longer ' * (number is None)}{marker.label}.")
    if number is None:
        marks.pop(mark, None)
    else:
        marks.pop(marker.excludes, None)
        marks[mark] = str(number or "")


@step
def add_note(scene: Scene, key: str, text: str, rounds: int) -> None:
    if not text.strip():
        raise Refused("Type the marker’s text.")
    scene.say(f"{scene.get(key).name}: {text.strip()}.")
    scene.editing(key)["notes"][scene.new_id()] = {"text": text.strip(), "rounds": rounds}


@step
def remove_note(scene: Scene, key: str, note_id: str) -> None:
    if note := scene.editing(key)["notes"].pop(note_id, None):
        scene.say(f"{scene.name(key)}: {note['text']} ends.")


@step
def set_acted(scene: Scene, key: str, acted: bool) -> None:
    scene.label = f"{scene.name(key)} has {'' if acted else 'not '}acted"
    scene.editing(key)["acted"] = acted


def declare(scene: Scene, key: str, speed: str) -> None:
    if speed in scene.rules.speeds:
        scene.label = f"{scene.name(key)}: {scene.rules.speeds[speed]}"
        scene.editing(key)["speed"] = speed


@step
def set_speed(scene: Scene, key: str, speed: str) -> None:
    declare(scene, key, speed)
