//! Numbers out of buffers, with every offset and count checked first.
//!
//! The `gltf` crate's readers are not used, since they panic on offsets that lie outside a buffer.

use std::borrow::Cow;
use std::collections::BTreeMap;

use gltf_json::Image;
use gltf_json::accessor::sparse::Sparse;
use gltf_json::accessor::{ComponentType, IndexComponentType, Type};
use gltf_json::validation::Checked::{Invalid, Valid};

use super::container::fetch;
use super::json::{FORMAT, Root, damaged, entry, size};
use crate::FormatError;
use crate::path::Sibling;

/// Accessors can be shared without limit, so a small file can unfold to any size.
const MOST_BYTES: u64 = 1 << 30;
/// The limit for an accessor that has no data behind it.
const MOST_ZEROS: usize = 1 << 24;

fn stored_value(component: ComponentType, bytes: &[u8]) -> f64 {
    let half = || [bytes[0], bytes[1]];
    let word = || [bytes[0], bytes[1], bytes[2], bytes[3]];
    match component {
        ComponentType::I8 => (bytes[0] as i8).into(),
        ComponentType::U8 => bytes[0].into(),
        ComponentType::I16 => i16::from_le_bytes(half()).into(),
        ComponentType::U16 => u16::from_le_bytes(half()).into(),
        ComponentType::U32 => u32::from_le_bytes(word()).into(),
        ComponentType::F32 => f32::from_le_bytes(word()).into(),
    }
}

fn normalised(component: ComponentType, value: f64) -> f64 {
    let full_scale = match component {
        ComponentType::I8 => 127.0,
        ComponentType::U8 => 255.0,
        ComponentType::I16 => 32_767.0,
        ComponentType::U16 => 65_535.0,
        ComponentType::U32 | ComponentType::F32 => return value,
    };
    (value / full_scale).max(-1.0)
}

pub(super) struct Accessors<'a> {
    root: &'a Root,
    embedded: Option<&'a [u8]>,
    sibling: Sibling<'a>,
    /// Those fetched so far, by address.
    buffers: BTreeMap<Option<&'a str>, Cow<'a, [u8]>>,
    /// What was compressed: the bytes of buffer views, and four numbers for each element of accessors.
    decoded_views: BTreeMap<usize, Vec<u8>>,
    decoded_accessors: BTreeMap<usize, Vec<f32>>,
    spent: u64,
}

impl<'a> Accessors<'a> {
    pub(super) fn new(root: &'a Root, embedded: Option<&'a [u8]>, sibling: Sibling<'a>) -> Self {
        Self {
            root,
            embedded,
            sibling,
            buffers: BTreeMap::new(),
            decoded_views: BTreeMap::new(),
            decoded_accessors: BTreeMap::new(),
            spent: 0,
        }
    }

    pub(super) fn set_view(&mut self, view: usize, bytes: Vec<u8>) {
        self.decoded_views.insert(view, bytes);
    }

    pub(super) fn set_decoded(&mut self, accessor: usize, values: Vec<f32>) {
        self.decoded_accessors.insert(accessor, values);
    }

    /// Counts an allocation of `count` values against the limit.
    pub(super) fn spend<T>(&mut self, count: usize) -> Result<(), FormatError> {
        self.spent = self.spent.saturating_add((count as u64).saturating_mul(size_of::<T>() as u64));
        match self.spent > MOST_BYTES {
            true => Err(FormatError::unsupported(FORMAT, "it is too large: it unfolds to more than 1 GiB")),
            false => Ok(()),
        }
    }

    pub(super) fn indices(&mut self, index: usize) -> Result<Vec<u32>, FormatError> {
        match self.component(index)? {
            ComponentType::U8 | ComponentType::U16 | ComponentType::U32 => {
                self.read(index, |[value]| value as u32)
            }
            _ => Err(damaged(format!("the indices in accessor {index} are not unsigned integers"))),
        }
    }

