"""Times drainage beside fastscapelib, and checks that every resolution gives the same land."""

import statistics
import tempfile
import time

import fastscapelib as fs
import numpy as np
from numpy.typing import NDArray

from binary import burysu

MOUNTAINS = ("camera free", "terrain mountains")
SIDE_METRES = 12_000.0


def heights(side: int, *lines: str) -> NDArray[np.float64]:
    with tempfile.TemporaryDirectory() as folder:
        burysu(f"export --target heightmap --size {side} -o {folder}/land.r32", *MOUNTAINS, *lines)
        return np.fromfile(f"{folder}/land.r32", "<f4").reshape(side, side).astype(np.float64)


def fastscape_seconds(land: NDArray[np.float64]) -> float:
    """21 implicit steps, with single flow routing and hollows resolved by spanning tree."""
    start = time.perf_counter()
    grid = fs.RasterGrid.from_length(list(land.shape), [SIDE_METRES] * 2, fs.NodeStatus.FIXED_VALUE)
    graph = fs.FlowGraph(grid, [fs.SingleFlowRouter(), fs.MSTSinkResolver()])
    eroder = fs.SPLEroder(graph, k_coef=2e-5, area_exp=0.45, slope_exp=1, tolerance=1e-5)
    for _ in range(21):
        graph.update_routes(land)
        land = land - eroder.erode(land, graph.accumulate(1.0), 2e4)
    return time.perf_counter() - start


def main() -> None:
    report = burysu("bench --only land --resolutions 1025,2049,4097", *MOUNTAINS).answer
    for row in report["land"]:
        print(f"{row['resolution']}: drainage {row['drainage_ms']:.0f} ms, whole stack {row['whole_ms']:.0f} ms")
    noise = heights(1025, "drainage amount=0")
    peer = statistics.median(fastscape_seconds(noise) for _ in range(3))
    ratio = peer * 1000 / report["land"][0]["drainage_ms"]
    print(f"1025: fastscapelib {peer * 1000:.0f} ms, {ratio:.1f} times as long")

    stages = ("bedding amount=0.5", "gullies amount=0.5", "erosion thermal=0.5 hydraulic=0.5", "brush soften 0 0")
    with tempfile.TemporaryDirectory() as folder:
        run = burysu(f"render -o {folder}/a.png", *MOUNTAINS, "terrain resolution=4097", *stages)
    print(f"4097: every stage and a picture in {run.seconds:.1f} s and {run.megabytes:.0f} MB")

    pairs = ((heights(513, f"seed {seed}"), heights(2049, f"seed {seed}")) for seed in range(1, 9))
    least = min(np.corrcoef(coarse.ravel(), fine[::4, ::4].ravel())[0, 1] for coarse, fine in pairs)
    print(f"513 against 2049: the least correlation of 8 seeds is {least:.4f}")


if __name__ == "__main__":
    main()
