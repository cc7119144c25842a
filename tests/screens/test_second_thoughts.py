"""A correction reaches all that followed from a roll, and leaves everything else as it is."""

import pytest

from tests.screens.making import fighter, goblin, new_sheet, ranger, value, wolf
from tests.screens.visitor import name_of
from ui.state.fights.reading import FightReader, fight_under_way
from ui.state.fights.rounds import go_to_phase
from ui.state.fights.story import experience
from ui.state.projection.nights import nights_of, recap_text
from ui.state.storage.collections import LOG, TABLES

HEAD = "health_1"


async def open_roll(gm, place):
    """The latest is 0."""
    await gm.open("#log")
    await gm.press([c for c in gm.controls() if "logged" in c.attributes.get("class", "")][place])


async def overrule(gm, place, outcome):
    await open_roll(gm, place)
    if not gm.offers("As rolled"):
        await gm.tap("Overrule")
    await gm.tap(outcome, within="Outcome")
    await gm.tap("Close")
    await gm.open("#table")


def recap(gm):
    store = gm.app.store
    (table,) = store.all(TABLES)
    return recap_text(
        store, table, list(next(nights_of(store, table["invitation"]["game"], table)))
    )


async def apply(gm, place):
    await gm.press([each for each in gm.controls() if name_of(each) == "Apply"][place])


async def wear(visitor, armour):
    await visitor.tap("Edit")
    await visitor.type("Armour’s reduction", armour)
    await visitor.tap("Done")


async def bitten(night, wolves):
    """Ash has failed to dodge each wolf's bite of 4, and none is applied yet."""
    gm = await night.host("foglands", wolf, ("Wolf", wolves))
    ash = await night.seat("Ash", ranger)
    await night.fight("Enemies")
    await gm.tap("Next", "Enemies attack", "Call for defenses")
    for _ in range(wolves):
        ash.load_dice(2, 2)
        await ash.tap("Roll for the GM")
    return gm, ash


async def answered_with_fog(night):
    """Ash's dice are 9 and 2, and the FOG die's face is 5."""
    gm = await night.host("foglands", wolf)
    ash = await night.seat("Ash", ranger)
    await gm.call_for("Skirmisher", "Agility")
    await gm.type("DL", 8)
    await gm.tap("Send the call")
    ash.load_dice(9, 2, 5)
    await ash.tap("d8", "Roll for the GM")
    return gm, ash


async def wounded(night, damage, goblins=1):
    """Each goblin has then hit Ash for 2."""
    gm = await night.host("pathways", goblin, ("Goblin", goblins))
    ash = await night.seat("Ash", fighter)
    await night.fight("Enemies")
    await gm.tap("Ash Defense", "Damage", str(damage), "Apply", "Enemies attack")
    await gm.roll(*[5] * goblins)
    await gm.tap("Apply all" if goblins > 1 else "Apply")
    return gm, ash


async def test_a_hit_that_is_undone_and_applied_later_lands_when_it_is_applied(night):
    gm, ash = await bitten(night, 2)
    await apply(gm, 0)
    await gm.tap("Undo")
    await apply(gm, 1)
    await gm.tap("Head")
    for each in (gm, ash):
        assert [value(each, k) for k in ("stamina", HEAD, "damage_taken")] == [
            "0",
            "2",
            "",
        ]
    await overrule(gm, 1, "Success")
    assert [value(ash, key) for key in ("stamina", HEAD)] == ["2", ""]


async def test_the_first_digit_of_a_corrected_target_does_nothing(night, monkeypatch):
    gm, ash = await bitten(night, 1)
    await gm.tap("Apply")
    await open_roll(gm, 0)
    with monkeypatch.context() as brisk:
        brisk.setattr("ui.keystrokes._PAUSE_SECONDS", 30)  # each key takes a few seconds here
        await gm.type("DL 1", "10", by_key=True, leave=False)
    await gm.tap("Close")
    assert "10" in gm.app.store.all(LOG)[0]["roll"]["fields"]["dl"]
    assert value(gm, "stamina") == value(ash, "stamina") == "2"


async def test_a_hit_that_is_overruled_and_restored_after_the_fight_is_dealt_again(night):
    gm, ash = await bitten(night, 1)
    await gm.tap("Apply", "This fight", "End the fight", "End the fight")
    await overrule(gm, 0, "Success")
    assert value(ash, "stamina") == ""
    await overrule(gm, 0, "As rolled")
    assert value(gm, "stamina") == value(ash, "stamina") == "2"


