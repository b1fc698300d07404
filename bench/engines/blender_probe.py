"""Opens a glTF or USD export in Blender, and prints what it found as JSON.

Its arguments are the file, and any picture to render from the file's camera with its width and samples.
"""

import json
import math
import sys
from collections import Counter
from pathlib import Path

import bpy


def open_export(path: Path) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    world = bpy.context.scene.world = bpy.data.worlds.new("sky")
    if path.suffix == ".usdz":
        bpy.ops.wm.usd_import(filepath=str(path))
        return
    bpy.ops.import_scene.gltf(filepath=str(path))
    # As the manual says to.
    sky = world.node_tree.nodes.new("ShaderNodeTexEnvironment")
    sky.image = bpy.data.images.load(str(path.with_name(f"{path.stem}_sky.hdr")))
    sky.texture_mapping.rotation.z = -math.pi / 2
    world.node_tree.links.new(sky.outputs["Color"], world.node_tree.nodes["Background"].inputs["Color"])


def contents() -> dict[str, object]:
    copies: Counter[str] = Counter()
    for instance in bpy.context.evaluated_depsgraph_get().object_instances:
        if instance.object.type == "MESH":
            copies[instance.object.data.name.split(".")[0].split("_lod")[0]] += 1
    world = bpy.context.scene.world
    return {
        "copies": copies,
        "terrain_triangles": len(bpy.data.meshes["terrain"].polygons),
        "sun": next(light.energy for light in bpy.data.lights if light.type == "SUN"),
        "has_sky": bool(world) and any(node.type == "TEX_ENVIRONMENT" for node in world.node_tree.nodes),
        "blank_images": [image.name for image in bpy.data.images if image.size[0] == 0],
    }


def render(picture: str, width: int, samples: int) -> None:
    scene = bpy.context.scene
    scene.camera = next(each for each in scene.objects if each.type == "CAMERA")
    scene.render.engine = "CYCLES"
    scene.render.resolution_x, scene.render.resolution_y = width, width * 9 // 16
    scene.render.filepath = picture
    scene.cycles.samples = samples
    scene.cycles.transparent_max_bounces = 32
    bpy.ops.render.render(write_still=True)


def main() -> None:
    open_export(Path(sys.argv[1]))
    found = contents()
    if len(sys.argv) > 2:
        render(sys.argv[2], int(sys.argv[3]), int(sys.argv[4]))
    print(f"FOUND {json.dumps(found)}")


if __name__ == "__main__":
    main()
