"""The scenes that burysu's tracer and Mitsuba both render, each in its own words."""

import json
import math
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import mitsuba as mi
import numpy as np

from binary import burysu

SKY = (0.2, 0.3, 0.5)
SUNLIGHT = (0.9, -0.35, 0.25)
DEPTH = 5
CLAY = {"type": "diffuse", "reflectance": 0.5}
Point = tuple[float, float, float]


@dataclass
class Pair:
    """`source` and `lines` are for burysu, and `things` for Mitsuba."""

    source: str
    lines: list[str]
    things: dict[str, Any]
    eye: Point
    target: Point
    options: str = ""

    def all_lines(self) -> list[str]:
        east, up, south = (-part for part in SUNLIGHT)
        azimuth, elevation = math.atan2(east, -south), math.atan2(up, math.hypot(east, south))
        pitch = math.atan2(self.target[1] - self.eye[1], self.eye[2] - self.target[2])
        return [
            *self.lines,
            f"sky sun_azimuth={math.degrees(azimuth)} sun_elevation={math.degrees(elevation)}",
            f"camera x=0 y={self.eye[1]} z={self.eye[2]} heading=0 pitch={math.degrees(pitch)}",
            f"camera lens={18 / math.tan(math.radians(25))}",
        ]

    @cached_property
    def scene(self) -> Any:
        stage = {
            "type": "scene",
            "integrator": {"type": "path", "max_depth": DEPTH},
            "sky": {"type": "constant", "radiance": rgb(SKY)},
            "sun": {"type": "directional", "direction": SUNLIGHT, "irradiance": 5},
        }
        return mi.load_dict(stage | self.things)

    def sensor(self, width: int, height: int) -> Any:
        film = {"type": "hdrfilm", "width": width, "height": height, "rfilter": {"type": "box"}}
        look = mi.ScalarTransform4f().look_at(self.eye, self.target, (0, 1, 0))
        return mi.load_dict({"type": "perspective", "fov": 50, "far_clip": 1e6, "to_world": look, "film": film})


def rgb(value: Any) -> dict[str, Any]:
    return {"type": "rgb", "value": list(value)}


def linear(colour: str) -> Any:
    levels = np.array(list(bytes.fromhex(colour))) / 255
    return np.where(levels <= 0.04045, levels / 12.92, ((levels + 0.055) / 1.055) ** 2.4)


