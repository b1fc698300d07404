"""Has GDAL, laspy and netCDF4 write land in each format that surveys publish, and compares the readings."""

import itertools
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import laspy
import netCDF4
import numpy as np
import pyproj
import rasterio
import rasterio.shutil
from numpy.typing import NDArray

from binary import burysu

UTM = {"crs": "EPSG:32612", "transform": rasterio.Affine(30, 0, 400_000, 0, -20, 4_000_000)}
VOID = -9999


@dataclass
class Copy:
    path: Path
    heights: NDArray[Any]
    """North first, with NaN for a void."""
    cell_m: tuple[float, float] = (30, 20)


def land(columns: int, rows: int) -> NDArray[np.float64]:
    """Whole metres, some below the sea, with a void."""
    y, x = np.mgrid[:rows, :columns]
    heights: NDArray[np.float64] = np.round(300 * np.sin(x / 9) * np.cos(y / 7) + 2 * x - y + 100)
    heights[3, 4:6] = np.nan
    return heights


def cell_m(latitude: float, across: float, down: float) -> tuple[float, float]:
    earth = pyproj.Geod(ellps="WGS84")
    return earth.inv(0, latitude, across, latitude)[2], earth.inv(0, latitude - down / 2, 0, latitude + down / 2)[2]


def by_gdal(
    path: Path, driver: str, bands: list[NDArray[Any]], dtype: str, place: dict[str, Any], **options: Any
) -> None:
    void = -32767 if driver == "DTED" else VOID
    rows, columns = bands[0].shape
    profile = {"width": columns, "height": rows, "count": len(bands), "dtype": dtype, "nodata": void, **place}
    with (
        rasterio.Env(GDAL_PAM_ENABLED="NO"),
        rasterio.MemoryFile() as memory,
        memory.open("GTiff", **profile) as source,
    ):
        source.write(np.nan_to_num(np.stack(bands), nan=void).astype(dtype))
        rasterio.shutil.copy(source, path, driver=driver, **options)


def rasters(folder: Path, heights: NDArray[Any]) -> Iterator[Copy]:
    for dtype, count in itertools.product(("int16", "int32", "float32"), (1, 3)):
        bands = [heights + 50 * band for band in range(count)]
        by_gdal(path := folder / f"esri-{dtype}-{count}.bil", "EHdr", bands, dtype, UTM)
        yield Copy(path, heights)
        for interleave in ("bil", "bip", "bsq"):
            path = folder / f"envi-{dtype}-{count}-{interleave}.dat"
            by_gdal(path, "ENVI", bands, dtype, UTM, interleave=interleave)
            yield Copy(path, heights)
    for dtype, kind in itertools.product(("int16", "float32"), ("NC", "NC2", "NC4", "NC4C")):
        for is_bottom_up in (False, True):
            path = folder / f"gdal-{dtype}-{kind}-{is_bottom_up}.nc"
            packing = {"compress": "deflate"} if "4" in kind else {}
            by_gdal(path, "netCDF", [heights], dtype, UTM, format=kind, write_bottomup=is_bottom_up, **packing)
            yield Copy(path, heights)
    for number, separator in enumerate(" ,;\t"):
        path = folder / f"gdal-{number}.xyz"
        by_gdal(path, "XYZ", [heights], "float32", UTM, column_separator=separator, add_header_line=number % 2 == 1)
        yield Copy(path, heights)
    for compress in ("zstd", "lerc", "lerc_deflate", "lerc_zstd"):
        by_gdal(path := folder / f"cog-{compress}.tif", "COG", [heights], "float32", UTM, compress=compress)
        yield Copy(path, heights)
        # With no void value, LERC keeps NaN in a mask of its own.
        rows, columns = heights.shape
        for count in (1, 2):
            path = folder / f"nan-{compress}-{count}.tif"
            with rasterio.open(
                path, "w", "GTiff", columns, rows, count, dtype="float32", compress=compress, **UTM
            ) as file:
                file.write(np.stack([heights, heights[::-1]][:count]).astype("float32"))
            yield Copy(path, heights)


