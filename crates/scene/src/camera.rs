//! Where the picture is taken from.

use crate::parameter::{ANY, BEARING, Parameter, within};

const COORDINATE: Parameter = within(-1e9, 1e9).slider(-20_000.0, 20_000.0).unit("m");

choice! {
    /// A way to pick a viewpoint from the land.
    pub enum Shot {
        /// A low aerial view with something near, middle and far.
        Scenic = "scenic",
        /// From high up, with most of the terrain in the frame.
        Overview = "overview",
        /// Standing on the ground.
        EyeLevel = "eye_level",
        /// Straight down, north at the top.
        Top = "top",
        /// Placed by the user, and left alone when the land changes.
        Free = "free",
    }
}

parameters! {
    /// The viewpoint. It is lifted as far as needed to stay above the ground.
    pub struct Camera as "camera" {
        /// How the viewpoint was picked, and will be picked again for new land.
        shot: Shot = Shot::Scenic, ANY;
        /// Position, east of the centre.
        x: f32 = 0.0, COORDINATE;
        /// Altitude.
        y: f32 = 3000.0, COORDINATE.slider(0.0, 10_000.0);
        /// Position, south of the centre.
        z: f32 = 7000.0, COORDINATE;
        /// Bearing of the view, clockwise from north.
        heading: f32 = 0.0, BEARING;
        /// Angle of the view above the horizon.
        pitch: f32 = -14.0, within(-90.0, 90.0).unit("°");
        /// Distance to the point that orbiting turns about.
        reach: f32 = 7000.0, within(0.1, 1e9).unit("m").hidden();
        /// Focal length, for a frame whose longer side is 36 mm.
        lens: f32 = 35.0, within(8.0, 600.0).slider(16.0, 135.0).logarithmic().unit("mm");
    }
}
