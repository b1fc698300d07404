// The broken face of a boulder, or the grit of a secondary terrain.
// `place` is in metres, and `size` is the largest form's.
fn weathered(plain: Surface, place: vec3f, size: f32, footprint: f32, strength: f32) -> Surface {
    var turn = TURN_3;
    var scale = size;
    var slope = vec3f(0.0);
    var tone = 0.0;
    for (var octave = 0; octave < 8 && scale > footprint * 0.8; octave++) {
        let noise = noise3(turn * place / scale) * resolved(scale, footprint);
        slope += (noise.xyz * turn) * clamp(noise.w * 9.0, -1.0, 1.0);
        tone += noise.w * 0.22 + (min(abs(noise.w), 0.25) - 0.19) * 0.9 * resolved(scale, footprint);
        turn = TURN_3 * turn;
        scale *= 0.45;
    }
    let bump = (slope - plain.normal * dot(slope, plain.normal)) * (0.2 * strength);
    let albedo = saturate(plain.albedo * max(1.0 + tone * strength, 0.3));
    return Surface(albedo, normalize(plain.normal - bump), 0.0, 0.0);
}
