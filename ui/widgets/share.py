"""Sending words and links: the share sheet, the clipboard or a QR code."""

from collections.abc import Awaitable, Sequence

from ..app import App
from ..browser import libraries, page, sharing
from ..browser.nodes import Child, h
from ..state.entries import chat_text
from ..state.links import answer_link
from ..state.records import Entry
from .controls import hint

CHAT_LIMIT = 2000


def _warning(text: str) -> str:
    if page.address_of("") not in text:
        return ""
    if page.is_loopback():
        return " Only this device can open it, because the page is served from this device."
    return " It is too long for some chat apps." if len(text) > CHAT_LIMIT else ""


def _show_to_copy(app: App, text: str) -> None:
    def view() -> Child:
        box = h(
            "textarea",
            text,
            readonly=True,
            rows=5,
            aria_label="Text to copy",
            autofocus=True,
        )
        return [
            hint(f"This browser cannot copy it for you. Copy it from here.{_warning(text)}"),
            box,
        ]

    app.open_dialog("Copy this", view)


async def _report_copy(app: App, copying: Awaitable[bool], text: str, done: str) -> None:
    if await copying:
        app.notify(done + _warning(text))
    else:
        _show_to_copy(app, text)


def copy(app: App, text: str, done: str = "Copied.") -> Awaitable[None]:
    return _report_copy(app, sharing.copy(text), text, done)


def copy_link(app: App, fragment: str) -> Awaitable[None]:
    return copy(app, page.address_of(fragment), "Link copied.")


def send(app: App, words: str, fragment: str = "") -> Awaitable[None]:
    text = f"{words}\n{page.address_of(fragment)}" if fragment else words
    if not sharing.has_share_sheet():
        return copy(app, text, "Copied. Paste it into your chat.")

    async def report(sending: Awaitable[bool]) -> None:
        if not await sending:
            _show_to_copy(app, text)
        elif warning := _warning(text):
            app.notify(warning.strip())

    return report(sharing.share(text))


def send_rolls(app: App, entries: Sequence[Entry]) -> Awaitable[None]:
    return send(app, "\n".join(map(chat_text, entries)), answer_link(entries))


async def show_qr(app: App, fragment: str) -> None:
    from ..state.qr import qr_path

    await libraries.load("segno")
    address = page.address_of(fragment)
    width, path = qr_path(address)

    def view() -> Child:
        code = h(
            "svg.qr",
            h("rect", width=width, height=width),
            h("path", d=path),
            viewBox=f"0 0 {width} {width}",
            role="img",
            aria_label="QR code of the link",
        )
        return [code, hint(f"Point a phone’s camera at it.{_warning(address)}")]

    app.open_dialog("Scan to open", view)
