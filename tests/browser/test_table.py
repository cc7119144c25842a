"""A GM and players, each in a profile of their own, at one live table."""

import pytest
from playwright.sync_api import expect

from dicecall.relayed import with_relays
from tests.browser.looking import NARROW, Inspector
from tests.browser.test_steady import hammer_all
from tests.state.table import crypto
from tools.browsing import DESKTOP, relaying, run_python, serving
from tools.ntfy import UNLIMITED, free_port, running_ntfy


def is_live(person, state="connected"):
    expect(person.page.locator("body")).to_have_attribute("data-live", state)


def start_table(gm, game="foglands"):
    gm.open(f"#table/{game}").tap_starting("Start a table", "Play live")
    is_live(gm)
    return gm.page.locator("[data-invite]").input_value()


def seat(gm, player, invitation, name, game=""):
    if game:
        player.try_example(game)
        player.tap("Edit", role="link")
        player.type("Name", name)
    player.open(invitation)
    if not game:
        player.type("Your name", name)
    player.tap_starting("Join")
    gm.tap_starting(f"Let in {name}")
    expect(player.page.get_by_role("region", name="Dice tray")).to_be_visible()
    return player


def totals(person):
    return person.page.locator("[data-feed-total]")


def test_a_secret_call_and_a_fight_through_a_lost_phone_and_a_restart(site, new_player, problems):
    port = free_port()
    with relaying(site, port) as url:
        gm = new_player(url)
        invitation = start_table(gm)
        bree, cole = players = [
            seat(gm, new_player(url), invitation, name, "foglands") for name in ("Bree", "Cole")
        ]
        gm.tap("Ask for a roll")
        gm.tap_starting("Detection", "Perception")
        gm.type("DL", "9")
        gm.tap("Keep the DL secret", role="switch")
        bree.go("Log")
        bree.page.get_by_label("Search").fill("half typ")
        gm.tap_starting("Send the call")
        expect(bree.control("Roll for the GM")).to_be_visible()
        expect(bree.page.get_by_label("Search")).to_be_focused()

        cole.control_starting("Roll for the GM")
        cole.page.context.set_offline(True)
        for player, faces in zip(players, ((9, 5), (12, 6)), strict=True):
            player.load_dice(*faces)
            assert player.tap_starting("Roll for the GM") == 1
        expect(gm.page.locator("[data-answer]")).to_have_count(1)
        cole.sees("Not delivered")
        expect(bree.page.locator("body")).not_to_contain_text("Great Success")

    is_live(bree, "reconnecting")
    with relaying(site, port):
        cole.page.context.set_offline(False)
        expect(gm.page.locator("[data-answer]")).to_have_count(2, timeout=60_000)
        gm.tap_starting("Show results")
        for player in players:
            expect(totals(player)).to_have_count(2, timeout=60_000)
            player.sees("Great Success")

        gm.tap_starting("Start a fight", "Try an example", "Players first", "Next")
        cole.reload()
        for player, foe in ((bree, "Spawn 1"), (cole, "Spawn 2")):
            player.load_dice(9, 2)
            player.tap_starting(foe, "Hunting knife")
        expect(bree.page.locator(".feed")).to_contain_text("Cole’s Hunting knife on Spawn 2")
        gm.tap_starting("Apply all 2")
        feeds = [
            totals(each).evaluate_all("(all) => all.map((e) => e.dataset.feedEntry)")
            for each in (gm, *players)
        ]
        assert len(feeds[0]) == 4
        assert feeds[1:] == [feeds[0]] * 2
        for each in (gm, *players):  # or they would go on reporting that the relay has stopped
            each.page.context.close()
    problems[:] = [each for each in problems if "Failed to load resource" not in each]


def test_two_tabs_count_a_roll_once_and_the_table_outlasts_either(new_player, new_phone):
    gm = new_player(service_workers="allow")
    ash = seat(gm, new_phone(), start_table(gm), "Ash")
    second = gm.another_tab().open("#table")
    ash.go("Roll")
    ash.give_numbers().roll(9, 5)
    for tab in (gm, second):
        expect(totals(tab)).to_have_count(1)
    second.page.close()
    ash.roll(3, 2)
    expect(totals(gm)).to_have_count(2, timeout=60_000)
    assert len(gm.stored("log")) == 2
    ash.go("Table")
    ash.tap("Your seat", "Leave the table")
    ash.go("Roll")
    ash.roll(4, 4)
    ash.go("Table")
    ash.tap_starting("Open")
    is_live(ash)
    expect(totals(ash)).to_have_count(2)


def test_the_tables_screens_pass_axe_fit_and_hold_still(new_player, new_phone):
    check = Inspector("table")
    faults = check.faults

    def check_dialog(person, opener):
        person.tap_starting(opener)
        check(person, opener)
        person.close()

    gm, ash = new_player(device=DESKTOP, color_scheme="dark"), new_phone(NARROW)
    check(gm.open("#table"), "lobby")
    invitation = start_table(gm)
    ash.try_example("foglands")
    check(ash.open(invitation), "invitation")
    ash.tap_starting("Mira", "Join")
    gm.control_starting("Let in")
    check(ash, "waiting")
    check(gm, "a knock")
    gm.tap_starting("Let in")
    gm.tap("Your game")
    check_dialog(gm, "Table and seats")
    check_dialog(ash, "Your seat")
    gm.tap_starting("Start a fight", "Try an example", "Players first")
    ash.control_starting("Slow")
    check(ash, "declaring")
    gm.tap_starting("Next")
    ash.control_starting("Hunting knife")
    check(ash, "their turn")
    check_dialog(ash, "More")
    ash.load_dice(9, 2)
    ash.tap_starting("Spawn 1", "Hunting knife")
    gm.tap_starting("Apply", "Next", "Enemies attack", "Call for defenses")
    ash.control_starting("Roll for the GM")
    check(ash, "called")
    ash.go("Sheets")
    check(ash, "called on another screen")
    gm.go("Table")
    check(gm, "the feed")
    for person in (ash, gm):
        hammer_all(person, [("table",)])
    assert not faults, "\n".join(faults)


