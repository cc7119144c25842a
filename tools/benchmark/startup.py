"""Start-up of the four pages, taken in turns so that each meets the same machine."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from statistics import median

from playwright.sync_api import Playwright

from dicecall.server import gzipped

from ..browsing import running, wait_for_snapshot
from .rivals import bare_pyodide, dice_box, stock_pyscript
from .visits import CountingServer, profile, visit

PROFILES = 3
_FIRST_PAGE = "First visit on 4G, until the first page can be used, s"
# Its script is inline, so it takes a choice from the moment that it is painted.
_FIRST_PAINT = "performance.getEntriesByName('first-contentful-paint')[0].startTime"
_REPEATS = [("Repeat visit, s", False)] * 3 + [("Repeat visit slowed 4×, s", True)] * 2


def measure(playwright: Playwright, site: Mapping[str, bytes]) -> Iterator[str]:
    sites = {
        "Dicecall": site,
        "Stock PyScript": stock_pyscript(),
        "dice-box": dice_box(),
        "Bare Pyodide": bare_pyodide(site),
    }
    for files in sites.values():
        for content in files.values():
            gzipped(content)  # beforehand, as a host would have
    servers = {name: CountingServer(files) for name, files in sites.items()}
    figures: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    with ExitStack() as stack:
        urls = {name: stack.enter_context(running(server)) for name, server in servers.items()}
        for _ in range(PROFILES):
            for name, server in servers.items():
                with profile(playwright) as context:
                    server.bodies.clear()
                    first = visit(context, server, urls[name], on_4g=True)
                    figures["First visit on 4G, s"][name].append(first.milliseconds / 1000)
                    usable = first.page.evaluate(_FIRST_PAINT) if name == "Dicecall" else None
                    figures[_FIRST_PAGE][name].append((usable or first.milliseconds) / 1000)
                    figures["Transferred on 4G, MB"][name].append(first.transferred / 1e6)
                    twice = sum(count > 1 for count in server.bodies.values())
                    figures["Files sent twice on 4G"][name].append(twice)
                with profile(playwright) as context:
                    first = visit(context, server, urls[name])
                    if name == "Dicecall":
                        wait_for_snapshot(first.page)
                    first.page.close()
                    figures["First visit, s"][name].append(first.milliseconds / 1000)
                    figures["Transferred before ready, MB"][name].append(first.before_ready / 1e6)
                    figures["Transferred in all, MB"][name].append(first.transferred / 1e6)
                    for label, slowed in _REPEATS:
                        again = visit(context, server, urls[name], slowed=slowed)
                        again.page.close()
                        figures[label][name].append(again.milliseconds / 1000)
                        figures["Transferred on a repeat, MB"][name].append(again.transferred / 1e6)
    yield f"| Measure | {' | '.join(sites)} | ÷ stock | ÷ dice-box | ÷ bare |"
    yield "|---" * 8 + "|"
    for label, by_site in figures.items():
        ours, *others = (median(by_site[name]) for name in sites)
        ratios = (f"{ours / other:.2f}" if other else "" for other in others)
        cells = [label, *(f"{each:.2f}" for each in (ours, *others)), *ratios]
        yield f"| {' | '.join(cells)} |"
