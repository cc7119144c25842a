"""A fight as it stands: who is in it, whose turn it is, and what waits for the GM."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from rules.catalog import GAMES
from rules.fields import MAX_NUMBER
from rules.fighting import Phase, Side, ToHit
from rules.wording import same_name
from ui.state.fights.participants import TO_HIT, Participant
from ui.state.formats.fight_records import Combatant, Fight, Stage
from ui.state.formats.records import Player
from ui.state.formats.request_records import Hit, Purpose, Request, State
from ui.state.formats.table_records import Table
from ui.state.formats.untrusted import Refused
from ui.state.games import fight_rules
from ui.state.open_table import as_played, is_of_another_group
from ui.state.requests import OWED
from ui.state.storage.actions import Change
from ui.state.storage.collections import FIGHTS, REQUESTS, SHEETS, TABLES, Collection
from ui.state.storage.records import Listing, Records


class ReactionOffer(NamedTuple):
    """A chance to hit back, which an attack has given its target."""

    request: str
    name: str
    reactor: str
    against: str


def roller_of(request: Request) -> str:
    """The id of the combatant who makes the roll."""
    return request["follows"]["attacker" if request["purpose"] == Purpose.ATTACK else "target"]


def is_unfinished(request: Request) -> bool:
    follows = request["follows"]
    unanswered = request["state"] not in (State.ANSWERED, State.WITHDRAWN)
    return (
        unanswered
        or follows["hit"] in (Hit.NEEDS_TARGET, Hit.WAITING)
        or bool(follows["reactions"])
        or request["disputed"]
    )


class FightReader:
    """Reads a fight's record by its game's rules."""

    def __init__(self, records: Records, record: Fight) -> None:
        self.records, self.record, self.id = records, record, record["id"]
        self.game, self.rules = GAMES[record["game"]], fight_rules(record["game"])
        self.settings = records.settings(self.game)
        self._look_up: Callable[[Collection[Any], str], Any] = records.get
        self._known: dict[str, Participant] = {}

    @staticmethod
    def of(records: Records, fight_id: str) -> "FightReader":
        if record := records.get(FIGHTS, fight_id):
            return FightReader(records, record)
        raise Refused("That fight has been deleted.")

    def find(self, key: str) -> Participant | None:
        """Even one who has left."""
        if key not in self._known and (data := self.record["combatants"].get(key)):
            live = self._look_up(SHEETS, data["sheet"])
            sheet = live or self.record["sheets"].get(data["sheet"])
            self._known[key] = Participant(self.game.id, key, data, sheet, not live)
        return self._known.get(key)

    def get(self, key: str) -> Participant:
        if (found := self.find(key)) and not found.data["gone"]:
            return found
        raise Refused("That combatant has left the fight.")

    def playing(self, player: Player) -> Participant | None:
        """A roller's combatant: by id, or by a name that only one has."""
        everyone = self.everyone()
        same = [each for each in everyone if each.player["id"] == player["id"]]
        same = same or [e for e in everyone if e.stored and player["id"] in e.stored["aliases"]]
        same = same or [each for each in everyone if same_name(each.name, player["name"])]
        return same[0] if len(same) == 1 else None

    def name(self, key: str) -> str:
        return found.name if (found := self.find(key)) else ""

    def at_step(self, number: int) -> "FightReader":
        """For telling of an earlier step. The GM is told the same of any."""
        return self

    def everyone(self, side: Side | None = None) -> list[Participant]:
        combatants = self.record["combatants"]
        present = (key for key, each in combatants.items() if not each["gone"])
        keys = sorted(present, key=lambda key: (combatants[key]["order"], key))
        return [self.get(key) for key in keys if side in (None, combatants[key]["side"])]

    def standing(self, side: Side | None = None) -> list[Participant]:
        return [each for each in self.everyone(side) if not each.fallen]

    def is_standing(self, key: str) -> bool:
        return bool((found := self.find(key)) and not found.fallen)

    def leaders(self) -> list[str]:
        """The enemies that the GM has marked or, with none, one that stands out from a crowd.

        That goes only by the names that players see.
        """
        foes = [each for each in self.everyone(Side.FOES) if not each.data["hidden"]]
        marked = [each.id for each in foes if each.data["leader"]]
        unnumbered = [each.id for each in foes if not each.seen_as[-1:].isdigit()]
        return marked or (unnumbered if len(unnumbered) == 1 else [])

    def to_hit(self, target: Participant) -> list[ToHit]:
        first, *others = self.rules.to_hit(target.fighter, self.settings)
        if first.target is not None and abs(first.target) > MAX_NUMBER:
            first = first._replace(target=None)  # no roll takes it, so the GM is asked for another
        given = target.data["values"].get(TO_HIT)
        if given and (first.target is None or first.is_incomplete):
            first = first._replace(target=int(given))
        return [first, *(each for each in others if each.target != first.target)]

    def lacks_to_hit(self, key: str) -> bool:
        return self.to_hit(self.get(key))[0].target is None

    @property
    def phases(self) -> list[Phase]:
        return list(self.rules.phases(self.record["first"]))

    @property
    def phase(self) -> Phase | None:
        phases, running = self.phases, self.record["stage"] == Stage.RUNNING
        return phases[min(self.record["phase"], len(phases) - 1)] if running else None

    @staticmethod
    def acts_in(phase: Phase | None, who: Participant) -> bool:
        if not phase or phase.side != who.side:
            return False
        return phase.speed in ("", who.speed) and not who.fallen

    def upcoming(self) -> tuple[int, int]:
        """The next round and phase in which anything happens."""
        phases, standing = self.phases, self.standing()
        busy = [
            place
            for place, phase in enumerate(phases)
            if not phase.side or any(self.acts_in(phase, each) for each in standing)
        ] or [0]
        # A declared turn may have been taken early, as it is by link.
        yet_to_act = [each for each in standing if not each.data["acted"]]
        later = [
            place
            for place in busy
            if place > self.record["phase"]
            if not phases[place].speed or any(self.acts_in(phases[place], e) for e in yet_to_act)
        ]
        return (self.record["round"], later[0]) if later else (self.record["round"] + 1, busy[0])

    def request(self, key: str) -> Request | None:
        found: Request | None = self._look_up(REQUESTS, key)
        return found

    def _is_still_needed(self, request: Request) -> bool:
        follows, purpose = request["follows"], request["purpose"]
        if not self.is_standing(follows["target"]):
            return False
        if purpose == Purpose.DEATH:
            return bool(self.rules.death_roll(self.get(follows["target"]).fighter))
        if purpose == Purpose.INITIATIVE:
            return self.record["stage"] == Stage.INITIATIVE
        return purpose == Purpose.CHECK or self.is_standing(follows["attacker"])

    def _may_react(self, key: str, against: str) -> bool:
        who = self.find(key)
        return bool(
            who and who.moves and self.rules.may_react(who.fighter) and self.is_standing(against)
        )

    def _updated_requests(self) -> Iterator[Request]:
        """The waiting ones, less whatever the fight has since made pointless."""
        waiting, running = self.record["waiting"], self.record["stage"] != Stage.ENDED
        dying: set[str] = set()
        for stored in filter(
            None, map(self.request, sorted(waiting, key=lambda k: (waiting[k], k)))
        ):
            state, follows = stored["state"], stored["follows"].copy()
            attacker, target = follows["attacker"], follows["target"]
            if state in (*OWED, State.HELD) and not (running and self._is_still_needed(stored)):
                state = State.WITHDRAWN
            elif state in (*OWED, State.HELD) and stored["purpose"] == Purpose.DEATH:
                # Each death roll depends on the last, so only one is asked for at a time.
                state = State.HELD if target in dying else state if state in OWED else State.OPEN
                dying.add(target)
            needed = {Hit.WAITING: target, Hit.NEEDS_TARGET: attacker}.get(follows["hit"])
            if needed is not None and not (running and self.is_standing(needed)):
                follows["hit"] = Hit.NONE
            if follows["reactions"] and not (running and self._may_react(target, attacker)):
                follows["reactions"] = []
            disputed = stored["disputed"] and running
            yield {**stored, "state": state, "follows": follows, "disputed": disputed}

    def owed(self) -> dict[str, Request]:
        """The rolls that are asked for now, grouped by roller."""
        asked = (each for each in self._updated_requests() if each["state"] in OWED)
        in_order = sorted(asked, key=lambda each: self.get(roller_of(each)).data["order"])
        return {each["id"]: each for each in in_order}

    def hits(self, stage: Hit = Hit.WAITING) -> dict[str, Request]:
        """The attacks whose damage is still to be applied, or that have got to another stage."""
        return {r["id"]: r for r in self._updated_requests() if r["follows"]["hit"] == stage}

    def reactions(self) -> dict[str, ReactionOffer]:
        return {
            f"{request['id']}/{name}": ReactionOffer(
                request["id"], name, follows["target"], follows["attacker"]
            )
            for request in self._updated_requests()
            for follows in [request["follows"]]
            for name in follows["reactions"]
        }

    def disputes(self) -> dict[str, Request]:
        """The requests with a second or late answer that the GM has not looked at."""
        return {each["id"]: each for each in self._updated_requests() if each["disputed"]}

    def has_a_turn(self, who: Participant, rolled_in: int = 0) -> bool:
        """Whether an action of theirs would take their turn. `rolled_in` is its round, if known."""
        return not who.data["acted"] and rolled_in in (0, self.record["round"])

    def is_of_the_party(self, who: Participant) -> bool:
        """A seated player's character stays so, even while it fights for the other side."""
        if who.side == Side.PARTY:
            return True
        return any(played["playing"] for _, played in as_played(self.records, who.data["sheet"]))

    def characters(self) -> list[Participant]:
        """The party's, less any whose sheet was deleted while the fight was over."""
        present = (each for each in self.everyone() if each.stored or not each.data["sheet"])
        return [each for each in present if not each.sheet.creature and self.is_of_the_party(each)]

    def survivors(self) -> list[Participant]:
        return [each for each in self.characters() if not each.dead]


