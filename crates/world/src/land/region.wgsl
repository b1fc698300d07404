// Places in the one ring that a dispatch fills.

fn own_grid() -> vec4f {
    return of_ring(region.ring, rings.main_grid, rings.near_grid, rings.far_grid);
}

// From (0, 0) at a ring's north-west corner to (1, 1) at its south-east one.
fn share_of(texel: vec2u) -> vec2f {
    return vec2f(texel) / (region.texels - 1.0);
}

fn ground_at(share: vec2f) -> vec2f {
    return (share - 0.5) * own_grid().zw / own_grid().xy;
}
