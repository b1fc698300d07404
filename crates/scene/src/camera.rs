//! Where the picture is taken from.

use glam::{Vec2, Vec3};

use crate::parameter::{ANY, BEARING, FRACTION, Parameter, within};

/// Metres above the ground of a standing person's eyes.
pub const EYE_HEIGHT: f32 = 1.7;

pub(crate) const COORDINATE: Parameter = within(-1e9, 1e9).slider(-20_000.0, 20_000.0).unit("m");
const LENS: Parameter = within(8.0, 600.0).slider(16.0, 135.0).logarithmic().unit("mm");
/// A map's height spans what a lens sees at the camera's reach, across that of a frame of this shape.
const MAP_ASPECT: f32 = 16.0 / 9.0;

choice! {
    /// A way to pick a viewpoint from the land.
    pub enum Shot {
        /// A low aerial view with something near, middle and far.
        Scenic = "scenic",
        /// From high up, with the whole terrain in the frame.
        Overview = "overview",
        /// From beyond the edge, with the land against the sky.
        Portrait = "portrait",
        /// Standing on the ground, with trees, rock or water near by.
        EyeLevel = "eye_level",
        /// Straight down, north at the top.
        Top = "top",
        /// The same without perspective, haze or clouds. Panning and zooming keep it.
        Map = "map",
        /// The land as a block, from above one corner and without perspective. It fills any frame.
        Isometric = "isometric",
        /// Placed by the user, and left alone when the land changes.
        Free = "free",
        /// Composed for the camera's subject, from where a photographer could stand.
        Found = "found",
    }
}

choice! {
    /// What a shot is composed for.
    pub enum Subject {
        /// Whatever makes the best picture.
        Any = "any",
        Peak = "peak",
        /// One behind another, from high ground.
        Ridges = "ridges",
        /// Or a canyon, from above its floor.
        Valley = "valley",
        Cliff = "cliff",
        Dunes = "dunes",
        /// From inside.
        Wood = "wood",
        /// A wood from outside.
        Trees = "trees",
        /// One that stands alone.
        Tree = "tree",
        Meadow = "meadow",
        River = "river",
        Waterfall = "waterfall",
        Lake = "lake",
        Sea = "sea",
        Beach = "beach",
        SeaCliff = "sea_cliff",
        /// From a boat.
        Island = "island",
        /// From above the flat layer of cloud.
        CloudSea = "cloud_sea",
        /// Over a low horizon.
        Sky = "sky",
        /// Or the moon.
        Sun = "sun",
        /// The one that the camera's 'object' names.
        Object = "object",
    }
}

parameters! {
    /// The viewpoint. It is lifted as far as needed to stay above the ground.
    pub struct Camera as "camera" {
        /// How the viewpoint was picked, and will be picked again for new land.
        shot: Shot = Shot::Scenic, ANY;
        /// What a found shot is composed for. Setting it finds one.
        subject: Subject = Subject::Any, ANY;
        /// What else that shot shows, if it can.
        with: Subject = Subject::Any, ANY;
        /// The id of the object that is the subject.
        object: u32 = 0, within(0.0, u32::MAX as f64).hidden();
        /// Whether a found shot keeps the lens, and does not choose one.
        keeps_lens: bool = false, ANY.hidden();
        /// Position, east of the centre.
        x: f32 = 0.0, COORDINATE;
        /// Altitude.
        y: f32 = 3000.0, COORDINATE.slider(0.0, 10_000.0).altitude();
        /// Position, south of the centre.
        z: f32 = 7000.0, COORDINATE;
        /// Bearing of the view, clockwise from north.
        heading: f32 = 0.0, BEARING;
        /// Angle of the view above the horizon.
        pitch: f32 = -14.0, within(-90.0, 90.0).unit("°");
        /// Distance to the point that orbiting turns about.
        reach: f32 = 7000.0, within(0.1, 1e9).unit("m").hidden();
        /// The width against the height of what a map holds whole, in a frame of any shape.
        fit: f32 = 1.0, within(1e-4, 1e4).hidden();
        /// Focal length, for a frame whose longer side is 36 mm.
        lens: f32 = 35.0, LENS;
        /// How far a traced picture blurs what is out of focus.
        blur: f32 = 0.0, FRACTION;
        /// The distance that stays sharp; 0 is whatever lies in the middle of the picture.
        focus: f32 = 0.0, within(0.0, 1e9).slider(0.0, 10_000.0).unit("m");
    }
}

parameters! {
    /// A camera that stands in the scene. 'look through #ID' takes its view.
    pub struct Viewpoint as "viewpoint" {
        /// Focal length, for a frame whose longer side is 36 mm.
        lens: f32 = 35.0, LENS;
    }
}

