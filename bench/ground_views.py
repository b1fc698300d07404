"""Stands at places that nobody chose, on every starter and three seeds, traced and in both tiers.

Usage: ground_views.py FOLDER [ROUND]. Each round has other places. It fails if a picture is black or blank.
"""

import os
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from binary import burysu
from frames import STARTERS

SEEDS = 3
WAYS = {"traced": "--trace --samples 24", "high": "--tier high", "low": "--tier low"}
SIZE = os.environ.get("SIZE", "960x540")
# The places lie on a grid this many metres either side of the centre.
GRID = (-1800, -900, 0, 900, 1800)
# In levels of 255: the least mean of a picture, and the least that it varies.
DARKEST, FLATTEST = 20, 6


def levels(picture: Path) -> tuple[float, float]:
    command = ["ffmpeg", "-v", "error", "-i", str(picture), "-f", "rawvideo", "-pix_fmt", "gray", "-"]
    grey = np.frombuffer(subprocess.check_output(command), np.uint8)
    return float(grey.mean()), float(grey.std())


def views(round_number: int) -> list[tuple[str, str, list[str]]]:
    """The name, the flags and the console lines of each picture."""
    rng = random.Random(round_number)
    found = []
    for starter in STARTERS:
        for _ in range(SEEDS):
            seed = rng.randrange(1000)
            stand = f"camera stand at {rng.choice(GRID)} {rng.choice(GRID)}"
            lines = [f"preset {starter}", f"terrain seed={seed}", stand]
            found += [(f"{starter}-{seed}-{way}", flags, lines) for way, flags in WAYS.items()]
    return found


def is_sound(folder: Path, name: str, flags: str, lines: list[str]) -> bool:
    picture = folder / f"{name}.jpg"
    burysu(f"render --size {SIZE} {flags} -o {picture}", *lines)
    mean, deviation = levels(picture)
    if mean < DARKEST or deviation < FLATTEST:
        print(f"{name} has a mean of {mean:.0f} and varies by {deviation:.0f}: {'; '.join(lines)}")
    return mean >= DARKEST and deviation >= FLATTEST


def main() -> None:
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    wanted = views(int(sys.argv[2]) if len(sys.argv) > 2 else 1)
    with ThreadPoolExecutor(max(1, (os.cpu_count() or 2) // 2)) as pool:
        sound = list(pool.map(lambda view: is_sound(folder, *view), wanted))
    print(f"{sum(sound)} of {len(sound)} pictures in {folder} are neither black nor blank")
    sys.exit(not all(sound))


if __name__ == "__main__":
    main()
