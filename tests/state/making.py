"""Records for tests."""

from rules.catalog import KINDS
from rules.sheets import Sheet
from ui.state.entries import new_entry
from ui.state.games import sheet_rules
from ui.state.sheets import new_sheet
from ui.state.tables import SHEETS


def example(game):
    return new_sheet(game, sheet_rules(game).example())


def keep(store, game, name, values, creature=False, partial=False):
    record = new_sheet(game, Sheet(values, name, creature, partial))
    store.put(SHEETS, record)
    return record


def entry(kind="foglands.skill", faces=(9, 5), time=1_700_000_000_000, who="Mira", **fields):
    picks = fields.pop("picks", {})
    roll = KINDS[kind].check((fields or {"die": 8, "attribute": 3, "dl": 9}).items())
    return new_entry(roll, roll.resolve(faces), time, who=who, picks=picks)


def step(kind="foglands.skill", roller="", secret=False, allowed=None, **fields):
    texts = {name: str(value) for name, value in fields.items()}
    return {
        "kind": kind,
        "fields": texts,
        "allowed": allowed or {},
        "roller": roller,
        "secret": secret,
    }


def call(*steps, **more):
    plain = {"id": "Ab3dEf7h", "stake": "", "players": [], "tally": 0, "settings": {}, "time": 1}
    return {**plain, "steps": list(steps), **more}


def answer(index=0, who="Mira", faces=(9, 5), kind="foglands.skill", picks=None, **fields):
    return {
        "id": "x1y2",
        "call": "Ab3dEf7h",
        "step": index,
        "who": who,
        "kind": kind,
        "fields": {name: str(value) for name, value in fields.items()},
        "picks": picks or {},
        "faces": list(faces),
        "source": "app",
        "secret": False,
        "effect": "",
    }
