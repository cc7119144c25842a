"""A record's next version is checked wherever it differs from the last."""

from typing import TypedDict

import pytest

from ui.state.formats.shapes import Misshapen, conform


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
