//! The number types in which binary files store heights.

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

    /// Converts every `stride`th sample of `stored`, which is in this machine's byte order.
    pub(super) fn convert(self, stored: &[u8], stride: usize, heights: &mut [f32]) {
        match self {
            Self::U8 => each(stored, stride, heights, |bytes| u8::from_ne_bytes(bytes).into()),
            Self::I8 => each(stored, stride, heights, |bytes| i8::from_ne_bytes(bytes).into()),
            Self::U16 => each(stored, stride, heights, |bytes| u16::from_ne_bytes(bytes).into()),
            Self::I16 => each(stored, stride, heights, |bytes| i16::from_ne_bytes(bytes).into()),
            Self::U32 => each(stored, stride, heights, |bytes| u32::from_ne_bytes(bytes) as f32),
            Self::I32 => each(stored, stride, heights, |bytes| i32::from_ne_bytes(bytes) as f32),
            Self::U64 => each(stored, stride, heights, |bytes| u64::from_ne_bytes(bytes) as f32),
            Self::I64 => each(stored, stride, heights, |bytes| i64::from_ne_bytes(bytes) as f32),
            Self::F16 => each(stored, stride, heights, |bytes| half::f16::from_ne_bytes(bytes).into()),
            Self::F32 => each(stored, stride, heights, f32::from_ne_bytes),
            Self::F64 => each(stored, stride, heights, |bytes| f64::from_ne_bytes(bytes) as f32),
        }
    }
}

fn each<const N: usize>(stored: &[u8], stride: usize, heights: &mut [f32], value: impl Fn([u8; N]) -> f32) {
    let (samples, _) = stored.as_chunks::<N>();
    let store = |(height, bytes): (&mut f32, &[u8; N])| *height = value(*bytes);
    // The common case gets a loop that vectorises.
    match stride {
        1 => heights.iter_mut().zip(samples).for_each(store),
        _ => heights.iter_mut().zip(samples.iter().step_by(stride)).for_each(store),
    }
}
