"""iOS 18 passes every check for WebAssembly GC, and then crashes on it."""

import pytest

from tests.browser.outside import rolls
from tests.browser.test_snapshot import RESTORED
from tools.browsing import run_python, wait_for_snapshot

pytestmark = pytest.mark.cold

SAFARI = "AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.5 Safari/604.1"
IPHONE = f"Mozilla/5.0 (iPhone; CPU iPhone OS 18_5 like Mac OS X) {SAFARI}"
MAC = f"Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) {SAFARI}"
# One export each of Pyodide's and CPython's small modules that use GC instructions.
GC_HELPERS = {"JsvError_Check", "trampoline_call"}
NOTE_EXPORTS = """{
  window.instantiated = [];
  const note = (made) => {
    instantiated.push(...Object.keys((made.instance ?? made).exports));
    return made;
  };
  const { instantiate, Instance } = WebAssembly;
  WebAssembly.instantiate = (...given) => instantiate(...given).then(note);
  const construct = (_, given) => note(new Instance(...given));
  WebAssembly.Instance = new Proxy(Instance, { construct });
}"""


def device(platform, touch_points):
    return f"""Object.defineProperties(navigator, {{
      platform: {{ value: "{platform}" }}, maxTouchPoints: {{ value: {touch_points} }} }});"""


@pytest.mark.parametrize(
    ("user_agent", "platform", "touch_points", "helpers"),
    [(IPHONE, "iPhone", 5, set()), (MAC, "MacIntel", 0, GC_HELPERS)],
    ids=["iPhone", "Mac"],
)
def test_only_a_desktop_uses_webassembly_gc(
    new_player, user_agent, platform, touch_points, helpers
):
    player = new_player(user_agent=user_agent, script=device(platform, touch_points) + NOTE_EXPORTS)
    rolls(player.open("#pathways.death").page)
    assert GC_HELPERS.intersection(player.page.evaluate("instantiated")) == helpers


def test_an_ipad_uses_none_and_restores_the_snapshot_that_a_real_worker_made(new_player):
    player = new_player(user_agent=MAC, script=device("MacIntel", 5) + NOTE_EXPORTS, snapshots=True)
    rolls(player.open("#pathways.death").page)
    assert not GC_HELPERS.intersection(player.page.evaluate("instantiated"))
    wait_for_snapshot(player.page)
    player.reload()
    assert run_python(player.page, RESTORED)
    assert not GC_HELPERS.intersection(player.page.evaluate("instantiated"))
    rolls(player.page)
