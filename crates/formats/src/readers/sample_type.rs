//! The number types in which binary files store heights.

use crate::ByteOrder;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum SampleType {
    U8,
    I8,
    U16,
    I16,
    U32,
    I32,
    U64,
    I64,
    F16,
    F32,
    F64,
}

impl SampleType {
    pub(super) fn bytes(self) -> usize {
        match self {
            Self::U8 | Self::I8 => 1,
            Self::U16 | Self::I16 | Self::F16 => 2,
            Self::U32 | Self::I32 | Self::F32 => 4,
            Self::U64 | Self::I64 | Self::F64 => 8,
        }
    }

    /// Converts every `stride`th sample of `stored`.
    pub(super) fn convert(self, stored: &[u8], order: ByteOrder, stride: usize, heights: &mut [f32]) {
        let run = Run { stored, order, stride, heights };
        match self {
            Self::U8 => run.each(|bytes| u8::from_ne_bytes(bytes).into()),
            Self::I8 => run.each(|bytes| i8::from_ne_bytes(bytes).into()),
            Self::U16 => run.each(|bytes| u16::from_ne_bytes(bytes).into()),
            Self::I16 => run.each(|bytes| i16::from_ne_bytes(bytes).into()),
            Self::U32 => run.each(|bytes| u32::from_ne_bytes(bytes) as f32),
            Self::I32 => run.each(|bytes| i32::from_ne_bytes(bytes) as f32),
            Self::U64 => run.each(|bytes| u64::from_ne_bytes(bytes) as f32),
            Self::I64 => run.each(|bytes| i64::from_ne_bytes(bytes) as f32),
            Self::F16 => run.each(|bytes| half::f16::from_ne_bytes(bytes).into()),
            Self::F32 => run.each(f32::from_ne_bytes),
            Self::F64 => run.each(|bytes| f64::from_ne_bytes(bytes) as f32),
        }
    }
}

struct Run<'a> {
    stored: &'a [u8],
    order: ByteOrder,
    stride: usize,
    heights: &'a mut [f32],
}

impl Run<'_> {
    fn each<const N: usize>(self, value: impl Fn([u8; N]) -> f32) {
        let (samples, _) = self.stored.as_chunks::<N>();
        let is_native = self.order == ByteOrder::NATIVE;
        // The common case gets a loop that vectorises.
        if is_native && self.stride == 1 {
            return self.heights.iter_mut().zip(samples).for_each(|(height, &bytes)| *height = value(bytes));
        }
        for (height, mut bytes) in self.heights.iter_mut().zip(samples.iter().step_by(self.stride).copied()) {
            if !is_native {
                bytes.reverse();
            }
            *height = value(bytes);
        }
    }
}
