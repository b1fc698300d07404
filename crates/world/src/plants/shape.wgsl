// Which of its species' three shapes a plant has. The twin of `shape_of` in the vegetation crate.
fn shape_of(random: f32) -> u32 {
    let pick = fract(random * 7.0);
    return u32(pick > 0.5) + u32(pick > 0.78);
}
