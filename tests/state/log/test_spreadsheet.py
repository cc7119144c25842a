import csv
import io

from ui.state.log.actions import note_roll
from ui.state.log.spreadsheet import csv_text
from ui.state.storage.progress import Progress


async def rows_of(device, search=""):
    text = "".join([line async for line in csv_text(device.store, Progress(), search)])
    assert text.startswith("\ufeff")
    return list(csv.DictReader(io.StringIO(text[1:])))


async def test_it_never_holds_a_formula(device):
    for text in ["=1+1", " @cmd", "+x", "-x", 'a,"b"\n=c 🎲']:
        entry = device.roll("foglands.skill", [9, 5], who=text, die=8, attribute=-30, dl=9)
        device.do(note_roll(entry["id"], text))
    rows = await rows_of(device)
    expected = ['a,"b"\n=c 🎲', "'-x", "'+x", "' @cmd", "'=1+1"]
    assert [row["Who"] for row in rows] == [row["Note"] for row in rows] == expected
    assert (rows[0]["Total"], rows[0]["Outcome"]) == ("-21", "Failure against 9")
    assert rows[0]["Dice"] == "d12: 9 (higher), d8: 5 (lower)"
    assert rows[-1]["Time (UTC)"] == "2023-11-14 22:13:21"


async def test_it_holds_all_that_the_log_shows(device):
    mira = device.example("foglands")
    device.roll("foglands.attack", [1, 1, 3], mira, fog=4, dl="Imp:2,Ogre:12")
    device.roll(
        "foglands.leadership", [9, 5], mira, {"skill": "Traversal", "attribute": "Strength"}
    )
    device.roll("pathways.attack", [2], range="ranged", defense=9)
    prevented, leadership, attack = await rows_of(device)
    assert attack["Outcome"] == "Hit against Imp (2); Miss against Ogre (12)"
    assert all(words in attack["Follows"] for words in ("Impact: 2", "Fumble!", "3 Fog Points"))
    assert attack["Numbers"] == "Skill die: d10, Attribute: 3, FOG boost: d4"
    assert "one player gets 4 Paces" in leadership["Follows"]
    assert "Return Fire" in prevented["Follows"]
    assert await rows_of(device, "leadership") == [leadership]
    assert await rows_of(device, "pathways") == [prevented]
