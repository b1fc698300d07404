//! Circular arcs, each of which sets off as the last one ended. A road is a chain of them.

use glam::DVec2;

#[derive(Clone, Copy, Debug)]
pub(super) struct Arc {
    pub from: DVec2,
    /// A unit.
    pub heading: DVec2,
    pub length: f64,
    /// In radians, from X towards Z.
    pub turn: f64,
}

impl Arc {
    /// The only one that leaves a place in this heading and comes to another.
    pub fn to(from: DVec2, heading: DVec2, to: DVec2) -> Self {
        let chord = to - from;
        let half = libm::atan2(heading.perp_dot(chord), heading.dot(chord));
        Self { from, heading, length: chord.length() / sinc(half), turn: 2.0 * half }
    }

    /// Two that also end in a given heading, with tangents of one length.
    pub fn pair_to(from: DVec2, heading: DVec2, to: DVec2, onward: DVec2) -> [Self; 2] {
        let (chord, sum) = (to - from, heading + onward);
        let (along, bend) = (chord.dot(sum), 2.0 * (1.0 - heading.dot(onward)));
        let tangent =
            chord.length_squared() / (along + (along * along + bend * chord.length_squared()).sqrt());
        let first = Self::to(from, heading, (from + to + (heading - onward) * tangent) * 0.5);
        [first, Self::to(first.at(1.0), first.last_heading(), to)]
    }

    /// The place at a share of its length.
    pub fn at(&self, share: f64) -> DVec2 {
        let half = 0.5 * self.turn * share;
        self.from + self.heading.rotate(unit(half)) * (self.length * share * sinc(half))
    }

    pub fn reversed(&self) -> Self {
        Self { from: self.at(1.0), heading: -self.last_heading(), length: self.length, turn: -self.turn }
    }

    pub fn last_heading(&self) -> DVec2 {
        self.heading.rotate(unit(self.turn))
    }
}

pub(super) fn unit(angle: f64) -> DVec2 {
    DVec2::new(libm::cos(angle), libm::sin(angle))
}

fn sinc(angle: f64) -> f64 {
    if angle.abs() < 1e-9 { 1.0 } else { libm::sin(angle) / angle }
}
