//! Numbers out of buffers, with every offset and count checked first.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::container::{Sibling, fetch};
use super::json::Root;
use super::{FORMAT, damaged, entry};
use crate::FormatError;

/// Accessors can be shared without limit, so a small file can unfold to any size.
const MOST_BYTES: u64 = 1 << 30;
/// The limit for an accessor that has no data behind it.
const MOST_ZEROS: usize = 1 << 24;

#[derive(Clone, Copy, PartialEq)]
enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl Component {
    fn of(code: u32) -> Result<Self, FormatError> {
        Ok(match code {
            5120 => Self::I8,
            5121 => Self::U8,
            5122 => Self::I16,
            5123 => Self::U16,
            5125 => Self::U32,
            5126 => Self::F32,
            _ => return Err(damaged(format!("{code} is not a component type"))),
        })
    }

    fn bytes(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    fn value(self, bytes: &[u8]) -> f64 {
        let half = || [bytes[0], bytes[1]];
        let word = || [bytes[0], bytes[1], bytes[2], bytes[3]];
        match self {
            Self::I8 => (bytes[0] as i8).into(),
            Self::U8 => bytes[0].into(),
            Self::I16 => i16::from_le_bytes(half()).into(),
            Self::U16 => u16::from_le_bytes(half()).into(),
            Self::U32 => u32::from_le_bytes(word()).into(),
            Self::F32 => f32::from_le_bytes(word()).into(),
        }
    }

    fn normalised(self, value: f64) -> f64 {
        let full_scale = match self {
            Self::I8 => 127.0,
            Self::U8 => 255.0,
            Self::I16 => 32_767.0,
            Self::U16 => 65_535.0,
            Self::U32 | Self::F32 => return value,
        };
        (value / full_scale).max(-1.0)
    }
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

    /// Asks leave to allocate `count` values.
    pub(super) fn spend<T>(&mut self, count: usize) -> Result<(), FormatError> {
        self.spent = self.spent.saturating_add((count as u64).saturating_mul(size_of::<T>() as u64));
        match self.spent > MOST_BYTES {
            true => Err(FormatError::unsupported(FORMAT, "it is too large: it unfolds to more than 1 GiB")),
            false => Ok(()),
        }
    }

    pub(super) fn indices(&mut self, index: usize) -> Result<Vec<u32>, FormatError> {
        match Component::of(entry(&self.root.accessors, "accessor", index)?.component_type)? {
            Component::U8 | Component::U16 | Component::U32 => self.read(index, |[value]| value as u32),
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
        let component = Component::of(accessor.component_type)?;
        let shapes = ["SCALAR", "VEC2", "VEC3", "VEC4"];
        let components = shapes.iter().position(|&shape| shape == accessor.shape).map_or(0, |at| at + 1);
        if components < N {
            return Err(damaged(format!("accessor {index} should be {}", shapes[N - 1])));
        }
        let size = components * component.bytes();
        let checked = |stored: [f64; N]| {
            let values =
                if accessor.normalized { stored.map(|value| component.normalised(value)) } else { stored };
            let cause = || damaged(format!("accessor {index} holds NaN or an infinity"));
            values.iter().all(|value| value.is_finite()).then(|| convert(values)).ok_or_else(cause)
        };
        let element = |bytes: &[u8]| {
            checked(std::array::from_fn(|at| component.value(&bytes[at * component.bytes()..])))
        };
        if let Some(count) = self.decoded_accessors.get(&index).map(|values| values.len() / 4) {
            self.spend::<T>(count)?;
            let decoded = self.decoded_accessors[&index].as_chunks::<4>().0.iter();
            return decoded.map(|values| checked(std::array::from_fn(|at| values[at].into()))).collect();
        }
        self.spend::<T>(accessor.count)?;
        let mut elements = match accessor.buffer_view {
            Some(view) => {
                let stored = self.elements(view, accessor.byte_offset, accessor.count, size)?;
                stored.map(element).collect::<Result<_, _>>()?
            }
            None if accessor.count <= MOST_ZEROS => vec![convert([0.0; N]); accessor.count],
            None => return Err(damaged(format!("accessor {index} has no data"))),
        };
        if let Some(sparse) = &accessor.sparse {
            let (kind, places, values) =
                (Component::of(sparse.indices.component_type)?, &sparse.indices, &sparse.values);
            self.spend::<usize>(sparse.count)?;
            let places = self.elements(places.buffer_view, places.byte_offset, sparse.count, kind.bytes())?;
            let places = Vec::from_iter(places.map(|bytes| kind.value(bytes) as usize));
            let values = self.elements(values.buffer_view, values.byte_offset, sparse.count, size)?;
            for (place, bytes) in places.into_iter().zip(values) {
                let beyond = || damaged(format!("sparse accessor {index} changes an element beyond its end"));
                *elements.get_mut(place).ok_or_else(beyond)? = element(bytes)?;
            }
        }
        Ok(elements)
    }

    fn elements(
        &mut self,
        view_index: usize,
        offset: usize,
        count: usize,
        size: usize,
    ) -> Result<impl Iterator<Item = &[u8]>, FormatError> {
        let view = entry(&self.root.buffer_views, "buffer view", view_index)?;
        let stride = view.byte_stride.filter(|&stride| stride > 0).unwrap_or(size);
        let bytes = self.view(view_index)?;
        let length =
            count.checked_sub(1).map_or(0, |steps| steps.saturating_mul(stride).saturating_add(size));
        let bytes = bytes.get(offset..).and_then(|rest| rest.get(..length)).filter(|_| stride >= size);
        let bytes =
            bytes.ok_or_else(|| damaged(format!("an accessor does not fit buffer view {view_index}")))?;
        Ok(bytes.chunks(stride))
    }

    /// The bytes of a picture's file.
    pub(super) fn image(&mut self, index: usize) -> Result<Vec<u8>, FormatError> {
        let image = entry(&self.root.images, "image", index)?;
        match (&image.uri, image.buffer_view) {
            (Some(uri), _) => fetch(uri, self.sibling),
            (None, Some(view)) => Ok(self.view(view)?.to_vec()),
            (None, None) => Err(damaged(format!("image {index} has no data"))),
        }
    }

    pub(super) fn view(&mut self, index: usize) -> Result<&[u8], FormatError> {
        let view = entry(&self.root.buffer_views, "buffer view", index)?;
        match self.decoded_views.contains_key(&index) {
            true => Ok(&self.decoded_views[&index]),
            false => self.range(index, view.buffer, view.byte_offset, view.byte_length),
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
        bytes.get(..buffer.byte_length).ok_or_else(|| {
            let name = uri
                .filter(|uri| !uri.starts_with("data:"))
                .map_or(index.to_string(), |uri| format!("{uri:?}"));
            damaged(format!(
                "buffer {name} is truncated: it has {} bytes of {}",
                bytes.len(),
                buffer.byte_length
            ))
        })
    }
}
