"""A fight's story, round by round."""

from collections.abc import Sequence
from functools import partial

from ui.app import App
from ui.controls.buttons import labelled_button
from ui.controls.nodes import Child, h
from ui.controls.text import hint, name, row
from ui.screens.fight.base import FightDialog
from ui.screens.sharing.files import offer_file, one_piece
from ui.screens.sharing.share import copy
from ui.state.fights.reading import Battle
from ui.state.fights.story import story, story_text, title_of


def rounds_view(rounds: Sequence[tuple[int, list[str]]]) -> Child:
    return [
        h("section.round", h("h3", f"Round {number}"), h("ul", [h("li", name(t)) for t in lines]))
        for number, lines in rounds
    ]


async def _save(app: App, battle: Battle) -> None:
    pieces = one_piece(story_text(app.store, battle.fight))
    file_name = f"{title_of(battle.fight)}.txt"
    offer_file(app, await app.device.files.make(file_name, "text/plain;charset=utf-8", pieces))


def story_view(app: App, battle: Battle) -> Child:
    return [
        row(
            labelled_button(
                "paste", "Copy text", lambda: copy(app, story_text(app.store, battle.fight))
            ),
            labelled_button("share", "Save as text", partial(_save, app, battle)),
        ),
        rounds_view(story(app.store, battle.fight["id"])) or hint("Nothing has happened yet."),
    ]


class StoryDialog(FightDialog):
    title = "The story so far"

    def battle_view(self, battle: Battle) -> Child:
        return story_view(self.app, battle)
