"""Writes pairs of small tiles, plain and in archives, for the fuzzer to start from."""

import gzip
import io
import sys
import zipfile
from pathlib import Path

DEGREES = (
    'GEOGCS["WGS 84",DATUM["WGS_1984",SPHEROID["WGS 84",6378137,298.257223563]],UNIT["degree",0.0174532925199433]]'
)
UTM = (
    f'PROJCS["UTM",{DEGREES},PROJECTION["Transverse_Mercator"],PARAMETER["central_meridian",-111],'
    'PARAMETER["scale_factor",0.9996],PARAMETER["false_easting",500000],UNIT["metre",1]]'
)
CARRIED = f'PROJCS["Any",{DEGREES},UNIT["metre",1],EXTENSION["PROJ4","+proj=utm +zone=12 +ellps=intl +towgs84=1,2,3"]]'


def tile(west: float, south: float, cell: float) -> bytes:
    heights = " ".join(str(100 + at * at % 17) for at in range(16))
    return f"ncols 4\nnrows 4\nxllcorner {west}\nyllcorner {south}\ncellsize {cell}\n{heights}".encode()


def zipped(files: dict[str, bytes]) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def main(folder: Path) -> None:
    first = [tile(400_000, 3_999_400, 90), UTM.encode()]
    seeds = [
        [*first, tile(400_270, 3_999_400, 90), UTM.encode()],
        [*first, tile(400_360, 3_999_400, 40), CARRIED.encode()],
        [*first, tile(-112.108, 36.134, 0.001), DEGREES.encode()],
        [*first, gzip.compress(tile(400_360, 3_999_400, 90))],
        [zipped({"in/a.asc": first[0], "in/a.prj": first[1], "b.zip": zipped({"b.asc": tile(400_360, 4e6, 90)})})],
    ]
    for index, parts in enumerate(seeds):
        (folder / f"survey-{index}").write_bytes(b"<END>".join(parts))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