    /// The first `N` components of each element.
    pub(super) fn read<T: Clone, const N: usize>(
        &mut self,
        index: usize,
        convert: impl Fn([f64; N]) -> T,
    ) -> Result<Vec<T>, FormatError> {
        let accessor = entry(&self.root.accessors, "accessor", index)?;
        let component = self.component(index)?;
        let components = match accessor.type_ {
            Valid(shape @ (Type::Scalar | Type::Vec2 | Type::Vec3 | Type::Vec4)) => shape.multiplicity(),
            _ => 0,
        };
        if components < N {
            let wanted = ["SCALAR", "VEC2", "VEC3", "VEC4"][N - 1];
            return Err(damaged(format!("accessor {index} should be {wanted}")));
        }
        let element_bytes = components * component.size();
        let checked = |stored: [f64; N]| {
            let values =
                if accessor.normalized { stored.map(|value| normalised(component, value)) } else { stored };
            let cause = || damaged(format!("accessor {index} holds NaN or an infinity"));
            values.iter().all(|value| value.is_finite()).then(|| convert(values)).ok_or_else(cause)
        };
        let element = |bytes: &[u8]| {
            checked(std::array::from_fn(|at| stored_value(component, &bytes[at * component.size()..])))
        };
        if let Some(count) = self.decoded_accessors.get(&index).map(|values| values.len() / 4) {
            self.spend::<T>(count)?;
            let decoded = self.decoded_accessors[&index].as_chunks::<4>().0.iter();
            return decoded.map(|values| checked(std::array::from_fn(|at| values[at].into()))).collect();
        }
        let count = size(accessor.count);
        self.spend::<T>(count)?;
        let mut elements = match accessor.buffer_view {
            Some(view) => {
                let stored =
                    self.elements(view.value(), accessor.byte_offset.map_or(0, size), count, element_bytes)?;
                stored.map(element).collect::<Result<_, _>>()?
            }
            None if count <= MOST_ZEROS => vec![convert([0.0; N]); count],
            None => return Err(damaged(format!("accessor {index} has no data"))),
        };
        if let Some(Sparse { count, indices, values, .. }) = &accessor.sparse {
            let Valid(IndexComponentType(kind)) = indices.component_type else {
                return Err(damaged(format!(
                    "the indices of sparse accessor {index} are not unsigned integers"
                )));
            };
            let count = size(*count);
            self.spend::<usize>(count)?;
            let places =
                self.elements(indices.buffer_view.value(), size(indices.byte_offset), count, kind.size())?;
            let places = Vec::from_iter(places.map(|bytes| stored_value(kind, bytes) as usize));
            let values =
                self.elements(values.buffer_view.value(), size(values.byte_offset), count, element_bytes)?;
            for (place, bytes) in places.into_iter().zip(values) {
                let beyond = || damaged(format!("sparse accessor {index} changes an element beyond its end"));
                *elements.get_mut(place).ok_or_else(beyond)? = element(bytes)?;
            }
        }
        Ok(elements)
    }

    fn component(&self, index: usize) -> Result<ComponentType, FormatError> {
        match entry(&self.root.accessors, "accessor", index)?.component_type {
            Valid(component) => Ok(component.0),
            Invalid => Err(damaged(format!("accessor {index} has an unknown component type"))),
        }
    }

    fn elements(
        &mut self,
        view_index: usize,
        offset: usize,
        count: usize,
        element_bytes: usize,
    ) -> Result<impl Iterator<Item = &[u8]>, FormatError> {
        let view = entry(&self.root.buffer_views, "buffer view", view_index)?;
        let stride =
            view.byte_stride.map(|stride| stride.0).filter(|&stride| stride > 0).unwrap_or(element_bytes);
        let bytes = self.view(view_index)?;
        let length = count
            .checked_sub(1)
            .map_or(0, |steps| steps.saturating_mul(stride).saturating_add(element_bytes));
        let bytes =
            bytes.get(offset..).and_then(|rest| rest.get(..length)).filter(|_| stride >= element_bytes);
        let bytes =
            bytes.ok_or_else(|| damaged(format!("an accessor does not fit buffer view {view_index}")))?;
        Ok(bytes.chunks(stride))
    }

    /// The bytes of a picture's file.
    pub(super) fn image(&mut self, images: &[Image], index: usize) -> Result<Vec<u8>, FormatError> {
        let image = entry(images, "image", index)?;
        match (&image.uri, image.buffer_view) {
            (Some(uri), _) => fetch(uri, self.sibling),
            (None, Some(view)) => Ok(self.view(view.value())?.to_vec()),
            (None, None) => Err(damaged(format!("image {index} has no data"))),
        }
    }

    pub(super) fn view(&mut self, index: usize) -> Result<&[u8], FormatError> {
        let view = entry(&self.root.buffer_views, "buffer view", index)?;
        match self.decoded_views.contains_key(&index) {
            true => Ok(&self.decoded_views[&index]),
            false => self.range(
                index,
                view.buffer.value(),
                view.byte_offset.map_or(0, size),
                size(view.byte_length),
            ),
        }
    }

    /// The part of a buffer that a view names.
    pub(super) fn range(
        &mut self,
        view: usize,
        buffer: usize,
        offset: usize,
        length: usize,
    ) -> Result<&[u8], FormatError> {
        let bytes = self.buffer(buffer)?.get(offset..).and_then(|rest| rest.get(..length));
        bytes.ok_or_else(|| damaged(format!("buffer view {view} runs past its buffer")))
    }

    fn buffer(&mut self, index: usize) -> Result<&[u8], FormatError> {
        let buffer = entry(&self.root.buffers, "buffer", index)?;
        let uri = buffer.uri.as_deref();
        if !self.buffers.contains_key(&uri) {
            let bytes = match (uri, self.embedded) {
                (Some(uri), _) => fetch(uri, self.sibling)?.into(),
                (None, Some(embedded)) => Cow::Borrowed(embedded),
                (None, None) => return Err(damaged(format!("buffer {index} is missing: it has no address"))),
            };
            self.spend::<u8>(bytes.len())?;
            self.buffers.insert(uri, bytes);
        }
        let bytes = &self.buffers[&uri];
        bytes.get(..size(buffer.byte_length)).ok_or_else(|| {
            let name = uri
                .filter(|uri| !uri.starts_with("data:"))
                .map_or(index.to_string(), |uri| format!("{uri:?}"));
            damaged(format!(
                "buffer {name} is truncated: it has {} bytes of {}",
                bytes.len(),
                buffer.byte_length.0
            ))
        })
    }
}