async def test_an_overruled_hit_no_longer_calls_for_a_death_roll(night):
    gm, ash = await wounded(night, 12)
    assert ash.offers("Roll for the GM")
    await overrule(gm, 0, "Prevented")
    assert not ash.offers("Roll for the GM")
    await overrule(gm, 0, "As rolled")
    await gm.tap("Apply")
    ash.load_dice(4)
    await ash.tap("Roll for the GM")
    assert not ash.offers("Roll for the GM") and value(ash, "death_rolls") == "1"


@pytest.mark.parametrize(("goblins", "health"), [(1, "2"), (2, "0")])
async def test_a_death_goes_with_the_hit_that_led_to_it(night, goblins, health):
    """At the end of the Round or, with two goblins, from a hit that would only have felled."""
    gm, ash = await wounded(night, 10, goblins)
    await gm.tap(*["Next", "Next"] * (goblins == 1))
    ash.load_dice(1)
    await ash.tap("Roll for the GM")
    assert value(gm, "dead") == "1"
    await overrule(gm, goblins, "Prevented")
    for each in (gm, ash):
        assert [value(each, key) for key in ("health", "dead", "death_rolls")] == [health, "", ""]


async def test_a_second_death_roll_is_owed_again_once_the_first_is_overruled(night):
    gm, ash = await wounded(night, 12, 2)
    ash.load_dice(1)
    await ash.tap("Roll for the GM")
    assert not ash.offers("Roll for the GM")
    await overrule(gm, 0, "Success")
    assert ash.offers("Roll for the GM")


@pytest.fixture
async def overkill(night):
    """Ash and Bree have each hit a wolf for all its Health, and Ash's hit has felled it."""
    gm = await night.host("foglands", wolf, ("Wolf", 2))
    players = [await night.seat(name, ranger) for name in ("Ash", "Bree")]
    await night.fight("Players")
    await gm.tap("Next")
    for each in players:
        each.load_dice(9, 6)
        await each.tap("Wolf 1", "Bow")
    await apply(gm, 0)
    assert not gm.offers("Apply")
    return gm, players[0]


async def test_a_hit_waits_again_once_the_killing_blow_before_it_is_overruled(overkill):
    gm, ash = overkill
    await overrule(gm, 1, "Miss")
    assert "Wolf 1 is down" not in ash.text
    await gm.tap("Apply")
    assert "Wolf 1 is down" in ash.text


async def test_a_dropped_hit_that_was_ruled_a_miss_does_not_wait_again(overkill):
    gm, _ = overkill
    await overrule(gm, 0, "Miss")
    await overrule(gm, 1, "Miss")
    assert not gm.offers("Apply")


async def test_emptying_a_target_on_the_way_to_another_takes_nothing_back(night):
    gm, ash = await bitten(night, 1)
    await gm.tap("Apply")
    await open_roll(gm, 0)
    for text in ("", 10):
        await gm.type("DL 1", text)
        assert value(ash, "stamina") == "2"


async def test_another_answer_is_judged_by_the_corrected_target(night):
    gm, ash = await bitten(night, 1)
    await gm.tap("Undo")
    await gm.press(gm.controls()[-1])
    ash.load_dice(1, 1)
    await ash.tap("Roll for the GM")
    await open_roll(gm, 0)
    await gm.type("DL 1", 1)
    await open_roll(gm, 1)
    await gm.tap("Use it after all")
    await gm.open("#table")
    assert not gm.offers("Apply")


async def answer_with(player, *faces):
    for face in faces:
        player.load_dice(face)
        await player.tap("Roll for the GM")


async def test_a_second_death_roll_needs_less_once_it_turns_out_to_be_the_first(night):
    gm, ash = await wounded(night, 12, 2)
    await answer_with(ash, 5, 2)
    assert value(ash, "dead") == "1"
    await overrule(gm, 3, "Prevented")
    assert [value(ash, key) for key in ("dead", "death_rolls")] == ["", "1"]


