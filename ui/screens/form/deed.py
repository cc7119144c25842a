"""The form for what is done to someone: damage, healing, or a condition."""

from functools import cache, partial
from typing import Any

from rules.damage import added_up, damage_dice, fixed_damage, problem_in_damage, roll_damage
from rules.fields import MAX_NAME, Number
from ui.app import App
from ui.controls.buttons import chip, choices, group, switch
from ui.controls.fields import Filling, field_control
from ui.controls.inputs import text_field
from ui.controls.nodes import Callback, Child, h
from ui.controls.text import hint, name
from ui.state.formats import from_format_3
from ui.state.formats.beats import ThrownDie, as_thrown
from ui.state.formats.change_records import MAX_TURNS, Condition, Deed, How, new_condition, new_deed
from ui.state.formats.untrusted import Refused
from ui.state.games import fight_rules, sheet_rules
from ui.state.sheets.wording import condition_text
from ui.state.storage.preferences import Preference

DAMAGE, HEAL, CONDITION, NO_EFFECT = "damage", "heal", "condition", ""
HALF_LABEL = "Half damage on a success"
_SORTS = {NO_EFFECT: "Nothing", DAMAGE: "Damage", HEAL: "Heal", CONDITION: "Condition"}
_TURNS = Number("turns", "Turns it lasts", 0, MAX_TURNS)
_USUAL_AMOUNTS = range(1, 13)
_MOST_REMEMBERED = 8
_WHAT_IT_DOES = (
    "A bonus adds to every roll of theirs."
    " In a fight, damage waits for the GM after each of their turns."
)


@cache
def _used_before(game_id: str) -> Preference[list[Condition]]:
    def from_format_1(old: Any) -> object:
        return list(map(from_format_3.condition, old))

    return Preference(f"conditions.{game_id}", list[Condition], [], from_format_1)


def _check_amount(text: str) -> None:
    if problem := problem_in_damage(text):
        raise Refused(problem)
    if fixed_damage(added_up(text)) is None and not damage_dice(text):
        raise Refused("Give the amount as a whole number, or as dice.")


