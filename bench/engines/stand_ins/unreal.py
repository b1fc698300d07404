"""What import_burysu.py uses of Unreal 5.6, with the documented signatures. It keeps what it is given.

mypy checks the script against it, and the script runs against it. Names with an underscore are not Unreal's.
"""

# ruff: noqa: E701, E702
from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from numbers import Real
from pathlib import Path
from typing import ClassVar, TypeVar

_T = TypeVar("_T", bound="EditorSubsystem")
_assets: dict[str, Object] = {}
_level: list[Actor] = []
_selected: list[Actor] = []

ComponentMobility = Enum("ComponentMobility", "MOVABLE")
LightUnits = Enum("LightUnits", "CANDELAS")
MaterialProperty = Enum("MaterialProperty", "MP_BASE_COLOR MP_NORMAL MP_ROUGHNESS MP_SPECULAR")
MaterialSamplerType = Enum("MaterialSamplerType", "SAMPLERTYPE_COLOR SAMPLERTYPE_NORMAL SAMPLERTYPE_LINEAR_COLOR")
SamplerSourceMode = Enum("SamplerSourceMode", "SSM_WRAP_WORLD_GROUP_SETTINGS SSM_CLAMP_WORLD_GROUP_SETTINGS")
SkyLightSourceType = Enum("SkyLightSourceType", "SLS_SPECIFIED_CUBEMAP")
TextureCompressionSettings = Enum("TextureCompressionSettings", "TC_DEFAULT TC_NORMALMAP TC_BC7")


# Dense, like a header.
# fmt: off
@dataclass
class Name: _text: str
@dataclass
class Rotator: _of: object = None
@dataclass
class MeshNaniteSettings: enabled: bool
@dataclass
class LinearColor: r: float; g: float; b: float; a: float
@dataclass
class Transform: _location: Vector; rotation: Rotator; _scale: Vector
@dataclass
class Vector:
    x: float; y: float; z: float
    def rotator(self) -> Rotator: return Rotator((self.x, self.y, self.z))
@dataclass
class Quat:
    x: float; y: float; z: float; w: float
    def rotator(self) -> Rotator: return Rotator((self.x, self.y, self.z, self.w))


class Object:
    _editable: ClassVar[dict[str, type]] = {}
    def __init__(self) -> None: self._values: dict[str, object] = {}
    def get_editor_property(self, name: str) -> object:
        assert name in self._editable, f"{type(self).__name__} has no property {name}"
        return self._values.get(name)
    def set_editor_property(self, name: str, value: object) -> None:
        assert isinstance(value, self._editable.get(name, ())), f"{type(self).__name__}.{name} cannot be {value!r}"
        self._values[name] = value


class World(Object): ...
class Factory(Object): ...
class MaterialFactoryNew(Factory): ...
class FoliageType_InstancedStaticMeshFactory(Factory): ...
class Material(Object): ...
class TextureCube(Object): ...
class Texture2D(Object):
    _editable = {"srgb": bool, "flip_green_channel": bool, "virtual_texture_streaming": bool,
                 "compression_settings": TextureCompressionSettings}
class StaticMesh(Object): _levels = 1; _is_nanite = True
class FoliageType_InstancedStaticMesh(Object):
    _editable = {"mesh": StaticMesh}
    _copies: Sequence[Transform] = ()


class MaterialExpression(Object): _inputs: Sequence[str] = ()
class MaterialExpressionWorldPosition(MaterialExpression): ...
class MaterialExpressionComponentMask(MaterialExpression): _inputs = [""]; _editable = dict.fromkeys("rgba", bool)
class MaterialExpressionConstant2Vector(MaterialExpression): _editable = dict.fromkeys("rg", Real)
class MaterialExpressionConstant3Vector(MaterialExpression): _editable = {"constant": LinearColor}
class MaterialExpressionAdd(MaterialExpression): _inputs = ["A", "B"]; _editable = {"const_b": Real}
class MaterialExpressionMultiply(MaterialExpression): _inputs = ["A", "B"]
class MaterialExpressionLinearInterpolate(MaterialExpression): _inputs = ["A", "B", "Alpha"]
class MaterialExpressionTextureSample(MaterialExpression):
    _inputs = ["UVs"]
    _editable = {"texture": Texture2D, "sampler_type": MaterialSamplerType, "sampler_source": SamplerSourceMode}


class MaterialEditingLibrary:
    @classmethod
    def create_material_expression(
        cls, material: Material, expression_class: type[MaterialExpression]
    ) -> MaterialExpression: return expression_class()
    @classmethod
    def connect_material_expressions(
        cls, from_expression: MaterialExpression, from_output_name: str,
        to_expression: MaterialExpression, to_input_name: str,
    ) -> bool: return to_input_name in to_expression._inputs
    @classmethod
    def connect_material_property(
        cls, from_expression: MaterialExpression, from_output_name: str, property_: MaterialProperty
    ) -> bool: return True
    @classmethod
    def delete_all_material_expressions(cls, material: Material) -> None: ...
    @classmethod
    def recompile_material(cls, material: Material) -> None: ...


