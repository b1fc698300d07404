//! A flight of the camera. Its path follows from the land, so the document holds only its settings.

use crate::parameter::{ANY, versions_up_to, within};
use crate::value::FeatureRef;

choice! {
    /// Where a flight goes.
    pub enum Route {
        /// The camera stays where it is.
        Still = "still",
        /// Once round the scene.
        Orbit = "orbit",
        /// Across the highest land.
        Mountains = "mountains",
        /// Along the low ground.
        Valley = "valley",
        /// Down the longest river.
        River = "river",
        /// Through the remembered cameras, and then the camera objects.
        Cameras = "cameras",
        /// Along a road or another curve.
        Curve = "curve",
    }
}

parameters! {
    /// A flight of the camera, to play in the studio or to film. It clears land, water and trees.
    pub struct Flight as "flight" {
        /// Where it goes.
        route: Route = Route::Still, ANY;
        /// The road or other curve that it follows. Setting it chooses the route 'curve'.
        along: FeatureRef = None, ANY;
        /// How long it lasts.
        seconds: f32 = 20.0, within(0.1, 3600.0).slider(2.0, 120.0).logarithmic().unit("s");
        /// Scales its height above the ground.
        height: f32 = 1.0, within(0.1, 10.0).slider(0.2, 5.0).logarithmic();
        /// How far the sun moves clockwise on the way.
        sun_turn: f32 = 0.0, within(-360.0, 360.0).slider(-180.0, 180.0).unit("°");
        /// How far the sun climbs on the way; it sinks if this is negative.
        sun_rise: f32 = 0.0, within(-180.0, 180.0).slider(-60.0, 60.0).unit("°");
        /// How many hours pass on the way, under the true sun of 'sky time='.
        hours: f32 = 0.0, within(0.0, 8784.0).slider(0.0, 24.0);
        /// Version of the pathfinding.
        algorithm: u32 = 1, versions_up_to(1);
    }
}
