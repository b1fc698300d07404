// A wild plant from afar: one of three pictures of it, on a quad that faces the eye.
shader_type spatial;
render_mode cull_disabled, skip_vertex_transform;

#include "light.gdshaderinc"

uniform sampler2D colours : source_color, filter_linear_mipmap, repeat_disable;
// The normal's x and y, and the share of the sky that is seen.
uniform sampler2D shading : filter_linear_mipmap, repeat_disable;
// Pictures across and down.
uniform vec2 grid = vec2(1.0);
// For each model: the middle, the radius and half the height of a cylinder round it, and its number in the pictures.
uniform vec4 frames[128];
// near_plants.gd sets these: where it measures from, and its ranges for models and for their shadows.
uniform vec3 near_centre;
uniform vec2 near_range = vec2(0.0);
uniform float near_shadows = 0.0;

varying vec3 tint;
// Level, to the right and towards the eye. The first is mirrored with the picture.
varying vec3 right;
varying vec3 toward;
varying vec3 look;

void vertex() {
	vec4 frame = frames[int(INSTANCE_CUSTOM.w + 0.5)];
	vec3 foot = MODEL_MATRIX[3].xyz;
	float height = length(MODEL_MATRIX[1].xyz);
	vec3 middle = foot + vec3(0.0, frame.x * height, 0.0);
	// The sun draws its shadows without perspective.
	bool is_shadow = PROJECTION_MATRIX[3][3] > 0.5;
	vec3 to_eye = normalize(is_shadow ? INV_VIEW_MATRIX[2].xyz : INV_VIEW_MATRIX[3].xyz - middle);
	int view = int(to_eye.y > 0.3) + int(to_eye.y > 0.82);
	float mirror = MODEL_MATRIX[0].z < 0.0 ? -1.0 : 1.0;
	toward = normalize(vec3(to_eye.x, 0.0, to_eye.z + 0.00001));
	right = vec3(toward.z, 0.0, -toward.x) * mirror;
	vec3 up = cross(to_eye, right) * mirror;
	float elevation = radians(view == 0 ? 0.0 : (view == 1 ? 35.0 : 75.0));
	vec2 reach = vec2(frame.y, frame.z * cos(elevation) + frame.y * sin(elevation)) * height;
	float range = (near_range.x + near_range.y * height) * (is_shadow ? near_shadows : 1.0);
	vec2 arm = (VERTEX.xy * 2.0 - 1.0) * reach * float(distance(foot, near_centre) >= range);
	// It steps forward out of a slope, and its shadow steps back so as not to fall on it.
	vec3 world = middle + right * arm.x + up * arm.y + to_eye * frame.y * height * (is_shadow ? -0.6 : 0.3);
	float number = frame.w * 3.0 + float(view);
	UV = (vec2(mod(number + 0.5, grid.x) - 0.5, floor((number + 0.5) / grid.x)) + vec2(VERTEX.x, 1.0 - VERTEX.y)) / grid;
	VERTEX = (VIEW_MATRIX * vec4(world, 1.0)).xyz;
	NORMAL = mat3(VIEW_MATRIX) * to_eye;
	// From afar the shadow maps are too coarse for one tree to shade the next.
	tint = INSTANCE_CUSTOM.rgb * mix(0.9, 0.55, smoothstep(200.0, 2500.0, length(VERTEX)));
}

void fragment() {
	vec2 texels = UV * vec2(textureSize(colours, 0));
	// Deeper mipmaps would mix one plant with the next.
	float side = float(textureSize(colours, 0).x) / grid.x;
	float level = clamp(log2(max(length(dFdx(texels)), length(dFdy(texels)))) - 0.3, 0.0, log2(side) - 2.5);
	vec4 colour = textureLod(colours, UV, level);
	vec3 shape = textureLod(shading, UV, level).rgb;
	vec2 tilt = shape.xy * 2.0 - 1.0;
	vec3 normal = right * tilt.x + vec3(0.0, tilt.y, 0.0) + toward * sqrt(max(1.0 - dot(tilt, tilt), 0.0)) * 0.7;
	ALBEDO = as_albedo(from_picture(colour.rgb) * tint / baked_shade(shape.z));
	// Mipmaps blur a crown until it would fall under the threshold.
	ALPHA = colour.a * (1.2 + 0.25 * level);
	ALPHA_SCISSOR_THRESHOLD = 0.5;
	NORMAL = normalize(mat3(VIEW_MATRIX) * normal);
	ROUGHNESS = 1.0;
	SPECULAR = 0.0;
	AO = sky_within_crown(shape.z);
	look = vec3(1.0, shape.z, under_clouds((INV_VIEW_MATRIX * vec4(VERTEX, 1.0)).xyz));
}

void light() {
	vec3 on_wood = vec3(max(dot(NORMAL, LIGHT), 0.0));
	vec3 caught = mix(on_wood, leaf_light(NORMAL, LIGHT, VIEW, look.y), look.x);
	DIFFUSE_LIGHT += LIGHT_COLOR * caught * (ATTENUATION * (LIGHT_IS_DIRECTIONAL ? look.z : 1.0) / PI);
}
