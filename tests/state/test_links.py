import json
import re
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.catalog import KINDS
from tests.state.making import answer, call, entry, example, step
from ui.state import links
from ui.state.calls import call_text
from ui.state.games import sheet_fields
from ui.state.plain_links import read_plain, write_plain
from ui.state.records import ALPHABET
from ui.state.untrusted import Refused

names = st.text(st.characters(codec="utf-8"), max_size=20)
steps = st.builds(
    step,
    roller=names,
    allowed=st.fixed_dictionaries({"skill": st.lists(names, max_size=2)}),
    dl=st.integers(-999, 999),
)
calls = st.builds(
    lambda steps, **more: call(*steps, **more),
    st.lists(steps, min_size=1, max_size=3),
    stake=names,
    players=st.lists(names, max_size=3),
)
ORDINARY = call(
    step(allowed={"skill": ["Detection"], "attribute": ["Perception", "Intelligence"]}, dl=9),
    stake="The rope bridge sways, and something moves in the fog below",
    players=["Mira", "Oskar", "Tamsin"],
)


def without(record, *keys):
    return {key: value for key, value in record.items() if key not in keys}


@given(calls)
def test_a_call_comes_back_whole(original):
    fragment = links.call_link(original)
    assert re.fullmatch(r"v1\.[0-9A-Za-z]+", fragment)
    assert links.read_link(fragment) == ("c", without(original, "time"))


@given(
    st.builds(answer, who=names, faces=st.tuples(st.integers(1, 12)), attribute=st.integers(-9, 9))
)
def test_an_answer_comes_back_whole(original):
    assert links.read_link(links.answer_link([original])) == ("a", [original])


@settings(max_examples=300)
@given(calls, st.data())
def test_a_cut_or_altered_link_is_the_original_or_incomplete(original, data):
    whole = links.call_link(original)
    start = data.draw(st.integers(3, len(whole)))
    end = data.draw(st.integers(start, len(whole)))
    changed = whole[:start] + data.draw(st.text(ALPHABET + ".)_ %", max_size=2)) + whole[end:]
    try:
        assert links.read_link(changed) == links.read_link(whole)
    except Refused as error:
        assert "link is incomplete" in str(error)


def test_every_truncation_is_incomplete_and_punctuation_is_harmless():
    whole = links.roll_link("dice", {"notation": "2d6+12"})
    for length in range(1, len(whole)):
        with pytest.raises(Refused, match="link is incomplete"):
            links.read_link(whole[:length])
    for glued in (".", ")", ").", "!", ">", "%20"):
        assert links.read_link(whole + glued)[1]["fields"] == {"notation": "2d6+12"}


def test_no_plain_link_begins_like_a_shared_one():
    assert not [kind for kind in KINDS if re.match(r"v(\d|$)", kind)]


def test_sizes():
    assert len(links.call_link(ORDINARY)) < 300
    picks = {"skill": "Detection", "attribute": "Intelligence"}
    assert len(links.answer_link([entry(picks=picks) | {"call": "Ab3dEf7h"}])) < 300


@pytest.mark.parametrize("game", ["foglands", "pathways"])
def test_a_full_sheet_fits_a_chat_message(game):
    """Every field filled, with a dozen skills and five of each other row, in unrepeated words."""
    words = iter(dict.fromkeys(re.findall(r"[a-z]{4,9}", json.__doc__ + re.__doc__ + zlib.__doc__)))
    sheet = example(game)
    for key, field in sheet_fields(game, False).items():
        for row in range(1, 2 if "#" not in key else 13 if key.startswith("skills") else 6):
            options = list(getattr(field, "options", "12345"))
            text = " ".join(next(words) for _ in range(1 + (getattr(field, "limit", 0) == 200) * 2))
            is_text = hasattr(field, "suggestions")
            sheet["values"][key.replace("#", str(row))] = (
                text if is_text else options[row % len(options)]
            )
    fragment = links.sheet_link(sheet)
    assert links.read_link(fragment) == ("s", without(sheet, "id"))
    assert len(fragment) < 1850


