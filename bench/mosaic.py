"""Times the joining of 10 and of 100 tiles of 1000 x 1000 samples beside gdalwarp, and weighs it.

Both read the same files, average them down to 4097 samples a side on every core, and write the result. gdalwarp is
timed on the tiles and on a virtual raster of them, and the quicker way counts. The side of a tile may be given.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from binary import burysu

RUNS = 3
LAYOUTS = ((5, 2), (10, 10))


def write(folder: str, across: int, down: int, side: int) -> None:
    import numpy as np
    import rasterio

    noise = np.random.default_rng(1).random((side, side), np.float32)
    for row in range(down):
        for column in range(across):
            south, east = ((np.arange(side) + first * side) / 180 for first in (row, column))
            land = 1500 + 600 * np.outer(np.sin(south), np.cos(east * 0.7)) + noise
            place = rasterio.Affine(10, 0, 400_000 + 10 * side * column, 0, -10, 4_000_000 - 10 * side * row)
            profile = {"tiled": True, "compress": "deflate", "predictor": 3}
            path = f"{folder}/{row}_{column}.tif"
            with rasterio.open(path, "w", "GTiff", side, side, 1, "EPSG:32612", place, "float32", **profile) as file:
                file.write(land.astype(np.float32), 1)


def seconds(*commands: list[str]) -> float:
    start = time.perf_counter()
    for command in commands:
        subprocess.run(command, check=True)
    return time.perf_counter() - start


def gdal_seconds(folder: str, size: list[int]) -> float:
    tiles = sorted(str(path) for path in Path(folder, "tiles").iterdir())
    warp = [*"gdalwarp -q -overwrite -r average -multi -wo NUM_THREADS=ALL_CPUS -ts".split(), *map(str, size)]
    virtual, out = f"{folder}/all.vrt", f"{folder}/out.tif"
    return min(seconds([*warp, *tiles, out]), seconds(["gdalbuildvrt", "-q", virtual, *tiles], [*warp, virtual, out]))


def main(side: int) -> None:
    print(subprocess.check_output(["gdalwarp", "--version"], text=True).strip())
    times = []
    for across, down in LAYOUTS:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "tiles").mkdir()
            # A child starts with its parent's peak memory on its record, so NumPy stays out of this process.
            subprocess.run([sys.executable, __file__, f"{folder}/tiles", *map(str, (across, down, side))], check=True)
            summary = burysu(f"inspect {folder}/tiles").answer
            if (summary["width"], summary["height"], summary["nodata"]) != (across * side, down * side, 0):
                raise SystemExit(f"the tiles were not joined: {summary}")
            size = [round(count * min(side, 4097 / across)) for count in (across, down)]
            rounds = [
                (burysu(f"run {folder}/tiles -o {folder}/out.burysu"), gdal_seconds(folder, size)) for _ in range(RUNS)
            ]
        ours = statistics.median(run.seconds for run, _ in rounds)
        peer = statistics.median(peer for _, peer in rounds)
        megabytes = max(run.megabytes for run, _ in rounds)
        print(f"{across * down} tiles: {ours:.2f} s and {megabytes:.0f} MB, gdalwarp {peer:.2f} s")
        times.append(ours)
    print(f"ten times the tiles take {times[1] / times[0]:.1f} times as long")


if __name__ == "__main__":
    match sys.argv[1:]:
        case [folder, across, down, side]:
            write(folder, int(across), int(down), int(side))
        case [side]:
            main(int(side))
        case _:
            main(1000)
