"""The tracer beside Mitsuba 3: agreement, error for a sample, and paths a second. `VARIANT=cuda_ad_rgb` for a GPU."""

import os
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import mitsuba as mi
import numpy as np

from binary import burysu
from peer_scenes import DEPTH, Pair, canyon, forest, still_life

SURVEY = Path(os.environ.get("SURVEY", Path(__file__).resolve().parents[2] / "shared/data/heightmaps/grand_canyon.tif"))
VARIANT = os.environ.get("VARIANT", "scalar_rgb")
# The size and the samples of the timed picture, and of the converged one.
TIMED, CONVERGED = (
    ((640, 360, 16), (96, 54, 2048)) if VARIANT == "scalar_rgb" else ((1920, 1080, 128), (240, 135, 8192))
)
FEW = 16


def own(pair: Pair, folder: str, width: int, height: int, samples: int) -> tuple[Any, float]:
    options = f"--clay --no-denoise --no-adaptive --depth {DEPTH} --size {width}x{height} --samples {samples}"
    run = burysu(f"render {pair.source} {pair.options} {options} -o {folder}/own.exr", *pair.all_lines())
    return np.array(mi.Bitmap(f"{folder}/own.exr"), np.float32), run.answer["trace_seconds"]


def peer(pair: Pair, width: int, height: int, samples: int) -> tuple[Any, float]:
    """Warm, and without the building of its scene."""
    sensor = pair.sensor(width, height)
    np.array(mi.render(pair.scene, sensor=sensor, spp=1 if VARIANT == "scalar_rgb" else samples))
    start = time.perf_counter()
    return np.array(mi.render(pair.scene, sensor=sensor, spp=samples, seed=samples)), time.perf_counter() - start


def agree(name: str, pair: Pair, folder: str) -> bool:
    (ours, _), (truth, _) = own(pair, folder, *CONVERGED), peer(pair, *CONVERGED)
    apart = float(np.abs(ours - truth).mean() / truth.mean())
    quick = own(pair, folder, *CONVERGED[:2], FEW)[0], peer(pair, *CONVERGED[:2], FEW)[0]
    errors = [np.sqrt(((picture - truth) ** 2).mean()) for picture in quick]
    print(f"{name}: {apart:.2%} mean error at {CONVERGED[2]} samples, means {ours.mean() / truth.mean() - 1:+.2%}")
    print(f"{name}: RMS error at {FEW} samples {errors[0]:.4f}, Mitsuba {errors[1]:.4f}")
    return apart <= 0.02


def race(name: str, pair: Pair, folder: str) -> None:
    rates = [np.prod(TIMED) / seconds / 1e6 for _, seconds in (own(pair, folder, *TIMED), peer(pair, *TIMED))]
    print(f"{name} at {TIMED}: {rates[0]:.2f} million paths a second, Mitsuba {rates[1]:.2f}")


def main() -> None:
    names = sys.argv[1:] or ["canyon", "forest", "still_life"]
    if "canyon" in names and not SURVEY.is_file():
        sys.exit(f"{SURVEY} is missing; set SURVEY to an elevation file of the Grand Canyon")
    mi.set_variant(VARIANT)
    agreed = []
    for name in names:
        with tempfile.TemporaryDirectory() as folder:
            pair = (
                still_life() if name == "still_life" else canyon(SURVEY, folder) if name == "canyon" else forest(folder)
            )
            if name != "still_life":
                race(name, pair, folder)
            agreed.append(agree(name, pair, folder))
    sys.exit(not all(agreed))


if __name__ == "__main__":
    main()
