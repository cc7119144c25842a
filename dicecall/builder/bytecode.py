"""Has Pyodide, under Node, compile the app and just the library modules that it uses."""

import shutil
import sys
import tempfile
from pathlib import Path

from ..finding import find
from .runtime import CACHE, ROOT, digest, node_tool, run

_HERE = Path(__file__).parent


def _copy(paths: list[Path], root: Path, to: Path) -> None:
    for path in paths:
        copy = to / path.relative_to(root)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, copy)


def compile_bundles(wheels: list[Path], root: Path = ROOT) -> dict[str, bytes]:
    """By name: a zip for `python` and each library, and `app`, which comes compressed."""
    sources = find(root, "rules/**/*.py", "ui/**/*.py")
    inputs = [*sources, *wheels, *find(_HERE, "in_pyodide/*.*"), ROOT / "package-lock.json"]
    names = "".join(path.relative_to(root).as_posix() for path in sources).encode()
    cache = root / CACHE.name
    folder = cache / f"bundles-{digest(names, *(path.read_bytes() for path in inputs))}"
    if not folder.exists():
        print("Compiling to bytecode…", file=sys.stderr)
        cache.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            staged, out = Path(scratch, "source"), Path(scratch, "out")
            out.mkdir()
            _copy(sources, root, staged)  # Pyodide imports everything that it is shown
            script = _HERE / "in_pyodide" / "compile.mjs"
            run("compile the app", [node_tool("node"), script, staged, wheels[0].parent, out])
            for stale in cache.glob("bundles-*"):
                if stale != folder:
                    shutil.rmtree(stale, ignore_errors=True)
            if not folder.exists():  # a build beside this one may have got there first
                out.rename(folder)
    return {path.stem: path.read_bytes() for path in sorted(folder.iterdir())}
