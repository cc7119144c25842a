"""Roll again, and pinned rolls."""

import pytest

from rules.binding import Option, SideRoll
from rules.catalog import GAMES, KINDS
from tests.state.making import player
from ui.state.formats.untrusted import Refused
from ui.state.games import sheet_rules
from ui.state.rolling.draft import Draft
from ui.state.rolling.drafts import choose_roller, draft_of
from ui.state.rolling.from_link import open_roll_link
from ui.state.rolling.repeating import pin_of, prepare_pinned, repeat, same_pin
from ui.state.rolling.throwing import throw, throw_side_roll
from ui.state.sheets.actions import add_pin, delete_sheet, remove_pin, remove_row, rename_sheet
from ui.state.sheets.reading import as_sheet
from ui.state.storage.settings import choose_reading

AXE = {"attack": Option("Axe", row="2")}
ATTACK = KINDS["foglands.attack"]


def armed(device):
    mira = device.example("foglands")
    device.edit(mira, {"attacks.2.name": "Axe", "attacks.2.bonus": "1"})
    return mira


def again(device, entry):
    thrown, note = repeat(device.store, entry)
    return device.log(thrown), note


async def test_the_sheets_bonus_is_not_added_twice(device):
    mira = device.example("foglands")
    first = device.roll("foglands.defense", None, mira, {"defense": "Dodge"}, bonus=1, dl=9)
    second, note = again(device, first)
    assert again(device, second)[0]["roll"]["fields"] == first["roll"]["fields"]
    assert (first["roll"]["fields"]["bonus"], note) == ("4", "")


async def test_it_uses_todays_sheet_says_so_and_leaves_nothing_behind(device):
    choose_roller(device.preferences, GAMES["foglands"], mira := armed(device))
    first = device.roll("foglands.attack", None, mira, AXE)
    device.edit(mira, {"attacks.2.bonus": "3"})
    local = dict(device.local)
    second, note = again(device, first)
    assert second["roll"]["fields"] == {"bonus": "3"}
    assert note == "Other bonus is now 3 (was 1)."
    assert device.local == local
    assert device.plans("foglands.attack")[0].fields == {"die": "10", "attribute": "3"}


async def test_it_follows_a_renamed_weapon(device):
    first = device.roll("foglands.attack", None, mira := armed(device), AXE)
    device.edit(mira, {"attacks.2.name": "Hatchet", "attacks.1.name": "Axe"})
    second, _ = again(device, first)
    assert (second["what"], second["roll"]["fields"]) == ("Hatchet", {"bonus": "1"})


async def test_a_removed_weapon_rolls_as_before_with_a_note(device):
    first = device.roll("foglands.attack", None, mira := armed(device), AXE)
    device.do(remove_row(mira, "attacks", "2"))
    second, note = again(device, first)
    assert (second["what"], second["roll"]["fields"]) == ("Axe", {"bonus": "1"})
    assert note == "Axe is no longer on the sheet, so the numbers are as before."


async def test_a_deleted_sheets_roll_keeps_its_numbers_and_roller(device):
    first = device.roll("foglands.attack", None, mira := armed(device), AXE, dl=9)
    device.do(delete_sheet(mira))
    second, _ = again(device, first)
    for key in ("fields", "player", "picks"):
        assert second["roll"][key] == first["roll"][key]


@pytest.mark.parametrize("with_sheet", [False, True])
@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("foglands.skill", {"fog": 6, "dl": "Ogre:9,12"}),
        ("pathways.challenge", {"edge": "advantage", "rating": 10}),
        ("pathways.attack", {"stance": "dodging", "dodging": 2, "armor": 3}),
        ("pathways.prevention", {"against": "chant", "base": 4, "bonus": 2}),
    ],
)
async def test_options_and_targets_are_kept(device, kind, fields, with_sheet):
    roller = device.example(kind.partition(".")[0]) if with_sheet else ""
    first = device.roll(kind, None, roller, **fields)
    second, note = again(device, first)
    assert first["roll"]["fields"].keys() >= fields.keys()
    assert (second["roll"]["fields"], note) == (first["roll"]["fields"], "")
    assert second["roll"]["id"] != first["roll"]["id"]


