//! Meshes compressed by Draco or by meshoptimizer. What is decoded is put behind the accessors that stood for it.

use draco_core::{DecodeLimits, DecoderBuffer, MeshDecoder};
use gltf_json::mesh::Primitive;
use meshoptimizer_rs::codec::{self, Filter, Mode};
use meshoptimizer_rs::{Error, Workspace};

use super::accessor::Accessors;
use super::json::{Draco, Meshopt, Root, damaged, extension};
use crate::FormatError;

const DRACO: &str = "KHR_draco_mesh_compression";
const MOST_DRACO_ELEMENTS: u64 = 1 << 24;

/// A primitive's triangles, if Draco holds them.
pub(super) fn decode_draco(
    primitive: &Primitive,
    accessors: &mut Accessors,
) -> Result<Option<Vec<u32>>, FormatError> {
    let extensions = primitive.extensions.as_ref().map(|all| &all.others);
    let Some(draco) = extension::<Draco>(extensions, DRACO)? else { return Ok(None) };
    let limits = DecodeLimits::default()
        .with_max_points(MOST_DRACO_ELEMENTS)
        .with_max_faces(MOST_DRACO_ELEMENTS)
        .with_max_decoded_bytes(1 << 30);
    let mut mesh = draco_core::Mesh::new();
    MeshDecoder::new()
        .decode(&mut DecoderBuffer::new(accessors.view(draco.buffer_view)?).with_limits(limits), &mut mesh)
        .map_err(|error| damaged(format!("its Draco data cannot be decoded: {error}")))?;
    for (name, &id) in &draco.attributes {
        let Some(&accessor) = primitive.attributes.get(name) else { continue };
        let attribute = mesh
            .attribute_by_unique_id(id)
            .ok_or_else(|| damaged(format!("its Draco data has no {}", name.to_string())))?;
        accessors.spend::<[f32; 4]>(mesh.num_points())?;
        accessors.set_decoded(accessor.value(), attribute.read_f32s(mesh.num_points(), 4));
    }
    accessors.spend::<[u32; 3]>(mesh.num_faces())?;
    Ok(Some(mesh.faces().iter().flatten().map(|point| point.0).collect()))
}

/// Decodes every buffer view that meshoptimizer compressed. The newer extension adds a filter for colours.
pub(super) fn decode_meshopt(root: &Root, accessors: &mut Accessors) -> Result<(), FormatError> {
    for (index, view) in root.buffer_views.iter().enumerate() {
        let named = |name| extension::<Meshopt>(view.extensions.as_ref().map(|all| &all.others), name);
        let Some(packed) = named("EXT_meshopt_compression")?.or(named("KHR_meshopt_compression")?) else {
            continue;
        };
        accessors.spend::<u8>(packed.count.saturating_mul(packed.byte_stride))?;
        let source = accessors.range(index, packed.buffer, packed.byte_offset, packed.byte_length)?;
        let bytes = decode_view(&packed, source).map_err(|error| {
            damaged(format!("the meshopt data of buffer view {index} cannot be decoded: {error}"))
        })?;
        accessors.set_view(index, bytes);
    }
    Ok(())
}

fn decode_view(packed: &Meshopt, source: &[u8]) -> Result<Vec<u8>, Error> {
    let count = packed.count;
    let stride = packed.byte_stride;
    let workspace = &mut Workspace::default();
    let filter = packed.filter.as_deref().unwrap_or("NONE");
    let mode = Mode::parse(&packed.mode)?;
    let is_colour = filter == "COLOR";
    if mode != Mode::Attributes {
        return codec::decode_buffer_view(mode, Filter::parse(filter)?, count, stride, source, workspace);
    }
    // `decode_buffer_view` knows only the older extension's streams and filters.
    let mut bytes = codec::decode_vertex_buffer(count, stride, source, workspace)?;
    let unfilter = match (!is_colour).then(|| Filter::parse(filter)).transpose()? {
        None => codec::decode_filter_color,
        Some(Filter::None) => return Ok(bytes),
        Some(Filter::Octahedral) => codec::decode_filter_oct,
        Some(Filter::Quaternion) => codec::decode_filter_quat,
        Some(Filter::Exponential) => codec::decode_filter_exp,
    };
    unfilter(&mut bytes, count, stride, workspace)?;
    Ok(bytes)
}
