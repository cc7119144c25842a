"""A walk through every screen and dialog, for the tests that hold each to one standard."""

import json

from playwright.sync_api import expect

from rules.catalog import KINDS
from tests.state.making import CALL_ID, SAMPLES

LINKS = [each["link"] for each in json.loads((SAMPLES / "links-1.json").read_bytes())]
BACKUP = (SAMPLES / "backup-1.json").read_bytes()


def _dialog(player, name, opener=None):
    player.press(opener or player.control(name))
    expect(player.page.get_by_role("dialog")).to_be_visible()
    yield name
    player.close()


def _empty(player):
    for fragment in ("", "log", "sheets", "table", "tv", "settings", "chess", *LINKS):
        player.open(f"#{fragment}")
        yield f"{fragment[:12]}, empty"
    yield from _dialog(player, "games", player.page.get_by_role("button", name="change game"))
    yield from _dialog(player, "Paste a link")


def _rolls(player):
    for kind in KINDS:
        player.open(f"#{kind}" + "?notation=4d6dl1+d7" * (kind == "dice")).roll()
        yield kind
    player.open("#foglands.skill?die=12").roll(9, 5)
    player.type("DL", 10)
    player.control_starting("Judge against")
    yield "an offer to judge"
    player.open("#foglands.skill?die=12&dl=Guard:9,Ogre:12&fog=4&bonus=1").roll(9, 5, 3)
    yield "two targets"
    yield from _dialog(player, "Real dice")
    player.tap("Real dice", "A player said their result")
    yield "said aloud"
    player.close()
    player.open("#foglands.skill?die=7&attribute=x").tap("Roll")
    yield "a wrong form"
    player.open("#pathways.death?attempt=5").roll(2)
    yield "a death"
    for tail in ("foglands.skill?die=12&dl=9", "pathways.death", "dice?notation=d6"):
        player.open(f"#odds/{tail}")
        expect(player.page.get_by_role("table")).to_be_visible()
        yield f"odds of {tail}"


def _sheets(player):
    player.open("#settings").choose_file(BACKUP)
    player.sees("It adds")
    yield "import"
    player.tap("Import")
    player.sees("Imported")
    player.open("#pathways.attack?defense=8").tap("Tick targets", "Duelist")
    player.roll()
    player.unfold_all()
    yield "a form unfolded"
    for record in json.loads(BACKUP)["sheets"]:
        player.open(f"#sheet/{record['id']}/edit")
        player.page.evaluate("document.querySelector('.making-steps button:last-child')?.click()")
        expect(player.page.locator(".rest[data-current]")).to_have_count(1)
        player.unfold_all()
        yield f"editing {record['name']}"
        player.tap("Done")
        player.unfold_all()
        yield record["name"]
    for pad in ("Damage", "Heal"):
        yield from _dialog(player.open("#sheet/QyX5wMSX"), pad)
    player.open("#sheets")
    yield "sheets"
    player.open("#sheets/party")
    player.press(player.page.locator(".standing").first)
    yield "the party"
    for name in ("Your game", "Give", "Start a fight"):
        yield from _dialog(player, name)
    player.open("#foglands.skill").roll_as("Mira (example)")
    yield "rolling from a sheet"
    expect(player.log().first).to_be_visible()
    yield "log"
    player.details(1)
    player.unfold_all()
    yield "details"
    player.close()


def _calls(player):
    for fragment in ("calls", f"calls/{CALL_ID}", "calls/sent", LINKS[1]):
        player.open(f"#{fragment}")
        yield fragment[:14]
    player.tap("Mira")
    yield "answering"
    player.tap("Roll")
    yield "numbers that are still to be given"
    for box in player.page.locator("[data-blank] input").all()[::-1]:
        box.fill("0")
    for chips in player.page.locator("[data-blank]").all():
        chips.locator(".chip").first.click()
    player.roll()
    yield "answered"
    player.open(f"#board/{CALL_ID}")
    yield "board"
    for name in ("step", "empty"):
        yield from _dialog(player, f"{name} cell", player.page.locator(f".cell.{name}").first)
    yield from _dialog(player, "answer", player.page.locator("[data-answer]").first)
    player.tap("This call")
    yield from _dialog(player, "QR code")


def _fight(player):
    taps = player.tap_starting

    def dialog(*names):
        taps(*names)
        player.unfold_all()
        yield names[-1]
        player.close()

    player.open("#foglands.skill").open("#fight/all")
    yield "no encounters"
    taps("New encounter")
    yield from dialog("Add combatants")
    taps("Add combatants")
    player.type("Or just a name", "Rat")
    taps("Add")
    yield "an encounter"
    yield from dialog("Start")
    player.open("#fight/all")
    yield "encounters"
    taps("Try an example")
    yield "who acts first"
    yield from dialog("Leadership roll")
    taps("Players first")
    yield "declaring"
    taps("Next")
    yield from _dialog(player, "an attack", player.page.locator(".move").first)
    taps("Spawn 1 DL")
    player.unfold_all()
    yield "a foe's numbers"
    player.close()
    yield from dialog("Damage, heal")
    yield from dialog("Ask for a roll")
    yield from dialog("Enemies attack")
    taps("Enemies attack", "Call for defenses")
    yield "defenses owed"
    yield from dialog("Answer")
    taps("Your game")
    player.choose("How rolls are entered", "Said aloud")
    player.close()
    yield "results to be said"
    while (failures := player.page.get_by_role("button", name=": Failure")).count():
        player.press(failures.first)
    yield "hits"
    yield from dialog("Change: ")
    player.press(player.page.locator(".all-at-once .primary, .waiting .part").first)
    yield "body parts"
    yield from dialog("This fight")
    yield from dialog("This fight", "The story so far")
    yield from dialog("This fight", "End the fight")
    taps("This fight", "End the fight", "End the fight")
    yield "after the fight"
    yield from dialog("Earlier nights")
    player.open("#tv")
    yield "the television"


def every_screen(player):
    """Goes to each in turn, and yields its name there. It starts from an empty browser."""
    for part in (_empty, _rolls, _sheets, _calls, _fight):
        yield from part(player)
