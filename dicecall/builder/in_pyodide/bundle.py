"""Writes the bytecode of the modules that the rehearsal imports."""

import ast
import marshal
import sys
from collections.abc import Callable, Container, Iterator, Mapping
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from types import CodeType
from typing import Any
from zipfile import ZipFile, ZipInfo

_NOTHING = "__all__ = ()"
_UNUSED_OF_ASYNCIO = (
    *("base_events", "protocols", "queues", "streams", "subprocess"),
    *("taskgroups", "threads", "transports"),
)
# What is shipped in place of a module that is imported, but of no use to a page.
_STAND_INS = {
    # icepool imports html only to escape text, which needs none of its 2,000 named characters.
    "html.entities": "html5 = {}",
    # Every package comes in the build's own bundles. A snapshot expects `loadedPackages` held.
    "pyodide._package_loader": "from collections import UserString\n"
    "from pyodide_js import loadedPackages\n"
    "SITE_PACKAGES = DSO_DIR = UserString('/lib')\ninit_loaded_packages = tuple",
    # Pyodide has an event loop of its own, which logs nothing and has no sockets or processes.
    **{f"asyncio.{part}": _NOTHING for part in _UNUSED_OF_ASYNCIO},
    "asyncio.unix_events": "from .events import _BaseDefaultEventLoopPolicy\n"
    "_DefaultEventLoopPolicy, __all__ = _BaseDefaultEventLoopPolicy, ()",
    "ipaddress": _NOTHING,
    "logging": "DEBUG, getLogger = 10, str",
    "socket": "AF_UNSPEC, AI_PASSIVE = 0, 1",
    "subprocess": "PIPE = -1",
}
_EIGHT_STEPS_ON_ONE_LINE = b"\xef\0"  # an entry of a code object's line table
_UNCHECKED_HEADER = MAGIC_NUMBER + b"\1\0\0\0" + bytes(8)


def _lean(source: str) -> ast.Module:
    """The app's source, less its functions' annotations, though classes keep theirs.

    Each annotated function would carry a second one, which nothing calls.
    """
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            node.returns = None
        elif isinstance(node, ast.arg):
            node.annotation = None
    return tree


def _without_lines(code: CodeType) -> CodeType:
    """A sixth smaller. A traceback then gives only the line at which each function begins."""
    constants = (_without_lines(c) if isinstance(c, CodeType) else c for c in code.co_consts)
    lines = _EIGHT_STEPS_ON_ONE_LINE * (len(code.co_code) // 16 + 1)
    return code.replace(co_consts=tuple(constants), co_linetable=lines)


def _compiled(
    modules: Mapping[str, Any], prepare: Callable[[str], str | ast.Module] = str
) -> Iterator[tuple[str, str, CodeType]]:
    """Each one's name, file and bytecode."""
    specs = {spec.name: spec for m in modules.values() if (spec := getattr(m, "__spec__", None))}
    for module, spec in sorted(specs.items()):
        if spec.has_location and module not in ("bundle", "rehearsal"):
            is_package = spec.submodule_search_locations is not None
            path = module.replace(".", "/") + ("/__init__.py" if is_package else ".py")
            source = prepare(_STAND_INS.get(module) or spec.loader.get_source(module))
            yield module, path, _without_lines(compile(source, path, "exec", optimize=2))


def _write(name: str, modules: Mapping[str, Any]) -> None:
    """Dates are left at their default, so that the same modules give the same bytes."""
    with ZipFile(f"/out/{name}.zip", "w") as archive:
        for _, path, code in _compiled(modules):
            content = _UNCHECKED_HEADER + marshal.dumps(code)
            archive.writestr(ZipInfo(path + "c"), content)


def _write_app(modules: Mapping[str, Any]) -> None:
    """As `app_pack` reads it."""
    compiled = _compiled(modules, _lean)
    content = {
        name: (path.endswith("/__init__.py"), marshal.dumps(code)) for name, path, code in compiled
    }
    packed = import_module("compression.zstd").compress(marshal.dumps(content), 19)
    Path("/out/app.zst").write_bytes(packed)


def _app_modules() -> list[str]:
    source = Path("/source")
    names = (".".join(p.relative_to(source).with_suffix("").parts) for p in source.rglob("*.py"))
    return sorted(name.removesuffix(".__init__") for name in names)


def write_all() -> None:
    sys.path += ["/source", "/prelude"]
    rehearsal = import_module("rehearsal")
    rehearsal.use_app(_app_modules())
    import_module("sitecustomize")
    import_module("app_pack")
    core = dict(sys.modules)
    app = {name: core.pop(name) for name in _app_modules()}
    for library in rehearsal.LIBRARIES:
        wheel = next(Path("/wheels").glob(f"{library}-*.whl"))
        own = rehearsal.use_library(library, str(wheel))
        # A package is read from one zip, so its late submodules must go where it is.
        core |= {name: own.pop(name) for name in list(own) if name.split(".")[0] in core}
        _write(library, own)
    _write("python", core)
    _write_app(app)


def trim_library(used: Container[str]) -> None:
    """Drops the modules that only what a stand-in replaces had imported."""
    with ZipFile("/out/python.zip") as whole:
        files = {name: whole.read(name) for name in whole.namelist()}
    with ZipFile("/out/python.zip", "w") as archive:
        for name, content in files.items():
            if name.removesuffix(".pyc").removesuffix("/__init__").replace("/", ".") in used:
                archive.writestr(ZipInfo(name), content)
