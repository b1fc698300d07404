"""Times placing a layer on the default scene by each method, from a usual density to a count that cannot fit."""

from binary import burysu

RULES = ["density=10", "count=1000000 spacing=5", "count=1000000 spacing=20", "count=1000000 spacing=20 slope=10"]
METHODS = ["grid", "area", "poisson", "relax"]


def main() -> None:
    land = burysu("run", "add layer count=1").cpu_seconds
    print(f"CPU seconds beyond the {land:.1f} that the land takes, and plants placed")
    print(f"{'':<36}", *(f"{method:>18}" for method in METHODS))
    for rules in RULES:
        runs = [burysu("run", f"add layer {rules} method={method}") for method in METHODS]
        placed = [run.answer[-1]["message"].split("placed ")[1].split()[0].rstrip(")") for run in runs]
        cells = (f"{run.cpu_seconds - land:8.1f} s{count:>8}" for run, count in zip(runs, placed, strict=True))
        print(f"{rules:<36}", *cells, flush=True)


if __name__ == "__main__":
    main()