class SceneComponent(Object):
    def set_mobility(self, new_mobility: ComponentMobility) -> None: ...
class CameraComponent(SceneComponent): _editable = {"field_of_view": Real}
class LightComponent(SceneComponent):
    def set_light_color(self, new_light_color: LinearColor, srgb: bool = True) -> None: ...
    def set_intensity(self, new_intensity: float) -> None: ...
class PointLightComponent(LightComponent): _editable = {"intensity_units": LightUnits, "attenuation_radius": Real}
class SkyLightComponent(SceneComponent):
    _editable = {"source_type": SkyLightSourceType}
    def set_cubemap(self, new_cubemap: TextureCube) -> None: ...


class Actor(Object):
    tags: Sequence[Name] = ()
    root_component = SceneComponent()
    _scale = Vector(100, 100, 100)
    def get_actor_scale3d(self) -> Vector: return self._scale
    def set_actor_label(self, new_actor_label: str) -> None: ...
class Landscape(Actor): _editable = {"landscape_material": Material}
class CameraActor(Actor): camera_component = CameraComponent()
class DirectionalLight(Actor): light_component = LightComponent()
class PointLight(Actor): light_component: LightComponent = PointLightComponent()
class SkyLight(Actor): light_component = SkyLightComponent()
class SkyAtmosphere(Actor): ...
class InstancedFoliageActor(Actor):
    @classmethod
    def add_instances(
        cls, world_context_object: Object, foliage_type: FoliageType_InstancedStaticMesh,
        transforms: Sequence[Transform],
    ) -> None: foliage_type._copies = [*foliage_type._copies, *transforms]
    @classmethod
    def remove_all_instances(cls, world_context_object: Object, foliage_type: FoliageType_InstancedStaticMesh) -> None:
        foliage_type._copies = ()


class AssetImportTask(Object):
    filename = destination_path = ""
    automated = replace_existing = False
    def get_objects(self) -> Sequence[Object]:
        file = Path(self.filename)
        kind = {".glb": StaticMesh, ".hdr": TextureCube}.get(file.suffix, Texture2D)
        return [_assets.setdefault(f"{self.destination_path}/{file.stem}", kind())] if file.exists() else []
class AssetTools:
    def import_asset_tasks(self, import_tasks: Sequence[AssetImportTask]) -> None: ...
    def create_asset(self, asset_name: str, package_path: str, asset_class: type[Object], factory: Factory) -> Object:
        assert f"{package_path}/{asset_name}" not in _assets, f"an asset called {asset_name} exists"
        return _assets.setdefault(f"{package_path}/{asset_name}", asset_class())
class AssetToolsHelpers:
    @classmethod
    def get_asset_tools(cls) -> AssetTools: return AssetTools()
class EditorAssetLibrary:
    @classmethod
    def does_asset_exist(cls, asset_path: str) -> bool: return asset_path in _assets
    @classmethod
    def load_asset(cls, asset_path: str) -> Object: return _assets[asset_path]
    @classmethod
    def save_directory(cls, directory_path: str) -> bool: return True


class EditorSubsystem(Object): ...
class UnrealEditorSubsystem(EditorSubsystem):
    def get_editor_world(self) -> World: return World()
class EditorActorSubsystem(EditorSubsystem):
    def get_all_level_actors(self) -> Sequence[Actor]: return list(_level)
    def get_selected_level_actors(self) -> Sequence[Actor]: return list(_selected)
    def destroy_actor(self, actor_to_destroy: Actor) -> bool: _level.remove(actor_to_destroy); return True
    def set_actor_transform(self, actor: Actor, world_transform: Transform) -> bool:
        actor._scale = world_transform._scale; return True
    def spawn_actor_from_class(self, actor_class: type[Actor], location: Vector, rotation: Rotator) -> Actor:
        _level.append(actor_class()); return _level[-1]
class StaticMeshEditorSubsystem(EditorSubsystem):
    def get_nanite_settings(self, static_mesh: StaticMesh) -> MeshNaniteSettings:
        return MeshNaniteSettings(static_mesh._is_nanite)
    def set_nanite_settings(
        self, static_mesh: StaticMesh, nanite_settings: MeshNaniteSettings, apply_changes: bool = True
    ) -> None: static_mesh._is_nanite = nanite_settings.enabled
    def remove_lods(self, static_mesh: StaticMesh) -> bool: static_mesh._levels = 1; return True
    def set_lod_from_static_mesh(
        self, destination_static_mesh: StaticMesh, destination_lod_index: int, source_static_mesh: StaticMesh,
        source_lod_index: int, reuse_existing_material_slots: bool,
    ) -> int: destination_static_mesh._levels = destination_lod_index + 1; return destination_lod_index
    def set_lod_screen_sizes(self, static_mesh: StaticMesh, screen_sizes: Sequence[float]) -> bool:
        assert len(screen_sizes) == static_mesh._levels, "the screen sizes do not match the levels"
        return True


def get_editor_subsystem(subsystem: type[_T]) -> _T | None: return subsystem()
def log(arg: object) -> None: ...