async def test_a_ticked_creature_is_judged_once_with_todays_number(device):
    guard = device.creature("foglands", "Guard", {"dls.1.dl": "9"})
    first = device.roll("foglands.skill", ticks=[guard])
    device.edit(guard, {"dls.1.dl": "11"})
    second, note = again(device, first)
    assert (second["roll"]["fields"], second["roll"]["target_ids"]) == (
        {"dl": "Guard:11"},
        [f"{guard}/1"],
    )
    assert "was Guard:9" in note
    device.do(delete_sheet(guard))
    assert again(device, second)[0]["roll"]["fields"] == {"dl": "Guard:11"}


async def test_it_uses_the_tables_reading_of_today(device):
    first = device.roll("foglands.skill", dl=9)
    device.do(choose_reading("foglands", "ties", "skilled"))
    second, note = again(device, first)
    assert second["roll"]["fields"]["ties"] == "skilled"
    assert "is now Succeeds if skilled" in note


async def test_an_ability_follows_its_row_and_is_charged_again(device):
    mira = device.example("foglands")
    (side,) = sheet_rules("foglands").side_rolls(as_sheet(device.sheet(mira)))
    first = device.log(throw_side_roll(side, player("Mira"), device.sheet(mira)))
    device.edit(mira, {"abilities.1.name": "Leap", "abilities.1.die": "8"})
    second, _ = again(device, first)
    assert second["what"] == "Leap (1d8)"
    spent = first["shown"]["total"] + second["shown"]["total"]
    assert device.values(mira)["fog_points"] == str(spent)


async def test_damage_and_plain_dice_roll_again_under_their_names(device):
    damage = device.log(throw_side_roll(SideRoll("Damage", "1d6+2"), player("Tam"), None))
    assert again(device, damage)[0]["what"] == "Damage (1d6+2)"
    plain = device.roll("dice", notation="2d6 fire")
    assert again(device, plain)[0]["what"] == plain["what"]


async def test_a_pin_follows_its_weapon_and_can_always_be_removed(device):
    mira = armed(device)
    pin = pin_of(device.plan("foglands.attack", mira, AXE, bonus=2, fog=4, dl=9))
    pin_id = device.do(add_pin(mira, pin)).id
    device.edit(mira, {"attacks.2.name": "Hatchet", "attacks.1.name": "Axe"})
    device.do(rename_sheet(mira, "Mira"))
    plan = prepare_pinned(device.store, Draft.blank(ATTACK), device.sheet(mira), pin)
    assert (plan.what, plan.fields) == ("Hatchet", {"bonus": "3"})
    assert same_pin(pin_of(plan), pin)
    assert not same_pin(pin_of(device.plan("foglands.attack", mira, {"attack": "Axe"})), pin)
    device.do(remove_row(mira, "attacks", "2"))
    with pytest.raises(Refused, match="Axe is no longer on the sheet"):
        prepare_pinned(device.store, Draft.blank(ATTACK), device.sheet(mira), pin)
    device.do(remove_pin(mira, pin_id))
    assert device.sheet(mira)["pins"] == {}


async def test_a_pin_keeps_what_it_prevents_and_takes_the_drafts_target(device):
    tam = device.example("pathways")
    pin = pin_of(device.plan("pathways.prevention", tam, against="spell", potency=3))
    draft = device.plan("pathways.prevention", tam, against="maneuver", bonus=5, potency=6).draft
    plan = prepare_pinned(device.store, draft, device.sheet(tam), pin)
    assert plan.fields == {"against": "spell", "bonus": "1", "potency": "6"}


async def test_a_pin_does_not_take_a_links_reading(device):
    mira, skill = device.example("foglands"), KINDS["foglands.skill"]
    pin = pin_of(device.plan(skill.id, mira))
    open_roll_link(device.preferences, device.store, skill, [("die", "4"), ("ties", "skilled")], "")
    plan = prepare_pinned(
        device.store, draft_of(device.preferences, skill), device.sheet(mira), pin
    )
    assert plan.fields == {"die": "8", "attribute": "1"}


async def test_a_typed_value_that_the_sheet_overrode_does_not_come_back(device):
    tam = device.example("pathways")
    first = device.roll("pathways.attack", None, tam, range="ranged")
    device.edit(tam, {"attacks.1.range": ""})
    assert again(device, first)[1] == "Range is now none (was Melee)."


async def test_a_result_said_aloud_is_repeated_with_the_dice_that_were_set_up(device):
    plan = device.plan("foglands.skill", die=6, attribute=2)
    second, note = again(device, device.log(throw(plan, said={"total": "7", "face": "3"})))
    assert (second["roll"]["fields"], note) == (plan.fields, "")
