"""What waits for the GM: damage to apply, rolls that are owed, and reactions on offer."""

from collections.abc import Sequence
from functools import partial

from rules.wording import counted, listed
from ui.app import App
from ui.controls.buttons import button, icon_button
from ui.controls.nodes import Callback, Child, h
from ui.controls.text import name
from ui.screens.details.aiming import aim_at, target_buttons
from ui.screens.fight.acting import FightDamage
from ui.screens.fight.attacking import AttackDialog
from ui.screens.fight.base import act
from ui.screens.fight.hits import WaitingHit
from ui.screens.fight.owed import OwedRoll
from ui.screens.fight.sending import send_to_players
from ui.screens.form.way import Way, spoken_results, way_of, with_dice
from ui.screens.tray.view import open_details
from ui.state.commands import Rolls, TakeAnswer
from ui.state.fights import harm
from ui.state.fights.answers import leave_aside, skip, skip_all
from ui.state.fights.asking import prepare
from ui.state.fights.attacks import attack_that_took_the_turn, reaction_set_aside
from ui.state.fights.conditions import mark_out
from ui.state.fights.reading import FightReader, ReactionOffer, roller_of
from ui.state.fights.story import event_text
from ui.state.fights.wording import roll_text, threat_text
from ui.state.formats.events import Tried
from ui.state.formats.records import Aside, LogEntry
from ui.state.formats.request_records import Hit, Purpose, Request, State
from ui.state.log.verdicts import verdicts
from ui.state.log.wording import total_text
from ui.state.rolling.prepared import PreparedRoll
from ui.state.rolling.throwing import throw_each
from ui.state.storage.collections import LOG
from ui.state.table.audience import characters_on_phones

_MANY = 12  # things that wait, which are too many to skip one by one
_NO_TURN_LEFT = "They had no turn left for this"


def _result_text(entry: LogEntry) -> str:
    """Such as "Dodge, total 12: Success"."""
    total = total_text(entry) and f", total {total_text(entry)}"
    outcome = verdicts(entry)[0].outcome
    said = " (said aloud)" if entry["roll"]["said"] else ""
    return f"{entry['what']}{said}{total}{outcome and ': '}{outcome}"