@pytest.mark.parametrize(("face", "since", "health"), [(1, ["2"], "0"), (5, ["Heal", "3"], "5")])
async def test_a_death_roll_goes_by_how_they_were_when_it_was_asked_for(night, face, since, health):
    gm, ash = await wounded(night, 10)
    await gm.tap("Next", "Next")
    if face > 1:
        await answer_with(ash, face)
    await gm.tap("Damage, heal, condition", "Ash", *since, "Apply")
    if face == 1:
        await answer_with(ash, face)
    await overrule(gm, 1, "Prevented")
    assert [value(ash, key) for key in ("health", "dead", "death_rolls")] == [health, "", ""]
    assert not ash.offers("Roll for the GM")


async def test_a_creatures_death_rolls_stay_counted_when_another_answer_is_taken(night):
    gm = await night.host("pathways", goblin, ("Goblin", 1))
    await night.seat("Ash", fighter)
    await night.fight("Enemies")
    await gm.tap("Goblin Defense", "Damage", "5", "Apply")
    for after in ("Next", "Next", "Undo"):
        await gm.tap("Next")
        gm.load_dice(5)
        await gm.tap("Roll here", after)
    gm.load_dice(6)
    await gm.tap("Roll here")
    await open_roll(gm, 1)
    await gm.tap("Use it after all", "Close")
    await gm.open("#table")
    assert "Death Prevention rolls 3" in gm.text


async def test_a_reaction_that_was_used_is_not_offered_again_by_a_ruling(night):
    gm = await night.host("foglands", wolf, ("Wolf", 1))
    ash = await night.seat("Ash", ranger)
    await night.fight("Players")
    await gm.tap("Next")
    ash.load_dice(1, 1)
    await ash.tap("Wolf", "Bow")
    await gm.tap("Counterattack", "Attack")
    await overrule(gm, 0, "Hit")
    assert gm.offers("Apply") and not gm.offers("Counterattack")


async def test_a_returned_cost_does_not_bring_back_gear_that_was_spent_since(night):
    gm, ash = await answered_with_fog(night)
    await gm.tap("Give")
    await gm.type("Thing", "Silver")
    await gm.type("How many", 10)
    await gm.tap("Give")
    await ash.go("Sheets")
    await ash.tap("Change Gear")
    await ash.type("How many", 2)
    await ash.tap("Done")
    await gm.tap("9 2 5", "Remove")
    assert "Silver × 2" in ash.text and value(gm, "fog_points") == value(ash, "fog_points") == ""


@pytest.mark.parametrize(("armour_then", "armour_now", "head"), [(2, 0, "2"), (1, 4, "1")])
async def test_a_returned_cost_leaves_a_wound_alone_though_the_armour_has_changed(
    visitor, armour_then, armour_now, head
):
    await ranger(visitor, "Ash")
    await wear(visitor, armour_then)
    await visitor.tap("Skirmisher d8", "Agility")
    await visitor.tap("d8", within="FOG boost")
    await visitor.roll(9, 2, 5)
    await visitor.tap("Damage")
    await visitor.type("Amount", 10)
    await visitor.tap("Head")
    await wear(visitor, armour_now)
    await open_roll(visitor, 0)
    await visitor.tap("Delete")
    assert [value(visitor, key) for key in ("fog_points", HEAD)] == ["", head]


async def test_an_earlier_version_does_not_bring_back_a_secret_condition(night):
    async def tired_ranger(visitor, name):
        await ranger(visitor, name)
        await visitor.tap("Decrease Stamina")

    gm = await night.host("foglands", wolf)
    await ranger(gm, "Ash")
    await gm.open("#table")
    await gm.tap("Ash Stamina", "Condition")
    await gm.type("Condition", "Cursed")
    await gm.tap("Keep it from the players", "Apply")
    await night.seat("Ash", tired_ranger)
    await gm.tap("Take theirs", "Ash Stamina", "Cursed")
    await gm.tap("Its sheet", "Earlier versions", "Bring it back")
    assert value(gm, "stamina") == "" and "Cursed" not in gm.text


@pytest.mark.parametrize("rolls_again", [True, False])
async def test_an_older_backup_does_not_turn_back_a_tables_play(night, rolls_again):
    gm, ash = await answered_with_fog(night)
    await gm.open("#settings")
    await gm.tap("Back up")
    await gm.open("#table")
    await gm.tap("9 2 5", "Remove")
    ash.load_dice(3, 2, 7)
    await ash.tap(*["d8", "Roll for the GM"] * rolls_again)
    await gm.open("#settings")
    await gm.choose_file(gm.device.downloads[-1])
    assert "Your table has played on since." in gm.text and not gm.offers("Replace")


