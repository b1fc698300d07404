// Lights plants at their vertices.

struct LitVertex {
    @builtin(position) clip: vec4f,
    @location(0) colour: vec4f,
}

fn lit(posed: PosedVertex) -> LitVertex {
    // In metres. Without it, every vertex would be shaded by the twigs beside it.
    const CLEARANCE = 1.0;
    // What the high tier finds on average, from the land and from nearby things.
    const USUAL_OPENNESS = 0.7;
    let point = world.frame.eye + posed.offset;
    let ray = normalize(posed.offset);
    let sunlit = above_ground_sunlit(shadow_at(point.xz), point.y) * under_clouds(point)
        * between_plants(posed.offset, CLEARANCE, 0.0) * between_objects(posed.offset, posed.normal);
    let albedo = mix(posed.albedo, world.palette.cap, snow_on(posed.part, posed.normal.y, posed.snow));
    let plant = PlantSample(albedo, posed.normal, posed.part, posed.openness, 0.0);
    let own = plant_light(plant, point.y, sunlit, ray, USUAL_OPENNESS);
    // Stone is lit as the ground beside it is, and not by the green light of leaves.
    let face = GroundPoint(Surface(albedo, posed.normal, 0.0, 0.0), posed.normal, sqrt(posed.openness));
    let radiance = select(own, ground_light(face, point.y, sunlit, -ray), posed.part == PART_STONE)
        + albedo * under_lamps(point, posed.normal);
    let haze = haze_along(ray, length(posed.offset), false, 0.5);
    var seen = radiance * haze.through + haze.added;
    if HAS_NEAR_CLOUDS {
        seen = behind_clouds(seen, world.frame.eye, ray, length(posed.offset));
    }
    let clip = clip_of(posed.offset);
    return LitVertex(clip, film_response(world.tone, seen, clip.xy / max(clip.w, 1e-6)));
}

@vertex
fn lit_vertex(vertex: PlantVertex) -> LitVertex {
    return lit(pose(vertex, false));
}

@fragment
fn lit_pixel(vertex: LitVertex) -> @location(0) vec4f {
    return vertex.colour;
}

struct LitCard {
    @builtin(position) clip: vec4f,
    @location(0) colour: vec4f,
    @location(1) card: vec4f,
    // In the land's metres, and in w the part.
    @location(2) position: vec4f,
}

@vertex
fn lit_card_vertex(vertex: PlantVertex) -> LitCard {
    let posed = pose(vertex, true);
    let shown = lit(posed);
    let position = (world.frame.eye + posed.offset) / world.rings.shrink;
    return LitCard(shown.clip, shown.colour, posed.card, vec4f(position, f32(posed.part) + 0.5));
}

// The swatches of the ground's rock, from the side that a face shows most, and lit from above.
fn stone_tone(position: vec3f, facing: vec3f, footprint: f32) -> f32 {
    const RELIEF = 0.1;
    // The larger swatch is turned, so that the two never repeat together.
    const TURN = mat2x2f(0.99, 0.14, -0.14, 0.99);
    let upright = select(position.xy, position.zy, facing.x > facing.z);
    let place = select(upright, position.xz, facing.y > max(facing.x, facing.z));
    let blocks = swatch_at(enlarged(CRAG_SWATCH, 3.7), TURN * place, footprint);
    let joints = swatch_at(enlarged(CRAG_SWATCH, 0.8), place, footprint);
    let grit = swatch_at(SOIL_SWATCH, place, footprint);
    let look = blocks + joints * 0.7 + grit * 0.4;
    return sqrt(max(1.0 + look.z * 0.6, 0.4)) * clamp(1.0 - look.y * RELIEF, 0.75, 1.2);
}

// The colour has been through the film's curve already, so a pattern changes it by less.
@fragment
fn lit_cut_out_pixel(vertex: LitCard) -> @location(0) vec4f {
    let texel = card_texel(vertex.card);
    let footprint = length(fwidth(vertex.position.xyz)) * 0.5;
    let facing = abs(cross(dpdx(vertex.position.xyz), dpdy(vertex.position.xyz)));
    if texel.a < 0.0 {
        discard;
    }
    let part = u32(vertex.position.w);
    let pattern = bark_pattern(part);
    let size = pattern.xyx * 1.5;
    let plates = noise3(vertex.position.xyz / size).w * resolved(min(size.x, size.y), footprint);
    let relief =
        (abs(plates) * 0.9 - 0.2 * f32(plates != 0.0)) * max(pattern.z, 0.4) * f32(part > PART_STONE);
    var tone = 0.6 + texel.r * 0.8 + (texel.b - 0.5) * 0.35 + relief;
    if part == PART_STONE {
        tone *= stone_tone(vertex.position.xyz, facing, footprint);
    }
    return vec4f(vertex.colour.rgb * tone, vertex.colour.a);
}
