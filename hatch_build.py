"""Compiles the wordnets into wsdapps/data whenever a wheel, editable or not, is built."""

import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileLexicons(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        subprocess.run([sys.executable, "-m", "wsdapps.lexicon.compilers.build"], cwd=self.root, check=True)
        # An editable install reads lexicons/ where it lies, so that edits there show at once.
        if version != "editable":
            build_data["force_include"][str(Path(self.root, "lexicons"))] = "wsdapps/data/lexicons"
