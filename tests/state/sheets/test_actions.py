import pytest

from rules.errors import RollError
from ui.state.commands import ChangeVitals
from ui.state.formats.change_records import How
from ui.state.formats.checks import MAX_PINS, MAX_ROWS
from ui.state.formats.untrusted import Refused
from ui.state.rolling.repeating import pin_of
from ui.state.sheets.actions import (
    add_pin,
    add_row,
    copy_sheet,
    create_sheet,
    delete_sheet,
    remove_row,
    rename_sheet,
    start_partial_sheet,
)
from ui.state.sheets.reading import as_sheet, limit_warning, name_of, sheets_of, vital_text, vitals


def shown(device, sheet_id, *keys):
    return [vital_text(vitals(device.sheet(sheet_id))[key]) for key in keys]


def rows(device, sheet_id, group):
    return as_sheet(device.sheet(sheet_id)).rows(group)


async def test_new_sheets_are_listed_characters_first_and_then_by_name(device):
    device.do(create_sheet("foglands", True))
    device.do(create_sheet("foglands", False))
    device.do(create_sheet("pathways", False))
    device.keep("foglands", "Zed")
    device.keep("foglands", "ann")
    assert list(map(name_of, sheets_of(device.store, "foglands"))) == [
        "Unnamed character",
        "ann",
        "Zed",
        "Unnamed creature",
    ]


async def test_a_value_is_stored_in_its_plain_form_and_dates_the_sheet(device):
    mira = device.example("foglands")
    device.edit(mira, {"agility": " +5 ", "skills.1.die": "D12", "heart": None})
    values, edited = device.values(mira), device.now
    assert (values["agility"], values["skills.1.die"], "heart" in values) == ("5", "12", False)
    assert not device.edit(mira, {"agility": "5"}).after
    assert device.sheet(mira)["edited"] == edited


@pytest.mark.parametrize(
    "typed", [{"agility": "12"}, {"heart": "2", "agility": "x"}, {"heart": "2", "luck": "1"}]
)
async def test_a_refused_value_leaves_the_old_ones_stored(device, typed):
    mira = device.example("foglands")
    before = device.sheet(mira)
    with pytest.raises((Refused, RollError)):
        device.edit(mira, typed)
    assert device.sheet(mira) == (await device.reopened()).sheet(mira) == before


async def test_an_example_that_is_renamed_is_a_real_character(device):
    mira = device.example("foglands")
    device.do(rename_sheet(mira, " Myra "))
    with pytest.raises(Refused, match="60 characters"):
        device.do(rename_sheet(mira, "x" * 61))
    assert (device.sheet(mira)["name"], device.sheet(mira)["example"]) == ("Myra", False)


async def test_copies_are_numbered_and_independent(device):
    goblin = device.creature("pathways", "Goblin", {"defense": "5"})
    second = device.do(copy_sheet(device.sheet(goblin))).id
    third = device.do(copy_sheet(device.sheet(second))).id
    device.edit(second, {"defense": "6"})
    device.do(delete_sheet(goblin))
    assert [(s["id"], s["name"], s["values"]) for s in sheets_of(device.store, "pathways")] == [
        (second, "Goblin 2", {"defense": "6"}),
        (third, "Goblin 3", {"defense": "5"}),
    ]


async def test_the_longest_name_can_still_be_copied(device):
    long = device.creature("pathways", "x" * 60)
    assert device.sheet(device.do(copy_sheet(device.sheet(long))).id)["name"].endswith("x 2")


async def test_rows_keep_their_order_and_a_new_one_never_takes_an_old_id(device):
    mira = device.keep("foglands", "Mira", {"skills.1.name": "A", "skills.10.name": "B"})
    device.do(remove_row(mira, "skills", "1"))
    assert device.values(mira) == {"skills.10.name": "B"}
    device.do(remove_row(mira, "skills", "10"))
    for name in "CDEFGHIJKLM":
        device.do(add_row(mira, "skills", name))
    assert "".join(row.name for row in rows(device, mira, "skills")) == "CDEFGHIJKLM"
    assert not {row.id for row in rows(device, mira, "skills")} & {"1", "10"}


