//! A lattice of samples on a map, and the way from one lattice to another.

use glam::{DVec2, I64Vec2};

use crate::elevation::coordinates::wrapped;
use crate::elevation::crs::Crs;
use crate::{CoordinateSystem, Georeference, LatLon};

/// Positions that differ by less than this share of a cell are the same.
const TOLERANCE: f64 = 0.02;

/// Samples from `first` up to, but without, `end`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Window {
    pub first: I64Vec2,
    pub end: I64Vec2,
}

impl Window {
    pub fn of_size(size: [u32; 2]) -> Self {
        Self::of_crop([0, 0, size[0], size[1]])
    }

    pub fn of_crop(crop: [u32; 4]) -> Self {
        let [column, row, across, down] = crop.map(i64::from);
        Self { first: I64Vec2::new(column, row), end: I64Vec2::new(column + across, row + down) }
    }

    /// The samples that lie between two positions.
    pub fn between([low, high]: [DVec2; 2]) -> Self {
        // Far beyond any mosaic, and safe to add to.
        let whole = |at: DVec2| at.clamp(DVec2::splat(-1e12), DVec2::splat(1e12)).as_i64vec2();
        Self { first: whole(low.ceil()), end: whole(high.floor()) + 1 }
    }

    pub fn size(self) -> [u32; 2] {
        (self.end - self.first).to_array().map(|side| side.clamp(0, u32::MAX.into()) as u32)
    }

    pub fn count(self) -> u64 {
        self.size().map(u64::from).iter().product()
    }

    pub fn crop(self) -> [u32; 4] {
        let [across, down] = self.size();
        [self.first.x as u32, self.first.y as u32, across, down]
    }

    pub fn contains(self, at: I64Vec2) -> bool {
        at.cmpge(self.first).all() && at.cmplt(self.end).all()
    }

    /// Of a sample, among the window's own in rows.
    pub fn index(self, at: I64Vec2) -> usize {
        ((at.y - self.first.y) * (self.end.x - self.first.x) + at.x - self.first.x) as usize
    }

    pub fn shared(self, other: Self) -> Option<Self> {
        let shared = Self { first: self.first.max(other.first), end: self.end.min(other.end) };
        shared.first.cmplt(shared.end).all().then_some(shared)
    }

    pub fn union(self, other: Self) -> Self {
        Self { first: self.first.min(other.first), end: self.end.max(other.end) }
    }

    pub fn grown(self, by: I64Vec2) -> Self {
        Self { first: self.first - by, end: self.end + by }
    }

    /// As counted from another origin.
    pub fn counted_from(self, origin: I64Vec2) -> Self {
        Self { first: self.first - origin, end: self.end - origin }
    }
}

#[derive(Clone)]
pub(super) struct Frame {
    pub place: Georeference,
    pub system: Option<CoordinateSystem>,
    pub crs: Crs,
    pub size: [u32; 2],
}

impl Frame {
    pub fn new(place: Georeference, size: [u32; 2]) -> Self {
        Self { system: place.system(), crs: place.crs().unwrap_or(Crs::METRES), place, size }
    }

    /// The window may reach beyond the frame.
    pub fn cut(&self, window: Window) -> Self {
        let place = self.place.clone().reframed(window.first.as_dvec2().into(), [1.0; 2]);
        Self { place, system: self.system.clone(), crs: self.crs, size: window.size() }
    }

    /// Another number of samples between the same corners.
    pub fn respaced(self, size: [u32; 2]) -> Self {
        Self { place: self.place.respaced(self.size, size), size, ..self }
    }

    pub fn middle(&self) -> DVec2 {
        (DVec2::from(self.size.map(f64::from)) - 1.0) / 2.0
    }

    /// Ground metres between samples, in the middle.
    pub fn cell_m(&self) -> Option<[f64; 2]> {
        self.place.cell_m(&self.crs, self.size)
    }

    pub fn lat_lon(&self, sample: DVec2) -> Option<LatLon> {
        self.system.as_ref()?.to_lat_lon(self.place.to_map(sample.into()))
    }
}

