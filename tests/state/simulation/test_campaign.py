"""Every device has every character as the campaign's own account does, after every move."""

import random

import pytest

from tests.state.simulation.campaign import Campaign
from tests.state.simulation.group import Group


@pytest.fixture
def seed(live, monkeypatch):
    ids = random.Random(live)
    monkeypatch.setattr("secrets.randbelow", ids.randrange)
    monkeypatch.setattr("secrets.token_bytes", ids.randbytes)
    return int(live)


@pytest.mark.parametrize("live", [True, False], ids=["live", "by link"])
@pytest.mark.parametrize("game", ["foglands", "pathways"])
async def test_each_character_is_as_its_people_left_it(unrehearsed, game, live, seed):
    campaign = Campaign(Group(game, seed, live), seed)
    await campaign.begin()
    for move in campaign.chance.sample(campaign.moves() * 2, 2 * len(campaign.moves())):
        await campaign.play(move)
