import json
import random
import re
import zlib
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.catalog import KINDS
from rules.sheets import Reference
from tests.state.chats import Reader, by_email
from tests.state.making import answer, call, ruling, sheet, step
from ui.state.calls.wording import call_text
from ui.state.formats import links
from ui.state.formats.finding import find_links
from ui.state.formats.fragments import read_fragment, write_fragment
from ui.state.formats.ids import ALPHABET, derived_id
from ui.state.formats.parts import chat_messages
from ui.state.formats.plain_links import is_shared_link, read_plain, write_plain
from ui.state.formats.qr import qr_path
from ui.state.formats.untrusted import Refused
from ui.state.games import sheet_rules
from ui.state.projection.rolls import project_call
from ui.state.projection.sheets import project_sheet
from ui.state.sheets.actions import row_letters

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


@given(calls)
def test_a_call_comes_back_whole(original):
    fragment = links.call_link(original)
    assert re.fullmatch(r"v4\.([0-9A-Za-z]{240}-)*[0-9A-Za-z]{1,240}", fragment)
    assert links.read_link(fragment) == links.CallLink(original)


@given(
    st.builds(answer, who=names, faces=st.tuples(st.integers(1, 12)), attribute=st.integers(-9, 9))
)
def test_an_answer_comes_back_whole(original):
    assert links.read_link(links.rolls_link([original])) == links.RollsLink([original])


def test_a_rolls_rulings_travel_by_position_and_its_target_ids_stay_here():
    rulings = {"ogre/2": ruling("Parried", False)}
    roll = answer(faces=[3], dl="4,Ogre:9") | {"target_ids": ["1", "ogre/2"], "rulings": rulings}
    (theirs,) = links.read_link(links.rolls_link([roll])).rolls
    assert (theirs["target_ids"], theirs["rulings"]) == (["0", "1"], {"1": rulings["ogre/2"]})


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
    whole = links.setup_link(KINDS["dice"], {"notation": "2d6+12"})
    for length in range(1, len(whole)):
        assert is_shared_link(whole[:length])
        with pytest.raises(Refused, match="link is incomplete"):
            links.read_link(whole[:length])
    for glued in (".", ")", ").", "!", ">", "%20", "&fbclid=x"):
        assert links.read_link(whole + glued).fields == {"notation": "2d6+12"}


def test_no_plain_link_begins_like_a_shared_one():
    assert not list(filter(is_shared_link, KINDS))


def test_sizes():
    assert len(links.call_link(ORDINARY)) < 300
    picks = {"skill": "Detection", "attribute": "Intelligence"}
    assert len(links.rolls_link([answer(picks=picks, die=8, attribute=3, dl=9)])) < 300


def row_id(group, place):
    return f"{place}{row_letters(derived_id(group, place))}"


@pytest.mark.parametrize("game", ["foglands", "pathways"])
def test_a_full_sheet_fits_a_chat_message(game):
    """A dozen skills and five of each other row, in unrepeated words, with no text under a row."""
    words = iter(dict.fromkeys(re.findall(r"[a-z]{4,9}", json.__doc__ + re.__doc__ + zlib.__doc__)))
    values = {}
    for section in sheet_rules(game).sections(creature=False):
        for row in range(1, {"": 2, "skills": 13}.get(section.group, 6)):
            prefix = f"{section.group}.{row_id(section.group, row)}." if section.group else ""
            for field in (each for each in section.fields if each.name not in ("text", "note")):
                key = prefix + field.name
                options = list(getattr(field, "options", "12345"))
                values[key] = options[row % len(options)]
                if hasattr(field, "suggestions"):
                    values[key] = " ".join(next(words) for _ in range(1 + (field.limit == 200) * 2))
                if isinstance(field, Reference):
                    values[prefix + field.id_key] = row_id(field.group, row)
    record = sheet(game, "Mira", values)
    fragment = links.sheet_link(project_sheet(record))
    assert links.read_link(fragment) == links.SheetLink(record | {"revision": record["edited"]})
    assert len(fragment) < 1850


