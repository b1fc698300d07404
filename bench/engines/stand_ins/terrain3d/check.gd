@tool
extends EditorPlugin
## Runs res://land/import_burysu.gd twice in the editor, opens the saved scene again, and looks at what it holds.

const Terrain := preload("terrain.gd")
const SCENE := "res://scene.scn"


class Importer:
	extends "res://land/import_burysu.gd"

	# A class of a script is not in ClassDB.
	func _new_texture_asset() -> Resource:
		return Terrain.TextureAsset.new()


func _ready() -> void:
	while EditorInterface.get_resource_filesystem().is_scanning() or not ResourceLoader.exists("res://land/sky.hdr"):
		await get_tree().process_frame
	_save_scene()
	EditorInterface.open_scene_from_path(SCENE)
	var importer := Importer.new()
	importer._folder = "res://land"
	importer._run()
	importer._run()
	var saved := PackedScene.new()
	saved.pack(EditorInterface.get_edited_scene_root())
	ResourceSaver.save(saved, "res://saved.scn")
	var scene: Node = load("res://saved.scn").instantiate()
	_check(scene)
	scene.free()
	get_tree().quit()


# It has a terrain with land of its own, and then an empty one.
func _save_scene() -> void:
	var root := Node3D.new()
	root.name = "Level"
	for title: String in ["Used", "Empty"]:
		var terrain := Terrain.new()
		terrain.name = title
		terrain.data_directory = "res://"
		terrain.regions = {Vector2i.ZERO: []} if title == "Used" else {}
		root.add_child(terrain)
		terrain.owner = root
	var scene := PackedScene.new()
	scene.pack(root)
	ResourceSaver.save(scene, SCENE)
	root.free()


func _check(scene: Node) -> void:
	var manifest: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://land/manifest.json"))
	var names := scene.get_children().map(func(node: Node) -> String: return node.name)
	assert(names == ["Used", "Empty", "Plants", "Objects", "Sun", "Sky"], "the scene holds %s" % [names])
	assert(scene.get_node("Used").regions == {Vector2i.ZERO: []}, "a terrain that had land was changed")
	var terrain: Terrain = scene.get_node("Empty")
	assert(is_equal_approx(terrain.vertex_spacing, manifest.settings.vertex_spacing), "the spacing is wrong")
	# The add-on shows its checkerboard whenever it starts without textures.
	assert(terrain.textures.size() == manifest.layers.size(), "the ground is a checkerboard, or lacks a layer")
	for texture in terrain.textures:
		assert(texture.albedo_texture and texture.normal_texture, "%s has no pictures" % texture.name)

	var side := terrain.region_size
	var corner := Vector2(manifest.settings.position[0], manifest.settings.position[2])
	var first := Vector2i((corner / terrain.vertex_spacing / side).round())
	var count := Vector2i((Vector2(manifest.width, manifest.height) / side).ceil())
	assert(terrain.regions.size() == count.x * count.y, "%d regions arrived of %s" % [terrain.regions.size(), count])
	for map in 2:
		var file: String = ["heights.exr", "control.exr"][map]
		var wanted := Image.load_from_file(ProjectSettings.globalize_path("res://land/" + file))
		wanted.convert(Image.FORMAT_RF)
		var found := Image.create_empty(wanted.get_width(), wanted.get_height(), false, Image.FORMAT_RF)
		for location: Vector2i in terrain.regions:
			found.blit_rect(terrain.regions[location][map], Rect2i(0, 0, side, side), (location - first) * side)
		assert(found.get_data() == wanted.get_data(), "the regions differ from " + file)
	print("The import script passed.")
