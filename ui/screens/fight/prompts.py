"""What waits for the GM: damage to apply, rolls that are owed, and reactions on offer."""

from functools import partial

from rules.damage import fixed_damage, roll_damage
from rules.dice import is_notation
from rules.fighting import OUT, Side
from ui.app import App
from ui.controls.buttons import button, icon_button
from ui.controls.inputs import text_field
from ui.controls.nodes import Child, Command, h
from ui.controls.text import hint, name, row
from ui.screens.fight.attacking import AttackDialog
from ui.screens.fight.base import FightDialog, act
from ui.screens.fight.combatant import direct_label
from ui.screens.fight.owed import OwedRoll, send_calls
from ui.screens.sheets.damage import DamageDialog
from ui.state.fights import harm
from ui.state.fights.asking import call_for
from ui.state.fights.attacks import answer_asks, skip_prompt
from ui.state.fights.hearing import aim_roll
from ui.state.fights.reading import Battle, Participant
from ui.state.fights.throwing import answers_for
from ui.state.fights.wording import ask_text, guard_text, hit_text, threat_name
from ui.state.formats.checks import throw_of
from ui.state.formats.fight_records import Ask, Hit, Loose, Prompt
from ui.state.formats.table_records import Table
from ui.state.open_table import hosted_table

_ON_A_PHONE = "On their phone"


def _with_the_seated(table: Table, battle: Battle) -> dict[str, str]:
    """A phone offers each ask only once, so one whose answer was undone is the GM's to settle."""
    from ui.state.table.feed import passed_on

    seated, states = {seat["sheet"] for seat in table["seats"].values()}, {}
    for key, ask in battle.asks().items():
        if battle.get(ask["victim"]).player["id"] not in seated:
            continue
        if not any(key in each["event"] for each in table["feed"].values()):
            states[key] = _ON_A_PHONE
        elif passed_on(table, call_for(battle, [key])["id"], 0):
            states[key] = "Not rolling"
    return states


class HitDialog(DamageDialog):
    """Changes a hit's damage before it is applied."""

    def __init__(self, app: App, battle: Battle, hit_id: str) -> None:
        fight_id, hit = battle.fight["id"], battle.fight["hits"][hit_id]
        super().__init__(
            app,
            lambda: Battle.of(app.store, fight_id).get(hit["victim"]).vitals,
            lambda *harm_done: app.do(harm.apply_hit(fight_id, hit_id, *harm_done)),
            direct_label=direct_label(battle, battle.get(hit["victim"])),
        )
        self.title, self._written = hit_text(battle, hit), hit["damage"]
        self._remark = battle.rules.damage_note(battle.get(hit["victim"]).fighter, hit["outcome"])
        self.type(str(fixed_damage(self._written) or ""))

    def _roll(self) -> None:
        self.type(roll_damage(self._written))

    def above(self) -> Child:
        return [
            self._remark and hint(self._remark),
            is_notation(self._written) and row(button(["Roll ", name(self._written)], self._roll)),
        ]


class NumberFirst(FightDialog):
    """For a roll against someone whose sheet gives no number."""

    def __init__(self, app: App, fight_id: str, loose_id: str, victim: str) -> None:
        super().__init__(app, fight_id)
        self._aim, self._text = partial(aim_roll, fight_id, loose_id, victim), ""
        self.title = self.battle.name(victim)

    def _type(self, text: str) -> None:
        self._text = text

    def _submit(self) -> None:
        self.finish(self._aim(self._text))

    def battle_view(self, battle: Battle) -> Child:
        label = battle.rules.to_hit_label
        box = text_field(
            "target", label, self._text, self._type, inputmode="numeric", autofocus=True
        )
        return [
            h(".fields", box, on_enter=self._submit),
            button("Judge it", self._submit, "primary"),
        ]


