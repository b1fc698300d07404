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
Subsystem = TypeVar("Subsystem", bound=unreal.EditorSubsystem)
# An expression, and which of its outputs is meant.
Output = tuple[unreal.MaterialExpression, str]

FOLDER = Path(__file__).parent
MANIFEST: dict[str, Any] = json.loads((FOLDER / "manifest.json").read_text(encoding="utf-8"))
TAG = unreal.Name(f"burysu_{MANIFEST['id']}")
CONTENT = f"/Game/burysu/{MANIFEST['id']}"
# The share of the screen from which each level of detail shows, counted from the coarsest.
LEVEL_SIZES = [0.12, 0.28, 0.6, 0.9]

Sampler = unreal.MaterialSamplerType
COLOUR, NORMAL, DATA = Sampler.SAMPLERTYPE_COLOR, Sampler.SAMPLERTYPE_NORMAL, Sampler.SAMPLERTYPE_LINEAR_COLOR
Editing = unreal.MaterialEditingLibrary


def subsystem(kind: type[Subsystem]) -> Subsystem:
    found = unreal.get_editor_subsystem(kind)
    if found is None:
        raise RuntimeError("Run this in the editor, from Tools > Execute Python Script.")
    return found


tools = unreal.AssetToolsHelpers.get_asset_tools()
actors = subsystem(unreal.EditorActorSubsystem)
meshes = subsystem(unreal.StaticMeshEditorSubsystem)
world = subsystem(unreal.UnrealEditorSubsystem).get_editor_world()


def imported(file: str, kind: type[Asset]) -> Asset:
    task = unreal.AssetImportTask()
    task.filename = str(FOLDER / file)
    task.destination_path = f"{CONTENT}/{Path(file).stem}"
    task.automated = task.replace_existing = True
    tools.import_asset_tasks([task])
    for asset in task.get_objects():
        if isinstance(asset, kind):
            return asset
    raise RuntimeError(f"{file} gave no {kind.__name__}; the Output Log says why")


