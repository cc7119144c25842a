"""The visitor draws each screen twice and checks that nothing changed."""

import pytest

from rules.catalog import GAMES, KINDS
from tests.screens.visitor import name_of
from ui.shell.routes import PAGES
from ui.state.games import games_with_sheets
from ui.state.storage.collections import CALLS, SHEETS


async def furnish(visitor, game):
    """A character, a creature, a call and its answer. Returns a fragment for each screen."""
    await visitor.open(f"#sheets/{game.id}")
    await visitor.tap("Try an example", "Send, copy or delete", "Send sheet")
    links = [visitor.shared_link]
    await visitor.open("#calls")
    await visitor.tap("Send the call")
    links.append(visitor.shared_link)
    await visitor.open(links[-1])
    await visitor.tap("Roll", "Send to the GM")
    await visitor.open(f"#{game.kinds[0].id}")
    await visitor.tap("Roll", "Pin this roll", "Share result")
    links.append(visitor.shared_link)
    await visitor.open("#sheets")
    await visitor.tap("New creature")
    store = visitor.app.store
    return [
        *links,
        *(f"#{page}" for page in PAGES),
        *(f"#{route}{kind.id}" for kind in game.kinds for route in ("", "odds/")),
        *(f"#sheet/{key}{mode}" for key in store.keys(SHEETS) for mode in ("", "/edit")),
        *(f"#board/{key}" for key in store.keys(CALLS)),
        *("#calls/sent", "#calls/prepared", "#nowhere"),
    ]


@pytest.mark.parametrize("game", games_with_sheets(), ids=lambda game: game.id)
async def test_every_control_on_every_screen_can_be_tapped(visitor, game):
    tapped = set()
    for fragment in await furnish(visitor, game):
        await visitor.open(fragment)
        for name in [name_of(node) for node in visitor.controls()]:
            key = (visitor.app.screen.title, name)
            if key in tapped or name.startswith(("Delete", "Again")) or name.isdecimal():
                continue
            node = next((n for n in visitor.controls() if name_of(n) == name), None)
            if node and node.attributes.get("aria-disabled") != "true":
                await visitor.press(node)
                tapped.add(key)
            await visitor.open(fragment)
    assert len(tapped) > 150


@pytest.mark.parametrize("kind", KINDS)
async def test_each_kind_rolls_from_its_blank_form(visitor, kind):
    await visitor.open("#dice?notation=2d6" if kind == "dice" else f"#{kind}")
    await visitor.tap("Roll")
    assert visitor.hooks("total"), visitor.app.notices.toast


async def test_a_player_meets_no_gm_tools_until_they_ask(visitor):
    for page in ("", "sheets", "log"):
        await visitor.open(f"#{page}")
        assert not visitor.offers("Prepare") and not visitor.offers("New creature")
    await visitor.tap(f"{next(iter(GAMES.values())).title}: change game", "I am the GM", "Close")
    assert visitor.offers("Prepare")
    assert len(visitor.controls("Main")) == 4
