//! `landscape.tscn`. It holds numbers and our own words, and nothing that the user typed.

use std::f32::consts::PI;

use burysu_scene::Grade;
use glam::{Mat3, Quat, Vec2, Vec3, Vec3Swizzles};

use super::meshes::srgb;
use crate::game_engine::EngineScene;
use crate::look::hue_and_strength;

pub(super) const NAME: &str = "landscape.tscn";
pub(super) const TERRAIN: &str = "landscape_terrain.scn";
pub(super) const PLANTS: &str = "landscape_plants.scn";
pub(super) const OBJECTS: &str = "landscape_objects.scn";

/// The light that Godot's Reinhard curve shows as white.
const WHITE: f32 = 16.0;

fn numbers(numbers: impl IntoIterator<Item = f32>) -> String {
    Vec::from_iter(numbers.into_iter().map(|number| number.to_string())).join(", ")
}

fn transform(axes: Mat3, origin: Vec3) -> String {
    format!("Transform3D({})", numbers(axes.transpose().to_cols_array().into_iter().chain(origin.to_array())))
}

fn colour(linear: Vec3) -> String {
    format!("Color({}, 1)", numbers(srgb(linear).to_array()))
}

/// The offsets and the colours of a gradient that turns Godot's tone curve into ours, in each channel.
fn tone_correction(grade: &Grade) -> [String; 2] {
    let lights = [0.0].into_iter().chain((-20..=8).map(|halves| (halves as f32 * 0.5).exp2()));
    let theirs = |light: f32| srgb(Vec3::splat(light * (1.0 + light / (WHITE * WHITE)) / (1.0 + light))).x;
    let ours = |light: f32| grade.shown(Vec3::splat(light)).extend(1.0).to_array();
    [numbers(lights.clone().map(theirs)), numbers(lights.flat_map(ours))]
}

/// Under the camera, or else on the nearest ground that is dry and can be stood on.
fn walkers_start(EngineScene { scene, terrain, .. }: &EngineScene) -> Vec3 {
    /// The rise over run of the steepest start, and how many places a side are tried.
    const STEEPEST: f32 = 0.5;
    const TRIED: u32 = 96;
    let half = terrain.extent().as_vec2() * 0.49;
    let height = |place: Vec2| terrain.height(place.as_dvec2()) as f32;
    let is_fit = |&place: &Vec2| {
        let water = scene.waters.lake_near(scene.in_whole(place)).into_iter().chain(scene.sea);
        let is_dry = water.into_iter().all(|level| height(place) > level + 0.3);
        let is_in_river =
            scene.waters.river_near(scene.in_whole(place)).is_some_and(|(outside, _)| outside < 1.0);
        let rise = Vec2::AXES.map(|axis| height(place + axis * 0.25) - height(place - axis * 0.25));
        is_dry && !is_in_river && Vec2::from(rise).length() * 2.0 < STEEPEST
    };
    let wanted = scene.camera.eye().xz().clamp(-half, half);
    let others =
        scene.field.grid.with_samples(TRIED, TRIED).positions().map(|place| place.clamp(-half, half));
    let fit = [wanted].into_iter().chain(others).filter(is_fit);
    let place =
        fit.min_by(|one, other| one.distance(wanted).total_cmp(&other.distance(wanted))).unwrap_or(wanted);
    place.extend(height(place)).xzy()
}

/// The lines that name the binary scenes, and those that make nodes of them.
fn instances(tiles: &[String]) -> (String, String) {
    let in_folders = tiles.iter().map(|tile| (format!("{tile}/"), format!("_{tile}")));
    let places = in_folders.chain(tiles.is_empty().then(Default::default));
    let each = places.flat_map(|(folder, ending)| {
        [("Terrain", TERRAIN), ("Plants", PLANTS), ("Objects", OBJECTS)].map(|(node, file)| {
            let id = node.to_lowercase() + &ending;
            (
                format!("[ext_resource type=\"PackedScene\" path=\"{folder}{file}\" id=\"{id}\"]\n"),
                format!("[node name=\"{node}{ending}\" parent=\".\" instance=ExtResource(\"{id}\")]\n\n"),
            )
        })
    });
    each.unzip()
}

