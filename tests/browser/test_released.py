"""What the first release left in a browser, a file or a chat, opened by this build."""

import json

from playwright.sync_api import expect

from tests.browser.tour import BACKUP, LINKS
from tests.state.making import CALL_ID, SAMPLES

FROZEN = json.loads((SAMPLES / "browser-1.json").read_bytes())

# As the first release does it: version 1, these tables, and a connection that holds up an upgrade.
OLD_TAB = """({ indexedDB: tables, localStorage: preferences }) => new Promise((done) => {
  Object.assign(localStorage, preferences);
  const opening = indexedDB.open("dicecall", 1);
  opening.onupgradeneeded = () => {
    for (const name in tables) opening.result.createObjectStore(name);
  };
  opening.onsuccess = () => {
    window.held = opening.result;
    const writing = held.transaction(Object.keys(tables), "readwrite");
    for (const [name, rows] of Object.entries(tables))
      for (const key in rows) writing.objectStore(name).put(rows[key], key);
    writing.oncomplete = done;
  };
})"""
OLD_TAB_IS_BUSY = """() => {
  const rows = held.transaction([...held.objectStoreNames], "readwrite").objectStore("log");
  const again = () => window.finished || (rows.count().onsuccess = again);
  again();
}"""


def old_tab(player, frozen=FROZEN):
    page = player.page.context.new_page()
    page.route("**/old", lambda route: route.fulfill(content_type="text/html", body="Old"))
    page.goto(f"{player.url}old")
    page.evaluate(OLD_TAB, frozen)
    return page


def finds_every_record(player):
    names = player.page.locator(".item .what > span > bdi")
    player.open("#sheets/pathways")
    expect(names).to_have_text(["Tam (example)", "Duelist"])
    player.sees("Health 12")
    player.open("#sheets/foglands")
    expect(names).to_have_text(["Mira (example)", "Warden <b>🌫️ שומר"])
    expect(player.log()).to_contain_text(["4d6dl1 fire", "Mira: Traversal with Toughness"])
    player.open(f"#board/{CALL_ID}").sees("The bridge sways…")
    expect(player.answers_of("Mira")).to_have_text(["Failure"])
    expect(player.answers_of("Oskar")).to_have_text(["Success"])
    player.press(player.answers_of("Mira"))
    player.sees("A dog barks; rolled Great Success")
    player.open("#settings")
    expect(player.control("Succeeds if skilled")).to_have_attribute("aria-pressed", "true")
    player.open("#sheet/QyX5wMSX").load_dice(9, 5)
    player.tap("Traversal with Toughness", within="Pinned")
    assert (player.dice(), player.total()) == ([(12, 9), (8, 5)], 12)


def test_its_storage_opens_whole(new_player):
    player = new_player()
    old_tab(player).close()
    player.open()
    expect(player.page).to_have_title("Challenge · Dicecall")
    assert [player.field(name).input_value() for name in ("Skill value", "Rating")] == ["4", "10"]
    finds_every_record(player)
    assert set(FROZEN["indexedDB"]["log"].values()) < set(player.stored("log"))

    player.tap("Decrease Stamina")
    player.reload()
    player.sees("Stamina 6 / 7")
    player.open(f"#{LINKS[2]}").sees("already counted")


def test_its_links_and_its_backup_open(player):
    setup, call, answer, sheet = LINKS
    assert player.open(f"#{setup}").roll(9, 5) == ["Great Success", "Failure"]
    player.open(f"#{call}").tap("The whole call")
    player.sees("Mira, roll Stealth with Agility or Dexterity against a secret")
    player.open(f"#{answer}").sees("Mira: Stealth with Agility")
    assert (player.dice(), player.total()) == ([(12, 9), (8, 5)], 12)
    player.open(f"#{sheet}").sees("Mira (example)")
    expect(player.control("Save this sheet")).to_be_visible()
    player.log().click()
    player.tap("Delete")

    player.open("#settings").choose_file(BACKUP)
    player.tap("Import")
    player.sees("Imported 4 sheets")
    finds_every_record(player)
    player.open(f"#{sheet}").sees("You have this sheet already")


def test_storage_that_opens_slowly_rolls_meanwhile_and_loses_nothing(new_player):
    player = new_player()
    old = old_tab(player)
    old.evaluate(OLD_TAB_IS_BUSY)
    player.open("#pathways.death").sees("Opening data…")
    assert player.roll(6) == ["Critical Success"]
    player.open(f"#board/{CALL_ID}").sees("Opening your data…")
    old.evaluate("window.finished = true, held.close()")
    expect(player.answers_of("Oskar")).to_have_text(["Success"])
    player.reload()
    expect(player.log()).to_have_count(5)
    expect(player.page.locator("[data-outcome='Critical Success']")).to_be_visible()
