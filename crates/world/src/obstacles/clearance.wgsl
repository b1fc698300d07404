// Whether a wild plant would touch the user's objects or plants. `mod.rs` says how they get here.
//
// A plant is two upright cylinders: its stem, and its crown. So grass grows up to a trunk, and a tree stands
// beside a low stone, but two crowns never share their room. Lengths are the land's own metres.

struct Upright {
    // The middle of its base.
    base: vec3f,
    height: f32,
    radius: f32,
}

fn above(whole: Upright, share: f32) -> Upright {
    let skipped = whole.height * share;
    return Upright(whole.base + vec3f(0.0, skipped, 0.0), whole.height - skipped, whole.radius);
}

fn uprights_touch(one: Upright, other: Upright) -> bool {
    let rise = other.base.y - one.base.y;
    let is_level = rise < one.height && -rise < other.height;
    return is_level && distance(one.base.xz, other.base.xz) < one.radius + other.radius;
}

// The solid is widened by the cylinder's radius, which leaves a line to be tried against it. Where the solid
// runs from -1 to 1, the line is cut to that cube, and its point nearest to the round axes decides.
fn touches_solid(upright: Upright, solid: SolidNode) -> bool {
    const TINY = 1e-9;
    let axes = mat3x3f(solid.x_axis, solid.y_axis, solid.z_axis);
    let up = vec3f(solid.x_axis.y, solid.y_axis.y, solid.z_axis.y);
    let widening = upright.radius * sqrt(saturate(1.0 - up * up));
    let half = vec3f(solid.half_x, solid.half_y, solid.half_z) + widening;
    let start = (upright.base - (solid.low + solid.high) * 0.5) * axes / half;
    let along = select(up * upright.height / half, vec3f(TINY), abs(up) * upright.height < TINY * half);
    let nearer = (-sign(along) - start) / along;
    let farther = (sign(along) - start) / along;
    let enter = max(max(nearer.x, nearer.y), max(nearer.z, 0.0));
    let leave = min(min(farther.x, farther.y), min(farther.z, 1.0));
    let is_round = vec3f((vec3u(u32(solid.round_axes)) >> vec3u(0u, 1u, 2u)) & vec3u(1u));
    let nearest = -dot(start * is_round, along) / max(dot(along * is_round, along), TINY * TINY);
    let point = start + along * min(max(nearest, enter), leave);
    return enter <= leave && length(point * is_round) <= 1.0;
}

fn touches_layer_plant(stem: Upright, crown: Upright, node: NodeStart) -> bool {
    // In metres. A plant with a narrower crown may mingle with the user's, if it is rooted beside them.
    const HERB_RADIUS = 0.9;
    let size = node.high - node.low;
    let whole = Upright(node.low + size * vec3f(0.5, 0.0, 0.5), size.y, size.x * 0.5);
    let its_stem = Upright(whole.base, whole.height, whole.radius * (node.shape % 2.0));
    let its_crown = above(whole, floor(node.shape * 0.5) * 0.01);
    let is_crowded = uprights_touch(stem, its_crown)
        || uprights_touch(crown, its_stem)
        || uprights_touch(crown, its_crown);
    return uprights_touch(stem, its_stem) || (is_crowded && crown.radius > HERB_RADIUS);
}

fn tree_texel(tree: texture_2d<f32>, index: u32) -> vec4f {
    const ROW_TEXELS = 4096u;
    return textureLoad(tree, vec2u(index % ROW_TEXELS, index / ROW_TEXELS), 0);
}

// The first two texels of a node of either tree.
struct NodeStart {
    low: vec3f,
    inside: f32,
    high: vec3f,
    // A `SolidNode`'s round axes, or a `StemNode`'s proportions.
    shape: f32,
}

fn node_start(tree: texture_2d<f32>, first: u32) -> NodeStart {
    let low = tree_texel(tree, first);
    let high = tree_texel(tree, first + 1u);
    return NodeStart(low.xyz, low.w, high.xyz, high.w);
}

fn solid_at(start: NodeStart, first: u32) -> SolidNode {
    let x = tree_texel(solid_tree, first + 2u);
    let y = tree_texel(solid_tree, first + 3u);
    let z = tree_texel(solid_tree, first + 4u);
    return SolidNode(start.low, 0.0, start.high, start.shape, x.xyz, x.w, y.xyz, y.w, z.xyz, z.w);
}

// The crown lies within the stem's height.
fn is_clear(stem: Upright, crown: Upright, avoids_layers: bool) -> bool {
    const SOLID_TEXELS = 5u;
    const STEM_TEXELS = 2u;
    let widest = max(stem.radius, crown.radius);
    let low = stem.base - vec3f(widest, 0.0, widest);
    let high = stem.base + vec3f(widest, stem.height, widest);
    var is_touched = false;
    let last_solid = u32(tree_texel(solid_tree, 0u).w);
    for (var at = 0u; at <= last_solid && !is_touched; at++) {
        let node = node_start(solid_tree, at * SOLID_TEXELS);
        if any(node.low > high) || any(node.high < low) {
            at += u32(node.inside);
        } else if node.inside == 0.0 {
            let solid = solid_at(node, at * SOLID_TEXELS);
            is_touched = touches_solid(stem, solid) || touches_solid(crown, solid);
        }
    }
    let last_stem = u32(tree_texel(stem_tree, 0u).w);
    for (var at = 0u; avoids_layers && at <= last_stem && !is_touched; at++) {
        let node = node_start(stem_tree, at * STEM_TEXELS);
        if any(node.low > high) || any(node.high < low) {
            at += u32(node.inside);
        } else if node.inside == 0.0 {
            is_touched = touches_layer_plant(stem, crown, node);
        }
    }
    return !is_touched;
}
