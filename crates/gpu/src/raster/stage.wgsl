// What the picture's shader reads. The prelude sets IS_HIGH, HAS_WATER and IS_BLOCK.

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
@group(0) @binding(10) var depth: texture_2d<f32>;
@group(0) @binding(11) var heights: texture_2d_array<f32>;
@group(0) @binding(12) var relief: texture_2d_array<f32>;
@group(0) @binding(13) var cover: texture_2d_array<f32>;
@group(0) @binding(14) var paint: texture_2d_array<f32>;
@group(0) @binding(15) var shadow_map: texture_2d_array<f32>;
@group(0) @binding(16) var sky_view: texture_2d<f32>;
@group(0) @binding(17) var cloud_map: texture_2d<f32>;
@group(0) @binding(18) var cloud_picture: texture_2d<f32>;
@group(0) @binding(19) var<storage, read_write> mean: array<vec2u>;
@group(0) @binding(20) var picture: texture_storage_2d<rgba8unorm, write>;

// Farther than anything is drawn.
const NOTHING = 1e9;

fn shadow_at(ground: vec2f) -> vec3f {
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
