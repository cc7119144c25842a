"""Makes the app importable. Bundled with the library, since the app cannot unpack itself."""

import marshal
import os
import sys
from collections.abc import Iterator
from importlib import import_module
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType

MODULES: dict[str, tuple[bool, bytes]] = {}  # whether each is a package, and its bytecode
_PACK = "/lib/app.pack"
_PLACE = "app:"  # and a package's name, as an entry of a module search path


class _Package(Loader):
    """Finds and loads its modules in memory, where `zipimport` reads each twice from a file."""

    def __init__(self, place: str) -> None:
        if not place.startswith(_PLACE):
            raise ImportError
        self._name = place.removeprefix(_PLACE)

    def find_spec(self, name: str, target: ModuleType | None = None) -> ModuleSpec | None:
        if name not in MODULES:
            return None
        spec = ModuleSpec(name, self)
        spec.submodule_search_locations = [_PLACE + name] if MODULES[name][0] else None
        return spec

    def get_code(self, name: str) -> CodeType:
        code: CodeType = marshal.loads(MODULES[name][1])
        return code

    def exec_module(self, module: ModuleType) -> None:
        exec(self.get_code(module.__name__), vars(module))

    def iter_modules(self, prefix: str) -> Iterator[tuple[str, bool]]:
        """For `pkgutil`."""
        for name, (is_package, _) in MODULES.items():
            parent, _dot, own = name.rpartition(".")
            if parent == self._name:
                yield prefix + own, is_package


def mount() -> None:
    if not MODULES:  # a restored snapshot has them already
        # Zstandard saves a fifth over gzip, and Python has it where browsers do not. Its public
        # wrapper would add four modules.
        zstd = import_module("_zstd")
        with open(_PACK, "rb") as pack:
            MODULES.update(marshal.loads(zstd.ZstdDecompressor().decompress(pack.read())))
        sys.path_hooks.insert(0, _Package)
        sys.path.insert(0, _PLACE)
    os.remove(_PACK)
