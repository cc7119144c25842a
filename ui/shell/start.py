"""Opens storage, wires the app to the browser, and shows the first screen."""

import asyncio
import gc
import random
import traceback
from collections.abc import Coroutine
from functools import partial
from typing import Any

from rules.catalog import KINDS
from ui.app import App
from ui.browser import (
    clock,
    effects,
    files,
    history,
    local_storage,
    network,
    offline,
    page,
    sharing,
    tabs,
)
from ui.browser.dispatch import Dispatcher
from ui.browser.dom import Renderer
from ui.browser.drawing import Drawing
from ui.browser.indexed_db import IndexedDatabase
from ui.controls.nodes import Callback
from ui.device import Device
from ui.screens.tray.view import tray_view
from ui.shell.frame import frame, sync_table
from ui.shell.routes import screen_for
from ui.state.commands import Rolls
from ui.state.log.actions import logged
from ui.state.rolling.draft import Draft
from ui.state.rolling.drafts import TRAY
from ui.state.rolling.prepared import PreparedRoll
from ui.state.rolling.throwing import throw
from ui.state.storage.collections import LOG, STORED
from ui.state.storage.database import Database, MemoryDatabase, StorageError
from ui.state.storage.preferences import Preferences
from ui.state.storage.switches import SHORTCUT

_PATIENCE_SECONDS = 2  # after this the page shows, and its data follows
_RETRY_SECONDS = 5
_DEVICE = Device(page, clock, sharing, files, effects, network)
_running: list[asyncio.Task[None]] = []  # the loop holds tasks only weakly


def _begin(work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
    _running.append(asyncio.ensure_future(work))
    return _running[-1]


def _new_app(database: Database) -> App:
    return App(_DEVICE, database, Preferences(local_storage), screen_for)


async def _load(app: App) -> None:
    await app.store.load()
    await app.store.fetch_rolls(app.preferences.get(TRAY))


async def _load_at_last(app: App, loading: asyncio.Task[None]) -> None:
    while True:
        try:
            return await loading
        except StorageError:
            await asyncio.sleep(_RETRY_SECONDS)
            loading = asyncio.ensure_future(_load(app))


async def _open_app() -> App:
    app = _new_app(IndexedDatabase(STORED))
    loading = _begin(_load(app))
    await asyncio.wait([loading], timeout=_PATIENCE_SECONDS)
    if loading.done() and isinstance(loading.exception(), StorageError):
        app = _new_app(MemoryDatabase())
        await app.store.load()
        return app
    app.spawn(_load_at_last(app, loading))
    app.tell_other_tabs = tabs.connect(
        lambda places: app.spawn(app.store.fetch(places) if places else app.store.load())
    )
    page.on_return(lambda: app.spawn(app.store.load()))  # a suspended tab hears nothing
    return app


async def _open_pasted(app: App, text: str) -> None:
    from ui.screens.sharing.pasting import open_if_linked

    if not app.screen.is_for_all_to_see:
        await open_if_linked(app, text)


def _close_dialog(app: App) -> bool:
    was_open = app.dialog is not None
    app.run(app.close_dialog)
    return was_open


def _wire(app: App) -> None:
    renderer = Renderer("app")
    Dispatcher(renderer, app)
    drawing = Drawing(app, renderer, frame)
    app.draw, app.draw_launch = drawing.everything, drawing.launch
    app.sync_table = partial(sync_table, app)
    for on_waking in (page.on_return, page.on_online):
        on_waking(lambda: app.run(app.connection.wake) if app.connection else None)
    history.on_navigation(lambda: app.run(app.follow_address), partial(_close_dialog, app))
    page.follow_the_keyboard()
    page.on_key(
        "r", lambda: app.handle(app.screen.shortcut) if app.preferences.get(SHORTCUT) else None
    )
    page.on_paste(lambda text: app.handle(lambda: _open_pasted(app, text)))


def _take_launches(app: App) -> None:
    """The launch that opened this window is handed over too, and again after each reload."""
    own_is_due = True

    def follow(fragment: str) -> None:
        nonlocal own_is_due
        if fragment and not own_is_due:
            app.run(lambda: app.go(fragment))
        own_is_due = False

    page.on_launch(follow)
    own_is_due = False


def _warm_up() -> None:
    """The browser compiles WebAssembly on first use. A scratch roll spares the real one."""
    scratch = _new_app(MemoryDatabase())
    prepared = PreparedRoll(scratch.store, Draft.blank(next(iter(KINDS.values()))), None)
    tray_view(scratch, scratch.store.each(LOG, logged(scratch.submit(Rolls([throw(prepared)])))))


async def _keep_offline(app: App) -> None:
    def offer_update(update: Callback) -> None:
        app.update = update
        app.run()

    def report(state: str) -> None:
        app.offline_copy = state
        app.run()

    await offline.keep_offline(offer_update, report)


async def _start() -> None:
    try:
        app = await _open_app()
        _wire(app)
        app.run(app.follow_address)
    except Exception:
        page.report(traceback.format_exc())
        page.fail_to_start()
        return
    page.become_ready()
    _take_launches(app)
    gc.freeze()  # what start-up made need never be looked through again
    gc.enable()
    clock.later(0, _warm_up)
    await _keep_offline(app)


def start() -> None:
    random.seed()  # a restored snapshot would repeat the paths that dice take
    _begin(_start())
    page.python_started()
