//! The range of heights among voids.

/// The lowest and highest samples that are not voids.
pub(crate) fn valid_range(samples: &[f32]) -> Option<[f32; 2]> {
    // Independent lanes let the compiler vectorise; a comparison with NaN is false.
    let (mut lows, mut highs) = ([f32::INFINITY; 8], [f32::NEG_INFINITY; 8]);
    let mut widen = |group: &[f32]| {
        for ((low, high), &sample) in lows.iter_mut().zip(&mut highs).zip(group) {
            *low = if sample < *low { sample } else { *low };
            *high = if sample > *high { sample } else { *high };
        }
    };
    let (groups, rest) = samples.as_chunks::<8>();
    groups.iter().for_each(|group| widen(group));
    widen(rest);
    let (low, high) = (lows.into_iter().reduce(f32::min)?, highs.into_iter().reduce(f32::max)?);
    (low <= high).then_some([low, high])
}
