"""Tables by link under format 3, where everyone updates while something is still on its way.

Each sample has every device, and the GM's latest link. Their keys were made for them.
"""

import json

from tests.screens.making import value
from tests.screens.relay import ConnectedVisitor
from tests.screens.test_crossed_links import exchange
from tests.state.making import SAMPLES
from ui.state.storage.collections import SHEETS


async def updated(night, monkeypatch, file, *names):
    """Returns the link, and then each device."""
    sample, visitors = json.loads((SAMPLES / file).read_bytes()), []
    night.relay.now, night.relay.addresses = sample["now"] + 60_000, []
    for name in names:
        visitor = ConnectedVisitor(monkeypatch, night.relay)
        visitor.database.collections.update(sample[name]["database"])
        visitor.device.local.update(sample[name]["local"])
        visitors.append(await visitor.start())
    return f"#{sample['link']}", *visitors


async def test_a_newcomer_keeps_her_character_and_its_armour(night, monkeypatch):
    link, gm, eve = await updated(night, monkeypatch, "letting-in-3.json", "gm", "eve")
    await eve.open(link)
    await exchange(gm, eve)
    await gm.tap("Eve Stamina", "Damage", "9", "Torso")
    await exchange(gm, eve)
    for each in (gm, eve):
        assert [value(each, key, "Eve") for key in ("armour", "health_2")] == ["2", "3"]


async def test_a_character_that_is_given_leaves_the_players_own(night, monkeypatch):
    link, gm, sam = await updated(night, monkeypatch, "changing-character-3.json", "gm", "sam")
    await sam.open(link)
    await gm.open("#table")
    await gm.tap("Bram Health", "Damage", "3", "Apply")
    await exchange(gm, sam)
    sheets = sam.app.store.all(SHEETS)
    assert sorted((each["name"], each["values"].get("health")) for each in sheets) == [
        ("Bram", "9"),
        ("Sam", None),
    ]


async def test_a_change_of_character_that_the_gm_never_heard_leaves_the_first(night, monkeypatch):
    _, gm, ash = await updated(night, monkeypatch, "changing-character-3.json", "gm", "ash")
    await exchange(gm, ash)
    await gm.tap("Ash Health", "Damage", "3", "Apply")
    await exchange(gm, ash)
    assert (value(ash, "health"), value(ash, "health", "Birch")) == ("9", "")