class DeedForm:
    """Offers these `sorts`, and starts on the first. Damage may bring a condition with it.

    Where it `follows_a_roll`, it is what happens to whoever fails that.
    """

    def __init__(
        self,
        app: App,
        game_id: str,
        *sorts: str,
        may_keep_secrets: bool = True,
        follows_a_roll: bool = False,
    ) -> None:
        self._app, self._known, self._rules = app, _used_before(game_id), fight_rules(game_id)
        self._direct_label = sheet_rules(game_id).direct_harm
        self._sorts = {key: _SORTS[key] for key in sorts}
        self._may_keep_secrets, self._follows_a_roll = may_keep_secrets, follows_a_roll
        self.sort, self.texts, self.switches = sorts[0], dict[str, str](), set[str]()
        self._dice: list[ThrownDie] = []

    def _text(self, key: str) -> str:
        return self.texts.get(key, "").strip()

    def _type(self, key: str, text: str) -> None:
        self.texts[key] = text

    def _choose(self, sort: str) -> None:
        self.sort = sort

    def _toggle(self, key: str) -> None:
        self.switches ^= {key}

    def _use(self, condition: Condition) -> None:
        self.texts = {"amount": self._text("amount"), "name": condition["name"]}
        self.texts |= {"turns": str(condition["turns"] or ""), "each-turn": condition["damage"]}
        self.texts |= condition["fields"]
        own = {"secret": condition["secret"], "direct-each-turn": condition["direct"]}
        self.switches = (self.switches - own.keys()) | {key for key, on in own.items() if on}

    def _condition(self) -> Condition:
        condition = new_condition(
            self._text("name"), turns=_TURNS.parse(self._text("turns") or "0")
        )
        for field in self._rules.condition_fields:
            if (text := field.tidy(self._text(field.name))) not in ("", "0"):
                condition["fields"][field.name] = text
        if damage := self._text("each-turn"):
            _check_amount(damage)
            condition.update({"damage": damage, "direct": "direct-each-turn" in self.switches})
        condition["secret"] = self._may_keep_secrets and "secret" in self.switches
        return condition

    @property
    def how(self) -> How:
        if self.sort == HEAL:
            return How.HEAL
        return How.DIRECT_HARM if "direct" in self.switches else How.HARM

    @property
    def amount(self) -> int | None:
        """None until it is a number."""
        return fixed_damage(added_up(self._text("amount"))) if self.sort in (DAMAGE, HEAL) else None

    def throw(self, written: str) -> None:
        """Makes this the amount, with its total in place of any dice."""
        self.texts["amount"], dice = roll_damage(written)
        self._dice = as_thrown(dice) or self._dice

    def roll(self) -> None:
        """Any dice become their total, which then stays."""
        if self.sort in (DAMAGE, HEAL):
            _check_amount(self._text("amount"))
            self.throw(self._text("amount"))

    def finish(self) -> Deed:
        """Rolls any dice, and remembers any condition for next time."""
        if self.sort == CONDITION and not self._text("name"):
            raise Refused("Name the condition.")
        self.roll()
        deed = new_deed(heal=str(self.amount) if self.sort == HEAL else "")
        deed["dice"] = self._dice if self.sort in (DAMAGE, HEAL) else []
        if self.sort == DAMAGE:
            deed.update({"harm": str(self.amount), "direct": "direct" in self.switches})
            deed["half"] = "half" in self.switches
        if self.sort in (DAMAGE, CONDITION) and self._text("name"):
            deed["conditions"] = [self._condition()]
            known = self._app.preferences.get(self._known)
            others = [each for each in known if each["name"] != self._text("name")]
            self._app.preferences.set(
                self._known, [*deed["conditions"], *others][:_MOST_REMEMBERED]
            )
        return deed

    def _at(self, key: str) -> Filling:
        return Filling(f"deed-{key}", self.texts.get(key, ""), partial(self._type, key))

    def _box(self, key: str, label: str, wide: bool = False, **options: Any) -> Child:
        at = self._at(key)
        return text_field(
            at.element_id, label, at.text, at.change, wide=wide, maxlength=MAX_NAME, **options
        )

    def _switch(self, key: str, label: str, *more: Child) -> Child:
        toggle = switch(label, key in self.switches, partial(self._toggle, key))
        return h(".field.wide", toggle, *more, key=key)

    def _condition_details(self) -> Child:
        fields = (_TURNS, *self._rules.condition_fields)
        kept = "secret" in self.switches and hint("Any effect still shows in rolls, with no name.")
        return [
            [field_control(each, self._at(each.name), placeholder="–") for each in fields],
            self._box("each-turn", "Damage each turn", placeholder="–"),
            h(".field.wide", hint(_WHAT_IT_DOES)),
            bool(self._direct_label and self._text("each-turn"))
            and self._switch("direct-each-turn", f"{self._direct_label} each turn"),
            self._may_keep_secrets and self._switch("secret", "Keep it from the players", kept),
        ]

    def _condition_view(self) -> Child:
        is_main = self.sort == CONDITION
        known = [
            chip(
                name(condition_text(each)),
                each["name"] == self._text("name"),
                partial(self._use, each),
            )
            for each in self._app.preferences.get(self._known)
        ]
        return [
            self._box("name", "Condition" if is_main else "And a condition", wide=is_main),
            bool(known) and group("Used before", known),
            bool(is_main or self._text("name")) and self._condition_details(),
        ]

    def _usual_amounts(self) -> Child:
        chips = [
            chip(each, each == self._text("amount"), partial(self._type, "amount", each))
            for each in map(str, _USUAL_AMOUNTS)
        ]
        return h(".field.wide", h(".chips.faces", chips, role="group", aria_label="Usual amounts"))

    def view(self, on_enter: Callback) -> Child:
        label = "For whoever fails" if self._follows_a_roll else "What"
        has_an_amount, is_damage = self.sort in (DAMAGE, HEAL), self.sort == DAMAGE
        may_give = CONDITION in self._sorts and self.sort in (DAMAGE, CONDITION)
        return h(
            ".fields",
            len(self._sorts) > 1 and choices(label, self._sorts, [self.sort], self._choose),
            has_an_amount and not self._follows_a_roll and self._usual_amounts(),
            has_an_amount and self._box("amount", "Amount", placeholder="3, or 2d6"),
            may_give and self._condition_view(),
            is_damage and self._direct_label and self._switch("direct", self._direct_label),
            is_damage and self._follows_a_roll and self._switch("half", HALF_LABEL),
            on_enter=on_enter,
        )
