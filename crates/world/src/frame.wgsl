// What the picture's shader reads. The prelude sets the switches of `Variant`.

// They share one uniform because lavapipe 22.3 writes outside its memory when a branch reads a fourth.
struct Stage {
    frame: Frame,
    rings: Rings,
    shadows: Shadows,
    weather: Weather,
    panorama: Panorama,
    palette: Palette,
    sea: Sea,
}

@group(0) @binding(0) var<uniform> stage: Stage;
@group(0) @binding(1) var<uniform> light: Light;
@group(0) @binding(2) var linear: sampler;
@group(0) @binding(3) var tiling: sampler;
@group(0) @binding(4) var heights: texture_2d_array<f32>;
@group(0) @binding(5) var relief: texture_2d_array<f32>;
@group(0) @binding(6) var cover: texture_2d_array<f32>;
@group(0) @binding(7) var paint: texture_2d_array<f32>;
@group(0) @binding(8) var shadow_map: texture_2d_array<f32>;
@group(0) @binding(9) var sky_view: texture_2d<f32>;
@group(0) @binding(10) var cloud_map: texture_2d<f32>;
@group(0) @binding(11) var cloud_picture: texture_2d<f32>;
@group(0) @binding(12) var plant_shadows: texture_depth_2d;
@group(0) @binding(13) var comparing: sampler_comparison;
@group(0) @binding(14) var tending: texture_2d<f32>;

// Farther than anything is drawn.
const NOTHING = 1e9;

fn shadow_at(ground: vec2f) -> vec4f {
    let no_land = vec4f(2.0, -6e4, -6e4, 1.0);
    return select(no_land, shadow_lookup(shadow_map, linear, stage.rings, stage.shadows, ground), stage.frame.has_land > 0.0);
}

fn under_clouds(point: vec3f) -> f32 {
    return cloud_shade(cloud_map, tiling, stage.weather, stage.frame.drift, point);
}

// The distance along a ray to a level plane.
fn distance_to_level(ray: vec3f, altitude: f32) -> f32 {
    let drop = altitude - stage.frame.eye.y;
    return select(NOTHING, min(drop / ray.y, NOTHING * 0.5), drop * ray.y > 0.0);
}

// The ray through a place in clip space, one metre deep.
fn ahead_of(clip: vec2f) -> vec3f {
    let across = (clip - stage.frame.jitter) * stage.frame.half_view;
    return stage.frame.forward + stage.frame.right * across.x + stage.frame.up * across.y;
}

// Makes a shader take every binding above, so that all can be bound alike.
fn use_stage() {
    _ = stage.frame.near + light.spare_0;
    _ = textureSampleCompareLevel(plant_shadows, comparing, vec2f(), 0.0);
    _ = textureSampleLevel(cloud_map, tiling, vec2f(), 0.0) + textureSampleLevel(sky_view, linear, vec2f(), 0.0)
        + textureSampleLevel(cloud_picture, linear, vec2f(), 0.0) + textureLoad(heights, vec2i(), 0, 0)
        + textureSampleLevel(tending, linear, vec2f(), 0.0)
        + map_lookup(relief, linear, stage.rings, 0, vec2f()) + map_lookup(cover, linear, stage.rings, 0, vec2f())
        + map_lookup(paint, linear, stage.rings, 0, vec2f()) + map_lookup(shadow_map, linear, stage.rings, 0, vec2f());
}
