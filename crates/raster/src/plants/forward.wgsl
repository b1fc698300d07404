// Lights plants at their vertices.

struct LitVertex {
    @builtin(position) clip: vec4f,
    @location(0) colour: vec4f,
}

@vertex
fn lit_vertex(model: Model) -> LitVertex {
    let standing = stand(model);
    let point = world.frame.eye + standing.offset;
    let ray = normalize(standing.offset);
    let sunlit = above_ground_sunlit(shadow_at(point.xz), point.y) * under_clouds(point)
        * between_plants(standing.offset, 2.0) * between_objects(standing.offset, standing.normal);
    let radiance = plant_light(standing.albedo, standing.normal, f32(model.position.w < 0.5), point.y, sunlit, ray)
        + standing.albedo * under_lamps(point, standing.normal);
    let haze = haze_along(ray, length(standing.offset), false, 0.5);
    return LitVertex(clip_of(standing.offset), film(radiance * haze.through + haze.added));
}

@fragment
fn lit_pixel(vertex: LitVertex) -> @location(0) vec4f {
    return vertex.colour;
}
