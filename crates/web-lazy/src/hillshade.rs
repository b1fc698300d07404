//! The import dialog's picture of the land from above.

/// The mean slope at which the land is shaded, whatever its own is.
const SHADE_SLOPE: f32 = 0.45;

/// RGBA pixels, lit from the north-west and tinted by height. Voids must have been filled, and come out clear.
pub fn shade(heights: &[f32], width: usize, is_void: &[bool]) -> Vec<u8> {
    let rise = |at: usize| {
        let west = at - usize::from(!at.is_multiple_of(width));
        let east = at + usize::from(at % width + 1 < width);
        let north = at.checked_sub(width).unwrap_or(at);
        let south = if at + width < heights.len() { at + width } else { at };
        [heights[east] - heights[west], heights[south] - heights[north]]
    };
    let steepness =
        (0..heights.len()).map(rise).map(|[east, south]| east.hypot(south)).filter(|&each| each > 0.0);
    let (sum, count) = steepness.fold((0.0, 0.0), |(sum, count), each| (sum + each, count + 1.0));
    let gain = if sum > 0.0 { SHADE_SLOPE * count / sum } else { 0.0 };
    let low = heights.iter().copied().fold(f32::MAX, f32::min);
    let relief = (heights.iter().copied().fold(f32::MIN, f32::max) - low).max(1e-20);
    let pixel = |at: usize| {
        let [east, south] = rise(at).map(|each| each * gain);
        let light = (0.5 * (east + south) + 0.7) / (1.0 + east * east + south * south).sqrt();
        let altitude = ((heights[at] - low) / relief).clamp(0.0, 1.0);
        let [red, green, blue] = [(168.0, 255.0), (186.0, 243.0), (146.0, 222.0)].map(|(valley, summit)| {
            ((valley + (summit - valley) * altitude) * (0.28 + 0.8 * light.max(0.0))) as u8
        });
        [red, green, blue, if is_void[at] { 0 } else { 255 }]
    };
    (0..heights.len()).flat_map(pixel).collect()
}
