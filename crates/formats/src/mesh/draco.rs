//! `KHR_draco_mesh_compression`.

use draco_core::{DecodeLimits, DecoderBuffer, MeshDecoder};

use super::accessor::Accessors;
use super::damaged;
use super::json::{Attributes, Draco};
use crate::FormatError;

const MOST_ELEMENTS: u64 = 1 << 24;

/// Gives a primitive's triangles, and puts its attributes behind their accessors.
pub(super) fn decode(
    draco: &Draco,
    attributes: &Attributes,
    accessors: &mut Accessors,
) -> Result<Vec<u32>, FormatError> {
    let limits = DecodeLimits::default()
        .with_max_points(MOST_ELEMENTS)
        .with_max_faces(MOST_ELEMENTS)
        .with_max_decoded_bytes(1 << 30);
    let mut mesh = draco_core::Mesh::new();
    MeshDecoder::new()
        .decode(&mut DecoderBuffer::new(accessors.view(draco.buffer_view)?).with_limits(limits), &mut mesh)
        .map_err(|error| damaged(format!("its Draco data cannot be decoded: {error}")))?;
    for (name, &id) in &draco.attributes {
        let Some(&accessor) = attributes.get(name) else { continue };
        let attribute = mesh
            .attribute_by_unique_id(id as u32)
            .ok_or_else(|| damaged(format!("its Draco data has no {name}")))?;
        accessors.spend::<[f32; 4]>(mesh.num_points())?;
        accessors.set_decoded(accessor, attribute.read_f32s(mesh.num_points(), 4));
    }
    accessors.spend::<[u32; 3]>(mesh.num_faces())?;
    Ok(mesh.faces().iter().flatten().map(|point| point.0).collect())
}
