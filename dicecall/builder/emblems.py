"""Picks the emblems' pictures out of game-icons.net's, into one file that loads on first use."""

import json
import tomllib
from pathlib import Path

from .runtime import NODE_MODULES

_PACKAGE = NODE_MODULES / "@iconify-json" / "game-icons"
_SIZE, _STRIDE = 512, 640  # with a gap, so that none bleeds into its neighbour


def emblems_svg() -> bytes:
    """`emblems.svg#wolf` shows that one alone, in white."""
    icons = json.loads((_PACKAGE / "icons.json").read_bytes())["icons"]
    pictures = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    parts = [
        f'<view id="{key}" viewBox="{place * _STRIDE} 0 {_SIZE} {_SIZE}"/>'
        f'<g transform="translate({place * _STRIDE})">{icons[picture]["body"]}</g>'
        for place, (key, picture) in enumerate(pictures.items())
    ]
    head = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_SIZE} {_SIZE}" color="#fff">'
    return f"{head}{''.join(parts)}</svg>".encode()
