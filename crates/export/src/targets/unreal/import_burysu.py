"""Places the selected Landscape, gives it a material, and adds this folder's plants, lights and camera.

Never run in Unreal: see README.txt. Its assets go into a folder of this export's own, and its actors bear a tag, so
running it again replaces them and touches nothing else.
"""

import csv
import json
import math
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import unreal

Asset = TypeVar("Asset", bound=unreal.Object)
Spawned = TypeVar("Spawned", bound=unreal.Actor)
# An expression, and which of its outputs is meant.
Output = tuple[unreal.MaterialExpression, str]

FOLDER = Path(__file__).parent
MANIFEST: dict[str, Any] = json.loads((FOLDER / "manifest.json").read_text(encoding="utf-8"))
TAG = unreal.Name(f"burysu_{MANIFEST['id']}")
CONTENT = f"/Game/burysu/{MANIFEST['id']}"
# The share of the screen from which each level of detail shows, counted from the coarsest.
LEVEL_SIZES = [0.12, 0.28, 0.6, 0.9]

tools = unreal.AssetToolsHelpers.get_asset_tools()
actors = unreal.get_editor_subsystem(unreal.EditorActorSubsystem)
meshes = unreal.get_editor_subsystem(unreal.StaticMeshEditorSubsystem)
world = unreal.get_editor_subsystem(unreal.UnrealEditorSubsystem).get_editor_world()


def imported(file: str, kind: type[Asset]) -> Asset:
    task = unreal.AssetImportTask()
    task.filename = str(FOLDER / file)
    task.destination_path = f"{CONTENT}/{Path(file).stem}"
    task.automated = task.replace_existing = True
    tools.import_asset_tasks([task])
    return next(asset for asset in task.get_objects() if isinstance(asset, kind))


def own_asset(name: str, kind: type[Asset], factory: unreal.Factory) -> Asset:
    """The one from an earlier run, if there is one."""
    path = f"{CONTENT}/{name}"
    exists = unreal.EditorAssetLibrary.does_asset_exist(path)
    asset = unreal.EditorAssetLibrary.load_asset(path) if exists else tools.create_asset(name, CONTENT, kind, factory)
    if not isinstance(asset, kind):
        raise TypeError(f"{path} is no {kind.__name__}; move it, and run this again")
    return asset


