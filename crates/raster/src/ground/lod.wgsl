// The ground as a frame draws it, for whatever must stand on it.

// The height of the triangles that span this many cells.
fn coarse_height(place: vec2f, stride: f32) -> f32 {
    let lattice = (place * stage.rings.main_grid.xy + stage.rings.main_grid.zw * 0.5) / stride;
    let corner = floor(lattice);
    let within = lattice - corner;
    let is_south_east = within.x + within.y > 1.0;
    let own = point_of((corner + f32(is_south_east)) * stride).y;
    let across = vec2f(point_of((corner + vec2f(1.0, 0.0)) * stride).y, point_of((corner + vec2f(0.0, 1.0)) * stride).y);
    return own + dot(across - own, select(within, 1.0 - within.yx, is_south_east));
}

// The ground as this frame draws it, or just below.
fn drawn_height(place: vec2f) -> f32 {
    let ranges = length(vec3f(place - stage.frame.eye.xz, stage.frame.lift)) / stage.frame.finest_range;
    let stride = exp2(max(ceil(log2(ranges + 1e-6)), 0.0));
    let morph = morph_at(ranges / stride);
    let levels = vec2f(coarse_height(place, stride), coarse_height(place, stride * 2.0));
    // Half way through a morph, the triangles lie between the two levels but not evenly.
    return mix(levels.x, levels.y, morph) - abs(levels.x - levels.y) * 2.0 * morph * (1.0 - morph);
}

// Whether anything within `margin` of a point is in the frame. `offset` is from the eye.
fn is_in_view(offset: vec3f, margin: f32) -> bool {
    let across = abs(vec2f(dot(offset, stage.frame.right), dot(offset, stage.frame.up)));
    return all(across < stage.frame.half_view * (dot(offset, stage.frame.forward) + margin) + margin);
}
