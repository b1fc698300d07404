// Lights objects as they are drawn.

fn with_haze(own: Fragment) -> Fragment {
    var fragment = own;
    let haze = haze_along(normalize(own.offset), length(own.offset), false, 0.5);
    fragment.through = vec4f(haze.through, under_clouds(world.frame.eye + own.offset));
    fragment.added = haze.added;
    return fragment;
}

@vertex
fn lit_object_vertex(corner: Corner) -> Fragment {
    return with_haze(placed(corner));
}

@fragment
fn lit_object_pixel(between: Fragment) -> @location(0) vec4f {
    var fragment = between;
    if IS_WIDE {
        fragment = with_haze(between);
    }
    let surface = surface_of(fragment);
    let point = world.frame.eye + fragment.offset;
    let sunlit = above_ground_sunlit(shadow_at(point.xz), point.y) * fragment.through.w
        * between_objects(fragment.offset, surface.normal) * between_plants(fragment.offset, 0.3, 0.0);
    let noise = dither(vec2u(fragment.clip.xy));
    let radiance = object_radiance(surface, point, normalize(fragment.offset), sunlit, noise);
    return shown(radiance, Haze(fragment.through.rgb, fragment.added), fragment.clip);
}
