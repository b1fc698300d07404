"""Opens our exports with other people's readers: GDAL, OpenEXR and trimesh."""

import tempfile

import numpy as np
import OpenEXR
import rasterio
import rasterio.merge
import trimesh
from numpy.typing import NDArray

from binary import burysu

COLUMNS, ROWS, CELL = 241, 161, 10.0
TRANSFORM = rasterio.Affine(CELL, 0, 400_000, 0, -CELL, 4_000_000)


def require(holds: object, what: str) -> None:
    if not holds:
        raise SystemExit(f"FAILED: {what}")
    print(what)


def lopsided(path: str) -> NDArray[np.float32]:
    south, east = np.mgrid[0:ROWS, 0:COLUMNS]
    land: NDArray[np.float32] = (500 + east + 0.4 * south + 12 * np.sin(east / 7) * np.sin(south / 5)).astype(
        np.float32
    )
    with rasterio.open(path, "w", "GTiff", COLUMNS, ROWS, 1, "EPSG:32612", TRANSFORM, "float32") as file:
        file.write(land, 1)
    return land


def heights(folder: str, land: NDArray[np.float32]) -> None:
    export = f"export {folder}/in.tif --target heightmap -o {folder}"
    burysu(f"{export}/a.tif")
    with rasterio.open(f"{folder}/a.tif") as file:
        is_placed = (file.crs.to_epsg(), file.transform, file.units) == (32612, TRANSFORM, ("m",))
        require(
            is_placed and np.array_equal(file.read(1), land), "GDAL finds the GeoTIFF's heights and place unchanged"
        )
        corner = file.xy(ROWS - 1, COLUMNS - 1)
    burysu(f"{export}/fine.tif --size 481")
    with rasterio.open(f"{folder}/fine.tif") as file:
        require(np.allclose(file.xy(320, 480), corner, rtol=0, atol=1e-6), "a finer GeoTIFF covers the same ground")
    tiles = burysu(f"{export}/t.tif --tiles 3x2").answer["tiles"]
    mosaic, transform = rasterio.merge.merge([f"{folder}/{tile['files'][0]}" for tile in tiles])
    require(transform == TRANSFORM and np.array_equal(mosaic[0], land), "GDAL joins the tiles into the whole")
    low, high = burysu(f"{export}/a.png").answer["level_range_m"]
    with rasterio.open(f"{folder}/a.png") as file:
        levels = np.abs(file.read(1) - (land.astype(np.float64) - low) / (high - low) * 65535).max()
    require(levels <= 0.5, "GDAL finds the PNG within half a level")
    burysu(f"{export}/a.exr")
    with OpenEXR.File(f"{folder}/a.exr") as picture:
        require(np.array_equal(picture.channels()["RGB"].pixels[..., 0], land), "OpenEXR finds the heights unchanged")


def meshes(folder: str, land: NDArray[np.float32]) -> None:
    burysu(f"export {folder}/in.tif --target stl --max-error 0.5 -o {folder}/a.stl")
    solid = trimesh.load(f"{folder}/a.stl")
    require(solid.is_volume and solid.euler_number == 2, "trimesh finds the STL watertight and facing outward")
    base = solid.triangles[solid.face_normals[:, 2] < -0.01]
    require(np.ptp(base[..., 2]) == 0, "its base is flat")

    burysu(f"export {folder}/in.tif --target gltf --max-error 0.5 --no-instancing --plants 2000 -o {folder}/a.glb")
    scene = trimesh.load(f"{folder}/a.glb")
    ground = scene.geometry["terrain"]

    def gaps(points: NDArray[np.float64]) -> float:
        hits, rays, _ = ground.ray.intersects_location(points * [1, 0, 1], np.tile([0, 1, 0], (len(points), 1)))
        return float(np.abs(hits[:, 1] - points[rays, 1]).max()) if len(set(rays)) == len(points) else np.inf

    south, east = np.mgrid[1 : ROWS - 1 : 3, 1 : COLUMNS - 1 : 3].reshape(2, -1)
    samples = np.column_stack([(east - COLUMNS // 2) * CELL, land[south, east], (south - ROWS // 2) * CELL])
    error = gaps(samples + [1e-4, 0, 2e-4])
    require(
        error <= 0.501, f"trimesh finds the glTF's {len(ground.faces)} triangles within {error:.3f} m of the samples"
    )
    nodes = [scene.graph[node] for node in scene.graph.nodes_geometry]
    plants = np.array([matrix[:3, 3] for matrix, name in nodes if name != "terrain"])
    gap = gaps(plants)
    require(len(plants) == 2000 and gap < 1e-3, f"and its {len(plants)} plants within {gap * 1000:.3f} mm of them")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        land = lopsided(f"{folder}/in.tif")
        heights(folder, land)
        meshes(folder, land)


if __name__ == "__main__":
    main()
