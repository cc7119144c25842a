"""Who acts first, moving from phase to phase, and the end."""

from rules.fighting import Lasts, Side
from rules.overview import joined
from rules.sheets import EXPERIENCE
from ui.state.commands import Declare, Forgo
from ui.state.fights.asking import request_of
from ui.state.fights.conditions import clear_passing, count_down, ready_for_the_next_fight
from ui.state.fights.dying import ask_for_death_roll
from ui.state.fights.editor import FightEditor, fight_action
from ui.state.fights.participants import Participant
from ui.state.fights.story import came_through
from ui.state.fights.wording import share_text
from ui.state.formats.change_records import additions, new_change, new_condition
from ui.state.formats.events import Ended, Grew, LeaderRolled, Opening, Remark
from ui.state.formats.fight_records import Stage
from ui.state.formats.request_records import Purpose, State
from ui.state.formats.untrusted import Refused
from ui.state.history import current, rewrite_step
from ui.state.log.actions import log_roll
from ui.state.rolling.throwing import NewRoll
from ui.state.sheets.reading import vital_text, worth_showing
from ui.state.sheets.wording import conditions_text
from ui.state.storage.collections import HISTORY

_DIED = "Died"


def put_first(fight: FightEditor, first: Side) -> None:
    """Begins the first round, unless this only corrects who leads."""
    record, was = fight.record, fight.phase
    record["first"] = first
    if was and was.side:  # the two sides' phases have changed places
        alike = (n for n, each in enumerate(fight.phases) if each.side and each.speed == was.speed)
        idle = [each for each in fight.standing() if not each.data["acted"]]
        due = (n for n in alike if any(fight.acts_in(fight.phases[n], each) for each in idle))
        record["phase"] = next(due, record["phase"])
    if record["stage"] == Stage.INITIATIVE:
        record.update({"stage": Stage.RUNNING, "phase": -1})
        record["phase"] = fight.upcoming()[1]
    fight.note(Opening(kind="acts first", side=first))


@fight_action
def choose_first(fight: FightEditor, first: Side, by_surprise: bool) -> None:
    if fight.record["stage"] != Stage.INITIATIVE:
        return
    if by_surprise and (surprised := fight.rules.surprise):
        fight.note(Opening(kind="surprised", side=first.other))
        for each in fight.everyone(first.other):
            fight.editing(each.id)["conditions"][surprised.key] = new_condition()
    put_first(fight, first)


@fight_action
def ask_for_initiative(
    fight: FightEditor, leader: str, enemy: str, total: int, rolls: list[NewRoll]
) -> None:
    """`total` is the `enemy` leader's, and `rolls` has their roll if it was made here."""
    kind = fight.rules.initiative
    if not (kind and kind.target_field):
        raise Refused("This game has no roll for who acts first.")
    for key, earlier in fight.owed().items():
        if earlier["purpose"] == Purpose.INITIATIVE:
            fight.editing_request(key)["state"] = State.WITHDRAWN
    fields = {kind.target_field.name: str(total)}
    request = request_of(fight, fight.new_id(), Purpose.INITIATIVE, kind, fight.get(leader), fields)
    # Players see the enemy's dice, and with its total they would know its bonus.
    fight.add_request(request | {"secret": bool(rolls) and kind.may_be_secret})
    entry_id = "".join(log_roll(fight.change, each)["id"] for each in rolls[:1])
    screened = fight.get(enemy).is_screened
    fight.note(
        LeaderRolled(kind="leader rolled", roll=entry_id, total=total, who=enemy, screened=screened)
    )


def _move_to(fight: FightEditor, number: int, place: int) -> None:
    """Whatever lasted only for the phase or round that is left goes."""
    new_round = number != fight.record["round"]
    fight.record.update({"round": number, "phase": place})
    for offer in fight.reactions().values():
        fight.editing_request(offer.request)["follows"]["reactions"] = []
    clear_passing(fight, Lasts.PHASE)
    if new_round:
        clear_passing(fight, Lasts.ROUND)
        for data in fight.record["combatants"].values():
            data.update({"acted": False, "attack": ""})


@fight_action
def next_phase(fight: FightEditor, number: int, place: int) -> None:
    """It leads on from that round and phase only, so that two tabs cannot skip one."""
    record, ending = fight.record, fight.phase
    if not ending or (record["round"], record["phase"]) != (number, place):
        return
    for each in fight.standing(ending.side) if ending.side else ():
        ask_for_death_roll(fight, each.id)
    next_round, next_place = fight.upcoming()
    for ended in fight.phases[place : next_place if next_round == number else None]:
        count_down(fight, [each for each in fight.everyone() if fight.acts_in(ended, each)])
    _move_to(fight, next_round, next_place)
    fight.label = f"On to round {record['round']}, {fight.phases[record['phase']].title}"


@fight_action
def go_to_phase(fight: FightEditor, number: int, place: int, first: Side) -> None:
    """By hand, so no roll is asked for and no written condition counts down."""
    fight.record["first"] = first
    _move_to(fight, max(number, 1), place)
    fight.label = f"Set the fight to round {number}, {fight.phases[place].title}"


@fight_action
def set_acted(fight: FightEditor, key: str, acted: bool) -> None:
    fight.label = f"{fight.name(key)} has {'' if acted else 'not '}acted"
    fight.editing(key)["acted"] = acted


