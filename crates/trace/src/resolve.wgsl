// Turns a tile's sums into a picture: `average`, then `atrous` with ever longer strides, then `tone_map`.
// `source` and `result` hold the radiance, and in w the variance of its luminance.
//
// The denoiser is the spatial part of SVGF (Schied and others 2017, "Spatiotemporal Variance-Guided
// Filtering"). It blurs a pixel with the neighbours whose albedo, normal and depth are like its own, and
// whose luminance differs by no more than the noise explains. So it fades out as the noise falls.

// How sharply a difference in each stops the blur.
const ALBEDO_SHARPNESS = 600.0;
const NORMAL_SHARPNESS = 14.0;
// As a share of the two depths' sum, and in standard deviations.
const DEPTH_TOLERANCE = 0.04;
const LUMINANCE_TOLERANCE = 2.0;
// An edge neighbour weighs e to the minus this, about a half.
const KERNEL_FALLOFF = 0.7;
// Albedo and normal are noisy too, and count half when they have this many samples.
const HALF_TRUST_SAMPLES = 6.0;

fn index_of(place: vec2i) -> u32 {
    let inside = vec2u(clamp(place, vec2i(0), vec2i(params.size) - 1));
    return inside.y * params.size.x + inside.x;
}

// Until a pixel has a sample, the corner of the smallest block round it that has one stands in.
@compute @workgroup_size(8, 8)
fn average(@builtin(global_invocation_id) id: vec3u) {
    var pixel = sums[index_of(vec2i(id.xy))];
    for (var block = 2u; block <= COARSEST_STRIDE && pixel.samples == 0.0; block *= 2u) {
        pixel = sums[index_of(vec2i(id.xy & vec2u(~(block - 1u))))];
    }
    pixel.samples = max(pixel.samples, 1.0);
    let radiance = pixel.radiance / pixel.samples;
    // A few samples may all have missed what makes a pixel noisy.
    let least_deviation = luminance(radiance) * 0.5 / pixel.samples;
    let variance = variance_of(pixel) + least_deviation * least_deviation;
    if all(id.xy < params.size) {
        result[index_of(vec2i(id.xy))] = vec4f(radiance, variance);
    }
}

// 0 for two pixels that show the same surface.
fn edge_between(own: Pixel, other: Pixel) -> f32 {
    let shares = 1.0 / max(vec2f(own.samples, other.samples), vec2f(1.0));
    let albedos = sqrt(own.albedo * shares.x) - sqrt(other.albedo * shares.y);
    let normals = own.normal * shares.x - other.normal * shares.y;
    let depths = vec2f(own.depth, other.depth) * shares;
    let surfaces = dot(albedos, albedos) * ALBEDO_SHARPNESS + dot(normals, normals) * NORMAL_SHARPNESS;
    return surfaces / (1.0 + HALF_TRUST_SAMPLES * shares.x)
        + abs(depths.x - depths.y) / (DEPTH_TOLERANCE * (depths.x + depths.y) + 1e-9);
}

// One level of the edge-avoiding à-trous wavelet transform (Dammertz and others 2010), with 3 by 3 taps.
@compute @workgroup_size(8, 8)
fn atrous(@builtin(global_invocation_id) id: vec3u) {
    let place = vec2i(id.xy);
    let own = sums[index_of(place)];
    let middle = source[index_of(place)];
    var variance = 0.0;
    for (var tap = 0; tap < 9; tap++) {
        variance += source[index_of(place + vec2i(tap % 3, tap / 3) - 1)].w / 9.0;
    }
    let tolerance = LUMINANCE_TOLERANCE * sqrt(variance) + 1e-6;
    var sum = vec4f(0.0);
    var total = 0.0;
    for (var tap = 0; tap < 9; tap++) {
        let offset = vec2i(tap % 3, tap / 3) - 1;
        let index = index_of(place + offset * i32(params.stride));
        let other = source[index];
        let edge = edge_between(own, sums[index]) + abs(luminance(other.rgb - middle.rgb)) / tolerance;
        let weight = exp(-edge - KERNEL_FALLOFF * f32(dot(offset, offset)));
        sum += other * vec4f(vec3f(weight), weight * weight);
        total += weight;
    }
    if all(id.xy < params.size) {
        result[index_of(place)] = sum / vec4f(vec3f(total), total * total);
    }
}

fn level_at(pixel: vec2i) -> vec4f {
    let place = (vec2f(pixel) + vec2f(params.corner) + 0.5) / vec2f(params.picture) * 2.0 - 1.0;
    return film_response(params.tone, source[index_of(pixel)].rgb, place);
}

@compute @workgroup_size(8, 8)
fn tone_map(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < params.size) {
        shown[index_of(vec2i(id.xy))] = pack4x8unorm(finished_pixel(params.tone, id.xy, params.corner));
    }
}