@pytest.mark.parametrize(
    ("armour_then", "blow", "armour_now", "left"),
    [(0, 5, 2, ["1", ""]), (0, 6, 4, ["0", ""]), (2, 9, 0, ["0", "3"])],
)
async def test_a_blow_that_is_worked_out_again_meets_the_armour_of_its_day(
    visitor, armour_then, blow, armour_now, left
):
    await ranger(visitor, "Ash")
    await wear(visitor, armour_then)
    for amount, button in ((4, "Apply"), (blow, "Head")):
        await visitor.tap("Damage")
        await visitor.type("Amount", amount)
        await visitor.tap(button)
    await wear(visitor, armour_now)
    await visitor.open("#settings")
    await visitor.tap("Undo: Ash: Stamina 6 → 2")
    assert [value(visitor, "stamina"), value(visitor, HEAD)] == left
    assert value(visitor, "armour") == str(armour_now)


async def test_a_cost_that_a_restored_sheet_never_bore_is_not_returned(visitor):
    async def roll(fog):
        await visitor.open(sheet)
        await visitor.tap("Skirmisher d8", "Agility")
        await visitor.tap("d8", within="FOG boost")
        await visitor.roll(9, 2, fog)
        await visitor.open("#settings")

    await ranger(visitor, "Ash")
    sheet = visitor.device.fragment()
    await roll(7)
    await visitor.tap("Back up")
    await roll(5)
    await visitor.choose_file(visitor.device.downloads[-1])
    await visitor.tap("Replace", "Import")
    await open_roll(visitor, 0)
    await visitor.tap("Delete")
    assert value(visitor, "fog_points") == "7"


async def test_a_death_roll_that_healing_spared_is_not_asked_for_at_the_next_fall(night):
    gm = await night.host("pathways", goblin)
    ash = await night.seat("Ash", fighter)
    for taps, is_asked in (
        ("12", False),
        ("1", True),
        ("Heal 5", False),
        ("5", False),
        ("1", True),
    ):
        await gm.tap("Damage, heal, condition", *taps.split(), "Apply")
        assert ash.offers("Roll for the GM") == is_asked
    assert "more after this" not in ash.text


async def test_editing_a_call_keeps_the_number_that_its_creature_had(night):
    gm = await night.host("foglands", wolf)
    ash = await night.seat("Ash", ranger)
    await gm.call_for("Skirmisher", "Agility", "Tick targets", "Wolf", "Send the call")
    ash.load_dice(9, 2)
    await ash.tap("Roll for the GM")
    await gm.open("#sheets")
    await gm.tap("Paste cells")
    await gm.type("Cells, with their header row", "Name\tDL\tAttack DL\nWolf\t14\t15")
    await gm.tap("Import")
    await gm.open("#table")
    await gm.tap("This call", "Edit the call", "Save")
    assert "Success" in ash.stage


async def test_a_blow_outside_a_fight_is_not_undone_from_under_its_death_roll(night):
    gm = await night.host("pathways", goblin)
    ash = await night.seat("Ash", fighter)
    for damage in ("12", "1"):
        await gm.tap("Damage, heal, condition", damage, "Apply")
    await answer_with(ash, 1)
    await gm.open("#settings")
    await gm.tap("Undo: Ash: Health 12 → 0")
    assert "First delete that in the Log." in gm.text and value(ash, "health") == "0"
    await open_roll(gm, 0)
    await gm.tap("Delete")
    await gm.open("#settings")
    await gm.tap("Undo: Ash: Health 12 → 0")
    assert [value(ash, key) for key in ("health", "dead")] == ["11", ""]


async def test_a_death_roll_that_was_called_off_on_its_way_kills_nobody(night):
    gm = await night.host("pathways", goblin)
    ash = await night.seat("Ash", fighter)
    for damage in ("12", "1"):
        await gm.tap("Damage, heal, condition", damage, "Apply")
    ash.device.online = False
    await answer_with(ash, 1)
    await gm.tap("Undo")
    ash.device.online = True
    night.relay.now += 60_000
    await ash.go("Table")
    assert value(gm, "dead") == value(ash, "dead") == ""