@pytest.mark.parametrize(
    "secret_step",
    [
        lambda n: step(secret=True, dl=f"Guard:{n}" + ",9" * (n // 10)),
        lambda n: step("pathways.attack", secret=True, defense=n, stance="dodging", dodging=n),
        lambda n: step("pathways.attack", secret=True, dodge=n, armor=n),
        lambda n: step("pathways.prevention", secret=True, against="spell", potency=n),
        lambda n: step("pathways.challenge", secret=True, rating=n),
    ],
)
def test_a_secret_changes_nothing_that_is_sent(secret_step):
    sent = {
        (links.call_link(project_call(c)), call_text(c))
        for n in (5, 17)
        for c in [call(secret_step(n))]
    }
    assert len(sent) == 1


BAD_IN_ANY_VERSION = [
    (b"[" + b" " * 4_000_000 + b"]", "more than the limit"),
    (b"[" * 50_000, "nested"),
    (b'["r",["dice",{"notation":"999999d6"}]]', "limit of 100 dice"),
    (b'["r",["foglands.skill",{"dl":"' + b"9" * 5000 + b'"}]]', "whole number"),
    (b'["r",["<img src=x>",{}]]', "not a kind of roll"),
    (b'["r",["dice",{"notation":7}]]', "should be text"),
    (b'["c",["id","",[],[],0,{}]]', "needs a roll"),
    (b'["c",["id","",[],[],' + b"9" * 5000 + b",{}]]", "too long"),
    (b'["z",1]', "update"),
    (b"\xff\xff\xff", "not from Dicecall"),
]
BAD = [
    *((version, *bad) for version in (1, 2) for bad in BAD_IN_ANY_VERSION),
    (1, b'["c",["id","",[],[["dice",{"notation":"d6"},{},"",false]],0,{}]]', "cannot be called"),
    (1, b'["a",[["i","",0,"","pathways.death",{},{},[9],"app",false,""]]]', "not on a d6"),
    (1, b'["a",[["i","",0,"","chess",{},{},[9],"app",false,""]]]', "no roll “chess”"),
    (1, b'["s",["foglands","",false,false,{"skills.x.name":"a"},[]]]', "no place for"),
    (1, b'["s",["foglands","",false,false,{"skills.1":"a","attacks.1.skill":"a"},[]]]', "no place"),
    (1, b'["s",["foglands","",false,false,{"heart":"1e9"},[]]]', "whole number"),
    (2, b'["c",["id","",[],[["chess",{},{},["",""],false]],0,{}]]', "no roll “chess”"),
    (2, b'["s",["a b","foglands","",false,false,{},{},0]]', "id “a b” is not valid"),
    (2, b'["s",["id","chess","",false,false,{},{},0]]', "no game “chess”"),
    (2, b'["s",["id","foglands","",false,false,{"heart":"+1"},{},0]]', "plain form"),
]


@pytest.mark.parametrize(("version", "content", "problem"), BAD, ids=lambda value: str(value)[:24])
def test_bad_links_are_refused_by_name(version, content, problem):
    with pytest.raises(Refused, match=problem):
        links.read_link(write_fragment(content, version))


def test_a_call_with_a_member_too_many_is_refused():
    content = json.loads(read_fragment(links.call_link(ORDINARY)))
    with pytest.raises(Refused, match="nothing that this Dicecall knows"):
        links.read_link(write_fragment(json.dumps([*content, {}, {}]).encode(), 3))


def test_a_newer_link_says_to_update():
    with pytest.raises(Refused, match=r"newer Dicecall\. Update"):
        links.read_link(f"v{links.VERSIONS.current + 1}.anything")


def test_links_are_found_in_chat():
    one, two = (links.rolls_link([answer(who=who, faces=[3])]) for who in "AB")
    chat = f"A: got it (https://x.test/d/#{one}).\r\n#dicey B: <https://x.test/#{two}> {one}"
    assert find_links(f"{chat} https://x.test/#dice?notation=d6") == [
        one,
        two,
        "dice?notation=d6",
    ]
    assert find_links(f"\ufeff {one}\n") == [one]
    assert find_links("dice are fun") == []


@pytest.mark.parametrize("fragment", [links.call_link(ORDINARY), "foglands.skill?die=8&dl=9"])
def test_a_link_that_mail_filters_wrapped_is_found(fragment):
    address = f"https://x.test/#{fragment}"
    for _ in range(2):
        address = f"https://filter.test/?url={quote(address, safe='')}&data=05"
        assert find_links(f"See {address} now") == [fragment]


def test_a_paste_has_limits():
    with pytest.raises(Refused, match="200,000 characters"):
        find_links("x" * 200_001)
    with pytest.raises(Refused, match="100 links"):
        find_links(" ".join(f"#v2.{n}" for n in range(101)))


def test_plain_links():
    assert read_plain("dice?notation=1d20+5") == ("dice", [("notation", "1d20+5")])
    assert read_plain("foglands.skill?die=8&dl=9,12).")[1] == [("die", "8"), ("dl", "9,12")]
    assert read_plain("dice?notation=3d6!")[1] == [("notation", "3d6!")]
    assert read_plain("dice?notation=2*(1d6+1).")[1] == [("notation", "2*(1d6+1)")]
    assert read_plain("foglands.skill?dl=9&fbclid=x&utm_source=y")[1] == [("dl", "9")]
    fields = {"dl": "A&B=#%?(é):9"}
    assert read_plain(write_plain("x", fields)) == ("x", list(fields.items()))
    for bad, problem in [("foglands.skill?die=8&attr", "incomplete"), ("x" * 9000, "limit")]:
        with pytest.raises(Refused, match=problem):
            read_plain(bad)


def test_nothing_is_sent_that_would_be_refused():
    with pytest.raises(Refused, match="1 to 12 rolls"):
        links.rolls_link(13 * [answer(faces=[3])])
    with pytest.raises(Refused, match="50 rows"):
        links.sheet_link(sheet("pathways", "", {f"skills.{n}.name": "" for n in range(1, 52)}))


def test_a_qr_code_has_its_margin_and_its_limit():
    width, path = qr_path("https://x.test/")
    assert width == 21 + 2 * 4 and path.startswith("M4 4.5h7")
    with pytest.raises(Refused, match="Copy the link instead"):
        qr_path("x" * 4000)


def test_a_fragment_of_any_length_reads_back():
    content = random.Random(0).randbytes(3000)
    for length in (*range(130), 3000):
        assert read_fragment(write_fragment(content[:length], 3)) == content[:length]


@pytest.mark.parametrize("after", ["\u200e", "%E2%80%8E", "!", '"', "%22", "”.", "\u2069!)", "?"])
def test_a_plain_link_opens_whatever_mark_follows_it(after):
    assert read_plain(f"foglands.skill?dl=9{after}")[1] == [("dl", "9")]
    (found,) = find_links(f"Try https://x.test/#foglands.skill?dl=9{after} now")
    assert read_plain(found)[1] == [("dl", "9")]


@pytest.mark.parametrize("version", [1, 2, 3, 4])
def test_a_link_of_any_release_opens_once_it_has_been_wrapped_and_quoted(version):
    content = random.Random(version).randbytes(900)
    unbroken = write_fragment(content, version).replace("-", "")
    (found,) = find_links(by_email(f"Here: https://x.test/#{unbroken}-thanks"))
    assert read_fragment(found) == content


def test_endless_percent_encoding_is_no_link():
    assert find_links("%" + "25" * 99_000 + "23") == []


@given(st.text(max_size=5000), st.binary(max_size=6000))
def test_any_post_and_link_fit_messages_that_join_up_again(text, content):
    fragment = write_fragment(content, 4)
    messages = chat_messages(text.replace("#", ""), "https://x.test/#", fragment)
    assert max(len(each.encode("utf-16-le")) // 2 for each in messages) <= 2000
    assert Reader().opens(*find_links("\n".join(messages[::-1]))) == [fragment]
