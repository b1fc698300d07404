"""Compares coordinate systems and mosaics with GDAL's."""

import tempfile
from collections.abc import Iterator
from typing import Any

import numpy as np
import rasterio
import rasterio.warp
from numpy.typing import NDArray

from binary import burysu

SIDE = 60
MARS = "+R=3396190"
# Each system with a latitude and a longitude on it, and a cell of about 30 m in its own unit.
SYSTEMS = (
    ("EPSG:32612", 36.1, -112.1, 30),
    ("EPSG:4326", 46.5, 7.9, 0.0003),
    ("EPSG:3857", 60.0, 10.0, 60),
    ("EPSG:27700", 56.8, -5.0, 30),
    ("EPSG:2056", 46.5, 7.9, 30),
    ("EPSG:2154", 45.0, 6.0, 30),
    ("EPSG:2263", 40.8, -73.9, 100),
    ("EPSG:2193", -43.6, 170.1, 30),
    ("EPSG:3035", 47.0, 12.0, 30),
    ("EPSG:3031", -78.5, -85.6, 30),
    ("EPSG:3413", 72.0, -40.0, 30),
    ("EPSG:3078", 46.0, -87.0, 30),
    ("EPSG:5070", 39.0, -105.0, 30),
    ("EPSG:5514", 50.7, 15.7, 30),
    ("EPSG:6677", 35.9, 139.0, 30),
    ("EPSG:26713", 39.0, -105.0, 30),
    ("EPSG:27572", 45.0, 3.0, 30),
    ("EPSG:28992", 50.8, 5.9, 30),
    ("EPSG:31467", 47.9, 8.0, 30),
    ("+proj=lcc +lat_1=30 +lat_2=50 +lat_0=40 +lon_0=20 +x_0=1000 +datum=WGS84 +units=ft", 42.0, 23.0, 100),
    ("+proj=tmerc +lon_0=21 +k=0.9999 +x_0=500000 +ellps=intl +towgs84=-87,-98,-121", 42.0, 23.0, 30),
    ("+proj=aea +lat_1=-18 +lat_2=-36 +lon_0=132 +ellps=GRS80", -25.3, 131.0, 30),
    (f"+proj=eqc +lat_ts=15 +lon_0=180 {MARS}", 18.6, -133.8, 30),
    (f"+proj=sinu +lon_0=137 {MARS}", -5.4, 137.8, 30),
)
KINDS: tuple[tuple[str, str, dict[str, str]], ...] = (
    ("keys.tif", "GTiff", {}),
    ("plain.tif", "GTiff", {"profile": "baseline", "tfw": "yes"}),
    ("text.asc", "AAIGrid", {}),
)
# Each tile's system, its centre and its cell.
MOSAICS = {
    "cell sizes": (("EPSG:32612", 36.1, -112.1, 10), ("EPSG:32612", 36.1, -112.088, 30)),
    "UTM zones": (("EPSG:32611", 36.1, -114.008, 30), ("EPSG:32612", 36.1, -113.992, 30)),
    "degrees and a national grid": (("EPSG:27700", 56.8, -5.0, 20), ("EPSG:4326", 56.8, -4.98, 0.0005)),
    "the antimeridian": (("EPSG:32760", -16.8, 179.993, 30), ("EPSG:32701", -16.8, -179.993, 30)),
}


def globe(crs: str) -> str:
    return f"+proj=longlat {MARS}" if MARS in crs else "EPSG:4326"


def write(path: str, tile: tuple[str, float, float, float], driver: str = "GTiff", **options: str) -> None:
    """Of hills that are the same in every system."""
    crs, latitude, longitude, cell = tile
    (x,), (y,) = rasterio.warp.transform(globe(crs), crs, [longitude], [latitude])
    place = rasterio.Affine(cell, 0, x - cell * SIDE / 2, 0, -cell, y + cell * SIDE / 2)
    rows, columns = np.mgrid[0:SIDE, 0:SIDE].reshape(2, -1) + 0.5
    east, north = np.array(rasterio.warp.transform(crs, globe(crs), *(place * (columns, rows))))
    land = 1000 + 100 * np.sin(east % 360 * 300) + 100 * np.cos(north * 400)
    with rasterio.open(path, "w", driver, SIDE, SIDE, 1, crs, place, "float32", **options) as file:
        file.write(land.reshape(SIDE, SIDE).astype(np.float32), 1)


def misplacements(folder: str) -> Iterator[tuple[str, float]]:
    """For each system in each kind of file, the cells between its centre and GDAL's."""
    for index, system in enumerate(SYSTEMS):
        for name, driver, options in KINDS:
            write(f"{folder}/{index}_{name}", system, driver, **options)
            (reply,) = burysu(f"run {folder}/first.burysu", f'import "{folder}/{index}_{name}"').answer
            north, east = map(float, (reply["value"]["centre"] or "0,0").split(","))
            # Through GDAL's own reading of the file, since ESRI's text drops a datum's shift.
            with rasterio.open(f"{folder}/{index}_{name}") as file:
                (x,), (y,) = rasterio.warp.transform(globe(system[0]), file.crs, [east], [north])
                column, row = ~file.transform * (x, y)
            yield f"{system[0]} in {name}", float(np.hypot(column - SIDE / 2, row - SIDE / 2))


def warped(path: str, like: Any) -> NDArray[np.float32]:
    land = np.full(like.shape, np.nan, np.float32)
    with rasterio.open(path) as file:
        place = {"dst_transform": like.transform, "dst_crs": like.crs, "dst_nodata": np.nan}
        rasterio.warp.reproject(rasterio.band(file, 1), land, resampling=rasterio.warp.Resampling.cubic, **place)
    return land


def steepest_rise(path: str) -> float:
    with rasterio.open(path) as file:
        return max(float(np.abs(np.diff(file.read(1), axis=axis)).max()) for axis in (0, 1))


def mismatches(folder: str) -> Iterator[tuple[str, float]]:
    """For each mosaic, its greatest difference from GDAL's warp, against the tiles' steepest rise in a cell."""
    for name, tiles in MOSAICS.items():
        paths = [f"{folder}/tile_{index}.tif" for index in range(len(tiles))]
        for path, tile in zip(paths, tiles, strict=True):
            write(path, tile)
        burysu(f"export {' '.join(paths)} --target heightmap -o {folder}/joined.tif")
        with rasterio.open(f"{folder}/joined.tif") as file:
            ours, (first, second) = file.read(1), (warped(path, file) for path in paths)
        theirs = np.where(np.isnan(first), second, first)
        rise = max(map(steepest_rise, paths))
        is_joined = min(np.isfinite(first).sum(), np.isfinite(second).sum()) > 0.9 * SIDE**2
        yield name, float(np.nanmax(np.abs(ours - theirs)) / rise) if is_joined else np.inf


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        write(f"{folder}/first.tif", SYSTEMS[0])
        burysu(f"run {folder}/first.tif -o {folder}/first.burysu")
        results = {"placed files": list(misplacements(folder)), "mosaics": list(mismatches(folder))}
    for kind, cases in results.items():
        name, worst = max(cases, key=lambda case: case[1])
        print(f"{len(cases)} {kind} lie within {worst:.2f} cells of GDAL's; the farthest is {name}")
    wrong = [f"{name}: {cells:.2f} cells" for cases in results.values() for name, cells in cases if not cells < 1]
    if wrong:
        raise SystemExit("\n".join(wrong))


if __name__ == "__main__":
    main()
