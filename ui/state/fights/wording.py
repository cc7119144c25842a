"""How the things in a fight are put into words. The story's sentences are in story.py."""

from fractions import Fraction

from rules.catalog import KINDS
from rules.damage import fixed_damage, names_dice
from rules.fighting import Side
from rules.sheets import DEAD
from rules.wording import counted, listed, number
from ui.state.fights.participants import DEAD_LABEL, Participant, conditions_of
from ui.state.fights.reading import FightReader, roller_of
from ui.state.formats.change_records import Deed, new_deed
from ui.state.formats.events import Blow
from ui.state.formats.fight_records import Stage
from ui.state.formats.request_records import Purpose, Request
from ui.state.formats.view_records import Wear
from ui.state.sheets.wording import condition_text, deed_text


def hit_text(attacker: str, target: str, damage: str) -> str:
    """Such as "Ranger hits Spawn 2 for 5 and pinned"."""
    dealt = (
        f" for {damage.strip().lstrip('+')}"
        if fixed_damage(damage) is not None
        else damage and f": {damage}"
    )
    return f"{attacker or 'Someone'} hits {target}{dealt}"


def blow_damage(event: Blow) -> str:
    """Such as "5", or "half of 5" until the GM has said how that rounds."""
    if not event["halved"] or event["kind"] == "spared":
        return event["damage"]
    return f"half of {event['damage']}" if event["kind"] == "hit" else f"{event['damage']} (half)"


def deed_in(request: Request) -> Deed:
    follows = request["follows"]
    has_succeeded = follows["halved"] and request["purpose"] == Purpose.CHECK
    conditions = [] if has_succeeded else follows["conditions"]  # which come only of failing
    deed = new_deed(follows["damage"], follows["heal"], conditions)
    return deed | {
        "direct": follows["direct"],
        "half": follows["half"],
        "dice": follows["damage_dice"],
    }


def cause_of(request: Request) -> str:
    """What brings a deed about, unless someone does it."""
    follows = request["follows"]
    if request["purpose"] == Purpose.CHECK:
        return f"{'after' if follows['halved'] else 'for failing'} {follows['move']}"
    return follows["move"] and f"from {follows['move']}"


def affected_text(target: str, deed: Deed, actor: str, cause: str) -> str:
    """Such as "Mira takes 3 damage", or "Mira: 3 damage, for failing Traversal"."""
    cause = f"from {actor}" if actor else cause
    if cause or deed["conditions"] or not deed_text(deed):
        return ", ".join(filter(None, (f"{target}: {deed_text(deed) or 'nothing'}", cause)))
    return f"{target} {'takes ' if deed['harm'] else ''}{deed_text(deed)}"


def waiting_hit_text(fight: FightReader, request: Request) -> str:
    follows = request["follows"]
    attacker, target = fight.name(follows["attacker"]), fight.name(follows["target"])
    if request["purpose"] in (Purpose.DEED, Purpose.CHECK):
        return affected_text(target, deed_in(request), attacker, cause_of(request))
    return hit_text(attacker, target, f"{'half of ' * follows['halved']}{follows['damage']}")


def threat_text(fight: FightReader, request: Request) -> str:
    """What a defense is against, such as "Spawn 2’s Bite, 3 damage"."""
    follows = request["follows"]
    amount = fixed_damage(follows["damage"])
    damage = follows["damage"] if amount is None else f"{amount} damage"
    details = ", ".join(filter(None, (follows["move"], damage)))
    return follows["attacker"] and f"{fight.name(follows['attacker'])}’s {details[:56]}"


def would_tell_a_foes_bonus(fight: FightReader, attacker: str, damage: str) -> bool:
    """As a creature's damage does while it is still to be rolled, such as "2d6+3"."""
    who = fight.find(attacker)
    return not (who and who.has_open_numbers) and names_dice(damage)


def threat_seen(fight: FightReader, request: Request) -> str:
    """The same for the players, to whom the name of its attack could give a foe away."""
    attacker = fight.find(request["follows"]["attacker"])
    if attacker and attacker.is_disguised:
        return f"{attacker.seen_as}’s attack"
    follows = request["follows"]
    if would_tell_a_foes_bonus(fight, follows["attacker"], follows["damage"]):
        request = request | {"follows": follows | {"damage": ""}}
    return threat_text(fight, request)


def roll_text(request: Request) -> str:
    """Such as "Brace or Dodge, DL 9"."""
    kind, fields = KINDS[request["kind"]], request["fields"]
    names = [name for some in request["allowed"].values() for name in some]
    roll = listed(names, "or") or kind.check(fields.items()).name or kind.title
    if request["purpose"] == Purpose.CHECK:
        roll = request["follows"]["move"]
    target = kind.target_field
    against = (
        f"{target.label} {fields.get(target.name, '')}" if target and not request["secret"] else ""
    )
    return ", ".join(filter(None, (roll, against)))


def owed_text(fight: FightReader, request: Request) -> str:
    """Such as "Mira: Brace or Dodge, DL 9, against Spawn 2’s Bite, 3 damage"."""
    threat = threat_seen(fight, request)
    against = threat and f", against {threat}"
    return f"{fight.name(roller_of(request))}: {roll_text(request)}{against}"


def to_hit_text(fight: FightReader, who: Participant) -> str:
    usual = fight.to_hit(who)[0]
    return (
        ""
        if usual.target is None
        else f"{fight.rules.to_hit_label} {number(usual.target + usual.raised)}"
    )


def condition_texts(fight: FightReader, who: Participant, secrets: bool = True) -> list[str]:
    """The game's conditions, then death, then the GM's own."""
    own = {key: each for key, each in who.conditions.items() if secrets or not each["secret"]}
    games = conditions_of(fight.rules)
    if not secrets and who.side == Side.FOES:  # what a stance adds is part of a secret number
        own |= {key: own[key] | {"number": ""} for key in own.keys() & games if games[key].verb}
    texts = [condition_text(own[key], each.label) for key, each in games.items() if key in own]
    if who.sheet.text(DEAD.name):
        texts.append(DEAD_LABEL)
    return texts + sorted(condition_text(each) for each in own.values() if each["name"])


def disguise_text(who: Participant) -> str:
    return "Hidden" if who.data["hidden"] else who.data["alias"] and f"Shown as {who.data['alias']}"


def rough_state(who: Participant) -> Wear:
    """How hurt it looks, with no number."""
    pools = [each for each in who.vitals.values() if each.most and not each.rises]
    left, full = sum(each.now or 0 for each in pools), sum(each.most or 0 for each in pools)
    if not pools:
        is_hurt = any(each.now for each in who.vitals.values() if each.rises)
        return Wear.HURT if is_hurt else Wear.UNHURT
    return Wear.UNHURT if left == full else Wear.HURT if 2 * left > full else Wear.BADLY_HURT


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
