"""A roll as a beat, and any beat in words."""

from fractions import Fraction

from rules.catalog import KINDS
from rules.consequences import Sort
from rules.fields import MAX_TEXT
from rules.fighting import DeathRoll
from rules.looks import Look
from rules.result import DieUse
from rules.sheets import DAMAGE_TAKEN, Vital
from rules.wording import sentence, whole_percent
from ui.state.formats.beats import MOST_DICE, Beat, Moment, Named, ThrownDie, new_beat
from ui.state.formats.checks import throw_of
from ui.state.formats.records import LogEntry, SheetRecord
from ui.state.log.verdicts import following, succeeded, verdicts
from ui.state.log.wording import ASIDE_TEXTS, outcomes_text, total_text
from ui.state.sheets.looks import as_told
from ui.state.sheets.reading import (
    as_sheet,
    death_roll_due,
    is_dead,
    known_vitals,
    limit_warning,
    status_of,
    vitals,
)
from ui.state.sheets.wording import moved_text

PLAIN_ATTACK = "Attack"  # the name of one that has no other


def moment_of(entry: LogEntry) -> Moment:
    """What makes this result one to be felt, if anything does."""
    sorts, tones = {each.sort for each in following(entry)}, {v.tone for v in verdicts(entry)}
    if Sort.DEATH in sorts:
        return Moment.DEATH
    if Sort.FUMBLE in sorts or tones == {"worst"}:
        return Moment.FUMBLE
    return Moment.CRITICAL if tones == {"best"} else Moment.NONE


def dice_of(entry: LogEntry) -> list[ThrownDie]:
    dice = entry["shown"]["dice"][:MOST_DICE]
    return [ThrownDie(sides=die["sides"], face=die["face"], use=die["use"]) for die in dice]


def sum_of(entry: LogEntry) -> str:
    """Such as "4 on the d6 + 4 = 8". Empty for a result that was said aloud."""
    throw = throw_of(entry["roll"])
    return throw.roll.tell_sum(throw.score, throw.dice)[:MAX_TEXT] if throw.has_all_dice else ""


def tie_text(entry: LogEntry) -> str:
    """For a total that only meets its one target, which not everyone expects to decide so."""
    match entry["shown"]["lines"]:
        case [line] if line["target"] == entry["shown"]["total"] and not entry["roll"]["said"]:
            return "" if line["success"] else "A tie is not enough."
    return ""


def side_effects(entry: LogEntry) -> str:
    """What follows from it, less what a fight tells in its own way."""
    if entry["aside"]:
        return ASIDE_TEXTS[entry["aside"]]
    is_in_a_fight = entry["roll"]["secret"] and KINDS[entry["roll"]["kind"]].damage_label
    told = (Sort.DAMAGE, Sort.REACTION) if is_in_a_fight else ()
    texts = (each.text for each in following(entry) if each.sort not in told)
    return " ".join(map(sentence, dict.fromkeys(texts)))


def beat_of_roll(entry: LogEntry, look: Look | None) -> Beat:
    """With its outcome as the headline or, while it has none, its total."""
    player, ends = entry["roll"]["player"], verdicts(entry)
    who = Named(id=player["id"], name=player["name"], look=as_told(look) if look else "")
    outcome = ends[0].outcome if len(ends) == 1 else outcomes_text(entry)
    beat = new_beat(outcome or total_text(entry), moment_of(entry), who)
    beat.update({"what": entry["what"], "dice": dice_of(entry), "after": side_effects(entry)})
    beat["tone"] = ends[0].tone if len(ends) == 1 else ""
    if succeeded(entry) and not entry["aside"]:
        beat["damage"] = entry["roll"]["damage_dice"]
    return beat


def with_verdict(rolled: Beat, verdict: Beat) -> Beat:
    """A player's roll, under what the GM's device says came of it."""
    beat = rolled | {"whom": verdict["whom"], "defended": verdict["defended"]}
    if verdict["what"]:
        beat.update({"who": verdict["who"], "what": verdict["what"], "damage": verdict["damage"]})
    if verdict["headline"]:
        beat.update({"headline": verdict["headline"], "tone": verdict["tone"]})
        beat["moment"] = verdict["moment"]
        beat["after"] = " ".join(filter(None, (rolled["after"], verdict["after"])))
    return beat


