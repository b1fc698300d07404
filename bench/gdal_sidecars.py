"""Has GDAL write masks, alpha bands, sidecars and coordinate systems, and compares the readings with its own."""

import itertools
import tempfile
from collections.abc import Iterator
from typing import Any

import numpy as np
import rasterio
import rasterio.shutil
import rasterio.warp
from rasterio.enums import ColorInterp

from binary import burysu

COLUMNS, ROWS = 301, 157
UTM = {"crs": "EPSG:32612", "transform": rasterio.Affine(30, 0, 400_000, 0, -20, 4_000_000)}
EARTH, MOON, MARS = "+ellps=WGS84", "+R=1737400", "+R=3396190"
# Each system with its body, a longitude and a latitude on it, and a cell in its own unit.
SYSTEMS = (
    ("EPSG:4326", EARTH, 10, 60, 0.001),
    ("EPSG:3857", EARTH, 10, 60, 50),
    ("EPSG:3395", EARTH, 10, -50, 50),
    ("EPSG:3994", EARTH, 170, -20, 50),
    ("EPSG:4087", EARTH, 10, 60, 50),
    ("EPSG:6933", EARTH, 10, 60, 50),
    ("EPSG:3413", EARTH, -40, 85, 50),
    ("EPSG:3031", EARTH, 100, -88, 50),
    ("EPSG:2242", EARTH, -114, 44, 100),
    (f"+proj=longlat {MOON}", MOON, 30, -20, 0.004),
    (f"+proj=stere +lat_0=-90 {MOON}", MOON, 30, -70, 50),
    (f"+proj=eqc +lat_ts=15 +y_0=500000 {MARS}", MARS, 30, 55, 50),
    (f"+proj=merc +lat_ts=30 {MARS}", MARS, 30, 55, 50),
)
HEIGHTS = np.random.default_rng(3).integers(100, 4000, (ROWS, COLUMNS))
VALID = np.random.default_rng(4).random((ROWS, COLUMNS)) > 0.2


def masked(folder: str) -> Iterator[str]:
    layouts: tuple[dict[str, Any], ...] = ({}, {"tiled": True, "blockxsize": 48, "blockysize": 32, "bigtiff": "yes"})
    kinds = ("internal", "external", "pixel", "band")
    for kind, compress, layout, dtype in itertools.product(
        kinds, ("none", "lzw", "deflate", "packbits"), layouts, ("int16", "float32")
    ):
        path = f"{folder}/{kind}_{compress}_{len(layout)}_{dtype}.tif"
        has_alpha = kind in ("pixel", "band")
        profile = {**UTM, **layout, "compress": compress, **({"interleave": kind, "alpha": "yes"} if has_alpha else {})}
        with (
            rasterio.Env(GDAL_TIFF_INTERNAL_MASK=kind == "internal"),
            rasterio.open(path, "w", "GTiff", COLUMNS, ROWS, 1 + has_alpha, dtype=dtype, **profile) as file,
        ):
            if has_alpha:
                file.colorinterp = [ColorInterp.gray, ColorInterp.alpha]
                file.write((VALID * 255).astype(dtype), 2)
            else:
                file.write_mask(VALID)
            file.write((HEIGHTS * VALID).astype(dtype), 1)
        yield path
    rasterio.shutil.copy(f"{folder}/internal_none_0_int16.tif", f"{folder}/cog.tif", "COG", blocksize=64)
    yield f"{folder}/cog.tif"


def voids_differ(path: str) -> bool:
    ours = burysu(f"inspect {path}").answer
    return bool(ours["nodata"] != (~VALID).sum() or abs(ours["mean"] - HEIGHTS[VALID].mean()) > 1e-6)


def misplaced(folder: str) -> Iterator[str | None]:
    """For each system in each kind of file, what is wrong with its cells or with its place once exported."""
    for index, (crs, body, longitude, latitude, cell) in enumerate(SYSTEMS):
        (x,), (y,) = rasterio.warp.transform(f"+proj=longlat {body}", crs, [longitude], [latitude])
        xs, ys = x + cell * np.array([-0.5, 0.5, 0, 0]), y + cell * np.array([0, 0, -0.5, 0.5])
        points = np.array(rasterio.warp.transform(crs, f"+proj=geocent {body}", xs, ys, [0] * 4)).T
        expected = np.linalg.norm(points[1::2] - points[::2], axis=1)
        transform = rasterio.Affine(cell, 0, x - cell * COLUMNS / 2, 0, -cell, y + cell * ROWS / 2)
        copies: tuple[tuple[str, str, dict[str, str]], ...] = (
            ("keys.tif", "GTiff", {}),
            ("esri.tif", "GTiff", {"geotiff_keys_flavor": "ESRI_PE"}),
            ("plain.tif", "GTiff", {"profile": "baseline", "tfw": "yes"}),
            ("picture.png", "PNG", {"worldfile": "yes"}),
            ("text.asc", "AAIGrid", {}),
        )
        for name, driver, options in copies:
            path, exported = f"{folder}/{index}_{name}", f"{folder}/{index}_{name}.out.tif"
            with rasterio.open(path, "w", driver, COLUMNS, ROWS, 1, crs, transform, "uint16", **options) as file:
                file.write(HEIGHTS.astype(np.uint16), 1)
            found = burysu(f"inspect {path}").answer["cell_m"]
            fault = None if found and np.allclose(found, expected, rtol=1e-3) else f"cells of {found}, not {expected}"
            if driver == "AAIGrid":
                burysu(f"export {path} --target heightmap -o {exported}")
                with rasterio.open(exported) as file:
                    centre = file.transform * (COLUMNS / 2, ROWS / 2)
                    place = rasterio.warp.transform(file.crs, f"+proj=longlat {body}", [centre[0]], [centre[1]])
                if not np.allclose(np.ravel(place), [longitude, latitude], atol=1e-4):
                    fault = f"exported at {place}"
            yield fault and f"{crs} in {name}: {fault}"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        results = [path if voids_differ(path) else None for path in masked(folder)] + list(misplaced(folder))
    wrong = [fault for fault in results if fault]
    print(f"{len(results) - len(wrong)} of {len(results)} masked or placed files agree with GDAL")
    if wrong:
        raise SystemExit("\n".join(wrong))


if __name__ == "__main__":
    main()
