"""The live table through the real ntfy on loopback: delay, catching up, and memory."""

import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from statistics import median

from playwright.sync_api import Page, Playwright

from dicecall.relayed import with_relays
from ui.state.channel.session import MESSAGES_A_MINUTE

from ..browsing import run_python, running
from ..ntfy import UNLIMITED, running_ntfy
from .probes import APP, ROLL, SAMPLES, memory_of, memory_table
from .visits import CountingServer, profile, visit

MISSED = 200
# A seat that sent more in a minute, the missed rolls included, would be taken for a flood.
_PACE_SECONDS = 60 / (MESSAGES_A_MINUTE - MISSED - SAMPLES)
# Both pages read one clock, since they are on one machine.
_ROLL = """() => {
  const start = Date.now();
  document.querySelector(".dock .main").click();
  return start;
}"""
_AWAIT_ROLL = """(number) => {
  window.shown = new Promise((done, failed) => {
    const giveUp = setTimeout(failed, 60_000, `Roll ${number} was never shown.`);
    new MutationObserver((_, self) => {
      const latest = document.querySelector("[data-feed-total] .line small");
      if (latest?.textContent !== `#${number}`) return;
      self.disconnect();
      clearTimeout(giveUp);
      document.body.offsetHeight;
      done(Date.now());
    }).observe(document.body, { childList: true, subtree: true });
  });
}"""
_IS_SENDING = f"{APP}\nbool(app.connection._session._parcels)"
_HANG_UP = "[hang_up() for hang_up in connection._hang_ups.values()]"


class Night:
    def __init__(self, gm: Page, player: Page) -> None:
        self.gm, self.player, self.rolls = gm, player, 0
        gm.get_by_role("button", name="Start a table").click()
        gm.get_by_role("button", name="Play live").dispatch_event("click")
        player.goto(gm.locator("[data-invite]").input_value())
        player.get_by_label("Your name").fill("Ash")
        player.get_by_role("button", name="Join", exact=True).click()
        gm.get_by_role("button", name="Let in").click()
        player.get_by_role("region", name="Dice tray").wait_for()
        player.evaluate("(hash) => { location.hash = hash; }", ROLL)
        player.emulate_media(reduced_motion="reduce")
        player.wait_for_timeout(1000)

    def roll(self) -> float:
        """Until the GM's page shows it."""
        self.rolls += 1
        self.gm.evaluate(_AWAIT_ROLL, self.rolls)
        start = self.player.evaluate(_ROLL)
        return float(self.gm.evaluate("shown") - start)

    def catch_up(self) -> float:
        """No roll is made while the last one's message is on its way."""
        # Going offline leaves a stream open.
        run_python(self.gm, f"{APP}\nconnection = app.connection\n{_HANG_UP}")
        self.gm.context.set_offline(True)
        run_python(self.gm, "connection._session.relays[0].stream_failed(0); app.run()")
        for _ in range(MISSED):
            self.player.evaluate(_ROLL)
            while run_python(self.player, _IS_SENDING):
                self.player.wait_for_timeout(10)
        self.rolls += MISSED
        self.gm.evaluate(_AWAIT_ROLL, self.rolls)
        start = self.gm.evaluate("Date.now()")
        self.gm.context.set_offline(False)
        return float(self.gm.evaluate("shown") - start)


@contextmanager
def seated(
    playwright: Playwright, site: Mapping[str, bytes], game: str = "foglands"
) -> Iterator[Night]:
    """A GM, and a player on the roll screen, each in a browser of their own."""
    with ExitStack() as stack:
        server = CountingServer(with_relays(site, [stack.enter_context(running_ntfy(*UNLIMITED))]))
        url = stack.enter_context(running(server))
        gm, player = (
            visit(stack.enter_context(profile(playwright)), server, url + fragment).page
            for fragment in (f"#table/{game}", "#table")
        )
        gm.emulate_media(reduced_motion="reduce")
        yield Night(gm, player)


def measure(playwright: Playwright, site: Mapping[str, bytes]) -> Iterator[str]:
    with seated(playwright, site) as night:
        gm, delays = night.gm, []
        for _ in range(SAMPLES):
            delays.append(night.roll())
            gm.wait_for_timeout(200)
        away = night.catch_up()
        early, first = memory_of(gm), night.rolls
        while night.rolls < 2000:
            time.sleep(max(_PACE_SECONDS - night.roll() / 1000, 0))
        late = memory_of(gm)
        later = []
        for _ in range(SAMPLES):
            later.append(night.roll())
            gm.wait_for_timeout(200)
    yield "| At a live table | ms |\n|---|---|"
    yield f"| Tap on Roll → shown on another device | {median(delays):.0f} |"
    yield f"| The same after 2,000 events | {median(later):.0f} |"
    yield f"| Back online after {MISSED} missed rolls → caught up | {away:.0f} |\n"
    yield from memory_table(f"The GM’s memory | After {first} events", early, late)
