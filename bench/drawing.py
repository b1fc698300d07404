"""Times dragging what is drawn on the land, a long road, and many curves, at 1025 samples a side."""

import math
import random
import tempfile
from pathlib import Path

from binary import burysu

LAND = ("preset foothills", "plants off")
BRIEF = (
    "add valley along 100 -2000 -200 -700 150 700 0 2000 width=700",
    "add ridge along 2000 -2200 2200 -1000 2100 0 2300 1000 2100 2200 altitude=820 width=1400",
    "add peak at -2400 -2400 altitude=1050 radius=1100",
    "add pad at 0 500 radius=70",
    "add road along 0 500 2000 0",
)
LONG_ROAD = "add road along -3300 -3000 3300 3000"


def curves(count: int) -> list[str]:
    """Ridges, valleys and roads by turns, each 800 m long."""
    dice = random.Random(1)
    lines = []
    for number in range(count):
        x, z, angle = dice.uniform(-3300, 3300), dice.uniform(-3300, 3300), dice.uniform(0, math.tau)
        ends = f"{x:.0f} {z:.0f} {x + 800 * math.cos(angle):.0f} {z + 800 * math.sin(angle):.0f}"
        kind, settings = (("ridge", "altitude=600 width=400"), ("valley", "width=200"), ("road", "grade=25"))[
            number % 3
        ]
        lines.append(f"add {kind} along {ends} {settings}")
    return lines


def main() -> None:
    for name, lines in (("the manual's example", BRIEF), ("a long road", (LONG_ROAD,))):
        for row in burysu("bench --only drawing", *LAND, *lines).answer["drawing"]:
            times = f"draft {row['draft_ms']:.0f} ms, full land {row['full_ms']:.0f} ms"
            print(f"{name}, {row['kind']} of {row['metres']:.0f} m: {times}")
    bare, few, many = (build_seconds(curves(count)) for count in (0, 20, 200))
    print(f"beyond the bare land's {bare:.2f} s, 20 curves take {few - bare:.2f} s and 200 take {many - bare:.2f} s")


def build_seconds(lines: list[str]) -> float:
    with tempfile.TemporaryDirectory() as folder:
        script = Path(folder, "curves.muse")
        script.write_text("\n".join([*LAND, *lines, "get height at 0 0"]))
        return sorted(burysu(f"run {script}").seconds for _ in range(3))[1]


if __name__ == "__main__":
    main()
