"""Times large heightmaps: one piece, tiles of growing worlds, and shards. It needs only the binary and Python."""

import sys
import tempfile

from binary import Run, burysu

SCENE = ("camera free", "terrain size=32768")
TILE_CELLS = 2048


def tiled(folder: str, side: int, more: str = "") -> Run:
    count = (side - 1) // TILE_CELLS
    arguments = f"export --target heightmap --size {side} --tiles {count}x{count} -o {folder}/land.r16 {more}"
    return burysu(arguments, *SCENE)


def report(what: str, run: Run) -> None:
    print(f"{what}: {run.seconds:.1f} s, {run.cpu_seconds:.0f} s of CPU, {run.megabytes:.0f} MB", flush=True)


def main() -> None:
    parts = sys.argv[1:] or ["whole", "tiles", "shards"]
    if "whole" in parts:
        with tempfile.TemporaryDirectory() as folder:
            report(
                "8193 in one piece", burysu(f"export --target heightmap --size 8193 -o {folder}/a.png", "camera free")
            )
    for side in (16_385, 32_769) if "tiles" in parts else ():
        with tempfile.TemporaryDirectory() as folder:
            report(f"{side} in tiles", tiled(folder, side))
    if "shards" in parts:
        with tempfile.TemporaryDirectory() as folder:
            report("32769, the first of 64 shards, which builds the coarse land", tiled(folder, 32_769, "--shard 1/64"))
            for count in (64, 16):
                report(f"32769, a later one of {count} shards", tiled(folder, 32_769, f"--shard 2/{count}"))


if __name__ == "__main__":
    main()
