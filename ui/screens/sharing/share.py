"""Passing text on: by the share sheet, the clipboard or a QR code."""

from collections.abc import Awaitable, Sequence
from functools import partial

from ui.app import App, Dialog
from ui.controls.buttons import button
from ui.controls.nodes import Callback, Child, h
from ui.controls.text import caution, for_a_chat, hint, row
from ui.state.formats.records import LogEntry

_ONLY_HERE = "This address works only on this computer. For phones, serve it with --lan or host it."


def only_here_caution() -> Child:
    before, option, after = _ONLY_HERE.partition("--lan")
    return caution(h("p", before, h("code", option), after))


def _nothing() -> None:
    pass


class ShareDialog(Dialog):
    """Shows text with Copy and Share, for a laptop and for wherever copying is refused."""

    title = "Share"

    def __init__(self, app: App, text: str, sent: Callback, must_select: bool = False) -> None:
        super().__init__(app)
        self._text, self._sent, self._must_select = text, sent, must_select

    def _by_hand(self) -> None:
        self.app.close_dialog()
        self._sent()

    def view(self) -> Child:
        app, text, sent = self.app, self._text, self._sent
        return [
            self._must_select and hint("This browser will not copy for you. Copy the text below."),
            h("textarea", value=text, readonly=True, rows=5, aria_label="Text to share"),
            row(
                button("I have copied it", self._by_hand, "primary")
                if self._must_select
                else button("Copy", partial(copy, app, text, sent), "primary"),
                app.device.sharing.has_share_sheet()
                and button("Share…", partial(_by_share_sheet, app, text, sent)),
            ),
        ]


def qr_view(address: str) -> Child:
    """Its library must have been loaded."""
    from ui.state.formats.qr import qr_path

    width, path = qr_path(address)
    box = f"0 0 {width} {width}"
    return h("svg.qr", h("path", d=path), viewBox=box, role="img", aria_label="QR code of the link")


class QrDialog(Dialog):
    title = "Scan to open"

    def __init__(self, app: App, address: str) -> None:
        super().__init__(app)
        self._code = qr_view(address)

    def view(self) -> Child:
        return [self._code, self.app.device.page.opens_only_here() and only_here_caution()]


def _close_own_dialog(app: App) -> None:
    if isinstance(app.dialog, ShareDialog):
        app.close_dialog()


def copy(app: App, text: str, sent: Callback = _nothing, done: str = "") -> Awaitable[None]:
    copying = app.device.sharing.copy(text)

    async def finish() -> None:
        if not await copying:
            app.open(ShareDialog(app, text, sent, must_select=True))
            return
        _close_own_dialog(app)
        sent()
        page = app.device.page
        local = page.opens_only_here() and page.address_of("") in text
        app.notify(done or f"Copied. {_ONLY_HERE if local else 'Paste it in your chat.'}")

    return finish()


def _by_share_sheet(app: App, text: str, sent: Callback) -> Awaitable[None]:
    sharing = app.device.sharing.share(text)

    async def finish() -> None:
        if await sharing:
            _close_own_dialog(app)
            sent()
        else:
            app.notify("It was not shared.", "Copy", partial(copy, app, text, sent))

    return finish()


def _share_one(app: App, text: str, sent: Callback) -> Awaitable[None] | None:
    sharing = app.device.sharing
    if not sharing.has_share_sheet():
        return copy(app, text, sent)
    if sharing.is_handheld():
        return _by_share_sheet(app, text, sent)
    app.open(ShareDialog(app, text, sent))
    return None


class PartsDialog(Dialog):
    """For a message that is too long for a chat. It counts as sent once every part has gone."""

    def __init__(self, app: App, messages: list[str], sent: Callback) -> None:
        super().__init__(app)
        self.title = f"This goes in {len(messages)} messages"
        self._messages, self._sent, self._gone = messages, sent, set[int]()

    def _went(self, place: int) -> None:
        self._gone.add(place)
        if len(self._gone) < len(self._messages):
            self.app.open(self)
        else:
            self.close()
            self._sent()

    def _button(self, place: int, message: str) -> Child:
        is_next = place == min(set(range(1, len(self._messages) + 1)) - self._gone, default=0)
        label = f"Send part {place} again" if place in self._gone else f"Send part {place}"
        send = partial(_share_one, self.app, message, partial(self._went, place))
        return button(label, send, "primary" if is_next else "")

    def view(self) -> Child:
        return [
            hint("Post each one in your chat. They can be opened in any order."),
            [self._button(*each) for each in enumerate(self._messages, 1)],
        ]


def as_messages(app: App, text: str, fragment: str = "") -> list[str]:
    from ui.state.formats.parts import chat_messages

    return chat_messages(for_a_chat(text), app.device.page.address_of(""), fragment)


def share(
    app: App, text: str, fragment: str = "", sent: Callback = _nothing
) -> Awaitable[None] | None:
    """Passes on text and any link, as suits the device. `sent` runs once they have gone."""
    messages = as_messages(app, text, fragment)
    if not messages[1:]:
        return _share_one(app, messages[0], sent)
    app.open(PartsDialog(app, messages, sent))
    return None


def share_rolls(app: App, entries: Sequence[LogEntry]) -> Awaitable[None] | None:
    from ui.state.formats.links import rolls_link
    from ui.state.projection.rolls import project_results

    text, rolls = project_results(app.store, entries)
    return share(app, text, rolls_link(rolls))


def show_qr(app: App, fragment: str, sent: Callback = _nothing) -> Awaitable[None]:
    page, visit = app.device.page, app.visits

    async def finish() -> None:
        await app.device.files.load_library("segno")
        if app.visits == visit:  # on a slow network, they may have moved on
            app.open(QrDialog(app, page.address_of(fragment)))
            sent()

    return finish()