def mesh_of(name: str, vertices: Any, faces: Any, bsdf: dict[str, Any]) -> Any:
    settings = mi.Properties()
    settings["bsdf"] = mi.load_dict(bsdf)
    mesh = mi.Mesh(name, vertices.size // 3, faces.size // 3, props=settings)
    parts = mi.traverse(mesh)
    parts["vertex_positions"], parts["faces"] = vertices.astype("f4").ravel(), faces.astype("u4").ravel()
    parts.update()
    return mesh


def land_of(source: str, lines: list[str], folder: str) -> Any:
    """The very triangles that burysu traces."""
    grid = burysu(f"export {source} --target heightmap -o {folder}/land.r32", *lines).answer
    columns, rows = grid["width"], grid["height"]
    x, z = (np.linspace(-0.5, 0.5, n) * (n - 1) * cell for n, cell in zip((columns, rows), grid["cell_m"], strict=True))
    heights = np.fromfile(f"{folder}/land.r32", "<f4").reshape(rows, columns)
    vertices = np.stack(np.broadcast_arrays(x[None], heights, z[:, None]), axis=-1)
    corners = np.arange(rows * columns).reshape(rows, columns)[:-1, :-1, None]
    return mesh_of("land", vertices, corners + np.array([0, columns, 1, 1, columns, columns + 1]), CLAY)


def canyon(survey: Path, folder: str) -> Pair:
    """The Grand Canyon at 1025 samples over 30 km."""
    lines = ["terrain resolution=1025 size=30000"]
    return Pair(str(survey), lines, {"land": land_of(str(survey), lines, folder)}, (0, 6000, 12000), (0, 1200, 2000))


def trees_of(name: str, corners: Any, poses: Any) -> dict[str, Any]:
    """Mitsuba's GPU variants take minutes to compile a thousand instances, so they get every copy's triangles."""
    bark = {"type": "twosided", "bsdf": CLAY}
    if not mi.variant().startswith("scalar"):
        placed = corners @ poses[:, :3] + poses[:, 3:]
        return {name: mesh_of(name, placed, np.arange(placed.size // 3), bark)}
    group = mi.load_dict({"type": "shapegroup", "mesh": mesh_of(name, corners, np.arange(len(corners)), bark)})
    matrices = (mi.ScalarTransform4f([*columns.T.tolist(), [0, 0, 0, 1]]) for columns in poses)
    copies = ({"type": "instance", "group": group, "to_world": matrix} for matrix in matrices)
    return {name: group} | {f"{name}_{number}": copy for number, copy in enumerate(copies)}


def forest(folder: str) -> Pair:
    """Foothills at 2 km, with the very trees that burysu traces."""
    lines = ["camera free", "preset foothills", "terrain size=2000 height=150", "rivers off"]
    things = {"land": land_of("", lines, folder)}
    pair = Pair("", lines, things, (0, 350, 950), (0, 50, 350), f"--forest {folder}/forest.json")
    burysu(f"render --clay {pair.options} --samples 1 --size 16x9 -o {folder}/first.exr", *pair.all_lines())
    models = json.loads(Path(folder, "forest.json").read_text())
    for number, (corners, poses) in enumerate(models):
        things |= trees_of(
            f"tree{number}", np.array(corners, "f4").reshape(-1, 3), np.array(poses, "f4").reshape(-1, 4, 3)
        )
    print(f"forest: {sum(len(poses) // 12 for _, poses in models)} trees")
    return pair


def still_life() -> Pair:
    """Glass, rough gold, a matte cube, a glowing ball and a lamp, on a floor."""
    lines = [
        "terrain plains resolution=129 size=40",
        "hide #1",
        "add ground at 0 0 0 colour=#a0a0a0",
        "add sphere at -1.2 0.5 0 size=1 glass colour=#ffffff",
        "add sphere at 0 0.5 -0.4 size=1 metal roughness=0.3226 colour=#e8bd78",
        "add cube at 1.2 0.4 0 size=0.8 heading=0 colour=#b5532a",
        "add sphere at -0.3 0.2 0.9 size=0.4 glowing glow=2 colour=#ffa64d",
        "add light at 0.8 2 1.5 reach=1 brightness=0.5 colour=#ffffff",
    ]
    at = mi.ScalarTransform4f().translate

    def matte(colour: str) -> dict[str, Any]:
        return {"type": "diffuse", "reflectance": rgb(linear(colour))}

    def ball(centre: Point, radius: float, bsdf: dict[str, Any]) -> dict[str, Any]:
        return {"type": "sphere", "center": centre, "radius": radius, "bsdf": bsdf}

    gold = {"type": "principled", "base_color": rgb(linear("e8bd78")), "metallic": 1.0, "roughness": 10 / 31}
    floor = at((0, 0, 0)).rotate((1, 0, 0), -90).scale(3000)
    glow = {"emitter": {"type": "area", "radiance": rgb(linear("ffa64d") * 3)}}
    things = {
        "floor": {"type": "rectangle", "to_world": floor, "bsdf": matte("a0a0a0")},
        "glass": ball((-1.2, 0.5, 0), 0.5, {"type": "dielectric", "int_ior": 1.5, "ext_ior": 1.0}),
        "gold": ball((0, 0.5, -0.4), 0.5, gold),
        "cube": {"type": "cube", "to_world": at((1.2, 0.4, 0)).scale(0.4), "bsdf": matte("b5532a")},
        "glow": ball((-0.3, 0.2, 0.9), 0.2, matte("000000")) | glow,
        "lamp": {"type": "point", "position": (0.8, 2, 1.5), "intensity": 3},
    }
    return Pair("", lines, things, (0, 2.4, 4), (0, 0.4, 0))
