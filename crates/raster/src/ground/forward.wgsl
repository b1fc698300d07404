// Draws a frame in one pass, as a tiling GPU likes it: the ground, then the water or the plain, then the sky.

@group(0) @binding(17) var drawn: texture_2d<f32>;

const SCREEN_BANDS = 8.0;

// Haze, cloud shadows and the clear sky change slowly, so the vertices carry them.
struct Vertex {
    @builtin(position) clip: vec4f,
    // From the eye, and in w the share of the sun that the clouds let through.
    @location(0) offset: vec4f,
    @location(1) through: vec3f,
    @location(2) added: vec3f,
}

struct ScreenVertex {
    @builtin(position) clip: vec4f,
    @location(0) ahead: vec4f,
    @location(1) through: vec3f,
    @location(2) added: vec3f,
    @location(3) clear: vec3f,
}

fn shown(radiance: vec3f, haze: Haze, pixel: vec2f) -> vec4f {
    return dithered(film(radiance * haze.through + haze.added), vec2u(pixel));
}

@vertex
fn ground_vertex(@builtin(vertex_index) vertex: u32, @location(0) placing: vec3f) -> Vertex {
    let offset = vertex_offset(vertex, placing);
    let haze = haze_along(normalize(offset), length(offset), false, 0.5);
    return Vertex(clip_of(offset), vec4f(offset, under_clouds(stage.frame.eye + offset)), haze.through, haze.added);
}

@fragment
fn ground_pixel(vertex: Vertex) -> @location(0) vec4f {
    use_stage();
    use_objects();
    let point = stage.frame.eye + vertex.offset.xyz;
    let ground = ground_at(point, stage.frame.forward, length(vertex.offset.xyz));
    let sunlit = ground_sunlit(shadow_at(point.xz)) * vertex.offset.w * between_plants(vertex.offset.xyz, 0.3);
    let radiance = ground_light(ground, point.y, sunlit * between_objects(vertex.offset.xyz, ground.normal), -stage.frame.forward)
        + ground.surface.albedo * under_lamps(point, ground.normal);
    return shown(radiance, Haze(vertex.through, vertex.added), vertex.clip.xy);
}

// The screen is covered by a column of patches, since haze changes fastest from the horizon down.
fn screen_place(vertex: u32, band: u32) -> vec2f {
    let place = vec2f(vec2u(vertex % PATCH_VERTICES, vertex / PATCH_VERTICES)) / f32(PATCH_VERTICES - 1u);
    return vec2f(place.x * 2.0 - 1.0, 1.0 - (place.y + f32(band)) * 2.0 / SCREEN_BANDS);
}

@vertex
fn sky_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) band: u32) -> ScreenVertex {
    let clip = screen_place(vertex, band);
    let ray = normalize(ahead_of(clip));
    let haze = haze_along(ray, 1e6, true, 0.5);
    return ScreenVertex(vec4f(clip, 0.0, 1.0), vec4f(ahead_of(clip), 1.0), haze.through, haze.added, clear_sky(ray));
}

@fragment
fn sky_pixel(vertex: ScreenVertex) -> @location(0) vec4f {
    use_stage();
    use_objects();
    let sky = sky_along(stage.frame.eye, normalize(vertex.ahead.xyz), vertex.clear, true, 0.0);
    return shown(sky, Haze(vertex.through, vertex.added), vertex.clip.xy);
}

fn plane_level() -> f32 {
    return select(stage.rings.plain, stage.sea.level, HAS_WATER);
}

fn plane_span(ray: vec3f) -> f32 {
    return min(distance_to_level(ray, plane_level()), 1e6);
}

// A plane's depth is linear across the screen, and clipping draws its horizon.
@vertex
fn plane_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) band: u32) -> ScreenVertex {
    let clip = screen_place(vertex, band);
    let ahead = ahead_of(clip);
    let depth = stage.frame.near * -ahead.y / max(stage.frame.eye.y - plane_level(), stage.frame.near);
    let ray = normalize(ahead);
    let span = plane_span(ray);
    let haze = haze_along(ray, span, false, 0.5);
    let mirrored = clear_sky(normalize(vec3f(ray.x, abs(ray.y) + stage.sea.waves * 0.3, ray.z)));
    return ScreenVertex(vec4f(clip, depth, 1.0), vec4f(ahead, under_clouds(stage.frame.eye + ray * min(span, 3e4))), haze.through, haze.added, mirrored);
}

@fragment
fn plane_pixel(vertex: ScreenVertex) -> @location(0) vec4f {
    use_stage();
    use_objects();
    let ray = normalize(vertex.ahead.xyz);
    let span = plane_span(ray);
    let point = stage.frame.eye + ray * span;
    let shadow = shadow_at(point.xz);
    let sunlit = air_sunlit(shadow, stage.shadows, point.y, 8.0) * vertex.ahead.w * between_objects(ray * span, vec3f(0.0, 1.0, 0.0));
    var radiance = level_light(painted_colour(point), sunlit);
    if HAS_WATER {
        let lake = lake_at(stage.sea, ray, span, shadow.z + stage.shadows.datum);
        let mirrored = sky_along(point, lake.mirrored_ray, vertex.clear, false, lake.waves.roughness);
        radiance = lake_light(lake, ray, shadow.w, radiance, mirrored, sunlit);
    }
    return shown(radiance, Haze(vertex.through, vertex.added), vertex.clip.xy);
}

@compute @workgroup_size(8, 8)
fn average(@builtin(global_invocation_id) id: vec3u) {
    add_sample(id.xy, textureLoad(drawn, id.xy, 0));
}
