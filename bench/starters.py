"""How soon each starter's traced picture comes near its undenoised 4,096-sample one. It needs a real GPU."""

import sys
import tempfile

import flip_evaluator

from binary import burysu
from frames import STARTERS

FLIP = 0.05

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for starter in sys.argv[1:] or STARTERS:
            render = f"render --size 1920x1080 -o {folder}"
            whole = burysu(f"{render}/truth.png --samples 4096 --no-denoise", f"preset {starter}")
            for samples in (8, 16, 32, 64, 128, 256):
                run = burysu(f"{render}/quick.png --samples {samples}", f"preset {starter}")
                _, flip, _ = flip_evaluator.evaluate(f"{folder}/truth.png", f"{folder}/quick.png", "LDR")
                if flip <= FLIP:
                    break
            print(
                f"{starter:11}{samples:4} samples, FLIP {flip:.3f}: {run.answer['trace_seconds']:.1f} s tracing, "
                f"{run.seconds:.1f} s in all, {run.megabytes:.0f} MB, "
                f"{run.answer['gpu_bytes'] / 1e6:.0f} MB on the GPU; "
                f"4096 samples {whole.answer['trace_seconds']:.0f} s",
                flush=True,
            )
