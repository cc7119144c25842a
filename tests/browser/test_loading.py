import json
import threading

import pytest
from playwright.sync_api import expect

from dicecall.builder.runtime import ROOT
from tests.browser.looking import violations
from tests.browser.outside import HELD_CLOCK, START_WARM, Host, body_has, content_type, rolls, spoil
from tests.browser.player import Player
from tools.browsing import (
    PHONE,
    heap_profiler,
    launch_options,
    run_python,
    running,
    serving,
    wait_until_ready,
)

pytestmark = pytest.mark.cold


def fails_with(player, words):
    body_has(player.page, "state", "failed")
    expect(player.page.get_by_role("alert")).to_contain_text(words)
    player.problems.clear()


def test_the_frame_and_progress_come_before_python_and_nothing_looks_alive(new_player):
    player, held = new_player(), []
    player.page.route("**/*.wasm", lambda route: held.append(route))
    player.page.goto(f"{player.url}#dice")
    progress = player.page.get_by_role("progressbar")
    expect(progress).not_to_have_js_property("value", 0)
    assert progress.evaluate("bar => bar.value") < 0.5
    assert not player.page.get_by_role("button").count()
    assert "app.pack" not in player.page.evaluate("JSON.stringify(performance.getEntries())")
    held[0].continue_()
    wait_until_ready(player.page)


def retry(player):
    fails_with(player, "could not be downloaded")
    with player.page.expect_navigation():
        player.page.get_by_role("button", name="Retry").click()


def retry_works(player):
    retry(player)
    wait_until_ready(player.page)
    player.problems.clear()


def test_each_refused_download_says_so_and_retry_works(new_player):
    player, refused = new_player(), ["pyodide.asm.wasm", "core.js", "pyodide.asm.js", "loader.js"]
    player.page.route(lambda url: url.endswith(tuple(refused[:1])), lambda route: route.abort())
    player.page.goto(player.url)
    while refused:
        body_has(player.page, "state", "failed")
        del refused[0]
        retry(player)
    wait_until_ready(player.page)
    player.problems.clear()


def test_retry_gets_past_each_bad_answer_that_the_browser_kept(new_player, site):
    """Each Retry meets the next fault. One that it left in the cache would fail the last start."""
    big = [(name, harm) for name in ("pyodide.asm.wasm", "python.pack") for harm in (404, "half")]
    with running(host := Host(site)) as url:
        player = new_player(at=url)
        spoil(host, "pyodide.asm.js", 503)
        player.page.goto(url)
        for name, harm in [*big, ("main.py", 404)]:
            body_has(player.page, "state", "failed")
            host.faults.clear()
            spoil(host, name, harm)
            retry(player)
        body_has(player.page, "state", "failed")
        host.faults.clear()
        retry_works(player)


class Trickle:
    """Answers every request for one file, but only as far as it has been allowed to."""

    def __init__(self, host, name):
        self.name, self.content = name, host.content(name)
        self.allowed, self.change = 0, threading.Condition()
        host.faults[name] = self.answer

    def answer(self, handler):
        handler.begin(200, len(self.content), content_type(self.name))
        sent = 0
        while sent < len(self.content):
            with self.change:
                while self.allowed == sent:
                    self.change.wait()
                part, sent = self.content[sent : self.allowed], self.allowed
            handler.wfile.write(part)

    def allow(self, share):
        with self.change:
            self.allowed = int(len(self.content) * share)
            self.change.notify_all()


def open_until_stuck(player, name):
    """Waits until every other file that can arrive has, so that only `name` can make progress."""
    player.page.goto(player.url, wait_until="commit")
    measured = ["pyodide.asm.wasm", "python.pack", "main.py"]
    measured += ["app.pack"] * (name not in measured)  # which waits for them
    loader_runs = name not in ("app.css", "loader.js")
    player.page.evaluate(
        """async ([name, measured]) => {
          const pause = () => new Promise((done) => setTimeout(done, 20));
          while (document.readyState === "loading") await pause();
          const links = [...document.querySelectorAll("link[rel=modulepreload]")];
          const others = [...links.map(({ href }) => href), ...measured];
          const here = (end) => performance.getEntries().some((entry) => entry.name.endsWith(end));
          while (!others.every((end) => end.endsWith(name) || here(end))) await pause();
        }""",
        [name, measured if loader_runs else []],
    )


@pytest.mark.parametrize(
    "name", ["pyodide.asm.js", "pyodide.asm.wasm", "core.js", "loader.js", "app.css", "app.pack"]
)
def test_a_hanging_download_says_so_and_retry_works(new_player, warm_site, name):
    with running(host := Host(warm_site)) as url:
        trickle = Trickle(host, name)
        player = new_player(at=url, script=HELD_CLOCK)
        open_until_stuck(player, name)
        player.page.add_init_script(START_WARM)  # after Retry, which fetches the same files
        player.page.wait_for_function(
            "() => (elapse(30_000), document.body.dataset.state === 'failed')", polling=100
        )
        host.faults.clear()
        retry_works(player)
        trickle.allow(1)


