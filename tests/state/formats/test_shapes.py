"""A record's next version is checked wherever it differs from the last."""

from typing import TypedDict, get_args, get_origin, get_type_hints, is_typeddict

import pytest

from ui.state.channel.messages import PrivatePayload
from ui.state.formats.shapes import Misshapen, conform
from ui.state.formats.untrusted import MAX_DEPTH
from ui.state.storage.collections import COLLECTIONS


class Member(TypedDict):
    health: int
    marks: list[str]


class Party(TypedDict):
    members: dict[str, Member]


EARLIER = {"members": {"a": {"health": 1, "marks": ["x"]}, "b": {"health": 2, "marks": ["y"]}}}


def edited(**members):
    return {"members": EARLIER["members"] | members}


def test_what_did_not_change_is_shared_and_the_rest_is_copied():
    value = edited(b={"health": 3, "marks": ["y"]})
    checked = conform(value, Party, earlier=EARLIER)
    assert checked == value
    assert checked["members"]["a"] is EARLIER["members"]["a"]
    assert checked["members"]["b"]["marks"] is not value["members"]["b"]["marks"]


@pytest.mark.parametrize(
    ("members", "place"),
    [
        ({"a": {"health": True, "marks": ["x"]}}, "members.a.health"),  # equal to 1
        ({"a": {"health": 1, "marks": ["x", 5]}}, "members.a.marks.1"),
        ({"a": EARLIER["members"]["a"]["marks"]}, "members.a"),  # checked, but for another place
        ({"new": None}, "members.new"),
        ({"new": {"health": 1, "marks": None}}, "members.new.marks"),
    ],
)
def test_a_fault_in_what_changed_is_refused(members, place):
    with pytest.raises(Misshapen, match=f"damaged: {place} "):
        conform(edited(**members), Party, earlier=EARLIER)


def depth_of(shape):
    """Of the most deeply nested JSON that has this shape."""
    if is_typeddict(shape):
        return 1 + max(map(depth_of, get_type_hints(shape).values()))
    inner = max(map(depth_of, get_args(shape)), default=0)
    return inner + (get_origin(shape) in (list, dict))


@pytest.mark.parametrize("shape", [*(c._shape for c in COLLECTIONS.values()), PrivatePayload])
def test_whatever_can_be_written_is_shallow_enough_to_be_read(shape):
    """A backup holds each record two levels down."""
    assert depth_of(shape) + 2 <= MAX_DEPTH