def forgo(fight: FightEditor, who: Participant, command: Forgo) -> None:
    if command.round != fight.record["round"]:
        return
    if command.reaction:
        fight.label = f"{who.name} does not react"
        for offer in (each for each in fight.reactions().values() if each.reactor == who.id):
            fight.editing_request(offer.request)["follows"]["reactions"] = []
    else:
        fight.label, fight.editing(who.id)["acted"] = f"{who.name} ends their turn", True


def declare(fight: FightEditor, key: str, speed: str) -> None:
    def is_still_to_come() -> bool:
        phases = fight.phases[fight.record["phase"] :] if fight.phase else ()
        return any(fight.acts_in(each, fight.get(key)) for each in phases)

    if speed in fight.rules.speeds:
        was_to_come = is_still_to_come()
        fight.label = f"{fight.name(key)}: {fight.rules.speeds[speed]}"
        fight.editing(key)["speed"] = speed
        if was_to_come and not is_still_to_come():  # their turn is now one that has gone by
            count_down(fight, [fight.get(key)])


set_speed = fight_action(declare)


def choose_turn(fight: FightEditor, who: Participant, command: Declare) -> None:
    """A player's own choice. If it comes after the round has got going, everyone is told so."""
    is_in_time = fight.phase and fight.phase.declaring and command.round == fight.record["round"]
    if is_in_time:
        declare(fight, who.id, command.speed)
    elif command.speed in fight.rules.speeds and command.speed != who.speed:
        fight.can_be_undone = False
        fight.note(Remark(kind="chose late", who=who.id, what=fight.rules.speeds[command.speed]))


def _suffering(fight: FightEditor, who: Participant) -> str:
    """Such as "Health 4 / 20 · Poisoned (2 turns)". It holds no secret."""
    if who.dead:
        return _DIED
    hurt = (each for each in worth_showing(who.vitals) if each.rises or each.now != each.most)
    conditions = (each for each in who.conditions.values() if each["name"] and not each["secret"])
    wounds = ", ".join(f"{each.label} {vital_text(each)}" for each in hurt)
    return joined(who.status, wounds, conditions_text(conditions)) or "Unhurt"


def _last_blow(fight: FightEditor) -> str:
    """Of the enemy leader or, with none, of the last enemy to fall."""
    falls = [
        (fight.find(event["target"]), fight.find(event["attacker"]), step["round"])
        for step, event in current(fight.change.all(HISTORY, f"{fight.id}."))
        if event["kind"] == "dealt" and (event["toll"]["fell"] or event["toll"]["status"])
    ]
    told = [
        (
            foe.id in fight.leaders(),
            place,
            f"{foe.seen_as} fell to {hero.seen_as} in round {number}",
        )
        for place, (foe, hero, number) in enumerate(falls)
        if foe and hero and foe.side == Side.FOES and foe.fallen and not foe.data["hidden"]
    ]
    return max(told)[-1] if told else ""


def _share(spent: int, survivors: int) -> str:
    return share_text(spent, survivors) if spent else ""


@fight_action
def end_fight(fight: FightEditor, spent: int, victory: bool) -> None:
    survivors = [each.id for each in fight.survivors()]
    summary = _share(spent, len(survivors))
    ready_for_the_next_fight(fight)
    fight.record.update({"stage": Stage.ENDED, "summary": summary})
    party = fight.characters()
    ended = Ended(
        kind="ended",
        summary=summary,
        spent=spent,
        victory=victory,
        last_blow=_last_blow(fight) if victory else "",
        suffering={each.id: _suffering(fight, each) for each in party if not each.data["hidden"]},
        survivors=survivors,
    )
    fight.note(ended)


def _after_a_ruling(
    fight: FightEditor, ended: Ended, key: str, is_saved: bool, is_killed: bool
) -> Ended:
    """It tells no vitals, since the sheets have gone on since the fight."""
    ended = ended | {"last_blow": _last_blow(fight) if ended["victory"] else ""}
    if key not in ended["suffering"]:
        return ended
    has_survived = is_saved or (key in ended["survivors"] and not is_killed)
    others = [each for each in ended["survivors"] if each != key]
    survivors = [*others, key] if has_survived else others
    return ended | {
        "survivors": survivors,
        "summary": _share(ended["spent"], len(survivors)),
        "suffering": ended["suffering"] | {key: "Survived" if has_survived else _DIED},
    }


def retell_ending(fight: FightEditor, key: str, is_saved: bool, is_killed: bool) -> None:
    """For a fight that is over, in which a ruling has changed what happened to this combatant."""
    for step in fight.change.all(HISTORY, f"{fight.id}."):
        events = list(step["events"])
        for place, event in enumerate(events):
            if event["kind"] == "ended":
                events[place] = ended = _after_a_ruling(fight, event, key, is_saved, is_killed)
                fight.record["summary"] = ended["summary"]
        rewrite_step(fight.change, step, step | {"events": events})


@fight_action
def share_experience(fight: FightEditor, amount: int) -> None:
    """To each survivor who has a sheet."""
    growing = [each for each in came_through(fight) if not each.has_own_vitals]
    for who in growing:
        share = additions({EXPERIENCE.name: amount})
        fight.affect(who.id, new_change(fight.new_id(), "A share of a fight’s experience", share))
    fight.note(Grew(kind="grew", who=[each.id for each in growing], experience=amount))
