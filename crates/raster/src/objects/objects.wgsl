// Places an object's triangles, and finds their surface. The prelude sets the switches of `Features`.

// In metres. A ground plane has no size of its own.
const PLANE_SIZE = 60.0;

struct Corner {
    @location(0) position: vec3f,
    // In w, alpha.
    @location(1) root: vec4f,
    @location(2) normal: vec3f,
    @location(8) texturing: u32,
    @location(3) in_picture: vec2f,
    @location(4) east: vec4f,
    @location(5) up: vec4f,
    @location(6) south: vec4f,
    // In w, its row in the material table, plus MOST_MATERIALS times its number among the boolean faces.
    @location(7) tint: vec4f,
}

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) root: vec4f,
    @location(1) normal: vec3f,
    @location(2) in_picture: vec2f,
    @location(3) offset: vec3f,
    // In metres from the object's origin, so that its grain moves with it.
    @location(4) own: vec3f,
    // The row, a random number of the triangle's own, the object's size and its boolean face.
    @location(5) @interpolate(flat, either) facts: vec4f,
    // In a forward frame, the haze; and in w the share of the sun that the clouds let through.
    @location(6) through: vec4f,
    @location(7) added: vec3f,
    @location(8) @interpolate(flat, either) texturing: u32,
}

fn placed(corner: Corner) -> Fragment {
    let axes = transpose(mat3x3f(corner.east.xyz, corner.up.xyz, corner.south.xyz));
    let origin = vec3f(corner.east.w, corner.up.w, corner.south.w);
    let offset = origin - world.frame.eye + axes * corner.position;
    let scale = vec3f(length(axes[0]), length(axes[1]), length(axes[2]));
    let normal = normalize(axes * (corner.normal / (scale * scale)));
    // Only a ground plane has no turn and no scale, and its origin follows the eye.
    let is_plane = all(scale == vec3f(1.0)) && all(origin.xz == world.frame.eye.xz);
    let own = axes * corner.position + origin * f32(is_plane);
    let size = select(max(scale.x, max(scale.y, scale.z)), PLANE_SIZE, is_plane);
    let root = vec4f(corner.root.rgb * sqrt(corner.tint.rgb), corner.root.a);
    let random = select(0.0, random4(bitcast<vec3i>(corner.position + origin)).x, HAS_TEXTURE);
    let rows = f32(MOST_MATERIALS);
    let facts = vec4f(corner.tint.w % rows, random, size, floor(corner.tint.w / rows));
    return Fragment(
        clip_of(offset), root, normal, corner.in_picture, offset, own, facts, vec4f(), vec3f(),
        corner.texturing,
    );
}

// `blank` stands in for a slice of -1.
fn slice_at(fragment: Fragment, slice: i32, level: f32, blank: vec4f) -> vec4f {
    let place = wrapped(fragment.texturing, fragment.in_picture, textureDimensions(pictures).x);
    let texel = textureSampleLevel(pictures, mipmapped, place, max(slice, 0), level);
    return select(blank, texel, HAS_TEXTURE && slice >= 0);
}

fn texel_at(fragment: Fragment, level: f32) -> vec4f {
    return slice_at(fragment, picture_of(fragment.texturing), level, vec4f(1.0));
}

// Whether a picture or a boolean cuts the fragment away.
fn is_hole(fragment: Fragment) -> bool {
    // The golden ratio spreads a pixel's samples evenly, and each triangle differs from those behind it.
    let chance = fract(dither(vec2u(fragment.clip.xy)) + 0.618034 * world.frame.sample + fragment.facts.y);
    let is_cut_out = HAS_TEXTURE && uses_alpha(fragment.texturing)
        && is_clear(fragment.texturing, fragment.root.a * texel_at(fragment, 0.0).a, chance);
    return is_cut_out || (HAS_CSG && !is_kept(u32(fragment.facts.w), world.frame.eye + fragment.offset));
}

fn surface_of(fragment: Fragment) -> SurfaceSample {
    let edges = mat2x3f(dpdx(fragment.offset), dpdy(fragment.offset));
    let steps = mat2x2f(dpdx(fragment.in_picture), dpdy(fragment.in_picture));
    // Sharper than the footprint, since samples at rest average it.
    let texels = max(length(steps[0]), length(steps[1])) * f32(textureDimensions(pictures).x) * 0.4;
    let level = select(0.0, log2(max(texels, 1.0)), HAS_MAPS);
    let picture = texel_at(fragment, level);
    let face = cross(edges[1], edges[0]);
    if is_hole(fragment) {
        discard;
    }
    // Both sides of a triangle are drawn, and the one that shows faces the eye.
    let is_behind = dot(fragment.normal, face) * dot(fragment.offset, face) > 0.0;
    let slices = select(vec2i(-1), maps_of(fragment.texturing), HAS_MAPS);
    let relief = slice_at(fragment, slices.x, level, vec4f(0.0, 0.0, 1.0, 0.0));
    var normal = normalize(fragment.normal);
    if slices.x >= 0 {
        normal = mapped_normal(normal, relief.xy, edges, steps);
    }
    normal *= select(1.0, -1.0, is_behind);
    let root = fragment.root.rgb * picture.rgb;
    var surface = Surface(root * root, normal, 0.0, 0.0);
    var material = plain_material(MATTE);
    if HAS_MATERIAL {
        material = materials[u32(fragment.facts.x)];
    }
    if HAS_STONE {
        let footprint = length(fragment.offset) * world.frame.pixel;
        if IS_GRIT {
            surface = with_terrain_grit(surface, fragment.own, footprint);
        } else {
            surface = boulder_surface(surface.albedo, fragment.own, normal, footprint, fragment.facts.z);
        }
    }
    // Any finish but the plain one takes the maps' place.
    if any(slices >= vec2i(0)) && fragment.facts.x == f32(MATTE) {
        let emitted = emitted_by(slice_at(fragment, slices.y, level, vec4f(0.0)));
        return mapped_surface(surface.albedo, surface.normal, relief.z, relief.w, emitted);
    }
    return SurfaceSample(material, surface.albedo, surface.normal);
}

@vertex
fn object_vertex(corner: Corner) -> Fragment {
    return placed(corner);
}

@fragment
fn object_pixel(fragment: Fragment) -> @location(0) vec2u {
    let surface = surface_of(fragment);
    if HAS_MAPS && surface.material.kind == MAPPED {
        return packed_mapped_surface(surface);
    }
    return packed_surface(sqrt(surface.albedo), fragment.facts.x, surface.normal);
}
