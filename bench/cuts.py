"""Times drawing, tracing and exporting a wall with more and more holes, all in one boolean group."""

import sys
import tempfile
from pathlib import Path

from binary import burysu

EMPTY_SCENE = [
    "terrain resolution=129 size=200",
    "hide #1",
    "hide #2",
    "camera x=0 y=50 z=150 heading=0 pitch=0 lens=40",
]


def wall(side: int) -> list[str]:
    lines = [*EMPTY_SCENE, "add cube at 0 50 0 heading=0", "scale to 80 80 2"]
    for hole in range(side * side):
        x, y = (((at + 0.5) / side - 0.5) * 76 for at in divmod(hole, side))
        lines.append(f"add sphere at {x:.2f} {y + 50:.2f} 1 size={50 / side:.2f}")
    return [*lines, "combine " + " ".join(f"#{3 + at}" for at in range(side * side + 1))]


def main() -> None:
    print(f"{'CPU seconds':<12}{'draw':>10}{'trace':>10}{'export':>10}")
    with tempfile.TemporaryDirectory() as folder:
        for side in map(int, sys.argv[1:] or ["5", "10", "20"]):
            Path(folder, "a.muse").write_text("\n".join(wall(side)))
            burysu(f"run {folder}/a.muse -o {folder}/a.burysu")
            runs = [
                burysu(f"render {folder}/a.burysu --size 320x180 --tier low -o {folder}/{side}.jpg"),
                burysu(f"render {folder}/a.burysu --size 320x180 --samples 4 -o {folder}/{side}-traced.jpg"),
                burysu(f"export {folder}/a.burysu --target gltf -o {folder}/{side}.glb"),
            ]
            print(f"{side * side:>6} holes", *(f"{run.cpu_seconds:9.1f}" for run in runs), flush=True)


if __name__ == "__main__":
    main()
