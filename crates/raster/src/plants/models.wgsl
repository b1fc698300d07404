// Draws plants: into their shadow map, and for the kernel that lights the picture.

struct PlantVertex {
    // In w, which part it is.
    @location(0) position: vec4f,
    // In w, how open to the light it is.
    @location(1) normal: vec4f,
    @location(2) second_shape: vec3f,
    @location(3) third_shape: vec3f,
    @location(4) bark: vec3f,
    // These two are the instance's. In w, its height and its random number.
    @location(5) foot: vec4f,
    @location(6) colour: vec4f,
}

struct PosedVertex {
    // From the eye.
    offset: vec3f,
    normal: vec3f,
    albedo: vec3f,
    is_leaf: bool,
}

// Gives a point of a mesh its plant's own girth, taper, lumps and lean. The foot stays as it was seated.
// `random` is from -1 to 1.
fn bent(point: vec3f, random: vec3f) -> vec3f {
    // Triangle waves through the crown, from -1 to 1.
    let lumps = abs(fract(point.zxy * 2.3 + point.yzx * 1.7 + random) - 0.5) * 4.0 - 1.0;
    let widening = 0.22 * random.x + (0.25 * random.y + 0.3 * lumps.x) * point.y;
    let girth = 1.0 + widening * saturate(point.y * 4.0);
    let lean = point.y * point.y * 0.07 * random.z;
    let rise = lumps.y * length(point.xz) * point.y * 0.25;
    return vec3f(point.x * girth + lean, point.y + rise, point.z * girth);
}

fn pose(vertex: PlantVertex) -> PosedVertex {
    // The later digits of one random number serve as three more.
    let random = fract(vertex.colour.w * vec4f(1.0, 17.0, 83.0, 389.0)) * 2.0 - 1.0;
    let shape = shape_of(vertex.colour.w);
    let other_shape = select(vertex.second_shape, vertex.third_shape, shape == 2u);
    let own = select(vertex.position.xyz, other_shape, shape > 0u);
    let turn = on_circle(random.x * 0.5);
    let rotation = mat3x3f(turn.x, 0.0, turn.y, 0.0, 1.0, 0.0, -turn.y, 0.0, turn.x);
    let part = vertex.position.w;
    return PosedVertex(
        vertex.foot.xyz - world.frame.eye + rotation * bent(own, random.yzw) * vertex.foot.w,
        rotation * vertex.normal.xyz,
        select(vertex.colour.rgb, vertex.bark, part == f32(PART_BARK)) * vertex.normal.w,
        part == f32(PART_LEAF),
    );
}

@vertex
fn shadow_vertex(vertex: PlantVertex) -> @builtin(position) vec4f {
    return vec4f(plant_shadow_place(pose(vertex).offset), 1.0);
}

struct SurfaceVertex {
    @builtin(position) clip: vec4f,
    @location(0) albedo: vec4f,
    @location(1) normal: vec3f,
}

@vertex
fn surface_vertex(vertex: PlantVertex) -> SurfaceVertex {
    let posed = pose(vertex);
    let material = f32(select(BARK, LEAF, posed.is_leaf));
    return SurfaceVertex(clip_of(posed.offset), vec4f(sqrt(posed.albedo), material), posed.normal);
}

@fragment
fn surface_pixel(vertex: SurfaceVertex) -> @location(0) vec2u {
    return packed_surface(vertex.albedo.rgb, vertex.albedo.a, vertex.normal);
}
