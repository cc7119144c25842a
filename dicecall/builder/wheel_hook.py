"""Puts the built site into the wheel, so that an installed copy needs no Node."""

import subprocess
import sys
import tempfile
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class SiteHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._site = tempfile.TemporaryDirectory()
        command = [sys.executable, "-m", "dicecall", "build", "--out", self._site.name]
        if subprocess.run(command, cwd=self.root, check=False).returncode:
            sys.exit("The wheel carries the built site, which could not be built: see above.")
        build_data["force_include"][self._site.name] = "dicecall/_site"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._site.cleanup()
