//! What an audit found.

/// A way for one point to break a contract.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The anchor floats or is buried.
    OffSurface,
    /// Another anchor is nearer in plan than the spacing. Both of a pair are at fault.
    TooClose,
    /// The normal is not the surface's.
    WrongNormal,
    /// The ground is steeper than the slope limit.
    TooSteep,
    /// The density there is 0.
    ZeroDensity,
}

impl Fault {
    /// The sRGB colour that marks it in a [`crate::picture()`]: red, orange, blue, purple and black, in order.
    pub fn colour(self) -> [u8; 3] {
        match self {
            Self::OffSurface => [214, 30, 40],
            Self::TooClose => [240, 140, 0],
            Self::WrongNormal => [20, 110, 230],
            Self::TooSteep => [170, 60, 200],
            Self::ZeroDensity => [0, 0, 0],
        }
    }

    /// Every fault, the gravest first.
    pub const ALL: [Self; 5] =
        [Self::OffSurface, Self::TooClose, Self::WrongNormal, Self::TooSteep, Self::ZeroDensity];

    pub(super) fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// The findings. A point over a metre from the surface is not judged on its normal, slope or density.
#[derive(Clone, Debug, PartialEq)]
pub struct Audit {
    /// How many points the layout is short of the count.
    pub missing: usize,
    /// The greatest distance from an anchor to the closest point of the surface.
    pub max_distance: f64,
    /// Anchors with no surface straight above or below. Not a breach: one on a border or a wall may still touch.
    pub ray_misses: usize,
    /// The greatest angle between a normal and its triangle's, in degrees.
    pub max_normal_error: f64,
    /// The gap between float32 values at the layout's farthest coordinate, where that exceeds the tolerance.
    pub coarse_float32: Option<f64>,
    /// `None` with fewer than two points.
    pub neighbours: Option<Neighbours>,
    pub(super) faults: Vec<u8>,
}

impl Audit {
    /// Whether the whole contract holds.
    pub fn passed(&self) -> bool {
        self.missing == 0 && self.offenders().next().is_none()
    }

    /// The indices of the points with any fault, in order.
    pub fn offenders(&self) -> impl Iterator<Item = usize> {
        self.matching(u8::MAX)
    }

    /// The indices of the points with this fault, in order.
    pub fn with_fault(&self, fault: Fault) -> impl Iterator<Item = usize> {
        self.matching(fault.bit())
    }

    fn matching(&self, bits: u8) -> impl Iterator<Item = usize> {
        self.faults.iter().enumerate().filter(move |&(_, faults)| faults & bits != 0).map(|(index, _)| index)
    }
}

/// The distance in plan from each anchor to its nearest neighbour.
#[derive(Clone, Debug, PartialEq)]
pub struct Neighbours {
    /// The least.
    pub minimum: f64,
    /// The middle one, or the mean of the middle two.
    pub median: f64,
    /// How they are spread.
    pub histogram: Histogram,
}

/// Counts in equal bins from 0. The median lies at the start of bin 8, and the last bin has no upper end.
#[derive(Clone, Debug, PartialEq)]
pub struct Histogram {
    /// Metres.
    pub bin_width: f64,
    /// Points in each bin.
    pub counts: [usize; 24],
}

impl Neighbours {
    pub(super) fn of(mut distances: Vec<f64>) -> Self {
        let count = distances.len();
        let (lower, &mut upper, _) = distances.select_nth_unstable_by(count / 2, f64::total_cmp);
        let median =
            if count % 2 == 1 { upper } else { lower.iter().copied().fold(0.0, f64::max).midpoint(upper) };
        let minimum = lower.iter().copied().fold(upper, f64::min);
        let mut histogram = Histogram { bin_width: median / 8.0, counts: [0; _] };
        for distance in distances {
            histogram.counts[((distance / histogram.bin_width) as usize).min(histogram.counts.len() - 1)] +=
                1;
        }
        Self { minimum, median, histogram }
    }
}
