"""Throws the dice for a prepared roll. The result is plain data, ready to be submitted."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

from rules.binding import SideRoll
from rules.consequences import Consequence
from rules.damage import with_damage_rolled
from rules.dice.rolls import NOTATION, AnyDice
from rules.fields import MAX_TEXT, whole_number
from rules.kind import Roll
from rules.spoken import Throw, from_spoken, require_costs
from rules.wording import listed
from ui.state.formats.beats import as_thrown
from ui.state.formats.ids import random_id
from ui.state.formats.records import (
    Origin,
    Player,
    RollRecord,
    SheetRecord,
    Source,
    no_origin,
    nobody,
)
from ui.state.formats.untrusted import Refused
from ui.state.rolling.conditions import includes_text
from ui.state.rolling.judging import TERM_NAME, as_effects
from ui.state.rolling.prepared import PreparedRoll
from ui.state.sheets.reading import player_of


class NewRoll(TypedDict):
    """A roll that is not in the log yet."""

    roll: RollRecord
    origin: Origin


def bare_roll(throw: Throw, player: Player, source: Source) -> RollRecord:
    return {
        "id": random_id(6),
        "request": "",
        "player": player,
        "kind": throw.roll.id,
        "label": "",
        "fields": throw.roll.texts,
        "picks": {},
        "faces": [die.face for die in throw.dice],
        "said": {},
        "source": source,
        "secret": False,
        "effects": [],
        "target_ids": [],
        "rulings": {},
        "costs": {},
        "revision": 0,
        "how": "",
        "damage_dice": [],
    }


def valid(prepared: PreparedRoll) -> Roll:
    """Its numbers, which are all that a link or a target needs."""
    if prepared.roll is None:
        raise Refused(next(iter(prepared.problems.values())))
    return prepared.roll


def checked(prepared: PreparedRoll) -> Roll:
    """The roll, if it is ready to be made."""
    roll = valid(prepared)
    if pick := prepared.unnamed:
        was_tapped = pick.key in prepared.draft.inputs_of(prepared.roller_key).picks
        named = prepared.takes_any_name(pick) and was_tapped
        raise Refused(f"Type the {pick.label} name." if named else f"Choose the {pick.label}.")
    return roll


def ready_to_throw(prepared: PreparedRoll) -> Roll:
    """Dice need every number of the roller's. A result that is said aloud does not."""
    roll = checked(prepared)
    if blanks := prepared.blanks:
        wanted = listed([field.label for field in blanks])
        where = ", on their own sheet" if prepared.draft.group else ""
        raise Refused(f"First give {prepared.sheet.name or 'your character'}’s {wanted}{where}.")
    return roll


def throw(
    prepared: PreparedRoll,
    faces: Sequence[int] | None = None,
    said: Mapping[str, str] | None = None,
    player: Player | None = None,
) -> NewRoll:
    """Makes a prepared roll: from `faces`, from what was `said`, or with the app's own dice."""
    roll, record = valid(prepared) if said else ready_to_throw(prepared), prepared.record
    if said:
        require_costs(roll, said)
    made = from_spoken(roll, said) if said else Throw(roll, *roll.throw(faces))
    source = Source.SAID if said else Source.APP if faces is None else Source.REAL
    rolled = bare_roll(made, player or (player_of(record) if record else nobody()), source)
    rolled["fields"] = roll.texts  # a spoken result may have put a stand-in die there
    rolled["picks"] = {key: option.name for key, option in prepared.chosen.items() if option.name}
    rolled["picks"] |= {f"{key}{TERM_NAME}": name for key, name in prepared.term_names.items()}
    rolled["said"], rolled["target_ids"] = (
        dict(said or {}),
        prepared.target_ids if roll.targets else [],
    )
    if asked := prepared.asked:
        rolled.update({"request": asked.step["id"], "secret": asked.step["secret"]})
        rolled["how"] = asked.how.strip()
    origin = no_origin()
    if record and prepared.binding:
        facts = made.conclude().facts
        rolled["costs"] = dict(prepared.binding.costs(prepared.context, facts))
        effects = prepared.binding.effects(prepared.context, facts) if made.success is None else ()
        # Whoever throws real dice throws the damage with them.
        thrown = [with_damage_rolled(e) if source == Source.APP else (e, ()) for e in effects]
        rolled["effects"] = as_effects(effect for effect, _ in thrown)
        rolled["damage_dice"] = as_thrown([die for _, dice in thrown for die in dice])
        own = {f.name for f in prepared.kind.fields if f.giver == "roller"}
        own -= prepared.filled.fields.keys()
        origin |= {
            "sheet": record["id"],
            "from_sheet": prepared.from_sheet,
            "rows": {key: option.row for key, option in prepared.chosen.items() if option.row},
            "typed": {name: text for name, text in prepared.typed.items() if name in own},
        }
        origin["typed"] |= prepared.before_conditions
    # A bonus is a term of the sum already.
    unseen = (c for c in prepared.conditions if None in map(whole_number, c["fields"].values()))
    if not said and (included := includes_text(unseen)):
        rolled["effects"] = [
            *rolled["effects"],
            *as_effects([Consequence(included[: 3 * MAX_TEXT])]),
        ]
    return {"roll": rolled, "origin": origin}


def throw_each(
    prepared_rolls: Sequence[PreparedRoll],
    faces: Sequence[int] | None = None,
    said: Mapping[str, str] | None = None,
    player: Player | None = None,
) -> list[NewRoll]:
    """`faces` are those of real dice, for one roll after another."""
    throws, left = [], list(faces or ())
    for prepared in prepared_rolls:
        count = len(valid(prepared).slots)
        throws.append(throw(prepared, None if faces is None else left[:count], said, player))
        del left[:count]
    return throws


def throw_side_roll(side: SideRoll, player: Player, sheet: SheetRecord | None) -> NewRoll:
    roll = AnyDice.check([(NOTATION.name, side.notation)])
    made = Throw(roll, *roll.throw())
    rolled, origin = bare_roll(made, player, Source.APP), no_origin()
    rolled["label"] = side.label
    if sheet:
        origin["sheet"], origin["rows"] = sheet["id"], {"side": side.row} if side.row else {}
        rolled["costs"] = {side.counter: made.score.total} if side.counter else {}
    return {"roll": rolled, "origin": origin}
