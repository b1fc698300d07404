@tool
extends Node3D
## Shows finer models in the place of this layer's far ones, round the camera.
##
## Its children are cells that hold every plant in its coarsest form, and the scene is whole without this script.
## Each copy there has 20 floats: the rows of its matrix, white, its tint, and the number of its model.

const FLOATS := 20
const BIN_SIDE := 32.0
## The shares of the range at which the levels end, counted from the coarsest.
const LEVEL_ENDS: Array[float] = [1.0, 0.5, 0.15]
## Plants this near cast their own shadows, and billboards cast the rest.
const SHADOW_SHARE := 0.25

## For each model, its meshes from the finest.
@export var models: Array = []
## For each model, the radius of its trunk at a scale of 1. It is 0 for none, and -1 for a stone.
@export var trunks := PackedFloat32Array()
@export var tallest := 0.0
@export var far_material: ShaderMaterial
## Models show within x metres, and y times their height besides.
@export var near_range := Vector2(40.0, 5.5)

var _unread: Array[MultiMesh] = []
var _bins := {}
var _drawn := {}
var _centre := Vector3.INF


func _ready() -> void:
	add_to_group("burysu_plants")
	for cell in get_children():
		if cell is MultiMeshInstance3D:
			_unread.append(cell.multimesh)


func _process(_delta: float) -> void:
	var camera := get_viewport().get_camera_3d()
	if Engine.is_editor_hint():
		camera = Engine.get_singleton("EditorInterface").get_editor_viewport_3d().get_camera_3d()
	if camera and to_local(camera.global_position).distance_to(_centre) > near_range.x * 0.08:
		_show_round(to_local(camera.global_position))


## For each trunk and stone near a place in the world, a callable that makes its [CollisionShape3D].
func solids_near(place: Vector3, reach: float) -> Dictionary:
	var solids := {}
	var own := to_local(place)
	for bin in _bins_within(own, reach + tallest * 2.0):
		for first in range(0, bin.size(), FLOATS):
			var model := roundi(bin[first + 19])
			var placed := _transform_at(bin, first)
			var size := placed.basis.y.length()
			var is_stone := trunks[model] < 0.0
			if trunks[model] != 0.0 and placed.origin.distance_to(own) < reach + (size * 2.0 if is_stone else 0.0):
				solids[placed.origin] = _solid.bind(model, global_transform * placed)
	return solids


func _solid(model: int, placed: Transform3D) -> CollisionShape3D:
	var solid := CollisionShape3D.new()
	var size := placed.basis.y.length()
	solid.position = placed.origin
	if trunks[model] < 0.0:
		var hull := ConvexPolygonShape3D.new()
		hull.points = Transform3D(placed.basis) * models[model][-1].get_faces()
		solid.shape = hull
	else:
		var trunk := CylinderShape3D.new()
		trunk.radius = trunks[model] * size
		trunk.height = size
		solid.shape = trunk
	return solid


func _transform_at(bin: PackedFloat32Array, at: int) -> Transform3D:
	var columns := [0, 1, 2, 3].map(func(i: int) -> Vector3: return Vector3(bin[at + i], bin[at + 4 + i], bin[at + 8 + i]))
	return Transform3D(columns[0], columns[1], columns[2], columns[3])


func _bins_within(centre: Vector3, reach: float) -> Array[PackedFloat32Array]:
	var box := AABB(centre, Vector3.ZERO).grow(reach)
	for index in range(_unread.size() - 1, -1, -1):
		if _unread[index].custom_aabb.intersects(box):
			_sort_into_bins(_unread.pop_at(index).buffer)
	var found: Array[PackedFloat32Array] = []
	for z in range(floori(box.position.z / BIN_SIDE), floori(box.end.z / BIN_SIDE) + 1):
		for x in range(floori(box.position.x / BIN_SIDE), floori(box.end.x / BIN_SIDE) + 1):
			if _bins.has(Vector2i(x, z)):
				found.append(_bins[Vector2i(x, z)])
	return found


func _sort_into_bins(copies: PackedFloat32Array) -> void:
	for first in range(0, copies.size(), FLOATS):
		var key := Vector2i(floori(copies[first + 3] / BIN_SIDE), floori(copies[first + 11] / BIN_SIDE))
		var bin: PackedFloat32Array = _bins.get_or_add(key, PackedFloat32Array())
		bin.append_array(copies.slice(first, first + FLOATS))


func _show_round(centre: Vector3) -> void:
	_centre = centre
	var wanted := {}
	for bin in _bins_within(centre, near_range.x + near_range.y * tallest):
		for first in range(0, bin.size(), FLOATS):
			var height := Vector3(bin[first + 1], bin[first + 5], bin[first + 9]).length()
			var away := centre.distance_to(Vector3(bin[first + 3], bin[first + 7], bin[first + 11]))
			var share := away / (near_range.x + near_range.y * height)
			if share < 1.0:
				var step := int(share < LEVEL_ENDS[1]) + int(share < LEVEL_ENDS[2])
				var model := roundi(bin[first + 19])
				var key := Vector3i(model, maxi(models[model].size() - 1 - step, 0), int(share < SHADOW_SHARE))
				var copies: PackedFloat32Array = wanted.get_or_add(key, PackedFloat32Array())
				copies.append_array(bin.slice(first, first + FLOATS))
	for key: Vector3i in _drawn:
		_drawn[key].visible = wanted.has(key)
	for key: Vector3i in wanted:
		if not _drawn.has(key):
			_drawn[key] = _new_instance(key)
		var copies: MultiMesh = _drawn[key].multimesh
		copies.instance_count = floori(wanted[key].size() / float(FLOATS))
		copies.buffer = wanted[key]
	far_material.set_shader_parameter("near_centre", to_global(centre))
	far_material.set_shader_parameter("near_range", near_range)
	far_material.set_shader_parameter("near_shadows", SHADOW_SHARE)


func _new_instance(key: Vector3i) -> MultiMeshInstance3D:
	var instance := MultiMeshInstance3D.new()
	instance.multimesh = MultiMesh.new()
	instance.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	instance.multimesh.use_colors = true
	instance.multimesh.use_custom_data = true
	instance.multimesh.mesh = models[key.x][key.y]
	if key.z == 0 and trunks[key.x] >= 0.0:
		instance.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	add_child(instance, false, Node.INTERNAL_MODE_BACK)
	return instance
