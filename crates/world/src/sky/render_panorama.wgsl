// Renders a panorama of the clouds.

// The part of `FrameUniforms` that the march reads.
struct CloudUniforms {
    weather: Weather,
    panorama: Panorama,
}

fn land_sunlit(point: vec3f) -> f32 {
    return 1.0;
}

@compute @workgroup_size(8, 8)
fn render_panorama(@builtin(global_invocation_id) id: vec3u) {
    let eye = world.panorama.eye;
    let ray = panorama_ray(world.panorama, (vec2f(id.xy) + 0.5) / vec2f(textureDimensions(picture)));
    let to_lowland = max(eye.y - world.weather.low, 1.0) / max(-ray.y, 1e-9);
    // A little jitter turns the bands of the steps into grain.
    let clouds = marched_sky(eye, ray, to_lowland, 0.44 + 0.12 * dither(id.xy));
    textureStore(picture, id.xy, 0, vec4f(clouds.light, clouds.through));
    textureStore(picture, id.xy, 1, vec4f(clouds.between / 1000.0, 0.0, 0.0));
}
