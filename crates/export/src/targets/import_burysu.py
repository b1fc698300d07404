"""Places the level's Landscape, and adds the plants and objects of this folder. Never run in Unreal: see README.txt."""

import csv
import json
from pathlib import Path

import unreal

FOLDER = Path(__file__).parent
CONTENT = "/Game/burysu"
manifest = json.loads((FOLDER / "manifest.json").read_text(encoding="utf-8"))
tools = unreal.AssetToolsHelpers.get_asset_tools()
actors = unreal.get_editor_subsystem(unreal.EditorActorSubsystem)
world = unreal.get_editor_subsystem(unreal.UnrealEditorSubsystem).get_editor_world()


def import_meshes(file):
    task = unreal.AssetImportTask()
    task.filename = str(FOLDER / file)
    task.destination_path = f"{CONTENT}/{Path(file).stem}"
    task.automated = task.replace_existing = True
    tools.import_asset_tasks([task])
    return [asset for asset in task.get_objects() if isinstance(asset, unreal.StaticMesh)]


def transform(row):
    x, y, z, qx, qy, qz, qw, scale = map(float, row)
    return unreal.Transform(unreal.Vector(x, y, z), unreal.Quat(qx, qy, qz, qw).rotator(), unreal.Vector(scale, scale, scale))


for actor in actors.get_all_level_actors():
    if isinstance(actor, unreal.Landscape):
        actor.set_actor_location(unreal.Vector(*manifest["settings"]["location"]), False, False)
        actor.set_actor_scale3d(unreal.Vector(*manifest["settings"]["scale"]))
        break

for plant in manifest["plants"]:
    kind, factory = unreal.FoliageType_InstancedStaticMesh, unreal.FoliageType_InstancedStaticMeshFactory()
    foliage = tools.create_asset(f"foliage_{plant['name']}", CONTENT, kind, factory)
    foliage.set_editor_property("mesh", import_meshes(plant["model"])[0])
    with open(FOLDER / plant["transforms"], newline="") as table:
        unreal.InstancedFoliageActor.add_instances(world, foliage, [transform(row) for row in list(csv.reader(table))[1:]])

if "objects" in manifest:
    unreal.log("Bring in objects.glb with File > Import Into Level; it is already in place.")
