// Renders a panorama of the clouds.

// The part of `FrameUniforms` that the march reads.
struct CloudUniforms {
    weather: Weather,
    panorama: Panorama,
}

@group(0) @binding(0) var<uniform> world: CloudUniforms;
@group(0) @binding(1) var<uniform> light: Light;
@group(0) @binding(2) var tiling: sampler;
@group(0) @binding(3) var cloud_map: texture_2d<f32>;
@group(0) @binding(4) var picture: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(8, 8)
fn render_clouds(@builtin(global_invocation_id) id: vec3u) {
    let ray = panorama_ray(world.panorama, (vec2f(id.xy) + 0.5) / vec2f(textureDimensions(picture)));
    // A different start for each texel turns the bands of the steps into grain.
    textureStore(picture, id.xy, marched_clouds(world.panorama, ray, dither(id.xy) * 0.004));
}
