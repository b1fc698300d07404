"""Makes a blind set of hillshades: crops of our land and of surveys, shuffled under neutral names, with a key.

Usage: hillshades.py FOLDER KEY.json --surveys FILE:CELL... [--ours FILE:CELL...] [--seeds N...]

CELL is the metres between samples, as 30 or 66x93. A .r32 file is a square of float32, and GDAL reads any other.
Without --ours, the starters are exported at each of the seeds. Needs numpy, pillow and rasterio.

Each of our lands is paired with the next survey. Both crops show the same length of ground at the same cell in the
same light. The survey's crop is the one of several that is nearest to ours in mean slope, and both are then drawn at
the slope between them, so that steepness alone gives neither away.
"""

import argparse
import itertools
import json
import math
import random
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import rasterio
from numpy.typing import NDArray
from PIL import Image

from binary import burysu

Heights = NDArray[np.float32]

STARTERS = ("alpine", "foothills", "fjord", "red_canyon")
PIXELS = 512
# A crop's share of the shorter side of the smaller land.
SHARE = 0.9
# Both are reduced to this many of the survey's cells, so that ours is not the only one that was resampled.
COARSENING = 1.25
TRIES = 40
# What a crop loses, in mean slope, by lying wholly on an earlier one.
REPEAT_COST = 0.4


@dataclass
class Land:
    name: str
    heights: Heights
    # Metres to the east and to the south.
    cell: tuple[float, float]

    def extent(self) -> tuple[float, float]:
        return self.heights.shape[1] * self.cell[0], self.heights.shape[0] * self.cell[1]


@dataclass
class Crop:
    land: Land
    west: float
    north: float
    side: float
    samples: int
    # Quarter turns, so that neither a starter nor a survey is known by the way that it lies.
    turns: int
    exaggeration: float = 1.0

    def slopes(self) -> tuple[Heights, Heights]:
        """The rise for each metre south and east."""
        edges = (self.west, self.north, self.west + self.side, self.north + self.side)
        box = tuple(edge / cell for edge, cell in zip(edges, self.land.cell * 2, strict=True))
        reduced = Image.fromarray(self.land.heights).resize((self.samples,) * 2, Image.Resampling.BICUBIC, box)
        south, east = np.gradient(np.rot90(np.asarray(reduced), self.turns), self.side / self.samples)
        return south, east

    def mean_slope(self) -> float:
        return float(np.hypot(*self.slopes()).mean())

    def overlap(self, other: "Crop") -> float:
        gaps = (self.west - other.west, self.north - other.north)
        return math.prod(max(1 - abs(gap) / self.side, 0) for gap in gaps) * (self.land is other.land)

    def save(self, path: Path) -> None:
        """Lit from 45° up in the north-west."""
        south, east = (slope * self.exaggeration for slope in self.slopes())
        light = (math.sqrt(0.5) + 0.5 * (south + east)) / np.sqrt(1 + south**2 + east**2)
        grey = Image.fromarray((np.clip(light, 0, 1) * 255).astype(np.uint8))
        grey.resize((PIXELS, PIXELS), Image.Resampling.BICUBIC).save(path)


def read(named: str) -> Land:
    name, _, cell = named.rpartition(":")
    if not name:
        raise SystemExit(f"{named} needs its cell, as in {named}:30")
    if name.endswith(".r32"):
        samples = np.fromfile(name, "<f4")
        heights = samples.reshape(math.isqrt(samples.size), -1)
    else:
        with rasterio.open(name) as source:
            heights = source.read(1).astype(np.float32)
    east, _, south = cell.partition("x")
    return Land(Path(name).stem, heights, (float(east), float(south or east)))


def exported(starter: str, seed: int, folder: str) -> Land:
    lines = (f"seed {seed}", f"preset {starter}")
    path = f"{folder}/{starter}-{seed}.r32"
    burysu(f"export --target heightmap -o {path}", *lines)
    land = read(f"{path}:1")
    cell = burysu("run", *lines, "get terrain.size").answer[-1]["value"] / (len(land.heights) - 1)
    return Land(land.name, land.heights, (cell, cell))


def pair(ours: Land, survey: Land, earlier: list[Crop], rng: random.Random) -> tuple[Crop, Crop]:
    side = SHARE * min(*ours.extent(), *survey.extent())
    samples = round(side / (COARSENING * max(*ours.cell, *survey.cell)))

    def anywhere(land: Land) -> Crop:
        west, north = (rng.uniform(0, length - side) for length in land.extent())
        return Crop(land, west, north, side, samples, rng.randrange(4))

    own = anywhere(ours)
    slope = own.mean_slope()

    def mismatch(crop: Crop) -> float:
        return abs(crop.mean_slope() - slope) + REPEAT_COST * sum(map(crop.overlap, earlier))

    real = min((anywhere(survey) for _ in range(TRIES)), key=mismatch)
    own.exaggeration = math.sqrt(real.mean_slope() / slope)
    real.exaggeration = 1 / own.exaggeration
    return own, real


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("key", type=Path)
    parser.add_argument("--surveys", nargs="+", required=True)
    parser.add_argument("--ours", nargs="+", default=[])
    parser.add_argument("--seeds", nargs="+", type=int, default=[1, 2, 3])
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        lands = [read(named) for named in arguments.ours] or [
            exported(starter, seed, folder) for seed in arguments.seeds for starter in STARTERS
        ]
    surveys = {named: read(named) for named in arguments.surveys}
    rng = random.Random(str(arguments.seeds))
    crops: list[Crop] = []
    for ours, named in zip(lands, itertools.cycle(arguments.surveys)):
        crops += pair(ours, surveys[named], crops, rng)
    rng.shuffle(crops)
    arguments.folder.mkdir(parents=True, exist_ok=True)
    key = {}
    for number, crop in enumerate(crops, 1):
        crop.save(arguments.folder / f"{number:02}.png")
        key[f"{number:02}.png"] = {
            "real": any(crop.land is survey for survey in surveys.values()),
            "land": crop.land.name,
            "side": round(crop.side),
            "cell": round(crop.side / crop.samples),
            "mean_slope": round(crop.mean_slope(), 2),
        }
    arguments.key.write_text(json.dumps(key, indent=2) + "\n")


if __name__ == "__main__":
    main()
