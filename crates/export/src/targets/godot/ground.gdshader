// The terrain. From afar it is the colour map. From near by it is whichever tile has the greatest share there,
// tinted so that it keeps that colour.
shader_type spatial;

#include "light.gdshaderinc"
#include "land.gdshaderinc"
#include "tiles.gdshaderinc"

varying vec3 point;
varying float sunlit;

void vertex() {
	// The column and the row of the chunk's first sample, and how deep its skirt hangs.
	vec3 chunk = INSTANCE_CUSTOM.xyz;
	vec2 cell = land_size / land_cells();
	vec2 sample = min(chunk.xy + round(VERTEX.xz / cell), land_cells());
	float height = sample_height(sample) + VERTEX.y * chunk.z;
	VERTEX = vec3((sample.x - chunk.x) * cell.x, height, (sample.y - chunk.y) * cell.y);
	point = vec3(sample.x * cell.x - land_size.x * 0.5, height, sample.y * cell.y - land_size.y * 0.5);
	NORMAL = normal_of(textureLod(relief_map, in_map(point.xz), 1.0));
}

void fragment() {
	// In metres: between these distances the ground turns from single tiles into the colour map.
	const vec2 FADING = vec2(120.0, 700.0);
	// How far noise moves the tiles' shares, and how far their own bumps then move the edge between two.
	const float FRAY = 0.8;
	const float INTERLOCK = 0.3;
	vec2 place = in_map(point.xz);
	vec3 far = from_picture(texture(colour_map, place).rgb);
	vec4 relief = texture(relief_map, place);
	vec4 lying = texture(details, place);
	float bare = max(1.0 - dot(lying, vec4(1.0)), 0.0);
	vec4 shares[5] = {
		texture(layers, place) * bare,
		texture(layers2, place) * bare,
		texture(layers3, place) * bare,
		texture(layers4, place) * bare,
		lying
	};
	float near = 1.0 - smoothstep(FADING.x, FADING.y, length(VERTEX));
	vec2 slid = point.xz + point.y * 0.6;
	vec2 noise = (noise2(slid / 1.3) * 0.35 + noise2(slid.yx / 4.1) * 0.5 + noise2(slid / 13.0) * 0.35);

	vec3 usual = vec3(0.0);
	ivec2 best = ivec2(0);
	vec2 scores = vec2(0.0);
	for (int tile = 0; tile < tile_count; tile++) {
		int channel = int(tile_means[tile].w);
		float share = dot(shares[channel / 4], vec4(equal(ivec4(channel % 4), ivec4(0, 1, 2, 3))));
		float turn = float(tile) * 2.4;
		float score = share * max(1.0 + FRAY * dot(noise, vec2(cos(turn), sin(turn))), 0.05);
		usual += tile_means[tile].rgb * share;
		if (score > scores.x) {
			best = ivec2(tile, best.x);
			scores = vec2(score, scores.x);
		} else if (score > scores.y) {
			best.y = tile;
			scores.y = score;
		}
	}
	vec3 normal = normal_of(relief);
	Projection seen = projection_of(point, dFdx(point), dFdy(point), normal + noise.xyx * 0.04);
	Tiled one = tiled(best.x, seen);
	Tiled other = tiled(best.y, seen);
	float lead = (scores.x - scores.y) / max(scores.x, 0.0001);
	float edge = mix(0.6, 0.08, near);
	float second = smoothstep(-edge, edge, clamp(other.tone.g - one.tone.g, -1.0, 1.0) * INTERLOCK - lead);

	// The map shows woods as tree tops, which says nothing of their floor.
	vec3 tint = mix(clamp(far / max(usual, vec3(0.0001)), 0.25, 2.5), vec3(1.0), min(lying.x * 4.0, 1.0));
	vec3 own = mix(tile_means[best.x].rgb, tile_means[best.y].rgb, second) * tint;
	float roofed = lying.x * near;
	ALBEDO = mix(far, own, near) * mix(one.tone, other.tone, second) * (1.0 + 0.1 * noise.y * near);
	// Turf has dry and lush patches, which are too small for the map and too large for a tile.
	float footprint = max(length(seen.step_x), length(seen.step_y));
	vec2 patches = noise2(slid / 9.0) * 0.6 / (1.0 + footprint / 9.0) + noise2(slid.yx / 2.7) * 0.6 / (1.0 + footprint / 2.7);
	ALBEDO = as_albedo(ALBEDO * (1.0 + shares[0].z * (patches.x * vec3(0.3, 0.12, 0.2) + patches.y * 0.24)));
	NORMAL = normalize(mat3(VIEW_MATRIX) * (normal + mix(one.tilt, other.tilt, second) * 0.8));
	ROUGHNESS = mix(one.roughness, other.roughness, second);
	SPECULAR = 0.0;
	AO = mix(relief.z, 1.0, 0.25) * (1.0 - 0.35 * roofed);
	sunlit = under_clouds((INV_VIEW_MATRIX * vec4(VERTEX, 1.0)).xyz);
}

void light() {
	float shining = ATTENUATION * (LIGHT_IS_DIRECTIONAL ? sunlit : 1.0);
	DIFFUSE_LIGHT += LIGHT_COLOR * (max(dot(NORMAL, LIGHT), 0.0) * shining / PI);
}
