"""All that the GM can set on one combatant."""

from functools import partial

from rules.fields import MAX_NAME, Number, whole_number
from rules.fighting import GameCondition
from rules.sheets import DAMAGE_TAKEN, DEAD
from ui.app import App
from ui.controls.buttons import Folds, button, chip, choices, group, link, switch
from ui.controls.edits import Edits
from ui.controls.fields import Filling, field_control
from ui.controls.inputs import text_field
from ui.controls.nodes import Callback, Child, h
from ui.controls.text import caution, name, row
from ui.screens.fight.acting import FightDamage
from ui.screens.fight.base import FightDialog, screen_switch
from ui.screens.form.deed import CONDITION, DAMAGE, HEAL
from ui.screens.sheets.facts import away_switch, facts_view
from ui.state.fights import harm
from ui.state.fights.conditions import erase_condition, set_condition, set_dead
from ui.state.fights.encounters import change_sides, keep_as_creature, remove_combatant, set_leader
from ui.state.fights.naming import disguise
from ui.state.fights.participants import TO_HIT, TO_RESIST, Participant, conditions_of
from ui.state.fights.reading import FightReader
from ui.state.fights.rounds import set_speed
from ui.state.formats.fight_records import Stage
from ui.state.formats.untrusted import Refused
from ui.state.sheets.columns import main_numbers
from ui.state.sheets.reading import name_of
from ui.state.sheets.wording import condition_text
from ui.state.storage.collections import SHEETS


def _settable(fight: FightReader, who: Participant) -> list[tuple[Number, str]]:
    """Its vitals, and the numbers that the GM gives for it, each with its text."""
    own, label = who.data["values"], fight.rules.to_hit_label
    given = {
        TO_HIT: (TO_HIT in own or fight.lacks_to_hit(who.id)) and label,
        TO_RESIST: TO_RESIST in own and f"Its attack’s {label}",
    }
    return [
        *(
            (Number(k, v.label, 0), "" if v.now is None else str(v.now))
            for k, v in who.vitals.items()
        ),
        *((Number(k, words, 0), own.get(k, "")) for k, words in given.items() if words),
        *((field, who.sheet.text(field.name)) for field in main_numbers(fight.game.id, who.sheet)),
    ]


