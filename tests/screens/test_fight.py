"""Fights as a GM runs them: on one device, and with players who answer by link."""

import pytest

from tests.screens.making import (
    become_gm,
    encounter,
    fighter,
    goblin,
    new_sheet,
    ranger,
    wolf,
)
from tests.screens.visitor import name_of, text_of, walk
from ui.state.storage.collections import FIGHTS, LOG


def is_ticked(visitor, name):
    return visitor.control(name).attributes["aria-pressed"] == "true"


async def add_player(gm, name):
    await gm.tap("This fight", "Add combatants")
    await gm.type("Or just a name", name)
    await gm.tap("Players", "Add")


@pytest.fixture
async def gm(visitor):
    """Pathways, on the players' turn. The Rat is only a name."""
    await become_gm(visitor, "pathways")
    await goblin(visitor)
    for name in ("Ash", "Bree"):
        await fighter(visitor, name)
    await encounter(visitor, "Bridge", ("Goblin", 3), ("Rat", 1))
    await visitor.tap("Start", "Start the fight", "Players first")
    return visitor


@pytest.fixture
async def by_links(new_visitor):
    """Foglands, before anyone acts. Cole is only a name, and the Shade has no numbers."""
    gm, ash, bree = [await new_visitor() for _ in range(3)]
    await become_gm(gm, "foglands")
    await wolf(gm)
    await new_sheet(gm, "foglands", "creature", "Shade")
    for player, name in ((ash, "Ash"), (bree, "Bree")):
        await ranger(player, name)
        await player.tap("Send, copy or delete", "Send sheet")
        await gm.paste(player.shared)
        await gm.tap("Save this sheet")
    await encounter(gm, "Den", ("Wolf", 3), ("Shade", 1))
    await gm.tap("Start", "Start the fight")
    await add_player(gm, "Cole")
    return gm, ash, bree


async def test_a_night_on_the_gms_device_alone(gm):
    await gm.tap("Ash: Spell", "Goblin 1", "Goblin 2", "Goblin 3")
    await gm.type("Damage", 5)
    gm.load_dice(2, 6, 2)
    await gm.tap("Attack", "Apply all 2")
    assert gm.text.count("Health 0 / 5") == 2
    await gm.tap("Undo")
    assert "Undone: Applied all damage." in gm.text and "Health 0 / 5" not in gm.text
    await gm.tap("Apply all 2", "Mark out", "Next", "Enemies attack")
    gm.load_dice(2, 6)
    await gm.tap("Roll", "Riposte")
    await gm.roll(4)
    await gm.tap("Apply")
    assert "Reaction spent" in gm.text and "Ash hits Goblin 2 for 3 (Health 5 → 2)" in gm.text

    await gm.tap("Skip: Rat hits Ash", "Next")
    await gm.reload()
    await gm.tap("Answer")
    await gm.roll(1)
    assert "Goblin 3 is down" in gm.stage
    await gm.tap("This fight", "Add combatants", "Goblin", "Add")
    await gm.tap("Your game", "Change game", "Foglands")
    await gm.tap("Your game", "Change game", "Pathways")
    assert "Round 2" in gm.text and "Goblin 4 joins the fight." in gm.text
    await gm.tap("This fight", "Reset", "Start a fight", "Bridge", "Start the fight")
    assert gm.text.count("Health 5 / 5") == 3


async def test_with_no_table_results_are_said_and_a_shared_attack_takes_a_tap(by_links):
    gm, ash, bree = by_links
    gm.load_dice(3)
    await gm.tap("Leadership roll", "Roll for the enemy")
    await gm.say_aloud("Success")
    await gm.tap("Next")
    for player in (ash, bree):
        await player.open("#foglands.attack")
        await player.roll(9, 2)
        await player.tap("Share result")
    await gm.paste(f"{ash.shared}\nnice!\n{bree.shared}")
    await gm.tap("Use in the fight")
    await gm.paste(f"{ash.shared}\nnice!\n{bree.shared}")
    assert not gm.offers("Use in the fight")
    await gm.tap("Close")
    assert gm.text.count("Against whom?") == 2
    for name in ("Ash", "Bree"):
        await gm.tap("Wolf 1", within=f"{name} attacks with 11")
    await gm.tap("Apply all 2", "Cole Fast", "Damage", "3", "Apply", "Ash Fast", "Damage", "4")
    await gm.tap("Apply")
    assert "Stamina 2 / 6" in gm.text and "Damage taken 3" in gm.text
    await gm.tap("This fight", "End the fight", "End the fight", "Full rest")
    assert gm.text.count("Stamina 6 / 6") == 2
    await gm.reload()
    await gm.go("Prepare")
    await gm.tap("Past fights")
    assert gm.offers("Start Den") and gm.offers("Den 1 round")


