// Stands in for `light.wgsl` in a forward frame without objects, which then binds nothing of theirs.

fn use_objects() {}

fn between_objects(offset: vec3f, normal: vec3f) -> f32 {
    return 1.0;
}

fn under_lamps(point: vec3f, normal: vec3f) -> vec3f {
    return vec3f(0.0);
}