async def test_rows_added_in_two_tabs_both_survive(device):
    mira = device.keep("foglands", "Mira")
    other = await device.reopened()
    device.do(add_row(mira, "skills", "Stealth"))
    other.do(add_row(mira, "skills", "Greylore"))
    await other.saved()
    names = {row.name for row in rows(await device.reopened(), mira, "skills")}
    assert names == {"Stealth", "Greylore"}


async def test_rows_and_pins_have_limits(device):
    skills = {f"skills.{n + 1}.name": "Skill" for n in range(MAX_ROWS)}
    mira = device.keep("foglands", "Mira", skills)
    with pytest.raises(Refused, match="50 rows"):
        device.do(add_row(mira, "skills", "More"))
    pinning = add_pin(mira, pin_of(device.plan("foglands.skill", mira)))
    for _ in range(MAX_PINS):
        device.do(pinning)
    with pytest.raises(Refused, match="12 pins"):
        device.do(pinning)


async def test_a_blank_number_is_asked_for(device):
    sam = device.do(start_partial_sheet("foglands", "Sam", {"agility": "2"})).id
    picks = {"skill": "Stealth", "attribute": "Heart"}
    assert device.plan("foglands.skill", sam, picks, die=8).fields == {"die": "8"}


async def test_the_fog_limit_warns_and_can_be_passed(device):
    mira, warnings = device.example("foglands"), []
    for amount in (19, 1, 1):
        device.add(mira, "fog_points", amount)
        warnings.append(limit_warning(vitals(device.sheet(mira))["fog_points"]))
    assert warnings == ["", "At the limit.", "Past the limit."]


async def test_a_vital_stays_between_none_and_full_and_then_follows_its_maximum(device):
    mira = device.example("foglands")
    device.add(mira, "stamina", -50)
    assert shown(device, mira, "stamina") == ["0 / 7"]
    device.add(mira, "stamina", 50)
    device.edit(mira, {"heart": "2"})
    assert shown(device, mira, "stamina") == ["8 / 8"]


async def test_a_blow_drains_stamina_and_then_health_less_armour(device):
    mira = device.example("foglands")
    device.edit(mira, {"armour": "1"})
    device.harm(mira, 5, "")
    with pytest.raises(RollError, match="Choose where it goes on Mira"):
        device.harm(mira, 5, "")
    assert shown(device, mira, "stamina", "health_2") == ["2 / 7", "5 / 5"]
    device.harm(mira, 5, "health_2")
    assert shown(device, mira, "stamina", "health_2") == ["0 / 7", "3 / 5"]
    device.submit(ChangeVitals([mira], How.REFILL, "stamina"))
    assert shown(device, mira, "stamina", "health_2") == ["7 / 7", "3 / 5"]


async def test_direct_harm_skips_stamina(device):
    mira = device.example("foglands")
    device.harm(mira, 2, "health_1", How.DIRECT_HARM)
    assert shown(device, mira, "stamina", "health_1") == ["7 / 7", "3 / 5"]


async def test_damage_needs_a_number_to_come_off(device):
    imp = device.creature("pathways", "Imp")
    with pytest.raises(Refused, match="Imp has no Health yet"):
        device.harm(imp, 3, "")
    assert shown(device, imp, "health") == ["–"]
    device.edit(imp, {"full_health": "8"})
    device.harm(imp, 3, "")
    assert shown(device, imp, "health") == ["5 / 8"]


async def test_a_vital_is_never_above_its_maximum(device):
    mira = device.example("foglands")
    with pytest.raises(RollError, match="more than its full 7"):
        device.edit(mira, {"stamina": "99"})
    assert shown(device, mira, "stamina") == ["7 / 7"]
    device.edit(mira, {"stamina": "7"}), device.edit(mira, {"heart": "0"})
    assert shown(device, mira, "stamina") == ["6 / 6"]
    device.harm(mira, 1)
    assert shown(device, mira, "stamina") == ["5 / 6"]


async def test_a_copy_of_the_example_is_a_real_character(device):
    copied = device.do(copy_sheet(device.sheet(device.example("foglands")))).id
    assert not device.sheet(copied)["example"]


async def test_healing_past_the_maximum_leaves_no_surplus_to_soak_a_later_blow(device):
    key = device.keep("pathways", "Tam", {"class_health": "9"})
    device.harm(key, 2)
    assert device.add(key, "health", 50).journal[-1].result["dealt"] == {"health": 2}
    assert not device.values(key)["health"], "A full pool is blank, and follows its maximum."
