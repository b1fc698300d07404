// Draws plants: into their shadow map, and for the kernel that lights the picture.

// A card without its leaves keeps this share of its width.
const BARE_WIDTH = 0.4;
// In metres: how far the tip of a twig or a blade flutters in a fresh breeze, at most.
const FLUTTER_REACH = 0.05;

struct PlantVertex {
    @location(0) position: vec3f,
    // In w, how much it flutters.
    @location(1) normal: vec4f,
    // The root of half its colour, and in w whether the plant's colour multiplies that.
    @location(2) colour: vec4f,
    // Of a card: the way to its centre, and in w how much of it to go if the card is not cut out.
    @location(3) to_centre: vec4f,
    // Its part, its picture, its corner of that, and its openness.
    @location(4) marks: vec4u,
    // These two are the instance's.
    @location(5) place: vec4f,
    @location(6) traits: vec4u,
}

struct PosedVertex {
    // From the eye.
    offset: vec3f,
    normal: vec3f,
    albedo: vec3f,
    // The share of the sky that it sees past its own plant, and past the crowns round that.
    openness: f32,
    part: u32,
    snow: f32,
    // Its place in its picture (4 further if that is blurred), the picture's number, and its plant's fade.
    card: vec4f,
}

fn pose(vertex: PlantVertex, is_cut_out: bool) -> PosedVertex {
    let plant = unpacked_plant(vertex.place, vertex.traits);
    let turn = on_circle(plant.turn);
    let has_picture = vertex.marks.y != NO_PICTURE;
    let kept = (1.0 - vertex.to_centre.w) * select(1.0, BARE_WIDTH, plant.is_bare);
    let own = vertex.position + vertex.to_centre.xyz * select(1.0 - kept, 0.0, is_cut_out && has_picture);
    let raised = from_model(plant, turn, own);
    // Triangle waves, with a phase for each part of the plant.
    let waves = abs(fract(plant.phase + own.zxy * 3.1 + own.yzx * 4.7) - 0.5) * 4.0 - 1.0;
    let reach =
        min(FLUTTER_REACH * world.rings.shrink, plant.height * 0.04) * plant.flutter * vertex.normal.w;
    let colour = vertex.colour.rgb * vertex.colour.rgb * 2.0;
    let over_ground = own.y * plant.height / world.rings.shrink;
    let corner = vec2f(vec2u(vertex.marks.z & 5u, (vertex.marks.z >> 1u) & 1u));
    return PosedVertex(
        plant.foot - world.frame.eye + raised + waves * reach,
        normalize(normal_from_model(plant, turn, vertex.normal.xyz)),
        colour * mix(vec3f(tone_of(plant)), plant.colour, vertex.colour.w),
        f32(vertex.marks.w) / 255.0 * sky_under(plant.shade * saturate(1.25 - over_ground / 15.0)),
        vertex.marks.x,
        // Bare twigs hold little of it.
        plant.snow * select(1.0, 0.3, has_picture && (plant.is_bare || (vertex.marks.y & 1u) == 1u)),
        vec4f(corner, f32(vertex.marks.y | u32(plant.is_bare)), plant.fade),
    );
}

@vertex
fn shadow_vertex(vertex: PlantVertex) -> @builtin(position) vec4f {
    return vec4f(plant_shadow_place(pose(vertex, false).offset), 1.0);
}

struct SurfaceVertex {
    @builtin(position) clip: vec4f,
    // In w, its openness.
    @location(0) albedo: vec4f,
    // In w, its part and its snow.
    @location(1) normal: vec4f,
    @location(2) card: vec4f,
}

fn surface_of(posed: PosedVertex) -> SurfaceVertex {
    let marks = f32(posed.part) + 0.25 + posed.snow * 0.5;
    let albedo = vec4f(posed.albedo, posed.openness);
    return SurfaceVertex(clip_of(posed.offset), albedo, vec4f(posed.normal, marks), posed.card);
}

fn packed_vertex(albedo: vec4f, normal: vec4f) -> vec2u {
    let snow = fract(normal.w) * 2.0 - 0.5;
    return packed_plant_sample(PlantSample(albedo.rgb, normal.xyz, u32(normal.w), albedo.w, snow));
}

@vertex
fn surface_vertex(vertex: PlantVertex) -> SurfaceVertex {
    return surface_of(pose(vertex, false));
}

@fragment
fn surface_pixel(vertex: SurfaceVertex) -> @location(0) vec2u {
    return packed_vertex(vertex.albedo, vertex.normal);
}
