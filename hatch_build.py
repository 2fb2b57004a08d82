"""Hatchling hook: puts the bundled scripts, fonts and templates in the wheel."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class AssetsHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if self.target_name != "wheel":
            return
        runpy.run_path(str(Path(self.root, "bundle_assets.py")), run_name="__main__")
        if version != "editable":
            build_data["force_include"]["templates"] = "ldk/templates"
