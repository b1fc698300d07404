# Fills the open scene's Terrain3D, and adds the plants and objects of this folder. Never run in Godot: see README.txt.
@tool
extends EditorScript

var folder: String = get_script().resource_path.get_base_dir()


func _run() -> void:
	var manifest: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(folder.path_join("manifest.json")))
	var terrain: Terrain3D = get_scene().find_children("*", "Terrain3D")[0]
	terrain.vertex_spacing = manifest.settings.vertex_spacing
	terrain.change_region_size(int(manifest.settings.region_size))
	var images: Array[Image] = [floats("heights.exr"), floats("control.exr"), null]
	terrain.data.import_images(images, vector(manifest.settings.position), 0.0, 1.0)

	for plant in manifest.plants:
		var model: Node = load(folder.path_join(plant.model)).instantiate()
		var copies := MultiMesh.new()
		copies.transform_format = MultiMesh.TRANSFORM_3D
		copies.mesh = model.find_children("*", "MeshInstance3D")[0].mesh
		copies.instance_count = int(plant.count)
		model.free()
		var table := FileAccess.open(folder.path_join(plant.transforms), FileAccess.READ)
		table.get_line()
		for index in copies.instance_count:
			var v := table.get_line().split_floats(",")
			var turn := Basis(Quaternion(v[3], v[4], v[5], v[6]).normalized()).scaled(Vector3.ONE * v[7])
			copies.set_instance_transform(index, Transform3D(turn, Vector3(v[0], v[1], v[2])))
		var node := MultiMeshInstance3D.new()
		node.multimesh = copies
		adopt(node, plant.name)

	if manifest.has("objects"):
		var objects: Node3D = load(folder.path_join(manifest.objects.model)).instantiate()
		objects.position = vector(manifest.objects.position)
		adopt(objects, "objects")


# Read from the file itself, since Godot's importer would compress it.
func floats(file: String) -> Image:
	var image := Image.load_from_file(folder.path_join(file))
	image.convert(Image.FORMAT_RF)
	return image


func vector(numbers: Array) -> Vector3:
	return Vector3(numbers[0], numbers[1], numbers[2])


func adopt(node: Node, title: String) -> void:
	node.name = title
	get_scene().add_child(node)
	node.owner = get_scene()