/// `needed` are the classes and the names of the files that the binary scenes use. It lists them, so that Godot knows
/// to take them into a finished game. Those scenes lie in the folders of any `tiles`, and otherwise beside it.
pub(super) fn text(whole: &EngineScene, tiles: &[String], needed: &[(&str, &str)]) -> String {
    /// In metres: where the sun's first shadow map ends, and the most that all four reach.
    const NEAR_SHADOWS: f32 = 28.0;
    const FAR_SHADOWS: f32 = 7000.0;
    /// Godot's frustum loses its shape if the far plane is more times as far as the near one.
    const DEPTH_RANGE: f32 = 4e5;
    let EngineScene { scene, terrain, .. } = whole;
    let (camera, lighting) = (&scene.camera, &scene.look.lighting);
    let (centre, extent) = (terrain.centre().as_vec3(), terrain.extent().as_vec2());

    let file = |(id, (class, name))| format!("[ext_resource type=\"{class}\" path=\"{name}\" id=\"{id}\"]\n");
    let files = String::from_iter(needed.iter().copied().enumerate().map(file));
    let needed = Vec::from_iter((0..needed.len()).map(|id| format!("ExtResource(\"{id}\")"))).join(", ");
    let grade = lighting.tone.grade();
    let [offsets, levels] = tone_correction(&grade);
    // Godot mixes in its grey after the curve, where colours are half as far apart.
    let saturation =
        if grade.colour < 1.0 { grade.colour * (1.5 - 0.5 * grade.colour) } else { grade.colour };
    let (haze_hue, haze_energy) = hue_and_strength(lighting.haze);
    let (haze, haze_density) = (colour(haze_hue), lighting.haze_density);
    let (sun_hue, irradiance) = hue_and_strength(lighting.sun);
    let (sun_colour, sun_energy) = (colour(sun_hue), irradiance / PI);
    let sun = transform(
        Mat3::from_quat(Quat::from_rotation_arc(Vec3::Z, lighting.to_sun.normalize_or(Vec3::Y))),
        centre,
    );
    let shadows = (extent.length() * 1.5).clamp(NEAR_SHADOWS * 8.0, FAR_SHADOWS);
    let [first, second, third] = [3.0, 2.0, 1.0].map(|steps| (NEAR_SHADOWS / shadows).powf(steps / 3.0));

    let view =
        transform(Mat3::from_cols(camera.right(), camera.up(), -camera.forward()), camera.eye() + centre);
    let fov = 2.0 * camera.half_view(16.0 / 9.0).x.atan().to_degrees();
    let over_ground = camera.y - terrain.height(camera.eye().xz().as_dvec2()) as f32;
    let near = (over_ground.abs() * 0.02).clamp(0.15, 5.0);
    let far = (extent.length() * 8.0).max(60_000.0).min(near * DEPTH_RANGE);
    // Subdivided ground may lie a little above the whole's.
    let start = walkers_start(whole)
        + Vec3::Y * if scene.subdivided.is_some() { 0.3 * terrain.cell.x as f32 } else { 0.0 };
    let walker = transform(Mat3::from_rotation_y(-camera.heading.to_radians()), start + centre);
    let (scenes, nodes) = instances(tiles);
    let limits = numbers((centre.xz() - extent * 0.5).to_array().into_iter().chain(extent.to_array()));
    format!(
        r#"[gd_scene format=3]

{scenes}[ext_resource type="Texture2D" path="sky.hdr" id="sky"]
[ext_resource type="Script" path="walker.gd" id="walker"]
{files}
[sub_resource type="PanoramaSkyMaterial" id="panorama"]
panorama = ExtResource("sky")

[sub_resource type="Sky" id="sky"]
sky_material = SubResource("panorama")

[sub_resource type="Gradient" id="film_curve"]
offsets = PackedFloat32Array({offsets})
colors = PackedColorArray({levels})

[sub_resource type="GradientTexture1D" id="film"]
gradient = SubResource("film_curve")
width = 1024
use_hdr = true

[sub_resource type="Environment" id="environment"]
background_mode = 2
sky = SubResource("sky")
sky_rotation = Vector3(0, {PI}, 0)
tonemap_mode = 1
tonemap_white = {WHITE}
fog_enabled = true
fog_light_color = {haze}
fog_light_energy = {haze_energy}
fog_density = {haze_density}
fog_aerial_perspective = 0.25
fog_sky_affect = 0.0
adjustment_enabled = true
adjustment_saturation = {saturation}
adjustment_color_correction = SubResource("film")

[sub_resource type="CapsuleShape3D" id="body"]
radius = 0.3
height = 1.8

[node name="Landscape" type="Node3D"]
metadata/_needed = [{needed}]

{nodes}[node name="Sky" type="WorldEnvironment" parent="."]
environment = SubResource("environment")

[node name="Sun" type="DirectionalLight3D" parent="."]
transform = {sun}
light_color = {sun_colour}
light_energy = {sun_energy}
shadow_enabled = true
directional_shadow_split_1 = {first}
directional_shadow_split_2 = {second}
directional_shadow_split_3 = {third}
directional_shadow_max_distance = {shadows}
directional_shadow_pancake_size = 200.0

[node name="Camera" type="Camera3D" parent="."]
transform = {view}
keep_aspect = 0
current = true
fov = {fov}
near = {near}
far = {far}

[node name="Walker" type="CharacterBody3D" parent="."]
transform = {walker}
floor_max_angle = 0.9
floor_snap_length = 0.5
script = ExtResource("walker")
limits = Rect2({limits})

[node name="Shape" type="CollisionShape3D" parent="Walker"]
transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0.9, 0)
shape = SubResource("body")

[node name="Eyes" type="Camera3D" parent="Walker"]
transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 1.7, 0)
fov = 60.0
near = 0.12
far = 48000.0
"#
    )
}