async def test_a_number_that_no_sheet_has_is_asked_for_once_and_can_be_corrected(gm):
    await gm.tap("Ash: Sword", "Rat")
    await gm.type("Defense", "x")
    await gm.tap("Roll")
    assert "must be a whole number" in gm.text
    await gm.type("Defense", 19)
    await gm.roll(4)
    await gm.tap("Rat Defense 19", "Set name and numbers")
    await gm.type("Defense", 9)
    await gm.tap("Set", "Bree: Sword", "Rat")
    await gm.roll(4)
    assert "Bree hits Rat for 3" in gm.text


async def test_the_joint_attack_takes_the_defense_of_a_player_who_is_only_a_name(gm):
    await add_player(gm, "Cole")
    await gm.tap("Next", "Enemies attack", "Roll")
    assert "Cole has none yet" in gm.text
    await gm.type("Cole’s Defense", 6)
    await gm.roll(4, 4, 4, 2)
    await gm.tap("Apply all 3", "Next", "Next")
    before = gm.inputs
    gm.load_dice(4, 4, 4, 2)
    await gm.tap("Enemies attack", "Roll", "Apply all 3")
    assert gm.inputs - before <= 4 and "Cole Defense 6 Damage taken 4" in gm.text


async def test_a_bare_creatures_attack_keeps_its_dl(by_links):
    gm, *_ = by_links
    await gm.tap("Enemies first", "Next", "Shade: Attack", "Ash")
    await gm.type("DL", 7)
    await gm.tap("Attack", "Shade: Attack")
    assert gm.field("DL").attributes["value"] == "7"


async def test_a_spell_has_no_victim_until_one_is_ticked(gm):
    await gm.tap("Ash: Spell")
    assert not is_ticked(gm, "Goblin 1")


async def test_an_attack_is_not_aimed_at_the_dying_unless_the_gm_says_so(gm):
    await gm.tap("Goblin 1 Defense", "Damage", "5", "Apply", "Ash: Sword")
    assert is_ticked(gm, "Goblin 2")


async def test_the_tray_has_the_roll_that_is_being_settled_whoever_made_it(by_links):
    gm, ash, _ = by_links
    gm.load_dice(3)
    await gm.tap("Leadership roll", "Roll for the enemy")
    assert gm.hooks("total") == ["3"]
    await gm.say_aloud("Success")
    await gm.tap("Next")
    assert not gm.hooks("total")
    await ash.open("#foglands.attack")
    await ash.roll(9, 2)
    await ash.tap("Share result")
    await gm.paste(ash.shared)
    await gm.tap("Use in the fight")
    await gm.tap("Wolf 1", within="Ash attacks with 11")
    await gm.tap("Apply")
    assert gm.hooks("total") == ["11"] and "against Wolf 1, DL 8" in gm.text


async def test_the_aftermath_shows_wounded_parts_and_leads_to_each_sheet(by_links):
    gm, *_ = by_links
    await gm.tap("Ash Fast", "Damage", "8", "Torso")
    await gm.tap("This fight", "End the fight", "End the fight")
    await gm.tap("Ash Stamina 0 / 6 Torso 2 / 4")
    assert gm.offers("Heal")


async def test_a_fight_keeps_the_numbers_of_a_deleted_sheet(gm):
    await gm.open("#sheets")
    await gm.tap("Goblin", "Send, copy or delete", "Delete")
    await gm.go("Table")
    assert gm.text.count("Defense 8 Health 5 / 5") == 3
    await gm.tap("Next", "Enemies attack", "Roll")
    assert not gm.app.dialog


async def test_an_encounter_left_blank_is_used_again_and_can_be_filled_in_play(visitor):
    await visitor.open("#fight/all")
    await visitor.tap("New encounter")
    await visitor.back()
    await visitor.tap("New encounter")
    assert len(visitor.app.store.keys(FIGHTS)) == 1
    await visitor.tap("Start", "Start the fight")
    for side, name in (("players", "Ash"), ("enemies", "Rat")):
        await visitor.tap(f"Add {side}")
        await visitor.type("Name", name)
        await visitor.tap("Add")
    assert "Players Ash" in visitor.text
    assert visitor.offers("Add enemies") and not visitor.offers("Add players")


async def test_a_critical_hit_is_left_for_its_bonus_when_all_are_applied(gm):
    await gm.tap("Next", "Enemies attack")
    await gm.roll(6, 4, 4, 2)
    await gm.tap("Apply all 2")
    assert "Goblin 1 hits Ash for 2 Critical Success. Add any bonus" in gm.text


async def test_several_critical_hits_take_one_more_tap_between_them(gm):
    await gm.tap("Next", "Enemies attack")
    await gm.roll(4, 6, 6, 2)
    await gm.tap("Apply")
    assert gm.text.count("Add any bonus") == 2
    await gm.tap("Apply all 2")
    assert not gm.offers("Apply")


