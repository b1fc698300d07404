"""Opens our exports with other people's readers: GDAL, OpenEXR, trimesh and lib3mf."""

import tempfile

import lib3mf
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
    # trimesh makes a node of each of a plant's materials.
    plants = np.unique([matrix[:3, 3] for matrix, name in nodes if name != "terrain"], axis=0)
    gap = gaps(plants)
    require(len(plants) == 2000 and gap < 1e-3, f"and its {len(plants)} plants within {gap * 1000:.3f} mm of them")


def prints(folder: str, land: NDArray[np.float32]) -> None:
    export = f"export {folder}/in.tif --width-mm 120 --base-mm 2 --exaggeration 2"
    mm_per_metre = 120 / ((COLUMNS - 1) * CELL)
    sea = "water level=580m"
    meant = 2 + (np.maximum(land, 580) - 580) * 2 * mm_per_metre
    burysu(f"{export} --target stl -o {folder}/print.stl", sea)
    whole = trimesh.load(f"{folder}/print.stl")
    is_sized = np.allclose(whole.bounds, [[0, 0, 0], [120, 80, meant.max()]], rtol=0, atol=0.06)
    require(
        whole.is_volume and whole.euler_number == 2 and is_sized, "trimesh finds a print watertight and of its size"
    )
    south, east = np.mgrid[1 : ROWS - 1 : 7, 1 : COLUMNS - 1 : 7].reshape(2, -1)
    # A ray along an edge may be missed.
    inside = np.column_stack([east / 2 + 1.13e-3, 80 - south / 2 + 2.9e-4, np.ones(len(east))])
    hits, rays, _ = whole.ray.intersects_location(inside, np.tile([0, 0, 1], (len(inside), 1)))
    error = np.abs(hits[:, 2] - meant[south, east][rays]).max()
    require(len(set(rays)) == len(inside) and error < 0.055, f"its land and its sea are within {error:.3f} mm")

    tiles = burysu(f"{export} --target stl --bed-mm 50x45 -o {folder}/tile.stl", sea).answer["print"]["tiles"]
    solids = [trimesh.load(f"{folder}/{tile['file']}") for tile in tiles]
    fit = all(solid.is_volume and (solid.extents[:2] <= [50, 45]).all() for solid in solids)
    share = sum(solid.volume for solid in solids) / whole.volume
    require(
        len(solids) == 6 and fit and abs(share - 1) < 1e-4, "its tiles are watertight, fit the bed and add up to it"
    )

    ball = ["add sphere at 0 700 0", "scale #3 to 300"]
    answer = burysu(f"{export} --target 3mf -o {folder}/print.3mf", sea, *ball).answer
    model = lib3mf.get_wrapper().CreateModel()
    reader = model.QueryReader("3mf")
    reader.SetStrictModeActive(True)
    reader.ReadFromFile(f"{folder}/print.3mf")
    objects, groups = model.GetMeshObjects(), model.GetColorGroups()
    is_read = objects.MoveNext() and groups.MoveNext() and reader.GetWarningCount() == 0
    require(is_read and model.GetUnit() == lib3mf.ModelUnit.MilliMeter, "lib3mf reads the 3MF in its strict mode")
    mesh, group = objects.GetCurrentMeshObject(), groups.GetCurrentColorGroup()
    has_ball = mesh.GetTriangleCount() > answer["terrain_triangles"]
    require(mesh.IsManifoldAndOriented() and has_ball, "it finds the land and a ball manifold and oriented")
    vertices = np.array([vertex.Coordinates[:] for vertex in mesh.GetVertices()])
    corners = vertices[[triangle.Indices[:] for triangle in mesh.GetTriangleIndices()]]

    def is_blue(x: float, y: float, z: float) -> bool:
        nearest = int(np.linalg.norm(corners.mean(axis=1) - [x, y, z], axis=1).argmin())
        colour = group.GetColor(mesh.GetTriangleProperties(nearest).PropertyIDs[0])
        return bool(colour.Blue > colour.Red + 40)

    require(is_blue(5, 75, 2) and not is_blue(110, 10, meant[140, 220]), "and the sea blue, but not the land")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        land = lopsided(f"{folder}/in.tif")
        heights(folder, land)
        meshes(folder, land)
        prints(folder, land)


if __name__ == "__main__":
    main()
