"""All that the GM can set on one combatant."""

from functools import partial

from rules.fields import MAX_NAME, Number
from rules.fighting import GameCondition
from ui.app import App
from ui.controls.buttons import Folds, button, chip, choices, group, link
from ui.controls.edits import Edits
from ui.controls.fields import Filling, field_control
from ui.controls.inputs import text_field
from ui.controls.nodes import Child, h
from ui.controls.text import name, row
from ui.screens.fight.base import FightDialog, act
from ui.screens.sheets.damage import DamageDialog, vital_bar
from ui.state.fights import harm
from ui.state.fights.encounters import remove_combatant, rename_combatant
from ui.state.fights.reading import GUARD, THREAT, Battle, Participant, markers_of
from ui.state.fights.wording import note_text
from ui.state.formats.fight_checks import MAX_ROUNDS
from ui.state.games import sheet_rules

_ROUNDS = Number("rounds", "Rounds it lasts", 0, MAX_ROUNDS)


def direct_label(battle: Battle, who: Participant) -> str:
    return "" if who.sheet.creature else sheet_rules(battle.game.id).direct_harm


def _settable(battle: Battle, who: Participant) -> list[tuple[Number, str]]:
    """Its vitals, and the numbers that the GM gives for it, each with its text."""
    wounds, label = who.data["wounds"], battle.rules.to_hit_label
    given = {
        GUARD: (GUARD in wounds or battle.lacks_guard(who.id)) and label,
        THREAT: THREAT in wounds and f"Its attack’s {label}",
    }
    return [
        *(
            (Number(k, v.label, 0), "" if v.now is None else str(v.now))
            for k, v in who.vitals.items()
        ),
        *((Number(k, words, 0), wounds.get(k, "")) for k, words in given.items() if words),
    ]


class CombatantDialog(FightDialog):
    def __init__(self, app: App, fight_id: str, key: str) -> None:
        super().__init__(app, fight_id)
        self._key, self._folds, self._edits = key, Folds(), Edits()
        self._typed: dict[str, str] = {}
        self.title = self.battle.name(key)

    def _type(self, key: str, text: str) -> None:
        self._typed[key] = text

    def _at(self, key: str, usual: str = "") -> Filling:
        return Filling(f"set-{key}", self._typed.get(key, usual), partial(self._type, key), "")

    def _pad(self, healing: bool) -> None:
        app, fight_id, key = self.app, self.id, self._key

        def apply(amount: int, vital: str, direct: bool) -> None:
            act(
                app,
                harm.heal(fight_id, key, vital, amount)
                if healing
                else harm.hurt(fight_id, key, amount, vital, direct),
            )

        label = direct_label(self.battle, self.battle.get(key))
        app.open(DamageDialog(app, lambda: self.battle.get(key).vitals, apply, healing, label))

    def _number_of(self, who: Participant, marker: GameCondition) -> Child:
        field = Number(marker.key, marker.number, 0)

        def save(text: str) -> None:
            number = field.parse(text.strip() or "0")
            self.app.do(harm.set_marker(self.id, who.id, marker.key, number))

        bound = self._edits.bind(marker.key, who.data["marks"][marker.key], save)
        at = Filling(f"mark-{marker.key}", bound.text, bound.change, bound.problem)
        return field_control(field, at, on_focusin=bound.begin)

    def _markers(self, battle: Battle, who: Participant) -> Child:
        do, marks, conditions = self.app.do, who.data["marks"], markers_of(battle.rules)
        chips = [
            chip(
                marker.label,
                key in marks,
                partial(do, harm.set_marker(self.id, who.id, key, None if key in marks else 0)),
            )
            for key, marker in conditions.items()
            if key in marks or not marker.automatic
        ]
        written = [
            chip(name(note_text(note)), True, partial(do, harm.remove_note(self.id, who.id, key)))
            for key, note in sorted(who.data["notes"].items())
        ]
        numbers = [
            self._number_of(who, m) for key, m in conditions.items() if m.number and key in marks
        ]
        return [group("Markers", chips, written), bool(numbers) and h(".fields", numbers)]

    def _add_note(self) -> None:
        rounds = _ROUNDS.parse(self._typed.get("rounds", "").strip() or "0")
        self.app.do(harm.add_note(self.id, self._key, self._typed.get("note", ""), rounds))
        self._typed |= {"note": "", "rounds": ""}

    def _note_form(self) -> Child:
        at = self._at("note")
        return [
            h(
                ".fields",
                text_field(
                    at.element_id, "Text", at.text, at.change, wide=False, maxlength=MAX_NAME
                ),
                field_control(_ROUNDS, self._at("rounds"), placeholder="–"),
                on_enter=self._add_note,
            ),
            row(button("Add marker", self._add_note)),
        ]

    def _save(self) -> None:
        who = self.battle.get(self._key)
        typed = ((f, self._typed.get(f.name, "").strip()) for f, _ in _settable(self.battle, who))
        values = {field.name: field.parse(text) for field, text in typed if text}
        self.app.do(rename_combatant(self.id, who.id, self._typed.get("name", "")))
        self.finish(harm.set_vitals(self.id, who.id, values))

    def _by_hand(self, who: Participant) -> Child:
        at = self._at("name", who.name)
        settable = _settable(self.battle, who)
        numbers = [field_control(field, self._at(field.name, text)) for field, text in settable]
        named = text_field(at.element_id, "Name", at.text, at.change, maxlength=MAX_NAME)
        return [h(".fields", named, numbers, on_enter=self._save), row(button("Set", self._save))]

    def battle_view(self, battle: Battle) -> Child:
        app, who = self.app, battle.get(self._key)
        bars = [h(".vital-bar", vital_bar(v), data_rises=v.rises) for v in who.vitals.values()]
        refills = [
            button(v.refill, partial(app.do, harm.refill_all(self.id, [who.id], key)), "quiet")
            for key, v in who.vitals.items()
            if v.refill and (v.now if v.rises else v.most)
        ]
        speeds = battle.rules.speeds
        return [
            h(".parts", bars),
            h(
                ".row.even",
                button("Damage", partial(self._pad, False)),
                button("Heal", partial(self._pad, True)),
                refills,
            ),
            self._markers(battle, who),
            bool(speeds)
            and choices(
                "Turn",
                speeds,
                [who.speed],
                lambda key: app.do(harm.set_speed(self.id, who.id, key)),
            ),
            self._folds.view("Write a marker", self._note_form),
            self._folds.view("Set name and numbers", partial(self._by_hand, who)),
            row(
                who.stored
                and link("Its sheet", f"sheet/{who.stored['id']}", app.go, "button.quiet"),
                button(
                    "Remove from the fight",
                    partial(self.finish, remove_combatant(self.id, who.id)),
                    "quiet.danger",
                ),
            ),
        ]
