"""Times the reading of a 10,801-sample survey tile beside GDAL, and weighs its import."""

import statistics
import subprocess
import sys
import tempfile
import time
from typing import Any

from binary import burysu

SIDE = 10_801
RUNS = 3
KINDS: dict[str, dict[str, Any]] = {
    "float32, tiles, Deflate, predictor 3": {"dtype": "float32", "tiled": True, "compress": "deflate", "predictor": 3},
    "float32, tiles, LZW, predictor 3": {"dtype": "float32", "tiled": True, "compress": "lzw", "predictor": 3},
    "int16, strips, Deflate, predictor 2": {"dtype": "int16", "compress": "deflate", "predictor": 2},
    "float32, strips, not compressed": {"dtype": "float32"},
}


def write(path: str, kind: str) -> None:
    import numpy as np
    import rasterio

    along = np.linspace(0, 60, SIDE, dtype=np.float32)
    land = (
        1500
        + 600 * np.outer(np.sin(along), np.cos(along * 0.7))
        + 40 * np.outer(np.sin(along * 13), np.sin(along * 17))
    )
    land += np.random.default_rng(1).random(land.shape, np.float32)
    place = {"crs": "EPSG:4269", "transform": rasterio.Affine(1 / 10_800, 0, -112, 0, -1 / 10_800, 37)}
    with rasterio.open(path, "w", "GTiff", SIDE, SIDE, 1, **place, **KINDS[kind]) as file:
        file.write(land.astype(KINDS[kind]["dtype"]), 1)


def gdal_seconds(path: str) -> float:
    """Only the opening and reading: no start-up and no statistics."""
    import rasterio

    start = time.perf_counter()
    with rasterio.open(path) as file:
        file.read(1)
    return time.perf_counter() - start


def in_child_process(*arguments: str) -> str:
    """A child starts with its parent's peak memory on its record, so the large arrays stay out of this process."""
    return subprocess.check_output([sys.executable, __file__, *arguments], text=True)


def main() -> None:
    for kind in KINDS:
        with tempfile.TemporaryDirectory() as folder:
            path = f"{folder}/tile.tif"
            in_child_process("write", path, kind)
            pairs = [(burysu(f"inspect {path}").seconds, float(in_child_process("time", path))) for _ in range(RUNS)]
            ours, peer = (statistics.median(times) for times in zip(*pairs, strict=True))
            whole = burysu(f"run {path}")
        print(f"{kind}: {ours:.2f} s, GDAL {peer:.2f} s; importing {whole.seconds:.1f} s and {whole.megabytes:.0f} MB")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["write", path, kind]:
            write(path, kind)
        case ["time", path]:
            print(gdal_seconds(path))
        case _:
            main()
