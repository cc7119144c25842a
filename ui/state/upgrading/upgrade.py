"""Runs each release's migration in turn."""

import re
from collections.abc import Iterable

from ui.state.storage.actions import Change, action
from ui.state.storage.collections import HISTORY
from ui.state.storage.database import Place
from ui.state.storage.records import Records
from ui.state.upgrading import from_release_2, from_release_3
from ui.state.upgrading.moving import Moving


def roll_ids_in(records: Records, places: Iterable[Place]) -> set[str]:
    """Every word in these records that could name a roll, whose entry should be at hand."""
    texts = (records.text(place) or "" for place in places if place.collection != HISTORY.name)
    return {word for text in texts for word in re.findall(r'"(\d{13}\w+|\w{6}|\w{4})\\?"', text)}


def upgrade_texts(records: Records) -> Moving:
    moving = Moving(records)
    from_release_2.move(moving)
    from_release_3.move(moving)
    return moving


@action
def upgrade_records(change: Change) -> None:
    """The places of those that could not be moved are left in `change.results`."""
    outdated, moved = change.records.outdated(), upgrade_texts(change.records)
    for place, text in moved.texts.items():
        change.rewrite(place, text)
    change.results += [place for place in outdated if place not in moved.texts]
