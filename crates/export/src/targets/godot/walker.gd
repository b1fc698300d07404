extends CharacterBody3D
## A first-person walker. Delete its node to do without it.

const WALK_SPEED := 4.0
const RUN_SPEED := 14.0
const JUMP_SPEED := 5.0
## Radians for each pixel that the mouse moves.
const TURN_RATE := 0.003
## In metres. Trunks and stones this near get a shape to bump into.
const SOLID_REACH := 10.0
const MOVES := {
	KEY_W: Vector2.UP,
	KEY_UP: Vector2.UP,
	KEY_S: Vector2.DOWN,
	KEY_DOWN: Vector2.DOWN,
	KEY_A: Vector2.LEFT,
	KEY_LEFT: Vector2.LEFT,
	KEY_D: Vector2.RIGHT,
	KEY_RIGHT: Vector2.RIGHT,
}

## The terrain from above, which it cannot leave.
@export var limits := Rect2()

var _hint := Label.new()
var _obstacles := StaticBody3D.new()
var _solids := {}
var _solids_centre := Vector3.INF
var _earlier_camera: Camera3D

@onready var _eyes: Camera3D = $Eyes


func _ready() -> void:
	_obstacles.top_level = true
	add_child(_obstacles)
	_hint.text = "Click or press W to walk"
	_hint.position = Vector2(12, 8)
	add_child(_hint)


func _unhandled_input(event: InputEvent) -> void:
	var key: int = event.physical_keycode if event is InputEventKey and event.pressed else KEY_NONE
	if not _eyes.current and (MOVES.has(key) or (event is InputEventMouseButton and event.pressed)):
		_set_walking(true)
	elif _eyes.current and key == KEY_ESCAPE:
		_set_walking(false)
	elif _eyes.current and event is InputEventMouseMotion:
		rotate_y(-event.relative.x * TURN_RATE)
		_eyes.rotation.x = clampf(_eyes.rotation.x - event.relative.y * TURN_RATE, -1.5, 1.5)


func _physics_process(delta: float) -> void:
	var way := Vector2.ZERO
	if _eyes.current:
		for key: Key in MOVES:
			way += MOVES[key] * float(Input.is_physical_key_pressed(key))
		if is_on_floor() and Input.is_physical_key_pressed(KEY_SPACE):
			velocity.y = JUMP_SPEED
		_place_solids()
	var speed := RUN_SPEED if Input.is_physical_key_pressed(KEY_SHIFT) else WALK_SPEED
	velocity = global_basis * Vector3(way.x, 0.0, way.y).normalized() * speed + Vector3.UP * velocity.y
	if not is_on_floor():
		velocity += get_gravity() * delta
	move_and_slide()
	var inside := limits.grow(-0.5)
	if inside.has_area():
		position.x = clampf(position.x, inside.position.x, inside.end.x)
		position.z = clampf(position.z, inside.position.y, inside.end.y)


func _set_walking(is_walking: bool) -> void:
	if is_walking:
		_earlier_camera = get_viewport().get_camera_3d()
		_eyes.make_current()
	elif is_instance_valid(_earlier_camera):
		_earlier_camera.make_current()
	_hint.visible = not is_walking
	Input.mouse_mode = Input.MOUSE_MODE_CAPTURED if is_walking else Input.MOUSE_MODE_VISIBLE


func _place_solids() -> void:
	if global_position.distance_to(_solids_centre) < SOLID_REACH * 0.4:
		return
	_solids_centre = global_position
	var wanted := {}
	for layer in get_tree().get_nodes_in_group("burysu_plants"):
		wanted.merge(layer.solids_near(global_position, SOLID_REACH))
	for key: Vector3 in _solids.keys():
		if not wanted.has(key):
			_solids[key].queue_free()
			_solids.erase(key)
	for key: Vector3 in wanted:
		if not _solids.has(key):
			_solids[key] = wanted[key].call()
			_obstacles.add_child(_solids[key])
