"""Times dragging what is drawn on the land, a long road, and many curves, at 1025 samples a side."""

import math
import random
import tempfile
from pathlib import Path

from binary import burysu

LAND = ("preset foothills", "plants off")
# On a software driver these two kernels would take longer than all that is timed.
BARE_LAND = (*LAND, "gullies amount=0", "surround block")
EXAMPLE = (
    "add valley along 100 -2000 -200 -700 150 700 0 2000 width=700",
    "add ridge along 2000 -2200 2200 -1000 2100 0 2300 1000 2100 2200 altitude=820 width=1400",
    "add peak at -2400 -2400 altitude=1050 radius=1100",
    "add pad at 0 500 radius=70",
    "add road along 0 500 2000 0",
)
LONG_ROAD = "add road along -3300 -3000 3300 3000"
KINDS = {"landforms": ("ridge {} altitude=600 width=400", "valley {} width=200"), "roads": ("road {} grade=25",)}


def curves(count: int, kinds: tuple[str, ...]) -> list[str]:
    """The kinds by turns, each 800 m long."""
    rng = random.Random(1)
    lines = []
    for number in range(count):
        x, z, angle = rng.uniform(-3300, 3300), rng.uniform(-3300, 3300), rng.uniform(0, math.tau)
        ends = f"along {x:.0f} {z:.0f} {x + 800 * math.cos(angle):.0f} {z + 800 * math.sin(angle):.0f}"
        lines.append("add " + kinds[number % len(kinds)].format(ends))
    return lines


def build_seconds(*lines: str) -> float:
    """The least processor time, of three, in which a saved scene's land is built."""
    with tempfile.TemporaryDirectory() as folder:
        script, scene = Path(folder, "scene.muse"), Path(folder, "scene.burysu")
        script.write_text("\n".join([*BARE_LAND, *lines]))
        burysu(f"run {script} -o {scene}")
        return min(burysu(f"run {scene}", "get height at 0 0").cpu_seconds for _ in range(3))


def main() -> None:
    bare = build_seconds()
    print(f"processor time: the bare land takes {bare:.2f} s, and beyond that", flush=True)
    print(f"  a 12 km road {build_seconds(LONG_ROAD) - bare:.2f} s", flush=True)
    for name, kinds in KINDS.items():
        few, many = (build_seconds(*curves(count, kinds)) - bare for count in (20, 200))
        print(f"  20 {name} {few:.2f} s, and 200 {many:.2f} s", flush=True)
    for name, lines in (("the example", (*LAND, *EXAMPLE)), ("the example on bare land", (*BARE_LAND, *EXAMPLE))):
        print(f"dragging in {name}:", flush=True)
        for row in burysu("bench --only drawing", *lines).answer["drawing"]:
            print(f"  {row['kind']}: draft {row['draft_ms']:.0f} ms, full land {row['full_ms']:.0f} ms", flush=True)


if __name__ == "__main__":
    main()
