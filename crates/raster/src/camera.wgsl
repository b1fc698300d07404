// The camera's projection. Places are given from the eye, so that floats keep their digits far out.

fn clip_of(offset: vec3f) -> vec4f {
    let frame = world.frame;
    let depth = dot(offset, frame.forward);
    let across = vec2f(dot(offset, frame.right), dot(offset, frame.up)) / frame.half_view;
    return vec4f(across * magnification(depth) + frame.jitter * depth, frame.near, depth);
}

// Whether anything within `margin` of a point is in the frame.
fn is_in_view(offset: vec3f, margin: f32) -> bool {
    let across = abs(vec2f(dot(offset, world.frame.right), dot(offset, world.frame.up)));
    return all(across < world.frame.half_view * (dot(offset, world.frame.forward) + margin) + margin);
}