def dying_beat(who: Named, headline: str, due: DeathRoll | None) -> Beat:
    """With every face of the roll that they must make, of which those that kill are dropped."""
    beat = new_beat(headline, Moment.DYING, who) | {"tone": "worst"}
    roll = due.kind.check(due.fields.items()) if due else None
    if not (roll and roll.targets and len(roll.slots) == 1):
        return beat
    sides, target = roll.slots[0].sides, roll.targets[0].value
    faces = range(1, sides + 1)
    saving = [face for face in faces if roll.judge(roll.score([face]), target).success]
    beat["dice"] = [
        ThrownDie(sides=sides, face=face, use=DieUse.COUNTS if face in saving else DieUse.DROPPED)
        for face in faces[:MOST_DICE]
    ]
    if saving:
        needed = f"{saving[0]} or more" if saving[1:] else f"a {saving[0]}"
        beat["detail"] = f"It takes {needed} to hold on."
        beat["after"] = f"{roll.title}: {whole_percent(Fraction(len(saving), sides))} chance"
    return beat


def dying_text(subject: str, status: str) -> str:
    """Such as "Wren is at Death’s Door", from "Wren is" and "At Death’s Door"."""
    return f"{subject} {status[:1].lower()}{status[1:]}"


def limit_beat(who: Named, vital: Vital) -> Beat:
    limit = vital.limit or f"limit of {vital.label}"
    return new_beat(f"{who['name']} has reached the {limit}", Moment.LIMIT, who) | {"tone": "best"}


def death_beat(who: Named) -> Beat:
    return new_beat(f"{who['name']} has died", Moment.DEATH, who) | {"tone": "worst"}


def is_a_roll(beat: Beat) -> bool:
    """Or else it is a moment by itself, whose headline says all."""
    return bool(beat["what"])


def beat_about(beat: Beat, you: str = "") -> str:
    """Such as "Brakka’s Greataxe on Cultist 1". `you` is the id of the reader's character."""
    who, what, whom = beat["who"]["name"], beat["what"], beat["whom"]["name"]
    if you and beat["whom"]["id"] == you:
        whom = "you"
    if not whom:
        return f"{who}: {what}" if who else what
    if not who:
        return f"{what} on {whom}"
    return f"{who} attacks {whom}" if what == PLAIN_ATTACK else f"{who}’s {what} on {whom}"


def beat_text(beat: Beat) -> str:
    """One line that reads well in a chat, and aloud."""
    if is_a_roll(beat):
        joint = ": " if beat["whom"]["name"] else ", "
        return sentence(f"{beat_about(beat)}{joint}{beat['headline']}")
    if beat["moment"] in (Moment.SURVIVES, Moment.GAIN):
        return sentence(f"{beat['who']['name']}: {beat['headline']}")
    return " ".join(sentence(each) for each in (beat["headline"], beat["detail"]) if each)


def change_beats(who: Named, before: SheetRecord, sheet: SheetRecord) -> list[Beat]:
    """One or none, for what the GM has done to a character. Gifts have beats of their own."""
    was, text = known_vitals(before), moved_text(before, sheet, with_gifts=False)
    moved = [(v, (v.now or 0) - was[key]) for key, v in vitals(sheet).items() if key in was]
    if any(
        by > 0 if vital.key == DAMAGE_TAKEN.name else by < 0 and not vital.rises
        for vital, by in moved
    ):
        return [new_beat(text, Moment.WOUNDED, who) | {"tone": "bad"}]
    return [new_beat(text, who=who)] if text and not is_dead(sheet) else []


def grave_beats(who: Named, before: SheetRecord, sheet: SheetRecord) -> list[Beat]:
    """If a character has just died, begun to die, or reached a limit."""
    if is_dead(sheet):
        return [] if is_dead(before) else [death_beat(who)]
    if (due := death_roll_due(sheet)) and not death_roll_due(before):
        status = status_of(sheet["game"], as_sheet(sheet))
        return [dying_beat(who, dying_text(f"{who['name']} is", status), due)]
    earlier = {key for key, vital in vitals(before).items() if limit_warning(vital)}
    return [
        limit_beat(who, v)
        for key, v in vitals(sheet).items()
        if limit_warning(v) and key not in earlier
    ]
