@tool
extends EditorScript
## Fills the open scene's Terrain3D, and adds this folder's plants and objects. Running it again replaces them.

var _folder: String = get_script().resource_path.get_base_dir()


func _run() -> void:
	var scene: Node = Engine.get_singleton("EditorInterface").get_edited_scene_root()
	# It is found by its method, so that this script parses in a project without the add-on.
	var terrains := scene.find_children("*").filter(_is_terrain) if scene else []
	if terrains.is_empty():
		push_error("Open a scene with a Terrain3D node first. Without the add-on, open landscape.tscn.")
		return
	var text := FileAccess.get_file_as_string(_folder.path_join("manifest.json"))
	var manifest: Dictionary = JSON.parse_string(text)
	_fill(terrains[0], manifest.settings)
	_replace(scene, load(_folder.path_join("landscape_plants.scn")).instantiate())
	if manifest.has("objects"):
		var objects: Node3D = load(_folder.path_join(manifest.objects.model)).instantiate()
		objects.position = _vector(manifest.objects.position)
		_replace(scene, objects)


func _is_terrain(node: Node) -> bool:
	return node.has_method("change_region_size")


func _fill(terrain: Node, settings: Dictionary) -> void:
	terrain.vertex_spacing = settings.vertex_spacing
	terrain.change_region_size(int(settings.region_size))
	var heights := _image("heights.exr", Image.FORMAT_RF)
	var colours := _image("colour.png", Image.FORMAT_RGBA8)
	colours.resize(heights.get_width(), heights.get_height())
	var images: Array[Image] = [heights, _image("control.exr", Image.FORMAT_RF), colours]
	# Terrain3D rounds a place down to find its region. From the very edge of one, that can give the one before.
	var corner: Vector3 = _vector(settings.position) + Vector3(0.5, 0.0, 0.5) * settings.vertex_spacing
	terrain.data.import_images(images, corner, 0.0, 1.0)
	if terrain.assets.get_texture_count() == 0:
		terrain.material.show_checkered = false
		terrain.material.show_colormap = true


# From the file itself, which holds the exact values.
func _image(file: String, format: Image.Format) -> Image:
	var image := Image.load_from_file(ProjectSettings.globalize_path(_folder.path_join(file)))
	image.convert(format)
	return image


func _vector(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])


func _replace(scene: Node, node: Node) -> void:
	for earlier in scene.get_children():
		if earlier.scene_file_path == node.scene_file_path:
			earlier.free()
	scene.add_child(node, true)
	node.owner = scene
