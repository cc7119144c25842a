import pytest
from playwright.sync_api import expect

from dicecall.builder.runtime import ROOT
from tests.browser.player import Player
from tools.browsing import PHONE, heap_profiler, launch_options, serving, wait_until_ready


def fails_with(player, words):
    player.is_alerted(words)
    expect(player.page.locator("body")).to_have_attribute("data-state", "failed")
    player.problems.clear()


def test_the_frame_and_progress_come_before_python_and_nothing_looks_alive(new_player):
    player, held = new_player(), []
    player.page.route("**/*.wasm", lambda route: held.append(route))
    player.page.goto(player.url)
    progress = player.page.get_by_role("progressbar")
    expect(progress).not_to_have_js_property("value", 0)
    assert progress.evaluate("bar => bar.value") < 0.5
    assert not player.page.get_by_role("button").count()
    held[0].continue_()
    wait_until_ready(player.page)


@pytest.mark.parametrize(
    ("name", "harm"),
    [
        *(("pyodide.asm.wasm", harm) for harm in ("block", "missing", "cut")),
        *(("python.pack", harm) for harm in ("missing", "cut")),
        *((name, "block") for name in ("core.js", "pyodide.asm.mjs", "loader.js", "main.py")),
    ],
)
def test_a_failed_download_says_so_and_retry_works(new_player, site, name, harm):
    player = new_player()
    content = next(content for path, content in site.items() if path.endswith(f"/{name}"))
    half = {"body": content[: len(content) // 2], "content_type": "application/wasm"}
    reply = {"missing": {"status": 404}, "cut": half}.get(harm)
    player.page.route(f"**/{name}", lambda r: r.fulfill(**reply) if reply else r.abort())
    player.page.goto(player.url)
    fails_with(player, "could not be downloaded")
    player.page.unroute(f"**/{name}")
    player.tap("Retry")
    wait_until_ready(player.page)
    player.problems.clear()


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
        player.is_alerted("nothing will be saved")
        assert len(player.roll()) == 1
        expect(player.log()).to_have_count(1)


def test_chromiums_heap_profiler_does_not_crash_the_tab(playwright, url, problems):
    """It does if Pyodide switches stacks."""
    with playwright.chromium.launch(**launch_options(playwright, heap_profiler(True))) as browser:
        player = Player(browser.new_page(**PHONE), url, problems).open("#pathways.death")
        assert len(player.roll()) == 1
