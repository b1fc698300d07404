// What the picture's shader reads. The prelude sets the switches of `Variant`.

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<uniform> rings: Rings;
@group(0) @binding(2) var<uniform> shadows: Shadows;
@group(0) @binding(3) var<uniform> weather: Weather;
@group(0) @binding(4) var<uniform> light: Light;
@group(0) @binding(5) var<uniform> panorama: Panorama;
@group(0) @binding(6) var<uniform> palette: Palette;
@group(0) @binding(7) var<uniform> sea: Sea;
@group(0) @binding(8) var linear: sampler;
@group(0) @binding(9) var tiling: sampler;
@group(0) @binding(10) var heights: texture_2d_array<f32>;
@group(0) @binding(11) var relief: texture_2d_array<f32>;
@group(0) @binding(12) var cover: texture_2d_array<f32>;
@group(0) @binding(13) var paint: texture_2d_array<f32>;
@group(0) @binding(14) var shadow_map: texture_2d_array<f32>;
@group(0) @binding(15) var sky_view: texture_2d<f32>;
@group(0) @binding(16) var cloud_map: texture_2d<f32>;
@group(0) @binding(17) var cloud_picture: texture_2d<f32>;

// Farther than anything is drawn.
const NOTHING = 1e9;

fn shadow_at(ground: vec2f) -> vec4f {
    return shadow_lookup(shadow_map, linear, rings, shadows, ground);
}

fn under_clouds(point: vec3f) -> f32 {
    return cloud_shade(cloud_map, tiling, weather, frame.drift, point);
}

// The distance along a ray to a level plane.
fn distance_to_level(ray: vec3f, altitude: f32) -> f32 {
    let drop = altitude - frame.eye.y;
    return select(NOTHING, min(drop / ray.y, NOTHING * 0.5), drop * ray.y > 0.0);
}

// The ray through a place in clip space, one metre deep.
fn ahead_of(clip: vec2f) -> vec3f {
    let across = (clip - frame.jitter) * frame.half_view;
    return frame.forward + frame.right * across.x + frame.up * across.y;
}

// Makes a shader take every binding above, so that all can be bound alike.
fn use_stage() {
    _ = frame.near + rings.plain + shadows.slope + weather.low + light.spare_0 + panorama.base + palette.grain + sea.level;
    _ = textureSampleLevel(cloud_map, tiling, vec2f(), 0.0) + textureSampleLevel(sky_view, linear, vec2f(), 0.0)
        + textureSampleLevel(cloud_picture, linear, vec2f(), 0.0) + textureLoad(heights, vec2i(), 0, 0)
        + map_lookup(relief, linear, rings, 0, vec2f()) + map_lookup(cover, linear, rings, 0, vec2f())
        + map_lookup(paint, linear, rings, 0, vec2f()) + map_lookup(shadow_map, linear, rings, 0, vec2f());
}
