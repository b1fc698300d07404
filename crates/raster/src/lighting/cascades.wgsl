// Places in the objects' shadow maps. `offset` is from the eye.

fn seen_from_sun(cascade: Cascade, offset: vec3f) -> vec3f {
    return vec3f(dot(offset, cascade.across), dot(offset, cascade.upward), dot(offset, cascade.to_sun));
}

// In clip space.
fn cascade_place(cascade: Cascade, offset: vec3f) -> vec3f {
    let seen = seen_from_sun(cascade, offset);
    let depth = seen.z * cascade.depth_scale + cascade.depth_offset;
    return vec3f((seen.xy - cascade.middle) / cascade.half, depth);
}
