"""Puts compiled translations in the wheel. Git ignores them, so they would be left out."""

import runpy
from pathlib import Path

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileTranslations(BuildHookInterface):
    def initialize(self, version, build_data):
        package = Path(self.root) / "mahjongsite"
        runpy.run_path(package / "translations.py")["compile_translations"](package / "locale")
        build_data["artifacts"].append("*.mo")
