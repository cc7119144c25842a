"""Typed and ticked targets."""

from rules.catalog import KINDS
from ui.state.log.verdicts import following, verdicts
from ui.state.rolling.form import Form, TargetRow
from ui.state.rolling.targets import form_of, offered, row_problem, target_fields, toggled
from ui.state.sheets.actions import copy_sheet, delete_sheet, remove_row, rename_sheet

SKILL, ATTACK = KINDS["foglands.skill"], KINDS["pathways.attack"]
DLS = {"dls.1.name": "Spot", "dls.1.dl": "14", "dls.2.name": "Armor", "dls.2.dl": "7"}


def test_a_name_with_no_number_yet_is_no_target_and_no_problem(device):
    rows = (TargetRow("0", "", "9"), TargetRow("1", "Ogre", ""))
    assert target_fields(device.store, Form(SKILL.id, {}, rows)) == ({"dl": "9"}, ["0"])
    assert row_problem(SKILL, rows[1]) == ""
    assert "“hard” is not" in row_problem(SKILL, TargetRow("0", "", "hard"))


def test_a_row_keeps_its_id_when_another_is_removed(device):
    form = Form.of(SKILL, [("dl", "Guard:9,Ogre:12")]).without_row("0").with_another_row()
    form = form.with_row(form.rows[-1]._replace(number="3"))
    assert target_fields(device.store, form) == ({"dl": "Ogre:12,3"}, ["1", "2"])


async def test_several_numbers_in_one_box_are_each_a_target(device):
    guard = device.creature("foglands", "Guard", DLS)
    form = device.ticking(Form.of(SKILL), guard).with_row(TargetRow("0", "", "9, 12"))
    fields, target_ids = target_fields(device.store, form)
    targets = SKILL.check(fields.items()).targets
    assert len(set(target_ids)) == len(targets) == 3
    assert dict(zip(target_ids, targets, strict=True))[f"{guard}/1"] == (14, "Guard (Spot)")


async def test_a_tick_follows_its_creature_through_edits(device):
    guard = device.creature("foglands", "Guard", DLS)
    armor = offered(device.store, SKILL, {})[1].tick
    form = toggled(device.store, Form.of(SKILL), armor)
    device.do(remove_row(guard, "dls", "1"))
    device.do(rename_sheet(guard, "Captain"))
    device.edit(guard, {"dls.2.name": "Hide", "dls.2.dl": "8"})
    assert target_fields(device.store, form) == ({"dl": "Captain (Hide):8"}, [f"{guard}/2"])
    assert target_fields(device.store, toggled(device.store, form, armor)) == ({}, [])
    device.do(delete_sheet(guard))
    assert target_fields(device.store, form) == ({}, [])


async def test_a_first_tick_replaces_a_guess_but_not_a_named_target(device):
    guard = device.creature("foglands", "Guard", {"dls.1.dl": "14"})
    plan = device.plan("foglands.skill", ticks=[guard], dl="4,Ogre:12")
    assert plan.fields == {"dl": "Ogre:12,Guard:14"}


def test_a_target_is_given_whole_or_in_parts(device):
    in_parts = Form.of(ATTACK, [("defense", "9")]).with_text("armor", "2")
    assert target_fields(device.store, in_parts) == ({"armor": "2"}, ["0"])
    whole = in_parts.with_row(TargetRow(number="7"))
    assert target_fields(device.store, whole) == ({"defense": "7"}, ["0"])


def test_a_field_goes_with_the_choice_that_it_needed():
    form = Form.of(ATTACK, [("stance", "dodging"), ("dodging", "2")])
    assert form.with_text("stance", "blocking").texts == {"stance": "blocking"}


def test_a_pick_from_the_odds_chart_keeps_named_targets(device):
    form = Form.of(SKILL, [("dl", "4,Ogre:12")]).with_target("dl", 9)
    assert target_fields(device.store, form).fields == {"dl": "Ogre:12,9"}
    assert Form.of(KINDS["pathways.death"]).with_target("attempt", 3).texts == {"attempt": "3"}


async def test_a_prevented_attack_offers_only_the_defenders_reactions(device):
    ticks = [
        device.creature("pathways", "Duelist", {"defense": "9", "reactions.1.name": "Riposte"}),
        device.creature("pathways", "Archer", {"defense": "9", "reactions.1.name": "Return Fire"}),
        device.creature("pathways", "Wall", {"defense": "6", "shield": "2"}),
    ]
    tam = device.example("pathways")
    entry = device.roll("pathways.attack", [3], tam, ticks=ticks, stance="blocking")
    assert [(each.target, each.outcome) for each in verdicts(entry)] == [
        ("Duelist (9)", "Prevented"),
        ("Archer (9)", "Prevented"),
        ("Wall (8)", "Success"),
    ]
    assert [(each.text, each.target_id) for each in following(entry)] == [
        ("Duelist may use Riposte (one Reaction a Round).", f"{ticks[0]}/"),
        ("Damage: 1d6+2", ""),
    ]


async def test_a_creature_attacks_several_characters(device):
    tam = device.example("pathways")
    wren = device.keep("pathways", "Wren", {"body": "1", "armor": "1"})
    claw = {"attacks.1.name": "Claw", "attacks.1.base": "2", "attacks.1.range": "melee"}
    wolf = device.creature("pathways", "Wolf", claw)
    entry = device.roll("pathways.attack", [3], wolf, ticks=[tam, wren])
    assert [(each.line["target"], each.outcome) for each in verdicts(entry)] == [
        (6, "Prevented"),
        (2, "Success"),
    ]
    assert "Tam may use Riposte" in following(entry)[0].text


async def test_copies_of_a_creature_are_separate_targets(device):
    goblin = device.creature("pathways", "Goblin", {"defense": "5"})
    copies = [device.do(copy_sheet(device.sheet(goblin))).id for _ in range(2)]
    plan = device.plan("pathways.attack", ticks=[goblin, *copies])
    assert plan.fields == {"defense": "Goblin:5,Goblin 2:5,Goblin 3:5"}


async def test_a_name_stands_for_a_creature_only_while_it_is_the_only_one(device):
    def fields():
        form = form_of(device.store, SKILL, {"dl": "gm's pet:4"}, ["0"], by_name=True)
        return target_fields(device.store, form).fields

    device.creature("foglands", "GM’s pet", {"dls.1.dl": "14"})
    assert fields() == {"dl": "GM’s pet:14"}
    device.creature("foglands", "GM’s pet", {"dls.1.dl": "9"})
    assert fields() == {"dl": "gm's pet:4"}


async def test_a_sheet_offers_only_the_numbers_that_it_has(device):
    def targets(kind, **texts):
        return [each.target for each in offered(device.store, KINDS[kind], texts)]

    device.keep("foglands", "No DL")
    device.keep("foglands", "Mira", {"dl": "7"})
    device.creature(
        "pathways",
        "Imp",
        {
            "abilities.1.kind": "spell",
            "abilities.1.base": "6",
            "abilities.2.kind": "chant",
            "abilities.2.base": "4",
        },
    )
    assert targets("foglands.attack") == [(7, "Mira")]
    assert targets("pathways.prevention", against="chant") == [(4, "Imp")]
    assert targets("pathways.prevention", against="maneuver") == targets("pathways.attack") == []


async def test_a_dodging_defender_adds_the_dodge_and_not_its_shield_again(device):
    wall = device.creature("pathways", "Wall", {"defense": "6", "shield": "2"})
    plan = device.plan("pathways.attack", ticks=[wall], stance="dodging", dodging=1)
    assert plan.roll.targets == ((7, "Wall"),)
