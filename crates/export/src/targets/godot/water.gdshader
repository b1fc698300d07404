// The sea, lakes and rivers. They take their depth from the terrain's heights, and mirror the land by following a
// ray over those.
shader_type spatial;
render_mode depth_draw_always, cull_disabled;

#include "light.gdshaderinc"
#include "land.gdshaderinc"

// In linear light.
uniform vec3 deep_colour;
// In metres.
uniform float clarity = 10.0;
uniform float wave_size = 10.0;
uniform float waves : hint_range(0.0, 1.0) = 0.3;
uniform float surf : hint_range(0.0, 1.0) = 0.0;
uniform bool is_fresh;
// Its UV is how far a place is across it, and how many seconds it has run. Its colour holds its foam.
uniform bool is_river;

varying vec3 point;

void vertex() {
	point = VERTEX;
}

// The slope of the waves in xy, and in z that of those too fine to see.
vec3 wave_slope(vec2 place, float size, float footprint, float pace) {
	vec3 slope = vec3(0.0);
	for (int octave = 0; octave < 4; octave++) {
		float seen = clamp(size / footprint - 1.0, 0.0, 1.0);
		place = mat2(vec2(0.8, 0.6), vec2(-0.6, 0.8)) * place;
		slope += vec3(noise2((place + TIME * pace * sqrt(size)) / size * vec2(1.0, 0.55)) * seen, 1.0 - seen);
		size *= 0.4;
	}
	return slope;
}

// The share of a mirrored ray that meets the land.
float land_along(vec3 origin, vec3 ray) {
	float cover = 0.0;
	for (float span = 12.0; span < 6000.0; span *= 1.6) {
		vec3 reached = origin + ray * span;
		if (all(lessThan(abs(reached.xz), land_size * 0.5))) {
			float trees = 16.0 * textureLod(details, in_map(reached.xz), 0.0).x;
			float ground = sample_height(round((reached.xz / land_size + 0.5) * land_cells())) + trees;
			cover = max(cover, smoothstep(-0.02, 0.02, (ground - reached.y) / span));
		}
	}
	return cover;
}

void fragment() {
	// Of the land that it mirrors, against the sky. Godot squares it.
	const float LAND_LIGHT = 0.7;
	float footprint = max(length(dFdx(point)), length(dFdy(point))) + 0.001;
	bool is_over_land = all(lessThan(abs(point.xz), land_size * 0.5));
	float depth = is_over_land ? max(point.y - height_at(point.xz), 0.0) : 1000.0;
	float foam = 0.0;
	vec3 slope = wave_slope(point.xz, wave_size * 0.3, footprint, 0.5) * (0.02 + 0.22 * waves);
	if (is_river) {
		vec2 running = vec2(UV.x * 3.0, (UV.y - TIME) * 1.3);
		vec3 ripples = wave_slope(running, 1.0, footprint, 0.1);
		float white = sqrt(max(linear_of(COLOR.rgb).r - deep_colour.r, 0.0) / 0.7);
		foam = smoothstep(0.25, 0.9, white + ripples.x * 0.25 * min(white * 4.0, 1.0));
		slope = ripples * (0.05 + 0.2 * white);
		depth = min(depth * 4.0, 1.0) * max(1.4 - UV.x * UV.x, 0.0) * 0.6;
	} else if (surf > 0.0) {
		float wash = sin(depth * 9.0 + TIME * 1.2 + slope.x * 12.0) * 0.5 + 0.5;
		foam = surf * (1.0 - smoothstep(0.0, 0.9, depth)) * smoothstep(0.3, 0.9, wash) * clamp(8.0 / footprint, 0.0, 1.0);
	}
	vec3 normal = normalize(mat3(INV_VIEW_MATRIX) * NORMAL - vec3(slope.x, 0.0, slope.y));
	vec3 ray = mat3(INV_VIEW_MATRIX) * -VIEW;
	vec3 mirrored = reflect(ray, normal);
	float fresnel = pow(1.0 - abs(dot(ray, normal)), 5.0);
	// Light goes down to the bed and back, and red is lost first.
	vec3 through = exp(-(is_fresh ? vec3(2.4, 1.3, 1.6) : vec3(3.6, 0.95, 0.8)) * depth * 2.3 / clarity);
	float opacity = max(max(1.0 - through.r, fresnel), foam);
	vec3 bed = from_picture(textureLod(colour_map, in_map(point.xz), 0.0).rgb) * max(through - through.r, vec3(0.0));
	float land = land_along(point, vec3(mirrored.x, abs(mirrored.y), mirrored.z));
	ALBEDO = as_albedo(mix((deep_colour * (1.0 - through) + bed) / max(opacity, 0.05) * (1.0 - fresnel), vec3(0.7), foam));
	ALPHA = opacity * min(depth * 10.0, 1.0);
	NORMAL = mat3(VIEW_MATRIX) * normal;
	ROUGHNESS = mix(clamp(0.06 + slope.z * 0.9, 0.0, 0.35), 1.0, foam);
	SPECULAR = 0.5 * mix(1.0, LAND_LIGHT, land);
}
