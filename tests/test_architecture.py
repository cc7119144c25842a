import ast
import re
import sys
from importlib.util import resolve_name

import pytest

from dicecall.builder.runtime import ROOT
from rules.catalog import GAMES

BROWSER = {"pyscript", "pyodide", "js"}
# What each part may import besides the standard library. The first match applies.
# The layers within `ui` are import-linter's to check.
ALLOWED = {
    "rules.dice.distribution": {"rules", "icepool"},
    "rules": {"rules"},
    "ui.state.formats.qr": {"ui", "segno"},
    "ui.browser": {"ui", *BROWSER},
    "ui": {"ui", "rules"},
    "dicecall.rules": {"rules"},
    "dicecall.builder.wheel_hook": {"hatchling"},
    "dicecall": {"dicecall"},
}
SOURCES = sorted(
    path for part in ("rules", "ui", "dicecall") for path in ROOT.glob(f"{part}/**/*.py")
)


def within(module, package):
    return f"{module}.".startswith(f"{package}.")


def module_name(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts)


def imports(path):
    package = module_name(path).rpartition(".")[0]
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from ((alias.name, 0) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), package)
            yield from ((f"{base}.{alias.name}", node.level) for alias in node.names)


def test_each_library_is_used_in_its_own_place():
    wrong = []
    for path in SOURCES:
        allowed = next(v for part, v in ALLOWED.items() if within(module_name(path), part))
        for name, _ in imports(path):
            standard = name.split(".")[0] in sys.stdlib_module_names
            if not standard and not any(within(name, package) for package in allowed):
                wrong.append((module_name(path), name))
    assert len(SOURCES) > 100
    assert not wrong


def test_the_rules_are_pure_and_import_themselves_relatively():
    impure = {"os", "sys", "io", "time", "datetime", "random", "pathlib", "rules"}
    for path in ROOT.glob("rules/**/*.py"):
        assert not {name.split(".")[0] for name, level in imports(path) if not level} & impure


@pytest.mark.parametrize("game", [game for game in GAMES.values() if game.url], ids=lambda g: g.id)
def test_no_game_is_named_outside_its_folder(game):
    others = [p for p in [*SOURCES, *ROOT.glob("static/**/*.*s")] if game.id not in p.parts]
    named = re.compile(rf"""["'.]{game.id}\b""")
    assert not [path for path in others if named.search(path.read_text("utf-8"))]


def test_no_action_is_given_an_argument_by_name():
    """It would be refused only once someone tapped that button."""
    nodes = [
        n for path in (ROOT / "ui").rglob("*.py") for n in ast.walk(ast.parse(path.read_bytes()))
    ]
    functions = (each for each in nodes if isinstance(each, ast.FunctionDef))
    actions = {
        f.name for f in functions for d in f.decorator_list if ast.unparse(d).endswith("action")
    }
    calls = [n for n in nodes if isinstance(n, ast.Call) and ast.unparse(n.func) in actions]
    assert len(calls) > 50 and not [ast.unparse(each) for each in calls if each.keywords]
