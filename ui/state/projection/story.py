"""A fight's events as its players may know them."""

from ui.state.fights.reading import FightReader, PlayersReader
from ui.state.fights.story import story_text
from ui.state.formats.events import Affected, Event, no_toll
from ui.state.formats.fight_records import Fight
from ui.state.sheets.wording import deed_text
from ui.state.storage.records import Records


def _is_hidden(fight: FightReader, *keys: str) -> bool:
    return any(who.data["hidden"] for key in keys if (who := fight.find(key)))


def _is_disguised(fight: FightReader, key: str) -> bool:
    who = fight.find(key)
    return bool(who and who.is_disguised)


def _open_deed(event: Affected) -> Affected | None:
    """Without a secret condition or cause. None if nothing else was done."""
    deed = event["deed"]
    told = deed | {"conditions": [each for each in deed["conditions"] if not each["secret"]]}
    if deed_text(deed) and not deed_text(told):
        return None
    if event["secret_cause"] and not deed_text(told):
        return None
    cause = "" if event["secret_cause"] else event["cause"]
    return event | {"deed": told, "cause": cause, "toll": no_toll()}


def as_players_see(fight: FightReader, event: Event) -> Event | None:
    """With nobody's vitals, and nothing of a hidden foe but the blows that it deals.

    None for any kind of event that is not named here, so a new kind tells players nothing.
    """
    match event["kind"]:
        case "missed" | "hit" | "dealt" | "spared" if not _is_hidden(fight, event["target"]):
            return event | {"toll": no_toll()}
        case "answered" | "failed" if not _is_hidden(fight, event["who"]):
            return event | {"move": ""} if _is_disguised(fight, event["attacker"]) else event
        case "affected" if not _is_hidden(fight, event["target"]):
            return _open_deed(event)
        case "revealed" | "grew" | "joined" | "left" if not _is_hidden(fight, *event["who"]):
            return event
        case "changed sides" | "gained" if not _is_hidden(fight, event["who"]):
            return event
        case "ended" | "acts first" | "surprised":
            return event
    return None


def players_story(records: Records, record: Fight) -> str:
    """For the group's chat."""
    return story_text(PlayersReader(records, record), as_players_see)
