"""Has Pyodide, under Node, compile the app and just the library modules that it uses."""

import shutil
import sys
import tempfile
from pathlib import Path

from .runtime import CACHE, ROOT, digest, node_tool, run

_HERE = Path(__file__).parent


def compile_bundles(wheels: list[Path], root: Path = ROOT) -> dict[str, bytes]:
    """`python`, `app`, and a zip for each library, by name. Kept until a source changes."""
    sources = sorted([*root.glob("rules/**/*.py"), *root.glob("ui/**/*.py")])
    inputs = [*sources, *wheels, *sorted(_HERE.glob("in_pyodide/*.*")), ROOT / "package-lock.json"]
    names = "".join(path.relative_to(root).as_posix() for path in sources).encode()
    cache = root / CACHE.name
    folder = cache / f"bundles-{digest(names, *(path.read_bytes() for path in inputs))}"
    if not folder.exists():
        print("Compiling to bytecode…", file=sys.stderr)
        cache.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            out = Path(scratch, "out")
            out.mkdir()
            script = _HERE / "in_pyodide" / "compile.mjs"
            run("compile the app", [node_tool("node"), script, root, wheels[0].parent, out])
            for stale in cache.glob("bundles-*"):
                if stale != folder:
                    shutil.rmtree(stale, ignore_errors=True)
            if not folder.exists():  # a build beside this one may have got there first
                out.rename(folder)
    return {path.stem: path.read_bytes() for path in sorted(folder.glob("*.zip"))}
