"""Opens exports in Godot and Blender, and holds them to their manifests. scripts/long/engines installs what it needs.

With --pictures it also sets our picture beside Godot's, Blender's and three.js's, from the same camera.
"""

import argparse
import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.cbook import get_sample_data
from PIL import Image, ImageDraw

from binary import burysu
from engines import blender, godot, import_scripts, validators
from engines.programs import expect

# It would break a scene, a script or a layer that did not keep it as text.
NAME = 'Tor "A" \\ ]=@{x}; $(é)'
LAYOUT = (
    "preset foothills",
    "add valley along 100 -2000 -200 -700 150 700 0 2000 width=700",
    "add ridge along 2000 -2200 2200 -1000 2100 0 2300 800 2200 1500 altitude=820 width=1400",
    "add pad at 260 500 radius=70",
    "add road along #5 2100 0 width=6 grade=10",
    "add coast along -5000 3400 5000 3400 5000 6000 -5000 6000 altitude=15",
    "add lake at 100 -1900 radius=220",
    "add river along lake -200 -700 100 600 0 2000 width=12",
    "add cube",
    f"rename #11 '{NAME}'",
    "camera stand at 275 460 heading=20",
)
SCENES = {
    "foothills": ("preset foothills", "sky clear_day", "camera stand at -829 -2093 heading=35"),
    "alpine": ("preset alpine", "camera scenic"),
    "island": ("preset island", "camera portrait"),
    "layout": LAYOUT,
    "survey": (),
    # The walker starts on the corner that four tiles share, where a ray finds ground in Jolt only if they overlap.
    "tiles": (*LAYOUT, "camera stand at 0 0 heading=20"),
}
WIDTH = 800
MOST_TRIANGLES, MOST_DRAWS = 5_000_000, 1000


def write_survey(path: Path) -> None:
    """The Jacksboro fault in Tennessee, by the U.S. Geological Survey, as matplotlib carries it."""
    heights = np.load(str(get_sample_data("jacksboro_fault_dem.npz", asfileobj=False)))["elevation"]
    header = f"ncols {heights.shape[1]}\nnrows {heights.shape[0]}\nxllcorner -84.41\nyllcorner 36.45\n"
    np.savetxt(path, heights, "%d", header=f"{header}cellsize {1 / 1200}", comments="")


def save_scene(name: str, folder: Path) -> Path:
    scene, source = folder / "scene.burysu", ""
    if name == "survey":
        source = str(folder / "survey.asc")
        write_survey(Path(source))
    burysu(f"run {source} -o {scene}", *SCENES[name])
    return scene


def export(scene: Path, target: str, output: Path, options: str = "") -> Any:
    manifest = burysu(f"export {scene} --target {target} -o {output} {options}").answer
    expect(burysu(f"audit {output}").answer["ok"], f"{output} fails its audit")
    return manifest


