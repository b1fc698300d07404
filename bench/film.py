"""Times a long film as whole processes, start-up included. It needs a real GPU, and ffmpeg for the video."""

import shutil
import tempfile

from binary import burysu

FRAMES = 1800


def main() -> None:
    print(burysu("doctor").answer["adapter"])
    for name in ["frames", *(["flight.mp4"] if shutil.which("ffmpeg") else [])]:
        with tempfile.TemporaryDirectory() as folder:
            run = burysu(f"film --size 1920x1080 --frames {FRAMES} -o {folder}/{name}", "orbit the scene")
        print(f"{name}: {FRAMES / run.seconds:.1f} frames a second, {run.megabytes:.0f} MB", flush=True)


if __name__ == "__main__":
    main()