class GroundMaterial:
    """The colour map, times the tiles against their mean colours. It finds both by their place in the world."""

    def __init__(self) -> None:
        self.material = own_asset("ground", unreal.Material, unreal.MaterialFactoryNew())
        unreal.MaterialEditingLibrary.delete_all_material_expressions(self.material)
        self.textures: dict[str, unreal.Texture2D] = {}
        position = self.node(unreal.MaterialExpressionWorldPosition)
        self.place = self.node(unreal.MaterialExpressionComponentMask, {"": position}, r=True, g=True, b=False, a=False)

    def node(self, kind: type[unreal.MaterialExpression], inputs: dict[str, Output] | None = None, **own: Any) -> Output:
        made = unreal.MaterialEditingLibrary.create_material_expression(self.material, kind)
        for name, value in own.items():
            made.set_editor_property(name, value)
        for name, (source, output) in (inputs or {}).items():
            unreal.MaterialEditingLibrary.connect_material_expressions(source, output, made, name)
        return made, ""

    def times(self, one: Output, other: Output) -> Output:
        return self.node(unreal.MaterialExpressionMultiply, {"A": one, "B": other})

    def mix(self, one: Output, other: Output, share: Output) -> Output:
        return self.node(unreal.MaterialExpressionLinearInterpolate, {"A": one, "B": other, "Alpha": share})

    def colour(self, values: Sequence[float]) -> Output:
        red, green, blue = values
        return self.node(unreal.MaterialExpressionConstant3Vector, constant=unreal.LinearColor(red, green, blue, 1))

    def sample(self, file: str, size: Sequence[float], offset: float, kind: unreal.MaterialSamplerType) -> Output:
        """`size` is what it covers, in centimetres. An `offset` of a half puts its middle at the origin."""
        if file not in self.textures:
            self.textures[file] = texture = imported(file, unreal.Texture2D)
            texture.set_editor_property("srgb", kind == unreal.MaterialSamplerType.SAMPLERTYPE_COLOR)
            if kind == unreal.MaterialSamplerType.SAMPLERTYPE_NORMAL:
                texture.set_editor_property("compression_settings", unreal.TextureCompressionSettings.TC_NORMALMAP)
                texture.set_editor_property("flip_green_channel", True)
        scale = self.node(unreal.MaterialExpressionConstant2Vector, r=1 / size[0], g=1 / size[1])
        place = self.node(unreal.MaterialExpressionAdd, {"A": self.times(self.place, scale)}, const_b=offset)
        # Shared samplers, since a material may have only 16 of its own.
        modes = unreal.SamplerSourceMode
        source = modes.SSM_CLAMP_WORLD_GROUP_SETTINGS if offset else modes.SSM_WRAP_WORLD_GROUP_SETTINGS
        own = {"texture": self.textures[file], "sampler_type": kind, "sampler_source": source}
        return self.node(unreal.MaterialExpressionTextureSample, {"UVs": place}, **own)

    def blend(self, land: Sequence[float], look: Callable[[dict[str, Any]], Output]) -> Output:
        """The layers by their shares, and then each detail over them."""
        total = self.colour([0, 0, 0])
        for tile in MANIFEST["ground"]:
            shares, _ = self.sample(tile["map"], land, 0.5, unreal.MaterialSamplerType.SAMPLERTYPE_LINEAR_COLOR)
            share = shares, "RGBA"[tile["channel"]]
            if tile["is_detail"]:
                total = self.mix(total, look(tile), share)
            else:
                total = self.node(unreal.MaterialExpressionAdd, {"A": total, "B": self.times(look(tile), share)})
        return total

    def build(self) -> unreal.Material:
        settings, kinds = MANIFEST["settings"], unreal.MaterialSamplerType
        land = [scale * (settings["resolution"] - 1) for scale in settings["scale"][:2]]

        def tiled(tile: dict[str, Any], which: str, kind: unreal.MaterialSamplerType) -> Output:
            return self.sample(tile[which], [100 * metres for metres in tile["size_m"]], 0, kind)

        def tone(tile: dict[str, Any]) -> Output:
            against = self.colour([1 / max(mean, 0.002) for mean in tile["mean"]])
            return self.times(tiled(tile, "colour", kinds.SAMPLERTYPE_COLOR), against)

        colour = self.times(self.sample("colour.png", land, 0.5, kinds.SAMPLERTYPE_COLOR), self.blend(land, tone))
        outputs = {
            unreal.MaterialProperty.MP_BASE_COLOR: colour,
            unreal.MaterialProperty.MP_NORMAL: self.blend(land, lambda own: tiled(own, "normal", kinds.SAMPLERTYPE_NORMAL)),
            unreal.MaterialProperty.MP_ROUGHNESS: self.colour([0.9] * 3),
            unreal.MaterialProperty.MP_SPECULAR: self.colour([0.1] * 3),
        }
        for target, (source, output) in outputs.items():
            unreal.MaterialEditingLibrary.connect_material_property(source, output, target)
        unreal.MaterialEditingLibrary.recompile_material(self.material)
        return self.material


def dress_landscape() -> None:
    """The one that an earlier run tagged, or else the selected one, unless that is another export's."""
    tagged = [actor for actor in actors.get_all_level_actors() if TAG in actor.tags]
    selected = [actor for actor in actors.get_selected_level_actors() if not any(map(is_ours, actor.tags))]
    landscapes = [actor for actor in tagged + selected if isinstance(actor, unreal.Landscape)]
    if not landscapes:
        raise RuntimeError("Import heights.png in Landscape mode, select that Landscape, and run this again.")
    landscape, settings = landscapes[0], MANIFEST["settings"]
    if TAG not in landscape.tags:
        landscape.tags = [*landscape.tags, TAG]
    landscape.set_actor_location(unreal.Vector(*settings["location"]), False, False)
    landscape.set_actor_scale3d(unreal.Vector(*settings["scale"]))
    landscape.set_editor_property("landscape_material", GroundMaterial().build())


