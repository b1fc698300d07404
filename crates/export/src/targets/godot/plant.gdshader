// A wild plant from near by. All its parts are one surface, and how far right one lies in the picture says what it
// is: cut-out leaves from 0, plain leaves from 4, bark from 8, and anything else from 12.
shader_type spatial;
render_mode cull_disabled;

#include "light.gdshaderinc"

uniform sampler2D leaves : source_color, hint_default_white, filter_linear_mipmap, repeat_disable;
uniform sampler2D bark : source_color, hint_default_white, filter_linear_mipmap_anisotropic, repeat_enable;
// How far the top of a plant sways, against its height.
uniform float sway : hint_range(0.0, 0.05) = 0.004;

// Whether it is a leaf, the share of the sky that it sees, and the share of the sun that the clouds leave it.
varying vec3 look;

void vertex() {
	vec3 foot = MODEL_MATRIX[3].xyz;
	VERTEX.x += sway * VERTEX.y * VERTEX.y * sin(TIME * 1.1 + foot.x * 0.13 + foot.z * 0.07);
	COLOR.rgb = linear_of(COLOR.rgb) / baked_shade(COLOR.a) * (UV.x < 7.0 ? INSTANCE_CUSTOM.rgb : vec3(1.0));
	look = vec3(float(UV.x < 7.0), COLOR.a, under_clouds(foot));
}

void fragment() {
	// Sharper than a pixel, or the mipmaps would run the leaves together.
	vec4 leaf = texture(leaves, UV, -1.5);
	vec3 wood = from_picture(texture(bark, UV).rgb);
	ALBEDO = as_albedo(COLOR.rgb * (UV.x < 3.0 ? from_picture(leaf.rgb) : (UV.x > 7.0 && UV.x < 11.0 ? wood : vec3(1.0))));
	ALPHA = UV.x < 3.0 ? leaf.a : 1.0;
	ALPHA_SCISSOR_THRESHOLD = 0.42;
	// Both sides of a leaf share the crown's normal.
	NORMAL *= FRONT_FACING || UV.x > 7.0 ? 1.0 : -1.0;
	ROUGHNESS = 1.0;
	SPECULAR = 0.0;
	AO = sky_within_crown(look.y);
}

void light() {
	vec3 on_wood = vec3(max(dot(NORMAL, LIGHT), 0.0));
	vec3 caught = mix(on_wood, leaf_light(NORMAL, LIGHT, VIEW, look.y), look.x);
	DIFFUSE_LIGHT += LIGHT_COLOR * caught * (ATTENUATION * (LIGHT_IS_DIRECTIONAL ? look.z : 1.0) / PI);
}
