//! How each subject is photographed, and where on the land it is.

use burysu_scene::{Subject, bearing_of, direction};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::scenery::{
    CLIFF, CLOUD, GRASS, HIGH, Kinds, LAKE, LAND, LOW, RIVER, SAND, SEA, SEA_CLIFF, Scenery, WATER, WOOD,
};
use crate::environment::TallPlant;

#[derive(Clone, Copy)]
pub(crate) struct Recipe {
    pub name: &'static str,
    /// Why there may be no view of it.
    pub lack: &'static str,
    pub(super) kinds: Kinds,
    /// The share of the frame that it should fill.
    pub(super) share: f32,
    /// From the eye to it, in metres; or if under 2, in sides of the map.
    pub(super) distance: [f32; 2],
    pub(super) lens: [f32; 2],
    /// The share of the frame that is left to the sky.
    pub(super) sky: f32,
    /// How much it matters that ridges lie behind each other, and that a summit stands out.
    pub(super) layers: f32,
    pub(super) summit: f32,
}

pub(crate) fn recipe(subject: Subject) -> Recipe {
    const NO_SEA: &str = "no sea meets ground that one can walk";
    const NO_WOOD: &str = "no trees stand close together near ground that one can walk";
    let of = |name, kinds, share, distance, lens| Recipe {
        name,
        lack: "there is nowhere to stand and see it",
        kinds,
        share,
        distance,
        lens,
        sky: 0.3,
        layers: 1.0,
        summit: 1.0,
    };
    let wide = [28.0, 50.0];
    match subject {
        Subject::Any => of("the land", LAND, 0.3, [0.1, 0.6], [35.0, 100.0]),
        Subject::Peak => {
            Recipe { sky: 0.36, summit: 4.0, ..of("a peak", HIGH, 0.1, [0.15, 0.8], [45.0, 150.0]) }
        }
        Subject::Ridges => {
            Recipe { sky: 0.27, layers: 4.0, ..of("ridges", LAND, 0.4, [0.2, 0.8], [85.0, 160.0]) }
        }
        Subject::Valley => Recipe {
            sky: 0.2,
            layers: 2.0,
            summit: 0.3,
            ..of("a valley", LOW, 0.16, [0.07, 0.4], [35.0, 85.0])
        },
        Subject::Cliff => Recipe {
            lack: "no steep face shows from ground that one can walk",
            sky: 0.36,
            summit: 2.0,
            ..of("a cliff", CLIFF, 0.12, [0.06, 0.4], [40.0, 135.0])
        },
        Subject::Dunes => Recipe {
            lack: "the land has none; try 'dunes'",
            sky: 0.25,
            layers: 4.0,
            ..of("dunes", LAND, 0.4, [0.08, 0.5], [45.0, 100.0])
        },
        Subject::Wood => Recipe {
            lack: NO_WOOD,
            layers: 0.0,
            summit: 0.0,
            ..of("a wood", WOOD, 0.4, [30.0, 60.0], [28.0, 40.0])
        },
        Subject::Trees => {
            Recipe { lack: NO_WOOD, summit: 0.4, ..of("trees", WOOD, 0.42, [70.0, 400.0], [35.0, 85.0]) }
        }
        Subject::Tree => Recipe {
            lack: "no tree stands alone in the open",
            ..of("a lone tree", GRASS, 0.3, [2.0, 2.0], [35.0, 100.0])
        },
        Subject::Meadow => Recipe {
            lack: "no open grass grows on ground that one can walk",
            ..of("a meadow", GRASS, 0.3, [20.0, 120.0], wide)
        },
        Subject::River => Recipe {
            lack: "no river runs in the open; try 'rivers amount=0.5'",
            sky: 0.22,
            summit: 0.3,
            ..of("a river", RIVER, 0.07, [40.0, 700.0], [28.0, 85.0])
        },
        Subject::Waterfall => Recipe {
            lack: "no river falls steeply in sight of ground that one can walk",
            layers: 0.0,
            summit: 0.0,
            ..of("a waterfall", RIVER, 0.05, [35.0, 300.0], [24.0, 135.0])
        },
        Subject::Lake => Recipe {
            lack: "no still water meets ground that one can walk",
            summit: 2.0,
            ..of("a lake", LAKE | SEA, 0.3, [30.0, 900.0], [28.0, 60.0])
        },
        Subject::Sea => {
            Recipe { lack: NO_SEA, sky: 0.42, summit: 0.3, ..of("the sea", SEA, 0.4, [30.0, 900.0], wide) }
        }
        Subject::Beach => Recipe {
            lack: "no sand lies by a sea",
            sky: 0.4,
            ..of("a beach", SAND, 0.16, [20.0, 150.0], wide)
        },
        Subject::SeaCliff => Recipe {
            lack: "no cliff stands in a sea",
            sky: 0.36,
            summit: 0.3,
            ..of("sea cliffs", SEA_CLIFF, 0.13, [350.0, 2000.0], [35.0, 100.0])
        },
        Subject::Island => Recipe {
            lack: "no land has sea all round it",
            sky: 0.58,
            ..of("an island", LAND, 0.1, [0.5, 1.2], [28.0, 70.0])
        },
        Subject::CloudSea => Recipe {
            lack: "no ground stands over a layer of cloud; try 'sky cloud_sea'",
            summit: 3.0,
            ..of("a sea of clouds", CLOUD, 0.4, [0.15, 0.7], [35.0, 100.0])
        },
        Subject::Sky => Recipe { sky: 0.64, ..of("the sky", LAND | WATER, 0.2, [0.15, 0.7], [24.0, 35.0]) },
        Subject::Sun => Recipe { sky: 0.55, ..of("the sun", LAND | WATER, 0.2, [0.15, 0.7], [28.0, 60.0]) },
        Subject::Object => Recipe {
            lack: "the scene no longer has it",
            ..of("the object", 0, 1.0, [2.0, 2.0], [28.0, 135.0])
        },
    }
}

