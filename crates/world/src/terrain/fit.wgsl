// Stretches finished land to an exact range. The twin of `fit.rs`.

@group(0) @binding(5) var<uniform> fit: Fit;

@compute @workgroup_size(8, 8)
fn stretch(@builtin(global_invocation_id) id: vec3u) {
    if !is_beyond(id, map.cells) {
        let own = sample_at(vec2i(id.xy));
        let above = before[own] - fit.pivot.x;
        after[own] = fit.pivot.y + above * select(fit.scale.y, fit.scale.x, above < 0.0);
    }
}