class Prompts:
    """Builds the list under the dice, with a row for each thing that waits."""

    def __init__(self, app: App, fight: FightReader, tries: list[Tried]) -> None:
        self._tries = tries
        self._app, self._fight, self._id = app, fight, fight.id
        self._hits, self._owed = fight.hits(), fight.owed()
        self._seated = characters_on_phones(app.preferences, app.store, fight.game.id)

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
        waiting = WaitingHit(self._app, self._fight, hit)
        notes = [_NO_TURN_LEFT if hit["follows"]["extra"] else "", *waiting.notes()]
        detail = ". ".join(filter(None, notes))
        return self._item(key, waiting.words, detail, waiting.tools(), more=waiting.choices())

    def _owed_roll(self, key: str, request: Request) -> Child:
        app, fight = self._app, self._fight
        roller, passed = fight.get(roller_of(request)), request["state"] == State.PASSED
        state = "On their phone" if self._is_on_a_phone(request) else "Not rolling" * passed
        extra = _NO_TURN_LEFT if request["follows"]["extra"] else ""
        earlier = [
            button(["Use their ", name(_result_text(each))], self._take(each))
            for each in app.store.each(LOG, request["others"])
        ]
        out = partial(app.do, mark_out(self._id, [roller.id]))
        is_spoken = way_of(app, roller.sheet.creature) == Way.SAID
        spoken = is_spoken and spoken_results(
            roller.name, lambda won: OwedRoll(app, self._id, request).say(won)
        )
        return self._item(
            key,
            f"{roller.name}: {roll_text(request)}",
            " · ".join(filter(None, (threat_text(fight, request), state, extra))),
            roller.sheet.creature and request["purpose"] == Purpose.DEATH and button("Out", out),
            button("Answer", lambda: app.open(OwedRoll(app, self._id, request))),
            more=bool(earlier or spoken) and [spoken, earlier],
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

    def _try(self, event: Tried) -> Child:
        app, entry = self._app, self._app.store.get(LOG, event["roll"])
        tool = button("Answer", partial(open_details, app, event["roll"]))
        if entry and entry["roll"]["label"]:
            tool = button("Apply the effect", partial(self._open_effect, event["who"], entry))
        return h(
            "li.waiting",
            h("p.what", h("b", name(event_text(self._fight, event)))),
            tool,
            key=event["roll"],
        )

    def _open_effect(self, actor: str, ability: LogEntry) -> None:
        dialog = FightDamage(self._app, self._id, actor, actor=actor)
        dialog.as_effect_of(ability)
        self._app.open(dialog)

    def _take(self, entry: LogEntry, as_well: bool = False) -> Callback:
        return partial(self._app.submit, TakeAnswer(entry["id"], as_well))

    def _dispute(self, key: str, request: Request) -> Child:
        """A second or late roll, beside whatever stands."""
        app, fight = self._app, self._fight
        entry, who = app.store.get(LOG, request["others"][-1]), fight.find(roller_of(request))
        if not (entry and who):
            return None
        is_an_attack = request["purpose"] == Purpose.ATTACK
        first = attack_that_took_the_turn(fight, who) if is_an_attack else request
        reaction = reaction_set_aside(request) if is_an_attack else ""
        standing = first and not reaction and app.store.get(LOG, first["answer"])
        words = f"{who.name} {'attacked' if is_an_attack else 'rolled'} a second time"
        if entry["aside"] == Aside.LATE:
            words = f"{who.name}’s {reaction or ('attack' if is_an_attack else 'roll')} came late"
        details = [_result_text(entry)]
        if is_an_attack and request["follows"]["target"]:
            details[0] += f", on {fight.name(request['follows']['target'])}"
        if standing:
            details.append(f"What stands is {_result_text(standing)}")
        choices = [button("Use it instead" if standing else "Count it", self._take(entry))]
        if standing and is_an_attack:
            choices.append(button("Count both", self._take(entry, as_well=True)))
        return h(
            "li.waiting",
            h("p.what", h("b", name(words)), " ", h("small", name(". ".join(details)))),
            icon_button("close", f"Leave it: {words}", partial(app.do, leave_aside(self._id, key))),
            h(".choices", choices, role="group", aria_label=words),
            key=f"{key} other",
        )

    def _throw(self, prepared: list[PreparedRoll], faces: Sequence[int] | None) -> None:
        rolls = throw_each(prepared, faces)
        act(self._app, Rolls(rolls), rolls)

    def _roll_all(self, requests: list[Request]) -> None:
        """One that needs a choice or a number is opened instead."""
        prepared = {each["id"]: prepare(self._fight, each) for each in requests}
        unready = [e for e in requests if prepared[e["id"]].unnamed or prepared[e["id"]].blanks]
        if ready := [prepared[each["id"]] for each in requests if each not in unready]:
            with_dice(self._app, ready, partial(self._throw, ready))
        else:
            self._app.open(OwedRoll(self._app, self._id, unready[0]))

    def _all_at_once(self) -> Child:
        app, fight, owed = self._app, self._fight, self._owed.values()
        ready = len(harm.ready_together(fight))
        players = [each for each in owed if not fight.get(roller_of(each)).is_the_gms]
        here = [each for each in owed if not self._is_on_a_phone(each)]
        unseated = [each for each in players if not self._is_on_a_phone(each)]
        tools = [
            ready > 1
            and button(
                f"Apply all {ready} hits", partial(app.do, harm.apply_all_hits(self._id)), "primary"
            ),
            bool(here) and button("Roll here for them", partial(self._roll_all, here)),
            bool(unseated)
            and way_of(app) != Way.SAID
            and button("Send to the players", partial(send_to_players, app, fight.game)),
        ]
        if len(fight.record["waiting"]) >= _MANY:
            tools.append(button("Skip all", partial(app.do, skip_all(self._id))))
        return any(tools) and h("li.all-at-once", tools)

    def _summary(self) -> Child:
        """A long list runs out of sight, so this says what it holds."""
        fight = self._fight
        counts = {
            "hit": len(self._hits) + len(fight.hits(Hit.NEEDS_TARGET)),
            "roll": len(self._owed | fight.disputes()) + len(self._tries),
            "Reaction": len(fight.reactions()),
        }
        return h(
            "li.count", f"Waiting: {listed([counted(n, noun) for noun, n in counts.items() if n])}"
        )

    def items(self) -> list[Child]:
        fight = self._fight
        disputes = (
            self._dispute(*each) for each in fight.disputes().items() if each[0] not in self._owed
        )
        waiting = [
            *filter(None, disputes),
            *(self._unaimed(*each) for each in fight.hits(Hit.NEEDS_TARGET).items()),
            *(self._hit(*each) for each in self._hits.items()),
            *(self._owed_roll(*each) for each in self._owed.items()),
            *(self._reaction(*each) for each in fight.reactions().items()),
            *map(self._try, self._tries),
        ]
        return waiting and [len(waiting) > 2 and self._summary(), self._all_at_once(), *waiting]