class PlayersReader(FightReader):
    """The same, with every combatant under the name that the players know."""

    def name(self, key: str) -> str:
        return found.seen_as if (found := self.find(key)) else ""

    def at_step(self, number: int) -> "FightReader":
        """With each foe as it appeared then, so that what players were told stays as it is."""
        changed: dict[str, Combatant] = {}
        for key, each in self.record["combatants"].items():
            if then := next((guise for guise in each["guises"] if guise["until"] > number), None):
                changed[key] = each | {
                    "hidden": then["hidden"],
                    "alias": then["alias"],
                    "name": then["name"],
                }
        if not changed:
            return self
        combatants = self.record["combatants"] | changed
        return PlayersReader(self.records, self.record | {"combatants": combatants})


def _in_order(records: Records | Change) -> dict[tuple[str, str], list[tuple[int, str]]]:
    """By game and stage, each fight's time and id."""
    found: dict[tuple[str, str], list[tuple[int, str]]] = {}
    for key, glance in records.glances(FIGHTS).items():
        if glance:
            found.setdefault((glance[0], glance[2]), []).append((int(glance[1]), key))
    return found


def fights_of(records: Records | Change, game_id: str, *stages: Stage) -> Listing[Fight]:
    """The latest first."""
    every = (
        records.derived(FIGHTS, _in_order) if isinstance(records, Records) else _in_order(records)
    )
    own = sorted((e for stage in stages for e in every.get((game_id, stage), ())), reverse=True)
    return Listing(partial(records.find, FIGHTS), [key for _, key in own])


def fight_under_way(records: Records | Change, game_id: str) -> Fight | None:
    return next(iter(fights_of(records, game_id, Stage.INITIATIVE, Stage.RUNNING)), None)


def latest_fight(records: Records, game_id: str) -> Fight | None:
    """The one under way or, with none, the last that ended."""
    ended = fights_of(records, game_id, Stage.ENDED)
    return fight_under_way(records, game_id) or next(iter(ended), None)


def is_another_groups(records: Records, table: Table | None, fight_id: str) -> bool:
    """Whether all of its characters are played at the GM's other tables."""
    if not (table and records.keys(TABLES)[1:] and (fight := records.get(FIGHTS, fight_id))):
        return False
    sheets = records.each(SHEETS, (each["sheet"] for each in fight["combatants"].values()))
    own = [each["id"] for each in sheets if not each["creature"]]
    return bool(own) and all(is_of_another_group(records, table, key) for key in own)
