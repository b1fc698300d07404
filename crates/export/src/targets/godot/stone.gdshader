// Boulders and crags. They take the ground's own rock, so that a crag and the cliff behind it match.
shader_type spatial;

#include "light.gdshaderinc"
#include "tiles.gdshaderinc"

uniform float snow : hint_range(0.0, 1.0) = 0.0;
// near_plants.gd sets these for the far stones: where it measures from, and its range for finer models.
uniform vec3 near_centre;
uniform vec2 near_range = vec2(0.0);

varying vec3 point;
varying vec3 facing;
varying float sunlit;

void vertex() {
	vec3 foot = MODEL_MATRIX[3].xyz;
	VERTEX *= float(distance(foot, near_centre) >= near_range.x + near_range.y * length(MODEL_MATRIX[1].xyz));
	point = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	facing = normalize(mat3(MODEL_MATRIX) * NORMAL);
	COLOR.rgb = linear_of(COLOR.rgb) / baked_shade(COLOR.a) * INSTANCE_CUSTOM.rgb;
	sunlit = under_clouds(foot);
}

void fragment() {
	Tiled rock = tiled(0, projection_of(point - land_centre, dFdx(point), dFdy(point), normalize(facing)));
	vec3 normal = normalize(normalize(facing) + rock.tilt * 0.8);
	ALBEDO = as_albedo(mix(tile_means[0].rgb * rock.tone * COLOR.rgb, vec3(0.8), smoothstep(0.55, 0.75, normal.y * sqrt(snow))));
	NORMAL = mat3(VIEW_MATRIX) * normal;
	ROUGHNESS = 1.0;
	SPECULAR = 0.0;
	AO = 0.2 + 0.8 * COLOR.a;
}

void light() {
	float shining = ATTENUATION * (LIGHT_IS_DIRECTIONAL ? sunlit : 1.0);
	DIFFUSE_LIGHT += LIGHT_COLOR * (max(dot(NORMAL, LIGHT), 0.0) * shining / PI);
}