class CombatantPanel(FightDialog):
    """In a fight it opens in place, under the combatant's row. In an encounter it is a dialog."""

    def __init__(self, app: App, fight_id: str, key: str, fold: Callback | None = None) -> None:
        super().__init__(app, fight_id)
        self._fold = fold
        is_disguised = self.fight.get(key).is_disguised
        self._key, self._edits = key, Edits()
        self._folds = Folds(*["What the players see"] * is_disguised)
        self._typed: dict[str, str] = {}
        self.title = self.fight.name(key)

    def _type(self, key: str, text: str) -> None:
        self._typed[key] = text

    def _at(self, key: str, usual: str = "") -> Filling:
        return Filling(f"set-{key}", self._typed.get(key, usual), partial(self._type, key), "")

    def close(self) -> None:
        if self._fold:
            self._fold()
        super().close()

    def _open_damage(self, sort: str) -> None:
        self.close()
        self.app.open(FightDamage(self.app, self.id, self._key, sort=sort))

    def _act_as(self) -> None:
        self.close()
        self.app.open(FightDamage(self.app, self.id, actor=self._key))

    def _number_of(self, who: Participant, condition: GameCondition) -> Child:
        field = Number(condition.key, condition.number, 0)

        def save(text: str) -> None:
            number = field.parse(text.strip() or "0")
            self.app.do(set_condition(self.id, who.id, condition.key, number))

        bound = self._edits.bind(
            condition.key, who.data["conditions"][condition.key]["number"], save
        )
        at = Filling(f"mark-{condition.key}", bound.text, bound.change, bound.problem)
        return field_control(field, at, on_focusin=bound.begin)

    def _conditions(self, fight: FightReader, who: Participant) -> Child:
        do, own, games = self.app.do, who.conditions, conditions_of(fight.rules)
        chips = [
            chip(
                each.label,
                key in own,
                partial(do, set_condition(self.id, who.id, key, None if key in own else 0)),
            )
            for key, each in games.items()
            if key in own or not each.automatic
        ]
        is_dead = bool(who.sheet.text(DEAD.name))
        dead = chip("Dead", is_dead, partial(do, set_dead(self.id, who.id, not is_dead)))
        written = [
            chip(
                name(condition_text(each)),
                True,
                partial(do, erase_condition(self.id, who.id, key)),
            )
            for key, each in sorted(own.items())
            if each["name"]
        ]
        another = button(
            "Another…",
            partial(self._open_damage, CONDITION),
            "chip",
        )
        numbers = [self._number_of(who, c) for key, c in games.items() if c.number and key in own]
        return [
            group("Conditions", chips, dead, written, another),
            bool(numbers) and h(".fields", numbers),
        ]

    def _show_as(self, hidden: bool, alias: str) -> None:
        was = self.fight.name(self._key)
        self.app.do(disguise(self.id, self._key, hidden, alias))
        self.title = self.fight.name(self._key)
        if self.title != was:
            self.app.notify(
                f"{was} is revealed as {self.title}, so that no gap in the numbers"
                " tells the players of the rest."
            )

    def _reveal(self) -> None:
        self._show_as(False, "")
        self.close()

    def _disguise(self, who: Participant) -> Child:
        at, hidden = self._at("alias", who.data["alias"]), who.data["hidden"]
        rename = partial(self._show_as, hidden, at.text)
        return [
            switch(
                "Hidden",
                hidden,
                partial(self._show_as, not hidden, who.data["alias"]),
            ),
            screen_switch(self.app, self.fight, [who.id]),
            switch(
                "Their leader",
                who.data["leader"],
                partial(self.app.do, set_leader(self.id, who.id, not who.data["leader"])),
            ),
            h(
                ".fields",
                text_field(at.element_id, "Shown as", at.text, at.change, maxlength=MAX_NAME),
                on_enter=rename,
            ),
            row(
                button("Use that name", rename),
                who.is_disguised and button("Reveal", self._reveal),
            ),
        ]

    def _save(self) -> None:
        who = self.fight.get(self._key)
        values = {}
        for field, was in _settable(self.fight, who):
            if text := self._typed.get(field.name, "").strip():
                values[field.name] = field.parse(text)
            elif was and field.name in self._typed:
                raise Refused(f"{field.label} is empty. Type a number: it was {was}.")
        self.finish(harm.set_name_and_numbers(self.id, who.id, self._typed.get("name", ""), values))

    def _save_with(self, key: str, amount: int) -> None:
        self._type(key, str(amount))
        self._save()

    def _offer_of_a_maximum(self, who: Participant) -> Child:
        """Where more is typed for a vital than it can hold."""
        fields = {each.name for each in main_numbers(self.fight.game.id, who.sheet)}
        for key, vital in who.vitals.items():
            typed, full = whole_number(self._typed.get(key, "")), f"full_{key}"
            most = whole_number(self._typed.get(full, "")) or vital.most
            if typed is None or most is None or vital.rises or typed <= most:
                continue
            raise_it = partial(self._save_with, full, typed)
            return caution(
                h("p", name(who.name), f"’s full {vital.label} is {most}."),
                row(
                    full in fields and button(f"Make its full {vital.label} {typed}", raise_it),
                    button(f"Use {most}", partial(self._save_with, key, most)),
                ),
            )
        return None

    def _by_hand(self, who: Participant) -> Child:
        at = self._at("name", who.name)
        settable = _settable(self.fight, who)
        numbers = [field_control(field, self._at(field.name, text)) for field, text in settable]
        named = text_field(at.element_id, "Name", at.text, at.change, maxlength=MAX_NAME)
        return [
            h(".fields", named, numbers, on_enter=self._save),
            self._offer_of_a_maximum(who) or row(button("Set", self._save)),
        ]

    def fight_view(self, fight: FightReader) -> Child:
        app, who = self.app, fight.get(self._key)
        if fight.record["stage"] == Stage.PREPARED:
            return [
                who.stored and facts_view(app.store, who.record or who.stored),
                self._disguise(who),
            ]
        refills = [
            button(v.refill, partial(app.do, harm.refill_all(self.id, [who.id], key)), "quiet")
            for key, v in who.vitals.items()
            if v.refill and (v.now if v.rises else v.most)
        ]
        earlier = who.sheet.number(DAMAGE_TAKEN.name) if who.has_own_vitals else 0
        pools = [each for each in who.vitals.values() if not each.rises]
        if earlier and len(pools) == 1 and pools[0].now is not None:
            deal = partial(app.do, harm.deal_earlier_damage(self.id, who.id))
            refills.append(button(f"Deal the {earlier} damage from before", deal))
        speeds = fight.rules.speeds
        return [
            who.stored
            and who.stored["creature"]
            and facts_view(app.store, who.record or who.stored),
            h(
                ".row.even",
                button("Damage", partial(self._open_damage, DAMAGE)),
                button("Heal", partial(self._open_damage, HEAL)),
                refills,
            ),
            self._conditions(fight, who),
            bool(speeds)
            and choices(
                "Turn", speeds, [who.speed], lambda key: app.do(set_speed(self.id, who.id, key))
            ),
            not who.has_own_vitals and who.stored and away_switch(app, who.stored),
            not who.is_character
            and self._folds.view("What the players see", partial(self._disguise, who)),
            self._folds.view("Set name and numbers", partial(self._by_hand, who)),
            self._rare_things(who),
        ]

    def _rare_things(self, who: Participant) -> Child:
        app, sheet_id = self.app, who.data["sheet"]
        sheet: Child = link("Its sheet", f"sheet/{sheet_id}", app.go, "button.quiet")
        if not app.store.get(SHEETS, sheet_id):
            sheet = who.stored and button(
                "Keep as a creature" if who.sheet.creature else "Restore its sheet",
                partial(
                    app.do, keep_as_creature(self.id, sheet_id), f"Kept {name_of(who.stored)}."
                ),
                "quiet",
            )
        return row(
            not who.fallen and button("Use their turn for something else…", self._act_as, "quiet"),
            sheet,
            button("Change sides", partial(self.finish, change_sides(self.id, who.id)), "quiet"),
            button(
                "Remove from the fight",
                partial(self.finish, remove_combatant(self.id, who.id)),
                "quiet.danger",
            ),
            button("Close", self.close, "quiet"),
        )
