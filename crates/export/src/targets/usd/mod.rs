//! The scene as one USDZ package: a text layer and its pictures.

mod materials;
mod package;
mod stage;
mod text;

use glam::Vec3;

use self::text::numbers_of;
use crate::bundle::Bundle;
use crate::error::ExportError;
use crate::grounding::solid_of;
use crate::maps::{self, MapWriter};
use crate::mesh_scene::{LAND, ReadScene, SettledScene};
use crate::options::ExportOptions;
use crate::plants::checks::PlantEntry;
use crate::saved::SavedExport;
use crate::scene::ExportScene;
use crate::target::Target;

pub(super) const TARGET: Target = Target {
    name: "usd",
    title: "USD",
    icon: "Layers",
    about: "The whole scene for Blender, Houdini or Unreal, with the plants in point instancers and the sky as a \
        dome light.",
    next: "In Blender, choose File > Import > Universal Scene Description. It brings the camera, the sun and the sky.",
    extensions: &["usdz"],
    takes_no_instancing: false,
    write,
    audit,
    ..super::gltf::TARGET
};

const LAYER: &str = "landscape.usda";
/// In bytes. With the copies that packing makes, a browser has memory for no more.
const LARGEST_LAYER: usize = 640 << 20;

fn write(scene: ExportScene, options: &ExportOptions, bundle: &mut Bundle) -> Result<(), ExportError> {
    let settled = SettledScene::of(scene, options, bundle)?;
    let (layer, pictures) = stage::write(&settled, options)?;
    if layer.len() > LARGEST_LAYER {
        return Err(ExportError::TooLarge { limit: LARGEST_LAYER });
    }
    let pictures = pictures.iter().map(|(name, file)| (name.as_str(), &file[..]));
    let file = package::pack([(LAYER, layer.as_bytes())].into_iter().chain(pictures));
    drop(layer);
    let ExportScene { objects, look, .. } = &settled.scene;
    settled.check(&read(&file, &settled.entries())?, &Vec::from_iter(objects.iter().map(solid_of)), bundle);
    bundle.add(&options.name, file);
    maps::note_lighting(&look.lighting, look.lighting.to_sun, stage::SKY, bundle);
    let mut maps = MapWriter::default();
    maps.add_lines(bundle, &settled.scene, &options.prefix());
    Ok(maps.write(bundle)?)
}

fn audit(saved: &SavedExport, bundle: &mut Bundle) -> Result<(), ExportError> {
    let entries: Vec<PlantEntry> = saved.get("plants")?;
    read(saved.file_ending(&[".usdz"])?.1, &entries)?.audit(saved, &entries, bundle)
}

/// It knows only our own layout, in which each attribute has one line.
fn read(file: &[u8], entries: &[PlantEntry]) -> Result<ReadScene, ExportError> {
    let unreadable = |cause: String| ExportError::Unreadable { name: LAYER.to_owned(), cause };
    let layer = str::from_utf8(package::first_file(file).map_err(unreadable)?)
        .map_err(|error| unreadable(error.to_string()))?;
    let points = |line: &str| numbers_of(line).as_chunks().0.iter().copied().map(Vec3::from).collect();
    let mut read = ReadScene { origins: vec![Vec::new(); entries.len()], ..ReadScene::default() };
    let (mut is_land, mut batch) = (false, None);
    for line in layer.lines().map(str::trim_start) {
        if let Some(prim) = line.strip_prefix("def ") {
            let name = prim.split('"').nth(1).unwrap_or_default();
            is_land = prim.starts_with("Mesh") && name == LAND;
            batch = entries
                .iter()
                .position(|entry| entry.name == name)
                .filter(|_| prim.starts_with("PointInstancer"));
        } else if is_land && line.starts_with("point3f[] points") {
            read.positions = points(line);
        } else if is_land && line.starts_with("int[] faceVertexIndices") {
            read.triangles = numbers_of(line).as_chunks().0.to_vec();
        } else if let Some(batch) = batch.filter(|_| line.starts_with("point3f[] positions")) {
            read.origins[batch] = points(line);
        }
    }
    match read.triangles.as_flattened().iter().all(|&at| (at as usize) < read.positions.len()) {
        true => Ok(read),
        false => Err(unreadable("the terrain names points that it does not have".to_owned())),
    }
}
