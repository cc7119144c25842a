"""How fast a tap answers in a long and crowded fight."""

from collections.abc import Iterator, Mapping

from playwright.sync_api import Playwright

from ..browsing import run_python, running
from .probes import APP, SAMPLES, Answer, answer_table, tap
from .visits import CountingServer, profile, visit

# 30 combatants, and 49 rounds in which six enemies attack and the wounded are healed.
LONG_FIGHT = f"""{APP}
from rules.fighting import Side
from ui.state.commands import Attacks
from ui.state.fights import encounters, harm, reading, rounds, throwing
from ui.state.sheets.actions import set_values
from ui.state.sheets.vitals import How
do = app.store.do
prepared = do(encounters.create_example_encounter("pathways")).id
fight = do(encounters.start_fight(prepared, encounters.usual_party(app.store, "pathways"))).id
now = lambda: reading.FightReader.of(app.store, fight)
raider, hero = now().everyone(Side.FOES)[0], now().everyone(Side.PARTY)[0]
do(encounters.add_combatants(fight, Side.FOES, raider.data["sheet"], "", 23))
do(set_values(hero.data["sheet"], {{"class_health": "99"}}))
do(rounds.choose_first(fight, Side.FOES, False))
while now().record["round"] < 50:
    attacks = list(throwing.joint_attacks(now(), Side.FOES).values())[:6]
    app.submit(Attacks(fight, throwing.roll_attacks(now(), attacks)))
    for _ in range(2):  # critical hits wait for a second tap
        do(harm.apply_all_hits(fight))
    do(harm.change_vitals(fight, raider.id, How.HARM, "", 1))
    do(harm.change_vitals(fight, hero.id, How.HEAL, "health", 99))
    do(harm.change_vitals(fight, raider.id, How.HEAL, "health", 1))
    for _ in range(2):
        do(rounds.next_phase(fight, now().record["round"], now().record["phase"]))
app.run(lambda: app.go("fight/" + fight))
"""
_ROW = "[data-combatant]:nth-child(9)"
OPEN_AN_ATTACK, ROLL_IT, UNDO = f"{_ROW} .move", "dialog .ways .primary", ".dock .side"


def measure(playwright: Playwright, site: Mapping[str, bytes]) -> Iterator[str]:
    server = CountingServer(site)
    times: dict[str, list[Answer]] = {}
    with running(server) as url, profile(playwright) as context:
        page = visit(context, server, url).page
        run_python(page, LONG_FIGHT)
        page.wait_for_timeout(3000)
        if (rows := page.locator("[data-combatant]").count()) != 30:
            raise RuntimeError(f"The fight has {rows} rows.")
        steps = {
            "Mark as acted": (f"{_ROW} > .square", ".fight"),
            "Open an attack": (OPEN_AN_ATTACK, "dialog .said"),
            "Roll it": (ROLL_IT, ".thrown"),
            "Undo": (UNDO, ".toast"),
            "Next phase": (".dock .main", ".fight"),
        }
        for _ in range(SAMPLES // 2):
            for label, (selector, sign) in steps.items():
                times.setdefault(label, []).append(tap(page, selector, sign))
    yield from answer_table("A fight of 30, from round 50", times)