def is_ours(tag: unreal.Name) -> bool:
    return str(tag).startswith("burysu_")


def transform(row: list[str]) -> unreal.Transform:
    x, y, z, qx, qy, qz, qw, scale = map(float, row)
    turn = unreal.Quat(qx, qy, qz, qw).rotator()
    return unreal.Transform(unreal.Vector(x, y, z), turn, unreal.Vector(scale, scale, scale))


def add_plants(plant: dict[str, Any]) -> None:
    finest, *coarser = [imported(file, unreal.StaticMesh) for file in plant["levels"]]
    for level, mesh in enumerate(coarser, 1):
        meshes.set_lod_from_static_mesh(finest, level, mesh, 0, False)
    meshes.set_lod_screen_sizes(finest, [1.0, *reversed(LEVEL_SIZES[: len(coarser)])])
    kind, factory = unreal.FoliageType_InstancedStaticMesh, unreal.FoliageType_InstancedStaticMeshFactory()
    foliage = own_asset(f"foliage_{plant['name']}", kind, factory)
    unreal.InstancedFoliageActor.remove_all_instances(world, foliage)
    foliage.set_editor_property("mesh", finest)
    with open(FOLDER / plant["transforms"], newline="", encoding="utf-8") as table:
        unreal.InstancedFoliageActor.add_instances(world, foliage, [transform(row) for row in list(csv.reader(table))[1:]])


def spawn(kind: type[Spawned], label: str, place: Sequence[float], forward: Sequence[float] = (1, 0, 0)) -> Spawned:
    actor = actors.spawn_actor_from_class(kind, unreal.Vector(*place), unreal.Vector(*forward).rotator())
    if not isinstance(actor, kind):
        raise RuntimeError(f"{label} could not be added to the level")
    actor.set_actor_label(label)
    actor.tags = [TAG]
    return actor


def shine(light: unreal.LightComponent, strength: Sequence[float]) -> None:
    most = max(*strength, 1e-9)
    red, green, blue = (own / most for own in strength)
    light.set_light_color(unreal.LinearColor(red, green, blue, 1))
    light.set_intensity(most)


def add_view() -> None:
    """A level that has a sun or a sky light of its own keeps it."""
    for actor in actors.get_all_level_actors():
        if TAG in actor.tags and not isinstance(actor, unreal.Landscape):
            actors.destroy_actor(actor)
    others, lighting, camera = actors.get_all_level_actors(), MANIFEST["lighting"], MANIFEST["camera"]
    if not any(isinstance(actor, unreal.DirectionalLight) for actor in others):
        sun = spawn(unreal.DirectionalLight, "Sun", camera["position"], [-own for own in lighting["to_sun"]])
        shine(sun.light_component, lighting["sun"])
    if not any(isinstance(actor, unreal.SkyLight) for actor in others):
        sky = spawn(unreal.SkyLight, "Sky", camera["position"]).light_component
        sky.set_editor_property("source_type", unreal.SkyLightSourceType.SLS_SPECIFIED_CUBEMAP)
        sky.set_cubemap(imported(lighting["sky"], unreal.TextureCube))
        spawn(unreal.SkyAtmosphere, "Atmosphere", (0, 0, 0))
    for lamp in MANIFEST["lamps"]:
        light = spawn(unreal.PointLight, lamp["name"], lamp["position"]).light_component
        light.set_editor_property("intensity_units", unreal.LightUnits.CANDELAS)
        light.set_editor_property("attenuation_radius", 100 * math.sqrt(max(lamp["intensity"]) / 0.005))
        shine(light, lamp["intensity"])
    view = spawn(unreal.CameraActor, "Camera", camera["position"], camera["forward"])
    view.camera_component.set_editor_property("field_of_view", camera["horizontal_fov_deg"])


dress_landscape()
for entry in MANIFEST["plants"]:
    add_plants(entry)
add_view()
if "objects" in MANIFEST:
    unreal.log("Bring in objects.glb with File > Import Into Level; it is already in place.")