async def test_going_back_a_phase_asks_for_no_second_death_roll_in_one_round(night):
    gm, ash = await wounded(night, 10)
    await gm.tap("Next", "Next")
    await answer_with(ash, 5)
    fight = fight_under_way(gm.app.store, "pathways")
    gm.app.do(go_to_phase(fight["id"], 1, 1, fight["first"]))
    await gm.open("#table")
    await gm.tap("Next")
    assert "Round 2" in ash.text and not ash.offers("Roll for the GM")


async def test_a_ruling_is_refused_where_its_damage_can_no_longer_follow(night):
    gm, ash = await bitten(night, 1)
    await gm.tap("Apply", "Ash Fast", "Remove from the fight")
    for words in ("Ash has left the fight.", "Another fight has begun since"):
        await open_roll(gm, 0)
        await gm.tap("Overrule")
        await gm.tap("Success", within="Outcome")
        assert words in gm.text and value(ash, "stamina") == "2"
        await gm.open("#table")
        await gm.tap("This fight", "End the fight", "End the fight")
        await night.fight("Players")


async def test_a_fallen_creature_stays_down_when_its_kind_is_made_tougher(overkill):
    gm, _ = overkill
    await gm.tap("Wolf 2 DL", "Its sheet", "Edit")
    await gm.type("Full Health", 6)
    await gm.open("#table")
    assert "Health 6 / 6" in gm.text and "Health 2 / 6" not in gm.text


async def test_the_stage_says_who_has_not_fallen_after_all(night):
    gm, ash = await bitten(night, 3)
    await apply(gm, 0)
    await gm.tap("Head", "Head")
    assert "Ash has died" in gm.stage
    await overrule(gm, 2, "Success")
    assert "has died" not in gm.stage + ash.stage and "Ash has not fallen after all" in ash.stage


async def test_a_deleted_roll_is_not_brought_back_once_the_fight_has_undone_it(night):
    gm, _ = await bitten(night, 1)
    await open_roll(gm, 0)
    await gm.tap("Delete")
    await gm.open("#table")
    await gm.tap("Undo: your last")
    await gm.press(gm.controls()[-1])
    await gm.open("#settings")
    await gm.tap("Undo: Deleted the roll")
    assert "undone in the fight already" in gm.text and not gm.app.store.all(LOG)


async def test_a_fight_that_was_reset_is_not_brought_back_beside_another(night):
    gm, _ = await bitten(night, 1)
    await gm.tap("This fight", "Reset")
    await night.fight("Players")
    await gm.open("#settings")
    await gm.tap("Undo: Reset")
    assert "Another fight is under way." in gm.text


async def test_damage_that_the_gm_changed_waits_as_it_was_once_its_hit_is_restored(night):
    gm, _ = await wounded(night, 1)
    await gm.tap("Undo", "Change: ")
    await gm.type("Amount", 5)
    await gm.tap("Apply")
    await overrule(gm, 0, "Prevented")
    await overrule(gm, 0, "As rolled")
    await gm.tap("Apply")
    assert value(gm, "health") == "6"


async def test_damage_that_the_gm_lowered_is_restored_as_it_was_after_the_fight(night):
    gm, ash = await bitten(night, 1)
    await gm.tap("Change: ")
    await gm.type("Amount", 1)
    await gm.tap("Apply", "This fight", "End the fight", "End the fight")
    await overrule(gm, 0, "Success")
    await overrule(gm, 0, "As rolled")
    assert value(ash, "stamina") == "5"


async def test_a_restored_hit_still_skips_stamina(night):
    gm, ash = await bitten(night, 1)
    await gm.tap("Change: ", "Skips Stamina", "Torso")
    await overrule(gm, 0, "Success")
    await overrule(gm, 0, "As rolled")
    await gm.tap("Torso")
    assert (value(ash, "stamina"), value(ash, "health_2")) == ("", "0")


async def test_a_death_roll_cannot_be_deleted_from_under_the_next(night):
    gm, ash = await wounded(night, 12, 2)
    for face in (4, 2):  # which needs 3, as the second
        ash.load_dice(face)
        await ash.tap("Roll for the GM")
    await open_roll(gm, 1)
    await gm.tap("Delete")
    assert "Ash has rolled for their life since" in gm.text
    assert value(gm, "death_rolls") == "2"
    for _ in range(2):
        await open_roll(gm, 0)
        await gm.tap("Delete")
    assert [value(ash, key) for key in ("death_rolls", "dead")] == ["", ""]


