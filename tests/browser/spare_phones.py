"""Starting Python costs more than most tests do, so they take turns with pages that have it."""

from contextlib import contextmanager
from pathlib import Path

from tools.browsing import run_python, wait_until_ready

CLEAR_PAGE = Path(__file__).with_name("clear_page.js").read_text("utf-8")
START_AGAIN = "import ui.shell.start; ui.shell.start.start()"


class SparePhones:
    """Each is a browser profile of its own, in which the app starts anew with nothing stored."""

    def __init__(self, new_player):
        self._new_player, self._spare = new_player, []

    @contextmanager
    def lend(self, device, problems):
        is_new = not self._spare
        player = self._new_player(CLEAR_PAGE) if is_new else self._spare.pop()
        page, player.problems, player.taps = player.page, problems, 0
        page.set_viewport_size(device["viewport"])
        if is_new:
            player.open()
        else:
            run_python(page, START_AGAIN)
            wait_until_ready(page)
        yield player
        self._clear(player)
        self._spare.append(player)

    def _clear(self, player):
        page = player.page
        for other_tab in page.context.pages[1:]:
            other_tab.close()
        player.load_dice()  # fair ones
        page.evaluate("clearPage()")
        page.emulate_media(media="screen", reduced_motion="reduce")
        session = page.context.new_cdp_session(page)
        session.send("Page.resetNavigationHistory")
        session.detach()
