"""Consequences follow the final outcome, wherever it is worded."""

import pytest

from tests.state.device import Device
from tests.state.making import ruling
from ui.state.commands import Retarget, Rule
from ui.state.formats.links import read_link, rolls_link
from ui.state.log.actions import keep_rolls
from ui.state.log.spreadsheet import csv_text
from ui.state.log.verdicts import succeeded, verdicts
from ui.state.log.wording import chat_text, following_texts, numbers_text, outcome_text
from ui.state.storage.collections import LOG
from ui.state.storage.progress import Progress


def overrule(device, entry, outcome, success, target_id="0"):
    device.submit(Rule(entry["id"], {target_id: ruling(outcome, success, "Fate")}))
    return device.entry(entry)


async def wordings(device, entry):
    """In chat, on a board, in a spreadsheet, and for someone who opens its link."""
    friend = Device()
    friend.do(keep_rolls(read_link(rolls_link([entry["roll"]])).rolls))
    rows = [row async for row in csv_text(device.store, Progress())]
    theirs = chat_text(friend.store.all(LOG)[0])
    return [chat_text(entry), outcome_text(entry, secret=False), rows[1], theirs]


async def test_a_death_that_is_overruled_does_not_happen(device):
    entry = device.roll("pathways.death", [2], attempt=3)
    assert all("The character dies." in text for text in await wordings(device, entry))
    for text in await wordings(device, overrule(device, entry, "Success", True)):
        assert "Success against 4 (GM’s ruling: Fate; rolled Fail)" in text
        assert "lives" in text and "dies" not in text


@pytest.mark.parametrize(
    ("dl", "outcome", "hits"), [(5, "Miss", False), (20, "Hit", True), (20, "A graze", True)]
)
async def test_an_impact_follows_the_ruling(device, dl, outcome, hits):
    guard = device.creature("foglands", "Guard", {"dls.1.dl": str(dl)})
    entry = device.roll("foglands.attack", [9, 5], device.example("foglands"), ticks=[guard])
    assert {"Impact: 1d4+2" in text for text in await wordings(device, entry)} == {not hits}
    entry = overrule(device, entry, outcome, hits, f"{guard}/1")
    assert {"Impact: 1d4+2" in text for text in await wordings(device, entry)} == {hits}
    assert (succeeded(entry), verdicts(entry)[0].tone) == (hits, "good" if hits else "bad")


async def test_an_impact_waits_for_a_target_and_then_follows_it(device):
    entry = device.roll("foglands.attack", [9, 5], device.example("foglands"))
    assert (succeeded(entry), following_texts(entry)) == (None, ["Impact on a hit: 1d4+2"])
    for dl, texts in [("20", []), ("12", ["Impact: 1d4+2"])]:
        device.submit(Retarget(entry["id"], {"dl": dl}, ["0"]))
        assert following_texts(device.entry(entry)) == texts


async def test_a_reaction_follows_the_ruling(device):
    entry = device.roll("pathways.attack", [3], range="melee", defense=2)
    assert following_texts(entry) == []
    assert following_texts(overrule(device, entry, "Prevented", False)) == [
        "The defender may use Riposte, if they have it."
    ]


async def test_what_only_a_critical_brings_goes_when_it_is_ruled_a_plain_success(device):
    entry = device.roll("pathways.challenge", [6])
    assert succeeded(entry) and "best result" in following_texts(entry)[0]
    assert following_texts(overrule(device, entry, "Success", True)) == []


async def test_a_fumble_stands_whatever_the_ruling(device):
    entry = overrule(device, device.roll("foglands.attack", [1], dl=9), "Hit", True)
    assert following_texts(entry)[0].startswith("Fumble!")


async def test_success_means_against_every_target(device):
    rolls = [device.roll("foglands.skill", [9], dl=dl) for dl in ("4,5", "4,12")]
    assert list(map(succeeded, rolls)) == [True, False]
    assert succeeded(device.roll("pathways.challenge", [1])) is False


async def test_a_roll_in_words(device):
    entry = device.roll("foglands.skill", [9, 5], who="Mira", die=8, dl="Ogre:8")
    assert chat_text(entry) == (
        "Mira: Skill roll (real dice). Great Success against Ogre (8). 9 on the d12, which beats"
        " DL 8. The lower die, 5, makes it a Great Success."
    )
    assert outcome_text(entry, True) == "Mira: Skill roll, total 9: Great Success against Ogre."
    assert numbers_text(entry) == "Skill die: d8, Attribute: 0"
