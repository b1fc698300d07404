// Sharpening, bloom and grain. Whatever includes this defines `level_at`: a pixel as a screen would show it.

// Roughly the light that a level stands for, beyond what a screen can show.
fn excess_light(level: vec3f) -> vec3f {
    let squared = level * level;
    return squared * squared * squared / (1.2 - squared);
}

fn bloom_round(tone: ToneUniforms, pixel: vec2i, turn: f32) -> vec3f {
    const TAPS = 24.0;
    // The golden angle. The taps crowd to the middle, as a lens's glow does.
    const NEXT_TAP = mat2x2f(-0.7374, 0.6755, -0.6755, -0.7374);
    var aside = on_circle(turn) * tone.bloom_reach;
    var sum = vec3f(0.0);
    for (var tap = 0.5; tap < TAPS; tap += 1.0) {
        aside = NEXT_TAP * aside;
        sum += excess_light(level_at(pixel + vec2i(round(aside * tap / TAPS))).rgb);
    }
    return sum / TAPS;
}

// `corner` is where the pixels that `level_at` counts from lie in the whole picture.
fn finished_pixel(tone: ToneUniforms, pixel: vec2u, corner: vec2u) -> vec4f {
    const SHARPENING = 1.6;
    const MOST_DETAIL = 0.05;
    const BLOOM_GAIN = 0.22;
    const GRAIN_GAIN = 0.16;
    let own = level_at(vec2i(pixel));
    let in_picture = pixel + corner;
    var around = vec3f(0.0);
    for (var side = 0; side < 4; side++) {
        around += level_at(vec2i(pixel) + vec2i(side & 1, 1 - (side & 1)) * ((side & 2) - 1)).rgb * 0.25;
    }
    // The limit keeps a skyline from growing a halo.
    let detail = clamp(luminance(own.rgb - around), -MOST_DETAIL, MOST_DETAIL);
    var level = saturate(own.rgb + detail * tone.sharpness * SHARPENING);
    if tone.bloom > 0.0 {
        // Only what is brighter than the pixel spills over it, so an even sky stays as it is.
        let glow = bloom_round(tone, vec2i(pixel), dither(in_picture));
        let spilt = max(glow - excess_light(level), vec3f(0.0));
        level = sqrt(1.0 - (1.0 - level * level) * exp(-spilt * tone.bloom * BLOOM_GAIN));
    }
    let random = random4(vec3i(vec2i(in_picture), bitcast<i32>(tone.grain_seed)));
    let grey = luminance(level);
    // It shows most in the middle tones.
    level += (random.x + random.y) * tone.grain * GRAIN_GAIN * sqrt(saturate(grey)) * (1.05 - grey);
    return dithered(vec4f(level, own.a), in_picture);
}
