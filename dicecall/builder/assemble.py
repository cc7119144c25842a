"""Puts the site together. Everything under assets/ is named for its content."""

import gzip
import html
import json
import re
import sys
import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path

from ..finding import find
from ..relayed import integrity
from .bytecode import compile_bundles
from .dice_css import dice_css
from .emblems import emblems_svg
from .fonts import FACES, font_css
from .notices import notices
from .runtime import NODE_MODULES, ROOT, digest, fetch_runtime, fetch_wheels, node_tool, run

_PYODIDE = NODE_MODULES / "pyodide"
_PYSCRIPT = NODE_MODULES / "@pyscript" / "core" / "dist"
# Has Chromium compile a script in the background as it arrives, not piecemeal as it runs.
_COMPILE_HINT = b"//# allFunctionsCalledOnLoad\n"
_FIRST_STYLES = ("tokens", "base")
# These work during the downloads, so they cannot be downloads themselves.
_INLINE_SCRIPTS = ("guard.js", "watchdog.js", "first-page.js")
_SCRIPTS = ("js/loader.js", "js/snapshot-worker.js", "crypto/crypto.js")
_ON_FIRST_USE = ("crypto.js", "snapshot-worker.js")


class _Assets:
    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}
        self.urls: dict[str, str] = {}

    def add(self, group: Mapping[str, bytes]) -> None:
        """Files in one group share a folder, so that they can import each other."""
        folder = f"assets/{digest(*(name.encode() + content for name, content in group.items()))}"
        for name, content in group.items():
            self.urls[name] = f"{folder}/{name}"
            self.files[self.urls[name]] = content


def _read(paths: Iterable[Path]) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for path in sorted(paths)}


def _bundled(root: Path) -> dict[str, str]:
    """Each script by name, with all that it imports, so that it takes one request."""
    script = (
        "const [modules, ...entryPoints] = process.argv.slice(1);"
        "const {outputFiles} = require('esbuild').buildSync({entryPoints, nodePaths: [modules],"
        " bundle: true, minify: true, format: 'esm', target: 'es2021', outdir: '.', write: false});"
        "process.stdout.write(JSON.stringify(outputFiles.map(({path, text}) => [path, text])))"
    )
    entries = [root / "static" / name for name in _SCRIPTS]
    built = run("bundle the scripts", [node_tool("node"), "-e", script, NODE_MODULES, *entries])
    return {Path(path).name: text for path, text in json.loads(built)}


def _pyodide() -> dict[str, bytes]:
    """A stock nginx gives .mjs a type that browsers refuse to run, so modules end in .js."""
    return {
        "pyodide.js": (_PYODIDE / "pyodide.mjs").read_bytes(),
        "pyodide.asm.js": _COMPILE_HINT + (_PYODIDE / "pyodide.asm.mjs").read_bytes(),
        "pyodide.asm.wasm": (_PYODIDE / "pyodide.asm.wasm").read_bytes(),
    }


def _styles(root: Path, urls: Mapping[str, str]) -> bytes:
    sheets = _read(find(root, "static/css/*.css"))
    first = [sheets.pop(f"{name}.css") for name in _FIRST_STYLES]
    return b"\n".join([font_css(urls).encode(), *first, *sheets.values(), dice_css().encode()])


def _pyscript_tags(root: Path, urls: Mapping[str, str]) -> str:
    config = tomllib.loads((root / "pyscript.toml").read_text("utf-8"))
    config["interpreter"] = urls[Path(config["interpreter"]).name]
    config["files"] = {urls[name]: place for name, place in config["files"].items()}
    return (
        f'<script type="py" src="{urls["main.py"]}" config="{html.escape(json.dumps(config))}">'
        # PyScript would otherwise fetch every plugin for MicroPython, which is never used.
        f"</script><mpy-config hidden>{json.dumps({'plugins': config['plugins']})}</mpy-config>"
    )


def _first_page(root: Path) -> str:
    """From the catalogue of games in that very folder, which this process may not have imported."""
    script = (
        "import runpy, sys; sys.path[:0] = sys.argv[1:];"
        " runpy.run_module('ui.first_page', run_name='__main__')"
    )
    return run("write the first page", [sys.executable, "-I", "-B", "-c", script, root])


def _page(root: Path, assets: _Assets) -> bytes:
    urls = assets.urls
    needed_to_start = ("pyodide.asm.wasm", "python.pack", "app.pack", "main.py")
    build = {
        "urls": urls,
        "sizes": {name: len(assets.files[urls[name]]) for name in needed_to_start},
        "lock": json.loads((_PYODIDE / "pyodide-lock.json").read_bytes())["info"],
    }
    modules = [
        url for name, url in urls.items() if name.endswith(".js") and name not in _ON_FIRST_USE
    ]
    inline = [(root / "static" / "js" / name).read_text("utf-8") for name in _INLINE_SCRIPTS]
    head = [
        f'<meta name="dicecall-build" content="{html.escape(json.dumps(build))}">',
        *(f"<script>{script}</script>" for script in inline),  # a stylesheet would hold them up
        f'<link rel="stylesheet" href="{urls["app.css"]}">',
        f'<script type="module" src="{urls["loader.js"]}"></script>',
        *(f'<link rel="modulepreload" href="{url}">' for url in modules),
    ]
    before, _, after = re.split("<!-- /?unbuilt -->", (root / "index.html").read_text("utf-8"))
    hashes = " ".join(f"'{integrity(script.encode())}'" for script in inline)
    before = before.replace("script-src ", f"script-src {hashes} ")
    after = after.replace("<!-- first page -->", _first_page(root))
    after = after.replace("</body>", f"{_pyscript_tags(root, urls)}\n</body>")
    return (before + "\n".join(head) + after).encode()


def _service_worker(root: Path, files: Mapping[str, bytes]) -> bytes:
    hashes = {name: integrity(content) for name, content in sorted(files.items())}
    listing = json.dumps(hashes, indent=1)
    header = f'const BUILD = "{digest(listing.encode())}";\nconst FILES = {listing};\n\n'
    return header.encode() + (root / "static" / "service-worker.js").read_bytes()


def assemble(root: Path = ROOT) -> dict[str, bytes]:
    fetch_runtime()
    wheels = fetch_wheels()
    assets = _Assets()
    assets.add(_pyodide())
    # PyScript loads its error plugin even to switch it off.
    assets.add(_read(find(_PYSCRIPT, "core*.js", "error-*.js")))
    bundles = compile_bundles(wheels, root)
    for name, content in bundles.items():
        # One gzip stream is smaller than a deflated zip, and the browser unpacks it natively.
        # The ending is not .gz, which some hosts would serve already unpacked.
        assets.add({f"{name}.pack": content if name == "app" else gzip.compress(content, mtime=0)})
    for name, script in _bundled(root).items():
        assets.add({name: script.encode()})
    assets.add(_read([root / "static" / "main.py"]))
    assets.add(_read(face.path for face in FACES))
    assets.add({"app.css": _styles(root, assets.urls)})
    files = {
        **assets.files,
        **{
            f"static/icons/{name}": icon
            for name, icon in _read(find(root, "static/icons/*")).items()
        },
        "static/manifest.json": (root / "static" / "manifest.json").read_bytes(),
        "static/emblems.svg": emblems_svg(),
        "licences.txt": notices(wheels, bundles["python"]),
        "index.html": _page(root, assets),
    }
    return {**files, "service-worker.js": _service_worker(root, files)}
