"""How soon a slow phone shows dice in flight, and how smoothly they fly."""

from collections.abc import Iterator, Mapping
from statistics import median, quantiles

from playwright.sync_api import Page, Playwright

from tools.benchmark.probes import APP
from tools.browsing import run_python

from ..browsing import running
from .fight import OPEN_AN_ATTACK, ROLL_IT, UNDO, begin_fight
from .probes import ROLL, SAMPLES
from .table import Night, seated
from .visits import CountingServer, profile, slow_down, visit

# From the finger's lifting until the dice are painted flying, and until they have their faces.
_WATCH = """(tapped) => {
  const frame = () => new Promise(requestAnimationFrame);
  const follow = async ({ timeStamp }) => {
    // The first task after the painting of the first frame that holds it.
    const painted = async (selector) => {
      let found;
      while (!found) {
        if (performance.now() - timeStamp > 10_000) throw new Error(`${selector} never came`);
        found = (await frame(), document.querySelector(selector));
      }
      const now = await scheduler.postTask(() => performance.now(), { priority: "user-blocking" });
      if (!found.getAnimations().length) throw new Error(`${selector} does not move`);
      return now - timeStamp;
    };
    const flying = await painted("[data-tumbling] [data-thrown] > .flight");
    const solid = await painted("[data-tumbling] [data-thrown] .solid");
    // Damage dice are a throw of their own, which begins once these have landed.
    const tray = document.querySelector("[data-tumbling]:has(.solid)");
    let last = await frame(), frames = 0, dropped = 0;
    while (tray.matches("body [data-tumbling]")) {
      const now = await frame(), span = Math.max(Math.round((now - last) / (1000 / 60)), 1);
      [frames, dropped, last] = [frames + span, dropped + span - 1, now];
    }
    return [flying, solid, dropped, frames];
  };
  window.watched = new Promise((done) => tapped
    ? addEventListener("click", (event) => done(follow(event)), { capture: true, once: true })
    : done(follow({ timeStamp: performance.now() })));
}"""
_ENEMY_DICE = "Six enemies’ dice, on a player’s phone"
_BE_A_HERO = f"""{APP}
from ui.state.games import sheet_rules
from ui.state.sheets.actions import set_values
from ui.state.storage.collections import SHEETS
values = dict(sheet_rules("pathways").example().values)
app.run(lambda: app.do(set_values(app.store.keys(SHEETS)[0], values)))"""
_BEGIN = f"""{APP}
from rules.fighting import Side
from ui.state.commands import Attacks
from ui.state.fights import answers, encounters, reading, rounds, throwing
party = encounters.usual_party(app.store, "pathways")
example = app.do(encounters.create_example_encounter("pathways")).id
fight = app.do(encounters.start_fight(example, party)).id
now = lambda: reading.FightReader.of(app.store, fight)
onward = lambda: app.do(rounds.next_phase(fight, now().record["round"], now().record["phase"]))
app.run(lambda: app.do(rounds.choose_first(fight, Side.PARTY, False)))"""
_ENEMIES_ATTACK = """onward()
attacks = list(throwing.joint_attacks(now(), Side.FOES).values())
app.run(lambda: app.submit(Attacks(fight, throwing.roll_attacks(now(), attacks))))"""
_NEXT_ROUND = "app.do(answers.skip_all(fight)); app.run(onward)"
_Throw = tuple[float, float, float, float]


def _touch(page: Page, selector: str, watched: bool = False) -> None:
    """As a finger does it: the page has been still, and the press lasts a moment."""
    page.locator(selector).first.scroll_into_view_if_needed()
    box = page.locator(selector).first.bounding_box()
    if not box:
        raise RuntimeError(f"{selector} is not shown.")
    if watched:
        page.evaluate(_WATCH, True)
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
    page.locator(".number", has_text="Hunting knife").dispatch_event("click")
    return _throw(page, ROLL_IT)


def _attack(page: Page) -> _Throw:
    _touch(page, OPEN_AN_ATTACK)
    thrown = _throw(page, ROLL_IT)
    _touch(page, UNDO)
    return thrown


def _in_a_players_fight(night: Night) -> dict[str, list[_Throw]]:
    """Each round the player attacks, and then the six enemies do."""
    page, attacks, volleys = night.player, [], []
    run_python(page, _BE_A_HERO)
    page.evaluate("location.hash = 'table'")
    page.emulate_media(reduced_motion="no-preference")
    night.gm.wait_for_timeout(4000)
    run_python(night.gm, _BEGIN)
    slow_down(page)
    for _ in range(SAMPLES // 2):
        page.get_by_text("Your turn", exact=True).wait_for()
        page.wait_for_timeout(1500)  # until its buttons are where they will stay
        attacks.append(_throw(page, ".own-dock .main"))
        page.wait_for_timeout(2500)
        page.evaluate(_WATCH, False)
        run_python(night.gm, _ENEMIES_ATTACK)
        flying, solid, dropped, frames = page.evaluate("watched")
        volleys.append((flying, solid, dropped, frames))
        page.wait_for_timeout(1500)
        run_python(night.gm, _NEXT_ROUND)
    return {"A player’s attack in a fight": attacks, _ENEMY_DICE: volleys}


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
    with seated(playwright, site, "pathways") as night:
        throws |= _in_a_players_fight(night)
    yield "| Slowed 4× | Dice flying, ms | Middle half | With faces, ms | Frames dropped |"
    yield "|---|---|---|---|---|"
    for label, each in throws.items():
        flying, solid, dropped, frames = map(median, zip(*each, strict=True))
        low, _, high = quantiles(throw[0] for throw in each)
        times = f"{flying:.0f} | {low:.0f} to {high:.0f} | {solid:.0f}"
        times = "| |" if label == _ENEMY_DICE else times  # which no tap of theirs begins
        yield f"| {label} | {times} | {dropped:.0f} of {frames:.0f} |"
