// Whatever is made of stone but is not the ground: crags, loose stones and users' boulders.

fn surface_of_rock(palette: Palette, albedo: vec3f, face: RockFace) -> Surface {
    let rock = rock_of(palette, albedo, face);
    return Surface(saturate(rock.albedo), bumped(face.normal, rock.bump * palette.grain), 0.0, 0.0);
}

// A piece of the land's own rock, whose mean colour is `albedo`. Lengths are in the land's own metres.
fn stone_surface(palette: Palette, albedo: vec3f, position: vec3f, normal: vec3f, footprint: f32) -> Surface {
    // In metres. Its mesh has the larger forms, or from afar those of more than so many pixels.
    const LARGEST = 8.0;
    const LARGEST_IN_PIXELS = 25.0;
    let largest = max(LARGEST, footprint * LARGEST_IN_PIXELS);
    return surface_of_rock(palette, albedo, RockFace(position, normal, footprint, largest));
}

// A user's boulder, which is the same rock on any land or none: bare, with faint beds and some lichen.
// `offset` is from its own origin, so that its grain moves with it, and `size` is its width.
fn boulder_surface(albedo: vec3f, offset: vec3f, normal: vec3f, footprint: f32, size: f32) -> Surface {
    // A window of altitude that nothing is in.
    const SHUT = vec2f(9.0, 1.0);
    var palette: Palette;
    palette.rock = vec3f(0.8);
    palette.rock_accent = vec3f(1.3);
    palette.soil = albedo;
    palette.strata = 0.15;
    palette.varnish = 0.3;
    palette.grain = 0.8;
    palette.scrub = 0.25;
    palette.relief = 1.0;
    palette.cover_window = SHUT;
    palette.cap_window = SHUT;
    return surface_of_rock(palette, albedo, RockFace(offset, normal, footprint, size * 0.3));
}

// The grit of a secondary terrain, whose colours are baked. `place` is in metres.
fn with_terrain_grit(plain: Surface, place: vec3f, footprint: f32) -> Surface {
    // In metres.
    const LARGEST = 25.0;
    // Snow is smooth.
    let strength = 0.6 * (1.0 - luminance(plain.albedo));
    var turn = TURN_3;
    var scale = LARGEST;
    var slope = vec3f(0.0);
    var tone = 0.0;
    for (var octave = 0; octave < 8 && scale > footprint * 0.8; octave++) {
        let noise = noise3(turn * place / scale) * resolved(scale, footprint);
        slope += noise.xyz * turn;
        tone += noise.w * 0.25;
        turn = TURN_3 * turn;
        scale *= 0.45;
    }
    let albedo = saturate(plain.albedo * max(1.0 + tone * strength, 0.3));
    return Surface(albedo, bumped(plain.normal, slope * (0.2 * strength)), 0.0, 0.0);
}
