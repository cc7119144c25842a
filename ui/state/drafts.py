"""The roll being set up for each kind, and who makes it. Drafts come back on the next visit."""

from collections.abc import Iterable
from typing import TypedDict

from rules.catalog import KINDS, game_of
from rules.game import Game
from rules.kind import Kind

from .form import Form, TargetRow, Tick
from .preferences import Preferences
from .records import SharedCall, Step


class Saved(TypedDict):
    texts: dict[str, str]
    rows: list[TargetRow]
    ticks: list[Tick]
    rollers: list[str]
    picks: dict[str, str]


class Draft(Form):
    def __init__(self, kind: Kind, given: Iterable[tuple[str, str]] = ()) -> None:
        super().__init__(kind, given)
        self.rollers: list[str] = []  # ids of sheets
        self.picks: dict[str, str] = {}
        self.asked: tuple[SharedCall, Step] | None = None
        self.proposing = False  # a called roll may then use what the call did not name

    def clear_one_roll_fields(self) -> None:
        for field in self.kind.fields:
            if field.once:
                self.texts.pop(field.name, None)

    def set_rollers(self, ids: list[str]) -> None:
        ids = ids if self.kind.several_rollers else ids[:1]
        if ids != self.rollers:
            # One roller's typed numbers would otherwise be added to the next one's sheet.
            own = {f.name for f in self.kind.fields if f.giver == "roller" and not f.once}
            self.texts = {name: text for name, text in self.texts.items() if name not in own}
            self.rollers, self.picks = ids, {}

    def saved(self) -> Saved:
        return {
            "texts": self.texts,
            "rows": self.rows,
            "ticks": self.ticks,
            "rollers": self.rollers,
            "picks": self.picks,
        }

    @classmethod
    def restore(cls, kind: Kind, saved: Saved) -> "Draft":
        draft = cls(kind)
        draft.texts, draft.rows = saved["texts"], saved["rows"] or draft.rows
        draft.ticks, draft.rollers, draft.picks = saved["ticks"], saved["rollers"], saved["picks"]
        return draft


class Drafts:
    def __init__(self, preferences: Preferences) -> None:
        self._preferences = preferences
        self._open: dict[Kind, Draft] = {}

    def last_kind(self, game: Game | None = None) -> Kind:
        name = self._preferences.get(f"last.{game.id}" if game else "last", str, "")
        return KINDS.get(name) or (game.kinds[0] if game else next(iter(KINDS.values())))

    def turn_to(self, game: Game) -> None:
        """Every screen opens on the game that was last chosen on any of them."""
        self._preferences.set("last", self.last_kind(game).id)

    def of(self, kind: Kind) -> Draft:
        if kind not in self._open:
            blank = Draft(kind).saved()
            self._open[kind] = Draft.restore(
                kind, self._preferences.get(f"draft.{kind.id}", Saved, blank)
            )
        return self._open[kind]

    def use(self, draft: Draft) -> None:
        """Make this the roll last used."""
        self._open[draft.kind] = draft
        self._preferences.set("last", draft.kind.id)
        self._preferences.set(f"last.{game_of(draft.kind).id}", draft.kind.id)
        self._save(draft)

    def set_rollers(self, game: Game, ids: list[str]) -> None:
        self._preferences.set(f"rollers.{game.id}", ids)
        for kind in game.kinds:
            self.of(kind).set_rollers(ids)
            self._save(self.of(kind))

    def usual_rollers(self, game: Game) -> list[str]:
        """Who was last chosen, even if a link has since set a draft's own numbers."""
        return self._preferences.get(f"rollers.{game.id}", list[str], [])

    def forget(self, name: str) -> None:
        for draft in self._open.values():
            draft.texts.pop(name, None)

    def _save(self, draft: Draft) -> None:
        passing = (*game_of(draft.kind).settings, *(f for f in draft.kind.fields if f.once))
        names = {field.name for field in passing}
        texts = {name: text for name, text in draft.texts.items() if name not in names}
        if not draft.problem:
            self._preferences.set(f"draft.{draft.kind.id}", {**draft.saved(), "texts": texts})
