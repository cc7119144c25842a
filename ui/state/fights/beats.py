"""A fight's events as beats. These have no dice, which the projection adds where it may."""

from collections import Counter

from rules.damage import fixed_damage
from rules.fighting import LEAVING, OUT, Side
from rules.looks import look_by_name
from rules.wording import listed
from ui.state.fights.naming import stem_of
from ui.state.fights.participants import DEAD_LABEL
from ui.state.fights.reading import FightReader
from ui.state.fights.story import first_foes
from ui.state.fights.wording import affected_text, blow_damage
from ui.state.formats.beats import Beat, Moment, Named, new_beat, no_one
from ui.state.formats.events import Affected, Answered, Blow, Ended, Event, Presence, Toll
from ui.state.log.beats import PLAIN_ATTACK, death_beat, dying_beat, dying_text, limit_beat
from ui.state.sheets.looks import as_told
from ui.state.sheets.wording import deed_text

_FOR_THE_PARTY = {Side.PARTY: ("bad", "good"), Side.FOES: ("good", "bad")}  # failure, success
_MOST_NAMED = 3


def named(fight: FightReader, key: str) -> Named:
    if not (who := fight.find(key)):
        return no_one()
    name = fight.name(key)
    look = who.look if name == who.name else look_by_name(name, creature=True)
    is_known = who.is_character and name == who.name
    return Named(id=who.player["id"] if is_known else "", name=name, look=as_told(look))


def _tone(fight: FightReader, key: str, success: bool, moment: Moment = Moment.NONE) -> str:
    """Of this combatant's success or failure."""
    who = fight.find(key)
    tone = _FOR_THE_PARTY[who.side if who else Side.FOES][success]
    return {"good": "best", "bad": "worst"}[tone] if moment else tone


def _hit_headline(event: Blow) -> str:
    is_critical = event["moment"] == Moment.CRITICAL and not event["defended"]
    hit, damage = "Critical hit" if is_critical else "Hit", blow_damage(event).strip().lstrip("+")
    if event["kind"] == "spared":
        return f"{hit}, for no damage"
    if fixed_damage(damage) is not None:
        return f"{hit} for {damage}"
    return f"{hit}: {damage}" if damage else hit


def _attack(fight: FightReader, attacker: str, move: str, target: str) -> Beat:
    beat = new_beat("", who=named(fight, attacker))
    return beat | {"what": move or PLAIN_ATTACK, "whom": named(fight, target)}


def _blow(fight: FightReader, event: Blow) -> Beat:
    beat, hit = (
        _attack(fight, event["attacker"], event["move"], event["target"]),
        event["kind"] != "missed",
    )
    beat.update({"moment": event["moment"], "defended": event["defended"]})
    beat["headline"] = _hit_headline(event) if hit else event["outcome"]
    beat["tone"] = _tone(fight, event["attacker"], hit, event["moment"])
    return beat


def _answer(fight: FightReader, event: Answered) -> Beat:
    beat = new_beat("", who=named(fight, event["who"])) | {"what": event["name"]}
    if event["attacker"]:
        beat = _attack(fight, event["attacker"], event["move"], event["who"]) | {"defended": True}
    verdict = event["verdict"] or event["outcome"]
    is_bare = event["attacker"] and verdict.endswith("Success")  # which would read as the attack's
    beat["headline"] = f"{event['name']}: {verdict}" if is_bare else verdict
    beat["moment"] = event["moment"]
    if event["verdict"]:
        beat["tone"] = _tone(fight, event["who"], event["success"], event["moment"])
    return beat


def _deed(fight: FightReader, event: Affected) -> Beat | None:
    """It is a roll only if dice were thrown for its amount."""
    deed, target = event["deed"], named(fight, event["target"])
    if not (text := deed_text(deed)):
        return None
    beat = new_beat(
        affected_text(target["name"], deed, fight.name(event["actor"]), event["cause"]), who=target
    )
    if deed["heal"] or deed["harm"]:
        beat["tone"] = _tone(fight, event["target"], bool(deed["heal"]))
    if not deed["dice"]:
        return beat
    beat.update({"who": named(fight, event["actor"]), "whom": target, "dice": deed["dice"]})
    return beat | {
        "what": "Healing" if deed["heal"] else "Damage",
        "headline": text[:1].upper() + text[1:],
    }


