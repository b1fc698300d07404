// Generated land, in metres. The twin of `Base::field`.

@group(0) @binding(3) var<uniform> lattice: Lattice;
@group(0) @binding(4) var<storage, read_write> heights: array<f32>;

@compute @workgroup_size(8, 8)
fn generate(@builtin(global_invocation_id) id: vec3u) {
    if is_beyond(id, lattice.cells) {
        return;
    }
    let point = warped(position_of(id, lattice.cells, lattice.cell));
    let raw = fractal(point, lattice.cell.x) * params.unit_from_fractal.x + params.unit_from_fractal.y;
    let excess = raw - saturate(raw);
    let relief = raw - excess + excess / (1.0 + 8.0 * abs(excess));
    let unit = formed(point, relief, lattice.cell.x) * params.unit_from_form.x + params.unit_from_form.y;
    let raised = select(unit, unit * params.seabed, unit < 0.0);
    heights[index_of(vec2i(id.xy), lattice.cells)] = params.floor + raised * params.span;
}