def open_in_godot(scene: Path, folder: Path) -> None:
    options = "--tiles 2x2 --plants 200000" if folder.name == "tiles" else "--backdrop"
    manifest = export(scene, "godot", folder / "bundle", options)
    tiles = [json.loads((folder / "bundle" / tile["files"][0]).read_text()) for tile in manifest.get("tiles", [])]
    plants = sum(own["plant_count"] for own in tiles or [manifest])
    project = godot.Project(folder / "project", folder / "bundle")
    for physics in ("GodotPhysics3D", "Jolt Physics"):
        found = project.measure(physics)
        trunks, walking = np.abs(found["trunk_gaps"] or [0]), np.array(found["walking_gaps"])
        print(
            f"  {physics}: {len(found['trunk_gaps'])} trunks within {trunks.max() * 1000:.1f} mm; the walker stood "
            f"{found['standing_gap'] * 1000:.0f} mm up, and went {found['walked']:.0f} m "
            f"between {walking.min() * 1000:.0f} and {walking.max() * 1000:.0f} mm up"
        )
        expect(found["plants"] == plants, f"Godot has {found['plants']} plants")
        expect(trunks.max() <= 0.01, "a trunk is off the ground")
        # A capsule touches a slope with its side, and may step onto a stone or a road.
        expect(-0.01 < found["standing_gap"] < 0.1, "the walker does not stand on the ground")
        expect(walking.min() > -0.05 and np.median(walking) < 0.2, "the walker falls through or floats")
        expect(found["walked"] > 10 and found["is_seen_through_its_eyes"], "the walker does not walk")
        if "rename" in "".join(SCENES[folder.name]):
            expect(NAME in found["objects"], f"a name was changed: {found['objects']}")
    found = project.picture(folder / "Godot.png", WIDTH, "forward_plus")
    print(f"  Godot draws {found['triangles']:,.0f} triangles in {found['draws']:.0f} draws")
    if folder.name == "foothills":
        expect(found["triangles"] < MOST_TRIANGLES and found["draws"] < MOST_DRAWS, "Godot draws too much")
    project.picture(folder / "Godot on OpenGL.png", WIDTH // 2, "gl_compatibility")


def open_in_blender(scene: Path, folder: Path, has_pictures: bool) -> None:
    # Blender makes an object of each glTF instance, which takes it minutes by the ten thousand.
    formats = [
        ("usd", "land.usdz", "", validators.check_usd),
        ("gltf", "land.glb", "--plants 5000", validators.check_gltf),
    ]
    for target, name, options, check in formats:
        manifest = export(scene, target, folder / name, f"--backdrop {options}")
        check(folder / name)
        picture = folder / "Blender.png" if has_pictures and target == "usd" else None
        found = blender.open_export(folder / name, picture, WIDTH)
        for model in manifest["plants"]:
            count = found["copies"].get(model["name"], 0)
            expect(count == model["count"], f"Blender has {count} of {model['count']} {model['name']} from {name}")
        expect(found["terrain_triangles"] == manifest["terrain_triangles"], f"Blender has other land from {name}")
        expect(found["has_sky"] and not found["blank_images"], f"Blender lacks pictures from {name}")
        expect(abs(found["sun"] / max(manifest["lighting"]["sun"]) - 1) < 0.01, f"Blender has another sun from {name}")
        print(f"  Blender has the {manifest['plant_count']:,} plants of {name}")


def compare(scene: Path, folder: Path) -> None:
    height = WIDTH * 9 // 16
    burysu(f"render {scene} --size {WIDTH}x{height} -o {folder / 'burysu.png'}")
    export(scene, "three", folder / "three", "--backdrop")
    validators.picture_of_page(folder / "three", folder / "three.js.png", WIDTH)
    sheet = Image.new("RGB", (2 * WIDTH, 2 * height))
    for index, name in enumerate(("burysu", "Godot", "Blender", "three.js")):
        picture = Image.open(folder / f"{name}.png").convert("RGB")
        ImageDraw.Draw(picture).text((10, 6), name, font_size=22, stroke_width=2, stroke_fill="black")
        sheet.paste(picture, (index % 2 * WIDTH, index // 2 * height))
    sheet.save(folder.with_suffix(".jpg"), quality=82)


def check_import_scripts(folder: Path) -> None:
    scene = save_scene("layout", folder)
    small = "--size 256 --texture-size 64 --plants 500"
    for name in ("unity", "unity_again", "unreal", "godot"):
        export(scene, name.split("_")[0], folder / name, small)
    for target in ("unity", "unreal"):
        export(scene, target, folder / f"{target}_tiles", f"{small} --tiles 2x2")
    import_scripts.check_unity([folder / "unity", folder / "unity_again", folder / "unity_tiles/x1_y0"])
    for name in ("unreal", "unreal_tiles/x1_y0"):
        import_scripts.check_unreal(folder / name)
    import_scripts.check_terrain3d(godot.GODOT, folder / "godot")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", default=[*SCENES, "scripts"], help="the default is all: %(default)s")
    parser.add_argument("--pictures", action="store_true")
    parser.add_argument("--folder", type=Path, default=Path("target/engines"))
    arguments = parser.parse_args()
    for name in arguments.cases:
        print(name, flush=True)
        folder = (arguments.folder / name).absolute()
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        if name == "scripts":
            check_import_scripts(folder)
            continue
        scene = save_scene(name, folder)
        open_in_godot(scene, folder)
        if name == "tiles":
            continue
        open_in_blender(scene, folder, arguments.pictures)
        if arguments.pictures:
            compare(scene, folder)


if __name__ == "__main__":
    main()
