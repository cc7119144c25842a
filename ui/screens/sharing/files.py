"""Hands over a file. A page cannot know that a download arrived, so it offers other ways too."""

from collections.abc import AsyncIterator, Awaitable

from ui.app import App, Dialog
from ui.controls.buttons import button
from ui.controls.nodes import Child, h
from ui.controls.text import hint, name, row
from ui.device import MadeFile

_MOST_TO_COPY = 2_000_000


async def one_piece(text: str) -> AsyncIterator[str]:
    yield text


def size_text(size: int) -> str:
    return f"{size / 1e6:.1f} MB" if size >= 1e6 else f"{max(size // 1000, 1)} KB"


def made_file_view(app: App, file: MadeFile) -> Child:
    async def copy_text() -> None:
        from ui.screens.sharing.share import copy

        await copy(app, await file.text(), done="Copied. Keep it in a note or a text file.")

    def share() -> Awaitable[bool]:
        return file.share()

    return [
        h("p", name(file.name), f" ({size_text(file.size)}) is ready.", role="status"),
        hint("Check that it downloaded. A browser inside a chat app may drop it."),
        row(
            button("Download again", file.download),
            file.can_share() and button("Share the file", share),
            file.size <= _MOST_TO_COPY and button("Copy as text", copy_text),
        ),
    ]


class MadeFileDialog(Dialog):
    title = "Your file"

    def __init__(self, app: App, file: MadeFile) -> None:
        super().__init__(app)
        self._file = file

    def view(self) -> Child:
        return made_file_view(self.app, self._file)


def offer_file(app: App, file: MadeFile) -> None:
    file.download()
    app.open(MadeFileDialog(app, file))
