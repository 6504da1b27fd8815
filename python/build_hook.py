"""Builds the command and libnvrtc.so, and puts them and their licences in the wheel."""

import platform
import re
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


def glibc_minor(*programs: Path) -> int:
    """The oldest glibc 2 that has every symbol that the programs need."""
    symbols = subprocess.check_output(["objdump", "-T", *programs], text=True)
    return max(int(minor) for minor in re.findall(r"GLIBC_2\.(\d+)", symbols))


class Hook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.staging = TemporaryDirectory()
        staged = Path(self.staging.name)
        subprocess.run([Path(self.root, "scripts/stage.sh"), staged], check=True)
        command, library = staged / "bin/rcuda", staged / "lib/libnvrtc.so.13"
        build_data["pure_python"] = False
        build_data["tag"] = f"py3-none-manylinux_2_{glibc_minor(command, library)}_{platform.machine()}"
        build_data["shared_scripts"][str(command)] = "rcuda"
        build_data["force_include"][str(library)] = "rcuda/libnvrtc.so.13"
        build_data["extra_metadata"][str(staged / "share/licenses/rcuda")] = "licenses"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.staging.cleanup()
