// The layout of the plants' shadow map. The left two thirds serve near and far, as their texels crowd round
// the eye. The high tier has a near square beside them, fine enough for the flecks of sun under a tree.

// The share of the map's depth that the plants' range takes, each way from the eye.
const PLANT_SHADOW_DEPTH = 0.45;
// Half the near square's side, as a share of that range.
const NEAR_SHADOW_REACH = 0.009;

// To the right as the sun sees it, up, and towards the sun.
fn from_sun(offset: vec3f) -> vec3f {
    let to_sun = normalize(vec3f(world.shadows.bearing.x, world.shadows.slope, world.shadows.bearing.y));
    let right = vec3f(world.shadows.bearing.y, 0.0, -world.shadows.bearing.x);
    return vec3f(dot(offset, right), dot(offset, cross(to_sun, right)), dot(offset, to_sun));
}

// `offset` is from the eye.
fn plant_shadow_place(offset: vec3f) -> vec3f {
    // The share of the range within which texels are about evenly spaced.
    const EVEN_WITHIN = 0.02;
    let seen = from_sun(offset) / world.frame.plant_range;
    return vec3f(seen.xy * inverseSqrt(abs(seen.xy) + EVEN_WITHIN), 0.5 + PLANT_SHADOW_DEPTH * seen.z);
}

fn near_shadow_place(offset: vec3f) -> vec3f {
    // The square moves by whole texels, or its shadows would crawl. This many make a step.
    const STEPS = 64.0;
    let reach = world.frame.plant_range * NEAR_SHADOW_REACH;
    let eye = from_sun(world.frame.eye).xy / reach;
    let middle = round((eye + from_sun(world.frame.forward).xy * 0.7) * STEPS) / STEPS - eye;
    let seen = from_sun(offset);
    return vec3f(seen.xy / reach - middle, 0.5 + PLANT_SHADOW_DEPTH * seen.z / world.frame.plant_range);
}

// Whether a ball may cast a shadow into the near square.
fn is_in_near_shadows(offset: vec3f, radius: f32) -> bool {
    let reach = world.frame.plant_range * NEAR_SHADOW_REACH;
    let is_across = all(abs(near_shadow_place(offset).xy) < vec2f(1.0 + radius * 0.7 / reach));
    return is_across && from_sun(offset).z > -1.7 * reach - radius && length(offset) < 4.0
        * max(reach, radius);
}
