"""The dice tray: the dice, and what they came to. Its size never depends on what it shows."""

from collections.abc import Sequence
from functools import partial

from rules.catalog import KINDS, game_of
from rules.consequences import Sort
from rules.kind import Roll
from rules.wording import number
from ui.app import THROWN_PART, App
from ui.controls.buttons import button
from ui.controls.dice import Face, tray
from ui.controls.icons import icon
from ui.controls.nodes import Child, Node, h
from ui.controls.text import name, tag
from ui.screens.details.result import consequences, outcomes, terms
from ui.screens.throwing.animation import faces_of, land
from ui.state.formats.records import LogEntry
from ui.state.log.beats import moment_of
from ui.state.log.verdicts import following, succeeded
from ui.state.log.wording import chat_text, heading, source_text


def open_details(app: App, entry_id: str) -> None:
    from ui.screens.details.dialog import RollDetails

    app.open(RollDetails(app, entry_id))


def waiting_dice(roll: Roll | None) -> list[Face]:
    slots = roll.slots if roll else ()
    return [Face(slot.sides, slot.sides, "" if slot.decides else "aside") for slot in slots]


def _headline(entry: LogEntry) -> Child:
    if succeeded(entry) is None:
        return h("b.outcome.bare", number(entry["shown"]["total"]))
    dies = any(each.sort == Sort.DEATH for each in following(entry))
    return [outcomes(entry), dies and h("b.outcome.death", "Death")]


def _unjudged(entry: LogEntry) -> Child:
    field = KINDS[entry["roll"]["kind"]].target_field
    if not field or succeeded(entry) is not None:
        return None
    secret = entry["roll"]["secret"]
    return h("span.prompt", f"The {field.label} is secret" if secret else f"Set the {field.label}")


def _verdict(app: App, entry: LogEntry, several: bool, opens: bool) -> Node:
    content = h(
        "span.glance",
        h("span.headline", several and name(entry["roll"]["player"]["name"]), _headline(entry)),
        terms(entry),
        h("span.after", consequences(entry), opens and _unjudged(entry)),
        aria_hidden=True,
    )
    spoken = h("span.unseen", chat_text(entry))
    if not opens:
        return h(".verdict", spoken, content, tabindex=0)  # so that a long one can be scrolled
    details = partial(open_details, app, entry["id"])
    return button([spoken, content, icon("next")], details, "verdict", aria_haspopup="dialog")


def tray_view(
    app: App,
    entries: Sequence[LogEntry],
    waiting: Sequence[Face] = (),
    invitation: Child = None,
    opens: bool = True,
    offer: Child = None,
) -> Node:
    """The tray with these rolls or, with none, the `waiting` dice.

    `opens` is False for rolls that are not in the log, and so have no details.
    """
    seed, moving = app.tumble
    first, several = entries[0] if entries else None, len(entries) > 1
    look = game_of(KINDS[first["roll"]["kind"]]).look if first else app.screen.game.look
    dice = tray(
        faces_of(app, entries) if first else waiting,
        look,
        seed=seed,
        tumbling=moving and bool(first),
        rolled=bool(first),
        captions=app.screen.captions_dice,
        key=seed if first else "waiting",
        aria_hidden=True,
        on_click=partial(land, app, seed, entries),
    )
    if not first:
        words: Child = h(".invitation", invitation)
    else:
        words = not moving and [_verdict(app, entry, several, opens) for entry in entries]
    about = first and h(
        "p.about",
        name(first["what"] if several else heading(first)),
        tag(source_text(first)),
    )
    return h(
        "section.stage",
        about or h("p.about"),
        h(".felt", dice, not moving and offer, id=THROWN_PART),
        h(".words.several" if several else ".words", words),
        aria_label="Dice tray",
        data_moment=first and not moving and not several and (moment_of(first) or None),
        data_fresh=bool(seed) and not moving,
    )
