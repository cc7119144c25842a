"""An installed app takes a link in its running window."""

import json

from playwright.sync_api import expect

# No headless browser installs an app, so this stands in for the queue that it would have.
QUEUE = """Object.defineProperty(window, "launchQueue", { value: { setConsumer(take) {
  window.launch = (hash) => take({ targetURL: location.href.split("#")[0] + hash });
  launch("#settings");
} } })"""


def test_a_later_launch_opens_its_link_with_no_new_start(new_player, site):
    manifest = json.loads(site["static/manifest.json"])
    assert manifest["launch_handler"] == {"client_mode": "focus-existing"}
    player = new_player(script=QUEUE).open("#log")
    expect(player.page).to_have_title("Log · Dicecall")
    player.page.evaluate("launch('#pathways.challenge?skill=4')")
    expect(player.field("Skill value")).to_have_value("4")
    player.page.evaluate("launch('')")
    expect(player.field("Skill value")).to_have_value("4")


def test_a_link_that_is_launched_during_the_start_is_followed(new_player):
    twice = QUEUE.replace('launch("#settings");', 'launch("#log"); launch("#settings");')
    expect(new_player(script=twice).open("#log").page).to_have_title("Settings · Dicecall")