/// A point to look at.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub point: Vec3,
    /// The height in metres of a single thing, for which the lens is chosen; 0 for a part of the land.
    pub size: f32,
    /// Of a waterfall, in metres.
    pub width: f32,
    /// The bearing from it to where it is best seen, and the degrees by which a standpoint may stray from that.
    pub side: [f32; 2],
}

impl Target {
    pub fn at(point: Vec3) -> Self {
        Self { point, size: 0.0, width: 0.0, side: [0.0, 180.0] }
    }
}

pub(super) fn targets(scenery: &Scenery, subject: Subject) -> Vec<Target> {
    /// Places that are tried along a side of the map.
    const SIDE: u32 = 161;
    let (land, waters) = (&scenery.land, scenery.waters);
    let places = land.field.grid.with_resolution(SIDE).scaled(0.94).positions();
    let on_surface = |place: Vec2| Target::at(Vec3::new(place.x, scenery.surface(place, false).0, place.y));
    match subject {
        Subject::Object => Vec::new(),
        Subject::Dunes if !scenery.has_dunes => Vec::new(),
        Subject::CloudSea if scenery.stratus.is_none() => Vec::new(),
        Subject::Waterfall => {
            let falls = waters.falls().iter().take(24).map(|fall| Target {
                point: fall.foot.lerp(fall.lip, 0.5),
                size: fall.height(),
                width: fall.width,
                side: [bearing_of(fall.way()), 35.0],
            });
            falls.collect()
        }
        Subject::River => {
            let reaches = waters.rivers().iter().flat_map(|river| river.points.windows(9).step_by(3));
            let widest = reaches.clone().map(|reach| reach[4].half_width).fold(0.0, f32::max);
            let reaches =
                reaches.filter(|reach| reach[4].half_width > 0.35 * widest && reach[4].banked() > 0.5);
            let along = reaches.flat_map(|reach| {
                // From either way along it, or from a hillside.
                [(0, 25.0), (8, 25.0), (0, 180.0)].map(|(end, stray)| Target {
                    side: [bearing_of(reach[end].place() - reach[4].place()), stray],
                    ..Target::at(reach[4].position)
                })
            });
            along.collect()
        }
        Subject::Peak | Subject::CloudSea | Subject::Island => {
            let is_summit = |target: &Target| {
                let around =
                    (0..16u8).map(|way| direction(f32::from(way) * 22.5, 0.0).xz() * f32::from(1 + way % 2));
                let mut heights = around.map(|way| land.surface(target.point.xz() + way * land.size * 0.012));
                heights.all(|height| height < target.point.y)
            };
            let high = places.filter(|&place| land.surface(place) > land.floor + 0.65 * land.relief);
            let mut summits = Vec::from_iter(high.map(on_surface).filter(is_summit));
            summits.sort_by(|one, other| other.point.y.total_cmp(&one.point.y));
            summits.truncate(40);
            summits
        }
        _ => {
            let kinds = recipe(subject).kinds;
            // A small lake may lie between the places.
            let places = places.chain(waters.lakes().iter().flat_map(|lake| [lake.middle; 8]));
            places.filter(|&place| scenery.kinds(place) & kinds != 0).map(on_surface).collect()
        }
    }
}

/// Those of the plants round `middle` that are trees, with no other near them.
pub(super) fn lone_trees(plants: &[TallPlant], middle: Vec2) -> Vec<Target> {
    /// In metres: the heights of a tree and of a neighbour, the room round it, and how far its neighbours are known.
    const TALL: [f32; 2] = [10.0, 5.0];
    const ROOM: f32 = 22.0;
    const KNOWN: f32 = 70.0;
    let over = |height: f32| plants.iter().filter(move |plant| plant.height > height && !plant.is_rock());
    let is_alone = |tree: &&TallPlant| {
        tree.foot.xz().distance(middle) < KNOWN
            && over(TALL[1]).filter(|other| other.foot.distance(tree.foot) < ROOM).count() == 1
    };
    let target = |tree: &TallPlant| Target {
        size: 0.8 * tree.height,
        ..Target::at(tree.foot + Vec3::Y * 0.5 * tree.height)
    };
    over(TALL[0]).filter(is_alone).map(target).collect()
}
