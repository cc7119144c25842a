"""The chance of each total, for rolls whose odds need a library that is loaded on first use."""

from functools import partial

from rules.chances import Odds
from rules.errors import RollError
from rules.kind import Roll
from rules.wording import number, percent
from ui.app import App
from ui.controls.nodes import Child, h
from ui.controls.text import hint
from ui.state.formats.untrusted import Refused

_PAUSE_SECONDS = 0.35
_MOST_BARS = 120


class Distribution:
    """The chart of totals. It waits for a pause in typing, since its work holds the page."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._wanted: dict[str, str] | None = None
        self.odds: Odds | None = None
        self._problem = ""

    def want(self, roll: Roll | None) -> None:
        texts = roll.texts if roll else None
        if texts != self._wanted:
            self._wanted, self.odds, self._problem = texts, None, ""
            if roll:
                self._app.after(_PAUSE_SECONDS, partial(self._work_out, roll, texts))

    async def _work_out(self, roll: Roll, wanted: dict[str, str] | None) -> None:
        try:
            if wanted is self._wanted and self._app.tumble.moving:
                self._app.after(_PAUSE_SECONDS, partial(self._work_out, roll, wanted))
                return
            if wanted is self._wanted:
                await self._app.device.files.load_library(roll.odds_library)
            if wanted is self._wanted:
                self.odds = roll.odds()
        except RollError as error:
            self._problem = error.problem
        except Refused as error:
            self._problem = str(error)

    def view(self) -> Child:
        waiting = self._wanted is not None and hint(self._problem or "Working out the odds…")
        return h(".odds.distribution", _chart(self.odds) if self.odds else waiting)


def _chart(odds: Odds) -> Child:
    totals, chances = list(odds.totals), [float(chance) for chance in odds.totals.values()]
    bars = chances[:: len(chances) // _MOST_BARS + 1]
    tallest = max(bars)
    path = "".join(f"M{x}.1 100v-{100 * c / tallest:.1f}h.8V100z" for x, c in enumerate(bars))
    average = round(sum(total * chance for total, chance in zip(totals, chances, strict=True)), 1)
    box = f"0 0 {len(bars)} 100"
    return [
        h("svg", h("path", d=path), viewBox=box, preserveAspectRatio="none", aria_hidden=True),
        hint(
            f"Totals run from {number(totals[0])} to {number(totals[-1])}, and average"
            f" {f'{average:.1f}'.removesuffix('.0').replace('-', '−')}."
            f" None is likelier than {percent(max(odds.totals.values()))}."
        ),
    ]
