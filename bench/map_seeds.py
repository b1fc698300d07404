"""Writes small tracks, outlines and drapes that meet the fuzzer's land, for it to start from."""

import json
import sys
from pathlib import Path

import numpy as np
import rasterio
from rasterio.transform import from_origin

RING = [[-71.3, 44.27], [-71.29, 44.27], [-71.29, 44.2], [-71.3, 44.27]]
POINTS = "".join(f'<trkpt lat="{north}" lon="{east}"><ele>9</ele></trkpt>' for east, north in RING)
GPX = f"""<?xml version="1.0"?><gpx><wpt lat="44.27" lon="-71.3"><name>A &amp; B</name></wpt>
<trk><name>Up</name><trkseg>{POINTS}</trkseg></trk><rte>{POINTS.replace("trkpt", "rtept")}</rte></gpx>"""
GEOMETRIES = {"Point": RING[0], "LineString": RING, "Polygon": [RING, RING], "MultiPolygon": [[RING]]}
DRAPES: list[tuple[str, int, str, dict[str, object]]] = [
    ("GTiff", 3, "uint8", {}),
    ("GTiff", 4, "uint8", {"compress": "deflate", "tiled": True, "blockxsize": 16, "blockysize": 16}),
    ("GTiff", 3, "uint8", {"compress": "jpeg", "photometric": "ycbcr"}),
    ("GTiff", 1, "uint16", {"compress": "lzw", "nodata": 0}),
    ("PNG", 3, "uint8", {}),
]


def main(folder: Path) -> None:
    (folder / "walk").write_text(GPX)
    for kind, coordinates in GEOMETRIES.items():
        feature = {
            "type": "Feature",
            "properties": {"name": "A"},
            "geometry": {"type": kind, "coordinates": coordinates},
        }
        system = {"type": "name", "properties": {"name": "urn:ogc:def:crs:EPSG::4326"}}
        (folder / kind).write_text(json.dumps({"type": "FeatureCollection", "crs": system, "features": [feature]}))
    corner = from_origin(316_000, 4_905_000, 90, 90)
    for number, (driver, bands, dtype, options) in enumerate(DRAPES):
        with rasterio.MemoryFile() as file:
            with file.open(driver, 8, 8, bands, "EPSG:32619", corner, dtype, **options) as picture:
                picture.write(np.arange(bands * 64, dtype=dtype).reshape(bands, 8, 8))
            world = b"90\n0\n0\n-90\n316000\n4905000\n<END>" if driver == "PNG" else b""
            (folder / f"drape-{number}").write_bytes(world + file.read())


if __name__ == "__main__":
    main(Path(sys.argv[1]))
