import re

import pytest
from playwright.sync_api import expect

from dicecall.builder.assemble import assemble
from dicecall.builder.runtime import ROOT
from tools.browsing import serving

pytestmark = pytest.mark.cold


def test_the_game_in_the_architecture_doc_gets_form_link_odds_and_log(new_player, source_copy):
    doc = (ROOT / "docs/architecture.md").read_text("utf-8")
    (source_copy / "rules/limbo").mkdir()
    (source_copy / "rules/limbo/__init__.py").write_text(
        re.search("```python\n(.*?)```", doc, re.S)[1]
    )
    with serving(assemble(source_copy)) as url:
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