def test_a_table_works_on_plain_http(url, new_player):
    insecure = url.replace("127.0.0.1", "table.test")
    gm = new_player(insecure)
    ash = seat(gm, new_player(insecure), start_table(gm), "Ash")
    assert not ash.page.evaluate("isSecureContext")
    ash.go("Roll")
    ash.give_numbers().roll(9, 5)
    expect(totals(gm)).to_have_attribute("data-feed-total", "9")


def test_links_from_loopback_carry_the_address_on_the_network(site, new_player):
    with serving(with_relays(site, [], "http://table.test:8000/")) as url:
        player = new_player(url).open("#pathways.death")
        player.tap("Copy link")
        copied = player.page.evaluate("navigator.clipboard.readText()")
        assert copied.startswith("http://table.test:8000/#v")
        assert "--lan" not in player.page.locator("#app").inner_text()
        player.page.close()


# As WebKit does, it grants nothing until the page has asked within a click.
WAKE_LOCK = """window.locks = [];
Object.defineProperty(navigator, "wakeLock", { value: { async request() {
  window.mayLock ||= window.event?.type === "click";
  if (!mayLock) throw new DOMException("Permission was denied", "NotAllowedError");
  locks.push({ released: false, async release() { this.released = true; } });
  return locks.at(-1);
} } })"""


def test_the_gms_screen_stays_awake_from_the_first_tap_after_a_reload(new_player):
    def locks_become(*released):
        same = "(want) => JSON.stringify(locks.map((l) => l.released)) === JSON.stringify(want)"
        gm.page.wait_for_function(same, arg=list(released), timeout=20_000)

    gm = new_player(script=WAKE_LOCK)
    start_table(gm)
    gm.reload()
    is_live(gm)
    locks_become()
    gm.go("Log")
    gm.go("Table")
    locks_become(False)
    gm.page.evaluate("locks[0].release()")
    gm.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    locks_become(True, False)
    gm.tap("Your game", "Leave the table")
    locks_become(True, True)


def test_nothing_is_contacted_or_loaded_until_a_table_is_started(url, new_player):
    gm, asked = new_player(), []
    gm.page.on("request", lambda request: asked.append(request.url))
    gm.open("#table/foglands")
    assert not [each for each in asked if "crypto" in each]
    gm.tap("Start a table")
    gm.sees("Live play passes locked messages")
    assert not [each for each in asked if "/relay/" in each]
    gm.tap("Play live")
    is_live(gm)
    assert [each for each in asked if "/relay/" in each]


def test_the_pages_crypto_library_agrees_with_another(player):
    secret, other, nonce = bytes(range(32)), bytes(range(32, 64)), bytes(12)
    player.page.evaluate("async () => { window.library = await dicecallCrypto(); }")
    calls = [
        ("signing_key", secret),
        ("sign", secret, b"roll"),
        ("agree", secret, crypto.exchange_key(other)),
        ("agree", secret, bytes(32)),
        ("encrypt", secret, nonce, b"roll"),
        ("decrypt", secret, nonce, bytes(20)),
        ("verify", crypto.signing_key(secret), b"roll", crypto.sign(secret, b"roll")),
        ("verify", crypto.signing_key(other), b"roll", crypto.sign(secret, b"roll")),
    ]
    code = (
        "import js\nfrom ui.browser.network import _Noble\n"
        f"repr([getattr(_Noble(js.library), name)(*rest) for name, *rest in {calls!r}])"
    )
    assert run_python(player.page, code) == repr([getattr(crypto, n)(*rest) for n, *rest in calls])


@pytest.mark.ntfy
def test_a_static_site_plays_through_ntfy_and_reaches_no_other_origin(site, new_player, problems):
    with (
        running_ntfy(*UNLIMITED, slow_to_store=True) as relay,
        serving(with_relays(site, [relay])) as url,
    ):
        gm = new_player(url)
        ash = seat(gm, new_player(url), start_table(gm), "Ash")
        ash.go("Roll")
        ash.give_numbers().roll(9)
        expect(totals(gm)).to_have_attribute("data-feed-total", "9")
        problems[:] = [each for each in problems if not each.startswith(f"asked for {relay}/")]
        assert not problems
        elsewhere = url.replace("127.0.0.1", "localhost")
        reach = "(url) => fetch(url, { mode: 'no-cors' }).then(() => true, () => false)"
        assert not gm.page.evaluate(reach, elsewhere)
        for each in (gm, ash):
            each.page.close()
    problems.clear()


def test_a_relays_refusal_is_read_with_how_long_it_says_to_wait(player):
    refusal = {"status": 429, "headers": {"Retry-After": "7"}, "json": {"code": 42908}}
    player.page.route("**/busy/topic*", lambda route: route.fulfill(**refusal), times=1)
    code = "from ui.browser.network import post\nrepr(await post('busy', 'topic', 'Hello'))"
    run_python(player.page, "0")
    assert (
        player.page.evaluate("(code) => python.runPythonAsync(code)", code) == "(429, 42908, 7000)"
    )
    player.problems.clear()
