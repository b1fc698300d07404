// Casts the land's shadows. Each invocation walks one row away from the sun, carrying the shadow's top.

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
        let run_up = early * early * f32(sweep.texels) / f32(RUN_UP * RUN_UP);
        let along = (f32(column) + run_up) * stride - sweep.reach;
        let ground = shadows.bearing * along + across;
        let height = faceted_height(heights, rings, ground);
        top -= (previous - along) * shadows.slope;
        previous = along;
        let penumbra = (caster - along) * PENUMBRA + stride * 0.12;
        if column < sweep.texels {
            let clearance = clamp((height - top) / penumbra, -3.0, 2.0);
            let stored = clamp(vec2f(top, height) - shadows.datum, vec2f(-6e4), vec2f(6e4));
            let shape = map_lookup(relief, linear, rings, ring_at(rings, ground), ground);
            let normal = unpacked_normal(shape.xy);
            let slope = length(normal.xz) / normal.y;
            textureStore(map, vec2i(sweep.left + column, row), sweep.layer, vec4f(clearance, stored, slope));
        }
        caster = select(caster, along, height > top);
        top = max(top, height);
    }
}
