// Casts the land's shadows. Each invocation walks one row away from the sun, carrying the top of the shadow.

@group(0) @binding(0) var<uniform> rings: Rings;
@group(0) @binding(1) var<uniform> shadows: Shadows;
@group(0) @binding(2) var<uniform> sweep: Sweep;
@group(0) @binding(3) var heights: texture_2d_array<f32>;
@group(0) @binding(4) var map: texture_storage_2d_array<rgba16float, write>;
@group(0) @binding(5) var relief: texture_2d_array<f32>;
@group(0) @binding(6) var linear: sampler;

// Steps taken before the row begins, to find the shadows that fall into it.
const RUN_UP = 96;
// Twice the sun's width, for the haze round it.
const PENUMBRA = 0.018;

@compute @workgroup_size(8, 8)
fn cast_shadows(@builtin(global_invocation_id) id: vec3u) {
    let row = i32(id.x * 8u + id.y);
    if row >= sweep.texels {
        return;
    }
    let stride = 2.0 * sweep.reach / f32(sweep.texels - 1);
    let across = vec2f(-shadows.bearing.y, shadows.bearing.x) * (f32(row) * stride - sweep.reach);
    var top = -1e9;
    var caster = 0.0;
    var previous = 1e9;
    for (var column = sweep.texels + RUN_UP; column >= 0; column--) {
        let early = f32(max(column - sweep.texels, 0));
        let along = (f32(column) + early * early * f32(sweep.texels) / f32(RUN_UP * RUN_UP)) * stride - sweep.reach;
        let ground = shadows.bearing * along + across;
        let height = ground_height(heights, rings, ground);
        top -= (previous - along) * shadows.slope;
        previous = along;
        let penumbra = (caster - along) * PENUMBRA + stride * 0.12;
        if column < sweep.texels {
            let clearance = clamp((height - top) / penumbra, -3.0, 2.0);
            let stored = clamp(vec2f(top, height) - shadows.datum, vec2f(-6e4), vec2f(6e4));
            let level = unpacked_normal(map_lookup(relief, linear, rings, ring_at(rings, ground), ground).xy);
            textureStore(map, vec2i(sweep.left + column, row), sweep.layer, vec4f(clearance, stored, length(level.xz) / level.y));
        }
        caster = select(caster, along, height > top);
        top = max(top, height);
    }
}
