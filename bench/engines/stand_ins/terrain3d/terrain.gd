@tool
extends Node3D
## What import_burysu.gd uses of Terrain3D 1.0. It keeps what it is given, and draws nothing.

const TextureAsset := preload("texture_asset.gd")

@export var data_directory := ""
@export var vertex_spacing := 1.0
@export var region_size := 256
## By location: the heights, the control map and the colours.
@export var regions := {}
@export var textures: Array[TextureAsset] = []

## The add-on has an object for each.
var data := self
var assets := self


func change_region_size(size: int) -> void:
	assert(size in [64, 128, 256, 512, 1024, 2048], "no such region size")
	region_size = size


func get_region_count() -> int:
	return regions.size()


func get_region_locations() -> Array[Vector2i]:
	return Array(regions.keys(), TYPE_VECTOR2I, "", null)


func has_region(region_location: Vector2i) -> bool:
	return regions.has(region_location)


func remove_regionl(region_location: Vector2i, _update := true) -> void:
	regions.erase(region_location)


# Vectors hold 32-bit floats, so this rounds as the add-on does.
func import_images(images: Array[Image], global_place := Vector3.ZERO, _offset := 0.0, _scale := 1.0) -> void:
	var size := images[0].get_size()
	assert(images.size() == 3 and images.all(func(own: Image) -> bool: return not own or own.get_size() == size))
	var corner := Vector2(global_place.x, global_place.z) / vertex_spacing
	var far := corner.abs().max(corner + Vector2(size))
	assert(maxf(far.x, far.y) <= 16 * region_size, "the land does not fit in 32 by 32 regions")
	for y in range(0, size.y, region_size):
		for x in range(0, size.x, region_size):
			var place := (corner + Vector2(x, y)) * vertex_spacing
			var part := Rect2i(x, y, region_size, region_size)
			var maps := images.map(func(own: Image) -> Image: return own.get_region(part) if own else null)
			regions[Vector2i((place / (vertex_spacing * region_size)).floor())] = maps


func get_texture_list() -> Array[TextureAsset]:
	return textures


func set_texture(id: int, texture: TextureAsset) -> void:
	textures.resize(maxi(textures.size(), id + 1))
	textures[id] = texture
