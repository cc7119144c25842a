"""Creatures from a spreadsheet as people save them, and back without loss."""

import pytest

from tests.state.device import Device
from ui.state.formats.untrusted import Refused
from ui.state.sheets.reading import as_sheet, sheets_of
from ui.state.sheets.spreadsheet import (
    MAX_CREATURES,
    creatures_text,
    import_creatures,
    preview_creatures,
)

CLEAN = "Name,Health,DL,Attack,Attack DL,Damage\nWolf,4,8,Bite,9,1d6\nRat,1,5,,,\n"
WOLF = {"full_health": "4", "dls.1.dl": "8", "dls.1.threat": "hit", "dls.2.name": "Bite"}
WOLF |= {"dls.2.dl": "9", "dls.2.threat": "attack", "dls.2.damage": "1d6"}


def preview(device, text, game="foglands", said=None):
    return preview_creatures(device.store, game, text, said)


def take(device, text, game="foglands"):
    found = preview(device, text, game)
    assert not found.queries
    return device.do(import_creatures(game, found.creatures))


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("Name,Health,DL", "NAME,health:,dl"),
        "My bestiary,,,\n\n" + CLEAN.replace("\nRat", "\n,,,\n\nRat"),
        CLEAN.replace("4,8", "+4,8.0"),
        CLEAN.replace("Name,Health,DL,Attack", "Monster,HP,Difficulty,Weapon"),
        CLEAN.replace("Name,Health", "creature_name,Hit Points").replace("Damage", "DMG"),
        CLEAN.replace("Wolf,4", '"Wolf" ,4 (1d6 + 1)'),
        CLEAN.replace("Rat,1,5,,,", "Rat,1,5"),
    ],
)
async def test_it_reads_the_same_however_it_was_saved(device, text):
    found = preview(device, text)
    assert [each.name for each in found.creatures] == ["Wolf", "Rat"]
    assert (found.creatures[0].values, found.queries) == (WOLF, [])


async def test_a_bad_cell_is_named_by_row_and_column(device):
    found = preview(
        device, "Title\nName,Health,Sort,Loot\nWolf,lots,,\n\n,3,,\nRat,1,bite,\nBat,1,,,9\n"
    )
    assert [each.partition(":")[0] for each in found.queries] == [
        "Row 3, column Health",
        "Row 5, column Name",
        "Row 6, column Sort",
        "Row 7 has more cells than there are columns.",
    ]
    assert found.columns[-1] is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "empty"),
        ('Name,Notes\nWolf,"never closed\nRat,x\n', "quotation mark"),
        ("Name\n" + "Rat\n" * (MAX_CREATURES + 1), "limit is 1000"),
    ],
)
async def test_what_is_ambiguous_or_too_large_is_refused(device, text, cause):
    with pytest.raises(Refused, match=cause):
        preview(device, text)


async def test_a_row_updates_only_the_columns_that_it_has_and_can_be_undone(device):
    take(device, CLEAN)
    change = take(device, "Name,Health\n wolf ,6\n")
    assert sheets_of(device.store, "foglands")[1]["values"] == WOLF | {"full_health": "6"}
    device.undo(change)
    assert sheets_of(device.store, "foglands")[1]["values"] == WOLF


@pytest.mark.parametrize(
    ("row", "column", "cause"),
    [
        ('Ogre,"1,000",,', "Health", "not a whole number"),
        ("Ogre,1.000,,", "Health", "not a whole number"),
        *(
            (f"Ogre,9,Club,{cell}", "Damage", "looks like a date")
            for cell in ("04-Jan", "Jan-04", "1/4/2026", "2026-01-04", "04.01.26", "46026")
        ),
        ("Ogre,9,3,2", "Attack", "is a number"),
        ("TOTAL:,13,,", "Name", "sum of other rows"),
    ],
)
async def test_a_cell_that_is_probably_not_meant_is_queried_and_its_row_left_out(
    device, row, column, cause
):
    found = preview(device, f"Name,Health,Attack,Damage\nWolf,4,Bite,1-4\n{row}\n")
    (query,) = found.queries
    assert query.startswith(f"Row 3, column {column}: ") and cause in query
    assert [each.name for each in found.creatures] == ["Wolf"]


async def test_the_gm_says_what_other_columns_are(device):
    text = "Nom;PV;AC;Size\nLoup;4;12;Small\n"
    assert preview(device, text, "pathways").queries == [
        "Say which column has the creatures’ names."
    ]
    said = {0: "name", 1: "full_health", 2: "defense", 3: "more notes"}
    ((name, values, _),) = preview(device, text, "pathways", said).creatures
    assert (name, values) == ("Loup", {"full_health": "4", "defense": "12", "notes": "Size: Small"})


async def test_with_no_header_the_first_row_is_a_creature_too(device):
    found = preview(device, "Wolf,4\nRat,1\n", said={0: "name", 1: "full_health"})
    assert [each.name for each in found.creatures] == ["Wolf", "Rat"]


