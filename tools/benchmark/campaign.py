"""A long campaign, played through the app's own actions, as the rows of its database."""

import random
from collections.abc import Iterable
from itertools import count

from rules.catalog import GAMES
from rules.fighting import Side
from rules.spoken import said_in_a_word
from ui.state.calls.actions import save_call
from ui.state.calls.answering import spoken_answer
from ui.state.calls.composing import CallDraft
from ui.state.channel.from_players import let_in
from ui.state.commands import Attacks, Command, Rolls, Say, Sender
from ui.state.fights import encounters, harm, rounds, throwing
from ui.state.fights.reading import FightReader
from ui.state.formats.ids import random_id
from ui.state.formats.table_records import Invitation, JoinRequest
from ui.state.games import sheet_rules
from ui.state.play.submit import submit
from ui.state.rolling.prepared import Asked
from ui.state.sheets.actions import create_sheet, rename_sheet, set_values
from ui.state.storage.collections import TABLES
from ui.state.storage.database import MemoryDatabase, Place
from ui.state.storage.store import Store
from ui.state.table.audience import in_play
from ui.state.table.editor import TableEditor, table_action
from ui.state.table.hosting import call_at_table
from ui.state.table.keys import new_secret, topic_of
from ui.state.table.nights import end_night
from ui.state.table.tables import start_table
from ui.state.upgrading.loading import finish_loading

GAME, DEVICE = "pathways", "campaign"
_CALLS_A_NIGHT, _ANSWERS_A_CALL, _FOES, _ROUNDS = 10, 4, 5, 3
_CREATURE = {"full_health": "9", "defense": "8", "attacks.1.name": "Bite", "attacks.1.base": "3"}
_CREATURE |= {"attacks.1.range": "ranged", "attacks.1.damage": "1"}


class Campaign:
    """Each night has ten calls, a line from the GM and one fight."""

    def __init__(self, players: int, creatures: int, ends_at: int, nights: int) -> None:
        self.database, clock = MemoryDatabase(), count(ends_at - nights * 500_000, 1000)
        self.store = Store(self.database, lambda: next(clock), self, finish_loading)
        gm = random.Random(0).randbytes(64).hex()
        invitation = Invitation(gm=gm, name="The long road", game=GAME, live=False)
        self._id = topic_of(gm)
        self.store.do(start_table(invitation, new_secret(), new_secret(), DEVICE))
        hero = dict(sheet_rules(GAME).example().values) | {"class_health": "99"}
        for number in range(players):
            self._seat(self._sheet(f"Hero {number + 1}", hero, creature=False), f"Player {number}")
        self._creatures = [
            self._sheet(f"Beast {n} of the wild", _CREATURE) for n in range(creatures)
        ]

    def records_changed(self) -> None:
        pass

    def records_saved(self, places: Iterable[Place]) -> None:
        pass

    def edit_lost(self, place: Place) -> None:
        pass

    def _submit(self, command: Command) -> None:
        self.store.do(submit(Sender(), command))

    def _sheet(self, name: str, values: dict[str, str], creature: bool = True) -> str:
        key = self.store.do(create_sheet(GAME, creature)).id
        self.store.do(rename_sheet(key, name))
        self.store.do(set_values(key, {**values}))
        return key

    def _seat(self, sheet_id: str, name: str) -> None:
        identity = new_secret() + new_secret()
        request = JoinRequest(name=name, characters={}, sheets=[], pending=[], read=0)
        self.store.do(_knock(self._id, identity, request))
        self.store.do(let_in(self._id, identity, sheet_id, new_secret()))

    def play_night(self, night: int) -> None:
        store = self.store
        cast = [each.player for each in in_play(store, store.all(TABLES)[0])]
        here = [cast[(night + n) % len(cast)] for n in range(_ANSWERS_A_CALL)]
        if night:
            store.do(end_night(self._id))
        for number in range(_CALLS_A_NIGHT):
            draft = CallDraft.blank(GAMES[GAME])._replace(players=tuple(here))
            call = draft.build(store, random_id()) | {"stake": f"Night {night}, call {number}"}
            store.do(save_call(call))
            store.do(call_at_table(self._id, call["id"]))
            for player in here:
                asked = Asked(call["steps"][0], call["settings"])
                self._submit(Rolls([spoken_answer(asked, player, said_in_a_word(True))]))
        self._submit(Say(self._id, f"So went night {night}.", []))
        self._fight(night, [each["id"] for each in here])
        store.do(_hear_from_everyone(self._id))

    def _fight(self, night: int, party: list[str]) -> None:
        do = self.store.do
        fight = do(encounters.start_fight(GAME, party)).id
        foe = self._creatures[night % len(self._creatures)]
        do(encounters.add_combatants(fight, Side.FOES, foe, "", _FOES))
        do(rounds.choose_first(fight, Side.FOES, False))
        for _ in range(_ROUNDS * 2):
            now = FightReader.of(self.store, fight)
            side = now.phase.side if now.phase and now.phase.side else Side.FOES
            attacks = list(throwing.joint_attacks(now, side).values())
            if attacks and now.standing(side.other):
                self._submit(Attacks(fight, throwing.roll_attacks(now, attacks)))
            do(harm.apply_all_hits(fight))
            do(rounds.next_phase(fight, now.record["round"], now.record["phase"]))
        do(harm.refill_all(fight, [e.id for e in now.survivors()], "health"))
        do(rounds.end_fight(fight, 0, True))


@table_action
def _knock(table: TableEditor, identity: str, request: JoinRequest) -> None:
    table.members["join_requests"][identity] = request


@table_action
def _hear_from_everyone(table: TableEditor) -> None:
    """As if each player's device had confirmed all that it was sent."""
    for seat in table.members["seats"].values():
        seat["unread"] = []
        for played in seat["characters"].values():
            played.update({"changes": {}, "handed": 0})


async def played(nights: int, players: int, creatures: int, ends_at: int) -> MemoryDatabase:
    campaign = Campaign(players, creatures, ends_at, nights)
    for night in range(nights):
        campaign.play_night(night)
        await campaign.store.queue.settled()
    return campaign.database
