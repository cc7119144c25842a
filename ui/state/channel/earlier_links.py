"""Reads a table's link that was made under version 2 of the protocol."""

from functools import partial
from typing import Any

from ui.state.formats import from_protocol_2
from ui.state.formats.table_records import Table
from ui.state.formats.versions import Versions
from ui.state.open_table import is_gms
from ui.state.table.copies import table_tag
from ui.state.table.seats import seat_of


class EarlierLink:
    """Upgrades the parts of one. They name no character, so each is taken for its seat's first."""

    def __init__(self, table: Table, sender: str, reader: str) -> None:
        members = table["members"]
        self._tag, self._from_the_gm = table_tag(table), not is_gms(table)
        self._reader, self._key, self._known_as = reader, "", ""
        if self._from_the_gm:
            self._key = next(iter(members["characters"]), "")
        elif seat := members["seats"].get(seat_of(table, sender)):
            for key, played in list(seat["characters"].items())[:1]:
                self._key, self._known_as = key, played["sheet"]

    def message(self, data: object) -> object:
        migrate = partial(
            from_protocol_2.message, identity=self._reader, key=self._key, known_as=self._known_as
        )
        return Versions(migrate).upgrade(data, 1)

    def payload(self, data: object) -> object:
        migrate = partial(
            from_protocol_2.payload,
            key=self._key,
            table_tag=self._tag,
            from_the_gm=self._from_the_gm,
        )
        upgraded: Any = Versions(migrate).upgrade(data, 1)
        for news in upgraded["news"]:  # the message, which is read next, is about the same one
            self._key = news["key"]
        return upgraded
