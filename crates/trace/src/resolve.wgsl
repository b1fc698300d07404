// Turns sums of samples into a picture. Noise is filtered by the à-trous wavelets of SVGF (Schied and others, 2017).

@group(0) @binding(0) var<uniform> bath: Bath;
@group(0) @binding(1) var<storage> sheet: array<Pixel>;
// The light, and the variance of its luminance.
@group(0) @binding(2) var<storage> before: array<vec4f>;
@group(0) @binding(3) var<storage, read_write> after: array<vec4f>;
@group(0) @binding(4) var<storage, read_write> shown: array<u32>;

fn index_of(place: vec2i) -> u32 {
    let inside = vec2u(clamp(place, vec2i(0), vec2i(bath.size) - 1));
    return inside.y * bath.size.x + inside.x;
}

// Until a pixel has a sample, the corner of the smallest block round it that has one stands in.
@compute @workgroup_size(8, 8)
fn average(@builtin(global_invocation_id) id: vec3u) {
    var pixel = sheet[index_of(vec2i(id.xy))];
    for (var block = 2u; block <= 16u && pixel.samples == 0.0; block *= 2u) {
        pixel = sheet[index_of(vec2i(id.xy & vec2u(~(block - 1u))))];
    }
    pixel.samples = max(pixel.samples, 1.0);
    let light = pixel.light / pixel.samples;
    // A few samples may all have missed what makes a pixel noisy.
    let doubt = luminance(light) * 0.5 / pixel.samples;
    if all(id.xy < bath.size) {
        after[index_of(vec2i(id.xy))] = vec4f(light, variance_of(pixel) + doubt * doubt);
    }
}

@compute @workgroup_size(8, 8)
fn soothe(@builtin(global_invocation_id) id: vec3u) {
    let place = vec2i(id.xy);
    let own = sheet[index_of(place)];
    let middle = before[index_of(place)];
    var variance = 0.0;
    for (var tap = 0; tap < 9; tap++) {
        variance += before[index_of(place + vec2i(tap % 3, tap / 3) - 1)].w / 9.0;
    }
    let leeway = 2.0 * sqrt(variance) + 1e-6;
    var sum = vec4f(0.0);
    var total = 0.0;
    for (var tap = 0; tap < 9; tap++) {
        let offset = vec2i(tap % 3, tap / 3) - 1;
        let index = index_of(place + offset * i32(bath.stride));
        let other = sheet[index];
        let light = before[index];
        let shares = 1.0 / max(vec2f(own.samples, other.samples), vec2f(1.0));
        let albedos = sqrt(own.albedo * shares.x) - sqrt(other.albedo * shares.y);
        let normals = own.normal * shares.x - other.normal * shares.y;
        let depths = vec2f(own.depth, other.depth) * shares;
        // The guides are noisy too, while they have few samples.
        let unlike = (dot(albedos, albedos) * 600.0 + dot(normals, normals) * 14.0) / (1.0 + 6.0 * shares.x)
            + abs(depths.x - depths.y) / (0.04 * (depths.x + depths.y) + 1e-9) + abs(luminance(light.rgb - middle.rgb)) / leeway;
        let weight = exp(-unlike - 0.7 * f32(dot(offset, offset)));
        sum += light * vec4f(vec3f(weight), weight * weight);
        total += weight;
    }
    if all(id.xy < bath.size) {
        after[index_of(place)] = sum / vec4f(vec3f(total), total * total);
    }
}

@compute @workgroup_size(8, 8)
fn print(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < bath.size) {
        shown[index_of(vec2i(id.xy))] = pack4x8unorm(dithered(film(before[index_of(vec2i(id.xy))].rgb), id.xy + bath.corner));
    }
}
