// The two tiling textures that all clouds are made from.

@group(0) @binding(0) var map: texture_storage_2d<rgba16float, write>;
@group(0) @binding(1) var noise: texture_storage_2d_array<rgba16float, write>;

// Gradient noise that repeats once across the map.
fn tiling_noise(place: vec2f, cells: vec2f, salt: i32) -> f32 {
    let cell = floor(place * cells);
    let within = place * cells - cell;
    var corners = vec4f(0.0);
    for (var corner = 0; corner < 4; corner++) {
        let offset = vec2f(vec2i(corner & 1, corner >> 1u));
        let wrapped = cell + offset - cells * floor((cell + offset + 0.5) / cells);
        let random = random4(vec3i(vec2i(wrapped), salt));
        corners = vec4f(corners.yzw, dot(random.xy, within - offset) * 3.0 + random.z * 1.2);
    }
    return blend_corners(corners, within).z;
}

// Where the clouds are: x is close to normally distributed, y is cirrus, z tallness and w broad patches.
@compute @workgroup_size(8, 8)
fn fill_map(@builtin(global_invocation_id) id: vec3u) {
    let place = (vec2f(id.xy) + 0.5) / vec2f(textureDimensions(map));
    var sum = vec4f(0.0);
    var cells = 6.0;
    var sway = 0.0;
    for (var octave = 0; octave < 5; octave++) {
        let heaps = tiling_noise(place, vec2f(cells), octave);
        let streaks = tiling_noise(place + vec2f(0.0, sway), cells * vec2f(0.5, 1.5), octave + 8);
        // Heaps are strongest at the width of one cloud. Larger scales herd them, with clear sky between.
        let from_one_cloud = abs(f32(octave) - 2.0);
        let cover = heaps * 0.8 * pow(select(0.66, 0.8, octave < 2), from_one_cloud);
        let cirrus = streaks * pow(0.72, f32(octave));
        let tallness = select(0.0, streaks, octave == 1);
        sum += vec4f(cover, cirrus, tallness, tiling_noise(place, vec2f(cells), octave + 16) * 6.0 / cells);
        // Each octave bends the streaks of the next.
        sway += heaps * 0.16 / cells;
        cells *= 2.0;
    }
    textureStore(map, id.xy, sum);
}

// Round swellings with creases between them, from Worley's (1996) noise, and then a smooth noise. Both repeat
// once across the cube, and their means are about 0.
fn swellings(place: vec3f, cells: i32) -> vec2f {
    let cell = floor(place * f32(cells));
    let within = place * f32(cells) - cell;
    var nearest = 1.0;
    var smoothed = 0.0;
    for (var index = 0; index < 27; index++) {
        let offset = vec3i(index % 3, index / 3 % 3, index / 9) - 1;
        let random = random4((vec3i(cell) + offset + cells) % cells + cells * 16);
        let toward = vec3f(offset) + 0.5 + random.xyz * 0.42 - within;
        nearest = min(nearest, dot(toward, toward));
        let bell = saturate(1.0 - dot(toward, toward));
        smoothed += random.w * bell * bell * bell;
    }
    return vec2f((0.28 - nearest) * 3.0, smoothed * 1.7);
}

// Each layer holds its own slice of the cube and the next, so that one lookup gives both.
@compute @workgroup_size(8, 8)
fn fill_noise(@builtin(global_invocation_id) id: vec3u) {
    let side = textureDimensions(noise).x;
    var below = vec2f(0.0);
    for (var slice = 0u; slice <= side; slice++) {
        let place = (vec3f(vec3u(id.xy, slice % side)) + 0.5) / f32(side);
        let own = swellings(place, 4) + swellings(place, 9) * 0.48;
        if slice > 0u {
            textureStore(noise, id.xy, slice - 1u, vec4f(below, own));
        }
        below = own;
    }
}