async def test_an_attack_from_no_sheet_is_given_to_whoever_made_it(gm, new_visitor):
    player = await new_visitor()
    await player.open("#pathways.attack?base=5")
    await player.roll(4)
    await player.tap("Share result")
    await gm.paste(player.shared)
    await gm.tap("Judge it")
    await gm.tap("Bree", within="Use in the fight as")
    assert "Bree attacks with 9" in gm.text
    await gm.tap("Goblin 2 Defense 8", within="Bree attacks with 9")
    assert "Bree hits Goblin 2" in gm.text and gm.offers("Damage")
    await gm.paste(player.shared)
    assert not gm.offers("Use in the fight") and len(gm.app.store.keys(LOG)) == 1


async def test_health_and_damage_taken_are_set_at_once_and_undone_at_once(gm):
    await gm.tap("Rat", "Set name and numbers")
    await gm.type("Name", "King Rat")
    await gm.type("Health", "abc")
    await gm.tap("Set")
    assert gm.app.notices.toast.text.startswith("Health: ")
    await gm.type("Health", 12)
    await gm.type("Damage taken", 3)
    await gm.tap("Set")
    assert "King Rat" in gm.text and "Health 12" in gm.text and "Damage taken 3" in gm.text
    await gm.tap("Undo")
    assert not gm.offers("King Rat") and "Health 12 Damage" not in gm.text


async def test_a_hit_is_moved_to_the_foe_that_it_was_meant_for(gm):
    await gm.tap("Ash: Sword", "Goblin 1")
    await gm.roll(4)
    await gm.tap("Apply")
    await gm.details()
    await gm.tap("It was meant for another", "Goblin 2", "Apply")
    assert "Health 5 / 5" in name_of(gm.control("Goblin 1 Defense"))
    assert "Health 2 / 5" in name_of(gm.control("Goblin 2 Defense"))


async def test_setting_the_round_leaves_nobody_ticked(gm):
    await gm.tap("Ash has acted", "This fight", "Set the round")
    await gm.type("Round", 4)
    await gm.tap("Players’ turn")
    assert "Round 4" in gm.text and not is_ticked(gm, "Ash has acted")


async def test_a_spoken_miss_with_a_bow_offers_no_riposte(visitor):
    await become_gm(visitor, "pathways")
    await visitor.open("#fight")
    await visitor.tap("Start a fight", "Try an example", "Enemies first", "Archer 1: Bow")
    await visitor.enter_rolls_as("Said aloud")
    await visitor.tap("Miss")
    assert "Riposte" not in visitor.text
    await visitor.tap("Raider 1: Hatchet", "Miss")
    assert visitor.offers("Riposte")


async def test_a_long_list_of_prompts_is_counted_and_hides_no_death(gm):
    await gm.tap("Next", "Enemies attack")
    await gm.roll(1, 1, 6, 6)
    assert "Waiting: 2 hits and 2 Reactions" in gm.text
    await gm.tap("Goblin 3 Defense", "Damage", "5", "Apply")
    assert "Goblin 3 is at Death’s Door" in gm.stage


async def test_a_long_name_keeps_its_number(gm):
    await add_player(gm, "The Dread Knight of the Western Marches 12")
    stem, number = list(gm.part("short-name", "Dread").children.values())
    assert (text_of(stem)[-7:], text_of(number)) == ("Marches", " 12")


async def enter_as(gm, way):
    await gm.tap("Your game")
    await gm.enter_rolls_as(way)
    await gm.tap("Close")


async def test_a_total_said_aloud_that_only_two_ones_can_give_is_a_fumble(by_links):
    gm, *_ = by_links
    await gm.tap("Players first", "Next")
    await enter_as(gm, "Said aloud")
    await gm.tap("Ash: Bow", "Wolf 1", "Type the total")  # the bow adds 2
    await gm.type("Total", 3)
    await gm.type("Lower die", 1)
    await gm.tap("Show the result")
    assert gm.offers("Counterattack")


async def test_the_log_has_the_damage_that_was_said_with_a_total(gm):
    await enter_as(gm, "Said aloud")
    await gm.tap("Ash: Sword", "Goblin 1")
    await gm.type("Damage", 4)
    await gm.tap("Type the total")
    await gm.type("Total", 9)
    labels = [name_of(n) for n in walk(gm._scope()) if n.tag == "label"]
    await gm.type(next(each for each in labels if each != "Total"), 4)
    await gm.tap("Show the result", "Apply")
    assert "Health 1 / 5" in gm.text
    await gm.go("Log")
    assert "Damage: 4" in gm.text


async def test_real_dice_say_whose_die_is_whose_for_a_foe_that_is_only_a_name(gm):
    await enter_as(gm, "Real dice")
    await gm.tap("Next", "Enemies attack", "Roll")
    labels = [name_of(n) for n in walk(gm._scope()) if n.tag == "label"]
    assert labels == ["Goblin 1 d6", "Goblin 2 d6", "Goblin 3 d6", "Rat d6"]


async def test_stamina_is_given_back_only_to_those_who_lack_some(by_links):
    gm, *_ = by_links
    await gm.tap("Bree Fast", "Damage", "1", "Apply")
    await gm.tap("This fight", "End the fight", "End the fight", "Give back some", "3", "Apply")
    assert "Bree heals" in gm.text and "Ash heals" not in gm.text
