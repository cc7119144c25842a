"""How the things in a fight are put into words. The story's sentences are in story.py."""

from fractions import Fraction

from rules.catalog import KINDS
from rules.damage import fixed_damage
from rules.sheets import DEAD
from rules.wording import counted, listed, number
from ui.state.fights.participants import Participant, conditions_of
from ui.state.fights.reading import FightReader, roller_of
from ui.state.formats.fight_records import Condition, Stage
from ui.state.formats.request_records import Request


def hit_text(attacker: str, target: str, damage: str) -> str:
    """Such as "Ranger hits Spawn 2 for 5"."""
    amount = fixed_damage(damage)
    dealt = f" for {amount}" if amount is not None else damage and f": {damage}"
    return f"{attacker or 'Someone'} hits {target}{dealt}"


def waiting_hit_text(fight: FightReader, request: Request) -> str:
    follows = request["follows"]
    return hit_text(
        fight.name(follows["attacker"]), fight.name(follows["target"]), follows["damage"]
    )


def threat_text(fight: FightReader, request: Request) -> str:
    """What a defense is against, such as "Spawn 2’s Bite, 3 damage"."""
    follows = request["follows"]
    amount = fixed_damage(follows["damage"])
    damage = follows["damage"] if amount is None else f"{amount} damage"
    details = ", ".join(filter(None, (follows["move"], damage)))
    return follows["attacker"] and f"{fight.name(follows['attacker'])}’s {details[:56]}"


def roll_text(request: Request) -> str:
    """Such as "Brace or Dodge, DL 9"."""
    kind, fields = KINDS[request["kind"]], request["fields"]
    names = [name for some in request["allowed"].values() for name in some]
    roll = listed(names, "or") or kind.check(fields.items()).name or kind.title
    target = kind.target_field
    against = f"{target.label} {fields.get(target.name, '')}" if target else ""
    return ", ".join(filter(None, (roll, against)))


def owed_text(fight: FightReader, request: Request) -> str:
    """Such as "Mira: Brace or Dodge, DL 9, against Spawn 2’s Bite, 3 damage"."""
    threat = threat_text(fight, request)
    against = threat and f", against {threat}"
    return f"{fight.name(roller_of(request))}: {roll_text(request)}{against}"


def to_hit_text(fight: FightReader, who: Participant) -> str:
    usual = fight.to_hit(who)[0]
    return (
        ""
        if usual.target is None
        else f"{fight.rules.to_hit_label} {number(usual.target + usual.raised)}"
    )


def condition_text(label: str, condition: Condition) -> str:
    text = f"{label} {number(int(condition['number']))}" if condition["number"] else label
    return f"{text} ({counted(condition['rounds'], 'round')})" if condition["rounds"] else text


def condition_texts(fight: FightReader, who: Participant) -> list[str]:
    """The game's conditions, then death, then the GM's own."""
    own = who.data["conditions"]
    games = [
        condition_text(c.label, own[k]) for k, c in conditions_of(fight.rules).items() if k in own
    ]
    written = [
        condition_text(each["name"], each) for _, each in sorted(own.items()) if each["name"]
    ]
    return games + ["Dead"] * bool(who.sheet.text(DEAD.name)) + written


def phase_text(fight: FightReader) -> str:
    if fight.phase:
        return fight.phase.title
    return "The fight is over" if fight.record["stage"] == Stage.ENDED else "Who acts first?"


def share_text(total: int, survivors: int) -> str:
    """The game does not say how a share rounds, so it is given exactly."""
    if not survivors:
        return "No player survived to gain experience."
    whole, rest = divmod(Fraction(total, survivors), 1)
    share = " ".join(str(part) for part in (whole, rest) if part) or "0"
    return f"Experience: {total} ÷ {counted(survivors, 'survivor')} = {share} each."
