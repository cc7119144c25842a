"""Links that the page shares: a set-up, a call, some rolls, a sheet, or part of a table's play."""

import base64
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from rules.binding import NOTHING
from rules.catalog import find_kind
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
_IDENTITY = 64  # bytes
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
    invites: bool = True  # or else it is from an earlier release, and may be for any player


class SealedLink(NamedTuple):
    """What a table's GM or one of its players sends. Only a device at that table can open it."""

    table: str  # the start of its id
    packet: bytes
    from_the_gm: bool = False


Link = SetupLink | CallLink | RollsLink | SheetLink | TableLink | SealedLink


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


def _open(content: object, attached: bytes) -> Link:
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
        case ["p" | "g" as sender, str(table)] if table:
            return SealedLink(table, attached, sender == "g")
        case ["p", str(table), str(packet)] if table:  # before format 4
            return SealedLink(table, _packet_in(packet))
        case ["i", str(name), str(game), bool(live)]:
            gm = attached[:_IDENTITY].hex()
            check_invitation(invitation := Invitation(gm=gm, name=name, game=game, live=live))
            return TableLink(invitation, attached[_IDENTITY:])
        case ["t", data, str(packet)]:  # before format 4
            invitation = conform(data, Invitation, packed=True)
            check_invitation(invitation)
            return TableLink(invitation, _packet_in(packet), invites=False)
    raise Refused("It holds nothing that this Dicecall knows. It may need an update.")


def _write_list(content: list[object], attached: bytes = b"") -> str:
    """Bytes that are sealed go after the JSON as they are, since they will not compress."""
    text = write_json(content)
    packed = text.encode("utf-8", "replace") + (attached and b"\n" + attached)
    if len(packed) > MAX_UNPACKED:
        raise Refused("That is too much for a link.")
    _open(read_json(text), attached)  # never send what would be refused
    return write_fragment(packed, VERSIONS.current)


def _write(tag: str, content: object, shape: Any) -> str:
    return _write_list([tag, pack(content, shape)])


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
    about = invitation["name"], invitation["game"], invitation["live"]
    return _write_list(["i", *about], bytes.fromhex(invitation["gm"]) + packet)


def reply_link(table_id: str, packet: bytes) -> str:
    return _write_list(["p", table_id[:8]], packet)


def news_link(table_id: str, packet: bytes) -> str:
    return _write_list(["g", table_id[:8]], packet)


def read_link(fragment: str) -> Link:
    version = version_of(fragment)
    if version > VERSIONS.current:
        raise Refused("This link is from a newer Dicecall. Update this page, then open it again.")
    text, _, rest = read_fragment(fragment).partition(b"\n")
    try:
        return _open(VERSIONS.upgrade(read_json(text.decode("utf-8", "replace")), version), rest)
    except (Refused, RollError) as error:
        raise Refused(f"This link cannot be opened. {error}") from None
