// The surface of water: waves, what it mirrors, and what it lets through.

// What water mirrors head on.
const WATER_REFLECTANCE = 0.02;

struct Waves {
    normal: vec3f,
    // The spread of the slopes that are too fine for the pixel.
    roughness: f32,
    // From about -1 to 1, rich in fine scales.
    churn: f32,
    // The share that is white, and how far bubbles cloud the water round that.
    foam: f32,
    bubbles: f32,
}

fn waves_at(sea: WaterUniforms, ground: vec2f, footprint: f32, octaves: i32) -> Waves {
    let along = mat2x2f(sea.downwind.x, -sea.downwind.y, sea.downwind.y, sea.downwind.x);
    let windward = along * ground;
    // Gusts ruffle some reaches and leave others glassy.
    let eddy = 420.0 * min(sea.wave_size / 15.0, 1.0);
    let eddies = noise2(NEXT_OCTAVE_2 * windward / eddy) * resolved(eddy, footprint);
    let reaches = noise2(windward / (eddy * vec2f(3.6, 1.9)) + eddies.xy * 0.12).z;
    var gusts = reaches * resolved(eddy * 2.4, footprint) + 0.4 * eddies.z;
    if octaves > 2 {
        // The wind rolls the water into streaks along its way.
        let streaks = noise2(windward / (eddy * vec2f(0.9, 0.055)) + eddies.xy * 0.5).z;
        gusts += 0.3 * streaks * resolved(eddy * 0.1, footprint);
    }
    // A light wind leaves true calms, with sharp edges.
    let stormy = saturate(sea.waves * 3.0);
    let ruffled = soft_step(gusts + sea.waves, mix(0.05, 1.1, stormy * stormy));
    let steepness = sea.waves * 0.3 * mix(0.45 * stormy * stormy + 0.1 * (1.0 - stormy), 1.0, ruffled);
    var size = sea.wave_size * 0.5;
    var slope = vec2f(0.0);
    var unseen = f32(max(6 - octaves, 0));
    var churn = 0.0;
    var carried = vec2f(0.0);
    var turn = mat2x2f(0.97, 0.24, -0.24, 0.97);
    for (var octave = 0; octave < octaves; octave++) {
        // Long waves outrun short ones, and crests are longer than they are wide.
        let place = turn * windward - vec2f(sea.seconds * 1.2 * sqrt(size), 0.0);
        let noise = noise2(place / size * vec2f(1.0, 0.45) + f32(octave) * 17.3 + carried);
        // Short waves ride on long ones, and crowd onto their crests.
        carried = noise.xy * 0.22;
        let seen = resolved(size * 1.5, footprint);
        slope += ((noise.xy * vec2f(1.0, 0.45)) * turn) * seen;
        churn += noise.z * seen * 0.5;
        unseen += (1.0 - seen * seen) * f32(octave < 6);
        turn = mat2x2f(0.9, 0.436, -0.436, 0.9) * transpose(turn);
        size *= 0.43;
    }
    slope = (slope * along) * steepness;
    let roughness = sqrt(0.00003 + 0.00027 * stormy + unseen * 0.3 * steepness * steepness);
    // In a strong wind the highest crests break.
    let crest = churn + gusts * 0.2 + sea.waves * 0.9;
    let whitecaps = soft_step(crest - 1.45, 0.12) * saturate(sea.waves * 5.0 - 2.0);
    return Waves(normalize(vec3f(-slope.x, 1.0, -slope.y)), roughness, churn, whitecaps, 0.0);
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
    return exp(-sea.extinction * (metres / sea.clarity));
}
