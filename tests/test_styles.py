"""What the stylesheets must keep to, where no test in a browser would tell."""

import re
from pathlib import Path

from rules.looks import COLOUR

STYLES = "".join(each.read_text() for each in (Path(__file__).parents[1] / "static/css").iterdir())


def test_content_with_alternative_text_has_a_fallback():
    """Safari before 17.4 drops such a declaration whole."""
    found = re.findall(r'(?:content: ("[^"]+");\s*)?content: ("[^"]+") / ""', STYLES)
    assert found and all(plain == described for plain, described in found)


def test_white_is_legible_on_every_colour_that_a_character_can_have():
    found = dict(re.findall(r'\[data-colour="(\w+)"\] \{ --own: #(\w{6});', STYLES))
    assert found.keys() == COLOUR.options.keys()
    for colour, digits in found.items():
        light = [((each / 255 + 0.055) / 1.055) ** 2.4 for each in bytes.fromhex(digits)]
        luminance = 0.2126 * light[0] + 0.7152 * light[1] + 0.0722 * light[2]
        assert 1.05 / (luminance + 0.05) >= 4.5, colour
