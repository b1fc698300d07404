//! A rectangle of a grid's samples.

use std::borrow::Cow;

use glam::{DVec2, UVec2};

use crate::Grid;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    /// The column and the row of its north-west sample.
    pub first: UVec2,
    /// Its columns and rows.
    pub sides: UVec2,
}

impl Window {
    pub fn whole(sides: [u32; 2]) -> Self {
        Self { first: UVec2::ZERO, sides: sides.into() }
    }

    /// Its own samples, centred on the origin as every grid is.
    pub fn grid(&self, whole: Grid) -> Grid {
        Grid { columns: self.sides.x, rows: self.sides.y, ..whole }
    }

    /// Where its middle lies on the whole.
    pub fn centre(&self, whole: Grid) -> DVec2 {
        let middle = self.first.as_dvec2() + (self.sides - 1).as_dvec2() * 0.5;
        (middle - whole.cells().as_dvec2() * 0.5) * whole.cell.as_dvec2()
    }

    /// With one more sample on each side where the whole has one.
    pub fn grown(&self, whole: Grid) -> Self {
        let first = self.first.saturating_sub(UVec2::ONE);
        Self { first, sides: (self.first + self.sides + 1).min(whole.sides().into()) - first }
    }

    /// The same samples, counted from the first of a window round it.
    pub fn within(&self, outer: &Self) -> Self {
        Self { first: self.first - outer.first, ..*self }
    }

    /// The same part of a picture with other sides. `None` if its edges fall between pixels.
    pub fn scaled(&self, from: [u32; 2], to: [u32; 2]) -> Option<Self> {
        let [from, to] = [from, to].map(|sides| (UVec2::from(sides) - 1).as_u64vec2());
        let scale = |cells: UVec2| {
            let scaled = cells.as_u64vec2() * to;
            ((scaled % from).max_element() == 0).then(|| (scaled / from).as_uvec2())
        };
        Some(Self { first: scale(self.first)?, sides: scale(self.sides - 1)? + 1 })
    }

    /// Its part of a picture with these sides, which may have several values for each sample.
    pub fn cut<'a, T: Clone>(&self, whole: &'a [T], [columns, rows]: [u32; 2]) -> Cow<'a, [T]> {
        if self.sides.to_array() == [columns, rows] || whole.is_empty() {
            return whole.into();
        }
        let line = whole.len() / rows as usize;
        let [start, length] =
            [self.first.x, self.sides.x].map(|count| count as usize * (line / columns as usize));
        let lines = whole.chunks_exact(line).skip(self.first.y as usize).take(self.sides.y as usize);
        Vec::from_iter(lines.map(|line| &line[start..][..length])).concat().into()
    }
}
