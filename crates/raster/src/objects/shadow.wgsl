// Draws objects into one cascade of their shadow map.

@vertex
fn caster_vertex(corner: Corner) -> Fragment {
    var fragment = placed(corner);
    fragment.clip = vec4f(cascade_place(cascade, fragment.offset), 1.0);
    return fragment;
}

@fragment
fn caster_pixel(fragment: Fragment) {
    // Glass lets most of the sun through, as a fine weave of holes.
    let texel = vec2u(fragment.clip.xy) & vec2u(1u);
    if is_hole(fragment) || (HAS_GLASS && texel.x != texel.y) {
        discard;
    }
}
