"""Times 4097-sample exports with a million plants, checks included. It needs only the binary and Python."""

import statistics
import tempfile

from binary import burysu

PLANTS = 1_000_000
# Wide and wooded enough to grow more than that.
SCENE = ("camera free", "preset foothills", "terrain size=12000", "plants density=1")


def measure(target: str) -> None:
    runs = []
    for _ in range(3):
        with tempfile.TemporaryDirectory() as folder:
            runs.append(burysu(f"export --target {target} --size 4097 --plants {PLANTS} -o {folder}/land", *SCENE))
    manifest = runs[0].answer
    if manifest["plant_count"] < PLANTS * 0.999:
        raise SystemExit(f"only {manifest['plant_count']} plants grew")
    if any(run.answer["files"] != manifest["files"] for run in runs):
        raise SystemExit("the runs wrote different bytes")
    print(
        f"{target}: {manifest['width']} samples a side, {manifest['plant_count']} plants, "
        f"{sum(file['bytes'] for file in manifest['files']) / 1e6:.0f} MB of files, the same bytes 3 times: "
        f"median {statistics.median(run.seconds for run in runs):.1f} s, "
        f"slowest {max(run.seconds for run in runs):.1f} s, "
        f"at most {max(run.megabytes for run in runs):.0f} MB of memory"
    )


def main() -> None:
    print(burysu("doctor").answer["adapter"])
    for target in ("unity", "unreal", "godot"):
        measure(target)


if __name__ == "__main__":
    main()
