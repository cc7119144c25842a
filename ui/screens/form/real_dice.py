"""Results that come from the gaming table: real dice, and totals said aloud."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from rules.errors import RollError
from rules.faces import Slot, read_face
from rules.kind import Roll
from rules.spoken import WORD, cost_fields, from_spoken, require_costs
from ui.app import App, Dialog
from ui.controls.buttons import button, chip
from ui.controls.fields import Filling, field_control
from ui.controls.inputs import text_field
from ui.controls.nodes import Callback, Child, h
from ui.controls.text import hint

_MOST_TO_TAP = 3
_LARGEST_TO_TAP = 12


class RealDice(Dialog):
    """Asks for the face of each real die. `dice` has its roller's name, where several roll."""

    title = "Real dice"

    def __init__(
        self,
        app: App,
        dice: Sequence[tuple[str, Slot]],
        resolve: Callable[[list[int]], object],
        said_instead: Callback | None = None,
    ) -> None:
        super().__init__(app)
        self._dice, self._resolve, self._said_instead = dice, resolve, said_instead
        self._texts, self._attempted = [""] * len(dice), False

    def _face(self, place: int) -> int:
        return read_face(self._dice[place][1].sides, self._texts[place])

    def _problem(self, place: int) -> str:
        if not self._texts[place].strip():
            return "Enter its face." if self._attempted else ""
        try:
            self._face(place)
        except RollError as error:
            return error.problem
        return ""

    def _submit(self) -> None:
        self._attempted, places = True, range(len(self._dice))
        if not any(map(self._problem, places)):
            self._resolve(list(map(self._face, places)))
            self.close()

    def _type(self, place: int, text: str) -> None:
        self._texts[place] = text

    def _control(self, place: int) -> Child:
        (who, slot), text = self._dice[place], self._texts[place]
        alike = [each for each, other in enumerate(self._dice) if other == (who, slot)]
        which = f"no. {alike.index(place) + 1}" if len(alike) > 1 else ""
        label = " ".join(filter(None, (who, slot.label, f"d{slot.sides}", which)))
        change, problem = partial(self._type, place), self._problem(place)
        box = text_field(
            f"face-{place}", label, text, change, problem, (), False, inputmode="numeric"
        )
        if len(self._dice) > _MOST_TO_TAP or slot.sides > _LARGEST_TO_TAP:
            return box
        faces = map(str, range(1, slot.sides + 1))
        chips = [chip(face, face == text, partial(change, face)) for face in faces]
        tapped = h(".chips.faces", chips, role="group", aria_label=f"Tap {label}")
        return h(".face-entry.wide", box, tapped)

    def view(self) -> Child:
        controls = [self._control(place) for place in range(len(self._dice))]
        return [
            h(".fields", controls, on_enter=self._submit),
            button("Show the result", self._submit, "primary"),
            self._said_instead
            and button("A player said their result", self._said_instead, "quiet"),
        ]


class SaidAloud(Dialog):
    """Asks what a player said. If `presumed` has the result in a word, only its costs are left."""

    title = "Type in a result"

    def __init__(
        self,
        app: App,
        roll: Roll,
        resolve: Callable[[Mapping[str, str]], object],
        presumed: Mapping[str, str],
    ) -> None:
        super().__init__(app)
        self._roll, self._resolve = roll, resolve
        self._said = dict(presumed)
        self._fields = [*(() if WORD in presumed else roll.spoken_fields), *cost_fields(roll)]
        self._problems: dict[str, str] = {}
        self._query = ""

    def above(self) -> Child:
        """Whatever else must be known first."""
        return None

    def _change(self, name: str, text: str) -> None:
        self._said[name], self._problems, self._query = text, {}, ""

    def submit(self) -> None:
        said = {name: text for name, text in self._said.items() if text.strip()}
        try:
            heard = from_spoken(self._roll, said)
            require_costs(self._roll, said)
        except RollError as error:
            if all(field.name != error.field for field in self._fields):
                raise
            self._problems[error.field] = error.problem
            return
        if (
            not self._query
            and WORD not in said
            and (why_misheard := heard.roll.why_misheard(heard.score))
        ):
            self._query = why_misheard
            return
        self._resolve(said)
        self.close()

    def view(self) -> Child:
        def at(name: str) -> Filling:
            text, problem = self._said.get(name, ""), self._problems.get(name, "")
            return Filling(f"said-{name}", text, partial(self._change, name), problem)

        controls = [field_control(f, at(f.name), placeholder="?") for f in self._fields]
        return [
            self.above(),
            WORD not in self._said and hint("The total includes everything that was added."),
            h(".fields", controls, on_enter=self.submit),
            button(
                "It is right as typed" if self._query else "Show the result", self.submit, "primary"
            ),
            self._query and h("p.caution", self._query, role="alert"),
        ]
