"""The first page that a newcomer sees. The build writes it out, so it needs no Python to show.

Run as a module, it prints that HTML. static/js/first-page.js takes the choice.
"""

import html
import sys

from rules.catalog import GAMES
from rules.game import Game
from ui.controls.dice import SOLIDS, Face, tray
from ui.controls.nodes import Child, Node, h
from ui.state.rolling.form import check_each

_SLOGAN = "Dice that know your game. Roll alone, or share one link and play together. No account."


def _choice(label: str, fragment: str, style: str = "", about: str | None = None) -> Node:
    selector = f"button.{style}" if style else "button"
    return h(selector, label, type="button", data_go=fragment, aria_describedby=about)


def _die(game: Game) -> Child:
    roll, _ = check_each(game.kinds[0], {})
    sides = roll.slots[0].sides if roll and roll.slots else 0
    return sides in SOLIDS and tray([Face(sides, sides)], game.look, aria_hidden=True)


def _card(game: Game) -> Node:
    heading = f"game-{game.id}"
    return h(
        "section.first-game",
        h(".first-die", _die(game)),
        h("div", h("h2", game.title, id=heading), game.tagline and h("p", game.tagline)),
        _choice("Roll dice", game.kinds[0].id, "primary", heading),
        _choice("Run a game", f"table/{game.id}", about=heading),
        data_look=game.look,
        aria_labelledby=heading,
    )


def first_page() -> Node:
    plain = [each for each in GAMES.values() if not each.kinds[0].outcomes]
    return h(
        "section.first-page",
        h("h1", "Dicecall"),
        h("p", _SLOGAN),
        h(".first-games", [_card(each) for each in GAMES.values() if each not in plain]),
        h(
            ".row.even",
            _choice("I have a link from my GM", "paste"),
            [_choice(each.title, each.kinds[0].id) for each in plain],
        ),
        id="first-page",
        aria_label="Choose a game",
    )


def as_html(node: Node) -> str:
    """With no style attribute, which the page's policy forbids."""
    text = html.escape(node.text or "") + "".join(map(as_html, node.children.values()))
    if node.tag == "#text":
        return text
    kept = (pair for pair in node.attributes.items() if pair[0] != "style")
    attributes = "".join(f' {key}="{html.escape(value)}"' for key, value in kept)
    return f"<{node.tag}{attributes}>{text}</{node.tag}>"


if __name__ == "__main__":
    sys.stdout.buffer.write(as_html(first_page()).encode())
