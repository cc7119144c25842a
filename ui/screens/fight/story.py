"""A fight's story, round by round."""

from collections.abc import Awaitable, Sequence
from functools import partial

from ui.app import App
from ui.controls.buttons import labelled_button
from ui.controls.nodes import Child, h
from ui.controls.text import for_a_chat, hint, name, row
from ui.screens.fight.base import FightDialog
from ui.screens.sharing.files import offer_file, one_piece
from ui.screens.sharing.share import copy
from ui.state.fights.reading import FightReader
from ui.state.fights.story import story, story_text, title_of
from ui.state.projection.story import players_story


def rounds_view(rounds: Sequence[tuple[int, list[str]]]) -> Child:
    return [
        h("section.round", h("h3", f"Round {number}"), h("ul", [h("li", name(t)) for t in lines]))
        for number, lines in rounds
    ]


async def _save(app: App, fight: FightReader) -> None:
    pieces = one_piece(story_text(fight))
    file_name = f"{title_of(fight.record)}.txt"
    offer_file(app, await app.device.files.make(file_name, "text/plain;charset=utf-8", pieces))


def _copy(app: App, fight: FightReader) -> Awaitable[None]:
    return copy(app, for_a_chat(players_story(app.store, fight.record)))


def story_view(app: App, fight: FightReader) -> Child:
    return [
        row(
            labelled_button("paste", "Copy for the players", partial(_copy, app, fight)),
            labelled_button("share", "Save it all as text", partial(_save, app, fight)),
        ),
        rounds_view(story(fight)) or hint("Nothing has happened yet."),
    ]


class StoryDialog(FightDialog):
    title = "The story so far"

    def fight_view(self, fight: FightReader) -> Child:
        return story_view(self.app, fight)
