"""Runs blender_probe.py in the Python that has Blender."""

import json
import os
from pathlib import Path
from typing import Any

from .programs import run_cleanly

SAMPLES = 16


def open_export(path: Path, picture: Path | None, width: int) -> Any:
    more = [str(each) for each in (picture, width, SAMPLES) if picture]
    said = run_cleanly(os.environ["BLENDER_PYTHON"], Path(__file__).with_name("blender_probe.py"), path, *more)
    return json.loads(said.split("FOUND ")[1].splitlines()[0])
