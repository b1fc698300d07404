"""Writes a tiny elevation file of each kind into a folder, for the fuzzer to start from."""

import itertools
import sys
import warnings
from pathlib import Path

import numpy as np
import OpenEXR
import rasterio

SIDE = 20


def main(folder: Path) -> None:
    land = np.add.outer(np.arange(SIDE) * 3, np.arange(SIDE) * 2)
    place = {"crs": "EPSG:4326", "transform": rasterio.Affine(0.001, 0, 8, 0, -0.001, 46), "nodata": 0}
    packings = [("none", 1), ("lzw", 2), ("deflate", 1), ("packbits", 1)]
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


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    main(Path(sys.argv[1]))
