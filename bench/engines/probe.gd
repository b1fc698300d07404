extends SceneTree
## Opens an export's scene, measures it, and writes what it found as JSON.
## Its arguments are the scene, the file to write, and any picture to take from the scene's camera.

const SAMPLED_TRUNKS := 3000
## Rays start this far above a trunk's foot, and end as far under it.
const RAY_REACH := 2.0

var _found := {}


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	var scene: Node3D = load(arguments[0]).instantiate()
	root.add_child(scene)
	await physics_frame
	await physics_frame
	if arguments.size() > 2:
		await _take_picture(scene, arguments[2])
	else:
		_measure_plants(scene)
		await _measure_walker(scene)
		var objects := _children(scene, "Objects")
		_found.objects = objects.map(func(node: Node) -> String: return node.get_meta("title", node.name))
	FileAccess.open(arguments[1], FileAccess.WRITE).store_string(JSON.stringify(_found))
	scene.free()
	quit()


## Of the node of that name, or of one for each tile.
func _children(scene: Node, name: String) -> Array[Node]:
	var children: Array[Node] = []
	for node in scene.find_children(name + "*", "", false):
		children.append_array(node.get_children())
	return children


func _grounds(scene: Node) -> Array:
	return _children(scene, "Terrain").filter(func(node: Node) -> bool: return node is StaticBody3D)


func _take_picture(scene: Node, path: String) -> void:
	scene.get_node("Walker").free()
	for frame in 3:
		await RenderingServer.frame_post_draw
	root.get_texture().get_image().save_png(path)
	_found.triangles = Performance.get_monitor(Performance.RENDER_TOTAL_PRIMITIVES_IN_FRAME)
	_found.draws = Performance.get_monitor(Performance.RENDER_TOTAL_DRAW_CALLS_IN_FRAME)


func _measure_plants(scene: Node3D) -> void:
	var feet := PackedVector3Array()
	for layer in _children(scene, "Plants"):
		for cell: MultiMeshInstance3D in layer.get_children():
			if cell.visibility_range_begin == 0.0:
				var copies := cell.multimesh.buffer
				for first in range(0, copies.size(), 20):
					var own := Vector3(copies[first + 3], copies[first + 7], copies[first + 11])
					feet.append(cell.global_transform * own)
	_found.plants = feet.size()
	_found.trunk_gaps = []
	for index in range(0, feet.size(), ceili(feet.size() / float(SAMPLED_TRUNKS))):
		_found.trunk_gaps.append(_height_over(scene, feet[index], _grounds(scene)))


## Over the first of these bodies that a ray meets, or any if there are none. A miss is a long way.
func _height_over(scene: Node3D, place: Vector3, bodies: Array) -> float:
	var reach := Vector3.UP * RAY_REACH
	var ray := PhysicsRayQueryParameters3D.create(place + reach, place - reach)
	ray.exclude = [scene.get_node("Walker").get_rid()]
	while true:
		var hit := scene.get_world_3d().direct_space_state.intersect_ray(ray)
		if hit.is_empty():
			break
		if bodies.is_empty() or hit.collider in bodies:
			return place.y - hit.position.y
		ray.exclude += [hit.rid]
	return 999.0


## It stands for a second, and then is walked by the keyboard, turning now and then.
func _measure_walker(scene: Node3D) -> void:
	var walker: CharacterBody3D = scene.get_node("Walker")
	for step in 60:
		await physics_frame
	_found.standing_gap = _height_over(scene, walker.global_position, [])
	var key := InputEventKey.new()
	key.physical_keycode = KEY_W
	key.pressed = true
	Input.parse_input_event(key)
	_found.walked = 0.0
	_found.walking_gaps = []
	for step in 900:
		var before := walker.global_position
		walker.rotate_y(1.3 if step % 150 == 149 else 0.0)
		await physics_frame
		_found.walked += walker.global_position.distance_to(before)
		_found.walking_gaps.append(_height_over(scene, walker.global_position, _grounds(scene)))
	_found.is_seen_through_its_eyes = root.get_camera_3d() == walker.get_node("Eyes")
