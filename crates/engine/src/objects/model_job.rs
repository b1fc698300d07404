//! The building of a model as bytes out and bytes back, so that the page can have a worker do it.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use burysu_geometry::{Image, Mesh, Model, PictureMaps};
use burysu_tasks::LocalBoxFuture;
use burysu_world::Shared;
use bytemuck::{cast_slice, pod_collect_to_vec};
use serde_json::json;

use super::model_build::{BuiltModel, ModelOptions, Notes, build};
use crate::file_reader::base_name;

/// Has [`ModelJob::perform`] called somewhere, and gives its result.
pub type ModelBuilder = Box<dyn Fn(&ModelJob) -> LocalBoxFuture<'static, Result<Vec<u8>, String>>>;

pub struct ModelJob<'a> {
    pub(super) name: &'a str,
    pub(super) file: &'a [u8],
    pub(super) options: ModelOptions,
    /// By their paths. `None` for a file that is not in the document yet.
    pub(super) siblings: Option<Vec<(&'a str, &'a [u8])>>,
}

impl ModelJob<'_> {
    /// `offered` are the files that the user has handed over, by their bare names, for a new model to look among.
    pub fn to_bytes(&self, offered: &BTreeMap<String, Vec<u8>>) -> Vec<u8> {
        let others = offered.iter().filter(|(name, _)| *name != self.name);
        let others = || others.map(|(name, bytes)| (name.as_str(), &bytes[..])).collect();
        let (paths, files): (Vec<_>, Vec<_>) =
            self.siblings.clone().unwrap_or_else(others).into_iter().unzip();
        let header = json!([self.name, self.options, self.siblings.is_none(), paths]).to_string();
        packed([header.as_bytes(), self.file].into_iter().chain(files))
    }

    /// Takes what [`ModelJob::to_bytes`] gave. A fault of the file is part of the result.
    pub fn perform(job: &[u8]) -> Result<Vec<u8>, String> {
        let mut parts = unpacked(job);
        let (name, options, is_new, paths): (String, _, bool, Vec<String>) =
            serde_json::from_slice(parts.next().unwrap_or_default()).map_err(|error| error.to_string())?;
        let file = parts.next().unwrap_or_default();
        let siblings = BTreeMap::from_iter(paths.into_iter().zip(parts));
        let sibling = |path: &str| {
            let bytes = siblings.get(if is_new { base_name(path) } else { path });
            bytes
                .map(|bytes| bytes.to_vec())
                .ok_or_else(|| io::Error::other("choose or drop it together with the model"))
        };
        Ok(match build(&name, file, options, sibling) {
            Ok(built) => pack_model(&built),
            Err(error) => packed([json!({ "Err": error.to_string() }).to_string().as_bytes()].into_iter()),
        })
    }
}

fn pack_model(built: &BuiltModel) -> Vec<u8> {
    // The variants share their maps, which come first.
    let mut shared = Vec::<&Arc<PictureMaps>>::new();
    let mut variants = Vec::new();
    for model in &built.variants {
        let numbers = Vec::from_iter(model.maps.iter().map(|own| {
            let own = own.as_ref()?;
            let known = shared.iter().position(|known| Arc::ptr_eq(known, own));
            shared.extend(known.is_none().then_some(own));
            known.or(Some(shared.len() - 1))
        }));
        variants.push((model.pictures.len(), numbers));
    }
    let header = json!({ "Ok": [built.notes, shared.len(), variants] }).to_string();
    let maps =
        shared.iter().flat_map(|maps| [Some(&maps.colour), maps.relief.as_ref(), maps.emission.as_ref()]);
    let maps = maps.map(|map| map.map_or(&[][..], |pixels| pixels.as_flattened()));
    let parts = built.variants.iter().flat_map(|model| {
        let levels =
            model.levels.iter().flat_map(|mesh| [cast_slice(&mesh.vertices), cast_slice(&mesh.triangles)]);
        levels.chain(model.pictures.iter().map(|picture| picture.as_flattened()))
    });
    packed([header.as_bytes()].into_iter().chain(maps).chain(parts))
}

/// The error is what was wrong with the model's file.
pub(super) fn unpack_model(bytes: &[u8]) -> Result<BuiltModel, String> {
    let mut parts = unpacked(bytes);
    let mut next = || parts.next().unwrap_or_default();
    /// The number of its pictures, and which of the shared maps each has.
    type Variant = (usize, Vec<Option<usize>>);
    let header: Result<(Notes, usize, Vec<Variant>), String> =
        serde_json::from_slice(next()).map_err(|error| error.to_string())?;
    let (notes, shared, variants) = header?;
    let shared = Vec::from_iter((0..shared).map(|_| {
        let mut map = || Some::<Image>(pod_collect_to_vec(next())).filter(|pixels| !pixels.is_empty());
        Arc::new(PictureMaps { colour: map().unwrap_or_default(), relief: map(), emission: map() })
    }));
    let model = |(pictures, numbers): Variant| {
        let levels = std::array::from_fn(|_| Mesh {
            vertices: pod_collect_to_vec(next()),
            triangles: pod_collect_to_vec(next()),
        });
        let pictures = (0..pictures).map(|_| pod_collect_to_vec(next())).collect();
        let maps = numbers.into_iter().map(|number| Some(shared[number?].clone())).collect();
        Shared::new(Model { maps, ..Model::new(levels, pictures) })
    };
    Ok(BuiltModel { variants: variants.into_iter().map(model).collect(), notes })
}

/// Each part follows its length.
fn packed<'a>(parts: impl Iterator<Item = &'a [u8]>) -> Vec<u8> {
    let mut bytes = Vec::new();
    for part in parts {
        bytes.extend((part.len() as u32).to_le_bytes());
        bytes.extend(part);
    }
    bytes
}

fn unpacked(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let (length, rest) = bytes.split_first_chunk()?;
        let part;
        (part, bytes) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        Some(part)
    })
}
