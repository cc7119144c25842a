"""What the stylesheets must avoid, for browsers that no test here can run."""

import re
from pathlib import Path

STYLES = "".join(each.read_text() for each in (Path(__file__).parents[1] / "static/css").iterdir())


def test_content_with_alternative_text_has_a_fallback():
    """Safari before 17.4 drops such a declaration whole."""
    found = re.findall(r'(?:content: ("[^"]+");\s*)?content: ("[^"]+") / ""', STYLES)
    assert found and all(plain == described for plain, described in found)
