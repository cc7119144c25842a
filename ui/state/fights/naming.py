"""Combatants' names and numbers, and what the players know of them."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from rules.fields import MAX_NAME
from rules.wording import folded, same_name
from ui.state.fights.editor import FightEditor, fight_action
from ui.state.fights.story import idle_since
from ui.state.formats.events import Presence
from ui.state.formats.fight_records import MAX_COMBATANTS, Guise, Stage
from ui.state.formats.history_records import number_of
from ui.state.history import last_number
from ui.state.open_table import tables_hosted
from ui.state.storage.collections import HISTORY


def stem_of(name: str) -> str:
    return re.sub(r" [0-9]{1,3}$", "", name)


def _parts(name: str) -> tuple[str, int]:
    """Its stem and its number, which is 1 if it has none."""
    found = re.fullmatch(r"(.*) ([0-9]{1,3})", name)
    return (folded(found[1]), int(found[2])) if found else (folded(name), 1)


def numbered(fight: FightEditor, stem: str, count: int) -> list[str]:
    """They go on from the highest number so far, even one that has left, so none is used twice."""
    stem, combatants = stem[: MAX_NAME - len(" 100")].strip(), fight.record["combatants"]
    names = [*map(fight.name, combatants), *(each["alias"] for each in combatants.values())]
    names += fight.record["former_names"]
    taken = [
        1 if folded(name) == folded(stem) else _parts(name)[1]
        for name in names
        if folded(stem) in (folded(name), _parts(name)[0])
    ]
    last = max(taken, default=0)
    return [stem] if (last, count) == (0, 1) else [f"{stem} {last + n + 1}" for n in range(count)]


def retire_name(fight: FightEditor, name: str) -> None:
    """So that its number is given to nobody else."""
    if fight.record["stage"] != Stage.PREPARED:
        fight.record["former_names"] = [*fight.record["former_names"], name][-MAX_COMBATANTS:]


def _alias_for(fight: FightEditor, key: str, wanted: str) -> str:
    """With a number, if another has had it. One that it has been seen under is still its own."""
    data = fight.get(key).data
    if not wanted or same_name(wanted, fight.name(key)):
        return wanted and fight.name(key)
    had = [data["alias"], *(each["alias"] for each in data["guises"][::-1] if not each["hidden"])]
    if own := [each for each in had if folded(wanted) in (folded(each), _parts(each)[0])]:
        return own[0]
    if numbered(fight, wanted, 1) == [wanted]:
        return wanted
    is_alike = _parts(data["alias"])[0] == _parts(wanted)[0]
    return data["alias"] if is_alike else numbered(fight, stem_of(wanted), 1)[0]


class _Label(NamedTuple):
    """A combatant's own name, or its disguise. Both take their numbers from one series."""

    key: str
    part: Literal["name", "alias"]


def _text(fight: FightEditor, label: _Label) -> str:
    return fight.record["combatants"][label.key][label.part]


def _labels(fight: FightEditor, key: str) -> list[_Label]:
    """The last is the one that players are shown. A disguise as itself is no second label."""
    data = fight.record["combatants"][key]
    has_another = data["alias"] not in ("", data["name"])
    return [_Label(key, "name"), _Label(key, "alias")] if has_another else [_Label(key, "name")]


def _relabel(fight: FightEditor, texts: dict[_Label, str]) -> None:
    as_itself = [each for each in texts if _labels(fight, each.key) == [each]]
    for label, text in texts.items():
        data = fight.editing(label.key)
        data[label.part] = text
        if data["alias"] and label in as_itself:
            data["alias"] = text


def _has_been_seen(fight: FightEditor, label: _Label) -> bool:
    data = fight.record["combatants"][label.key]
    if label.part == "name":
        return data["known"]
    earlier = (each for each in data["guises"] if each["alias"] == data["alias"])
    return not (data["hidden"] and all(each["hidden"] for each in earlier))


