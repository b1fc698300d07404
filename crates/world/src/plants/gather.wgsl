// Lists the plants and charts the paint of the whole terrain, a block at a time. The prelude sets LAYER and STRIDE.

struct Sprout {
    anchor: vec3f,
    height: f32,
    colour: vec3f,
    luck: f32,
    species: u32,
}

@group(0) @binding(16) var<storage, read_write> sprouts: array<Sprout>;
@group(0) @binding(17) var<storage, read_write> count: atomic<u32>;
@group(0) @binding(18) var<uniform> strip: Strip;
@group(0) @binding(19) var<storage, read_write> texels: array<vec2u>;

// Each invocation looks at one cell out of a square of STRIDE a side.
@compute @workgroup_size(8, 8)
fn gather_plants(@builtin(global_invocation_id) id: vec3u) {
    use_stage();
    let square = vec2i(sowing.first) + vec2i(id.xy);
    let pick = vec2i((random4(vec3i(square, 91)).xy * 0.5 + 0.5) * f32(STRIDE));
    let plant = plant_in(square * STRIDE + min(pick, vec2i(STRIDE - 1)));
    let place = plant.ground * stage.rings.shrink;
    if plant.grows && all(abs(place) + plant.radius * stage.rings.shrink < stage.rings.reach) {
        let altitude = height_in(heights, stage.rings, 0, place) / stage.rings.shrink;
        let anchor = vec3f(plant.ground.x, altitude, plant.ground.y);
        sprouts[atomicAdd(&count, 1u)] = Sprout(anchor, plant.height, plant.colour, plant.luck, plant.species);
    }
}

@compute @workgroup_size(8, 8)
fn chart_paint(@builtin(global_invocation_id) id: vec3u) {
    use_stage();
    if f32(id.x) > strip.cells.x {
        return;
    }
    var site = site_at((vec2f(f32(id.x), f32(id.y + strip.top)) / strip.cells * 2.0 - 1.0) * stage.rings.reach);
    site.footprint = strip.footprint;
    let albedo = ground_surface(stage.palette, site).albedo;
    let srgb = select(1.055 * pow(max(albedo, vec3f(1e-9)), vec3f(1.0 / 2.4)) - 0.055, albedo * 12.92, albedo < vec3f(0.0031308));
    // Rounding the running totals, and not the shares, makes them sum to exactly 255.
    let shares = max(layer_weights(stage.palette, site, detail_at(site)).weights, vec4f(0.0));
    let totals = vec3u(round(saturate(vec3f(shares.x, shares.x + shares.y, shares.x + shares.y + shares.z)) * 255.0));
    let weights = (vec4u(totals, 255u) - vec4u(0u, totals)) << vec4u(0u, 8u, 16u, 24u);
    texels[id.y * (u32(strip.cells.x) + 1u) + id.x] = vec2u(pack4x8unorm(vec4f(srgb, 1.0)), weights.x | weights.y | weights.z | weights.w);
}
