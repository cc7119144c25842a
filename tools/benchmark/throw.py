"""How soon a slow phone shows dice in flight, and how smoothly they fly."""

from collections.abc import Iterator, Mapping
from statistics import median, quantiles

from playwright.sync_api import Page, Playwright

from ..browsing import running
from .fight import OPEN_AN_ATTACK, ROLL_IT, UNDO, begin_fight
from .probes import ROLL, SAMPLES
from .table import seated
from .visits import CountingServer, profile, slow_down, visit

# From the finger's lifting until the dice are painted flying, and until they have their faces.
_WATCH = """() => {
  const frame = () => new Promise(requestAnimationFrame);
  const follow = async ({ timeStamp }) => {
    // The first task after the painting of the first frame that holds it.
    const painted = async (selector) => {
      let found;
      while (!found) found = (await frame(), document.querySelector(selector));
      const now = await scheduler.postTask(() => performance.now(), { priority: "user-blocking" });
      if (!found.getAnimations().length) throw new Error(`${selector} does not move`);
      return now - timeStamp;
    };
    const flying = await painted("[data-thrown] > .flight");
    const solid = await painted("[data-thrown] .solid");
    let last = await frame(), frames = 0, dropped = 0;
    while (document.querySelector("[data-tumbling]")) {
      const now = await frame(), span = Math.max(Math.round((now - last) / (1000 / 60)), 1);
      [frames, dropped, last] = [frames + span, dropped + span - 1, now];
    }
    return [flying, solid, dropped, frames];
  };
  window.watched = new Promise((done) =>
    addEventListener("click", (event) => done(follow(event)), { capture: true, once: true }));
}"""
_Throw = tuple[float, float, float, float]


def _touch(page: Page, selector: str, watched: bool = False) -> None:
    """As a finger does it: the page has been still, and the press lasts a moment."""
    page.locator(selector).first.scroll_into_view_if_needed()
    box = page.locator(selector).first.bounding_box()
    if not box:
        raise RuntimeError(f"{selector} is not shown.")
    if watched:
        page.evaluate(_WATCH)
    session = page.context.new_cdp_session(page)
    page.wait_for_timeout(600)
    point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    session.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [point]})
    page.wait_for_timeout(80)
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def _throw(page: Page, selector: str) -> _Throw:
    _touch(page, selector, watched=True)
    flying, solid, dropped, frames = page.evaluate("watched")
    return flying, solid, dropped, frames


def _from_a_sheet(page: Page) -> _Throw:
    page.get_by_role("button", name="Hunting knife").dispatch_event("click")
    return _throw(page, ROLL_IT)


def _attack(page: Page) -> _Throw:
    _touch(page, OPEN_AN_ATTACK)
    thrown = _throw(page, ROLL_IT)
    _touch(page, UNDO)
    return thrown


def measure(playwright: Playwright, site: Mapping[str, bytes]) -> Iterator[str]:
    server = CountingServer(site)
    with running(server) as url, profile(playwright) as context:
        visit(context, server, url + ROLL).page.close()
        page = visit(context, server, url + ROLL, slowed=True).page
        throws = {"Roll": [_throw(page, ".dock .main") for _ in range(SAMPLES)]}
        page.goto(f"{url}#sheets/foglands")
        page.get_by_role("button", name="Try an example").click()
        throws["An attack on a sheet"] = [_from_a_sheet(page) for _ in range(SAMPLES)]
        begin_fight(page, 10)
        page.wait_for_timeout(3000)
        throws["An attack in a fight of 30"] = [_attack(page) for _ in range(SAMPLES)]
    with seated(playwright, site) as night:
        page = night.player
        page.emulate_media(reduced_motion="no-preference")
        slow_down(page)
        throws["Roll, at a live table"] = [_throw(page, ".dock .main") for _ in range(SAMPLES)]
    yield "| Slowed 4× | Dice flying, ms | Middle half | With faces, ms | Frames dropped |"
    yield "|---|---|---|---|---|"
    for label, each in throws.items():
        flying, solid, dropped, frames = map(median, zip(*each, strict=True))
        low, _, high = quantiles(throw[0] for throw in each)
        yield (
            f"| {label} | {flying:.0f} | {low:.0f} to {high:.0f} | {solid:.0f}"
            f" | {dropped:.0f} of {frames:.0f} |"
        )
