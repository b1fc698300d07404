"""Times a cold render, and the low tier beside the glmark2 scene whose speed on a Raspberry Pi 5 is known."""

import re
import subprocess
import tempfile
from pathlib import Path

from binary import burysu

STARTERS = sorted(script.stem for script in Path(__file__).parent.parent.glob("scenes/*.muse"))
DENSEST_WOOD = ("material forest=1", "plants density=1", "camera stand at wood")
BY_WATER = (["foothills", "camera stand at river"], ["alpine", "camera stand at lake"])
FILTER = "effect2d:kernel=1,1,1,1,1;1,1,1,1,1;1,1,1,1,1;:duration=3"


def filter_ms() -> float:
    command = ["xvfb-run", "-a", "glmark2-es2", "--off-screen", "-s", "800x600", "-b", FILTER]
    return float(re.findall(r"FrameTime: ([\d.]+)", subprocess.check_output(command, text=True))[0])


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for name, is_off in (("no shader cache", "true"), ("cached shaders", "false")):
            cache = {"MESA_SHADER_CACHE_DIR": folder, "MESA_SHADER_CACHE_DISABLE": is_off}
            runs = sorted((burysu(f"render -o {folder}/a.png", **cache) for _ in range(5)), key=lambda run: run.seconds)
            spread = f"{runs[0].seconds:.2f} to {runs[-1].seconds:.2f}"
            print(f"render, {name}: {runs[2].seconds:.2f} s ({spread}), {runs[2].megabytes:.0f} MB")
    for starter, *lines in [*([starter] for starter in STARTERS), ["alpine", *DENSEST_WOOD], *BY_WATER]:
        reference = filter_ms()
        row = burysu("bench --only frames --tier low", f"preset {starter}", *lines).answer["frames"][0]
        cost = f"{row['median_ms']:.1f} ms, {row['median_ms'] / reference:.1f} filter frames of {reference:.1f} ms"
        print(f"low tier, {', '.join([starter, *lines])}: {cost}, {row['triangles']} triangles, {row['draws']} draws")


if __name__ == "__main__":
    main()
