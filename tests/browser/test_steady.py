"""The screen holds still. These tests tap positions, since a name would follow a moving button."""

from pathlib import Path

from playwright.sync_api import expect

from rules.catalog import KINDS
from tests.browser.tour import BACKUP, LINKS
from tests.state.making import CALL_ID, call, step
from ui.state.formats.links import call_link

HAMMERING = (Path(__file__).parent / "hammering.js").read_text("utf-8")
MIRA = "sheet/QyX5wMSX"
# An address, and what to tap there first: the start of a name, or a class.
SCENES = [
    *[(kind,) for kind in KINDS],
    ("foglands.skill?die=8", "Roll"),
    ("foglands.skill?die=8&dl=Guard:9,Ogre:12", "Roll"),
    ("foglands.skill?die=8&dl=9", "Roll", ".verdict"),
    ("foglands.skill?die=8&dl=9", "Real dice"),
    ("pathways.attack?defense=8", "More options"),
    ("odds/foglands.skill?die=12&dl=9",),
    *[(f"sheets/{game}",) for game in ("foglands", "pathways")],
    *[(MIRA, *opener) for opener in ((), ("Damage",), ("Heal",), ("Send, copy",))],
    (f"{MIRA}/edit",),
    ("log",),
    ("log", ".logged"),
    ("log", ".brand"),
    ("table/foglands",),
    ("settings",),
    *[(f"board/{CALL_ID}", *opener) for opener in ((), (".cell.step",), (".cell.empty",))],
    ("calls",),
    ("calls/sent",),
    *[(link,) for link in LINKS[1:]],
]


def hammer_all(player, scenes):
    done, faults = [], []
    for fragment, *openers in scenes:
        scene = {"fragment": fragment, "openers": openers, "done": done}
        found = player.page.evaluate(HAMMERING, scene)
        assert found["controls"], fragment
        done += found["tapped"]
        faults += [f"{fragment[:30]} {openers}: {fault}" for fault in found["faults"]]
    assert len(done) > 2 * len(scenes)
    assert not faults, "\n".join(faults)


def test_ten_taps_on_one_spot_reach_one_control_in_a_fight(player):
    player.start_example_fight("foglands", "Players first")
    player.press(player.control_starting("Next"))
    openers = ([".move"], ["Enemies attack"], ["Answer"], ["This fight"], [], [".standing"])
    hammer_all(player, [("fight", *each) for each in openers])


def test_ten_taps_on_one_spot_reach_one_control_on_every_screen(player):
    player.open("#settings").choose_file(BACKUP)
    player.tap("Import")
    player.sees("Imported")
    hammer_all(player, SCENES)


def test_every_quick_tap_on_a_stepper_or_the_pad_counts(player):
    player.open("#foglands.skill?die=8").roll(9, 5)
    player.hammer(player.control("Increase DL"), 10)
    expect(player.field("DL")).to_have_value("10")
    expect(player.control("d8", "Skill die")).to_have_attribute("aria-pressed", "true")
    player.open("#dice?notation=d6").hammer(player.control("Add d6"), 13)
    expect(player.page.locator("#roll-notation")).to_have_value("14d6")


def test_a_double_tap_makes_or_destroys_one_thing(player):
    player.open("#foglands.skill?die=8&dl=9&fog=4").hammer(player.control("Roll"), 2)
    assert (len(player.dice()), len(player.stored("log"))) == (3, 1)

    player.tap("Real dice")
    player.tap("4", within="Tap Base d12")
    player.type("d8", "7")
    player.hammer(player.control("Show the result"), 2)
    assert (player.dice(), len(player.stored("log"))) == ([(12, 4), (8, 7)], 2)

    player.try_example("foglands")
    player.tap("Edit", role="link")
    player.tap("Skills and attacks")
    removers = player.page.get_by_role("button", name="Remove")
    before = removers.count()
    player.hammer(removers.first, 10)
    expect(removers).to_have_count(before - 1)

    player.open("#" + call_link(call(step(dl=9), step(dl=5), players=["Oskar"]))).tap("Oskar")
    player.give_numbers().roll()
    player.hammer(player.control("Next roll"), 2)
    assert len(player.stored("log")) == 3

    player.open("#calls").type("DL", 9)
    player.hammer(player.control("Send the call"), 2)
    assert len(player.stored("calls")) == 1


def test_a_second_tap_does_not_land_in_a_field(player):
    player.open("#foglands.skill?die=8&dl=9")
    field = player.field("Attribute")
    spot = field.bounding_box()
    player.tap("Real dice")
    player.page.locator("dialog .sheet").evaluate("sheet => sheet.style.maxHeight = '60px'")
    player.hammer(field, 2)  # the first closes the dialog that lies over it
    expect(player.page.get_by_role("dialog")).to_have_count(0)
    assert field.bounding_box() == spot
    expect(field).not_to_be_focused()
    player.hammer(field, 2)
    expect(field).to_be_focused()


def test_a_part_of_a_defense_stays_while_it_is_erased(player):
    player.open("#pathways.attack?dodge=5&shield=2")
    shield = player.field("Defender’s Shield")
    shield.press("End")
    spot = shield.bounding_box()
    shield.press("Backspace")
    expect(shield).to_be_focused()
    assert shield.bounding_box() == spot
