"""One seeded night of play, which can be run over any of the ways to be in touch."""

import random
from collections import Counter

from rules.fighting import Side
from rules.spoken import said_in_a_word
from tests.state.making import call, deed, roll_answers, ruling, step
from tests.state.simulation.ways import NAMES
from ui.state.calls.actions import retarget_step, save_call
from ui.state.calls.board import Board, answer_ids
from ui.state.calls.pacing import close_call
from ui.state.commands import Act, AskForRoll, Attacks, Decide, Rolls, Rule
from ui.state.fights import harm
from ui.state.fights.asking import prepare
from ui.state.fights.encounters import (
    add_combatants,
    change_sides,
    create_encounter,
    remove_combatant,
    start_fight,
)
from ui.state.fights.reading import FightReader, roller_of
from ui.state.fights.rounds import choose_first, end_fight, next_phase
from ui.state.fights.story import experience, story
from ui.state.fights.throwing import joint_attacks, roll_attacks
from ui.state.fights.undoing import step_to_undo, undo_step
from ui.state.formats.change_records import How
from ui.state.formats.request_records import Decision
from ui.state.log.verdicts import succeeded, verdicts
from ui.state.log.wording import outcomes_text
from ui.state.rolling.throwing import throw
from ui.state.sheets.reading import is_dead, known_vitals, player_of, tracked_vitals
from ui.state.storage.collections import CALLS, LOG

SECRETS = {"641", "757", "863", "fire", "Hidden", "Held", "Lurker"}
_THREAT = {"dls.2.name": "Bite", "dls.2.dl": "11", "dls.2.threat": "attack", "dls.2.damage": "2"}
_KNIFE = {"attacks.1.name": "Knife", "attacks.1.base": "4", "attacks.1.damage": "2"}
_KNIFE |= {"attacks.1.range": "melee", "reactions.1.name": "Riposte"}
FOES = {
    "foglands": {"Ghoul": {"dls.1.dl": "8", **_THREAT}, "Wraith": {"dls.1.dl": "757", **_THREAT}},
    "pathways": {"Ghoul": {"defense": "7", **_KNIFE}, "Wraith": {"defense": "757", **_KNIFE}},
}
CALLED = {"foglands": ("foglands.skill", "dl"), "pathways": ("pathways.challenge", "rating")}
PROPOSED = {"foglands": "Traversal", "pathways": "Athletic"}
ONLY_FOR_COLE = {"Whispered", "Riddles", "Bribery", "Passphrase"}
POOL = {"foglands": "stamina", "pathways": "health"}


