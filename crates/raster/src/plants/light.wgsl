// The light on plants, and the shadows that they cast.

// The share of the sun that other plants let through. In the far map, those within `clearance` metres of the
// point do not count. `noise` spreads the samples of a resting picture over the penumbra.
fn between_plants(offset: vec3f, clearance: f32, noise: f32) -> f32 {
    // Crowns are not quite opaque.
    const THROUGH_CROWN = 0.02;
    // As shares of the near square's half side.
    const PENUMBRA = 0.0022;
    const NEAR_BIAS = 0.005;
    if !HAS_PLANTS {
        return 1.0;
    }
    let range = world.frame.plant_range;
    let far = plant_shadow_place(offset);
    // Texels widen with distance, and the bias with them.
    var bias = clearance * world.rings.shrink + length(offset) * 0.002;
    var place = (far.xy * vec2f(0.5, -0.5) + 0.5) * vec2f(2.0 / 3.0, 1.0);
    var through = THROUGH_CROWN;
    if IS_HIGH {
        let jitter = on_circle(noise) * sqrt(fract(noise * 7.0));
        let near = near_shadow_place(offset).xy + jitter * PENUMBRA;
        place += jitter * 1.2 / vec2f(textureDimensions(plant_shadows));
        // A card stands for leaves at many depths, and so is shaded as if it were thick.
        bias *= 0.4 + 1.4 * fract(noise * 3.0);
        let reach = range * NEAR_SHADOW_REACH;
        let out = max(max(abs(near.x), abs(near.y)), length(offset) / (1.9 * reach));
        let is_near = out < 0.98 - 0.15 * fract(noise * 13.0);
        place = select(place, (near * vec2f(0.5, -0.5) + vec2f(2.5, 0.5)) / vec2f(3.0, 2.0), is_near);
        bias = select(bias, NEAR_BIAS * reach, is_near);
        through = select(through, 0.0, is_near);
    }
    let depth = far.z + bias * PLANT_SHADOW_DEPTH / range;
    let open = textureSampleCompareLevel(plant_shadows, comparing, place, depth);
    return select(1.0, through + (1.0 - through) * open, dot(offset, offset) < range * range);
}

// A leaf's normal is partly its crown's, so it is lit a little way round the back. It also glows against the
// sun, and shines a little. `open` is the share of the sky that nearby things leave it.
fn plant_light(plant: PlantSample, altitude: f32, sunlit: f32, ray: vec3f, open: f32) -> vec3f {
    const GROUND_ALBEDO = vec3f(0.09, 0.1, 0.045);
    const SHEEN_ROUGHNESS = 0.35;
    let to_sun = world.weather.to_sun;
    let translucence = translucence_of(plant.part);
    let is_leaf = plant.part <= PART_NEEDLE;
    let wrap = select(0.0, 0.55, is_leaf);
    let front = saturate((dot(plant.normal, to_sun) + wrap) / (1.0 + wrap)) * select(1.0, 0.72, is_leaf);
    let backlit = dot(ray, to_sun) * 0.5 + 0.5;
    // Shadow maps miss the shade within a tuft or a twig.
    // The low tier's few casters also leave too many gaps over the floor of a wood.
    const DEEPEST = select(0.1, 0.3, IS_HIGH);
    let exposed = mix(DEEPEST, 1.0, saturate(plant.openness * select(1.3, 1.6, IS_HIGH)));
    let unshaded = sunlit * select(1.0, exposed, is_leaf || !IS_HIGH);
    let sunlight = sunlight_on(world.weather, light, altitude);
    let from_sun = sunlight * (front + translucence * backlit * backlit * 0.6) * (unshaded / PI);
    // The baked openness counts the low sky, which neighbours mostly hide.
    let sky = plant.openness * (0.45 + 0.55 * plant.openness);
    let from_sky = light.ambient * (0.5 + 0.35 * plant.normal.y + translucence * 0.15) * sky;
    let below = level_light(GROUND_ALBEDO, 0.3 + 0.7 * sunlit) * (0.5 - 0.4 * plant.normal.y) * sky * sky;
    var radiance =
        plant.albedo * (from_sun + (from_sky + below + leaf_glow(sunlight, plant.openness)) * open);
    if IS_HIGH {
        // Against the sun a whole card would flare, where only a few of its leaves do.
        let lobe = min(specular_ggx(plant.normal, SHEEN_ROUGHNESS, -ray, to_sun), 0.015);
        let shine = sunlight * unshaded * lobe;
        radiance += shine * sheen_of(plant.part);
    }
    return radiance;
}

// The light that sunlit leaves scatter on to whatever sees this share of the sky past them.
fn leaf_glow(sunlight: vec3f, openness: f32) -> vec3f {
    const SCATTERED = vec3f(0.018, 0.024, 0.009);
    let lit =
        sunlight * ((0.1 + 0.9 * saturate(world.weather.to_sun.y)) * (1.0 - world.weather.overcast) / PI);
    return (lit + light.ambient) * SCATTERED * (1.0 - openness) * (0.2 + 2.0 * openness);
}

// `ground_light`, with the skylight that crowns and nearby things leave.
fn sheltered_ground_light(
    ground: GroundPoint, altitude: f32, sunlit: f32, to_eye: vec3f, open: f32,
) -> vec3f {
    let sky = sky_under(select(0.0, ground.surface.canopy, HAS_PLANTS));
    let sunlight = sunlight_on(world.weather, light, altitude);
    // The low tier's few casters leave too many gaps.
    let flecked = sunlit * select(0.25 + 0.75 * sky, 1.0, IS_HIGH);
    return ground_light_under(ground, altitude, flecked, to_eye, sky * open)
        + ground.surface.albedo * leaf_glow(sunlight, sky) * open;
}
