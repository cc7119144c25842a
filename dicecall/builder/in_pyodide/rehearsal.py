"""Runs the code paths that import something, so that what they need can be seen and proven."""

import codecs
import dis
import sys
from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from types import CodeType
from typing import Any


def _absolute_imports(code: CodeType) -> Iterator[str]:
    """Those inside functions too, which importing the module would not run."""
    imports = dis.opmap["IMPORT_NAME"] in code.co_code[::2]  # most code need not be taken apart
    steps = [s for s in dis.get_instructions(code) if s.opname != "EXTENDED_ARG"] if imports else []
    for index, step in enumerate(steps):
        if step.opname == "IMPORT_NAME" and steps[index - 2].argval == 0:
            yield step.argval
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _absolute_imports(constant)


def use_app(modules: Iterable[str]) -> None:
    for name in modules:
        loader: Any = import_module(name).__loader__
        for needed in _absolute_imports(loader.get_code(name)):
            if needed.split(".")[0] not in LIBRARIES:
                import_module(needed)
    codecs.lookup("utf-8-sig")  # imported by name, at the moment that a file needs it
    try:
        import_module("rules").roll("no such kind")
    except ValueError:
        import_module("traceback").format_exc()


def _use_icepool() -> None:
    import_module("rules").odds("dice", notation="2d6+4d6dl1-2d20kl+3d4kl2+2d8kh+1")


def _use_segno() -> None:
    import_module("ui.state.formats.qr").qr_path("https://example.org/ü/#v1." + "aB3" * 80)


LIBRARIES: dict[str, Callable[[], None]] = {"icepool": _use_icepool, "segno": _use_segno}


def use_library(name: str, path: str) -> dict[str, object]:
    """The modules that a library brings in. They are forgotten again, so each stands alone."""
    before = set(sys.modules)
    sys.path.append(path)
    LIBRARIES[name]()
    sys.path.remove(path)
    return {module: sys.modules.pop(module) for module in sys.modules.keys() - before}


def prove_bundles() -> set[str]:
    """The modules that it takes to run them."""
    pack = import_module("app_pack")
    pack.mount()
    use_app(pack.MODULES)
    return set(sys.modules).union(*(use_library(name, f"/out/{name}.zip") for name in LIBRARIES))
