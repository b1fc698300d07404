// Lights plants at their vertices.

struct LitVertex {
    @builtin(position) clip: vec4f,
    @location(0) colour: vec4f,
}

@vertex
fn lit_vertex(vertex: PlantVertex) -> LitVertex {
    // In metres. Without it, every vertex would be shaded by the twigs beside it.
    const CLEARANCE = 2.0;
    let posed = pose(vertex);
    let point = world.frame.eye + posed.offset;
    let ray = normalize(posed.offset);
    let sunlit = above_ground_sunlit(shadow_at(point.xz), point.y) * under_clouds(point)
        * between_plants(posed.offset, CLEARANCE) * between_objects(posed.offset, posed.normal);
    let radiance = plant_light(posed.albedo, posed.normal, f32(posed.is_leaf), point.y, sunlit, ray)
        + posed.albedo * under_lamps(point, posed.normal);
    let haze = haze_along(ray, length(posed.offset), false, 0.5);
    return LitVertex(clip_of(posed.offset), film_response(radiance * haze.through + haze.added));
}

@fragment
fn lit_pixel(vertex: LitVertex) -> @location(0) vec4f {
    return vertex.colour;
}
