"""A player is let in by link under format 3, and everyone updates before that link is opened.

`letting-in-3.json` has both devices, and the link. Its keys were made for it.
"""

import json

from tests.screens.making import value
from tests.screens.relay import ConnectedVisitor
from tests.screens.test_crossed_links import exchange
from tests.state.making import SAMPLES

SAMPLE = json.loads((SAMPLES / "letting-in-3.json").read_bytes())


async def updated(monkeypatch, relay, name):
    visitor = ConnectedVisitor(monkeypatch, relay)
    stored = SAMPLE[name]["database"].items()
    visitor.database.collections.update({each: dict(texts) for each, texts in stored})
    visitor.device.local.update(SAMPLE[name]["local"])
    return await visitor.start()


async def test_the_player_keeps_their_character_and_its_armour(night, monkeypatch):
    night.relay.now, night.relay.addresses = SAMPLE["now"] + 60_000, []
    gm, eve = [await updated(monkeypatch, night.relay, name) for name in ("gm", "eve")]
    await eve.open(f"#{SAMPLE['link']}")
    await exchange(gm, eve)
    await gm.tap("Eve Stamina", "Damage", "9", "Torso")
    await exchange(gm, eve)
    for each in (gm, eve):
        assert [value(each, key, "Eve") for key in ("armour", "health_2")] == ["2", "3"]
