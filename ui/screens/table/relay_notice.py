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
        "Live play passes locked messages through ",
        h("b", [[piece, h("wbr")] for piece in pieces]),
        ", which can see your internet address and when you send, but cannot read any name, roll"
        " or sheet.",
        _NTFY in relays and [" ", terms, "."],
    )
