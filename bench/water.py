"""What rivers and lakes add to building the land, and to a frame at 1920x1080."""

import statistics

from binary import burysu

STARTERS = ("alpine", "foothills")
ROUNDS = 3


def land_ms(*lines: str) -> float:
    return float(burysu("bench --only land --resolutions 1025", *lines).answer["land"][0]["whole_ms"])


def frame_ms(*lines: str) -> float:
    run = burysu("bench --only frames --tier high --size 1920x1080 --frames 80", *lines)
    return float(run.answer["frames"][0]["median_ms"])


def main() -> None:
    for starter in STARTERS:
        preset = f"preset {starter}"
        cases = [("land at 1025", land_ms, [preset]), ("the opening view", frame_ms, [preset])]
        cases += [(f"by the {name}", frame_ms, [preset, f"camera stand at {name}"]) for name in ("river", "lake")]
        for name, measure, lines in cases:
            rounds = [(measure(*lines), measure(*lines, "rivers off")) for _ in range(ROUNDS)]
            wet, dry = (statistics.median(times) for times in zip(*rounds, strict=True))
            print(f"{starter}, {name}: {wet:.1f} ms with water, {dry:.1f} ms without", flush=True)


if __name__ == "__main__":
    main()