@pytest.mark.parametrize("name", ["pyodide.asm.js", "pyodide.asm.wasm"])
def test_a_slow_download_is_waited_for(new_player, site, name):
    with running(host := Host(site)) as url:
        trickle = Trickle(host, name)
        player = new_player(at=url, script=HELD_CLOCK)
        open_until_stuck(player, name)
        for tenth in range(1, 10):
            held = player.page.evaluate("elapse(25_000), timersHeld")
            assert player.page.evaluate("document.body.dataset.state") == "loading"
            trickle.allow(tenth / 10)
            player.page.wait_for_function("(held) => timersHeld > held", arg=held)
        trickle.allow(1)
        wait_until_ready(player.page)


def test_a_slow_device_is_waited_for_once_everything_has_arrived(new_player):
    hold = """const { instantiate } = WebAssembly;
      const released = new Promise((done) => (window.release = done));
      WebAssembly.instantiate = (...given) => released.then(() => instantiate(...given));"""
    player = new_player(script=HELD_CLOCK + hold)
    open_until_stuck(player, "nothing")
    expect(player.page.locator("#stage")).to_contain_text("Warming up")
    assert player.page.evaluate("elapse(600_000), document.body.dataset.state") == "loading"
    player.page.evaluate("release()")
    wait_until_ready(player.page)


def test_a_host_that_knows_neither_mjs_nor_wasm(new_player, site):
    """A stock nginx lacks the first type, and before version 1.21 both."""

    def untyped(handler):
        content = host.files[handler.path.removeprefix("/")]
        handler.begin(200, len(content), "application/octet-stream")
        handler.wfile.write(content)

    with running(host := Host(site)) as url:
        unknown = (".mjs", ".wasm", ".pack", ".py")
        host.faults = {path.split("/")[-1]: untyped for path in site if path.endswith(unknown)}
        page = new_player(at=url, service_workers="allow").page
        page.goto(f"{url}#pathways.death")
        rolls(page)
        body_has(page, "offline", "whole")


def test_a_browser_too_old(new_player):
    player = new_player(script="delete WebAssembly.Tag")
    player.page.goto(player.url)
    fails_with(player, "too old")


def test_javascript_off(new_player):
    player = new_player(java_script_enabled=False)
    player.page.goto(player.url)
    assert "needs JavaScript" in player.page.locator("main").inner_text()


def test_opened_as_a_file(new_player, site, tmp_path):
    for name, content in site.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    for folder in (tmp_path, ROOT):
        player = new_player()
        player.page.goto((folder / "index.html").as_uri())
        fails_with(player, "cannot run from a file")


def test_a_checkout_served_without_its_build(new_player):
    paths = [ROOT / "index.html", *ROOT.glob("static/**/*.*")]
    with serving({p.relative_to(ROOT).as_posix(): p.read_bytes() for p in paths}) as url:
        player = new_player(at=url)
        player.page.goto(url)
        fails_with(player, "not its built site")


def test_with_site_data_blocked_it_rolls_and_says_that_nothing_is_saved(
    playwright, url, problems, tmp_path
):
    (tmp_path / "Default").mkdir()
    (tmp_path / "Default" / "Preferences").write_text(
        '{"profile": {"default_content_setting_values": {"cookies": 2}}}'
    )
    options = launch_options(playwright)
    with playwright.chromium.launch_persistent_context(tmp_path, **options, **PHONE) as context:
        player = Player(context.new_page(), url, problems).open("#pathways.death")
        rolls(player.page)
        player.tap("Not saving")
        player.sees("last only while this page is open")
        body_has(player.page, "offline", "unavailable")


def test_chromium_can_install_it_and_its_heap_profiler_does_not_crash_the_tab(
    playwright, url, problems
):
    """It does if Pyodide switches stacks. The headless shell has neither of the two."""
    with playwright.chromium.launch(**launch_options(playwright, heap_profiler(True))) as browser:
        page = Player(browser.new_page(**PHONE), url, problems).open("#pathways.death").page
        rolls(page)
        body_has(page, "offline", "whole")
        session = page.context.new_cdp_session(page)
        manifest = session.send("Page.getAppManifest")
        reasons = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert not manifest["errors"] and json.loads(manifest["data"])["display"] == "standalone"
    assert manifest["parsed"]["scope"] == url
    assert {reason["errorId"] for reason in reasons} <= {"in-incognito"}


def test_a_start_skips_pyscripts_sources_and_its_unused_parts(new_player):
    page = new_player().open().page
    written = "import os; os.path.exists('pyscript')"
    imported = "import sys; 'pyscript.display' in sys.modules"
    assert [run_python(page, code) for code in (written, imported)] == [False, False]


def test_the_first_page_takes_a_choice_before_python_has_come_and_is_shown_once(new_player):
    player, held = new_player(), []
    player.page.route("**/*.wasm*", held.append)
    player.page.goto(player.url, wait_until="commit")
    player.control_starting("Run a game")
    assert not violations(player.page)
    player.page.get_by_role("button", name="Run a game").last.click()
    assert player.page.locator("body").get_attribute("data-state") == "loading"
    player.page.unroute("**/*.wasm*")
    player.type("Name your campaign", "Thursdays")
    player.tap("Start a table", "Play live")
    expect(player.page.locator("[data-invite]")).to_be_visible()
    assert player.records("tables")[0]["invitation"]["game"] == "pathways"
    player.page.goto(player.url)
    expect(player.page.locator("#first-page")).to_be_hidden()
