// Draws objects: into their shadow maps, and into the surfaces that the deferred kernel lights.
// The prelude sets the switches of `Needs`.

@group(0) @binding(15) var skin: texture_2d_array<f32>;
@group(0) @binding(16) var<uniform> cascade: Cascade;
@group(0) @binding(17) var<storage> joints: array<Joint>;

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
    // In w, its code, plus 256 times its number among the joints.
    @location(7) tint: vec4f,
}

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) root: vec4f,
    @location(1) normal: vec3f,
    @location(2) in_picture: vec2f,
    @location(3) offset: vec3f,
    // In metres along the object's own axes, so that its grain moves with it.
    @location(4) own: vec3f,
    // The code, a random number of the triangle's own, the object's size and its joint.
    @location(5) @interpolate(flat, either) facts: vec4f,
    // In a forward frame, the haze; and in w the share of the sun that the clouds let through.
    @location(6) through: vec4f,
    @location(7) added: vec3f,
    @location(8) @interpolate(flat, either) texturing: u32,
}

fn placed(corner: Corner) -> Fragment {
    let axes = transpose(mat3x3f(corner.east.xyz, corner.up.xyz, corner.south.xyz));
    let origin = vec3f(corner.east.w, corner.up.w, corner.south.w);
    let offset = origin - stage.frame.eye + axes * corner.position;
    let scale = vec3f(length(axes[0]), length(axes[1]), length(axes[2]));
    let normal = normalize(axes * (corner.normal / (scale * scale)));
    // Only a ground plane has no turn and no scale, and its origin follows the eye.
    let is_plane = all(scale == vec3f(1.0)) && all(origin.xz == stage.frame.eye.xz);
    let own = corner.position * scale + origin * f32(is_plane);
    let size = select(max(scale.x, max(scale.y, scale.z)), 60.0, is_plane);
    let root = vec4f(corner.root.rgb * sqrt(corner.tint.rgb), corner.root.a);
    let random = select(0.0, random4(bitcast<vec3i>(corner.position + origin)).x, HAS_SKIN);
    let facts = vec4f(corner.tint.w % 256.0, random, size, floor(corner.tint.w / 256.0));
    return Fragment(clip_of(offset), root, normal, corner.in_picture, offset, own, facts, vec4f(), vec3f(), corner.texturing);
}

fn skin_at(fragment: Fragment) -> vec4f {
    let picture = picture_of(fragment.texturing);
    let place = wrapped(fragment.texturing, fragment.in_picture);
    return select(vec4f(1.0), textureSampleLevel(skin, tiling, place, max(picture, 0), 0.0), HAS_SKIN && picture >= 0);
}

fn is_hole(fragment: Fragment) -> bool {
    // Every variant must take the same bindings.
    _ = textureSampleLevel(skin, tiling, vec2f(), 0, 0.0).x + f32(joints[0].form);
    // The golden ratio spreads a pixel's samples evenly, and each triangle differs from those behind it.
    let chance = fract(dither(vec2u(fragment.clip.xy)) + 0.618034 * stage.frame.sample + fragment.facts.y);
    let is_cut = HAS_SKIN && uses_alpha(fragment.texturing) && is_clear(fragment.texturing, fragment.root.a * skin_at(fragment).a, chance);
    return is_cut || (HAS_JOINTS && !is_kept(u32(fragment.facts.w), stage.frame.eye + fragment.offset));
}

@vertex
fn object_vertex(corner: Corner) -> Fragment {
    return placed(corner);
}

fn surface_of(fragment: Fragment) -> Surface {
    let picture = skin_at(fragment);
    let face = cross(dpdy(fragment.offset), dpdx(fragment.offset));
    if is_hole(fragment) {
        discard;
    }
    // Both sides of a triangle are drawn, and the one that shows faces the eye.
    let normal = normalize(fragment.normal) * select(1.0, -1.0, dot(fragment.normal, face) * dot(fragment.offset, face) > 0.0);
    let root = fragment.root.rgb * picture.rgb;
    var surface = Surface(root * root, normal, 0.0, 0.0);
    let is_land = fragment.facts.x == f32(MATTE * 32u + 2u);
    if HAS_STONE && (is_land || fragment.facts.x == f32(MATTE * 32u + 1u)) {
        let footprint = length(fragment.offset) * stage.frame.pixel;
        surface = weathered(surface, fragment.own, select(fragment.facts.z * 0.3, 25.0, is_land), footprint, select(1.0, picture.a * 0.8, is_land));
    }
    return surface;
}

@fragment
fn object_pixel(fragment: Fragment) -> @location(0) vec2u {
    let surface = surface_of(fragment);
    return packed_thing(sqrt(surface.albedo), fragment.facts.x, surface.normal);
}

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
