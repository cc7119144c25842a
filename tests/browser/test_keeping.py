"""Sheets, the log and storage."""

import json
from pathlib import Path

from playwright.sync_api import expect

SAMPLES = Path(__file__).parents[1] / "samples"
ODD_NAME = "<img src=x onerror=alert(1)> 🎲 שלום"


def test_rolling_from_a_sheet_takes_three_taps_and_fog_can_be_undone(player):
    player.try_example("Foglands")
    player.type("DL", 9)
    player.taps = 0
    player.tap("Detection", "Toughness")
    assert (player.roll(9, 5), player.taps) == (["Great Success"], 3)
    player.sees("Mira (example): Detection with Toughness")
    player.tap("Pin", "Other…", "Stealth")
    player.tap("d12", within="FOG boost")
    player.roll(4, 12)
    assert player.dice() == [(12, 4), (12, 12)]
    player.sees("Fog Points: 12 of 20")
    player.tap("Undo")
    player.sees("Fog Points 0 of 20")
    player.load_dice(6, 6, 6, 2)
    player.tap(*4 * ["Example ability (d6)"])
    player.sees("has reached the Fog Limit")
    player.tap("Attack", within="Kind of roll")
    player.tap("Detection with Toughness")
    player.reload()
    player.sees("Fog Points 20 of 20")
    expect(player.page.locator(".ready")).to_have_text("Detection with Toughness")


def test_damage_is_one_tap_after_a_hit(player):
    player.try_example("Pathways")
    player.tap("Attack", within="Kind of roll")
    player.type("Defense", 8)
    assert player.roll(3, 4) == ["Success"]
    player.tap("Damage: 1d6+2")
    assert player.total() == 6
    expect(player.log().first).to_contain_text("Tam (example): Damage")


def test_a_bad_number_on_a_sheet_is_flagged_and_loses_nothing(player):
    player.new_sheet("Foglands", "character", ODD_NAME, {"Attributes": {"Heart": "+2"}})
    player.type("Heart", "7")
    player.is_alerted("from 0 to 6")
    player.reload()
    player.unfold("Attributes")
    expect(player.field("Heart")).to_have_value("2")
    expect(player.page.get_by_role("heading", level=1)).to_have_text(ODD_NAME)
    player.tap("Use this sheet")
    player.roll()
    expect(player.log()).to_contain_text([ODD_NAME])
    assert player.page.locator("img[src=x]").count() == 0


def test_the_log(player):
    player.open("#pathways.challenge?skill=3&rating=5").roll(4)
    player.open("#foglands.skill?die=8&attribute=3&dl=9").roll(9, 5)
    rows = player.log()
    player.tap("Actions for Skill roll")
    player.type("Note", "=over the chasm")
    player.tap("Overrule", "Failure but…")
    player.type("Reason", "Wet rope")
    player.tap("Save ruling")
    assert player.copy("Copy text") == (
        "Skill roll. Failure but… against 9 (GM’s ruling: Wet rope; rolled Great Success)."
        " 9 on the d12 + 3 = 12, which beats DL 9. The lower die, 5, makes it a Great Success."
        " =over the chasm."
    )
    player.tap("Delete")
    expect(rows).to_have_count(1)
    player.tap("Undo")
    expect(rows).to_have_count(2)
    player.reload()
    player.type("Search", "wet ROPE")
    expect(rows).to_have_count(1)
    assert b'"\'=over the chasm"' in player.download("Export CSV")
    player.load_dice(2, 2)
    player.tap("Actions for Skill roll", "Roll again")
    assert (player.outcomes(), player.total()) == (["Failure and…"], 5)


def test_two_tabs_see_each_other_and_overwrite_nothing(player):
    player.new_sheet("Foglands", "character", "Mira", {})
    other = player.another_tab().open(player.page.url)
    other.unfold("Attributes")
    player.type("Heart", 3)
    other.type("Agility", 4)
    expect(player.field("Agility")).to_have_value("4")
    expect(other.field("Heart")).to_have_value("3")
    other.new_sheet("Foglands", "character", "Oskar", {"Attributes": {"Heart": 1}})
    player.type("Strength", 2)
    rows = player.log()
    other.go("Roll")
    other.roll()
    expect(rows).to_have_count(1)
    sheets = [json.loads(text)["record"] for text in player.stored("sheets")]
    assert {sheet["name"]: sheet["values"] for sheet in sheets} == {
        "Mira": {"heart": "3", "agility": "4", "strength": "2"},
        "Oskar": {"heart": "1"},
    }


def test_a_full_store_says_so_still_rolls_and_harms_nothing(player):
    player.new_sheet("Foglands", "character", "Mira", {})
    before = player.stored("sheets")
    player.page.evaluate("""() => {
      window.put = IDBObjectStore.prototype.put;
      IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
    }""")
    player.type("Heart", 3)
    player.is_alerted("storage is full")
    player.tap("Use this sheet", "Heart")
    player.roll(5)
    assert (player.total(), player.stored("sheets")) == (8, before)
    backup = json.loads(player.download("Back up"))
    assert (backup["sheets"][0]["values"], len(backup["log"])) == ({"heart": "3"}, 1)
    player.page.evaluate("() => { IDBObjectStore.prototype.put = put; }")
    player.roll(6)
    expect(player.page.get_by_role("alert")).to_have_count(0)
    assert len(player.stored("log")) == 2 and '"heart":"3"' in player.stored("sheets")[0]


