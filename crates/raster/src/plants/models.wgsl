// Draws plants: into their shadow map, and for the kernel that lights the picture.

struct Model {
    // In w, 0 for leaves, 1 for bark and 2 for stone.
    @location(0) position: vec4f,
    // In w, how open to the light it is.
    @location(1) normal: vec4f,
    @location(2) foot: vec4f,
    @location(3) colour: vec4f,
    @location(4) second_shape: vec3f,
    @location(5) third_shape: vec3f,
}

struct Standing {
    // From the eye.
    offset: vec3f,
    normal: vec3f,
    albedo: vec3f,
}

// A plant's luck picks one of three shapes, turns it, and sets its girth, taper, lean and lumps.
fn stand(model: Model) -> Standing {
    let luck = fract(model.colour.w * vec4f(1.0, 17.0, 83.0, 389.0)) * 2.0 - 1.0;
    let shape = fract(model.colour.w * 7.0);
    let own = select(model.position.xyz, select(model.second_shape, model.third_shape, shape > 0.78), shape > 0.5);
    let lumps = abs(fract(own.zxy * 2.3 + own.yzx * 1.7 + luck.yzw) - 0.5) * 4.0 - 1.0;
    let girth = 1.0 + (0.22 * luck.y + (0.25 * luck.z + 0.3 * lumps.x) * own.y) * saturate(own.y * 4.0);
    let bent = vec3f(own.x * girth + own.y * own.y * 0.07 * luck.w, own.y + lumps.y * length(own.xz) * own.y * 0.25, own.z * girth);
    let turn = on_circle(luck.x * 0.5);
    let turning = mat3x3f(turn.x, 0.0, turn.y, 0.0, 1.0, 0.0, -turn.y, 0.0, turn.x);
    let albedo = select(model.colour.rgb, vec3f(0.11, 0.085, 0.065), model.position.w == 1.0);
    return Standing(model.foot.xyz - world.frame.eye + turning * bent * model.foot.w, turning * model.normal.xyz, albedo * model.normal.w);
}

@vertex
fn shadow_vertex(model: Model) -> @builtin(position) vec4f {
    return vec4f(plant_shadow_place(stand(model).offset), 1.0);
}

struct SurfaceVertex {
    @builtin(position) clip: vec4f,
    @location(0) albedo: vec4f,
    @location(1) normal: vec3f,
}

@vertex
fn surface_vertex(model: Model) -> SurfaceVertex {
    let standing = stand(model);
    return SurfaceVertex(clip_of(standing.offset), vec4f(sqrt(standing.albedo), f32(select(LEAF, BARK, model.position.w > 0.5))), standing.normal);
}

@fragment
fn surface_pixel(vertex: SurfaceVertex) -> @location(0) vec2u {
    return packed_surface(vertex.albedo.rgb, vertex.albedo.a, vertex.normal);
}
