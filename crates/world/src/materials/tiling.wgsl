// Lays a tiling picture on the ground so that it neither repeats nor stretches.
//
// Against stretching it is projected from above and from the sides, and each point takes the projections that
// face it (triplanar mapping). Against repeating, each projection is cut into hexagons that show the picture
// from a random offset, blended where they meet (Heitz and Neyret 2018; Mikkelsen 2022). They are not turned,
// so that beds stay level and ripples keep their direction. Normals are blended as gradients, which need no
// tangents (Mikkelsen 2020).
//
// It reads `layer_pictures` and `mipmapped`.

// The pictures of one layer.
struct Tiling {
    // Slices, counted from 1. The relief holds a normal's x and y, and roughness.
    colour: f32,
    relief: f32,
    // The metres that one copy covers, across and down.
    size: vec2f,
    // Of the colour picture.
    mean: vec3f,
}

struct Tiled {
    // How far the colour picture is from its mean, in linear light.
    deviation: vec3f,
    // Of the height that the normal map stands for.
    gradient: vec3f,
    roughness: f32,
}

fn picture_texel(slice: f32, place: vec2f, level: f32) -> vec4f {
    return textureSampleLevel(layer_pictures, mipmapped, place, i32(slice) - 1, level);
}

// One projection. `right` and `up` are the picture's axes in the world.
fn hex_tiled(tiling: Tiling, position: vec3f, right: vec3f, up: vec3f, level: f32) -> Tiled {
    // Hexagons to a copy's width. More would chop up the picture's larger forms, and fewer would repeat it.
    const DENSITY = 1.2;
    // From the plane to a lattice of equilateral triangles, whose corners are the hexagons' middles.
    const SKEW = mat2x2f(1.0, 0.0, -0.57735027, 1.15470054);
    // A blend of unrelated parts is flatter than either, so it is kept to a narrow seam, and this little is
    // dropped.
    const NEGLIGIBLE = 0.01;
    const STEEPEST_NORMAL = 0.25;
    let place = vec2f(dot(position, right), -dot(position, up)) / tiling.size;
    let skewed = SKEW * place * DENSITY;
    let within = fract(skewed);
    let is_upper = within.x + within.y > 1.0;
    var weights = vec3f(abs(1.0 - within.x - within.y), select(within, 1.0 - within.yx, is_upper));
    weights *= weights;
    weights *= weights * weights;
    weights = max(weights / dot(weights, vec3f(1.0)) - NEGLIGIBLE, vec3f(0.0));
    weights /= dot(weights, vec3f(1.0));
    // This gives a seam its contrast back.
    let contrast = inverseSqrt(dot(weights, weights));

    var tiled: Tiled;
    var corner = vec2i(i32(is_upper));
    for (var tap = 0; tap < 3; tap++) {
        if weights.x > 0.0 {
            let at = fract(place) + random4(vec3i(vec2i(floor(skewed)) + corner, 11)).xy;
            if tiling.colour > 0.0 {
                let root = picture_texel(tiling.colour, at, level).rgb;
                tiled.deviation += (root * root - tiling.mean) * (weights.x * contrast);
            }
            if tiling.relief > 0.0 {
                let relief = picture_texel(tiling.relief, at, level);
                let tilt = (relief.xy * 255.0 - 128.0) / 127.0;
                let slope = tilt / max(sqrt(saturate(1.0 - dot(tilt, tilt))), STEEPEST_NORMAL);
                tiled.gradient -= (right * slope.x + up * slope.y) * weights.x;
                tiled.roughness += relief.z * weights.x;
            }
        }
        weights = weights.yzx;
        corner = vec2i(1 - tap, tap);
    }
    return tiled;
}

fn triplanar(tiling: Tiling, site: Site) -> Tiled {
    // A projection counts only while it faces the ground this much as squarely as the best one does.
    const LEAST_FACING = 0.8;
    let facing = abs(site.normal);
    var weights = max(facing - max(facing.x, max(facing.y, facing.z)) * LEAST_FACING, vec3f(0.0));
    weights /= dot(weights, vec3f(1.0));
    let contrast = inverseSqrt(dot(weights, weights));
    let texels = f32(textureDimensions(layer_pictures).x);
    let level = log2(max(site.footprint * texels * inverseSqrt(tiling.size.x * tiling.size.y), 1.0));

    var tiled: Tiled;
    for (var axis = 0; axis < 3; axis++) {
        if weights.x > 0.0 {
            // From above, north is up. A cliff shows the picture upright, and never mirrored.
            let is_above = axis == 1;
            let outward = sign(site.normal) * select(vec3f(0.0, 0.0, 1.0), vec3f(1.0, 0.0, 0.0), axis == 0);
            let right = select(vec3f(outward.z, 0.0, -outward.x), vec3f(1.0, 0.0, 0.0), is_above);
            let up = select(vec3f(0.0, 1.0, 0.0), vec3f(0.0, 0.0, -1.0), is_above);
            let own = hex_tiled(tiling, site.position, right, up, level);
            tiled.deviation += own.deviation * (weights.x * contrast);
            tiled.gradient += own.gradient * weights.x;
            tiled.roughness += own.roughness * weights.x;
        }
        weights = weights.yzx;
    }
    return tiled;
}
