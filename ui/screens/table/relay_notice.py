"""What the page says before it contacts a relay, or when it has none."""

import re

from ui.app import App
from ui.controls.buttons import link
from ui.controls.nodes import Child, h
from ui.controls.text import card, hint, row

_NTFY_TERMS = "https://docs.ntfy.sh/terms/"


def relay_notice(app: App) -> Child:
    pieces = re.split(r"(?<=/)(?!/)", app.device.network.relay())
    return hint(
        "Messages pass through the relay at ",
        h("b", [[piece, h("wbr")] for piece in pieces]),
        ". They are sealed: it sees each device’s network address, and when and how much it"
        " sends, but no names, rolls or sheets.",
        app.device.network.relay() == "https://ntfy.sh"
        and [
            " ",
            h("a", "Its terms", href=_NTFY_TERMS, target="_blank", rel="noopener"),
            " apply.",
        ],
    )


def no_relay(app: App) -> Child:
    return card(
        "This site has no live tables",
        h(
            "p",
            "A live table needs a relay, which is a server. Whoever hosts this site can name one:",
        ),
        h(
            "ul",
            h("li", "build it with ", h("code", "--relay https://ntfy.sh"), ", or"),
            h(
                "li",
                "on GitHub Pages, set the repository variable ",
                h("code", "DICECALL_RELAY"),
                ".",
            ),
        ),
        h("p", "Links need no server, and are a whole way to play."),
        row(link("Call for a roll by link", "calls", app.go, "button.primary")),
    )
