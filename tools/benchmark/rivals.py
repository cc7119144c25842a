"""The pages that Dicecall is measured against. Each sets body[data-state] when it can roll."""

import gzip
import json
from collections.abc import Mapping
from pathlib import Path

from dicecall.builder.runtime import NODE_MODULES, node_tool, run

_HERE = Path(__file__).parent

_STOCK = """<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<link rel="stylesheet" href="pyscript/core.css">
<script type="module" src="pyscript/core.js"></script>
<body><script type="py" config='{"interpreter": "pyodide/pyodide.mjs"}'>
from pyscript import display, document
display("hello")
document.body.dataset.state = "ready"
</script>"""

_DICE_BOX = """<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<body><div id="tray" style="width:390px;height:300px"></div><script type="module">
import DiceBox from "./box/dice-box.es.min.js";
const assetPath = location.pathname + "box/assets/";
await new DiceBox({ container: "#tray", assetPath }).init();
document.body.dataset.state = "ready";
</script>"""

# The least that any Python page can do: no PyScript, no app, Dicecall's cut-down library, and its
# memory restored.
_BARE = """<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">
<link rel="modulepreload" href="pyodide/pyodide.asm.mjs">
<body><script type="module">
import { loadPyodide } from "./pyodide/pyodide.mjs";
const cache = await caches.open("bare"), saved = await cache.match("memory");
const pyodide = await loadPyodide({
  stdLibURL: "library.zip", lockFileContents: { info: LOCK, packages: {} },
  ...(saved ? { _loadSnapshot: saved.arrayBuffer() } : { _makeSnapshot: true }) });
document.body.dataset.state = pyodide.runPython("'ready'");
if (!saved) setTimeout(() => cache.put("memory", new Response(pyodide.makeMemorySnapshot())));
</script>"""


def _folder(folder: Path, prefix: str) -> dict[str, bytes]:
    paths = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".map")
    return {f"{prefix}/{path.relative_to(folder).as_posix()}": path.read_bytes() for path in paths}


def stock_pyscript() -> dict[str, bytes]:
    return {
        "index.html": _STOCK.encode(),
        **_folder(NODE_MODULES / "@pyscript/core/dist", "pyscript"),
        **_folder(NODE_MODULES / "pyodide", "pyodide"),
    }


def bare_pyodide(site: Mapping[str, bytes]) -> dict[str, bytes]:
    files = _folder(NODE_MODULES / "pyodide", "pyodide")
    lock = json.dumps(json.loads(files["pyodide/pyodide-lock.json"])["info"])
    (library,) = (content for name, content in site.items() if name.endswith("/python.pack"))
    page = _BARE.replace("LOCK", lock).encode()
    return {"index.html": page, "library.zip": gzip.decompress(library), **files}


def dice_box() -> dict[str, bytes]:
    folder = _HERE / "node_modules/@3d-dice/dice-box/dist"
    if not folder.exists():
        run("fetch dice-box", [node_tool("npm"), "ci", "--ignore-scripts", "--prefix", _HERE])
    return {"index.html": _DICE_BOX.encode(), **_folder(folder, "box")}