def imported_texture(file: str, kind: Sampler) -> unreal.Texture2D:
    """The importer guesses at these, and a material does not compile if they differ from its sampler's kind."""
    texture, packings = imported(file, unreal.Texture2D), unreal.TextureCompressionSettings
    packing = packings.TC_NORMALMAP if kind == NORMAL else packings.TC_DEFAULT if kind == COLOUR else packings.TC_BC7
    texture.set_editor_property("virtual_texture_streaming", False)
    texture.set_editor_property("compression_settings", packing)
    texture.set_editor_property("srgb", kind == COLOUR)
    texture.set_editor_property("flip_green_channel", kind == NORMAL)
    return texture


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
        Editing.delete_all_material_expressions(self.material)
        self.textures: dict[str, unreal.Texture2D] = {}
        position = self.node(unreal.MaterialExpressionWorldPosition, {})
        self.place = self.node(unreal.MaterialExpressionComponentMask, {"": position}, r=True, g=True, b=False, a=False)
        # A tile of a large world lies away from the origin.
        settings = MANIFEST["settings"]
        half = (settings["resolution"] - 1) / 2
        x, y = (settings["location"][axis] + settings["scale"][axis] * half for axis in (0, 1))
        back = self.node(unreal.MaterialExpressionConstant2Vector, {}, r=-x, g=-y)
        self.on_land = self.node(unreal.MaterialExpressionAdd, {"A": self.place, "B": back})

    def node(self, kind: type[unreal.MaterialExpression], inputs: dict[str, Output], **own: object) -> Output:
        made = Editing.create_material_expression(self.material, kind)
        for name, value in own.items():
            made.set_editor_property(name, value)
        for name, (source, output) in inputs.items():
            if not Editing.connect_material_expressions(source, output, made, name):
                raise RuntimeError(f"{kind.__name__} has no input {name!r} in this version of Unreal")
        return made, ""

    def times(self, one: Output, other: Output) -> Output:
        return self.node(unreal.MaterialExpressionMultiply, {"A": one, "B": other})

    def mix(self, one: Output, other: Output, share: Output) -> Output:
        return self.node(unreal.MaterialExpressionLinearInterpolate, {"A": one, "B": other, "Alpha": share})

    def colour(self, values: Sequence[float]) -> Output:
        red, green, blue = values
        return self.node(unreal.MaterialExpressionConstant3Vector, {}, constant=unreal.LinearColor(red, green, blue, 1))

    def sample(self, file: str, size: Sequence[float], offset: float, kind: Sampler) -> Output:
        """`size` is what it covers, in centimetres. An `offset` of a half puts its middle at the Landscape's."""
        if file not in self.textures:
            self.textures[file] = imported_texture(file, kind)
        scale = self.node(unreal.MaterialExpressionConstant2Vector, {}, r=1 / size[0], g=1 / size[1])
        scaled = self.times(self.on_land if offset else self.place, scale)
        place = self.node(unreal.MaterialExpressionAdd, {"A": scaled}, const_b=offset)
        # Shared samplers, since a material may have only 16 of its own.
        modes = unreal.SamplerSourceMode
        source = modes.SSM_CLAMP_WORLD_GROUP_SETTINGS if offset else modes.SSM_WRAP_WORLD_GROUP_SETTINGS
        own = {"texture": self.textures[file], "sampler_type": kind, "sampler_source": source}
        return self.node(unreal.MaterialExpressionTextureSample, {"UVs": place}, **own)

    def blend(self, land: Sequence[float], look: Callable[[dict[str, Any]], Output]) -> Output:
        """The layers by their shares, and then each detail over them."""
        total = self.colour([0, 0, 0])
        for tile in MANIFEST["ground"]:
            shares, _ = self.sample(tile["map"], land, 0.5, DATA)
            share = shares, "RGBA"[tile["channel"]]
            if tile["is_detail"]:
                total = self.mix(total, look(tile), share)
            else:
                total = self.node(unreal.MaterialExpressionAdd, {"A": total, "B": self.times(look(tile), share)})
        return total

    def build(self) -> unreal.Material:
        settings = MANIFEST["settings"]
        land = [scale * (settings["resolution"] - 1) for scale in settings["scale"][:2]]

        def tiled(tile: dict[str, Any], which: str, kind: Sampler) -> Output:
            return self.sample(tile[which], [100 * metres for metres in tile["size_m"]], 0, kind)

        def tone(tile: dict[str, Any]) -> Output:
            against = self.colour([1 / max(mean, 0.002) for mean in tile["mean"]])
            return self.times(tiled(tile, "colour", COLOUR), against)

        colour = self.times(self.sample("colour.png", land, 0.5, COLOUR), self.blend(land, tone))
        outputs = {
            unreal.MaterialProperty.MP_BASE_COLOR: colour,
            unreal.MaterialProperty.MP_NORMAL: self.blend(land, lambda own: tiled(own, "normal", NORMAL)),
            unreal.MaterialProperty.MP_ROUGHNESS: self.blend(land, lambda own: tiled(own, "roughness", DATA)),
            unreal.MaterialProperty.MP_SPECULAR: self.colour([0.1] * 3),
        }
        for target, (source, output) in outputs.items():
            Editing.connect_material_property(source, output, target)
        Editing.recompile_material(self.material)
        return self.material


def is_new(landscape: unreal.Landscape) -> bool:
    """As Landscape mode leaves it, or with this export's scale typed in."""
    scale = landscape.get_actor_scale3d()
    return landscape.get_editor_property("landscape_material") is None and any(
        math.dist((scale.x, scale.y, scale.z), known) < 0.01 for known in ([100] * 3, MANIFEST["settings"]["scale"])
    )


def set_up_landscape() -> None:
    """The one that an earlier run tagged, or else the selected one if it is new."""
    tagged = [own for own in actors.get_all_level_actors() if isinstance(own, unreal.Landscape) and TAG in own.tags]
    new = [own for own in actors.get_selected_level_actors() if isinstance(own, unreal.Landscape) and is_new(own)]
    if not tagged and len(new) != 1:
        raise RuntimeError(
            "Import heights.png in Landscape mode, with no material and a scale of 100. "
            "Select that Landscape alone, and run this again."
        )
    landscape, settings = (tagged or new)[0], MANIFEST["settings"]
    if not tagged:
        landscape.tags = [*landscape.tags, TAG]
    # The editor's own move, as by hand: a partitioned Landscape has its ground in other actors, which must follow.
    location, scale = unreal.Vector(*settings["location"]), unreal.Vector(*settings["scale"])
    actors.set_actor_transform(landscape, unreal.Transform(location, unreal.Rotator(), scale))
    landscape.set_editor_property("landscape_material", GroundMaterial().build())


