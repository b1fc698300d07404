// Draws the rivers and lakes of a forward frame. They are opaque, and paint their own beds.

struct FreshVertex {
    @builtin(position) clip: vec4f,
    // From the eye, and in w the share of the sun that the clouds let through.
    @location(0) offset: vec4f,
    // In w: half the width, how far across that this is, and the gain on a lake's depth.
    @location(1) through: vec4f,
    @location(2) added: vec4f,
    @location(3) clear: vec4f,
    // The current, the slope and the foam.
    @location(4) flow: vec4f,
    // How far it is banked, and the share of it that is not just widened to fill a pixel.
    @location(5) shares: vec2f,
}

// The attributes are those of the terrain crate's `WaterVertex`.
@vertex
fn fresh_vertex(
    @location(0) corner: vec4f, @location(1) run: vec4f, @location(2) more: vec3f,
) -> FreshVertex {
    // In metres: how far the triangles of the ground may stand over a channel that they are too coarse for.
    const BURIED = 0.9;
    let shrink = world.rings.shrink;
    let is_river = corner.w > 0.0;
    var point = corner.xyz * shrink;
    let half_width = max(corner.w * shrink, 1e-3);
    let widening = max(0.6 * distance(point, world.frame.eye) * world.frame.pixel / half_width, 1.0);
    let right = normalize(vec2f(-run.y, run.x) + 1e-9) * f32(is_river && more.y > 0.0);
    point += vec3f(right.x, 0.0, right.y) * (run.z * half_width * (widening - 1.0));

    // Where the ground is too coarse to have a channel, a river lies on top of it.
    let triangle = max(ranges_to(point.xz) * world.rings.main_cell.x * 1.4, world.rings.least_detail);
    let lost = saturate(triangle / max(corner.w, 1e-3) - 0.6) * f32(is_river) * more.y;
    let far = 1.0 - relief_shown(ranges_to(point.xz));
    point.y = mix(point.y, max(point.y, drawn_height_without_relief(point.xz)), far * f32(is_river) * more.y);
    let offset = point - world.frame.eye;
    let span = length(offset);
    let ray = offset / span;
    let hidden = max(max(lost * saturate(span / 40.0), saturate(more.x)), far * more.y);
    let buried = (BURIED * shrink + far * triangle * 0.06) * hidden;
    // Moving it towards the eye changes only what it hides.
    let nearer = min(buried / max(abs(ray.y), 0.1), span * 0.08) + span * 1e-3;
    let haze = haze_along(ray, span, false, 0.5);
    let mirrored = clear_sky(normalize(vec3f(ray.x, abs(ray.y) + 0.04, ray.z)));
    var clip = clip_of(offset);
    clip.z /= 1.0 - nearer / span;
    return FreshVertex(
        clip,
        vec4f(offset, under_clouds(point)),
        vec4f(haze.through, corner.w),
        vec4f(haze.added, run.z),
        vec4f(mirrored, more.z),
        vec4f(run.xy, more.x, run.w),
        vec2f(more.y, 1.0 / select(1.0, widening, is_river)),
    );
}

fn fresh_pixel(vertex: FreshVertex, runs: bool) -> vec4f {
    const BED = vec3f(0.13, 0.11, 0.07);
    // In metres: where the mirrored ray is held against the land, and the height of a river's trees.
    const PROBES = vec2f(70.0, 600.0);
    const HEMMED_IN = 13.0;
    let span = length(vertex.offset.xyz);
    let ray = vertex.offset.xyz / span;
    let point = world.frame.eye + vertex.offset.xyz;
    let shadow = shadow_at(point.xz);
    let sunlit = air_sunlit(shadow, world.shadows, point.y + 2.0, 6.0) * vertex.offset.w
        * between_objects(vertex.offset.xyz, vec3f(0.0, 1.0, 0.0));
    let land = level_light(baked_albedo(point), sunlit);
    var bed = land;
    var stream: Stream;
    var depth = 0.0;
    if runs {
        let half_width = vertex.through.w;
        let way = vertex.flow.xy / max(length(vertex.flow.xy), 1e-4);
        let across = vertex.added.w * half_width;
        stream = Stream(vertex.flow.xy, -way * vertex.flow.z, across, vertex.flow.w, vertex.shares.x);
        let inward = saturate((1.15 - abs(vertex.added.w)) / 0.75);
        depth = channel_depth(half_width) * inward * (2.0 - inward) * world.rings.shrink;
        depth = mix(max(point.y - shadow.z - world.shadows.datum, depth), depth, stream.banked);
        bed = level_light(BED, sunlit);
    } else {
        depth = (point.y - height_in(heights, world.rings, 0, point.xz)) * vertex.clear.w;
    }
    var own = fresh_water_at(point.y, stream.banked);
    own.surf = 0.0;
    let water = water_at(own, stream, ray, span, depth, shadow.w, runs);
    let sky = sky_along(point, water.mirrored_ray, vertex.clear.rgb, false, water.waves.roughness);
    let spans = PROBES * world.rings.shrink;
    let near = shadow_at(point.xz + water.mirrored_ray.xz * spans.x).z + HEMMED_IN * stream.banked;
    let far = shadow_at(point.xz + water.mirrored_ray.xz * spans.y).z;
    let skyline = (vec2f(near, far) + world.shadows.datum - point.y) / spans;
    let hidden = soft_step(max(skyline.x, skyline.y) - water.mirrored_ray.y, 0.05);
    let mirrored = mix(sky, level_light(world.palette.canopy * 1.2, 0.6), hidden);
    let radiance = mix(land, water_light(water, ray, bed, mirrored, sunlit), vertex.shares.y);
    return shown(radiance, Haze(vertex.through.rgb, vertex.added.rgb), vertex.clip);
}

@fragment
fn river_pixel(vertex: FreshVertex) -> @location(0) vec4f {
    return fresh_pixel(vertex, true);
}

@fragment
fn lake_pixel(vertex: FreshVertex) -> @location(0) vec4f {
    return fresh_pixel(vertex, false);
}
