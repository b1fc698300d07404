// What river beds, bars and the shores of lakes look like. Lengths are the land's own metres.

// How far a site is washed bare, and how far it is wet.
fn washed_by(side: Waterside, site: Site, fray: f32) -> vec2f {
    // Waves keep a lake's shore bare to about this height, and wet to a third of it.
    const STRAND = 0.45;
    let footprint = max(site.footprint, 0.05);
    // Floods scour the banks of a torrent.
    let scoured = side.beyond_bar - 0.25 - side.stream.foam * 1.2 + fray * 0.6;
    let gravel = band_share(scoured, 2.0 * (side.half_width + side.outside - scoured), max(footprint, 0.4));
    let splashed = side.outside - 0.3 - side.stream.foam * 1.3 + fray * 0.3;
    let wet = band_share(splashed, 2.0 * side.half_width + 0.6, max(footprint, 0.3));
    let above = site.position.y - side.lake;
    let strand = soft_step(STRAND * (1.0 + fray + site.patches.x) - above, 0.12 + footprint * 0.03);
    let lapped = soft_step(0.13 + fray * 0.08 - above, 0.06);
    let river = vec2f(gravel, wet) * f32(side.outside < FAR_FROM_WATER * 0.5);
    return max(river, vec2f(strand, lapped));
}

// `cobbles` is a swatch of them, or 0. `upright` is the Y of the true ground's normal.
fn waterworn(
    palette: Palette, side: Waterside, site: Site, under: Surface, cobbles: vec4f, upright: f32,
) -> Surface {
    // Stones that are always under water grow a brown film, and the deeps of a lake gather silt.
    const FILM = vec3f(0.78, 0.66, 0.42);
    // Rock that is always in the spray is nearly black.
    const SLIMY = 0.3;
    const WET_DARKENING = 0.52;
    let place = site.position.xz;
    let patchy = noise2(place / 3.7).z * resolved(3.7, site.footprint);
    let fray = patchy * 0.7 + noise2(place.yx / 0.6).z * resolved(0.6, site.footprint) * 0.4;
    let washed = washed_by(side, site, fray - cobbles.z * 0.15);
    let depth = max(side.lake - site.position.y, -side.outside * 0.5);
    // Slack water drops sand between the stones.
    let slack = saturate(1.0 - side.stream.foam * 5.0);
    let sandy = soft_step(patchy + site.patches.y * 0.8 - 0.45, 0.3) * slack;
    let stone = cobble_colour(palette) * (0.85 + 0.15 * patchy);
    let stony = 1.0 - 0.8 * max(sandy, saturate(depth * 0.3 - 0.4));
    var albedo = mix(stone, mix(palette.silt, stone, 0.5), sandy);
    albedo *= 1.0 + mix(vec3f(cobbles.z), vec3f(cobbles.w), vec3f(0.33, 0.25, 0.17)) * stony;
    albedo *= mix(vec3f(1.0), FILM, saturate(depth * 6.0 + 0.3));
    // Nothing loose lies on a cliff.
    let steep = saturate((0.82 - upright) * 6.0);
    let loose = washed.x * (1.0 - steep);
    let bare = min(under.albedo, palette.rock * mix(1.0, SLIMY, side.stream.foam));
    albedo = mix(mix(under.albedo, bare, washed.x), albedo, loose);
    albedo *= 1.0 - WET_DARKENING * washed.y * saturate(1.0 - depth * 2.0);
    let normal = normalize(mix(under.normal, tilted(site.normal, cobbles.xy * stony), loose));
    let gloss = mix(under.gloss * (1.0 - washed.x), 0.45, washed.y) * f32(depth <= 0.0);
    return Surface(saturate(albedo), normal, gloss, under.canopy * (1.0 - washed.x));
}
