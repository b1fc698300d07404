"""Writes a tiny elevation file of each kind into a folder, for the fuzzer to start from."""

import itertools
import sys
import tempfile
import warnings
from pathlib import Path

import numpy as np
import OpenEXR
import rasterio

import survey_copies

SIDE = 20
# The fuzzer takes what comes before this as a .hdr file.
HEADER_END = b"<END>"


def main(folder: Path) -> None:
    land = np.add.outer(np.arange(SIDE) * 3, np.arange(SIDE) * 2)
    place = {"crs": "EPSG:4326", "transform": rasterio.Affine(0.001, 0, 8, 0, -0.001, 46), "nodata": 0}
    packings = [("none", 1), ("lzw", 2), ("deflate", 1), ("packbits", 1), ("zstd", 2), ("lerc", 1), ("lerc_zstd", 1)]
    kinds = itertools.product(["uint8", "int16", "float32"], packings, [False, True])
    for number, (dtype, (compress, predictor), is_odd) in enumerate(kinds):
        predictor += predictor == 2 and dtype == "float32"
        layout = (
            {"tiled": True, "blockxsize": 16, "blockysize": 16, "bigtiff": "yes", "endianness": "big"} if is_odd else {}
        )
        options = {"dtype": dtype, "compress": compress, "predictor": predictor, **layout, **place}
        with rasterio.open(folder / f"{number}.tif", "w", "GTiff", SIDE, SIDE, 1 + is_odd, **options) as file:
            file.write(land.astype(dtype), 1)
    for driver, dtype, bands in [("PNG", "uint16", 1), ("PNG", "uint8", 3), ("AAIGrid", "float32", 1)]:
        with rasterio.open(folder / f"{dtype}.{driver}", "w", driver, SIDE, SIDE, bands, dtype=dtype, **place) as file:
            file.write(np.stack([land.astype(dtype)] * bands))
    for dtype, packing in [("float16", OpenEXR.NO_COMPRESSION), ("float32", OpenEXR.ZIP_COMPRESSION)]:
        with OpenEXR.File({"compression": packing}, {"Y": land.astype(dtype)}) as picture:
            picture.write(str(folder / f"{dtype}.exr"))
    (folder / "a.r16").write_bytes(land.astype("<u2").tobytes())
    surveys(folder)


def surveys(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for copy in survey_copies.copies(Path(scratch), survey_copies.land(8, 6), (0,)):
            seed = copy.path.read_bytes()
            if (header := copy.path.with_suffix(".hdr")).exists():
                seed = header.read_bytes() + HEADER_END + seed
            if copy.path.suffix == ".dt0":
                # Three columns are enough.
                seed = seed[:47] + b"0003" + seed[51:4200]
            (folder / copy.path.name).write_bytes(seed)
    scatter = np.random.default_rng(1).uniform(0, 50, (40, 3))
    np.savetxt(folder / "scatter.xyz", scatter, "%.2f", ";", header="lon;lat;depth (ft)")
    (folder / "gsi.txt").write_text(("e" + ",5.2" * 255 + "\n") * 2)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    main(Path(sys.argv[1]))
