"""The same night by taps, by links and through a faulty relay ends the same, and leaks nothing."""

import base64
import json
import random
import re
import zlib
from contextlib import suppress

import pytest

from tests.state.simulation.night import ONLY_FOR_COLE, SECRETS, Night
from tests.state.simulation.ways import NAMES, ByLinks, ByRelay, ByTableLinks, ByTaps
from tests.state.table import crypto
from tests.state.table.world import MINUTE
from ui.state.projection.table import project_for_all
from ui.state.storage.collections import TABLES
from ui.state.storage.store import Store
from ui.state.table.keys import Keys


def words_in(decoded):
    return set(re.findall(r"\w+", json.dumps(decoded, ensure_ascii=False)))


def without_a_key(data):
    """Whatever can be had from these bytes as they are, or by unpacking any part of them."""
    found = [data]
    for start in range(min(len(data), 300)):
        with suppress(zlib.error):
            found.append(zlib.decompressobj(-15).decompress(data[start:]))
    return b" ".join(found)


def assert_sealed(way):
    """The relay has no key, and someone who is only invited has the outer one."""
    gm, on_the_relay = way.world.invitation["gm"], [base64.b64decode(t) for t in way.world.sent]
    keys = Keys(crypto, way.outsider.members["seed"], gm)
    invited = [keys.unseal(keys.cover, each) for each in on_the_relay]
    assert any(bytes.fromhex(gm) in each for each in invited)
    assert not any(bytes.fromhex(gm) in each for each in on_the_relay)
    assert not any(b'"Bree"' in without_a_key(each) for each in invited[::5])
    assert "Bree" not in words_in(way.outsider.opens(way.world.sent))


def watching(way, game, words):
    """Adds to `words` all that the GM's television has, whenever things have settled."""
    settle = way.settle

    async def settle_and_watch():
        await settle()
        table = next(iter(way.gm.store.all(TABLES)), None)
        words.update(words_in(project_for_all(way.gm.store, table, game)))

    return settle_and_watch


@pytest.mark.parametrize(("game", "seed"), [("foglands", 1), ("pathways", 1), ("pathways", 2)])
async def test_a_night_ends_the_same_every_way(monkeypatch, game, seed):
    dice, ids = random.Random(), random.Random(seed)
    monkeypatch.setattr("secrets.randbelow", ids.randrange)
    monkeypatch.setattr("secrets.token_bytes", ids.randbytes)
    monkeypatch.setattr("rules.kind.draw", lambda sides: dice.randint(1, sides))
    ways, endings = [way(game, seed) for way in (ByTaps, ByLinks, ByRelay, ByTableLinks)], []
    on_television = set()
    for way in ways:
        way.settle = watching(way, game, on_television)
        await (night := Night(way, seed, dice)).play(36)
        endings.append(await night.ending())
        if way is ways[1]:  # the tests of a table rehearse the actions that the other two add
            monkeypatch.setattr("tests.state.device.CheckedStore.do", Store.do)
    by_taps, by_links, by_relay, by_table_links = endings
    assert by_taps["outcomes"] and by_taps["rolls"] > 15
    for part, expected in by_taps.items():
        assert by_links[part] == expected, part
        assert by_relay[part] == expected, part
        assert by_table_links[part] == expected, part

    assert "Round" in on_television or "turn" in on_television
    assert not on_television & (SECRETS | ONLY_FOR_COLE)
    for way in ways[1:]:
        for name in NAMES:
            words = words_in(way.sent_to(name))
            assert "bold" in words and not words & SECRETS
            assert ("Passphrase" in words) == bool(words & ONLY_FOR_COLE) == (name == "Cole")
    assert_sealed(relay := ways[2])
    relay.world.run(2 * MINUTE)
    sent = len(relay.world.sent)
    relay.world.run(30 * MINUTE)
    assert len(relay.world.sent) == sent, "An idle table sends nothing."
