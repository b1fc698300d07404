// Grass, flowers and ferns round the camera. Each copy stands for one place of a square grid that repeats over the land, and
// goes to whichever repeat is nearest. So none moves as the camera does, and none is stored.
shader_type spatial;
render_mode cull_disabled;

#include "light.gdshaderinc"
#include "land.gdshaderinc"

// Places along the grid, and metres between them.
uniform int places = 1;
uniform float spacing = 1.0;
uniform float density : hint_range(0.0, 1.0) = 1.0;
// It shows between these distances from the camera.
uniform vec2 ring;
uniform bool is_in_beds;
uniform bool is_in_woods;
uniform int salt;
// The ground's colour where the model's own is right.
uniform vec3 turf_colour = vec3(1.0);
uniform float sea_level;

// Whether it is a leaf, the share of the sky that it sees, and the share of the sun that the clouds leave it.
varying vec3 look;

void vertex() {
	// In metres: how far it keeps from roads and water, and the width of its beds.
	const float CLEARANCE = 0.9;
	const float BED = 9.0;
	vec3 eye = CAMERA_POSITION_WORLD - MODEL_MATRIX[3].xyz;
	vec2 own = vec2(float(INSTANCE_ID % places), float(INSTANCE_ID / places));
	ivec2 cell = ivec2(own + float(places) * round((eye.xz / spacing - own) / float(places)));
	vec2 random = random2(cell, 2 * salt + 1);
	vec2 place = (vec2(cell) + random2(cell, 2 * salt + 2) - 0.5) * spacing;
	vec3 foot = vec3(place.x, height_at(place), place.y);
	vec4 relief = textureLod(relief_map, in_map(place), 0.0);
	vec4 lying = textureLod(details, in_map(place), 0.0);
	float turf = textureLod(layers, in_map(place), 0.0).z * (1.0 - dot(lying, vec4(1.0)));
	float bed = noise2(place / BED + float(salt) * 7.3).x;
	float chance = (is_in_woods ? lying.x : turf) * (is_in_beds ? smoothstep(0.1, 0.6, bed) : (salt == 0 ? 1.3 : 0.6 + bed));
	float away = distance(foot, eye) * (1.0 + 0.15 * random.y);
	bool is_clear = (relief.w - 0.5) * 16.0 > CLEARANCE && foot.y > sea_level + 0.3;
	bool is_on_land = all(lessThan(abs(place), land_size * 0.5));
	bool grows = random.x < chance * density && away >= ring.x && away < ring.y && is_clear && is_on_land;

	// The outer ring sinks into the ground towards its end.
	float shown = ring.x > 0.0 ? 1.0 - smoothstep(ring.y * 0.6, ring.y, away) : 1.0;
	float turn = random.y * 97.0;
	mat2 turned = mat2(vec2(cos(turn), sin(turn)), vec2(-sin(turn), cos(turn)));
	vec3 ground = normal_of(relief);
	vec3 raised = VERTEX * vec3(1.0, (0.7 + 0.45 * fract(random.y * 13.0) + 0.2 * bed) * shown, 1.0) * float(grows);
	raised.xz = turned * raised.xz + raised.y * raised.y * 0.25 * sin(TIME * 1.7 + place.x * 0.6 + place.y * 0.4);
	VERTEX = vec3(place.x + raised.x, height_at(place + raised.xz) + raised.y, place.y + raised.z);
	NORMAL.xz = turned * NORMAL.xz;
	// From afar a tuft is lit as the ground is, or it would be a dark speck.
	float merged = is_in_woods ? 0.0 : smoothstep(3.0, 22.0, away) * 0.85;
	NORMAL = normalize(mix(NORMAL + ground * 0.5, ground, merged));
	vec3 tint = clamp(from_picture(textureLod(colour_map, in_map(place), 0.0).rgb) / turf_colour, 0.5, 1.8);
	COLOR.rgb = linear_of(COLOR.rgb) / baked_shade(COLOR.a) * (is_in_woods ? vec3(1.0) : mix(vec3(1.0), tint, turf));
	look = vec3(1.0 - merged, mix(COLOR.a, 1.0, 0.3 + 0.7 * merged) * (1.0 - 0.35 * lying.x), under_clouds(foot + MODEL_MATRIX[3].xyz));
}

void fragment() {
	ALBEDO = as_albedo(COLOR.rgb);
	NORMAL *= FRONT_FACING ? 1.0 : -1.0;
	ROUGHNESS = 1.0;
	SPECULAR = 0.0;
	AO = sky_within_crown(look.y);
}

void light() {
	vec3 on_wood = vec3(max(dot(NORMAL, LIGHT), 0.0));
	vec3 caught = mix(on_wood, leaf_light(NORMAL, LIGHT, VIEW, look.y), look.x);
	DIFFUSE_LIGHT += LIGHT_COLOR * caught * (ATTENUATION * (LIGHT_IS_DIRECTIONAL ? look.z : 1.0) / PI);
}
