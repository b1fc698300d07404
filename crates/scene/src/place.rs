//! Where an object stands.

use glam::{Affine3A, EulerRot, Quat, Vec3};

use crate::camera::COORDINATE;
use crate::parameter::{ANY, BEARING, Parameter, within};
use crate::tidy;

const TILT: Parameter = within(-360.0, 360.0).slider(-180.0, 180.0).unit("°");
const SCALE: Parameter = within(1e-4, 1e7).slider(0.1, 5000.0).logarithmic();

parameters! {
    /// An object's position, turn and scale. A shape is 1 m across at a scale of 1.
    pub struct Place as "place" {
        /// Position, east of the centre.
        x: f32 = 0.0, COORDINATE;
        /// Altitude.
        y: f32 = 0.0, COORDINATE.slider(0.0, 10_000.0).altitude();
        /// Position, south of the centre.
        z: f32 = 0.0, COORDINATE;
        /// Turn about the vertical, clockwise from north.
        heading: f32 = 0.0, BEARING;
        /// Tilt of its north end upward.
        pitch: f32 = 0.0, TILT;
        /// Tilt of its east side downward.
        roll: f32 = 0.0, TILT;
        /// Scale from its own west to east.
        width: f32 = 1.0, SCALE;
        /// Scale from its own base to top.
        height: f32 = 1.0, SCALE;
        /// Scale from its own north to south.
        depth: f32 = 1.0, SCALE;
        /// Leaves it out of the picture.
        hidden: bool = false, ANY;
        /// Keeps it from being changed, removed or picked.
        locked: bool = false, ANY;
    }
}

impl Place {
    pub fn position(&self) -> Vec3 {
        Vec3::new(self.x, self.y, self.z)
    }

    pub fn scale(&self) -> Vec3 {
        Vec3::new(self.width, self.height, self.depth)
    }

    /// Roll, then pitch, then heading.
    pub fn rotation(&self) -> Quat {
        let [heading, pitch, roll] = [-self.heading, self.pitch, -self.roll].map(f32::to_radians);
        Quat::from_euler(EulerRot::YXZ, heading, pitch, roll)
    }

    pub fn world_from_local(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale(), self.rotation(), self.position())
    }

    pub fn at(self, position: Vec3) -> Self {
        Self { x: position.x, y: position.y, z: position.z, ..self }
    }

    pub fn scaled_to(self, scale: Vec3) -> Self {
        Self { width: scale.x, height: scale.y, depth: scale.z, ..self }
    }

    /// Angles are rounded to a thousandth of a degree, which hides the error of the round trip.
    pub fn turned_to(self, rotation: Quat) -> Self {
        let (heading, pitch, roll) = rotation.normalize().to_euler(EulerRot::YXZ);
        let degrees = |radians: f32| ((tidy(radians).to_degrees() * 1e3).round() / 1e3) as f32 + 0.0;
        Self {
            heading: degrees(-heading).rem_euclid(360.0),
            pitch: degrees(pitch),
            roll: degrees(-roll),
            ..self
        }
    }

    /// Where it goes if it is fixed to something that goes `from` one place `to` another.
    /// A place has no shear, so a stretch across its own axes is only matched along each of them.
    pub fn carried(self, from: &Self, to: &Self) -> Self {
        let (was, is) = (from.rotation(), to.rotation());
        let factors = to.scale() / from.scale();
        let offset = self.position() - from.position();
        if was == is && factors == Vec3::ONE {
            return self.at(self.position() + (to.position() - from.position()));
        }
        let own = was.inverse() * self.rotation();
        let stretch = match factors == Vec3::splat(factors.x) {
            true => factors,
            false => Vec3::from(Vec3::AXES.map(|axis| (factors * (own * axis)).length())),
        };
        let turned = if was == is { self } else { self.turned_to(is * own) };
        turned.at(to.position() + is * (factors * (was.inverse() * offset))).scaled_to(self.scale() * stretch)
    }

    /// Without the two switches.
    pub(crate) fn pose(self) -> Self {
        Self { hidden: false, locked: false, ..self }
    }
}
