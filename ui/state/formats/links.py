"""Links that the page shares: a set-up, a call, some rolls, a sheet, or part of a table's play."""

import base64
import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple
from urllib.parse import unquote

from rules.binding import NOTHING
from rules.catalog import KINDS, find_kind
from rules.errors import RollError
from rules.kind import Kind
from ui.state.formats import checks, from_format_1, from_format_2, from_format_3, shared
from ui.state.formats.change_records import MAX_CONDITIONS, Condition, check_condition
from ui.state.formats.fragments import MAX_UNPACKED, read_fragment, version_of, write_fragment
from ui.state.formats.records import Call, RollRecord, SheetRecord
from ui.state.formats.shapes import conform, pack
from ui.state.formats.table_records import Invitation, check_invitation
from ui.state.formats.untrusted import Refused, at_most, read_json, write_json
from ui.state.formats.versions import Versions

VERSIONS = Versions(from_format_1.link, from_format_2.link, from_format_3.link)
MAX_PASTE = 200_000
MAX_PASTED_LINKS = 100
_CONDITIONS = dict[str, list[Condition]]


class SetupLink(NamedTuple):
    kind: Kind
    fields: dict[str, str]


class CallLink(NamedTuple):
    call: Call
    conditions: Mapping[str, list[Condition]] = NOTHING  # by step, in a `v3.` link from a fight


class RollsLink(NamedTuple):
    rolls: list[RollRecord]


class SheetLink(NamedTuple):
    sheet: SheetRecord


class TableLink(NamedTuple):
    """An invitation. With a `packet`, it is also the GM's word on how things stand."""

    invitation: Invitation
    packet: bytes = b""


class ReplyLink(NamedTuple):
    """What a player at a table sends the GM by link."""

    table: str  # the start of its id
    packet: bytes


Link = SetupLink | CallLink | RollsLink | SheetLink | TableLink | ReplyLink


def _packet_in(text: str) -> bytes:
    try:
        return base64.b64decode(text, validate=True)
    except ValueError:
        raise Refused("It is damaged.") from None


def _conditions_in(data: object) -> dict[str, list[Condition]]:
    by_step = conform(data, _CONDITIONS, packed=True)
    for own in by_step.values():
        at_most(MAX_CONDITIONS, own, "conditions on one combatant")
        for condition in own:
            check_condition(condition)
    return by_step


def _open(content: object) -> Link:
    match content:
        case ["r", data]:
            setup = conform(data, shared.SharedSetup, packed=True)
            kind = find_kind(setup["kind"])
            kind.check(setup["fields"].items())
            return SetupLink(kind, setup["fields"])
        case ["c", data, *more] if len(more) <= 1:
            call = shared.call_from(conform(data, shared.SharedCall, packed=True))
            checks.check_call(call)
            return CallLink(call, *map(_conditions_in, more))
        case ["a", data]:
            rolls = list(map(shared.roll_from, conform(data, list[shared.SharedRoll], packed=True)))
            if not 0 < len(rolls) <= checks.MAX_PLAYERS:
                raise Refused(f"A link holds from 1 to {checks.MAX_PLAYERS} rolls.")
            for roll in rolls:
                checks.check_roll(roll)
            return RollsLink(rolls)
        case ["s", data]:
            sheet = shared.sheet_from(conform(data, shared.SharedSheet, packed=True))
            checks.check_sheet(sheet)
            return SheetLink(sheet)
        case ["p", str(table), str(packet)] if table:
            return ReplyLink(table, _packet_in(packet))
        case ["t", data, str(packet)]:
            invitation = conform(data, Invitation, packed=True)
            check_invitation(invitation)
            return TableLink(invitation, _packet_in(packet))
    raise Refused("It holds nothing that this Dicecall knows. It may need an update.")


def _write(tag: str, content: object, shape: Any, *more: object) -> str:
    text = write_json([tag, pack(content, shape), *more])
    packed = text.encode("utf-8", "replace")
    if len(packed) > MAX_UNPACKED:
        raise Refused("That is too much for a link.")
    _open(read_json(text))  # never send what would be refused
    return write_fragment(packed, VERSIONS.current)


def setup_link(kind: Kind, fields: Mapping[str, str]) -> str:
    return _write("r", {"kind": kind.id, "fields": dict(fields)}, shared.SharedSetup)


def call_link(call: shared.SharedCall) -> str:
    """For a call as the projection gives it, with no secret in it."""
    return _write("c", call, shared.SharedCall)


def rolls_link(rolls: Sequence[RollRecord]) -> str:
    return _write("a", list(map(shared.roll_to_share, rolls)), list[shared.SharedRoll])


def sheet_link(sheet: shared.SharedSheet) -> str:
    """For a sheet as the projection gives it."""
    return _write("s", sheet, shared.SharedSheet)


def table_link(invitation: Invitation, packet: bytes = b"") -> str:
    return _write("t", invitation, Invitation, base64.b64encode(packet).decode())


def reply_link(table_id: str, packet: bytes) -> str:
    return _write("p", table_id[:8], str, base64.b64encode(packet).decode())


def read_link(fragment: str) -> Link:
    version = version_of(fragment)
    if version > VERSIONS.current:
        raise Refused("This link is from a newer Dicecall. Update this page, then open it again.")
    content = read_fragment(fragment)
    try:
        return _open(VERSIONS.upgrade(read_json(content.decode("utf-8", "replace")), version))
    except (Refused, RollError) as error:
        raise Refused(f"This link cannot be opened. {error}") from None


def _unwrapped(word: re.Match[str]) -> str:
    """A mail filter puts a link inside its own, percent-encoded, and may be wrapped in turn."""
    text = word[0]
    while "#" not in text and re.search(r"%(25)*23", text):
        text = " ".join(unquote(part) for part in text.split("&"))
    return text


def find_links(text: str) -> list[str]:
    """The fragment of each Dicecall link in a stretch of chat."""
    if len(text) > MAX_PASTE:
        raise Refused(f"Paste at most {MAX_PASTE:,} characters at a time.")
    text = re.sub(r"\S+", _unwrapped, text.replace("\ufeff", "").strip())
    kinds = "|".join(map(re.escape, KINDS))
    pattern = rf"(?:#|^(?=\S+$))(v[0-9]+\.[0-9A-Za-z]*|(?i:{kinds})(?:\?[^\s<>]*|(?![\w.])))"
    found = list(dict.fromkeys(re.findall(pattern, text)))
    if len(found) > MAX_PASTED_LINKS:
        raise Refused(f"Paste at most {MAX_PASTED_LINKS} links at a time.")
    return found
