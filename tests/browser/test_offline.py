from functools import partial

import pytest

from tests.browser.outside import HELD_CLOCK, Host, body_has, rolls, spoil
from tools.benchmark.visits import CountingServer
from tools.browsing import run_python, running, under_sub_path, wait_until_ready

pytestmark = pytest.mark.cold

# Hears what the page's own callbacks hear, whatever the page makes of it.
LISTEN = """
import asyncio, js
from ui.browser.offline import keep_offline
offers, states = [], []
def offer(update):
    offers.append(update)
    js.document.body.dataset.update = "offered"
listening = asyncio.ensure_future(keep_offline(offer, states.append))
"""
IS_NEXT = "from rules.catalog import GAMES; 'limbo' in GAMES"
UPDATE = """async () => {
  const { installing } = await (await navigator.serviceWorker.ready).update();
  await new Promise((done) => (installing.onstatechange = done));
  return installing.state;
}"""


@pytest.fixture
def new_player(new_player):
    return partial(new_player, service_workers="allow")


def visit(player, copy="whole"):
    player.page.goto(f"{player.url}#pathways.death")
    body_has(player.page, "offline", copy)
    if copy == "whole":
        player.page.wait_for_function("() => navigator.serviceWorker.controller")
    return player.page


def reconnect(page):
    page.context.set_offline(True)
    page.wait_for_function("() => !navigator.onLine")
    page.context.set_offline(False)


def works_with_no_server(page):
    page.context.set_offline(True)
    page.reload()
    rolls(page)
    for library in ("icepool", "segno"):
        assert page.evaluate("async (name) => (await dicecallLibrary(name)).byteLength", library)
    assert "Pyodide" in page.evaluate("fetch('licences.txt').then((answer) => answer.text())")
    body_has(page, "offline", "whole")


def test_after_one_visit_within_budget_everything_works_with_no_server(new_player, site):
    server = CountingServer(site)
    with running(server) as url:
        page = visit(player := new_player(at=url))
        assert 4_000_000 < server.sent <= 5_500_000
        server.sent = 0
        rolls(visit(player.another_tab()))
        assert server.sent == 0, "A repeat visit transfers nothing."
    works_with_no_server(page)
    faces = page.evaluate("""Promise.all([...document.fonts].map((face) => face.load()))
      .then((faces) => faces.map((f) => [f.family.replaceAll('"', ""), f.weight, f.display]))""")
    assert faces == [["Young Serif", "400", "swap"], ["Figtree", "300 900", "swap"]]


def test_a_new_build_takes_over_whole_and_keeps_the_runtime(new_player, site, next_build):
    server = CountingServer(site)
    with running(server) as url:
        page = visit(new_player(at=url))
        run_python(page, LISTEN)
        page.evaluate("caches.open('another app')")
        server.files, server.sent = under_sub_path(next_build), 0
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        body_has(page, "update", "offered")
        assert not run_python(page, IS_NEXT)
        with page.expect_navigation():
            run_python(page, "offers[0]()")
        wait_until_ready(page)
        assert run_python(page, IS_NEXT)
        (app,) = (content for name, content in next_build.items() if name.endswith("/app.pack"))
        assert server.sent < len(app) + 50_000
        page.evaluate("""async () => {
          while ((await caches.keys()).length > 2) await new Promise(requestAnimationFrame);
        }""")
        names = page.evaluate("caches.keys()")
        assert [name.split()[0] for name in names] == ["another", "dicecall"]


def test_a_half_published_build_is_not_taken(new_player, site, next_build):
    with running(host := Host(site)) as url:
        player = new_player(at=url)
        page = visit(player)
        host.files = under_sub_path(next_build | {"index.html": site["index.html"]})
        assert page.evaluate(UPDATE) == "redundant"
        page.reload()
        body_has(page, "offline", "whole")
        assert not run_python(page, IS_NEXT)
    player.problems.clear()


def test_an_update_that_met_an_error_arrives_when_the_network_returns(new_player, site, next_build):
    with running(host := Host(site)) as url:
        player = new_player(at=url)
        page = visit(player)
        run_python(page, LISTEN)
        host.files = under_sub_path(next_build)
        spoil(host, "app.pack", 404)
        assert page.evaluate(UPDATE) == "redundant"
        host.faults.clear()
        reconnect(page)
        body_has(page, "update", "offered")
        assert run_python(page, "' '.join(states)") == "saving whole"
    player.problems.clear()


@pytest.mark.parametrize(
    "harms",
    [{"icepool.pack": 404, "licences.txt": 503, "segno.pack": "half"}, {"service-worker.js": 503}],
    ids=["its files", "its script"],
)
def test_a_first_copy_that_failed_is_made_when_the_network_returns(new_player, site, harms):
    with running(host := Host(site)) as url:
        for name, harm in harms.items():
            spoil(host, name, harm)
        player = new_player(at=url, script=HELD_CLOCK)
        page = visit(player, "incomplete")
        host.faults.clear()
        reconnect(page)
        body_has(page, "offline", "whole")
        page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    player.problems.clear()
    works_with_no_server(page)


def test_a_cleared_cache_is_mended_once_the_host_recovers(new_player, site):
    with running(host := Host(site)) as url:
        player = new_player(at=url, script=HELD_CLOCK)
        page = visit(player)
        page.evaluate("caches.keys().then(([name]) => caches.delete(name))")
        spoil(host, "licences.txt", 503)
        page.reload()
        body_has(page, "offline", "incomplete")
        host.faults.clear()
        page.evaluate("elapse(30_000)")
        body_has(page, "offline", "whole")
    player.problems.clear()
    works_with_no_server(page)


def test_plain_http_has_no_offline_copy(new_player, url):
    rolls(visit(new_player(at=url.replace("127.0.0.1", "table.test")), "unavailable"))
