"""How fast a tap answers in a long and crowded fight."""

from collections.abc import Iterator, Mapping
from statistics import median

from playwright.sync_api import Page, Playwright

from ..browsing import run_python, running
from .probes import APP, SAMPLES, Answer, answer_table, tap
from .visits import CountingServer, profile, visit

_LATE_ROUND = 192  # which the taps take to the limit of 200
_BEGIN = f"""{APP}
from rules.fighting import Side
from ui.state.commands import Act, Attacks
from ui.state.fights import encounters, harm, reading, rounds, throwing
from ui.state.sheets.actions import set_values
from ui.state.formats.change_records import new_deed
do = app.store.do
prepared = do(encounters.create_example_encounter("pathways")).id
fight = do(encounters.start_fight(prepared, encounters.usual_party(app.store, "pathways"))).id
now = lambda: reading.FightReader.of(app.store, fight)
raider, hero = now().everyone(Side.FOES)[0], now().everyone(Side.PARTY)[0]
do(encounters.add_combatants(fight, Side.FOES, raider.data["sheet"], "", 23))
do(set_values(hero.data["sheet"], {{"class_health": "99"}}))
do(rounds.choose_first(fight, Side.FOES, False))
app.run(lambda: app.go("fight/" + fight))
"""
# In each round six enemies attack, and the wounded are healed.
_PLAY_UNTIL = """
while now().record["round"] < {}:
    attacks = list(throwing.joint_attacks(now(), Side.FOES).values())[:6]
    app.submit(Attacks(fight, throwing.roll_attacks(now(), attacks)))
    for _ in range(2):  # critical hits wait for a second tap
        do(harm.apply_all_hits(fight))
    app.submit(Act(fight, [raider.id], new_deed("1")))
    app.submit(Act(fight, [hero.id], new_deed(heal="99")))
    app.submit(Act(fight, [raider.id], new_deed(heal="1")))
    for _ in range(2):
        do(rounds.next_phase(fight, now().record["round"], now().record["phase"]))
app.run()
"""
_ROW = "[data-combatant]:nth-child(12)"
OPEN_AN_ATTACK, ROLL_IT, UNDO = f"{_ROW} .move", "dialog .ways .primary", ".undo-line"


def begin_fight(page: Page, at_round: int) -> None:
    """Of 30 combatants, with every row unfolded."""
    run_python(page, _BEGIN + _PLAY_UNTIL.format(at_round))
    while (folded := page.locator(".folded > [aria-expanded=false]")).count():
        folded.first.dispatch_event("click")
    if (rows := page.locator("[data-combatant]").count()) != 30:
        raise RuntimeError(f"The fight has {rows} rows.")


def _taps(page: Page) -> dict[str, list[Answer]]:
    times: dict[str, list[Answer]] = {}
    steps = {
        "Mark as acted": (f"{_ROW} > .square", ".gm"),
        "Open an attack": (OPEN_AN_ATTACK, "dialog .ways"),
        "Roll it": (ROLL_IT, ".scene .die"),
        "Undo": (UNDO, ".toast"),
        "Next phase": (".dock .main", ".gm"),
    }
    page.wait_for_timeout(3000)
    for _ in range(SAMPLES // 2):
        for label, (selector, sign) in steps.items():
            times.setdefault(label, []).append(tap(page, selector, sign))
    return times


def measure(playwright: Playwright, site: Mapping[str, bytes]) -> Iterator[str]:
    server = CountingServer(site)
    with running(server) as url, profile(playwright) as context:
        page = visit(context, server, url).page
        begin_fight(page, 3)
        early = _taps(page)
        run_python(page, _PLAY_UNTIL.format(_LATE_ROUND))
        late = _taps(page)
    yield from answer_table("A fight of 30, from round 3", early)
    yield f"\n| From round {_LATE_ROUND} | Whole, ms | ÷ from round 3 |\n|---|---|---|"
    for label in early:
        before, after = (median(each.whole for each in own[label]) for own in (early, late))
        yield f"| {label} | {after:.0f} | {after / before:.2f} |"