/// From the samples of one frame to those of another.
pub(super) struct Mapping<'a> {
    from: &'a Frame,
    to: &'a Frame,
    /// `None` if they share a map.
    systems: Option<[&'a CoordinateSystem; 2]>,
    period: Option<f64>,
    /// On a map that repeats round the globe, positions are taken within half a turn of this.
    near_x: f64,
}

impl<'a> Mapping<'a> {
    /// For looking samples up in `to`.
    pub fn new(from: &'a Frame, to: &'a Frame) -> Self {
        let systems = from.system.as_ref().zip(to.system.as_ref()).filter(|(from, to)| from != to);
        let period = to.system.as_ref().and_then(CoordinateSystem::period);
        Self {
            from,
            to,
            systems: systems.map(Into::into),
            period,
            near_x: to.place.to_map(to.middle().into())[0],
        }
    }

    /// For laying `from` beside `to` in one piece, even if it lies across the far side of the globe.
    pub fn unbroken(from: &'a Frame, to: &'a Frame) -> Self {
        let mapping = Self::new(from, to);
        Self { near_x: mapping.position(from.middle()).map_or(mapping.near_x, |[x, _]| x), ..mapping }
    }

    fn position(&self, sample: DVec2) -> Option<[f64; 2]> {
        let own = self.from.place.to_map(sample.into());
        let [x, y] = match self.systems {
            Some([from, to]) => to.from_lat_lon(from.to_lat_lon(own)?)?,
            None => own,
        };
        Some([self.period.map_or(x, |period| self.near_x + wrapped(x - self.near_x, period)), y])
    }

    pub fn sample(&self, sample: DVec2) -> Option<DVec2> {
        self.to.place.to_sample(self.position(sample)?).map(DVec2::from)
    }

    /// Where `from` lies, if its samples are samples of `to`'s lattice.
    pub fn alignment(&self) -> Option<Window> {
        let first = self.sample(DVec2::ZERO)?.round();
        let last = self.from.middle() * 2.0;
        let is_aligned =
            |corner| self.sample(corner).is_some_and(|at| at.abs_diff_eq(first + corner, TOLERANCE));
        let corners = [DVec2::ZERO, last, last * DVec2::X, last * DVec2::Y];
        corners.into_iter().all(is_aligned).then(|| Window::between([first, first + last]))
    }

    /// The samples of `to`'s lattice in a box round all of `from`'s pixels.
    pub fn bounds(&self) -> Option<Window> {
        /// Edges bend on another map, and a pole may lie inside them.
        const STEPS: u32 = 16;
        let steps = if self.systems.is_some() { STEPS } else { 1 };
        let step = DVec2::from(self.from.size.map(f64::from)) / f64::from(steps);
        let points = (0..=steps).flat_map(|row| (0..=steps).map(move |column| [column, row].map(f64::from)));
        let mapped = points.filter_map(|at| self.sample(DVec2::from(at) * step - 0.5)).map(|at| [at, at]);
        mapped.reduce(|[low, high], [at, _]| [low.min(at), high.max(at)]).map(Window::between)
    }

    /// Maps a row of samples from `first` eastwards. As in GDAL, a stretch that is nearly straight is interpolated.
    pub fn row(&self, first: DVec2, mapped: &mut [Option<DVec2>]) {
        const LONGEST_STRETCH: usize = 64;
        let last = mapped.len().saturating_sub(1) as f64;
        let at = |column: f64| self.sample(first + DVec2::X * column);
        if mapped.len() <= 3 {
            return (0..).zip(mapped).for_each(|(column, sample)| *sample = at(column.into()));
        }
        if mapped.len() <= LONGEST_STRETCH
            && let [Some(start), Some(middle), Some(end)] = [0.0, last / 2.0, last].map(at)
            && start.midpoint(end).abs_diff_eq(middle, TOLERANCE)
        {
            for (column, sample) in (0..).zip(mapped) {
                *sample = Some(start.lerp(end, f64::from(column) / last));
            }
            return;
        }
        let (west, east) = mapped.split_at_mut(mapped.len() / 2);
        self.row(first + DVec2::X * west.len() as f64, east);
        self.row(first, west);
    }
}
