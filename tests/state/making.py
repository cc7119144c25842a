"""Records for tests."""

from pathlib import Path

from ui.state.fights.asking import prepare
from ui.state.formats.change_records import new_condition, new_deed
from ui.state.formats.ids import id_of_name, random_id
from ui.state.formats.records import no_notes
from ui.state.formats.shared import ids_by_position
from ui.state.rolling.throwing import throw_each

SAMPLES = Path(__file__).parents[1] / "samples"  # written by releases, and never regenerated
CALL_ID = "Ab3dEf7h"


def player(name):
    return {"id": id_of_name(name) if name else "", "name": name}


def sheet(game, name, values=(), **more):
    plain = {"creature": False, "partial": False, "example": False, "edited": 1, "revision": 0}
    plain |= {"conditions": {}, "changes": {}, "heard": {}, "aliases": [], "run_by_gm": False}
    own = {"id": random_id(), "game": game, "name": name, "values": dict(values), "pins": {}}
    return own | plain | more


def ruling(outcome, success, reason=""):
    return {"outcome": outcome, "success": success, "reason": reason}


def step(kind="foglands.skill", roller="", secret=False, allowed=None, **fields):
    texts = {name: str(value) for name, value in fields.items()}
    return {
        "id": f"{CALL_ID}.0",
        "kind": kind,
        "fields": texts,
        "allowed": allowed or {},
        "roller": player(roller),
        "secret": secret,
        "target_ids": ids_by_position(kind, texts),
    }


def call(*steps, players=(), **more):
    plain = {"stake": "", "tally": 0, "settings": {}, "sent": True, "time": 0, "order": 0}
    key = more.get("id", CALL_ID)
    steps = [each | {"id": f"{key}.{place}"} for place, each in enumerate(steps)]
    return (
        {"id": key, "steps": steps, "players": list(map(player, players)), "notes": no_notes()}
        | {"held": [], "skipped": [], "closed": False}
        | plain
        | more
    )


def answer(place=0, who="Mira", faces=(9, 5), kind="foglands.skill", picks=None, **fields):
    texts = {name: str(value) for name, value in fields.items()}
    return {
        "id": random_id(6),
        "request": f"{CALL_ID}.{place}",
        "player": player(who),
        "kind": kind,
        "label": "",
        "fields": texts,
        "picks": picks or {},
        "faces": list(faces),
        "said": {},
        "source": "app",
        "secret": False,
        "effects": [],
        "target_ids": ids_by_position(kind, texts),
        "rulings": {},
        "costs": {},
        "revision": 0,
        "how": "",
        "damage_dice": [],
    }


def deed(harm="", heal="", condition="", turns=0, secret=False, each_turn="", half=False, **fields):
    given = new_condition(condition, turns=turns)
    given |= {"fields": fields, "secret": secret, "damage": str(each_turn)}
    return new_deed(str(harm), str(heal), [given] if condition else []) | {"half": half}


def roll_answers(fight, requests):
    return throw_each([prepare(fight, each) for each in requests])
