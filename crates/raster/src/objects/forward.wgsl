// Lights objects as they are drawn.

fn use_objects() {
    _ = textureSampleCompareLevel(object_shadows, comparing, vec2f(), 0.0) + nearby.bulb_0.radius;
}

fn lamplight(point: vec3f, normal: vec3f, roughness: f32, to_eye: vec3f) -> Lamplight {
    var sum: Lamplight;
    if LAMPS > 0 {
        sum = with_bulb(sum, nearby.bulb_0, point, normal, roughness, to_eye);
    }
    if LAMPS > 1 {
        sum = with_bulb(sum, nearby.bulb_1, point, normal, roughness, to_eye);
    }
    if LAMPS > 2 {
        sum = with_bulb(sum, nearby.bulb_2, point, normal, roughness, to_eye);
        sum = with_bulb(sum, nearby.bulb_3, point, normal, roughness, to_eye);
    }
    if LAMPS > 4 {
        sum = with_bulb(sum, nearby.bulb_4, point, normal, roughness, to_eye);
        sum = with_bulb(sum, nearby.bulb_5, point, normal, roughness, to_eye);
        sum = with_bulb(sum, nearby.bulb_6, point, normal, roughness, to_eye);
        sum = with_bulb(sum, nearby.bulb_7, point, normal, roughness, to_eye);
    }
    return sum;
}

fn under_lamps(point: vec3f, normal: vec3f) -> vec3f {
    return lamplight(point, normal, 1.0, normal).diffuse;
}

fn aired(own: Fragment) -> Fragment {
    var fragment = own;
    let haze = haze_along(normalize(own.offset), length(own.offset), false, 0.5);
    fragment.through = vec4f(haze.through, under_clouds(stage.frame.eye + own.offset));
    fragment.added = haze.added;
    return fragment;
}

@vertex
fn lit_object_vertex(corner: Corner) -> Fragment {
    return aired(placed(corner));
}

@fragment
fn lit_object_pixel(between: Fragment) -> @location(0) vec4f {
    use_stage();
    use_objects();
    var fragment = between;
    if IS_WIDE {
        fragment = aired(between);
    }
    let surface = surface_of(fragment);
    let code = u32(fragment.facts.x);
    let thing = Thing(code >> 5u, code & 31u, surface.albedo, surface.normal);
    let point = stage.frame.eye + fragment.offset;
    let sunlit = air_sunlit(shadow_at(point.xz), stage.shadows, point.y + 2.0, 4.0) * fragment.through.w
        * between_objects(fragment.offset, thing.normal) * between_plants(fragment.offset, 0.3);
    let radiance = object_radiance(thing, point, normalize(fragment.offset), sunlit, dither(vec2u(fragment.clip.xy)));
    return shown(radiance, Haze(fragment.through.rgb, fragment.added), fragment.clip.xy);
}
