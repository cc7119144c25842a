"""A small fight and a large one, prepared from a spreadsheet, on a phone and on a laptop."""

from playwright.sync_api import expect

from tests.browser.looking import SMALL_PHONE, Inspector
from tests.browser.test_table import seat, start_table

BESTIARY = (
    b"Name;Health;Defense;Attack;Base Accuracy;Damage;Notes;Loot\n"
    b"Goblin;5;7;Knife;3;2;;\nOgre;20;9;Club;4;1d6 and prone;Fears fire;gold\n"
)


def test_a_fight_of_4_and_of_20(new_phone):
    look = Inspector("fight")

    def both_sizes(screen):
        for name, width, height in (("laptop", 1280, 800), ("phone", 360, 740)):
            gm.page.set_viewport_size({"width": width, "height": height})
            look(gm, f"{screen}-{name}")

    def add(name, count):
        gm.tap_starting("Add combatants", name)
        gm.type("How many", count)
        gm.tap("Add")

    gm = new_phone(SMALL_PHONE).open("#sheets/pathways")
    ash = seat(gm, new_phone(SMALL_PHONE), start_table(gm, "pathways"), "Ash", "pathways")
    gm.open("#sheets").choose_file(BESTIARY)
    gm.sees("It adds 2 creatures")
    look(gm, "import")
    gm.tap("Import")
    expect(gm.page.locator("[data-sheet]")).to_have_count(3)
    look(gm, "sheets")
    gm.open("#fight/all").tap("New encounter")
    add("Goblin", 2)
    add("Ogre", 1)
    gm.tap("Start", "Start the fight", "Players first")
    both_sizes("4")
    gm.tap_starting("Ash: Short sword")
    look(gm, "attack")
    gm.close()
    gm.tap("This fight")
    add("Goblin", 15)
    gm.tap("This fight", "Add combatants")
    gm.type("Or just a name", "Assassin")
    gm.type("Health", 9)
    gm.tap("Hidden from the players", role="switch")
    look(gm, "one-line")
    gm.tap("Add", "Damage, heal, condition", "Goblin 1", "Goblin 2", "Ash")
    gm.type("Amount", 2)
    gm.type("And a condition", "Burning")
    gm.type("Bonus", -1)
    look(gm, "act")
    gm.tap("Apply")
    ash.sees("Burning (−1)")  # or else the dialog might grow under the tap
    ash.load_dice(5, 3)
    ash.tap_starting("Ogre", "Short sword")
    gm.sees("Ash hits Ogre for 5")
    both_sizes("20")
    look(ash, "player")
    ash.tap("More", "Something else…")
    look(ash, "player-act")
    gm.tap("Ask for a roll")
    look(gm, "ask")
    gm.close()
    gm.tap_starting("Ogre Defense")
    gm.sees("Fears fire")
    look(gm, "foe")
    look(gm.another_tab().open("#tv"), "television")
    gm.reload()
    gm.sees("Ash hits Ogre for 5")
    assert "Assassin" not in str(ash.stored("tables"))
    assert not look.faults, "\n".join(look.faults)
