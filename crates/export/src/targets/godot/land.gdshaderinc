// The terrain's heights and maps. Places are in metres east and south of its centre.

uniform sampler2D heights : filter_nearest, repeat_disable;
uniform sampler2D colour_map : source_color, filter_linear_mipmap_anisotropic, repeat_disable;
// The normal east and north, the share of the sky that is seen, and how far a place is clear of roads and water.
uniform sampler2D relief_map : filter_linear_mipmap_anisotropic, repeat_disable;
// The shares of forest floor, sand, snow and gravel, which lie on the layers.
uniform sampler2D details : hint_default_transparent, filter_linear_mipmap, repeat_disable;
// The shares of rock, soil, cover and cap, and then of your own layers.
uniform sampler2D layers : hint_default_transparent, filter_linear_mipmap, repeat_disable;
uniform sampler2D layers2 : hint_default_transparent, filter_linear_mipmap, repeat_disable;
uniform sampler2D layers3 : hint_default_transparent, filter_linear_mipmap, repeat_disable;
uniform sampler2D layers4 : hint_default_transparent, filter_linear_mipmap, repeat_disable;

vec2 land_cells() {
	return vec2(textureSize(heights, 0) - 1);
}

float sample_height(vec2 sample) {
	return texelFetch(heights, ivec2(clamp(sample, vec2(0.0), land_cells())), 0).r;
}

// Of the finest triangles, which are those of the collision too.
float height_at(vec2 place) {
	vec2 sample = (place / land_size + 0.5) * land_cells();
	vec2 cell = floor(sample);
	vec2 within = sample - cell;
	float first = sample_height(cell);
	float side = sample_height(cell + (within.x > within.y ? vec2(1.0, 0.0) : vec2(0.0, 1.0)));
	float last = sample_height(cell + 1.0);
	return first + (side - first) * max(within.x, within.y) + (last - side) * min(within.x, within.y);
}

// The terrain's corners lie at the middles of a map's corner pixels.
vec2 in_map(vec2 place) {
	return place / land_size * (1.0 - 1.0 / vec2(textureSize(relief_map, 0))) + 0.5;
}

vec3 normal_of(vec4 relief) {
	vec2 tilt = relief.xy * 2.0 - 1.0;
	return normalize(vec3(tilt.x, sqrt(max(1.0 - dot(tilt, tilt), 0.01)), -tilt.y));
}
