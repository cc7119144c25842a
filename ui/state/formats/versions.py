"""Brings data that an earlier Dicecall wrote up to today's form."""

from collections.abc import Callable
from typing import Any

from rules.errors import RollError
from ui.state.formats.untrusted import Refused

Migration = Callable[[Any], Any]


class FromNewerVersion(Refused):
    """Data that only a later Dicecall can read. It must be left exactly as it is."""


class Versions:
    """The history of one format: the first migration turns version 1 into 2, and so on."""

    def __init__(self, *migrations: Migration) -> None:
        self._migrations = migrations
        self.current = len(migrations) + 1

    def check(self, version: object) -> int:
        if type(version) is not int or version < 1:
            raise Refused("It is damaged: its format number is missing or wrong.")
        if version > self.current:
            raise FromNewerVersion("It is from a newer Dicecall. Update this page, and try again.")
        return version

    def upgrade(self, data: object, version: object, until: int | None = None) -> object:
        """To today's version, or only `until` an earlier one."""
        for migrate in self._migrations[self.check(version) - 1 : (until or self.current) - 1]:
            try:
                data = migrate(data)
            except RollError as error:
                raise Refused(str(error)) from None
            except (LookupError, TypeError, AttributeError, ValueError):
                raise Refused("It is damaged: it does not have its format’s shape.") from None
        return data