def dted(folder: Path, levels: tuple[int, ...]) -> Iterator[Copy]:
    # Beyond 50 degrees the meridians are twice as far apart.
    for level, (west, south, thinning) in itertools.product(levels, [(-114, 43, 1), (12, -56, 2)]):
        cells = (120, 1200, 3600)[level]
        across, down = thinning / cells, 1 / cells
        transform = rasterio.Affine(across, 0, west - across / 2, 0, -down, south + 1 + down / 2)
        heights = land(cells // thinning + 1, cells + 1)
        path = folder / f"{south}.dt{level}"
        by_gdal(path, "DTED", [heights], "int16", {"crs": "EPSG:4326", "transform": transform})
        yield Copy(path, heights, cell_m(south + 0.5, across, down))


def netcdf(folder: Path, heights: NDArray[Any]) -> Iterator[Copy]:
    """As GEBCO lays it out, and also packed, turned, or with a time."""
    rows, columns = heights.shape
    step = 1 / 240
    cell = cell_m(44 + (rows - 1) * step / 2, step, step)
    kinds: tuple[Any, ...] = ("NETCDF3_CLASSIC", "NETCDF3_64BIT_OFFSET", "NETCDF3_64BIT_DATA", "NETCDF4")
    for kind, axes in itertools.product(kinds, [("lat", "lon"), ("lon", "lat"), ("time", "lat", "lon")]):
        with netCDF4.Dataset(path := folder / f"{kind}-{axes[0]}.nc", "w", format=kind) as file:
            file.createDimension("time", None)
            for name, first, count, unit in [("lat", 44, rows, "north"), ("lon", 250, columns, "east")]:
                file.createDimension(name, count)
                axis = file.createVariable(name, "f8", (name,))
                axis.units = f"degrees_{unit}"
                axis[:] = first + step * np.arange(count)
            file.createVariable("source", "i1", ("lat", "lon"))[:] = 1
            packing: dict[str, Any] = {"zlib": True, "shuffle": True} if kind == "NETCDF4" else {}
            grid = file.createVariable("elevation", "i2", axes, fill_value=-32000, **packing)
            grid.setncatts({"units": "m", "scale_factor": 0.5, "add_offset": 100.0})
            values = np.ma.array(np.nan_to_num(heights), mask=np.isnan(heights))[::-1]
            grid[:] = {"lat": values, "lon": values.T, "time": values[None]}[axes[0]]
        yield Copy(path, heights, cell)
    for node_offset in (0, 1):
        with netCDF4.Dataset(path := folder / f"gmt-{node_offset}.grd", "w", format="NETCDF3_CLASSIC") as file:
            file.createDimension("side", 2)
            file.createDimension("xysize", heights.size)
            spans = (columns - 1 + node_offset) * 30, (rows - 1 + node_offset) * 20
            for name, pair in [("x_range", (0, spans[0])), ("y_range", (0, spans[1])), ("dimension", (columns, rows))]:
                file.createVariable(name, "f8", ("side",))[:] = pair
            flat = file.createVariable("z", "f4", ("xysize",))
            flat.node_offset = node_offset
            flat[:] = heights.ravel()
        yield Copy(path, heights)


def clouds(folder: Path, heights: NDArray[Any]) -> Iterator[Copy]:
    """A ground point in each cell, under a tree. The odd formats are in feet, and have extra bytes."""
    row, column = np.nonzero(~np.isnan(heights))
    for point_format, ending in itertools.product(range(11), ("las", "laz")):
        header = laspy.LasHeader(point_format=point_format, version="1.2" if point_format < 4 else "1.4")
        is_odd = point_format % 2 == 1
        header.add_crs(pyproj.CRS("EPSG:2227" if is_odd else "EPSG:32612"))
        if is_odd:
            header.add_extra_dim(laspy.ExtraBytesParams("echo", "u2"))
        header.offsets, header.scales = np.array([400_000, 4_000_000, 0]), np.full(3, 0.01)
        cloud = laspy.LasData(header)
        cloud.x = 400_000 + np.concatenate([30 * column + 7.13, 30 * column])
        cloud.y = 4_000_000 - np.concatenate([20 * row + 3.7, 20 * row])
        cloud.z = np.concatenate([heights[row, column] + 25, heights[row, column]])
        cloud.classification = np.repeat([5, 2], len(row))
        cloud.write(path := folder / f"{point_format}.{ending}")
        unit = 1200 / 3937 if is_odd else 1
        yield Copy(path, heights * unit, (30 * unit, 20 * unit))


def copies(folder: Path, heights: NDArray[Any], dted_levels: tuple[int, ...]) -> list[Copy]:
    return [*rasters(folder, heights), *dted(folder, dted_levels), *netcdf(folder, heights), *clouds(folder, heights)]


def differs(copy: Copy) -> bool:
    heights = copy.heights
    rows, columns = heights.shape
    corners = heights[:: rows - 1, :: columns - 1].ravel()
    summary = [np.nanmin(heights), np.nanmax(heights), np.nanmean(heights), np.isnan(heights).sum()]
    try:
        ours = burysu(f"inspect {copy.path}").answer
    except SystemExit:
        return True
    found = [
        *(ours[key] for key in ("width", "height", "min", "max", "mean", "nodata")),
        *ours["corners"],
        *ours["cell_m"],
    ]
    return not np.allclose(found, [columns, rows, *summary, *corners, *copy.cell_m], rtol=1e-6, atol=0)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        # Enough points for a LAZ file to have two chunks.
        every = copies(Path(folder), land(201, 157), (0, 1, 2))
        wrong = [copy.path.name for copy in every if differs(copy)]
    print(f"{len(every) - len(wrong)} of {len(every)} copies read as they were written")
    if wrong:
        raise SystemExit("\n".join(wrong))


if __name__ == "__main__":
    main()
