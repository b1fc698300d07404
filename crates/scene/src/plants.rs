//! Trees, shrubs, grass and rocks. The material says what grows where, so the document holds no transforms.

use crate::parameter::{ANY, FRACTION, versions_up_to, within};
use crate::value::MaskRef;

choice! {
    /// The time of year.
    pub enum Season {
        Spring = "spring",
        Summer = "summer",
        Autumn = "autumn",
        Winter = "winter",
    }
}

parameters! {
    /// Trees, shrubs, grass and loose rocks. The material says which, and where.
    pub struct Plants as "plants" {
        /// The share of the possible places that are taken. Changing it moves no other plant.
        density: f32 = 0.8, FRACTION;
        /// Scales every plant and rock.
        size: f32 = 1.0, within(0.2, 4.0).slider(0.4, 2.5).logarithmic();
        /// The time of year: fresh leaves, full green, autumn colours, or bare branches and snow.
        season: Season = Season::Summer, ANY;
        /// Where they may grow.
        mask: MaskRef = None, ANY;
        /// Version of the placement.
        algorithm: u32 = 1, versions_up_to(1);
    }
}

impl Plants {
    /// How much of the painted woods and scrub shows: all from the usual density up, and none without plants.
    pub fn painted_share(&self) -> f32 {
        // Crowns overlap, so thinning a wood opens it slowly at first.
        (self.density / Self::default().density).min(1.0).sqrt()
    }
}
