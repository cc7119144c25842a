import io

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.browser.player import link_in
from ui.state.formats.fragments import write_fragment


def test_the_qr_code_is_large_and_decodes_to_the_call(new_player):
    player = new_player().open()
    player.open("#calls").type("DL", 9)
    player.tap("QR code")
    code = player.page.get_by_role("img", name="QR code")
    assert code.bounding_box()["width"] > 340
    scanned = zxingcpp.read_barcode(Image.open(io.BytesIO(code.screenshot()))).text
    player.tap("Close", "This call")
    assert scanned == link_in(player.share("Send as a separate link"))


def test_hostile_links_are_refused_and_store_nothing(player):
    for fragment, words in [
        (write_fragment(b"[" + b" " * 4_000_000 + b"]", 2), "more than the limit"),
        (write_fragment(b"[" * 60_000, 2), "nested"),
        (write_fragment(b'["r",["<script type=py>1/0</script>",{}]]', 1), "<script type=py>"),
        ("v9.abc", "newer Dicecall"),
        ("x" * 20_000, "longer than the limit"),
    ]:
        player.open(f"#{fragment}")
        player.is_alerted(words)
    assert not any(map(player.stored, ("sheets", "calls", "answers", "log", "settings")))


def test_a_link_pasted_anywhere_opens(player):
    link = player.open("#pathways.death?attempt=3").copy()
    player.go("Log")
    player.page.evaluate("(text) => navigator.clipboard.writeText(text)", f"try this: {link}!")
    player.page.keyboard.press("Control+V")
    expect(player.field("Attempt")).to_have_value("3")


def test_a_share_that_is_cancelled_or_refused_is_no_error_and_offers_the_text(player):
    player.roll()
    refuse = "(name) => { navigator.share = () => Promise.reject(new DOMException('', name)); }"
    for name in ("AbortError", "NotAllowedError"):
        player.page.evaluate(refuse, name)
        player.tap("Share result")
        player.sees("It was not shared")
        expect(player.page.get_by_role("alert")).to_have_count(0)
        assert player.copy("Copy").startswith("Skill roll.")
