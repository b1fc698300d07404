// Reads the swatches. It needs `swatches` and `tiling`.

// Each swatch's slice, and the metres that it covers.
const MOTTLE_SWATCH = 0.0;
const SOIL_SWATCH = vec2f(1.0, 1.7);
const TURF_SWATCH = vec2f(2.0, 1.3);
const NEEDLE_SWATCH = vec2f(3.0, 1.5);
const LEAF_SWATCH = vec2f(4.0, 1.8);
const RIPPLE_SWATCH = vec2f(5.0, 2.6);
const DRIFT_SWATCH = vec2f(6.0, 5.0);
const TUSSOCK_SWATCH = vec2f(7.0, 13.0);
const ROOT_SWATCH = vec2f(8.0, 7.0);
const CRAG_SWATCH = vec2f(9.0, 5.0);
const COBBLE_SWATCH = vec2f(10.0, 3.1);

// The slope east and south, and how much more than usual shows of the own colour and of the accent.
fn swatch_at(swatch: vec2f, place: vec2f, footprint: f32) -> vec4f {
    // As `canvas.rs` packs them.
    const STEEPEST = 2.0;
    const MEANS = vec2f(0.25, 0.08);
    // More than there are. An infinite level has no fraction to blend by.
    const LEVELS = 16.0;
    let level = clamp(log2(footprint * f32(textureDimensions(swatches).x) / swatch.y), 0.0, LEVELS);
    // The low tier reads the nearest level alone. A second sampler that blends levels would be one too many
    // for compatibility mode, which counts the pairs of texture and sampler.
    let first = select(level, floor(level), IS_HIGH);
    var texel = textureSampleLevel(swatches, tiling, place / swatch.y, i32(swatch.x), first);
    if IS_HIGH {
        let next = textureSampleLevel(swatches, tiling, place / swatch.y, i32(swatch.x), first + 1.0);
        texel = mix(texel, next, level - first);
    }
    return vec4f((texel.xy * 255.0 - 128.0) * (STEEPEST / 127.0), texel.zw / MEANS - 1.0);
}

// The same picture over so many times the ground.
fn enlarged(swatch: vec2f, times: f32) -> vec2f {
    return vec2f(swatch.x, swatch.y * times);
}
