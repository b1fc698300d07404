//! A square of ground seen from above, on which things are laid. The highest shows. Lengths are metres.

use glam::Vec2;

use super::noise::Noise;

/// The means of the two colours' channels, as `lookup.wgsl` has them. An accent is sparse, and needs the room.
pub(super) const MEANS: [f32; 2] = [0.25, 0.08];
/// The steepest rise over run that a texel holds, likewise.
const STEEPEST: f32 = 2.0;

/// Texels from the finest level to the coarsest: the slope east and south, and the amounts of the two colours.
pub(super) type Mipmaps = Vec<Vec<[u8; 4]>>;

#[derive(Clone, Copy, Default)]
pub(super) struct Texel {
    pub height: f32,
    /// About 1.
    pub tone: f32,
    /// The accent's share of its colour.
    pub accent: f32,
}

pub(super) struct Canvas {
    texels: Vec<Texel>,
    /// A power of two.
    side: usize,
    pub width: f32,
}

impl Canvas {
    pub fn new(side: usize, width: f32, ground: impl Fn(usize, usize) -> Texel) -> Self {
        Self { texels: (0..side * side).map(|at| ground(at % side, at / side)).collect(), side, width }
    }

    /// The column and the row of a place.
    pub fn locate(&self, place: Vec2) -> (usize, usize) {
        // Far enough from 0 that nothing drawn is negative.
        let texel = |along: f32| ((along / self.width + 4.0) * self.side as f32) as usize & (self.side - 1);
        (texel(place.x), texel(place.y))
    }

    pub fn height_at(&self, place: Vec2) -> f32 {
        let (column, row) = self.locate(place);
        self.texels[row * self.side + column].height
    }

    fn lay(&mut self, place: Vec2, texel: Texel) {
        let (column, row) = self.locate(place);
        let own = &mut self.texels[row * self.side + column];
        if texel.height > own.height {
            *own = texel;
        }
    }

    /// Lays a shape whose length runs along the unit vector `axis`. It is asked about places from -1 to 1 each way,
    /// which are `radii` along and across.
    pub fn stamp(&mut self, middle: Vec2, axis: Vec2, radii: Vec2, shape: impl Fn(Vec2) -> Option<Texel>) {
        let texel = self.width / self.side as f32;
        let reach = ((axis * radii.x).abs() + (axis.perp() * radii.y).abs()) / texel;
        let [first, last] = [-reach, reach].map(|reach| (middle / texel + reach).floor().as_ivec2());
        let [along, across] = [axis / radii.x, axis.perp() / radii.y];
        for row in first.y..=last.y {
            for column in first.x..=last.x {
                let place = Vec2::new(column as f32 + 0.5, row as f32 + 0.5) * texel;
                let own = Vec2::new((place - middle).dot(along), (place - middle).dot(across));
                if let Some(texel) = (own.abs().max_element() < 1.0).then(|| shape(own)).flatten() {
                    self.lay(place, texel);
                }
            }
        }
    }

    /// Lays a line of one texel's width, which veers to the side by `bend` of its length and climbs by `rise`.
    pub fn strand(&mut self, from: Vec2, along: Vec2, bend: f32, rise: f32, texel: Texel) {
        let steps = (along.length() / self.width * self.side as f32 * 1.2) as u32 + 1;
        for step in 0..=steps {
            let share = step as f32 / steps as f32;
            let place = from + (along + along.perp() * (bend * share)) * share;
            self.lay(place, Texel { height: texel.height + rise * share, ..texel });
        }
    }

    /// `change` is given each texel's column and row.
    pub fn texels_changed(&self, change: impl Fn(usize, usize, Texel) -> Texel) -> Self {
        Self::new(self.side, self.width, |x, y| change(x, y, self.texels[y * self.side + x]))
    }

