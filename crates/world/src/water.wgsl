// The surface of water: waves, what it mirrors, and what it lets through.

// What water mirrors head on.
const WATER_REFLECTANCE = 0.02;
// For each `clarity` of metres. Red is lost first.
const WATER_EXTINCTION = vec3f(3.6, 0.95, 0.8);

struct Waves {
    normal: vec3f,
    // The spread of the slopes that are too fine for the pixel.
    roughness: f32,
    // From about -1 to 1, rich in fine scales.
    churn: f32,
}

fn waves_at(sea: WaterUniforms, ground: vec2f, footprint: f32, octaves: i32) -> Waves {
    let along = mat2x2f(sea.downwind.x, -sea.downwind.y, sea.downwind.y, sea.downwind.x);
    let windward = along * ground;
    // Gusts ruffle some reaches and leave others glassy.
    let eddies = noise2(NEXT_OCTAVE_2 * windward / 420.0) * resolved(400.0, footprint);
    let reaches = noise2(windward / vec2f(1500.0, 800.0) + eddies.xy * 0.12).z * resolved(1000.0, footprint);
    let gusts = reaches + 0.4 * eddies.z;
    let steepness = sea.waves * 0.3 * (0.45 + 0.55 * soft_step(gusts + sea.waves, 1.1));
    var size = sea.wave_size * 0.5;
    var slope = vec2f(0.0);
    var unseen = f32(6 - octaves);
    var churn = 0.0;
    var turn = mat2x2f(0.97, 0.24, -0.24, 0.97);
    for (var octave = 0; octave < octaves; octave++) {
        // Long waves outrun short ones, and crests are longer than they are wide.
        let place = turn * windward - vec2f(sea.seconds * 1.2 * sqrt(size), 0.0);
        let noise = noise2(place / size * vec2f(1.0, 0.45) + f32(octave) * 17.3);
        let seen = resolved(size * 1.5, footprint);
        slope += ((noise.xy * vec2f(1.0, 0.45)) * turn) * seen;
        churn += noise.z * seen * 0.5;
        unseen += 1.0 - seen * seen;
        turn = mat2x2f(0.9, 0.436, -0.436, 0.9) * transpose(turn);
        size *= 0.43;
    }
    slope = (slope * along) * steepness;
    let roughness = sqrt(0.0003 + unseen * 0.3 * steepness * steepness);
    return Waves(normalize(vec3f(-slope.x, 1.0, -slope.y)), roughness, churn);
}

// Schlick's approximation (1994), for water.
fn fresnel_schlick(cosine: f32) -> f32 {
    let grazing = 1.0 - saturate(cosine);
    let squared = grazing * grazing;
    return WATER_REFLECTANCE + (1.0 - WATER_REFLECTANCE) * squared * squared * grazing;
}

// The light that rough water throws at the eye: a GGX lobe (Walter 2007) with Kelemen's visibility.
fn specular_ggx(normal: vec3f, roughness: f32, to_eye: vec3f, to_sun: vec3f) -> f32 {
    let sum = to_eye + to_sun;
    let half = sum * inverseSqrt(max(dot(sum, sum), 1e-8));
    let facing = saturate(dot(normal, half));
    let spread = roughness * roughness;
    let falloff = facing * facing * (spread - 1.0) + 1.0;
    // The bound keeps the lobe finite at grazing angles.
    let cosine = max(dot(to_sun, half), 0.1);
    let distribution = spread / (PI * falloff * falloff);
    return distribution * fresnel_schlick(cosine) * saturate(dot(normal, to_sun)) / (4.0 * cosine * cosine);
}

// The share of each colour that crosses this many metres of water.
fn water_transmittance(sea: WaterUniforms, metres: f32) -> vec3f {
    return exp(-WATER_EXTINCTION * (metres / sea.clarity));
}

// The share of the surface under foam, `run` metres out from the shore.
fn foam_at(sea: WaterUniforms, run: f32, waves: Waves, patchiness: f32, footprint: f32) -> f32 {
    let width = 2.0 + sea.surf * 70.0;
    let inshore = saturate(1.0 - run / width);
    let phase = run / (width * 0.45) + sea.seconds * 0.14 + patchiness * 2.0;
    let breakers = on_circle(phase).y * resolved(width * 0.3, footprint);
    let tatters = (breakers * 0.4 + waves.churn * 0.7 + patchiness * 0.5) * sqrt(inshore);
    let foam = soft_step(inshore * inshore * 1.5 + tatters - 0.7, 0.45);
    return foam * saturate(sea.surf * 4.0) * saturate(width / footprint);
}
