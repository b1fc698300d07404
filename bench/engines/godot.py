"""Puts a bundle into a new Godot project, and runs probe.gd on it."""

import json
import os
import shutil
from pathlib import Path
from typing import Any

from .programs import run_cleanly

GODOT = os.environ.get("GODOT", "godot")
PLACE = "levels/my first land"


class Project:
    def __init__(self, folder: Path, bundle: Path) -> None:
        self.folder = folder
        shutil.copytree(bundle, folder / PLACE)
        shutil.copy(Path(__file__).with_name("probe.gd"), folder)
        (folder / "project.godot").write_text("config_version=5\n")
        run_cleanly(GODOT, "--headless", "--path", folder, "--import")

    def measure(self, physics: str) -> Any:
        (self.folder / "override.cfg").write_text(f'[physics]\n3d/physics_engine="{physics}"\n')
        return self._probe([GODOT, "--headless"], [])

    def picture(self, path: Path, width: int, renderer: str) -> Any:
        options = f"--audio-driver Dummy --resolution {width}x{width * 9 // 16} --rendering-method {renderer}"
        return self._probe(["xvfb-run", "-a", GODOT, *options.split()], [path])

    def _probe(self, command: list[str], more: list[Path]) -> Any:
        found = self.folder.parent / "found.json"
        scene = f"res://{PLACE}/landscape.tscn"
        run_cleanly(*command, "--path", self.folder, "-s", "probe.gd", "--", scene, found, *more)
        return json.loads(found.read_text())
