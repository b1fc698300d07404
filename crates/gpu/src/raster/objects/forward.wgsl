// Lights objects as they are drawn, and the plants among them, whose vertices cannot read the lamps.

fn use_objects() {
    _ = textureSampleCompareLevel(object_shadows, comparing, vec2f(), 0.0) + cascades[0].reach + bulbs[0].radius;
}

fn under_lamps(point: vec3f, normal: vec3f) -> vec3f {
    return lamplight(point, normal, 1.0, normal).diffuse;
}

@fragment
fn lit_object_pixel(fragment: Fragment) -> @location(0) vec4f {
    use_stage();
    let thing = unpacked_thing(surface_of(fragment));
    let point = stage.frame.eye + fragment.offset;
    let ray = normalize(fragment.offset);
    let sunlit = air_sunlit(shadow_at(point.xz), stage.shadows, point.y + 2.0, 4.0) * under_clouds(point)
        * between_objects(fragment.offset, thing.normal) * between_plants(fragment.offset, 0.3);
    let radiance = object_radiance(thing, point, ray, sunlit, dither(vec2u(fragment.clip.xy)));
    return shown(radiance, haze_along(ray, length(fragment.offset), false, 0.5), fragment.clip.xy);
}

struct PlantVertex {
    @builtin(position) clip: vec4f,
    @location(0) offset: vec3f,
    @location(1) normal: vec3f,
    // Each has been through the haze.
    @location(2) albedo: vec3f,
    @location(3) shaded: vec3f,
    @location(4) sunlit: vec3f,
}

@vertex
fn plant_vertex(model: Model) -> PlantVertex {
    let standing = stand(model);
    let haze = haze_along(normalize(standing.offset), length(standing.offset), false, 0.5);
    let shaded = standing_light(standing, model, 0.0) * haze.through + haze.added;
    let sunlit = standing_light(standing, model, 1.0) * haze.through + haze.added;
    return PlantVertex(clip_of(standing.offset), standing.offset, standing.normal, standing.albedo * haze.through, shaded, sunlit);
}

@fragment
fn plant_pixel(vertex: PlantVertex) -> @location(0) vec4f {
    use_stage();
    let lamps = vertex.albedo * under_lamps(stage.frame.eye + vertex.offset, vertex.normal);
    return film(mix(vertex.shaded, vertex.sunlit, between_objects(vertex.offset, vertex.normal)) + lamps);
}