    /// Moves every texel about so far by a noise, which makes outlines ragged.
    pub fn frayed(&self, noise: &Noise, by: f32) -> Self {
        let texel = self.width / self.side as f32;
        Self::new(self.side, self.width, |x, y| {
            let shift = Vec2::new(noise.at(x, y), noise.at(x + self.side / 2, y + self.side / 3)) * by;
            let (column, row) = self.locate(Vec2::new(x as f32 + 0.5, y as f32 + 0.5) * texel + shift);
            self.texels[row * self.side + column]
        })
    }

    /// With each tone multiplied by `factor(column, row)`.
    pub fn roughened(mut self, factor: impl Fn(usize, usize) -> f32) -> Self {
        for (index, texel) in self.texels.iter_mut().enumerate() {
            texel.tone *= factor(index % self.side, index / self.side);
        }
        self
    }

    /// Darkens what lies lower than its surroundings within `reach`, by half at `depth` below them.
    pub fn shaded(mut self, reach: f32, depth: f32) -> Self {
        let radius = ((reach / self.width * self.side as f32) as usize).max(1);
        let heights = Vec::from_iter(self.texels.iter().map(|texel| texel.height));
        let around = blurred_and_turned(&blurred_and_turned(&heights, self.side, radius), self.side, radius);
        for (texel, around) in self.texels.iter_mut().zip(around) {
            texel.tone /= 1.0 + ((around - texel.height) / depth).max(-0.15);
        }
        self
    }

    pub fn mipmaps(&self) -> Mipmaps {
        let side = self.side;
        let height =
            |column: usize, row: usize| self.texels[(row & (side - 1)) * side + (column & (side - 1))].height;
        let per_height = side as f32 / (2.0 * self.width * STEEPEST);
        let amounts =
            |texel: &Texel| [1.0 - texel.accent, texel.accent].map(|share| (share * texel.tone).max(0.0));
        let totals = self
            .texels
            .iter()
            .map(amounts)
            .fold([0.0; 2], |sum, [own, accent]| [sum[0] + own, sum[1] + accent]);
        let scales = [0, 1].map(|colour| MEANS[colour] * self.texels.len() as f32 / totals[colour]);
        let mut level = Vec::from_iter(self.texels.iter().enumerate().map(|(at, texel)| {
            let (column, row) = (at % side, at / side);
            let east = height(column + 1, row) - height(column + side - 1, row);
            let south = height(column, row + 1) - height(column, row + side - 1);
            let [east, south] =
                [east, south].map(|rise| ((rise * per_height).clamp(-1.0, 1.0) * 127.0 + 128.0) / 255.0);
            let [own, accent] = amounts(texel);
            [east, south, (own * scales[0]).min(1.0), (accent * scales[1]).min(1.0)]
        }));
        let mut levels = Vec::new();
        for own in (0..=side.ilog2()).map(|halvings| side >> halvings) {
            levels.push(level.iter().map(|texel| texel.map(|value| (value * 255.0 + 0.5) as u8)).collect());
            level = Vec::from_iter((0..own * own / 4).map(|at| {
                let first = at / (own / 2) * 2 * own + at % (own / 2) * 2;
                let [a, b, c, d] = [0, 1, own, own + 1].map(|step| level[first + step]);
                [0, 1, 2, 3].map(|channel| (a[channel] + b[channel] + c[channel] + d[channel]) * 0.25)
            }));
        }
        levels
    }
}

/// Averages each row over `radius` texels to either side, and makes the rows columns.
fn blurred_and_turned(values: &[f32], side: usize, radius: usize) -> Vec<f32> {
    let mut turned = vec![0.0; values.len()];
    for (row, own) in values.chunks(side).enumerate() {
        let at = |column: usize| own[(column + side - radius) & (side - 1)];
        let mut sum: f32 = (0..2 * radius).map(at).sum();
        for column in 0..side {
            sum += at(column + 2 * radius);
            turned[column * side + row] = sum / (2 * radius + 1) as f32;
            sum -= at(column);
        }
    }
    turned
}