def transform(row: list[str]) -> unreal.Transform:
    x, y, z, qx, qy, qz, qw, scale = map(float, row)
    turn = unreal.Quat(qx, qy, qz, qw).rotator()
    return unreal.Transform(unreal.Vector(x, y, z), turn, unreal.Vector(scale, scale, scale))


def add_plants(plant: dict[str, Any]) -> None:
    finest, *coarser = [imported(file, unreal.StaticMesh) for file in plant["levels"]]
    # The importer may turn Nanite on, which draws no level but the first.
    nanite = meshes.get_nanite_settings(finest)
    nanite.enabled = False
    meshes.set_nanite_settings(finest, nanite, True)
    meshes.remove_lods(finest)
    for level, mesh in enumerate(coarser, 1):
        meshes.set_lod_from_static_mesh(finest, level, mesh, 0, True)
    meshes.set_lod_screen_sizes(finest, [1.0, *reversed(LEVEL_SIZES[: len(coarser)])])
    kind, factory = unreal.FoliageType_InstancedStaticMesh, unreal.FoliageType_InstancedStaticMeshFactory()
    foliage = own_asset(f"foliage_{plant['name']}", kind, factory)
    unreal.InstancedFoliageActor.remove_all_instances(world, foliage)
    foliage.set_editor_property("mesh", finest)
    with open(FOLDER / plant["transforms"], newline="", encoding="utf-8") as table:
        copies = [transform(row) for row in list(csv.reader(table))[1:]]
    unreal.InstancedFoliageActor.add_instances(world, foliage, copies)


def spawn(kind: type[Spawned], label: str, place: Sequence[float], forward: Sequence[float] = (1, 0, 0)) -> Spawned:
    actor = actors.spawn_actor_from_class(kind, unreal.Vector(*place), unreal.Vector(*forward).rotator())
    if not isinstance(actor, kind):
        raise RuntimeError(f"{label} could not be added to the level")
    actor.set_actor_label(label)
    actor.tags = [TAG]
    # Or else a light would wait for lighting to be built.
    actor.root_component.set_mobility(unreal.ComponentMobility.MOVABLE)
    return actor


def shine(light: unreal.LightComponent, strength: Sequence[float]) -> None:
    most = max(*strength, 1e-9)
    red, green, blue = (own / most for own in strength)
    light.set_light_color(unreal.LinearColor(red, green, blue, 1))
    light.set_intensity(most)


def add_view() -> None:
    """A level that has a sun, a sky light or an atmosphere of its own keeps it."""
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
    if not any(isinstance(actor, unreal.SkyAtmosphere) for actor in others):
        spawn(unreal.SkyAtmosphere, "Atmosphere", (0, 0, 0))
    for lamp in MANIFEST["lamps"]:
        light = spawn(unreal.PointLight, lamp["name"], lamp["position"]).light_component
        light.set_editor_property("intensity_units", unreal.LightUnits.CANDELAS)
        light.set_editor_property("attenuation_radius", 100 * math.sqrt(max(lamp["intensity"]) / 0.005))
        shine(light, lamp["intensity"])
    view = spawn(unreal.CameraActor, "Camera", camera["position"], camera["forward"])
    view.camera_component.set_editor_property("field_of_view", camera["horizontal_fov_deg"])


set_up_landscape()
for entry in MANIFEST["plants"]:
    add_plants(entry)
add_view()
unreal.EditorAssetLibrary.save_directory(CONTENT)
if "objects" in MANIFEST:
    place = ", ".join(str(number) for number in MANIFEST["objects"]["position"])
    unreal.log(f"Bring in objects.glb with File > Import Into Level. Its location is {place}.")