@pytest.mark.parametrize("how", ["taken back", "restored and undone", "deleted after the end"])
async def test_fog_that_is_returned_earns_no_experience(night, how):
    gm = await night.host("foglands", wolf, ("Wolf", 1))
    ash = await night.seat("Ash", ranger)
    await night.fight("Enemies")
    await gm.tap("Next", "Enemies attack", "Call for defenses")
    ash.load_dice(9, 2, 5)
    await ash.tap("d8", "Roll for the GM")

    def earned():
        return experience(FightReader(gm.app.store, fight_under_way(gm.app.store, "foglands")))

    assert earned() == 5
    if how == "deleted after the end":
        await gm.tap("This fight", "End the fight", "End the fight")
        await open_roll(gm, 0)
        await gm.tap("Delete")
        await gm.open("#table")
        await gm.tap("Undo")
    else:
        await open_roll(ash, 0)
        await ash.tap("Take back its cost", *["Undo"] * (how != "taken back"), "Close")
        await ash.go("Table")
        await gm.tap(*["Undo: your", "Ash: Dodge"] * (how != "taken back"))
    assert (value(gm, "fog_points"), earned()) == ("", 0)


async def test_no_leadership_roll_counts_once_a_side_is_surprised(night):
    gm = await night.host("foglands", wolf, ("Wolf", 1))
    ash = await night.seat("Ash", ranger)
    await gm.tap("Start a fight", "Bridge", "Start the fight")
    await gm.tap("Leadership roll", "Roll for the enemy")
    ash.device.online = False
    await ash.tap("Roll for the GM", "Skirmisher", "Agility")
    await ash.tap("Roll")
    await gm.tap("Skip", "Players surprised")
    ash.device.online = True
    night.relay.now += 60_000
    await ash.open("#table")
    await open_roll(gm, 0)
    await gm.tap("Use it after all")
    assert "One side was surprised" in gm.text


async def test_a_death_is_told_after_its_roll_and_untold_when_that_is_deleted(night):
    gm, ash = await wounded(night, 12)
    ash.load_dice(1)
    await ash.tap("Roll for the GM")
    story = recap(gm)
    assert story.index("Death Prevention") < story.index("has died")
    await open_roll(ash, 0)
    await ash.tap("Delete")
    await ash.go("Table")
    assert "Ash has not fallen after all" in recap(gm)


async def test_the_next_fight_leaves_the_story_of_the_last_as_it_was(night):
    gm = await night.host("pathways", goblin, ("Goblin", 2))
    await night.seat("Ash", fighter)
    await night.fight("Enemies")
    await gm.tap("Enemies attack")
    await gm.roll(5, 2)
    await gm.tap("Apply", "This fight", "End the fight", "End the fight")
    before = recap(gm)
    await night.fight("Players")
    assert "Prevented" in before and recap(gm).startswith(f"{before}\n\nRound 1")


END = ("This fight", "End the fight", "End the fight")


@pytest.mark.parametrize("was_offline", [False, True])
async def test_undoing_a_removal_after_the_player_rejoined_gives_one_share(night, was_offline):
    gm = await night.host("foglands", wolf, ("Wolf", 2))
    ash, bree = [await night.seat(name, ranger) for name in ("Ash", "Bree")]
    await night.fight("Players")
    await gm.tap("Next")
    await bree.tap("d6")
    await bree.attack("Wolf 1", 9, 2, 6)
    ash.device.online = not was_offline
    await gm.tap("Ash Fast", "Remove from the fight")
    await ash.attack("Wolf 1", 9, 2)
    ash.device.online = True
    night.relay.now += 60_000
    await ash.open("#table")
    await gm.tap("Undo", "Ash leaves the fight")
    await gm.tap(*END, "Give each")
    assert (value(ash, "experience"), value(bree, "experience", "Bree")) == ("3", "3")


async def test_the_gm_is_told_of_a_surprised_characters_path_ability(night):
    async def seer(visitor, name):
        ability = ("Add ability", ("Ability", "Keen"), ("FOG die", ["d6"]))
        await new_sheet(visitor, "foglands", "character", name, *ability)

    gm = await night.host("foglands", wolf, ("Wolf", 1))
    ash = await night.seat("Ash", seer)
    await gm.tap("Start a fight", "Bridge", "Start the fight", "Players surprised", "Next", "Next")
    ash.load_dice(5)
    await ash.tap("Keen")
    assert "Ash used Keen, which a condition forbids" in gm.text
