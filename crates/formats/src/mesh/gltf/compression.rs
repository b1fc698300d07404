//! `EXT_meshopt_compression`, and `KHR_meshopt_compression`, which adds a filter for colours.

use meshoptimizer_rs::codec::{self, Filter, Mode};
use meshoptimizer_rs::{Error, Workspace};

use super::accessor::Accessors;
use super::damaged;
use super::json::{Meshopt, Root};
use crate::FormatError;

/// Decodes every compressed buffer view.
pub(super) fn decode(root: &Root, accessors: &mut Accessors) -> Result<(), FormatError> {
    for (index, view) in root.buffer_views.iter().enumerate() {
        let Some(packed) = &view.extensions.meshopt else { continue };
        accessors.spend::<u8>(packed.count.saturating_mul(packed.byte_stride))?;
        let source = accessors.range(index, packed.buffer, packed.byte_offset, packed.byte_length)?;
        let bytes = decode_view(packed, source).map_err(|error| {
            damaged(format!("the meshopt data of buffer view {index} cannot be decoded: {error}"))
        })?;
        accessors.set_view(index, bytes);
    }
    Ok(())
}

fn decode_view(packed: &Meshopt, source: &[u8]) -> Result<Vec<u8>, Error> {
    let (count, stride, workspace) = (packed.count, packed.byte_stride, &mut Workspace::default());
    let filter = packed.filter.as_deref().unwrap_or("NONE");
    let (mode, is_colour) = (Mode::parse(&packed.mode)?, filter == "COLOR");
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
