// Lays the tiling textures of the ground. The first is the rock.

uniform sampler2DArray tiles : source_color, filter_linear_mipmap_anisotropic, repeat_enable;
// A normal's x and y, and roughness.
uniform sampler2DArray tile_reliefs : filter_linear_mipmap_anisotropic, repeat_enable;
uniform int tile_count;
// Each one's mean colour, and its channel among the maps of shares. The details begin at 16.
uniform vec4 tile_means[20];
// In metres.
uniform vec2 tile_sizes[20];

// A point as it is seen from above, or on a cliff from the side that it faces.
struct Projection {
	vec3 right;
	vec3 up;
	vec2 place;
	vec2 step_x;
	vec2 step_y;
};

struct Tiled {
	// Against the tile's mean colour.
	vec3 tone;
	// What to add to the normal.
	vec3 tilt;
	float roughness;
};

Projection projection_of(vec3 point, vec3 step_x, vec3 step_y, vec3 normal) {
	const float STEEPEST_FROM_ABOVE = 0.62;
	vec3 facing = abs(normal);
	bool is_level = facing.y > STEEPEST_FROM_ABOVE;
	vec3 right = !is_level && facing.x > facing.z ? vec3(0.0, 0.0, 1.0) : vec3(1.0, 0.0, 0.0);
	vec3 up = is_level ? vec3(0.0, 0.0, -1.0) : vec3(0.0, 1.0, 0.0);
	vec2 place = vec2(dot(point, right), -dot(point, up));
	return Projection(right, up, place, vec2(dot(step_x, right), -dot(step_x, up)), vec2(dot(step_y, right), -dot(step_y, up)));
}

// It is laid twice, the second time much larger, which hides its rows and shows from afar.
Tiled tiled(int tile, Projection seen) {
	const float ENLARGED = 6.7;
	Tiled own = Tiled(vec3(1.0), vec3(0.0), 1.0);
	for (int copy = 0; copy < 2; copy++) {
		vec2 size = tile_sizes[tile] * (copy == 0 ? 1.0 : ENLARGED);
		float strength = copy == 0 ? 1.0 : (tile == 0 ? 0.9 : 0.3);
		vec3 place = vec3(seen.place / size, float(tile));
		vec3 colour = from_picture(textureGrad(tiles, place, seen.step_x / size, seen.step_y / size).rgb);
		vec3 relief = textureGrad(tile_reliefs, place, seen.step_x / size, seen.step_y / size).rgb;
		own.tone *= mix(vec3(1.0), colour / max(tile_means[tile].rgb, vec3(0.002)), strength);
		own.tilt += (seen.right * (relief.x * 2.0 - 1.0) + seen.up * (relief.y * 2.0 - 1.0)) * strength;
		own.roughness = min(own.roughness, relief.z + float(copy));
	}
	return own;
}
