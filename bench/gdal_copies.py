"""Has GDAL write one grid in every sample type, compression, predictor and layout, and compares the readings."""

import itertools
import tempfile
from collections.abc import Iterator
from typing import Any

import numpy as np
import rasterio

from binary import burysu

COLUMNS, ROWS = 301, 157
TYPES = ("uint8", "int8", "uint16", "int16", "uint32", "int32", "uint64", "int64", "float32", "float64")
LAYOUTS: tuple[dict[str, Any], ...] = (
    {"count": 1},
    {"count": 1, "blockysize": ROWS, "endianness": "big"},
    {"count": 1, "tiled": True, "blockxsize": 64, "blockysize": 32, "bigtiff": "yes"},
    {"count": 1, "tiled": True, "endianness": "big", "bigtiff": "yes"},
    {"count": 2, "interleave": "pixel", "endianness": "big"},
    {"count": 3, "interleave": "band", "tiled": True, "blockxsize": 16, "blockysize": 48},
    {"count": 4, "interleave": "pixel"},
    {"count": 5, "interleave": "pixel", "tiled": True, "blockxsize": 128, "blockysize": 16},
)


def profiles() -> Iterator[dict[str, Any]]:
    for dtype, layout in itertools.product(TYPES, LAYOUTS):
        predictors = (1, 2, 3) if dtype.startswith("float") else (1, 2)
        # LERC has no 64-bit integers, and libtiff loses the big-endian floats whose swapped bytes look like NaN.
        has_lerc = "int64" not in dtype and not ("float" in dtype and "endianness" in layout)
        plain = ["none", "packbits", *(["lerc", "lerc_deflate", "lerc_zstd"] if has_lerc else [])]
        packings = [*itertools.product(plain, [1]), *itertools.product(("lzw", "deflate", "zstd"), predictors)]
        for compress, predictor in packings:
            yield {"dtype": dtype, "compress": compress, "predictor": predictor, **layout}


def differs(path: str, profile: dict[str, Any]) -> bool:
    kind = np.dtype(profile["dtype"])
    low, high = (-400, 8000) if kind.kind == "f" else (max(np.iinfo(kind).min, -400), min(np.iinfo(kind).max, 8000))
    bands = np.random.default_rng(3).uniform(low + 2, high, (profile["count"], ROWS, COLUMNS)).astype(kind)
    bands[0, 40:44, 100:107] = low
    place = {"crs": "EPSG:32612", "transform": rasterio.Affine(30, 0, 400_000, 0, -20, 4_000_000)}
    with rasterio.open(path, "w", "GTiff", COLUMNS, ROWS, nodata=low, **place, **profile) as file:
        file.write(bands)
    with rasterio.open(path) as file:
        stored = file.read(1).astype(np.float64)
    read = np.where(stored == low, np.nan, stored)
    corners = read[:: ROWS - 1, :: COLUMNS - 1].ravel()
    expected = [np.nanmin(read), np.nanmax(read), np.nanmean(read), np.isnan(read).sum(), *corners, 30, 20]
    try:
        ours = burysu(f"inspect {path}").answer
    except SystemExit:
        return True
    found = [ours["min"], ours["max"], ours["mean"], ours["nodata"], *ours["corners"], *ours["cell_m"]]
    return not np.allclose(found, np.array(expected), rtol=2e-7, atol=0)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        every = list(profiles())
        wrong = [profile for profile in every if differs(f"{folder}/copy.tif", profile)]
    print(f"{len(every) - len(wrong)} of {len(every)} copies read as GDAL {rasterio.__gdal_version__} reads them")
    if wrong:
        raise SystemExit("\n".join(map(str, wrong)))


if __name__ == "__main__":
    main()
