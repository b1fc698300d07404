"""Times opening, saving and drawing a scene of the usual size and of ten times that, on each axis in turn."""

import random
import tempfile
from collections.abc import Callable
from pathlib import Path

from binary import burysu

RNG = random.Random(1)


def place(reach: float) -> str:
    return f"{RNG.uniform(-reach, reach):.0f} {RNG.uniform(-reach, reach):.0f}"


def strokes(count: int) -> list[str]:
    brushes = ["raise", "carve", "soften", "flatten", "sow"]
    return [f"brush {brushes[at % 5]} radius=300 strength=0.05 at {place(1500)} {place(1500)}" for at in range(count)]


def objects(count: int) -> list[str]:
    kinds = ["sphere", "cube", "cylinder", "cone", "torus"]
    return [f"add {kinds[at % 5]} at {place(3000).replace(' ', ' 900 ')} size=40" for at in range(count)]


def plants(count: int) -> list[str]:
    return [f"add layer count={count}"]


def lines(count: int) -> list[str]:
    return objects(20) + [
        f"move #{3 + at % 20} by 1 0 0" if at % 2 else f"sky haze={1 + at % 9}" for at in range(count)
    ]


def stages(count: int) -> list[str]:
    kinds = ["terrace", "gullies", "ravines"]
    return ["new blank", "terrain mountains", *(f"add stage {kinds[at % 3]} strength=0.3" for at in range(count))]


def masks(count: int) -> list[str]:
    """Each takes in the one before, and the last limits a stage, a material layer and the plants."""
    kinds = ["noise coverage=0.98", "slope from=1", "altitude from=10"]
    chain = [f"add mask {kinds[at % 3]} name=m{at}" + (f" with=@m{at - 1}" if at else "") for at in range(count)]
    return [*chain, *(f"{user} mask=@m{count - 1}" for user in ("gullies", "add material", "plants"))]


def curves(count: int) -> list[str]:
    kinds = ["ridge", "valley", "area", "track"]
    starts = [(RNG.uniform(-5000, 4000), RNG.uniform(-5000, 4000)) for _ in range(count)]
    return [
        f"add {kinds[at % 4]} along {x:.0f} {z:.0f} {x + 500:.0f} {z + 100:.0f} {x + 700:.0f} {z + 600:.0f}"
        for at, (x, z) in enumerate(starts)
    ]


def species(count: int) -> list[str]:
    """Each has one of three masks."""
    names = ["spruce", "pine", "birch", "beech", "oak", "maple", "willow", "fern", "daisy", "lupin"]
    patches = [f"add mask noise name=m{at} size={600 + 300 * at}" for at in range(3)]
    return patches + [f"species {names[at % 10]} amount=0.1 mask=@m{at % 3}" for at in range(count)]


USUAL: list[tuple[Callable[[int], list[str]], int]] = [
    (strokes, 2000),
    (objects, 900),
    (plants, 100_000),
    (lines, 5000),
    (stages, 2),
    (masks, 3),
    (curves, 20),
    (species, 3),
]


def main() -> None:
    print(f"{'':<20}{'run and save':>20}{'open and draw':>20}")
    with tempfile.TemporaryDirectory() as folder:
        for make, usual in USUAL:
            for count in (usual, usual * 10):
                Path(folder, "a.muse").write_text("\n".join(make(count)))
                runs = [
                    burysu(f"run {folder}/a.muse -o {folder}/a.burysu"),
                    burysu(f"render {folder}/a.burysu --size 640x360 --tier low -o {folder}/a.jpg"),
                ]
                print(
                    f"{count:>9} {make.__name__:<10}", *(f"{run.seconds:8.1f} s{run.megabytes:6.0f} MB" for run in runs)
                )


if __name__ == "__main__":
    main()
