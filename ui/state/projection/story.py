"""A fight's events as its players may know them."""

from rules.fighting import Side
from ui.state.fights.reading import FightReader
from ui.state.fights.wording import would_tell_a_foes_bonus
from ui.state.formats.events import Affected, Blow, Event, Toll
from ui.state.sheets.wording import deed_text


def _is_hidden(fight: FightReader, *keys: str) -> bool:
    """So is anyone whom the fight does not know yet, as another window's may not for a moment."""
    return any(not (who := fight.find(key)) or who.data["hidden"] for key in keys if key)


def _is_disguised(fight: FightReader, key: str) -> bool:
    who = fight.find(key)
    return bool(who and who.is_disguised)


def _open_toll(toll: Toll) -> Toll:
    """Anyone can see who falls, but not by what numbers."""
    return toll | {"vitals": []}


def _open_blow(fight: FightReader, blow: Blow) -> Blow:
    blow = blow | {"toll": _open_toll(blow["toll"])}
    if _is_disguised(fight, blow["attacker"]):
        blow["move"] = ""
    if would_tell_a_foes_bonus(fight, blow["attacker"], blow["damage"]):
        blow.update({"damage": "", "halved": False})
    return blow


def _is_grave(toll: Toll) -> bool:
    return toll["fell"] or bool(toll["status"])


def _open_deed(event: Affected) -> Affected | None:
    """Without a secret condition or cause. None if nothing else was done."""
    deed = event["deed"]
    told = deed | {"conditions": [each for each in deed["conditions"] if not each["secret"]]}
    if deed_text(deed) and not deed_text(told):
        return None
    if event["secret_cause"] and not deed_text(told):
        return None
    cause = "" if event["secret_cause"] else event["cause"]
    return event | {"deed": told, "cause": cause, "toll": _open_toll(event["toll"])}


def as_players_see(fight: FightReader, event: Event) -> Event | None:
    """With nobody's vitals, and nothing of a hidden foe but the blows that it deals.

    None for any kind of event that is not named here, so a new kind tells players nothing.
    """
    match event["kind"]:
        case "missed" | "hit" | "dealt" | "spared" if not _is_hidden(fight, event["target"]):
            return _open_blow(fight, event)
        case "answered" | "failed" if not _is_hidden(fight, event["who"]):
            return event | {"move": ""} if _is_disguised(fight, event["attacker"]) else event
        case "affected" if not _is_hidden(fight, event["target"]):
            return _open_deed(event)
        case "set" if not _is_hidden(fight, event["target"]) and _is_grave(event["toll"]):
            return event | {"toll": _open_toll(event["toll"])}
        case "revealed" | "unmasked" | "grew" | "joined" | "left":
            shown = event.copy()
            shown["who"] = [key for key in event["who"] if not _is_hidden(fight, key)]
            return shown if shown["who"] else None
        case "changed sides" | "gained" | "chose late" | "stands" if not _is_hidden(
            fight, event["who"]
        ):
            return event
        case "reached a limit" if (who := fight.find(event["who"])) and who.side == Side.PARTY:
            return event
        case "began" | "ended" | "acts first" | "surprised":
            return event
    return None
