// Builds a ring's maximum pyramid, a level at a time. Level n holds the highest sample under each 2^n by 2^n cells.

@group(0) @binding(0) var<uniform> storey: Storey;
@group(0) @binding(1) var<storage> samples: array<f32>;
@group(0) @binding(2) var<storage, read_write> pyramid: array<f32>;

@compute @workgroup_size(8, 8)
fn raise_pyramid(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= vec2u(storey.side)) {
        return;
    }
    var highest = -1e30;
    for (var corner = 0u; corner < select(4u, 9u, storey.columns > 0u); corner++) {
        if storey.columns > 0u {
            let place = min(id.xy * 2u + vec2u(corner % 3u, corner / 3u), vec2u(storey.columns, storey.rows) - 1u);
            highest = max(highest, samples[place.y * storey.columns + place.x] * storey.shrink);
        } else {
            let place = id.xy * 2u + vec2u(corner & 1u, corner >> 1u);
            highest = max(highest, pyramid[storey.below + place.y * storey.side * 2u + place.x]);
        }
    }
    pyramid[storey.start + id.y * storey.side + id.x] = highest;
}
