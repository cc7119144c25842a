"""Gets the site's files, and writes them without harming anyone else's."""

import json
from collections.abc import Sequence
from pathlib import Path

from .errors import CommandError
from .finding import find
from .relayed import with_relays

PREBUILT = Path(__file__).with_name("_site")
INVENTORY = "dicecall-files.json"


def site_files() -> dict[str, bytes]:
    """The site by path: the copy in an installed package, or a fresh build of the checkout."""
    if PREBUILT.is_dir():
        return {name: (PREBUILT / name).read_bytes() for name in _files_in(PREBUILT)}
    from .builder.assemble import assemble

    return assemble()


def _files_in(folder: Path) -> set[str]:
    paths = (path for path in find(folder, "**/*") if path.is_symlink() or not path.is_dir())
    return {path.relative_to(folder).as_posix() for path in paths}


def _earlier_build(out: Path) -> set[str]:
    """The files in `out`, dotfiles aside, provided that a build wrote every one of them."""
    if out.exists() and not out.is_dir():
        raise CommandError(f"{out} is a file. Give --out a new or empty folder.")
    present = _files_in(out)
    try:
        ours = {INVENTORY, *json.loads((out / INVENTORY).read_bytes())}
    except (OSError, ValueError, TypeError):
        ours = set()
    if foreign := sorted(name for name in present if name not in ours or (out / name).is_symlink()):
        raise CommandError(
            f"{out} holds files that Dicecall did not write, such as {foreign[0]}."
            " Nothing was changed. Give --out a new or empty folder."
        )
    return present


def write_site(out: Path, relays: Sequence[str] = ()) -> None:
    earlier = _earlier_build(out)
    files = with_relays(site_files(), relays)
    files[INVENTORY] = json.dumps(sorted(files.keys() - {INVENTORY}), indent=0).encode()
    for name in earlier - files.keys():
        (out / name).unlink()
        if not any((out / name).parent.iterdir()):
            (out / name).parent.rmdir()
    for name, content in files.items():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).write_bytes(content)
