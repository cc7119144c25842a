"""What waits for the GM: damage to apply, rolls that are owed, and reactions on offer."""

from collections.abc import Iterable
from functools import partial

from rules.damage import damage_dice, effect_in, roll_damage
from rules.fighting import OUT, Side
from rules.sheets import Vital
from rules.wording import counted, listed
from ui.app import App
from ui.controls.buttons import Folds, button, icon_button
from ui.controls.nodes import Callback, Child, h
from ui.controls.text import hint, name, row
from ui.screens.details.aiming import aim_at, meant_for_another, target_buttons
from ui.screens.fight.acting import ActDialog
from ui.screens.fight.attacking import AttackDialog
from ui.screens.fight.base import act
from ui.screens.fight.combatant import direct_label
from ui.screens.fight.owed import OwedRoll, send_calls
from ui.screens.sheets.damage import DamageDialog
from ui.screens.tray.view import open_details
from ui.state.commands import Rolls
from ui.state.fights import harm
from ui.state.fights.answers import skip
from ui.state.fights.conditions import set_condition
from ui.state.fights.participants import Participant
from ui.state.fights.reading import FightReader, ReactionOffer, roller_of
from ui.state.fights.story import event_text
from ui.state.fights.throwing import roll_answers
from ui.state.fights.wording import roll_text, threat_text, waiting_hit_text
from ui.state.formats.history_records import Event
from ui.state.formats.request_records import Hit, Purpose, Request, State
from ui.state.open_table import hosted_table
from ui.state.sheets.vitals import How
from ui.state.storage.collections import LOG


class HitDialog(DamageDialog):
    """Changes a hit's damage before it is applied."""

    def __init__(
        self, app: App, fight: FightReader, hit: Request, amount: int | None, effect: str = ""
    ) -> None:
        target = hit["follows"]["target"]
        super().__init__(
            app,
            lambda: FightReader.of(app.store, fight.id).get(target).vitals,
            lambda how, part, n: app.do(harm.apply_hit(fight.id, hit["id"], how, part, n, effect)),
            direct_label=direct_label(fight, fight.get(target)),
        )
        self.title, self._written = waiting_hit_text(fight, hit), hit["follows"]["damage"]
        self._hit, self._folds = hit, Folds()
        self._note = harm.damage_note(fight, hit)
        self.type(str(amount or ""))

    def _roll(self) -> None:
        self.type(roll_damage(self._written))

    def view(self) -> Child:
        return [super().view(), meant_for_another(self.app, self._hit, self._folds)]

    def above(self) -> Child:
        return [
            self._note and hint(self._note),
            damage_dice(self._written) and row(button(["Roll ", name(self._written)], self._roll)),
        ]


