@tool
extends Resource
## Stands in for Terrain3DTextureAsset.

@export var name := ""
@export var id := 0
@export var albedo_texture: Texture2D
@export var normal_texture: Texture2D
@export var uv_scale := 0.1
