"""The placement study on hills.glb: every method, audited, viewed, and beside three.js, Embree and fast_poisson."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import trimesh
from embreex import mesh_construction, rtcore_scene

from binary import burysu

ROOT = Path(__file__).resolve().parent.parent
MESH = Path(os.environ.get("MESH", ROOT.parent / "shared/data/meshes/hills.glb")).resolve()
METHODS = ("ray", "bvh", "grid", "area", "reject", "poisson", "relax")
SEEDS = range(25, 30)
TURNS = 5
LOADS = ((10_000, 0.5), (1_000_000, 0.05))


def place(method: str, count: int, spacing: float, seed: int, out: str) -> float:
    spaced = f"--spacing {spacing}" if method in ("reject", "poisson") else ""
    run = burysu(f"scatter {MESH} --method {method} --count {count} {spaced} --seed {seed} -o {out}")
    return float(run.answer["place_ms"])


def study(out: str) -> None:
    print("method   points  median ms  least spacing  median spacing  farthest mm")
    for count in (1_000, 10_000):
        for method in METHODS:
            runs = [(place(method, count, 0.5, seed, out), burysu(f"audit {MESH} {out}").answer) for seed in SEEDS]
            least = min(audit["min_spacing"] for _, audit in runs)
            median = statistics.median(audit["median_spacing"] for _, audit in runs)
            farthest = max(audit["max_distance"] for _, audit in runs) * 1000
            milliseconds = statistics.median(each for each, _ in runs)
            print(f"{method:8}{count:7}{milliseconds:11.2f}{least:15.3f}{median:16.3f}{farthest:13.4f}")


def view(folder: str) -> None:
    """The studio's frame intervals with each method's layout, in the low tier on a software driver."""
    layouts = [(method, count, f"{folder}/{method}-{count}.f32") for count in (1_000, 10_000) for method in METHODS]
    for method, count, out in layouts:
        place(method, count, 0.5, SEEDS[0], out)
    command = ["npx", "tsx", "tools/page-bench.ts", "viewer", str(MESH), *(out for _, _, out in layouts)]
    subprocess.run(command, cwd=ROOT / "app", check=True)


def own_ms(method: str, count: int, spacing: float, out: str) -> float:
    return statistics.median(place(method, count, spacing, seed, out) for seed in SEEDS)


def three_ms(method: str, count: int, spacing: float) -> float:
    command = ["npx", "tsx", "tools/scatter-peer.ts", *map(str, (MESH, method, count, spacing, *SEEDS))]
    return float(statistics.median(json.loads(subprocess.check_output(command, cwd=ROOT / "app"))))


def embree_ms(count: int) -> float:
    """Building the scene and casting rays that are made beforehand, on one thread."""
    triangles = trimesh.load_mesh(MESH).triangles.astype(np.float32)
    origins = triangles.mean(axis=1)[np.random.default_rng(1).integers(len(triangles), size=count)]
    origins[:, 1] = triangles[..., 1].max() + 1
    down = np.tile(np.array([0, -1, 0], np.float32), (count, 1))
    start = time.perf_counter()
    scene = rtcore_scene.EmbreeScene()
    mesh_construction.TriangleMesh(scene, triangles)
    scene.run(origins, down, output=1)
    return (time.perf_counter() - start) * 1000


def peers(out: str) -> None:
    for count, spacing in LOADS:
        for method in ("bvh", "area", "reject"):
            # They take turns, since a shared machine's speed wanders.
            turns = [(own_ms(method, count, spacing, out), three_ms(method, count, spacing)) for _ in range(TURNS)]
            own, peer = map(statistics.median, zip(*turns, strict=True))
            print(f"{method} {count}: {own:.2f} ms, three.js {peer:.2f} ms, {peer / own:.1f} times as long")
        print(f"rays {count}: Embree {statistics.median(embree_ms(count) for _ in SEEDS):.2f} ms")
    count, spacing = LOADS[0]
    # The mesh covers 96 by 72 m.
    command = f"cargo run -q --locked --release -p burysu-scatter --example fast_poisson 96 72 {spacing}"
    filled, peer = json.loads(subprocess.check_output(command.split(), cwd=ROOT))
    own = place("poisson", count, spacing, 1, out)
    print(f"poisson {count}: {own:.1f} ms, fast_poisson {peer:.1f} ms to fill the plane with {filled}")
    run = burysu(f"scatter {MESH} --method reject --count 10000000 --spacing 0.015 -o {out}")
    print(f"reject 10000000: {run.answer['place_ms']:.0f} ms, {run.megabytes:.0f} MB")


if __name__ == "__main__":
    if not MESH.is_file():
        sys.exit(f"{MESH} is missing; set MESH to the study's hills.glb")
    with tempfile.TemporaryDirectory() as folder:
        study(f"{folder}/points.f32")
        sys.stdout.flush()
        view(folder)
        peers(f"{folder}/points.f32")