/// The unit vector at a bearing (clockwise from north) and an elevation, both in degrees.
pub fn direction(bearing: f32, elevation: f32) -> Vec3 {
    let (east, north) = libm::sincosf(bearing.to_radians());
    let (up, level) = libm::sincosf(elevation.to_radians());
    Vec3::new(east * level, up, -north * level)
}

/// The bearing in degrees of a way east and south.
pub fn bearing_of(way: Vec2) -> f32 {
    libm::atan2f(way.x, -way.y).to_degrees().rem_euclid(360.0)
}

impl Camera {
    /// What follows from setting `names` but no heading, when the shot was `before`.
    pub(crate) fn follow(&mut self, before: Shot, names: impl Fn(&str) -> bool) {
        if names("subject") && !names("shot") {
            (self.shot, self.keeps_lens) = (Shot::Found, names("lens"));
        } else if before == Shot::Found && self.shot == Shot::Found {
            self.keeps_lens |= names("lens") && !names("keeps_lens");
        } else if before == Shot::Found && self.shot != Shot::Free && !self.keeps_lens && !names("lens") {
            // The lens was chosen for the view that is being left.
            self.lens = Self::default().lens;
        }
    }

    pub fn eye(&self) -> Vec3 {
        Vec3::new(self.x, self.y, self.z)
    }

    pub fn at(self, eye: Vec3) -> Self {
        Self { x: eye.x, y: eye.y, z: eye.z, ..self }
    }

    /// The same lens, standing and looking as another camera does.
    pub fn with_view_of(self, other: &Self) -> Self {
        Self { lens: self.lens, blur: self.blur, focus: self.focus, ..*other }
    }

    pub fn forward(&self) -> Vec3 {
        direction(self.heading, self.pitch)
    }

    pub fn right(&self) -> Vec3 {
        direction(self.heading + 90.0, 0.0)
    }

    pub fn up(&self) -> Vec3 {
        direction(self.heading, self.pitch + 90.0)
    }

    /// Whether its rays run side by side, straight down.
    pub fn is_map(&self) -> bool {
        self.shot == Shot::Map && self.pitch == -90.0
    }

    /// Whether they run side by side in any direction.
    pub fn is_parallel(&self) -> bool {
        self.is_map() || self.shot == Shot::Isometric
    }

    /// A view without perspective that just holds so many metres to each side, and up and down.
    pub fn holding(self, half: Vec2) -> Self {
        Self { reach: half.y / self.half_view(MAP_ASPECT).y, fit: (half.x / half.y).clamp(1e-4, 1e4), ..self }
    }

    /// Half the width and half the height of the view, one metre ahead. `aspect` is width over height.
    pub fn half_view(&self, aspect: f32) -> Vec2 {
        Vec2::new(aspect, 1.0) / aspect.max(1.0) * (18.0 / self.lens)
    }

    /// The same in metres, so far ahead. Without perspective it is the same at any depth.
    pub fn half_extent(&self, depth: f32, aspect: f32) -> Vec2 {
        match self.is_parallel() {
            true => {
                Vec2::new(aspect, 1.0)
                    * (self.fit / aspect).max(1.0)
                    * self.half_view(MAP_ASPECT).y
                    * self.reach
            }
            false => self.half_view(aspect) * depth,
        }
    }

    /// Where the ray through a place in the frame starts: at the eye, or in a map beside it.
    pub fn origin(&self, place: Vec2, aspect: f32) -> Vec3 {
        let offset = (place * 2.0 - 1.0) * self.half_extent(0.0, aspect);
        self.eye() + self.right() * offset.x - self.up() * offset.y
    }

    /// The unit ray through a place in the frame: (0, 0) is its top left corner, (1, 1) its bottom right.
    pub fn ray(&self, place: Vec2, aspect: f32) -> Vec3 {
        if self.is_parallel() {
            return if self.is_map() { Vec3::NEG_Y } else { self.forward() };
        }
        let offset = (place * 2.0 - 1.0) * self.half_view(aspect);
        (self.forward() + self.right() * offset.x - self.up() * offset.y).normalize()
    }

    /// The place in the frame where a point appears; the inverse of [`Camera::ray`]. `None` behind the camera.
    pub fn project(&self, point: Vec3, aspect: f32) -> Option<Vec2> {
        let to_point = point - self.eye();
        let depth = to_point.dot(self.forward());
        let offset = Vec2::new(to_point.dot(self.right()), -to_point.dot(self.up()));
        (depth > 0.0 || self.is_parallel()).then(|| offset / self.half_extent(depth, aspect) * 0.5 + 0.5)
    }
}
