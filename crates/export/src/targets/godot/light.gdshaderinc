// The light on ground, stone and leaves, with the shadows of the sky's clouds.

uniform sampler2D cloud_shadows : hint_default_white, filter_linear, repeat_disable;
uniform vec3 land_centre;
uniform vec2 land_size = vec2(1.0);

// The share of the sun that reaches a place in the world.
float under_clouds(vec3 world) {
	return textureLod(cloud_shadows, (world.xz - land_centre.xz) / land_size + 0.5, 0.0).r;
}

vec3 linear_of(vec3 srgb) {
	return mix(pow((srgb + 0.055) / 1.055, vec3(2.4)), srgb / 12.92, lessThan(srgb, vec3(0.04045)));
}

// The Compatibility renderer leaves a picture's colours in sRGB, and takes ALBEDO to be in sRGB too.
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
vec3 from_picture(vec3 colour) {
	return linear_of(colour);
}

vec3 as_albedo(vec3 colour) {
	return mix(1.055 * pow(max(colour, 1e-6), vec3(1.0 / 2.4)) - 0.055, colour * 12.92, lessThan(colour, vec3(0.0031308)));
}
#else
vec3 from_picture(vec3 colour) {
	return colour;
}

vec3 as_albedo(vec3 colour) {
	return colour;
}
#endif

// A model's colours hold this much shade, for programs that have no other. These shaders take it out again.
float baked_shade(float openness) {
	return 0.5 + 0.5 * openness;
}

// The share of the skylight that reaches a leaf or a stem which sees so much of the sky.
float sky_within_crown(float openness) {
	return openness * (0.45 + 0.55 * openness) + 0.04;
}

// A leaf's normal is partly its crown's, so it is lit a little way round the back. It also glows against the sun.
vec3 leaf_light(vec3 normal, vec3 to_light, vec3 to_eye, float openness) {
	const float WRAP = 0.55;
	const vec3 TRANSLUCENCE = vec3(0.5, 0.5, 0.26);
	float front = max(dot(normal, to_light) + WRAP, 0.0) / (1.0 + WRAP) * 0.72;
	float backlit = 0.5 - 0.5 * dot(to_eye, to_light);
	return (front + TRANSLUCENCE * backlit * backlit) * mix(0.1, 1.0, min(openness * 1.25, 1.0));
}

// Two numbers from 0 to 1.
vec2 random2(ivec2 cell, int salt) {
	uvec2 bits = uvec2(cell + 1000000) * uvec2(1597334673u, 3812015801u);
	uint mixed = (bits.x ^ bits.y) + uint(salt) * 2654435761u;
	mixed = (mixed ^ (mixed >> 16u)) * 2246822519u;
	mixed = (mixed ^ (mixed >> 13u)) * 3266489917u;
	return vec2(uvec2(mixed & 65535u, mixed >> 16u)) / 65535.0;
}

// Two smooth noises from -1 to 1.
vec2 noise2(vec2 place) {
	ivec2 cell = ivec2(floor(place));
	vec2 within = smoothstep(0.0, 1.0, fract(place));
	vec2 north = mix(random2(cell, 0), random2(cell + ivec2(1, 0), 0), within.x);
	vec2 south = mix(random2(cell + ivec2(0, 1), 0), random2(cell + ivec2(1, 1), 0), within.x);
	return mix(north, south, within.y) * 2.0 - 1.0;
}
