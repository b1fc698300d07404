// Lights the ground as it is drawn.

// Haze and cloud shadows change slowly, so the vertices carry them.
struct GroundVertex {
    @builtin(position) clip: vec4f,
    // From the eye, and in w the share of the sun that the clouds let through.
    @location(0) offset: vec4f,
    @location(1) through: vec3f,
    @location(2) added: vec3f,
    @location(3) bump: vec2f,
}

fn ground_vertex(vertex: PatchVertex) -> GroundVertex {
    let offset = vertex.offset;
    let haze = haze_along(normalize(offset), length(offset), false, 0.5);
    let unclouded = under_clouds(world.frame.eye + offset);
    return GroundVertex(clip_of(offset), vec4f(offset, unclouded), haze.through, haze.added, vertex.bump);
}

@vertex
fn light_coarse(@builtin(vertex_index) vertex: u32, @location(0) placing: vec3f) -> GroundVertex {
    return ground_vertex(coarse_vertex(vertex, placing));
}

@vertex
fn light_fine(@builtin(vertex_index) vertex: u32, @location(0) placing: vec3f) -> GroundVertex {
    return ground_vertex(fine_vertex(vertex, placing));
}

fn ground_pixel(vertex: GroundVertex, is_near: bool, is_moving: bool) -> vec4f {
    let offset = vertex.offset.xyz;
    let point = world.frame.eye + offset;
    let span = length(offset);
    var ground: GroundPoint;
    if is_moving {
        ground = baked_ground(point);
    } else {
        ground = quick_ground_at(point, offset / span, span, vertex.bump, is_near);
    }
    let sunlit = ground_sunlit(shadow_at(point.xz)) * vertex.offset.w * between_plants(offset, 0.3, 0.0)
        * between_objects(offset, ground.normal);
    let radiance = sheltered_ground_light(ground, point.y, sunlit, -world.frame.forward, 1.0)
        + ground.surface.albedo * under_lamps(point, ground.normal);
    return shown(radiance, Haze(vertex.through, vertex.added), vertex.clip);
}

@fragment
fn near_pixel(vertex: GroundVertex) -> @location(0) vec4f {
    return ground_pixel(vertex, true, false);
}

@fragment
fn far_pixel(vertex: GroundVertex) -> @location(0) vec4f {
    return ground_pixel(vertex, false, false);
}

@fragment
fn moving_far_pixel(vertex: GroundVertex) -> @location(0) vec4f {
    return ground_pixel(vertex, false, true);
}

// The near ground while the camera moves. Its triangles are finer than the land's maps, so they are lit at
// their corners, and a pixel adds only one swatch and the shadows of what stands there.
struct MovingVertex {
    @builtin(position) clip: vec4f,
    // From the eye, and in w how far the swatch shows.
    @location(0) offset: vec4f,
    // What the sun adds, and in w how much greener than red the ground is.
    @location(1) sunned: vec4f,
    // The rest of its light, and in w its blue.
    @location(2) shaded: vec4f,
    @location(3) haze: vec3f,
    @location(4) normal: vec3f,
}

@vertex
fn light_moving(@builtin(vertex_index) index: u32, @location(0) placing: vec3f) -> MovingVertex {
    let vertex = fine_vertex(index, placing);
    let offset = vertex.offset;
    let point = world.frame.eye + offset;
    let near = relief_shown(length(offset) / world.frame.finest_range);
    var ground = baked_ground(point);
    let baked = ground.surface;
    let under_trees = mix(quick_floor_colour(), SNOW, world.palette.season.w * world.palette.frost);
    ground.surface.albedo = mix(baked.albedo, under_trees, baked.canopy * near);
    ground.surface.normal = normalize(ground.normal - vec3f(vertex.bump.x, 0.0, vertex.bump.y));
    let sunlit = ground_sunlit(shadow_at(point.xz)) * under_clouds(point);
    let shaded = sheltered_ground_light(ground, point.y, 0.0, -world.frame.forward, 1.0);
    let sunned = sheltered_ground_light(ground, point.y, sunlit, -world.frame.forward, 1.0) - shaded;
    let lamps = ground.surface.albedo * under_lamps(point, ground.normal);
    let haze = haze_along(normalize(offset), length(offset), false, 0.5);
    return MovingVertex(
        clip_of(offset),
        vec4f(offset, near),
        vec4f(sunned * haze.through, baked.albedo.g - baked.albedo.r),
        vec4f((shaded + lamps) * haze.through, baked.albedo.b),
        haze.added,
        ground.normal,
    );
}

@fragment
fn moving_near_pixel(vertex: MovingVertex) -> @location(0) vec4f {
    // A pixel's footprint on ground that is seen from eye height, against its width.
    const SLANT = 2.0;
    // How far a swatch's slope towards the sun brightens it.
    const RELIEF = 0.7;
    let offset = vertex.offset.xyz;
    let position = (world.frame.eye + offset) / world.rings.shrink;
    let facing = abs(vertex.normal);
    let side = select(position.xy, position.zy, facing.x > facing.z);
    let place = select(side, position.xz, facing.y > STEEPEST_FROM_ABOVE);
    let bare = select(SOIL_SWATCH, TURF_SWATCH, vertex.sunned.w > 0.0);
    let swatch = select(bare, DRIFT_SWATCH, vertex.shaded.w > 0.5);
    let footprint = length(offset) * world.frame.pixel * SLANT / world.rings.shrink;
    let texel = swatch_at(enlarged(swatch, 3.0), place, footprint) * vertex.offset.w;
    let sunlit = between_plants(offset, 0.3, 0.0) * between_objects(offset, vertex.normal)
        * max(1.0 - dot(texel.xy, world.weather.sun_bearing) * RELIEF, 0.0);
    let tone = 1.0 + mix(texel.z, texel.w, 0.2) * 0.8;
    let radiance = (vertex.shaded.rgb + vertex.sunned.rgb * sunlit) * tone;
    return shown(radiance, Haze(vec3f(1.0), vertex.haze), vertex.clip);
}
