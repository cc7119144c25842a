"""The licence notices of everything that the site carries."""

import json
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZipFile

from .runtime import ROOT

_INSIDE_PYODIDE = """\
Pyodide is under the Mozilla Public License 2.0 (https://mozilla.org/MPL/2.0/). Its source is at
https://github.com/pyodide/pyodide. It contains CPython and its standard library, copyright
Python Software Foundation, under the PSF License Version 2; that licence and those of the
libraries built into CPython are at https://docs.python.org/3/license.html. It also contains the
Emscripten runtime, under the MIT licence (https://emscripten.org). Dicecall ships part of the
standard library, compiled to bytecode, and adds one comment line to pyodide.asm.mjs."""


def _npm_notices() -> Iterator[str]:
    for place in filter(None, json.loads((ROOT / "package-lock.json").read_bytes())["packages"]):
        about = json.loads((ROOT / place / "package.json").read_bytes())
        texts = [path.read_text("utf-8") for path in sorted((ROOT / place).glob("LICEN[CS]E*"))]
        author = about.get("author", "its authors")
        credit = f"By {author['name'] if isinstance(author, dict) else author}."
        heading = f"{about['name']} {about['version']} ({about['license']})"
        yield "\n\n".join([heading, *(texts or [credit])])


def _wheel_notice(wheel: Path) -> str:
    with ZipFile(wheel) as archive:
        names = [name for name in archive.namelist() if "LICENSE" in name]
        texts = [archive.read(name).decode() for name in names]
    return "\n\n".join([" ".join(wheel.name.split("-")[:2]), *texts])


def notices(wheels: list[Path]) -> bytes:
    parts = [_INSIDE_PYODIDE, *_npm_notices(), *map(_wheel_notice, wheels)]
    return f"\n\n{'=' * 78}\n\n".join(["Third-party software in this site", *parts]).encode()
