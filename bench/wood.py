"""Frames, memory and tracing inside the densest wood, at 1920x1080. It needs a real GPU."""

import tempfile

import flip_evaluator

from binary import burysu
from frames import DENSEST_WOOD

WOOD = ("preset alpine", *DENSEST_WOOD)
RENDER = "render --size 1920x1080"
TRUE_SAMPLES = 1024
SECONDS = 15


def first_picture(folder: str, *lines: str) -> float:
    return sorted(burysu(f"{RENDER} -o {folder}/first.png", *WOOD, *lines).seconds for _ in range(3))[1]


def frames(folder: str) -> None:
    for row in burysu("bench --only frames --size 1920x1080", *WOOD).answer["frames"]:
        print(f"{row['tier']}: {row['median_ms']} ms, {row['triangles']} triangles, {row['gpu_bytes'] / 1e6:.0f} MB")
    grown, bare = first_picture(folder), first_picture(folder, "plants off", "material crags=0")
    print(f"first picture: {grown:.2f} s, and {bare:.2f} s without plants")


def traces(folder: str) -> None:
    """Leaves `quick.png`, which took no longer than is allowed, and `truth.png`."""
    truth = burysu(f"{RENDER} --samples {TRUE_SAMPLES} --no-denoise --no-adaptive -o {folder}/truth.png", *WOOD).answer
    samples = int(0.95 * TRUE_SAMPLES * SECONDS / truth["trace_seconds"])
    quick = burysu(f"{RENDER} --samples {samples} -o {folder}/quick.png", *WOOD).answer
    print(f"{samples} samples: {quick['trace_seconds']:.1f} s, {quick['gpu_bytes'] / 1e6:.0f} MB on the GPU")


def compare(folder: str) -> None:
    _, flip, _ = flip_evaluator.evaluate(f"{folder}/truth.png", f"{folder}/quick.png", "LDR")
    print(f"mean FLIP against {TRUE_SAMPLES} samples: {flip:.3f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for part in (frames, traces, compare):
            part(folder)