class Night:
    def __init__(self, way, seed, dice):
        """`dice` is the source of every face, which is seeded afresh before each roll."""
        self.way, self.game, self.chance, self.dice = way, way.game, random.Random(seed), dice
        self.fights, self.calls, self.moves = [], [], Counter()

    @property
    def gm(self):
        return self.way.gm

    @property
    def fight(self):
        return FightReader.of(self.gm.store, self.fights[-1])

    def _shake(self):
        self.dice.seed(self.chance.random())

    def _boost(self):
        return {"fog": "4"} if self.game == "foglands" and self.chance.random() < 0.4 else {}

    async def _in_any_order(self, rolls):
        for hand_in in self.way.chance.sample(rolls, len(rolls)):
            await hand_in()

    def _latest(self, name):
        return next(
            each for each in self.gm.store.all(LOG) if each["roll"]["player"]["name"] == name
        )

    def begin(self):
        self.encounter = self.gm.do(create_encounter(self.game)).id
        for name, values in FOES[self.game].items():
            numbers = values | {"full_health": "863" if name == "Wraith" else "9", "notes": "fire"}
            sheet = self.gm.keep(self.game, name, numbers, creature=True, id=name)
            self.gm.do(add_combatants(self.encounter, Side.FOES, sheet, "", 2))
        lurker = self.gm.keep(
            self.game, "Lurker", FOES[self.game]["Ghoul"] | {"full_health": "863"}, creature=True
        )
        self.gm.do(add_combatants(self.encounter, Side.FOES, lurker, "", 1, True))
        self.gm.do(save_call(call(step(dl=5), id="kept", stake="Hidden plan")))
        self._start_fight()

    def _start_fight(self):
        self.fights.append(self.gm.do(start_fight(self.encounter, list(NAMES))).id)
        self.lurkers_health = 863  # counted here, apart from the product
        self.gm.do(choose_first(self.fight.id, Side.PARTY, False))

    async def call_for_rolls(self):
        kind, field = CALLED[self.game]
        allowed = {"skill": ["Detection"]} if self.game == "foglands" else {}
        steps = [
            step(kind, "", secret, allowed, **{field: 641 if secret else 9})
            for secret in (False, True)
        ]
        asked = call(*steps, id=f"call{len(self.calls)}")
        self.calls.append(asked["id"])
        self.gm.do(save_call(asked))
        self.way.send_call(asked)
        await self.way.settle()
        rolls = []
        living = [name for name in NAMES if not is_dead(self.gm.sheet(name))]
        for name in living:
            self._shake()
            rolls.append(self.way.answer_call(name, asked, self.chance.randrange(2), self._boost()))
        await self._in_any_order(rolls)
        if self.chance.random() < 0.5:
            self.gm.do(retarget_step(asked["id"], 0, {field: "6"}, ["0"]))
        answers = [each for own in Board(self.gm.store, asked).steps for each in own]
        for name in living[-1:]:
            entry = next(each.entry for each in answers if each.player["name"] == name)
            self.gm.submit(Rule(entry["id"], {"0": ruling("Success", True, "bold")}))
        self.way.show_results(self.gm.store.get(CALLS, asked["id"]))

    async def haggle(self):
        """A paced call for Cole alone. He proposes a skill, and gets a clue if it works."""
        kind, field = CALLED[self.game]
        steps = [
            step(kind, allowed={"skill": [name]}, **{field: 9}) for name in ("Riddles", "Held")
        ]
        asked = call(*steps, id=f"call{len(self.calls)}", stake="Whispered offer")
        asked |= {"players": [player_of(self.gm.sheet("Cole"))], "held": [f"{asked['id']}.1"]}
        asked["notes"] = {"private": "Hidden", "success": "Hidden", "failure": "Hidden"}
        self.calls.append(asked["id"])
        self.gm.do(save_call(asked))
        self.way.send_call(asked, "Cole")
        await self.way.settle()
        self._shake()
        agreed = Decide("", Decision.ACCEPTED, {field: "4"}, ["0"])
        await self.way.propose("Cole", asked, PROPOSED[self.game], "Bribery", agreed)
        await self.way.settle()
        self.way.say("Cole", "Passphrase")
        self.gm.do(close_call(asked["id"], True))

    def _yet_to_act(self):
        return [e for e in self.fight.standing() if e.name in NAMES and not e.data["acted"]]

    async def a_player_attacks(self):
        able = [each for each in self._yet_to_act() if each.moves]
        if not (able and self._seen(Side.FOES)):
            return
        who, foe = self.chance.choice(able), self.chance.choice(self._seen(Side.FOES))
        self._shake()
        await self.way.attack(who.name, self.fight, foe, self._boost())()
        match self.chance.randrange(4):
            case 0:
                self.gm.do(
                    undo_step(self.fight.id, step_to_undo(self.gm.store, self.fight.id)["id"])
                )
            case 1:
                await self.apply_damage()
                entry = self._latest(who.name)
                turned = ruling("Otherwise", not succeeded(entry))
                self.gm.submit(Rule(entry["id"], {verdicts(entry)[0].target_id: turned}))

    async def the_enemies_attack(self):
        self._shake()
        if attacks := list(joint_attacks(self.fight, Side.FOES).values()):
            self.gm.submit(Attacks(self.fight.id, roll_attacks(self.fight, attacks)))
        await self.answer_what_is_owed()

    async def answer_what_is_owed(self):
        await self.way.settle()
        fight, rolls = self.fight, []
        for request in fight.owed().values():
            self._shake()
            who = fight.get(roller_of(request))
            if who.is_the_gms:
                self.gm.submit(Rolls(roll_answers(fight, [request])))
                continue
            is_late = self.chance.random() < 0.25 and request["purpose"] == "defense"
            rolls.append(self.way.answer_request(who.name, fight, request, self._boost()))
            if is_late:  # the GM has taken their word for it before the roll arrives
                self.gm.submit(Rolls([throw(prepare(fight, request), said=said_in_a_word(True))]))
                self.moves["late"] += 1
        await self._in_any_order(rolls)

    async def apply_damage(self):
        for key in self.fight.hits():
            if key in self.fight.hits():
                self.gm.do(harm.apply_hit(self.fight.id, key, How.HARM, "health_3", 2))

    def _seen(self, side=None):
        return [each for each in self.fight.standing(side) if not each.data["hidden"]]

    @property
    def lurker(self):
        return next(each for each in self.fight.everyone() if each.name == "Lurker")

    async def a_fireball(self):
        """With a condition that only the GM knows of."""
        amount, targets = self.chance.randint(1, 3), self.chance.sample(self._seen(), 1)
        keys = [each.id for each in (*targets, self.lurker)]
        done = deed(amount, condition="Hidden", turns=2, secret=True)
        self.gm.submit(Act(self.fight.id, keys, done, parts=dict.fromkeys(keys, "health_3")))
        self.lurkers_health -= amount

    async def a_player_heals(self):
        await self.apply_damage()
        able = self._yet_to_act()
        if not (able and (foes := self._seen(Side.FOES))):
            return
        before = self.chance.choice(foes)
        await self.way.act(
            able[0], self.fight, [before.id], deed(heal=2, condition="Soothed", turns=1)
        )
        self.gm.do(harm.apply_all_hits(self.fight.id))
        health = before.vitals["health"]
        assert self.fight.get(before.id).vitals["health"].now == min(health.now + 2, health.most)

    async def the_roof_falls(self):
        await self.apply_damage()
        kind, field = CALLED[self.game]
        allowed = {"skill": ["Detection"]} if self.game == "foglands" else {}
        asked, everyone = (
            step(kind, "", True, allowed, **{field: 641}),
            [each.id for each in self.fight.standing()],
        )
        self.gm.submit(AskForRoll(self.fight.id, everyone, asked, deed(2)))
        await self.answer_what_is_owed()
        rolls = (
            each
            for each in self.gm.store.all(LOG)
            if each["roll"]["player"]["id"] == self.lurker.id
        )
        self.lurkers_health -= 0 if succeeded(next(rolls)) else 2
        await self.apply_damage()

    async def a_foe_turns(self):
        """And turns back, so that nobody attacks the one that is hidden."""
        for foe in self._seen(Side.FOES)[:1]:
            self.gm.do(change_sides(self.fight.id, foe.id))
            await self.way.settle()
            self.gm.do(undo_step(self.fight.id, step_to_undo(self.gm.store, self.fight.id)["id"]))

    async def go_on(self):
        record = self.fight.record
        self.gm.do(next_phase(self.fight.id, record["round"], record["phase"]))
        await self.answer_what_is_owed()

    async def replace_a_foe(self):
        self.gm.do(
            remove_combatant(
                self.fight.id,
                [
                    each
                    for each in self.fight.everyone()
                    if each.name.startswith(("Ghoul", "Wraith"))
                ][-1].id,
            )
        )
        self.gm.do(add_combatants(self.fight.id, Side.FOES, "Ghoul", "", 1))

    async def heal_someone(self):
        who = self.chance.choice([each for each in self.fight.everyone() if each.name in NAMES])
        self.gm.submit(Act(self.fight.id, [who.id], deed(heal=3), parts={who.id: POOL[self.game]}))

    async def begin_another_fight(self):
        self.gm.do(end_fight(self.fight.id, experience(self.fight), False))
        self._start_fight()

    async def lose_the_gms_device(self):
        """What was lost of the fight stays lost. A player's wound is entered again if need be."""
        backup, pool = await self.gm.backup(), POOL[self.game]
        self.gm.do(add_combatants(self.fight.id, Side.FOES, "Ghoul", "", 1))
        self.gm.add("Ash", pool, -1)
        left = known_vitals(self.gm.sheet("Ash"))[pool]
        await self.way.settle()
        await self.way.restore_gm(backup)
        self.gm.add("Ash", pool, left - known_vitals(self.gm.sheet("Ash"))[pool])

    async def play(self, turns):
        await self.way.settle()
        self.begin()
        usual = [self.a_player_attacks, self.a_player_attacks, self.go_on] * 2 + [
            self.the_enemies_attack,
            self.apply_damage,
        ] * 2
        usual += [
            self.go_on,
            self.go_on,
            self.call_for_rolls,
            self.replace_a_foe,
            self.heal_someone,
            self.a_fireball,
            self.a_player_heals,
        ]
        once = {
            turns // 3: self.lose_the_gms_device,
            turns // 2: self.begin_another_fight,
            2: self.call_for_rolls,
            4: self.haggle,
            5: self.a_fireball,
            6: self.the_roof_falls,
            7: self.a_player_heals,
            8: self.a_foe_turns,
        }
        for turn in range(turns):
            await self.way.settle()
            move = once.get(turn) or self.chance.choice(usual)
            self.moves[move.__name__] += 1
            await move()
            assert self.lurker.vitals["health"].now == self.lurkers_health
        await self.way.settle()

    async def ending(self):
        """Rolls that were handed in together may be told in any order, so each round is sorted."""
        store, outcomes = self.gm.store, {}
        for key in self.calls:
            await store.fetch_rolls(answer_ids(store, key))
            for place, answers in enumerate(Board(store, store.get(CALLS, key)).steps):
                outcomes |= {
                    (key, place, a.player["name"]): outcomes_text(a.entry) for a in answers
                }
        fights = [FightReader.of(store, key) for key in self.fights]
        return {
            "vitals": [
                {who.name: tracked_vitals(self.game, who.sheet) for who in each.everyone()}
                for each in fights
            ],
            "outcomes": outcomes,
            "story": [[(n, sorted(lines)) for n, lines in story(each)] for each in fights],
            "experience": list(map(experience, fights)),
            "rolls": len([key async for key, _ in store.scan(LOG.name)]),
        }
