// Where the clouds are: a tiling map whose x is close to normally distributed, with cirrus in y and
// tallness in z.

@group(0) @binding(0) var map: texture_storage_2d<rgba16float, write>;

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

@compute @workgroup_size(8, 8)
fn fill_cloud_map(@builtin(global_invocation_id) id: vec3u) {
    let place = (vec2f(id.xy) + 0.5) / vec2f(textureDimensions(map));
    var sum = vec3f(0.0);
    var cells = 6.0;
    var sway = 0.0;
    for (var octave = 0; octave < 5; octave++) {
        let heaps = tiling_noise(place, vec2f(cells), octave);
        let streaks = tiling_noise(place + vec2f(0.0, sway), cells * vec2f(0.5, 1.5), octave + 8);
        // Heaps are strongest at the width of one cloud; larger scales only herd them.
        let from_one_cloud = abs(f32(octave) - 2.0);
        let cover = heaps * 0.95 * pow(0.58, from_one_cloud);
        let cirrus = streaks * pow(0.72, f32(octave));
        let tallness = select(0.0, streaks, octave == 1);
        sum += vec3f(cover, cirrus, tallness);
        // Each octave bends the streaks of the next.
        sway += heaps * 0.16 / cells;
        cells *= 2.0;
    }
    textureStore(map, id.xy, vec4f(sum, 1.0));
}