class Prompts:
    """Builds the list under the dice, with a row for each thing that waits."""

    def __init__(self, app: App, fight: FightReader, tries: list[Event]) -> None:
        self._tries = tries
        self._app, self._fight, self._id = app, fight, fight.id
        self._hits, self._owed = fight.hits(), fight.owed()
        table = hosted_table(app.preferences, app.store)
        self._seated = {s["sheet"] for s in table["members"]["seats"].values()} if table else set()

    def _is_on_a_phone(self, request: Request) -> bool:
        roller = self._fight.get(roller_of(request))
        return (
            roller.player["id"] in self._seated
            and not roller.is_the_gms
            and request["state"] == State.OPEN
        )

    def _item(self, key: str, words: str, detail: str, *tools: Child, more: Child = None) -> Child:
        drop = partial(self._app.do, skip(self._id, key))
        return h(
            "li.waiting",
            h("p.what", h("b", name(words)), detail and " ", detail and h("small", name(detail))),
            tools,
            icon_button("close", f"Skip: {words}", drop),
            more and h(".choices", more, role="group", aria_label=words),
            key=key,
        )

    def _hit(self, key: str, hit: Request) -> Child:
        app, fight, follows = self._app, self._fight, hit["follows"]
        target, amount = fight.get(follows["target"]), harm.damage_of(hit)
        words = waiting_hit_text(fight, hit)
        detail = ". ".join(filter(None, (follows["outcome"], harm.damage_note(fight, hit))))
        effect = "" if damage_dice(follows["damage"]) else effect_in(follows["damage"])

        def apply(part: str = "", effect: str = "", dealt: int | None = amount) -> Callback:
            if dealt and not part and harm.needs_a_part(target, dealt):
                return lambda: app.open(HitDialog(app, fight, hit, dealt, effect))
            return partial(
                app.do, harm.apply_hit(self._id, key, How.HARM, part, dealt or 0, effect)
            )

        def change() -> None:
            app.open(HitDialog(app, fight, hit, amount))

        def parts(vitals: Iterable[Vital]) -> list[Child]:
            return [button(name(v.label), apply(v.key), "part") for v in vitals]

        with_effect = [effect and button(["Apply, and mark ", name(effect)], apply(effect=effect))]
        if amount is None:
            return self._item(
                key, words, detail, button("Damage", change, "primary"), more=effect and with_effect
            )
        edit = not follows["heal"] and icon_button("edit", f"Change: {words}", change)
        if harm.may_be_halved(hit):  # the game does not say how a half rounds
            amounts = {f"Half: {n}": n for n in (amount // 2, -(-amount // 2))} | {
                f"All {amount}": amount
            }
            return self._item(
                key,
                words,
                detail,
                edit,
                more=[button(label, apply(dealt=n)) for label, n in amounts.items()],
            )
        if follows["heal"] and harm.ready_amount(fight, hit) is None:
            return self._item(key, words, "What heals?", more=parts(harm.hurt_pools(target)))
        if amount and harm.needs_a_part(target, amount):
            known = (v for v in target.vitals.values() if v.part and v.now is not None)
            return self._item(
                key, words, "Where does it land?", edit, more=[parts(known), with_effect]
            )
        return self._item(
            key,
            words,
            detail,
            edit,
            button("Apply", apply(), "primary"),
            more=effect and with_effect,
        )

    def _owed_roll(self, key: str, request: Request) -> Child:
        app, fight = self._app, self._fight
        roller, passed = fight.get(roller_of(request)), request["state"] == State.PASSED
        state = "On their phone" if self._is_on_a_phone(request) else "Not rolling" * passed
        out = partial(app.do, set_condition(self._id, roller.id, OUT.key, 0))
        return self._item(
            key,
            f"{roller.name}: {roll_text(request)}",
            " · ".join(filter(None, (threat_text(fight, request), state))),
            roller.sheet.creature and request["purpose"] == Purpose.DEATH and button("Out", out),
            button("Answer", lambda: app.open(OwedRoll(app, self._id, request))),
        )

    def _reaction(self, key: str, offer: ReactionOffer) -> Child:
        app, who = self._app, self._fight.name
        return self._item(
            key,
            f"{who(offer.reactor)} may react",
            f"against {who(offer.against)}",
            button(
                name(offer.name),
                lambda: app.open(AttackDialog(app, self._id, offer.reactor, "", key)),
            ),
        )

    def _unaimed(self, key: str, attack: Request) -> Child:
        fight, entry = self._fight, self._app.store.get(LOG, attack["answer"])
        who, total = (
            fight.get(roller_of(attack)),
            f" with {entry['shown']['total']}" if entry else "",
        )
        if fight.is_standing(meant := attack["follows"]["target"]):
            judge = button(
                "Judge it", partial(aim_at, self._app, fight, key, fight.get(meant)), "primary"
            )
            return self._item(key, f"{who.name} attacks {fight.name(meant)}{total}", "", judge)
        targets = target_buttons(self._app, fight, attack)
        return self._item(key, f"{who.name} attacks{total}", "Against whom?", more=targets)

    def _try(self, event: Event) -> Child:
        app, entry = self._app, self._app.store.get(LOG, event["roll"])
        tool = button("Answer", partial(open_details, app, event["roll"]))
        if entry and (ability := entry["roll"]["label"]):
            effect = partial(ActDialog, app, self._id, event["actor"], condition=ability)
            tool = button("Its effect", lambda: app.open(effect()))
        return h(
            "li.waiting",
            h("p.what", h("b", name(event_text(self._fight, event)))),
            tool,
            key=event["roll"],
        )

    def _disagreement(self, who: Participant) -> Child:
        def settle(take_theirs: bool) -> Callback:
            return partial(self._app.do, harm.settle_disagreement(self._id, who.id, take_theirs))

        numbers = ", ".join(f"{who.vitals[key].label} {n}" for key, n in who.disagreement.items())
        return h(
            "li.waiting",
            h(
                "p.what",
                h("b", name(who.name), "’s own sheet differs"),
                " ",
                h("small", name(numbers)),
            ),
            button("Take theirs", settle(True)),
            icon_button("close", "Keep my numbers", settle(False)),
            key=who.id,
        )

    def _roll_all(self, requests: list[Request]) -> None:
        rolls = roll_answers(self._fight, requests)
        act(self._app, Rolls(rolls), rolls)

    def _all_at_once(self) -> Child:
        app, fight, owed = self._app, self._fight, self._owed.values()
        ready = len(harm.ready_together(fight))
        players = [each for each in owed if not fight.get(roller_of(each)).is_the_gms]
        here = [each for each in owed if not self._is_on_a_phone(each)]
        unseated = [each for each in players if not self._is_on_a_phone(each)]
        tools = [
            ready > 1
            and button(
                f"Apply all {ready}", partial(app.do, harm.apply_all_hits(self._id)), "primary"
            ),
            bool(here) and button("Roll here", partial(self._roll_all, here)),
            bool(unseated) and button("Send the call", partial(send_calls, app, fight, unseated)),
        ]
        return any(tools) and h("li.all-at-once", tools)

    def _summary(self) -> Child:
        """A long list runs out of sight, so this says what it holds."""
        fight = self._fight
        counts = {
            "hit": len(self._hits) + len(fight.hits(Hit.NEEDS_TARGET)),
            "roll": len(self._owed) + len(self._tries),
            "Reaction": len(fight.reactions()),
        }
        return h(
            "li.count", f"Waiting: {listed([counted(n, noun) for noun, n in counts.items() if n])}"
        )

    def items(self) -> list[Child]:
        fight, hurt = self._fight, {hit["follows"]["target"] for hit in self._hits.values()}
        differing = (each for each in fight.standing(Side.PARTY) if each.disagreement)
        waiting = [
            *(self._unaimed(*each) for each in fight.hits(Hit.NEEDS_TARGET).items()),
            *(self._hit(*each) for each in self._hits.items()),
            *(self._owed_roll(*each) for each in self._owed.items()),
            *(self._reaction(*each) for each in fight.reactions().items()),
            *map(self._try, self._tries),
            *(self._disagreement(each) for each in differing if each.id not in hurt),
        ]
        return waiting and [len(waiting) > 2 and self._summary(), self._all_at_once(), *waiting]