def _kin(fight: FightEditor, label: _Label, seen: bool) -> list[_Label]:
    """The others that differ from it only in number, and that players have seen, or have not."""
    stem, keys = _parts(_text(fight, label))[0], fight.record["combatants"]
    every = (each for key in keys for each in _labels(fight, key))
    alike = (each for each in every if each != label and _parts(_text(fight, each))[0] == stem)
    return [each for each in alike if stem and _has_been_seen(fight, each) == seen]


def make_known(fight: FightEditor, keys: Iterable[str]) -> None:
    """No number tells of unseen kin: each takes the lowest of theirs, and one alone has none."""
    if fight.record["stage"] == Stage.PREPARED:
        return
    visible = [key for key in keys if not fight.get(key).data["hidden"]]
    labels = [_labels(fight, key)[-1] for key in visible]
    new = [each for each in labels if each.part == "alias" or not _has_been_seen(fight, each)]
    for label in sorted(new, key=lambda each: each.part == "alias"):  # names first
        lowest = min([label, *_kin(fight, label, False)], key=lambda e: _parts(_text(fight, e))[1])
        _relabel(fight, {label: _text(fight, lowest), lowest: _text(fight, label)})
        fight.editing(label.key)["known"] |= label.part == "name"
    for label in new:
        if _kin(fight, label, seen=False) and not _kin(fight, label, seen=True):
            _relabel(fight, {label: _text(fight, label).removesuffix(" 1")})


def _has_an_audience(fight: FightEditor) -> bool:
    tables = tables_hosted(fight.change, fight.game.id)
    return any(each["open_on"] and each["members"]["seats"] for each in tables)


def not_yet_heard_of(fight: FightEditor) -> list[str]:
    """Creatures that have only come into view, which no message or link has yet told of."""
    sent = [each["channel"]["relayed"] for each in tables_hosted(fight.change, fight.game.id)]
    if _has_an_audience(fight):  # which has been shown whoever came before the table was opened
        steps = fight.records.all(HISTORY, f"{fight.id}.")
        sent += [number_of(step["id"]) for step in steps if step["only_for"]]
    unhurt = (each for each in fight.standing() if not (each.is_character or each.status))
    came = idle_since(fight)
    return [e.id for e in unhurt if not e.data["move"] and came.get(e.id, 0) > max(sent, default=0)]


def close_the_gaps(fight: FightEditor, unheard_of: list[str]) -> None:
    """Numbers them afresh once one is hidden, unless players have seen them before."""
    if not _has_an_audience(fight):
        return  # the room goes by what the GM has said
    unseen = [k for k in unheard_of if all(e["hidden"] for e in fight.get(k).data["guises"])]
    for key in unseen:
        fight.editing(key)["known"] = False
    make_known(fight, unseen)


def remember_guise(fight: FightEditor, key: str) -> None:
    """Before its name or disguise changes, so that what players were told stays as it was."""
    if fight.record["stage"] != Stage.PREPARED:
        data, until = fight.editing(key), last_number(fight.change) + 1
        guise = Guise(until=until, hidden=data["hidden"], alias=data["alias"], name=data["name"])
        data["guises"] = [*data["guises"], guise]


@fight_action
def disguise(fight: FightEditor, key: str, hidden: bool, alias: str) -> None:
    """With neither, it is revealed."""
    was, name, data = fight.get(key).is_disguised, fight.name(key), fight.editing(key)
    appears, alias = data["hidden"] and not hidden, _alias_for(fight, key, alias.strip())
    is_revealed = appears or (was and not (hidden or alias))
    unheard_of = [] if is_revealed else not_yet_heard_of(fight)
    if key not in unheard_of:
        remember_guise(fight, key)
        if data["alias"] not in ("", alias) and _has_been_seen(fight, _Label(key, "alias")):
            retire_name(fight, data["alias"])
    data.update({"hidden": hidden, "alias": alias})
    close_the_gaps(fight, unheard_of if key in unheard_of else [])
    make_known(fight, [key])
    if is_revealed:
        fight.note(Presence(kind="revealed" if appears else "unmasked", who=[key]))
    fight.label = f"{fight.name(key)}, as the players see it"
    if is_revealed and fight.name(key) != name:
        fight.label = f"Revealed {name}, which is now {fight.name(key)}"
