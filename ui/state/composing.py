"""A call that the GM is putting together, and its odds for the characters on this device."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from rules.catalog import GAMES, KINDS, game_of
from rules.counting import at_least
from rules.fields import Field
from rules.game import Game
from rules.kind import Kind
from rules.sheets import NO_SHEET, Pick

from .calls import distinct, game_of_call, is_for, step_chance
from .checks import check_call
from .form import Form, check_each
from .games import rules_for
from .records import Call, Step, random_id
from .sheets import name_of, same_name, sheets_of
from .store import Store
from .untrusted import Refused

MOST_FORECASTS = 12


def callable_kinds(game: Game) -> list[Kind]:
    return [kind for kind in game.kinds if kind.outcomes or kind.target_field]


def callable_games() -> list[Game]:
    return [game for game in GAMES.values() if callable_kinds(game)]


def gm_fields(kind: Kind) -> list[Field[Any]]:
    """Settings travel by themselves, and a target is given whole, not in parts."""
    left_out = {setting.name for setting in game_of(kind).settings}
    left_out |= set(kind.target_field.parts if kind.target_field else ())
    return [f for f in kind.fields if f.giver != "roller" and f.name not in left_out]


class StepDraft(Form):
    def __init__(
        self,
        kind: Kind,
        fields: Mapping[str, str] | None = None,
        allowed: Mapping[str, Sequence[str]] | None = None,
    ) -> None:
        names = {field.name for field in gm_fields(kind)}
        super().__init__(kind, [pair for pair in (fields or {}).items() if pair[0] in names])
        self.picks = [pick for pick in rules_for(kind).picks(kind, NO_SHEET, {}) if pick.called]
        self.allowed = {p.key: list((allowed or {}).get(p.key, ())) for p in self.picks}
        self.roller = ""
        self.secret = False
        self.choose_required()

    def toggle(self, pick: Pick, name: str) -> None:
        now = self.allowed[pick.key]
        others = [other for other in now if other != name] if pick.several else []
        self.allowed[pick.key] = others if name in now else [*others, name]

    def check(self, store: Store) -> tuple[Step | None, dict[str, str]]:
        fields = self.typed(target for _, target, _ in self.ticked(store, self.texts))
        roll, problems = check_each(self.kind, fields)
        if roll and self.secret and not roll.targets and self.kind.target_field:
            return None, {self.kind.target_field.name: "Type the number that is to be kept secret."}
        if roll is None:
            return None, problems
        return {
            "kind": self.kind.id,
            "fields": roll.texts,
            "allowed": {key: list(names) for key, names in self.allowed.items() if names},
            "roller": self.roller.strip(),
            "secret": self.secret,
        }, {}


class CallDraft:
    def __init__(self, first: StepDraft, stake: str = "") -> None:
        self.game = game_of(first.kind)
        self.steps = [first]
        self.stake = stake
        self.players: list[str] = []
        self.tally = 0

    @classmethod
    def like(cls, call: Call) -> "CallDraft":
        steps = [StepDraft(KINDS[s["kind"]], s["fields"], s["allowed"]) for s in call["steps"]]
        for step, original in zip(steps, call["steps"], strict=True):
            step.roller, step.secret = original["roller"], original["secret"]
        draft = cls(steps[0], call["stake"])
        draft.steps, draft.players, draft.tally = steps, list(call["players"]), call["tally"]
        return draft

    @property
    def is_blank(self) -> bool:
        first = self.steps[0]
        chosen = first.ticks or first.typed() or any(first.allowed.values())
        return not (chosen or self.stake or self.players or self.steps[1:])

    def build(self, store: Store, time: int = 0) -> Call:
        steps = [step for draft in self.steps if (step := draft.check(store)[0])]
        if len(steps) < len(self.steps):
            raise Refused("Check the roll’s numbers before you send it.")
        call: Call = {
            "id": random_id(),
            "stake": self.stake.strip(),
            "players": distinct(self.players),
            "steps": steps,
            "tally": min(self.tally, len(steps)) if len(steps) > 1 else 0,
            "settings": store.settings(self.game),
            "time": time,
        }
        check_call(call)
        return call


class Forecast(NamedTuple):
    """A character's chance on each step; None where it is someone else's or is unknown."""

    name: str
    chances: list[Fraction | None]


def forecasts(call: Call, store: Store) -> list[Forecast]:
    asked = [
        sheet
        for sheet in sheets_of(store, game_of_call(call).id, creature=False)
        if any(is_for(call, step, name_of(sheet)) for step in call["steps"])
    ]
    rows = [
        Forecast(
            name_of(sheet),
            [
                step_chance(call, step, store, sheet)
                if is_for(call, step, name_of(sheet))
                else None
                for step in call["steps"]
            ],
        )
        for sheet in asked[:MOST_FORECASTS]
    ]
    return [row for row in rows if any(chance is not None for chance in row.chances)]


def tally_leads(steps: Sequence[Step], candidates: Iterable[str]) -> list[str]:
    """Whom tallies are kept for: the group ("") if each step has its roller, else each player."""
    return [""] if all(step["roller"] for step in steps) else distinct(candidates)


def tally_chances(call: Call, rows: Sequence[Forecast]) -> dict[str, Fraction]:
    tallies = {}
    for lead in tally_leads(call["steps"], (row.name for row in rows)) if call["tally"] else ():
        chances = [
            next(
                (r.chances[index] for r in rows if same_name(r.name, step["roller"] or lead)), None
            )
            for index, step in enumerate(call["steps"])
        ]
        if None not in chances:
            tallies[lead] = at_least(call["tally"], (c for c in chances if c is not None))
    return tallies
