import pytest
from playwright.sync_api import expect

from tools.browsing import serving

pytestmark = pytest.mark.cold


def test_the_game_in_the_architecture_doc_gets_form_link_odds_and_log(new_player, next_build):
    with serving(next_build) as url:
        player = new_player(at=url).open()
        player.choose_game("Limbo")
        player.tap("Increase Spring")
        player.type("Bar", 7)
        expect(player.page.locator("[data-chance]")).to_have_text("38%")
        friend = new_player(at=url).open(player.copy())
        assert (friend.roll(6), friend.total()) == (["Cleared"], 7)
        friend.odds_chart()
        expect(friend.page.get_by_role("table")).to_contain_text("Cleared 100%")
        expect(friend.log()).to_contain_text(["Vault"])
