"""How a fight is put into words."""

from fractions import Fraction

from rules.catalog import KINDS
from rules.damage import fixed_damage
from rules.fighting import ToHit
from rules.wording import counted, listed, number
from ui.state.fights.reading import Battle, Participant, markers_of
from ui.state.formats.fight_records import Ask, Hit, Note, Stage


def hit_text(battle: Battle, hit: Hit, amount: int | None = None) -> str:
    """Such as "Ranger hits Spawn 2 for 5"."""
    amount = fixed_damage(hit["damage"]) if amount is None else amount
    damage = f" for {amount}" if amount is not None else hit["damage"] and f": {hit['damage']}"
    return f"{battle.name(hit['attacker']) or 'Someone'} hits {battle.name(hit['victim'])}{damage}"


def damage_text(damage: str) -> str:
    amount = fixed_damage(damage)
    return damage if amount is None else f"{amount} damage"


def threat_name(battle: Battle, ask: Ask) -> str:
    """Such as "Spawn 2’s Bite, 3 damage"."""
    details = ", ".join(filter(None, (ask["what"], damage_text(ask["damage"]))))
    return ask["attacker"] and f"{battle.name(ask['attacker']) or 'Someone'}’s {details[:56]}"


def ask_text(battle: Battle, ask: Ask) -> str:
    kind = KINDS[ask["kind"]]
    names = [name for some in ask["allowed"].values() for name in some]
    roll = listed(names, "or") or kind.check(ask["fields"].items()).name or kind.title
    target = kind.target_field
    against = f"{target.label} {ask['fields'].get(target.name, '')}" if target else ""
    return ", ".join(filter(None, (roll, against)))


def owed_text(battle: Battle, ask: Ask) -> str:
    """Such as "Mira: Brace or Dodge, DL 9, against Spawn 2’s Bite, 3 damage"."""
    against = ask["attacker"] and f", against {threat_name(battle, ask)}"
    return f"{battle.name(ask['victim'])}: {ask_text(battle, ask)}{against}"


def guard_text(battle: Battle, guard: ToHit) -> str:
    known = guard.target is not None
    return f"{battle.rules.to_hit_label} {number((guard.target or 0) + guard.raised)}" * known


def vital_changes(was: Participant, now: Participant) -> str:
    """Such as "Stamina 8 → 3"."""
    before = {key: vital.now for key, vital in was.vitals.items()}
    return ", ".join(
        f"{vital.label} {before.get(key) or 0} → {vital.now}"
        for key, vital in now.vitals.items()
        if vital.now != before.get(key, 0)
    )


def marker_texts(battle: Battle, who: Participant) -> list[str]:
    marks = who.data["marks"]
    texts = [
        f"{marker.label} {number(int(marks[key]))}" if marks[key] else marker.label
        for key, marker in markers_of(battle.rules).items()
        if key in marks
    ]
    return texts + [note_text(note) for _, note in sorted(who.data["notes"].items())]


def note_text(note: Note) -> str:
    return (
        f"{note['text']} ({counted(note['rounds'], 'round')})" if note["rounds"] else note["text"]
    )


def phase_text(battle: Battle) -> str:
    if battle.phase:
        return battle.phase.title
    return "The fight is over" if battle.fight["stage"] == Stage.ENDED else "Who acts first?"


def share_text(total: int, survivors: int) -> str:
    """The game does not say how a share rounds, so it is given exactly."""
    if not survivors:
        return "No player survived to gain experience."
    whole, rest = divmod(Fraction(total, survivors), 1)
    share = " ".join(str(part) for part in (whole, rest) if part) or "0"
    return f"Experience: {total} ÷ {counted(survivors, 'survivor')} = {share} each."