@pytest.mark.parametrize(
    "secret_step",
    [
        lambda n: step(secret=True, dl=f"Guard:{n},{n + 1}"),
        lambda n: step("pathways.attack", secret=True, defense=n, stance="dodging", dodging=n),
        lambda n: step("pathways.attack", secret=True, dodge=n, armor=n),
        lambda n: step("pathways.prevention", secret=True, against="spell", potency=n),
        lambda n: step("pathways.challenge", secret=True, rating=n),
    ],
)
def test_a_secret_changes_nothing_that_is_sent(secret_step):
    sent = {(links.call_link(c), call_text(c)) for n in (5, 17) for c in [call(secret_step(n))]}
    assert len(sent) == 1


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (b"[" + b" " * 4_000_000 + b"]", "more than the limit"),
        (b"[" * 50_000, "nested"),
        (b'["r",["dice",{"notation":"999999d6"}]]', "limit of 100 dice"),
        (b'["r",["foglands.skill",{"dl":"' + b"9" * 5000 + b'"}]]', "whole number"),
        (b'["r",["<img src=x>",{}]]', "not a kind of roll"),
        (b'["r",["dice",{"notation":7}]]', "should be text"),
        (b'["c",["id","",[],[],0,{}]]', "needs a roll"),
        (b'["c",["id","",[],[["dice",{"notation":"d6"},{},"",false]],0,{}]]', "cannot be called"),
        (b'["c",["id","",[],[],' + b"9" * 5000 + b",{}]]", "too long"),
        (b'["a",[["i","",0,"","pathways.death",{},{},[9],"app",false,""]]]', "not on a d6"),
        (b'["s",["foglands","",false,false,{"skills.x.name":"a"},[]]]', "no place for"),
        (b'["s",["foglands","",false,false,{"heart":"1e9"},[]]]', "whole number"),
        (b'["z",1]', "update"),
        (b"\xff\xff\xff", "not text"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_hostile_links_are_refused_by_name(content, problem):
    with pytest.raises(Refused, match=problem):
        links.read_link(links.seal(content))


def test_a_newer_link_says_to_update():
    with pytest.raises(Refused, match=r"newer Dicecall\. Update"):
        links.read_link("v2.anything")


def test_links_are_found_in_chat():
    one, two = (links.answer_link([answer(who=who, faces=[3])]) for who in "AB")
    chat = f"A: got it (https://x.test/d/#{one}).\r\n#dicey B: <https://x.test/#{two}> {one}"
    assert links.find_links(f"{chat} https://x.test/#dice?notation=d6") == [
        one,
        two,
        "dice?notation=d6",
    ]
    assert links.find_links(f" {one}\n") == [one]


def test_plain_links():
    assert read_plain("dice?notation=1d20+5") == ("dice", [("notation", "1d20+5")])
    assert read_plain("foglands.skill?die=8&dl=9,12).")[1] == [("die", "8"), ("dl", "9,12")]
    assert read_plain("dice?notation=3d6!")[1] == [("notation", "3d6!")]
    fields = {"dl": "A&B=#%?(é):9"}
    assert read_plain(write_plain("x", fields)) == ("x", list(fields.items()))
    for bad, problem in [("foglands.skill?die=8&attr", "incomplete"), ("x" * 9000, "limit")]:
        with pytest.raises(Refused, match=problem):
            read_plain(bad)


def test_ordinary_words_are_not_a_link():
    assert links.find_links("dice are fun") == []


def test_nothing_is_sent_that_would_be_refused():
    with pytest.raises(Refused, match="1 to 12 rolls"):
        links.answer_link(13 * [answer(faces=[3])])
    crowded = example("pathways") | {"values": {f"skills.{n}.name": "" for n in range(1, 52)}}
    with pytest.raises(Refused, match="50 rows"):
        links.sheet_link(crowded)
