"""A call that the GM is putting together. It is kept for each game until it is saved."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from rules.binding import CreatureCall, Pick
from rules.catalog import GAMES, KINDS, game_of
from rules.fields import Field
from rules.game import Game
from rules.kind import Kind
from rules.sheets import NO_SHEET
from ui.state.calls.players import distinct
from ui.state.formats.checks import MAX_STEPS, check_call
from ui.state.formats.ids import random_id
from ui.state.formats.records import Call, Notes, Player, Step, no_notes, nobody
from ui.state.formats.untrusted import Refused
from ui.state.games import binding_for
from ui.state.rolling.form import Form, TickedTarget, check_each
from ui.state.rolling.targets import form_of, target_fields
from ui.state.storage.collections import CALLS
from ui.state.storage.preferences import Preference, Preferences
from ui.state.storage.records import Records

ALL = -1  # a tally of every step, however many there come to be


def callable_kinds(game: Game) -> list[Kind]:
    return [kind for kind in game.kinds if kind.outcomes or kind.target_field]


def callable_games() -> list[Game]:
    return [game for game in GAMES.values() if callable_kinds(game)]


def gm_fields(kind: Kind) -> list[Field[Any]]:
    """The fields that the GM fills in for a step, less settings and the parts of a target."""
    left_out = {setting.name for setting in game_of(kind).settings}
    left_out |= set(kind.target_field.parts if kind.target_field else ())
    return [f for f in kind.fields if f.giver != "roller" and f.name not in left_out]


def called_picks(kind: Kind) -> list[Pick]:
    return [pick for pick in binding_for(kind).picks(NO_SHEET, {}) if pick.called]


class StepDraft(NamedTuple):
    form: Form
    allowed: dict[str, list[str]]
    roller: Player
    secret: bool = False
    id: str = ""  # of the step that is being edited

    @classmethod
    def of(cls, form: Form, allowed: Mapping[str, Sequence[str]] | None = None) -> "StepDraft":
        own = {field.name for field in gm_fields(form.kind)}
        names = {p.key: list((allowed or {}).get(p.key, ())) for p in called_picks(form.kind)}
        return cls(form.without(form.texts.keys() - own).with_required_choices(), names, nobody())

    def toggled(self, pick: Pick, name: str) -> "StepDraft":
        now = self.allowed.get(pick.key, [])
        others = [other for other in now if other != name] if pick.several else []
        return self._replace(
            allowed=self.allowed | {pick.key: others if name in now else [*others, name]}
        )

    def check(self, records: Records) -> tuple[Step | None, dict[str, str]]:
        kind, (fields, target_ids) = self.form.kind, target_fields(records, self.form)
        roll, problems = check_each(kind, fields)
        secret = self.secret and kind.may_be_secret  # the wish outlasts a look at another kind
        if roll and secret and not roll.targets and kind.target_field:
            return None, {kind.target_field.name: "Type the number that is to be kept secret."}
        if roll is None:
            return None, problems
        return {
            "id": self.id,
            "kind": kind.id,
            "fields": roll.texts,
            "allowed": {key: list(names) for key, names in self.allowed.items() if names},
            "roller": self.roller,
            "secret": secret,
            "target_ids": target_ids,
        }, {}


class CallDraft(NamedTuple):
    """The form of a new call. Each edit gives a new draft."""

    steps: tuple[StepDraft, ...]
    stake: str = ""
    players: tuple[Player, ...] = ()
    tally: int = 0
    paced: bool = False  # its steps go out one at a time
    notes: Notes = no_notes()

    @classmethod
    def blank(cls, game: Game) -> "CallDraft":
        return cls((StepDraft.of(Form.of(callable_kinds(game)[0])),))

    @classmethod
    def like(cls, records: Records, call: Call, as_it_was: bool = False) -> "CallDraft":
        """With the numbers that its creatures have today, unless `as_it_was`."""

        def draft_of(step: Step) -> StepDraft:
            roll = (KINDS[step["kind"]], step["fields"], step["target_ids"])
            form = form_of(records, *roll, by_name=not as_it_was, as_it_was=as_it_was)
            draft = StepDraft.of(form, step["allowed"])
            return draft._replace(roller=step["roller"], secret=step["secret"], id=step["id"])

        steps = tuple(map(draft_of, call["steps"]))
        tally = ALL if call["tally"] == len(steps) else call["tally"]
        players, paced = tuple(call["players"]), bool(call["held"])
        return cls(steps, call["stake"], players, tally, paced, call["notes"])

    @property
    def game(self) -> Game:
        return game_of(self.steps[0].form.kind)

    def with_step(self, place: int, step: StepDraft | None) -> "CallDraft":
        """None removes it."""
        middle = (step,) if step else ()
        steps = (*self.steps[:place], *middle, *self.steps[place + 1 :])
        if not step and len(steps) == 1:  # which has no choice of a roller of its own
            steps = (steps[0]._replace(roller=nobody()),)
        return self._replace(steps=steps)

    def with_player(self, player: Player, chosen: bool) -> "CallDraft":
        if chosen:
            return self._replace(players=tuple(distinct([*self.players, player])))
        players = tuple(each for each in self.players if each["id"] != player["id"])
        steps = tuple(
            step._replace(roller=nobody()) if step.roller["id"] == player["id"] else step
            for step in self.steps
        )
        return self._replace(players=players, steps=steps)

    def for_everyone(self) -> "CallDraft":
        steps = tuple(step._replace(roller=nobody()) for step in self.steps)
        return self._replace(players=(), steps=steps)

    def build(self, records: Records, call_id: str) -> Call:
        steps = [step for draft in self.steps if (step := draft.check(records)[0])]
        if len(steps) < len(self.steps):
            raise Refused("Check the roll’s numbers before you send it.")
        needed = len(steps) if self.tally == ALL else min(self.tally, len(steps))
        stored = records.get(CALLS, call_id)
        kinds = {each["id"]: each["kind"] for each in stored["steps"]} if stored else {}
        for place, step in enumerate(steps):
            if kinds.get(step["id"]) != step["kind"]:
                # An answer to a step that was taken out must not count for one that is put in.
                step["id"] = f"{call_id}.{random_id(4) if stored else place}"
        call: Call = {
            "id": call_id,
            "stake": self.stake.strip(),
            "players": list(self.players),
            "steps": steps,
            "tally": needed if len(steps) > 1 else 0,
            "settings": records.settings(self.game),
            "sent": False,
            "time": 0,
            "order": 0,
            "held": [step["id"] for step in steps[1:] if self.paced],
            "skipped": [],
            "closed": False,
            "notes": self.notes,
        }
        check_call(call)
        return call


@cache
def _preference(game_id: str) -> Preference[CallDraft]:
    return Preference(f"call.{game_id}", CallDraft, CallDraft.blank(GAMES[game_id]))


def call_draft(preferences: Preferences, game: Game) -> CallDraft:
    draft, kinds = preferences.get(_preference(game.id)), {kind.id for kind in game.kinds}
    fits = draft.steps and all(step.form.kind_id in kinds for step in draft.steps)
    return draft if fits else CallDraft.blank(game)


def keep_call_draft(preferences: Preferences, draft: CallDraft) -> None:
    preferences.set(_preference(draft.game.id), draft)


def add_creature_call(preferences: Preferences, sheet_id: str, demand: CreatureCall) -> None:
    """Adds a step against a creature to the call that is being built."""
    form = Form.of(demand.kind, demand.fields.items()).with_ticks(
        [TickedTarget(sheet_id, demand.row)]
    )
    draft, step = call_draft(preferences, game_of(demand.kind)), StepDraft.of(form, demand.allowed)
    untouched = draft.steps == CallDraft.blank(draft.game).steps
    if untouched or step not in draft.steps:
        steps = (step,) if untouched else (*draft.steps, step)
        if len(steps) > MAX_STEPS:
            raise Refused(f"The call that you are building already has its {MAX_STEPS} rolls.")
        keep_call_draft(preferences, draft._replace(steps=steps))
