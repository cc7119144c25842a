"""Keeps the parts of a long link on this device, until all of them have been opened."""

from collections.abc import Iterable
from typing import NamedTuple

from rules.wording import listed
from ui.state.formats.parts import Part, joined_parts, read_part
from ui.state.formats.untrusted import Refused
from ui.state.storage.preferences import Preference, Preferences

_PARTS = Preference("link-parts", dict[str, dict[str, str]], {})  # by link, and then by place
_MOST_KEPT = 12  # links


class Gathered(NamedTuple):
    fragments: list[str]  # of whole links
    missing: list[str]  # a sentence for each link that is not whole yet


def _missing_text(part: Part, here: Iterable[str]) -> str:
    places = [str(n) for n in range(1, part.parts + 1) if str(n) not in here]
    which = f"Parts {listed(places)} are" if places[1:] else f"Part {places[0]} is"
    return f"This message came in {part.parts} parts. {which} still missing."


def gather(preferences: Preferences, fragments: Iterable[str]) -> Gathered:
    """Each link that is tapped may open in a new tab, so the parts are shared between tabs."""
    kept, whole, parts = dict(preferences.afresh(_PARTS)), [], dict[str, Part]()
    for fragment in fragments:
        try:
            part = read_part(fragment)
        except Refused:
            part = None  # whatever opens it next says that it was cut
        if part:
            kept[part.whole] = kept.pop(part.whole, {}) | {str(part.place): part.letters}
            parts[part.whole] = part
        else:
            whole.append(fragment)
    preferences.set(_PARTS, dict(list(kept.items())[-_MOST_KEPT:]))
    missing = []
    for key, part in parts.items():
        if len(kept[key]) == part.parts:
            whole.append(joined_parts(part, kept[key]))
        else:
            missing.append(_missing_text(part, kept[key]))
    return Gathered(whole, missing)
