"""Sheets, the log and storage."""

import json
from pathlib import Path

from playwright.sync_api import expect

SAMPLES = Path(__file__).parents[1] / "samples"
ODD_NAME = "<img src=x onerror=alert(1)> 🎲 שלום"


def test_a_bad_number_on_a_sheet_is_flagged_and_loses_nothing(player):
    player.new_sheet("foglands", "character", ODD_NAME, {"Fog Limit": "+12"})
    player.tap("Edit", role="link")
    player.field("Fog Limit").press("End")
    player.page.keyboard.type("34")
    player.is_alerted("It is still 12")
    expect(player.field("Fog Limit")).to_have_value("1234")
    player.reload()
    expect(player.field("Fog Limit")).to_have_value("12")
    expect(player.page.get_by_role("heading", level=1)).to_have_text(ODD_NAME)
    player.go("Roll")
    player.give_numbers().roll()
    expect(player.log()).to_contain_text([ODD_NAME])
    assert player.page.locator("img[src=x]").count() == 0


def test_the_log(player):
    player.open("#pathways.challenge?skill=3&rating=5").roll(4)
    player.open("#foglands.skill?die=8&attribute=3&dl=9").roll(9, 5)
    rows = player.log()
    player.details()
    player.type("Note", "=over the chasm")
    player.tap("Overrule", "Failure but…")
    player.type("Reason", "Wet rope")
    assert player.share("Share result").split("\n")[0] == (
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
    assert b'"\'=over the chasm"' in player.download("Export these as CSV")
    player.close()
    player.load_dice(2, 2)
    player.details()
    player.tap("Roll again")
    assert (player.outcomes(), player.total()) == (["Failure and…"], 5)


def test_two_tabs_see_each_other_and_overwrite_nothing(player):
    player.new_sheet("foglands", "character", "Mira")
    player.tap("Edit", role="link")
    other = player.another_tab().open(player.page.url)
    player.type("Fog Limit", 3)
    other.type("Brace bonus", 4)
    expect(player.field("Brace bonus")).to_have_value("4")
    expect(other.field("Fog Limit")).to_have_value("3")
    other.new_sheet("foglands", "character", "Oskar", {"Fog Limit": 1})
    player.type("Dodge bonus", 2)
    rows = player.log()
    other.go("Roll")
    other.give_numbers().roll()
    expect(rows).to_have_count(1)
    keys = ("fog_limit", "brace_bonus", "dodge_bonus")
    kept = {each["name"]: [*map(each["values"].get, keys)] for each in player.records("sheets")}
    assert kept == {"Mira": ["3", "4", "2"], "Oskar": ["1", None, None]}


def test_a_full_store_says_so_still_rolls_and_harms_nothing(player):
    player.new_sheet("foglands", "character", "Mira")
    before = player.stored("sheets")
    player.page.evaluate("""() => {
      window.put = IDBObjectStore.prototype.put;
      IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
    }""")
    player.tap("Edit", role="link")
    player.fill_in({"Heart": 3})
    player.go("Roll")
    player.tap("Heart", "Unskilled")
    player.roll(5)
    assert (player.total(), player.stored("sheets")) == (8, before)
    player.tap("Not saved")
    player.sees("storage is full")
    player.tap("Go to backups", role="link")
    backup = json.loads(player.download("Back up"))
    assert (backup["sheets"][0]["values"]["heart"], len(backup["log"])) == ("3", 1)
    player.page.evaluate("() => { IDBObjectStore.prototype.put = put; }")
    player.go("Roll")
    player.roll(6)
    expect(player.control("Not saved")).to_have_count(0)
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
    expect(player.log()).to_have_count(5)  # two of them were answers on a board
    player.open("#sheets").sees("Tam")
    player.tap("Unread data")
    player.tap("Go to backups", role="link")
    player.sees("2 records could not be read")
    assert len(player.stored("sheets")) == 6


def test_persistence_denied_is_told_once_and_leads_to_a_backup(new_player):
    player = new_player(script="navigator.storage.persist = async () => false").open()
    player.new_sheet("foglands", "character", "Mira")
    player.tap("No backup")
    player.sees("may erase")
    player.tap("Go to backups", role="link")
    assert json.loads(player.download("Back up"))["sheets"][0]["name"] == "Mira"
    player.reload()
    player.new_sheet("foglands", "character", "Oskar")
    expect(player.control("No backup")).to_have_count(0)


def test_import_shows_its_plan_asks_before_replacing_and_makes_separate_copies(player):
    player.new_sheet("foglands", "character", "Mira", {"Heart": 1})
    player.tap("Send, copy or delete")
    file = player.download("Save as file")
    player.close()
    player.go("Roll")
    player.tap("Unskilled")
    player.roll()  # a backup of one sheet alone would open as that sheet
    player.go("Settings")
    backup = player.download("Back up")
    player.go("Sheets")
    player.tap("Edit", role="link")
    player.fill_in({"Heart": 5})
    player.go("Settings")
    for bad, cause in [(file[:-20], "cut off"), (b"[" * 99_999, "not from"), (b"{}", "not from")]:
        player.choose_file(bad)
        player.is_alerted(cause)

    def hearts():
        return sorted(sheet["values"]["heart"] for sheet in player.records("sheets"))

    for encoding in ("utf-8", "utf-8-sig"):
        player.go("Settings")
        player.choose_file(file.decode().replace("\n", "\r\n").encode(encoding))
        player.sees("Heart: 5 → 1")
        player.tap("Save a copy")
    assert hearts() == ["1", "1", "5"]
    player.tap("Send, copy or delete", "Delete")
    assert hearts() == ["1", "5"]
    player.go("Settings")
    player.choose_file(backup)
    player.sees("Mira: newer here")
    player.tap("Replace 1 with the file’s", role="switch")
    player.tap("Import")
    player.sees("Replaced 1 record")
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
    player.sees("It adds 4 sheets")
    player.tap("Import")
    player.is_alerted("The import stopped")
    assert not player.stored("sheets")


def test_the_browsers_own_quota_error_is_reported(new_player):
    player = new_player().open()
    session = player.page.context.new_cdp_session(player.page)
    origin = player.page.evaluate("location.origin")
    session.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    player.open("#dice?notation=100d6").roll()
    player.tap("Not saved")
    player.sees("storage is full")


def test_saving_goes_on_after_the_browser_closes_the_connection(player):
    spy = """const begin = IDBDatabase.prototype.transaction;
      IDBDatabase.prototype.transaction = function (...options) {
        window.connection = this;
        return begin.apply(this, options);
      }"""
    player.page.evaluate(f"() => {{ {spy} }}")
    player.open("#pathways.death").roll()
    player.page.wait_for_function("() => window.connection && !connection.close()")
    player.roll()
    player.roll()
    expect(player.log()).to_have_count(3)
    assert len(player.stored("log")) == 3
    expect(player.control("Not saved")).to_have_count(0)


def test_back_and_reload_keep_the_character(player):
    player.try_example("foglands")
    player.go("Roll")
    player.go("Sheets")
    player.tap("Edit", role="link")
    player.fill_in({"Strength": 6})
    player.page.evaluate("history.go(-2)")
    player.tap("d4", within="FOG boost")
    player.reload()
    player.roll(2, 2, 3)
    assert player.total() == 2 + 6 + 1
    player.go("Sheets")
    player.sees("Fog Points 3 / 20")
    player.load_dice(1, 5)
    player.tap("Keen eye")
    expect(player.log()).to_have_count(2)
    player.details()
    player.tap("Roll again")
    player.go("Sheets")
    player.sees("Fog Points 9 / 20")


def test_saving_goes_on_after_a_connection_begins_to_abort_every_transaction(new_player):
    player = new_player().open("#pathways.death")
    player.roll()
    player.page.evaluate("""() => {
      const begin = IDBDatabase.prototype.transaction;
      IDBDatabase.prototype.transaction = function (...options) {
        const transaction = begin.apply(this, options);
        if (this === (window.dead ??= this)) queueMicrotask(() => transaction.abort());
        return transaction;
      };
    }""")
    player.roll()
    player.page.wait_for_function("() => window.dead")
    player.roll()
    expect(player.log()).to_have_count(3)
    assert len(player.stored("log")) == 3
    expect(player.control("Not saved")).to_have_count(0)
