"""The chance of each total, for rolls whose odds need a library that is loaded on first use."""

from fractions import Fraction

from rules.chances import Odds
from rules.errors import RollError
from rules.kind import Roll
from rules.wording import number, percent

from ..app import App
from ..browser import libraries
from ..browser.nodes import Child, h
from ..state.untrusted import Refused
from .controls import hint

_PAUSE_SECONDS = 0.35
_MOST_BARS = 120


class Distribution:
    """Waits for a pause in typing, since the work cannot be interrupted."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._wanted: dict[str, str] = {}
        self.odds: Odds | None = None
        self._problem = ""

    async def _work_out(self, roll: Roll, wanted: dict[str, str]) -> None:
        try:
            if wanted is self._wanted:
                await libraries.load(roll.odds_library)
            if wanted is self._wanted:
                self.odds = roll.odds()
        except RollError as error:
            self._problem = error.problem
        except Refused as error:
            self._problem = str(error)

    def view(self, roll: Roll, busy: bool = False) -> Child:
        if roll.texts != self._wanted or (busy and not self.odds and not self._problem):
            wanted = self._wanted = {} if busy else roll.texts
            self.odds, self._problem = None, ""
            if wanted:
                self._app.after(_PAUSE_SECONDS, lambda: self._work_out(roll, wanted))
        content = _chart(self.odds) if self.odds else hint(self._problem or "Working out the odds…")
        return h(".odds.distribution", content)


def _chart(odds: Odds) -> Child:
    totals, chances = list(odds.totals), [float(chance) for chance in odds.totals.values()]
    bars = chances[:: len(chances) // _MOST_BARS + 1]
    tallest, likeliest = max(bars), max(odds.totals, key=odds.totals.__getitem__)
    path = "".join(f"M{x}.1 100v-{100 * c / tallest:.1f}h.8V100z" for x, c in enumerate(bars))
    average = round(sum(total * chance for total, chance in zip(totals, chances, strict=True)), 1)
    peak: Fraction = odds.totals[likeliest]
    return [
        h(
            "svg",
            h("path", d=path),
            viewBox=f"0 0 {len(bars)} 100",
            preserveAspectRatio="none",
            aria_hidden=True,
        ),
        hint(
            f"Totals run from {number(totals[0])} to {number(totals[-1])}, and average"
            f" {f'{average:.1f}'.removesuffix('.0').replace('-', '−')}."
            f" None is likelier than {percent(peak)}."
        ),
    ]
