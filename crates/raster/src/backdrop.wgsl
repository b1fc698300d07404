// Draws what lies behind all else in a forward frame: the sea or the plain, and the sky.

const SCREEN_BANDS = 8.0;
// In metres. The sky is lit as if it stood here.
const SKY_SPAN = 1e6;
// Farther cloud shadows would fall between the vertices.
const CLOUD_SHADOW_RANGE = 3e4;

// Haze, cloud shadows and the clear sky change slowly, so the vertices carry them.
struct ScreenVertex {
    @builtin(position) clip: vec4f,
    // The ray, and in w the share of the sun that the clouds let through.
    @location(0) ahead: vec4f,
    @location(1) through: vec3f,
    @location(2) added: vec3f,
    @location(3) clear: vec3f,
}

// The screen is covered by a column of patches, since haze changes fastest from the horizon down.
fn screen_place(vertex: u32, band: u32) -> vec2f {
    let place = vec2f(vec2u(vertex % PATCH_VERTICES, vertex / PATCH_VERTICES)) / f32(PATCH_VERTICES - 1u);
    return vec2f(place.x * 2.0 - 1.0, 1.0 - (place.y + f32(band)) * 2.0 / SCREEN_BANDS);
}

@vertex
fn sky_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) band: u32) -> ScreenVertex {
    let clip = screen_place(vertex, band);
    let ahead = ahead_of(clip, SKY_SPAN);
    let ray = normalize(ahead);
    let haze = haze_along(ray, SKY_SPAN, true, 0.5);
    return ScreenVertex(vec4f(clip, 0.0, 1.0), vec4f(ahead, 1.0), haze.through, haze.added, clear_sky(ray));
}

@fragment
fn sky_pixel(vertex: ScreenVertex) -> @location(0) vec4f {
    let sky = sky_along(world.frame.eye, normalize(vertex.ahead.xyz), vertex.clear, true, 0.0);
    return shown(sky, Haze(vertex.through, vertex.added), vertex.clip);
}

fn plane_level() -> f32 {
    return select(world.rings.plain, world.sea.level, HAS_WATER);
}

fn plane_span(ray: vec3f) -> f32 {
    return min(distance_to_level(ray, plane_level()), SKY_SPAN);
}

// A plane's depth is linear across the screen, and clipping draws its horizon.
@vertex
fn plane_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) band: u32) -> ScreenVertex {
    let clip = screen_place(vertex, band);
    let ahead = ahead_of(clip, world.frame.eye.y - plane_level());
    let depth = world.frame.near * -ahead.y / max(world.frame.eye.y - plane_level(), world.frame.near);
    let ray = normalize(ahead);
    let span = plane_span(ray);
    let haze = haze_along(ray, span, false, 0.5);
    let mirrored = clear_sky(normalize(vec3f(ray.x, abs(ray.y) + world.sea.waves * 0.3, ray.z)));
    let unclouded = under_clouds(world.frame.eye + ray * min(span, CLOUD_SHADOW_RANGE));
    return ScreenVertex(vec4f(clip, depth, 1.0), vec4f(ahead, unclouded), haze.through, haze.added, mirrored);
}

@fragment
fn plane_pixel(vertex: ScreenVertex) -> @location(0) vec4f {
    let ray = normalize(vertex.ahead.xyz);
    let span = plane_span(ray);
    let point = world.frame.eye + ray * span;
    let shadow = shadow_at(point.xz);
    let sunlit = air_sunlit(shadow, world.shadows, point.y, 8.0) * vertex.ahead.w
        * between_objects(ray * span, vec3f(0.0, 1.0, 0.0));
    var radiance = level_light(baked_albedo(point), sunlit);
    if HAS_WATER {
        let depth = world.sea.level - shadow.z - world.shadows.datum;
        let water = water_at(world.sea, Stream(), ray, span, depth, shadow.w, false);
        let sky = sky_along(point, water.mirrored_ray, vertex.clear, false, water.waves.roughness);
        radiance = water_light(water, ray, radiance, coarse_reflection(water, sky, 0.5), sunlit);
    }
    return shown(radiance, Haze(vertex.through, vertex.added), vertex.clip);
}
