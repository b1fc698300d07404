"""Times the land, and its flow routing beside fastscapelib's, and checks that every resolution gives the same land."""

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
    """Single flow routing and drained areas, with hollows crossed by the quicker of its two ways."""
    grid = fs.RasterGrid.from_length(list(land.shape), [SIDE_METRES] * 2, fs.NodeStatus.FIXED_VALUE)
    times = []
    for steps in ([fs.SingleFlowRouter(), fs.MSTSinkResolver()], [fs.PFloodSinkResolver(), fs.SingleFlowRouter()]):
        graph = fs.FlowGraph(grid, steps)
        start = time.perf_counter()
        graph.update_routes(land)
        graph.accumulate(1.0)
        times.append(time.perf_counter() - start)
    return min(times)


def main() -> None:
    for row in burysu("bench --only land --resolutions 1025,2049,4097", "camera free").answer["land"]:
        print(f"{row['resolution']}: the default land {row['whole_ms']:.0f} ms, {row['on_cpu_ms']:.0f} on the CPU")
    for side in (1025, 2049):
        scene = (*MOUNTAINS, "rivers off", f"terrain resolution={side}")
        row = burysu(f"bench --only land --resolutions {side}", *scene, RAYON_NUM_THREADS="1").answer["land"][0]
        land = heights(side, *scene)
        peer = statistics.median(fastscape_seconds(land) for _ in range(3))
        print(f"{side}: routing on one thread {row['routing_ms']:.0f} ms, fastscapelib {peer * 1000:.0f} ms")

    stages = ("bedding amount=0.5", "gullies amount=0.5", "erosion thermal=0.5 hydraulic=0.5", "brush soften 0 0")
    with tempfile.TemporaryDirectory() as folder:
        run = burysu(f"render -o {folder}/a.png", *MOUNTAINS, "terrain resolution=4097", *stages)
    print(f"4097: every stage and a picture in {run.seconds:.1f} s and {run.megabytes:.0f} MB")

    pairs = ((heights(513, f"seed {seed}"), heights(2049, f"seed {seed}")) for seed in range(1, 9))
    least = min(np.corrcoef(coarse.ravel(), fine[::4, ::4].ravel())[0, 1] for coarse, fine in pairs)
    print(f"513 against 2049: the least correlation of 8 seeds is {least:.4f}")


if __name__ == "__main__":
    main()