class Prompts:
    def __init__(self, app: App, battle: Battle) -> None:
        self._app, self._battle, self._id = app, battle, battle.fight["id"]
        self._hits, self._asks = battle.hits(), battle.asks()
        table = hosted_table(app.preferences, app.store)
        self._seated = _with_the_seated(table, battle) if table else {}

    def _item(self, key: str, words: str, detail: str, *tools: Child, more: Child = None) -> Child:
        skip = partial(self._app.do, skip_prompt(self._id, key))
        return h(
            "li.waiting",
            h("p.what", h("b", name(words)), detail and " ", detail and h("small", name(detail))),
            tools,
            icon_button("close", f"Skip: {words}", skip),
            more and h(".choices", more, role="group", aria_label=words),
            key=key,
        )

    def _hit(self, key: str, hit: Hit) -> Child:
        app, battle = self._app, self._battle
        victim, amount = battle.get(hit["victim"]), fixed_damage(hit["damage"])
        words, damage_note = (
            hit_text(battle, hit),
            battle.rules.damage_note(victim.fighter, hit["outcome"]),
        )
        detail = ". ".join(filter(None, (hit["outcome"], damage_note)))

        def apply(part: str = "") -> Command:
            return partial(app.do, harm.apply_hit(self._id, key, amount or 0, part, False))

        def change() -> None:
            app.open(HitDialog(app, battle, key))

        if amount is None:
            return self._item(key, words, detail, button("Damage", change, "primary"))
        edit = icon_button("edit", f"Change: {words}", change)
        if not harm.needs_a_part(victim, amount):
            return self._item(key, words, detail, edit, button("Apply", apply(), "primary"))
        parts = [
            button(name(v.label), apply(v.key), "part")
            for v in victim.vitals.values()
            if v.part and v.now is not None
        ]
        return self._item(key, words, "Where does it land?", edit, more=parts)

    def _ask(self, key: str, ask: Ask) -> Child:
        app, battle = self._app, self._battle
        victim = battle.get(ask["victim"])
        out = partial(app.do, harm.set_marker(self._id, victim.id, OUT.key, 0))
        return self._item(
            key,
            f"{victim.name}: {ask_text(battle, ask)}",
            " · ".join(filter(None, (threat_name(battle, ask), self._seated.get(key)))),
            victim.side == Side.FOES and not ask["attacker"] and button("Out", out),
            button("Answer", lambda: app.open(OwedRoll(app, self._id, key))),
        )

    def _opening(self, key: str, opening: Prompt) -> Child:
        app, who = self._app, self._battle.name
        return self._item(
            key,
            f"{who(opening['attacker'])} may react",
            f"against {who(opening['victim'])}",
            button(
                name(opening["what"]),
                lambda: app.open(AttackDialog(app, self._id, opening["attacker"], "", key)),
            ),
        )

    def _aim(self, key: str, victim: Participant) -> None:
        if self._battle.lacks_guard(victim.id):
            self._app.open(NumberFirst(self._app, self._id, key, victim.id))
        else:
            self._app.do(aim_roll(self._id, key, victim.id, ""))

    def _loose(self, key: str, loose: Loose) -> Child:
        battle, who = self._battle, self._battle.get(loose["attacker"])
        others, total = battle.standing(who.side.other), throw_of(loose["roll"]).score.total
        meant = [each for each in others if each.id in loose["roll"]["aims"]]
        if len(meant) == 1:
            words = f"{who.name} attacks {meant[0].name} with {total}"
            judge = button("Judge it", partial(self._aim, key, meant[0]), "primary")
            return self._item(key, words, "", judge)
        victims = [
            button(
                [name(each.name), " ", h("small", guard_text(battle, battle.to_hit(each)[0]))],
                partial(self._aim, key, each),
            )
            for each in others
        ]
        return self._item(key, f"{who.name} attacks with {total}", "Against whom?", more=victims)

    def _disagreement(self, who: Participant) -> Child:
        do, theirs = self._app.do, who.disagreement
        numbers = ", ".join(f"{who.vitals[key].label} {now}" for key, now in theirs.items())
        return h(
            "li.waiting",
            h(
                "p.what",
                h("b", name(who.name), "’s own sheet differs"),
                " ",
                h("small", name(numbers)),
            ),
            button("Take theirs", partial(do, harm.set_vitals(self._id, who.id, theirs))),
            icon_button(
                "close", "Keep my numbers", partial(do, harm.keep_own_vitals(self._id, who.id))
            ),
            key=who.id,
        )

    def _roll_all(self, keys: list[str]) -> None:
        answers = dict(answers_for(self._battle, keys))
        act(self._app, answer_asks(self._id, answers), list(answers.values()))

    def _all_at_once(self) -> Child:
        app, battle = self._app, self._battle
        ready = len(harm.ready_together(battle))
        players = [
            k for k, ask in self._asks.items() if battle.get(ask["victim"]).side == Side.PARTY
        ]
        here = [key for key in self._asks if self._seated.get(key) != _ON_A_PHONE]
        send = "Send the call" if set(players) & set(here) else "Send by link"
        tools = [
            ready > 1
            and button(
                f"Apply all {ready}", partial(app.do, harm.apply_all_hits(self._id)), "primary"
            ),
            bool(here) and button("Roll here", partial(self._roll_all, here)),
            bool(players) and button(send, partial(send_calls, app, battle, players)),
        ]
        return any(tools) and h("li.all-at-once", tools)

    def items(self) -> list[Child]:
        battle, hurt = self._battle, {hit["victim"] for hit in self._hits.values()}
        waiting = [
            *(self._loose(*each) for each in battle.loose().items()),
            *(self._hit(*each) for each in self._hits.items()),
            *(self._ask(*each) for each in self._asks.items()),
            *(self._opening(*each) for each in battle.openings().items()),
            *(
                self._disagreement(each)
                for each in battle.standing(Side.PARTY)
                if each.id not in hurt and each.disagreement
            ),
        ]
        return waiting and [self._all_at_once(), *waiting]
