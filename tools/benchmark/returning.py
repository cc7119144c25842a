"""Where a slowed repeat visit spends its time, and what opening each kind of screen adds."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from statistics import median

from playwright.sync_api import Page, Playwright

from ..browsing import run_python, running, wait_for_snapshot
from .probes import APP, ROLL
from .rivals import dice_box
from .visits import CountingServer, profile, visit

_VISITS = 5
_PLAY = f"""{APP}
from rules.catalog import GAMES
from rules.fighting import Side
from ui.state.calls.composing import CallDraft
from ui.state.fights import encounters, rounds
from ui.state.formats.links import call_link
from ui.state.projection.rolls import project_call
do = app.store.do
prepared = do(encounters.create_example_encounter("foglands")).id
fight = do(encounters.start_fight(prepared, encounters.usual_party(app.store, "foglands"))).id
do(rounds.choose_first(fight, Side.PARTY, False))
call_link(project_call(CallDraft.blank(GAMES["foglands"]).build(app.store, "call")))"""
_NOTE_STAGES = """window.stages = {};
const compile = WebAssembly.compileStreaming;
WebAssembly.compileStreaming = (response) =>
  compile(response).finally(() => { stages.wasm = performance.now(); });
new MutationObserver(() => { stages.python ??= performance.now(); })
  .observe(document, { subtree: true, attributeFilter: ["data-python"] });"""
_STAGES = """[stages.wasm, performance.getEntriesByName("pyodide")[0].startTime, stages.python]"""
_PARTS = (
    "The page, its scripts and the compiled interpreter arrive from the cache",
    "Pyodide starts, and its memory is restored",
    "PyScript starts, and the browser's adapters are imported",
    "The records are read, and the screen is drawn",
)


def _roll_a_few(page: Page) -> None:
    """Chromium keeps the interpreter's compiled code once enough of it has run. Otherwise the
    first screen to do much would speed up all the visits after it.
    """
    for _ in range(8):
        page.get_by_role("button", name="Roll", exact=True).click()
        page.wait_for_timeout(1000)


def measure(playwright: Playwright, site: Mapping[str, bytes]) -> Iterator[str]:
    server, rival = CountingServer(site), CountingServer(dice_box())
    times: dict[str, list[float]] = defaultdict(list)
    timelines: list[list[float]] = []
    with running(server) as url, running(rival) as other, profile(playwright) as context:
        context.add_init_script(_NOTE_STAGES)
        visit(context, rival, other).page.close()
        with visit(context, server, url).page as page:
            wait_for_snapshot(page)
            screens = {"Roll": ROLL, "A call": f"#{run_python(page, _PLAY)}", "A fight": "#fight"}
            page.wait_for_timeout(500)
        with visit(context, server, url + ROLL).page as page:
            _roll_a_few(page)
        for _ in range(_VISITS):
            for label, fragment in screens.items():
                opened = visit(context, server, url + fragment, slowed=True, lingers=False)
                times[label].append(opened.milliseconds)
                if label == "Roll":
                    timelines.append([0, *opened.page.evaluate(_STAGES), opened.milliseconds])
                opened.page.close()
            opened = visit(context, rival, other, slowed=True, lingers=False)
            times["dice-box"].append(opened.milliseconds)
            opened.page.close()
        with visit(context, server, url + "#table/pathways").page as page:
            for name in ("Start a table", "Play by link"):
                page.get_by_role("button", name=name).click()
            page.locator("[data-invite]").wait_for()
            page.wait_for_timeout(500)
        for _ in range(_VISITS):
            opened = visit(context, server, url + "#table", slowed=True, lingers=False)
            times["A table"].append(opened.milliseconds)
            opened.page.close()
    marks = [median(each) for each in zip(*timelines, strict=True)]
    yield "| A repeat visit, slowed 4× | ms | Share |\n|---|---|---|"
    for part, start, end in zip(_PARTS, marks, marks[1:], strict=False):
        yield f"| {part} | {end - start:.0f} | {(end - start) / marks[-1]:.0%} |"
    box, usual = median(times.pop("dice-box")), median(times["Roll"])
    yield f"\n÷ dice-box: {marks[2] / box:.1f} until Pyodide runs, and {usual / box:.1f} in all.\n"
    yield "| It opens | ms | ÷ the roll screen |\n|---|---|---|"
    for label, each in times.items():
        yield f"| {label} | {median(each):.0f} | {median(each) / usual:.2f} |"


def snapshot(playwright: Playwright, site: Mapping[str, bytes]) -> Iterator[str]:
    server = CountingServer(site)
    with running(server) as url, profile(playwright) as saved, profile(playwright) as plain:
        plain.add_init_script("window.Worker = class { postMessage() {} }")
        for context in (saved, plain):
            with visit(context, server, url).page as page:
                if context is saved:
                    wait_for_snapshot(page)
                run_python(page, _PLAY)
                page.wait_for_timeout(500)
            with visit(context, server, url + ROLL).page as page:
                _roll_a_few(page)
        yield "| Slowed 4× | With the snapshot, s | Without | Saved |\n|---|---|---|---|"
        for label, fragment in (("The roll screen", ROLL), ("A fight", "#fight")):
            times: tuple[list[float], list[float]] = [], []
            for _ in range(_VISITS):
                for context, own in zip((saved, plain), times, strict=True):
                    opened = visit(context, server, url + fragment, slowed=True)
                    opened.page.close()
                    own.append(opened.milliseconds / 1000)
            restored, ordinary = map(median, times)
            yield f"| {label} | {restored:.2f} | {ordinary:.2f} | {1 - restored / ordinary:.0%} |"