async def test_two_columns_for_one_thing_are_queried_unless_one_has_its_own_label(device):
    text = "Name,Health,Full Health,HP\nWolf,1,2,3\n"
    assert "“Health” and “Full Health” are for the same thing" in preview(device, text).queries[0]
    assert preview(device, text, said={1: ""}).creatures[0].values == {"full_health": "2"}


@pytest.mark.parametrize("cell", ['"Mad" Meg', '"""Mad"" Meg"'])
@pytest.mark.parametrize("delimiter", "\t,")
async def test_quotes_in_a_name_are_kept_whether_or_not_they_are_escaped(device, cell, delimiter):
    text = f"Name,Health\n{cell},4\n".replace(",", delimiter)
    assert [each.name for each in preview(device, text).creatures] == ['"Mad" Meg']


async def test_short_columns_find_each_dl_by_what_it_is_for(device):
    bite = {"dls.1.name": "Bite", "dls.1.dl": "11", "dls.1.threat": "attack"}
    ghoul = device.creature("foglands", "Ghoul", bite | {"dls.2.dl": "7", "dls.2.threat": "hit"})
    cells = "Name,DL,Attack DL,Damage\nGhoul,8,12,\nPit,,9,3\n"
    take(device, cells)
    assert (device.values(ghoul)["dls.1.dl"], device.values(ghoul)["dls.2.dl"]) == ("12", "8")
    assert not any(each.values for each in preview(device, cells).creatures)


def content(device, game):
    """Whatever ids its rows have."""

    def rows(sheet, group):
        own = (
            {k.split(".")[2]: v for k, v in sheet.values.items() if k.startswith(r.prefix)}
            for r in sheet.rows(group)
        )
        return list(own)

    sheets = map(as_sheet, sheets_of(device.store, game))
    groups = ("dls", "attacks", "abilities", "reactions")
    return sorted(
        repr(
            (
                s.name,
                sorted(i for i in s.values.items() if "." not in i[0]),
                [[sorted(r.items()) for r in rows(s, g)] for g in groups],
            )
        )
        for s in sheets
    )


@pytest.mark.parametrize(
    ("game", "values"),
    [
        (
            "foglands",
            {
                "dls.7x.dl": "3",
                "dls.8.dl": "4",
                "dls.9.name": "+Gaze",
                "dodge_die": "8",
                "health": "2",
            },
        ),
        (
            "pathways",
            {
                "attacks.3.name": "Axe",
                "attacks.3.base": "-1",
                "attacks.3.damage": "-1+2d6",
                "abilities.1.kind": "spell",
                "abilities.1.damage": "3",
                "acuity": "2",
            },
        ),
    ],
)
async def test_a_round_trip_loses_nothing_and_no_text_is_a_formula(device, game, values):
    device.creature(game, "=cmd|x", values | {"notes": '\'=kept\n"two", lines; שלום'})
    device.creature(game, "=cmd|x", {"full_health": "3"})
    text = creatures_text(device.store, game)
    assert '"\'=cmd|x"' in text and not any(f'"{sign}' in text for sign in "=+-@")
    assert not any(each.values for each in preview(device, text, game).creatures)
    take(other := Device(), text, game)
    assert content(other, game) == content(device, game)


async def test_a_pasted_name_with_one_quote_spoils_no_other_row(device):
    text = 'Name\tHealth\n"Mad Meg\t4\nWolf\t3\n"Boss\t9\n'
    assert [each.name for each in preview(device, text).creatures] == ['"Mad Meg', "Wolf", '"Boss']


async def test_an_export_that_is_cut_down_to_its_first_dl_changes_only_that_dl(device):
    take(device, "Name,What it is for,DL,Sort,DL 2,Sort 2\nWolf,Bite,9,attack,8,hit\n")
    header, row = (
        line.split(",") for line in creatures_text(device.store, "foglands").splitlines()
    )
    heading = header[row.index("9")]
    assert preview(device, f"Name,{heading}\nWolf,9\n").creatures[0].values == {}
    assert preview(device, f"Name,{heading}\nWolf,7\n").creatures[0].values == {"dls.1.dl": "7"}


@pytest.mark.parametrize(("heading", "key"), [("DL 1", "dls.1.dl"), ("Its damage", "dls.2.damage")])
async def test_an_exports_heading_among_short_ones_is_queried_until_the_gm_says(
    device, heading, key
):
    cells = f"Name,Attack DL,{heading}\nBoar,9,3\n"
    assert f"“{heading}” could mean two things" in preview(device, cells).queries[0]
    assert preview(device, cells, said={2: key}).creatures[0].values[key] == "3"


async def test_of_two_attacks_with_one_name_the_one_in_its_place_is_updated(device):
    take(device, "Name,Attack,Damage,Attack 2,Damage 2\nBear,Claw,1,Claw,2\n", "pathways")
    found = preview(device, "Name,Attack 2,Damage 2\nBear,Claw,5\n", "pathways")
    assert found.creatures[0].values == {"attacks.2.damage": "5"}
