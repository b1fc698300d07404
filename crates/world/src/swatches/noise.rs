//! Random numbers and tiling noise, for drawing swatches.

/// A seeded sequence.
pub(super) struct Random(pub u32);

impl Random {
    /// From 0 to 1.
    pub fn unit(&mut self) -> f32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9);
        let bits = (self.0 ^ self.0 >> 16).wrapping_mul(0x7feb_352d);
        let bits = (bits ^ bits >> 15).wrapping_mul(0x846c_a68b);
        (bits >> 8) as f32 / (1 << 24) as f32
    }

    pub fn between(&mut self, least: f32, most: f32) -> f32 {
        least + (most - least) * self.unit()
    }

    /// Mostly near `least`, as the sizes of stones are.
    pub fn size(&mut self, least: f32, most: f32) -> f32 {
        least / (1.0 - self.unit() * (1.0 - (least / most).powi(2))).sqrt()
    }
}

/// A square of noise that joins at its edges, with a mean of 0 and a deviation of 1.
pub(super) struct Noise {
    values: Vec<f32>,
    side: usize,
}

impl Noise {
    /// Its widest forms fit `coarsest` times across it, and each finer octave has `gain` times the height of the last.
    /// Both sides are powers of two.
    pub fn new(side: usize, coarsest: usize, gain: f32, random: &mut Random) -> Self {
        let mut own = coarsest.min(side);
        let mut values = vec![0.0; own * own];
        let mut height = 1.0;
        loop {
            values.iter_mut().for_each(|value| *value += random.between(-height, height));
            if own == side {
                break;
            }
            values = doubled_and_turned(&doubled_and_turned(&values, own), own);
            (own, height) = (own * 2, height * gain);
        }
        let count = values.len() as f32;
        let mean = values.iter().sum::<f32>() / count;
        let deviation = (values.iter().map(|value| (value - mean).powi(2)).sum::<f32>() / count).sqrt();
        values.iter_mut().for_each(|value| *value = (*value - mean) / deviation);
        Self { values, side }
    }

    /// Any column and row will do.
    pub fn at(&self, column: usize, row: usize) -> f32 {
        self.values[(row & (self.side - 1)) * self.side + (column & (self.side - 1))]
    }
}

/// Doubles the length of each row by Chaikin's corner cutting, and makes the rows columns.
fn doubled_and_turned(values: &[f32], length: usize) -> Vec<f32> {
    let rows = values.len() / length;
    let mut turned = vec![0.0; values.len() * 2];
    for (row, own) in values.chunks(length).enumerate() {
        for (column, &value) in own.iter().enumerate() {
            let next = own[(column + 1) & (length - 1)];
            turned[2 * column * rows + row] = 0.75 * value + 0.25 * next;
            turned[(2 * column + 1) * rows + row] = 0.25 * value + 0.75 * next;
        }
    }
    turned
}
