@tool
extends EditorScript
## Fills an empty Terrain3D in the open scene, and adds this folder's plants, objects, sun and sky.
## Running it again replaces them. It names none of the add-on's classes, so that it parses without the add-on.

## The metadata that says which folder a node or a texture came from, and which regions of a terrain did.
const SOURCE := "burysu_folder"
const REGIONS := "burysu_regions"
## The bit of the control map that makes a hole.
const HOLE := 4

var _folder: String = get_script().resource_path.get_base_dir()


func _run() -> void:
	var scene := EditorInterface.get_edited_scene_root()
	var terrain := _find_terrain(scene) if scene else null
	if not terrain or terrain.data_directory.is_empty():
		push_error("Open a scene with an empty Terrain3D that has a data directory. Or else open landscape.tscn.")
		return
	var manifest: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(_folder.path_join("manifest.json")))
	if manifest.settings.vertex_spacing < 0.25 or manifest.settings.vertex_spacing > 100.0:
		push_error("Terrain3D spaces vertices 0.25 to 100 m apart. Export the land again at another size.")
		return
	terrain.set_meta(SOURCE, _folder)
	var has_own_textures: bool = not terrain.assets.get_texture_list().all(_is_ours)
	if not has_own_textures:
		_add_textures(terrain.assets, manifest.ground)
	# The colour map would darken textures that have their own colours.
	_fill(terrain, manifest.settings, not has_own_textures)
	_add_scenery(scene)
	EditorInterface.mark_scene_as_unsaved()


func _is_terrain(node: Node) -> bool:
	return node.has_method("change_region_size")


func _is_ours(object: Object) -> bool:
	return object.get_meta(SOURCE, "") == _folder


# Filling any other would stretch and overwrite its land.
func _find_terrain(scene: Node) -> Node:
	var empty: Node = null
	for node: Node in [scene] + scene.find_children("*"):
		if _is_terrain(node):
			if _is_ours(node):
				return node
			if not empty and node.data.get_region_count() == 0:
				empty = node
	return empty


func _fill(terrain: Node, settings: Dictionary, is_coloured: bool) -> void:
	var data: Object = terrain.data
	for location: Vector2i in terrain.get_meta(REGIONS, []):
		if data.has_region(location):
			data.remove_regionl(location, false)
	var side := int(settings.region_size)
	terrain.vertex_spacing = settings.vertex_spacing
	terrain.change_region_size(side)

	var heights := _image("heights.exr", Image.FORMAT_RF)
	var size := heights.get_size()
	var regions := Vector2i((Vector2(size) / side).ceil())
	# What the land leaves of its last regions is a hole, and not a plain at sea level.
	var control := Image.create_empty(regions.x * side, regions.y * side, false, Image.FORMAT_RF)
	control.fill(Color(PackedByteArray([HOLE, 0, 0, 0]).decode_float(0), 0.0, 0.0))
	control.blit_rect(_image("control.exr", Image.FORMAT_RF), Rect2i(Vector2i.ZERO, size), Vector2i.ZERO)
	heights.crop(control.get_width(), control.get_height())
	var images: Array[Image] = [heights, control, null]
	if is_coloured:
		images[2] = _image("colour.png", Image.FORMAT_RGBA8)
		images[2].resize(size.x, size.y)
		images[2].crop(control.get_width(), control.get_height())

	var others: Array = data.get_region_locations().duplicate()
	# Terrain3D rounds a place down to find its region. From the very edge of one, that can give the one before.
	var corner: Vector3 = _vector(settings.position) + Vector3(0.5, 0.0, 0.5) * settings.vertex_spacing
	data.import_images(images, corner, 0.0, 1.0)
	terrain.set_meta(REGIONS, data.get_region_locations().filter(func(own: Vector2i) -> bool: return own not in others))


# Without textures, Terrain3D turns its checkerboard on again whenever the scene opens.
func _add_textures(assets: Object, tiles: Array) -> void:
	for tile: Dictionary in tiles.filter(func(own: Dictionary) -> bool: return not own.is_detail):
		# The colour map holds the colours, and is multiplied by this, so its mean is 1.
		var tones := _image(tile.colour, Image.FORMAT_RGBAH)
		var mean := _vector(tile.mean).maxf(0.002)
		for y in tones.get_height():
			for x in tones.get_width():
				tones.set_pixel(x, y, tones.get_pixel(x, y).srgb_to_linear() / Color(mean.x, mean.y, mean.z))
		var asset := _new_texture_asset()
		asset.set_meta(SOURCE, _folder)
		asset.name = tile.title
		asset.albedo_texture = _saved(tones, tile.colour)
		asset.normal_texture = _saved(_image(tile.normal, Image.FORMAT_RGBA8), tile.normal)
		asset.uv_scale = 1.0 / tile.size_m[0]
		asset.id = tiles.find(tile)
		assets.set_texture(asset.id, asset)


func _new_texture_asset() -> Resource:
	return ClassDB.instantiate("Terrain3DTextureAsset")


# In a file of its own, or else the scene would hold it as text.
func _saved(image: Image, file: String) -> Texture2D:
	image.generate_mipmaps()
	var texture := ImageTexture.create_from_image(image)
	texture.take_over_path(_folder.path_join("terrain3d_%s.res" % file.get_basename()))
	ResourceSaver.save(texture, texture.resource_path, ResourceSaver.FLAG_COMPRESS)
	return texture


# From the file itself, which holds the exact values.
func _image(file: String, format: Image.Format) -> Image:
	var image := Image.load_from_file(ProjectSettings.globalize_path(_folder.path_join(file)))
	image.convert(format)
	return image


func _vector(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])


# A scene that has a sun or a sky of its own keeps it.
func _add_scenery(scene: Node) -> void:
	for earlier in scene.get_children():
		if _is_ours(earlier) and not _is_terrain(earlier):
			earlier.free()
	var whole: Node = load(_folder.path_join("landscape.tscn")).instantiate(PackedScene.GEN_EDIT_STATE_INSTANCE)
	for name: String in ["Plants", "Objects", "Sun", "Sky"]:
		var node := whole.get_node(name)
		if name in ["Plants", "Objects"] or scene.find_children("*", node.get_class(), true, false).is_empty():
			node.owner = null
			whole.remove_child(node)
			node.set_meta(SOURCE, _folder)
			scene.add_child(node, true)
			node.owner = scene
			if name == "Plants":
				# The files that Godot must take into a finished game.
				node.set_meta("_needed", whole.get_meta("_needed", []))
	whole.free()
