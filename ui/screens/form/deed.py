"""The form for what is done to someone: harm, healing, or a condition."""

from functools import cache, partial

from rules.damage import fixed_damage, problem_in_damage, roll_damage
from rules.fields import MAX_NAME, Number
from ui.app import App
from ui.controls.buttons import chip, choices, group, switch
from ui.controls.fields import Filling, field_control
from ui.controls.inputs import text_field
from ui.controls.nodes import Callback, Child, h
from ui.controls.text import hint, name
from ui.state.fights.wording import condition_text
from ui.state.formats.fight_records import MAX_ROUNDS, Condition, Deed, new_condition
from ui.state.formats.untrusted import Refused
from ui.state.games import fight_rules
from ui.state.storage.preferences import Preference

HARM, HEAL, CONDITION, NOTHING = "harm", "heal", "condition", ""
_SORTS = {NOTHING: "Nothing", HARM: "Harm", HEAL: "Heal", CONDITION: "Condition"}
_TURNS = Number("turns", "Turns it lasts", 0, MAX_ROUNDS)
_MOST_REMEMBERED = 8


@cache
def _used_before(game_id: str) -> Preference[list[Condition]]:
    return Preference(f"conditions.{game_id}", list[Condition], [])


class DeedForm:
    """Offers these `sorts`, and starts on the first. Harm may bring a condition with it."""

    def __init__(
        self,
        app: App,
        game_id: str,
        *sorts: str,
        label: str = "What",
        is_gm: bool = True,
        with_conditions: bool = True,
    ) -> None:
        self._with_conditions = with_conditions
        self._app, self._known, self._rules = app, _used_before(game_id), fight_rules(game_id)
        self._sorts, self._label, self._is_gm = {key: _SORTS[key] for key in sorts}, label, is_gm
        self.sort, self.texts, self._secret = sorts[0], dict[str, str](), False

    def _type(self, key: str, text: str) -> None:
        self.texts[key] = text

    def _choose(self, sort: str) -> None:
        self.sort = sort

    def _toggle_secret(self) -> None:
        self._secret = not self._secret

    def _use(self, condition: Condition) -> None:
        own = {
            "name": condition["name"],
            "turns": str(condition["turns"] or ""),
            **condition["fields"],
        }
        self.texts, self._secret = (
            {"amount": self.texts.get("amount", ""), **own},
            condition["secret"],
        )

    def _condition(self) -> Condition:
        turns = _TURNS.parse(self.texts.get("turns", "").strip() or "0")
        tidy = ((f.name, f.tidy(self.texts.get(f.name, ""))) for f in self._rules.condition_fields)
        fields = {key: text for key, text in tidy if text not in ("", "0")}
        return new_condition(self.texts["name"].strip(), turns=turns) | {
            "fields": fields,
            "secret": self._secret,
        }

    def _amount(self) -> str:
        text = self.texts.get("amount", "").strip()
        if problem := problem_in_damage(text):
            raise Refused(problem)
        if (amount := fixed_damage(roll_damage(text))) is None:
            raise Refused("Give the amount as a whole number, or as dice.")
        return str(amount)

    def finish(self) -> Deed:
        """Rolls any dice, and remembers any condition for next time."""
        is_named = self.sort in (HARM, CONDITION) and self.texts.get("name", "").strip()
        if self.sort == CONDITION and not is_named:
            raise Refused("Name the condition.")
        amount = self._amount() if self.sort in (HARM, HEAL) else ""
        conditions = [self._condition()] if is_named else []
        others = [
            each
            for each in self._app.preferences.get(self._known)
            if each["name"] != self.texts.get("name", "").strip()
        ]
        if conditions:
            self._app.preferences.set(self._known, [*conditions, *others][:_MOST_REMEMBERED])
        return {
            "harm": amount * (self.sort == HARM),
            "heal": amount * (self.sort == HEAL),
            "conditions": conditions,
        }

    def _at(self, key: str) -> Filling:
        return Filling(f"deed-{key}", self.texts.get(key, ""), partial(self._type, key))

    def _condition_view(self) -> Child:
        at, is_main = self._at("name"), self.sort == CONDITION
        known = [
            chip(
                name(condition_text(each["name"], each)),
                each["name"] == at.text,
                partial(self._use, each),
            )
            for each in self._app.preferences.get(self._known)
        ]
        details = [
            field_control(f, self._at(f.name), placeholder="–")
            for f in (_TURNS, *self._rules.condition_fields)
        ]
        return [
            text_field(
                at.element_id,
                "Condition" if is_main else "And a condition",
                at.text,
                at.change,
                wide=is_main,
                maxlength=MAX_NAME,
            ),
            bool(known) and group("Used before", known),
            (is_main or at.text)
            and [
                details,
                self._is_gm
                and h(
                    ".field.wide",
                    switch("Keep it from the players", self._secret, self._toggle_secret),
                    self._secret and hint("Any effect still shows in rolls, with no name."),
                ),
            ],
        ]

    def view(self, on_enter: Callback) -> Child:
        at = self._at("amount")
        return h(
            ".fields",
            len(self._sorts) > 1 and choices(self._label, self._sorts, [self.sort], self._choose),
            self.sort in (HARM, HEAL)
            and text_field(
                at.element_id,
                "Amount",
                at.text,
                at.change,
                wide=False,
                maxlength=MAX_NAME,
                placeholder="3, or 2d6",
            ),
            self._with_conditions and self.sort in (HARM, CONDITION) and self._condition_view(),
            on_enter=on_enter,
        )
