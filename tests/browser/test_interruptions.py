"""Typing and focus hold while the page redraws, or another tab changes what it shows."""

from playwright.sync_api import expect

from tools.browsing import DESKTOP

NOTE = "Over the  chasm, at last "


def test_a_note_is_typed_key_by_key_while_another_tab_rolls(new_player):
    player = new_player(device=DESKTOP).open("#pathways.death")
    player.roll()
    other = player.another_tab().open("#dice?notation=d6")
    rows = player.log()
    player.details()
    note = player.field("Note")
    note.click()
    for count, word in enumerate(NOTE.split(" "), 2):
        player.page.keyboard.type(word if count == 2 else f" {word}")
        other.control("Roll").press("Enter")
        expect(rows).to_have_count(count)
    player.page.keyboard.press("Home")
    for letter in "Up! ":
        player.page.keyboard.type(letter)
        other.control("Roll").press("Enter")
    expect(rows).to_have_count(count + 4)
    expect(note).to_have_value(f"Up! {NOTE}")
    expect(note).to_be_focused()
    assert player.records("log")[-1]["note"].strip() == f"Up! {NOTE}".strip()


def test_a_field_being_typed_in_ignores_another_tabs_edit_and_a_deletion_is_told(player):
    player.new_sheet("foglands", "character", "Mira")
    other = player.another_tab().open(f"{player.page.url}/edit")
    player.tap("Edit", role="link")
    player.field("Name").press("End")
    player.page.keyboard.type(" V")
    expect(other.field("Name")).to_have_value("Mira V")
    other.type("Name", "Oskar")
    expect(player.page.get_by_role("heading", level=1)).to_have_text("Oskar")
    player.page.keyboard.type("ane")
    expect(player.field("Name")).to_have_value("Mira Vane")
    other.tap("Done")
    expect(other.page.get_by_role("heading", level=1)).to_have_text("Mira Vane")
    other.tap("Send, copy or delete", "Delete")
    player.sees("That sheet is not on this device")
    other.tap("Undo")
    expect(player.field("Name")).to_have_value("Mira Vane")


def test_a_board_deleted_in_another_tab_says_so_and_takes_no_answer(player):
    player.open("#calls").type("DL", 9)
    player.share("Send the call")
    other = player.another_tab().open(player.page.url)
    player.press(player.page.get_by_role("button", name="Type in"))
    for label, text in (("Who rolled", "Oskar"), ("Total", 12), ("Lower die", 9)):
        player.type(label, text)
    other.tap("This call", "Delete")
    player.sees("That call has been deleted")
    player.tap("Show the result")
    player.is_alerted("so this was not saved")
    assert not player.stored("answers") and not player.stored("calls")
    other.tap("Undo")
    expect(player.page.locator(".board")).to_be_attached()
    player.tap("Show the result")
    expect(other.open(player.page.url).answers_of("Oskar")).to_have_text(["Great Success, and…"])


def test_the_focus_stays_near_whatever_was_deleted_or_used_up(new_player):
    player = new_player(device=DESKTOP).open("#foglands.skill?die=8")
    focused = player.page.locator("main :focus")
    player.roll(9, 5)
    player.type("DL", 4)
    player.control("Judge against 4").press("Enter")
    expect(player.page.locator(".stage :focus")).to_contain_text("Great Success")
    player.tap("Add a target")
    player.control("Remove target 2").press("Enter")
    expect(player.page.locator(".panel .fields :focus")).to_have_count(1)

    player.roll(2, 2)
    expect(player.log()).to_have_count(2)
    for left in (1, 0):
        player.page.locator("[data-log-entry] button").first.press("Enter")
        player.control("Delete").press("Enter")
        expect(player.page.locator("[data-log-entry] :focus")).to_have_count(left)
        expect(focused).to_have_count(1)

    player.try_example("foglands")
    player.tap("Edit", role="link")
    player.control("Remove Detection").press("Enter")
    expect(player.page.locator(".sheet-part:has(h3:text-is('Skills')) :focus")).to_have_count(1)
    player.tap("Done", "Send, copy or delete")
    player.control("Delete").press("Enter")
    expect(focused).to_have_text("Sheets")
