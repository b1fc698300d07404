// A point of a plant in the G-buffer. The first word is as for any surface. The second holds the normal in
// 20 bits, then the openness (6), the part (4) and the snow (2).

struct PlantSample {
    albedo: vec3f,
    normal: vec3f,
    part: u32,
    openness: f32,
    snow: f32,
}

// The share of the skylight that passes under crowns with this much cover. It was matched to the tracer.
fn sky_under(cover: f32) -> f32 {
    const UNDER_CLOSED_WOOD = 0.17;
    return mix(1.0, UNDER_CLOSED_WOOD, cover);
}

fn packed_plant_sample(plant: PlantSample) -> vec2u {
    let words = packed_surface(sqrt(plant.albedo), f32(LEAF), plant.normal);
    let normal = ((words.y >> 6u) & 1023u) | ((words.y >> 22u) << 10u);
    let marks =
        steps_of(sqrt(plant.openness), 63.0) | (plant.part << 6u) | (steps_of(plant.snow, 3.0) << 10u);
    return vec2u(words.x, normal | (marks << 20u));
}

fn unpacked_plant_sample(words: vec2u) -> PlantSample {
    let root = unpack4x8unorm(words.x).rgb;
    let normal = octahedral_decode(((words.y & 1023u) << 6u) | (((words.y >> 10u) & 1023u) << 22u));
    let open = f32((words.y >> 20u) & 63u) / 63.0;
    return PlantSample(root * root, normal, (words.y >> 26u) & 15u, open * open, f32(words.y >> 30u) / 3.0);
}
