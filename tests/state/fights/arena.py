"""A fight on a test device, with its combatants known by name."""

from rules.fighting import Side
from tests.state.making import deed
from ui.state.commands import Act, Attacks, Rolls, Rule, new_attack
from ui.state.fights import harm
from ui.state.fights.asking import attack_request, draft_for, prepare
from ui.state.fights.encounters import create_example_encounter, start_fight, usual_party
from ui.state.fights.reading import FightReader
from ui.state.fights.rounds import choose_first, next_phase
from ui.state.fights.story import story
from ui.state.fights.throwing import roll_attacks
from ui.state.fights.undoing import step_to_undo, undo_step
from ui.state.log.verdicts import verdicts
from ui.state.rolling.throwing import throw
from ui.state.storage.collections import LOG


class Arena:
    def __init__(self, device, game, first=Side.PARTY):
        self.device, self.game = device, game
        self.encounter = self.do(create_example_encounter(game)).id
        self.start(first)

    def start(self, first=Side.PARTY):
        self.id = self.do(start_fight(self.encounter, usual_party(self.device.store, self.game))).id
        if first:
            self.do(choose_first(self.id, first, False))

    def do(self, intent):
        return self.device.do(intent)

    @property
    def fight(self):
        return FightReader.of(self.device.store, self.id)

    def __getitem__(self, name):
        return next(each for each in self.fight.everyone() if each.name.startswith(name))

    def now(self, name, vital="health"):
        return self[name].vitals[vital].now

    def hurt(self, name, amount, part=""):
        self.device.submit(Act(self.id, [key := self[name].id], deed(amount), parts={key: part}))

    def heal(self, name, amount, vital="health"):
        key = self[name].id
        self.device.submit(Act(self.id, [key], deed(heal=amount), parts={key: vital}))

    def act(self, *names, **done):
        self.device.submit(Act(self.id, [self[name].id for name in names], deed(**done)))

    def apply_all(self):
        self.do(harm.apply_all_hits(self.id))

    def next(self):
        record = self.fight.record
        self.do(next_phase(self.id, record["round"], record["phase"]))
        return self.fight.phase.title

    def undo(self):
        self.do(undo_step(self.id, step_to_undo(self.device.store, self.id)["id"]))

    @property
    def last_roll(self):
        return self.device.store.all(LOG)[0]

    def strike(self, attacker, target, faces, reaction="", said=None, **texts):
        fight, who = self.fight, self[attacker]
        move = who.move()
        attack = new_attack(who.id, self[target].id, move.key, reaction=reaction)
        draft = draft_for(who, move).with_texts(who.data["sheet"], texts)
        roll = throw(prepare(fight, attack_request(fight, "new", attack, move), draft), faces, said)
        self.device.submit(Attacks(self.id, [{"attack": attack, "rolls": [roll]}]))
        return self.last_roll

    def threaten(self, attacker, *targets, move=None, damage=None, reaction=""):
        used = self[attacker].move(move)
        damage = used.damage if damage is None else damage
        attacks = [
            new_attack(self[attacker].id, self[each].id, used.key, damage=damage, reaction=reaction)
            for each in targets
        ]
        self.device.submit(Attacks(self.id, roll_attacks(self.fight, attacks)))

    def answer(self, faces=None, said=None):
        request = next(iter(self.fight.owed().values()))
        self.device.submit(Rolls([throw(prepare(self.fight, request), faces, said)]))
        return self.last_roll

    def rule(self, entry, outcome, success, reason=""):
        target = verdicts(self.device.entry(entry))[0].target_id
        ruling = {"outcome": outcome, "success": success, "reason": reason}
        self.device.submit(Rule(entry["id"], {target: ruling}))

    @property
    def lines(self):
        return [line for _, lines in story(self.fight) for line in lines]
