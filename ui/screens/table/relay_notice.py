"""What the page says before it contacts any relay."""

import re

from rules.wording import listed
from ui.app import App
from ui.controls.nodes import Child, h
from ui.controls.text import hint

_NTFY, _NTFY_TERMS = "https://ntfy.sh", "https://docs.ntfy.sh/terms/"


def relay_notice(app: App) -> Child:
    relays = app.device.network.relays()
    pieces = re.split(r"(?<=/)(?!/)", listed([each.removeprefix("https://") for each in relays]))
    terms = h("a", "ntfy.sh has terms", href=_NTFY_TERMS, target="_blank", rel="noopener")
    return hint(
        "Live, sealed messages pass through ",
        h("b", [[piece, h("wbr")] for piece in pieces]),
        ". A relay sees each device’s network address, and when and how much it sends, but no"
        " names, rolls or sheets.",
        _NTFY in relays and [" ", terms, "."],
    )