def roll_beat(fight: FightReader, event: Event) -> Beat | None:
    """For an event that tells what came of a roll, or what was done to someone."""
    match event["kind"]:
        case "missed" | "hit" | "dealt" | "spared":
            return _blow(fight, event)
        case "answered" | "failed":
            return _answer(fight, event)
        case "affected":
            return _deed(fight, event)
        case "leader rolled" if event["who"] and fight.rules.initiative:
            beat = new_beat("Who acts first?", who=named(fight, event["who"]))
            return beat | {"what": fight.rules.initiative.title}
    return None


def _fall(fight: FightReader, key: str) -> Beat:
    who, seen = fight.find(key), named(fight, key)
    if who and not who.sheet.creature:
        return death_beat(seen)
    return new_beat(f"{seen['name']} is down", Moment.FALLS, seen) | {
        "tone": _tone(fight, key, False)
    }


def _toll(fight: FightReader, key: str, toll: Toll) -> list[Beat]:
    who, seen = fight.find(key), named(fight, key)
    if toll["fell"]:
        return [_fall(fight, key)]
    if not (who and toll["status"]):
        return []
    headline = dying_text(f"{seen['name']} is", toll["status"])
    if who.sheet.creature:
        return [new_beat(headline, Moment.FALLS, seen) | {"tone": _tone(fight, key, False)}]
    due = None if who.fallen else fight.rules.death_roll(who.fighter)
    then = due._replace(fields=toll["death_roll"][0]) if due and toll["death_roll"] else None
    return [dying_beat(seen, headline, then)]


def _arrival(fight: FightReader, event: Presence) -> Beat:
    names = list(map(fight.name, event["who"]))
    who = listed(names) if len(names) <= _MOST_NAMED else f"{names[0]} and {len(names) - 1} more"
    verb = "appear" if event["kind"] == "revealed" else "join"
    ending = " the fight" if event["kind"] == "joined" else ""
    headline = f"{who} {verb if names[1:] else verb + 's'}{ending}"
    return new_beat(headline, Moment.APPEARS, named(fight, event["who"][0]))


def _opposition(fight: FightReader) -> str:
    """Such as "Against Brute and Spawn × 4", by the names that the reader knows."""
    foes = (key for key in first_foes(fight) if not fight.record["combatants"][key]["hidden"])
    counts = Counter(stem_of(fight.name(key)) for key in foes)
    names = [f"{name} × {count}" if count > 1 else name for name, count in counts.items()]
    return f"Against {listed(names)}" if 0 < len(names) <= 2 * _MOST_NAMED else ""


def _ending(fight: FightReader, event: Ended) -> list[Beat]:
    end = (
        new_beat("Victory", Moment.VICTORY)
        if event["victory"]
        else new_beat("The fight is over", Moment.OVER)
    )
    end.update({"detail": event["last_blow"], "after": event["summary"]})
    party = event["suffering"].items()
    return [end, *(new_beat(text, Moment.SURVIVES, named(fight, key)) for key, text in party)]


def moments_of(fight: FightReader, event: Event) -> list[Beat]:
    """Whatever an event brings that stands apart from any roll."""
    match event["kind"]:
        case "began":
            return [new_beat("A fight begins", Moment.BEGINS) | {"detail": _opposition(fight)}]
        case "dealt" | "affected" | "set":
            return _toll(fight, event["target"], event["toll"])
        case "answered" if event["moment"] == Moment.DEATH:
            return [_fall(fight, event["who"])]
        case "gained" if event["condition"] == DEAD_LABEL:
            return [_fall(fight, event["who"])]
        case "gained" if event["condition"] in (each.label for each in LEAVING):
            seen = named(fight, event["who"])
            verb = "is" if event["condition"] == OUT.label else "has"
            return [
                new_beat(f"{seen['name']} {verb} {event['condition'].lower()}", Moment.FALLS, seen)
            ]
        case "reached a limit" if who := fight.find(event["who"]):
            vitals = (each for each in who.vitals.values() if each.label == event["what"])
            return [limit_beat(named(fight, who.id), each) for each in vitals]
        case "stands":
            seen = named(fight, event["who"])
            beat = new_beat(f"{seen['name']} has not fallen after all", who=seen)
            return [beat | {"tone": _tone(fight, event["who"], True)}]
        case "unmasked":
            seen = named(fight, event["who"][0])
            return [new_beat(f"{seen['name']} drops the disguise", Moment.APPEARS, seen)]
        case "revealed" | "joined":
            return [_arrival(fight, event)]
        case "ended":
            return _ending(fight, event)
        case "grew":
            gift = f"{event['experience']} experience"
            return [new_beat(gift, Moment.GAIN, named(fight, key)) for key in event["who"]]
    return []