def test_released_browser_data_opens_beside_a_damaged_record(player):
    frozen = json.loads((SAMPLES / "browser-1.json").read_bytes())
    frozen["indexedDB"]["sheets"] |= {"cut": '{"format":1,"re', "odd": {"not": "text"}}
    player.page.evaluate(
        """({ indexedDB: tables, localStorage: preferences }) => new Promise((done) => {
          Object.assign(localStorage, preferences);
          indexedDB.open("dicecall").onsuccess = ({ target: { result } }) => {
            const writing = result.transaction(Object.keys(tables), "readwrite");
            for (const [name, rows] of Object.entries(tables))
              for (const key in rows) writing.objectStore(name).put(rows[key], key);
            writing.oncomplete = done;
          };
        })""",
        frozen,
    )
    player.page.goto("about:blank")
    assert player.open().roll(5) == ["Fail"]
    expect(player.log()).to_have_count(3)
    player.go("Sheets")
    player.sees("Tam (example)")
    player.is_alerted("2 saved records could not be read")
    assert len(player.stored("sheets")) == 6


def test_persistence_denied_is_told_once_with_a_backup_a_tap_away(new_player):
    player = new_player(script="navigator.storage.persist = async () => false").open()
    player.new_sheet("Foglands", "character", "Mira", {})
    player.sees("may erase")
    assert json.loads(player.download("Back up"))["sheets"][0]["name"] == "Mira"
    player.reload()
    player.go("Sheets")
    player.tap("New character")
    expect(player.page.get_by_text("may erase")).to_have_count(0)


def test_import_shows_its_plan_asks_before_replacing_and_makes_separate_copies(player):
    player.new_sheet("Foglands", "character", "Mira", {"Attributes": {"Heart": 1}})
    file = player.download("Export")
    player.type("Heart", 5)
    player.go("Sheets")
    for bad, cause in [(file[:-20], "cut off"), (b"[" * 99_999, "nested"), (b"{}", "not from")]:
        player.choose_file(bad)
        player.is_alerted(cause)
    for encoding in ("utf-16", "utf-8-sig"):
        player.choose_file(file.decode().replace("\n", "\r\n").encode(encoding))
        player.sees("1 sheet that this device has in another form: Mira")
        player.tap("Import as a copy")
        player.sees("Imported 1 record")
    player.press(player.page.get_by_role("link", name="Mira (copy)").first)
    player.tap("Delete")

    def hearts():
        return sorted(
            json.loads(text)["record"]["values"]["heart"] for text in player.stored("sheets")
        )

    assert hearts() == ["1", "5"]
    player.choose_file(file)
    player.sees("Import this file?")
    player.tap("Replace 1 of mine")
    player.sees("Imported 1 record")
    assert hearts() == ["1", "1"]


def test_an_import_that_cannot_be_written_whole_writes_nothing(player):
    player.go("Settings")
    player.page.evaluate("""() => {
      const put = IDBObjectStore.prototype.put;
      IDBObjectStore.prototype.put = function (...row) {
        if (this.name === "log") throw new DOMException("", "QuotaExceededError");
        return put.apply(this, row);
      };
    }""")
    player.choose_file((SAMPLES / "backup-1.json").read_bytes())
    player.sees("4 sheets to add")
    player.tap("Import")
    player.is_alerted("Nothing was imported")
    assert not player.stored("sheets")


def test_the_browsers_own_quota_error_is_reported(player):
    session = player.page.context.new_cdp_session(player.page)
    origin = player.page.evaluate("location.origin")
    session.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    player.open("#dice?notation=100d6").roll()
    player.is_alerted("storage is full")


def test_saving_goes_on_after_the_browser_closes_the_connection(new_player):
    spy = """const begin = IDBDatabase.prototype.transaction;
      IDBDatabase.prototype.transaction = function (...options) {
        window.connection = this;
        return begin.apply(this, options);
      }"""
    player = new_player(script=spy).open("#pathways.death")
    player.page.evaluate("connection.close()")
    player.roll()
    player.roll()
    expect(player.log()).to_have_count(2)
    assert len(player.stored("log")) == 2
    expect(player.page.get_by_role("alert")).to_have_count(0)


def test_back_and_reload_keep_the_character(player):
    player.try_example("Foglands")
    player.press(player.page.locator(".who-row a"))
    player.unfold("Attributes")
    player.type("Strength", 6)
    player.page.go_back()
    player.tap("d4", within="FOG boost")
    player.reload()
    player.roll(2, 2, 3)
    assert player.total() == 2 + 6 + 1
    player.sees("Fog Points: 3 of 20")
    player.load_dice(1, 5)
    player.tap("Example ability (d6)")
    player.log().first.get_by_role("button").click()
    player.tap("Roll again")
    player.sees("Fog Points: 9 of 20")


def test_the_undo_of_a_deleted_sheet_outlasts_other_messages(player):
    player.new_sheet("Foglands", "character", "Mira", {})
    player.tap("Delete", "Try an example")
    player.sees("numbers are made up")
    player.tap("Undo")
    assert len(player.stored("sheets")) == 2
